"""The parts of a screen that testers speak of: its title, its lists, its header, "the top right".

Each answer needs evidence in the tree. Without any it is no, so a caller must not read that as "somewhere else".
"""

import re
from collections.abc import Sequence
from functools import lru_cache, reduce

from ...store.records import Box
from .blocks import structure_of
from .elements import Element
from .frames import Frame
from .layout import control_of
from .names import FILLER, means, name_words
from .pages import Page, Spot, alone
from .text import CURRENCY

MONEY = re.compile(rf"[{CURRENCY}] ?\d|\d ?[{CURRENCY}]|\d [A-Z]{{3}}$")
TITLE_ZONE = 0.25  # of the window's height, from its top
PAGES = ("page", "screen", "view")
LISTS = ("list", "result", "listing", "grid", "table")
_BARS = ("nav", "aside", "TabBar", "NavigationBar", "Toolbar")
# The tags, classes and roles that make a container what testers call it. Its id may say so too.
_LANDMARKS = {
    "header": ("header", "NavigationBar", "Toolbar"),
    "footer": ("footer",),
    "form": ("form",),
    **dict.fromkeys(("menu", "navigation", "nav", "navbar", "bar", "toolbar"), (*_BARS, "header")),
    **dict.fromkeys(("sidebar", "drawer", "panel"), ("nav", "aside")),
    **dict.fromkeys(("dialog", "modal", "popup", "alert", "prompt"), ("dialog",)),
}
_SIDES = {"top": (1, -1), "upper": (1, -1), "bottom": (1, 1), "lower": (1, 1), "left": (0, -1), "right": (0, 1)}


@lru_cache(maxsize=64)
def titles(frame: Frame) -> list[Spot]:
    """The texts that say which screen this is. A link to a screen, a row about it or a section's heading is none."""
    structure = structure_of(frame.screen)
    texts = structure.statements

    def tagged(tag: str) -> list[Element]:
        return [text for text in texts if any(holder.kind == tag for holder in text.lineage())]

    named = [text for text in texts if text.zone == "bar" or means(text.id, "title")]
    second = tagged("h2")
    found = tagged("h1") + (second if len(second) == 1 else []) + (named if len(named) <= 2 else [])
    first = (text for text in texts[:2] if not structure.entry(text))
    on_top = [text for text in first if 0 <= text.bounds.top < TITLE_ZONE * frame.screen.window.bottom]
    return [Spot(text, frame) for text in found or on_top]


def is_titled(frame: Frame, name: str) -> bool:
    """Whether the screen says that it is the one of this name."""
    # A page may keep its document's title from an earlier screen, so what is drawn outranks it.
    own = [spot.element.text for spot in titles(frame)] or re.split(r" [|•·–—-] ", frame.screen.title)[:1]
    if means("log in", name) and sum(element.secure for element in frame.shown) == 1:
        signs_up = any(re.search("sign ?up|regist|create", title, re.IGNORECASE) for title in own)
        own += [element.name for element in frame.shown if control_of(element).role == "button" and not signs_up]
    return any(means(title, name) for title in own)


def entry_of(spot: Spot) -> Element | None:
    return structure_of(spot.frame.screen).entry(spot.element)


def lists(page: Page) -> list[list[list[Spot]]]:
    """Each list, as its entries, each as its content. A heading or a banner above or below them is no entry."""
    found: dict[object, list[list[Spot]]] = {}
    known: dict[object, list[Spot]] = {}  # by entry, and by each element in it
    for spot in page.reachable:
        entry = entry_of(spot)
        if entry and entry.parent and not (entry.kind == "tr" and all(cell.kind == "th" for cell in entry.children)):
            # A sweep may show one row's top in one frame and its bottom in the next.
            keys = [entry.uid or entry, *map(page.first_sight, spot.frame.screen.content[entry.first : entry.last])]
            if (own := next((known[key] for key in keys if key in known), None)) is None:
                found.setdefault(entry.parent.uid or (entry.parent.kind, entry.parent.id), []).append(own := [])
            own.append(spot)
            known[keys[0]] = known[spot.element] = own
    return [entries if entries[0][0].element.uid else _trimmed(entries) for entries in found.values()]


