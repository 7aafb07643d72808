"""What each platform puts around a page: bars, dialogs, toasts, the keyboard and the home screen."""

from collections.abc import Callable
from functools import partial

from ..store.records import Box
from .catalog import APP_NAME, COLOURS
from .shop import TABS, Dialog
from .views import Ink, Look, View, box
from .widgets import Tap, Widgets

KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
OTHER_APPS = {"Maps": ("pin", "Ocean"), "Contacts": ("account", "Slate"), "Tasks": ("tick", "Sand")}


class Furniture(Widgets):
    def __init__(self, look: Look):
        super().__init__(look)
        upright = look.height > look.width
        self.status = (50 if self.ios else 30) if upright else 24
        self.top = self.status + (44 if self.ios else 60)
        self.bottom = look.height - ((83 if self.ios else 92) if upright else 70)
        self.keyboard_top = round(look.height * 0.64)

    def system_bars(self, clock: str, *, online: bool, colour: str = "") -> list[Ink]:
        width, height, colour = self.look.width, self.look.height, colour or self.colours.text
        y = self.status / 2 + 3 * self.ios
        if self.ios:
            ink = [
                ("text", 44, y, clock, 16, colour, True),
                ("fill", box(self.middle - 58, y - 17, 116, 33), "#000000", 99),
            ]
            ink = ink if height > width else ink[:1]
        else:
            ink = [
                ("text", 18, y, clock, 13, colour, True),
                ("fill", box(self.middle - 7, y - 6, 14, 14), "#000000", 99),
            ]
        icons = ["battery", *["wifi", "signal"] * online]
        size, edge = (22, 42) if self.ios else (17, 26)
        ink += [self.icon(name, (width - edge - (size + 4) * n, y), size, colour) for n, name in enumerate(icons)]
        half = 67 if self.ios else 50
        return [*ink, ("fill", box(self.middle - half, height - 12, 2 * half, 5 if self.ios else 4), colour, 99)]

    def top_bar(self, title: str, back_to: str, back: Tap) -> View:
        colours, where = self.colours, Box(0, self.status, self.look.width, self.top)
        y, fill = where.centre[1], colours.bar if self.ios else colours.page
        bar = View("top_bar", where, label=title, ink=[("fill", where._replace(top=0), fill, 0)])
        if self.ios:
            bar.ink.append(("fill", where._replace(top=where.bottom - 0.5), colours.line, 0))
            if back_to:
                words = self.text(back_to, 28, y, 17, colours.accent)
                ink = [self.icon("back", (16, y), 22, colours.accent), *words.ink]
                bar.children.append(
                    View("button", where._replace(right=words.box.right + 6), back_to, ink=ink, tap=back)
                )
            bar.children.append(self.text(title, self.middle, y, 17, align="centre", bold=True))
        else:
            if back_to:
                ink = [self.icon("arrow", (28, y), 24, colours.text)]
                bar.children.append(View("icon", box(4, y - 24, 48, 48), label="Navigate up", ink=ink, tap=back))
            bar.children.append(self.text(title, 60 if back_to else self.left, y, 22))
        return bar

    def tab_bar(self, current: str, badge: int, switch: Callable[[str], None]) -> View:
        colours, where = self.colours, Box(0, self.bottom, self.look.width, self.look.height)
        bar = View("tab_bar", where, ink=[("fill", where, colours.bar, 0)])
        bar.ink += [("fill", where._replace(bottom=where.top + 0.5), colours.line, 0)] * self.ios
        for index, name in enumerate(TABS):
            place = box(index * where.width / len(TABS), where.top, where.width / len(TABS), 49 if self.ios else 70)
            x, y, on = place.centre[0], where.top + (19 if self.ios else 26), name == current
            colour = colours.faint if not on else colours.accent if self.ios else colours.text
            pill = [("fill", box(x - 30, y - 16, 60, 32), colours.tint, 99)] * (on and not self.ios)
            words = self.text(name, x, y + (22 if self.ios else 29), 11 if self.ios else 12, colour, "centre", bold=on)
            ink = [*pill, self.icon(name.lower(), (x, y), 25, colour)]
            tab = View("tab", place, label=name, ink=ink, children=[words], tap=partial(switch, name), on=on)
            if name == "Cart" and badge:
                disc = box(x + 6, y - 17, 19, 19)
                count = self.text(str(badge), *disc.centre, 12, colours.page, "centre", bold=True)
                tab.children.append(
                    View("badge", disc, str(badge), ink=[("fill", disc, colours.danger, 99), *count.ink])
                )
            bar.children.append(tab)
        return bar

    def toast(self, text: str) -> View:
        words = self.text(text, self.middle, self.bottom - 30, 15, self.colours.page, "centre")
        where = Box(words.box.left - 22, self.bottom - 50, words.box.right + 22, self.bottom - 10)
        return View("toast", where, text, ink=[("fill", where, self.colours.text, 14 if self.ios else 99), *words.ink])

    def splash(self) -> View:
        name = self.text(APP_NAME, self.middle, self.look.height / 2, 28, align="centre", bold=True)
        return View("window", self.look.whole, ink=[("fill", self.look.whole, self.colours.page, 0)], children=[name])

    def spinner(self, turn: int) -> View:
        where = box(self.middle - 18, self.top + 120, 36, 36)
        return View("spinner", where, ink=[("icon", f"spinner{turn % 4}", where, self.colours.accent)])

    def dialog(self, dialog: Dialog, answer: Callable[[str], None]) -> View:
        colours, height, count = self.colours, self.look.height, len(dialog.choices)
        listed = dialog.menu or dialog.stacked
        if dialog.menu and self.ios:  # an action sheet, at the bottom
            where = Box(8, height - 98 - 44 - 54 * count, self.look.width - 8, height - 98)
        else:
            wide, tall = (280 if self.ios else 300), 76 + 48 * count if listed else 132 if self.ios else 176
            where = box(self.middle - wide / 2, (height - tall) / 2, wide, tall)
        ink = [("shade",), ("fill", where, colours.card, 14 if self.ios else 28)]
        view = View("menu" if dialog.menu else "alert", where, label=dialog.title, ink=ink)
        (self._ios_dialog if self.ios else self._android_dialog)(view, dialog, answer)
        return view

    def _ios_dialog(self, view: View, dialog: Dialog, answer: Callable[[str], None]) -> None:
        where, colours, add = view.box, self.colours, view.children.append
        if dialog.menu:
            add(self.text(dialog.title, self.middle, where.top + 22, 13, colours.faint, "centre", bold=True))
        else:
            add(self.text(dialog.title, self.middle, where.top + 30, 17, align="centre", bold=True))
            add(self.text(dialog.message, self.middle, where.top + 56, 13, align="centre"))
        for n, name in enumerate(dialog.choices):
            if dialog.menu:
                place = box(where.left, where.top + 44 + 54 * n, where.width, 54)
            elif dialog.stacked:
                place = box(where.left, where.top + 76 + 48 * n, where.width, 48)
            else:
                place = box(where.left + n * where.width / 2, where.bottom - 46, where.width / 2, 46)
                view.ink += [("fill", place._replace(right=place.left + 0.5), colours.line, 0)] * n
            view.ink.append(("fill", place._replace(bottom=place.top + 0.5), colours.line, 0))
            add(self.button(name, place, partial(answer, name), "plain"))
        if dialog.menu:  # Android has its Back button for this
            cancel = box(where.left, where.bottom + 8, where.width, 54)
            view.ink.append(("fill", cancel, colours.card, 14))
            add(self.button("Cancel", cancel, partial(answer, ""), "plain"))
            view.box, view.children[-1].id = where | cancel, "close_menu"

    def _android_dialog(self, view: View, dialog: Dialog, answer: Callable[[str], None]) -> None:
        where, add = view.box, view.children.append
        add(self.text(dialog.title, where.left + 24, where.top + 38, 17 if dialog.stacked else 21))
        if not dialog.menu:
            add(self.text(dialog.message, where.left + 24, where.top + 78, 14, self.colours.faint))
        for n, name in enumerate(dialog.choices):
            if dialog.menu:
                place = box(where.left, where.top + 62 + 48 * n, where.width, 48)
                words = self.text(name, place.left + 24, place.centre[1], 16)
                add(View("text", place, words.text, id="text1", ink=words.ink, tap=partial(answer, name)))
            elif dialog.stacked:
                add(self.button(name, box(where.left, where.top + 68 + 48 * n, where.width, 48), partial(answer, name)))
            else:
                add(
                    self.button(
                        name, box(where.right - 196 + 92 * n, where.bottom - 62, 88, 44), partial(answer, name), "plain"
                    )
                )

    def keyboard(self, press: Callable[[str], None]) -> View:
        colours, where = self.colours, Box(0, self.keyboard_top, self.look.width, self.look.height)
        board = View("keyboard", where, ink=[("fill", where, colours.line if self.ios else colours.bar, 0)])
        wide, tall = (where.width - 4) / 10, (where.height - 12) / 5.2

        def key(name: str, types: str, column: float, row: int, span: float = 1) -> None:
            place = box(2 + column * wide, where.top + 8 + row * tall, span * wide, tall)
            face = Box(place.left + 3, place.top + 4, place.right - 3, place.bottom - 5)
            letter = self.text(name, *face.centre, 15 if len(name) > 1 else 21, align="centre").ink
            ink = [("fill", face, colours.card if self.ios else colours.page, 6), *letter]
            board.children.append(View("key", place, name, ink=ink, tap=partial(press, types)))

        for row, letters in enumerate(KEYS):
            for column, letter in enumerate(letters):
                key(letter, letter, column + (10 - len(letters)) / 2, row)
        key("123", "", 0, 3, 2.5)
        key("space", " ", 2.5, 3, 5)
        key("return" if self.ios else "enter", "\n", 7.5, 3, 2.5)
        return board

    def home_screen(self, start: Tap) -> View:
        home = View("launcher", self.look.whole, ink=[("wallpaper", self.look.whole, self.ios)])
        for index, (name, (icon, colour)) in enumerate({APP_NAME: ("tent", "Moss"), **OTHER_APPS}.items()):
            x = self.look.width * (index + 0.5) / 4
            tile = box(x - 30, self.status + 30, 60, 60)
            words = self.text(name, x, tile.bottom + 14, 12, "#ffffff", "centre")
            ink = [("fill", tile, COLOURS[colour], 14 if self.ios else 99), self.icon(icon, tile.centre, 34, "#ffffff")]
            tap = start if name == APP_NAME else None
            home.children.append(View("app", tile | words.box, name, ink=ink + words.ink, tap=tap))
        return home
