"""Values that differ between the sides by design. Each is known by evidence, and compared by presence and shape."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from itertools import product

from ...store.records import Evidence
from ..screens.pages import readable
from ..screens.text import contains, normal, pattern, shape
from .masks import BUILT_IN

NOW = 60  # seconds: a time this close to a device's clock is a reading of it
DAY = 24 * 3600
TIME = re.compile(BUILT_IN["time"])
_FIGURES = re.compile(r"(\d+):(\d\d)(?::(\d\d))?[\d.,]*(?: ?([ap]))?")

Ticking = frozenset[tuple[str, int]]  # the shape of a text, and which of its words changes


@dataclass(frozen=True)
class Changing:
    """One side's changing values. Called with a text, it gives the form in which that is compared."""

    dynamic: Mapping[str, str] = field(default_factory=dict)  # the pack's patterns
    variables: Mapping[str, str] = field(default_factory=dict)  # those that the other side has otherwise
    clocks: Sequence[str] = ()  # the device's clock at each step of the case so far
    ticking: Ticking = frozenset()  # what changed by itself on both sides
    named: Sequence[str] = ()  # a value that an expectation names is compared after all

    def __call__(self, text: str) -> str:
        if text not in self._forms:
            self._forms[text] = self._form_of(normal(text))
        return self._forms[text]

    @cached_property
    def _forms(self) -> dict[str, str]:
        return {}

    def _form_of(self, text: str) -> str:
        for token, value in self._variables:
            text = value.sub(token, text)
        for name, value in self._patterns:
            text = value.sub(lambda found, name=name: self._masked(found[0], name), text)  # type: ignore[misc]
        if self.ticking:
            form = shape(text)
            text = " ".join("‹ticking›" if (form, at) in self.ticking else word for at, word in enumerate(text.split()))
        return TIME.sub(lambda found: self._time(found[0]), text) if ":" in text else text

    @cached_property
    def _variables(self) -> list[tuple[str, re.Pattern[str]]]:
        # `{unique}` is glued to other text, as in user{unique}@example.com, so it has no boundaries.
        return [
            (f"‹{name}›", re.compile(re.escape(normal(value))) if name == "unique" else pattern(value))
            for name, value in sorted(self.variables.items(), key=lambda pair: -len(pair[1]))
        ]

    @cached_property
    def _patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        written = {**self.dynamic, "id": BUILT_IN["id"], "moment": BUILT_IN["moment"]}
        return [(name, re.compile(each, re.IGNORECASE)) for name, each in written.items()]

    def _masked(self, value: str, name: str) -> str:
        return value if any(contains(text, value) for text in self.named) else f"‹{name}›"

    def _time(self, written: str) -> str:
        """A reading of the clock is masked. Any other time is a value, whether written as "3:00 PM" or "15:00"."""
        day, _, clock = written.rpartition("t") if "t" in written else ("", "", written)
        readings, has_seconds = seconds_of(clock), clock.count(":") > 1
        if self.clocks:
            start, end = (_second_of_day(self.clocks[at]) for at in (0, -1))
            earliest = start - NOW - (0 if has_seconds else 59)
            if any((reading - earliest) % DAY <= (end + NOW - earliest) % DAY for reading in readings):
                if (masked := self._masked(written, "time")) != written:
                    return masked
        hours, rest = divmod(readings[0], 3600)
        return f"{day} {hours}:{rest // 60:02}{f':{rest % 60:02}' if has_seconds else ''}".strip()


def seconds_of(time: str) -> list[int]:
    """Since midnight, as written and then on the other half of a twelve-hour dial if that is open."""
    figures = _FIGURES.search(time)
    assert figures
    hour, past = int(figures[1]), 60 * int(figures[2]) + int(figures[3] or 0)
    if figures[4]:
        return [(hour % 12 + (12 if figures[4] == "p" else 0)) * 3600 + past]
    hours = [hour, (hour + 12) % 24] if 0 < hour <= 12 and figures[1][0] != "0" else [hour]
    return [each * 3600 + past for each in hours]


def _second_of_day(clock: str) -> int:
    moment = datetime.fromisoformat(clock)
    return moment.hour * 3600 + moment.minute * 60 + moment.second


def moments_apart(a: str, b: str) -> bool:
    """Whether two texts differ only in times that one unknown clock could have given."""
    a, b = normal(a), normal(b)
    times = list(zip(TIME.findall(a), TIME.findall(b), strict=False))
    readings = (product(seconds_of(x[-11:]), seconds_of(y[-11:])) for x, y in times)
    near = all(any(abs(ours - theirs) <= NOW for ours, theirs in each) for each in readings)
    return bool(times) and near and TIME.sub("", a) == TIME.sub("", b)


def ticked(case: Iterable[Evidence]) -> Ticking:
    """The words that went on changing while nothing was done. A loading `$0.00` changes only once."""
    found: set[tuple[str, int]] = set()
    for evidence in case:
        values: dict[tuple[str, float], set[str]] = defaultdict(set)
        watched = evidence.at("settling", "after")
        for frame in filter(None, map(readable, watched if len(watched) > 2 else ())):
            for element in frame.shown:
                values[shape(element.text), element.box.top].add(normal(element.text))
        for (form, _), seen in (each for each in values.items() if len(each[1]) > 2):
            words = zip(*map(str.split, seen), strict=False)
            found |= {(form, at) for at, word in enumerate(words) if len(set(word)) > 1}
    return frozenset(found)
