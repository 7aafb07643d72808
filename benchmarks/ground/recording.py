"""Walking an app's cases on a pair of builds, and trying defects on each screen on the way. Nothing is judged.

Every screen that scrolls is swept, so that a recording serves any judge: scoring hands a sweep over only when asked.
"""

import math
import random
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from twinrun.collector.config.packs import Pack
from twinrun.collector.config.secrets import Secrets
from twinrun.collector.config.settings import Config, SideConfig, Timing
from twinrun.collector.runner.threads import together
from twinrun.collector.workflows.context import judging_context
from twinrun.store.database import Store
from twinrun.store.records import Box, Case, Check, Evidence, Step

from .app import App, Pair
from .changes import CARET, changed_pixels, shows
from .hosting import confined_browser
from .stage import Stage, View
from .trials import Defect, Recording, Truth, place_key, save

DOUBLE_EVERY = 12  # trials, of which one has two defects
PATIENT = Timing(deadline=40, device=120)  # a busy machine must not change what is recorded

Action = str | Mapping[str, str]


def record(name: str, app: App, only: str = "") -> Iterator[Recording]:
    """Record each of the app's pairs, or only one."""
    with app.serve() as addresses, TemporaryDirectory() as folder:
        browser = str(confined_browser(Path(folder)))
        for pair in (pair for pair in app.pairs if only in ("", pair.name)):
            sides = {
                build.name: SideConfig(
                    platform="web", url=build.url.format(**addresses), viewport=build.viewport, browser=browser
                )
                for build in (pair.left, pair.right)
            }
            yield Walk(f"{name}.{pair.name}", app, pair, Config(sides=sides, timing=PATIENT), Path(folder)).record()


