"""The `web` platform: one page in a real Chromium, with a fresh browser context for each case."""

import html
import json
import re
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urljoin, urlsplit

from ....store.blobs import Blob
from ....store.errors import InputError
from ....store.records import LogLine, Side
from ...config.settings import SideConfig, Timing
from ...screens.elements import Element, Screen
from ..base import Device, DeviceError, Point, launch_arguments, time_zone
from .addresses import has_strayed, on_own_app
from .chromium import SHARED, Chromium, Message, Refused, find_browsers, how_to_install
from .conditions import set_condition
from .tabs import Tabs
from .traffic import Traffic
from .video import SCREENCAST, Video
from .view import View

PHONE_WIDTH = 600  # a narrower viewport behaves as a phone's does
KEYS = {
    "enter": ("Enter", 13, "\r"),
    "tab": ("Tab", 9, ""),
    "escape": ("Escape", 27, ""),
    "backspace": ("Backspace", 8, ""),
}
REFUSED = re.compile(r'<page [^>]*? refused="(\d+) ([^"]*)"')
ADDRESS = re.compile(r'<page url="([^"]*)"')
MOST_NOTES = 10
CHOOSE = """(select, wanted) => {
  const option = [...select.options].find((o) => o.text.trim().replace(/\\s+/g, " ").toLowerCase() === wanted);
  if (!option || option.disabled) return false;
  option.selected = true;
  for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}"""
# Keys would go into these in the order of the browser's locale.
SET_WHOLE = """(field, value) => {
  if (!["date", "time", "month", "week", "datetime-local"].includes(field?.type)) return false;
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(field, value);
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}"""
# A click on the thumb would not move it, and a track can have more values than pixels.
SLIDE = """(slider, share) => {
  if (slider.type !== "range") return false;
  const [min, max] = [Number(slider.min), Number(slider.max || 100)];
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(slider, min + share * (max - min));
  for (const type of ["input", "change"]) slider.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}"""


