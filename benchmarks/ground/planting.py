"""Making trials on the screen that a stage shows: choosing the defects, putting them in, and saying where they are."""

import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from twinrun.store.records import Box

from . import painting
from .changes import shows
from .stage import Stage, View
from .trials import Defect, place_key

DOUBLE_EVERY = 12  # trials, of which one has two defects

Kinds = dict[str, dict[str, bool]]  # each with the flags that mutators.js explains
Trial = tuple[View, list[Defect]]


class Planter:
    """Changes the page itself."""

    def __init__(self, chance: random.Random, *, alike: bool):
        self.chance, self.alike, self.used = chance, alike, Counter[str]()

    @property
    def made(self) -> int:
        return self.used.total()

    def trials(self, stage: Stage, views: dict[str, View], count: int) -> Iterator[Trial]:
        """The kinds that have been used least come first, so that rare ones are tried wherever they can be."""
        flags = self._kinds(stage)
        kinds = [kind for kind in flags if self.alike or not flags[kind].get("alike")]
        kinds.sort(key=lambda kind: (self.used[kind], self.chance.random()))
        steady = [kind for kind in kinds if not flags[kind].get("shifts")]
        goal = self.made + count
        for kind in kinds:
            if self.made >= goal:
                return
            trial = None
            if kind in steady and self.used["two defects"] < self.made // DOUBLE_EVERY:
                second = self.chance.choice([other for other in steady if other != kind])
                trial = self._trial(stage, views, {name: flags[name] for name in (kind, second)})
            if trial := trial or self._trial(stage, views, {kind: flags[kind]}):
                self.used["two defects" if len(trial[1]) > 1 else kind] += 1
                yield trial

    def _kinds(self, stage: Stage) -> Kinds:
        return stage.load_scripts() or {}

    def _trial(self, stage: Stage, views: dict[str, View], kinds: Kinds) -> Trial | None:
        if not (planted := stage.call("plant", list(kinds), self.chance.randrange(1 << 20, 1 << 30))):
            return None
        try:
            view = stage.look()
            before, after = views[stage.name].after.screenshot, view.after.screenshot
            here = [[*one["were"], *now] for one, now in zip(planted, view.answers[after.hash], strict=True)]
            if not all(shows(before, after, [Box(*box) for box in boxes]) for boxes in here):
                return None
            stage.sweep(view)
        finally:
            stage.call("undo")
        defects = []
        for index, one in enumerate(planted):
            places = {place_key(stage.name, shot): boxes[index] for shot, boxes in view.answers.items()}
            if not one["closed"]:  # a gap that has closed holds something else, which is sound
                places[place_key(stage.name, after.hash)] = here[index]
            places |= _counterparts(stage, views, one["keys"])
            defects.append(Defect(one["kind"], bool(kinds[one["kind"]].get("pixels")), one["note"], places))
        return view, defects


class Painter(Planter):
    """Paints on the screenshot of a canvas. Its screens must not scroll, since a sweep would lack the defect."""

    def _kinds(self, stage: Stage) -> Kinds:
        return {kind: {"shifts": True} for kind in painting.KINDS}  # so that they come one at a time

    def _trial(self, stage: Stage, views: dict[str, View], kinds: Kinds) -> Trial | None:
        [kind], before = kinds, views[stage.name].after
        things = [painting.Thing(**one | {"box": Box(*one["box"])}) for one in stage.call("paintable")]
        if not (painted := painting.paint(before, kind, things, self.chance)):
            return None
        after, thing, box = painted
        places = {place_key(stage.name, after.screenshot.hash): [box]} | _counterparts(stage, views, [thing.key])
        defect = Defect(kind, after.tree == before.tree, thing.key, places)
        return View(after, [replace(after, moment="sweep_end")]), [defect]


def _counterparts(stage: Stage, views: dict[str, View], keys: list[str]) -> dict[str, list[Box]]:
    """Where the other side has these things, in each of its screenshots."""
    [(side, view)] = [(side, view) for side, view in views.items() if side != stage.name]
    return {place_key(side, shot): [boxes[key] for key in keys if key in boxes] for shot, boxes in view.answers.items()}
