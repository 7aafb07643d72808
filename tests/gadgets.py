"""A simulated phone whose app is one page of controls that the shop lacks. Each reacts as its platform's does."""

import calendar
from datetime import date
from functools import partial

from twinrun.demo.painting import SCALE
from twinrun.demo.phones import DemoPhone
from twinrun.demo.views import View, box
from twinrun.demo.webdriver import ELEMENT
from twinrun.demo.widgets import Widgets

TRACK = box(20, 100, 300, 30)
MONTHS = list(calendar.month_name)


class Gadgets(DemoPhone):
    """`page` is the name of the method that lays it out."""

    quirks = frozenset({"uneven_source", "more_windows"})

    def __init__(self, platform, page):
        super().__init__(platform)
        self.page, self.gestures = page, []
        self.volume, self.digits, self.rows = 2, [""] * 4, 400
        self.day, self.month, self.picking, self.chosen = date(2027, 1, 31), date(2027, 1, 1), False, "None"
        self.offset, self.asking = 0, False

    def window(self):
        look = self.look
        views = getattr(self, self.page)(Widgets(look))
        return View("window", look.whole, ink=[("fill", look.whole, look.colours.page, 0)], children=views)

    def slider(self, draw):
        reads = f"{self.volume * 10}%" if draw.ios else f"{self.volume}.0"
        slider = View("slider", TRACK, reads, "Volume", ink=[("fill", TRACK, "#888888", 4)], tap=bool)
        return [slider, draw.text(f"Level {self.volume}", 20, 160, 16)]

    def code(self, draw):
        def field(n):
            where = box(20 + 60 * n, 100, 50, 50)
            ink = [("fill", where, "#dddddd", 4), *draw.text(self.digits[n] or "-", *where.centre, 20).ink]
            return View(
                "field", where, self.digits[n], f"Digit {n + 1}", f"digit{n}", ink, on=self.focus == f"digit{n}"
            )

        verdict = "Code accepted" if "".join(self.digits) == "4821" else "Enter the code"
        return [*map(field, range(4)), draw.text(verdict, 20, 200, 16)]

    def birthday(self, draw):
        views = [draw.button("Birthday", box(20, 60, 200, 40), partial(setattr, self, "picking", True))]
        views.append(draw.text(f"Born {self.chosen}", 20, 130, 16))
        if self.picking:
            views += self._wheels(draw) if draw.ios else self._calendar(draw)
            views.append(draw.button("Done" if draw.ios else "OK", box(200, 600, 100, 40), self._confirm))
        return views

    def _confirm(self):
        self.picking, self.chosen = False, self.day.isoformat()

    def _wheels(self, draw):
        values = MONTHS[self.day.month], str(self.day.day), str(self.day.year)
        wheels = [draw.text(value, 20 + 120 * n, 400, 18) for n, value in enumerate(values)]
        return [View("wheel", box(20 + 120 * n, 350, 110, 100), w.text, ink=w.ink) for n, w in enumerate(wheels)]

    def _calendar(self, draw):
        def turn(by):
            year, month = divmod(self.month.year * 12 + self.month.month - 1 + by, 12)
            self.month = date(year, month + 1, 1)

        views = [
            draw.icon_button("back", f"{name} month", box(x, 200, 40, 40), partial(turn, by))
            for name, x, by in (("Previous", 20, -1), ("Next", 290, 1))
        ]
        for n in range(calendar.monthrange(self.month.year, self.month.month)[1]):
            day, where = self.month.replace(day=n + 1), box(20 + n % 7 * 45, 260 + n // 7 * 45, 44, 44)
            ink, choose = draw.text(str(day.day), *where.centre, 15).ink, partial(setattr, self, "day", day)
            views.append(View("icon", where, str(day.day), f"{day:%d %B %Y}", ink=ink, tap=choose))
        return views

    def feed(self, draw):
        """Only what is in view is in the tree, on both platforms."""
        where, first = box(0, 60, self.look.width, 600), int(self.offset // 60)
        rows = [draw.text(f"Story {n}", 20, 90 + 60 * n - self.offset, 16) for n in range(first, self.rows)[:10]]
        return [draw.button("News", box(20, 15, 200, 40), bool), View("list", where, children=rows, on=True)]

    def rating(self, draw):
        if self.asking:
            later = draw.button("Not now", box(20, 200, 200, 40), partial(setattr, self, "asking", False))
            return [draw.text("Rate us", 20, 160, 20), later]

        def buy():
            self.volume, self.asking = self.volume + 1, self.platform == "android"

        return [draw.button("Buy", box(20, 60, 200, 40), buy), draw.text(f"Bought {self.volume}", 20, 130, 16)]

    def touch(self, start, end):
        unit = 1 if self.look.ios else SCALE
        if self.page == "slider" and not self.look.ios:  # its thumb keeps clear of both ends
            self.volume = round(10 * min(1, max(0, (start[0] / unit - TRACK.left - 16) / (TRACK.width - 32))))
        elif self.page == "feed" and start != end:
            self.offset = min(max(0, 60 * self.rows - 600), max(0, self.offset + (start[1] - end[1]) / unit))
        else:
            super().touch(start, end)

    def _perform(self, fingers):
        self.gestures.append([finger["actions"] for finger in fingers])
        super()._perform(fingers)

    def clear_field(self):
        self.digits[int(self.focus[-1])] = ""

    def type(self, text):
        """iOS presses keys. Android sets the whole text, which the box cuts to one character."""
        for character in text if self.look.ios else text[:1]:
            self.digits[at := int(self.focus[-1])] = character
            self.focus = f"digit{min(at + 1, 3)}"

    def command(self, method, path, body):
        controls = [view for view in self.window().walk() if view.kind in ("slider", "wheel")]
        match path:
            case ["elements"]:
                return [{ELEMENT: str(n)} for n in range(len(controls))]
            case ["element", n, "rect"]:
                return {"x": controls[int(n)].box.left, "y": controls[int(n)].box.top}
            case ["element", _, "value"] if self.page == "slider":
                self.volume = round(10 * float(body["text"]))
            case ["element", n, "value"] if self.page == "birthday":
                parts = {"year": self.day.year, "month": self.day.month, "day": self.day.day}
                parts[("month", "day", "year")[int(n)]] = MONTHS.index(body["text"]) if n == "0" else int(body["text"])
                parts["day"] = min(parts["day"], calendar.monthrange(parts["year"], parts["month"])[1])
                self.day = date(**parts)
            case _:
                return super().command(method, path, body)
        return None
