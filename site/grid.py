"""A run's cases by its sides, each with its recent history."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..store.queries import FAILING, PASSING, CaseReport, RunReport, Sighting
from .wording import where

MOST_CASES = 5000  # of one run; past it, those that did not pass come first

SIDES = """
select case_id, side, max(status = 'fail'), max(status = 'blocked'), max(status = 'skipped'),
    max(status = 'pass' and phase = 'step')
from steps
join attempts on attempts.id = attempt_id and final
join results on step_id = steps.id
where run_id = ? group by case_id, side
"""
TWINS = """
select case_id, group_concat(distinct twin) from steps join attempts on attempts.id = attempt_id and final
where run_id = ? and (phase in ('launch', 'step') or steps.outcome != 'pass') group by case_id
"""


class Past(NamedTuple):
    """A case in earlier runs and this one."""

    runs: list[tuple[RunReport, str]]

    @property
    def flips(self) -> int:
        """How often it has gone between passing and not. A pass on retry is both."""
        passes = [state == "pass" for _, state in self.runs if state in PASSING + FAILING]
        return sum(a != b for a, b in pairwise(passes))

    @property
    def told(self) -> str:
        passes = sum(state in PASSING for _, state in self.runs)
        return f"Passed in {passes} of its last {len(self.runs)} runs" if len(self.runs) > 1 else ""

    @property
    def unsteady(self) -> bool:
        return self.flips >= 3 or sum(state == "flaky" for _, state in self.runs) >= 2


@dataclass
class GridRow:
    case: CaseReport
    past: Past
    sides: dict[str, str]
    twin: str = "not_compared"
    problems: list[tuple[str, Sighting]] = field(default_factory=list)  # the worst first, each with its step
    flags: tuple[str, ...] = ()


def listed_cases(run: RunReport) -> list[CaseReport]:
    if len(run.cases) <= MOST_CASES:
        return run.cases
    return sorted(run.cases, key=lambda case: case.state not in FAILING)[:MOST_CASES]


def grid(run: RunReport, earlier: Sequence[tuple[RunReport, dict[str, str]]], *, detailed: bool) -> list[GridRow]:
    """`earlier` has the state of each case, by its key, in the runs before."""
    rows = {}
    for case in listed_cases(run):
        past = [(other, states[case.key]) for other, states in earlier if case.key in states]
        rows[case.id] = GridRow(case, Past([*past, (run, case.state)]), {})
    if not detailed:
        return list(rows.values())
    for remark in run.remarks:
        if (row := rows.get(remark["case_id"])) and remark["sort"] not in row.flags:
            row.flags += (remark["sort"],)
    findings = {found.id: found for found in run.findings}
    for first in sorted(run.problems, key=lambda first: findings[first["finding_id"]].rank):
        if row := rows.get(first["case_id"]):
            row.problems.append((where(first["phase"], first["number"]), findings[first["finding_id"]]))
    for case_id, side, *results in run.store.rows(SIDES, [run.id]):
        if row := rows.get(case_id):
            row.sides[side] = _standing(row, side, *results)
    for case_id, twins in run.store.rows(TWINS, [run.id]):
        if row := rows.get(case_id):
            seen = twins.split(",")
            if row.case.outcome == "blocked":  # what was compared agreed, but not everything was
                seen = [twin for twin in seen if twin == "review"]
            row.twin = next((t for t in ("diverged", "review", "expected", "same") if t in seen), "not_compared")
    return list(rows.values())


def _standing(row: GridRow, side: str, failed: bool, blocked: bool, skipped: bool, passed: bool) -> str:
    """A side that met its expectations has not passed while a difference may be its fault."""
    blamed = {found.at_fault for _, found in row.problems if found.kind == "divergence" and not found.accepted}
    standings = {
        "fail": failed,
        "at_fault": side in blamed,
        "blocked": blocked,
        "differs": None in blamed,
        "unfinished": row.case.state == "unfinished",
        "skipped": skipped and not passed,
    }
    return next((name for name, holds in standings.items() if holds), "pass")
