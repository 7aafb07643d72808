"""One build in Chromium. It is driven and observed by the product's own runner side, and mutated by our scripts."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from twinrun.collector.actions.observer import Observer
from twinrun.collector.actions.scrolling import Survey
from twinrun.collector.config.packs import Pack
from twinrun.collector.config.secrets import Secrets
from twinrun.collector.config.settings import Config
from twinrun.collector.runner.side import LiveSide
from twinrun.store.records import Evidence, Observation

from .changes import is_blank
from .hosting import LONGEST_START

LONGEST_PAINTING = 40  # seconds
STILL_LOOKS = 4  # at a canvas, before it is taken to be finished
SCRIPT = "\n".join(Path(__file__).with_name(f"{name}.js").read_text() for name in ("things", "mutators", "stage"))


class Glancer(Observer):
    """Looks once where the product looks twice, since the page has been brought to rest."""

    def settle(self, **_: bool) -> list[Observation]:
        self.before_look()
        sample = self._glance()
        seen = self._keep([sample], sample, sample.began, settled=True)
        self.after_look(seen[-1])
        return seen

    before_look: Callable[[], object]
    after_look: Callable[[Observation], object]


@dataclass
class View:
    """A screen at rest, the sweep through it, and what a script answered at each screenshot."""

    after: Observation
    sweep: list[Observation] = field(default_factory=list)
    answers: dict[str, Any] = field(default_factory=dict)


class Stage:
    def __init__(self, name: str, config: Config):
        pack, secrets = Pack(), Secrets.of(config)
        self.name, self.side = name, LiveSide(name, config, pack, secrets)
        self._glancer = Glancer(self.side.device, config.timing, pack, secrets)
        self._glancer.before_look = lambda: self.call("calm")

    def call(self, function: str, *arguments: object) -> Any:
        """Call a function of `stage.js`."""
        return self._evaluate(f"window.__ground?.{function}(...{json.dumps(arguments)})")

    def load_scripts(self) -> dict[str, dict[str, bool]]:
        """Gives the kinds of defect, each with its flags."""
        return self._evaluate(f"window.__ground || (() => {{{SCRIPT}}})(); __ground.kinds")

    def _evaluate(self, expression: str) -> Any:
        answer = self.side.device._page(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        if failure := answer.get("exceptionDetails"):
            raise RuntimeError(failure.get("exception", failure).get("description"))
        return answer.get("result", {}).get("value")

    def begin(self, case: str, ready: str) -> Evidence:
        """Open the app afresh, and wait until it shows these words."""
        evidence, deadline = self.side.begin(case, {}), time.monotonic() + LONGEST_START
        if ready and not evidence.halt:
            while ready.encode() not in self.side.device.source() and time.monotonic() < deadline:
                time.sleep(0.3)
            evidence.observations = self.side.observer.settle(change=False)[-1:]
        return evidence

    def await_painting(self, earlier: Observation | None) -> None:
        """A canvas drawn with no graphics card can lag its tree by seconds, and does not say when it is done."""
        deadline, last, still = time.monotonic() + LONGEST_PAINTING, earlier, 0
        while still < STILL_LOOKS and time.monotonic() < deadline:
            time.sleep(0.3)
            seen = self.look().after
            fresh = not is_blank(seen.screenshot) and (not earlier or seen.screenshot != earlier.screenshot)
            still = still + 1 if fresh and last and seen.screenshot == last.screenshot else 0
            last = seen

    def look(self, question: str = "where") -> View:
        """The screen now. The script's function `question` is called at this screenshot and at those of `sweep`."""
        answers = {}
        self._glancer.after_look = lambda seen: answers.setdefault(seen.screenshot.hash, self.call(question))
        return View(self._glancer.settle()[-1], answers=answers)

    def sweep(self, view: View) -> None:
        survey = Survey(self._glancer)
        survey.search()
        view.sweep = survey.as_a_sweep()
        survey.go_back()
