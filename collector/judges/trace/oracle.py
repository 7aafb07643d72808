"""The trace oracle: the same work, the same number of times, in the same place, with the same result.

Spans that do the same work share a label, and differences are told label by label. So a query that is
repeated in a thousand requests is one finding, and the time taken grows only with the number of spans.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from ....store.blobs import Blob
from ....store.records import Check, Difference, Kind, Mark, side_name
from ...config.data_rules import DataRules
from ...screens.text import shorten
from ..data.exact_json import documents
from ..data.findings import capped, plural
from ..data.oracle import read_both
from .forest import MOST_DRAWN, Forest
from .formats import Span, read_spans
from .labels import Labels
from .naming import attribute, shape_of
from .statements import Shape

NOUNS = {"write": ("database write", "database writes"), "query": ("query", "queries")}
TOP = ""  # the label above a root
_GRPC_NAMES = """OK CANCELLED UNKNOWN INVALID_ARGUMENT DEADLINE_EXCEEDED NOT_FOUND ALREADY_EXISTS PERMISSION_DENIED
RESOURCE_EXHAUSTED FAILED_PRECONDITION ABORTED OUT_OF_RANGE UNIMPLEMENTED INTERNAL UNAVAILABLE DATA_LOSS
UNAUTHENTICATED"""
GRPC_CODES = {str(number): name for number, name in enumerate(_GRPC_NAMES.split())}
REFUSALS = ("HTTP 4", "HTTP 5", *(f"gRPC {name}" for name in GRPC_CODES.values() if name != "OK"))
# Each part of a statement's shape, with its subject, what is said when it differs, and how sure that is.
_SHAPE_PARTS: dict[str, tuple[str, str, Kind]] = {
    "does": ("statement", "has another shape", "divergence"),
    "paths": ("statement", "has another shape", "divergence"),
    "gives": ("columns", "asks for other columns", "review"),
    "words": ("statement", "is worded differently", "review"),
}


def compare_traces(left: Blob, right: Blob, sides: tuple[str, str], rules: DataRules, name: str) -> Check:
    """`rules` are about values, which a trace's shape does not have."""
    fix = "Export the trace as JSON, after the exporter has flushed."
    forests = read_both(lambda blob: Forest(read_spans(documents(blob))), (left, right), sides, name, "trace", fix)
    return forests if isinstance(forests, Check) else compare_forests(forests, sides, name)


def compare_forests(forests: Sequence[Forest], sides: tuple[str, str], name: str) -> Check:
    shape = TraceComparison(forests, sides)
    found, counts = shape.differences, [len(forest.spans) for forest in forests]
    status: Any = "fail" if any(d.kind == "divergence" for d in found) else "blocked" if found else "pass"
    detail = f"{name}: {plural(counts[0], 'span')} against {counts[1]:,}, "
    detail += f"with {plural(len(found), 'difference')}." if found else "in the same shape."
    remarks = shape.remarks[:20] + [f"Only {MOST_DRAWN} spans a side are drawn."] * (max(counts) > MOST_DRAWN)
    drawn = zip(sides, forests, shape.changes, strict=True)
    data: dict[str, Any] = {"remarks": remarks, "spans": {side: f.waterfall(changes) for side, f, changes in drawn}}
    reason: Any = "needs_person" if status == "blocked" else None
    return Check(
        "trace",
        sides,
        status,
        reason,
        detail,
        differences=capped(found, len(found), name),
        data=data,
        hides=shape.hidden,
    )


