"""Carrying out commands on one device. Each leaves a receipt, and the screens that it saw, in the evidence."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...store.records import Action, Box, DecidedBy, Evidence, Observation
from ..cases.grammar import Sentence, fill, placeholders_in
from ..config import Secret
from ..screens.elements import TOGGLES
from ..screens.frames import Frame, frame_of
from ..screens.layout import distance
from ..screens.names import Target
from ..screens.pages import Page, Spot
from ..screens.search import occurrences
from ..screens.text import normal
from .aiming import Stopped, locate, point_on
from .eyes import Eyes
from .phrases import Command
from .scrolling import STRIDE, Survey

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
KEYS = {"return": "enter", "esc": "escape"}
CONDITIONS = ("offline", "dark_mode", "grant", "revoke", "location")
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


class Hands:
    """One side's actions in one step. `evidence.observations` always ends with the current screen."""

    def __init__(self, eyes: Eyes, evidence: Evidence, secrets: Mapping[str, Secret]):
        self.eyes, self.device, self.evidence, self._secrets = eyes, eyes.device, evidence, secrets
        self.decided_by: DecidedBy = "code"
        evidence.observations = [replace(eyes.current, moment="before", at=0), replace(eyes.current, at=0)]

    @property
    def frame(self) -> Frame:
        return frame_of(self.eyes.current)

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
        if self.eyes.current.app_state != "front" and command.verb not in LEAVES_THE_APP:
            raise Stopped("unexpected_screen", "The app under test is not in front.")
        if unknown := [name for name in placeholders_in(command.text) if name not in self.evidence.variables]:
            raise Stopped("ambiguous_step", f"{{{unknown[0]}}} has no value. Define it under [variables] or [secrets].")
        want = {
            "type": "input",
            "clear": "input",
            "select": "input",
            "check": "toggle",
            "uncheck": "toggle",
            "scroll_to": "",
        }
        try:
            if command.target and spot is None:
                spot = self._find(command, want.get(command.verb, "tap"))
        finally:
            if replace(self.eyes.current, at=0) != replace(self.evidence.observations[-1], at=0):
                self.saw([self.eyes.current])
        action = Action(command.verb, str(command.target or ""), fill(command.text, self.evidence.variables))
        action.decided_by = self.decided_by
        if spot:
            action.target = action.target or f'"{spot.element.name or spot.element.role}"'
            action.box, action.screenshot = spot.frame.pixels(spot.element.box), _hash(self.eyes.current)
            still = "still" if self.eyes.current.settled else "still moving"
            action.receipt = f"unique, on screen, uncovered, {still}{'' if spot.element.enabled else ', disabled'}"
            if not self.eyes.current.settled:
                raise Stopped("timeout", f"The screen kept moving, so {action.target} could not be aimed at.")
        # It is written down first: an action that ends in an error may still have reached the app.
        self.evidence.actions.append(action)
        self._perform(command, spot, action)

    def tap_place(self, box: Box, name: str, *, count: int = 1, hold: float = 0.05) -> None:
        """Tap a place in screenshot pixels that has no element behind it."""
        action = Action("tap", name, "", box, "no element behind it", self.decided_by, _hash(self.eyes.current))
        self.evidence.actions.append(action)
        x, y = box.centre
        self.device.tap((x / self.frame.scale, y / self.frame.scale), count=count, hold=hold)
        self.saw(self.eyes.settle())

    def _find(self, command: Command, want: str) -> Spot:
        assert command.target
        if command.verb == "scroll_to" and command.target.text and not command.target.bare:
            return locate(self.eyes, replace(command.target, loose=True, ordinal=command.target.ordinal or 1), want)
        try:
            return locate(self.eyes, command.target, want)
        except Stopped as stop:
            if command.verb != "select" or stop.halt.reason not in ("element_not_found", "needs_model"):
                raise
            return locate(self.eyes, command.target)  # a picker that the tree calls a button

    def _perform(self, command: Command, spot: Spot | None, action: Action) -> None:
        verb, text, device = command.verb, action.text, self.device
        match verb:
            case "type" | "clear":
                return self._type(command.text, spot, action)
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
            case "scroll_to":
                return None
            case "scroll" | "scroll_end":
                return self._scroll(verb, text)
            case "swipe":
                box = spot.element.box if spot else self.frame.screen.window
                (x, y), (right, down), window = box.centre, WAYS[text], self.frame.screen.window
                x = window.centre[0] if right and box.width < window.width / 2 and not spot else x
                reach = (
                    right * max(box.width, window.width / 2) * 0.35,
                    down * max(box.height, window.height / 2) * 0.25,
                )
                start = (
                    max(box.left + 1, min(box.right - 1, x - reach[0])),
                    max(box.top + 1, min(box.bottom - 1, y - reach[1])),
                )
                end = (
                    max(1, min(window.right - 1, start[0] + 2 * reach[0])),
                    max(1, min(window.bottom - 1, start[1] + 2 * reach[1])),
                )
                device.swipe(start, end)
            case "wait_for" | "wait_gone":
                return self._wait(text, present=verb == "wait_for")
            case "pause":
                time.sleep(command.count)
                return self.saw(self.eyes.settle(change=False))
            case "launch" if self.eyes.current.app_state == "front":
                return None
            case "press":
                if KEYS.get(text, text) not in ("enter", "tab", "escape", "backspace"):
                    raise Stopped("needs_model", f'"{text}" is not a key that code can press.')
                device.press(KEYS.get(text, text))
            case "accept" | "dismiss":
                if not device.answer_alert(accept=verb == "accept"):
                    raise Stopped("element_not_found", "There is no alert.", action.target or "the alert")
                action.target = "the alert"
            case "back":
                device.back(self.frame.screen)
            case "open_link":
                device.open_link(self._revealed(command.text))
            case "rotate":
                device.rotate(text)
            case "background":
                device.condition(verb, str(command.count))
            case "launch" | "restart" | "hide_keyboard":
                getattr(device, verb)()
            case _ if verb in CONDITIONS:
                device.condition(verb, text)
            case _:
                raise Stopped("ambiguous_step", f"There is nothing to {verb.replace('_', ' ')}.")
        return self.saw(self.eyes.settle())

    def _revealed(self, text: str) -> str:
        """The text with its secrets filled in. It goes to the device and nowhere else."""
        used = [name for name in placeholders_in(text) if name in self._secrets]
        values = {name: self.eyes.secrets.reveal(name, self._secrets[name]) for name in used}
        return fill(text, self.evidence.variables | values)

    def _type(self, text: str, spot: Spot | None, action: Action) -> None:
        fields = [element for element in self.frame.shown if element.role == "field"]
        if spot is None:
            focused = [field for field in fields if field.focused] or fields
            if len(focused) != 1:
                raise Stopped("ambiguous_step", 'No single field has the focus. Say which, with "into …".')
            spot = Spot(focused[0], self.frame)
        if not spot.element.enabled:
            raise Stopped("unexpected_screen", f"{action.target} is disabled.")
        if not spot.element.focused and spot.element.role == "field":
            self.device.tap(point_on(spot.element))
            self.saw(self.eyes.settle(brief=True))
            field = self._same_field(spot)
            if field and not field.element.focused and any(e.focused for e in self.frame.shown if e.role == "field"):
                raise Stopped("device_error", f"{action.target} did not take the focus.")
        elif spot.element.role != "field":
            raise Stopped("needs_model", f"{action.target} is not a text field.")
        named = {normal(fill(quoted, self.evidence.variables)) for quoted in Sentence.of(self.evidence.expect).quoted}
        holds = ""
        for _ in range(2):  # typing replaces the text, so it is safe to do again
            revealed = self._revealed(text)
            self.device.type(revealed, secret=revealed != action.text or spot.element.secure)
            self.saw(self.eyes.settle(change=spot.element.text != action.text))
            if (field := self._same_field(spot)) is None:
                action.receipt += ", and the field went away"
                return
            holds = field.element.text
            if field.element.secure or set(holds) == {"•"}:
                if len(holds) == len(revealed) or (not holds and not field.element.uid):  # some report nothing
                    action.receipt += ", length read back" if holds else ", not readable"
                    return
            elif _same_but_for_format(holds, action.text) or normal(holds) in named - {normal(field.element.name)}:
                action.receipt += ", read back"
                return
        raise Stopped(
            "device_error",
            f'{action.target or "The field"} holds "{holds}" after typing "{action.text}" twice.',
        )

    def _same_field(self, spot: Spot) -> Spot | None:
        old = spot.element
        same = [
            e
            for e in self.frame.screen.content
            if e.role == "field"
            and (e.uid == old.uid if old.uid else (e.id, e.label, e.secure) == (old.id, old.label, old.secure))
        ]
        best = min(
            same,
            key=lambda e: (
                not e.focused,
                e.hint != old.hint,
                abs(e.bounds.top - old.bounds.top),
                distance(old.bounds, e.bounds),
            ),
            default=None,
        )
        return Spot(best, self.frame) if best else None

    def _select(self, option: str, spot: Spot) -> None:
        if self.device.choose(spot.element, option):
            return self.saw(self.eyes.settle())
        self.device.tap(point_on(spot.element))
        self.saw(self.eyes.settle())
        wheels = [element for element in self.frame.shown if element.kind == "PickerWheel"]
        if len(wheels) == 1 and self.device.choose(wheels[0], option):
            return self.saw(self.eyes.settle())
        return self.run(Command("tap", Target(option)))

    def _scroll(self, verb: str, text: str) -> None:
        right, down = WAYS.get(text, (0, -1 if text == "top" else 1))
        screen, ways = self.frame.screen, set("lr" if right else "ud")
        able = [e for e in screen.elements if ways & set(e.scrolls) and e.place == "shown"]
        if scroller := max(able, key=lambda element: element.box.area, default=None):
            survey = Survey(self.eyes)
            if verb == "scroll":
                survey.move(scroller, right * STRIDE * scroller.box.width, down * STRIDE * scroller.box.height)
            else:
                list(survey.to_end(scroller, right, down))
            self.saw([self.eyes.current])
            if not survey.reached_ends:
                raise Stopped("timeout", "The list did not end.")

    def _wait(self, text: str, *, present: bool) -> None:
        deadline = time.monotonic() + self.eyes.timing.deadline
        while bool(occurrences(Page([self.frame]), text)) != present:
            if present and any(normal(text) in normal(spot.element.drawn) for spot in Page([self.frame]).reachable):
                if self.frame.screen.scrollers:
                    locate(self.eyes, Target(text, ordinal=1, loose=True), "")
                    return self.saw([self.eyes.current])
            if not (seen := self.eyes.wait_for_change(lambda: time.monotonic() > deadline)):
                raise Stopped(
                    "timeout",
                    f'"{text}" did not {"appear" if present else "go away"} in {self.eyes.timing.deadline:g} s.',
                )
            self.saw(seen)
        return None


def _hash(observation: Observation) -> str | None:
    return observation.screenshot.hash if observation.screenshot else None


def _same_but_for_format(holds: str, typed: str) -> bool:
    """A field may add its own spaces, dashes and brackets, but may not lose anything."""
    holds, typed = normal(holds), normal(typed)
    rest = iter(holds)
    kept = all(character in rest for character in typed.replace(" ", ""))
    return holds == typed or (
        kept and bool(typed) and list(filter(str.isalnum, holds)) == list(filter(str.isalnum, typed))
    )
