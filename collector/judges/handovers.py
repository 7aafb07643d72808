"""Steps that end on a screen that is not the app's, but that the app asked for: a prompt, a sign-in tab, a picker.

Each platform has its own such screens, so they are never compared, and they say nothing of the app behind them.
"""

from dataclasses import replace

from ...store.records import Check, Evidence, Step
from ..cases.clauses import parse
from ..screens.elements import Screen
from ..screens.readers.helpers import is_a_helper, is_a_prompt
from .context import Context


def handed_over(step: Step, evidence: Evidence, screen: Screen, context: Context) -> bool:
    """Whether the step may end here: it expects something that a helper can show, or a later step goes on from it."""
    helper = is_a_helper(screen, context.pack.helpers)
    if not evidence.expect:
        return step.number < context.steps and (helper or is_a_prompt(screen))
    clauses = parse(evidence.expect)
    return helper and bool(clauses) and all(clause.kind == "shown" and clause.wanted for clause in clauses or ())


def unless_passed(check: Check, why: str) -> Check:
    """What a helper does not show may be in the app behind it."""
    if check.status == "pass" or check.wants_sweep:
        return check
    return replace(check, status="blocked", reason="unexpected_screen", detail=why, differences=[])
