const soft = ["cupcake", "retro"].includes(document.documentElement.dataset.theme);
const BOOKS = [
  ["The Salt Road", "Travel", 2, "success", "On shelf"],
  ["A Year of Moths", "Nature", 7, "warning", "2 waiting"],
  ["Salt Marsh Birds", "Nature", 12, "success", "On shelf"],
  ["The Ninth Ferry", "Crime", 17, "error", "All out"],
  ["Walking the Border", "Travel", 21, "info", "New"],
];
const TITLES = { find: "Town Library", book: "The Salt Road", hold: "Your reservation", loans: "On my card", ask: "Help desk", me: "Membership", news: "What is new" };
const PARENTS = { book: "find", hold: "book", news: "me" };
const PLACES = [["find", "Browse", "book-open"], ["loans", "Loans", "bookmark"], ["ask", "Ask", "chat-3"], ["me", "Me", "user"]];
const state = { page: "find", query: "", shelf: "All", about: "Summary", part: "Borrowed", card: "", branch: "Central", format: "Paperback", message: "", sent: "", reminders: true, events: true };

const each = (items, draw) => items.map(draw).join("");
const icon = (name) => `<i class="ri-${name}-${soft ? "fill" : "line"}" aria-hidden="true"></i>`;
const sets = (changes) => `data-set='${JSON.stringify(changes)}'`;
const button = (text, look, changes) => `<button class="btn ${look}" ${sets(changes)}>${text}</button>`;
const badge = (text, tone) => `<span class="badge badge-sm badge-${tone}">${text}</span>`;
const note = (tone, sign, text) => `<div role="alert" class="alert alert-${tone}">${icon(sign)}<span>${text}</span></div>`;
const tabs = (key, names) => `<div role="tablist" class="tabs ${soft ? "tabs-box" : "tabs-border"}">${each(names, (name) => `<button role="tab" aria-selected="${state[key] == name}" class="tab grow ${state[key] == name ? "tab-active" : ""}" ${sets({ [key]: name })}>${name}</button>`)}</div>`;
const field = (key, label, look = "") => `<div class="field grow"><label for="${key}">${label}</label><input class="input ${look}" id="${key}" name="${key}" value="${state[key]}" autocomplete="off"></div>`;
const tick = (key, label, look) => `<label class="row"><span class="grow">${label}</span><input type="checkbox" class="${look} ${look}-primary" name="${key}" ${state[key] ? "checked" : ""}></label>`;
const table = (heads, rows) => `<table class="table ${soft ? "table-zebra" : ""}"><thead><tr>${each(heads, (head) => `<th>${head}</th>`)}</tr></thead><tbody>${each(rows, (row) => `<tr>${each(row, (cell) => `<td>${cell}</td>`)}</tr>`)}</tbody></table>`;
const entry = (lead, title, under, end) => `<li class="list-row">${lead}<div>${title}<small>${under}</small></div>${end}</li>`;
const cover = (number) => `<img class="cover" src="/pictures/${number}.jpg" alt="">`;
const stats = (...pairs) => `<div class="stats">${each(pairs, ([title, value]) => `<div class="stat"><div class="stat-title">${title}</div><div class="stat-value">${value}</div></div>`)}</div>`;
const found = () => each(
  BOOKS.filter(([title, shelf]) => title.toLowerCase().includes(state.query) && ["All", shelf].includes(state.shelf)),
  ([title, shelf, picture, tone, stock]) => entry(cover(picture), `<a href="#" class="link link-hover" style="color: inherit" ${sets({ page: "book" })}>${title}</a>`, shelf, badge(stock, tone)),
);