class Walk:
    def __init__(self, name: str, app: App, pair: Pair, config: Config, folder: Path):
        self.pair, self.recording = pair, Recording(name, app.sealed, [])
        self.cases = {title: app.cases[title] for title in pair.cases or app.cases}
        self.stages = [Stage(side, config) for side in config.sides]
        with Store(folder / f"{name}.db", create=True) as store:
            platforms = dict.fromkeys(config.sides, "web")
            self.context, _ = judging_context(config, Pack(), store, Secrets.of(config), platforms, name, fresh=True)
        self.chance, self.used = random.Random(name), Counter[str]()
        self.screens_left = 1 + sum(map(len, self.cases.values()))
        self.mutated: list[tuple[Case, list[Step]]] = []
        self.made = 0
        self.opened = False

    def record(self) -> Recording:
        try:
            sides = together(lambda stage: stage.side.open(), self.stages)
            walked = [
                (Case(title, title, len(actions), position=position), list(self._walk(title, actions)))
                for position, (title, actions) in enumerate(self.cases.items())
            ]
        finally:
            together(lambda stage: stage.side.close(), self.stages)
        save(self.recording, sides, walked, self.mutated)
        return self.recording

    def _walk(self, title: str, actions: Sequence[Action]) -> Iterator[Step]:
        for number in range(len(actions) + 1):
            step = self._act(title, actions, number, self.stages)
            if halts := [f"{side}: {seen.halt.detail}" for side, seen in step.evidence.items() if seen.halt]:
                self._warn(f"{title} stopped at step {number}. {' '.join(halts)}")
                self.recording.truths.append(Truth(f"{title} {number}", title, number))
                yield step
                return
            views = dict(zip(step.evidence, together(_survey, self.stages), strict=True))
            for side, view in views.items():
                step.evidence[side].observations += view.sweep
            yield step
            if number == 0 and self.opened:  # every case opens on the same screen, which counts once
                continue
            self.opened = True
            truth = Truth(f"{title} {number}", title, number, differs=self.pair.differs.get((title, number), ""))
            self.recording.truths.append(truth)
            if not truth.differs:
                for stage in self._try_defects(truth.id, step, views):
                    self._warn(
                        f"{truth.id}: {stage.name} did not come back as it was, so its trials there are dropped."
                    )
                    for again in range(number + 1):
                        self._act(title, actions, again, [stage])
            self.screens_left -= 1

    def _act(self, title: str, actions: Sequence[Action], number: int, stages: Sequence[Stage]) -> Step:
        names = [stage.name for stage in stages]
        if number == 0:
            seen = together(lambda stage: stage.side.begin(title, {}), stages)
            checks = [Check("action", (name,), "pass") for name in names]
            return Step(0, "Start the app", evidence=dict(zip(names, seen, strict=True)), checks=checks, phase="launch")
        action = actions[number - 1]
        words = dict.fromkeys(names, action) if isinstance(action, str) else action
        step = Step(number, words[names[0]], evidence={name: Evidence() for name in names})
        together(lambda stage: stage.side.perform(step, words[stage.name], "", self.context), stages)
        return step

    def _try_defects(self, screen: str, step: Step, views: dict[str, View]) -> list[Stage]:
        """Gives the sides that could not be put back as they were."""
        control, spoiled = f"{screen} control", []
        self._keep(control, step, views)
        shared = set.intersection(*(set(stage.call("inView") or ()) for stage in self.stages))
        wanted = math.ceil((self.pair.defects - self.made) / self.screens_left)
        for turn, stage in enumerate(self.chance.sample(self.stages, 2)):
            stage.call("share", sorted(shared))
            trials = list(self._trials(stage, views, (wanted + turn) // 2))
            if trials and changed_pixels(views[stage.name].after.screenshot, stage.look().after.screenshot) > CARET:
                spoiled.append(stage)
                continue
            for view, defects in trials:
                key = f"{screen} {' + '.join(defect.kind for defect in defects)} on {stage.name}"
                self._keep(key, step, views | {stage.name: view})
                self.recording.truths.append(Truth(key, key, min(step.number, 1), stage.name, defects, control))
        return spoiled

    def _trials(self, stage: Stage, views: dict[str, View], count: int) -> Iterator[tuple[View, list[Defect]]]:
        """The kinds that have been used least come first, so that rare ones are tried wherever they can be."""
        flags = stage.load_scripts() or {}
        kinds = [kind for kind in flags if self.pair.alike or not flags[kind].get("alike")]
        kinds.sort(key=lambda kind: (self.used[kind], self.chance.random()))
        steady = [kind for kind in kinds if not flags[kind].get("shifts")]
        goal = self.made + count
        for kind in kinds:
            if self.made >= goal:
                return
            chosen = [kind]
            if kind in steady and self.used["two defects"] < self.made // DOUBLE_EVERY:
                chosen.append(self.chance.choice([other for other in steady if other != kind]))
            if trial := self._trial(stage, views, chosen, flags):
                self.used["two defects" if len(chosen) > 1 else kind] += 1
                self.made += 1
                yield trial

    def _trial(
        self, stage: Stage, views: dict[str, View], kinds: list[str], flags: dict[str, dict[str, bool]]
    ) -> tuple[View, list[Defect]] | None:
        if not (planted := stage.call("plant", kinds, self.chance.randrange(1 << 20, 1 << 30))):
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
        [(other, theirs)] = [(side, seen) for side, seen in views.items() if side != stage.name]
        defects = []
        for index, one in enumerate(planted):
            places = {place_key(stage.name, shot): boxes[index] for shot, boxes in view.answers.items()}
            places[place_key(stage.name, after.hash)] = here[index]
            for shot, boxes in theirs.answers.items():
                places[place_key(other, shot)] = [boxes[key] for key in one["keys"] if key in boxes]
            defects.append(Defect(one["kind"], bool(flags[one["kind"]].get("pixels")), one["note"], places))
        return view, defects

    def _keep(self, key: str, step: Step, views: dict[str, View]) -> None:
        """The step as a case of its own, ending on these views. What was seen while it settled had no defect."""
        evidence = {
            side: replace(seen, observations=[*seen.at("before", "turn"), views[side].after, *views[side].sweep])
            for side, seen in step.evidence.items()
        }
        alone = replace(step, number=min(step.number, 1), evidence=evidence)
        self.mutated.append((Case(key, key, position=len(self.mutated)), [alone]))

    def _warn(self, text: str) -> None:
        print(f"{self.recording.name}: {text}", file=sys.stderr)


def _survey(stage: Stage) -> View:
    stage.load_scripts()
    view = stage.look("boxes")
    stage.sweep(view)
    return view
