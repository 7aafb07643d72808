"""Where fingers go in a swipe, a pinch and along a slider. Positions are in tree units."""

import re
from collections.abc import Callable

from ...store.records import Box
from ..devices.base import Point
from .locate import Stopped

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
MOST_SLIDES = 10
NEAR_ENOUGH = 0.01  # of a slider's range, for a percentage
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def swipe(way: str, box: Box, window: Box) -> tuple[Point, Point]:
    """From within the box, and far enough to count even where the box is small."""

    def inside(x: float, y: float, bounds: Box) -> Point:
        return max(bounds.left + 1, min(bounds.right - 1, x)), max(bounds.top + 1, min(bounds.bottom - 1, y))

    (x, y), (right, down) = box.centre, WAYS[way]
    across, along = 0.7 * right * max(box.width, window.width / 2), 0.5 * down * max(box.height, window.height / 2)
    start = inside(x - across / 2, y - along / 2, box)
    return start, inside(start[0] + across, start[1] + along, window)


def pinch(box: Box, *, apart: bool) -> list[tuple[Point, Point]]:
    """Two fingers' paths, which keep clear of the edges, where the system has gestures of its own."""
    x, y = box.centre
    paths = [((x + way * box.width / 8, y), (x + way * box.width / 3, y)) for way in (-1, 1)]
    return paths if apart else [(end, start) for start, end in paths]


def slide_to(wanted: str, reads: str, slide: Callable[[float], str]) -> str:
    """Move a slider that now `reads` so, to a number or a percentage of its range, and give the receipt.

    `slide` puts it at a share of its track and gives what it then reads. No tree has a slider's range,
    and a finger is not exact, so the place is found by closing in on it from both ends.
    """
    goal, percent = _number(wanted), wanted.endswith("%")
    if goal is None or (percent and not 0 <= goal <= 100):
        raise Stopped("ambiguous_step", f"A slider takes a number, or a percentage up to 100%, and not {wanted}.")
    if _number(reads) is None and percent:
        slide(goal / 100)
        return "not readable"
    if _number(reads) is None or (reads.endswith("%") and not percent):
        raise Stopped("ambiguous_step", "This slider does not tell its value. Write a percentage, such as 70%.")

    def value_at(share: float) -> tuple[float, float]:
        if (value := _number(slide(share))) is None:
            raise Stopped("unexpected_screen", "The slider went away as it was moved.")
        return share, value

    low, high = ((0.0, 0.0), (1.0, 100.0)) if reads.endswith("%") else (value_at(0), value_at(1))
    span = high[1] - low[1]
    goal, slack = (low[1] + span * goal / 100, span * NEAR_ENOUGH) if percent else (goal, 0)
    if not low[1] <= goal <= high[1] or not span:
        raise Stopped("unexpected_screen", f"The slider goes from {low[1]:g} to {high[1]:g}, and not to {wanted}.")
    for _ in range(MOST_SLIDES):
        share, value = value_at(low[0] + (high[0] - low[0]) * (goal - low[1]) / (high[1] - low[1]))
        if abs(value - goal) <= slack:
            return "read back"
        low, high = ((share, value), high) if value < goal else (low, (share, value))
    raise Stopped("unexpected_screen", f"The slider stops at {value:g}, but could not be brought to {wanted}.")


def _number(text: str) -> float | None:
    found = _NUMBER.search(re.sub(r",(?=\d{3}\b)", "", text).replace(",", "."))
    return float(found[0]) if found else None
