"""HTTP exchanges as data: the same requests, with the same statuses and bodies."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any

from ....store.blobs import Blob
from ....store.records import Check, Difference, Mark, side_name
from ....store.secrecy.texts import CREDENTIAL_NAME
from ...config.data_rules import DataRules, Place, Rules
from ..data.diff import Diff, digest
from ..data.exact_json import dumps
from ..data.findings import Listed, blocked, describe, fail, listed, plural, remarks, unjudged
from ..data.oracle import read_both, too_deep
from .exchanges import NOT_RECORDED, Exchange, read_exchanges

AGAIN = "Record the HAR file again, with its content."
NO_BODY = {0, 204, 205, 304}  # statuses
HIDDEN = ("{cookie}", "{token}", "{cookie.word}", "{token.word}")  # what stands for a HAR file's credentials
_FRESH = re.compile(
    r"\d{4}-\d\d-\d\d[T ][\d:.]+|\b(?=[a-f-]*\d)[\da-f-]{10,}(?:\.\d+)?\b", re.IGNORECASE
)  # times and ids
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
        self.unjudged: list[str] = []
        self.unrecorded: list[str] = []
        self.withheld: dict[str, None] = {}  # members that held a credential's value, and are not named as one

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
        check = Check("data", self.sides, "pass", data={"remarks": said}, hides=self.unjudged)
        check.detail = f"{name}: {plural(len(routes), 'route')} gave the same statuses and bodies."
        for member in self.withheld:
            title = f"{member} was not compared, since each side has its own cookie or token there"
            fix = "If it is a credential, accept this or add it to `ignore` under [data]."
            check.differences.append(Difference("review", "http", f"{member} withheld", title, fix=fix))
            check.status, check.reason, check.detail = "blocked", "needs_person", f"{title}."
        if self.unrecorded:
            title = f"{name} lacks the answers to {plural(len(self.unrecorded), 'route')}"
            check.detail = f"{title}, such as {self.unrecorded[0][:200]}."
            check.differences += [Difference("blocked", "blocked", f"{name} bodies", title, check.detail, fix=AGAIN)]
            check.status, check.reason = "blocked", "missing_evidence"
        if self.found:
            check.detail = f"{name} has {plural(len(self.found), 'difference')}."
            fail(check, self.found, len(self.found), ["Request", "Path", *map(side_name, self.sides)], name)
        return check

    def _route(self, route: str, ours: list[Exchange], theirs: list[Exchange]) -> None:
        truth, port = map(side_name, self.sides)
        pairs = _pairs(ours, theirs)
        if len(ours) != len(theirs):
            counts = plural(len(ours), "request"), plural(len(theirs), "request")
            title = f"{route}: {counts[0]} became {len(theirs):,} on {port}"
            if not (ours and theirs):
                title = f"{'A missing' if ours else 'An extra'} request on {port}: {route}"
            self._add(route, "count", title, [counts], hides=not (ours and theirs))
            # Nothing is compared with an extra request, so accepting it accepts only what it did this time.
            self.found[-1].digest += sum({self._gist(extra) for extra in set(theirs) - {b for _, b in pairs}})
        requests, bodies, statuses, root = Diff(), Diff(), [], self.rules.root
        encodings, unseen = [], set()
        for a, b in pairs:
            for part in ("path", "query"):
                requests.add(a.request[part], b.request[part], root.member("request").member(part), part)
            sent = a.request["body"], b.request["body"]
            requests.add(*sent, root, "body")
            if a.encoding and b.encoding and a.encoding != b.encoding:
                encodings.append((a.encoding, b.encoding))
            if a.status != b.status:
                statuses.append((str(a.status or "no answer"), str(b.status or "no answer")))
                apart = a.status // 100 != b.status // 100 or NO_BODY & {a.status, b.status}
                answer = b.body if apart and b.body is not NOT_RECORDED else ""
                unseen.add(digest(self._sent(b), _FRESH.sub("", b.request["path"]), b.status, _lasting(answer, root)))
                if apart:
                    continue  # the bodies differ as a matter of course
            if NOT_RECORDED in (a.body, b.body) or (a.messages is NOT_RECORDED) != (b.messages is NOT_RECORDED):
                self.unrecorded += [route] * (route not in self.unrecorded[-1:])
            elif a.messages is not NOT_RECORDED:
                bodies.add(a.messages, b.messages, root)
            elif not (a.is_code and b.is_code):
                bodies.add(a.body, b.body, root)
                hidden = (path for path, value in _leaves(b.body, root) if value in HIDDEN)
                self.withheld |= {f"{route}: {path}": None for path in hidden if not CREDENTIAL_NAME.search(path)}
        if statuses:
            title = f"{route} answers {statuses[0][1]} on {port} but {statuses[0][0]} on {truth}"
            self._add(route, "status", title, statuses, hides=True)
            self.found[-1].digest += sum(unseen)  # accepting it accepts these requests and answers, and no others
        if encodings:
            title = f"{route} sends its body as {encodings[0][1]} on {port} but {encodings[0][0]} on {truth}"
            self._add(route, "encoding", title, sorted(set(encodings)), hides=False)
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
            self.unjudged += unjudged(diff, scope)

    def _gist(self, exchange: Exchange) -> int:
        """Of its status, and of what it sent if that may change something. A plain, successful read has none."""
        if exchange.route.startswith(("GET ", "HEAD ", "OPTIONS ")):
            return 0 if 0 < exchange.status < 400 else digest(exchange.status)
        return digest(exchange.status, self._sent(exchange))

    def _sent(self, exchange: Exchange) -> list[tuple[str, str]]:
        root, request = self.rules.root, exchange.request
        return sorted(
            _lasting(request["body"], root) + _lasting(request["query"], root.member("request").member("query"))
        )

    def _add(self, route: str, what: str, title: str, values: list[tuple[str, str]], *, hides: bool) -> None:
        marks = [Mark(side, value) for side, value in zip(self.sides, values[0], strict=True)]
        difference = Difference("divergence", "http", f"{route} {what}", title, f"{title}.", *values[0], marks=marks)
        rows = [[route, what, *pair] for pair in values]
        self.found.append(Listed(difference, rows, digest(sorted(values)), route * hides))


def _lasting(value: Any, place: Place) -> list[tuple[str, str]]:
    """What of it stays the same from one recording to the next."""
    return sorted((path, _FRESH.sub("", dumps(leaf))) for path, leaf in _leaves(value, place))


def _leaves(value: Any, place: Place) -> Iterator[tuple[str, Any]]:
    """The plain values that no rule ignores, with their paths."""
    if place.ignored:
        return
    if type(value) is dict:
        for name, member in value.items():
            yield from _leaves(member, place.member(name))
    elif type(value) is list:
        for at, entry in enumerate(value):
            yield from _leaves(entry, place.entry(at))
    else:
        yield place.path, value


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
