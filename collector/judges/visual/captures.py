"""Two whole screens, as the visual and tree oracles meet them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

from ....store.blobs import Blob
from ....store.records import Box, Check, Difference, side_name
from ...config.packs import Pack
from ...screens.frames import Frame
from ...screens.parts import Part
from ..system_areas import ignored_areas, system_areas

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
    ocr: bool = False  # True reads the whole of both screens, even where the trees agree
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
