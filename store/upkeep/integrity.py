"""Checking a store, and copying it."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from ..blobs import content_hash
from ..database import Store
from ..errors import InputError
from ..writing import close_abandoned_runs, finish_run

RUNNING = "select id from runs where status = 'running'"

UNEARNED_PASSES = """
select title, cases.run_id from cases
left join attempts on case_id = cases.id and final
left join steps on attempt_id = attempts.id
where cases.outcome = 'pass' group by cases.id
having total(phase = 'step') < max(cases.steps, 1) or total(steps.outcome != 'pass') > 0
"""


@dataclass
class Health:
    runs: int = 0
    blobs: int = 0
    problems: list[str] = field(default_factory=list)
    interrupted: list[int] = field(default_factory=list)  # runs that were found killed, and marked so
    running: list[int] = field(default_factory=list)


def check(store: Store) -> Health:
    """A damaged store is only read. In a sound one, the runs that were killed are marked as interrupted."""
    health = Health()
    try:
        with store.transaction(write=False):
            _examine(store, health)
    except InputError as error:  # too damaged to read on
        health.problems.append(f"It cannot be read to the end: {error.__cause__}.")
    if health.running and not health.problems:
        close_abandoned_runs(store)
        status = dict(map(tuple, store.rows("select id, status from runs")))
        health.interrupted = [id for id in health.running if status[id] == "interrupted"]
        health.running = [id for id in health.running if status[id] == "running"]
    return health


def _examine(store: Store, health: Health) -> None:
    problems = health.problems
    problems += [f"The file is damaged: {text}" for [text] in store.rows("pragma integrity_check") if text != "ok"]
    for table, parent, count in store.rows(
        'select "table", parent, count(*) from pragma_foreign_key_check group by 1, 2'
    ):
        problems.append(f"Rows of `{table}` point at `{parent}` that are gone: {count}.")
    for [hash] in store.rows("select hash from blobs order by rowid"):
        health.blobs += 1
        if content_hash(store.value("select cast(data as blob) from blobs where hash = ?", [hash]) or b"") != hash:
            problems.append(f"Evidence {hash} is not what was stored.")
    for title, run_id in store.rows(UNEARNED_PASSES):
        problems.append(f"“{title}” is recorded as passed in run {run_id}, but its steps do not show that.")
    health.runs = store.value("select count(*) from runs")
    health.running = [id for [id] in store.rows(RUNNING)]


def export(store: Store, to: Path, *, replace: bool = False) -> None:
    """One whole file, as the store stood at one moment. It appears under its name only once it is complete."""
    if to.is_dir():
        raise InputError(f"{to}: this is a folder. Name the file to write, such as {to / store.path.name}.")
    if to.exists() and to.samefile(store.path):
        raise InputError(f"{to}: this is the store itself. Name another file.")
    if to.exists() and not replace:
        raise InputError(f"{to}: there is already a file here. Name another, or pass --replace.")
    if Path(f"{to}-wal").exists():  # SQLite would apply that log to the new file
        raise InputError(f"{to}: a store of this name is open, or left {to.name}-wal behind. Name another file.")
    to.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=to.parent, prefix=".twinrun-export-") as folder:
        partial = Path(folder, to.name).resolve()
        try:
            store.rows("vacuum into ?", [str(partial)])
        except InputError as error:
            raise InputError(f"{to}: the copy of {store.path} could not be made: {error.__cause__}.") from None
        with Store(partial) as copy:
            for [run_id] in copy.rows(RUNNING):  # nothing will ever finish them here
                finish_run(copy, run_id, None, interrupted=True)
        with partial.open("r+b") as file:
            os.fsync(file.fileno())  # `vacuum into` leaves this to its caller
        partial.replace(to)
