"""The `ios` and `android` platforms, through Appium. A look is one source and one screenshot; a gesture is one call."""

import base64
import html
import math
import re
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

from appium.webdriver.webdriver import WebDriver
from selenium.webdriver.remote.command import Command

from ....store.blobs import Blob
from ....store.errors import InputError
from ....store.records import AppState, LogLine, Side
from ...config.settings import SideConfig, Timing
from ...screens.elements import Element, Screen, Unreadable
from ...screens.readers.source import read_screen
from ...screens.text import normal, shape
from ..base import Device, DeviceError, Point, time_zone
from . import fingers
from .alerts import button_for
from .app import InstalledApp
from .conditions import Conditions
from .logs import AppLog
from .machine import find_adb
from .server import own_server
from .session import Session
from .sources import Sources
from .wire import Fault, is_local

ANDROID_KEYS = {"enter": 66, "tab": 61, "escape": 111, "backspace": 67}
IOS_KEYS = {"enter": "\n", "tab": "\t", "backspace": "\b"}
SHORTEST_DRAG = {"ios": 24, "android": 72}  # in tree units: less than this would be taken for a tap
SIMULATOR = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)  # an iPhone's id is no UUID
BAR_TITLE = re.compile(r'<XCUIElementTypeNavigationBar [^>]*?\bname="([^"]*)"')
IOS_APP = re.compile(r'<XCUIElementTypeApplication [^>]*?\bprocessId="(\d+)"[^>]*>')
LONGEST_VIDEO = 1800  # seconds, which is all that Android's driver allows
PLAYABLE = {"videoType": "libx264", "pixelFormat": "yuv420p", "videoScale": "-2:960"}  # no browser plays iOS's default
BOOTED = 'until [ "$(getprop sys.boot_completed)" = 1 ]; do sleep 1; done'


