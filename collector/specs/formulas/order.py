"""Putting values in order. The order of their letters is used only where it is the order of what they mean."""

import re
from datetime import datetime, timedelta
from itertools import pairwise
from typing import Any

from ..values import Undecided, as_number, number, show

WIDEST_ZONE = timedelta(hours=26)  # between any two clocks
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?", re.IGNORECASE)
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_OTHER_TIME = re.compile(
    rf"\d\d?([/.-])\d\d?\1(?:\d{{4}}|(?<!\.)\d\d)\b.*|(?:\w+, )?(?:\d\d?[ -]{_MONTH}|{_MONTH} \d\d?),?[ -]\d{{4}}\b.*"
    r"|(?:[\d-]+[T ])?\d\d?:[\d:.]+ ?(?:[ap]m|[+-]\d[\d:]*)\b.*",
    re.IGNORECASE,
)
_FIGURES = re.compile(r"v?[\W\d]+", re.IGNORECASE)  # an amount, a version or a time of day
FIX = "Compare numbers, or ISO times that all have a zone."


def ordering(values: list[Any]) -> list[Any]:
    """Keys to order by: numbers, the moments that ISO times name, or else texts."""
    if not all(isinstance(value, str) for value in values) or all(as_number(value) is not None for value in values):
        return list(map(number, values))
    if len(set(values)) == 1:
        return values
    moments = {value: moment for value in values if (moment := _moment(value))}
    if moments.keys() == set(values):
        return list(map(_on_one_clock(moments).get, values))
    if timed := next((value for value in values if _OTHER_TIME.fullmatch(value)), None):
        raise Undecided(f"{show(timed)} is a time that cannot be ordered as text.", "ambiguous_step", FIX)
    if all(map(_FIGURES.fullmatch, values)):
        for a, b in pairwise(sorted(values)):
            if _padded(a) > _padded(b):
                raise Undecided(f"{show(a)} is before {show(b)} only as text.", "ambiguous_step", FIX)
    return values


def _moment(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text.upper().replace(" UTC", "Z")) if _ISO.fullmatch(text) else None
    except ValueError:
        return None


def _on_one_clock(moments: dict[str, datetime]) -> dict[str, datetime]:
    """A bare date starts in the zone that the others share. A time with no zone may be in any."""
    zones = {moment.tzinfo for moment in moments.values()} - {None}
    zone = next(iter(zones), None)
    placed = {text: moment.replace(tzinfo=moment.tzinfo or zone) for text, moment in moments.items()}
    zoneless = (text for text, moment in moments.items() if zone and not moment.tzinfo)
    unsure = {text for text in zoneless if ":" in text or len(zones) > 1}
    for a, b in pairwise(sorted(placed, key=placed.__getitem__)) if unsure else ():
        if (a in unsure) != (b in unsure) and placed[b] - placed[a] < WIDEST_ZONE:
            raise Undecided(f"The order of {show(a)} and {show(b)} depends on a time zone.", "ambiguous_step", FIX)
    return placed


def _padded(text: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), re.sub(r",(?=\d{3}\b)", "", text))
