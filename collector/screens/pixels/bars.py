"""Finding the system's bars in a screenshot that has no tree.

A fixed share of the height would hide an app's own header, and all of a web page's. So the status bar is
known by its clock and its indicators, and the navigation bar by its lone, centred button.
"""

import re
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ....store.blobs import Blob
from ....store.records import Box
from ..text import CURRENCY
from . import ocr
from .images import Grid, Pixels, decoded, pixels_in
from .measurements import measured
from .regions import point, runs

STATUS_REACH = 0.075  # of the longer side
CLOCK_PLACES = ((0.008, 0.33), (0.38, 0.62), (0.72, 0.992))  # shares of the width
SOLID, BATTERY = 0.36, 1.2  # of the clock's height: no letter has a stroke so thick, or so long
SYSTEM_WORDS = re.compile(r"\d\d?[:.]\d\d( ?[ap]m)?|\d+ ?%|(vo)?(lte|wi-?fi)|[2-5]g|[km]b?/s|vpn|sos", re.IGNORECASE)
APP_WORDS = re.compile(rf"[^\W\d]{{4}}|[{CURRENCY}] ?\d|\d ?[{CURRENCY}]")  # more than OCR makes of icons
DATE = re.compile(r"\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)(?![a-z])")  # a tablet has one beside its clock
LEGIBLE = 0.7  # of OCR's confidence, which an icon beside the words lowers
NAVIGATION_POINTS = 54
KEYBOARD_ROWS = 0.86, 0.3, 0.8  # shares of the height: a row that is among the keys, and the limits of their top


def status_bar(screenshot: Blob) -> Box | None:
    if not (edges := _clock_row(screenshot)) or not is_a_status_row(screenshot, row := Box(*edges)):
        return None
    return row._replace(top=0, bottom=row.bottom + min(row.top, 1.1 * row.height))


def has_a_header_clock(screenshot: Blob) -> bool:
    """Whether a time along its top is the app's own, as a countdown is."""
    return bool(_clock_row(screenshot)) and not status_bar(screenshot)


def is_a_status_row(screenshot: Blob, clock: Box) -> bool:
    """Whether a time is the phone's. A header may have one too, but has no signal or battery, or has words as well."""
    return bool(_is_a_status_row(screenshot, round(clock.top), round(clock.bottom)))


def navigation_bar(screenshot: Blob) -> Box | None:
    """Android's buttons, or the line that either platform shows for gestures."""
    return Box(*edges) if (edges := _navigation_bar(screenshot)) else None


@measured
def _clock_row(screenshot: Blob) -> Box | None:
    width, height = screenshot.size
    strip = _grey(screenshot, 0, min(height, round(max(width, height) * STATUS_REACH)))
    for start, end in CLOCK_PLACES:
        part = strip[:, round(start * width) : round(end * width)]
        for top, bottom in runs(_marks(part).any(axis=1))[:2] if part.size else ():
            if clock := _clock(part[top:bottom], 16 * point(screenshot.size)):
                return Box(0, top + clock[0], width, top + clock[1])
    return None


