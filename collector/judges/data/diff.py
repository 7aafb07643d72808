"""Finding where two JSON values differ. The left is the truth."""

import hashlib
import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise, zip_longest
from operator import ne
from typing import Any, Literal, NamedTuple

from ...config.data_rules import Place, step
from .exact_json import dumps

ABSENT: Any = type("Absent", (), {"__repr__": lambda self: "absent"})()
EXAMPLES = 20  # kept for each path; the rest are only counted
IDENTIFIERS = ("id", "_id", "uuid", "key", "sku", "code", "slug", "name", "title")

Sort = Literal["value", "missing", "extra", "order", "renamed"]
Pair = tuple[int | None, int | None]
Trail = tuple[Any, ...]  # (the trail so far, one more key), written out only where there is a change


class Change(NamedTuple):
    path: str  # with its positions
    left: Any
    right: Any
    source: Any  # the fixture or exchange that it was seen in


@dataclass
class Group:
    """All the changes of one sort at one path: one wrong rule."""

    path: str
    sort: Sort
    count: int = 0
    sources: list[Any] = field(default_factory=list)  # the fixtures or exchanges that show it
    latest: int = 0
    examples: list[Change] = field(default_factory=list)
    digest: int = 0  # of every change, in whatever order they came


class Diff:
    def __init__(self) -> None:
        self.groups: dict[tuple[str, Sort], Group] = {}
        self.count = 0
        self.ignored: set[str] = set()  # the rules that hid something
        self.unjudged: set[str] = set()  # the paths at which they did
        self.tolerated = 0
        self._source: Any = None
        self._asked: Any = None
        self._added = 0

    def add(self, left: Any, right: Any, place: Place, source: Any = None, asked: Any = None) -> bool:
        """Compare two values, which may be answers to what was `asked`, and say whether they differ."""
        before, self._source, self._asked = self.count, source, asked
        self._added += 1
        self._walk(left, right, place, ())
        return self.count > before

    def _walk(self, left: Any, right: Any, place: Place, trail: Trail) -> None:
        if left == right:
            return
        kind = type(left) if type(left) is type(right) else None
        if place.ignored:
            self.ignored.add(place.ignored)
            self.unjudged.add(place.path)
        elif kind is dict and not _unrelated(left, right, place):
            self._objects(left, right, place, trail)
        elif kind is list:
            self._lists(left, right, place, trail)
        elif kind is not bytes or not self._same_number(left, right, place):
            sort: Sort = "extra" if left is ABSENT else "missing" if right is ABSENT else "value"
            self._note(sort, left, right, place, trail)

    def _note(self, sort: Sort, left: Any, right: Any, place: Place, trail: Trail) -> None:
        group = self.groups.get((place.path, sort)) or self.groups.setdefault(
            (place.path, sort), Group(place.path, sort)
        )
        self.count += 1
        group.count += 1
        if group.latest != self._added:
            group.sources.append(self._source)
            group.latest = self._added
        change = Change(_written(trail), left, right, self._source)
        group.digest += digest(self._asked, *change[:3])
        if len(group.examples) < EXAMPLES:
            group.examples.append(change)

    def _same_number(self, left: bytes, right: bytes, place: Place) -> bool:
        try:
            truth, seen = Decimal(left.decode()), Decimal(right.decode())
            if truth == seen:
                return True
            close = place.tolerance is not None and place.tolerance.allows(truth, seen)
        except ArithmeticError:  # an exponent of a billion
            return False
        self.tolerated += close
        return close

    def _objects(self, left: dict[str, Any], right: dict[str, Any], place: Place, trail: Trail) -> None:
        inner = place.entry if _named_by_ids(left or right) else place.member
        added = {} if left.keys() == right.keys() else {name: None for name in right if name not in left}
        respelt = {_spelling(name): name for name in added if not inner(name).ignored}
        for name, value in left.items():
            other = right.get(name, ABSENT)
            if value == other:
                continue
            if other is ABSENT and not inner(name).ignored and (new := respelt.pop(_spelling(name), None)):
                self._note("renamed", name, new, inner(name), (trail, name))
                other = right[new]
                del added[new]
            self._walk(value, other, inner(name), (trail, name))
        for name in added:
            self._walk(ABSENT, right[name], inner(name), (trail, name))

    def _lists(self, left: list[Any], right: list[Any], place: Place, trail: Trail) -> None:
        member = _identifier(left, right, place) if place.key is None else place.key
        pairs, moved = _pair(left, right, member, place)
        for i, j in pairs:
            a, b = ABSENT if i is None else left[i], ABSENT if j is None else right[j]
            if a != b:
                index, entry = (j or 0, b) if i is None else (i, a)
                self._walk(a, b, place.entry(index), (trail, index if member == "*" else (index, member, entry)))
        if not all(place.entry(index).ignored for index in moved):
            names = [[entry if member == "*" else _at(entry, member) for entry in side] for side in (left, right)]
            self._note("order", names[0], names[1], place, trail)


