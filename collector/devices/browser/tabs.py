"""One case's browser context: its tabs and pop-ups, their frames and dialogs, and what they download.

The newest tab is the one in front, until it closes. Events arrive on the browser's own thread.
"""

import json
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ....store.records import LogLine
from ..base import DeviceError
from .chromium import Chromium, Message, Refused, Unanswered
from .console import line_of
from .traffic import Traffic
from .video import Video

WATCH = "".join(Path(__file__).with_name(f"page_{name}.js").read_text("utf-8") for name in ("watch", "clipboard"))
DOWNLOAD_BINDING = "__twinrunDownload"
ASKED_FOR = "A download"  # which has no name until it begins
LAST_CHANCE = 3.0  # seconds that a page gets to answer before it is called frozen
MOST_WAITING_LINES = 20_000  # a page can log without end between two looks


def in_context(context: int | None) -> Message:
    return {"contextId": context} if context else {}


@dataclass
class Tab:
    target: str  # which is its main frame's id too
    session: str
    documents: int = 0  # how many it has loaded
    frames: dict[str, int] = field(default_factory=dict)  # each frame's execution context


class Tabs:
    def __init__(self, chromium: Chromium, traffic: Traffic, logs: list[LogLine]):
        self._chromium, self._traffic, self._logs = chromium, traffic, logs
        self.id = chromium.call("Target.createBrowserContext")["browserContextId"]
        self.open: list[Tab] = []
        self.dialog: Message | None = None  # with the session that it holds
        self.chooser: Message | None = None  # the page is asking for files
        self.fatal: LogLine | None = None
        self.video: Video | None = None
        self.downloading: dict[str, tuple[str, float]] = {}  # each file's name, and when it began
        self.downloaded: list[tuple[str, Path]] = []
        self.clipboard = ""
        self.held = 0.0  # seconds: the longest that the page has kept one command waiting
        self._killed = False
        self._frames: set[str] = set()
        self._folder = chromium.folder / self.id
        self._settings: dict[str, Message] = {
            "Page.enable": {},
            "Runtime.enable": {},
            "Log.enable": {},
            "Network.enable": {"maxTotalBufferSize": 0, "maxResourceBufferSize": 0},
            "Page.addScriptToEvaluateOnNewDocument": {"source": WATCH, "runImmediately": True},
            "Page.setInterceptFileChooserDialog": {"enabled": True},
            "Emulation.setFocusEmulationEnabled": {"enabled": True},
        }
        chromium.listeners.append(self._hear)
        saving: Message = {"behavior": "allowAndName", "downloadPath": str(self._folder), "eventsEnabled": True}
        chromium.call("Browser.setDownloadBehavior", browserContextId=self.id, **saving)
        first = chromium.call("Target.createTarget", url="about:blank", browserContextId=self.id)
        chromium.call("Target.getTargetInfo", **first)  # by its answer, the tab has been attached

    def close(self) -> None:
        self._chromium.listeners.remove(self._hear)
        self._chromium.send("Target.disposeBrowserContext", browserContextId=self.id)
        shutil.rmtree(self._folder, ignore_errors=True)

    @property
    def front(self) -> Tab:
        if self._killed:
            raise DeviceError("The browser's tab crashed.")
        if not (last := self.open[-1:]):
            raise DeviceError("The page has closed its own window.", "unexpected_screen", by_app=True)
        return last[0]

    def begin_step(self) -> None:
        self.held = 0.0
        self.downloading.pop(ASKED_FOR, None)

    def set(self, method: str, **parameters: Any) -> None:
        """A setting for every tab, and for those still to open."""
        self._settings = self._settings | {method: parameters}
        for tab in self.open[:-1]:
            self._chromium.send(method, tab.session, **parameters)
        self.call(method, **parameters)  # and wait: a tab that navigates while it is being resized can crash

    def call(self, method: str, unless: Callable[[], object] = lambda: False, **parameters: Any) -> Message:
        """A command for the tab in front. It gives nothing if a dialog holds the page, or the tab leaves the front."""
        tab, began = self.front, time.monotonic()

        def pointless() -> object:
            return self.dialog or self.fatal or self._killed or self.open[-1:] != [tab] or unless()

        try:
            answer = {} if pointless() else self._chromium.call(method, tab.session, unless=pointless, **parameters)
        except Unanswered:
            raise self._why_unanswered(tab) from None
        except Refused:
            if not pointless():
                raise
            answer = {}
        if self.fatal:
            raise DeviceError(self.fatal.text, "timeout", by_app=True)
        if method != "Runtime.evaluate":
            self.held = max(self.held, time.monotonic() - began)
        return answer

    def evaluate(self, script: str, context: int | None = None) -> Any:
        """In the page, or in one of its frames. None where `call` gives nothing."""
        began = time.monotonic()
        timed = f"((began) => [{script.rstrip().removesuffix(';')}\n, Date.now() - began])(Date.now())"
        limit = 900 * self._chromium.timeout  # ms. Our own slow script must not be taken for a frozen page
        answer = self.call(
            "Runtime.evaluate", expression=timed, returnByValue=True, timeout=limit, **in_context(context)
        )
        if failure := answer.get("exceptionDetails"):
            raise Refused(f"The page could not be read: {failure.get('exception', failure).get('description')}")
        value, milliseconds = answer.get("result", {}).get("value") or (None, 0)
        self.held = max(self.held, time.monotonic() - began - (milliseconds or 0) / 1000)
        return value

    def _why_unanswered(self, tab: Tab) -> DeviceError:
        """The page is to blame only if the browser answers, and the page does not answer the simplest question."""
        try:
            self._chromium.call("Browser.getVersion")
        except Unanswered as error:
            self._chromium.alive = False  # so that its users get another
            return error
        waited = f"{self._chromium.timeout:g} s"
        if loading := [r for r in self._traffic.awaited if (r.type, r.frame) == ("Document", tab.target)]:
            return DeviceError(f"{loading[0]} was not answered in {waited}.", "timeout", by_app=True)
        try:
            self._chromium.call("Runtime.evaluate", tab.session, expression="1", within=LAST_CHANCE)
        except Unanswered:
            self.fatal = LogLine("freeze", f"The page did not respond for {waited}.")
            return DeviceError(self.fatal.text, "timeout", by_app=True)
        return DeviceError(f"The browser did not answer in {waited}.", "timeout")

    def _hear(self, message: Message) -> None:
        method, event = message["method"], message.get("params", {})
        if "sessionId" not in message:
            self._hear_browser(method, event)
        elif tab := next((tab for tab in self.open if tab.session == message["sessionId"]), None):
            self._traffic.hear(method, event)
            self._hear_tab(tab, method, event)

    def _hear_browser(self, method: str, event: Message) -> None:
        tab = next((tab for tab in self.open if tab.target == event.get("targetId")), None)
        match method:
            case "Target.attachedToTarget" if event["targetInfo"].get("browserContextId") == self.id:
                tab = Tab(event["targetInfo"]["targetId"], event["sessionId"])
                self._frames.add(tab.target)
                self.open = [*self.open, tab]
                for command, parameters in self._settings.items():
                    self._chromium.send(command, tab.session, **parameters)
                for name in ("__twinrunClipboard", DOWNLOAD_BINDING):
                    self._chromium.send("Runtime.addBinding", tab.session, name=name)
                self._chromium.send("Runtime.runIfWaitingForDebugger", tab.session)
            case "Target.detachedFromTarget" if tab:
                self.open = [other for other in self.open if other is not tab]
                self._traffic.forget(tab.target)
                if self.dialog and self.dialog["session"] == tab.session:
                    self.dialog = None
            case "Target.targetCrashed" if tab and event["status"] == "oom":
                self.fatal = LogLine("crash", "The page ran out of memory.")
            case "Target.targetCrashed" if tab:  # by a fault of the browser's, or at the system's hands
                self._killed = True
            case "Browser.downloadWillBegin" if event["frameId"] in self._frames:
                self.downloading[event["guid"]] = event["suggestedFilename"], time.monotonic()
                self.downloading.pop(ASKED_FOR, None)
            case "Browser.downloadProgress" if event["guid"] in self.downloading and event["state"] != "inProgress":
                name, _ = self.downloading[event["guid"]]
                if event["state"] == "completed":
                    self.downloaded.append((name, self._folder / event["guid"]))
                else:
                    self._logs.append(LogLine("error", f"The download of {name} broke off."))
                del self.downloading[event["guid"]]

    def _hear_tab(self, tab: Tab, method: str, event: Message) -> None:
        match method:
            case "Page.javascriptDialogOpening":
                self.dialog = event | {"session": tab.session}
            case "Page.javascriptDialogClosed":
                self.dialog = None
            case "Page.fileChooserOpened":
                self.chooser = event
            case "Page.frameNavigated" if event["frame"]["id"] == tab.target:
                tab.documents += 1
            case "Runtime.executionContextCreated" if (about := event["context"].get("auxData", {})).get("isDefault"):
                tab.frames[about["frameId"]] = event["context"]["id"]
                self._frames.add(about["frameId"])
            case "Runtime.bindingCalled" if event["name"] == DOWNLOAD_BINDING:
                self.downloading[ASKED_FOR] = ASKED_FOR, time.monotonic()
            case "Runtime.bindingCalled" if event["payload"] == "read":
                answer = {"expression": f"__twinrun.pasted({json.dumps(self.clipboard)})"}
                self._chromium.send("Runtime.evaluate", tab.session, contextId=event["executionContextId"], **answer)
            case "Runtime.bindingCalled":
                self.clipboard = event["payload"].removeprefix("text:")
            case "Page.screencastFrame":
                self._chromium.send("Page.screencastFrameAck", tab.session, sessionId=event["sessionId"])
                if (video := self.video) and tab is self.open[-1]:
                    video.add(event["data"])
            case _ if line := line_of(method, event):
                if len(self._logs) < MOST_WAITING_LINES or line.kind == "exception":
                    self._logs.append(line)
