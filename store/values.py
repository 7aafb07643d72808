"""Fingerprints of the values that a finding had. Accepting a finding accepts these, and no others."""

import hashlib
import json
from collections import defaultdict
from functools import cache

from .database import Store

SEEN = """
select finding_id, differences.kind, family, subject, expected, seen, title, differences.detail, decided_by, check_id,
    (select json_group_array(value) from marks where difference_id = differences.id) as marked,
    (select json_group_array(crop) from marks where difference_id = differences.id) as crops
from differences
join checks on checks.id = check_id
join steps on steps.id = differences.step_id
join attempts on attempts.id = attempt_id and final
where run_id = :run and finding_id {}
"""


def values_of(store: Store, run_id: int, finding: str | None = None) -> dict[str, set[str]]:
    """For each finding of the run, or for one."""

    @cache
    def digests(check: int) -> dict[str, str]:
        """An oracle whose words give only the first of many values keeps a digest of them all."""
        return dict(json.loads(store.value("select data from checks where id = ?", [check])).get("digests", {}))

    found = defaultdict(set)
    query = SEEN.format("= :finding" if finding else "is not null")
    for row in store.rows(query, {"run": run_id, "finding": finding}):
        values = [row["expected"], row["seen"], *json.loads(row["marked"])]
        if row["family"] == "visual" and not any(values):  # "looks different" has no value but the pixels
            values += json.loads(row["crops"])
        if digest := digests(row["check_id"]).get(row["subject"]):
            values = [digest]
        # Code's wording also names whatever else was folded into the finding. A model's wording varies.
        elif row["decided_by"] == "code" or not any(values[1:]):
            values += [row["title"], row["detail"]]
        found[row["finding_id"]].add(hashlib.sha256(json.dumps([row["kind"], values]).encode()).hexdigest()[:10])
    return found
