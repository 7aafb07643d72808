const kit = await import(new URLSearchParams(location.search).get("kit") == "material" ? "./out/material.js" : "./out/shoelace.js");
const { badge, button, card, dialog, icon, iconButton, list, notice, progress } = kit;

const ROOMS = [["Kitchen", "3 lights on", 2, "Downstairs"], ["Lounge", "All off", 7, "Downstairs"], ["Bedroom", "1 light on", 13, "Upstairs"], ["Study", "Window open", 16, "Upstairs"]];
const ALERTS = [["door", "Back door opened", "Today, 07:42"], ["battery", "Smoke alarm at 12%", "Yesterday"], ["water", "Damp under the sink", "Monday"]];
const state = {
  page: "Home", floor: "All", part: "Lights", span: "This week", about: "General", degrees: 19.5, mode: "Comfort", when: "At sunrise",
  "Ceiling spots": true, "Window blind": true, "Wake up": true, Bedtime: true, "Dim the lights": true, "Weekly report": true, "Film night": true,
  "Routine name": "", "Home name": "", alerts: true,
};

const set = (changes) => `data-set='${JSON.stringify(changes)}'`;
const picture = (number) => `<img class="wide" src="/pictures/${number}.jpg" alt="">`;
const tabs = (key, names) => kit.tabs(names.map((name) => [name, state[key] == name, set({ [key]: name })]));
const radios = (key, label, names) => kit.radios(label, names.map((name) => [name, state[key] == name, set({ [key]: name })]));
const flag = (name) => `${state[name] ? "checked" : ""} ${set({ [name]: !state[name] })}`;
const toggle = (symbol, name) => `<div class="row">${icon(symbol)}${kit.toggle(name, flag(name))}</div>`;
const field = (label, problem) => kit.field(label, `data-key="${label}" value="${state[label]}"`, problem);
const meter = ([name, used, share]) => `<div><div class="row" style="margin-bottom: 6px"><span class="grow">${name}</span><b>${used} kWh</b></div>${progress(share)}</div>`;

const PAGES = {
  Home: () => [
    tabs("floor", ["All", "Downstairs", "Upstairs"]),
    `<div class="two">${ROOMS.filter((room) => ["All", room[3]].includes(state.floor)).map(([name, now, number]) => card(picture(number), `<b role="link" ${set({ page: "Kitchen" })}>${name}</b><small>${now}</small>`)).join("")}</div>`,
    notice("sun", "Solar panels are making 2.4 kW."),
  ],
  Kitchen: () => [
    picture(2), tabs("part", ["Lights", "Heating", "Sensors"]),
    ...{
      Lights: [toggle("bulb", "Ceiling spots"), toggle("bulb", "Worktop lamp"), toggle("sun", "Window blind"), "<p>Brightness 65%</p>", kit.slider(65)],
      Heating: [`<div class="row">${iconButton("minus", "Cooler", set({ degrees: state.degrees - 0.5 }))}<div class="grow big">${state.degrees.toFixed(1)}°</div>${iconButton("plus", "Warmer", set({ degrees: state.degrees + 0.5 }))}</div>`, radios("mode", "Mode", ["Comfort", "Eco", "Frost guard"])],
      Sensors: [list([["heat", "Air", "Beside the larder", "18.9°"], ["water", "Humidity", "Above the hob", "54%"], ["door", "Garden door", "Since 08:15", "Shut"]])],
    }[state.part],
  ],
  Alerts: () => state.alerts ? [
    list(ALERTS), button("Clear all", set({ asking: true })),
    state.asking ? dialog("Clear 3 alerts?", "They stay in the log for 30 days.", [["Keep", set({ asking: false })], ["Yes, clear", set({ asking: false, alerts: false }), true]]) : "",
  ] : [picture(21), "<h2>All is quiet</h2>", "<p>We will tell you when something needs a look.</p>"],
  Routines: () => [
    state.made ? notice("tick", "Your routine starts tonight.") : "", toggle("sun", "Wake up"), toggle("moon", "Bedtime"), toggle("lock", "Holiday"),
    state.made ? toggle("clock", state["Routine name"]) : "", button("New routine", set({ page: "Add a routine" }), true),
  ],
  "Add a routine": () => [
    field("Routine name", state.tried && !state["Routine name"] && "Give it a name first"), radios("when", "Starts", ["At sunrise", "At sunset", "When I leave"]), "<h2>Then</h2>",
    ...["Dim the lights", "Lock the doors", "Lower the blinds"].map((name) => kit.check(name, flag(name))), button("Create", "data-create", true),
  ],
  Energy: () => {
    const times = state.span == "This week" ? 1 : 4;
    return [
      tabs("span", ["This week", "This month"]), `<div class="big">£${(23.85 * times).toFixed(2)}</div>`,
      ...[["Heat pump", 48 * times, 70 + times * 3], ["Hot water", 21 * times, 36], ["Appliances", 14 * times, 24 - times]].map(meter), notice("bolt", "Power is cheapest after 23:30."),
    ];
  },
  Settings: () => [
    tabs("about", ["General", "Devices"]),
    ...state.about == "General"
      ? [field("Home name"), toggle("lock", "Guest access"), toggle("clock", "Weekly report"), button("Save changes", "", true)]
      : [list([["wifi", "Hub", "Version 4.12", "Online"], ["heat", "Thermostat", "Hallway", "86%"], ["lock", "Front lock", "Porch", "61%"], ["bulb", "Shed light", "Garden", "Offline"]])],
  ],
};
const BAR = { Home: "home", Routines: "clock", Energy: "bolt", Settings: "gear" };

function draw() {
  document.querySelector("#app").innerHTML = `
    <header class="row">${BAR[state.page] ? "" : iconButton("back", "Back", set({ page: "Home" }))}<h1 class="grow">${state.page == "Home" ? "Hearth" : state.page}</h1>${iconButton("bell", "Alerts", set({ page: "Alerts" }))}${state.alerts ? badge(3) : ""}</header>
    <main>${PAGES[state.page]().join("")}</main>
    <footer>${Object.entries(BAR).map(([page, symbol]) => `<button aria-current="${page == state.page}" ${set({ page })}>${icon(symbol)}${page}</button>`).join("")}</footer>`;
}

addEventListener("click", ({ target }) => {
  const control = target.closest("[data-set], [data-create]");
  if (!control) return;
  Object.assign(state, control.dataset.set ? JSON.parse(control.dataset.set) : state["Routine name"] ? { made: true, page: "Routines" } : { tried: true });
  setTimeout(draw);
});
addEventListener("input", ({ target }) => target.dataset.key && (state[target.dataset.key] = target.value));
await Promise.all(kit.styles.map((href) => new Promise((onload) => document.head.prepend(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload })))));
document.body.style.cssText = kit.body;
draw();
