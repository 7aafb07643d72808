const query = new URLSearchParams(location.search);
const kit = await import(query.get("kit") == "beer" ? "./beer.js" : "./fomantic.js");
document.body.className = query.has("dark") ? "dark" : "light";
await Promise.all(kit.SHEETS.map((sheet) => new Promise((onload) => document.head.prepend(Object.assign(document.createElement("link"), { rel: "stylesheet", href: `/lib/${sheet}`, onload })))));

const DAYS = {
  Monday: [["Sunrise yoga", "07:00, Studio 1", 1, "5 left"], ["Hill running", "12:15, Car park", 11, "9 left"], ["Bouldering", "18:30, The wall", 16, "Full"], ["Sauna hour", "20:00, Boathouse", 20, "2 left"]],
  Tuesday: [["Lake swim", "07:30, Jetty", 3, "4 left"], ["Rowing basics", "13:00, Boathouse", 18, "Full"], ["Circuits", "19:00, Main hall", 22, "11 left"]],
};
const TITLES = { classes: "This week", lesson: "Lake swim", book: "Your booking", diary: "My sessions", progress: "Since January", pass: "Membership", plans: "Choose a plan", inbox: "Messages" };
const PARENTS = { lesson: "classes", book: "lesson", plans: "pass", inbox: "classes" };
const PLACES = [["classes", "Classes"], ["diary", "Diary"], ["progress", "Progress"], ["pass", "Pass"]];
const state = { page: "classes", day: "Monday", about: "About", when: "Coming up", view: "Totals", places: 1, level: "Beginner", plan: "Off-peak", phone: "", voucher: "", renew: true };

const each = (items, draw) => items.map(draw).join("");
const sets = (changes) => `data-set='${JSON.stringify(changes)}'`;
const line = (lead, title, under, end = "") => `<div class="across">${lead}<div class="rest">${title}<span class="under">${under}</span></div>${end}</div>`;
const tabs = (key, names) => kit.tabs(names.map((name) => [name, state[key] == name, sets({ [key]: name })]));
const button = (text, changes, main = true, icon = "") => kit.button(text, sets(changes), main, icon);
const input = (key, type, value) => `<input type="${type}" id="${key}${value?.replace(" ", "") ?? ""}" name="${key}" value="${value ?? ""}" ${(value ? state[key] == value : state[key]) ? "checked" : ""}>`;
const tick = (key, text) => kit.choice("checkbox", input(key, "checkbox"), key, text);
const radios = (key, names) => each(names, (name) => kit.choice("radio", input(key, "radio", name), key + name.replace(" ", ""), name));
const field = (key, label, fault) => kit.field(key, label, state[key], fault);
const table = (heads, rows) => `<table class="${kit.TABLE}"><thead><tr>${each(heads, (head) => `<th>${head}</th>`)}</tr></thead><tbody>${each(rows, (row) => `<tr>${each(row, (cell) => `<td>${cell}</td>`)}</tr>`)}</tbody></table>`;
const total = () => `£${(state.places * (6.5 + (state.suit ? 4 : 0))).toFixed(2)}`;

