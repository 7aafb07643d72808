"""A truth is one side of a run, pinned by name. No run changes it, and pruning leaves it whole."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from .blobs import Blob
from .database import Row, Store, now
from .errors import InputError
from .reading import read_run, read_steps
from .records import Side, Step

AGAIN = ". Fix that, run it again, and save the new run"

# The cases that a port will be held to, and what one side left of each. Golden fixtures need no device.
RECORDED = """
select title, cases.steps, elsewhere,
    count(results.step_id) filter (where results.tree is not null or results.action || results.expectation = '')
        as recorded,
    max(results.halt is not null) as halted,
    max((
        select replace(name, ' error', '') from attachments join blobs on hash = blob
        where attachments.step_id = steps.id and attachments.side = :side and (
            name in ('state error', 'trace error')
            or name in ('state', 'trace') and length(data) < 100 and trim(cast(data as text), char(9, 10, 13, 32)) = ''
        )
    )) as lost
from cases
left join attempts on case_id = cases.id and final
left join steps on attempt_id = attempts.id and phase = 'step'
left join results on results.step_id = steps.id and results.side = :side
where cases.run_id = :run and mark = '' and key not like 'golden:%' group by cases.id order by cases.position
"""

ATTACHED = """
select name, blob, title, steps.number, min(steps.id) from cases
join attempts on case_id = cases.id and final
join steps on attempt_id = attempts.id
join attachments on step_id = steps.id and side = :side and name in ('state', 'trace')
where cases.run_id = :run and mark = '' group by name, blob order by 5
"""

Flaw = Callable[[str, Blob], str]  # why a state or a trace could not be compared, which only a judge knows


@dataclass
class Truth:
    store: Store
    name: str
    run_id: int
    side: Side

    def steps(self, case: str) -> list[Step]:
        """The steps that this side took part in, from the case's last attempt."""
        attempt = self.store.value(
            "select attempts.id from attempts join cases on cases.id = case_id where run_id = ? and key = ? and final",
            [self.run_id, case],
        )
        return [step for step in read_steps(self.store, [attempt or 0])[attempt] if self.side.name in step.evidence]


def list_truths(store: Store) -> list[Row]:
    return store.rows(
        "select name, run_id as run, side, app, commit_hash as 'commit', saved,"
        " (select count(*) from cases where cases.run_id = runs.id and key not like 'golden:%') as cases"
        " from truths join runs on runs.id = run_id order by name"
    )


def read_truth(store: Store, name: str) -> Truth:
    for row in store.rows("select run_id, side from truths where name = ?", [name]):
        [side] = [side for side in read_run(store, row["run_id"]).sides if side.name == row["side"]]
        return Truth(store, name, row["run_id"], side)
    known = ", ".join(row["name"] for row in list_truths(store))
    hint = f"It has: {known}." if known else "Run the original, then `twinrun truth save NAME`."
    raise InputError(f"{store.path}: there is no truth named “{name}”. {hint}")


def save_truth(
    store: Store, name: str, run_id: int, side: str | None, *, replace: bool = False, flaw: Flaw = lambda *_: ""
) -> Truth:
    """Refuses now whatever would otherwise be found missing, or not found at all, when a port runs."""
    if not re.fullmatch(r"\w[\w.@/+-]*", name):
        raise InputError(f"“{name}” could not be found again. Start with a letter or digit; add . _ - / @ + only.")
    run = read_run(store, run_id)
    names = [known.name for known in run.sides]
    side = side or (names[0] if len(names) == 1 else None)
    if side not in names:
        raise InputError(f"Run {run_id} has the sides {' and '.join(names)}. Pick one with --side.")
    unusable = _unusable(store, run_id, side, flaw)  # it may take long, so other runs are not kept waiting
    with store.transaction():
        if gap := _gap(store, run_id, side) or unusable:
            raise InputError(f"Run {run_id} cannot be a truth: {gap}.")
        if not replace and store.value("select 1 from truths where name = ?", [name]):
            raise InputError(f"There is already a truth named “{name}”. Pick another name, or pass --replace.")
        store.insert("truths", {"name": name, "run_id": run_id, "side": side, "saved": now()}, on_conflict="replace")
        return read_truth(store, name)


def _unusable(store: Store, run_id: int, side: str | None, flaw: Flaw) -> str:
    for name, hash, title, number, _ in store.rows(ATTACHED, {"run": run_id, "side": side}):
        if (blob := store.blob(hash)) and (why := flaw(name, blob)):
            return f"the {name} in step {number} of “{title}” cannot be compared: {why}{AGAIN}"
    return ""


def _gap(store: Store, run_id: int, side: str | None) -> str:
    [run] = store.rows("select * from runs where id = ?", [run_id])
    if run["kind"] != "run":
        return f"it is a `{run['kind']}` run, with no device steps. Name another with --run"
    if run["status"] != "finished" or run["pruned"]:
        return ("its evidence was pruned" if run["pruned"] else f"it is {run['status']}") + AGAIN
    cases = store.rows(RECORDED, {"run": run_id, "side": side})
    if any(case["elsewhere"] for case in cases):
        return "it ran only part of the suite. Join the shards with `twinrun store merge`, and save that run"
    for case in cases:
        if case["recorded"] < case["steps"] or case["halted"]:
            return f"{side} did not get through every step of “{case['title']}”{AGAIN}"
        if case["lost"]:
            return f"{side} gave no {case['lost']} in a step of “{case['title']}”{AGAIN}"
    return "" if cases else f"it ran no case that counts{AGAIN}"
