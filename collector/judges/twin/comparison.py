"""Two paired sides, and the record of what is found between them. The other modules here each find one sort."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal

from ....store.records import Box
from ...config.packs import Pack
from ...screens.frames import Frame
from ...screens.legibility import Writing
from ...screens.pages import alone
from ...screens.parts import Part
from .likeness import FEW, Likeness, likeness_of
from .pairing import Pair, Pairing, Parts
from .view import View

# What becomes of a part. One that is `unseen` waits for a sweep, and ends as one of the other three.
Outcome = Literal["difference", "review", "aside", "unseen"]


@dataclass(eq=False)
class Disagreement:
    outcome: Outcome
    sort: str  # such as value, wording, state, one_sided, order, cut, colour or picture
    parts: tuple[Parts, Parts]
    values: tuple[str, str] = ("", "")
    says: str = ""  # the rest of a sentence about it, with {0} and {1} for the sides; for an aside, the evidence
    regions: list[Box] = field(default_factory=list)  # changed pixels, on both screenshots
    also: list["Disagreement"] = field(default_factory=list)  # others in the same place

    @property
    def side(self) -> int:
        """The one that has it, if only one does."""
        return 0 if self.parts[0] else 1

    @property
    def everything(self) -> list[Part]:
        return [part for found in (self, *self.also) for side in found.parts for part in side]


def on_side(side: int, parts: Sequence[Part]) -> tuple[Parts, Parts]:
    return (tuple(parts), ()) if side == 0 else ((), tuple(parts))


def writing_of(parts: Parts) -> Writing:
    elements = (parts[0].element,) if len(parts) == 1 else tuple(dict.fromkeys(part.element for part in parts))
    return Writing.of(elements, parts[0].frame)


class Comparison:
    def __init__(
        self, left: View, right: View, *, opening: bool = False, saved: bool = False, out_of_view: bool = False
    ):
        self.views = left, right
        self.opening = opening  # no step has led here
        self.saved = saved  # nobody can scroll these screens
        self.out_of_view = out_of_view  # both trees list what is a scroll away, and that is compared too
        self.pairing = Pairing(left, right)
        self.found: list[Disagreement] = []

    def note(
        self, outcome: Outcome, sort: str, parts: tuple[Parts, Parts], says: str = "", values: Sequence[str] = ("", "")
    ) -> Disagreement:
        self.found.append(found := Disagreement(outcome, sort, parts, (values[0], values[1]), says))
        return found

    def is_open(self, pair: Pair) -> bool:
        """Whether nothing has yet been found wrong with it."""
        return not any(found.outcome == "difference" and pair.left[0] in found.parts[0] for found in self.found)

    @property
    def has_pixels(self) -> bool:
        return all(view.frame.screenshot for view in self.views)

    @property
    def identical(self) -> bool:
        """Whether the two screenshots are one file."""
        return self.has_pixels and self.views[0].frame.screenshot == self.views[1].frame.screenshot

    def is_in_scope(self, part: Part, side: int) -> bool:
        """Whether a step has changed it or named it, on either side."""
        own, other = self.views[side], self.views[1 - side]
        if self.opening:
            return False
        if own.has_changed(part) or own.names(part):
            return True
        return bool(other.earlier) and (other.has_changed(part) or (bool(part.text) and other.has_dropped(part.text)))

    @cached_property
    def writings(self) -> dict[Pair, tuple[Writing, Writing]]:
        """The texts that have the same words, and can be seen, on both sides."""
        found = {}
        for pair in self.pairing.pairs:
            if pair.left[0].kind != "text" and not (pair.left[0].kind == "field" and pair.left[0].text):
                continue
            ours, theirs = writing_of(pair.left), writing_of(pair.right)
            whole = all(len({part.frame for part in side}) == 1 for side in pair) and _spell_alike(ours, theirs)
            is_written = all(e.role != "slider" and e.kind != "attribute" for e in (*ours.elements, *theirs.elements))
            if whole and is_written and ours.can_be_seen and theirs.can_be_seen and self.pairing.agrees(pair):
                found[ours.elements, theirs.elements] = pair, (ours, theirs)
        return dict(found.values())

    @cached_property
    def _likeness(self) -> Likeness:
        left, right = (view.frame for view in self.views)
        return likeness_of(
            left, right, [both for both in self.writings.values() if (both[0].frame, both[1].frame) == (left, right)]
        )

    @cached_property
    def same_style(self) -> bool:
        """Whether the sides are drawn with one font, palette and spacing, and so by the same conventions."""
        if not self.has_pixels:
            return self.views[0].frame.screen.platform == self.views[1].frame.screen.platform
        # A look is the app's and not a screen's, so a sparse screen does not undo what an earlier one has shown.
        earlier = zip(*(view.earlier for view in self.views), strict=False)
        return self.identical or (self._likeness.style and not any(_had_two_looks(*frames) for frames in earlier))

    @cached_property
    def one_look(self) -> bool:
        """Whether they are laid out alike too, so that every changed pixel means something."""
        return self.identical or (self.has_pixels and self.same_style and self._likeness.layout)

    def place_of(self, part: Part, side: int) -> tuple[Frame, Box, float]:
        """Where a part would be on the other side: the frame, the box in tree units, and how far off that may be."""
        own, frame = part.frame, self.views[1 - side].frame
        here = there = 0.0
        if anchor := self.anchor_of(part, side):
            partner = anchor[1 - side][0]
            here, there, frame = anchor[side][0].box.top, partner.box.top, partner.frame
        box, down = part.box, frame.point / own.point
        across = frame.screen.window.width / (own.screen.window.width or 1)
        top = there + (box.top - here) * down
        return frame, Box(box.left * across, top, box.right * across, top + box.height * down), abs(top - there) / 4

    def anchor_of(self, part: Part, side: int) -> Pair | None:
        """The nearest paired text that moves with a part, above it if there is one."""
        layer = part.structure.layer(part.element)
        anchors = self._anchors[side].get(layer, ())
        above = [pair for pair in anchors if pair[side][0].box.top <= part.box.centre[1]]
        return min(above or anchors, key=lambda pair: abs(pair[side][0].box.top - part.box.top), default=None)

    @cached_property
    def _anchors(self) -> list[dict[object, list[Pair]]]:
        found: list[dict[object, list[Pair]]] = [{}, {}]
        for pair in self.pairing.pairs:
            for side, (part, *_) in enumerate(pair):
                if part.kind == "text" and pair[1 - side][0].place != "passing":
                    found[side].setdefault(part.structure.layer(part.element), []).append(pair)
        return found


def _spell_alike(a: Writing, b: Writing) -> bool:
    """One node may hold more than the part that was paired, as a card's label holds all its lines."""
    return abs(sum(map(str.isalnum, a.text)) - sum(map(str.isalnum, b.text))) == 0


@lru_cache(maxsize=256)
def _had_two_looks(left: Frame, right: Frame) -> bool:
    if not left.screenshot or not right.screenshot or left.screenshot == right.screenshot:
        return False
    comparison = Comparison(View("", alone(left), Pack()), View("", alone(right), Pack()))
    return len(comparison.writings) >= FEW and not comparison.same_style