const PAGES = {
  classes: () => tabs("day", Object.keys(DAYS)) + each(DAYS[state.day], ([title, where, picture, room]) =>
    line(`<img class="thumb" src="/pictures/${picture}.jpg" alt="">`, `<a href="#" ${sets({ page: "lesson" })}><b>${title}</b></a>`, where, kit.tag(room, room == "Full")))
    + kit.note("info", "The small pool reopens on 12 May."),
  lesson: () => kit.card(line("", "<b>Open water, 45 minutes</b>", "Tuesday at 07:30", kit.tag("£6.50")), 3) + tabs("about", ["About", "What to bring"])
    + each(state.about == "About" ? [["heat", "Water at 16 degrees", "Measured this morning"], ["people", "Groups of eight", "With a lifeguard afloat"]] : [["bag", "A bright cap and towel", "Lockers take a coin"], ["cup", "Something warm to drink", "The kiosk opens at nine"]],
      ([icon, title, under]) => line(kit.icon(icon), title, under)) + button("Take a place", { page: "book" }, true, "diary"),
  book: () => `<div class="across"><span class="rest">Swimmers</span>${kit.round("minus", "One fewer", sets({ places: Math.max(1, state.places - 1) }))}<b>${state.places}</b>${kit.round("plus", "One more", sets({ places: state.places + 1 }))}</div>`
    + tick("suit", "Hire a wetsuit") + kit.heading("Your level") + radios("level", ["Beginner", "Strong swimmer"]) + field("phone", "Emergency phone", state.tried && !state.phone ? "We need a number to ring." : "")
    + `<div class="across"><b class="rest">Total</b><b id="total">${total()}</b></div>` + button("Book now", { tried: true, dialog: "book" }),
  diary: () => (state.booked ? kit.note("done", `Booked for ${state.places}. You paid ${total()}.`) : "") + tabs("when", ["Coming up", "Attended"]) + (state.when == "Attended"
    ? table(["Class", "Date", "Minutes"], [["Circuits", "29 April", 50], ["Hill running", "24 April", 35], ["Sauna hour", "17 April", 60]])
    : state.dropped ? kit.note("info", "Nothing is planned. We refunded £8.00.") : kit.card(line("", "<b>Bouldering</b>", "Friday at 18:30", button("Drop out", { dialog: "drop" }, false)), 16)),
  progress: () => tabs("view", ["Totals", "Awards"]) + (state.view == "Totals"
    ? each([["Visits", "31 of 40", 78], ["Lengths swum", "220 of 500", 44], ["Walls climbed", "6 of 25", 24]], ([title, count, share]) => kit.card(`<div class="across" style="margin-bottom: 10px"><b class="rest">${title}</b><span>${count}</span></div>${kit.bar(share)}`))
    : each([["sun", "Early bird", "Ten classes before eight", "Won"], ["heat", "Cold dipper", "A swim under 10 degrees", "Won"], ["star", "All-rounder", "Try every sport", "3 to go"]], ([icon, title, under, end]) => line(kit.icon(icon), title, under, kit.tag(end)))),
  pass: () => kit.card(line(kit.icon("pass"), "<b>Off-peak member</b>", "No. 20418, until 30 June", kit.tag("Active")), 9)
    + each([["renew", "Renew by itself"], ["alerts", "Waiting list alerts"], ["share", "Show me on leaderboards"]], ([key, text]) => kit.toggle(input(key, "checkbox"), key, text)) + button("Compare plans", { page: "plans" }, false),
  plans: () => table(["Hours", "Guests", "Monthly"], [["9 until 4", 0, "£24"], ["All day", 2, "£39"]]) + radios("plan", ["Off-peak", "Anytime"]) + field("voucher", "Voucher")
    + (state.applied ? kit.note("done", "Your first month is half price.") : "") + button("Apply", { applied: true }),
  inbox: () => each([["people", "A place has come free", "Rowing basics, next week"], ["bag", "Found: blue goggles", "Ask at the front desk"], ["star", "Summer gala", "Entries close on 1 June"]],
    ([icon, title, under], at) => line(kit.icon(icon), title, under, at < 2 && !state.read ? kit.tag("New", true) : "")) + (state.read ? kit.note("done", "You are up to date.") : button("Mark all as read", { read: true }, false, "done")),
};
const DIALOGS = {
  book: () => kit.dialog("Before you swim", "Stay inside the buoys, and leave the water when the whistle goes.", button("Not yet", { dialog: "" }, false) + button("Agree", { dialog: "", booked: true, page: "diary" })),
  drop: () => kit.dialog("Leave this class?", "Your place goes to the next in line.", button("Keep it", { dialog: "" }, false) + button("Give it up", { dialog: "", dropped: true })),
};

function draw() {
  const { page } = state, root = (name) => (PARENTS[name] ? root(PARENTS[name]) : name);
  app.innerHTML = kit.header(PARENTS[page] ? kit.round("back", "Back", sets({ page: PARENTS[page] }), true) : "", TITLES[page], kit.round("inbox", "Inbox", sets({ page: "inbox" }), true))
    + `<div id="screen" role="main">${PAGES[page]()}</div>` + kit.places(PLACES.map(([name, label]) => [name, label, name == root(page), sets({ page: name })])) + (DIALOGS[state.dialog]?.() ?? "");
}
app.addEventListener("click", (event) => {
  const control = event.target.closest("[data-set]");
  if (!control) return;
  event.preventDefault();
  Object.assign(state, JSON.parse(control.dataset.set));
  if (state.dialog == "book" && !state.phone) state.dialog = "";
  draw();
});
app.addEventListener("input", ({ target }) => {
  state[target.name] = target.type == "checkbox" ? target.checked : target.value;
  if (target.name == "suit") document.getElementById("total").textContent = total();
});
draw();