def digest(*values: Any) -> int:
    return int.from_bytes(hashlib.sha256(ascii(values).encode()).digest()[:8])


def _unrelated(left: dict[str, Any], right: dict[str, Any], place: Place) -> bool:
    """An error in place of an answer is one difference, and not one for each member of either."""
    if not left.keys().isdisjoint(right) or _named_by_ids(left or right):
        return False
    names = [_spelling(name) for name in (*left, *right) if not place.member(name).ignored]
    return len(names) == len(set(names)) > 3


def _written(trail: Trail) -> str:
    steps = []
    while trail:
        trail, key = trail
        if isinstance(key, tuple):
            index, member, entry = key
            name = _at(entry, member)
            steps.append(step(index) if name is ABSENT else f"[{member}={dumps(name)[:60]}]")
        else:
            steps.append(step(key))
    return "$" + "".join(reversed(steps))


def _spelling(name: str) -> str:
    return name.replace("_", "").replace("-", "").lower()


_ID = re.compile(r"^\d|[-_:]\d+$|\d.*\d.*\d|^[a-zA-Z]\d+$").search


def _named_by_ids(members: dict[str, Any]) -> bool:
    """An object such as {"u17": …, "u18": …} is a list in all but name."""
    if all(_ID(name[:80]) for name in members):
        return True
    first = next(iter(members.values()))
    alike = (type(value) is dict and value.keys() == first.keys() for value in members.values())
    return len(members) >= 8 and type(first) is dict and all(alike)


def _at(entry: Any, member: str) -> Any:
    if type(entry) is dict and member in entry:
        return entry[member]
    for name in member.split("."):
        entry = entry.get(name, ABSENT) if type(entry) is dict else ABSENT
    return entry


def _identifier(left: list[Any], right: list[Any], place: Place) -> str:
    """A member that names the entries of both lists, or `*` when only their whole value does."""
    for member in IDENTIFIERS if left and type(left[0]) is dict else ():
        if member in left[0] and not place.entry(0).member(member).ignored:
            names = [{n for entry in side if type(n := _at(entry, member)) in (str, bytes)} for side in (left, right)]
            if (len(names[0]), len(names[1])) == (len(left), len(right)) and names[0] & names[1]:
                return member
    return "*"


def _pair(left: list[Any], right: list[Any], member: str, place: Place) -> tuple[list[Pair], list[int]]:
    """Which entries to compare with which, and the left indexes of those that moved."""
    if place.key is None and member == "*" and len(left) == len(right) and sum(map(ne, left, right)) == 1:
        return [(n, n) for n in range(len(left))], []
    ours, theirs = _identities(left, member, place), _identities(right, member, place)
    if place.key is not None:
        return _by_key(ours, theirs, left, right, place), []
    pairs, moved = _in_order(ours, theirs)
    if member != "*":  # another name on much the same entry is a changed name; otherwise it is another entry
        both = ((i, j) for i, j in pairs if i is not None and j is not None and ours[i] != theirs[j])
        apart = {(i, j) for i, j in both if not _alike(left[i], right[j])}
        pairs = [half for i, j in pairs for half in ([(i, None), (None, j)] if (i, j) in apart else [(i, j)])]
    return pairs, moved


def _alike(left: Any, right: Any) -> bool:
    same = sum(right.get(name, ABSENT) == value for name, value in left.items())
    return bool(2 * same >= len(left) - 1)


def _identities(entries: list[Any], member: str, place: Place) -> list[Hashable]:
    if member == "*":
        return [_essence(entry, place.entry(index)) for index, entry in enumerate(entries)]
    return [dumps(name) if type(name := _at(entry, member)) in (dict, list) else _plain(name) for entry in entries]


def _plain(value: Any) -> Any:
    """1.50 and 1.5 are one number. This only guides pairing, so a float will do, except for long ids."""
    if type(value) is not bytes or value == b"NaN" or (len(value) > 15 and value.isdigit()):
        return value
    return float(value).hex().encode()


