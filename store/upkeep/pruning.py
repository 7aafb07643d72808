"""Giving up old evidence. Verdicts, findings and history are never pruned.

An attempt keeps all of its evidence or none, because a judge could reach a wrong verdict from a part.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..database import Store
from ..records import Check, Difference, Evidence, Step
from ..writing import close_abandoned_runs

# The sightings whose evidence stays: where each open finding was last seen, and where it began.
OPEN = """
with turns as materialized (
    select id, kind, labels, row_number() over (order by started, id) as turn
    from runs where regrade_of is null and merged_into is null
), lines as (
    select finding_id, max(turn) as latest, max(iif(state = 'fixed', turn, 0)) as fixed,
           max(iif(state in ('new', 'returned'), turn, 0)) as began
    from turns join sightings on run_id = turns.id group by finding_id, turns.kind, labels
)
select finding_id, last.id as latest, first.id as began
from lines join turns as last on last.turn = latest left join turns as first on first.turn = began
where lines.latest > fixed
"""

OLD_ATTEMPTS = """
with kept_runs as (
    select id from (
        select id, row_number() over (
            partition by app, kind, regrade_of is null, merged_into is null order by started desc, id desc
        ) as age from runs
    ) where age <= :keep
    union select id from runs where status = 'running'
    union select regrade_of from runs where status = 'running' and regrade_of is not null
    union select run_id from truths
), kept_attempts as (
    select attempt_id from steps cross join differences on step_id = steps.id
    where run_id in (select latest from temp.open union select began from temp.open)
      and ((finding_id, run_id) in (select finding_id, latest from temp.open)
        or (finding_id, run_id) in (select finding_id, began from temp.open))
)
select attempts.id, run_id from attempts join cases on cases.id = case_id
where not pruned and run_id not in kept_runs and attempts.id not in kept_attempts
"""

_STEPS = "select id from steps where attempt_id in (select value from json_each(:attempts))"
FORGET = (
    f"delete from observations where step_id in ({_STEPS})",
    f"delete from attachments where step_id in ({_STEPS})",
    f"delete from logs where step_id in ({_STEPS})",
    f"update results set screenshot = null, tree = null where step_id in ({_STEPS})",
    f"update actions set screenshot = null where step_id in ({_STEPS})",
    f"""update marks set screenshot = null
        where difference_id in (select id from differences where step_id in ({_STEPS}))""",
    "update attempts set pruned = 1 where id in (select value from json_each(:attempts))",
    "update runs set pruned = 1 where id in (select value from json_each(:runs))",
    # Boxed pictures are small, so every occurrence keeps them for as long as its finding is open.
    """update marks set boxed = null, crop = null where boxed is not null and (
        select pruned and coalesce(finding_id, '') not in (select finding_id from temp.open)
        from differences join steps on steps.id = step_id join attempts on attempts.id = attempt_id
        where differences.id = difference_id
    )""",
)

DROP = (
    "delete from screens where tree in temp.unused",
    """update screens set screenshot = (select max(screenshot) from observations where tree = screens.tree)
       where screenshot in temp.unused""",
    "delete from derived where source in temp.unused",
    "delete from blobs where hash in temp.unused",
    "insert into screens_fts(screens_fts) values ('optimize')",
)
PAGES_AT_ONCE = 10_000  # given back in one transaction, so that a run which is writing never waits long


@dataclass
class Pruned:
    runs: int
    attempts: int
    blobs: int
    bytes: int


def prune(store: Store, keep: int, *, dry_run: bool = False) -> Pruned:
    """Drop the evidence of all but the latest `keep` runs of each app and kind, apart from what is still needed."""
    # With foreign keys on, each blob that goes would cost a scan of every table that can point at one.
    store.rows("pragma foreign_keys = off")
    store.rows("pragma secure_delete = fast")  # some builds of SQLite would write zeros over each page first
    try:
        with store.transaction():
            pruned = _forget(store, keep)
            for sql in () if dry_run else DROP:
                store.rows(sql)
            store.rows("drop table temp.open")
            store.rows("drop table temp.unused")
            if dry_run:
                store.db.rollback()
    finally:
        store.rows("pragma foreign_keys = on")
    if not dry_run:
        for _ in range(0, store.value("pragma freelist_count"), PAGES_AT_ONCE):
            store.script(f"pragma incremental_vacuum({PAGES_AT_ONCE})")
        store.rows("pragma wal_checkpoint(truncate)")
    return pruned


def _forget(store: Store, keep: int) -> Pruned:
    """Let go of old attempts' evidence, and list in `temp.unused` the blobs that nothing needs any more."""
    close_abandoned_runs(store)
    store.rows(f"create temp table open as {OPEN}")
    old = store.rows(OLD_ATTEMPTS, {"keep": keep})
    runs = list({row["run_id"] for row in old})
    ids = {"attempts": json.dumps([row["id"] for row in old]), "runs": json.dumps(runs)}
    for sql in FORGET:
        store.rows(sql, ids)
    uses = " union ".join(
        f"select {key.column} from {table.name}"
        for table in store.db.tables
        for key in table.foreign_keys
        if key.other_table == "blobs" and table.name not in ("derived", "screens")
    )
    store.rows(
        f"create temp table unused as with recursive used(hash) as ("
        f" {uses} union select blob from derived join used on source = hash"
        ") select hash from blobs except select hash from used"
    )
    [(blobs, size)] = store.rows("select count(*), total(length(data)) from blobs where hash in temp.unused")
    return Pruned(len(runs), len(old), blobs, int(size))


def without_evidence(steps: Sequence[Step]) -> list[Step]:
    """What a re-grade makes of a pruned attempt: every step blocked, under one finding."""
    title, detail = "The evidence was pruned", "`twinrun store prune` removed this attempt's evidence."

    def blocked(side: str) -> Check:
        cause = Difference("blocked", "blocked", "pruned", title, detail, fix="Run the cases again.")
        return Check("action", (side,), "blocked", "missing_evidence", detail, differences=[cause])

    return [
        replace(
            step,
            evidence={side: Evidence(evidence.do, evidence.expect) for side, evidence in step.evidence.items()},
            checks=[blocked(side) for side in step.evidence],
            calls=[],
        )
        for step in steps
    ]


def mark_pruned(store: Store, run_id: int, case: str) -> None:
    """Say that the case's last attempt in this run is a copy of a pruned one."""
    store.rows(
        "update attempts set pruned = 1 where final and case_id in (select id from cases where key = ? and run_id = ?)",
        [case, run_id],
    )
    store.update("runs", run_id, pruned=1)
