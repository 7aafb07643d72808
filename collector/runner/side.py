"""One side of a run: its device, and the evidence that it gives for each step. It never judges."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from ...store.errors import InputError
from ...store.records import DOWNLOAD, VIDEO, Evidence, Halt, LogLine, Observation, Side, Step, Took
from ..actions.executor import Executor
from ..actions.intents import carry_out
from ..actions.locate import Stopped
from ..actions.observer import Observer
from ..actions.scrolling import Survey
from ..actions.stopwatch import Stopwatch
from ..cases import clauses, phrases
from ..cases.advice import about_an_action
from ..cases.grammar import placeholders_in
from ..config.commands import run_command
from ..config.packs import Pack
from ..config.secrets import Concealed, Secrets, placeholders
from ..config.settings import Config, Secret
from ..devices.base import DeviceError
from ..devices.factory import device_for
from ..judges.context import Context
from ..screens.elements import Unreadable
from ..screens.frames import frame_of
from ..screens.pages import page_of
from ..screens.text import contains
from .downloads import take
from .logs import bounded, cleaned, keep_tool_log

STALE = 3.0  # seconds after which the screen is looked at again before acting


class ProseActor(Protocol):
    """Carries out what code does not understand, for one attempt at one case."""

    def perform(self, step: Step, side: str, executor: Executor, context: Context) -> None:
        """Raises `Stopped` when it cannot. `executor.evidence.actions` holds what code has already done.

        Both sides call this at once. Values that it adds to `executor.evidence.variables` last for the case.
        """

    def ready(self, step: Step, side: str, observer: Observer, context: Context) -> None:
        """Told before each step of a side, whoever will do it."""

    def finished(self, step: Step, side: str) -> None:
        """Told when a side's action is over, whoever did it."""

    def judged(self, step: Step) -> None:
        """Told of each step once its verdict is final."""