class TraceComparison:
    def __init__(self, forests: Sequence[Forest], sides: tuple[str, str]):
        self.forests, self.sides = forests, sides
        self.truth, self.port = map(side_name, sides)
        self.differences: list[Difference] = []
        self.remarks: list[str] = []
        self.hidden: list[str] = []  # subjects that a missing or extra branch leaves unjudged
        self.changes: list[dict[Span, str]] = [{}, {}]
        labels = Labels(forests)
        self.names, self.sorts = labels.names, labels.sorts
        self.left, self.right = (forest.by_label() for forest in forests)
        self.common = self.left.keys() & self.right.keys()
        self._anchors: dict[Span, str] = {}  # the nearest label above a span that both sides have
        for span in (span for forest in forests for span in forest.spans):
            above = _above(span)
            self._anchors[span] = self._anchors[span.parent] if span.parent and above not in self.common else above
        self._renamed(labels)
        self._one_sided(0, self.left)
        self._one_sided(1, self.right)
        shared = [label for label in self.left if label in self.common]
        for label in shared:
            self._counted(label)
            if label not in labels.replaced:
                self._stated(label)
                self._aimed(label)
        self._results(shared)
        if all(difference.kind == "review" for difference in self.differences):
            self._arranged()
        self._ordered(shared)

    def _add(
        self, subject: str, title: str, detail: str, values: Sequence[str], fix: str = "", kind: Kind = "divergence"
    ) -> None:
        marks = [Mark(side, value) for side, value in zip(self.sides, values, strict=True)]
        self.differences.append(Difference(kind, "trace", subject, title, detail, values[0], values[1], fix, marks))

    def _mark(self, label: str) -> None:
        for changes, spans in zip(self.changes, (self.left, self.right), strict=True):
            changes |= dict.fromkeys(spans[label], "changed")

    def _quoted(self, label: str) -> str:
        return f"“{shorten(self.names[label], 120)}”"

    def _under(self, labels: Iterable[str]) -> str:
        places = [
            f"under {self._quoted(label)}" if label else "at the top" for label in list(dict.fromkeys(labels))[:3]
        ]
        return " and ".join(places)

    def _count(self, label: str, count: int) -> str:
        return plural(count, *NOUNS.get(self.sorts[label], ("span", "spans")))

    def _deeds(self, spans: Sequence[Span]) -> str:
        """What spans with no counterpart did, and those inside them. Accepting their finding accepts only this."""
        branch = list(spans)
        for span in branch:
            branch += [child for child in span.children if child.label != spans[0].label]
        statements = {shape_of(self.forests[1].work[span].statement).does for span in branch} - {""}
        failed = {_result(span, coded=True) for span in branch if span.error or _code(span).startswith(REFUSALS)}
        said = [f" It runs “{statement}”." for statement in sorted(statements)]
        aims = {aim for span in branch for aim in self.forests[1].aims[span].items()}
        said += [f" Its {aim} is “{value}”." for aim, value in sorted(aims)]
        return "".join(said + [f" It ends in {result}." for result in sorted(failed)])

    def _renamed(self, labels: Labels) -> None:
        for old, new in labels.services.items():
            title = f"The service “{old}” is “{new}” on {self.port}"
            if any(root.service == old for root in self.forests[0].roots):  # the port itself
                self.remarks.append(f"{title}.")
            else:
                self._add(f"service {old}", title, f"{title}, and does the same work.", (old, new))
        for label, new in labels.replaced.items():
            what = "The database write" if "write" in (self.sorts[label], self.sorts[new]) else "The span"
            title = f"{what} {self._quoted(label)} became {self._quoted(new)} on {self.port}"
            detail = f"{title}, {self._under(map(_above, self.left[label]))}.{self._deeds(self.right[label])}"
            self._add(f"{label} became {new}", title, detail, (self.names[label], self.names[new]))
            self._mark(label)

    def _one_sided(self, side: int, labelled: dict[str, list[Span]]) -> None:
        """Only the top of a new or missing branch is a finding, but a write is never left unsaid."""
        beneath = Counter[Span | None]()
        for span in reversed(self.forests[side].spans):
            beneath[span.parent] += 1 + beneath[span]
        for label, spans in labelled.items():
            if label in self.common:
                continue
            self.changes[side] |= dict.fromkeys(spans, "added" if side else "removed")
            if self.sorts[label] != "write" and all(_above(span) != self._anchors[span] for span in spans):
                self.hidden.append(label)
                continue
            self.hidden += [f"{label} {what}" for what in ("status", "moved", "became", "statement", "columns", "aim")]
            noun = NOUNS.get(self.sorts[label], ("span",))[0]
            title = f"{'An extra' if side else 'A missing'} {noun} on {self.port}: {self._quoted(label)}"
            inside = list(dict.fromkeys(child.label for span in spans for child in span.children))
            detail = f"{side_name(self.sides[side])} has {self._count(label, len(spans))} {self._quoted(label)} "
            detail += f"{self._under(map(_above, spans))}, and {side_name(self.sides[1 - side])} has none."
            size = plural(sum(beneath[span] for span in spans), "span")
            detail += f" Inside: {', '.join(map(self._quoted, inside[:5]))} ({size} in all)." if inside else ""
            detail += self._deeds(spans) if side else ""
            self._add(label, title, detail, (self._count(label, len(spans)), "none")[:: -1 if side else 1])

    def _counted(self, label: str) -> None:
        ours, theirs = self.left[label], self.right[label]
        if len(ours) == len(theirs):
            before, after = (Counter(self._anchors[span] for span in spans) for spans in (ours, theirs))
            if before != after:
                places = self._under(before - after), self._under(after - before)
                title = f"{self._quoted(label)} moved on {self.port}"
                detail = f"It is {places[0]} on {self.truth}, and {places[1]} on {self.port}."
                self._add(f"{label} moved", title, detail, places)
                self._mark(label)
            return
        before, after = Counter(map(_above, ours)), Counter(map(_above, theirs))
        changed = [above for above in before | after if before[above] != after[above]]
        for side, (spans, own, other) in enumerate(((ours, before, after), (theirs, after, before))):
            surplus = own - other
            for span in reversed(spans):
                if surplus[_above(span)] > 0:
                    surplus[_above(span)] -= 1
                    self.changes[side][span] = "added" if side else "removed"
        if unexplained := [above for above in changed if not self._follows(label, above, before[above], after[above])]:
            counts = [sum(tally[above] for above in unexplained) for tally in (before, after)]
            values = self._count(label, counts[0]), self._count(label, counts[1])
            title = f"{self._quoted(label)}: {values[0]} became {counts[1]:,} on {self.port}"
            detail = f"{self.truth} has {values[0]} {self._under(unexplained)}, and {self.port} has {counts[1]:,}."
            loop = self.sorts[label] in NOUNS and counts[1] >= max(3, 2 * counts[0])
            self._add(label, title, detail, values, "Look for a query inside a loop, and batch it." * loop)

    def _stated(self, label: str) -> None:
        """Values may differ, but not a statement's shape. A span that does not give its statement cannot tell."""
        spans = zip(self.forests, (self.left, self.right), strict=True)
        both = [Counter(_shape(forest, span) for span in own[label]) for forest, own in spans]
        for part, (word, how, kind) in _SHAPE_PARTS.items():
            given = "does" if part == "gives" else part  # a statement may well ask for no columns
            if not all(any(getattr(shape, given) for shape in side) for side in both):
                continue
            ours, theirs = (Counter(getattr(shape, part) for shape in side.elements()) for side in both)
            if ours.total() != theirs.total():  # that has its own finding
                ours, theirs = Counter(set(ours)), Counter(set(theirs))
            if ours != theirs:
                values = ["; ".join(sorted(a - b or a)) or "none" for a, b in ((ours, theirs), (theirs, ours))]
                detail = f"It is “{shorten(values[0], 300)}” on {self.truth}, "
                detail += f"and “{shorten(values[1], 300)}” on {self.port}."
                self._add(f"{label} {word}", f"{self._quoted(label)} {how} on {self.port}", detail, values, kind=kind)
                self.hidden += [f"{label} columns"] * (word == "statement")
                self._mark(label)
                return

    def _aimed(self, label: str) -> None:
        """A host, topic or key counts where both sides give one."""
        spans = zip(self.forests, (self.left, self.right), strict=True)
        both = [[forest.aims[span] for span in own[label]] for forest, own in spans]
        for aim in dict.fromkeys(aim for aims in both[0] for aim in aims):
            ours, theirs = (Counter(aims[aim] for aims in side if aim in aims) for side in both)
            if ours.total() != theirs.total():  # that has its own finding
                ours, theirs = Counter(set(ours)), Counter(set(theirs))
            if theirs and ours != theirs:
                values = ["; ".join(sorted(a - b or a)) for a, b in ((ours, theirs), (theirs, ours))]
                old, new = (shorten(value, 100) for value in values)
                title = f"{self._quoted(label)} has another {aim} on {self.port}: {new}, not {old}"
                self._add(f"{label} aim {aim}", title, f"{title}.", values)
                self._mark(label)

    def _follows(self, label: str, above: str, before: int, after: int) -> bool:
        """Whether a count changed only because its parent's did, which has its own finding."""
        if above in (TOP, label):
            return False
        if above not in self.common:
            return self.sorts[label] != "write"
        return before * len(self.right[above]) == after * len(self.left[above])

    def _results(self, shared: Sequence[str]) -> None:
        """An error that only climbs to the callers is told where it began."""
        changed = {}
        for label in shared:
            both = self.left[label], self.right[label]
            coded = all(any(map(_code, spans)) for spans in both)
            before, after = (Counter(_result(span, coded=coded) for span in spans) for spans in both)
            if before != after if len(both[0]) == len(both[1]) else before.keys() != after.keys():
                changed[label] = before, after
        callers: dict[str, list[str]] = defaultdict(list)
        for label in changed:
            for side, labelled in enumerate((self.left, self.right)):
                failed = [span for span in labelled[label] if span.error]
                causes = {c.label for s in failed for c in s.children if c.error and c.label in changed} - {label}
                if causes and all(any(child.error for child in span.children) for span in failed):
                    if not any(span.error for span in (self.right, self.left)[side][label]):
                        callers[min(causes)].append(label)
            self._mark(label)
        following = {label for labels in callers.values() for label in labels}
        for label in [label for label in changed if label not in following] or changed:
            values = [_tally(results) for results in changed[label]]
            title = f"{self._quoted(label)} ends in {values[1]} on {self.port} but {values[0]} on {self.truth}"
            also = f" So does its caller {self._quoted(callers[label][0])}." if callers[label] else ""
            self._add(f"{label} status", title, f"{title}.{also}", values)

    def _arranged(self) -> None:
        """The last word: equal totals can hide spans that are shared out differently among equal parents."""
        known: dict[Any, int] = {}
        shapes = [forest.shapes(known) for forest in self.forests]
        tallies = [Counter(side.values()) for side in shapes]
        odd = [span for side in shapes for span, shape in side.items() if tallies[0][shape] != tallies[1][shape]]
        if odd:
            label = max(odd, key=lambda span: span.depth).label
            title = f"The spans under {self._quoted(label)} are arranged differently on {self.port}"
            values = [_tally(Counter(_holding(s) for s in side.get(label, ()))) for side in (self.left, self.right)]
            detail = f"{self.truth} has {values[0]}; {self.port} has {values[1]}."
            self._add(f"{label} arranged", title, detail, values)
            if label in self.common:
                self._mark(label)

    def _ordered(self, shared: Sequence[str]) -> None:
        """Siblings that ran strictly one after the other on both sides, but the other way round.

        A trace cannot show that they had to, so this is a remark, or a review where one of them changes something.
        """
        families = defaultdict(list)
        for label in shared:
            [a, *more], [b, *others] = self.left[label], self.right[label]
            if not more and not others and _inside_parent(a) and _inside_parent(b):
                families[a.parent, b.parent].append((a, b))
        for pairs in families.values():
            ended, latest = sorted(pairs, key=lambda pair: -pair[0].end), None
            for a, b in sorted(pairs, key=lambda pair: pair[0].start):
                while ended and ended[-1][0].end <= a.start:
                    latest = max(latest or ended[-1][1], ended.pop()[1], key=lambda span: span.start)
                if latest and latest.start >= b.end:
                    self._swapped(latest.label, b.label)

    def _swapped(self, first: str, second: str) -> None:
        names = self._quoted(first), self._quoted(second)
        title = f"{names[1]} ran before {names[0]} on {self.port}, and after it on {self.truth}"
        if {self.sorts[first], self.sorts[second]} & {"write", "request"}:
            values = " then ".join(names), " then ".join(names[::-1])
            fix = "Keep the original's order. If the two are independent, triage this as expected."
            self._add(f"{first} before {second}", title, f"{title}.", values, fix, "review")
        else:
            self.remarks.append(f"{title}.")


