// The defects. Each takes one thing that both sides show, and changes it through `edit`, so that it can be undone.
// It gives false if it does not suit that thing. Otherwise the defect is at the thing and at any nodes that it gives.
//
//   pixels: the words and states of the page stay as they were.
//   alike:  it is a defect only between two builds with one look and one size.
//   shifts: it may move its neighbours, so it is never one of two defects on a screen.
const WORDS = ["Pending", "Archive", "Monday", "Basket", "Refund", "Private", "Winter", "Delivery"];
const LEAKS = ["undefined", "null", "NaN", "[object Object]", "{{title}}", "label.missing_key"];
const NOTICES = ["Could not load your data", "Something went wrong", "Session expired", "Debug build"];

const has = (pattern) => ({ node }) => pattern.test(node.data);
const isLine = ({ node }) => rangeOf(node).getClientRects().length === 1 && node.data.trim().length > 3;
const isLong = (thing) => isLine(thing) && thing.node.data.trim().length > 9;
const isGrey = (colour) => Math.max(...channels(colour).slice(0, 3)) - Math.min(...channels(colour).slice(0, 3)) < 40;
const backdropOf = (node) => lineage(node).map((one) => styleOf(one).backgroundColor).find((colour) => !isClear(colour)) ?? "rgb(255, 255, 255)";
const isOnPaper = ({ node }) => channels(backdropOf(node)).slice(0, 3).every((level) => level > 225);
const isInk = (thing) => isLine(thing) && isGrey(styleOf(thing.node).color) && isOnPaper(thing);
const hide = ({ node }) => edit.style(node, "display: none");
const restyle = (rules) => ({ node }) => edit.style(node, typeof rules === "string" ? rules : rules(rectOf(node), node));
const reword = (change) => ({ node }) => edit.set(node, "data", change(node.data));
const others = (thing, suits = () => true) => shared.filter((one) => one.sort === thing.sort && one.name !== thing.name && suits(one));
const nextRow = (thing) => others(thing).find(({ node }) => node === thing.node.nextElementSibling);
const BLOCK = "display: inline-block; vertical-align: top; white-space: nowrap;";

function replaceOne(text, pattern, change) {
  const match = pick([...text.matchAll(pattern)]);
  return text.slice(0, match.index) + change(match[0]) + text.slice(match.index + match[0].length);
}
const nextDigit = (text) => replaceOne(text, /\d/g, (digit) => 1 + ((Number(digit) + pick([0, 1, 2, 4, 6])) % 9));

function drawing(width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d"));
  return canvas.toDataURL();
}

function showPicture(node, address) {
  if (!node.src) return edit.set(node.style, "backgroundImage", `url("${address}")`);
  const { width, height } = rectOf(node);
  edit.style(node, `width: ${width}px; height: ${height}px`);
  edit.attribute(node, "srcset", null);
  edit.attribute(node, "src", address);
}

// The outermost element that stands for a control: a kit's own, where it has wrapped the browser's.
const ownerOf = (node, property) => lineage(node).slice(0, 4).findLast((one) => property in one && !one.matches("fieldset"));
const CHOSEN = /(^|[-_])(selected|active|checked|current)$/;

