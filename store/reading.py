"""Reading a run back into the records that were written."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from .database import Row, Store
from .errors import InputError
from .history import IN_ORDER
from .records import (
    STORED_WITH_DATA,
    Action,
    Box,
    Case,
    Check,
    Difference,
    Evidence,
    Halt,
    LogLine,
    Mark,
    ModelCall,
    Observation,
    Run,
    Side,
    Step,
    Took,
)

BATCH = 200  # attempts read at once: few queries, little memory


@dataclass(slots=True)
class Attempt:
    id: int
    case: Case
    number: int
    final: bool
    steps: list[Step]
    pruned: bool = False


def find_run(store: Store, run_id: int | None) -> int:
    """The given run, or the latest. A re-grade of an older run is not the latest."""
    latest = next((row["id"] for row in reversed(store.rows(IN_ORDER))), None)
    found: int | None = store.value("select id from runs where id = ?", [latest if run_id is None else run_id])
    if found is None:
        hint = f"The latest is run {latest}." if latest else "Run something first."
        raise InputError(f"{store.path}: there is no run{'' if run_id is None else f' {run_id}'}. {hint}")
    return found


def find_runs(store: Store, run_id: int | None) -> list[int]:
    """The given run, or the latest. Where that was one of several apps run together, the latest of each."""
    latest = find_run(store, run_id)
    query = """
        select max(id) from runs where merged_into is null
        and json_extract(settings, '$.batch') = (select json_extract(settings, '$.batch') from runs where id = ?)
        group by json_extract(settings, '$.config'), app, labels order by min(id)
    """
    return [latest] if run_id else [id for [id] in store.rows(query, [latest])] or [latest]


def read_run(store: Store, run_id: int) -> Run:
    [row] = store.rows("select * from runs where id = ?", [run_id])
    sides = store.rows("select name, platform, device, os, build from sides where run_id = ? order by id", [run_id])
    return Run(
        kind=row["kind"],
        app=row["app"],
        sides=[Side(*side) for side in sides],
        labels=json.loads(row["labels"]),
        commit=row["commit_hash"],
        branch=row["branch"],
        regrade_of=row["regrade_of"],
        shard=row["shard"],
        command=row["command"],
        notes=json.loads(row["notes"]),
        settings=json.loads(row["settings"]),
    )


def read_cases(store: Store, run_id: int) -> dict[int, Case]:
    """Every case that the run planned, by its id, in the suite's order."""
    cases = {}
    for row in store.rows("select * from cases where run_id = ? order by position, id", [run_id]):
        case = cases[row["id"]] = Case(*(row[field.name] for field in fields(Case)))
        case.tags, case.elsewhere = json.loads(row["tags"]), bool(case.elsewhere)
    return cases


def read_attempts(store: Store, run_id: int) -> Iterator[Attempt]:
    """The run's attempts in the suite's order, each with its steps, evidence and checks."""
    cases = read_cases(store, run_id)
    rows = store.rows(
        "select attempts.* from attempts join cases on cases.id = case_id where run_id = ?"
        " order by position, case_id, number",
        [run_id],
    )
    for start in range(0, len(rows), BATCH):
        batch = rows[start : start + BATCH]
        steps = read_steps(store, [row["id"] for row in batch])
        for row in batch:
            id, case = row["id"], cases[row["case_id"]]
            yield Attempt(id, case, row["number"], bool(row["final"]), steps[id], bool(row["pruned"]))


