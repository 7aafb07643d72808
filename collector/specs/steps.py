"""A spec's step is one check on one record, or on many where no screen is looked at.

Its `api` evidence holds the replies that all records share, the replies of its own records, and which those are.
"""

import json
from collections.abc import Iterable, Sequence

from ...store.blobs import Blob
from ...store.records import Evidence, Step
from ..cases.grammar import fill
from ..screens.text import shorten
from .derived import Derived
from .form import Spec, SpecRule
from .records import Reading, in_address
from .replies import packed

API = "api"  # the side that the API's results are under


def record_name(spec: Spec, key: str) -> str:
    """Such as "order 17". A name as short as `s` is for formulas, and tells a reader nothing."""
    return key and f"{spec.record_name if len(spec.record_name) > 2 else 'record'} {shorten(key)}"


def step_title(spec: Spec, rule: SpecRule, keys: Sequence[str]) -> str:
    which = record_name(spec, keys[0]) if len(keys) == 1 else "the other records, in the API"
    return f"{rule.name}: {which}" if which else rule.name


def replies_of(reading: Reading, records: Iterable[Derived]) -> dict[str, Blob]:
    own = {(reply.role, reply.url): reply for record in records for reply in record.replies}
    return {"shared replies": reading.blob, "replies": packed(reading.book.base, own.values())}


def step_for(records: Sequence[Derived]) -> Step:
    """A step that holds the evidence for these records, which are of one check and one reading."""
    rule, reading, keys = records[0].rule, records[0].reading, [record.key for record in records]
    attachments = {"records": Blob.of(json.dumps(keys).encode(), "application/json")} | replies_of(reading, records)
    evidence = Evidence(variables={"check": rule.name}, attachments=attachments)
    return Step(0, step_title(reading.spec, rule, keys), evidence={API: evidence})


def route(derived: Derived, side: str, platform: str) -> list[str]:
    """How a side gets to the record's screen, as written steps."""
    screen = derived.rule.screen
    assert screen
    link = screen.link(side, platform)
    return [f'Open the link "{in_address(link, derived.texts or {})}"'] * bool(link) + screen.steps


def described_route(derived: Derived, side: str, platform: str) -> str:
    role = derived.reading.spec.role_for(derived.rule)
    steps = ", then ".join(fill(step, derived.texts or {}) for step in route(derived, side, platform))
    return f"{role and f'As {role}: '}{steps or 'Start the app'}"
