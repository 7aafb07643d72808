import "@material/web/all.js";
import "@material/web/labs/card/filled-card.js";

const ICONS = { clock: "schedule", gear: "settings", back: "arrow_back", bell: "notifications", bulb: "lightbulb", sun: "light_mode", moon: "dark_mode", minus: "remove", plus: "add", heat: "thermostat", water: "water_drop", door: "meeting_room", battery: "battery_3_bar", tick: "check_circle" };

export const styles = ["/lib/material-icons/iconfont/filled.css", ...[400, 500, 700].map((weight) => `/lib/@fontsource/roboto/latin-${weight}.css`)];
export const body = "font-family: Roboto; background: #fef7ff; --bar: #f3edf7; --accent: #6750a4; --md-icon-font: 'Material Icons'";
export const icon = (name, more = "") => `<md-icon ${more}>${ICONS[name] ?? name}</md-icon>`;
export const iconButton = (name, label, act) => `<md-icon-button aria-label="${label}" ${act}>${icon(name)}</md-icon-button>`;
export const badge = (count) => `<span style="padding: 2px 7px; border-radius: 10px; background: #b3261e; color: white; font-size: 12px">${count}</span>`;
export const button = (text, act, main, kind = main ? "filled" : "outlined") => `<md-${kind}-button ${act}>${text}</md-${kind}-button>`;
export const card = (picture, text) => `<md-filled-card style="overflow: hidden">${picture}<div style="padding: 12px">${text}</div></md-filled-card>`;
export const notice = (name, text) => `<md-filled-card><div class="row" style="padding: 16px">${icon(name)}<span>${text}</span></div></md-filled-card>`;
export const list = (rows) => `<md-list>${rows.map(([name, title, note, end = ""]) => `<md-list-item>${icon(name, 'slot="start"')}<div slot="headline">${title}</div><div slot="supporting-text">${note}</div><div slot="trailing-supporting-text">${end}</div></md-list-item>`).join("")}</md-list>`;
export const tabs = (all) => `<md-tabs>${all.map(([text, on, act]) => `<md-primary-tab ${on ? "active" : ""} ${act}>${text}</md-primary-tab>`).join("")}</md-tabs>`;
export const radios = (label, all) => `<p>${label}</p>${all.map(([text, on, act]) => `<label class="row" ${act}><md-radio name="${label}" aria-label="${text}" ${on ? "checked" : ""}></md-radio>${text}</label>`).join("")}`;
export const toggle = (label, more) => `<label class="row grow"><span class="grow">${label}</span><md-switch aria-label="${label}" ${more.replace(/^checked/, "selected")}></md-switch></label>`;
export const check = (label, more) => `<label class="row"><md-checkbox aria-label="${label}" ${more}></md-checkbox>${label}</label>`;
export const slider = (value) => `<md-slider value="${value}"></md-slider>`;
export const progress = (value) => `<md-linear-progress value="${value / 100}"></md-linear-progress>`;
export const field = (label, more, problem) => `<p>${label}</p><md-filled-text-field aria-label="${label}" ${more} ${problem ? `error error-text="${problem}"` : ""}></md-filled-text-field>`;
export const dialog = (title, text, buttons) => `<md-dialog open><div slot="headline">${title}</div><div slot="content">${text}</div><div slot="actions">${buttons.map(([words, act]) => button(words, act, false, "text")).join("")}</div></md-dialog>`;
