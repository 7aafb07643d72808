"""How each finding stands after a run: new, known, returned or fixed.

History compares like with like: runs of the same app, kind and labels. A re-grade is told how its
findings stand, but later runs never look back at it, because it saw nothing new.
Runs are in the order in which they started, which is not that of their numbers once older ones have been merged in.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache, partial
from typing import Any

from .database import Row, Store
from .inputs import Inputs
from .records import AN_ERROR
from .succession import inherited_state, links_of, record_heirs
from .values import parts_of

KINDS = ("divergence", "failure", "review", "blocked")  # the first that a finding has, names it
REPLAY = "replay-"  # starts the key of a case that reproduces what a walk found

# Oldest evidence first, so a re-grade follows the run that it judged. A shard is told by the run that took it in.
IN_ORDER = """
select runs.* from runs join runs as judged on judged.id = coalesce(runs.regrade_of, runs.id)
where runs.merged_into is null order by judged.started, judged.id, runs.id
"""
# The runs that history compares run :run with.
EARLIER = """
select runs.id from runs as asked
join runs as this on this.id = coalesce(asked.regrade_of, asked.id)
join runs on (runs.app, runs.kind, runs.labels) = (this.app, this.kind, this.labels)
where asked.id = :run and (runs.started, runs.id) < (this.started, this.id)
    and runs.regrade_of is null and runs.merged_into is null
"""
# The ended runs that have any of the runs :runs in their past, oldest first.
LATER = """
select distinct later.id from runs as this
join runs as later on (later.app, later.kind, later.labels) = (this.app, this.kind, this.labels)
join runs as judged on judged.id = coalesce(later.regrade_of, later.id)
where this.id in (select value from json_each(:runs)) and (judged.started, judged.id) > (this.started, this.id)
    and later.status != 'running' and later.merged_into is null
order by later.started, later.id
"""

OCCURRENCES = """
select differences.id, finding_id, differences.kind, subject, step_id, cases.key, oracle, checks.sides
from steps
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
join differences on step_id = steps.id
join (select id as checked, oracle, sides from checks) as checks on checked = check_id
where steps.run_id = ? and finding_id is not null
order by position, differences.id
"""

LAST_STANDING = f"""
with past as materialized (
    select id, row_number() over (order by started, id) as turn from runs where id in ({EARLIER})
)
select finding_id, state, kind, run_id, max(turn) from past join sightings on run_id = past.id group by finding_id
"""

# A step is known by its words, so that steps can be added around it. `turn` tells "Tap Next" from "Tap Next".
PLACES = """
select steps.id, cases.key, action, expectation,
    row_number() over (partition by attempt_id, action, expectation order by steps.id) as turn
from steps
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
where steps.run_id = ?
"""

# Each step of a case up to this one, with how many of its actions were left undone, as an optional tap may be.
# Code says `observe` only then. The model also says it to sum up what it did.
UNDONE = """
select way.id, (
    select count(*) from actions where step_id = way.id and verb = 'observe'
        and (decided_by = 'code' or side not in (select side from actions where step_id = way.id and verb != 'observe'))
)
from steps join steps as way on way.attempt_id = steps.attempt_id and way.id <= steps.id where steps.id = ?
"""

# A check that awaits a review has judged everything else.
CHECKS = """
select *, exists (select 1 from differences where check_id = checks.id and kind = 'blocked')
    or status = 'blocked' and not exists (select 1 from differences where check_id = checks.id and kind = 'review')
    as blocked
from checks where step_id = ?
"""
REVIEWS = "select * from differences where check_id = ? and kind = 'review'"
ONE_SIGHTING = "run_id = :run_id and finding_id = :finding_id"
ANY_ATTEMPT = "select distinct finding_id from steps join differences on step_id = steps.id where run_id = ?"

# For each oracle that looked at a step, the starts of the subjects that it could not judge. "" is all of them.
Examined = dict[tuple[str, str], set[str]]


def occurrences(store: Store, run_id: int) -> dict[str, list[Row]]:
    """Each finding's differences in the last attempts of a run, in the suite's order."""
    found = defaultdict(list)
    for row in store.rows(OCCURRENCES, [run_id]):
        found[row["finding_id"]].append(row)
    return found


def record_sightings(store: Store, run_id: int) -> None:
    store.rows("delete from sightings where run_id = ?", [run_id])
    for sighting in sightings_of(store, run_id, ended=True):
        store.insert("sightings", sighting)


def restate_later_runs(store: Store, run_ids: Collection[int]) -> None:
    """These runs have come into the past of others. What was decided on a finding, and whose it is, stay."""
    for [run_id] in store.rows(LATER, {"runs": json.dumps(list(run_ids))}):
        stated = dict(map(tuple, store.rows("select finding_id, state from sightings where run_id = ?", [run_id])))
        for row in list(sightings_of(store, run_id, ended=True)):
            if (state := stated.pop(row["finding_id"], None)) is None:
                store.insert("sightings", row)
            elif state != row["state"]:
                store.rows(f"update sightings set state = :state, severity = null where {ONE_SIGHTING}", row)
        for finding in stated:  # it had been fixed before this run
            store.rows(f"delete from sightings where {ONE_SIGHTING}", {"run_id": run_id, "finding_id": finding})


def sightings_of(store: Store, run_id: int, *, ended: bool = False) -> Iterator[dict[str, Any]]:
    """The run's rows of the `sightings` table, as far as it has got. Once it has `ended`, heirs are recorded."""
    columns = ("run_id", "finding_id", "state", "kind", "difference_id", "occurrences", "cases")
    earlier = {row["finding_id"]: row for row in store.rows(LAST_STANDING, {"run": run_id})}
    seen = occurrences(store, run_id)
    links = links_of(store, run_id, seen.keys() - earlier.keys())
    if ended:
        record_heirs(store, links)
    for finding, rows in seen.items():
        best = min(rows, key=lambda row: KINDS.index(row["kind"]))
        if last := earlier.get(finding):
            state = "returned" if last["state"] == "fixed" else "known"
        else:
            state = inherited_state(store, run_id, links.get(finding, []), earlier)
        steps, cases = {row["step_id"] for row in rows}, {row["key"] for row in rows}
        yield dict(
            zip(columns, (run_id, finding, state, best["kind"], best["id"], len(steps), len(cases)), strict=True)
        )
    going_on = seen.keys() | {finding for [finding] in store.rows("select forerunner from heirs")}
    unseen = [row for finding, row in earlier.items() if finding not in going_on and row["state"] != "fixed"]
    for row in fixed_in(store, run_id, unseen):
        yield dict(zip(columns, (run_id, row["finding_id"], "fixed", row["kind"], None, 0, 0), strict=True))


