// What a page shows, as a person would list it: texts, rows, buttons, fields, pictures. It knows no app and no kit.
// A thing's key is the same on both sides when it is the same thing, which is how a defect is found on the other side.
const LARGEST_ICON = 44; // px
const TALLEST_ROW = 260; // px

const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.parentNode?.host ?? null;
const lineage = (node) => (node ? [node, ...lineage(parentOf(node))] : []);
const childrenOf = (node) => {
  const slotted = node.localName === "slot" ? node.assignedNodes() : [];
  return slotted.length ? slotted : [...(node.shadowRoot ?? node).childNodes];
};
const within = (node) => [node, ...childrenOf(node).flatMap(within)];
const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
const styleOf = (node, pseudo) => getComputedStyle(isElement(node) ? node : parentOf(node), pseudo);
const rangeOf = (node) => { const range = new Range(); range.selectNode(node); return range; };
const rectOf = (node) => (isElement(node) ? node : rangeOf(node)).getBoundingClientRect();
const channels = (colour) => colour.match(/[\d.]+/g).map(Number);
const isClear = (colour) => channels(colour)[3] === 0;
const plain = (text) => text.trim().replace(/\s+/g, " ").toLowerCase();

function boxOf(node) {
  const { left, top, right, bottom } = rectOf(node);
  const { offsetLeft: x, offsetTop: y, scale } = visualViewport;
  return [left - x, top - y, right - x, bottom - y].map((edge) => Math.round(edge * scale * devicePixelRatio));
}

function isDrawn(node) {
  const element = lineage(node).find((one) => isElement(one) && styleOf(one).display !== "contents");
  const { width, height } = rectOf(node);
  return width > 2 && height > 2 && element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
}

function topmostAt(x, y, root = document) {
  const hit = root.elementFromPoint(x, y);
  return hit?.shadowRoot && hit.shadowRoot !== root ? topmostAt(x, y, hit.shadowRoot) ?? hit : hit;
}

// Whole, inside the window, and under nothing but a control's own clear cover.
function isInView(node) {
  const { left, top, right, bottom, width, height } = rectOf(node);
  const view = visualViewport;
  const outside = [view.offsetLeft - left, view.offsetTop - top, right - view.offsetLeft - view.width, bottom - view.offsetTop - view.height];
  if (outside.some((by) => by > 1)) return false;
  const family = lineage(node);
  const clipped = family.slice(1).some((one) => styleOf(one).overflow !== "visible" && one.clientWidth < 3 && styleOf(one).display !== "contents" && styleOf(one).display !== "inline");
  return !clipped && [0.25, 0.75].every((share) => {
    const hit = topmostAt(left + width * share, top + height * share);
    if (!hit || family.includes(hit) || lineage(hit).includes(node)) return Boolean(hit);
    const shared = lineage(hit).find((one) => family.includes(one));
    return isClear(styleOf(hit).backgroundColor) && rectOf(shared).height < TALLEST_ROW;
  });
}

const isGlyph = (node) => /icon|symbol|awesome/i.test(styleOf(node).fontFamily.split(",")[0]) || /^[\ue000-\uf8ff]/u.test(node.data.trim());
const isSmall = (node) => Math.max(rectOf(node).width, rectOf(node).height) <= LARGEST_ICON;
const isToggle = (node) => node.matches("input[type=checkbox], input[type=radio], [role=checkbox], [role=switch]");

function isRow(node) {
  const { height, width, top } = rectOf(node);
  if (height > TALLEST_ROW || width < 120 || !node.parentElement) return false;
  const peers = [...node.parentElement.children].filter((one) => one.localName === node.localName && one.classList[0] === node.classList[0] && isDrawn(one));
  const listed = node.matches("li, tr, [role=listitem], [role=row]") || node.localName.includes("item");
  return (listed || peers.length > 2) && peers.every((one) => one === node || Math.abs(rectOf(one).top - top) > height / 2);
}

function sortsOf(node) {
  if (!isElement(node)) {
    if (node.nodeType !== Node.TEXT_NODE || !node.data.trim() || !isDrawn(node)) return [];
    return isGlyph(node) ? ["icon"] : /[\p{L}\d]/u.test(node.data) ? ["text"] : [];
  }
  // A hidden checkbox whose face is the whole page works a drawer, which would cover any other defect.
  if (isToggle(node)) return isDrawn(faceOf(node)) && rectOf(faceOf(node)).height < innerHeight / 2 ? ["toggle"] : [];
  if (!isDrawn(node)) return [];
  if (node.matches("svg, img")) return isSmall(node) && !/\.jpe?g/.test(node.src) ? ["icon"] : node.src ? ["picture"] : [];
  if (!isSmall(node) && (node.matches("[role=img]") || styleOf(node).backgroundImage.startsWith("url(")) && !node.textContent.trim() && !node.matches("input, select")) return ["picture"];
  if (node.matches("canvas")) return ["canvas"];
  if (node.matches("button, [role=button], input[type=submit], input[type=button]") || /-button$/.test(node.localName)) return ["button"];
  if (node.matches("textarea, input:not([type=range], [type=file], [type=color])")) return ["field"];
  if (node.matches("select")) return ["menu"];
  if (/^"[\ue000-\uf8ff]"$/u.test(styleOf(node, "::before").content)) return ["icon"];
  return isRow(node) ? ["row"] : [];
}

// A kit often hides the real checkbox, and draws its own beside it.
const faceOf = (node) => (isElement(node) && isToggle(node) ? lineage(node).slice(0, 3).find(isDrawn) ?? node : node);

function things() {
  const found = within(document.body).flatMap((node) => sortsOf(node).map((sort) => ({ sort, node })));
  const words = new Map();
  for (const { node } of found.filter(({ sort }) => sort === "text")) {
    for (const holder of lineage(node)) words.set(holder, `${words.get(holder) ?? ""} ${plain(node.data)}`.slice(0, 80));
  }
  const nameOf = ({ sort, node }) => {
    if (["text", "row", "button"].includes(sort)) return words.get(node) ?? (sort === "button" && node.matches("input") ? node.value : "");
    const half = sort === "icon" && rectOf(node).left > innerWidth / 2 ? " (right)" : "";
    return (words.get(lineage(node).find((one) => words.has(one))) ?? "").slice(0, 24) + half;
  };
  const groups = new Map();
  for (const thing of found) {
    thing.name = nameOf(thing).trim();
    const peers = groups.get(thing.sort + thing.name) ?? [];
    const nested = peers.some(({ node }) => lineage(thing.node).includes(node));
    if (thing.name && !nested) groups.set(thing.sort + thing.name, [...peers, thing]);
  }
  return [...groups.values()].flatMap((peers) =>
    peers.map((thing, index) => ({ ...thing, key: `${thing.sort} "${thing.name}" ${index + 1}/${peers.length}` })));
}
