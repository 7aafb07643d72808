"""Telling an appointment, which both sides must agree on, from the reading of a clock, which they need not."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..screens.text import normal, shape
from .masks import BUILT_IN

QUARTERS = {":00", ":15", ":30", ":45"}
_TIME = re.compile(BUILT_IN["time"])
_PARTS = re.compile(r"(\d+)((?::\d\d)+)\S*?(?: ?([ap])\.?m\.?)?$")


class Time(NamedTuple):
    written: str
    hours: frozenset[int]  # of the day: a bare "3:00" has two readings
    past: str  # its minutes, and any seconds


def set_times(left: Iterable[str], right: Iterable[str], *, together: bool) -> list[str]:
    """The times that two screens' texts disagree on, and that no clock gave.

    Two clocks that are read `together` never stand on different quarters of an hour, nor whole hours apart.
    """
    lefts, rights = _by_wording(left), _by_wording(right)
    found = []
    for wording in lefts.keys() & rights.keys():
        only = _without(lefts[wording], rights[wording]), _without(rights[wording], lefts[wording])
        a, b = ({time.past for time in side} for side in only)
        if a and b and (a | b <= QUARTERS or (together and _hours_apart(*only))):
            found += [time.written for side in only for time in side]
    return sorted(found)


def _hours_apart(left: list[Time], right: list[Time]) -> bool:
    """Whether the same number of hours turns each time of one side into one of the other's."""

    def later(time: Time, by: int) -> Time:
        return time._replace(hours=frozenset((hour + by) % 24 for hour in time.hours))

    return any(not _without({later(time, by) for time in left}, set(right)) for by in range(24))


def _without(times: set[Time], others: set[Time]) -> list[Time]:
    readings = {(hour, other.past) for other in others for hour in other.hours}
    return [time for time in times if not any((hour, time.past) in readings for hour in time.hours)]


def _by_wording(texts: Iterable[str]) -> dict[str, set[Time]]:
    found = defaultdict(set)
    for text in (normal(text) for text in texts if ":" in text):
        for written in _TIME.findall(text):
            if parts := _PARTS.search(written):
                found[shape(_TIME.sub("", text))].add(Time(written, _hours(int(parts[1]), parts[3]), parts[2]))
    return found


def _hours(hour: int, half: str | None) -> frozenset[int]:
    if half:
        return frozenset({hour % 12 + 12 * (half == "p")})
    return frozenset({hour % 12, hour % 12 + 12} if 0 < hour <= 12 else {hour % 24})
