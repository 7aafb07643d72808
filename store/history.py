"""How each finding stands after a run: new, known, returned or fixed.

History compares like with like: runs of the same app, kind and labels. A re-grade is told how its
findings stand, but later runs never look back at it, because it saw nothing new.
"""

from collections import defaultdict

from .database import Row, Store

KINDS = ("divergence", "failure", "review", "blocked")  # the first that a finding has, names it

OCCURRENCES = """
select differences.id, finding_id, differences.kind, step_id, cases.key, steps.action, steps.expectation, oracle
from steps
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
join differences on step_id = steps.id
join (select id as checked, oracle from checks) on checked = check_id
where steps.run_id = ? and finding_id is not null
order by position, differences.id
"""

LAST_STANDING = """
select finding_id, state, sightings.kind, max(run_id) as run_id
from runs as this
join runs on (runs.app, runs.kind, runs.labels) = (this.app, this.kind, this.labels)
join sightings on run_id = runs.id
where this.id = ? and runs.id < coalesce(this.regrade_of, this.id) and runs.regrade_of is null
group by finding_id
"""

JUDGED = """
select cases.key, steps.action, steps.expectation, oracle, min(checks.status != 'blocked') as judged,
       steps.outcome
from steps
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
join checks on step_id = steps.id
where steps.run_id = ? group by steps.id, oracle
"""


def occurrences(store: Store, run_id: int) -> dict[str, list[Row]]:
    """Each finding's differences in the last attempts of a run, in the suite's order."""
    found = defaultdict(list)
    for row in store.rows(OCCURRENCES, [run_id]):
        found[row["finding_id"]].append(row)
    return found


def record_sightings(store: Store, run_id: int) -> None:
    store.rows("delete from sightings where run_id = ?", [run_id])
    earlier = {row["finding_id"]: row for row in store.rows(LAST_STANDING, [run_id])}
    seen = occurrences(store, run_id)
    for finding, rows in seen.items():
        best = min(rows, key=lambda row: KINDS.index(row["kind"]))
        last = earlier.get(finding)
        state = "new" if last is None else "returned" if last["state"] == "fixed" else "known"
        steps, cases = {row["step_id"] for row in rows}, {row["key"] for row in rows}
        _add(store, run_id, finding, state, best["kind"], best["id"], len(steps), len(cases))
    unseen = [row for finding, row in earlier.items() if finding not in seen and row["state"] != "fixed"]
    for row in _fixed(store, run_id, unseen):
        _add(store, run_id, row["finding_id"], "fixed", row["kind"], None, 0, 0)


def _fixed(store: Store, run_id: int, unseen: list[Row]) -> list[Row]:
    """Those whose every place of last sighting this run reached and judged."""
    if not unseen:
        return []
    judged, unblocked = set(), set()
    for row in store.rows(JUDGED, [run_id]):
        if row["judged"]:
            judged.add((row["key"], row["action"], row["expectation"], row["oracle"]))
        if row["outcome"] != "blocked":
            unblocked.add((row["key"], row["action"], row["expectation"]))

    def reached(place: Row) -> bool:
        step = place["key"], place["action"], place["expectation"]
        return step in unblocked if place["kind"] == "blocked" else (*step, place["oracle"]) in judged

    places = {last: occurrences(store, last) for last in {row["run_id"] for row in unseen}}
    return [row for row in unseen if all(map(reached, places[row["run_id"]][row["finding_id"]]))]


def _add(store: Store, *values: object) -> None:
    columns = ("run_id", "finding_id", "state", "kind", "difference_id", "occurrences", "cases")
    store.insert("sightings", dict(zip(columns, values, strict=True)))
