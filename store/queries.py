"""Runs, cases and findings as reports read them. Every report counts through here, so they cannot disagree."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from .blame import CAUSES, SEVERITIES, weighed
from .database import Row, Store
from .gate import excused_cases, spread_in
from .history import EARLIER, IN_ORDER, KINDS, sightings_of
from .records import Side
from .values import values_of

# A case's state is one of these. Marked cases are counted apart, and never as passed.
FAILING = ("fail", "diverged", "blocked", "review", "unfinished")
PASSING = ("pass", "flaky")
EXCUSED = ("accepted", "known")
MARKED = ("manual", "observe", "quarantined")
STATES = FAILING + EXCUSED + PASSING + MARKED

STATE = """
case
    when mark != '' then mark
    when outcome = 'pass' then iif(flaky, 'flaky', 'pass')
    when outcome = 'blocked' and max(cases.steps, 1) > (
        select count(*) from attempts join steps on attempt_id = attempts.id
        where case_id = cases.id and final and phase = 'step'
    ) then 'unfinished'
    else outcome
end
"""

CASES = f"""
select cases.id, key, title, steps, file, line, tags, seconds, outcome, {STATE} as state,
    (select count(*) from attempts where case_id = cases.id) as attempts
from cases where run_id = ? and not elsewhere order by position, id
"""

# Passes that deserve a second look.
REMARKS = """
with last as (
    select steps.id, case_id, title, steps.number from steps
    join attempts on attempts.id = attempt_id and final join cases on cases.id = case_id where steps.run_id = ?
)
select case_id, title, number, 'weak check' as sort, min(json_extract(data, '$.remarks[0]')) as text
from last join checks on step_id = last.id where instr(data, '"weak": true') and json_valid(data) group by last.id
union all
select case_id, title, number, 're-learned', min(text)
from last join actions on step_id = last.id and verb = 'relearn' group by last.id
order by 1, 3
"""

PROBLEMS = """
select case_id, cases.title, tags, finding_id, phase, steps.number, min(steps.id)
from steps
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
join differences on step_id = steps.id
where steps.run_id = ? and finding_id is not null group by case_id, finding_id order by position, steps.id
"""

# A fixed finding has no difference in its run, and is told in the words of its last one.
LAST_SEEN = """
select sightings.* from sightings join runs on runs.id = run_id
where finding_id = :finding_id and difference_id is not null
order by (started, run_id) < (select started, id from runs where id = :run_id) desc, started desc, run_id desc
limit 1
"""


@dataclass(slots=True)
class CaseReport:
    id: int
    key: str
    title: str
    steps: int  # planned
    file: str
    line: int
    tags: list[str]
    seconds: float
    outcome: str
    state: str
    attempts: int


@dataclass(slots=True)
class Sighting:
    """How a finding stood in a run, in the words of the occurrence that shows it best."""

    id: str
    run_id: int
    state: str  # new, known, returned or fixed
    kind: str
    occurrences: int
    cases: int
    severity: str
    at_fault: str | None  # a side's name, or "both"
    cause: str | None  # how that is known
    good_step_id: int | None
    mark: str  # of its cases, where none of them counts
    owner: str
    triage: dict[str, Any] | None
    difference: Row
    spread: bool = False  # it is known, but not at these places

    @property
    def title(self) -> str:
        return str(self.difference["title"])

    @property
    def accepted(self) -> bool:
        """Whether a person's decision stops it failing the run."""
        return bool(self.triage and self.triage["accepted"])

    @property
    def counts(self) -> bool:
        """Whether it is held against the app."""
        return not self.accepted and not self.mark

    @property
    def lapsed(self) -> bool:
        """It was accepted with other values, or until an earlier day."""
        return bool(self.triage and _lapsed(self.triage))

    @property
    def news(self) -> bool:
        return not self.accepted and (self.state != "known" or self.lapsed or self.spread)

    @property
    def rank(self) -> tuple[int, ...]:
        """Sorts what most needs attention first."""
        kind = max(1, KINDS.index(self.kind))  # a failure and a divergence weigh the same
        gravity = SEVERITIES.index(self.severity), kind, (*CAUSES, None).index(self.cause)
        return self.accepted, bool(self.mark), *gravity, self.state == "known", self.difference["id"]


