export const SHEETS = ["beercss/dist/cdn/beer.min.css", "@fontsource/roboto/latin-400.css", "@fontsource/roboto/latin-500.css", "@fontsource/roboto/latin-700.css"];
export const TABLE = "stripes";
const ICONS = {
  classes: "fitness_center", diary: "calendar_month", progress: "bar_chart", pass: "id_card", back: "arrow_back", inbox: "mail", heat: "thermostat", people: "group",
  bag: "shopping_bag", cup: "coffee", minus: "remove", plus: "add", sun: "sunny", star: "star", done: "check_circle", info: "info",
};

export const icon = (name) => `<i aria-hidden="true">${ICONS[name]}</i>`;
export const header = (lead, title, end) => `<header class="primary-container"><nav>${lead}<h1 class="max" style="font-size: 22px">${title}</h1>${end}</nav></header>`;
export const places = (items) => `<nav class="bottom" style="position: fixed; inset: auto 0 0">${items.map(([name, label, here, does]) => `<a href="#" class="${here ? "active" : ""}" ${does}>${icon(name)}<span>${label}</span></a>`).join("")}</nav>`;
export const tabs = (items) => `<div class="tabs" role="tablist">${items.map(([name, here, does]) => `<a href="#" role="tab" aria-selected="${here}" class="${here ? "active" : ""}" ${does}>${name}</a>`).join("")}</div>`;
export const button = (text, does, main, sign) => `<button class="${main ? "" : "border"}" ${does}>${sign && icon(sign)}<span>${text}</span></button>`;
export const round = (sign, label, does, bare) => `<button class="circle ${bare ? "transparent" : "fill"}" aria-label="${label}" ${does}>${icon(sign)}</button>`;
export const tag = (text, loud) => `<span class="chip small ${loud ? "error-container" : "secondary-container"}">${text}</span>`;
export const heading = (text) => `<h2 style="font-size: 18px">${text}</h2>`;
export const note = (sign, text) => `<div class="across padding small-round ${sign == "done" ? "primary-container" : "secondary-container"}" role="status">${icon(sign)}<span>${text}</span></div>`;
export const card = (body, picture) => `<article class="no-padding">${picture ? `<img class="banner top-round" src="/pictures/${picture}.jpg" alt="">` : ""}<div class="padding">${body}</div></article>`;
export const bar = (share) => `<progress value="${share}" max="100"></progress>`;
export const choice = (kind, input, id, text) => `<label class="${kind}">${input}<span>${text}</span></label>`;
export const toggle = (input, id, text) => `<div class="across"><label class="rest" style="font-size: 14px" for="${id}">${text}</label><label class="switch">${input}<span></span></label></div>`;
export const field = (id, label, value, fault) => `<div class="field label border ${fault ? "invalid" : ""}"><input id="${id}" name="${id}" value="${value}" placeholder=" " autocomplete="off"><label for="${id}">${label}</label>${fault ? `<output class="invalid">${fault}</output>` : ""}</div>`;
export const dialog = (title, text, actions) => `<div class="overlay active"></div><dialog class="active" open aria-modal="true"><h5>${title}</h5><p>${text}</p><nav class="right-align">${actions}</nav></dialog>`;