def _above(span: Span) -> str:
    return span.parent.label if span.parent else TOP


def _inside_parent(span: Span) -> bool:
    """Only then is its clock good enough to tell an order."""
    parent = span.parent
    return parent is not None and parent.service == span.service and parent.start <= span.start < span.end <= parent.end


def _code(span: Span) -> str:
    rpc = attribute(span, "rpc.grpc.status_code", "rpc.response.status_code", "grpc.status.code").removesuffix(".0")
    if rpc:  # its HTTP status is 200 whatever happened
        return f"gRPC {GRPC_CODES.get(rpc, rpc.upper())}"
    http = attribute(span, "http.response.status_code", "http.status_code").removesuffix(".0")
    return http and f"HTTP {http}"


def _result(span: Span, *, coded: bool) -> str:
    code = f" ({_code(span)})" if coded and _code(span) else ""
    return ("an error" if span.error else "success") + code


def _holding(span: Span) -> str:
    return f"{'a failed' if span.error else 'a'} span with {plural(len(span.children), 'child', 'children')}"


def _tally(results: Counter[str]) -> str:
    if len(results) == 1:
        return next(iter(results))
    return ", ".join(f"{result} × {count:,}" for result, count in sorted(results.items())[:6]) or "none"


def _shape(forest: Forest, span: Span) -> Shape:
    """All that follows the key of a command such as Redis's is a value."""
    statement = forest.work[span].statement
    return Shape() if "command" in forest.aims[span] else shape_of(statement)
