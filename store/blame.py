"""How bad each finding is, and which side is at fault. Both are worked out once, and kept with its sighting.

A side is at fault only on evidence: it crashed, it could not do or show what the case says, or it alone has changed
since the last run in which the two agreed. Otherwise nobody is named.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from .database import Row, Store
from .history import EARLIER, could_show, occurrences

SEVERITIES = ("critical", "major", "minor")
CAUSES = ("crashed", "stopped", "failed", "erred", "changed")  # the strongest evidence first
LOOKS = ("visual", "tree")  # families that say how a screen is drawn or built, and not what it says
ERRORS = ("exception", "request", "speed")  # families whose one mark is on the side that had the trouble
MOST_EARLIER = 200  # runs that are searched for one in which the sides agreed

# The checks of the steps that show a finding, with the part that each has in it.
TROUBLE = """
select steps.id as step, oracle, checks.sides, checks.status, mark,
    (select subject from differences where check_id = checks.id and finding_id = :finding and kind = 'failure')
        as failure,
    exists (select 1 from differences where check_id = checks.id and finding_id = :finding and kind = 'divergence')
        as diverges,
    exists (select 1 from observations where step_id = steps.id and app_state = 'stopped'
            and side = json_extract(checks.sides, '$[0]')) as dead
from steps join attempts on attempts.id = attempt_id join cases on cases.id = case_id
join checks on checks.step_id = steps.id
where steps.id in (select value from json_each(:steps))
"""
# How often its case had already said the same, which tells "Tap Next" from "Tap Next".
TURN = """
select count(*) from steps
where id < {0}.id and (attempt_id, action, expectation) = ({0}.attempt_id, {0}.action, {0}.expectation)
"""
# The same step in an earlier run, unless that run showed the finding.
SAME_STEP = f"""
select same.id from steps as this
cross join cases on key = :key and cases.run_id = :earlier
cross join attempts on case_id = cases.id and final
cross join steps as same on same.attempt_id = attempts.id
where this.id = :step and (same.action, same.expectation) = (this.action, this.expectation)
    and ({TURN.format("same")}) = ({TURN.format("this")})
    and not exists (select 1 from sightings where run_id = :earlier and finding_id = :finding and state != 'fixed')
"""
TOLD = """
select at_fault, cause, good_step_id, title from sightings join differences on differences.id = difference_id
where run_id = :earlier and sightings.finding_id = :finding
"""
SHOWN = """
select side, results.screenshot, results.tree, text,
    (select group_concat(blob) from attachments where step_id = results.step_id and side = results.side
     and name not in ('overlay', 'inputs')) as attached
from results left join screens using (tree) where step_id = ?
"""
UNWEIGHED = """
select distinct run_id from sightings join runs on runs.id = run_id
where severity is null and state != 'fixed' order by started, run_id
"""


def weigh_sightings(store: Store) -> None:
    """Fill in those that lack it: of a run that has just ended, or of runs that an earlier release stored."""
    for [run_id] in store.rows(UNWEIGHED):
        with store.transaction():
            rows = store.rows("select * from sightings where run_id = ? and state != 'fixed'", [run_id])
            for row in weighed(store, run_id, [dict(row) for row in rows]):
                store.rows(
                    "update sightings set severity = :severity, at_fault = :at_fault, cause = :cause, mark = :mark,"
                    " good_step_id = :good_step_id where run_id = :run_id and finding_id = :finding_id",
                    row,
                )


def weighed(store: Store, run_id: int, sightings: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Rows of the `sightings` table that the run showed, with the columns that this module fills."""
    found = occurrences(store, run_id)
    query = f"{EARLIER} order by runs.started desc, runs.id desc limit {MOST_EARLIER}"
    earlier = [id for [id] in store.rows(query, {"run": run_id})]
    return [row | _weigh(store, row, found[row["finding_id"]], earlier) for row in sightings]


