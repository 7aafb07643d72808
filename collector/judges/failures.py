"""An action that did nothing is one finding, with all that then fails for want of it. No twin is needed to tell."""

from ...store.records import Check, Difference, Evidence, Step
from ..cases.grammar import fill, quoted_in
from ..screens.text import contains
from .context import Context
from .side import Judged
from .ties import join
from .twin import View

# Scrolling and waiting may rightly leave a screen as it was.
MEANT_TO_CHANGE = ("tap", "double_tap", "long_press", "type", "clear", "select", "check", "uncheck", "press")


def tie_to_dead_action(evidence: Evidence, judged: Judged, view: View) -> None:
    """Make one finding of a failed step's clauses, if its action changed nothing."""
    failures = _failures(judged.checks)
    if failures and evidence.actions and evidence.actions[-1].verb in MEANT_TO_CHANGE and view.unmoved:
        for check, failure in failures:
            join(check, failure, failures[0][1].subject)
            check.data["dead_action"] = True


def tie_to_earlier_failure(step: Step, side: str, judged: Judged, context: Context) -> None:
    """What goes wrong after a dead action follows from it: everything until a check passes, then what it named."""
    lost = [check for check in judged.checks if check.oracle == "action" and check.reason == "element_not_found"]
    failures, evidence, recovered = _failures(judged.checks), step.evidence[side], False
    for past in reversed(context.history) if lost or failures else ():
        own = [check for check in past.checks if check.sides == (side,) and check.oracle == "expectation"]
        if dead := _failures([check for check in own if check.data.get("dead_action")]):
            cause, then = dead[0][1].subject, past.evidence[side]
            named = [fill(text, then.variables) for text in quoted_in(then.do) + quoted_in(then.expect)]
            for check, failure in failures:
                if not recovered or any(contains(failure.expected, text) for text in named):
                    join(check, failure, cause)
            for check in lost:
                if not recovered or any(contains(fill(evidence.do, evidence.variables), text) for text in named):
                    check.data["follows"] = cause
        recovered |= any(check.status == "pass" for check in own)


def _failures(checks: list[Check]) -> list[tuple[Check, Difference]]:
    own = (check for check in checks if check.oracle == "expectation")
    return [(check, found) for check in own for found in check.differences if found.kind == "failure"]
