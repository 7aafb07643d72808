"""Two whole screens, as the visual and tree oracles meet them, and where a place on one lies on the other."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from statistics import median

from ....store.blobs import Blob
from ....store.records import Box, Check, Difference, side_name
from ...config.packs import Pack
from ...screens.align import Alignment
from ...screens.frames import Frame
from ...screens.items import Item
from ...screens.pages import Page
from ...screens.pixels.appearance import appearance_of
from ...screens.pixels.bars import navigation_bar, status_bar
from ..twin.comparison import View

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

    def system_areas(self) -> list[Box]:
        """The status bar, navigation bar and keyboard, in pixels."""
        frame = self.placed
        if frame and frame.screen.platform == "web":
            return []
        whole = Box(0, 0, *self.picture.size)
        found = [status_bar(self.picture) or (frame.status_bar if frame else None), navigation_bar(self.picture)]
        if frame:
            system = (e for e in frame.screen.elements if e.zone == "system" and e.place == "shown")
            outermost = (e for e in system if not e.parent or e.parent.zone != "system")
            found += [box for e in outermost if (box := frame.pixels(e.box)).area < whole.area / 2]
        return [box for box in found if box and box.area]

    def ignored_areas(self, pack: Pack) -> list[Box]:
        found = [box for rule in pack.ignore if (box := rule.within(*self.picture.size))]
        if (frame := self.placed) and pack.ignore:
            shown = (e for e in frame.screen.elements if e.place == "shown")
            found += [frame.pixels(e.box) for e in shown if any(rule.names(e.name, e) for rule in pack.ignore)]
        return found


@dataclass
class Screens:
    left: Capture
    right: Capture
    pack: Pack
    name: str  # of the screen: the subject of a difference that no element names
    ocr: bool | None = None  # True reads the pixels even where the trees agree; False never only for a title
    overlay: Blob | None = None  # set by a comparison of pixels that finds something

    @property
    def both(self) -> tuple[Capture, Capture]:
        return self.left, self.right

    @property
    def sides(self) -> tuple[str, str]:
        return self.left.side, self.right.side

    def views(self, pages: Sequence[Page]) -> list[View]:
        return [View(shown.side, page, shown.mask, self.pack) for shown, page in zip(self.both, pages, strict=True)]

    def check(self, oracle: str, differences: Sequence[Difference], remarks: Sequence[str] = ()) -> Check:
        check = Check(oracle, self.sides, "pass", differences=list(differences), data={"remarks": list(remarks)})
        if any(difference.kind == "divergence" for difference in differences):
            check.status = "fail"
        elif any(difference.kind == "review" for difference in differences):
            check.status, check.reason = "blocked", "needs_person"
        return check


def box_of(item: Item) -> Box:
    """In screenshot pixels."""
    return reduce(Box.__or__, (spot.frame.pixels(spot.element.box) for spot in item.spots))


def ink_of(item: Item) -> Box:
    """Tight around the letters: one platform's text node is as wide as its words, and another's as its row."""
    box, screenshot = box_of(item), item.spots[0].frame.screenshot
    ink = appearance_of(screenshot, box).ink if screenshot and item.kind == "text" else box
    return ink if ink.area else box


class Placement:
    """Maps places between two screenshots by the texts that both show. Sides are 0 and 1."""

    def __init__(self, alignment: Alignment, sizes: Sequence[tuple[int, int]]):
        self.sizes = sizes
        same = [(a, b) for a, b in alignment.in_order() if a.key == b.key and len(a.key) > 2 and a.kind == "text"]
        self.anchors = [(ink_of(a), ink_of(b)) for a, b in same if box_of(a).area and box_of(b).area]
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
