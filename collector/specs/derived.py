"""What one check comes to for one record, from the specification and the API's replies alone."""

from dataclasses import dataclass, field
from typing import Any

from .access import Proof, decide_access
from .form import SpecRule
from .formulas.evaluation import Trace
from .formulas.syntax import formula
from .records import Reading, Scope
from .replies import ApiReply, Replies
from .values import Undecided, number, same, show, truth


@dataclass(slots=True)
class Derived:
    rule: SpecRule
    key: str
    reading: Reading
    applies: bool = True
    values: dict[str, Any] = field(default_factory=dict)  # under "specification" and "API", as far as they are known
    texts: dict[str, str] | None = None  # for the screen's placeholders; None when there is nothing to look for
    breach: str = ""  # how the API departs from the specification
    problem: Undecided | None = None
    trace: Trace = field(default_factory=Trace)
    replies: list[ApiReply] = field(default_factory=list)  # those fetched for this record alone
    joined: bool = False

    @property
    def passed(self) -> bool:
        return not self.breach and not self.problem

    @property
    def facts(self) -> object:
        """Equal for two readings unless something that the check depends on has changed."""
        return self.applies, self.values, self.texts, self.breach, str(self.problem), self.trace.lines


def derive(rule: SpecRule, key: str, reading: Reading, book: Replies, proofs: dict[str, Proof]) -> Derived:
    derived = Derived(rule, key, reading)
    scope = Scope(reading, None, book)
    try:
        scope.record, each = reading.records.get(key), reading.spec.for_each
        conditions = filter(None, (each.where if each else None, rule.when))
        derived.applies = key in reading.records and all(truth(scope.value(written, Trace())) for written in conditions)
        if derived.applies:
            _work_out(derived, scope, proofs)
    except Undecided as problem:
        derived.problem = problem
    derived.replies, derived.joined = list(scope.replies.values()), scope.joined
    return derived


def _work_out(derived: Derived, scope: Scope, proofs: dict[str, Proof]) -> None:
    rule, values, trace = derived.rule, derived.values, derived.trace
    if rule.expected:
        values["specification"] = scope.value(rule.expected, trace)
    elif rule.api:
        values["API"] = scope.value(rule.api, trace)
    if rule.screen:
        derived.texts = scope.texts(rule.screen.texts)
    if rule.expected and rule.api:
        own = Trace()  # its comparisons are not the specification's thresholds
        values["API"] = scope.value(rule.api, own)
        trace.lines |= own.lines
        if not same(values["specification"], values["API"], scope.reading.shared.spend, number(rule.tolerance)):
            derived.breach = (
                f"it gives {show(values['API'])} where the specification gives {show(values['specification'])}"
            )
    elif rule.holds:
        own = Trace()
        holds = scope.value(rule.holds, own)
        # Good data keeps away from an invariant's bounds, so only the thresholds of `derive` are worth reaching.
        parts = set(formula(rule.holds).texts.values())
        own.compared = {pair for pair in own.compared if pair[0].comparison not in parts}
        trace.add(own)
        if not isinstance(holds, bool):
            raise Undecided(
                f"`holds` gives {show(holds)}, not true or false.", "ambiguous_step", "Compare it with something."
            )
        derived.breach = "" if holds else f"{formula(rule.holds).written} does not hold"
    elif rule.can_get or rule.cannot_get:
        derived.breach = decide_access(rule, scope, proofs, trace)
