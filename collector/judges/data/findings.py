"""Putting changes in data into words. State, HTTP bodies and golden answers all read the same way."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any

from ....store.records import Check, Difference, Mark, side_name
from .diff import ABSENT, Change, Diff, Group
from .exact_json import dumps

MOST_FINDINGS = 200  # for one check; any more are one further finding
MOST_ROWS = 400
WIDTH = 120

TYPES = {bytes: "a number", str: "text", bool: "true or false", dict: "an object", list: "a list", type(None): "null"}
_FRESH = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d|[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-")


def shown(value: Any, width: int = WIDTH) -> str:
    return "absent" if value is ABSENT else _cut(_legible(dumps(_head(value))), width)


def both_shown(left: Any, right: Any) -> tuple[str, str]:
    """Two long values are shown from just before the place where they part."""
    if type(left) is type(right) and type(left) in (str, list):
        texts = dumps(left), dumps(right)
        alike = next((n for n, (a, b) in enumerate(zip(*texts, strict=False)) if a != b), 0)
        start = max(0, alike - 20) if max(map(len, texts)) > WIDTH else 0
        ours, theirs = (_cut("…" * bool(start) + _legible(text[start : start + WIDTH + 1]), WIDTH) for text in texts)
        return ours, theirs
    return shown(left), shown(right)


def _head(value: Any, depth: int = 8) -> Any:
    """Enough of a value to fill a line."""
    if type(value) is dict:
        return {name: _head(member, depth - 1) for name, member in islice(value.items(), 30)} if depth else b"{...}"
    if type(value) is list:
        return [_head(entry, depth - 1) for entry in value[:50]] if depth else b"[...]"
    return value[:1000] if type(value) is str else value


def _legible(text: str) -> str:
    """A no-break space must not look like the space that it differs from."""
    return text if text.isprintable() else "".join(c if c.isprintable() else dumps(c, ascii=True)[1:-1] for c in text)


def _cut(text: str, width: int) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def describe(group: Group, sides: Sequence[str], family: str, scope: str = "", where: str = "") -> Difference:
    """`scope` is part of the finding's identity; `where` only says where the first example was seen."""
    first, (truth, port) = group.examples[0], map(side_name, sides)
    expected, seen = both_shown(first.left, first.right)
    thing = _name(group.path if group.count > 1 else first.path, scope)
    title = {
        "value": f"{thing} is {_cut(seen, 50)} on {port} but {_cut(expected, 50)} on {truth}",
        "missing": f"{thing} is missing on {port}",
        "extra": f"{thing} is only on {port}",
        "order": f"{thing} is in another order on {port}",
        "renamed": f"{thing} is named {seen} on {port}",
    }[group.sort]
    if group.sort == "value" and group.count > 1:
        title = f"{thing} differs on {port} in {group.count:,} places"
    detail = f"{where and f'{where}: '}{_name(first.path)} is {expected} on {truth} and {seen} on {port}."
    if group.sort == "renamed":
        detail = f"{where and f'{where}: '}{first.path} on {truth} is named {seen} on {port}."
    detail += f" It is the first of {group.count:,}." * (group.count > 1)
    subject = " ".join(filter(None, (scope, group.path, "" if group.sort == "value" else group.sort)))
    marks = [Mark(sides[0], expected), Mark(sides[1], seen)]
    return Difference("divergence", family, subject, title, detail, expected, seen, _fix(group), marks)


def _name(path: str, scope: str = "") -> str:
    if path == "$":
        return scope or "the value"
    return f"{scope}: {_cut(path, 200)}" if scope else _cut(path, 200)


def _fix(group: Group) -> str:
    first = group.examples[0]
    if group.sort == "order":
        return f"Sort it as the original does. If order does not matter, name {group.path} under [data.keys]."
    if group.sort == "renamed":
        return f"Name it {shown(first.left)}, as the original does."
    if group.sort != "value":
        return "Null and absent differ: write it as the original does." if None in (first.left, first.right) else ""
    if type(first.left) is not type(first.right):
        return f"The original has {TYPES[type(first.left)]} here, and the port has {TYPES[type(first.right)]}."
    if type(first.left) is str and _FRESH.match(first.left) and _FRESH.match(first.right):
        return f"If this is new on every run, add {group.path} to `ignore` under [data]."
    gaps = {_gap(change) for change in group.examples}
    if gaps == {"noise"}:
        return f"This is floating-point noise. Use decimals, or give {group.path} a [data.tolerance]."
    if gaps == {"last digit"} and (group.count > 1 or "." in shown(first.left) + shown(first.right)):
        return "It is out by one in the last digit. Check the rounding: ties (to even, or up), and binary floats."
    return ""


