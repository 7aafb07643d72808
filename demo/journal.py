"""What a phone logs, in the forms that Appium hands over: logcat, a simulator's log stream, and crash reports."""

import json
from collections import defaultdict
from datetime import datetime

from .catalog import APP_ID, APP_NAME

SYSTEM_PID = 580
FRAMES = ("CartScreen.checkOut", "CartScreen.onTap")


class Journal:
    def __init__(self, platform: str):
        self._ios = platform == "ios"
        self._unread: dict[str, list[str]] = defaultdict(list)

    def read(self, kind: str) -> list[dict[str, str]]:
        return [{"level": "ALL", "message": line} for line in self._unread.pop(kind, [])]

    def write(self, pid: int, level: str, tag: str, *lines: str) -> None:
        now = datetime.now().isoformat(" ", "milliseconds")
        if self._ios:
            self._unread["syslog"] += [f"{now} {level:2} {APP_NAME}[{pid}:1f3a] [{tag}] {line}" for line in lines]
        else:
            self._unread["logcat"] += [f"{now[5:]} {pid:5} {pid:5} {level} {tag}: {line}" for line in lines]

    def started(self, pid: int) -> None:
        if not self._ios:
            self.write(SYSTEM_PID, "I", "ActivityManager", f"Start proc {pid}:{APP_ID}/u0a1 for top-activity")
        self.write(pid, "I", "Shop", "Started")

    def crashed(self, pid: int) -> None:
        if self._ios:
            self.write(pid, "E", "Shop", "Shop/Cart.swift:41: Fatal error: The cart has no address")
            threads = [{"frames": [{"symbol": frame, "imageIndex": 0} for frame in FRAMES]}]
            body = {"pid": pid, "exception": {"type": "EXC_BREAKPOINT"}, "faultingThread": 0, "threads": threads}
            self._unread["crashlog"].append(f"{json.dumps({'bundleID': APP_ID})}\n{json.dumps(body, indent=2)}")
        else:
            heading = "FATAL EXCEPTION: main", f"Process: {APP_ID}, PID: {pid}"
            trace = (f"\tat {APP_ID}.{frame}(Cart.kt:41)" for frame in FRAMES)
            thrown = "java.lang.IllegalStateException: The cart has no address"
            self.write(pid, "E", "AndroidRuntime", *heading, thrown, *trace)
