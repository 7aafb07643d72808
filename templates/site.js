// Comforts only: every page reads without this. Text from apps reaches the page through textContent alone.
(() => {
  const root = document.documentElement;
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const on = (type, selector, act) =>
    document.addEventListener(type, (event) => {
      const target = event.target.closest?.(selector);
      if (target) act(target, event);
    });
  const wishes = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");
  root.classList.add("scripted");

  // Light and dark. Storage is refused in some previews of mail.
  try {
    root.dataset.theme = localStorage.getItem("twinrun-theme") ?? "";
  } catch {}
  on("click", ".theme", () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
    try {
      localStorage.setItem("twinrun-theme", root.dataset.theme);
    } catch {}
  });

  // Search and filters live in the address, so that any view can be sent to someone.
  function filter() {
    const panel = document.querySelector(".filters");
    if (!panel) return;
    const query = wishes().get("q") ?? "";
    const show = wishes().get("show") ?? "";
    const words = query.toLowerCase().split(/\s+/).filter(Boolean);
    const rows = all("[data-row]");
    for (const row of rows) {
      const text = words.length ? row.textContent.toLowerCase() : "";
      row.hidden = (show && !row.dataset.row.split(" ").includes(show)) || !words.every((word) => text.includes(word));
    }
    for (const group of all("[data-group]")) group.hidden = !group.querySelector("[data-row]:not([hidden])");
    for (const chip of all("[data-show]")) chip.setAttribute("aria-pressed", chip.dataset.show === show);
    if (panel.querySelector("input").value !== query) panel.querySelector("input").value = query;
    const shown = rows.filter((row) => !row.hidden).length;
    panel.querySelector("output").textContent = shown < rows.length ? `${shown} of ${rows.length} shown` : "";
  }
  function wish(name, value) {
    const next = wishes();
    value ? next.set(name, value) : next.delete(name);
    history.replaceState(null, "", `#${next}`);
    filter();
  }
  on("input", ".filters input", (input) => wish("q", input.value));
  on("click", "[data-show]", (chip) => wish("show", chip.getAttribute("aria-pressed") === "true" ? "" : chip.dataset.show));

  function follow() {
    filter();
    // A case's history links to the run, whose page is always there, and goes on to the case if the site has it.
    const row = document.getElementById(`case-${wishes().get("open")}`);
    if (row?.querySelector("a")) return location.replace(row.querySelector("a").href);
    const target = row ?? document.getElementById(wishes().has("show") ? "cases" : location.hash.slice(1));
    for (let fold = target?.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
    target?.scrollIntoView();
  }
  addEventListener("hashchange", follow);
  addEventListener("DOMContentLoaded", () => {
    follow();
    if (document.querySelector("[data-running]") && !document.querySelector("[data-still]"))
      setInterval(() => document.querySelector("input:focus, summary:focus") || location.reload(), 5000);
  });

  const unfold = (open) => all("details.step, details.attempt").forEach((fold) => (fold.open = open));
  on("click", "[data-unfold]", (button) => {
    const open = button.textContent === "Open all";
    unfold(open);
    button.textContent = open ? "Close all" : "Open all";
  });
  addEventListener("beforeprint", () => all("img[loading]").forEach((image) => (image.loading = "eager")));

  on("click", "[data-copy]", async (button) => {
    const text = button.parentElement.querySelector("pre");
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

  on("click", ".switch button", (button) => {
    button.closest(".stage").dataset.view = button.dataset.view;
    for (const other of button.parentElement.children) other.setAttribute("aria-pressed", other === button);
  });
  on("input", ".cut", (range) => range.parentElement.style.setProperty("--cut", `${range.value}%`));

  // The element under the pointer. Each screen's outlines are a script, loaded when first wanted.
  const outlines = new Map();
  const part = (tag, className) => Object.assign(document.createElement(tag), { className });
  const [box, hint] = [part("i", "box hovered"), part("span", "hint")];
  let pointed;
  window.twinrunElements = (tree) => {
    outlines.set(document.currentScript.getAttribute("src"), tree);
    if (pointed) point(...pointed);
  };
  function point(screen, event) {
    pointed = [screen, event];
    const source = screen.dataset.elements;
    if (!outlines.has(source)) {
      outlines.set(source, null);
      document.head.append(Object.assign(document.createElement("script"), { src: source }));
    }
    const tree = outlines.get(source);
    if (!tree) return;
    const frame = screen.getBoundingClientRect();
    const scale = frame.width / (tree.width || screen.dataset.width);
    const [x, y] = [(event.clientX - frame.left) / scale, (event.clientY - frame.top) / scale];
    const area = ([, , left, top, right, bottom]) => (right - left) * (bottom - top);
    const [found] = tree.elements
      .filter(([, , left, top, right, bottom]) => left <= x && x < right && top <= y && y < bottom)
      .sort((a, b) => area(a) - area(b));
    if (!found) return box.remove(), hint.remove();
    const [role, text, ...edges] = found;
    const [left, top, right, bottom] = edges.map((edge, n) => Math.max(0, Math.min(edge * scale, n % 2 ? frame.height : frame.width)));
    box.style.cssText = `left:${left}px;top:${top}px;width:${right - left}px;height:${bottom - top}px`;
    hint.style.top = `${bottom}px`;
    hint.textContent = text ? `${role}: ${text}` : role;
    screen.append(box, hint);
  }
  on("mousemove", "[data-elements]", point);
  on("mouseout", "[data-elements]", () => {
    pointed = null;
    box.remove();
    hint.remove();
  });

  addEventListener("keydown", (event) => {
    if (event.metaKey || event.ctrlKey || event.altKey || event.shiftKey && event.key !== "/") return;
    if (event.target.closest("input, pre, .view, .film")) return event.key === "Escape" && event.target.blur();
    if (event.key === "/" && document.querySelector(".filters")) {
      event.preventDefault();
      document.querySelector(".filters input").focus();
    } else if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      document.querySelector(`a[rel=${event.key === "ArrowLeft" ? "prev" : "next"}]`)?.click();
    } else if (event.key === "j" || event.key === "k") {
      const stops = all(".finding h3 a, .rows b a, .grid tbody th a, .step > summary").filter((stop) => stop.checkVisibility());
      stops[Math.max(0, stops.indexOf(document.activeElement) + (event.key === "j" ? 1 : -1))]?.focus();
    }
  });
})();
