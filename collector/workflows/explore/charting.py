"""The map that a walk leaves. It is kept with its run's settings, so that it is merged and re-graded with it.

`screens` lists each one's `name`; the screen and tap that it is reached `from`; its other `taps`; its `pictures` and
`trees` by side; its `findings`; the controls that `only` one side has; those left `untouched`, with the reasons; and
those still `waiting`. A screen is referred to by its place in that list. `proofs` are the routes that reproduce the
findings. Once written cases have run, `suite` is that run, and `reached` the screens that it saw.
"""

import json
from collections import Counter
from typing import Any

from ....store.database import Store
from ...screens.elements import Unreadable
from ...screens.readers.source import screen_of
from ...screens.text import shorten
from .atlas import Atlas, Place
from .outlines import Outline

SUITE = "select max(id) from runs where app = ? and kind = 'run' and regrade_of is null and merged_into is null"
SUITE_TREES = """
select distinct side, tree from steps join results on step_id = steps.id where run_id = ? and tree is not null
"""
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


def names_of(places: list[Place]) -> dict[Place, str]:
    """Each goes by its rarest title, since the app's own name may be on every screen."""
    counts = Counter(title for place in places for title in set(place.outline.titles))
    names = {}
    for place in places:
        opened_by = place.way_in[1].name if place.way_in else "Opening screen"
        title = min(place.outline.titles, key=counts.__getitem__, default=opened_by)
        names[place] = shorten(title.rpartition(" › ")[2], 50)  # of a trail of links, the last
    return names


def chart(atlas: Atlas) -> dict[str, Any]:
    names, parents = names_of(atlas.places), dict[Place, tuple[int, str] | None]()
    routes = atlas.routes()
    ends = {route: view.place for view, route in routes.items()}
    for view, route in routes.items():
        parents.setdefault(view.place, (ends[route[:-1]].number, route[-1].name) if route else None)
    screens = [
        {
            "name": names[place],
            "from": parents.get(place, place.way_in and (place.way_in[0].number, place.way_in[1].name)),
            "taps": [(move.name, end.number) for move, end in place.leads.items() if end is not place],
            "pictures": {side: o.screenshot.hash for side, o in (place.pictured or place.seen).items() if o.screenshot},
            "trees": {side: seen.tree.hash for side, seen in place.seen.items() if seen.tree},
            "findings": sorted(place.findings),
            "only": place.only,
            "untouched": place.untouched,
            "waiting": [move.name for move in atlas.waiting(place)],
        }
        for place in atlas.places
    ]
    return {"screens": screens}


def mark_reached(store: Store, app: str) -> None:
    """Note on the app's latest map which screens its latest written run reached. Either may have come first."""
    latest, suite = latest_map(store, app), store.value(SUITE, [app])
    if not latest or not suite:
        return
    run_id, found = latest
    known = [
        (side, number, outline)
        for number, screen in enumerate(found["screens"])
        for side, tree in screen["trees"].items()
        if (outline := _outline(store, tree))
    ]
    reached = set()
    for side, tree in store.rows(SUITE_TREES, [suite]):
        if outline := _outline(store, tree):
            likeness, number = max(((outline.likeness(o), n) for s, n, o in known if s == side), default=(0, 0))
            reached |= {number} if likeness else set()
    settings = json.loads(store.value("select settings from runs where id = ?", [run_id]))
    store.update("runs", run_id, settings=settings | {"map": found | {"suite": suite, "reached": sorted(reached)}})


def _outline(store: Store, tree: str) -> Outline | None:
    try:
        return Outline.of(screen_of(blob)) if (blob := store.blob(tree)) else None
    except Unreadable:
        return None
