"""Runs for programs: the JSON document that `--json` prints, and the event log."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import groupby
from typing import Any

from ...store.database import Row
from ...store.lives import history_until
from ...store.queries import CaseReport, RunReport, Sighting

RESULTS = """
select steps.id, attempts.number as attempt, final, phase, steps.number, steps.action, steps.expectation, twin,
    steps.outcome, finished, steps.seconds, side, status, reason, decided_by, detail
from attempts
join steps on attempt_id = attempts.id
left join results on step_id = steps.id
where case_id = ? order by attempts.number, steps.id, results.position
"""
FINDINGS = """
select distinct step_id, finding_id from steps join differences on step_id = steps.id
where run_id = ? and finding_id is not null
"""
OPENING = """
select case_id, twin from steps join attempts on attempts.id = attempt_id and final
where run_id = ? and phase = 'launch'
"""
NOT_REACHED = {"status": "blocked", "reason": "not_reached", "decided_by": "code", "detail": "The case was cut short."}

Json = dict[str, Any]


def summary(runs: Sequence[RunReport]) -> Json:
    """Several runs, one for each app, give one document. `run` is the last of them."""
    costs = [run.model[1] for run in runs]
    return {
        "run": runs[-1].id,
        "passed": all(run.passed for run in runs),
        "steps": [step for run in runs for case in run.cases for step in _written_steps(run, case)],
        "findings": [_finding(finding) for run in runs for finding in run.findings],
        "fixed": [{"id": finding.id, "title": finding.title} for run in runs for finding in run.fixed],
        "still_open": [_finding(life.sighting) for run in runs for life in history_until(run).still_open],
        "model": {
            "calls": sum(run.model[0] for run in runs),
            "cost_usd": None if None in costs else sum(cost or 0 for cost in costs),
        },
        "cases": [case for run in runs for case in _cases(run).values()],
        "remarks": [
            {"case": row["title"], "step": row["number"], "kind": row["sort"], "text": row["text"]}
            for run in runs
            for row in run.remarks
        ],
        "runs": [_run(run) for run in runs],
    }


def events(run: RunReport) -> Iterator[str]:
    """The lines of `events.jsonl`. They are ASCII, so that no reader can split one in the wrong place."""

    def event(name: str, details: Json) -> str:
        return json.dumps({"event": name, "run": run.id} | details) + "\n"

    sides = [asdict(side) for side in run.sides]
    yield event("run_started", {"at": run.started, "app": run.app, "kind": run.kind, "sides": sides})
    findings: dict[int, list[str]] = {}
    for step_id, finding_id in run.store.rows(FINDINGS, [run.id]):
        findings.setdefault(step_id, []).append(finding_id)
    cases = _cases(run)
    for case in run.cases:
        for row, step in _steps(run, case):
            more = {"at": row["finished"], "attempt": row["attempt"], "phase": row["phase"], "seconds": row["seconds"]}
            words = {"do": row["action"], "expect": row["expectation"], "findings": findings.get(row["id"], [])}
            yield event("step", step | more | words)
        yield event("case_finished", cases[case.id])
    for finding in run.sightings:
        yield event("finding_fixed" if finding.state == "fixed" else "finding", _finding(finding))
    yield event("run_finished", _run(run))


def _steps(run: RunReport, case: CaseReport) -> Iterator[tuple[Row, Json]]:
    for _, group in groupby(run.store.rows(RESULTS, [case.id]), lambda row: row[0]):
        rows = list(group)
        sides = {
            side: {"status": status, "reason": reason, "decided_by": decided_by, "detail": detail}
            for *_, side, status, reason, decided_by, detail in rows
            if side is not None
        }
        row = rows[0]
        step = {"case": case.title, "step": row["number"], "twin": row["twin"], "sides": sides}
        yield row, step | {"outcome": row["outcome"]}


def _written_steps(run: RunReport, case: CaseReport) -> list[Json]:
    """Those of the last attempt. Steps that were planned and never recorded are there too, as blocked."""
    steps = [step for row, step in _steps(run, case) if row["final"] and row["phase"] == "step"]
    unreached = {"twin": "not_compared", "sides": {side.name: NOT_REACHED for side in run.sides}, "outcome": "blocked"}
    missing = range(len(steps) + 1, max(case.steps, 1) + 1)
    return steps + [{"case": case.title, "step": number} | unreached for number in missing]


def _cases(run: RunReport) -> dict[int, Json]:
    """`opening` is how the opening screens compared, which is no written step's result."""
    opening = {row["case_id"]: row["twin"] for row in run.store.rows(OPENING, [run.id])}
    cases: dict[int, Json] = {
        case.id: {"run": run.id, "id": case.key, "case": case.title, "state": case.state, "attempts": case.attempts}
        | {"opening": opening.get(case.id, "not_compared"), "findings": []}
        for case in run.cases
    }
    for row in run.problems:
        cases[row["case_id"]]["findings"].append(row["finding_id"])
    return cases


def _finding(finding: Sighting) -> Json:
    texts = {name: finding.difference[name] for name in ("title", "detail", "expected", "seen", "fix", "place")}
    facts = ("occurrences", "cases", "state", "severity", "at_fault", "cause", "mark", "owner", "triage")
    return {"id": finding.id, "kind": finding.kind} | texts | {name: getattr(finding, name) for name in facts}


def _run(run: RunReport) -> Json:
    calls, cost = run.model
    return {
        "run": run.id,
        "app": run.app,
        "status": run.status,
        "passed": run.passed,
        "verdict": run.verdict,
        "seconds": run.seconds,
        "cases": run.counts,
        "notes": run.notes,
        "model": {"calls": calls, "cost_usd": cost},
    }
