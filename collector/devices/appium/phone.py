"""The `ios` and `android` platforms, through Appium. A look is one source and one screenshot; a gesture is one call."""

import base64
import html
import re
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from appium.webdriver.webdriver import WebDriver
from selenium.webdriver.remote.command import Command

from ....store.errors import InputError
from ....store.records import AppState, Side
from ...config.settings import SideConfig, Timing
from ...screens.elements import Element, Screen, Unreadable
from ...screens.readers.source import read_screen
from ...screens.text import normal, shape
from ..base import Device, DeviceError, Point
from .app import InstalledApp
from .conditions import Conditions
from .machine import find_adb
from .session import Session
from .wire import Fault, is_local

ANDROID_KEYS = {"enter": 66, "tab": 61, "escape": 111, "backspace": 67}
IOS_KEYS = {"enter": "\n", "tab": "\t", "backspace": "\b"}
SHORTEST_DRAG = {"ios": 24, "android": 72}  # in tree units: less than this would be taken for a tap
SIMULATOR = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)  # an iPhone's id is no UUID
BAR_TITLE = re.compile(r'<XCUIElementTypeNavigationBar [^>]*?\bname="([^"]*)"')
BOOTED = 'until [ "$(getprop sys.boot_completed)" = 1 ]; do sleep 1; done'

Stroke = dict[str, Any]
DOWN: Stroke = {"type": "pointerDown", "button": 0}
UP: Stroke = {"type": "pointerUp", "button": 0}


