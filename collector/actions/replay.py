"""A step's actions in a form that can be done again: on the other side, or in a later run.

An element is kept by its identity, as a `Target` that finds it alone, and never by its position.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta

from pydantic import BaseModel

from ...store.memory import key_of
from ..cases.grammar import fill, placeholders_in
from ..config.packs import Pack
from ..judges.masks import masker
from ..screens.elements import INPUTS, TOGGLES, Element
from ..screens.frames import Frame
from ..screens.layout import REACH, control_of, distance
from ..screens.names import Target
from ..screens.pages import Spot, alone
from ..screens.targets import find
from ..screens.text import normal, shape, words

_DATE = re.compile(r"\{date([+-]\d{1,5}):([^{}]{1,40})\}")
WANTS = {"type": "input", "clear": "input", "select": "input", "check": "toggle", "uncheck": "toggle", "note": ""}
ANCHORS = 6  # neighbours that are tried as "next to …"


class Move(BaseModel):
    verb: str
    target: Target | None = None
    text: str = ""  # with placeholders; for a note, the element's text with `{}` where the value stood
    name: str = ""  # of a note
    screen: str = ""  # the `look` of the screen on which it was decided, for the first move of a turn


class Routine(BaseModel):
    moves: list[Move] = []
    choice: str = ""  # the free choice that it makes
    relies_on: set[str] = set()  # besides the step's words: the case, the screen or the date
    given: dict[str, str] = {}  # values that shaped it without standing in any move as a placeholder
    ending: str = ""  # the `look` of the screen that it left
    dialog: bool = False  # whether a dialog was up then
    repeatable: bool = True  # False once it holds a tap on a place, or on an element with no identity

    def holds_for(self, variables: Mapping[str, str]) -> bool:
        return self.repeatable and all(variables.get(name, "") == value for name, value in self.given.items())

    def settle_given(self, written: str, variables: Mapping[str, str], *, dated: bool) -> None:
        """Adding {count} socks is two taps only while the count is 2, and a tap on "14" is tomorrow for one day."""
        used = " ".join(f"{move.text} {move.target}" for move in self.moves)
        names = set(placeholders_in(written)) - set(placeholders_in(used)) - {move.name for move in self.moves}
        if "date" in self.relies_on or (dated and not _DATE.search(used)):
            names.add("today")
        self.given = {name: variables.get(name, "") for name in names}


def screen_key(frame: Frame, pack: Pack, variables: Mapping[str, str]) -> str:
    """Stands for all that the screen says, but for values that change from run to run."""
    mask = masker(pack, {name: value for name, value in variables.items() if name == "unique"})
    content = [e for e in frame.screen.content if e.place != "hidden" and not pack.ignores(e, frame.screen)]
    return key_of([(e.role, mask(e.text), mask(e.label), e.state) for e in content])


def with_dates(text: str, variables: Mapping[str, str]) -> str:
    """`{date+1:%d/%m/%Y}` is tomorrow, on whichever day it is typed."""
    today = date.today()
    if re.fullmatch(r"\d{4}-\d\d-\d\d", variables.get("today", "")):
        today = date.fromisoformat(variables["today"])
    return _DATE.sub(lambda match: (today + timedelta(int(match[1]))).strftime(match[2]), text)


def generalised(text: str, written: str, variables: Mapping[str, str]) -> str:
    """The text with placeholders back in the place of the values that the step names, and of `{unique}`."""
    for name in dict.fromkeys([*placeholders_in(written), "unique"]):
        if (value := variables.get(name, "")).strip() and "{" not in value:
            alone = rf"(?<![\w{{]){re.escape(value)}(?![\w}}])"
            text = re.sub(re.escape(value) if name == "unique" else alone, f"{{{name}}}", text)
    return text


def filled(target: Target, variables: Mapping[str, str]) -> Target:
    return target.reworded(lambda text: fill(text, variables), lambda name: "")


def identity(spot: Spot, verb: str, about: str) -> Target | None:
    """A name that finds this element and no other. `about` is the step, whose words may say which row is meant."""
    want, spots = WANTS.get(verb, "tap"), alone(spot.frame).reachable
    for target in _names(spot, want, about):
        found = find(target, spots, want=want)
        if len(found) == 1 and _is(found[0].element, spot.element, want):
            return target
    return None


def _is(found: Element, element: Element, want: str) -> bool:
    return found is element or (want == "tap" and control_of(found) is control_of(element))


def _names(spot: Spot, want: str, about: str) -> Iterator[Target]:
    element, frame = spot
    control = control_of(element) if want == "tap" else element
    inside = [e.name for e in control.walk() if e.role not in INPUTS and e.place == "shown"]
    texts = [text for text in dict.fromkeys([element.name, *inside[:REACH]]) if text]
    # "Backpack, $29.99" is still the backpack at another price.
    texts = [part for text in texts for part in (re.split(r"\n|, ", text)[0], text) if words(part)] or texts
    own = [Target(text) for text in dict.fromkeys([*texts, element.id, control.id]) if text]
    role = "field" if element.role in INPUTS else "checkbox" if element.role in TOGGLES else "button"
    row = next(
        (holder for holder in control.ancestors() if holder.last - holder.first > control.last - control.first), None
    )
    in_row = frame.screen.content[row.first : row.last] if row and row.last - row.first <= REACH else []
    around = frame.screen.content[max(0, element.first - REACH) : element.last + REACH]
    anchors = [e for e in around if words(e.text) and e.role not in INPUTS and control not in e.lineage()]
    anchors.sort(key=lambda e: (e not in in_row, distance(element.bounds, e.bounds)))
    # The one "Remove" on the screen may be another row's next time, so its row is part of its name.
    spoken, said = _telling(about), _telling(" ".join(texts))
    meant = [e for e in anchors if (e in in_row or not in_row) and (spoken - said) & _telling(e.text)]
    listed = row and (row.role == "row" or (row.parent and row.parent.role == "list"))
    heading = [e for e in in_row if listed and e in anchors][:1]
    for anchor in (*meant, *heading) if want != "input" else ():
        yield from (replace(target, near=Target(anchor.text)) for target in own)
    if want == "input" or not heading or said & _telling(heading[0].text):
        yield from own
    for anchor in heading or anchors[:ANCHORS]:
        yield from (replace(target, near=Target(anchor.text)) for target in (*own, Target(role=role)))


def _telling(text: str) -> set[str]:
    return {word for word in words(text).split() if len(word) > 2} - {"the", "and", "for", "from", "with", "your"}


def noted(move: Move, frame: Frame) -> tuple[Spot, str] | None:
    """Read a note's value afresh: from the one element that has the same words around it, or the same place."""
    before, _, after = map(re.escape, move.text.partition("{}"))
    pattern = re.compile(f"{before}(.+){after}", re.DOTALL)
    assert move.target
    found = []
    for element in frame.shown:
        match = pattern.fullmatch(element.text or element.label)
        if match and note_identity(Spot(element, frame), match[1]) == move.target:
            found.append((Spot(element, frame), match[1]))
    return found[0] if len(found) == 1 else None


def note_identity(spot: Spot, value: str) -> Target:
    """What stays the same when the value changes: its form, its id and the words that come before it."""
    element, frame = spot
    earlier = frame.screen.content[max(0, element.first - REACH) : element.first]
    alone = normal(value) == normal(element.text or element.label)
    caption = next((words(e.text) for e in reversed(earlier) if words(e.text)), "") if alone else ""
    return Target(shape(value), near=Target(caption), selector=element.id)
