// What the recorder calls: list the page's things, put defects in, say where they are, and take them out again.
const FAR = 220; // px, up or down, between two defects that have nothing to do with each other

let state = 1, shared = [], undoing = [], planted = [];
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (list) => list[Math.floor(random() * list.length)];

const edit = {
  set(node, property, value) {
    const old = node[property];
    undoing.push(() => (node[property] = old));
    node[property] = value;
  },
  attribute(node, name, value) {
    const put = (text) => (text === null ? node.removeAttribute(name) : node.setAttribute(name, text));
    const old = node.getAttribute(name);
    undoing.push(() => put(old));
    put(value);
  },
  exchange(one, other, name) {
    const value = one.getAttribute(name);
    edit.attribute(one, name, other.getAttribute(name));
    edit.attribute(other, name, value);
  },
  insert(node, after) {
    const { parentNode, nextSibling } = node;
    undoing.push(() => (parentNode ? parentNode.insertBefore(node, nextSibling) : node.remove()));
    after.after(node);
    return node;
  },
  // A text has no style of its own, so it gets a wrapper.
  style(node, rules) {
    if (!isElement(node)) {
      const wrapper = document.createElement("span");
      wrapper.style.cssText = `all: unset; ${rules}`;
      node.replaceWith(wrapper);
      wrapper.append(node);
      undoing.push(() => wrapper.replaceWith(node));
      return;
    }
    const forced = rules.split(";").map((rule) => `${rule} !important`);
    edit.attribute(node, "style", [node.getAttribute("style") ?? "", ...forced].join(";"));
  },
  click(node) {
    undoing.push(() => node.click());
    node.click();
  },
};

// Hiding a field takes its focus, and a sweep may not come back to quite the same place.
function rememberFocusAndScroll() {
  const elements = [document.documentElement, ...within(document.body).filter(isElement)];
  const focused = elements.findLast((one) => one.matches(":focus"));
  const scrollers = elements.filter((one) => one.scrollHeight > one.clientHeight || one.scrollWidth > one.clientWidth);
  const places = scrollers.map(({ scrollLeft: left, scrollTop: top }) => ({ left, top, behavior: "instant" }));
  undoing.push(() => {
    focused?.focus({ preventScroll: true });
    scrollers.forEach((one, index) => one.scrollTo(places[index]));
  });
}

const overlap = (a, b) => Math.min(a[2], b[2]) > Math.max(a[0], b[0]) && Math.min(a[3], b[3]) > Math.max(a[1], b[1]);
const hasMovedInto = (gap, { node, box }) => !overlap(gap, box) && overlap(gap, boxOf(faceOf(node)));

function plant(kind) {
  const { of, when = () => true, apply } = MUTATORS[kind];
  const isFar = ({ node }) => planted.every(({ top }) => Math.abs(rectOf(node).top - top) > FAR + rectOf(node).height);
  shared = shared.filter(({ node }) => node.isConnected); // a page may have drawn a part anew
  const waiting = shared.filter((thing) => thing.sort === of && when(thing) && isFar(thing));
  while (waiting.length) {
    const [thing] = waiting.splice(Math.floor(random() * waiting.length), 1);
    const { top } = rectOf(thing.node);
    const more = apply(thing);
    if (more === false) continue;
    const nodes = [thing.node, ...(more ?? [])];
    // What is added is the defect, and what it was put beside is not.
    const touched = kind.endsWith(" added") ? more : nodes;
    const known = shared.filter((one) => touched.includes(one.node));
    planted.push({ top, nodes: touched });
    const closed = kind.endsWith(" removed") && shared.some((one) => hasMovedInto(thing.box, one));
    return { kind, note: thing.key, keys: known.map((one) => one.key), were: known.map((one) => one.box), closed };
  }
  return null;
}

window.__ground = {
  kinds: Object.fromEntries(Object.entries(MUTATORS).map(([kind, { pixels, alike, shifts }]) => [kind, { pixels, alike, shifts }])),

  // Let the page draw what has changed, and jump to the end of any transition.
  async calm() {
    await new Promise(requestAnimationFrame);
    const nodes = within(document.body);
    await Promise.allSettled(nodes.filter((node) => node.localName === "img" && !node.complete && isInView(node)).map((image) => image.decode()));
    await new Promise(requestAnimationFrame);
    for (const root of [document, ...nodes.map((node) => node.shadowRoot).filter(Boolean)]) {
      for (const animation of root.getAnimations()) if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
  },

  boxes: () => Object.fromEntries(things().map(({ key, node }) => [key, boxOf(faceOf(node))])),
  inView: () => things().filter(({ node }) => isInView(faceOf(node))).map(({ key }) => key),

  // Defects go only into these things, which are in plain view on both sides.
  share(keys) {
    shared = things().filter(({ key }) => keys.includes(key)).map((thing) => ({ ...thing, box: boxOf(faceOf(thing.node)) }));
  },

  // The same things, for whoever paints on them instead.
  paintable: () => shared.filter(({ sort }) => ["text", "picture"].includes(sort)).map(({ sort, node, box, key }) => ({ sort, text: node.data?.trim() ?? "", box, key })),

  // All of these kinds, or none if one of them has nothing to work on.
  plant(kinds, seed) {
    state = seed;
    rememberFocusAndScroll();
    const defects = kinds.map(plant);
    if (defects.every(Boolean)) return defects;
    this.undo();
    return null;
  },

  rememberFocusAndScroll,
  where: () => planted.map(({ nodes }) => nodes.map((node) => boxOf(faceOf(node)))),

  undo() {
    while (undoing.length) undoing.pop()();
    planted = [];
  },
};
