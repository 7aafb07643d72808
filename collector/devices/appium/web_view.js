// The words and controls that a page has in view, each with its box as shares of the viewport's width.
if (document.visibilityState !== "visible") return null;
const CONTROLS = "a[href], button, [role=button], input, textarea";
const view = window.visualViewport;
const found = [];
const add = (element, role, text, box, hint = "") => {
  const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
  const uncovered = element.contains(document.elementFromPoint(x, y));
  const edges = [box.left - view.offsetLeft, box.top - view.offsetTop, box.width, box.height];
  if (uncovered && box.width && (text || role === "field")) found.push({ role, text, hint, box: edges.map((n) => n / view.width) });
};
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
for (let node = walker.nextNode(); node; node = walker.nextNode()) {
  if (node.nodeType === Node.TEXT_NODE) {
    const range = document.createRange();
    range.selectNode(node);
    if (!node.parentElement.closest(CONTROLS)) add(node.parentElement, "text", node.data.trim(), range.getBoundingClientRect());
  } else if (node.matches("textarea, input:not([type=button], [type=submit], [type=checkbox], [type=radio])")) {
    const text = node.type === "password" ? "•".repeat(node.value.length) : node.value;
    add(node, "field", text, node.getBoundingClientRect(), node.ariaLabel || node.labels?.[0]?.innerText || node.placeholder);
  } else if (node.matches(CONTROLS)) {
    const text = node.matches("[type=button], [type=submit]") ? node.value : node.innerText;
    add(node, "button", text.trim(), node.getBoundingClientRect());
  }
}
return found;
