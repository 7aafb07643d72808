"""What can be said of a spec only once all its steps are judged: checks that checked nothing, and gaps in the data."""

from collections import defaultdict
from collections.abc import Sequence

from ...store.records import Check, Evidence, Step
from ..judges.spec import SpecJudge
from .coverage import unexercised
from .deriving import Derived
from .form import Rule
from .steps import API
from .values import Undecided

NOT_EXERCISED = "Not exercised"


def blocked_step(judge: SpecJudge, name: str, problem: Undecided) -> Step:
    return Step(0, name, evidence={API: Evidence()}, checks=[judge.blocked(name, API, problem)])


class Tally:
    def __init__(self, judge: SpecJudge):
        self.judge = judge
        self._judged: dict[str, list[Derived]] = defaultdict(list)
        self._on_screen: dict[str, list[Derived]] = defaultdict(list)

    def add(self, step: Step, records: Sequence[Derived]) -> None:
        name = step.evidence[API].variables["check"]
        self._judged[name] += records
        self._on_screen[name] += records if len(step.evidence) > 1 else ()

    def unchecked(self) -> list[Step]:
        """A blocked step for each check that had nothing to go on."""
        problems = {rule.name: self._why_unchecked(rule) for rule in self.judge.spec.checks}
        return [blocked_step(self.judge, name, problem) for name, problem in problems.items() if problem]

    def _why_unchecked(self, rule: Rule) -> Undecided | None:
        records = self._judged[rule.name]
        if not rule.asks_api and not self.judge.platforms:
            return Undecided("It needs a screen, and the config has no side.", fix="Add a table such as [sides.web].")
        if not records:
            return Undecided("It applies to no record.", fix="Check `where` and `when`, or use a system that has some.")
        if not all(record.passed for record in records):
            return None
        if rule.holds and all(record.trace.vacuous for record in records):
            return Undecided("The list that it is about was always empty.", fix="Use a system that has such records.")
        if rule.screen and self.judge.platforms and not self._on_screen[rule.name]:
            return Undecided("No screen is stored for it.", fix="Run `twinrun verify` again.")
        return None

    def gaps(self) -> list[str]:
        """For a check with a screen, only the records that were looked at count."""
        found: dict[str, None] = {}
        for rule in self.judge.spec.checks:
            records = self._on_screen[rule.name] or self._judged[rule.name]
            if records := [record for record in records if not record.problem]:
                found |= dict.fromkeys(unexercised(self.judge.spec, rule, records))
        return list(found)


def closing_step(gaps: list[str]) -> Step:
    """Its presence also tells a re-grade that the spec was not cut short."""
    check = Check("coverage", (API,), "pass", data={"remarks": gaps} if gaps else {})
    return Step(0, "What the live data did not reach", evidence={API: Evidence()}, checks=[check], phase="cleanup")


def as_note(title: str, gap: str) -> str:
    return gap.replace(NOT_EXERCISED, f"{NOT_EXERCISED} by “{title}”", 1)
