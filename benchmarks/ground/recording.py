"""Walking an app's cases on a pair of builds, and trying defects on each screen on the way. Nothing is judged.

Every screen that scrolls is swept, so that a recording serves any judge: scoring hands a sweep over only when asked.
"""

import math
import random
import sys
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
from twinrun.store.records import Case, Check, Evidence, Run, Step

from .app import App, Pair
from .changes import CARET, changed_pixels
from .hosting import confined_browser
from .planting import Painter, Planter
from .stage import Stage, View
from .trials import Recording, Truth, save

LEAST_SHARED = 0.5  # of the things on a sound screen, that both sides should have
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
        self.app, self.pair, self.recording = app, pair, Recording(name, app.sealed, [])
        self.cases = {title: app.cases[title] for title in pair.cases or app.cases}
        self.stages = [Stage(side, config) for side in config.sides]
        with Store(folder / f"{name}.db", create=True) as store:
            platforms = dict.fromkeys(config.sides, "web")
            self.context, _ = judging_context(config, Pack(), store, Secrets.of(config), platforms, name, fresh=True)
        self.chance = random.Random(name)
        self.planter = (Painter if app.canvas else Planter)(self.chance, alike=pair.alike)
        self.screens_left = 1 + sum(map(len, self.cases.values()))
        self.mutated: list[tuple[Case, list[Step]]] = []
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
        save(self.recording, Run("run", self.recording.name, list(sides)), walked, self.mutated)
        return self.recording

    def _walk(self, title: str, actions: Sequence[Action]) -> Iterator[Step]:
        for number in range(len(actions) + 1):
            step = self._act(title, actions, number, self.stages)
            if halts := [f"{side}: {seen.halt.detail}" for side, seen in step.evidence.items() if seen.halt]:
                self._warn(f"{title} stopped at step {number}. {' '.join(halts)}")
                self.recording.truths.append(Truth(f"{title} {number}", title, number))
                yield step
                return
            for stage in self.stages if self.app.canvas else ():
                stage.await_painting(step.evidence[stage.name].before)
            views = dict(zip(step.evidence, together(_survey, self.stages), strict=True))
            for stage in self.stages:
                _catch_up(stage, step.evidence[stage.name], views[stage.name])
            for side, view in views.items():
                step.evidence[side].observations += view.sweep
            yield step
            if number == 0 and self.opened:  # every case opens on the same screen, which counts once
                continue
            self.opened = True
            truth = Truth(f"{title} {number}", title, number, differs=self.pair.differs.get((title, number), ""))
            self.recording.truths.append(truth)
            if not truth.differs:
                if not self.app.canvas and not _much_in_common(*views.values()):
                    self._warn(f"{truth.id}: the sides have little in common. Look at it before calling it sound.")
                for stage in self._try_defects(truth.id, step, views):
                    self._warn(f"{truth.id}: {stage.name} was not restored, so its trials there are dropped.")
                    for again in range(number + 1):
                        self._act(title, actions, again, [stage])
            self.screens_left -= 1

    def _act(self, title: str, actions: Sequence[Action], number: int, stages: Sequence[Stage]) -> Step:
        names = [stage.name for stage in stages]
        if number == 0:
            seen = together(lambda stage: stage.begin(title, self.app.ready), stages)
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
        wanted = math.ceil((self.pair.defects - self.planter.made) / self.screens_left)
        for turn, stage in enumerate(self.chance.sample(self.stages, 2)):
            stage.call("share", sorted(shared))
            trials = list(self.planter.trials(stage, views, (wanted + turn) // 2))
            if trials and changed_pixels(views[stage.name].after.screenshot, stage.look().after.screenshot) > CARET:
                spoiled.append(stage)
                continue
            for view, defects in trials:
                key = f"{screen} {' + '.join(defect.kind for defect in defects)} on {stage.name}"
                self._keep(key, step, views | {stage.name: view})
                self.recording.truths.append(Truth(key, key, min(step.number, 1), stage.name, defects, control))
        return spoiled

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


def _much_in_common(*views: View) -> bool:
    mine, theirs = (set(view.answers[view.after.screenshot.hash] or ()) for view in views)
    return len(mine & theirs) >= LEAST_SHARED * max(len(mine), len(theirs))


def _catch_up(stage: Stage, evidence: Evidence, view: View) -> None:
    """A screen that changed after it had settled gets the second look that the runner gives one that disagrees."""
    if changed_pixels(evidence.after.screenshot, view.after.screenshot) > CARET:
        earlier = [
            replace(seen, moment="settling") if seen.moment == "after" else seen for seen in evidence.observations
        ]
        evidence.observations = [*earlier, view.after]
        stage.side.observer.settle(change=False)


def _survey(stage: Stage) -> View:
    stage.load_scripts()
    view = stage.look("boxes")
    stage.call("rememberFocusAndScroll")
    stage.sweep(view)
    stage.call("undo")
    return view
