"""The data oracle: two JSON documents, key by key."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ....store.blobs import Blob
from ....store.records import Check, side_name
from ...config.data_rules import DataRules, Rules
from .diff import Diff
from .exact_json import TOO_DEEP, BadJson, documents
from .findings import MOST_FINDINGS, blocked, describe, fail, listed, plural, remarks, unjudged

Read = TypeVar("Read")
NOTHING: tuple[object, ...] = (None, "", {}, [])


def read_both(
    read: Callable[[Blob], Read], blobs: Sequence[Blob], sides: Sequence[str], name: str, oracle: str, fix: str
) -> list[Read] | Check:
    """What each side holds, or else the blocked check that says which could not be read, and why."""
    found, problems = [], {}
    for side, blob in zip(sides, blobs, strict=True):
        try:
            found.append(read(blob))
        except BadJson as problem:
            problems[side] = f"{name} on {side_name(side)} cannot be compared: {problem}."
    title = f"{name} on {' and '.join(map(side_name, problems))} cannot be compared"
    return blocked(oracle, sides, title, " ".join(problems.values()), fix, list(problems)) if problems else found


def too_deep(sides: Sequence[str], name: str, fix: str) -> Check:
    return blocked("data", sides, f"{name} cannot be compared", f"{name} cannot be compared: {TOO_DEEP}.", fix)


def compare_data(left: Blob, right: Blob, sides: tuple[str, str], rules: DataRules, name: str) -> Check:
    fix = "Export it again as JSON, and check that nothing else is printed."
    both = read_both(documents, (left, right), sides, name, "data", fix)
    if isinstance(both, Check):
        return both
    truth, port = (both[0][0], both[1][0]) if len(both[0]) == len(both[1]) == 1 else both
    if truth in NOTHING and truth == port:  # what a broken exporter prints, on both sides alike
        title, fix = f"{name} holds nothing on either side", 'If it is truly empty, name it: {"items": []}.'
        detail = f"{title}, so there is nothing to compare."
        return blocked("data", sides, title, detail, f"Export the state. {fix}", sides)
    try:
        diff = Diff()
        diff.add(truth, port, Rules(rules).root)
        return _check(diff, sides, name)
    except RecursionError:
        return too_deep(sides, name, "Export a flatter document.")


def _check(diff: Diff, sides: tuple[str, str], name: str) -> Check:
    check = Check("data", sides, "pass", detail=f"{name} is the same.", data={"remarks": remarks(diff)})
    check.hides = unjudged(diff)
    if groups := list(diff.groups.values()):
        check.detail = f"{name} differs in {plural(diff.count, 'place')}."
        # A path names one problem in every file that has it; a whole document has only its file's name.
        found = [listed(g, describe(g, sides, "data", name * (g.path == "$"), name)) for g in groups[:MOST_FINDINGS]]
        fail(check, found, len(groups), ["Path", *map(side_name, sides)], name)
    return check
