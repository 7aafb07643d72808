"""HTTP exchanges as data: the same requests, with the same statuses and bodies."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from ....store.blobs import Blob
from ....store.records import Check, Difference, Mark, side_name
from ...config.data_rules import DataRules, Rules
from ..data.diff import Diff, digest
from ..data.exact_json import dumps
from ..data.findings import Listed, blocked, describe, fail, listed, plural, remarks
from ..data.oracle import read_both, too_deep
from .exchanges import NOT_RECORDED, Exchange, read_exchanges

AGAIN = "Record the HAR file again, with its content."
# Requests to one route pair up by the first of these that they share. Concurrent ones come in any order.
LIKENESSES: tuple[Callable[[Exchange], Hashable], ...] = (
    lambda exchange: dumps(exchange.request),
    lambda exchange: dumps([exchange.request["path"], sorted(exchange.request["query"].items())]),
    lambda exchange: exchange.request["path"],
    lambda exchange: None,
)


def compare_exchanges(left: Blob, right: Blob, sides: tuple[str, str], rules: DataRules, name: str) -> Check:
    both = read_both(read_exchanges, (left, right), sides, name, "data", AGAIN)
    try:
        return both if isinstance(both, Check) else Traffic(sides, Rules(rules)).check(both, name)
    except RecursionError:
        return too_deep(sides, name, "Leave that request out.")


class Traffic:
    def __init__(self, sides: tuple[str, str], rules: Rules):
        self.sides, self.rules = sides, rules
        self.found: list[Listed] = []
        self.diffs: list[Diff] = []
        self.unrecorded: list[str] = []

    def check(self, both: Sequence[list[Exchange]], name: str) -> Check:
        # A port's code differs by nature, so it matters only where it failed to load.
        code = {e.route for side in both for e in side if e.is_code}
        code -= {e.route for side in both for e in side if e.status // 100 not in ((2, 3) if e.is_code else (3,))}
        routes: dict[str, tuple[list[Exchange], list[Exchange]]] = defaultdict(lambda: ([], []))
        for side, exchanges in enumerate(both):
            for exchange in (exchange for exchange in exchanges if exchange.route not in code):
                routes[exchange.route][side].append(exchange)
        if not routes:
            title = f"{name} holds only scripts, styles and fonts"
            return blocked("data", self.sides, title, f"{title}.", AGAIN, self.sides)
        for route, (ours, theirs) in routes.items():
            self._route(route, ours, theirs)
        said = remarks(*self.diffs) + [f"Scripts, styles and fonts were left out ({len(code)})."] * bool(code)
        check = Check("data", self.sides, "pass", data={"remarks": said})
        check.detail = f"{name}: {plural(len(routes), 'route')} gave the same statuses and bodies."
        if self.unrecorded:
            title = f"{name} lacks the answers to {plural(len(self.unrecorded), 'route')}"
            check.detail = f"{title}, such as {self.unrecorded[0][:200]}."
            check.differences = [Difference("blocked", "blocked", f"{name} bodies", title, check.detail, fix=AGAIN)]
            check.status, check.reason = "blocked", "missing_evidence"
        if self.found:
            check.detail = f"{name} has {plural(len(self.found), 'difference')}."
            fail(check, self.found, len(self.found), ["Request", "Path", *map(side_name, self.sides)], name)
        return check

    def _route(self, route: str, ours: list[Exchange], theirs: list[Exchange]) -> None:
        truth, port = map(side_name, self.sides)
        if len(ours) != len(theirs):
            counts = plural(len(ours), "request"), plural(len(theirs), "request")
            title = f"{route}: {counts[0]} became {len(theirs):,} on {port}"
            if not (ours and theirs):
                title = f"{'A missing' if ours else 'An extra'} request on {port}: {route}"
            self._add(route, "count", title, [counts], hides=not (ours and theirs))
        requests, bodies, statuses, root = Diff(), Diff(), [], self.rules.root
        for a, b in _pairs(ours, theirs):
            for part in ("path", "query"):
                requests.add(a.request[part], b.request[part], root.member("request").member(part), part)
            sent = a.request["body"], b.request["body"]
            requests.add(*sent, root, "body")
            if a.status != b.status:  # the bodies then differ as a matter of course
                statuses.append((str(a.status or "no answer"), str(b.status or "no answer")))
            elif a.body is NOT_RECORDED or b.body is NOT_RECORDED:
                self.unrecorded += [route] * (route not in self.unrecorded[-1:])
            elif not (a.is_code and b.is_code):
                bodies.add(a.body, b.body, root)
        if statuses:
            title = f"{route} answers {statuses[0][1]} on {port} but {statuses[0][0]} on {truth}"
            self._add(route, "status", title, statuses, hides=True)
        for group in requests.groups.values():
            group.examples = [
                c if c.source == "body" else c._replace(path=f"$.request.{c.source}{c.path[1:]}")
                for c in group.examples
            ]
        for diff, scope in ((requests, f"The request {route}"), (bodies, route)):
            for group in diff.groups.values():
                difference = describe(group, self.sides, "http", scope, scope)
                self.found.append(listed(group, difference, [[scope]] * len(group.examples), scope))
            self.diffs.append(diff)

    def _add(self, route: str, what: str, title: str, values: list[tuple[str, str]], *, hides: bool) -> None:
        marks = [Mark(side, value) for side, value in zip(self.sides, values[0], strict=True)]
        difference = Difference("divergence", "http", f"{route} {what}", title, f"{title}.", *values[0], marks=marks)
        rows = [[route, what, *pair] for pair in values]
        self.found.append(Listed(difference, rows, digest(sorted(values)), route * hides))


def _pairs(ours: list[Exchange], theirs: list[Exchange]) -> list[tuple[Exchange, Exchange]]:
    paired: dict[Exchange, Exchange] = {}
    for likeness in LIKENESSES:
        taken, free = set(paired.values()), defaultdict[Hashable, deque[Exchange]](deque)
        for exchange in (exchange for exchange in theirs if exchange not in taken):
            free[likeness(exchange)].append(exchange)
        for exchange in (exchange for exchange in ours if exchange not in paired):
            if waiting := free.get(likeness(exchange)):
                paired[exchange] = waiting.popleft()
    return [(exchange, paired[exchange]) for exchange in ours if exchange in paired]