@measured
def _is_a_status_row(screenshot: Blob, top: int, bottom: int) -> bool:
    width, tall = screenshot.size[0], bottom - top
    row = Box(0, max(0, top - tall // 3), width, bottom + tall // 3)
    grey = _grey(screenshot, round(row.top), round(row.bottom))
    if not _has_an_indicator(_marks(grey[:, 2 * width // 3 :], 0.3), tall):
        return False
    for left, right in runs(_marks(grey).any(axis=0), tall):
        text, confidence = ocr.read_line(screenshot, row._replace(left=left - tall / 3, right=right + tall / 3))
        text = SYSTEM_WORDS.sub(" ", text)
        may_be_a_carrier = left < width / 5 and not re.search(r"\d", text)
        if confidence >= LEGIBLE and APP_WORDS.search(text) and not (may_be_a_carrier or DATE.search(text)):
            return False
    return True


def _has_an_indicator(marks: Grid, tall: int) -> bool:
    """A solid shape, or the long side of an empty battery."""
    side = max(3, round(SOLID * tall))
    shapes = (side, side), (1, round(BATTERY * tall))
    fitting = (shape for shape in shapes if shape[0] <= marks.shape[0] and shape[1] <= marks.shape[1])
    return any(sliding_window_view(marks, shape).all(axis=(2, 3)).any() for shape in fitting)


@measured
def _navigation_bar(screenshot: Blob) -> Box | None:
    width, height = screenshot.size
    if height < width or not _clock_row(screenshot):
        return None
    unit = point(screenshot.size)
    strip = _grey(screenshot, max(0, height - round((NAVIGATION_POINTS + 2) * unit)), height)
    # The bar is the rows at the bottom that have its colour along nearly all their length.
    other = np.abs(strip.astype(np.int16) - strip[-1, width // 8]) > 6
    rows = np.flatnonzero(other.mean(axis=1) > 0.5)
    top = int(rows[-1]) + 1 if rows.size else 0
    if top and _are_buttons(other[top:], unit):
        return Box(0, height - len(strip) + top, width, height)
    low = _marks(strip[-round(18 * unit) :])
    for first, last in runs(low.any(axis=1)):
        [(left, right), *more] = runs(low[first:last].any(axis=0))
        if not more and last - first < 7 * unit and abs(left + right - width) < 4 * unit < right - left < width / 2:
            return Box(left, height - len(low) + first, right, height - len(low) + last).grown(2 * unit)
    return None


def _are_buttons(marks: Grid, unit: float) -> bool:
    """A few small shapes far apart, or one thin line, about the middle. The letters of a label are close together."""
    shapes, rows = runs(marks.any(axis=0)), runs(marks.any(axis=1))
    if not 0 < len(shapes) <= 4 or len(rows) > 1:
        return False
    tall = rows[0][1] - rows[0][0]
    centred = any(abs(left + right - marks.shape[1]) < 4 * unit for left, right in shapes)
    spread = all(after[0] - before[1] > 20 * unit for before, after in pairwise(shapes))
    small = len(shapes) > 1 and tall < 20 * unit and all(right - left < 40 * unit for left, right in shapes)
    return centred and spread and (small or tall < 7 * unit)


@measured
def keyboard_top(screenshot: Blob) -> int | None:
    """Of a keyboard that is known to be up: where the one colour of its margin ends."""
    height = screenshot.size[1]
    start, highest, lowest = (round(height * share) for share in KEYBOARD_ROWS)
    margin = pixels_in(screenshot, Box(1, 0, 2, start))[:, 0].astype(np.int16)
    other = np.flatnonzero(np.abs(margin - margin[-1]).max(axis=1) > 4)
    return int(other[-1]) + 1 if other.size and highest < other[-1] < lowest else None


def _grey(screenshot: Blob, top: int, bottom: int) -> Pixels:
    return np.asarray(decoded(screenshot).crop((0, top, screenshot.size[0], bottom)).convert("L"))


def _marks(grey: Pixels, share: float = 0) -> Grid:
    """What stands out from its row, by at least this share of the strongest contrast."""
    apart = np.abs(grey.astype(np.int16) - np.median(grey[:, ::4], axis=1, keepdims=True).astype(np.int16))
    return np.asarray(apart > max(24, share * apart.max()))


def _clock(band: Pixels, tallest: float) -> tuple[int, int] | None:
    """The top and bottom of the digits, where two dots stand between marks of one height."""
    marks = _marks(band, 0.45)
    glyphs = [(left, right, runs(marks[:, left:right].any(axis=1))) for left, right in runs(marks.any(axis=0))]
    for before, (left, right, dots), after in zip(glyphs, glyphs[1:], glyphs[2:], strict=False):
        top, bottom = after[2][0][0], after[2][-1][1]
        tall = bottom - top
        level = abs(before[2][0][0] - top) + abs(before[2][-1][1] - bottom) <= max(2, tall / 6)
        close = max(left - before[1], after[0] - right) < tall / 1.5
        dotted = len(dots) == 2 and max(right - left, *(end - start for start, end in dots)) <= tall / 2.8
        if level and close and dotted and 6 <= tall <= tallest:
            return top, bottom
    return None
