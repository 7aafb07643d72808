"""An Appium server of our own, for sides that name none. It listens on loopback, and every such side shares it."""

import os
import re
import shutil
import signal
import socket
import subprocess
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import IO

from ....store.errors import InputError
from ...config.commands import end

STARTING = 120  # seconds
MOST_LINES = 10_000  # of its log
# Requests, answers and XCTest's account of each action quote what is typed and shown, sometimes cut or spelled out.
QUOTING = re.compile(r"\[HTTP\]|Proxying|Got response|with args|Responding to client|Running '|\bt = +[\d.]+s")
INSTALL = "`npm install -g appium`, then `appium driver install xcuitest` or `appium driver install uiautomator2`"


def find_appium() -> str | None:
    """The project's own comes before the machine's."""
    return shutil.which("appium", path=Path("node_modules", ".bin").resolve()) or shutil.which("appium")


def need_appium(side: str) -> str:
    if program := find_appium():
        return program
    raise InputError(
        f"sides.{side}: there is no `server`, and Appium is not installed. "
        f'Install it with {INSTALL}, or name a running one, such as server = "http://127.0.0.1:4723".'
    )


class OwnServer:
    """It runs from its first user's arrival until its last user leaves."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users: set[object] = set()
        self._process: subprocess.Popen[bytes] | None = None
        self._port = 0
        self._log: deque[str] = deque(maxlen=MOST_LINES)

    @property
    def log(self) -> str:
        return "".join(self._log.copy())

    def _listen(self, output: IO[bytes]) -> None:
        with output:
            for line in (raw.decode(errors="replace") for raw in output):
                if not QUOTING.search(line):
                    self._log.append(line)

    def join(self, user: object, side: str) -> str:
        """The server's address. One that has died is started again."""
        with self._lock:
            self._users.add(user)
            if self._process is None or self._process.poll() is not None:
                self._start(side)
            return f"http://127.0.0.1:{self._port}"

    def leave(self, user: object) -> None:
        self._users.discard(user)
        # No lock: a start that holds it must be ended too.
        if not self._users and (process := self._process):
            with suppress(OSError, subprocess.TimeoutExpired):
                process.send_signal(signal.SIGTERM)  # it closes what its drivers started
                process.wait(5)
            end(process)

    def _start(self, side: str) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        # Its default address is every interface. Xcode's account of a failed build is logged at `info`.
        options = ["--address", "127.0.0.1", "--port", str(self._port), "--log-level", "info", "--log-no-colors"]
        self._process = process = subprocess.Popen(
            [need_appium(side), *options],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=os.name == "posix",
        )
        listener = threading.Thread(target=self._listen, args=(process.stdout,), daemon=True)
        listener.start()
        deadline = time.monotonic() + STARTING
        while process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self._port), 1):
                return
            time.sleep(0.1)
        end(process)
        listener.join(1)
        said = " ".join(self.log.split())[-400:] or "it said nothing"
        raise InputError(f"sides.{side}: Appium did not start ({said}). Run `appium` by hand to see why.")


own_server = OwnServer()
