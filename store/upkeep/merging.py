"""Joining shards into one run. They are read as records and written again, so a merged run is like any other.

The `shards` table remembers what has been taken in, which makes merging safe to repeat.
"""

import heapq
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace

from .. import writing
from ..blame import weigh_sightings
from ..database import Store
from ..errors import InputError
from ..history import restate_later_runs
from ..reading import Attempt, read_attempts, read_cases
from ..records import Case, Check, Evidence, Halt, Step
from .shards import ShardPart, companions, last_made, merged_into, originals, refuse_strangers, run_to_complete

# The tables that hang from a step, children first.
STEP_TABLES = ("differences", "checks", "results", "observations", "actions", "attachments", "logs", "model_calls")

TAKEN_IN = "select run_id, uid, (select count(*) from steps where run_id = shards.run_id) from shards"
EVIDENCE = """
with recursive steps_here as (select id from steps where run_id = ?), used(hash) as (
    select screenshot from observations where step_id in steps_here
    union select tree from observations where step_id in steps_here
    union select blob from attachments where step_id in steps_here
    union select screenshot from marks join differences on differences.id = difference_id where step_id in steps_here
    union select blob from derived join used on source = hash
)
"""


def merge(store: Store, sources: Sequence[Store]) -> list[int]:
    """Take in what is new in the sources, all or nothing. Gives the runs that hold each source's last run."""
    with store.transaction(), ExitStack() as snapshots:
        own = [part for part in originals(store) if part.row["shard"]]
        whole: dict[str, ShardPart] = {}
        shards: dict[str, ShardPart] = {}
        last: list[ShardPart] = []
        for source in sources:
            snapshots.enter_context(source.transaction(write=False))
            parts = own if source is store else originals(source)
            whole |= {part.row["uid"]: part for part in parts if not part.row["shard"]}
            for part in last_made(parts):
                # A shard's store often starts as a copy of this one. What it inherited says nothing about today.
                if source is store or not merged_into(source, part):
                    last.append(part)
                    if part.row["shard"]:
                        shards |= {p.row["uid"]: p for p in (*companions(part, parts), part)}
        known = set(map(tuple, store.rows(TAKEN_IN)))
        for part in sorted(whole.values(), key=_started):
            if _has_grown(store, part) or not store.value("select 1 from runs where uid = ?", [part.row["uid"]]):
                _take(store, merged_into(store, part) or _start(store, part), [part])
        lines = defaultdict(list)
        for part in sorted(shards.values(), key=_started):
            lines[part.line].append(part)
        runs = [_join(store, parts, own) for parts in lines.values()]
        if not runs:  # whole runs only; one that several stores end with was inherited by them
            ends = Counter(part.row["uid"] for part in last)
            runs = [run_id for part in last if ends[part.row["uid"]] == 1 and (run_id := merged_into(store, part))]
        if not runs:
            raise InputError(
                f"{', '.join(str(source.path) for source in sources)}: there is no shard to merge, and no run that "
                f"{store.path} lacks. Name the stores that `twinrun run --shard I/N` wrote."
            )
        restate_later_runs(store, {row["run_id"] for row in store.rows(TAKEN_IN) if tuple(row) not in known})
        weigh_sightings(store)
        return sorted(set(runs))


def _started(part: ShardPart) -> str:
    return str(part.row["started"])


def _join(store: Store, shards: list[ShardPart], own: list[ShardPart]) -> int:
    known = [part for part in shards if merged_into(store, part)]
    new = [part for part in shards if not merged_into(store, part)]
    for part in known:
        if _has_grown(store, part):
            _take(store, merged_into(store, part) or 0, [part])
    if not new:
        return max(merged_into(store, part) or 0 for part in known)
    named = {part.row["shard"] for part in shards}
    new += [p for p in companions(new[-1], own) if p.row["shard"] not in named and not merged_into(store, p)]
    refuse_strangers(new)
    run_id = run_to_complete(store, new, known) or _start(store, new[0])
    _take(store, run_id, new)
    return run_id


