"""The map of an exploration, which is kept with its run's settings, so that it is merged and re-graded with it.

`screens` lists each one's `name`; the screen and tap that it is reached `from`; its other `taps`; its `pictures` and
`trees` by side; its `findings`; the controls that `only` one side has; those left `untouched`, with the reasons; and
those still `waiting`. A screen is referred to by its place in that list. `proofs` are the routes that reproduce the
findings. Once written cases have run, `suite` is that run, and `reached` the screens that it saw.
"""

import json
from typing import Any

from .database import Store

LATEST = """
select id, json_extract(settings, '$.map') as map from runs
where app = :app and kind = 'explore' and regrade_of is null
    and (:like is null or labels = (select labels from runs where id = :like))
    and json_array_length(settings, '$.map.screens') order by started desc, id desc limit 1
"""


def latest_map(store: Store, app: str, like: int | None = None) -> tuple[int, dict[str, Any]] | None:
    """With the id of its run, which has the same labels as the run `like`."""
    rows = store.rows(LATEST, {"app": app, "like": like})
    return (rows[0]["id"], json.loads(rows[0]["map"])) if rows else None
