"""One problem is one finding: which of a side's failures follow from another. No twin is needed to tell."""

from collections.abc import Iterable

from ...store.records import Check, Difference, Evidence, Step
from ..cases.grammar import fill, quoted_in
from ..screens.names import THE_ALERT
from ..screens.text import contains
from .context import Context
from .side import Judged
from .twin.comparison import View
from .twin.consequences import traits
from .twin.ties import join

CHANGING = ("tap", "double_tap", "burst", "long_press", "type", "clear", "select", "check", "uncheck", "press")


def should_change(evidence: Evidence) -> bool:
    """Whether the last action was meant to do something. Scrolling and waiting may rightly leave a screen as it was."""
    return bool(evidence.actions) and evidence.actions[-1].verb in CHANGING


def tie_clauses(evidence: Evidence, judged: Judged, view: View) -> None:
    """An action that did nothing, led elsewhere or changed the wrong thing fails several clauses at once."""
    failures = _failures(judged.checks)
    if not failures or not evidence.actions:
        return
    if should_change(evidence) and view.unmoved:
        causes = [failure for _, failure in failures]
        failures[0][0].data["dead_action"] = True
    elif view.in_place or not any(clause.wanted and verdict.status == "pass" for clause, verdict, _ in judged.verdicts):
        # Something is missing or left over. Two wrong values alone may well be two problems.
        causes = [
            failure
            for clause, verdict, failure in judged.verdicts
            if failure and clause.kind in ("shown", "gone") and not (clause.wanted and verdict.seen)
        ]
    else:
        return
    for check, failure in failures if causes else ():
        join(check, failure, causes[0].subject)


def tie_to_earlier_failures(step: Step, side: str, judged: Judged, context: Context) -> None:
    """The same wrong amount again, a target that was already missed, and what comes after a dead action."""
    evidence, failures = step.evidence[side], _failures(judged.checks)
    missed = evidence.halt.target if evidence.halt and evidence.halt.reason == "element_not_found" else ""
    if not failures and not missed:
        return
    past = [(s.evidence[side], c) for s in context.history for c in s.checks if c.sides == (side,)]
    past = [(then, check) for then, check in past if check.oracle == "expectation"]
    known = [failure for _, failure in _failures(check for _, check in past)]
    for check, failure in failures:
        if cause := next((cause for cause in known if _traits(cause) & _traits(failure)), None):
            join(check, failure, cause.subject)
        if cause := _dead_action(past, failure.expected):
            join(check, failure, cause.subject)
        known.append(failure)
    if missed:
        latest = [failure for _, failure in _failures(check for _, check in past[-1:])]
        named = (failure for failure in latest if missed == THE_ALERT or contains(failure.expected, missed))
        if cause := _dead_action(past, missed) or next(named, None):
            judged.checks[0].follows = cause


def _dead_action(past: list[tuple[Evidence, Check]], about: str) -> Difference | None:
    """All that goes wrong after one follows from it until a check passes, and after that what is about its texts."""
    recovered, cause = False, None
    for then, check in reversed(past):
        if check.data.get("dead_action") and check.differences:
            named = (fill(text, then.variables) for text in quoted_in(then.do) + quoted_in(then.expect))
            if not recovered or any(contains(about, text) for text in named):
                cause = check.differences[0]
        recovered |= check.status == "pass"
    return cause


def _traits(failure: Difference) -> set[tuple[str, object]]:
    return traits([" ".join(quoted_in(failure.expected)), failure.seen])


def _failures(checks: Iterable[Check]) -> list[tuple[Check, Difference]]:
    own = (check for check in checks if check.oracle == "expectation")
    return [(check, found) for check in own for found in check.differences if found.kind == "failure"]
