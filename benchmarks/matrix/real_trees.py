"""Mutations of real page sources, each judged as a twin step against its original.

What to change is chosen from the source's own attributes, and not from what twinrun reads in it.
"""

import copy
import random
import re
from itertools import cycle, pairwise

from lxml import etree
from trees import arrived_at, judged

from twinrun.collector.screens.readers.source import decode

from .tally import bounds, changed, of_defect, of_step

DEFECTS, VARIATIONS = {}, {}


def place(node, left, top, right, bottom):
    if node.get("bounds"):
        node.set("bounds", "[{},{}][{},{}]".format(*map(round, (left, top, right, bottom))))
    elif node.get("x"):
        node.attrib.update({"x": str(left), "y": str(top), "width": str(right - left), "height": str(bottom - top)})


def shift(node, right, down):
    for inner in node.iter():
        box = bounds(inner)
        place(inner, box[0] + right, box[1] + down, box[2] + right, box[3] + down)


def kind(node):
    return node.get("class") or node.tag


def text(node):
    return (node.get("value") or node.get("label", "") if "StaticText" in node.tag else node.get("text", "")).strip()


def write(node, new):
    """On iOS, a text is repeated in the names of the nodes around it."""
    old = text(node)
    for holder in (node, *node.iterancestors()):
        for name in ("text", "value", "label", "name"):
            if old in holder.get(name, "") and (holder is node or "XCUI" in holder.tag):
                holder.set(name, holder.get(name).replace(old, new))


def in_view(node):
    left, top, right, bottom = bounds(node)
    around = [node, *node.iterancestors()]
    system = any(re.search("StatusBar|Keyboard", n.tag) or "systemui" in n.get("package", "") for n in around)
    system |= node.get("password") == "true"  # it shows nothing of what it holds
    floor = max(bounds(holder)[3] for holder in around[-3:])
    return right > left >= 0 and bottom > top >= 0 and top < floor and node.get("visible") != "false" and not system


def nodes(tree, test):
    dialog = next(tree.iter("XCUIElementTypeAlert"), tree)
    return [node for node in dialog.iter() if in_view(node) and test(node)]


def texts(tree, pattern=r"\w\w"):
    def readable(node):
        is_a_hint = text(node) == node.get("hint")
        return re.search(pattern, text(node)) and "Switch" not in kind(node) and not is_a_hint

    return nodes(tree, readable)


def change(table, name, choose):
    """`choose` lists the nodes that it could be made to."""

    def register(mutate):
        table[name] = choose, mutate
        return mutate

    return register


def rewording(table, name, pattern, replacement):
    change(table, name, lambda tree: texts(tree, pattern))(
        lambda node: write(node, re.sub(pattern, replacement, text(node), count=1))
    )


def setting(table, name, test, **attributes):
    change(table, name, lambda tree: nodes(tree, test))(lambda node: node.attrib.update(attributes))


rewording(DEFECTS, "wrong digit", r"\d", lambda match: str((int(match[0]) + 1) % 10))
rewording(DEFECTS, "extra digit", r"\d+", r"1\g<0>")
rewording(DEFECTS, "wrong sign", r"(?<!\S)\d", r"-\g<0>")
rewording(DEFECTS, "wrong word", r"[^\W\d]{4,}", "Pending")
rewording(DEFECTS, "misspelling", r"(?<=[a-z]{2})[aeiou](?=[a-z]{2})", "")
rewording(DEFECTS, "negation", r"^(?=[A-Za-z]{3,})", "Not ")
rewording(DEFECTS, "lost word", r"(?<=\w\w) \w{3,}$", "")
rewording(DEFECTS, "untranslated key", r"^\w\w[\w ]*$", "screen.title_main")
rewording(DEFECTS, "unfilled template", r"\d+", "{0}")
rewording(DEFECTS, "ellipsis", r"(?s)(?<=^.{16}).{4,}", "…")
rewording(DEFECTS, "garbled characters", r"(?<=\w\w)[^\W\d]", "Ã©")
setting(
    DEFECTS,
    "disabled control",
    lambda n: "Button" in kind(n) and text(n) and n.get("enabled") == "true",
    enabled="false",
)
setting(DEFECTS, "stale input", lambda node: "EditText" in kind(node), **{"text": "left over", "showing-hint": "false"})


@change(DEFECTS, "missing text", lambda tree: [node for node in texts(tree) if not len(node)])
def remove(node):
    write(node, "")
    node.getparent().remove(node)


change(DEFECTS, "missing control", lambda tree: [n for n in texts(tree) if "Button" in kind(n)])(remove)


def rows(tree):
    """Those with text, whose next sibling is another row of the same height with other text."""

    def said(row):
        return [text(node) for node in texts(row)]

    found = []
    for holder in nodes(tree, lambda node: re.search("RecyclerView|ListView|Table", kind(node))):
        for a, b in pairwise(holder):
            heights = [bounds(row)[3] - bounds(row)[1] for row in (a, b)]
            if in_view(a) and in_view(b) and said(a) and said(b) and said(a) != said(b) and heights[0] == heights[1]:
                found.append(a)
    return found


@change(DEFECTS, "missing row", rows)
def remove_row(row):
    for later in row.itersiblings():
        shift(later, 0, bounds(row)[1] - bounds(row)[3])
    row.getparent().remove(row)


@change(DEFECTS, "wrong order", rows)
def swap(row):
    other = row.getnext()
    right, down = bounds(other)[0] - bounds(row)[0], bounds(other)[1] - bounds(row)[1]
    shift(row, right, down), shift(other, -right, -down)
    other.addnext(row)


