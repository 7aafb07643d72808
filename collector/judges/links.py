"""One problem is one finding: a failure and the difference on its element, and what follows once a case goes astray."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...store.records import Check, Difference, Evidence, Mark, Step, side_name
from ..screens.pages import Spot, mark_spots, readable
from ..screens.search import read
from ..screens.text import contains
from .context import Context
from .places import place_of
from .side import Judged
from .twin.view import View

CHANGING = ("tap", "double_tap", "burst", "long_press", "type", "clear", "select", "check", "uncheck", "press")


def should_change(evidence: Evidence) -> bool:
    """Whether the last action was meant to do something. Scrolling and waiting may rightly leave a screen as it was."""
    return bool(evidence.actions) and evidence.actions[-1].verb in CHANGING


def join(check: Check, difference: Difference, cause: Difference) -> None:
    """Put a difference into another's finding. Its own is then hidden, which history must not take for fixed."""
    if (difference.family, difference.subject, difference.place) != (cause.family, cause.subject, cause.place):
        check.hides.append(difference.subject)
        difference.family, difference.subject, difference.place = cause.family, cause.subject, cause.place


def _failures(checks: Iterable[Check]) -> list[tuple[Check, Difference]]:
    own = (check for check in checks if check.oracle == "expectation")
    return [(check, found) for check in own for found in check.differences if found.kind == "failure"]


def link_sides(sides: dict[str, Judged]) -> None:
    """Gives each failure its place. One that is on both sides, or on the only one that can tell, is one."""
    frames = [judged.page.frame for judged in sides.values() if judged.page]
    for judged in sides.values():
        spots = {id(failed): verdict.spots for _, verdict, failed in judged.verdicts}
        for _, failure in _failures(judged.checks):
            failure.place = place_of(frames, next(iter(spots.get(id(failure), ())), None))
    if len(sides) < 2:
        return
    left, right = sides.values()
    for (clause, _, ours), (other, _, theirs) in zip(left.verdicts, right.verdicts, strict=False):
        if clause.written == other.written and ours and theirs:
            join(right.checks[-1], theirs, ours)
        elif clause.written == other.written and len(left.verdicts) == 1:
            for check in (left.checks[-1], right.checks[-1]):
                check.follows = (ours or theirs) if check.reason == "missing_evidence" else None


def follow_dead_action(step: Step, side: str, judged: Judged, context: Context) -> None:
    """All that fails on a side after an action that did nothing follows from it, until an expectation passes again."""
    evidence, failures = step.evidence[side], _failures(judged.checks)
    past = [c for earlier in context.history for c in earlier.checks if (c.oracle, c.sides) == ("expectation", (side,))]
    latest = _failures(past[-1:])
    cause = next((failure for check, failure in latest if check.apart), None)
    if failures and not cause and _did_nothing(evidence, judged, context):
        cause = failures[0][1]
    for check, failure in failures if cause else ():
        assert cause
        join(check, failure, cause)
        check.apart = True
    if evidence.halt and evidence.halt.reason == "element_not_found":  # what was expected, and missed, cannot be tapped
        missed = (failure for _, failure in latest if contains(failure.expected, evidence.halt.target))
        judged.checks[0].follows = cause or next(missed, None)


def _did_nothing(evidence: Evidence, judged: Judged, context: Context) -> bool:
    start = should_change(evidence) and (readable(evidence.aimed_on(evidence.actions[-1])) or readable(evidence.before))
    return bool(start and judged.page and View("", judged.page, context.pack, earlier=[start]).unmoved)


def link_failures(step: Step, sides: dict[str, Judged], twin: Check) -> None:
    """Pass against fail always diverges. It is one finding with the difference on its element, if there is one."""
    differences = [difference for difference in twin.differences if difference.kind != "expected"]
    parted = next((d for d in differences if d.sort in ("no_effect", "other_screen")), None)
    for (side, own), (other, theirs) in zip(sides.items(), reversed(sides.items()), strict=True):
        numbers = {id(failure): number for number, (_, _, failure) in enumerate(own.verdicts)}
        for check, failure in _failures(own.checks):
            passed = theirs.checks[-1].oracle == "expectation" and theirs.checks[-1].status == "pass"
            proof: Sequence[Spot] = ()
            if id(failure) in numbers and len(theirs.verdicts) == len(own.verdicts):  # a model's verdict has no clause
                verdict = theirs.verdicts[numbers[id(failure)]][1]
                proof, passed = verdict.spots, verdict.status == "pass"
            if not passed and (theirs.checks[-1].status == "fail" or not parted):
                continue  # it fails on both, whatever else differs
            assert theirs.page
            marks = [
                *failure.marks,
                mark_spots(other, read(proof), proof) if proof else theirs.page.frame.mark(other, ""),
            ]
            cause = next((d for d in differences if _on_one_element(d.marks, marks)), parted)
            if cause:
                join(check, failure, cause)
                cause.kind, cause.expected = "divergence", failure.expected
            else:
                marks.sort(key=lambda mark: twin.sides.index(mark.side))
                title = f"On {side_name(side)} only: {failure.title}"
                twin.differences.append(replace(failure, kind="divergence", title=title, marks=marks, sort="verdict"))
            twin.status, twin.reason = "fail", None
        if parted and own.page and not own.page.frame.shown:  # nothing can be checked on a blank screen
            for check in own.checks:
                check.follows = parted if check.reason == "missing_evidence" else None


def _on_one_element(ours: Sequence[Mark], theirs: Sequence[Mark]) -> bool:
    return any(a.overlaps(b) for a in ours for b in theirs if not a.dashed or not b.boxes or b.dashed)


def follow_parting(step: Step, context: Context) -> None:
    """Once the sides have gone different ways, what differs belongs to that finding, until they agree again."""
    earlier = next((c for past in reversed(context.history) for c in past.checks if c.oracle == "twin"), None)
    cause = (
        next((d for d in earlier.differences if d.kind == "divergence"), None) if earlier and earlier.apart else None
    )
    if cause is None:
        return
    twin = next((check for check in step.checks if check.oracle == "twin"), None)
    diverging = {(d.subject, d.place) for d in twin.differences if d.kind == "divergence"} if twin else set()
    for check in step.checks:
        for difference in check.differences:
            if difference.kind != "expected" and (difference.subject, difference.place) in diverging:
                join(check, difference, cause)
        if twin is None and check.reason in ("unexpected_screen", "element_not_found"):
            check.follows = cause
    if twin and diverging:
        twin.apart = True
