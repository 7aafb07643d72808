"""Gestures as W3C actions: what each finger does, in order."""

from typing import Any

from ....store.records import Box
from ..base import Point

Stroke = dict[str, Any]
DOWN: Stroke = {"type": "pointerDown", "button": 0}
UP: Stroke = {"type": "pointerUp", "button": 0}
REST = 0.2  # seconds before a finger lifts, so that nothing glides on
PICK_UP = 1.0  # seconds; both systems start a drag after a long press


def actions(*fingers: list[Stroke]) -> dict[str, Any]:
    touch = {"type": "pointer", "parameters": {"pointerType": "touch"}}
    return {"actions": [touch | {"id": f"finger{n}", "actions": strokes} for n, strokes in enumerate(fingers, 1)]}


def taps(at: Point, count: int, hold: float) -> list[Stroke]:
    return ([_move(at), DOWN, _pause(hold), UP, _pause(0.06)] * count)[:-1]


def flick(start: Point, end: Point) -> list[Stroke]:
    return [_move(start), DOWN, _move(end, 0.2), UP]


def pull(start: Point, end: Point) -> list[Stroke]:
    return [_move(start), DOWN, _move(end, 0.4), _pause(REST), UP]


def carry(start: Point, end: Point) -> list[Stroke]:
    return [_move(start), DOWN, _pause(PICK_UP), _move(end, 0.8), _pause(2 * REST), UP]


def scroll(box: Box, right: float, down: float, least: float) -> list[Stroke]:
    """Within the box, and at least so far that it is not taken for a tap."""

    def half(distance: float, room: float) -> float:
        length = max(least, min(abs(distance), 0.8 * room))
        return 0 if not distance else length / 2 if distance > 0 else -length / 2

    (x, y), across, along = box.centre, half(right, box.width), half(down, box.height)
    return pull((x + across, y + along), (x - across, y - along))


def _move(to: Point, seconds: float = 0) -> Stroke:
    x, y = map(round, to)
    return {"type": "pointerMove", "duration": round(seconds * 1000), "x": x, "y": y, "origin": "viewport"}


def _pause(seconds: float) -> Stroke:
    return {"type": "pause", "duration": round(seconds * 1000)}
