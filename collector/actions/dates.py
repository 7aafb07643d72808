"""Setting a date in a picker that is open: three wheels, or a calendar. It is worked as a person would, in English."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime

from ..devices.base import Device
from ..screens.elements import Element
from ..screens.frames import Frame
from ..screens.layout import control_of
from ..screens.text import normal
from .locate import Stopped

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
FORMS = ("%Y-%m-%d", "%d %B %Y", "%B %d %Y", "%d %b %Y", "%b %d %Y")  # 03/04/2027 could be either of two days
MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS)
HEADING = re.compile(rf"(?:\d\d? )?({MONTH}) (\d{{4}})")  # Android's own calendar has the month only in its days' names
MOST_TURNS = 120  # each of up to a year


def date_in(text: str) -> date | None:
    for form in FORMS:
        with suppress(ValueError):
            return datetime.strptime(re.sub(r",|(?<=\d)(?:st|nd|rd|th)\b", "", text.strip()), form).date()
    return None


class DatePicker:
    def __init__(self, device: Device, frame: Frame, look: Callable[[], Frame]):
        self._device, self._frame, self._look = device, frame, look

    @property
    def is_open(self) -> bool:
        return len(self._wheels()) == 3 or bool(self._month_shown() and self._named("(?:previous|next) month$"))

    def set(self, day: date) -> None:
        if len(self._wheels()) == 3:
            self._turn_wheels(day)
        else:
            self._turn_pages(day)
            self._tap(self._cell(day))

    def close(self, earlier: Frame) -> None:
        """With the button that came up with it, where one did."""
        known = {element.name for element in earlier.shown}
        if buttons := [e for e in self._named("^(?:ok|done|set|confirm|dismiss popup)$") if e.name not in known]:
            self._tap(buttons[-1])

    def _named(self, pattern: str) -> list[Element]:
        return [e for e in self._frame.shown if any(re.search(pattern, normal(name)) for name in (e.text, e.label))]

    def _tap(self, element: Element, count: int = 1) -> None:
        self._device.tap(element.box.centre, count=count)
        self._frame = self._look()

    def _wheels(self) -> list[Element]:
        return [e for e in self._frame.shown if e.kind == "PickerWheel" or e.id == "numberpicker_input"]

    def _turn_wheels(self, day: date) -> None:
        """The day comes last, since the month and the year limit it."""
        month = MONTHS[day.month - 1].title()
        for pattern, forms in ((r"\d{4}", [day.year]), (MONTH, [month, month[:3]]), (r"\d\d?", [day.day])):
            wheel = self._wheel(pattern)
            self._device.choose(wheel, str(forms[-1] if len(wheel.text) == 3 else forms[0]))
            self._frame = self._look()
            if (reads := self._wheel(pattern).text).lstrip("0") not in map(str, forms):
                raise Stopped("unexpected_screen", f"The picker went to {reads}, and not to {forms[0]}.")

    def _wheel(self, pattern: str) -> Element:
        if wheel := next((e for e in self._wheels() if re.fullmatch(pattern, normal(e.text))), None):
            return wheel
        raise Stopped("needs_model", "These wheels do not hold a day, a month and a year.")

    def _month_shown(self) -> tuple[int, int] | None:
        """The year and the month. A heading outranks the names of the days."""
        found = [m for e in self._frame.shown for name in (e.text, e.label) if (m := HEADING.fullmatch(normal(name)))]
        headings = [match for match in found if match.start(1) == 0]
        match = headings[0] if headings else found[len(found) // 2] if found else None
        return (int(match[2]), [name[:3] for name in MONTHS].index(match[1][:3]) + 1) if match else None

    def _turn_pages(self, day: date) -> None:
        for _ in range(MOST_TURNS):
            if (shown := self._month_shown()) is None:
                break
            if not (months := 12 * (day.year - shown[0]) + day.month - shown[1]):
                return
            if not (arrows := self._named("next month$" if months > 0 else "previous month$")):
                break
            self._tap(arrows[0], min(abs(months), 12))
            if self._month_shown() == shown:
                break
        raise Stopped("unexpected_screen", f"The calendar cannot be turned to {day:%B %Y}.")

    def _cell(self, day: date) -> Element:
        number, month = f"0?{day.day}(?:st|nd|rd|th)?", MONTHS[day.month - 1]
        cells = self._named(rf"\b(?:{number} {month}|{month} {number})\b") or self._named(f"^{day.day}$")
        cells = [cell for cell in cells if control_of(cell).tappable and cell.role != "field"] or cells
        cell = cells[0 if day.day < 15 else -1] if cells else None  # the months before and after may fill the corners
        if cell is None or not control_of(cell).enabled:
            raise Stopped("unexpected_screen", f"The calendar does not offer {day.day} {day:%B %Y}.")
        return cell
