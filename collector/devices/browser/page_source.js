// The page as XML: each element's role, text, accessible name, bounds, and whether a person can see it.
// In a frame, it is given what lies `outside`, and writes only the frame's own elements.
(outside) => {
  const watch = (window.__twinrun ??= { pending: new Map(), ids: new WeakMap(), next: 1 });
  // Most pages load at once, and a look at half of one would only hold it up. With no answer, we are asked again.
  const LOADS_AT_ONCE = 250; // ms
  if (!outside && document.readyState !== "complete" && performance.now() - watch.began < LOADS_AT_ONCE) return "";
  const port = visualViewport;
  const view = outside?.clip ?? [0, 0, port.width, port.height];
  watch.nodes = new Map();

  const SKIPPED = new Set(["script", "style", "template", "noscript", "head", "br", "wbr", "option", "optgroup", "datalist"]);
  const LEAVES = new Set(["svg", "input", "textarea", "select", "img", "canvas", "video", "progress", "meter"]);
  const BY_TAG = { button: "button", summary: "button", textarea: "field", select: "select", img: "image", svg: "image",
    li: "row", tr: "row", dialog: "dialog", progress: "progress" };
  const BY_TYPE = { checkbox: "checkbox", radio: "radio", range: "slider", button: "button", submit: "button",
    reset: "button", image: "button", file: "button", color: "button" };
  const BY_ROLE = { button: "button", link: "link", checkbox: "checkbox", switch: "switch", radio: "radio", tab: "tab",
    menuitem: "button", option: "button", combobox: "select", textbox: "field", searchbox: "field", slider: "slider", img: "image",
    dialog: "dialog", alertdialog: "dialog", progressbar: "progress", listitem: "row", row: "row" };
  const MENUS = "[role=menu], [role=listbox]", POPUPS = `${MENUS}, dialog, [role$=dialog], [role=tooltip], [popover]`;
  const BARS = "nav, :is(header, footer):not(:is(article, section, main, li, dialog) *), [role=navigation], [role=banner], [role=contentinfo]";
  const LARGEST_ICON = 64; // px
  const TOGGLES = new Set(["checkbox", "switch", "radio"]);
  const CONTROLS = new Set([...TOGGLES, "button", "link", "tab", "field", "select", "slider"]);

  const overlap = (a, b) => [Math.max(a[0], b[0]), Math.max(a[1], b[1]), Math.min(a[2], b[2]), Math.min(a[3], b[3])];
  const union = (a, b) => [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
  const roomy = (box) => box[2] - box[0] > 1.5 && box[3] - box[1] > 1.5;
  const moved = (rect, [x, y]) => [rect.left + x, rect.top + y, rect.right + x, rect.bottom + y];
  const edges = (box) => box.map((edge) => Math.round(edge * 10) / 10).join(" ");
  const escaped = (text) => String(text).toWellFormed().replace(/[&<>"\n]/g, (c) => `&#${c.charCodeAt(0)};`);
  const squeezed = (text) => (text ?? "").replace(/[ \t\r\n]+/g, " ").trim();
  const styleOf = (element, pseudo) => element.ownerDocument.defaultView.getComputedStyle(element, pseudo);
  const alpha = (colour) => Number((colour.match(/^rgba\(.*, ([\d.]+)\)$|\/ ([\d.]+)\)$/) ?? [0, 1]).slice(1).find(Boolean));
  const isFramed = (style) => style.width === style.height && ["Top", "Left"].every((edge) => parseFloat(style[`border${edge}Width`]));
  const clippedAway = (style) => /^rect\((0|1)px,? (0|1)px/.test(style.clip);
  // An element and those that it is drawn inside, through slots and shadow roots.
  const lineageOf = (node) => node ? [node, ...lineageOf(node.assignedSlot ?? node.parentElement ?? node.parentNode?.host)] : [];
  const holds = (outer, inner) => lineageOf(inner).includes(outer);
  const pinned = (node) => lineageOf(node).some((holder) => ["fixed", "sticky"].includes(styleOf(holder).position));
  const isToast = (node) => !!node.closest("[role=status], [role=alert], [aria-live]") && !node.closest("dialog, [role$=dialog]") && pinned(node);
  const backdropOf = (element) => lineageOf(element).map((holder) => styleOf(holder).backgroundColor).find((colour) => alpha(colour) > 0) ?? "rgb(255, 255, 255)";
  const childrenOf = (node) => {
    const slotted = node.localName === "slot" ? node.assignedNodes({ flatten: true }) : [];
    return slotted.length ? slotted : [...Reflect.get(Node.prototype, "childNodes", node.shadowRoot ?? node)]; // Stencil overrides it
  };

  // A styled checkbox is often a label or a wordless wrapper that is drawn, for an input that is not.
  function toggleBehind(element) {
    const first = element.firstElementChild, wraps = first?.localName === "input" && first.nextElementSibling && !first.labels?.length;
    const input = element.localName === "label" ? element.control : wraps && !element.textContent.trim() && first;
    if (!input || !["checkbox", "radio"].includes(input.type)) return null;
    const box = moved(input.getBoundingClientRect(), [0, 0]);
    return roomy(box) && box[2] > 0 && input.checkVisibility({ visibilityProperty: true }) && !clippedAway(styleOf(input)) && !isPiled(input) ? null : input;
  }

  // Tabs made in CSS leave their transparent inputs in one pile, so a tap there would not reach the right one.
  function isPiled(input) {
    const corner = (element) => moved(element.getBoundingClientRect(), [0, 0]).join();
    const others = () => [...input.parentNode.children].filter((other) => other !== input && other.type === input.type);
    return input.labels?.length > 0 && styleOf(input).opacity <= 0.05 && others().some((other) => corner(other) === corner(input));
  }

  // A styled select is often a box that shows the choice, around an unseen input that takes the keys.
  const inputsBehind = new Map([...document.querySelectorAll("input[role=combobox]")]
    .filter((input) => styleOf(input).opacity === "0" ? !input.value || styleOf(input).pointerEvents === "none" : !input.value && input.readOnly)
    .map((input) => [lineageOf(input).slice(1, 4).find((box) => box.innerText?.trim() && box.offsetHeight < 60), input]));

  // Or it is a real one, made transparent and laid over a caption that shows the choice. The two are read as one.
  const chosenIn = (select) => [...select.selectedOptions].map((option) => option.text).join(", ");
  const captions = new Map([...document.querySelectorAll("select")]
    .filter((select) => styleOf(select).opacity <= 0.05 && styleOf(select).pointerEvents !== "none")
    .map((select) => [select, [...select.parentElement.querySelectorAll(":not(select, option)")].find((node) => !node.childElementCount
      && squeezed(node.innerText) === chosenIn(select) && roomy(overlap(...[node, select].map((each) => moved(each.getBoundingClientRect(), [0, 0])))))]));
  const takenCaptions = new Set(captions.values());

  function roleOf(element) {
    const tag = element.localName;
    if (inputsBehind.has(element)) return "select";
    if (toggleBehind(element)) return roleOf(toggleBehind(element));
    if (tag === "meter" || (tag === "progress" && element.position >= 0) || (element.role === "progressbar" && element.ariaValueNow)) return "slider";
    if (tag === "input") return element.role === "switch" ? "switch" : BY_TYPE[element.type] ?? "field";
    if (element.isContentEditable && !element.parentElement?.isContentEditable) return "field";
    if (tag === "textarea" || (element.role === "combobox" && element.querySelector("input"))) return BY_TAG[tag] ?? "group";
    return BY_ROLE[element.role ?? watch.internals?.get(element)?.role] ?? BY_TAG[tag] ?? (tag === "a" && element.hasAttribute("href") ? "link" : "group");
  }

  // Many libraries mark the chosen one of several only by a class, such as `chip--selected`, or by a data attribute.
  function looksChosen(element) {
    const marked = (node) => [...node.classList].some((name) => /(?<!not)[-_]selected$|(^is|-|_|-item|-tab)-active$/.test(name))
      || node.matches("[data-selected=true], [data-active=true], [data-state=active], [data-state=on]");
    const like = (node) => node && node.localName === element.localName && node.classList[0] === element.classList[0];
    return element.matches(".selected, .active, li.active > a")
      || (marked(element) && [element.previousElementSibling, element.nextElementSibling].some(like) && !element.querySelector("input"));
  }

  function labelOf(element) {
    const by = (element.getAttribute("aria-labelledby") ?? "").split(" ").map((id) => element.getRootNode().getElementById(id)?.textContent);
    const written = (node) => node.nodeType === Node.TEXT_NODE ? node.data
      : node === element || SKIPPED.has(node.localName) ? "" : childrenOf(node).map(written).join("");
    const labels = [...((element.constructor.formAssociated ? watch.internals?.get(element) : element)?.labels ?? [])].map(written);
    return [by.join(" "), element.getAttribute("aria-label"), labels.join(" "), element.getAttribute("alt"),
      element.getAttribute("title"), element.localName === "svg" && element.querySelector("title")?.textContent || ""].map(squeezed).find(Boolean);
  }

  // An icon font draws a word as one glyph, so the word's width has nothing to do with its letters'.
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  function isGlyph(text, style) {
    if (/^\p{Co}+$/u.test(text)) return true;
    if (!/^[\w-]{2,48}$/.test(text)) return false;
    ruler.font = `${style.fontWeight} 100px ${style.fontFamily}`;
    const whole = ruler.measureText(text).width;
    if (whole > 160) return false;
    const letters = [...text].reduce((sum, letter) => sum + ruler.measureText(letter).width, 0);
    return Math.abs(whole - letters) > 0.35 * Math.max(whole, letters);
  }

  function contentOf(element, pseudo) {
    const style = styleOf(element, pseudo), text = style.display === "none" ? "" : style.content.match(/^"([^"]*)"/)?.[1].trim() ?? "";
    // A sign that touches a number is a part of it. A list's dash stands apart.
    const isSign = /^"[-−–+%()]"$/.test(style.content) && style.display === "inline" && style.position === "static"
      && style.margin === "0px" && style.padding === "0px" && /^\p{Sc}?\d[\d.,\s]*\p{Sc}?$/u.test(element.textContent);
    return { text, isWords: isSign || (/[\p{L}\p{N}$€£]/u.test(text) && !isGlyph(text, style)) };
  }

  function generated(element, pseudo) {
    return contentOf(element, pseudo).isWords ? styleOf(element, pseudo).content.match(/^"([^"]*)"/)[1] : "";
  }

  // For an element that is drawn as an icon, whatever may say which one it is.
  function glyphOf(element, style) {
    const { width, height } = element.getBoundingClientRect(), nodes = childrenOf(element);
    if (Math.max(width, height) > 2 * LARGEST_ICON && Math.min(width, height) > LARGEST_ICON) return "";
    const names = (node) => node ? ["name", "icon", "data-icon", "class"].map((name) => node.getAttribute(name)?.slice(0, 80)) : [];
    const hint = (...more) => squeezed([...more, ...names(element)].join(" ")) || "icon";
    if (element.localName === "svg") {
      const small = Math.max(width, height) <= LARGEST_ICON && !element.querySelector("text");
      return small ? hint(element.querySelector("use")?.href.baseVal.split("#").pop(), ...names(element.getRootNode().host), ...names(element.parentElement)) : "";
    }
    if (LEAVES.has(element.localName) || nodes.some((node) => node.nodeType === Node.ELEMENT_NODE)) return "";
    const own = nodes.map((node) => node.nodeType === Node.TEXT_NODE ? node.data : "").join("").trim();
    if (own) return isGlyph(own, style) ? hint(own) : "";
    const drawn = ["::before", "::after"].map((pseudo) => contentOf(element, pseudo)).find(({ text, isWords }) => text && !isWords);
    const stencil = style.maskImage !== "none" || (/^url\(.*svg/.test(style.backgroundImage) && Math.max(width, height) <= LARGEST_ICON);
    return drawn || stencil ? hint(drawn?.text) : "";
  }

  // How much of a text's length is not lost to an edge that no scrolling moves.
  function shareWithin(lines, reach) {
    let whole = 0, seen = 0;
    for (const line of lines) {
      const part = overlap(line, reach), lettersHeight = 0.75 * (line[3] - line[1]);
      whole += line[2] - line[0];
      if (roomy(part)) seen += (part[2] - part[0]) * Math.min(1, (part[3] - part[1]) / lettersHeight);
    }
    return whole - seen > 3 ? seen / whole : 1;
  }

  const headerRows = new Map();
  function headingOver(cell) {
    const table = cell.closest("table");
    if (!headerRows.has(table)) headerRows.set(table, [...table?.rows ?? []].slice(0, 3).find((row) => row.querySelector("th") && (row.parentNode === table.tHead || !row.querySelector("td:not(:empty)"))));
    return squeezed(headerRows.get(table)?.cells[cell.cellIndex]?.textContent);
  }

  // Text that flows through an element and its inline children is one text, as a reader takes it.
  function flowOf(element, origin) {
    const flow = { text: "", box: null, lines: [], inline: new Set() };
    const generate = (holder, pseudo) => { // no range reaches these words, so where they are is not known
      const words = generated(holder, pseudo);
      flow.loose ||= !!words;
      flow.text += words && styleOf(holder, pseudo).display !== "inline" ? ` ${words} ` : words;
    };
    const add = (holder) => {
      generate(holder, "::before");
      const around = styleOf(holder), nodes = childrenOf(holder), keepsLines = around.whiteSpace.startsWith("pre");
      const worded = nodes.map((node) => node.nodeType === Node.TEXT_NODE && !!node.data.trim());
      const [first, last] = [worded.indexOf(true), worded.lastIndexOf(true)];
      for (const [index, node] of nodes.entries()) {
        if (node.nodeType === Node.TEXT_NODE) {
          const range = node.ownerDocument.createRange();
          range.selectNode(node);
          const box = moved(range.getBoundingClientRect(), origin);
          if (worded[index] && !roomy(box)) continue;
          flow.text += node.data.replace(keepsLines ? /[ \t]+/g : /[ \t\r\n]+/g, " ");
          if (!worded[index]) continue;
          flow.box = flow.box ? union(flow.box, box) : box;
          for (const line of [...range.getClientRects()].map((rect) => moved(rect, origin)).filter(roomy)) {
            const last = flow.lines.at(-1), middle = (line[1] + line[3]) / 2;
            if (last && last[1] < middle && middle < last[3]) flow.lines.splice(-1, 1, union(last, line));
            else flow.lines.push(line);
          }
        } else if (node.localName === "br") flow.text += "\n";
        else if (node.nodeType === Node.ELEMENT_NODE && !SKIPPED.has(node.localName) && styleOf(node).display !== "none") {
          const style = styleOf(node), flexed = around.display.endsWith("flex");
          const blends = style.color !== around.color && style.backgroundImage === "none" && style.color === backdropOf(node);
          const seen = style.visibility === "visible" && style.opacity > 0.05 && alpha(style.color) > 0.05 && !blends;
          const midSentence = first < index && index < last && (flexed || style.display.startsWith("inline")) && style.position !== "absolute";
          const gap = (edge) => flexed || parseFloat(style[`margin${edge}`]) + parseFloat(style[`padding${edge}`]) > 2 ? " " : "";
          const isPart = LEAVES.has(node.localName) || TOGGLES.has(roleOf(node)) || glyphOf(node, style);
          if (seen && !isPart && (style.display === "inline" || midSentence)) {
            flow.inline.add(node);
            flow.text += gap("Left");
            add(node);
            flow.text += gap("Right");
          } else flow.text += " ";
        }
      }
      generate(holder, "::after");
    };
    add(element);
    flow.text = flow.text.replace(/ +/g, " ").trim();
    return flow;
  }

  function valueOf(element, role) {
    if (element.localName === "select") return captions.has(element) && !captions.get(element) ? "" : chosenIn(element);
    if (element.type === "password") return "•".repeat(element.value.length);
    if (role === "button") return element.localName === "input" && element.type !== "file" ? element.value : "";
    if (role === "select") return squeezed(element.innerText);
    return TOGGLES.has(role) ? "" : element.value?.toString() ?? element.getAttribute("aria-valuenow") ?? element.innerText;
  }

  function paintOf(element) {
    const style = styleOf(element), filled = style.backgroundImage !== "none" || ["img", "canvas", "video", "iframe"].includes(element.localName);
    return (filled ? 1 : alpha(style.backgroundColor)) * style.opacity;
  }

  function isBackdrop(element) {
    const { width, height } = element.getBoundingClientRect();
    return width * height > 0.8 * port.width * port.height && paintOf(element) > 0.1;
  }

  // What lies on top of the element at a point: nothing, something see-through, a backdrop, or a solid cover.
  function coverAt(element, x, y, scroller) {
    let cover = "";
    const stack = element.getRootNode().elementsFromPoint(x, y);
    const own = stack.findIndex((other) => holds(other, element) || holds(element, other));
    const withParts = (host) => [host, ...(host.shadowRoot?.elementsFromPoint(x, y) ?? []).filter((part) => part.getRootNode() === host.shadowRoot)];
    const above = (own < 0 ? stack : stack.slice(0, own)).flatMap(withParts); // a component paints in its shadow root
    if (above.some(isBackdrop)) return "dialog";
    for (const other of above) {
      if ([...(element.labels ?? [])].some((label) => holds(label, other)) || other === element.control) continue;
      if (["checkbox", "radio"].includes(element.type) && holds(element.parentElement, other)) continue; // its own picture
      const popup = () => lineageOf(other).some((layer) => !holds(layer, element) && (layer.matches(POPUPS) || layer.querySelector(MENUS)));
      const staysPut = () => (pinned(other) && !pinned(element)) || (scroller && !holds(scroller, other));
      if (paintOf(other) > 0.9) return popup() ? "dialog" : staysPut() ? "pinned" : "solid";
      const control = lineageOf(other).find((holder) => holder.matches("a, button, label"));
      if (!holds(lineageOf(control)[1], element)) cover = "clear";
    }
    return cover;
  }

  function scrollsOf(element, style, isPage) {
    const may = (overflow) => isPage ? !["hidden", "clip"].includes(overflow) : ["auto", "scroll"].includes(overflow);
    const [width, height] = isPage ? [innerWidth, innerHeight] : [element.clientWidth, element.clientHeight];
    const x = Math.abs(element.scrollLeft), y = element.scrollTop;
    return (may(style.overflowY) ? (y > 1 ? "u" : "") + (element.scrollHeight - height - y > 1 ? "d" : "") : "")
      + (may(style.overflowX) ? (x > 1 ? "l" : "") + (element.scrollWidth - width - x > 1 ? "r" : "") : "");
  }

  function remember(element) {
    if (!watch.ids.has(element)) watch.ids.set(element, watch.next++);
    watch.nodes.set(watch.ids.get(element), element);
    return outside ? `${outside.uid}.${watch.ids.get(element)}` : watch.ids.get(element);
  }

  // `clip` is what its ancestors let be seen now; `reach` is what scrolling them could bring into view.
  function reachOf(element, box, scrolls) {
    const left = box[0] - element.scrollLeft, top = box[1] - element.scrollTop;
    const across = /[lr]/.test(scrolls), down = /[ud]/.test(scrolls);
    return [across ? left : box[0], down ? top : box[1], across ? left + element.scrollWidth : box[2], down ? top + element.scrollHeight : box[3]];
  }

  const xml = (attributes, children = "") =>
    `<e${Object.entries(attributes).map(([name, value]) => value ? ` ${name}="${escaped(value)}"` : "").join("")}>${children}</e>\n`;
  const moving = new Set(document.getAnimations().filter((animation) => animation.playState === "running").map((animation) => animation.effect.target));

  // What lies behind an open menu or dialog is inert only for now, and not disabled.
  const hasInert = !!document.querySelector("[inert]")
    && ![...document.querySelectorAll(POPUPS)].some((popup) => !popup.closest("[inert]") && popup.checkVisibility({ visibilityProperty: true, opacityProperty: true }));

  const canvases = [], roots = [document];

  function write(element, around) {
    const tag = element.localName, style = styleOf(element);
    if (SKIPPED.has(tag) || style.display === "none" || element.type === "hidden" || takenCaptions.has(element) || (tag === "input" && isPiled(element))) return "";
    if (style.display !== "contents" && !element.checkVisibility()) return "";
    if (element.shadowRoot) roots.push(element.shadowRoot);
    let { clip, reach, origin } = around;
    if (style.position === "fixed") clip = reach = around.frame;
    else if (style.position === "absolute") ({ clip, reach } = around.positioned);
    const glyph = glyphOf(element, style), given = around.toggle && TOGGLES.has(roleOf(element)) ? "group" : roleOf(element);
    let role = glyph && given === "group" ? "image" : given;
    const opacity = around.opacity * style.opacity;
    // A slot has no box, so a glyph in one is where its holder is.
    const boxed = glyph && lineageOf(element).find((holder) => styleOf(holder).display !== "contents");
    const rect = moved((boxed || element).getBoundingClientRect(), origin);
    const leaf = LEAVES.has(tag) || role === "field" || role === "select";
    const echo = around.inline.has(element);
    const ownText = !leaf && !glyph && (childrenOf(element).some((node) => (node.nodeType === Node.TEXT_NODE && node.data.trim())
      || node.localName === "mark") // a search's hit, in the middle of a name
      || (!element.childElementCount && (generated(element, "::before") || generated(element, "::after"))));
    const flow = ownText ? flowOf(element, origin) : { text: "", lines: [], inline: echo ? around.inline : new Set() };
    const text = (leaf && CONTROLS.has(role)) || (role === "slider" && !ownText) ? valueOf(element, role)
      : tag === "svg" ? [...element.querySelectorAll("text")].map((node) => node.textContent).join("\n") : flow.text;
    // React listens on its root and on the body, and a backdrop listens to the whole window.
    const listens = !!element.onclick && tag !== "body" && !Object.keys(element).some((key) => key.startsWith("__reactContainer"))
      && (rect[2] - rect[0]) * (rect[3] - rect[1]) < 0.9 * port.width * port.height;
    const tappable = CONTROLS.has(role) || listens || (tag === "label" && !!element.control)
      || (style.cursor === "pointer" && around.cursor !== "pointer");
    // Flutter draws on a canvas, and lays words that nobody sees over it for screen readers.
    if (tag === "canvas") canvases.push(rect);
    const describes = ownText && alpha(style.color) <= 0.05 && canvases.some((canvas) => roomy(overlap(canvas, rect)));
    const loose = flow.loose || describes;
    const bounds = describes && !tappable && tag === "span" ? moved(element.parentElement.getBoundingClientRect(), origin) : loose && roomy(rect) ? rect : flow.box && !tappable ? flow.box : flow.box && !roomy(rect) ? flow.box : rect;
    const column = tag === "td" || (tag === "th" && element.parentElement.querySelector("td")) ? headingOver(element) : around.column;
    const ellipsis = around.ellipsis || style.textOverflow === "ellipsis" || style.webkitLineClamp !== "none";

    const isBody = tag === "body" && styleOf(element.parentElement).overflow === "visible";
    const clips = !isBody && style.display !== "inline" && style.overflow !== "visible";
    const scrolls = clips && !leaf ? scrollsOf(element, style, false) : "";
    const box = overlap(clips ? overlap(bounds, rect) : bounds, clip);
    const ownReach = !clips ? reach : scrolls ? reachOf(element, rect, scrolls) : overlap(reach, rect);
    const share = describes ? 1 : shareWithin(flow.lines, ownReach);
    const cut = share > 0 && share < 1 && `${[...text].slice(0, text.length * share).join("")}…`;
    const label = cut ? text : labelOf(inputsBehind.get(element) ?? ((tag !== "label" && toggleBehind(element)) || element));
    let place = roomy(box) ? "shown" : roomy(overlap(clips ? overlap(bounds, rect) : bounds, reach)) ? "fold" : "hidden";
    // A styled checkbox is often a transparent input on top of its picture, and so is a file input.
    const faded = (TOGGLES.has(role) || captions.has(element) || element.type === "file" ? around.opacity : opacity) <= 0.05 || (ownText && !describes && alpha(style.color) <= 0.05 && style.backgroundClip !== "text");
    if (faded || style.visibility !== "visible" || clippedAway(style)) place = "hidden";
    const isEmpty = role === "group" && !text && !element.childElementCount;
    const isSwatch = isEmpty && (alpha(style.backgroundColor) > 0.5 || isFramed(style));
    if (isSwatch && place === "shown" && Math.min(box[2] - box[0], box[3] - box[1]) >= 6) role = "shape";
    const hasPicture = !glyph && !leaf && style.backgroundImage.startsWith("url(") && tag !== "body" && !CONTROLS.has(role);
    let cover = "";
    if (place === "shown" && (text || tappable || label || hasPicture || role === "image" || role === "shape" || tag === "iframe") && !echo) {
      const y = (box[1] + box[3]) / 2 - origin[1];
      const coverAcross = (share) => coverAt(element, box[0] + (box[2] - box[0]) * share - origin[0], y, around.scroller);
      const hides = (kind) => kind && kind !== "clear";
      cover = coverAcross(0.5);
      if (hides(cover) && hides(coverAcross(0.15)) && hides(coverAcross(0.85))) {
        place = cover === "dialog" ? "dialog" : cover === "pinned" && around.scrolls ? "fold" : "hidden";
      }
    }
    const besideModal = around.modal && !holds(around.modal, element) && !holds(element, around.modal);
    if (place !== "hidden" && (besideModal || outside?.underDialog)) place = "dialog";

    const inner = clips ? { clip: overlap(clip, rect), reach: scrolls && place !== "hidden" ? reachOf(element, rect, scrolls) : overlap(reach, rect) } : { clip, reach };
    const within = { ...around, ...inner, opacity, column, ellipsis, scroller: scrolls ? element : around.scroller, toggle: around.toggle || TOGGLES.has(role), cursor: style.cursor, scrolls: around.scrolls || !!scrolls,
      inline: echo ? around.inline : flow.inline, positioned: style.position !== "static" || style.transform !== "none" ? inner : around.positioned };
    let children = leaf ? "" : childrenOf(element).filter((node) => node.nodeType === Node.ELEMENT_NODE).map((child) => write(child, within)).join("");
    if (role === "select" && element.shadowRoot) { // it may draw its own caption
      const captions = [...element.shadowRoot.querySelectorAll("*")].filter((node) => !node.childElementCount && squeezed(node.textContent) === label);
      children = captions.map((caption) => write(caption, within)).join("");
    }
    if (tag === "select" && (element.multiple || element.size > 1)) { // a list box draws its options
      children = [...element.options].slice(0, 500).map((option) => {
        const row = moved(option.getBoundingClientRect(), origin), seen = overlap(row, box);
        return xml({ tag: "option", role: "text", text: option.text, bounds: edges(row), box: edges(seen), is: option.selected && "selected",
          place: place !== "shown" ? place : !roomy(seen) && "fold", uid: remember(option) });
      }).join("");
    }
    if (hasPicture) {
      const seen = overlap(rect, clip);
      if (!text && !children) role = "image";
      else children = xml({ tag: "background", role: "image", bounds: edges(rect), box: edges(seen), place: place !== "shown" && place }) + children;
    }
    if (role === "group" && children && element.matches(BARS)) role = "bar";
    if (["iframe", "frame"].includes(tag) && place !== "hidden") { // its document is read apart, whatever its origin
      const corner = [rect[0] + element.clientLeft + parseFloat(style.paddingLeft), rect[1] + element.clientTop + parseFloat(style.paddingTop)];
      const given = { uid: remember(element), rect, clip: overlap(clip, rect), reach: overlap(reach, rect), origin: corner, opacity, place,
        underDialog: place === "dialog", scrolls: around.scrolls };
      children = `<?frame ${given.uid} ${escaped(JSON.stringify(given))}?>`;
    }
    const kept = text || label || tappable || children || (role !== "group" && role !== "row") || scrolls || moving.has(element) || ["canvas", "iframe", "embed", "object"].includes(tag);
    if (!kept) return "";

    const input = toggleBehind(element) ?? inputsBehind.get(element) ?? element;
    const aria = (name) => ![null, undefined, "false"].includes(element[`aria${name}`] ?? watch.internals?.get(element)?.[`aria${name}`]);
    // A styled checkbox leaves the pointer to its label, and a floating label leaves it to its field.
    const deaf = tappable && style.pointerEvents === "none" && tag !== "label" && !(TOGGLES.has(role) && element.labels?.length)
      && element.parentElement && styleOf(element.parentElement).pointerEvents !== "none";
    const inert = tappable && place === "shown" && hasInert && lineageOf(element).some((holder) => holder.inert);
    const flags = { loose, unsure: describes, tappable, echo, cut, pane: clips && !leaf && ["auto", "scroll"].includes(style.overflowY), clipped: cut && !ellipsis, pinned: ["fixed", "sticky"].includes(style.position),
      heading: /^h[1-4]$/.test(tag) || element.role === "heading", moving: moving.has(element) || (tag === "video" && !element.paused),
      broken: tag === "img" && element.complete && !element.naturalWidth && !!element.getAttribute("src"),
      submits: (!!element.form && ["submit", "reset", "image"].includes(element.type))
        || element.matches("[data-method], [data-turbo-method], [data-confirm], [hx-post], [hx-put], [hx-patch], [hx-delete]"),
      obstructed: !!cover, secure: element.type === "password",
      disabled: input.matches(":disabled") || aria("Disabled") || deaf || inert,
      [element.readOnly || aria("ReadOnly") ? "readonly" : "editable"]: role === "field",
      pressed: element.ariaPressed === "true", unpressed: element.ariaPressed === "false",
      selected: aria("Selected") || aria("Pressed") || aria("Current") || (tappable && looksChosen(element)),
      focused: role === "field" && element.getRootNode().activeElement === element };
    const mixed = (input.indeterminate && input.type === "checkbox") || element.ariaChecked === "mixed";
    if (TOGGLES.has(role)) flags[mixed ? "mixed" : input.checked ?? aria("Checked") ? "checked" : "unchecked"] = true;
    const attributes = { tag, role: role === "group" && text ? (isToast(element) ? "toast" : "text") : role, text: cut || text, label: (cut || label !== text) && label,
      options: tag === "select" && element.matches(":focus") && [...element.options].filter((option) => !option.hidden).slice(0, 500).map((option) => option.text).join(", "),
      glyph, style: element.classList[0]?.slice(0, 40), column,
      lines: place === "shown" && !echo && !loose && flow.lines.map(edges).join(",") !== edges(bounds) && flow.lines.slice(0, 60).map(edges).join(","), other: element.matches("[data-testid], [data-test]") && element.getAttribute("id"),
      link: tag === "a" && !/^(#?|javascript:.*)$/.test(element.getAttribute("href") ?? "") && element.href,
      classes: (tappable || role === "image" || /^\d+$/.test(text)) && !/\p{L}{2}/u.test(element.textContent)
        && [element, ...element.querySelectorAll("i, span, svg")].slice(0, 3).map((node) => node.getAttribute("class") ?? "").join(" ").trim(),
      hint: element.getAttribute("placeholder"), id: element.dataset?.testid ?? element.dataset?.test ?? (element.getAttribute("id") || (leaf && element.getAttribute("name"))),
      bounds: edges(bounds), box: edges(box) !== edges(bounds) && edges(box), place: place !== "shown" && place, scrolls,
      is: Object.keys(flags).filter((flag) => flags[flag]).join(" "), uid: remember(element) };
    return xml(attributes, children);
  }

  const page = document.scrollingElement ?? document.documentElement;
  const htmlStyle = styleOf(document.documentElement);
  const scrolls = document.body ? scrollsOf(page, htmlStyle.overflow === "visible" ? styleOf(document.body) : htmlStyle, true) : "";
  const seen = { clip: view, reach: outside && !scrolls ? outside.reach : reachOf(page, outside?.rect ?? view, scrolls) };
  const body = document.body ? write(document.body, { ...seen, positioned: seen, frame: view, origin: outside?.origin ?? [-port.offsetLeft, -port.offsetTop],
    opacity: outside?.opacity ?? 1, inline: new Set(), scrolls: !!scrolls || !!outside?.scrolls, modal: document.querySelector(":modal") }) : "";
  // The browser draws its own complaint about a field, outside the page.
  const refused = watch.refused?.matches(":focus:invalid") ? `<e role="toast" text="${escaped(watch.refused.validationMessage)}"/>` : "";
  const STALE = 5000; // ms: a body that is read for longer is a stream, and a longer animation is decoration
  const running = roots.flatMap((root) => root.getAnimations()).filter((animation) => animation.playState === "running");
  const busy = document.readyState !== "complete" || !!document.querySelector("[aria-busy=true]")?.checkVisibility()
    || [...watch.pending.values()].some((since) => performance.now() - since < STALE)
    || running.some((animation) => animation.effect.getComputedTiming().endTime < STALE);
  // A short move from one state to another has only its end left to show. One that waits or lasts may be the page's timer.
  for (const animation of running) {
    const { delay, endTime } = animation.effect.getComputedTiming();
    if (delay <= 100 && endTime <= 1000 && animation.effect.getKeyframes().length <= 2 && animation.playbackRate) animation.finish();
  }
  if (outside) {
    const { rect, place } = outside;
    return body && xml({ tag: "document", role: "group", bounds: edges(rect), box: edges(view), place: place !== "shown" && place, scrolls, busy, uid: remember(page) }, body + refused);
  }
  const status = watch.status >= 400 ? ` refused="${watch.status} ${escaped(watch.path)}"` : "";
  return `<page url="${escaped(location.href)}" title="${escaped(document.title)}" busy="${busy}" bounds="${edges(view)}" scrolls="${scrolls}" uid="${remember(page)}"${status}>\n${body}${refused}</page>`;
}
