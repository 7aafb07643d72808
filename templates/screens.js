// Whole screens: the ways to compare them, enlarging them, and the element under the pointer.
const pair = (stage) => all(".phones > figure:not(.lit)", stage);

function addTools(stage) {
  const views = { sides: "Side by side" };
  if (pair(stage).length === 2) Object.assign(views, { slider: "Slider", blink: "Blink" });
  if (one(".overlay", stage)) views.overlay = "Overlay";
  const buttons = Object.entries(views).map(([value, textContent]) => made("button", { value, textContent, ariaPressed: value === "sides" }));
  const group = made("div", { className: "switch", role: "group", ariaLabel: "How to compare", hidden: buttons.length < 2 }, ...buttons);
  stage.prepend(made("div", { className: "tools js" }, group, made("button", { className: "button enlarge", textContent: "Enlarge" })));
  stage.dataset.view = "sides";
  // Laid over each other, screens of different sizes share a width, and the tallest sets the height.
  const ratios = pair(stage).map((figure) => one("img", figure)).map((image) => image.getAttribute("width") / image.getAttribute("height"));
  stage.style.setProperty("--one", Math.min(...ratios));
  one(".phones", stage).append(made("input", { className: "cut", type: "range", ariaLabel: "Where the first screen gives way to the second" }));
}
addEventListener("DOMContentLoaded", () => all(".stage").forEach(addTools));
on("click", ".switch button", (button) => {
  button.closest(".stage").dataset.view = button.value;
  for (const other of button.parentElement.children) other.ariaPressed = other === button;
});
on("input", ".cut", (range) => range.parentElement.style.setProperty("--cut", `${range.value}%`));

// A copy of the stage fills the window. At full size each side has its own pane, and they scroll together.
function enlarge(source, full = false, spot = null) {
  const viewer = one(".viewer") ?? document.body.appendChild(made("dialog", { className: "viewer", ariaLabel: "Enlarged screens" }));
  viewer.onclose = () => viewer.remove();
  if (!source) return viewer.open ? viewer.close() : viewer.remove();
  const stage = source.cloneNode(true);
  const size = made("button", { className: "button", onclick: () => zoom(!viewer.classList.contains("full")) });
  const title = made("b", { textContent: one("h1, h2, .words", source.closest(".step, [data-enlarges]")).textContent });
  one(".enlarge", stage).replaceWith(size, title, made("button", { className: "button", textContent: "Close", onclick: () => viewer.close() }));
  const panes = all(".screen", stage).map((screen) => {
    const [image, pane] = [one("img", screen), made("div", { className: "pane", tabIndex: 0 })];
    delete screen.dataset.elements;
    screen.style.setProperty("--ratio", image.getAttribute("width") / image.getAttribute("height"));
    screen.onclick = (event) => zoom(!viewer.classList.contains("full"), pointedAt(screen, event));
    image.onload = () => (screen.style.setProperty("--width", `${image.naturalWidth}px`), centre());
    image.loading = "eager";
    if (screen.dataset.full) (image.src = screen.dataset.full), screen.classList.remove("boxed");
    else if (!screen.closest(".overlay, .lit")) one("figcaption", screen.parentElement).append(made("span", { textContent: " · half size: the store has the original" }));
    screen.replaceWith(pane);
    pane.append(screen);
    pane.onscroll = () => pane.matches(":hover, :focus") && (spot = null, panes.forEach((other) => other === pane || follow(other, pane)));
    return pane;
  });
  const follow = (pane, led) => pane.scrollTo(...[led.scrollLeft, led.scrollTop].map((by) => (by * pane.scrollWidth) / led.scrollWidth));
  function centre() {
    for (const pane of panes) {
      const [screen, box] = [pane.firstChild, one(".box:not(.hovered)", pane)];
      const middle = (start, length) => (parseFloat(box.style[start]) + parseFloat(box.style[length]) / 2) / 100;
      const [x, y] = spot ?? (box ? [middle("left", "width"), middle("top", "height")] : [0, 0]);
      pane.scrollTo(x * screen.offsetWidth - pane.clientWidth / 2, y * screen.offsetHeight - pane.clientHeight / 2);
    }
  }
  function zoom(full, at = null) {
    viewer.classList.toggle("full", full);
    size.textContent = full ? "Fit the window" : "Full size";
    spot = at;
    centre();
  }
  viewer.replaceChildren(stage);
  if (!viewer.open) viewer.showModal();
  size.focus();
  zoom(full, spot);
}
function pointedAt(screen, event) {
  const frame = screen.getBoundingClientRect();
  return [(event.clientX - frame.left) / frame.width, (event.clientY - frame.top) / frame.height];
}
on("click", "main .enlarge", (button) => enlarge(button.closest(".stage")));
on("click", "main .stage .screen", (screen, event) => enlarge(screen.closest(".stage"), true, pointedAt(screen, event)));
on("click", "[data-enlarges] .crop:not(.value)", (crop) => enlarge(one(".stage", crop.closest("[data-enlarges]")), true));

// The element under the pointer. Each screen's outlines are a script, loaded when first wanted.
const outlines = new Map();
const [box, hint] = [made("i", { className: "box hovered" }), made("span", { className: "hint" })];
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
    document.head.append(made("script", { src: source }));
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
