const kit = await import(new URLSearchParams(location.search).get("kit") == "bulma" ? "./bulma.js" : "./uikit.js");
const { alert, badge, bar, button, card, dialog, heading, icon, iconButton, list, note, progress, tag } = kit;

const PRINTS = [["Morning Ridge", 28, 3, "Hills"], ["Violet Dusk", 34, 8, "Evening"], ["Far Summits", 42, 12, "Hills"], ["Last Light", 25, 19, "Evening"]];
const FRAMES = { "No frame": 0, "Oak frame": 19, "Black frame": 16 };
const state = {
  page: "shop", shelf: "All", about: "Details", mine: "Orders", frame: "No frame", size: "A4", added: false, kept: true, wrap: false,
  post: "Standard post", Street: "", Postcode: "", Nickname: "", tried: false, asking: false, news: true, sales: false,
};

const money = (sum) => `£${sum.toFixed(2)}`;
const set = (changes) => `data-set='${JSON.stringify(changes)}'`;
const picture = (number, shape) => `<img class="${shape}" src="/pictures/${number}.jpg" alt="">`;
const tabs = (key, names) => kit.tabs(names.map((name) => [name, state[key] == name, set({ [key]: name })]));
const radios = (key, names) => names.map((name) => kit.choice("radio", name, `name="${key}" ${state[key] == name ? "checked" : ""} ${set({ [key]: name })}`)).join("");
const check = (key, label) => kit.choice("checkbox", label, `${state[key] ? "checked" : ""} ${set({ [key]: !state[key] })}`);
const field = (label, problem) => kit.field(label, `data-key="${label}" value="${state[label]}"`, state.tried && !state[label] && problem);
const table = (head, rows) => kit.table(`<thead><tr><th>${head.join("</th><th>")}</th></tr></thead><tbody>${rows.map((row) => `<tr><td>${row.join("</td><td>")}</td></tr>`).join("")}</tbody>`);
const line = (left, right) => `<div class="row"><div class="grow">${left}</div><div>${right}</div></div>`;
const price = () => 28 + FRAMES[state.frame] + (state.size == "A3" ? 12 : 0);
const total = () => state.added * price() + state.kept * 25 + state.wrap * 2.5 + (state.post == "Next day" ? 6.95 : 0);

const PAGES = {
  shop: () => [
    tabs("shelf", ["All", "Hills", "Evening"]),
    `<div class="two">${PRINTS.filter((print) => ["All", print[3]].includes(state.shelf)).map(([name, cost, number]) => card(picture(number, "wide"), `<a role="link" ${set({ page: "print" })}>${name}</a>${note(`From ${money(cost)}`)}`)).join("")}</div>`,
    alert("Standard post is free until 31 March.", "warning"),
  ],
  print: () => [
    picture(3, "wide"), line(heading("Morning Ridge"), tag("In stock", "success")), tabs("about", ["Details", "Sizes", "Delivery"]),
    {
      Details: "<p>Printed on heavy cotton paper, in a numbered run of 150.</p>",
      Sizes: table(["Size", "Width", "Price"], [["A4", "30 cm", "£28.00"], ["A3", "42 cm", "£40.00"]]),
      Delivery: list([["clock", "Made in 3 days"], ["location", "Tracked to your door"], ["refresh", "Returns for 30 days"]].map(([name, text]) => `${icon(name)}<span>${text}</span>`)),
    }[state.about],
    button("Choose options", set({ page: "options" }), true),
  ],
  options: () => [
    `<div class="row">${picture(3, "thumb")}${heading("Make it yours")}</div>`,
    kit.select("Paper size", ["A4", "A3"].map((size) => `<option ${state.size == size ? "selected" : ""}>${size}</option>`).join(""), 'data-key="size"'),
    radios("frame", Object.keys(FRAMES)), line("Price", heading(money(price()))), button("Add to basket", set({ page: "basket", added: true }), true),
  ],
  basket: () => [
    heading("Your basket"),
    list([
      state.added && `${picture(3, "thumb")}<div class="grow">Morning Ridge${note(`${state.size}, ${state.frame}`)}</div><span>${money(price())}</span>`,
      state.kept && `${picture(19, "thumb")}<div class="grow">Last Light${note("A4, No frame")}</div><span>£25.00</span>`,
    ].filter(Boolean)),
    check("wrap", "Gift wrap"), line("Subtotal", heading(money(total()))), button("Checkout", set({ page: "address" }), true),
  ],
  address: () => [
    heading("Where shall we send it?"), field("Street", "Enter a street"), field("Postcode", "Enter a postcode"), radios("post", ["Standard post", "Next day"]),
    line("Total", heading(money(total()))), button("Place order", "data-order", true),
    state.asking ? dialog("Ready to pay?", `We will charge ${money(total())} to your card.`, button("Not yet", set({ asking: false })) + button("Pay", set({ asking: false, page: "thanks", added: false, kept: false }), true)) : "",
  ],
  thanks: () => [alert("Thank you. Your order is number 58204.", "success"), heading("Being printed"), progress(25), note("Step 1 of 4"), button("Keep browsing", set({ page: "shop" }))],
  account: () => [
    heading("Your account"), tabs("mine", ["Orders", "Saved", "Profile"]),
    ...{
      Orders: [table(["Order", "Paid", "Status"], [["57311", "£47.00", tag("Packed", "warning")], ["55920", "£34.00", tag("Arrived", "success")], ["54186", "£61.50", tag("Returned", "danger")]]), "<p>7 of 10 stamps towards a free print</p>", progress(70)],
      Saved: [list([["Green Valley", 31, 6], ["Cold Peaks", 38, 17], ["Amber Fields", 27, 10]].map(([name, cost, number]) => `${picture(number, "thumb")}<div class="grow">${name}${note(money(cost))}</div>${icon("heart")}`))],
      Profile: [field("Nickname"), check("news", "New prints by email"), check("sales", "Sale reminders"), button("Save changes", "", true)],
    }[state.mine],
  ],
};

function draw() {
  const count = state.added + state.kept;
  const top = `<div class="grow">${heading("Frame Shop")}</div>${iconButton("home", "Home", set({ page: "shop" }))}${iconButton("user", "Account", set({ page: "account" }))}${iconButton("cart", "Basket", set({ page: "basket" }))}${count ? badge(count) : ""}`;
  document.querySelector("#app").innerHTML = `${bar(top)}<main class="screen">${PAGES[state.page]().join("")}</main>`;
}

addEventListener("click", ({ target }) => {
  const control = target.closest("[data-set], [data-order]");
  if (!control) return;
  Object.assign(state, control.dataset.set ? JSON.parse(control.dataset.set) : { tried: true, asking: Boolean(state.Street && state.Postcode) });
  draw();
});
addEventListener("input", ({ target }) => {
  if (target.dataset.key) state[target.dataset.key] = target.value;
  if (target.matches("select")) setTimeout(draw);
});
await Promise.all(kit.styles.map((href) => new Promise((onload) => document.head.prepend(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload })))));
draw();
