"""Typing into a field, and reading it back: a lost keystroke is the tool's fault and not the app's."""

import re

from ..screens.elements import Element
from ..screens.frames import Frame
from ..screens.layout import same_line
from ..screens.pages import Spot
from ..screens.text import normal


def focused_field(frame: Frame) -> Spot | None:
    """Where the tree does not report focus, a screen's only field will do."""
    fields = [element for element in frame.shown if element.role == "field"]
    focused = [field for field in fields if field.focused] or fields
    return Spot(focused[0], frame) if len(focused) == 1 else None


def typed_into(earlier: Frame, later: Frame, typed: str) -> Spot | None:
    """The field of the earlier frame that took the keys: the first that changed, or else one that holds them."""
    fields = [Spot(element, earlier) for element in earlier.shown if element.role == "field"]
    holding = [(field, now.element.text) for field in fields if (now := same_field(field, later))]
    changed = [field for field, text in holding if text != field.element.text]
    took = changed or [field for field, text in holding if text == typed]
    return took[0] if took else fields[0] if fields and not holding else None  # the last key may have left the screen


def code_boxes(first: Spot | None, count: int) -> list[Element]:
    """That many fields in a row from this one, or none."""
    if first is None:
        return []
    box = first.element.box
    row = [e for e in first.frame.shown if e.role == "field" and same_line(box, e.box) and e.box.left >= box.left]
    return row if len(row) == count > 1 else []


def holds_one(box: Element, *characters: str) -> bool:
    """Whether it holds one of these, or one that the app hides or that is part of a secret."""
    return box.text in (*characters, "•") or box.text.endswith("?}")


def same_field(spot: Spot, frame: Frame) -> Spot | None:
    """The field again on a later frame, where the keyboard may have moved it."""
    old = spot.element
    names = old.uid, old.id, old.label, old.secure
    earlier, later = (
        [e for e in screen.content if e.role == "field" and (e.uid, e.id, e.label, e.secure) == names]
        for screen in (spot.frame.screen, frame.screen)
    )
    if old in earlier and len(earlier) == len(later):
        return Spot(later[earlier.index(old)], frame)
    if not later and old.uid:  # the page drew it afresh
        later = [e for e in frame.screen.content if e.focused and (e.id, e.hint) == (old.id, old.hint)]
    best = min(later, key=lambda e: (not e.focused, e.hint != old.hint, abs(e.box.top - old.box.top)), default=None)
    return Spot(best, frame) if best else None


def read_back(field: Spot | None, typed: str, length: int, expected: set[str]) -> str | None:
    """The receipt, or None when the field does not hold what was typed.

    `typed` has its secrets as placeholders, as the tree does. `expected` are texts that the step itself expects,
    such as what a field cuts a long entry down to.
    """
    if field is None:
        return "and the field went away"
    element, holds = field.element, field.element.text
    if element.secure or set(holds) == {"•"}:
        if not holds and length and not element.uid:  # some secure fields report nothing
            return "not readable"
        return "length read back" if len(holds) == length or holds == typed else None
    if _same_but_for_format(holds, typed) or normal(holds) in expected - {normal(element.name)}:
        return "read back"
    return None


def _same_but_for_format(holds: str, typed: str) -> bool:
    """A field may add its own spaces, dashes, brackets and dialling code, but may not lose anything."""
    holds, typed = normal(holds), normal(typed)
    rest = iter(holds)
    kept = bool(typed) and all(character in rest for character in typed.replace(" ", ""))
    bare = ["".join(filter(str.isalnum, text)) for text in (holds, typed, re.sub(r"^\+\d{1,3}\b", "", holds))]
    return holds == typed or (kept and bare[1] in bare[::2])
