"""The app's own lines and crashes, picked out of all that a phone logs. Other processes' lines are never kept:
Appium's server on an Android phone logs what is typed."""

import json
import re
import time
from contextlib import suppress
from typing import NamedTuple

from ....store.records import LogKind, LogLine
from .session import Session

LOGCAT = re.compile(r"\S+ \S+ +(?P<pid>\d+) +\d+ (?P<level>[VDIWEF]) (?P<tag>.*?) *: (?P<text>.*)")
SIMULATOR = re.compile(r"\S+ \S+ (?P<level>\w+) [^\[]+\[(?P<pid>\d+):\w+\] (?:\[(?P<tag>[^\]]*)\] )?(?P<text>.*)")
IPHONE = re.compile(r"[^\[(]+(?:\((?P<tag>[^)]*)\))?\[(?P<pid>\d+)\] <(?P<level>\w+)>: (?P<text>.*)")
LEVELS: dict[str, LogKind] = {
    **dict.fromkeys(("W", "Warning"), "warning"),
    **dict.fromkeys(("E", "F", "Error", "Fault"), "error"),
}
LAST_WORDS = re.compile(r"uncaught exception '(.+?)', reason: '(.*?)'?$|(Fatal error): (.*)")  # of an iOS app


class Entry(NamedTuple):
    pid: int
    level: str
    tag: str
    text: str


class AppLog:
    def __init__(self, session: Session):
        self._session, self._app, self._ios = session, session.config.app, session.config.platform == "ios"
        self.pids: set[int] = set()  # of the app, since the case began
        self._last_line, self._last_words = "", ""

    def begin(self) -> None:
        """Forget all so far: logcat starts with whatever the phone still remembers."""
        self.lines()
        self.pids, self._last_words = set(), ""

    def _fetch(self, kind: str) -> list[str]:
        return self._session.aside(lambda driver: [str(entry["message"]) for entry in driver.get_log(kind)]) or []

    def lines(self) -> list[LogLine]:
        fresh = self._fetch("syslog" if self._ios else "logcat")
        if self._last_line in fresh:  # a new session reads the phone's log from its start
            fresh = fresh[fresh.index(self._last_line) + 1 :]
        self._last_line = fresh[-1] if fresh else self._last_line
        matches = (SIMULATOR.match(line) or IPHONE.match(line) if self._ios else LOGCAT.match(line) for line in fresh)
        entries = [Entry(int(m["pid"]), m["level"], m["tag"] or "", m["text"]) for m in matches if m]
        started = re.compile(rf"Start proc (\d+):{re.escape(self._app)}/")
        self.pids |= {int(m[1]) for e in entries if e.tag == "ActivityManager" and (m := started.match(e.text))}
        own = [e for e in entries if e.pid in self.pids and e.tag != "AndroidRuntime"]
        own = [e for e in own if e.level in LEVELS or not e.tag.startswith("com.apple.")]  # UIKit's own chatter
        for match in filter(None, (LAST_WORDS.search(entry.text) for entry in own)):
            self._last_words = ": ".join(filter(None, match.groups()))
        lines = [LogLine(LEVELS.get(e.level, "info"), f"{e.tag}: {e.text}" if e.tag else e.text) for e in own]
        return lines if self._ios else lines + self._android_faults(entries)

    def _android_faults(self, entries: list[Entry]) -> list[LogLine]:
        """Android often starts a crashed app again at once, so this may be the only sign."""
        app, found = re.escape(self._app), []
        for index, entry in enumerate(entries):
            if entry.tag == "AndroidRuntime" and (process := re.match(rf"Process: {app}(:\S+)?, PID", entry.text)):
                trace = [e.text.strip() for e in entries[index + 1 :] if (e.pid, e.tag) == (entry.pid, entry.tag)]
                cause = max((n for n, text in enumerate(trace) if text.startswith("Caused by: ")), default=0)
                frames = tuple(text.removeprefix("at ") for text in trace[cause:] if text.startswith("at "))
                text = trace[cause].removeprefix("Caused by: ") if trace else "An uncaught exception"
                found.append(LogLine("exception" if process[1] else "crash", text, frames))  # a service's own process
            elif entry.pid in self.pids and (signal := re.match(r"Fatal signal \d+ \((\w+)\)", entry.text)):
                dump = "\n".join(e.text for e in entries[index:] if e.tag == "DEBUG")
                frames = tuple(re.findall(r"#\d+ pc \w+ +(?:\S*/)?(.+?)(?: \(BuildId.*)?$", dump, re.MULTILINE))
                found.append(LogLine("crash", f"{signal[1]}: a fatal signal in native code", frames))
            elif entry.tag == "ActivityManager" and re.match(rf"ANR in {app}( |$)", entry.text):
                reasons = [e.text.removeprefix("Reason: ") for e in entries[index:] if e.text.startswith("Reason: ")]
                found.append(LogLine("freeze", f"Not responding: {next(iter(reasons), 'no reason was given')}"))
        return found

    def crash(self) -> LogLine | None:
        """The record can come a moment after the app has gone."""
        give_up = time.monotonic() + self._session.timing.patience
        while True:
            found = [line for line in self.lines() if line.kind in ("crash", "freeze")]
            found += filter(None, map(self._reported, self._fetch("crashlog") if self._ios else []))
            if found or time.monotonic() > give_up:
                return found[0] if found else LogLine("crash", self._last_words) if self._last_words else None
            time.sleep(self._session.timing.quiet)

    def _reported(self, report: str) -> LogLine | None:
        """An .ips file is a line of JSON that names the app, and then a document."""
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            heading, body = map(json.loads, report.split("\n", 1))
            if heading["bundleID"] == self._app and (body["pid"] in self.pids or not self.pids):
                stack = body.get("lastExceptionBacktrace") or body["threads"][body["faultingThread"]]["frames"]
                names = [frame.get("symbol") or body["usedImages"][frame["imageIndex"]]["name"] for frame in stack]
                what = f"{body['exception']['type']}: {body['exception'].get('signal', '')}"
                return LogLine("crash", self._last_words or what, tuple(names))
        return None
