// Runs before the page's own scripts, and counts the work that they are still waiting for.
(() => {
  if (window.__twinrun) return; // a pop-up keeps its window when its first page arrives
  const LONGEST = 2500; // ms: a longer timer is not the answer to a tap
  const GENERATIONS = 2; // a timer that keeps setting itself is a clock, not work
  const watch = { pending: new Map(), ids: new WeakMap(), next: 1, internals: new WeakMap() };
  Object.defineProperty(window, "__twinrun", { value: watch });
  watch.status = performance.getEntriesByType("navigation")[0]?.responseStatus;
  watch.path = location.pathname;
  watch.began = performance.now();
  let generation = 0;
  const within = (depth, run) => {
    generation = depth;
    try { return run(); } finally { generation = 0; }
  };
  const begin = (key) => generation < GENERATIONS && watch.pending.set(key, performance.now());
  const { setTimeout, clearTimeout, setInterval } = window;

  window.setTimeout = (callback, delay = 0, ...rest) => {
    if (typeof callback !== "function") return setTimeout(callback, delay);
    const depth = generation + 1;
    const id = setTimeout(() => {
      watch.pending.delete(id);
      within(depth, () => callback.apply(window, rest));
    }, delay);
    if (delay <= LONGEST) begin(id);
    return id;
  };
  window.clearTimeout = window.clearInterval = (id) => { watch.pending.delete(id); clearTimeout(id); };
  window.setInterval = (callback, delay = 0, ...rest) => {
    if (typeof callback !== "function") return setInterval(callback, delay);
    const id = setInterval(() => {
      watch.pending.delete(id);
      within(GENERATIONS, () => callback.apply(window, rest));
    }, delay);
    if (delay <= 300) begin(id); // only its first tick, which may fill in what the page left empty
    return id;
  };
  // Requests are watched from outside, but only the page knows whether it is reading a body to its end.
  for (const name of ["json", "text"]) {
    const read = Response.prototype[name];
    Response.prototype[name] = function () {
      begin(this);
      return read.call(this).finally(() => watch.pending.delete(this));
    };
  }
  // The browser tells of a download only once its server has answered.
  window.navigation?.addEventListener("navigate", (event) => { if (event.downloadRequest !== null) __twinrunDownload(""); });
  // Whether what the mouse was put on is still under it, or has been drawn afresh in the same place.
  watch.pointAt = (x, y) => {
    const outline = (node) => node && node.localName + JSON.stringify(node.getBoundingClientRect());
    const first = document.elementFromPoint(x, y), was = outline(first);
    watch.stillPointing = () => !!first?.matches(":hover") || outline(document.elementFromPoint(x, y)) === was;
  };
  // A custom element may keep its role where only assistive technology can read it.
  const { attachInternals } = HTMLElement.prototype;
  HTMLElement.prototype.attachInternals = function () { return watch.internals.set(this, attachInternals.call(this)).get(this); };
  addEventListener("invalid", (event) => { if (!watch.refused?.matches(":invalid")) watch.refused = event.target; }, true);
  for (const type of ["input", "pointerdown"]) addEventListener(type, () => { watch.refused = null; }, true);
})();
