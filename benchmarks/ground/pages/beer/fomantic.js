export const SHEETS = ["fomantic-ui-css/semantic.min.css"];
export const TABLE = "ui unstackable celled table";
const ICONS = {
  classes: "dumbbell", diary: "calendar alternate", progress: "chart bar", pass: "id card", back: "arrow left", inbox: "envelope", heat: "thermometer half", people: "users",
  bag: "shopping bag", cup: "coffee", minus: "minus", plus: "plus", sun: "sun", star: "star", done: "check circle", info: "info circle",
};

const glyph = (name, look = "") => `<i class="${look} ${ICONS[name]} icon" aria-hidden="true"></i>`;
export const icon = (name) => glyph(name, "large teal");
export const header = (lead, title, end) => `<header class="ui inverted teal attached segment across" style="margin: 0; width: 100%; padding: 8px 16px; border: 0">${lead}<h1 class="rest" style="margin: 0; font-size: 19px">${title}</h1>${end}</header>`;
export const places = (items) => `<nav class="ui bottom fixed four item labeled icon small menu">${items.map(([name, label, here, does]) => `<a href="#" class="${here ? "active teal" : ""} item" ${does}>${glyph(name)}${label}</a>`).join("")}</nav>`;
export const tabs = (items) => `<div class="ui two item secondary pointing teal menu" role="tablist">${items.map(([name, here, does]) => `<a href="#" role="tab" aria-selected="${here}" class="${here ? "active" : ""} item" ${does}>${name}</a>`).join("")}</div>`;
export const button = (text, does, main, sign) => `<button class="ui ${main ? "teal" : "basic"} button" ${does}>${sign && glyph(sign)}${text}</button>`;
export const round = (sign, label, does, bare) => `<button class="ui ${bare ? "teal" : ""} icon button" style="margin: 0" aria-label="${label}" ${does}>${glyph(sign)}</button>`;
export const tag = (text, loud) => `<span class="ui ${loud ? "red" : "basic teal"} label">${text}</span>`;
export const heading = (text) => `<h2 class="ui small dividing header">${text}</h2>`;
export const note = (sign, text) => `<div class="ui ${sign == "done" ? "positive" : "info"} message" role="status">${glyph(sign)} ${text}</div>`;
export const card = (body, picture) => `<div class="ui fluid card">${picture ? `<img class="banner" src="/pictures/${picture}.jpg" alt="">` : ""}<div class="content">${body}</div></div>`;
export const bar = (share) => `<div class="ui small teal progress" style="margin: 0" role="progressbar" aria-valuenow="${share}" data-percent="${share}"><div class="bar" style="width: ${share}%"></div></div>`;
export const choice = (kind, input, id, text) => `<div class="ui ${kind == "radio" ? "radio" : ""} checkbox">${input}<label for="${id}">${text}</label></div>`;
export const toggle = (input, id, text) => `<div class="ui toggle checkbox">${input}<label for="${id}">${text}</label></div>`;
export const field = (id, label, value, fault) => `<div class="ui form"><div class="${fault ? "error" : ""} field"><label for="${id}">${label}</label><input type="text" id="${id}" name="${id}" value="${value}" autocomplete="off">${fault ? `<div class="ui pointing red basic label">${fault}</div>` : ""}</div></div>`;
export const dialog = (title, text, actions) => `<div class="ui active page dimmer"><div class="ui active mini modal" role="dialog" aria-modal="true"><div class="header">${title}</div><div class="content">${text}</div><div class="actions">${actions}</div></div></div>`;
