"""A run as the JSON document that `--json` prints."""

from typing import Any

from ..store.database import Store
from ..store.reading import read_attempts


def summary(store: Store, run_id: int) -> dict[str, Any]:
    steps = [
        {
            "case": attempt.case.title,
            "step": step.number,
            "twin": step.twin,
            "sides": {side: step.result(side)._asdict() for side in step.evidence},
        }
        for attempt in read_attempts(store, run_id)
        if attempt.final
        for step in attempt.steps
        if step.phase == "step"
    ]
    findings = store.rows(
        "select sightings.finding_id as id, sightings.kind, title, detail, occurrences, state from sightings"
        " join differences on differences.id = difference_id where run_id = ? order by difference_id",
        [run_id],
    )
    [(calls, priced, cost)] = store.rows(
        "select count(*), count(cost_usd), total(cost_usd) from model_calls where run_id = ?", [run_id]
    )
    return {
        "run": run_id,
        "steps": steps,
        "findings": [dict(finding) for finding in findings],
        "model": {"calls": calls, "cost_usd": cost if priced == calls else None},
    }
