"""One attempt at one case. Neither side starts a step until both have finished the one before."""

import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain

from ...store.records import Evidence, Halt, Phase, Reason, Step
from ..actions.intents import hold_to_one_reading
from ..cases import clauses, phrases
from ..cases.plan import PlannedCase, PlannedStep
from ..judges.conduct.errors import suspicions
from ..judges.context import Context
from ..judges.expectation.situations import is_plain
from ..judges.step import goes_on_below, judge
from ..screens.pages import readable
from .hooks import HookRunner
from .recorded import RecordedSide
from .side import LiveSide, ProseActor
from .threads import together

AnySide = LiveSide | RecordedSide
MOST_SECOND_LOOKS = 3
TOOL_FAULTS: tuple[Reason, ...] = ("needs_model", "model_error", "over_budget", "device_error", "environment")
NOT_REACHED = Halt("not_reached", "An earlier step stopped this side.")


class Lockstep:
    def __init__(
        self,
        case: PlannedCase,
        sides: Sequence[AnySide],
        context: Context,
        hooks: HookRunner,
        record: Callable[[Step], None],
        prose_actor: ProseActor | None = None,
        *,
        video: bool = False,
    ):
        self.case, self.sides, self.hooks = case, sides, hooks
        self.prose_actor, self._record = prose_actor, record
        self.history: list[Step] = []
        self.context = replace(context, history=self.history, title=case.title, notes=case.notes, steps=len(case.steps))
        self.stopped: dict[str, Evidence] = {}  # what a stopped side gives for its next written step
        self.backend_down = False
        self._last_number: int | None = None
        self._filmed = [side for side in sides if video and isinstance(side, LiveSide)]

    def record(self, step: Step) -> None:
        self._record(step)
        self.history.append(step)
        if self.prose_actor:
            self.prose_actor.judged(step)

    def stop(self, halt: Halt, sides: Sequence[str] = ()) -> None:
        for side in sides or [side.name for side in self.sides]:
            self.stopped.setdefault(side, Evidence(halt=halt))

    def run(self, more: Iterable[PlannedStep] = ()) -> None:
        """`more` steps follow the case's own. Each is taken only once the one before has been judged."""
        self._last_number = None if more else len(self.case.steps) or None
        running = [side for side in self.sides if side.name not in self.stopped]
        variables = self._prepare(running) if running else {}
        try:
            if going := [side for side in running if side.name not in self.stopped]:
                self._launch(going, variables)
            self._filmed = [side for side in self._filmed if side.name not in self.stopped]
            together(LiveSide.start_video, self._filmed)
            for text in self.case.preconditions:
                self._precondition(text)
            for planned in chain(self.case.steps, more):
                self._step(1 + sum(step.phase == "step" for step in self.history), planned)
        finally:
            finished = sum(step.phase == "step" for step in self.history) == len(self.case.steps)
            passed = finished and all(step.outcome == "pass" for step in self.history)
            together(lambda side: side.end(self.case.title, passed=passed), running)
        for side in running:
            self._hook("cleanup", side.config.after, [side.name], variables[side.name] | {"side": side.name})
        if running:
            self._hook("cleanup", self.hooks.config.after, list(variables), variables[running[0].name])

    def _hook(
        self, phase: Phase, commands: Sequence[str], sides: Sequence[str], values: dict[str, str]
    ) -> dict[str, str]:
        steps, printed, problem = self.hooks.steps(phase, commands, sides, {**values, "case": self.case.id})
        for step in steps:
            self.record(step)
        if problem:
            self.stop(Halt("environment", problem), sides)
        return printed

    def _prepare(self, sides: Sequence[AnySide]) -> dict[str, dict[str, str]]:
        """Each side's variables, after the `before` commands have had their say."""
        config = self.hooks.config
        shared = {"today": date.today().isoformat()} | config.variables | self.case.variables
        printed = self._hook("setup", config.before, [side.name for side in sides], shared)
        found = {}
        for side in sides:
            unique = f"u{secrets.token_hex(4)}"
            own = {name: v.replace("{unique}", unique) for name, v in (shared | side.config.variables).items()}
            found[side.name] = own = own | printed | {"unique": unique}
            if side.name not in self.stopped:
                own |= self._hook("setup", side.config.before, [side.name], own | {"side": side.name})
        return found

    def _launch(self, sides: Sequence[AnySide], variables: dict[str, dict[str, str]]) -> None:
        started = time.monotonic()
        for side in (side for side in sides if isinstance(side, LiveSide)):
            steps = (text for step in self.case.steps for text in step.on(side.name, side.platform))
            side.watch_for_popups(" ".join((*self.case.preconditions, *steps)))
        seen = together(lambda side: side.begin(self.case.id, variables[side.name]), sides)
        step = Step(
            0,
            "Start the app",
            evidence=dict(zip((side.name for side in sides), seen, strict=True)),
            phase="launch",
        )
        live = [side for side in sides if isinstance(side, LiveSide)]
        # An opening screen is swept only to find what its twin has in view. Once will do, while the two open as they
        # did then, and no command has prepared other data.
        for side in live if not self.history else ():
            step.evidence[side.name].observations += side.opening_sweeps.get(_contents(step), [])
        self._gather(step, live, replace(self.context, adviser=None))
        for side in live if not self.history and step.outcome in ("pass", "review") else ():
            side.opening_sweeps = {_contents(step): step.evidence[side.name].at("sweep", "sweep_end")}
        if self.context.adviser:
            judge(step, self.context)
        for name, evidence in step.evidence.items():
            if evidence.halt or step.result(name).status == "fail":
                self.stopped[name] = evidence
        step.seconds = time.monotonic() - started
        self.record(step)

    def _precondition(self, text: str) -> None:
        sides = [side for side in self.sides if side.name not in self.stopped]
        if not sides:
            return
        said = clauses.parse(text) or ()
        # The model can bring about a state that is only described. Code can only see whether it holds.
        observed = bool(said) and (not self.prose_actor or all(map(is_plain, said)))
        observed = observed and not any(phrases.parse(text, side.flows) for side in sides)
        step = Step(0, "" if observed else text, text if observed else "", phase="precondition")
        self._carry_out(step, PlannedStep(step.do, step.expect), sides)
        self._blame_the_backend(step)
        for check in step.checks:
            side, evidence = check.sides[0], step.evidence[check.sides[0]]
            if check.status == "pass":
                continue
            if evidence.after and evidence.after.app_state == "stopped":
                self.stopped[side] = evidence
                continue
            check.status, check.differences = "blocked", []
            check.reason = check.reason if check.reason in TOOL_FAULTS else "precondition_unmet"
            self.stop(Halt(check.reason, f"Precondition “{text}”: {check.detail}", about=text), [side])
        self.record(step)

    def _step(self, number: int, planned: PlannedStep) -> None:
        step = Step(number, planned.do, planned.expect)
        self._carry_out(step, planned, self.sides)
        self._blame_the_backend(step)
        for name, evidence in step.evidence.items():
            if evidence.halt or (evidence.after and evidence.after.app_state == "stopped"):
                self.stopped[name] = Evidence(halt=NOT_REACHED)
        if number == len(self.case.steps):
            passed = all(self._beyond_doubt(past) for past in (*self.history, step))
            together(lambda side: side.stop_video(None if passed else step.evidence[side.name]), self._filmed)
        self.record(step)

    def _beyond_doubt(self, step: Step) -> bool:
        return step.outcome == "pass" and not suspicions(step, self.context)

    def _blame_the_backend(self, step: Step) -> None:
        """What went wrong while the backend is down says nothing of the app."""
        if step.outcome in ("fail", "diverged") or any(e.halt and e.halt.target for e in step.evidence.values()):
            if problem := self.hooks.backend_problem():
                self.backend_down = True
                for evidence in step.evidence.values():
                    evidence.halt = Halt("environment", problem)
                judge(step, self.context)

    def _carry_out(self, step: Step, planned: PlannedStep, sides: Sequence[AnySide]) -> None:
        started = time.monotonic()
        for side in sides:
            do, expect = planned.on(side.name, side.platform)
            step.evidence[side.name] = replace(
                self.stopped.get(side.name, Evidence()), do=do, expect=expect, actions=[]
            )
        going = [side for side in sides if side.name not in self.stopped]

        def perform(side: AnySide) -> None:
            evidence = step.evidence[side.name]
            try:
                learned = self.case.as_learned(evidence.do, side.name)
                side.perform(step, evidence.do, evidence.expect, self.context, self.prose_actor, planned.role, learned)
            finally:
                if self.prose_actor:
                    self.prose_actor.finished(step, side.name)

        live = [side for side in going if isinstance(side, LiveSide)]
        for recording in (side for side in going if side not in live):  # it has already made its choices
            perform(recording)
        together(perform, live)
        hold_to_one_reading(step.evidence)
        self._gather(step, live, replace(self.context, adviser=None, oracles=()))
        if step.phase == "step":
            if len(self.sides) == 1 and not self.context.ocr:  # not a smoke run, so it may be saved as a truth
                for side in (side for side in live if goes_on_below(step.evidence[side.name], self.context)):
                    side.sweep(step.evidence[side.name])
                    judge(step, replace(self.context, adviser=None, oracles=()))
            values = {"case": self.case.id, "step": str(step.number)}
            for side in live:
                sources = {"state": side.config.state, "trace": side.config.trace}
                self.hooks.gather(side.name, sources, step.evidence[side.name], side.variables | values)
        if self.context.adviser or self.context.oracles:
            judge(step, self.context)
            while self._sweep(step, live):
                judge(step, self.context)
        step.seconds = time.monotonic() - started

    def _gather(self, step: Step, sides: Sequence[LiveSide], context: Context) -> None:
        """Get the evidence that code asks for. A slow screen gets a second look before it is called wrong."""

        def linger(side: LiveSide) -> bool:
            return side.linger(step.evidence[side.name], long=any(c.wants_time for c in step.checks))

        for looks in range(MOST_SECOND_LOOKS + 1):
            judge(step, context)
            while self._sweep(step, sides):
                judge(step, context)
            able = [side for side in sides if not step.evidence[side.name].halt]
            doubtful = [side for side in able if step.twin == "diverged" or step.result(side.name).status == "fail"]
            if looks == MOST_SECOND_LOOKS or not doubtful:
                return
            if not any(together(linger, doubtful)):
                return

    def _sweep(self, step: Step, sides: Sequence[LiveSide]) -> bool:
        wanted = {name for check in step.checks for name in check.wants_sweep}
        due = [
            side
            for side in sides
            if side.name in wanted and not (evidence := step.evidence[side.name]).halt
            if not evidence.at("sweep", "sweep_end")
        ]
        together(lambda side: side.sweep(step.evidence[side.name], last=step.number == self._last_number), due)
        return bool(due)


def _contents(step: Step) -> tuple[object, ...]:
    """What the sides' trees say of the app. Their text also has clocks and process ids."""
    frames = filter(None, (readable(evidence.after) for evidence in step.evidence.values()))
    return tuple(tuple((e.role, e.text, e.label, e.state, e.bounds) for e in f.screen.content) for f in frames)
