"""Fingerprints of the values that a finding had. Accepting a finding accepts these, and no others."""

import hashlib
import json
from collections import defaultdict
from functools import cache

from .database import Row, Store

ONE_SIDED = ("screen", "one-sided content")  # the family and subject of the review whose `seen` lists parts, one a line

SEEN = """
select differences.*, run_id, decided_by, cases.key, phase, action, expectation,
    (select json_group_array(value) from marks where difference_id = differences.id) as marked,
    (select json_group_array(crop) from marks where difference_id = differences.id) as crops,
    case when differences.kind = 'failure' and exists (
        select 1 from differences as twin
        where (twin.step_id, twin.finding_id, twin.kind) = (differences.step_id, differences.finding_id, 'divergence')
    ) then checks.sides end as only_on
from differences
join checks on checks.id = check_id
join steps on steps.id = differences.step_id
join attempts on attempts.id = attempt_id and final
join (select id as case_id, key from cases) as cases using (case_id)
where finding_id is not null and {}
"""


class Fingerprints:
    def __init__(self, store: Store):
        self._data = cache(lambda check: json.loads(store.value("select data from checks where id = ?", [check])))
        self._of_files = cache(lambda run: _compares_files(store, run))

    def of(self, row: Row) -> list[str]:
        """Of a row of `SEEN`, where it was seen.

        That is in which file, on which side alone, with what in the place of a missing text, or among which differences
        of a download.
        """
        data = self._data(row["check_id"])
        beside = data.get("instead") or data.get("whole", {}).get(row["subject"])
        where = list(filter(None, [row["key"] if self._of_files(row["run_id"]) else beside, row["only_on"]]))
        return [_fingerprint(value, where) if where else value for value in self.anywhere(row)]

    def anywhere(self, row: Row) -> list[str]:
        """Each part of one-sided content has its own, which is the same whatever its value."""
        if parts := parts_of(row):
            return [_fingerprint("part", [part]) for part in parts]
        values = [row["expected"], row["seen"], *json.loads(row["marked"])]
        if row["family"] == "visual" and not any(values):  # "looks different" has no value but the pixels
            values += json.loads(row["crops"])
        # An oracle whose words give only the first of many values keeps a digest of them all.
        if digest := self._data(row["check_id"]).get("digests", {}).get(row["subject"]):
            values = [digest]
        # Code's wording also names whatever else was folded into the finding. A model's varies, and times do.
        elif (row["decided_by"] == "code" and row["family"] != "speed") or not any(values[1:]):
            values += [row["title"], row["detail"]]
        return [_fingerprint(row["kind"], values)]


def parts_of(difference: Row) -> list[str]:
    listed = (difference["family"], difference["subject"]) == ONE_SIDED and difference["kind"] == "review"
    return [line for line in difference["seen"].split("\n") if line] if listed else []


def _fingerprint(kind: str, values: list[str]) -> str:
    return hashlib.sha256(json.dumps([kind, values]).encode()).hexdigest()[:10]


def values_of(store: Store, run_id: int, finding: str | None = None) -> dict[str, set[str]]:
    """For each finding of the run, or for one."""
    found, fingerprints = defaultdict[str, set[str]](set), Fingerprints(store)
    query = SEEN.format("run_id = :run and finding_id = :finding" if finding else "run_id = :run")
    for row in store.rows(query, {"run": run_id, "finding": finding}):
        found[row["finding_id"]].update(fingerprints.of(row))
    return found


def older_values(store: Store, run_id: int) -> dict[str, str]:
    """For each fingerprint, the one by which earlier releases accepted the same values."""
    fingerprints, rows = Fingerprints(store), store.rows(SEEN.format("run_id = ?"), [run_id])
    return {new: old for row in rows for new, old in zip(fingerprints.of(row), fingerprints.anywhere(row), strict=True)}


def _compares_files(store: Store, run_id: int) -> bool:
    return bool(store.value("select kind = 'compare' from runs where id = ?", [run_id]))
