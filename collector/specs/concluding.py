"""What can be said of a spec only once all its steps are judged: checks that checked nothing, and gaps in the data."""

from collections import defaultdict
from collections.abc import Sequence

from ...store.records import Check, Evidence, Step
from ..judges.spec import SpecJudge
from .coverage import unexercised, wrong_band
from .deriving import Derived
from .form import Rule
from .steps import API
from .values import Undecided


def blocked_step(judge: SpecJudge, name: str, problem: Undecided) -> Step:
    return Step(0, name, evidence={API: Evidence()}, checks=[judge.blocked(name, API, problem)])


class Tally:
    def __init__(self, judge: SpecJudge):
        self.judge = judge
        self._judged: dict[str, list[Derived]] = defaultdict(list)
        self._on_screen: dict[str, list[Derived]] = defaultdict(list)
        self._wrong_on_screen: set[tuple[str, str]] = set()

    def add(self, step: Step, records: Sequence[Derived]) -> None:
        name = step.evidence[API].variables["check"]
        self._judged[name] += records
        self._on_screen[name] += records if len(step.evidence) > 1 else ()
        if any(step.result(side).status == "fail" for side in step.evidence if side != API):
            self._wrong_on_screen |= {(name, record.key) for record in records}

    def bands(self) -> list[str]:
        """One finding shows one record. This says how far the fault reaches."""
        found = []
        for name, records in self._judged.items():
            wrong = [r for r in records if r.breach or (name, r.key) in self._wrong_on_screen]
            others = self._on_screen[name] if any(not record.breach for record in wrong) else records
            right = [r for r in others if r.passed and (name, r.key) not in self._wrong_on_screen]
            if band := wrong_band(wrong, right):
                found.append(f"{name} is wrong for {band}, and right for every other record that was checked.")
        return found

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


def closing_step(remarks: list[str]) -> Step:
    """Its presence also tells a re-grade that the spec was not cut short."""
    check = Check("coverage", (API,), "pass", data={"remarks": remarks} if remarks else {})
    return Step(0, "Sum up what the live data reached", evidence={API: Evidence()}, checks=[check], phase="cleanup")


def as_note(title: str, remark: str) -> str:
    return f"“{title}”: {remark}"