const PAGES = {
  find: () => `${field("query", "Title or subject")}${tabs("shelf", ["All", "Travel", "Nature", "Crime"])}<ul class="list" id="found">${found()}</ul>`,
  book: () => `<div class="card card-border card-sm"><figure><img class="wide" src="/pictures/2.jpg" alt=""></figure><div class="card-body"><div class="row"><h2 class="grow">312 pages, 2019</h2>${badge("Staff pick", "secondary")}</div></div></div>
    ${tabs("about", ["Summary", "Copies", "Reviews"])}${{
      Summary: `<p>Forty days on foot with the last caravan, from the dry lakes to the sea.</p><div class="row">${icon("time")}Lent for three weeks</div><div class="row">${icon("headphone")}Also as an audiobook</div>`,
      Copies: table(["Branch", "Shelf", "Free"], [["Central", "916.6", 2], ["Harbour Street", "910.4", 1], ["Mobile van", "T12", 0]]),
      Reviews: each([["Loved it", 64], ["Liked it", 27], ["Gave up", 9]], ([name, share]) => `<div class="field"><div class="row"><span class="grow">${name}</span><b>${share}%</b></div><progress class="progress progress-accent" value="${share}" max="100"></progress></div>`),
    }[state.about]}${button(`${icon("bookmark")}Reserve a copy`, "btn-primary", { page: "hold" })}`,
  hold: () => `<ul class="steps"><li class="step step-primary">Choose</li><li class="step step-primary">Details</li><li class="step">Pick up</li></ul>
    ${field("card", "Card number")}${state.tried && !state.card ? `<div id="fault">${note("error", "error-warning", "We need the number on your card.")}</div>` : ""}
    <div class="field"><label for="branch">Collect from</label><select class="select" style="appearance: none" id="branch" name="branch">${each(["Central", "Harbour Street", "Mobile van"], (name) => `<option ${state.branch == name ? "selected" : ""}>${name}</option>`)}</select></div>
    ${each(["Paperback", "Large print"], (name) => `<label class="row"><input type="radio" class="radio radio-primary" name="format" value="${name}" ${state.format == name ? "checked" : ""}>${name}</label>`)}
    ${tick("text", "Text me when it is in", "checkbox")}${button("Place hold", "btn-primary", { tried: true, dialog: "hold" })}`,
  loans: () => `${state.held ? note("success", "checkbox-circle", `Held for you at ${state.branch}.`) : ""}${stats(["Books out", 3], ["Owing", "£2.10"])}${tabs("part", ["Borrowed", "Fines"])}${state.part == "Borrowed"
    ? `<ul class="list">${each([["Bread for Beginners", 5, 4], ["Tide Tables", 10, 9], ["Small Gardens", 19, 16]], ([title, picture, day]) => entry(cover(picture), title, `Due ${day} ${state.renewed ? "July" : "June"}`, state.renewed ? badge("Renewed", "success") : icon("calendar")))}</ul>
       <button class="btn btn-secondary" ${sets({ renewed: true })} ${state.renewed ? "disabled" : ""}>${icon("refresh")}Renew all</button>`
    : table(["Item", "Days late", "Fee"], [["Old Maps", 4, "£0.60"], ["Knots", 10, "£1.50"]]) + button("Pay £2.10", "btn-accent", { dialog: "fine" })}`,
  ask: () => `<div>${each([["start", "Good morning. How can we help?", "09:14"], ["end", "Is the study room free today?", "09:16"], ["start", "Yes, from two until closing.", "09:17"], ...(state.sent ? [["end", state.sent, "09:20"]] : [])],
    ([side, text, time]) => `<div class="chat chat-${side}"><div class="chat-bubble ${side == "end" ? "chat-bubble-primary" : ""}">${text}</div><div class="chat-footer">${time}</div></div>`)}</div>
    <div class="row" style="align-items: end">${field("message", "Message")}<button class="btn btn-primary btn-square" aria-label="Send" data-set="{}" id="send">${icon("send-plane")}</button></div>`,
  me: () => `<div class="row">${cover(14)}<div class="grow"><h2>Reader 2286</h2><small>Joined in 2021</small></div>${badge("Adult", "neutral")}</div>
    <div class="field"><span>Reading goal: 14 of 20 books</span><progress class="progress progress-primary" value="14" max="20"></progress></div>
    ${tick("reminders", "Due date reminders", "toggle")}${tick("history", "Keep my history", "toggle")}${tick("events", "Event invitations", "toggle")}
    <details class="collapse ${soft ? "collapse-plus" : "collapse-arrow"}"><summary class="collapse-title">Opening hours</summary><div class="collapse-content"><p>Weekdays, 9 until 7</p><p>Saturdays, 10 until 4</p></div></details>`,
  news: () => `${note("warning", "alert", "Central is closed on 26 May.")}${each([["Story hour", "Tuesdays at ten, for the under fives.", 8, "Free"], ["Map reading", "An evening with the walking club.", 23, "£3"]],
    ([title, text, picture, price]) => `<div class="card card-border card-sm"><figure><img class="wide" src="/pictures/${picture}.jpg" alt=""></figure><div class="card-body"><h2 class="card-title">${title}${badge(price, "accent")}</h2><p>${text}</p></div></div>`)}`,
};
const DIALOGS = {
  hold: () => ["Hold this book?", `${state.format}, kept for 7 days at ${state.branch}.`, button("Change", "btn-ghost", { dialog: "" }) + button("Confirm", "btn-primary", { dialog: "", held: true, page: "loans" })],
  fine: () => ["Settle your fines", "We will charge the card ending in 0071.", button("Not now", "btn-ghost", { dialog: "" }) + button("Charge it", "btn-primary", { dialog: "" })],
};

function draw() {
  const { page } = state, [title, text, actions] = DIALOGS[state.dialog]?.() ?? [];
  app.innerHTML = `<header class="navbar">${PARENTS[page] ? `<button class="btn btn-ghost btn-circle" aria-label="Back" ${sets({ page: PARENTS[page] })}>${icon("arrow-left")}</button>` : ""}<h1 class="grow">${TITLES[page]}</h1>
    <button class="btn btn-ghost btn-circle" aria-label="Notices" ${sets({ page: "news" })}>${icon("notification-3")}</button></header><main>${PAGES[page]()}</main>
    <nav class="dock">${each(PLACES, ([name, label, sign]) => `<button class="${name == page ? "dock-active" : ""}" ${sets({ page: name })}>${icon(sign)}<span class="dock-label">${label}</span></button>`)}</nav>
    ${title ? `<dialog class="modal ${soft ? "modal-bottom" : ""}" style="border: 0"><div class="modal-box field"><h2>${title}</h2><p>${text}</p><div class="modal-action">${actions}</div></div></dialog>` : ""}`;
  app.querySelector("dialog")?.showModal();
}
app.addEventListener("click", (event) => {
  const control = event.target.closest("[data-set]");
  if (!control) return;
  event.preventDefault();
  Object.assign(state, JSON.parse(control.dataset.set));
  if (control.id == "send") Object.assign(state, { sent: state.message, message: "" });
  if (state.dialog == "hold" && !state.card) state.dialog = "";
  draw();
});
app.addEventListener("input", ({ target }) => {
  state[target.name] = target.type == "checkbox" ? target.checked : target.value;
  if (target.name == "query") document.getElementById("found").innerHTML = found();
  if (target.name == "card") document.getElementById("fault")?.remove();
});
draw();
