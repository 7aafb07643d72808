"""One reading of the API for a spec: its records, and the value of every name for each of them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any
from urllib.parse import quote

from ...store.blobs import Blob
from ..cases.grammar import fill, placeholders_in
from .form import Request, Spec
from .formulas.evaluation import Evaluation, Shared, Trace
from .formulas.syntax import formula
from .paging import all_items
from .replies import ApiReply, Replies, linked, packed
from .values import Undecided, plain

KEYS = ("id", "uuid", "_id", "key", "slug", "code", "sku", "name")
WORK_A_RECORD, WORK_AN_ITEM = 1000, 200  # operations that the budget grows by, so that it grows with the job


class Reading:
    """`book` holds the replies that all records share: the list, and requests that depend on no record."""

    def __init__(self, spec: Spec, variables: Mapping[str, str], book: Replies):
        self.spec, self.variables, self.book = spec, variables, book
        self.shared = Shared(frozenset({*variables, *spec.needs} - spec.per_record), spec.rounding)
        self.common = Scope(self, None, book)

    @cached_property
    def _listed(self) -> dict[str, Any] | Undecided:
        each = self.spec.for_each
        if each is None:
            return {"": None}
        try:
            listed = self.common.requested(each, self.spec.owner) or []
            self.shared.work_left += WORK_A_RECORD * len(listed)
            found, seen = {}, Counter[str]()
            for position, record in enumerate(listed, 1):
                key = self._key(record, position)
                seen[key] += 1
                found[key if seen[key] == 1 else f"{key} ({seen[key]})"] = record
        except Undecided as problem:
            return problem
        return found

    @property
    def records(self) -> dict[str, Any]:
        """By key. A spec with no `for_each` has one, which is empty. Raises `Undecided`."""
        if isinstance(self._listed, Undecided):
            raise self._listed.with_traceback(None)
        return self._listed

    def _key(self, record: Any, position: int) -> str:
        if self.spec.for_each and self.spec.for_each.key:
            return plain(Scope(self, record, self.book).value(self.spec.for_each.key, Trace()))
        names = [record.get(name) for name in KEYS] if isinstance(record, dict) else []
        return next((plain(name) for name in names if isinstance(name, str | int) and name != ""), f"#{position}")

    def read_all(self) -> None:
        """Fetch all that records share now, so that it is from one moment, and `blob` is complete."""
        with suppress(Undecided):
            self.records  # noqa: B018
        for name in self.spec.requests:
            with suppress(Undecided):
                if name not in self.spec.per_record:
                    self.common.lookup(name, Trace())

    @cached_property
    def blob(self) -> Blob:
        return packed(self.book.base, self.book.replies.values())


class Scope:
    """The names of a spec, for one record. Each is worked out when it is first needed."""

    def __init__(self, reading: Reading, record: Any, book: Replies):
        self.reading, self.record, self.book = reading, record, book
        self.replies: dict[tuple[str, str], ApiReply] = {}  # those of this record alone
        self.joined = False  # it used more than the record, so its values are from more than one moment
        self._known: dict[str, tuple[Any, Trace] | Undecided] = {}

    def value(self, written: str, trace: Trace) -> Any:
        read = formula(written)
        self.joined |= not read.uses.isdisjoint(self.reading.spec.fetched)
        return Evaluation(read, self.lookup, self.reading.shared, trace).result()

    def lookup(self, name: str, trace: Trace) -> Any:
        spec, common = self.reading.spec, self.reading.common
        if name == spec.record_name:
            return self.record
        if name not in spec.needs:
            return self.reading.variables[name]
        if name not in spec.per_record and self is not common:
            return common.lookup(name, trace)
        if name not in self._known:
            try:
                self._known[name] = self._work_out(name)
            except Undecided as problem:
                self._known[name] = problem
        if isinstance(known := self._known[name], Undecided):
            raise known.with_traceback(None)
        trace.add(known[1])
        return known[0]

    def _work_out(self, name: str) -> tuple[Any, Trace]:
        spec, trace = self.reading.spec, Trace()
        if request := spec.requests.get(name):
            return self.requested(request, spec.role_for(request)), trace
        value = trace.lines[name] = self.value(spec.derive[name], trace)
        return value, trace

    def texts(self, templates: Iterable[str], variables: Iterable[str] = ()) -> dict[str, str]:
        """The value of each placeholder that the spec defines. Other names are left to whoever sends them."""
        known = {self.reading.spec.record_name, *self.reading.spec.needs, *variables}
        found = {}
        for name in (name for template in templates for name in placeholders_in(template)):
            root, *fields = name.split(".")
            if root in known:
                written = root + "".join(f"[{field!r}]" for field in fields)
                if (value := self.value(written, Trace())) in (None, ""):
                    raise Undecided(f"{{{name}}} is empty.", fix="Leave such records out with `where` or `when`.")
                found[name] = plain(value)
        return found

    def address(self, template: str) -> str:
        texts = self.texts([template], self.reading.variables)
        if template[1:-1] in texts and self.reading.spec.record_name:  # a link that the API gave
            return linked(ApiReply("", f"{self.book.base.rstrip('/')}/"), texts[template[1:-1]])
        return self.book.address(in_address(template, texts))

    def get(self, role: str, url: str) -> ApiReply:
        reply = self.replies[role, url] = self.book.get(role, url)
        self.joined = True
        return reply

    def requested(self, request: Request, role: str) -> Any:
        reply = self.get(role, self.address(request.get))
        if request.optional and reply.status == 404:
            return None
        value = all_items(request, reply.url, lambda url: self.get(role, url)) if request.items else reply.data
        self.reading.shared.work_left += WORK_AN_ITEM * _size(value)
        return value


def _size(value: Any) -> int:
    parts = value.values() if isinstance(value, dict) else [value]
    return sum(len(part) for part in parts if isinstance(part, list)) + 1


def in_address(template: str, texts: Mapping[str, str]) -> str:
    """A value stays one piece of an address, whatever it holds."""
    if template[1:-1] in texts:
        return quote(texts[template[1:-1]], safe="%/:?=&#@+,;")
    return fill(template, {name: quote(text, safe="", errors="replace") for name, text in texts.items()})
