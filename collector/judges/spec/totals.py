"""What can be said of a spec only once all its steps are judged: checks that checked nothing, and gaps in the data."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ....store.blobs import Blob
from ....store.records import Check, Evidence, Step
from ...specs.coverage import unexercised, wrong_band
from ...specs.derived import Derived
from ...specs.form import SpecRule
from ...specs.steps import API
from ...specs.values import Undecided
from .oracle import SpecJudge


def blocked_step(judge: SpecJudge, name: str, problem: Undecided) -> Step:
    return Step(0, name, evidence={API: Evidence()}, checks=[judge.blocked(name, API, problem)])


class Tally:
    def __init__(self, judge: SpecJudge):
        self.judge = judge
        self._judged: dict[str, list[Derived]] = defaultdict(list)
        self._on_screen: dict[str, list[Derived]] = defaultdict(list)
        self._wrong_on_screen: set[tuple[str, str]] = set()
        self.unseen = Counter[str]()  # by check: records that have no step, since only a screen could judge them
        self.doubted = Counter[str]()  # by check: records that are right in the API, and passed on no screen

    def add(self, step: Step, records: Sequence[Derived]) -> None:
        name = step.evidence[API].variables["check"]
        self._judged[name] += records
        statuses = {step.result(side).status for side in step.evidence if side != API}
        self._on_screen[name] += records if statuses else ()
        self.doubted[name] += bool(statuses and "pass" not in statuses and all(record.passed for record in records))
        if "fail" in statuses:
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

    def _why_unchecked(self, rule: SpecRule) -> Undecided | None:
        records = self._judged[rule.name]
        if not rule.asks_api and not self.judge.platforms:
            return Undecided("It needs a screen, and the config has no side.", fix="Add a table such as [sides.web].")
        looked, total = self._looks(rule)
        if not total:
            return Undecided("It applies to no record.", fix="Check `where` and `when`, or use a system that has some.")
        if not all(record.passed for record in records):
            return None
        if rule.holds and all(record.trace.vacuous for record in records):
            return Undecided("The list that it is about was always empty.", fix="Use a system that has such records.")
        due = total if total <= self.judge.spec.sample else 1
        if rule.screen and self.judge.platforms and looked < due and not self.doubted[rule.name]:
            detail = f"No screen is stored for {total - looked:,} of its {total:,} records."
            return Undecided(detail, fix="Run `twinrun verify` again.")
        return None

    def _looks(self, rule: SpecRule) -> tuple[int, int]:
        """How many records were looked at on screen, and how many the check applies to."""
        return len(self._on_screen[rule.name]), len(self._judged[rule.name]) + self.unseen[rule.name]

    def gaps(self) -> list[str]:
        """For a check with a screen, only the records that were looked at count."""
        found: dict[str, None] = {}
        for rule in self.judge.spec.checks:
            looked, total = self._looks(rule)
            if 0 < looked < total:
                found[f"Not exercised: {rule.name} on screen, for {total - looked:,} of {total:,} records."] = None
                if looked < self.judge.spec.sample:  # it gave up, perhaps short of the thresholds
                    continue
            records = self._on_screen[rule.name] or self._judged[rule.name]
            if records := [record for record in records if not record.problem]:
                found |= dict.fromkeys(unexercised(self.judge.spec, rule, records))
        return list(found)


def closing_step(remarks: list[str], spare: dict[str, Blob]) -> Step:
    """Its presence also tells a re-grade that the spec was not cut short. `spare` holds replies that no step does."""
    check = Check("coverage", (API,), "pass", data={"remarks": remarks} if remarks else {})
    evidence = {API: Evidence(attachments=spare)}
    return Step(0, "Sum up what the live data reached", evidence=evidence, checks=[check], phase="cleanup")


def as_note(title: str, remark: str) -> str:
    return f"“{title}”: {remark}"