def _essence(value: Any, place: Place) -> Hashable:
    """What is left of a value without the parts that rules let differ."""
    kind = type(value)
    if place.ignored or (kind is bytes and place.tolerance):
        return None
    if kind is dict:
        inner = ((name, member, place.member(name)) for name, member in value.items())
        return hash(frozenset([(name, _essence(member, at)) for name, member, at in inner if not at.ignored]))
    if kind is list:
        entries = [_essence(entry, place.entry(index)) for index, entry in enumerate(value)]
        return hash(tuple(entries) if place.key is None else frozenset(entries))
    return _plain(value)  # type: ignore[no-any-return]


def _ascending(entries: list[Any], place: Place) -> dict[int, Hashable]:
    """Each entry's essence by its index, in the order of the numbers that a tolerance leaves out of it."""
    order = sorted(range(len(entries)), key=lambda n: _tolerated(entries[n], place.entry(n)))
    return {n: _essence(entries[n], place.entry(n)) for n in order}


def _tolerated(value: Any, place: Place) -> list[float]:
    if place.ignored:
        return []
    if type(value) is dict:
        return [n for name in sorted(value) for n in _tolerated(value[name], place.member(name))]
    if type(value) is list:
        return sorted(n for index, entry in enumerate(value) for n in _tolerated(entry, place.entry(index)))
    return [float(value)] if type(value) is bytes and place.tolerance else []


def _matches(ours: dict[int, Hashable], theirs: dict[int, Hashable]) -> dict[int, int]:
    """Each left index to the first free right index of the same identity."""
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for j, identity in theirs.items():
        free[identity].append(j)
    return {i: free[identity].popleft() for i, identity in ours.items() if free.get(identity)}


def _by_key(
    ours: list[Hashable], theirs: list[Hashable], left: list[Any], right: list[Any], place: Place
) -> list[Pair]:
    """Entries in any order. Among those that share a key, equal ones pair first, from the smallest numbers up."""
    rest, matched = [dict(enumerate(ours)), dict(enumerate(theirs))], dict[int, int]()
    if len(set(ours)) < len(ours) or len(set(theirs)) < len(theirs):
        matched = _matches(_ascending(left, place), _ascending(right, place))
        for i, j in matched.items():
            del rest[0][i], rest[1][j]
    matched |= _matches(*rest)
    taken = set(matched.values())
    return [(i, matched.get(i)) for i in range(len(ours))] + [(None, j) for j in range(len(theirs)) if j not in taken]


def _in_order(ours: list[Hashable], theirs: list[Hashable]) -> tuple[list[Pair], list[int]]:
    """Pair entries so that one insertion is one change."""
    straight: list[Pair] = list(zip_longest(range(len(ours)), range(len(theirs))))
    if ours == theirs:
        return straight, []
    shortest = min(len(ours), len(theirs))
    head = next((n for n in range(shortest) if ours[n] != theirs[n]), shortest)
    tail = next((n for n in range(shortest - head) if ours[-1 - n] != theirs[-1 - n]), shortest - head)
    matched = _matches(*({n: side[n] for n in range(head, len(side) - tail)} for side in (ours, theirs)))
    matched |= {n: n for n in range(head)} | {len(ours) - 1 - n: len(theirs) - 1 - n for n in range(tail)}
    steady = _longest_rise(sorted(matched.items()))
    moved = sorted(matched.keys() - {i for i, _ in steady})
    # Values that changed in place can match others by chance, and would then look moved.
    unequal = sum(a != b for a, b in zip_longest(ours, theirs, fillvalue=ABSENT))
    unmatched = max(len(ours), len(theirs)) - len(matched)
    if unmatched and unequal <= unmatched + len(moved):
        return straight, []
    pairs: list[Pair] = list(matched.items())
    taken = set(matched.values())
    for (i0, j0), (i1, j1) in pairwise([(-1, -1), *steady, (len(ours), len(theirs))]):
        if i1 - i0 > 1 or j1 - j0 > 1:
            lefts, rights = range(i0 + 1, i1), range(j0 + 1, j1)
            pairs += zip_longest([i for i in lefts if i not in matched], [j for j in rights if j not in taken])
    return sorted(pairs, key=lambda pair: pair[1] or 0 if pair[0] is None else pair[0]), moved


def _longest_rise(pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs that are in the same order on both sides."""
    ends: list[int] = []
    chains: list[Trail] = []
    for pair in pairs:
        at = bisect_left(ends, pair[1])
        ends[at : at + 1] = [pair[1]]
        chains[at : at + 1] = [(chains[at - 1] if at else (), pair)]
    found, chain = [], chains[-1] if chains else ()
    while chain:
        chain, pair = chain
        found.append(pair)
    return found[::-1]