class LiveSide:
    def __init__(self, name: str, config: Config, pack: Pack, secrets: Secrets, slot: int = 0):
        self.name, self.project, self.pack, self.secrets = name, config, pack, secrets
        self.config = config.sides[name].slot(slot)
        self.platform = self.config.platform or ""
        self.device = device_for(name, self.config, config.timing, config.sides.values())
        self.observer = Observer(self.device, config.timing, pack, secrets)
        self.variables: dict[str, str] = {}
        self.is_open = False
        self._log_name = f"{name}-{slot + 1}" if slot else name
        self._role = ""
        self._acted = 0.0
        self._away: Survey | None = None  # a sweep that has yet to be scrolled back from
        self.opening_sweeps: dict[object, list[Observation]] = {}  # by what all the sides opened on
        self._home: list[Observation] | None = None  # looked at once, to tell which expectations it would pass

    @property
    def notes(self) -> list[str]:
        return self.device.notes

    def check(self) -> None:
        self.device.check()

    def open(self) -> Side:
        self.device.close()
        try:
            side = self.device.open()
        except DeviceError as error:
            raise DeviceError(f"{error}{self._keep_log()}", error.reason, lost=error.lost) from None
        self.is_open = True
        return replace(side, build=self.config.build or side.build)

    def close(self) -> None:
        self.is_open = False
        self.device.close()
        self._keep_log()

    def _keep_log(self) -> str:
        """Gives the sentence with which an error points to the server's or browser's log."""
        path = keep_tool_log(self.project.folder, self._log_name, self.device.tool_log(), self.secrets)
        return f" See the log in {path.parent.name}/{path.name}." if path else ""

    def recover(self) -> bool:
        """Revive a wedged device. False when there is no way to, or it did not work."""
        commands = self.device.recovery() if self.config.recover is None else self.config.recover
        self.close()
        starts_afresh = self.platform == "web" and self.config.recover is None
        if not (commands or starts_afresh):
            return False
        try:
            for command in commands:
                ran = run_command(command, self.project.folder, self.project.timing.command, {"side": self.name})
                if ran.problem:
                    raise DeviceError(ran.problem)
            self.open()
        except (DeviceError, InputError) as error:
            self.device.note(f"{self.name} could not be recovered: {error}")
        return self.is_open

    def _values(self) -> dict[str, str]:
        role = self.project.roles.get(self._role)
        variables = self.variables | (role.variables if role else {})
        return {name: self.secrets.conceal(value) for name, value in variables.items()}

    def _configured(self) -> dict[str, Secret]:
        role = self.project.roles.get(self._role)
        return self.project.secrets | self.config.secrets | (role.secrets if role else {})

    def _secrets(self) -> dict[str, Secret | Concealed]:
        return {name: v for name, v in self._values().items() if isinstance(v, Concealed)} | self._configured()

    def _evidence(self, do: str = "", expect: str = "") -> Evidence:
        return Evidence(do, expect, self._values() | placeholders(self._configured()))

    @contextmanager
    def _guarded(self, evidence: Evidence) -> Iterator[None]:
        """Whatever goes wrong with the tool is a halt with its reason, never a verdict on the app."""
        started = time.monotonic()
        try:
            yield
        except Stopped as stop:
            evidence.halt = stop.halt
        except DeviceError as error:
            evidence.halt = Halt(error.reason, str(error), by_app=error.by_app)
            if error.reason == "device_error" and self.is_open:
                evidence.halt.detail += self._keep_log()
            self.is_open &= not error.lost
            self._see_if_it_crashed(evidence, timed_out=error.reason == "timeout")
        except Unreadable as error:
            evidence.halt = Halt("missing_evidence", f"The screen cannot be read: {error}.")
        except InputError as error:
            evidence.halt = Halt("environment", str(error))
        self._read_logs(evidence)
        while self.observer.dismissed:
            popup = f"the pop-up “{self.observer.dismissed.pop(0)}”"
            evidence.logs = [*evidence.logs, LogLine("info", f"twinrun dismissed {popup}.")]
            self.device.note(f"On {self.name}, {popup} was dismissed. Each step where it was says so in its log.")
        self._keep_downloads(evidence)
        if (seen := evidence.after) and seen.tree and not seen.screenshot and seen.app_state == "front":
            self.device.note(f"{self.name} gave no screenshot of some screens, so their pixels were not checked.")
        evidence.seconds += time.monotonic() - started
        evidence.clock = self.device.clock()

    def _read_logs(self, evidence: Evidence) -> None:
        with suppress(DeviceError):
            lines = self.device.logs() if self.is_open else []
            evidence.logs = bounded(evidence.logs + cleaned(lines, self.secrets))
            stopped = evidence.after and evidence.after.app_state == "stopped"
            if evidence.fatal and not stopped:  # Android often starts the app again, on the screen beneath
                ended = [replace(o, app_state="stopped") if o.moment == "after" else o for o in evidence.observations]
                evidence.observations = ended
            if stopped and not evidence.fatal and (crash := self.device.crash()):
                evidence.logs += cleaned([crash], self.secrets)

    def _keep_downloads(self, evidence: Evidence) -> None:
        for name, file in self.device.downloads():
            name = f"{DOWNLOAD}{self.secrets.redact(name)}"
            while name in evidence.attachments:
                name = name.replace(DOWNLOAD, f"{DOWNLOAD}another ", 1)
            with suppress(OSError):  # the case's context has gone, and the file with it
                evidence.attachments[name] = take(file, secrets=bool(self.secrets))

    def _time(self, evidence: Evidence) -> None:
        evidence.took = Took(*(round(max(bound, self.device.held()), 2) for bound in self.observer.stopwatch.took))

    def _see_if_it_crashed(self, evidence: Evidence, *, timed_out: bool) -> None:
        """A driver reports a dead or frozen app as an error of its own."""
        with suppress(DeviceError):
            crash = self.device.crash() if timed_out and self._acted else None
            evidence.logs += cleaned([crash] if crash else [], self.secrets)
            if crash or (self.is_open and self._acted and self.device.app_state(None) == "stopped"):
                earlier = [seen for seen in evidence.observations if seen.moment != "after"]
                evidence.observations = [*earlier, Observation(None, None, app_state="stopped")]

    def watch_for_popups(self, case: str) -> None:
        """The pack's, but for those that the case itself speaks of."""
        popups = self.pack.popups_on(self.name, self.platform)
        self.observer.popups = {words: button for words, button in popups.items() if not contains(case, words)}

    def begin(self, key: str, variables: dict[str, str]) -> Evidence:
        """Start a case from a clean app."""
        self.variables, self._role, self._acted, self._away = variables, "", 0.0, None
        self.observer.timing = self.project.timing
        evidence = self._evidence("Start the app")
        evidence.took = Took(0, 0)  # a start is watched, but not timed
        with self._guarded(evidence):
            if not self.is_open:
                self.open()
            if self._home is None:
                self._home = [self.observer.home_screen()] if self.device.stop() else []
            self.device.reset()
            self._acted = time.monotonic()
            evidence.observations = self._home + self.observer.after_start()[-1:]
        return evidence

    def end(self, title: str, *, passed: bool) -> None:
        with self._guarded(Evidence()):
            if self.is_open:
                self.device.finish(title, passed=passed)
                self.device.restore()

    def start_video(self) -> None:
        with self._filming():
            self.device.start_video()

    def stop_video(self, keep_in: Evidence | None) -> None:
        with self._filming():
            if (video := self.device.stop_video()) and keep_in:
                keep_in.attachments = keep_in.attachments | {VIDEO: video}

    @contextmanager
    def _filming(self) -> Iterator[None]:
        """A video that cannot be had changes no verdict."""
        try:
            yield
        except DeviceError as error:
            self.device.note(f"{self.name} gave no video of some cases: {error}")

    def flows(self, name: str) -> list[str] | None:
        return self.pack.flow(name, self.name, self.platform)

    def perform(
        self,
        step: Step,
        do: str,
        expect: str,
        context: Context,
        prose_actor: ProseActor | None = None,
        role: str = "",
        learned: str = "",
    ) -> Evidence:
        """`learned` are phrases that stand in for the words of `do`."""
        do, expect = self.secrets.redact(do), self.secrets.redact(expect)  # a `before` command may have named more
        evidence = step.evidence[self.name] = self._evidence(do, expect)
        self.observer.timing = self.project.timing  # the step may set a limit of its own
        with self._guarded(evidence):
            if role and role != self._role:
                self._switch_to(role, evidence, context)
            if prose_actor:
                prose_actor.ready(step, self.name, self.observer, context)
            self.device.begin_step()
            self.observer.stopwatch = Stopwatch()
            if self.observer.age > STALE or not self.observer.current.settled:
                self.observer.settle(change=False)
            executor = Executor(self.observer, evidence, self._secrets(), self.project.folder)
            try:
                if do:
                    self._act(self.secrets.redact(learned) or do, executor, context)
            except Stopped as stop:
                if stop.halt.reason != "needs_model" or prose_actor is None:
                    raise
                prose_actor.perform(step, self.name, executor, context)
            self.variables |= {action.target: action.text for action in evidence.actions if action.verb == "note"}
            if allowed := max((clause.seconds for clause in clauses.parse(expect) or ()), default=0):
                timing = self.observer.timing
                self.observer.timing = timing.model_copy(update={"patience": max(timing.patience, allowed)})
        self._acted = time.monotonic()
        self._time(evidence)
        return evidence

    def _act(self, text: str, executor: Executor, context: Context) -> None:
        variables = executor.evidence.variables
        commands = phrases.parse(text, self.flows, variables)
        if commands is None:
            raise Stopped("needs_model", about_an_action(text))
        known = {*variables, *(command.text for command in commands if command.verb == "remember")}
        if unknown := [name for name in placeholders_in(text) if name not in known]:
            raise Stopped("ambiguous_step", f"{{{unknown[0]}}} has no value. Define it under [variables] or [secrets].")
        for command in commands:
            carry_out(executor, command.with_targets(lambda target: context.resolved(target, self.name, variables)))

    def _switch_to(self, role: str, evidence: Evidence, context: Context) -> None:
        """Another person picks up the device: the app starts clean and they sign in."""
        self._role = role
        signing_in = self._evidence()
        evidence.variables = signing_in.variables
        self.device.reset()
        self.observer.after_start()
        executor = Executor(self.observer, signing_in, self._secrets())
        try:
            for text in self.project.roles[role].sign_in:
                self._act(text, executor, context)
            give_up = time.monotonic() + self.project.timing.arrival
            while signing_in.actions and any(field.secure for field in executor.frame.shown):
                if time.monotonic() > give_up:
                    raise Stopped("precondition_unmet", "The screen still asks for a password.")
                self.observer.wait_for_change(lambda: time.monotonic() > give_up)
        except Stopped as stop:
            evidence.observations = signing_in.observations
            raise Stopped("precondition_unmet", f"Could not sign in as {role}: {stop}") from None

    def sweep(self, evidence: Evidence, *, last: bool = False) -> None:
        """After a case's `last` step it stays where the sweep ended, unless the screen needs a second look."""
        with self._guarded(evidence):
            survey = Survey(self.observer)
            survey.search()
            evidence.observations += survey.as_a_sweep()
            if last:
                self._away = survey
            else:
                survey.go_back()

    def linger(self, evidence: Evidence, *, long: bool = False) -> bool:
        """Give a screen that would fail a little longer. True when it changed, and the evidence with it."""
        timing, changed = self.observer.timing, False

        def over() -> bool:
            patience = timing.patience * (2 if long else 1)  # a message stays up for longer than a screen takes to load
            return time.monotonic() - self._acted > max(patience, timing.deadline / 2 if self.observer.busy else 0)

        with self._guarded(evidence):
            away, self._away = self._away, None
            if away:
                away.go_back()
            known = {element.text for frame in page_of(evidence).frames for element in frame.shown}
            late = any(element.text not in known for element in frame_of(self.observer.current).shown)
            seen = [self.observer.current] if late else self.observer.wait_for_change(over)
            if changed := bool(seen):
                since = time.monotonic() - self._acted + evidence.observations[-1].at
                earlier = [o for o in evidence.observations if o.moment not in ("sweep", "sweep_end")]
                evidence.observations = [
                    *(replace(o, moment="settling") if o.moment == "after" else o for o in earlier),
                    *(replace(o, at=round(since + o.at, 2)) for o in seen),
                ]
        self._time(evidence)
        return changed or evidence.halt is not None
