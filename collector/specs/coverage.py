"""Where live data says nothing: branches that it never took, and the bands beside thresholds that it left empty."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from .derived import Derived
from .form import Spec, SpecRule
from .formulas.evaluation import Threshold
from .values import Number, show

CLOSE = Fraction(1, 100)  # of a threshold: where values are not whole numbers, a narrower band is not worth a line


def _distance(a: Number, b: Number) -> Number:
    return a - b if a > b else b - a


def _above(threshold: Threshold, value: Number) -> bool:
    return value >= threshold.value if threshold.opens else value > threshold.value


def most_telling(records: Sequence[Derived]) -> list[Derived]:
    """One record for each branch and the nearest on either side of each threshold, then the next nearest, in turn.

    Each later turn also takes one from anywhere, since not every fault is at a threshold.
    """
    queues: dict[object, list[tuple[Number, int]]] = defaultdict(list)
    firsts: dict[object, int] = {}
    for index, record in enumerate(records):
        for threshold, value in record.trace.compared:
            queues[threshold, _above(threshold, value)].append((_distance(value, threshold.value), index))
        for branch in record.trace.reached:
            firsts.setdefault(branch, index)
    # A hash spreads them, and is the same on every run.
    spread = sorted(range(len(records)), key=lambda index: zlib.crc32(records[index].key.encode(errors="replace")))
    ranks = {index: turn for turn, index in enumerate(spread, 2)} | dict.fromkeys(firsts.values(), 1)
    for queue in queues.values():
        nearest = dict(sorted(queue, reverse=True))  # one record for each value
        for turn, distance in enumerate(sorted(nearest)):
            ranks[nearest[distance]] = min(turn, ranks[nearest[distance]])
    return [records[index] for index in sorted(spread, key=ranks.__getitem__)]


def unexercised(spec: Spec, rule: SpecRule, records: Sequence[Derived]) -> Iterator[str]:
    reached = {branch for record in records for branch in record.trace.reached}
    for name, formula in spec.formulas_of(rule):
        for branch, described in formula.branches.items():
            if branch not in reached:
                yield f"Not exercised: in {name}, no record {described}."
    seen: dict[Threshold, set[Number]] = defaultdict(set)
    for record in records:
        for threshold, value in record.trace.compared:
            seen[threshold].add(value)
    for threshold in sorted(seen):
        if bands := " or ".join(_empty_bands(threshold, seen[threshold])):
            at = show(threshold.value)
            yield f"Not exercised: no record has {threshold.subject} {bands} (the threshold is {at})."


def _empty_bands(threshold: Threshold, values: set[Number]) -> Iterator[str]:
    """A threshold that was set anywhere in one of these would give the same results."""
    limit = threshold.value
    whole = all(value.denominator == 1 for value in (limit, *values))

    def band(side: str, nearest: Number | None) -> Iterator[str]:
        if nearest is None:
            yield f"{side} {show(limit)}"
            return
        low, high = sorted((nearest, limit))
        if whole and high - low > 1:
            yield f"at {show(low + 1)}" if high - low == 2 else f"in the band from {show(low + 1)} to {show(high - 1)}"
        elif not whole and high - low > CLOSE * (_distance(limit, 0) or 1):
            yield f"in the band between {show(low)} and {show(high)}"

    # A record at the threshold itself stands for the side that the threshold belongs to.
    if threshold.opens or limit not in values:
        yield from band("below", max((value for value in values if value < limit), default=None))
    if limit not in values:
        yield f"at exactly {show(limit)}"
    if not threshold.opens or limit not in values:
        yield from band("above", min((value for value in values if value > limit), default=None))


def wrong_band(wrong: Sequence[Derived], right: Sequence[Derived]) -> str:
    """Where the wrong records lie, if they lie together with no right one among them, as a moved threshold gives."""
    for subject in sorted({threshold.subject for record in wrong for threshold, _ in record.trace.compared}):
        bad, good = ([value for record in records for value in _values(record, subject)] for records in (wrong, right))
        if len(set(bad)) > 1 and good and len(bad) == len(wrong):
            low, high = min(bad), max(bad)
            if not any(low <= value <= high for value in good):
                return f"{subject} from {show(low)} to {show(high)}"
    return ""


def _values(record: Derived, subject: str) -> set[Number]:
    return {value for threshold, value in record.trace.compared if threshold.subject == subject}