def read_steps(store: Store, attempt_ids: Sequence[int], only: Sequence[int] | None = None) -> dict[int, list[Step]]:
    """The steps of each attempt, or `only` those with these ids."""
    wanted = "select id from steps where attempt_id in (select value from json_each(?))"
    ids = [json.dumps(list(attempt_ids))]
    if only is not None:
        wanted, ids = "select value from json_each(?)", [json.dumps(list(only))]

    def rows(table: str, order: str = "id") -> list[Row]:
        return store.rows(f"select * from {table} where step_id in ({wanted}) order by {order}", ids)

    attempts: dict[int, list[Step]] = defaultdict(list)
    steps: dict[int, Step] = {}
    for row in store.rows(f"select * from steps where id in ({wanted}) order by id", ids):
        step = Step(row["number"], row["action"], row["expectation"], phase=row["phase"], seconds=row["seconds"])
        steps[row["id"]] = step
        attempts[row["attempt_id"]].append(step)

    def evidence(row: Row) -> Evidence:
        return steps[row["step_id"]].evidence[row["side"]]

    for row in rows("results", "step_id, position"):
        steps[row["step_id"]].evidence[row["side"]] = Evidence(
            row["action"],
            row["expectation"],
            _parsed(row["variables"]),
            halt=Halt(**json.loads(row["halt"])) if row["halt"] else None,
            seconds=row["seconds"],
            clock=row["clock"],
            took=None if row["took_most"] is None else Took(row["took_least"], row["took_most"]),
            repeated=_parsed(row["repeated"]),
        )
    for row in rows("observations"):
        tree, screenshot = store.blob(row["tree"]), store.blob(row["screenshot"])
        flags = bool(row["keyboard"]), bool(row["settled"])
        evidence(row).observations.append(
            Observation(tree, screenshot, row["moment"], row["app_state"], *flags, row["at"])
        )
    for row in rows("actions"):
        box = Box(*json.loads(row["box"])) if row["box"] else None
        evidence(row).actions.append(
            Action(
                row["verb"],
                row["target"],
                row["text"],
                box,
                row["receipt"],
                row["decided_by"],
                row["screenshot"],
            )
        )
    for row in rows("logs"):
        evidence(row).logs.append(LogLine(row["kind"], row["text"], tuple(row["frames"].splitlines())))
    for row in rows("attachments"):
        if blob := store.blob(row["blob"]):
            evidence(row).attachments[row["name"]] = blob
    for row in rows("model_calls"):
        steps[row["step_id"]].calls.append(ModelCall(*(row[f.name] for f in fields(ModelCall))))

    checks: dict[int, Check] = {}
    for row in rows("checks"):
        sides, data = _sides(row["sides"]), _parsed(row["data"])
        typed = {name: data.pop(name) for name in STORED_WITH_DATA if name in data} if data else {}
        checks[row["id"]] = Check(
            row["oracle"], sides, row["status"], row["reason"], row["detail"], row["decided_by"], data=data, **typed
        )
        steps[row["step_id"]].checks.append(checks[row["id"]])
    found = rows("differences")
    for row, difference in zip(found, read_differences(store, found), strict=True):
        checks[row["check_id"]].differences.append(difference)
    return attempts


def _parsed(text: str) -> Any:
    """Most of these cells are empty, and a run has a great many."""
    return {} if text == "{}" else [] if text == "[]" else json.loads(text)


@lru_cache
def _sides(listed: str) -> tuple[str, ...]:
    return tuple(json.loads(listed))


def read_differences(store: Store, rows: Sequence[Row]) -> list[Difference]:
    """Rows of the `differences` table as records, with their marks."""
    texts = ("kind", "family", "subject", "place", "title", "detail", "expected", "seen", "fix")
    found = {row["id"]: Difference(**{name: row[name] for name in texts}, finding=row["finding_id"]) for row in rows}
    for row in store.rows(
        "select * from marks where difference_id in (select value from json_each(?)) order by id",
        [json.dumps(list(found))],
    ):
        found[row["difference_id"]].marks.append(
            Mark(
                row["side"],
                row["value"],
                store.blob(row["screenshot"]),
                [Box(*box) for box in json.loads(row["boxes"])],
                bool(row["dashed"]),
                store.blob(row["boxed"]),
                store.blob(row["crop"]),
            )
        )
    return [found[row["id"]] for row in rows]