class Phone(Device):
    def __init__(self, name: str, config: SideConfig, timing: Timing):
        super().__init__()
        self.name, self.config, self.timing = name, config, timing
        self._ios = config.platform == "ios"
        self._session = Session(name, config, timing, lambda: self.app_state(None) != "stopped")
        self._app, self._log = InstalledApp(self._session), AppLog(self._session)
        self._conditions, self._sources = Conditions(self._session, self._app), Sources(self._session, self.note)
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
        if self._session.spent:
            self._session.renew()
            self._read_the_clock()
        self.restore()  # what a lost session left behind
        self._log.begin()
        for kept in self._app.reset():
            self.note(f"On {self.name} the app was restarted for each case, but {kept}.")
        self._session.may_reconnect = True

    def finish(self, title: str, *, passed: bool) -> None:
        self._session.finish(title, passed=passed)

    def stop(self) -> bool:
        return self._app.stop()

    def restart(self) -> None:
        if not self._app.stop():
            raise DeviceError("This server cannot restart an app.", "needs_person")
        self._app.start()

    def launch(self) -> None:
        self._app.bring_to_front()

    def source(self) -> bytes:
        text = self._sources.read()
        if (front := IOS_APP.search(text)) and f'bundleId="{self.config.app}"' in front[0]:
            self._log.pids.add(int(front[1]))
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

    def logs(self) -> list[LogLine]:
        return self._log.lines()

    def crash(self) -> LogLine | None:
        return self._log.crash()

    def tool_log(self) -> str:
        return own_server.log if self.config.server is None else ""

    def start_video(self) -> None:
        options = {"forceRestart": True, "timeLimit": LONGEST_VIDEO, **(PLAYABLE if self._ios else {})}
        self._session.ask(lambda driver: driver.start_recording_screen(**options))

    def stop_video(self) -> Blob | None:
        data = self._session.send(lambda driver: base64.b64decode(driver.stop_recording_screen() or ""))
        return Blob.of(data, "video/mp4") if data else None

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

    def _touch(self, *strokes: list[fingers.Stroke]) -> None:
        self._act(lambda driver: driver.execute(Command.W3C_ACTIONS, fingers.actions(*strokes)))

    def tap(self, at: Point, *, count: int = 1, hold: float = 0.05) -> None:
        self._touch(fingers.taps(at, count, hold))

    def scroll(self, scroller: Element, right: float, down: float) -> None:
        self._touch(fingers.scroll(scroller.box, right, down, SHORTEST_DRAG[self.config.platform or "ios"]))

    def swipe(self, start: Point, end: Point) -> None:
        self._touch(fingers.flick(start, end))

    def drag(self, start: Point, end: Point) -> None:
        self._touch(fingers.carry(start, end))

    def pinch(self, paths: Sequence[tuple[Point, Point]]) -> None:
        self._touch(*(fingers.pull(*path) for path in paths))

    def slide(self, slider: Element, share: float) -> None:
        if slider.kind == "Slider":  # it ignores a tap on its track
            self._set_value(slider, f"{share:.4f}")
        else:
            super().slide(slider, share)

    def clipboard(self) -> str:
        return base64.b64decode(self._session.mobile("getClipboard") or "").decode(errors="replace")

    def type(self, text: str, *, secret: bool = False) -> None:
        def replace_text(driver: WebDriver) -> None:
            field = driver.switch_to.active_element
            field.clear()
            if text:
                _send_keys(driver, field.id, text)

        try:
            self._session.send(replace_text, secret=text if secret else "")
        except Fault as fault:
            if fault.code == "no such element":
                raise DeviceError("No field has the focus.", "ambiguous_step") from None
            self._session.reconnect(fault)  # the field is read back next, and typed into again if it has to be

    def press(self, key: str) -> None:
        if not self._ios:
            self._act(lambda driver: driver.press_keycode(ANDROID_KEYS[key]))
        elif key in IOS_KEYS:
            self._act(lambda driver: _send_keys(driver, driver.switch_to.active_element.id, IOS_KEYS[key]))
        else:
            raise DeviceError(f"An iPhone has no {key} key.", "needs_person")

    def choose(self, picker: Element, option: str) -> bool:
        if picker.kind == "PickerWheel":
            self._set_value(picker, option)
        elif picker.id == "numberpicker_input":  # Android's wheel takes what is typed once the focus leaves it
            self.tap(picker.box.centre)
            self.type(option)
            self.press("tab")
        else:
            return False
        return True

    def _set_value(self, control: Element, value: str) -> None:
        """XCUITest turns a wheel or moves a slider that is sent keys."""

        def send(driver: WebDriver) -> None:
            rects = {e.id: e.rect for e in driver.find_elements("class name", f"XCUIElementType{control.kind}")}
            nearest = min(rects, key=lambda id: math.dist((rects[id]["x"], rects[id]["y"]), control.bounds[:2]))
            _send_keys(driver, nearest, value)

        self._session.ask(send)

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
        if button := button_for(read_screen(self._last_source), accept=accept):
            self.tap(button.box.centre)
            return True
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
                case "location" | "copy" | "biometrics" | "text_size":
                    getattr(self._conditions, name)(value)
                case "language" | "time_zone" | "arguments":
                    getattr(self._conditions, name)(value)
                    self.restart()
                    if name == "time_zone":
                        self._conditions.undo.setdefault("the clock", partial(setattr, self, "zone", self.zone))
                        self.zone = time_zone(value)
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


def _send_keys(driver: WebDriver, element: str, text: str) -> None:
    """Selenium's `send_keys` would upload the file, if the text happened to be a path on this machine."""
    driver.execute(Command.SEND_KEYS_TO_ELEMENT, {"id": element, "text": text, "value": list(text)})


def _content(source: bytes) -> list[tuple[str, object]]:
    with suppress(Unreadable):
        return [(e.drawn or e.label, e.state) for e in read_screen(source).content if e.place == "shown"]
    return []