@change(DEFECTS, "repeated row", rows)
def repeat(row):
    other, again = row.getnext(), copy.deepcopy(row)
    shift(again, bounds(other)[0] - bounds(row)[0], bounds(other)[1] - bounds(row)[1])
    row.getparent().replace(other, again)


@change(
    DEFECTS, "wrong default", lambda t: nodes(t, lambda n: n.get("checkable") == "true" or n.tag.endswith("eSwitch"))
)
def flip(node):
    if node.get("checked"):
        node.set("checked", str(node.get("checked") == "false").lower())
    else:
        node.set("value", "0" if node.get("value") == "1" else "1")


@change(DEFECTS, "off-screen text", lambda tree: [node for node in texts(tree) if not len(node)])
def push_away(node):
    shift(node, -9000, 0)
    write(node, text(node) + " ")
    for holder in node.iterancestors():  # which would otherwise still bear its words
        holder.attrib.pop("label", None)


@change(DEFECTS, "covered text", lambda tree: [node for node in texts(tree) if not len(node)])
def cover(node):
    node.attrib.update({"visible": "false", "displayed": "false"})


def whole(tree):
    return [tree]


@change(VARIATIONS, "screen size", whole)
def resize(tree):
    for node in tree.iter():
        place(node, *(edge * 1.25 for edge in bounds(node)))
    if tree.get("width"):
        tree.attrib.update({name: str(round(int(tree.get(name)) * 1.25)) for name in ("width", "height")})


@change(VARIATIONS, "extra wrappers", whole)
def wrap(tree):
    for node in texts(tree):
        if node.getparent() is not tree:
            wrapper = etree.Element("XCUIElementTypeOther" if "XCUI" in node.tag else "node")
            wrapper.attrib.update(
                {k: v for k, v in node.attrib.items() if k in ("x", "y", "width", "height", "bounds")}
            )
            node.addprevious(wrapper)
            wrapper.append(node)


@change(VARIATIONS, "other ids", whole)
def rename(tree):
    for number, node in enumerate(texts(tree)):
        node.set("name" if "XCUI" in node.tag else "resource-id", f"view_{number}")


@change(VARIATIONS, "order of nodes", whole)
def reverse(tree):
    for node in list(tree.iter()):
        if all(not len(child) for child in node):
            node[:] = reversed(node)


@change(VARIATIONS, "letter case", whole)
def shout(tree):
    for node in texts(tree):
        write(node, text(node).upper())


@change(
    VARIATIONS,
    "text split into nodes",
    lambda tree: [n for n in texts(tree, r"^\w+ \w") if "Text" in kind(n) and "Edit" not in kind(n)],
)
def split(node):
    (left, top, right, bottom), (first, rest) = bounds(node), text(node).split(" ", 1)
    second, label = copy.deepcopy(node), text(node)
    for part, words, box in (
        (node, first, (left, top, (left + right) / 2, bottom)),
        (second, rest, ((left + right) / 2, top, right, bottom)),
    ):
        part.attrib.update({name: words for name, value in part.attrib.items() if value.strip() == label})
        place(part, *box)
    node.addnext(second)


@change(VARIATIONS, "hidden nodes", texts)
def haunt(node):
    ghost = copy.deepcopy(node)
    ghost.attrib.update({name: "Left behind" for name in ("text", "value", "label") if ghost.get(name)})
    ghost[:] = []
    place(ghost, 0, 0, 0, 0)
    node.addnext(ghost)


rewording(VARIATIONS, "kinds of space", r"(?<=\w) (?=\w)", "\u00a0")
rewording(VARIATIONS, "line wrapping", r"(?<=\w) (?=\w)", "\n")
rewording(VARIATIONS, "direction marks", r"^(?=\w)", "\u200e")
setting(VARIATIONS, "focus", lambda node: node.get("focusable") == "true", focused="true")
setting(
    VARIATIONS,
    "unseen labels",
    lambda node: "Image" in kind(node) and node.get("content-desc"),
    **{"content-desc": "Picture"},
)


def read(path):
    source = decode(path.read_bytes())
    start = max((m.start() for m in re.finditer("<hierarchy|<AppiumAUT", source)), default=source.find("<XCUI"))
    return etree.fromstring(source[start:], etree.XMLParser(recover=True))


def source(tree):
    return etree.tostring(tree, encoding="unicode")


def screens(corpus):
    paths = sorted([*corpus.glob("screens/trees/*.xml"), *corpus.glob("screens/pairs/*.xml")])
    return {path.stem: read(path) for path in paths}


def mutants(original, change, seed, each=None):
    """The changed source and the changed text, at every place on the screen or at `each` of them."""
    choose, mutate = (DEFECTS | VARIATIONS)[change]
    places = range(len(choose(original)))
    for index in random.Random(f"{seed}{change}").sample(places, min(each or len(places), len(places))):
        mutant = copy.deepcopy(original)
        node = choose(mutant)[index]
        was = text(node)[:30]
        mutate(node)
        yield source(mutant), was


def trials(corpus, each=None):
    """Every change on every screen, on one side and then the other."""
    for name, original in screens(corpus).items():
        sources = dict.fromkeys(("left", "right"), source(original))
        sound, turns = _judged(sources), cycle(sources)
        for change in DEFECTS | VARIATIONS:
            for mutant, was in mutants(original, change, name, each):
                where, step = f"{name} “{was}”", _judged(sources | {next(turns): mutant})
                if change in VARIATIONS:
                    yield of_step(change, where, step)
                else:
                    places = dict.fromkeys(sources, changed(sources["left"], mutant))
                    yield of_defect(change, where, step, sound, places)


def _judged(sources):
    return judged(**{side: arrived_at(tree) for side, tree in sources.items()})