def _trimmed(entries: list[list[Spot]]) -> list[list[Spot]]:
    """A phone's list holds its headings as rows. They lack the price, or the tap, that most of its rows have."""
    priced = [any(MONEY.search(spot.element.text) for spot in entry) for entry in entries]
    tapped = [any(control_of(spot.element).tappable for spot in entry) for entry in entries]
    usual = next((marks for marks in (priced, tapped) if 2 * sum(marks) > len(marks)), None)
    return entries[usual.index(True) : len(usual) - usual[::-1].index(True)] if usual else entries


def main_list(page: Page, *, table: bool = False) -> list[list[Spot]]:
    """The entries of what "the list" can only mean. None where there are several lists, menus aside."""
    found = [entries for entries in lists(page) if not _is_navigation(entries)]
    found = [entries for entries in found if not table or _in_a(entries[0][0].element, ("tr",))]
    return found[0] if len(found) == 1 else []


def _is_navigation(entries: Sequence[Sequence[Spot]]) -> bool:
    first = entries[0][0].element
    links = all(len(entry) == 1 and control_of(entry[0].element).role == "link" for entry in entries)
    return links or first.zone != "app" or _in_a(first, (*_BARS, "header", "footer"))


def _in_a(element: Element, kinds: tuple[str, ...]) -> bool:
    return any(holder.kind.endswith(kinds) or holder.role in kinds for holder in element.lineage())


def is_inside(spot: Spot, region: str) -> bool:
    """Whether it is in what a tester calls "the footer", "the user list", "the cart" or "the top right"."""
    element, frame = spot
    said = [word for word in name_words(re.sub(r"\bof the (?:page|screen)$", "", region)) if word != "corner"]
    if not all(_lies(spot, *_SIDES[word]) for word in said if word in _SIDES):
        return False
    if not (said := [word for word in said if word not in _SIDES and word != "side"]):
        return True
    *which, noun = said
    if noun in PAGES:
        return is_titled(frame, " ".join(which))
    if which in (["first"], ["last"]) and noun in ("row", "item", "product"):
        entries = main_list(alone(frame)) if frame.screen.platform == "web" else []  # a phone's tree is cut
        return bool(entries) and entry_of(spot) is entry_of(entries[0 if which == ["first"] else -1][0])
    names = [name for holder in element.ancestors() for name in (holder.id, holder.label) if name]
    if noun not in _LANDMARKS and noun not in LISTS:
        name = " ".join(which if noun in ("section", "area") else said)
        return is_titled(frame, name) or any(means(own, name) for own in (element.id, *names))
    known = {word for name in names for word in name_words(name)}
    if noun in LISTS:
        there = _in_a(element, ("tr",)) if noun == "table" else bool(entry_of(spot)) and not _in_a(element, _BARS)
    else:
        there = noun in known or _in_a(element, _LANDMARKS[noun]) or _is_laid_out_as(spot, _LANDMARKS[noun])
    known |= {word for title in titles(frame) for word in name_words(title.element.text)}
    return there and set(which) <= known | FILLER | {"result", "search", "confirmation", "item"}


def _is_laid_out_as(spot: Spot, kinds: tuple[str, ...]) -> bool:
    """A kit's bars and dialogs are often plain boxes, known by where they stand."""
    structure = structure_of(spot.frame.screen)
    return (
        structure.in_bar(spot.element) if "TabBar" in kinds else "dialog" in kinds and structure.in_dialog(spot.element)
    )


def _lies(spot: Spot, axis: int, way: int) -> bool:
    """Whether it is in that half of all that the screen holds."""
    boxes = (other.element.bounds for other in alone(spot.frame).reachable if other.element.bounds.area)
    whole = reduce(Box.__or__, boxes, spot.frame.screen.window)
    return way * (spot.element.bounds.centre[axis] - whole.centre[axis]) > 0
