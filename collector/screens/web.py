"""Browser pages, as `devices/page_source.js` writes them. The browser has already worked out what is in view."""

from typing import cast

from lxml.etree import _Element

from ...store.records import Box
from .elements import NOWHERE, Element, Place, Screen
from .layout import mark_canvas
from .text import tidy


def read(tree: _Element) -> Screen:
    root = _element(tree)
    screen = Screen("web", root, root.bounds, app=tree.get("url", ""), busy=tree.get("busy") == "true")
    screen.server_error = tree.get("refused", "").startswith("5")
    mark_canvas(screen)
    return screen


def _element(node: _Element) -> Element:
    get = node.get
    flags = get("is", "").split()
    bounds = _box(get("bounds"))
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
        focused="focused" in flags,
        secure="secure" in flags,
        scrolls=get("scrolls", ""),
        echo="echo" in flags,
        obstructed="obstructed" in flags,
        other_id=get("other", ""),
        cut="cut" in flags,
        column=get("column", ""),
        uid=get("uid", ""),
    )
    for child in node:
        element.adopt(_element(child))
    return element


def _box(edges: str | None) -> Box:
    try:
        return Box(*map(float, (edges or "").split()))
    except (TypeError, ValueError):
        return NOWHERE
