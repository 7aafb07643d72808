"""An Appium server of our own, for sides that name none. It listens on loopback, and every such side shares it."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from ....store.errors import InputError
from ...config.commands import end

STARTING = 120  # seconds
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
        # Its default address is every interface, and its default log holds what is typed and shown.
        options = ["--address", "127.0.0.1", "--port", str(self._port), "--log-level", "error", "--log-no-colors"]
        with tempfile.TemporaryFile() as log:
            self._process = process = subprocess.Popen(
                [need_appium(side), *options],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=os.name == "posix",
            )
            deadline = time.monotonic() + STARTING
            while process.poll() is None and time.monotonic() < deadline:
                with suppress(OSError), socket.create_connection(("127.0.0.1", self._port), 1):
                    return
                time.sleep(0.1)
            end(process)
            log.seek(0)
            said = " ".join(log.read().decode(errors="replace").split())[:400] or "it said nothing"
        raise InputError(f"sides.{side}: Appium did not start ({said}). Run `appium` by hand to see why.")


own_server = OwnServer()