def sighting(store: Store, row: dict[str, Any]) -> Sighting:
    """From a row of the `sightings` table. A fixed one is told as it was last seen."""
    [last] = [row] if row["difference_id"] else store.rows(LAST_SEEN, row)
    [difference] = store.rows("select * from differences where id = ?", [last["difference_id"]])
    return Sighting(
        id=row["finding_id"],
        **{name: row[name] for name in ("run_id", "state", "kind", "occurrences", "cases")},
        **{name: last[name] for name in ("at_fault", "cause", "good_step_id", "mark", "owner")},
        severity=last["severity"] or "major",
        triage=json.loads(row["triage"] or "null"),
        difference=difference,
    )


class RunReport:
    """How a run went."""

    def __init__(self, store: Store, row: Row):
        self.store, self.row = store, row
        self.only_new: bool = row["fail_on"] == "new"  # findings that earlier runs had do not fail it
        self.id: int = row["id"]
        self.app: str = row["app"]
        self.kind: str = row["kind"]
        self.status: str = row["status"]
        self.started: str = row["started"]
        self.seconds: float | None = row["seconds"]
        self.regrade_of: int | None = row["regrade_of"]
        self.line: tuple[str, str, str] = row["app"], row["kind"], row["labels"]  # history compares within one

    @classmethod
    def of(cls, store: Store, run_id: int) -> "RunReport":
        return cls(store, store.rows("select * from runs where id = ?", [run_id])[0])

    def afresh(self) -> "RunReport":
        """A copy to read much through and then drop, so that a year of cases is never in memory at once."""
        return RunReport(self.store, self.row)

    @cached_property
    def original(self) -> "RunReport":
        """The run that gathered the evidence: its date is when a finding was seen, and its command sees it again."""
        return RunReport.of(self.store, self.regrade_of) if self.regrade_of else self

    @property
    def flips(self) -> list[dict[str, Any]]:
        return list(json.loads(self.row["flips"]))

    @property
    def labels(self) -> dict[str, str]:
        return dict(json.loads(self.row["labels"]))

    @property
    def notes(self) -> list[str]:
        return list(json.loads(self.row["notes"]))

    @cached_property
    def sides(self) -> list[Side]:
        query = "select name, platform, device, os, build from sides where run_id = ? order by id"
        return [Side(*row) for row in self.store.rows(query, [self.id])]

    @cached_property
    def previous(self) -> int | None:
        """The last run that history compares this one with."""
        found: int | None = self.store.value(f"{EARLIER} order by runs.started desc, runs.id desc", {"run": self.id})
        return found

    @cached_property
    def sighting_rows(self) -> list[dict[str, Any]]:
        if self.status == "running":  # nothing is stored yet, and nothing is fixed until the end
            seen = [row for row in sightings_of(self.store, self.id) if row["state"] != "fixed"]
            return [row | {"triage": None, "owner": ""} for row in weighed(self.store, self.id, seen)]
        return [dict(row) for row in self.store.rows("select * from sightings where run_id = ?", [self.id])]

    @cached_property
    def sightings(self) -> list[Sighting]:
        found = (
            replace(sighting(self.store, row), spread=row["finding_id"] in self.spread) for row in self.sighting_rows
        )
        return sorted(found, key=lambda one: one.rank)

    @cached_property
    def spread(self) -> set[str]:
        """The known findings that `--fail-on new` does not let through."""
        known = {row["finding_id"] for row in self.sighting_rows if row["state"] == "known" and not _accepted(row)}
        return spread_in(self.store, self.id, known) if known and self.only_new else set()

    @cached_property
    def findings(self) -> list[Sighting]:
        return [found for found in self.sightings if found.state != "fixed"]

    @property
    def fixed(self) -> list[Sighting]:
        return [found for found in self.sightings if found.state == "fixed"]

    @cached_property
    def neighbours(self) -> dict[str, tuple[str | None, str | None]]:
        """The findings before and after each one."""
        ids = [found.id for found in self.findings]
        return dict(zip(ids, zip([None, *ids], [*ids[1:], None], strict=False), strict=False))

    @cached_property
    def changes(self) -> Counter[str]:
        """How many findings are new, known, returned and fixed. Those that are accepted count as that alone."""
        return Counter("accepted" if _accepted(row) else row["state"] for row in self.sighting_rows)

    @cached_property
    def values(self) -> dict[str, set[str]]:
        """For each finding, the fingerprints that `triage` accepts."""
        return values_of(self.store, self.id)

    @cached_property
    def cases_of(self) -> dict[str, dict[int, str]]:
        """For each finding, the ids and titles of the cases that showed it."""
        found = defaultdict[str, dict[int, str]](dict)
        for row in self.problems:
            found[row["finding_id"]][row["case_id"]] = row["title"]
        return found

    @cached_property
    def problems(self) -> list[Row]:
        """Each finding of each case, with the first step that showed it."""
        return self.store.rows(PROBLEMS, [self.id])

    @cached_property
    def _excused(self) -> dict[int, str]:
        rows = self.sighting_rows
        accepted = {row["finding_id"] for row in rows if _accepted(row)}
        # One that was accepted with other values, or until an earlier day, is news again.
        changed = {row["finding_id"] for row in rows if row["triage"] and _lapsed(json.loads(row["triage"]))}
        known = {row["finding_id"] for row in rows if row["state"] == "known" and self.only_new} - changed
        return excused_cases(self.store, self.id, accepted, known - self.spread)

    @cached_property
    def cases(self) -> list[CaseReport]:
        """Those that are this run's to do, in the suite's order."""
        cases = [CaseReport(*row) for row in self.store.rows(CASES, [self.id])]
        for case in cases:
            case.tags = json.loads(str(case.tags)) if str(case.tags) != "[]" else []
            if case.state in FAILING[:-1]:
                case.state = self._excused.get(case.id, case.state)
        return cases

    @cached_property
    def counts(self) -> dict[str, int]:
        """Cases by state, worst first."""
        if self._excused:
            counted = Counter(case.state for case in self.cases)
        else:
            query = f"select {STATE} as state, count(*) from cases where run_id = ? and not elsewhere group by 1"
            counted = Counter({row[0]: row[1] for row in self.store.rows(query, [self.id])})
        return {state: counted[state] for state in STATES if counted[state]}

    def count(self, states: tuple[str, ...]) -> int:
        return sum(self.counts.get(state, 0) for state in states)

    @property
    def counted(self) -> int:
        return self.count(FAILING + PASSING + EXCUSED)

    @cached_property
    def empty(self) -> bool:
        """Whether no case of the suite counts. A shard may happen to get only marked ones."""
        query = "select 1 from cases where run_id = ? and mark = '' limit 1"
        return not self.counted and not self.store.value(query, [self.id])

    @property
    def passed(self) -> bool:
        return self.status == "finished" and not self.count(FAILING) and not self.empty

    @property
    def verdict(self) -> str:
        """In a word: running, interrupted, passed, failed, review or blocked."""
        if self.status != "finished" or self.passed:
            return "passed" if self.passed else self.status
        if self.count(("fail", "diverged")):
            return "failed"
        return "blocked" if self.empty or self.count(("blocked", "unfinished")) else "review"

    @cached_property
    def remarks(self) -> list[Row]:
        return self.store.rows(REMARKS, [self.id])

    @cached_property
    def model(self) -> tuple[int, float | None]:
        """Calls, and their cost unless a price is unknown."""
        query = "select count(*), count(cost_usd), total(cost_usd) from model_calls where run_id = ?"
        [(calls, priced, cost)] = self.store.rows(query, [self.id])
        return calls, (round(cost, 6) if calls else 0) if priced == calls else None


def _accepted(row: dict[str, Any]) -> bool:
    return bool(row["triage"] and json.loads(row["triage"])["accepted"])


def _lapsed(triage: dict[str, Any]) -> bool:
    return bool(triage["changed"] or triage["expired"])


def all_runs(store: Store) -> list[RunReport]:
    return [RunReport(store, row) for row in store.rows(IN_ORDER)]
