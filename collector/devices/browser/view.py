"""Looking at the tab in front: its page source, with those of its frames put in their places, and its screenshot."""

import base64
import html
import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..base import DeviceError, Point
from .chromium import Message, Refused
from .tabs import Tabs, in_context
from .traffic import Traffic

SCRIPT = Path(__file__).with_name("page_source.js").read_text(encoding="utf-8")
FRAME = re.compile(r"<\?frame (\S+) (.*?)\?>")  # the uid of a frame's element, and what surrounds it as JSON
LEAVING = "Leave this site? Changes that you made may not be saved."
FEWEST_TRIES = 5  # at a page that keeps navigating, however long each takes

T = TypeVar("T")


class View:
    def __init__(self, tabs: Tabs, traffic: Traffic, deadline: float):
        self.tabs, self._traffic, self._deadline = tabs, traffic, deadline
        self.frames: dict[str, int] = {}  # each frame's execution context, by the uid of its element
        self._pointing = False
        self._screenshot: bytes | None = None

    def rest_mouse(self, at: Point) -> None:
        """It stays for as long as what is there now stays under it, and not on what each side's layout puts there."""
        self.tabs.evaluate("__twinrun.pointAt({}, {})".format(*at))
        self._pointing = True

    def move_away(self) -> bool:
        pointing, self._pointing = self._pointing, False
        if pointing:
            self.tabs.call("Input.dispatchMouseEvent", type="mouseMoved", x=-1, y=-1)
        return pointing

    def source(self, size: tuple[int, int]) -> str:
        return self._steadily(self._page) or _dialog(self.tabs.dialog or {}, size)

    def screenshot(self) -> bytes | None:
        """Behind a dialog, the page is as it last was."""
        try:
            if answer := self._steadily(self._capture):
                self._screenshot = base64.b64decode(answer["data"])
        except Refused:
            return None
        return self._screenshot

    def _steadily(self, look: Callable[[], T]) -> T | None:
        """Look again while the page navigates or another tab comes to the front. None if a dialog holds the page."""
        deadline, tries = time.monotonic() + self._deadline, 0
        while not self.tabs.dialog:
            tries += 1
            last_try = tries >= FEWEST_TRIES and time.monotonic() > deadline
            try:
                if seen := look():
                    return seen
            except Refused as error:
                if last_try or "terminated" in str(error):  # for taking too long
                    raise
            if last_try:
                raise DeviceError("The page kept navigating, so it could not be looked at.", "timeout", by_app=True)
            time.sleep(0.02)
        return None

    def _capture(self) -> Message:
        """One that is asked for while the page navigates is never answered."""
        tab = self.tabs.front
        known = tab.documents
        return self.tabs.call("Page.captureScreenshot", lambda: tab.documents != known, optimizeForSpeed=True)

    def _page(self) -> str:
        if self._pointing and not self.tabs.evaluate("window.__twinrun?.stillPointing?.()"):
            self.move_away()
        self.frames = {}
        earlier = self._awaited()  # an answer that comes during the look may not be drawn yet
        source = self._document(None, None)
        what, began = max((earlier | self._awaited()).items(), key=lambda pair: pair[1], default=("", 0))
        worth_waiting = what and time.monotonic() - began < self._deadline
        if worth_waiting or ' busy="true"' in source:  # as a frame may be
            source = source.replace(' busy="false"', ' busy="true"', 1)
        return source.replace(" busy=", f' awaiting="{html.escape(what)}" busy=', 1) if what else source

    def _awaited(self) -> dict[str, float]:
        """What the step is waiting for, and since when."""
        downloads = dict(tuple(self.tabs.downloading.values()))
        return {str(request): request.began for request in self._traffic.awaited} | downloads

    def _document(self, context: int | None, outside: object) -> str:
        kept = f"(window.__twinrun ?? {{}}).read ??= {SCRIPT}"  # the same function runs faster each time
        source = self.tabs.evaluate(f"({kept})({json.dumps(outside)})", context) or ""
        return FRAME.sub(lambda found: self._frame(found[1], context, json.loads(html.unescape(found[2]))), source)

    def _frame(self, uid: str, parent: int | None, outside: object) -> str:
        tabs, script = self.tabs, f"__twinrun.nodes.get({uid.rpartition('.')[2]})"
        with suppress(Refused, KeyError):  # it is between two documents, and stays empty for this look
            element = tabs.call("Runtime.evaluate", expression=script, **in_context(parent))["result"]["objectId"]
            self.frames[uid] = tabs.front.frames[tabs.call("DOM.describeNode", objectId=element)["node"]["frameId"]]
            return self._document(self.frames[uid], outside)
        return ""


def _dialog(dialog: Message, size: tuple[int, int]) -> str:
    """The browser draws its own dialogs, outside the page and its screenshots."""
    message = LEAVING if dialog.get("type") == "beforeunload" else dialog.get("message", "")
    text, bounds = html.escape(message).replace("\n", "&#10;"), 'bounds="0 0 {} {}"'.format(*size)
    parts = f'<e role="text" text="{text}"/>'
    if dialog.get("type") == "prompt":
        parts += f'<e role="field" text="{html.escape(dialog.get("defaultPrompt", ""))}" is="focused"/>'
    return f'<page {bounds}><e role="dialog" tag="alert" id="{dialog.get("type", "")}" {bounds}>{parts}</e></page>'
