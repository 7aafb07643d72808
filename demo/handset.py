"""A simulated phone with the shop installed: what it shows, and what a finger and a keyboard do to it."""

import random
import time
from collections.abc import Iterable
from datetime import tzinfo
from functools import partial
from typing import Any

from ..store.errors import InputError
from ..store.records import Box
from . import painting, sources
from .catalog import APP_ID
from .faults import DEFECTS, VARIATIONS
from .furniture import Furniture
from .journal import Journal
from .pages import TITLES, Pages
from .shop import Dialog, Saved, Shop
from .views import Ink, Look, View

Point = tuple[float, float]

SIZES = {
    "ios": {"": (390, 844), "small_screen": (375, 667), "large_screen": (430, 932)},
    "android": {"": (360, 780), "small_screen": (340, 620), "large_screen": (412, 915)},
}
LAUNCHERS = {"ios": "com.apple.springboard", "android": "com.android.launcher3"}
SYSTEMS = {"ios": "com.apple.springboard", "android": "com.android.permissioncontroller"}
SLOW = 0.6  # seconds that a slow page takes to come
LAG = 0.4  # seconds by which late pixels are late
SLOP = 8  # points that a finger may slip in a tap
SPLASH = 3  # page sources
SLOWEST_SOURCE = 0.04  # seconds
LOCATION_CHOICES = {  # and whether each grants it
    "ios": {"Allow Once": True, "Allow While Using App": True, "Don't Allow": False},
    "android": {"While using the app": True, "Only this time": True, "Don't allow": False},
}


