"""One side's spans as a forest, whatever their ids, their order in the file, and their faults."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from math import isfinite
from typing import Any

from .aims import aims_of, host_of
from .formats import Span
from .naming import Work, work_of

MOST_DRAWN = 400


class Forest:
    def __init__(self, spans: list[Span]):
        self.work: dict[Span, Work] = {span: work_of(span) for span in spans}
        for span in spans:
            span.service = span.service.lower()
            if not (isfinite(span.start) and isfinite(span.end)):
                span.start = span.end = 0
        self._link(spans)
        self.spans = _depth_first(spans)  # each after its parent
        self.roots = [span for span in self.spans if span.parent is None]
        own_hosts = {host_of(root) for root in self.roots if not root.calls} - {"", "localhost"}
        self.aims = {span: aims_of(span, self.work[span], own_hosts) for span in spans}

    def _link(self, spans: list[Span]) -> None:
        """A span whose parent is not in the file is a root. Among spans with one id, file order never decides."""
        owners: dict[tuple[str, ...], Span] = {}
        callers: dict[tuple[str, str], Span] = {}
        for span in sorted(spans, key=lambda span: (span.half != "SERVER", span.service, self.work[span], span.error)):
            owners.setdefault((span.trace, span.id), span)
            owners.setdefault((span.trace, span.id, span.service), span)
            if span.half == "CLIENT":
                callers.setdefault((span.trace, span.id), span)
        for span in spans:
            if span.half == "SERVER":
                span.parent = callers.get((span.trace, span.id))
            if span.parent is None and span.parent_id and span.parent_id != span.id:
                key = span.trace, span.parent_id
                span.parent = owners.get((*key, span.service)) or owners.get(key)
        _cut_loops(spans)

    def by_label(self) -> dict[str, list[Span]]:
        found = defaultdict(list)
        for span in self.spans:
            found[span.label].append(span)
        return dict(found)

    def shapes(self, known: dict[Any, int]) -> dict[Span, int]:
        """A number for each span that is equal only where everything beneath it is."""
        shapes: dict[Span, int] = {}
        for span in reversed(self.spans):
            shape = span.label, span.error, *sorted([shapes[child] for child in span.children])
            shapes[span] = known.setdefault(shape, len(known))
        return shapes

    def waterfall(self, changes: Mapping[Span, str]) -> list[dict[str, Any]]:
        """For the site. Each trace starts at the left edge; a long one is cut down to its changes first."""
        starts: dict[str, float] = {}
        for span in self.spans:
            if span.start or span.end:
                starts[span.trace] = min(starts.get(span.trace, span.start), span.start)
        longest = max((span.end - starts.get(span.trace, 0) for span in self.spans), default=0)
        longest = longest if longest > 0 else 1
        drawn = self._worth_drawing(changes)
        several, bars = len({span.service for span in self.spans}) > 1, []
        for span in (span for span in self.spans if span in drawn):
            start = min(1.0, max(0.0, (span.start - starts.get(span.trace, 0)) / longest))
            length = min(1 - start, max(0.0, (span.end - span.start) / longest))
            name = self.work[span].name[:200] + f" ({span.service})" * several + " (error)" * span.error
            bar = {"depth": span.depth, "name": name, "start": round(start, 4), "length": round(length, 4)}
            bars.append(bar | {"change": changes.get(span, "")})
        return bars

    def _worth_drawing(self, changed: Collection[Span]) -> set[Span]:
        drawn: set[Span] = set()
        repeats = Counter[str]()
        for span in changed:
            repeats[span.label] += 1
            above: Span | None = span
            while above and above not in drawn and repeats[span.label] <= 20 and len(drawn) < MOST_DRAWN:
                drawn.add(above)
                above = above.parent
        for span in self.spans:
            if len(drawn) >= MOST_DRAWN:
                break
            drawn.add(span)
        return drawn


def _cut_loops(spans: list[Span]) -> None:
    walked: dict[Span, Span] = {}
    for first in spans:
        span: Span | None = first
        while span and span not in walked:
            walked[span], span = first, span.parent
        if span and walked[span] is first:
            loop = [span]
            while (above := loop[-1].parent) and above is not span:
                loop.append(above)
            # In Datadog, 0 is both an ordinary id and the parent of a root.
            min(loop, key=lambda span: (span.parent_id != "0", span.start, span.name)).parent = None


def _depth_first(spans: list[Span]) -> list[Span]:
    waiting, ordered = list[Span](), []
    for span in sorted(spans, key=lambda span: span.start):
        (span.parent.children if span.parent else waiting).append(span)
    waiting.reverse()
    while waiting:
        span = waiting.pop()
        span.depth = span.parent.depth + 1 if span.parent else 0
        ordered.append(span)
        waiting += span.children[::-1]
    return ordered
