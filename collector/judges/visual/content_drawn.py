"""Two trees can agree while a screenshot does not. This reads each text that they share where it is drawn."""

from collections.abc import Iterator

import numpy as np

from ....store.blobs import Blob
from ....store.records import Box, Difference, Mark
from ...screens.items import Item
from ...screens.pixels import ocr
from ...screens.pixels.appearance import appearance_of, pixels_in
from ...screens.pixels.ocr_screen import SURE, is_short
from ...screens.pixels.regions import runs
from ...screens.text import contains, identity, shape, shorten
from .captures import Capture, Screens, box_of
from .content import Content
from .content_ocr import LONG, skeleton

MOST_LINES = 12


def misdrawn(screens: Screens, content: Content) -> Iterator[Difference]:
    """Where one side draws what its tree says and the other clearly draws something else."""
    for pair in content.comparison.alignment.pairs:
        sides = list(zip(screens.both, pair, strict=True))
        ours, theirs = (pixels_in(shown.picture, box_of(item)) for shown, item in sides)
        if not all(map(_is_legible, pair)) or np.array_equal(ours, theirs):
            continue
        read = [_reading(shown.picture, box_of(item), 0.25)[0] for shown, item in sides]
        true = [_says(text, item, shown) for text, (shown, item) in zip(read, sides, strict=True)]
        if sum(true) != 1:
            continue
        shown, item = sides[true.index(False)]
        again, sure = _reading(shown.picture, box_of(item), 0.45)  # a slip seldom comes twice
        if sure and skeleton(again) == skeleton(read[true.index(False)]) and (again.isdigit() or not is_short(again)):
            left, right = (f"{s.called} draws “{shorten(text)}”" for s, text in zip(screens.both, read, strict=True))
            marks = [Mark(s.side, text, s.picture, [box_of(i)]) for text, (s, i) in zip(read, sides, strict=True)]
            detail = f"The tree on {shown.called} has “{shorten(item.text, 200)}”, which its screenshot does not show."
            subject = identity(item.key) or item.element.id or shape(item.key)
            yield Difference("divergence", "visual", subject, f"{left} where {right}", detail, marks=marks)


def _is_legible(item: Item) -> bool:
    whole = all(e.place == "shown" and not frame.cut_off(e) for e, frame in item.spots)
    return item.kind == "text" and whole and "{" not in item.text  # a secret is painted out


def _reading(screenshot: Blob, box: Box, margin: float) -> tuple[str, bool]:
    """The lines in a box, and whether OCR is sure of them all."""
    ink, paper, pen = appearance_of(screenshot, box)
    inner = appearance_of(screenshot, box._replace(left=box.left + box.height / 2, right=box.right - box.height / 2))
    if 0 < inner.ink.height < ink.height * 0.6 and inner.ink.width < ink.width - 1.2 * box.height:
        ink, paper, pen = inner  # the rest was a button's rounded corners
    away = np.abs(pixels_in(screenshot, ink).astype(np.int16) - paper).max(axis=2)
    rows = runs((away > np.abs(np.subtract(pen, paper)).max() / 3).any(axis=1), 1)
    lines = [ink._replace(top=ink.top + top, bottom=ink.top + bottom) for top, bottom in rows[:MOST_LINES]]
    read = [ocr.read_box(screenshot, line.grown(line.height * margin)) for line in lines]
    return " ".join(text for text, _ in read), all(sure >= SURE for _, sure in read)


def _says(read: str, item: Item, shown: Capture) -> bool:
    """Its box may also hold an icon or another text, and a long text may be cut short."""
    seen, meant = skeleton(shown.mask(read)), skeleton(shown.mask(item.text))
    cut = read.endswith(("..", "…")) or len(seen) > LONG
    within = contains(read, item.text) or (len(meant) > LONG and meant in seen)
    return bool(seen) and (seen == meant or within or (cut and meant.startswith(seen)))