class Handset:
    quirks: frozenset[str] = frozenset()

    def __init__(self, platform: str):
        self.platform = platform
        self.switched_on: frozenset[str] = frozenset()
        self.settings: dict[str, Any] = {}  # the driver's
        self.journal = Journal(platform)
        self.saved = Saved()
        self.shop: Shop | None = None  # None while the app is not running
        self.in_front = False
        self.system_dialog: Dialog | None = None
        self.focus, self.keyboard = "", False
        self.dark, self.landscape, self.online = False, False, True
        self.permissions: dict[str, bool] = {}
        self.location: Point | None = None
        self.zone: tzinfo | None = None  # this machine's
        self.launches = 0
        self._old_picture: tuple[float, tuple[Ink, ...]] = 0.0, ()
        self._stale_picture: tuple[Ink, ...] = ()
        self._splash_for = 0

    def install(self, defects: Iterable[str] = (), variations: Iterable[str] = ()) -> None:
        """Put another build of the app on the phone."""
        defects, variations = set(defects), set(variations)
        for kind, names, known in (("defect", defects, DEFECTS), ("variation", variations, VARIATIONS)):
            if unknown := sorted(names - known.keys()):
                raise InputError(f"There is no {kind} called {unknown[0]}. Choose from: {', '.join(known)}.")
        self.switched_on = frozenset(defects | variations)
        self.dark = "dark_mode" in variations
        self.permissions.clear()
        self.clear()

    # The app's life.

    @property
    def pid(self) -> int:
        return 1000 + self.launches

    def start(self) -> None:
        if self.shop is None:
            self.shop = Shop(self.platform, self.saved, self.switched_on)
            self.launches += 1
            self.journal.started(self.pid)
            self._splash_for = SPLASH + 1 if "splash" in self.quirks else 0
        self.in_front = True
        self._notice_a_crash()

    def stop(self) -> bool:
        was_running, self.shop, self.in_front = self.shop is not None, None, False
        self.focus, self.keyboard = "", False
        return was_running

    def clear(self) -> None:
        self.stop()
        self.saved = Saved()
        if self.platform == "android":  # iOS keeps them apart from the app's files
            self.permissions.clear()

    def follow(self, link: str) -> None:
        self.start()
        self.focus, self.keyboard = "", False
        if self.shop:
            self.shop.follow(link)

    def _notice_a_crash(self) -> None:
        if self.shop and self.shop.crashed:
            self.journal.crashed(self.pid)
            self.stop()
            if "revival" in self.quirks and self.platform == "android" and "crash_on_launch" not in self.switched_on:
                self.start()

    def _ask_for_the_location(self) -> None:
        wanted = self.shop and self.shop.page == "stores" and "location" not in self.permissions
        if wanted and "location_prompt" in self.quirks and not self.system_dialog:
            answers = LOCATION_CHOICES[self.platform].items()
            choices = {name: partial(self.permissions.update, location=granted) for name, granted in answers}
            self.system_dialog = Dialog("Allow the use of your location?", "", {**choices}, stacked=True)

    @property
    def app_state(self) -> int:
        """As Appium numbers it."""
        return 1 if self.shop is None else 4 if self.in_front else 3

    @property
    def app_in_front(self) -> str:
        return SYSTEMS[self.platform] if self.system_dialog else APP_ID if self.in_front else LAUNCHERS[self.platform]

    # What it shows.

    @property
    def look(self) -> Look:
        sizes = SIZES[self.platform]
        width, height = next((sizes[name] for name in sizes if name in self.switched_on), sizes[""])
        return Look(
            self.platform, *((height, width) if self.landscape else (width, height)), self.dark, self.switched_on
        )

    @property
    def dialog(self) -> Dialog | None:
        return self.system_dialog or (self.shop.dialog if self.shop and self.in_front else None)

    def window(self) -> View:
        look, shop = self.look, self.shop
        furniture = Furniture(look)
        if shop is None or not self.in_front:
            window = furniture.home_screen(self.start)
        elif self._splash_for:
            window = furniture.splash()
        else:
            back_to = TITLES[shop.stack[-2]] if len(shop.stack) > 1 else ""
            parts = [
                self._content(shop, furniture),
                furniture.top_bar(TITLES[shop.page], back_to, shop.back),
                furniture.tab_bar(shop.tab, shop.badge, shop.switch_tab),
            ]
            if self.keyboard:
                parts[2:] = [*parts[2:] * look.ios, furniture.keyboard(self.type)]
            if time.monotonic() < shop.toast_ends:
                parts.append(furniture.toast(shop.toast))
            window = View("window", look.whole, ink=[("fill", look.whole, look.colours.page, 0)], children=parts)
        if self.dialog:
            window.children.append(furniture.dialog(self.dialog, self.answer))
        return window

    def _content(self, shop: Shop, furniture: Furniture) -> View:
        look, age = furniture.look, time.monotonic() - shop.opened
        makes_room = self.keyboard and "covering_keyboard" not in self.quirks
        where = Box(0, furniture.top, look.width, furniture.keyboard_top if makes_room else furniture.bottom)
        if look.has("spinner") and age < SLOW:
            return View("group", where, children=[furniture.spinner(int(age * 10))])
        caret = not look.has("blinking_caret") or time.monotonic() % 1 < 0.5

        def laid_out(top: float) -> Pages:
            return Pages(look, shop, top, focus=self.focus, caret=caret, online=self.online)

        furthest = max(0, laid_out(0).y + 8 - where.height)
        scrolled = shop.scroll[shop.page] = max(0, min(furthest, shop.scroll.get(shop.page, 0)))
        rise = 12 * int(20 * (SLOW - age)) if look.has("slow_animation") and age < SLOW else 0
        kind = "list" if shop.page in ("catalog", "cart") else "scroll"
        return View(kind, where, id=shop.page, children=laid_out(where.top - scrolled + rise).views, on=furthest > 0)

    def source(self) -> str:
        if "uneven_source" in self.quirks:
            time.sleep(random.uniform(0, SLOWEST_SOURCE))
        self._splash_for = max(0, self._splash_for - 1)
        window, look = self.window(), self.look
        if self.system_dialog:
            window.children = window.children[-1:]
        if look.ios:
            depth = self.settings.get("snapshotMaxDepth", 50) if "deep_tree" in self.quirks else None
            return sources.xcuitest(window, look, self.app_in_front, self.pid, depth)
        every_window = "more_windows" in self.quirks and bool(self.settings.get("enableMultiWindows"))
        return sources.uiautomator2(window, look, self.app_in_front, every_window=every_window)

    def _inks(self) -> tuple[Ink, ...]:
        look = self.look
        clock = time.strftime("%H:%M:%S") if look.has("running_clock") else "9:41"
        bars = Furniture(look).system_bars(clock, online=self.online, colour="" if self.in_front else "#ffffff")
        return *(ink for view in self.window().walk() for ink in view.ink), *bars

    def screenshot(self) -> bytes:
        (until, old), stale, self._stale_picture = self._old_picture, self._stale_picture, ()
        inks = old if time.monotonic() < until else stale or self._inks()
        return painting.png(self.look.width, self.look.height, inks)

    # What is done to it.

    def touch(self, start: Point, end: Point) -> None:
        """A tap or a drag, in the page source's units."""
        unit = 1 if self.look.ios else painting.SCALE
        x, y, right, down = (value / unit for value in (*start, end[0] - start[0], end[1] - start[1]))
        if "late_pixels" in self.switched_on:
            self._old_picture = time.monotonic() + LAG, self._inks()
        if "stale_screenshot" in self.quirks:
            self._stale_picture = self._inks()
        if self.shop:
            self.shop.toast_ends = 0
        window = self.window()
        under = (window.children[-1] if self.dialog else window).at(x, y)
        if max(abs(right), abs(down)) <= SLOP:
            self._tap(under)
        elif self.shop and self.look.ios and x < 20 and right > 100:
            self.back()
        elif self.shop and any(view.kind in sources.SCROLLERS for view in under):
            self.shop.scroll[self.shop.page] = round(self.shop.scroll.get(self.shop.page, 0) - down)
        self._notice_a_crash()
        self._ask_for_the_location()

    def _tap(self, under: list[View]) -> None:
        view = next((view for view in under if view.tap or view.kind in sources.FIELDS), None)
        if view and view.kind in sources.FIELDS:
            self.focus, self.keyboard = view.id, "keyboard" not in self.switched_on
        elif view and view.tap and view.enabled:
            if view.kind != "key":
                self.focus, self.keyboard = "", False
            view.tap()

    def type(self, text: str) -> None:
        for character in text:
            if self.shop is None or not self.focus:
                return
            value = self.shop.fields.get(self.focus, "")
            if character == "\n":
                focus, self.focus, self.keyboard = self.focus, "", False
                if focus == "password":
                    self.shop.sign_in(online=self.online)
            elif character != "\t":
                self.shop.fields[self.focus] = value[:-1] if character == "\b" else value + character

    def clear_field(self) -> None:
        if self.shop:
            self.shop.fields[self.focus] = ""

    def back(self) -> None:
        if self.system_dialog:
            self.system_dialog = None
        elif self.keyboard and not self.look.ios:
            self.keyboard = False
        elif self.shop and self.in_front:
            self.focus, self.keyboard = "", False
            self.in_front = self.shop.back() or self.look.ios  # Android leaves the app from its first screen

    def answer(self, choice: str) -> None:
        dialog = self.dialog
        if self.system_dialog:
            self.system_dialog = None
        elif self.shop:
            self.shop.dialog = None
        if dialog and choice:
            dialog.choices[choice]()

    def show_system_dialog(self, title: str = "Allow notifications?") -> None:
        self.system_dialog = Dialog(title, "You can change this in Settings.", dict.fromkeys(("Deny", "Allow"), bool))