class Browser(Device):
    def __init__(self, name: str, config: SideConfig, timing: Timing, homes: Sequence[str] = ()):
        super().__init__()
        self.name, self.config, self.timing = name, config, timing
        self.url, self._homes = config.url or "", homes
        self._chromium: Chromium | None = None
        self._view: View | None = None
        self._logs: list[LogLine] = []
        self._traffic = Traffic(self.url, self._logs)
        self._size = config.viewport
        self._tool_log: Callable[[], str] = lambda: SHARED.failed_log

    def check(self) -> None:
        if not find_browsers(self.config.browser):
            where = f"at {self.config.browser}" if self.config.browser else "on PATH"
            raise InputError(
                f"sides.{self.name}: no Chromium or Chrome browser was found {where}. "
                f'Install one (`{how_to_install()}`), or give its path as browser = "…".'
            )
        address = urlsplit(self.url)
        if address.hostname in ("127.0.0.1", "localhost", "::1"):  # others may be behind the browser's proxy
            try:
                port = address.port or (443 if address.scheme == "https" else 80)
                socket.create_connection((address.hostname, port), 5).close()
            except (OSError, ValueError) as error:
                raise InputError(
                    f"sides.{self.name}: nothing answers at {self.url} ({error}). "
                    "Start the app's server, or correct `url`."
                ) from None

    def open(self) -> Side:
        self._chromium = chromium = SHARED.take(find_browsers(self.config.browser), self.timing.device)
        self._tool_log = lambda: chromium.log
        return Side(self.name, "web", "{} × {}".format(*self._size), f"Chromium {chromium.version.partition('.')[0]}")

    def close(self) -> None:
        chromium, self._chromium = self._chromium, None
        self._close_tabs()
        if chromium:
            SHARED.give_back(chromium)

    def _close_tabs(self) -> None:
        view, self._view = self._view, None
        if view:
            view.tabs.close()

    @property
    def chromium(self) -> Chromium:
        if self._chromium is None:
            raise DeviceError("The browser is closed.", lost=True)
        return self._chromium

    @property
    def view(self) -> View:
        if self._view is None:
            raise DeviceError("The browser is closed.", lost=True)
        return self._view

    @property
    def tabs(self) -> Tabs:
        return self.view.tabs

    def _page(self, method: str, **parameters: Any) -> Message:
        """Do something to the page, as a person would."""
        self._traffic.acted()
        return self.tabs.call(method, **parameters)

    def _evaluate(self, script: str, context: int | None = None) -> Any:
        self._traffic.touched()
        return self.tabs.evaluate(script, context)

    def _on(self, element: Element, function: str, *arguments: object) -> Any:
        frame, _, number = element.uid.rpartition(".")
        script = f"({function})(__twinrun.nodes.get({int(number)}), ...{json.dumps(arguments)})"
        return self._evaluate(script, self.view.frames.get(frame))

    def reset(self) -> None:
        self._close_tabs()
        self._traffic.restart()
        self._logs.clear()
        self._view = View(Tabs(self.chromium, self._traffic, self._logs), self._traffic, self.timing.deadline)
        self.zone = None
        self._resize(self.config.viewport)
        self.open_link(self.url)

    def begin_step(self) -> None:
        self._traffic.begin_step()
        self.tabs.begin_step()

    def held(self) -> float:
        return self.tabs.held if self._view else 0.0

    def logs(self) -> list[LogLine]:
        lines = self._logs[:]
        del self._logs[: len(lines)]  # more may have come meanwhile
        return lines

    def crash(self) -> LogLine | None:
        return self.tabs.fatal if self._view else None

    def downloads(self) -> list[tuple[str, Path]]:
        done = self.tabs.downloaded if self._view else []
        return [done.pop(0) for _ in range(len(done))]

    def tool_log(self) -> str:
        return self._tool_log()

    def start_video(self) -> None:
        self.tabs.video = Video()
        self.tabs.set("Page.startScreencast", **SCREENCAST)

    def stop_video(self) -> Blob | None:
        video, self.tabs.video = self.tabs.video, None
        return video.finish() if video else None

    def _resize(self, size: tuple[int, int]) -> None:
        self._size, phone = size, min(size) < PHONE_WIDTH and self.config.viewport[0] < PHONE_WIDTH
        metrics = {
            "width": size[0],
            "height": size[1],
            "deviceScaleFactor": 2 if phone else 1,
            "mobile": phone,
        }
        self.tabs.set("Emulation.setDeviceMetricsOverride", **metrics)

    def restart(self) -> None:
        self._page("Page.reload")

    def launch(self) -> None:
        """The page is always in front."""

    def source(self) -> bytes:
        source = self.view.source(self._size)
        if source.startswith('<page url="chrome-error:'):
            raise DeviceError("The browser could not load the page.", "environment")
        if (refused := REFUSED.match(source)) and len(self.notes) < MOST_NOTES:
            # Only a note: a case may be about the error page, and some hosts serve a working app as their 404.
            self.note(f"On {self.name}, the page {html.unescape(refused[2])} answered with HTTP {refused[1]}.")
        if (address := ADDRESS.match(source)) and has_strayed(html.unescape(address[1]), self.url, self._homes):
            source = source.replace(" busy=", ' strayed="true" busy=', 1)
        return source.encode(errors="replace")

    def screenshot(self) -> bytes | None:
        return self.view.screenshot()

    def _mouse(self, kind: str, at: Point, **more: Any) -> None:
        self._page("Input.dispatchMouseEvent", type=f"mouse{kind}", x=at[0], y=at[1], **more)

    def hover(self, at: Point) -> None:
        if self.tabs.dialog:
            raise DeviceError('An alert is in the way. Add "Accept the alert".', "unexpected_screen", by_app=True)
        self._mouse("Moved", at)
        with suppress(Refused):  # the page is on its way to another
            self.view.rest_mouse(at)

    def move_away(self) -> bool:
        return self.view.move_away()

    def tap(self, at: Point, *, count: int = 1, hold: float = 0.05) -> None:
        self.hover(at)
        tab = self.tabs.front
        for click in range(1, count + 1):
            for kind in ("Pressed", "Released"):
                if self.tabs.open[-1:] == [tab]:  # the rest of a click is not for the window that it opened
                    self._mouse(kind, at, button="left", clickCount=click)
                time.sleep(hold if hold > 0.1 and kind == "Pressed" else 0)

    def upload(self, file: Path, at: Point) -> None:
        self.tabs.chooser, deadline = None, time.monotonic() + self.timing.deadline
        self.tap(at)
        while not (chooser := self.tabs.chooser):
            if time.monotonic() > deadline or self.tabs.dialog:
                raise DeviceError("It did not ask for a file.", "unexpected_screen", by_app=True)
            time.sleep(0.02)
        if "backendNodeId" not in chooser:
            raise DeviceError("The page asks for files in a way that only a person can answer.", "needs_person")
        self._page("DOM.setFileInputFiles", files=[str(file)], backendNodeId=chooser["backendNodeId"])

    def close_tab(self) -> None:
        if len(self.tabs.open) < 2:
            raise DeviceError("No other tab is open.", "unexpected_screen", by_app=True)
        tab = self.tabs.front
        self.chromium.call("Target.closeTarget", targetId=tab.target)
        self.tabs.open = [other for other in self.tabs.open if other is not tab]

    def scroll(self, scroller: Element, right: float, down: float) -> None:
        self.move_away()
        self._on(scroller, '(node, left, top) => node?.scrollBy({left, top, behavior: "instant"})', right, down)

    def swipe(self, start: Point, end: Point) -> None:
        self.pinch([(start, end)])

    def pinch(self, paths: Sequence[tuple[Point, Point]]) -> None:
        for index, points in enumerate(zip(*(_along(*path) for path in paths), strict=True)):
            fingers = [{"id": finger, "x": x, "y": y} for finger, (x, y) in enumerate(points)]
            self._page("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=fingers)
        self._page("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def drag(self, start: Point, end: Point) -> None:
        self.hover(start)
        self._mouse("Pressed", start, button="left", clickCount=1)
        for point in (*_along(start, end), end):  # a page learns where a drop would land from the move before it
            self._mouse("Moved", point, button="left", buttons=1)
        self._mouse("Released", end, button="left", clickCount=1)

    def slide(self, slider: Element, share: float) -> None:
        self._traffic.acted()
        if not self._on(slider, SLIDE, share):
            super().slide(slider, share)

    def type(self, text: str, *, secret: bool = False) -> None:
        if dialog := self.tabs.dialog:
            dialog["defaultPrompt"] = text
            return
        self._traffic.acted()
        script = f"({SET_WHOLE})(document.activeElement, {json.dumps(text)})"
        with suppress(Refused):  # a frame has gone
            if any(self._evaluate(script, context) for context in (None, *self.view.frames.values())):
                return
        self._page("Input.dispatchKeyEvent", type="rawKeyDown", commands=["selectAll"])
        if not text:
            self.press("backspace")
        for character in text:
            if character.isascii() and character.isprintable():
                code = ord(character.upper()) if character.isalnum() or character == " " else 0
                self._key(character, code, character)
            else:
                self._page("Input.insertText", text=character)

    def press(self, key: str) -> None:
        self._key(*KEYS[key])

    def _key(self, key: str, code: int, text: str) -> None:
        common = {"key": key, "windowsVirtualKeyCode": code, **({"code": key} if len(key) > 1 else {})}
        self._page("Input.dispatchKeyEvent", type="keyDown" if text else "rawKeyDown", text=text, **common)
        self._page("Input.dispatchKeyEvent", type="keyUp", **common)

    def choose(self, picker: Element, option: str) -> bool:
        self._traffic.acted()
        if picker.kind == "select" and self._on(picker, CHOOSE, " ".join(option.lower().split())) is False:
            raise DeviceError(f'It has no option "{option}".', "element_not_found")
        return picker.kind == "select"

    def back(self, screen: Screen) -> None:
        if self.answer_alert(accept=False):  # as Back does on a phone
            return
        history = self._page("Page.getNavigationHistory")
        earlier = history.get("entries", [])[: history.get("currentIndex", 0)]
        if all(entry["url"] == "about:blank" for entry in earlier):
            if len(self.tabs.open) < 2:
                raise DeviceError("There is no earlier page to go back to.", "unexpected_screen", by_app=True)
            self.close_tab()
        else:
            self._evaluate("setTimeout(() => history.back())")  # at once, the page may go before it has answered

    def open_link(self, url: str) -> None:
        try:
            address = urljoin(self.url, url)
        except ValueError:
            raise DeviceError(f"{url} is not an address.", "ambiguous_step") from None
        address = on_own_app(address, self.url, self._homes) or address
        if urlsplit(address).scheme not in ("http", "https", urlsplit(self.url).scheme):
            raise DeviceError(f"A browser cannot open {url}.", "needs_person")
        error = self._page("Page.navigate", url=address).get("errorText")
        if error and error != "net::ERR_ABORTED":  # as it is by a download
            raise DeviceError(f"The browser could not load {address} ({error}).", "environment")

    def leads_elsewhere(self, url: str) -> bool:
        return on_own_app(urljoin(self.url, url), self.url, self._homes) is None

    def rotate(self, orientation: str) -> None:
        width, height = self._size
        if not orientation or (orientation == "landscape") != (width > height):
            self._resize((height, width))

    def answer_alert(self, *, accept: bool) -> bool:
        dialog, self.tabs.dialog = self.tabs.dialog, None
        if dialog:
            self._traffic.acted()
            answer = {"accept": accept, "promptText": dialog.get("defaultPrompt", "")}
            self.chromium.call("Page.handleJavaScriptDialog", dialog["session"], **answer)
        return dialog is not None

    def clipboard(self) -> str:
        return self.tabs.clipboard

    def condition(self, name: str, value: str) -> None:
        if name == "arguments":  # a page is given them in its address
            address = urlsplit(self.url)
            query = urlencode({name.lstrip("-"): text for name, text in launch_arguments(value).items()})
            self.open_link(address._replace(query=f"{address.query}&{query}".strip("&")).geturl())
        elif not set_condition(self.chromium, self.tabs, name, value):
            super().condition(name, value)
        if name in ("language", "time_zone"):
            self.zone = time_zone(value) if name == "time_zone" else self.zone
            self.restart()


def _along(start: Point, end: Point, moves: int = 8) -> list[Point]:
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    return [(x + across * n / moves, y + down * n / moves) for n in range(moves + 1)]
