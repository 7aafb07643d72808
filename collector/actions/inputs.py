"""Putting a value into a field, a slider or a date picker, and seeing that it arrived."""

import datetime
from collections.abc import Callable, Sequence

from ...store.records import Action, Evidence, Observation
from ..cases.grammar import fill, quoted_in
from ..screens.elements import Element
from ..screens.frames import Frame, frame_of
from ..screens.pages import Spot
from ..screens.text import normal
from .dates import DatePicker
from .fields import code_boxes, focused_field, holds_one, read_back, same_field, typed_into
from .gestures import slide_to
from .locate import Stopped, point_on
from .observer import Observer

NO_FOCUS = 'No single field has the focus. Say which, with "into …".'


class Inputs:
    def __init__(self, observer: Observer, evidence: Evidence, saw: Callable[[Sequence[Observation]], None]):
        self._observer, self._device, self._evidence, self._saw = observer, observer.device, evidence, saw

    @property
    def frame(self) -> Frame:
        return frame_of(self._observer.current)

    def type(self, revealed: str, spot: Spot | None, action: Action) -> None:
        name, earlier = action.target or "The field", self.frame
        # iOS never says which field has the focus. The keys go to it all the same, and then it shows.
        if (spot := spot or focused_field(earlier)) is None and earlier.screen.platform != "ios":
            raise Stopped("ambiguous_step", NO_FOCUS)
        if spot:
            self._focus(spot, name)
        fields = [spot.element] if spot else earlier.screen.having("field")
        secret = revealed != action.text or any(field.secure for field in fields)
        expected = {normal(fill(quoted, self._evidence.variables)) for quoted in quoted_in(self._evidence.expect)}
        holds = []
        for _ in range(2):  # typing replaces the text, so it is safe to do again
            self._device.type(revealed, secret=secret)
            self._saw(self._observer.settle(change=not spot or spot.element.text != action.text))
            if (spot := spot or typed_into(earlier, self.frame, action.text)) is None:
                raise Stopped("ambiguous_step", NO_FOCUS)
            in_boxes = self._fill_boxes(spot, revealed, secret=secret)
            field = same_field(spot, self.frame)
            if receipt := read_back(field, action.text, len(revealed), expected) if in_boxes is None else in_boxes:
                action.receipt = ", ".join(filter(None, (action.receipt, receipt)))
                return
            holds.append(field.element.text if field else "")
        detail = f'{name} holds "{holds[1]}" after typing "{action.text}" twice.'
        if holds[0] == holds[1]:  # keys that are lost by chance are not lost in the same way again
            raise Stopped("unexpected_screen", f"{detail} It refuses the text.", by_app=True)
        raise Stopped("device_error", f"{detail} Keys were lost.", about=self._evidence.do)

    def _focus(self, spot: Spot, name: str) -> None:
        if spot.element.role != "field":
            raise Stopped("needs_model", f"{name} is not a text field.")
        if not spot.element.enabled:
            raise Stopped("unexpected_screen", f"{name} is disabled.", by_app=True)
        if spot.element.focused:
            return
        for _ in range(2):
            self._device.tap(point_on(spot.element))
            field = same_field(spot, self._look())
            elsewhere = any(e.focused for e in self.frame.shown if e.role == "field")
            if field is None or field.element.focused or not elsewhere:
                return
            spot = field
        raise Stopped("unexpected_screen", f"{name} did not take the focus, though it was tapped twice.", by_app=True)

    def _fill_boxes(self, first: Spot, code: str, *, secret: bool) -> str | None:
        """None unless each field of a row takes one character, and then the receipt if all of them arrived.

        Keys move on from box to box, but Android's text arrives whole, in the first.
        """

        def boxes() -> list[Element]:
            return code_boxes(same_field(first, self.frame), len(code))

        if not boxes() or not holds_one(boxes()[0], *code):
            return None
        for index, character in enumerate(code):
            if (row := boxes()) and not holds_one(row[index], character):
                if not row[index].focused:
                    self._device.tap(row[index].box.centre)
                self._device.type(character, secret=secret)
                self._saw(self._observer.settle(brief=index < len(code) - 1))
        whole = all(holds_one(box, character) for box, character in zip(boxes(), code, strict=False))
        return "read back from its boxes" if whole else ""

    def _look(self) -> Frame:
        self._saw(self._observer.settle(brief=True))
        return self.frame

    def slide(self, wanted: str, spot: Spot, action: Action) -> None:
        if spot.element.role != "slider":
            raise Stopped("needs_model", f"{action.target} is not a slider.")
        if not spot.element.enabled:
            raise Stopped("unexpected_screen", f"{action.target} is disabled.", by_app=True)

        def slide(share: float) -> str:
            self._device.slide(spot.element, share)
            level = [e for e in self._look().shown if e.role == "slider" and e.box.holds(*spot.element.box.centre)]
            return level[0].text if level else ""

        action.receipt += f", {slide_to(wanted, spot.element.text, slide)}"
        self._saw(self._observer.settle(change=False))

    def date(self, day: datetime.date, spot: Spot, action: Action) -> bool:
        """False where the target opens no date picker."""
        earlier, is_field = self.frame, spot.element.role == "field"
        if not DatePicker(self._device, earlier, self._look).is_open:
            self._device.tap(point_on(spot.element))
            self._saw(self._observer.settle())
        elif is_field:  # the calendar was there before, so it is not this field's
            return False
        picker = DatePicker(self._device, self.frame, self._look)
        if not picker.is_open:
            return False
        picker.set(day)
        picker.close(earlier)
        action.receipt += ", in a date picker"
        self._saw(self._observer.settle(change=False))
        return True