def _gap(change: Change) -> str:
    try:
        left, right = (Decimal(v.decode() if type(v) is bytes else v) for v in (change.left, change.right))
        if 0 < abs(left - right) < max(abs(left), abs(right)).scaleb(-12) and left % 1 + right % 1:
            return "noise"
        unit = Decimal(1).scaleb(min(int(number.as_tuple().exponent) for number in (left, right)))
        return "last digit" if abs(left - right) == unit else ""
    except (ArithmeticError, TypeError, ValueError):
        return ""


@dataclass
class Listed:
    """A difference, with what its check keeps of it."""

    difference: Difference
    rows: list[list[str]]  # of the key table
    digest: int  # of all its values, where its words give only the first. Triage accepts these and no others
    hides: str = ""  # subjects that begin so could not be compared, and so are not shown to be fixed
    count: int = 0  # of its values, of which `rows` may be only the first


def listed(group: Group, difference: Difference, leads: Sequence[list[str]] = (), scope: str = "") -> Listed:
    """`leads` are the first cells of each example's row."""
    pairs = zip(group.examples, leads or [[]] * len(group.examples), strict=True)
    rows = [[*lead, change.path, *both_shown(change.left, change.right)] for change, lead in pairs]
    whole = group.sort != "extra" and any(type(c.left) in (dict, list) or c.right is ABSENT for c in group.examples)
    hides = f"{scope} {group.path}".strip() if whole and group.sort != "order" else ""
    return Listed(difference, rows, group.digest, hides, group.count)


def fail(check: Check, found: Sequence[Listed], total: int, columns: list[str], scope: str) -> None:
    """Fail the check with the first of its `total` differences, and a key table in which each has its share."""
    found = found[:MOST_FINDINGS]
    rows = [(one.difference.subject, row) for one in found for row in one.rows[: MOST_ROWS // len(found)]]
    check.status, check.reason = "fail", None
    check.differences += capped([one.difference for one in found], total, scope)
    check.data["table"] = {"columns": columns, "rows": [row for _, row in rows], "subjects": [of for of, _ in rows]}
    check.data["table"]["counts"] = {one.difference.subject: one.count or len(one.rows) for one in found}
    check.digests = {one.difference.subject: f"{one.digest:x}" for one in found}
    check.hides += [one.hides for one in found if one.hides]


def capped(differences: list[Difference], total: int, scope: str) -> list[Difference]:
    """The first of `total` differences. The rest are `blocked`, so that nobody can accept what nobody has seen."""
    if total <= MOST_FINDINGS:
        return differences
    title = f"{scope}: {total - MOST_FINDINGS:,} more differences are not listed"
    rest = Difference("blocked", "blocked", f"{scope} more", title, fix="Fix the listed differences, and check again.")
    return [*differences[:MOST_FINDINGS], rest]


def remarks(*diffs: Diff) -> list[str]:
    """What the rules hid, so that a pass says what it rests on."""
    ignored, tolerated = sorted({rule for diff in diffs for rule in diff.ignored}), sum(d.tolerated for d in diffs)
    said = [f"Differences were ignored at {', '.join(ignored)}."] if ignored else []
    return said + [f"{plural(tolerated, 'number')} differed within the tolerance."] * bool(tolerated)


def unjudged(diff: Diff, scope: str = "") -> list[str]:
    """The subjects that still differ where a rule ignores them, and so are not fixed."""
    return [f"{scope} {path}".strip() for path in sorted(diff.unjudged)]


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def blocked(
    oracle: str, sides: Sequence[str], title: str, detail: str, fix: str, unreadable: Sequence[str] = ()
) -> Check:
    """The title is its identity, so an exporter that is broken in every step is one finding."""
    found = Difference("blocked", "blocked", f"missing_evidence {title}", title, detail, fix=fix)
    data = {"unreadable": list(unreadable)}
    return Check(oracle, tuple(sides), "blocked", "missing_evidence", detail, differences=[found], data=data)
