"""Maestro's JSON hierarchy, rewritten as the page source that it was made from and read as that."""

import json
import re
from typing import Any

from lxml import etree

from ..elements import Screen, Unreadable
from ..text import looks_like_an_id
from . import android, ios

ROOT_KIND = "maestro"  # it leaves out some of what tells a control from text
MAX_DEPTH = 250
STATUS_BAR_POINTS = 62
ANDROID_NAMES = {"accessibilityText": "content-desc", "hintText": "hint"}

Node = dict[str, Any]

_START = re.compile(r'(?:(?![\[{<])[^\n]*\n){0,50}?[ \t]*(?=\{\s*"(?:attributes|children)")')
_TELLING = re.compile(r'"bounds"\s*:\s*"\[|"attributes"\s*:\s*\{\s*\}\s*,\s*"children"')
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def start_of_hierarchy(text: str) -> int | None:
    """Where it begins, after any "Running on …" lines; None for any other document."""
    start = _START.match(text)
    return start.end() if start and "{" not in start[0] and _TELLING.search(text) else None


def read(text: str) -> Screen:
    try:
        root, _ = json.JSONDecoder(strict=False).raw_decode(text)
        if re.search(r'"(class|clickable)"\s*:\s*"', text):
            screen = android.read(_android(root))
        else:
            screen = ios.read(_ios(root))
            for element in screen.root.walk():
                element.kind = ""  # the types were guessed
    except (ValueError, TypeError, AttributeError, RecursionError) as error:
        raise Unreadable(f"the Maestro hierarchy is cut off or malformed: {error}") from None
    screen.root.kind = ROOT_KIND
    return screen


def _attributes(node: Node) -> dict[str, str]:
    given = {name: value for name, value in node.items() if isinstance(value, bool)} | (node.get("attributes") or {})
    texts = {name: str(v).lower() if isinstance(v, bool) else str(v) for name, v in given.items() if v is not None}
    return {name: _NOT_XML.sub("", text) for name, text in texts.items()}


def _children(node: Node, depth: int) -> list[Node]:
    if depth > MAX_DEPTH:
        raise Unreadable(f"the hierarchy is nested over {MAX_DEPTH} deep")
    return list(node.get("children") or ())


def _edges(node: Node) -> tuple[int, int, int, int]:
    bounds = android.BOUNDS.fullmatch(_attributes(node).get("bounds", ""))
    return (int(bounds[1]), int(bounds[2]), int(bounds[3]), int(bounds[4])) if bounds else (0, 0, 0, 0)


def _windows(node: Node, depth: int = 0) -> list[Node]:
    """The outermost nodes that have a size."""
    left, top, right, bottom = _edges(node)
    if right > left and bottom > top:
        return [node]
    return [window for child in _children(node, depth) for window in _windows(child, depth + 1)]


def _android(root: Node) -> etree._Element:
    def add(parent: etree._Element, node: Node, depth: int) -> etree._Element:
        attributes = {ANDROID_NAMES.get(name, name): value for name, value in _attributes(node).items()}
        if attributes.get("checked") == "true":
            attributes["checkable"] = "true"
        if set(attributes.get("text", "")) == {"•"}:
            attributes["password"] = "true"
        made = etree.SubElement(parent, "node", attributes)
        for child in _children(node, depth):
            add(made, child, depth + 1)
        return made

    tree = etree.Element("hierarchy")
    for node in _windows(root):
        window = add(tree, node, 0)
        # Maestro leaves out the package, but the ids have it.
        ids = (inner.get("resource-id", "").partition(":id/") for inner in window.iter())
        window.set("package", next((package for package, _, id in ids if id and package != "android"), ""))
    return tree


def _ios(root: Node) -> etree._Element:
    windows = _windows(root)
    if not windows:
        raise Unreadable("the hierarchy has no window in it")
    frame = _frame(max(windows, key=lambda node: _edges(node)[2] * _edges(node)[3]))
    app = etree.Element("XCUIElementTypeApplication", frame)
    # Nothing says what scrolls, so anything may.
    content = etree.SubElement(app, "ScrollView", frame)
    for window in windows:
        _add_ios(content, window, 0).set("label", "")  # the app's name
    return app


def _frame(node: Node) -> dict[str, str]:
    left, top, right, bottom = _edges(node)
    return {"x": str(left), "y": str(top), "width": str(right - left), "height": str(bottom - top)}


def _add_ios(parent: etree._Element, node: Node, depth: int) -> etree._Element:
    given, children = _attributes(node), _children(node, depth)
    label = given.get("accessibilityText") or given.get("title", "")
    value = given.get("value") or given.get("text", "")
    made = etree.SubElement(parent, "Other", _frame(node), label=label, name=given.get("resource-id", ""))
    made.attrib.update({name: given[name] for name in ("enabled", "focused") if name in given})
    made.set("traits", "Selected" if given.get("selected") == "true" else "")
    for child in children:
        _add_ios(made, child, depth + 1)
    _, top, _, bottom = _edges(node)
    if top == 0 < bottom <= STATUS_BAR_POINTS and any(_is_clock(inner) for inner in made.iter()):
        made.tag = "StatusBar"
    elif sum(len(key.get("label", "")) == 1 and key.get("label", "").isalpha() for key in made) >= 26:
        made.tag = "Keyboard"
    elif given.get("hintText"):
        made.tag = "TextField"
        made.attrib.update({"value": value, "placeholderValue": given["hintText"]})
    elif given.get("checked") == "true" or (value == "0" and label not in ("", "0")):
        made.tag = "Switch"
        made.set("value", "1" if given.get("checked") == "true" else "0")
    elif not children and not ios.ACCESSORY.fullmatch(label) and not looks_like_an_id(label) and (label or value):
        made.tag = "StaticText"
        made.set("value", label if value in label else value if label in value else f"{label}\n{value}")
    return made


def _is_clock(node: etree._Element) -> bool:
    return re.match(r"\d\d?[:.]\d\d\b", node.get("value") or node.get("label", "")) is not None
