"""Carrying out commands on one device. Each leaves a receipt, and the screens that it saw, in the evidence."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from ...store.records import Action, Box, DecidedBy, Evidence, Observation, Reason
from ..cases.grammar import fill, placeholders_in
from ..cases.phrases import Command
from ..config.secrets import Concealed
from ..config.settings import Secret
from ..devices.base import DeviceError, Point
from ..judges.handovers import ELSEWHERE
from ..screens.elements import TOGGLES
from ..screens.frames import Frame, frame_of
from ..screens.names import THE_ALERT, Target
from ..screens.pages import Spot, alone
from ..screens.readers.helpers import is_a_helper, is_a_prompt
from ..screens.search import occurrences
from ..screens.targets import find
from ..screens.text import contains, normal
from .dates import date_in
from .fields import focused_field, same_field
from .gestures import WAYS, pinch, swipe
from .inputs import Inputs
from .locate import Stopped, locate, point_on
from .observer import Observer
from .scrolling import STRIDE, Survey

KEYS = {"return": "enter", "esc": "escape"}
# The buttons of a browser's own alert, which are in no tree.
ANSWERS = {"ok": "accept", "leave": "accept", "cancel": "dismiss"}
RESTARTING = ("grant", "revoke", "language", "time_zone", "arguments")  # conditions that can end the app
CONDITIONS = ("offline", "dark_mode", "location", "copy", "biometrics", "text_size", *RESTARTING)
MAY_START_THE_APP = ("launch", "restart", *RESTARTING)
LEAVES_THE_APP = (
    "launch",
    "restart",
    "back",
    "open_link",
    "accept",
    "dismiss",
    "pause",
    "wait_for",
    *CONDITIONS,
)
LONG_PRESS = 1.0  # seconds
HERE = Path()


class Executor:
    """One side's actions in one step. `evidence.observations` always ends with the current screen."""

    def __init__(
        self, observer: Observer, evidence: Evidence, secrets: Mapping[str, Secret | Concealed], folder: Path = HERE
    ):
        self._folder = folder  # of the files that it may upload
        self.observer, self.device, self.evidence, self._secrets = observer, observer.device, evidence, secrets
        self.decided_by: DecidedBy = "code"
        self._inputs = Inputs(observer, evidence, self.saw)
        evidence.observations = [replace(observer.current, moment="before", at=0), replace(observer.current, at=0)]

    @property
    def frame(self) -> Frame:
        return frame_of(self.observer.current)

    def saw(self, observations: Sequence[Observation]) -> None:
        """Take these as the way to the current screen. Earlier screens stay only if something was aimed at them."""
        aimed_at = {action.screenshot for action in self.evidence.actions}
        before, *rest = self.evidence.observations
        turns = {
            (seen.tree, seen.screenshot): replace(seen, moment="turn")
            for seen in rest
            if seen.moment in ("turn", "after") or (seen.screenshot and seen.screenshot.hash in aimed_at)
        }
        turns.pop((before.tree, before.screenshot), None)
        self.evidence.observations = [before, *turns.values(), *observations]

    def run(self, command: Command, spot: Spot | None = None) -> None:
        """Do one command. Its target is looked for unless `spot`, on the current screen, is given."""
        if command.verb == "limit":
            waits = dict.fromkeys(("deadline", "patience", "appear"), command.count)
            self.observer.timing = self.observer.timing.model_copy(update=waits)
            return
        if self.observer.current.app_state != "front" and command.verb not in LEAVES_THE_APP:
            if self.observer.current.app_state == "stopped" or not self._in_its_flow():
                raise Stopped("unexpected_screen", "The app under test is not in front.")
        if unknown := [name for name in placeholders_in(command.text) if name not in self.evidence.variables]:
            raise Stopped("ambiguous_step", f"{{{unknown[0]}}} has no value. Define it under [variables] or [secrets].")
        command = self._as_meant(command) if spot is None else command
        want = {
            "type": "input",
            "clear": "input",
            "select": "input",
            "paste": "input",
            "slide": "input",
            "date": "input",
            "check": "toggle",
            "uncheck": "toggle",
            "scroll_to": "",
        }
        try:
            if command.target and spot is None:
                spot = self._find(command, want.get(command.verb, "tap"))
        finally:
            if replace(self.observer.current, at=0) != replace(self.evidence.observations[-1], at=0):
                self.saw([self.observer.current])
        action = Action(command.verb, str(command.target or ""), fill(command.text, self.evidence.variables))
        action.decided_by = self.decided_by
        if spot:
            action.target = action.target or f'"{spot.element.name or spot.element.role}"'
            action.box, action.screenshot = spot.frame.pixels(spot.element.box), _hash(self.observer.current)
            still = "still" if self.observer.current.settled else "still moving"
            action.receipt = f"unique, on screen, uncovered, {still}{'' if spot.element.enabled else ', disabled'}"
            if not self.observer.current.settled:
                raise Stopped("timeout", f"The screen kept moving, so {action.target} could not be aimed at.")
        # It is written down first: an action that ends in an error may still have reached the app.
        self.evidence.actions.append(action)
        self._perform(command, spot, action)

    def _in_its_flow(self) -> bool:
        return is_a_prompt(self.frame.screen) or is_a_helper(self.frame.screen, self.observer.pack.helpers)

    def _as_meant(self, command: Command) -> Command:
        """Where the same words can mean two things, the screen says which."""
        if command.verb in ("grant", "revoke") and is_a_prompt(self.frame.screen):
            return Command("accept" if command.verb == "grant" else "dismiss")
        if command.verb == "tap" and command.target and (answer := ANSWERS.get(normal(command.target.text))):
            if any(dialog.kind == "alert" for dialog in self.frame.screen.having("dialog")):
                return Command(answer)
        if command.verb in ("type", "select") and command.target:
            inputs = [spot.element for spot in find(command.target, alone(self.frame).reachable, want="input")]
            if inputs and inputs[0].role == "slider":
                return replace(command, verb="slide")
            if inputs and inputs[0].kind == "select":  # nothing can be typed there
                return replace(command, verb="select")
            needs_no_picker = inputs and inputs[0].uid and command.verb == "type"
            if not needs_no_picker and date_in(fill(command.text, self.evidence.variables)):
                return replace(command, verb="date")
        if command.verb == "tap" and command.target and normal(command.target.text) in ("enter", "return"):
            if focused_field(self.frame) and not find(command.target, alone(self.frame).reachable):
                return Command("press", text="enter")
        return command

    def tap_place(self, box: Box, name: str, *, count: int = 1, hold: float = 0.05) -> None:
        """Tap a place in screenshot pixels that has no element behind it."""
        action = Action("tap", name, "", box, "no element behind it", self.decided_by, _hash(self.observer.current))
        self.evidence.actions.append(action)
        x, y = box.centre
        self.device.tap((x / self.frame.scale, y / self.frame.scale), count=count, hold=hold)
        self.saw(self.observer.settle())

    def _find(self, command: Command, want: str) -> Spot:
        assert command.target
        if command.verb == "scroll_to" and command.target.text and not command.target.bare:
            return locate(self.observer, replace(command.target, loose=True, ordinal=command.target.ordinal or 1), want)
        may_be_a_button = command.verb in ("select", "date")  # as the tree calls many a picker
        if may_be_a_button and not find(command.target, spots := alone(self.frame).reachable, want=want):
            want = "tap" if find(command.target, spots) else want
        try:
            return locate(self.observer, command.target, want)
        except Stopped as stop:
            if not may_be_a_button or stop.halt.reason not in ("element_not_found", "needs_model"):
                raise
            return locate(self.observer, command.target)

    def _perform(self, command: Command, spot: Spot | None, action: Action) -> None:
        verb, text, device = command.verb, action.text, self.device
        match verb:
            case "type" | "clear":
                return self._inputs.type(self._revealed(command.text, spot or focused_field(self.frame)), spot, action)
            case "paste":
                action.text = self.observer.secrets.redact(copied := device.clipboard())
                if not copied:
                    raise Stopped("unexpected_screen", "The clipboard is empty, or this device does not share it.")
                return self._inputs.type(copied, spot, action)
            case "slide" if spot:
                return self._inputs.slide(text, spot, action)
            case "date" if spot and (day := date_in(text)):
                if self._inputs.date(day, spot, action):
                    return None
                if field := spot.element.role == "field" and same_field(spot, self.frame):
                    action.text = day.isoformat() if field.element.uid else text  # as a page's date field takes it
                    return self._inputs.type(action.text, field, action)
                return self.run(Command("tap", Target(text)))  # a plain list of dates
            case "drag" if spot and command.onto:
                device.drag(spot.element.box.centre, self._landing(command.onto, action))
            case "zoom":
                device.pinch(pinch(spot.element.box if spot else self.frame.screen.window, apart=text == "in"))
            case "select" if spot:
                return self._select(text, spot)
            case "check" | "uncheck" if spot:
                if spot.element.role not in TOGGLES:
                    raise Stopped("needs_model", f"{action.target} is not a checkbox or a switch.")
                if spot.element.checked == (verb == "check"):
                    action.receipt += f", already {verb}ed"
                    return None
                device.tap(point_on(spot.element))
            case "tap" | "double_tap" | "burst" | "long_press" if spot:
                count = 2 if verb == "double_tap" else command.count
                device.tap(point_on(spot.element), count=count, hold=LONG_PRESS if verb == "long_press" else 0.05)
            case "hover" if spot:
                device.hover(point_on(spot.element))
            case "upload" if spot:
                if not (file := (self._folder / text).resolve()).is_file():
                    raise Stopped("ambiguous_step", f"There is no file {text}. Give its path from the config's folder.")
                device.upload(file, point_on(spot.element))
            case "scroll_to":
                return None
            case "scroll" | "scroll_end":
                return self._scroll(verb, text)
            case "swipe":
                window = self.frame.screen.window
                device.swipe(*swipe(text, spot.element.box if spot else window, window))
            case "wait_for" | "wait_gone":
                return self._wait(text, present=verb == "wait_for")
            case "pause":
                time.sleep(command.count)
                return self.saw(self.observer.settle(change=False))
            case "launch" if self.observer.current.app_state == "front":
                return None
            case "press":
                if KEYS.get(text, text) not in ("enter", "tab", "escape", "backspace"):
                    raise Stopped("needs_model", f'"{text}" is not a key that code can press.')
                device.press(KEYS.get(text, text))
            case "accept" | "dismiss":
                if not device.answer_alert(accept=verb == "accept"):
                    if self.frame.screen.having("dialog"):
                        raise Stopped("needs_model", "The app draws this dialog itself. Tap its button by name.")
                    raise Stopped("element_not_found", "There is no alert.", action.target or THE_ALERT)
                action.target = THE_ALERT
            case "back":
                device.back(self.frame.screen)
            case "open_link":
                device.open_link(address := self._revealed(command.text))
                action.receipt = ELSEWHERE if device.leads_elsewhere(address) else ""
            case "rotate":
                device.rotate(text)
            case "background":
                device.condition(verb, str(command.count))
            case "restart" | "launch" | "hide_keyboard" | "close_tab":
                getattr(device, verb)()
            case _ if verb in CONDITIONS:
                device.condition(verb, self._revealed(command.text) if verb in ("copy", "arguments") else text)
            case _:
                raise Stopped("ambiguous_step", f"There is nothing to {verb.replace('_', ' ')}.")
        seen = self.observer.settle()
        return self.saw(self.observer.past_the_splash(seen) if verb in MAY_START_THE_APP else seen)

    def _revealed(self, text: str, into: Spot | None = None) -> str:
        """The text with its secrets filled in. It goes to the device and nowhere else."""
        used = [name for name in placeholders_in(text) if name in self._secrets]
        field = into.element.id or into.element.kind if into and not into.element.secure else ""
        values = {name: self.observer.secrets.reveal(name, self._secrets[name], field) for name in used}
        return fill(text, self.evidence.variables | values)

    def _landing(self, onto: Target, action: Action) -> Point:
        found = find(onto, alone(self.frame).spots)
        if len(found) != 1:
            reason: Reason = "ambiguous_step" if found else "needs_model" if onto.bare else "element_not_found"
            raise Stopped(reason, f"{len(found)} elements in view match {onto}, and a drag needs one.")
        action.text = f"to {onto}"
        return found[0].element.box.centre

    def _select(self, option: str, spot: Spot) -> None:
        try:
            if self.device.choose(spot.element, option):
                return self.saw(self.observer.settle())
        except DeviceError as error:
            if error.reason != "element_not_found":
                raise
            raise Stopped(error.reason, str(error), str(Target(option))) from None
        self.device.tap(point_on(spot.element))
        self.saw(self.observer.settle())
        wheels = [element for element in self.frame.shown if element.kind == "PickerWheel"]
        if len(wheels) == 1 and self.device.choose(wheels[0], option):
            return self.saw(self.observer.settle())
        return self.run(Command("tap", Target(option)))

    def _scroll(self, verb: str, text: str) -> None:
        right, down = WAYS.get(text, (0, -1 if text == "top" else 1))
        screen, ways = self.frame.screen, set("lr" if right else "ud")
        able = [e for e in screen.elements if ways & set(e.scrolls) and e.place == "shown"]
        if scroller := max(able, key=lambda element: element.box.area, default=None):
            survey = Survey(self.observer)
            if verb == "scroll":
                survey.move(scroller, right * STRIDE * scroller.box.width, down * STRIDE * scroller.box.height)
            else:
                list(survey.to_end(scroller, right, down))
            self.saw([self.observer.current])
            if not survey.reached_ends:
                raise Stopped("timeout", "The list did not end.")

    def _wait(self, text: str, *, present: bool) -> None:
        deadline = time.monotonic() + self.observer.timing.deadline
        while True:
            page = alone(self.frame)
            shown = bool(occurrences(page, text))
            further = not shown and any(contains(spot.element.drawn, text) for spot in page.reachable)
            if present and further and not page.complete:
                locate(self.observer, Target(text, ordinal=1, loose=True), "")
                return self.saw([self.observer.current])
            if shown if present else not (shown or further):
                return None
            if not (seen := self.observer.wait_for_change(lambda: time.monotonic() > deadline)):
                detail = (
                    f'"{text}" did not {"appear" if present else "go away"} in {self.observer.timing.deadline:g} s.'
                )
                lacking = present and page.complete and self.frame.shown and not (further or self.observer.busy)
                raise Stopped("timeout", detail, str(Target(text)) if lacking else "")
            self.saw(seen)


def _hash(observation: Observation) -> str | None:
    return observation.screenshot.hash if observation.screenshot else None
