"""Telling an appointment, which both sides must agree on, from the reading of a clock, which they need not."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..screens.text import normal, shape
from .masks import BUILT_IN

_TIME = re.compile(BUILT_IN["time"])
_ON_A_QUARTER = re.compile(r"(\d+):(00|15|30|45)(?: ?([ap])\.?m\.?)?")


class Time(NamedTuple):
    written: str
    minutes: frozenset[int]  # since midnight: two readings for a bare "3:00", and none unless it is on a quarter


def set_times(left: Iterable[str], right: Iterable[str]) -> list[str]:
    """The times that two screens' texts disagree on, and that no clock gave.

    Two clocks that are read together never stand on different quarters of an hour.
    """
    lefts, rights = _by_wording(left), _by_wording(right)
    found = []
    for wording in lefts.keys() & rights.keys():
        only = _without(lefts[wording], rights[wording]), _without(rights[wording], lefts[wording])
        if all(only) and all(time.minutes for side in only for time in side):
            found += [time.written for side in only for time in side]
    return sorted(found)


def _without(times: set[Time], others: set[Time]) -> list[Time]:
    minutes = {minute for other in others for minute in other.minutes}
    return [time for time in times - others if not time.minutes & minutes]


def _by_wording(texts: Iterable[str]) -> dict[str, set[Time]]:
    found = defaultdict(set)
    for text in (normal(text) for text in texts if ":" in text):
        for written in _TIME.findall(text):
            found[shape(_TIME.sub("", text))].add(Time(written, _minutes(written)))
    return found


def _minutes(written: str) -> frozenset[int]:
    if not (parts := _ON_A_QUARTER.fullmatch(written)):
        return frozenset()
    hour, half = int(parts[1]), parts[3]
    hours = [hour % 12 + 12 * (half == "p")] if half else [hour % 12, hour % 12 + 12] if 0 < hour <= 12 else [hour % 24]
    return frozenset(60 * each + int(parts[2]) for each in hours)
