"""Browser pages, as `page_source.js` writes them. The browser has already worked out what is in view."""

from dataclasses import replace
from typing import cast

from lxml.etree import _Element

from ....store.records import Box
from ..elements import INPUTS, NOWHERE, Element, Place, Screen
from ..layout import mark_canvas, same_line
from ..text import tidy

MODES = {
    "readonly": "read-only",
    "editable": "editable",
    "pressed": "pressed",
    "unpressed": "not pressed",
    "mixed": "partly checked",
}


def read(tree: _Element) -> Screen:
    root = _element(tree)
    screen = Screen("web", root, root.bounds, app=tree.get("url", ""), busy=tree.get("busy") == "true")
    screen.title = tidy(tree.get("title", ""))
    screen.awaiting = tree.get("awaiting", "")
    status = tree.get("refused", "")[:3]
    screen.server_error = int(status) if status.startswith("5") and status.isdecimal() else 0
    screen.strayed = tree.get("strayed") == "true"
    screen.rendered = True
    mark_canvas(screen)
    return screen


def _element(node: _Element) -> Element:
    get = node.get
    flags = get("is", "").split()
    bounds, offer = _box(get("bounds")), get("options", "")  # a browser draws an open dropdown outside its page
    element = Element(
        get("role", "group"),
        get("tag", ""),
        tidy(get("text", "")),
        tidy(get("label", "")),
        tidy(get("hint", "")),
        get("id", ""),
        bounds,
        _box(get("box")) if get("box") else bounds,
        cast(Place, get("place", "shown")),
        tappable="tappable" in flags,
        enabled="disabled" not in flags,
        selected="selected" in flags,
        checked=True if "checked" in flags else False if "unchecked" in flags else None,
        mode=next((mode for flag, mode in MODES.items() if flag in flags), offer and f"offering {offer}"),
        focused="focused" in flags,
        secure="secure" in flags,
        scrolls=get("scrolls", ""),
        echo="echo" in flags,
        obstructed="obstructed" in flags,
        other_id=get("other", ""),
        cut="cut" in flags,
        clipped="clipped" in flags,
        glyph=get("glyph", ""),
        broken="broken" in flags,
        heading="heading" in flags,
        unsure="unsure" in flags,
        pane="pane" in flags,
        pinned="pinned" in flags,
        moving="moving" in flags,
        style=get("style", ""),
        column=get("column", ""),
        submits="submits" in flags,
        link=get("link", ""),
        classes=get("classes", ""),
        uid=get("uid", ""),
    )
    if element.text and element.role not in INPUTS and "loose" not in flags:
        element.lines = tuple(map(_box, get("lines", "").split(","))) if get("lines") else (bounds,)
    for child in node:
        element.adopt(_element(child))
    if element.text and not element.tappable and any(_comes_first(child, element) for child in element.children):
        _set_text_apart(element)
    return element


def _comes_first(child: Element, text: Element) -> bool:
    if child.echo or child.place == "hidden" or not any(inner.text for inner in child.walk()):
        return False
    a, b = child.bounds, text.bounds
    return a.right <= b.left + 1 if same_line(a, b) else a.top < b.top


def _set_text_apart(element: Element) -> None:
    """An element is read before what it holds, so a text that is drawn after a child becomes a child too."""
    children, element.children = element.children, []
    text = replace(element, role="text", kind="#text", scrolls="", children=[])
    for child in children:
        (text if child.echo else element).adopt(child)
        element.bounds |= child.bounds
    element.adopt(text)
    element.role = "group" if element.role == "text" else element.role
    element.text, element.label, element.cut, element.lines, text.id = "", "", False, (), ""


def _box(edges: str | None) -> Box:
    try:
        return Box(*map(float, (edges or "").split()))
    except (TypeError, ValueError):
        return NOWHERE
