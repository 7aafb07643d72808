// Every page reads without this. Text from apps reaches the page through textContent alone.
// screens.js and review.js follow in the same file, and use these helpers.
const root = document.documentElement;
const one = (selector, within = document) => within.querySelector(selector);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}
const on = (type, selector, act) =>
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) act(target, event);
  });
// Reads a value, or writes it if one is given. Storage is refused in some previews of mail.
function remembered(name, value) {
  try {
    return value === undefined ? localStorage.getItem(name) : localStorage.setItem(name, value);
  } catch {}
}
root.classList.add("scripted");

root.dataset.theme = remembered("twinrun-theme") ?? "";
on("click", ".theme", () => {
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remembered("twinrun-theme", (root.dataset.theme = dark ? "light" : "dark"));
});

// Search and filters live in the address, so that any view can be sent to someone.
const wishes = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
const filterable = () => all("[data-row]:not([data-earlier] *)");
const has = (row, word) => row.dataset.row.split(" ").includes(word);
// People type straight quotes, and often no accents.
const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\p{Cf}"“”]/gu, "").replace(/[‘’]/g, "'").replaceAll("ı", "i");

function offerFilters() {
  const rows = filterable();
  for (const chip of all("[data-show]")) {
    const count = rows.filter((row) => has(row, chip.dataset.show)).length;
    one("b", chip).textContent = count.toLocaleString("en");
    chip.hidden = !count;
  }
  for (const list of all(".filters select")) {
    const values = [...new Set(rows.map((row) => row.dataset[list.name]).filter(Boolean))].sort();
    list.append(...values.map((value) => new Option(value)));
    list.hidden = !values.length;
  }
}
function filter() {
  const panel = one(".filters");
  if (!panel) return;
  const [asked, rows, lists] = [wishes(), filterable(), all("select", panel)];
  const [query, show] = [asked.get("q") ?? "", asked.get("show") ?? ""];
  const words = folded(query).split(/\s+/).filter(Boolean);
  const facets = lists.map((list) => list.name).filter((name) => asked.get(name));
  for (const row of rows) {
    const text = words.length ? (row.words ??= folded(`${row.textContent} ${row.dataset.find ?? ""}`)) : "";
    const chosen = (!show || has(row, show)) && facets.every((name) => row.dataset[name] === asked.get(name));
    row.hidden = !chosen || !words.every((word) => text.includes(word));
  }
  const narrowed = Boolean(show || words.length || facets.length);
  for (const group of all("[data-group]")) group.hidden = !one("[data-row]:not([hidden])", group);
  for (const fold of all("details[data-group]")) fold.open = narrowed;
  for (const earlier of all("[data-earlier]")) earlier.hidden = narrowed;
  for (const hint of all("[data-filtered]")) (hint.hidden = !narrowed), (one("a", hint).hash = location.hash);
  for (const chip of all("[data-show]")) chip.ariaPressed = chip.dataset.show === show;
  for (const list of lists) list.value = asked.get(list.name) ?? "";
  if (one("input", panel).value !== query) one("input", panel).value = query;
  one("output", panel).textContent = narrowed ? `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown` : "";
  dispatchEvent(new Event("filtered"));
}
function wish(name, value) {
  const next = wishes();
  value ? next.set(name, value) : next.delete(name);
  history.replaceState(history.state, "", `#${next}`);
  filter();
}
on("input", ".filters input", (input) => wish("q", input.value));
on("change", ".filters select", (list) => wish(list.name, list.value));
on("click", "[data-show]", (chip) => wish("show", chip.ariaPressed === "true" ? "" : chip.dataset.show));

function followAddress() {
  filter();
  // A case's history links to the run, whose page is always there, and goes on to the case if the site has it.
  const row = document.getElementById(`case-${wishes().get("open")}`);
  if (row && one("a", row)) return location.replace(one("a", row).href);
  const target = row ?? (wishes().size ? one(".filters") : document.getElementById(location.hash.slice(1)));
  for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  if (target?.matches(".filters")) one("main").style.minHeight = `calc(${target.offsetTop}px + 100vh)`; // room to scroll
  target?.scrollIntoView();
}

// A long tree or trace opens at the change that the finding names, or else at its first.
function showChange(view) {
  const title = one("h1, h2", view.closest(".evidence") ?? document).textContent;
  const changes = all(".added, .removed, .changed", view);
  const row = changes.find((row) => title.includes(one("span", row).textContent)) ?? changes[0];
  if (row) view.scrollTop = row.offsetTop - view.clientHeight / 3;
}

// What is unfolded is kept with the page's place in history, so that Back and a reload find it so.
function keepFolds({ target }) {
  if (target.open) all(".view.tree", target).forEach(showChange);
  if (!target.matches(".step, .attempt")) return;
  clearTimeout(root.saving);
  root.saving = setTimeout(() => history.replaceState({ open: all(".step, .attempt").map((fold) => fold.open) }, ""));
}

addEventListener("hashchange", followAddress);
addEventListener("DOMContentLoaded", () => {
  offerFilters();
  const open = history.state?.open;
  // Not sooner: a step that starts open toggles while the page is parsed, and would overwrite what was kept.
  document.addEventListener("toggle", keepFolds, true);
  all(".step, .attempt").forEach((fold, place) => (fold.open = open?.[place] ?? fold.open));
  open ? filter() : followAddress();
  all(".view.tree").forEach(showChange);
  if (one("[data-running]") && !one("[data-still]")) setInterval(() => one("input:focus, summary:focus, .viewer") || location.reload(), 5000);
});

const unfold = (open) => all("details.step, details.attempt").forEach((fold) => (fold.open = open));
on("click", "[data-unfold]", (button) => {
  const open = button.textContent === "Open all";
  unfold(open);
  button.textContent = open ? "Close all" : "Open all";
});
addEventListener("beforeprint", () => all("img[loading]").forEach((image) => (image.loading = "eager")));

on("click", "[data-copy]", async (button) => {
  const text = one("pre", button.parentElement);
  button.dataset.copy ||= button.textContent;
  try {
    await navigator.clipboard.writeText(text.textContent);
    button.textContent = "Copied";
  } catch {
    text.closest("details")?.setAttribute("open", "");
    getSelection().selectAllChildren(text);
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected: now copy it";
  }
  setTimeout(() => (button.textContent = button.dataset.copy), 2000);
});

function step(by) {
  const stops = all(".finding h3 a, .rows b a, .grid tbody th a, .step > summary").filter((stop) => stop.checkVisibility());
  stops[Math.max(0, stops.indexOf(document.activeElement) + by)]?.focus();
}
const keys = {
  "/": () => one(".filters input")?.focus(),
  ArrowLeft: () => one("a[rel=prev]")?.click(),
  ArrowRight: () => one("a[rel=next]")?.click(),
  j: () => step(1),
  k: () => step(-1),
};
addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.metaKey || event.ctrlKey || event.altKey || (event.shiftKey && key !== "/")) return;
  if (target.matches(".filters input") && key === "Escape") wish("q", "");
  if (target.matches("input[type=search], input[type=text], select")) return ["Escape", "Enter"].includes(key) && target.blur();
  const scrolls = key.startsWith("Arrow") && target.closest("input, pre, .view, .film, .viewer");
  const presses = key === "Enter" && target.closest("a, button, summary");
  if (!keys[key] || scrolls || presses) return;
  event.preventDefault();
  keys[key]();
});