def _weigh(store: Store, sighting: dict[str, Any], places: list[Row], earlier: Sequence[int]) -> dict[str, Any]:
    steps = json.dumps([place["step_id"] for place in places])
    checks = store.rows(TROUBLE, {"finding": sighting["finding_id"], "steps": steps})
    mark = min((check["mark"] for check in checks), default="")  # empty if any case that shows it counts
    if sighting["kind"] == "blocked":
        return {"severity": "minor", "at_fault": None, "cause": None, "good_step_id": None, "mark": mark}
    [difference] = store.rows("select * from differences where id = ?", [sighting["difference_id"]])
    cause, sides = _own_fault(checks)
    [place] = (place for place in places if place["id"] == difference["id"])
    good, changed = _since_good(store, sighting, difference, place, earlier)
    if difference["family"] in ERRORS and sighting["kind"] == "divergence":
        marked = store.rows("select side from marks where difference_id = ?", [difference["id"]])
        cause, sides = "erred", {side for [side] in marked}
    if changed and not sides:
        cause, sides = "changed", {changed}
    if cause in ("crashed", "stopped"):
        severity = "critical"
    elif cause != "failed" and (sighting["kind"] == "review" or difference["family"] in LOOKS):
        severity = "minor"
    else:
        severity = "major"
    at_fault = "both" if len(sides) > 1 else next(iter(sides), None)
    return {"severity": severity, "at_fault": at_fault, "cause": cause, "good_step_id": good, "mark": mark}


def _own_fault(checks: Sequence[Row]) -> tuple[str | None, set[str]]:
    """What the sides did wrong by themselves, with no need of a comparison."""
    faults: dict[str, set[str]] = {cause: set() for cause in CAUSES}
    diverged = {check["step"] for check in checks if check["diverges"] and check["oracle"] == "twin"}
    for check in checks:
        side, *others = json.loads(check["sides"])
        acts = check["oracle"] == "action"
        if others or check["status"] == "pass":
            continue
        if check["failure"] is not None:
            crashed = check["dead"] or (check["oracle"] == "golden" and check["failure"].endswith(" crash"))
            faults["crashed" if crashed else "stopped" if acts else "failed"].add(side)
        elif acts and check["step"] in diverged:  # the other side did what this one could not
            faults["stopped"].add(side)
    return next(((cause, sides) for cause, sides in faults.items() if sides), (None, set()))


def _since_good(
    store: Store, sighting: dict[str, Any], difference: Row, place: Row, earlier: Sequence[int]
) -> tuple[int | None, str | None]:
    """The last step that judged this place and did not show it, and the one side that has changed since."""

    def looking_back(query: str) -> Iterator[Row]:
        asked = {"finding": sighting["finding_id"], "key": place["key"], "step": place["step_id"]}
        return (row for run in earlier for row in store.rows(query, asked | {"earlier": run}))

    last = next(looking_back(TOLD), None) if sighting["state"] == "known" else None
    if last and last["title"] == difference["title"]:  # which outlives the pruning of that step's evidence
        return last["good_step_id"], last["at_fault"] if last["cause"] == "changed" else None
    good = next((step for [step] in looking_back(SAME_STEP) if could_show(store, step, place)), None)
    return good, _changed_side(store, difference, good) if good else None


def _changed_side(store: Store, difference: Row, good: int) -> str | None:
    """The values in question tell first, as a clock changes every screenshot. Failing that, the evidence as a whole."""
    marks = store.rows("select value, screenshot from marks where difference_id = ?", [difference["id"]])
    then, now = ({row["side"]: row for row in store.rows(SHOWN, [step])} for step in (good, difference["step_id"]))
    if len(now) != 2 or then.keys() != now.keys():
        return None
    values = sorted({"".join(mark["value"].split()) for mark in marks} - {""}, key=len, reverse=True)
    # A value may be drawn in parts, and "2" is not in "12".
    spelt = "|".join(r"\s*".join(map(re.escape, value[:200])) for value in values)
    wanted = re.compile(rf"(?<![^\W_])(?:{spelt or '(?!)'})(?![^\W_])")

    def told(row: Row) -> list[str] | None:
        return None if row["text"] is None else ["".join(text.split()) for text in wanted.findall(row["text"])]

    then_told, now_told = ([told(shown[side]) for side in now] for shown in (then, now))
    if then_told == now_told and then_told[0] != then_told[1]:
        return None  # they differed so already, and it is the judging that has changed
    whole = "screenshot" if any(mark["screenshot"] for mark in marks) else "attached"
    for shown in (told, lambda row: row[whole], lambda row: row["tree"]):
        pairs = {side: (shown(then[side]), shown(now[side])) for side in now}
        changed = [side for side, (before, after) in pairs.items() if before != after]
        if changed and all(None not in pair for pair in pairs.values()):
            return str(changed[0]) if len(changed) == 1 else None
    return None
