"""Writing a run. Each call is one transaction, and nothing reads as a pass until it has been closed as one."""

import os
import socket
import uuid
from collections.abc import Sequence
from dataclasses import asdict

from .blame import weigh_sightings
from .database import Store, now
from .history import record_sightings
from .records import OUTCOMES, STORED_WITH_DATA, Case, Check, Difference, Evidence, Outcome, Run, Side, Step


def start_run(store: Store, run: Run, cases: Sequence[Case]) -> tuple[int, list[int]]:
    """Record the run as running, with every case that it plans. Gives the ids of both."""
    with store.transaction():
        close_abandoned_runs(store)
        run_id = store.insert(
            "runs",
            {
                "uid": uuid.uuid4().hex,
                "kind": run.kind,
                "app": run.app,
                "labels": dict(sorted(run.labels.items())),
                "status": "running",
                "started": now(),
                "commit_hash": run.commit,
                "branch": run.branch,
                "regrade_of": run.regrade_of,
                "shard": run.shard,
                "command": run.command,
                "notes": run.notes,
                "settings": run.settings,
                "process": f"{socket.gethostname()}:{os.getpid()}",
            },
        )
        for side in run.sides:
            store.insert("sides", {"run_id": run_id, **asdict(side)})
        return run_id, [store.insert("cases", {"run_id": run_id, **asdict(case)}) for case in cases]


def describe_side(store: Store, run_id: int, side: Side) -> None:
    """A device says what it is only once its session is open."""
    id = store.value("select id from sides where run_id = ? and name = ?", [run_id, side.name])
    store.update("sides", id, **asdict(side))


def start_attempt(store: Store, case_id: int) -> int:
    with store.transaction():
        earlier = store.value("select count(*) from attempts where case_id = ?", [case_id])
        if earlier:
            store.rows("update attempts set final = 0 where case_id = ?", [case_id])
            store.update("cases", case_id, outcome="blocked")
        return store.insert("attempts", {"case_id": case_id, "number": earlier + 1})


def finish_attempt(store: Store, attempt_id: int) -> Outcome:
    with store.transaction():
        [(case_id, number, planned)] = store.rows(
            "select case_id, number, steps from attempts join cases on cases.id = case_id where attempts.id = ?",
            [attempt_id],
        )
        steps = store.rows("select phase, outcome, seconds from steps where attempt_id = ?", [attempt_id])
        outcomes = [step["outcome"] for step in steps]
        if sum(step["phase"] == "step" for step in steps) < max(planned, 1):
            outcomes.append("blocked")
        outcome: Outcome = max(outcomes, key=OUTCOMES.index)
        store.update("attempts", attempt_id, outcome=outcome)
        seconds = round(sum(step["seconds"] for step in steps), 3)
        store.update("cases", case_id, outcome=outcome, flaky=outcome == "pass" and number > 1, seconds=seconds)
        return outcome


def finish_run(store: Store, run_id: int, seconds: float | None, *, interrupted: bool = False) -> None:
    with store.transaction():
        store.update("runs", run_id, status="interrupted" if interrupted else "finished", seconds=seconds)
        record_sightings(store, run_id)
        weigh_sightings(store)


def close_abandoned_runs(store: Store) -> None:
    """A run whose process on this machine has gone was killed: say so, unless the store can only be read."""
    if not store.writable:
        return
    weigh_sightings(store)  # an earlier release did not
    for run_id, process in store.rows("select id, process from runs where status = 'running'"):
        host, _, pid = process.rpartition(":")
        if host == socket.gethostname() and not _alive(int(pid)):
            finish_run(store, run_id, None, interrupted=True)


def _alive(pid: int) -> bool:
    if os.name == "nt":  # there, signal 0 is Ctrl-C and not a probe
        return True
    try:
        os.kill(pid, 0)
    except OSError as error:
        return isinstance(error, PermissionError)
    return True


def add_step(store: Store, run_id: int, attempt_id: int, step: Step) -> int:
    with store.transaction():
        step_id = store.insert(
            "steps",
            {
                "run_id": run_id,
                "attempt_id": attempt_id,
                "phase": step.phase,
                "number": step.number,
                "action": step.do,
                "expectation": step.expect,
                "twin": step.twin,
                "outcome": step.outcome,
                "finished": now(),
                "seconds": round(step.seconds, 3),
            },
        )
        for position, (side, evidence) in enumerate(step.evidence.items()):
            _add_evidence(store, step_id, side, evidence)
            after = evidence.after
            store.insert(
                "results",
                {
                    "step_id": step_id,
                    "position": position,
                    "side": side,
                    **step.result(side)._asdict(),
                    "screenshot": after.screenshot.hash if after and after.screenshot else None,
                    "tree": store.put(after.tree) if after else None,
                    "action": evidence.do,
                    "expectation": evidence.expect,
                    "variables": evidence.variables,
                    "halt": evidence.halt and asdict(evidence.halt),
                    "seconds": round(evidence.seconds, 3),
                    "clock": evidence.clock,
                    "took_least": evidence.took and evidence.took.least,
                    "took_most": evidence.took and evidence.took.most,
                    "repeated": evidence.repeated,
                },
            )
        for check in step.checks:
            _add_check(store, run_id, step_id, check)
        for call in step.calls:
            store.insert("model_calls", {"run_id": run_id, "step_id": step_id, **asdict(call)})
        return step_id


def _add_evidence(store: Store, step_id: int, side: str, evidence: Evidence) -> None:
    owner = {"step_id": step_id, "side": side}
    for seen in evidence.observations:
        store.insert(
            "observations",
            {
                **owner,
                "moment": seen.moment,
                "tree": store.put(seen.tree),
                "screenshot": store.put(seen.screenshot),
                "app_state": seen.app_state,
                "keyboard": seen.keyboard,
                "settled": seen.settled,
                "at": seen.at,
            },
        )
    for action in evidence.actions:
        store.insert("actions", {**owner, **asdict(action)})
    for line in evidence.logs:
        store.insert("logs", {**owner, "kind": line.kind, "text": line.text, "frames": "\n".join(line.frames)})
    for name, blob in evidence.attachments.items():
        store.insert("attachments", {**owner, "name": name, "blob": store.put(blob)})


def _add_check(store: Store, run_id: int, step_id: int, check: Check) -> None:
    columns = ("oracle", "sides", "status", "reason", "decided_by", "detail")
    data = check.data | {name: value for name in STORED_WITH_DATA if (value := getattr(check, name))}
    row = {"step_id": step_id, "data": data, **{name: getattr(check, name) for name in columns}}
    check_id = store.insert("checks", row)
    for difference in check.differences:
        _add_difference(store, run_id, {"step_id": step_id, "check_id": check_id}, difference)


def _add_difference(store: Store, run_id: int, owner: dict[str, int], difference: Difference) -> None:
    identity = {name: getattr(difference, name) for name in ("family", "subject", "place", "title")}
    if difference.finding:
        app = store.value("select app from runs where id = ?", [run_id])
        store.insert("findings", {"id": difference.finding, "app": app, **identity}, on_conflict="ignore")
    values = {name: getattr(difference, name) for name in ("kind", "detail", "expected", "seen", "fix")}
    difference_id = store.insert("differences", {**owner, "finding_id": difference.finding, **identity, **values})
    for mark in difference.marks:
        store.insert(
            "marks",
            {
                "difference_id": difference_id,
                "side": mark.side,
                "value": mark.value,
                "screenshot": store.put(mark.screenshot),
                "boxes": mark.boxes,
                "dashed": mark.dashed,
                "boxed": store.put(mark.boxed),
                "crop": store.put(mark.crop),
            },
        )