def _has_grown(store: Store, part: ShardPart) -> bool:
    """Whether it was taken in while it was still running, and has got further since."""
    for id, run_id in store.rows(
        "select id, run_id from shards where uid = ? and status != 'finished'", [part.row["uid"]]
    ):
        taken = "select count(*) from steps join attempts on attempts.id = attempt_id where run_id = ? and shard_id = ?"
        made = part.store.value("select count(*) from steps where run_id = ?", [part.row["id"]])
        return bool(part.row["status"] == "finished" or made > store.value(taken, [run_id, id]))
    return False


def _start(store: Store, part: ShardPart) -> int:
    command = re.sub(r" --shard[ =]\d+/\d+", "", part.run.command)
    cases = [replace(case, elsewhere=False) for case in part.cases]
    run_id, _ = writing.start_run(store, replace(part.run, shard="", command=command), cases)
    if not part.row["shard"]:
        store.update("runs", run_id, uid=part.row["uid"])
    return run_id


def _take(store: Store, run_id: int, parts: Sequence[ShardPart]) -> None:
    """Add the parts' attempts to a run, in the suite's order, and close it again."""
    _drop_attempts(store, run_id, parts)
    case_ids = {case.key: id for id, case in read_cases(store, run_id).items()}
    streams = [_attempts(part, _register(store, run_id, part)) for part in parts]
    for attempt, part, shard_id in heapq.merge(*streams, key=lambda item: item[0].case.position):
        _copy_attempt(store, run_id, case_ids[attempt.case.key], attempt, part, shard_id)
    for part in parts:
        _copy_learning(store, part)
    _close(store, run_id, parts)


def _attempts(part: ShardPart, shard_id: int) -> Iterator[tuple[Attempt, ShardPart, int]]:
    return ((attempt, part, shard_id) for attempt in read_attempts(part.store, part.row["id"]))


def _register(store: Store, run_id: int, part: ShardPart) -> int:
    row = {name: part.row[name] for name in ("uid", "shard", "status", "started", "seconds")}
    store.rows("delete from shards where uid = ?", [row["uid"]])
    store.rows("update runs set merged_into = ? where uid = ? and shard != ''", [run_id, row["uid"]])
    for side in part.run.sides:
        if side.device or side.build:  # else it never started
            writing.describe_side(store, run_id, side)
    return store.insert("shards", {"run_id": run_id, **row})


def _drop_attempts(store: Store, run_id: int, parts: Sequence[ShardPart]) -> None:
    """Remove the stand-ins for missing cases, and any unfinished copy of these parts."""
    attempts = (
        "select attempts.id from cases join attempts on case_id = cases.id left join shards on shards.id = shard_id"
        " where cases.run_id = :run and (uid is null or uid in (select value from json_each(:uids)))"
    )
    steps = f"select id from steps where attempt_id in ({attempts})"
    for sql in (
        "delete from sightings where run_id = :run",
        f"update sightings set good_step_id = null, severity = null where good_step_id in ({steps})",
        f"delete from marks where difference_id in (select id from differences where step_id in ({steps}))",
        *(f"delete from {table} where step_id in ({steps})" for table in STEP_TABLES),
        f"delete from steps where id in ({steps})",
        f"delete from attempts where id in ({attempts})",
    ):
        store.rows(sql, {"run": run_id, "uids": json.dumps([part.row["uid"] for part in parts])})


