"""Two whole screens, as the visual and tree oracles meet them, and where a place on one lies on the other."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from statistics import median

from ....store.blobs import Blob
from ....store.records import Box, Check, Difference, side_name
from ...config.packs import Pack
from ...screens.frames import Frame
from ...screens.parts import Part
from ...screens.pixels.appearance import appearance_of
from ..system_areas import ignored_areas, system_areas
from ..twin.pairing import Pair, Pairing

Mask = Callable[[str], str]


@dataclass
class Capture:
    """What one side has of a screen."""

    side: str
    screenshot: Blob | None
    frame: Frame | None
    mask: Mask

    @property
    def called(self) -> str:
        return side_name(self.side)

    @property
    def picture(self) -> Blob:
        assert self.screenshot
        return self.screenshot

    @property
    def placed(self) -> Frame | None:
        """The frame, where its tree can say what is where in the screenshot."""
        return self.frame if self.frame and self.frame.screenshot and self.frame.screen.content else None

    def left_out(self, pack: Pack) -> list[Box]:
        """The system's bars and keyboard, and what the pack ignores, in pixels."""
        return system_areas(self.picture, self.placed) + ignored_areas(self.picture, self.placed, pack)


@dataclass
class Screens:
    left: Capture
    right: Capture
    pack: Pack
    name: str  # of the screen: the subject of a difference that no element names
    ocr: bool | None = None  # True reads the whole of both screens, even where the trees agree
    overlay: Blob | None = None  # set by a comparison of pixels that finds something

    @property
    def both(self) -> tuple[Capture, Capture]:
        return self.left, self.right

    @property
    def sides(self) -> tuple[str, str]:
        return self.left.side, self.right.side

    def check(self, oracle: str, differences: Sequence[Difference], remarks: Sequence[str] = ()) -> Check:
        check = Check(oracle, self.sides, "pass", differences=list(differences), data={"remarks": list(remarks)})
        if any(difference.kind == "divergence" for difference in differences):
            check.status = "fail"
        return check


def box_of(parts: Sequence[Part]) -> Box:
    """In screenshot pixels."""
    return reduce(Box.__or__, (part.frame.pixels(part.element.box) for part in parts))


def ink_of(parts: Sequence[Part]) -> Box:
    """Tight around the letters: one platform's text node is as wide as its words, and another's as its row."""
    box, screenshot = box_of(parts), parts[0].frame.screenshot
    ink = appearance_of(screenshot, box).ink if screenshot and parts[0].kind == "text" else box
    return ink if ink.area else box


def equal_texts(pairing: Pairing) -> list[Pair]:
    """Those in view on both sides that are long enough to be told from an icon."""
    texts = (pair for pair in pairing.pairs if pair.left[0].kind == "text" and pairing.agrees(pair))
    return [pair for pair in texts if len(pairing.key(pair.left)) > 2 and all(box_of(side).area for side in pair)]


class Placement:
    """Maps places between two screenshots by the texts that both show. Sides are 0 and 1."""

    def __init__(self, pairing: Pairing, sizes: Sequence[tuple[int, int]]):
        self.sizes = sizes
        self.anchors = [(ink_of(a), ink_of(b)) for a, b in equal_texts(pairing)]
        self.fluid = sizes[1][0] / sizes[0][0]  # how much wider the right screen is
        # A line of text is the same number of points on any phone, so it gives the ratio of the densities.
        ratios = [b.width / a.width for a, b in self.anchors if 0.7 < (b.width / a.width) / (b.height / a.height) < 1.4]
        self.density = median(ratios) if ratios else self.fluid
        self._sorted = [sorted(self.anchors, key=lambda pair: pair[side].top) for side in (0, 1)]

    @cached_property
    def alike(self) -> bool:
        """Whether the right is the left at another resolution, so that every place has an exact counterpart."""
        shaped = abs(self.sizes[1][1] / self.sizes[0][1] / self.fluid - 1) < 0.01
        steady = all(abs(a.top * self.fluid - b.top) < b.height / 2 for a, b in self.anchors)
        return shaped and steady and bool(self.anchors)

    def above(self, box: Box, side: int) -> tuple[Box, Box]:
        """The nearest anchor that starts above a box: on its side, then on the other."""
        at = bisect_right(self._sorted[side], box.centre[1], key=lambda pair: pair[side].top)
        pair = self._sorted[side][at - 1] if at else (Box(0, 0, 0, 0),) * 2
        return pair[side], pair[1 - side]

    def is_last(self, box: Box, side: int) -> bool:
        return not self.anchors or self._sorted[side][-1][side].top < box.top

    def project(self, box: Box, side: int) -> Box:
        """Where a box of this side would be on the other."""
        across, down = (ratio if side == 0 else 1 / ratio for ratio in (self.fluid, self.density))
        if self.alike:
            return box.scaled(across)
        here, there = self.above(box, side)
        top = there.bottom + (box.top - here.bottom) * down
        return Box(box.left * across, top, box.right * across, top + box.height * down).scaled(1)
