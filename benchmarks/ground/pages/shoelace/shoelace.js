import "@shoelace-style/shoelace/dist/shoelace.js";
import { setBasePath } from "@shoelace-style/shoelace/dist/utilities/base-path.js";

setBasePath("/lib/@shoelace-style/shoelace/dist");
const ICONS = { home: "house", bolt: "lightning-charge", back: "chevron-left", bulb: "lightbulb", minus: "dash-circle", plus: "plus-circle", heat: "thermometer-half", water: "droplet", door: "door-open", battery: "battery-half", tick: "check-circle" };
const named = (name) => `name="${ICONS[name] ?? name}"`;

export const styles = ["/lib/@shoelace-style/shoelace/dist/themes/light.css"];
export const body = "font-family: var(--sl-font-sans); --bar: var(--sl-color-neutral-100); --accent: var(--sl-color-primary-600)";
export const icon = (name, more = "") => `<sl-icon ${named(name)} ${more} style="font-size: 20px"></sl-icon>`;
export const iconButton = (name, label, act) => `<sl-icon-button ${named(name)} label="${label}" ${act} style="font-size: 22px"></sl-icon-button>`;
export const badge = (count) => `<sl-badge variant="danger" pill>${count}</sl-badge>`;
export const button = (text, act, main) => `<sl-button variant="${main ? "primary" : "default"}" ${act}>${text}</sl-button>`;
export const card = (picture, text) => `<sl-card style="--padding: 10px">${picture.replace("<img", '<img slot="image"')}${text}</sl-card>`;
export const notice = (name, text) => `<sl-alert open>${icon(name, 'slot="icon"')}${text}</sl-alert>`;
export const list = (rows) => `<div>${rows.map(([name, title, note, end = ""]) => `<div class="row">${icon(name)}<div class="grow">${title}<small>${note}</small></div>${end && `<sl-tag size="small">${end}</sl-tag>`}</div>`).join("<sl-divider></sl-divider>")}</div>`;
export const tabs = (all) => `<sl-tab-group>${all.map(([text, on, act]) => `<sl-tab slot="nav" panel="${text}" ${on ? "active" : ""} ${act}>${text}</sl-tab>`).join("")}</sl-tab-group>`;
export const radios = (label, all) => `<sl-radio-group label="${label}" value="${all.findIndex(([, on]) => on)}">${all.map(([text, , act], index) => `<sl-radio value="${index}" ${act} style="margin-top: 10px">${text}</sl-radio>`).join("")}</sl-radio-group>`;
export const toggle = (label, more) => `<sl-switch ${more}>${label}</sl-switch>`;
export const check = (label, more) => `<sl-checkbox ${more}>${label}</sl-checkbox>`;
export const slider = (value) => `<sl-range value="${value}" tooltip="none" style="--track-color-active: var(--accent)"></sl-range>`;
export const progress = (value) => `<sl-progress-bar value="${value}" style="--height: 10px"></sl-progress-bar>`;
export const field = (label, more, problem) => `<sl-input label="${label}" ${more} ${problem ? `help-text="${problem}" style="--sl-input-help-text-color: #b91c1c"` : ""}></sl-input>`;
export const dialog = (title, text, buttons) => `<sl-dialog open no-header label="${title}"><h1 style="margin-bottom: 12px">${title}</h1>${text}${buttons.map(([words, act, main]) => button(words, `slot="footer" ${act}`, main)).join("")}</sl-dialog>`;
