"""The `web` platform: one page in a real Chromium, with a fresh browser context for each case."""

import base64
import html
import json
import re
import socket
import time
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

from ....store.errors import InputError
from ....store.records import Side
from ...config.settings import SideConfig, Timing
from ...screens.elements import Element, Screen
from ..base import Device, DeviceError, Point, place
from .chromium import Chromium, Message, Refused, find_browser

PHONE_WIDTH = 600  # a narrower viewport behaves as a phone's does
KEYS = {
    "enter": ("Enter", 13, "\r"),
    "tab": ("Tab", 9, ""),
    "escape": ("Escape", 27, ""),
    "backspace": ("Backspace", 8, ""),
}
REFUSED = re.compile(r'<page [^>]*? refused="(\d+) ([^"]*)"')
MOST_NOTES = 10
PERMISSIONS = {"location": "geolocation", "notification": "notifications"}
SOURCE, WATCH = (
    Path(__file__).with_name(f"page_{name}.js").read_text(encoding="utf-8") for name in ("source", "watch")
)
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


class Browser(Device):
    def __init__(self, name: str, config: SideConfig, timing: Timing):
        super().__init__()
        self.name, self.config, self.timing = name, config, timing
        self.url = config.url or ""
        self._chromium: Chromium | None = None
        self._context = self._session = ""
        self._size = config.viewport
        self._dialog: Message | None = None
        self._last_screenshot: bytes | None = None
        self._documents = 0

    def check(self) -> None:
        if not find_browser(self.config.browser):
            where = f"at {self.config.browser}" if self.config.browser else "on PATH"
            raise InputError(
                f"sides.{self.name}: no Chromium or Chrome browser was found {where}. "
                'Install one (such as `apt-get install chromium`), or give its path as browser = "…".'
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
        self._chromium = Chromium(find_browser(self.config.browser) or "", self.timing.device, self._on_event)
        self._chromium.connect()
        self._context = ""
        version = self._chromium.call("Browser.getVersion")["product"].partition("/")[2]
        return Side(self.name, "web", "{} × {}".format(*self._size), f"Chromium {version.partition('.')[0]}")

    def close(self) -> None:
        chromium, self._chromium = self._chromium, None
        if chromium:
            chromium.close()

    def _on_event(self, event: Message) -> None:
        if event.get("sessionId") != self._session:
            return
        if event["method"] == "Page.javascriptDialogOpening":
            self._dialog = event["params"]
        elif event["method"] == "Page.javascriptDialogClosed":
            self._dialog = None
        elif event["method"] == "Page.frameNavigated":
            self._documents += 1
        elif event["method"] == "Inspector.targetCrashed":
            raise DeviceError("The browser's tab crashed.", lost=True)

    def _browser(self, method: str, **parameters: Any) -> Message:
        if self._chromium is None:
            raise DeviceError("The browser is closed.", lost=True)
        return self._chromium.call(method, **parameters)

    def _page(self, method: str, **parameters: Any) -> Message:
        """A dialog holds every answer back until it is closed, so nothing waits behind one."""
        return (
            {}
            if self._dialog
            else self._browser(method, session=self._session, unless=lambda: self._dialog, **parameters)
        )

    def _evaluate(self, script: str) -> Any:
        answer = self._page("Runtime.evaluate", expression=script, returnByValue=True)
        if failure := answer.get("exceptionDetails"):
            raise Refused(f"The page could not be read: {failure.get('exception', failure).get('description')}")
        return answer.get("result", {}).get("value")

    def _on(self, element: Element, function: str, *arguments: object) -> Any:
        return self._evaluate(f"({function})(__twinrun.nodes.get({int(element.uid)}), ...{json.dumps(arguments)})")

    def reset(self) -> None:
        if self._context:
            self._browser("Target.disposeBrowserContext", browserContextId=self._context)
        self._context = self._browser("Target.createBrowserContext")["browserContextId"]
        target = self._browser("Target.createTarget", url="about:blank", browserContextId=self._context)
        self._session = self._browser("Target.attachToTarget", targetId=target["targetId"], flatten=True)["sessionId"]
        self._dialog = self._last_screenshot = None
        self._page("Page.enable")
        self._page("Page.addScriptToEvaluateOnNewDocument", source=WATCH)
        self._page("Emulation.setFocusEmulationEnabled", enabled=True)
        self._resize(self.config.viewport)
        self.open_link(self.url)

    def _resize(self, size: tuple[int, int]) -> None:
        self._size, phone = size, min(size) < PHONE_WIDTH and self.config.viewport[0] < PHONE_WIDTH
        metrics = {
            "width": size[0],
            "height": size[1],
            "deviceScaleFactor": 2 if phone else 1,
            "mobile": phone,
        }
        self._page("Emulation.setDeviceMetricsOverride", **metrics)

    def restart(self) -> None:
        self._page("Page.reload")

    def launch(self) -> None:
        """The page is always in front."""

    def source(self) -> bytes:
        deadline = time.monotonic() + self.timing.deadline
        while True:
            try:
                source = self._evaluate(SOURCE)
                break
            except Refused:  # the page navigated while it was being read
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
        if self._dialog:
            return self._dialog_source(self._dialog["message"])
        if source.startswith('<page url="chrome-error:'):
            raise DeviceError("The browser could not load the page.", "environment")
        if (refused := REFUSED.match(source)) and len(self.notes) < MOST_NOTES:
            # Only a note: a case may be about the error page, and some hosts serve a working app as their 404.
            self.note(f"On {self.name}, the page {html.unescape(refused[2])} answered with HTTP {refused[1]}.")
        return str(source).encode(errors="replace")

    def _dialog_source(self, message: str) -> bytes:
        """The browser draws its own dialogs, outside the page and its screenshots."""
        text = html.escape(message).replace("\n", "&#10;")
        bounds = 'bounds="0 0 {} {}"'.format(*self._size)
        return (
            f'<page {bounds}><e role="dialog" tag="alert" {bounds}><e role="text" text="{text}"/></e></page>'.encode()
        )

    def screenshot(self) -> bytes | None:
        try:
            # One that is asked for while the page navigates is never answered.
            known = self._documents
            answer = (
                {}
                if self._dialog
                else self._browser(
                    "Page.captureScreenshot",
                    session=self._session,
                    unless=lambda: self._dialog or self._documents != known,
                    optimizeForSpeed=True,
                )
            )
        except Refused:
            return None
        if answer:
            self._last_screenshot = base64.b64decode(answer["data"])
        return self._last_screenshot

    def _mouse(self, kind: str, at: Point, **more: Any) -> None:
        self._page("Input.dispatchMouseEvent", type=f"mouse{kind}", x=at[0], y=at[1], **more)

    def tap(self, at: Point, *, count: int = 1, hold: float = 0.05) -> None:
        if self._dialog:
            raise DeviceError('A browser alert is in the way. Add "Accept the alert".', "unexpected_screen")
        self._mouse("Moved", at)
        for click in range(1, count + 1):
            self._mouse("Pressed", at, button="left", clickCount=click)
            time.sleep(hold if hold > 0.1 else 0)
            self._mouse("Released", at, button="left", clickCount=click)
        self._mouse("Moved", (-1, -1))  # a finger leaves nothing hovered

    def scroll(self, scroller: Element, right: float, down: float) -> None:
        self._on(scroller, '(node, left, top) => node?.scrollBy({left, top, behavior: "instant"})', right, down)

    def swipe(self, start: Point, end: Point) -> None:
        path = [
            {"x": start[0] + (end[0] - start[0]) * n / 8, "y": start[1] + (end[1] - start[1]) * n / 8} for n in range(9)
        ]
        for index, point in enumerate(path):
            self._page("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart", touchPoints=[point])
        self._page("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def type(self, text: str, *, secret: bool = False) -> None:
        if self._evaluate(f"({SET_WHOLE})(document.activeElement, {json.dumps(text)})"):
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
        if picker.kind == "select" and not self._on(picker, CHOOSE, " ".join(option.lower().split())):
            raise DeviceError(f'It has no option "{option}".', "element_not_found")
        return picker.kind == "select"

    def back(self, screen: Screen) -> None:
        history = self._page("Page.getNavigationHistory")
        if history.get("currentIndex", 0) < 2:  # the first entry is the blank page that the tab opened with
            raise DeviceError("There is no earlier page to go back to.", "unexpected_screen")
        self._evaluate("history.back()")

    def open_link(self, url: str) -> None:
        try:
            address = urljoin(self.url, url)
        except ValueError:
            raise DeviceError(f"{url} is not an address.", "ambiguous_step") from None
        if urlsplit(address).scheme not in ("http", "https", urlsplit(self.url).scheme):
            raise DeviceError(f"A browser cannot open {url}.", "needs_person")
        if error := self._page("Page.navigate", url=address).get("errorText"):
            raise DeviceError(f"The browser could not load {address} ({error}).", "environment")

    def rotate(self, orientation: str) -> None:
        width, height = self._size
        if not orientation or (orientation == "landscape") != (width > height):
            self._resize((height, width))

    def answer_alert(self, *, accept: bool) -> bool:
        dialog, self._dialog = self._dialog, None
        if dialog:
            self._page("Page.handleJavaScriptDialog", accept=accept, promptText=dialog.get("defaultPrompt", ""))
        return dialog is not None

    def condition(self, name: str, value: str) -> None:
        """Each belongs to the case's own browser context, and goes with it."""
        if name == "offline":
            self._page("Network.enable")
            speeds = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
            self._page("Network.emulateNetworkConditions", offline=value == "on", **speeds)
        elif name == "dark_mode":
            scheme = {"name": "prefers-color-scheme", "value": "dark" if value == "on" else "light"}
            self._page("Emulation.setEmulatedMedia", features=[scheme])
        elif name == "location":
            latitude, longitude = place(value)
            self._page("Emulation.setGeolocationOverride", latitude=latitude, longitude=longitude, accuracy=1)
        elif name in ("grant", "revoke"):
            permission, setting = (
                {"name": PERMISSIONS.get(value, value)},
                "granted" if name == "grant" else "denied",
            )
            self._browser(
                "Browser.setPermission",
                permission=permission,
                setting=setting,
                browserContextId=self._context,
            )
        else:
            super().condition(name, value)
