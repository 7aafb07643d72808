import "/lib/uikit/dist/js/uikit.min.js";

await import("/lib/uikit/dist/js/uikit-icons.min.js");

export const styles = ["/lib/uikit/dist/css/uikit.min.css"];
export const icon = (name) => `<span uk-icon="${name}"></span>`;
export const bar = (inside) => `<nav class="uk-background-muted row" style="padding: 14px 16px">${inside}</nav>`;
export const heading = (text) => `<h2 class="uk-h4 uk-margin-remove">${text}</h2>`;
export const note = (text) => `<div class="uk-text-meta">${text}</div>`;
export const tag = (text, tone) => `<span class="uk-label uk-label-${tone}">${text}</span>`;
export const badge = (count) => `<span class="uk-badge">${count}</span>`;
export const button = (text, act, main) => `<button class="uk-button uk-button-${main ? "primary" : "default"}" ${act}>${text}</button>`;
export const iconButton = (name, label, act) => `<button class="uk-icon-button" aria-label="${label}" uk-icon="${name}" ${act}></button>`;
export const card = (picture, body) => `<div class="uk-card uk-card-default"><div class="uk-card-media-top">${picture}</div><div style="padding: 10px">${body}</div></div>`;
export const list = (rows) => `<ul class="uk-list uk-list-divider">${rows.map((row) => `<li><div class="row">${row}</div></li>`).join("")}</ul>`;
export const tabs = (all) => `<ul class="uk-tab">${all.map(([text, on, act]) => `<li class="${on ? "uk-active" : ""}"><a role="tab" aria-selected="${on}" ${act}>${text}</a></li>`).join("")}</ul>`;
export const alert = (text, tone) => `<div class="uk-alert uk-alert-${tone}">${text}</div>`;
export const table = (inside) => `<table class="uk-table uk-table-small uk-table-striped">${inside}</table>`;
export const progress = (value) => `<progress class="uk-progress" value="${value}" max="100"></progress>`;
export const choice = (type, label, more) => `<label><input class="uk-${type}" type="${type}" ${more}> ${label}</label>`;
export const field = (label, more, problem) => `<div><label class="uk-form-label" for="${label}">${label}</label><input class="uk-input ${problem ? "uk-form-danger" : ""}" id="${label}" ${more}>${problem ? `<div class="uk-text-danger uk-text-small">${problem}</div>` : ""}</div>`;
export const select = (label, options, more) => `<div><label class="uk-form-label" for="${label}">${label}</label><select class="uk-select" id="${label}" ${more}>${options}</select></div>`;
export const dialog = (title, text, buttons) => `<div class="uk-modal uk-open uk-flex"><div class="uk-modal-dialog uk-margin-auto-vertical" role="dialog" aria-modal="true"><div class="uk-modal-header">${heading(title)}</div><div class="uk-modal-body">${text}</div><div class="uk-modal-footer row">${buttons}</div></div></div>`;
