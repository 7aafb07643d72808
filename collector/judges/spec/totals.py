"""What can be said of a spec only once all its steps are judged: checks that checked nothing, and gaps in the data."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations

from ....store.blobs import Blob
from ....store.records import Check, Difference, Evidence, Step
from ...specs.coverage import unexercised, wrong_band
from ...specs.currencies import may_be_one
from ...specs.derived import Derived
from ...specs.form import SpecRule
from ...specs.steps import API
from ...specs.values import Undecided
from .oracle import SpecJudge
from .screen import CURRENCY_FIX


def blocked_step(judge: SpecJudge, name: str, problem: Undecided) -> Step:
    return Step(0, name, evidence={API: Evidence()}, checks=[judge.blocked(name, API, problem)])


class Tally:
    def __init__(self, judge: SpecJudge):
        self.judge = judge
        self._judged: dict[str, list[Derived]] = defaultdict(list)
        self._on_screen: dict[str, list[Derived]] = defaultdict(list)
        self._wrong_on_screen: set[tuple[str, str]] = set()
        self._unstated: dict[str, set[str]] = defaultdict(set)  # currencies that were shown, with nothing to check by
        self.unseen = Counter[str]()  # by check: records that have no step, since only a screen could judge them
        self.doubted = Counter[str]()  # by check: records that are right in the API, and blocked on every screen

    def add(self, step: Step, records: Sequence[Derived]) -> None:
        name = step.evidence[API].variables["check"]
        self._judged[name] += records
        statuses = {step.result(side).status for side in step.evidence if side != API}
        self._on_screen[name] += records if statuses else ()
        self.doubted[name] += statuses == {"blocked"} and all(record.passed for record in records)
        if step.twin != "diverged":  # which has its own finding
            self._unstated[name] |= {sign for check in step.checks if (sign := check.data.get("unstated currency"))}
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
        steps = [blocked_step(self.judge, name, problem) for name, problem in problems.items() if problem]
        return steps + [self._partial(rule) for rule in self._sampled()]

    def _sampled(self) -> list[SpecRule]:
        """The checks of which `sample` left records out."""
        sample = self.judge.spec.sample
        looks = [(rule, *self._looks(rule)) for rule in self.judge.spec.checks]
        return [rule for rule, looked, total in looks if sample and 0 < looked < total and total > sample]

    def _partial(self, rule: SpecRule) -> Step:
        """It passes only once a person has accepted that a sample of this size is enough."""
        (looked, total), spec = self._looks(rule), self.judge.spec
        subject, title = f"{spec.key} {rule.name} sample", f"Partial: {rule.name} was checked on a sample of screens"
        detail = f"{total - looked:,} of {total:,} records were not looked at."
        fix = "Remove `sample` to check them all, or triage this as expected."
        review = Difference("review", "spec", subject, title, detail, fix=fix)
        check = Check("spec", (API,), "blocked", "needs_person", detail, differences=[review])
        check.digests = {subject: f"sample of {spec.sample}"}
        return Step(0, f"{rule.name}: the screens outside the sample", evidence={API: Evidence()}, checks=[check])

    def _why_unchecked(self, rule: SpecRule) -> Undecided | None:
        records = self._judged[rule.name]
        if not rule.asks_api and not self.judge.platforms:
            return Undecided("It needs a screen, and the config has no side.", fix="Add a table such as [sides.web].")
        looked, total = self._looks(rule)
        if not total:
            return Undecided("It applies to no record.", fix="Check `where` and `when`, or use a system that has some.")
        signs = sorted(self._unstated[rule.name])
        if not all(may_be_one(*pair) for pair in combinations(signs, 2)):
            detail = f"Its screens show {' and '.join(signs)}, and nothing says which is right where."
            return Undecided(detail, "ambiguous_step", CURRENCY_FIX)
        if not all(record.passed for record in records):
            return None
        if rule.holds and all(record.trace.vacuous for record in records):
            return Undecided("The list that it is about was always empty.", fix="Use a system that has such records.")
        due = total if total <= (self.judge.spec.sample or total) else 1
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
            if signs := " and ".join(sorted(self._unstated[rule.name])):
                found[f"Not exercised: whether {signs} is the currency of {rule.name}. {CURRENCY_FIX}"] = None
            if 0 < looked < total:
                found[f"Not exercised: {rule.name} on screen, for {total - looked:,} of {total:,} records."] = None
                if looked < (self.judge.spec.sample or total):  # it gave up, perhaps short of the thresholds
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
