"""The controls that pages are made of, each in its platform's style."""

from collections.abc import Callable
from typing import Literal

from ..store.records import Box
from .painting import text_width
from .views import Ink, Look, View, box

Align = Literal["left", "centre", "right"]
Tap = Callable[[], object]
MARGIN = 16


class Widgets:
    def __init__(self, look: Look):
        self.look, self.colours, self.ios = look, look.colours, look.ios
        self.left, self.right, self.middle = MARGIN, look.width - MARGIN, look.width / 2

    def across(self, top: float, height: float) -> Box:
        return Box(self.left, top, self.right, top + height)

    def text(
        self, text: str, x: float, y: float, size: float, colour: str = "", align: Align = "left", *, bold: bool = False
    ) -> View:
        """`y` is the middle of the line."""
        size *= 1.15 if self.look.has("font_scale") else 1
        width = text_width(text, size, bold)
        left = x - {"left": 0, "centre": width / 2, "right": width}[align]
        ink = ("text", left, y, text, size, colour or self.colours.text, bold)
        if self.look.has("spaces"):
            text = text.replace(" ", "\u202f" if text.endswith(("AM", "PM")) else "\u00a0")
        return View("text", box(left, y - 0.62 * size, width, 1.24 * size), text, ink=[ink])

    def labelled(self, name: str, value: str, x: float, y: float, size: float) -> list[View]:
        if not self.look.has("split_text"):
            return [self.text(f"{name}: {value}", x, y, size)]
        first = self.text(f"{name}:", x, y, size)
        return [first, self.text(value, first.box.right + size / 4, y, size)]

    def icon(self, name: str, centre: tuple[float, float], size: float, colour: str) -> Ink:
        return "icon", name, box(centre[0] - size / 2, centre[1] - size / 2, size, size), colour

    def card(self, where: Box) -> Ink:
        return "fill", where, self.colours.card, 14 if self.ios else 16

    def picture(self, product: str, colour: str, where: Box, radius: float = 12) -> View:
        return View("image", where, id="picture", ink=[("product", product, colour, where, radius, self.look.dark)])

    def button(self, name: str, where: Box, tap: Tap, style: str = "filled", *, enabled: bool = True) -> View:
        """`style` is filled, tinted, plain or danger."""
        colours, radius = self.colours, min(13 if self.ios else 99, where.height / 2)
        fill, ink = {
            "filled": (colours.accent, colours.on_accent) if enabled else (colours.line, colours.faint),
            "tinted": (colours.tint, colours.accent),
            "plain": ("", colours.accent),
            "danger": ("", colours.danger),
        }[style]
        shown = name.upper() if self.look.has("upper_case") else name
        size = 14 if where.height < 40 else 17 if self.ios else 15
        words = self.text(shown, *where.centre, size, ink, "centre", bold=bool(fill) or not self.ios)
        inks = [("fill", where, fill, radius)] * bool(fill) + words.ink
        return View("button", where, words.text, id=name.lower().replace(" ", "_"), ink=inks, tap=tap, enabled=enabled)

    def icon_button(self, icon: str, name: str, where: Box, tap: Tap) -> View:
        ink = [("fill", where, self.colours.tint, 9 if self.ios else where.height / 2)]
        return View(
            "icon", where, label=name, ink=[*ink, self.icon(icon, where.centre, 18, self.colours.accent)], tap=tap
        )

    def swatch(self, name: str, colour: str, where: Box, tap: Tap, *, chosen: bool) -> View:
        ring = [("fill", where, colour, 99), ("fill", where.grown(-2), self.colours.page, 99)] * chosen
        ink = [*ring, ("fill", where.grown(-5), colour, 99)]
        return View("icon", where, label=name, id=f"swatch_{name.lower()}", ink=ink, tap=tap, on=chosen)

    def field(self, hint: str, value: str, top: float, *, focused: bool, caret: bool, secure: bool = False) -> View:
        where, colours = self.across(top, 50 if self.ios else 54), self.colours
        x, y, radius = where.left + 16, where.centre[1], 12 if self.ios else 6
        if self.ios:
            ink = [("fill", where, colours.card, radius)]
        else:
            rim = (colours.accent, 2) if focused else (colours.faint, 1)
            ink = [("fill", where, rim[0], radius), ("fill", where.grown(-rim[1]), colours.page, radius - rim[1])]
        if secure and value:
            value, dots = "•" * len(value), min(len(value), 22)
            ink += [("fill", box(x + 12 * n, y - 4, 8, 8), colours.text, 4) for n in range(dots)]
            end = x + 12 * dots - 3
        else:
            fits = value[-60:]
            while self.text(fits, x, y, 16).box.right > where.right - 16:
                fits = fits[1:]
            words = self.text(fits or hint, x, y, 16, "" if value else colours.faint)
            ink, end = ink + words.ink, words.box.right if value else x - 2
        if focused and caret:
            ink.append(("fill", box(end + 1, y - 10, 2, 20), colours.accent, 0))
        return View("secure" if secure else "field", where, value, hint, hint.lower(), ink, on=focused)

    def switch(self, name: str, top: float, tap: Tap, *, on: bool) -> View:
        row, colours = self.across(top, 50), self.colours
        inset = 16 if self.ios else 0
        track = box(row.right - inset - 51, top + 9.5, 51, 31)
        knob = box(track.right - 29 if on else track.left + 2, track.top + 2, 27, 27)
        ink = [("fill", track, colours.accent if on else colours.line, 99)]
        if self.ios:
            ink.append(("fill", knob, "#ffffff", 99))
        else:
            ink.append(("fill", knob.grown(-2 if on else -5), colours.on_accent if on else colours.faint, 99))
        words = self.text(name, row.left + inset, row.centre[1], 16)
        control = View("switch", track, label=name, id=name.lower().replace(" ", "_"), ink=ink, tap=tap, on=on)
        return View("group", row, ink=[self.card(row)] * self.ios, children=[words, control])

    def choice(self, options: dict[str, Tap], chosen: str, top: float) -> View:
        """A segmented control on iOS, and radio buttons on Android."""
        row, colours = self.across(top, 38), self.colours
        group = View("choice", row, ink=[("fill", row, colours.line, 10)] * self.ios)
        for index, (name, tap) in enumerate(options.items()):
            where, on = (
                box(row.left + index * row.width / len(options), top, row.width / len(options), 38),
                name == chosen,
            )
            if self.ios:
                words = self.text(name, *where.centre, 15, align="centre", bold=on)
                ink = [("fill", where.grown(-2), colours.card, 8)] * on
            else:
                words, dot = self.text(name, where.left + 32, where.centre[1], 16), box(where.left, top + 9, 20, 20)
                ink = [
                    ("fill", dot, colours.accent if on else colours.faint, 99),
                    ("fill", dot.grown(-2), colours.page, 99),
                ]
                ink += [("fill", dot.grown(-5), colours.accent, 99)] * on
            group.children.append(View("option", where, name, ink=ink + words.ink, tap=tap, on=on))
        return group

    def sum(self, name: str, value: str, y: float, *, bold: bool = False) -> View:
        size, colour = (19, "") if bold else (15, self.colours.faint)
        inset = 16 if self.ios else 0
        parts = [
            self.text(name, self.left + inset, y, size, colour, bold=bold),
            self.text(value, self.right - inset, y, size, colour, "right", bold=bold),
        ]
        parts[1].id = name.lower().rstrip(":")
        return View("group", self.across(y - 15, 30), children=parts)
