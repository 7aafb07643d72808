"""The controls of one side's screen, each as a person would take it: a tab, a link, a row, a button, a switch."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal
from urllib.parse import urlsplit

from ...actions.suggestions import controls_of
from ...judges.twin.navigation import BACK_CORNER
from ...screens.blocks import Structure, structure_of
from ...screens.elements import INPUTS, TOGGLES, Element
from ...screens.frames import Frame
from ...screens.layout import control_of, row_of
from ...screens.pages import Spot
from ...screens.parts import LARGEST_ICON
from ...screens.text import normal, shape, words
from .outlines import in_a_dialog, is_veiled
from .words import ICONS, STATES, is_listed, plain

Kind = Literal["tab", "link", "row", "button", "switch", "input"]
CORNER = "the top left corner"  # where each platform has its way back, or its menu, under a name of its own
FEWEST_TABS = 3  # in a bar that does not say that they are tabs


@dataclass(frozen=True, eq=False)
class Control:
    element: Element  # what takes the tap
    spot: Spot  # what it is named by

    @property
    def structure(self) -> Structure:
        return structure_of(self.spot.frame.screen)

    @cached_property
    def inside(self) -> list[Element]:
        return [element for element in self.element.walk() if element.place != "hidden"]

    @cached_property
    def texts(self) -> list[str]:
        return [line for e in self.inside if not e.echo for line in e.text.splitlines() if line.strip()]

    @cached_property
    def name(self) -> str:
        """Its first words, or else its label. An icon may have none."""
        if self.element.role in INPUTS:
            return self.element.name
        names = [*self.texts, *(element.label for element in self.inside), self.spot.element.name]
        return " ".join(next((name for name in names if words(name)), next(iter(self.texts), "")).split())

    @cached_property
    def hidden_names(self) -> str:
        """What only its developer calls it."""
        names = (name for e in self.inside for name in (e.id.rpartition("/")[2], e.other_id, e.glyph, e.classes))
        return plain(" ".join([*names, self.element.style]))

    @cached_property
    def address(self) -> str:
        """Where a link leads. One that stays on the page it is on is worked by a script, like a button."""
        link = next((holder.link for holder in self.element.lineage() if holder.link), "")
        return "" if re.search(r"#!?$", link) else link

    @cached_property
    def in_bar(self) -> bool:
        """Many a kit's tab bar is only a line of buttons along the bottom."""
        bottom = self.spot.frame.screen.window.bottom
        in_line = all(abs(peer.bounds.bottom - bottom) < peer.bounds.height for peer in self.peers)
        along_the_bottom = in_line and len(self.peers) >= FEWEST_TABS and not self.in_dialog
        return along_the_bottom or self.structure.in_bar(self.element)

    @cached_property
    def in_dialog(self) -> bool:
        return in_a_dialog(self.spot.element, self.spot.frame.screen)

    @cached_property
    def in_corner(self) -> bool:
        window, box = self.spot.frame.screen.window, self.element.bounds
        near = box.left < BACK_CORNER[0] * window.width and 0 <= box.top < BACK_CORNER[1] * window.height
        return self.in_bar and near and box.width < window.width / 2 and not self.address

    @cached_property
    def peers(self) -> tuple[Element, ...]:
        """Those of its sort that stand with it, each with any wrapper that it has to itself."""
        for holder in self.element.lineage():
            if holder.parent is None or holder.last - holder.first > self.element.last - self.element.first + 1:
                break
            if len(alike := _tappable_children(holder.parent, holder.kind)) > 1:
                return alike
        return ()

    @cached_property
    def is_rich(self) -> bool:
        """Whether it shows a thing, with several texts or a picture, where a command has only its name."""
        least = LARGEST_ICON * self.spot.frame.point
        pictures = [e for e in self.inside if e.role == "image" and not e.glyph and e.bounds.height >= least]
        return len(self.texts) + len(pictures[:1]) > 1

    @cached_property
    def kind(self) -> Kind:
        element, row = self.element, row_of(self.element)
        if element.role in INPUTS or any(inner.role in INPUTS for inner in self.inside):
            return "input"
        if element.role == "tab" or self._is_one_of_tabs():
            names = (plain(inner.name) for peer in self.peers for inner in peer.walk())
            return "switch" if not self.in_bar and any(map(STATES.fullmatch, names)) else "tab"
        if element.kind == "label" or any(inner.role in TOGGLES or "pressed" in inner.mode for inner in self.inside):
            return "switch"
        if self.address:
            return "link"
        fills_a_row = row is not None and (row.first, row.last) == (element.first, element.last)
        looks_like_a_row = element.role not in ("button", "link") or any(inner.glyph for inner in self.inside)
        return "row" if (fills_a_row and looks_like_a_row) or (self.is_rich and self.peers) else "button"

    def _is_one_of_tabs(self) -> bool:
        if self.address or not self.peers or (self.element.role in TOGGLES and not self.in_bar):
            return False
        of_places = self.in_bar and len(self.peers) >= FEWEST_TABS and _name_places(self.peers)
        in_nav = any(holder.kind == "nav" for holder in self.element.ancestors())
        return of_places or in_nav or _one_is_chosen(self.peers)

    @cached_property
    def key(self) -> str:
        """The same for its counterpart on the other side, and on a later visit."""
        if self.in_corner and self.kind != "tab":
            return CORNER
        if not self.name:
            return " ".join([*ICONS.findall(self.hidden_names)[:1], "icon"])
        return words(self.name.split(",")[0]) or self.name if self.kind == "tab" else normal(self.name)

    @cached_property
    def family(self) -> str:
        """The same for the rows of one list, and for controls that differ only in a number."""
        if self.kind in ("row", "link") and not self.in_bar and (self.peers or row_of(self.element)):
            return " ".join(f"{holder.kind}.{holder.style}" for holder in self.element.lineage()[:4])
        return shape(self.key)

    @property
    def path(self) -> str:
        """Its address, without the origin that differs between the sides."""
        return urlsplit(self.address)._replace(scheme="", netloc="").geturl()


# These are asked by every row of a list, and each looks at all of its rows.
@lru_cache(maxsize=64)
def _tappable_children(parent: Element, kind: str) -> tuple[Element, ...]:
    alike = (e for e in parent.children if e.kind == kind and e.place != "hidden")
    return tuple(e for e in alike if any(inner.tappable for inner in e.walk()))


@lru_cache(maxsize=64)
def _one_is_chosen(peers: tuple[Element, ...]) -> bool:
    return sum(any(inner.selected for inner in peer.walk()) for peer in peers) == 1


@lru_cache(maxsize=64)
def _name_places(peers: tuple[Element, ...]) -> bool:
    names = [plain(" ".join(inner.name for inner in peer.walk())).split()[:1] for peer in peers]
    return sum(is_listed(name[0]) for name in names if name) > len(names) / 2


@lru_cache(maxsize=8)
def controls_on(frame: Frame) -> list[Control]:
    spots = controls_of(frame)
    # A page does not say which of its parts listen for taps, but one that reads "Back" does.
    spots |= {e: Spot(e, frame) for e in frame.shown if normal(e.text) == "back" and not control_of(e).tappable}
    controls = []
    for element, spot in spots.items():
        is_covered = spot.element.place == "shown" and spot.element.obstructed
        if element.enabled and element.zone != "system" and not is_covered:
            worded = (Spot(e, frame) for e in element.walk() if words(e.text) and e.place != "hidden" and not e.echo)
            controls.append(Control(element, spot if words(spot.element.text) else next(worded, spot)))
    return [control for control in controls if control.in_dialog] if is_veiled(frame.screen) else controls
