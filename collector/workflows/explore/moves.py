"""What a walk may do next: the controls that every side has and the rules allow, as steps in plain phrases."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...actions.suggestions import phrase_for
from ...cases.plan import PlannedStep
from ...config.packs import Pack, matches
from ...config.settings import ExploreConfig
from ...screens.elements import Screen
from ...screens.frames import Frame
from ...screens.pages import alone
from ...screens.text import shorten
from .controls import CORNER, Control, controls_on
from .safety import FORM, SWITCH, Rules
from .words import DISMISSING, GATHERING, plain

BACK, SCROLL, DISMISS, ACCEPT = "Go back", "Scroll down", "Dismiss the alert", "Accept the alert"
FILLED = ", with the form filled in"
# By a word of the field's name. None of them is anybody's.
VALUES = {
    "mail": "sam@example.com",
    "password|passwort|passe|contrasena": "Example-pass-42",
    "phone|mobile|tel": "2025550142",
    r"url|website": "https://example.com",
    "date|birth": "2020-03-14",
    "zip|postal|postcode|code": "12345",
    r"amount|quantity|number|price|\bage|count\b|year": "2",
    "address|street": "1 Example Road",
    "name": "Sam Example",
    "": "example",
}


@dataclass(frozen=True)
class Move:
    """Names a step, so that it can be looked for again on a later visit."""

    key: str
    name: str = field(default="", compare=False)
    family: str = field(default="", compare=False)
    turn: int = field(default=1, compare=False)  # those with a lower one are tried first
    everywhere: str = field(default="", compare=False)  # set where it leads to one place from any screen
    acts: bool = field(default=False, compare=False)  # it may change what other screens show
    is_data: bool = field(default=False, compare=False)  # a row that shows one of many things


class Offer:
    """The moves on the screens that the sides are on now. Nothing is ever tapped that is not among them."""

    def __init__(self, frames: Mapping[str, Frame], config: ExploreConfig, pack: Pack, asked: Sequence[str] = ()):
        """`asked` are the sides on which the system has put a question in front of the app."""
        self.frames, self._pack, self._asked = frames, pack, asked
        self._rules = {side: Rules(frame, config, pack) for side, frame in frames.items()}
        self._controls = {side: _by_key(frame) for side, frame in frames.items()}
        self._taps: dict[str, dict[str, Control]] = {}
        self.moves: list[Move] = []
        self.untouched: dict[str, str] = {}  # by name, the reason
        self.only: dict[str, list[str]] = {}  # by side, the names of the controls that the other lacks
        for key in dict.fromkeys(key for controls in self._controls.values() for key in controls):
            self._consider(key, {side: own[key] for side, own in self._controls.items() if key in own})
        screens = [frame.screen for frame in frames.values()]
        if all(any("d" in scroller.scrolls for scroller in screen.scrollers) for screen in screens):
            self.moves.append(Move(SCROLL, SCROLL, SCROLL, turn=2))
        if asked:
            self.moves = [Move(DISMISS, DISMISS, DISMISS)]
        elif all(map(_is_a_browsers_alert, screens)):
            self.moves.append(Move(DISMISS, DISMISS, DISMISS, turn=4))
            if config.submit and not any(rules.is_grave for rules in self._rules.values()):
                self.moves.append(Move(ACCEPT, ACCEPT, ACCEPT, acts=True))

    def _consider(self, key: str, controls: dict[str, Control]) -> None:
        side, first = next(iter(controls.items()))
        name = shorten(first.name) or first.key
        objections = (self._rules[side].objection(control) for side, control in controls.items())
        leaves = key == CORNER or bool(DISMISSING.fullmatch(plain(name)))
        others = [frame.screen for other, frame in self.frames.items() if other not in controls]
        # There it may only be covered, and a phone's tree lacks what is a scroll away.
        others = [screen for screen in others if not any(e.obstructed and e.name == first.name for e in screen.content)]
        if first.name and not leaves and any(s.rendered or first.in_bar or not s.scrollers for s in others):
            self.only.setdefault(side, []).append(name)
        if objection := next(filter(None, objections), ""):
            self.untouched[name] = objection
        elif len(controls) == len(self.frames) and first.kind != "input":
            self._taps[key] = controls
            commits = self._rules[side].commits(first)
            is_a_tab = first.kind == "tab" and first.in_bar
            turn = 4 if leaves else 3 if commits not in ("", SWITCH) else 0 if is_a_tab else 1
            acts = bool(commits or GATHERING.fullmatch(plain(name)))
            everywhere = first.path or (key if is_a_tab else "")
            is_data = first.kind != "tab" and (first.is_rich or any(map(str.isdigit, first.path + first.name)))
            self.moves.append(Move(key, name, first.family, turn, everywhere, acts, is_data))
            if commits == FORM and self._fields:
                self.moves.append(Move(key + FILLED, name + FILLED, key + FILLED, turn, acts=True))

    @cached_property
    def _fields(self) -> list[dict[str, Control]]:
        """The empty ones that every side has."""
        sides = self._controls.items()
        shared = ({side: own.get(key) for side, own in sides} for key in next(iter(self._controls.values())))
        empty = (
            {side: c for side, c in found.items() if c and c.element.role == "field" and not c.element.text}
            for found in shared
        )
        usable = (found for found in empty if len(found) == len(self.frames))
        return [found for found in usable if not any(self._rules[side].objection(c) for side, c in found.items())]

    def step(self, move: Move) -> PlannedStep | None:
        """None where it is not on offer, or no phrase names just its control."""
        if move.key == BACK or (move in self.moves and move.key in (SCROLL, DISMISS, ACCEPT)):
            return PlannedStep(move.key, only=tuple(map(str.lower, self._asked)))
        if move not in self.moves:
            return None
        fields = self._fields if move.key.endswith(FILLED) else []
        said = {}
        for side, control in self._taps[move.key.removesuffix(FILLED)].items():
            if not (tap := _phrase(control)):
                return None
            typing = [_phrase(own[side]).replace("…", self._value(own[side]), 1) for own in fields]
            hiding = ["Hide the keyboard"] if fields and not self.frames[side].screen.rendered else []
            said[side] = ", then ".join([*filter(None, typing), *hiding, tap])
        do = next(iter(said.values()))
        return PlannedStep(do, reworded={side.lower(): {"do": own} for side, own in said.items() if own != do})

    def _value(self, control: Control) -> str:
        given = (value for name, value in self._pack.values.items() if matches([name], control.name.rstrip(":* ")))
        name = plain(f"{control.name} {control.element.id} {'password' if control.element.secure else ''}")
        return next(given, None) or next(value for words, value in VALUES.items() if re.search(words, name))


def _is_a_browsers_alert(screen: Screen) -> bool:
    """An app's own is left only by a button's name: its driver dismisses it by position, where "Delete" may stand."""
    return screen.rendered and not screen.app and any(dialog.kind == "alert" for dialog in screen.having("dialog"))


def _phrase(control: Control) -> str:
    """The app's own words must never be taken for a placeholder."""
    phrase = phrase_for(control.element, control.spot, alone(control.spot.frame).reachable)
    return "" if "{" in phrase else phrase


def _by_key(frame: Frame) -> dict[str, Control]:
    """Those of one name are told apart by their order."""
    found, counts = {}, Counter[str]()
    for control in sorted(controls_on(frame), key=lambda control: control.element.first):
        counts[control.key] += 1
        found[control.key if counts[control.key] == 1 else f"{control.key} ({counts[control.key]})"] = control
    return found
