"""One trip: a clean start, the opening steps, and then moves that are chosen one at a time, all on the usual runner."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from ....store.records import Observation, Step
from ...cases.plan import PlannedCase, PlannedStep
from ...results.findings import OUTAGES, group
from ...runner.confirming import Confirmer
from ...runner.lockstep import Lockstep
from ...runner.side import LiveSide
from ...screens.pages import readable
from ...screens.readers.helpers import is_a_prompt
from ..run import Suite
from .atlas import Route
from .moves import BACK, SCROLL, Move, Offer
from .safety import LEAVES, origin_of

Guide = Callable[["Trip"], Iterator[Move]]  # it is asked for each move once the one before has been judged
NO_PHRASE = "No phrase names just this control"


def _along(route: Sequence[Move]) -> Guide:
    return lambda trip: takewhile(lambda move: not trip.mishap, route)


def afters(step: Step) -> dict[str, Observation]:
    return {side: after for side, evidence in step.evidence.items() if (after := evidence.after)}


@dataclass
class Trip:
    suite: Suite
    opening: PlannedCase
    tell: Callable[[Step], None] = lambda step: None
    steps: list[Step] = field(default_factory=list)  # all that is to be recorded
    taken: list[tuple[Move, PlannedStep, Step]] = field(default_factory=list)
    offer: Offer | None = None  # None once the sides cannot go on together
    mishap: str = ""  # why the last move came to nothing, through no fault of the app's

    @property
    def sides(self) -> list[LiveSide]:
        return [side for side in self.suite.teams[0] if isinstance(side, LiveSide)]

    @property
    def seen(self) -> dict[str, Observation]:
        return {side.name: side.observer.current for side in self.sides}

    @property
    def shown(self) -> dict[str, Observation]:
        """As the last step ended, which is what the store will have."""
        return afters(self.steps[-1])

    @property
    def route(self) -> Route:
        return tuple(move for move, _, _ in self.taken)

    @property
    def has_steps(self) -> bool:
        return any(step.phase == "step" for step in self.steps)

    @property
    def findings(self) -> set[str]:
        return {difference.finding for step in self.steps for difference in step.differences if difference.finding}

    def shares(self, other: "Trip") -> set[str]:
        """The findings that both have. Two screens have to differ by the same values, or those change by themselves."""
        return {finding for finding, *_ in self._sightings() & other._sightings()}

    def _sightings(self) -> set[tuple[str, ...]]:
        found = ((d.finding, d) for step in self.steps for d in step.differences if d.finding)
        return {(id, *(m.value for m in d.marks if (d.kind, d.family) == ("divergence", "screen"))) for id, d in found}

    def follow(self, route: Sequence[Move]) -> "Trip":
        """As far as its moves are on offer."""
        return self.go(_along(route))

    def go(self, guide: Guide) -> "Trip":
        def replay(steps: int) -> list[Step]:
            again = Trip(self.suite, self.opening)
            again._run(_along(self.route[: max(0, steps - len(self.opening.steps))]))
            return again.steps

        self._run(guide)
        confirmer = Confirmer(self.suite.context, lambda step: None)
        for step in self.steps:
            confirmer.record(step)
        confirmer.finish(replay)
        for step in self.steps:
            group(self.suite.config.app_name, step)
        return self

    def _run(self, guide: Guide) -> None:
        lockstep = Lockstep(self.opening, self.sides, self.suite.context, self.suite.hooks, self.steps.append)
        self.suite.hold_back(lockstep)
        lockstep.run(self._planned(lockstep, guide))

    def _planned(self, lockstep: Lockstep, guide: Guide) -> Iterator[PlannedStep]:
        for step in self.steps:
            self.tell(step)
        self.offer = None if lockstep.stopped else self._look()
        origins = self._origins()
        for move in guide(self) if self.offer else ():
            self.offer = self.offer and self._look()  # the screen may have moved on while it was judged
            if self.offer is None:
                return
            if (planned := self.offer.step(move)) is None:
                self.mishap = NO_PHRASE
                continue
            yield planned
            step = self.steps[-1]
            parted = any(check.apart for check in step.checks) and not self._opened_apart()
            self.offer = None if lockstep.stopped else self._look()
            self.mishap = self._mishap(move, step, parted, left=not self._origins() <= origins)
            if not self.mishap:
                self.taken.append((move, planned, step))
                self.tell(step)
            elif self._take_back(lockstep):
                continue
            if self.mishap or parted:
                self.offer = None
        # A case with no step would count as unfinished.
        if not self.has_steps and not self.mishap:
            yield PlannedStep("Wait 0 seconds")

    def _take_back(self, lockstep: Lockstep) -> bool:
        """Leave the last step off the record. True if no side had moved, so that the trip can go on."""
        self.steps.pop()
        both = lockstep.history.pop().evidence.values()
        unmoved = all(e.halt and e.before and e.after and e.before.tree == e.after.tree for e in both)
        if unmoved:
            lockstep.stopped.clear()
            self.offer = self._look()
        return unmoved

    def _look(self) -> Offer | None:
        frames = {side: frame for side, seen in self.seen.items() if (frame := readable(seen))}
        behind = [side for side in frames if self.seen[side].app_state != "front"]
        if len(frames) < len(self.sides) or not all(is_a_prompt(frames[side].screen) for side in behind):
            return None
        unchanged = self.offer and self.offer.frames == frames
        return self.offer if unchanged else Offer(frames, self.suite.config.explore, self.suite.pack, behind)

    def _origins(self) -> set[tuple[str, tuple[str, str]]]:
        """Of each side that is on a web page. A browser's own alert is on none."""
        frames = self.offer.frames.items() if self.offer else ()
        return {(side, origin_of(f.screen.app)) for side, f in frames if f.screen.rendered and f.screen.app}

    def _opened_apart(self) -> bool:
        opening = self.steps[: len(self.steps) - len(self.taken) - 1]
        return any(check.apart for step in opening[-1:] for check in step.checks)

    def _mishap(self, move: Move, step: Step, parted: bool, *, left: bool) -> str:
        """Nobody wrote the step, so one that no side could do says nothing of the app."""
        halts = [evidence.halt for evidence in step.evidence.values() if evidence.halt]
        states = [evidence.after.app_state for evidence in step.evidence.values() if evidence.after]
        if "stopped" in states or any(halt.reason in (*OUTAGES, "timeout") for halt in halts):
            return ""
        on_one_platform = len({side.platform for side in self.sides}) == 1
        if move.key == BACK and (halts or (parted and not on_one_platform)):
            return "Each platform goes back in its own way"
        if move.key == SCROLL and parted:
            return "One side had less to scroll"
        if step.twin == "diverged":
            return ""
        if halts:
            return f"It could not be tapped: {halts[0].detail}"
        return LEAVES if left or ("behind" in states and self.offer is None) else ""
