"""Findings from before ids had a place, and the findings that are their heirs.

One old finding may have an heir on each screen where it showed, and has none where it did not. Old rows never change.
The runs that an earlier release stored are marked `placeless` in their settings.
"""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from .database import Row, Store
from .records import Box
from .values import SEEN, Fingerprints, parts_of

# The latest sighting of each old finding with each of its values, in each step of a case.
OLD = SEEN.format("""differences.id in (
    select max(differences.id) from cases
    cross join runs on runs.id = cases.run_id and app = (select app from runs where id = :run)
        and json_extract(settings, '$.placeless')
    cross join attempts on case_id = cases.id and final
    cross join steps on attempt_id = attempts.id
    cross join differences on step_id = steps.id and place = '' and family = :family
    where key = :key group by labels, finding_id, action, expectation, differences.kind, differences.title
)""")
# Whether the step of an old sighting passed in a later run that came before this one.
PASSED_SINCE = """
select 1 from runs as old, runs as this
cross join cases on key = :key
cross join runs on runs.id = cases.run_id and (runs.app, runs.labels) = (this.app, this.labels)
cross join attempts on case_id = cases.id and final
cross join steps on attempt_id = attempts.id and (action, expectation, steps.outcome) = (:action, :expectation, 'pass')
where old.id = :old and this.id = :run and runs.regrade_of is null
    and (runs.started, runs.id) > (old.started, old.id) and (runs.started, runs.id) < (this.started, this.id)
"""
_FACT = re.compile(r"“[^”]*”|\d+(?:[.,:]\d+)*")


@dataclass
class Link:
    """An old sighting, and the new one that is the same problem."""

    old: Row
    new: Row
    part: str = ""  # the one that it is, among the new one's one-sided content
    others: Sequence[Row] = ()  # the case's old sightings

    @property
    def same_as(self) -> list[Row]:
        """The old sightings that together had the new one's values, or none if these have changed.

        Today's words may differ, and may take in what `others` told of the same step, but must tell of nothing more.
        """
        old, new = self.old, self.new
        if self.part:
            return [old]
        alike = (old["marked"], old["seen"]) == (new["marked"], new["seen"]) or old["title"] == new["title"]
        more = set(_FACT.findall(new["detail"])) - _facts(old)
        beside = [row for row in self.others if row["step_id"] == old["step_id"] and _facts(row) & more]
        return [old, *beside] if alike and not more.difference(*map(_facts, beside)) else []


def _facts(row: Row) -> set[str]:
    return set(_FACT.findall(" ".join(row[column] for column in ("title", "detail", "expected", "seen"))))


def links_of(store: Store, run_id: int, findings: Collection[str]) -> dict[str, list[Link]]:
    """For those of these findings of the run that have a forerunner."""
    cases = defaultdict(list)
    for row in store.rows(SEEN.format("run_id = ? and place != ''"), [run_id]) if findings else ():
        cases[row["key"], row["family"]].append(row)
    found = defaultdict(list)
    for (key, family), rows in cases.items():
        if any(row["finding_id"] in findings for row in rows):
            olds = store.rows(OLD, {"run": run_id, "key": key, "family": family})
            for link in (link for old in olds for link in _links(store, old, rows)):
                found[link.new["finding_id"]].append(replace(link, others=olds))
    return {finding: links for finding, links in found.items() if finding in findings}


def _links(store: Store, old: Row, rows: list[Row]) -> list[Link]:
    """By its name, its words or its box: in the same step, or failing that elsewhere in the case with the same values.

    The opening screen used to be compared in step 1, and is now compared as the app starts.
    """
    here = [row for row in rows if (row["action"], row["expectation"]) == (old["action"], old["expectation"])]
    plain = [row for row in rows if not parts_of(row)]
    named = [row for row in plain if old["subject"] == row["subject"] or old["title"] == row["title"]]
    same = [row for row in named if row in here] or [row for row in plain if row in here and _overlap(store, old, row)]
    unchanged = (row for row in plain if Link(old, row).same_as)
    links = [Link(old, row) for row in same or (row for row in unchanged if row in named or _overlap(store, old, row))]
    opening = [row for row in rows if row["phase"] == "launch"]
    return links or [Link(old, row, old["subject"]) for row in here + opening if old["subject"] in parts_of(row)]


def _overlap(store: Store, old: Row, new: Row) -> bool:
    query = "select side, boxes from marks where difference_id = ? and not dashed"
    then, now = (
        [(side, Box(*box)) for side, boxes in store.rows(query, [row["id"]]) for box in json.loads(boxes)[:1]]
        for row in (old, new)
    )
    return any(side == other and (a & b).area > max(a.area, b.area) / 2 for side, a in then for other, b in now)


def inherited_state(store: Store, run_id: int, links: list[Link], standing: Collection[str]) -> str:
    """`standing` are the findings that earlier runs like this one had. Any part that is no heir is news."""
    links = [link for link in links if link.old["finding_id"] in standing]
    if not links or {part for link in links for part in parts_of(link.new)} - {link.part for link in links}:
        return "new"
    asked = [dict(link.old) | {"old": link.old["run_id"], "run": run_id} for link in links]
    return "returned" if all(store.value(PASSED_SINCE, one) for one in asked) else "known"


def record_heirs(store: Store, links: dict[str, list[Link]]) -> None:
    fingerprints = Fingerprints(store)
    for link in (link for own in links.values() for link in own):
        now = fingerprints.of(link.new)[parts_of(link.new).index(link.part) if link.part else 0]
        row = {"finding_id": link.new["finding_id"], "forerunner": link.old["finding_id"]}
        row |= {"value": now, "old_value": " ".join(fingerprints.of(old)[0] for old in link.same_as)}
        store.insert("heirs", row, on_conflict="ignore")