def fixed_in(store: Store, run_id: int, unseen: list[Any]) -> list[Any]:
    """Those whose every place of last sighting this run reached and judged, and that no attempt showed."""
    if not unseen:
        return []
    own_places = places_of(store, run_id)
    here = {place: step for step, place in own_places.items()}
    # The cure for a blocked step is often to reword it, so a case that now passes is enough.
    passed = {key for (key,) in store.rows("select key from cases where run_id = ? and outcome = 'pass'", [run_id])}
    shown = {finding for (finding,) in store.rows(ANY_ATTEMPT, [run_id])}
    earlier = {last: (occurrences(store, last), places_of(store, last)) for last in {row["run_id"] for row in unseen}}

    @cache
    def examined(step: int | None) -> Examined:
        return _examined(store, step)

    inputs = cache(partial(Inputs.of, store))

    def reached(row: Row, places: dict[int, tuple[Any, ...]]) -> bool:
        place = places[row["step_id"]]
        now = examined(here.get(place))
        if row["kind"] == "blocked":
            return row["key"] in passed or (bool(now) and all("" not in hides for hides in now.values()))
        if not inputs(here.get(place)).cover(inputs(row["step_id"]), row["subject"]):
            return False
        # An action that was done then, and skipped now, may be the only way to it.
        then = {places[step]: undone for step, undone in store.rows(UNDONE, [row["step_id"]])}
        if any(undone > then.get(own_places[step], undone) for step, undone in store.rows(UNDONE, [here.get(place)])):
            return False
        # What was out of sight when the finding showed cannot be what hides it now.
        hides = now.get(_examiner(row), {""}) - (examined(row["step_id"])[_examiner(row)] - {""})
        return not any(_within(row["subject"], start) for start in hides)

    def gone(finding: Row) -> bool:
        found, places = earlier[finding["run_id"]]
        rows = found[finding["finding_id"]] if finding["finding_id"] not in shown else []
        rows = [row for row in rows if row["key"].startswith(REPLAY)] or rows  # no walk is ever quite the same
        return bool(rows) and all(reached(row, places) for row in rows)

    return [row for row in unseen if gone(row)]


def could_show(store: Store, step_id: int, occurrence: Row) -> bool:
    """Whether the step judged the subject of one of `occurrences`, with no worse fault in the way."""
    there, here = (_examined(store, id) for id in (step_id, occurrence["step_id"]))
    hides = there.get(_examiner(occurrence), {""}) - (here[_examiner(occurrence)] - {""})
    return not any(_within(occurrence["subject"], start) for start in hides)


def _examined(store: Store, step_id: int | None) -> Examined:
    """Sides that stopped or went different ways were not compared, though the comparison fails."""
    checks = store.rows(CHECKS, [step_id])
    stopped = any(check["oracle"] == "action" and check["status"] != "pass" for check in checks)
    found: Examined = {}
    for check in checks:
        data, examiner = json.loads(check["data"]), _examiner(check)
        apart = data.get("apart") or data.get("no_effect")  # format 1 had two names for it
        blind = check["blocked"] or apart or (stopped and not examiner[1])
        in_doubt = [part for review in store.rows(REVIEWS, [check["id"]]) for part in parts_of(review)]
        found.setdefault(examiner, set()).update([""] if blind else [*data.get("hides", ()), *in_doubt])
    return found


def _within(subject: str, start: str) -> bool:
    """`$.cart.total` is within `$.cart`, and `$.carts` is not."""
    return start in ("", AN_ERROR) or (subject.startswith(start) and subject[len(start) : len(start) + 1] in " .[")


def places_of(store: Store, run_id: int) -> dict[int, tuple[Any, ...]]:
    return {row[0]: row[1:] for row in store.rows(PLACES, [run_id])}


def _examiner(check: Row) -> tuple[str, str]:
    """A pass on one side says nothing of the other. A comparison is the same one whatever its sides are called."""
    return check["oracle"], "" if '", "' in check["sides"] else check["sides"]
