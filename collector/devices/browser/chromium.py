"""A headless Chromium of our own, spoken to over its DevTools protocol, so that no driver is needed."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import websocket

from ..base import DeviceError

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
FLAGS = (
    "--headless",
    "--remote-debugging-port=0",
    "--disable-gpu",
    "--hide-scrollbars",
    "--no-first-run",
    # Nothing but the page under test may use the network.
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-features=Translate,AutofillServerCommunication,OptimizationHints,MediaRouter",
    "--password-store=basic",
    "--use-mock-keychain",
)

Message = dict[str, Any]


def find_browser(given: str | None = None) -> str | None:
    return next(filter(None, map(shutil.which, [given] if given else NAMES)), None)


class Refused(DeviceError):
    """The browser answered with an error, as it does when the page navigates during a call."""


class Chromium:
    def __init__(self, program: str, timeout: float, on_event: Callable[[Message], None] = lambda event: None):
        self._timeout, self._on_event, self._ids = timeout, on_event, count(1)
        self._profile = tempfile.mkdtemp(prefix="twinrun-browser-")
        self._socket: websocket.WebSocket | None = None
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        self._process = subprocess.Popen(
            [program, *FLAGS, *["--no-sandbox"] * as_root, f"--user-data-dir={self._profile}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )

    def connect(self) -> None:
        announced, deadline = Path(self._profile, "DevToolsActivePort"), time.monotonic() + self._timeout
        while len(lines := announced.read_text().split() if announced.exists() else []) < 2:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise DeviceError("The browser did not start.", lost=True)
            time.sleep(0.02)
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{lines[0]}{lines[1]}",
            timeout=self._timeout,
            suppress_origin=True,
            skip_utf8_validation=True,
            http_no_proxy=["127.0.0.1"],
        )

    def call(
        self,
        method: str,
        session: str = "",
        *,
        unless: Callable[[], object] = lambda: False,
        **parameters: Any,
    ) -> Message:
        """The command's result; nothing if `unless` comes true first, as when a dialog holds the page."""
        id, deadline = next(self._ids), time.monotonic() + self._timeout
        request = {
            "id": id,
            "method": method,
            "params": parameters,
            **({"sessionId": session} if session else {}),
        }
        try:
            if self._socket is None:
                raise ConnectionError("it is closed")
            self._socket.send(json.dumps(request))
            while time.monotonic() < deadline:
                message = json.loads(self._socket.recv())
                if message.get("id") == id:
                    if "error" in message:
                        raise Refused(f"The browser refused {method}: {message['error'].get('message')}.")
                    return dict(message["result"])
                if "method" in message:
                    self._on_event(message)
                    if unless():
                        return {}
            raise TimeoutError
        except (TimeoutError, websocket.WebSocketTimeoutException):
            raise DeviceError(f"The page did not answer in {self._timeout:g} s.", "timeout", lost=True) from None
        except (OSError, ValueError, AttributeError, websocket.WebSocketException) as error:
            raise DeviceError(f"The browser has gone ({error}).", lost=True) from None

    def close(self) -> None:
        socket, self._socket = self._socket, None
        self._process.terminate()
        try:
            self._process.wait(3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        if socket:
            with suppress(OSError):
                socket.shutdown()  # type: ignore[no-untyped-call]
        shutil.rmtree(self._profile, ignore_errors=True)