const MUTATORS = {
  "digit changed": { of: "text", when: has(/\d/), apply: reword(nextDigit) },
  "sign changed": {
    of: "text", when: has(/[$€£]\d|^\s*[-−+]?\d+(\.\d+)?%?\s*$/),
    apply: reword((text) => text.replace(/([-−+]?)([$€£]?\d)/, (_, sign, rest) => (/[-−]/.test(sign) ? rest : `-${rest}`))),
  },
  "point moved": { of: "text", when: has(/\d\.\d\d/), apply: reword((text) => text.replace(/(\d)\.(\d)(\d)/, "$1$2.$3")) },
  "word changed": {
    of: "text", when: has(/\p{L}{4}/u),
    apply: reword((text) => replaceOne(text, /\p{L}{4,}/gu, (word) => pick(WORDS.filter((one) => plain(one) !== plain(word))))),
  },
  "letter dropped": {
    of: "text", when: (thing) => isLine(thing) && has(/\p{L}{6}/u)(thing),
    apply: reword((text) => replaceOne(text, /\p{L}{6,}/gu, (word) => word.slice(0, 3) + word.slice(4))),
  },
  "code leaked": { of: "text", when: isLine, shifts: true, apply: reword(() => pick(LEAKS)) },
  "text removed": { of: "text", when: has(/\S{3}/), shifts: true, apply: reword(() => "") },
  "text added": {
    of: "text", when: isInk, shifts: true,
    apply({ node }) {
      const notice = Object.assign(document.createElement("div"), { textContent: pick(NOTICES) });
      return [edit.insert(notice, node)];
    },
  },
  "texts swapped": {
    of: "text", when: isLine, shifts: true,
    apply(thing) {
      const [mine, text] = [rectOf(thing.node), thing.node.data];
      const isPeer = ({ node }) => styleOf(node).font === styleOf(thing.node).font && Math.abs(rectOf(node).top - mine.top) < 160;
      const other = pick(others(thing, (one) => isLine(one) && isPeer(one)));
      if (!other) return false;
      edit.set(thing.node, "data", other.node.data);
      edit.set(other.node, "data", text);
      return [other.node];
    },
  },
  "row removed": { of: "row", shifts: true, apply: hide },
  "row duplicated": { of: "row", shifts: true, apply: ({ node }) => [edit.insert(node.cloneNode(true), node)] },
  "rows swapped": {
    of: "row", when: nextRow, shifts: true,
    apply(thing) {
      const next = nextRow(thing).node;
      edit.insert(thing.node, next);
      return [next];
    },
  },
  "button removed": { of: "button", shifts: true, apply: hide },
  "button added": {
    of: "button", when: ({ node }) => node.textContent.trim(), shifts: true,
    apply({ node }) {
      const copy = Object.assign(node.cloneNode(true), { textContent: pick(["Delete all", "Upgrade", "Retry"]) });
      for (const name of ["id", "aria-label", "title"]) copy.removeAttribute(name);
      return [edit.insert(copy, node)];
    },
  },
  "button disabled": {
    of: "button", when: ({ node }) => node.disabled === false,
    apply: ({ node }) => edit.set(node, "disabled", true),
  },
  "field removed": { of: "field", when: ({ node }) => node.value || node.placeholder, shifts: true, apply: hide },
  "field changed": {
    of: "field", when: ({ node }) => node.value && node.matches(":not([type=password], [type=date], [type=time])"),
    apply: ({ node }) => edit.set(node, "value", /\d/.test(node.value) ? nextDigit(node.value) : pick(WORDS)),
  },
  "field emptied": { of: "field", when: ({ node }) => node.value, apply: ({ node }) => edit.set(node, "value", "") },
  "option changed": {
    of: "menu", when: ({ node }) => node.length > 1 && !node.multiple,
    apply: ({ node }) => edit.set(node, "selectedIndex", (node.selectedIndex + 1) % node.length),
  },
  "box ticked": {
    of: "toggle", when: ({ node }) => node.type !== "radio",
    apply({ node }) {
      const owner = ownerOf(node, "checked");
      return owner ? edit.set(owner, "checked", !owner.checked) : edit.click(node);
    },
  },
  "tab selected": {
    of: "text",
    apply({ node }) {
      const isChosen = (one) => isElement(one) && [...one.classList].some((name) => CHOSEN.test(name));
      const chosen = lineage(node).slice(0, 9).findLast((one) => isChosen(one) && rectOf(one).height < 90);
      const isPeer = (one) => one.localName === chosen.localName && !isChosen(one) && Math.abs(rectOf(one).top - rectOf(chosen).top) < 4;
      const label = chosen && pick(shared.filter((one) => one.sort === "text" && lineage(one.node).some((up) => isElement(up) && isPeer(up))));
      if (!label) return false;
      const other = lineage(label.node).find((one) => isElement(one) && isPeer(one));
      const [mine, theirs] = [chosen, other].map((tab) => within(tab).filter(isElement));
      for (const name of ["aria-selected", "aria-current", "aria-pressed"]) {
        const at = mine.findIndex((one) => one.hasAttribute(name));
        if (theirs[at]) edit.exchange(mine[at], theirs[at], name);
      }
      const radio = theirs.find((one) => one.type === "radio");
      if (radio) edit.set(mine.find((one) => one.type === "radio"), "checked", false), edit.set(radio, "checked", true);
      edit.exchange(chosen, other, "class");
      return [chosen, other, label.node];
    },
  },
  "picture removed": { of: "picture", shifts: true, apply: hide },
  "icon removed": { of: "icon", pixels: true, apply: restyle("visibility: hidden") },

  "text clipped": {
    of: "text", when: isLine, pixels: true,
    apply: restyle(({ height }) => `${BLOCK} overflow: hidden; line-height: ${height}px; height: ${height * 0.55}px; margin-bottom: ${height * 0.45}px`),
  },
  "text cut short": { of: "text", when: isLong, pixels: true, apply: restyle(({ width }) => `${BLOCK} overflow: hidden; width: ${width * 0.55}px`) },
  "text ellipsised": {
    of: "text", when: isLong, pixels: true,
    apply: restyle(({ width }) => `${BLOCK} overflow: hidden; text-overflow: ellipsis; width: ${width * 0.55}px`),
  },
  "text tiny": { of: "text", when: isLine, pixels: true, apply: restyle(`${BLOCK} transform: scale(0.33); transform-origin: left`) },
  "text overlapping": {
    of: "text", when: isLine, pixels: true,
    apply(thing) {
      const mine = rectOf(thing.node);
      const distance = ({ node }) => Math.hypot(rectOf(node).left - mine.left, rectOf(node).top - mine.top);
      const other = others(thing, isLine).sort((a, b) => distance(a) - distance(b))[0];
      if (!other || distance(other) > 90) return false;
      const { left, top } = rectOf(other.node);
      edit.style(thing.node, `position: relative; z-index: 9; left: ${left - mine.left + 5}px; top: ${top - mine.top + 3}px`);
      return [other.node];
    },
  },
  "text off the edge": {
    of: "text", when: isLong, pixels: true,
    apply: restyle(({ left, width }) => `position: relative; left: ${-left - width * 0.45}px`),
  },
  "text faint": { of: "text", when: isLine, pixels: true, apply: restyle("opacity: 0.14") },
  "text invisible": { of: "text", when: isLine, pixels: true, apply: restyle((_, node) => `color: ${backdropOf(node)}`) },
  "text blurred": { of: "text", when: isLine, pixels: true, apply: restyle("filter: blur(0.2em)") },
  "text covered": {
    of: "text", when: isLine, pixels: true,
    apply({ node }) {
      const { left, top, width, height } = rectOf(node);
      const lid = document.createElement("div");
      lid.style.cssText = `position: fixed; z-index: 2147483647; border-radius: 6px; background: ${pick(["#607d8b", "#263238", "#e0e0e0"])};
        left: ${left + width * 0.3}px; top: ${top - 2}px; width: ${width * 0.7 + 2}px; height: ${height + 4}px`;
      edit.insert(lid, document.body.lastChild);
    },
  },
  "text struck through": {
    of: "text", when: (thing) => isLine(thing) && !lineage(thing.node).some((one) => styleOf(one).textDecorationLine.includes("through")),
    pixels: true, apply: restyle("text-decoration: line-through"),
  },
  "text recoloured": { of: "text", when: isInk, pixels: true, apply: restyle(() => `color: ${pick(["#e01010", "#d810c8"])}`) },
  "background recoloured": {
    of: "row", when: isOnPaper, pixels: true,
    apply({ node }) {
      const colour = pick(["#ff8a80", "#ffd740", "#69f0ae"]);
      const isSheet = (one) => isElement(one) && !isClear(styleOf(one).backgroundColor) && rectOf(one).height > rectOf(node).height * 0.9;
      for (const sheet of new Set([node, ...within(node).filter(isSheet)])) edit.style(sheet, `background-color: ${colour}`);
    },
  },
  "picture wrong": {
    of: "picture", pixels: true,
    apply({ node }) {
      const other = pick(shared.filter((one) => one.sort === "picture" && one.node.src && one.node.src !== node.src));
      showPicture(node, other?.node.src ?? drawing(300, 200, (pen) => {
        for (let n = 0; n < 14; n++) {
          pen.fillStyle = `hsl(${random() * 360} 55% ${30 + random() * 45}%)`;
          pen.fill(new Path2D(n ? `M${random() * 300} ${random() * 200} l90 20 l-60 70 z` : "M0 0 H300 V200 H0 z"));
        }
      }));
    },
  },
  "picture broken": { of: "picture", pixels: true, apply: ({ node }) => showPicture(node, "data:image/png;base64,AAAA") },
  "picture blank": {
    of: "picture", pixels: true,
    apply: ({ node }) => showPicture(node, drawing(8, 8, (pen) => { pen.fillStyle = pick(["#fff", "#ddd"]); pen.fillRect(0, 0, 8, 8); })),
  },
  "picture upside down": { of: "picture", pixels: true, apply: restyle("transform: rotate(180deg)") },
  "picture squashed": { of: "picture", pixels: true, apply: restyle("transform: scaleX(0.45)") },
  "icon wrong": {
    of: "icon", pixels: true,
    apply({ node }) {
      const shape = (icon) => icon.data ?? icon.src ?? (icon.innerHTML || styleOf(icon, "::before").content);
      const isPeer = (one) => one.sort === "icon" && one.node.nodeName === node.nodeName && shape(one.node) !== shape(node);
      const other = pick(shared.filter(isPeer))?.node;
      if (!other) return false;
      if (!isElement(node)) return edit.set(node, "data", other.data);
      if (!node.matches("svg")) return edit.attribute(node, node.src ? "src" : "class", other.getAttribute(node.src ? "src" : "class"));
      edit.attribute(node, "viewBox", other.getAttribute("viewBox"));
      edit.set(node, "innerHTML", other.innerHTML);
    },
  },
  "canvas changed": {
    of: "canvas", when: ({ node }) => node.getContext("2d"), pixels: true,
    apply({ node }) {
      const pen = node.getContext("2d");
      const whole = pen.getImageData(0, 0, node.width, node.height);
      undoing.push(() => pen.putImageData(whole, 0, 0));
      if (random() < 0.5) pen.clearRect(node.width / 2, 0, node.width, node.height);
      else pen.putImageData(whole, 0, Math.round(node.height / 3));
    },
  },

  "button moved": { of: "button", pixels: true, alike: true, apply: restyle(({ left }) => `translate: ${left > 60 ? -36 : 36}px 12px`) },
  "button resized": { of: "button", pixels: true, alike: true, apply: restyle("scale: 0.62") },
  "button recoloured": {
    of: "button", when: ({ node }) => within(node).some((one) => isElement(one) && !isGrey(styleOf(one).backgroundColor)),
    pixels: true, alike: true, apply: restyle("filter: hue-rotate(140deg)"),
  },
  "text moved": { of: "text", when: isLine, pixels: true, alike: true, apply: restyle(({ left }) => `position: relative; left: ${left > 200 ? -32 : 32}px`) },
  "text enlarged": { of: "text", when: isLine, pixels: true, alike: true, shifts: true, apply: restyle("font-size: 1.6em") },
  "font changed": {
    of: "text", when: isLong, pixels: true, alike: true, shifts: true,
    apply: restyle("font-family: serif; font-style: italic; font-weight: bold"),
  },
};