def _copy_attempt(store: Store, run_id: int, case_id: int, attempt: Attempt, part: ShardPart, shard_id: int) -> None:
    attempt_id = writing.start_attempt(store, case_id)
    times = part.store.rows("select finished from steps where attempt_id = ? order by id", [attempt.id])
    for step, [finished] in zip(attempt.steps, times, strict=True):
        store.update("steps", writing.add_step(store, run_id, attempt_id, step), finished=finished)
    # The outcome is copied and not worked out again, because an attempt that was cut short must stay blocked.
    [(outcome, pruned)] = part.store.rows("select outcome, pruned from attempts where id = ?", [attempt.id])
    store.update("attempts", attempt_id, outcome=outcome, pruned=pruned, shard_id=shard_id)
    missed = store.value("select 1 from attempts where case_id = ? and outcome != 'pass'", [case_id])
    seconds = round(sum(step.seconds for step in attempt.steps), 3)
    store.update("cases", case_id, outcome=outcome, flaky=bool(missed) and outcome == "pass", seconds=seconds)
    if pruned:
        store.update("runs", run_id, pruned=1)


def _copy_learning(store: Store, part: ShardPart) -> None:
    """Previews, screen text and what the run remembered, so that none of it has to be made or paid for again."""
    source, run_id = part.store, [part.row["id"]]
    if source is store:
        return
    for row in source.rows(f"{EVIDENCE} select * from derived where source in used", run_id):
        kept = {name: store.put(source.blob(row[name])) for name in ("source", "blob")}
        store.insert("derived", dict(row) | kept, on_conflict="ignore")
    for row in source.rows(f"{EVIDENCE} select tree, screenshot, text from screens where tree in used", run_id):
        kept = {name: store.put(source.blob(row[name])) for name in ("tree", "screenshot")}
        if not store.value("select 1 from screens where tree = ?", [kept["tree"]]):
            store.insert("screens", dict(row) | kept)
    # Older entries were inherited, and this store may have forgotten them since, for a reason.
    for row in source.rows("select * from memory where learned >= ?", [part.row["started"]]):
        if not store.value("select 1 from memory where key = ? and learned > ?", [row["key"], row["learned"]]):
            store.insert("memory", dict(row), on_conflict="replace")


def _close(store: Store, run_id: int, parts: Sequence[ShardPart]) -> None:
    merged = ShardPart.of(store, run_id)
    taken = store.rows("select * from shards where run_id = ? order by started, id", [run_id])
    status = {row["shard"]: row["status"] for row in taken}
    names = [f"{number}/{merged.count}" for number in range(1, merged.count + 1)]
    gaps = {name: _gap(name, name in status) for name in names if status.get(name) != "finished"}
    tried = {
        id
        for [id] in store.rows(
            "select case_id from cases join attempts on case_id = cases.id where run_id = ?", [run_id]
        )
    }
    for case_id, case in read_cases(store, run_id).items() if names else ():
        if case_id not in tried:
            _stand_in(store, merged, case_id, case, " ".join(gaps.values()))
    stale = {_gap(name, arrived) for name in names for arrived in (True, False)}
    notes = [note for part in (merged, *parts) for note in part.run.notes if note not in stale]
    store.update("runs", run_id, notes=[*gaps.values(), *dict.fromkeys(notes)], started=taken[0]["started"])
    longest = max((row["seconds"] for row in taken if row["seconds"] is not None), default=None)
    writing.finish_run(store, run_id, longest, interrupted=bool(gaps) or set(status.values()) != {"finished"})


def _gap(shard: str, arrived: bool) -> str:
    return f"Shard {shard} {'did not finish' if arrived else 'is missing'}: run it, and merge again."


def _stand_in(store: Store, merged: ShardPart, case_id: int, case: Case, why: str) -> None:
    """A case that no shard brought is there all the same, with every step blocked."""
    attempt_id = writing.start_attempt(store, case_id)
    sides = [side.name for side in merged.run.sides]
    for number in range(1, max(case.steps, 1) + 1):
        evidence = {side: Evidence(halt=Halt("not_reached", why)) for side in sides}
        checks = [Check("action", (side,), "blocked", "not_reached", why) for side in sides]
        writing.add_step(store, merged.row["id"], attempt_id, Step(number, evidence=evidence, checks=checks))
    writing.finish_attempt(store, attempt_id)
