"""Fingerprints of the values that a finding had. Accepting a finding accepts these, and no others."""

import hashlib
import json
from collections import defaultdict

from .database import Store

SEEN = """
select finding_id, differences.kind, expected, seen, title, differences.detail, decided_by,
    (select json_group_array(value) from marks where difference_id = differences.id) as marked
from differences
join checks on checks.id = check_id
join steps on steps.id = differences.step_id
join attempts on attempts.id = attempt_id and final
where run_id = :run and finding_id {}
"""


def values_of(store: Store, run_id: int, finding: str | None = None) -> dict[str, set[str]]:
    """For each finding of the run, or for one."""
    found = defaultdict(set)
    query = SEEN.format("= :finding" if finding else "is not null")
    for row in store.rows(query, {"run": run_id, "finding": finding}):
        values = [row["expected"], row["seen"], *json.loads(row["marked"])]
        # Code's wording also names whatever else was folded into the finding. A model's wording varies.
        if row["decided_by"] == "code" or not any(values[1:]):
            values += [row["title"], row["detail"]]
        found[row["finding_id"]].add(hashlib.sha256(json.dumps([row["kind"], values]).encode()).hexdigest()[:10])
    return found