class Phone(Device):
    def __init__(self, name: str, config: SideConfig, timing: Timing):
        super().__init__()
        self.name, self.config, self.timing = name, config, timing
        self._ios = config.platform == "ios"
        self._session = Session(name, config, timing, lambda: self.app_state(None) != "stopped")
        self._app, self._conditions = InstalledApp(self._session), Conditions(self._session)
        self._last_source = b""
        self._titles: set[str] = set()  # an iOS back button is named after the screen that it leads to

    def check(self) -> None:
        self._session.check()

    def open(self) -> Side:
        self._session.open()
        if self._app.missing:
            raise InputError(f"sides.{self.name}: {self.config.app} is not installed. Install it, or correct `app`.")
        self._read_the_clock()
        granted = self._session.granted
        model = granted.get("appium:deviceModel") or granted.get("appium:deviceName") or self._session.udid
        system = f"{'iOS' if self._ios else 'Android'} {granted.get('appium:platformVersion') or ''}"
        return Side(self.name, self.config.platform or "", str(model), system.strip())

    def _read_the_clock(self) -> None:
        """An emulator's zone is often not its host's, and its clock drifts."""
        with suppress(Fault, ValueError, TypeError):
            theirs = datetime.fromisoformat(self._session.mobile("getDeviceTime"))
            self.zone, self.ahead = theirs.tzinfo, theirs.astimezone(UTC) - datetime.now(UTC)

    def close(self) -> None:
        self._session.close()

    def recovery(self) -> Sequence[str | list[str]]:
        """Only for a simulator or an emulator: a real phone would come back locked."""
        udid = self._session.udid
        if not is_local(self.config.server) or self._session.server_gone or self._session.asked_for("remoteAdbHost"):
            return []
        if not self._ios and udid.startswith("emulator-") and (adb := find_adb()):
            return [[adb, "-s", udid, *rest] for rest in (["reboot"], ["wait-for-device", "shell", BOOTED])]
        if self._ios and SIMULATOR.fullmatch(udid) and shutil.which("xcrun"):
            # Shutting down fails where the simulator has died, and it is booted all the same.
            return [f"xcrun simctl shutdown {udid}; xcrun simctl bootstatus {udid} -b"]
        return []

    def reset(self) -> None:
        self._session.in_use, self._session.may_reconnect = False, True
        self.restore()  # what a lost session left behind
        if why := self._app.reset():
            self.note(f"On {self.name} the app was restarted for each case, but its data were kept: {why}.")
        self._session.may_reconnect = True

    def stop(self) -> bool:
        return self._app.stop()

    def restart(self) -> None:
        if not self._app.stop():
            raise DeviceError("This server cannot restart an app.", "needs_person")
        self._app.start()

    def launch(self) -> None:
        self._app.bring_to_front()

    def source(self) -> bytes:
        text = self._session.ask(lambda driver: driver.page_source)
        if not isinstance(text, str):
            raise DeviceError("The server gave no page source.", "missing_evidence")
        self._titles.update(normal(html.unescape(title)) for title in BAR_TITLE.findall(text))
        self._last_source = text.encode(errors="replace")
        return self._last_source

    def screenshot(self) -> bytes | None:
        try:
            return self._session.ask(lambda driver: base64.b64decode(driver.get_screenshot_as_base64()))
        except Fault as fault:
            if fault.cause == "unsupported" or fault.code == "unable to capture screen" or "secure" in str(fault):
                return None
            raise

    def app_state(self, screen: Screen | None) -> AppState:
        state = self._app.state(screen.app if screen else "")
        self._session.in_use = state != "stopped"
        return state

    def keyboard_up(self, screen: Screen) -> bool:
        if self._ios or screen.having("keyboard") or not any(field.focused for field in screen.having("field")):
            return False
        try:
            return self._session.mobile("isKeyboardShown") is True
        except Fault as fault:
            if fault.lost:
                raise
            return False

    def _act(self, command: Callable[[WebDriver], object], *, secret: str = "") -> None:
        """Send what must not happen twice. If the session dies on the way, the screen says whether it happened."""
        before = self._last_source
        try:
            self._session.send(command, secret=secret)
        except Fault as fault:
            self._session.reconnect(fault)
            time.sleep(self.timing.quiet)
            earlier, later = _content(before), _content(self.source())
            # Digits alone prove nothing: a clock changes them too.
            if earlier and {(shape(text), state) for text, state in later} - {(shape(t), s) for t, s in earlier}:
                return
            if fault.cause != "unsent" or earlier != later:
                raise DeviceError(f"The session was lost, and the action may not have arrived. {fault}") from None
            self._act(command, secret=secret)

    def _touch(self, *strokes: Stroke) -> None:
        finger = {"type": "pointer", "id": "finger", "parameters": {"pointerType": "touch"}, "actions": list(strokes)}
        self._act(lambda driver: driver.execute(Command.W3C_ACTIONS, {"actions": [finger]}))

    def tap(self, at: Point, *, count: int = 1, hold: float = 0.05) -> None:
        self._touch(*([_move(at), DOWN, _pause(hold), UP, _pause(0.06)] * count)[:-1])

    def scroll(self, scroller: Element, right: float, down: float) -> None:
        box, least = scroller.box, SHORTEST_DRAG[self.config.platform or "ios"]

        def half(distance: float, room: float) -> float:
            length = max(least, min(abs(distance), 0.8 * room))
            return 0 if not distance else length / 2 if distance > 0 else -length / 2

        (x, y), across, along = box.centre, half(right, box.width), half(down, box.height)
        # The finger rests before it lifts, so that the list does not glide on.
        self._touch(_move((x + across, y + along)), DOWN, _move((x - across, y - along), 0.4), _pause(0.2), UP)

    def swipe(self, start: Point, end: Point) -> None:
        self._touch(_move(start), DOWN, _move(end, 0.2), UP)

    def type(self, text: str, *, secret: bool = False) -> None:
        def replace_text(driver: WebDriver) -> None:
            field = driver.switch_to.active_element
            field.clear()
            if text:
                _send_keys(driver, field.id, text)

        try:
            self._session.send(replace_text, secret=text if secret else "")
        except Fault as fault:
            self._session.reconnect(fault)  # the field is read back next, and typed into again if it has to be

    def press(self, key: str) -> None:
        if not self._ios:
            self._act(lambda driver: driver.press_keycode(ANDROID_KEYS[key]))
        elif key in IOS_KEYS:
            self._act(lambda driver: _send_keys(driver, driver.switch_to.active_element.id, IOS_KEYS[key]))
        else:
            raise DeviceError(f"An iPhone has no {key} key.", "needs_person")

    def choose(self, picker: Element, option: str) -> bool:
        def turn(driver: WebDriver) -> None:
            wheels = driver.find_elements("class name", "XCUIElementTypePickerWheel")
            nearest = min(wheels, key=lambda wheel: abs(wheel.rect["x"] - picker.bounds.left))
            _send_keys(driver, nearest.id, option)

        if picker.kind == "PickerWheel":
            self._session.ask(turn)
        return picker.kind == "PickerWheel"

    def back(self, screen: Screen) -> None:
        if not self._ios:
            return self._act(lambda driver: driver.back())
        # The driver would tap a bar's first button, whatever it is, and report success where there is none.
        window, buttons = screen.window, screen.having("button")
        names = {"back", "backbutton", "back button", "go back", *self._titles}
        for button in buttons:
            in_the_corner = button.box.left < window.width / 8 and button.box.top < window.height / 5
            if in_the_corner and names & {normal(name) for name in (button.name, button.id) if name}:
                return self.tap(button.box.centre)
        before = _content(self._last_source)
        if not any(holder.kind == "NavigationBar" for button in buttons for holder in button.ancestors()):
            self._act(lambda driver: driver.back())
        if _content(self.source()) == before:
            self.swipe((2, window.height / 2), (0.8 * window.width, window.height / 2))
            time.sleep(self.timing.change)
            if _content(self.source()) == before:
                raise DeviceError("There is no back button, and a swipe from the edge did nothing.", "needs_person")
        return None

    def open_link(self, url: str) -> None:
        link = {"url": url, "bundleId" if self._ios else "package": self.config.app}
        try:
            self._act(lambda driver: driver.execute_script("mobile: deepLink", link), secret=url)  # it may hold one
        except Fault as fault:
            if fault.cause != "unsupported":
                raise
            self._act(lambda driver: driver.get(url), secret=url)

    def rotate(self, orientation: str) -> None:
        def turn(way: str) -> None:
            self._session.ask(lambda driver: setattr(driver, "orientation", way))

        before = str(self._session.ask(lambda driver: driver.orientation)).upper()
        self._conditions.undo.setdefault("the rotation", lambda: turn(before))
        turn(orientation.upper() or ("LANDSCAPE" if before == "PORTRAIT" else "PORTRAIT"))

    def answer_alert(self, *, accept: bool) -> bool:
        try:
            self._act(lambda driver: driver.execute(Command.W3C_ACCEPT_ALERT if accept else Command.W3C_DISMISS_ALERT))
        except Fault as fault:
            if fault.code != "no such alert":
                raise
            return False
        return True

    def hide_keyboard(self) -> None:
        if self._ios:
            screen = read_screen(self._last_source)
            if not screen.having("keyboard"):
                return
            done = [button for button in screen.having("button") if normal(button.name) == "done"]
            if above := [b for b in done if any(holder.kind == "Toolbar" for holder in b.ancestors())]:
                self.tap(above[0].box.centre)
                return
            if any(button.zone == "system" for button in done):  # the driver would tap it
                fix = 'Only its Done key hides this keyboard, and that may submit the form. Write "Press enter".'
                raise DeviceError(fix, "ambiguous_step")
        self._act(lambda driver: driver.hide_keyboard())

    def condition(self, name: str, value: str) -> None:
        try:
            match name:
                case "background":
                    self._session.mobile("backgroundApp", seconds=-1)  # a wait of its own could outlast the deadline
                    time.sleep(float(value))
                    self.launch()
                case "offline" | "dark_mode":
                    getattr(self._conditions, name)(value == "on")
                case "grant" | "revoke":
                    self._conditions.permission(value, granted=name == "grant")
                    self.launch()  # both systems end an app whose permissions change, and that is no crash
                case "location":
                    self._conditions.location(value)
                case _:
                    super().condition(name, value)
        except Fault as fault:
            if fault.lost:
                raise
            raise DeviceError(
                f"This device cannot do that ({name.replace('_', ' ')}). {fault}", "needs_person"
            ) from None

    def restore(self) -> None:
        for name in self._conditions.restore():
            self.note(f"On {self.name}, {name} could not be set back after a case.")


def _move(to: Point, seconds: float = 0) -> Stroke:
    x, y = map(round, to)
    return {"type": "pointerMove", "duration": round(seconds * 1000), "x": x, "y": y, "origin": "viewport"}


def _pause(seconds: float) -> Stroke:
    return {"type": "pause", "duration": round(seconds * 1000)}


def _send_keys(driver: WebDriver, element: str, text: str) -> None:
    """Selenium's `send_keys` would upload the file, if the text happened to be a path on this machine."""
    driver.execute(Command.SEND_KEYS_TO_ELEMENT, {"id": element, "text": text, "value": list(text)})


def _content(source: bytes) -> list[tuple[str, object]]:
    with suppress(Unreadable):
        return [(e.drawn or e.label, e.state) for e in read_screen(source).content if e.place == "shown"]
    return []
