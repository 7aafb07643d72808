"""Giving spans on both sides the same label where they do the same work, even under another name."""

from collections import defaultdict
from collections.abc import Sequence

from .forest import Forest
from .formats import Span

MOST_CANDIDATES = 30  # beyond this many new names in one place, none is taken for a renaming


class Labels:
    def __init__(self, forests: Sequence[Forest]):
        self.names: dict[str, str] = {}  # as a reader is told each label
        self.sorts: dict[str, str] = {}
        self.services = _renamed_services(forests)  # the truth's name to the port's
        self.replaced: dict[str, str] = {}  # the truth's label to the one that the port has in its place
        original = {new: old for old, new in self.services.items()}
        home = {root.service for root in forests[0].roots}
        for forest in forests:
            for span in forest.spans:
                work, service = forest.work[span], original.get(span.service, span.service)
                span.label = label = f"{work.name.lower()} @{service}"  # Zipkin writes names in lower case
                if label not in self.names:
                    self.names[label] = work.name if service in home or not service else f"{work.name} ({service})"
                    self.sorts[label] = work.sort
        self._find_replacements(*(forest.by_label() for forest in forests))

    def _find_replacements(self, left: dict[str, list[Span]], right: dict[str, list[Span]]) -> None:
        """From the top down, a label that only the truth has pairs with one that only the port has in its place."""
        gone, new = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for places, own, other in ((gone, left, right), (new, right, left)):
            for label in (label for label in own if label not in other):
                parent = own[label][0].parent
                places[parent.label if parent else ""].append(label)
        for above, olds in gone.items():  # parents come before their children
            news = new[self.replaced.get(above, above)]
            for old in olds if len(news) <= MOST_CANDIDATES else ():
                alone = len(olds) == len(news) == 1
                scores = {label: self._likeness(left[old], right[label], alone=alone) for label in news}
                if scores and scores[best := max(scores, key=scores.__getitem__)] > 0:
                    self.replaced[old] = best
                    news.remove(best)
                    for span in right[best]:
                        span.label = old

    def _likeness(self, ours: list[Span], theirs: list[Span], *, alone: bool) -> int:
        inside = [{child.label for span in spans[:50] for child in span.children} for spans in (ours, theirs)]
        if shared := len(inside[0] & inside[1]):
            return 2 + shared
        labels = ours[0].label, theirs[0].label
        stored = [self.sorts[label] in ("write", "query") for label in labels]
        if len(ours) != len(theirs) or stored[0] != stored[1] or bool(inside[0]) != bool(inside[1]):
            return 0
        words = [set(self.names[label].lower().split()) for label in labels]
        writes = all(self.sorts[label] == "write" for label in labels)
        return int(alone or (writes and bool(words[0] & words[1])))


def _renamed_services(forests: Sequence[Forest]) -> dict[str, str]:
    work: list[dict[str, set[str]]] = [defaultdict(set), defaultdict(set)]
    for forest, done in zip(forests, work, strict=True):
        for span in forest.spans:
            done[span.service].add(forest.work[span].name.lower())
    gone, new = ([service for service in own if service not in other] for own, other in (work, work[::-1]))
    renamed = {}
    for old in gone if len(new) <= MOST_CANDIDATES else ():
        best = max(new, key=lambda service: len(work[0][old] & work[1][service]), default=None)
        if best is not None and (work[0][old] & work[1][best] or len(gone) == len(new) == 1):
            renamed[old] = best
            new.remove(best)
    return renamed
