"""Which cases that did not pass are let through: for findings that a person accepted, or that are not new.

A case is let through only when every problem in every step is accounted for. When in doubt, it fails.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from .database import Row, Store
from .history import EARLIER, REPLAY, could_show, occurrences, places_of

# These say nothing about the app, however often they have happened before.
OUTAGES = ("environment", "device_error", "model_error", "timeout", "over_budget")

TROUBLE = """
select case_id, key, steps.id as step, checks.id as checked, status, reason, finding_id, differences.kind,
    exists (
        select 1 from results where step_id = steps.id and status = 'blocked'
        and not exists (select 1 from checks where step_id = steps.id and json_array_length(sides) = 1
                        and json_extract(sides, '$[0]') = side)
    ) as unchecked
from cases
join attempts on case_id = cases.id and final
join steps on attempt_id = attempts.id and steps.outcome != 'pass'
left join checks on checks.step_id = steps.id
left join differences on check_id = checks.id and finding_id is not null
where cases.run_id = ? and cases.outcome != 'pass' and cases.steps <= (
    select count(*) from steps where attempt_id = attempts.id and phase = 'step'
)
"""

BLOCKED_BEFORE = f"""
select (
    select count(*) from attempts
    join steps on attempt_id = attempts.id
    join checks on step_id = steps.id and status = 'blocked'
    where case_id = cases.id and final
    and not exists (select 1 from differences where check_id = checks.id and kind = 'review')
) from cases join runs on runs.id = run_id and runs.status = 'finished'
where key = :key and not elsewhere and run_id in ({EARLIER}) order by started, run_id
"""

MOST_RUNS = 30  # that are looked back at
RECENT = f"""
select id, json_extract(settings, '$.placeless') from runs where id in ({EARLIER})
order by started desc, id desc limit {MOST_RUNS}
"""


@dataclass
class Trouble:
    """All that kept one case from passing."""

    key: str
    findings: set[str] = field(default_factory=set)
    blocked: dict[int, str] = field(default_factory=dict)  # the reason of each blocked check
    tool_blocked: bool = False  # by something other than a fault of the app
    unnamed: bool = False  # a problem that no finding stands for


def excused_cases(store: Store, run_id: int, accepted: set[str], known: set[str]) -> dict[int, str]:
    """Case ids, each with "accepted" or "known"."""
    excused = {}
    for case, trouble in _troubles(store, run_id).items() if accepted or known else ():
        if trouble.unnamed or not trouble.findings:
            continue
        if trouble.findings <= accepted and not trouble.blocked:
            excused[case] = "accepted"
        elif known and trouble.findings <= accepted | known and _blocked_as_before(store, run_id, trouble):
            excused[case] = "known"
    return excused


def _troubles(store: Store, run_id: int) -> dict[int, Trouble]:
    checks: dict[tuple[int, int | None], list[Row]] = defaultdict(list)
    for row in store.rows(TROUBLE, [run_id]):
        checks[row["step"], row["checked"]].append(row)
    troubles: dict[int, Trouble] = {}
    for (_, id), rows in checks.items():
        check, kinds = rows[0], {row["kind"] for row in rows} - {None}
        trouble = troubles.setdefault(check["case_id"], Trouble(check["key"]))
        trouble.findings |= {row["finding_id"] for row in rows if row["finding_id"]}
        trouble.tool_blocked |= "blocked" in kinds
        trouble.unnamed |= id is None or bool(check["unchecked"]) or (check["status"] == "fail" and not kinds)
        if id and ("blocked" in kinds or (check["status"] == "blocked" and "review" not in kinds)):
            trouble.blocked[id] = check["reason"]
    return troubles


def _blocked_as_before(store: Store, run_id: int, trouble: Trouble) -> bool:
    """Less of a case being judged is news. Where the app is not the cause, it stays so until it is put right."""
    if not trouble.blocked:
        return True
    if any(reason in OUTAGES for reason in trouble.blocked.values()):
        return False
    before = [row[0] for row in store.rows(BLOCKED_BEFORE, {"run": run_id, "key": trouble.key})]
    return bool(before) and len(trouble.blocked) <= (min(before) if trouble.tool_blocked else before[-1])


def spread_in(store: Store, run_id: int, known: Collection[str]) -> set[str]:
    """Those of the `known` findings that show in a step, on a side or in a part of their row that was clear of them.

    A step that was added only meets the same fault again, unless it is another record of `verify`.
    """
    kind, places = store.value("select kind from runs where id = ?", [run_id]), places_of(store, run_id)
    shown_now = (row for finding, rows in occurrences(store, run_id).items() if finding in known for row in rows)
    # No walk is ever quite the same, so only its replays count.
    unplaced = [
        row for row in shown_now if row["kind"] != "blocked" and (kind != "explore" or row["key"].startswith(REPLAY))
    ]
    spread, met = set[str](), set[str]()
    for earlier, placeless in store.rows(RECENT, {"run": run_id}):
        if placeless or not unplaced:  # an earlier release gave its findings other ids
            break
        steps = {place: step for step, place in places_of(store, earlier).items()}
        then = [row for rows in occurrences(store, earlier).values() for row in rows]
        shown = {(row["finding_id"], row["step_id"]) for row in then}
        failed = {(row["step_id"], row["sides"]) for row in then if row["oracle"] == "expectation"}
        met |= {finding for finding, _ in shown}
        waiting, unplaced = unplaced, []
        for row in waiting:
            step = steps.get(places[row["step_id"]])
            on_another_side = row["oracle"] == "expectation" and (step, row["sides"]) not in failed
            if (row["finding_id"], step) in shown and not on_another_side:
                if not _folded(store, row["step_id"], row["subject"]) <= _folded(store, step, row["subject"]):
                    spread.add(row["finding_id"])
            elif step and could_show(store, step, row):
                spread.add(row["finding_id"])
            else:
                unplaced.append(row)
    return spread | (met & {row["finding_id"] for row in unplaced if kind == "verify"})


def _folded(store: Store, step_id: int | None, subject: str) -> set[str]:
    checks = store.rows("select data from checks where step_id = ? and oracle = 'twin'", [step_id])
    return {fault for [data] in checks for fault in json.loads(data).get("folded", {}).get(subject, ())}
