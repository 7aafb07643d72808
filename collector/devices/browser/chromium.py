"""A headless Chromium of our own, spoken to over its DevTools protocol, so that no driver is needed.

The protocol runs over a pipe. No other program can reach the browser, and it ends when we do, however we end.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Any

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
WINDOWS_FOLDERS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
WINDOWS_PROGRAMS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
INSTALL = {"darwin": "brew install --cask google-chrome", "win32": "winget install Google.Chrome"}
UNWANTED_FEATURES = (
    "Translate,AutofillServerCommunication,OptimizationHints,MediaRouter",  # they use the network
    "IsolateSandboxedIframes",
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup",  # each context would start a renderer for an address bar's menu
)
FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    "--disable-gpu",
    "--hide-scrollbars",
    "--no-first-run",
    # Frames of other origins stay in their page's process, where one session can read them. Scripts still cannot.
    "--disable-site-isolation-trials",
    # A page that has opened another goes on running, and one that is gone back to is loaded and logged afresh.
    "--disable-background-timer-throttling",
    "--disable-back-forward-cache",
    # Nothing but the page under test may use the network.
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--password-store=basic",
    "--use-mock-keychain",
)

Message = dict[str, Any]
Listener = Callable[[Message], None]


def find_browsers(given: str | None = None) -> list[str]:
    folders = filter(None, map(os.environ.get, WINDOWS_FOLDERS))
    installed = [str(Path(folder, program)) for folder in folders for program in WINDOWS_PROGRAMS]
    return list(filter(None, map(shutil.which, [given] if given else [*NAMES, *installed])))


def find_browser(given: str | None = None) -> str | None:
    return next(iter(find_browsers(given)), None)


def how_to_install() -> str:
    return INSTALL.get(sys.platform, "sudo apt-get install chromium")


class Refused(DeviceError):
    """The browser answered with an error, as it does when the page navigates during a call."""


class Unanswered(DeviceError):
    """The call ran out of time. The browser itself may be well."""


class Chromium:
    """Any thread may call. Listeners hear events on a thread of their own, where they may `send` but not `call`."""

    def __init__(self, program: str, timeout: float, *listeners: Listener):
        self.timeout, self.listeners, self.alive, self.version = timeout, list(listeners), True, ""
        self._ids, self._answers = count(1), dict[int, Message | None]()
        self._news, self._writing = threading.Condition(), threading.Lock()
        self.folder = Path(tempfile.mkdtemp(prefix="twinrun-browser-"))
        self._last_log = ""
        as_root = hasattr(os, "geteuid") and os.geteuid() == 0
        command = [program, *FLAGS, *(["--no-sandbox"] if as_root else []), f"--user-data-dir={self.folder}"]
        (their_input, our_output), (our_input, their_output) = os.pipe(), os.pipe()
        with (self.folder / "log").open("wb") as log:
            self._process = _start(command, their_input, their_output, log)
        os.close(their_input)
        os.close(their_output)
        self._pipe = os.fdopen(our_output, "wb")
        threading.Thread(target=self._listen, args=(our_input,), daemon=True).start()

    def connect(self) -> None:
        try:
            self.version = self.call("Browser.getVersion")["product"].partition("/")[2]
        except DeviceError:
            self.close()
            lines = self.log.strip().splitlines() or ["It gave no reason."]
            reason = next((line.partition("] ")[2] for line in lines if ":FATAL:" in line), lines[-1])
            raise DeviceError(f"The browser did not start: {reason}", lost=True) from None

    @property
    def log(self) -> str:
        with suppress(OSError):
            self._last_log = (self.folder / "log").read_text(encoding="utf-8", errors="replace")
        return self._last_log

    def _listen(self, pipe: int) -> None:
        unfinished = bytearray()
        try:
            while chunk := os.read(pipe, 1 << 20):
                *ends, rest = chunk.split(b"\0")
                for end in ends:
                    self._take(json.loads((unfinished + end).decode(errors="replace")))
                    unfinished.clear()
                unfinished += rest
        finally:
            os.close(pipe)
            with self._news:
                self.alive = False
                self._news.notify_all()

    def _take(self, message: Message) -> None:
        for listener in tuple(self.listeners) if "method" in message else ():
            listener(message)
        with self._news:
            if message.get("id") in self._answers:
                self._answers[message["id"]] = message
            self._news.notify_all()

    def send(self, method: str, session: str = "", **parameters: Any) -> None:
        """A command whose answer nobody waits for. A session carries out its commands in order."""
        self._write(next(self._ids), method, session, parameters)

    def _write(self, id: int, method: str, session: str, parameters: Message) -> None:
        request = {"id": id, "method": method, "params": parameters} | ({"sessionId": session} if session else {})
        with self._writing, suppress(OSError, ValueError):  # a closed pipe is reported by its other end
            self._pipe.write(json.dumps(request).encode() + b"\0")
            self._pipe.flush()

    def call(
        self,
        method: str,
        session: str = "",
        *,
        unless: Callable[[], object] = lambda: False,
        within: float = 0,
        **parameters: Any,
    ) -> Message:
        """The command's result; nothing if `unless` comes true first, as when a dialog holds the page."""
        id = next(self._ids)
        self._answers[id] = None
        self._write(id, method, session, parameters)
        with self._news:
            in_time = self._news.wait_for(
                lambda: self._answers[id] or not self.alive or unless(), within or self.timeout
            )
            answer = self._answers.pop(id)
        if answer and "error" in answer:
            raise Refused(f"The browser refused {method}: {answer['error'].get('message')}.")
        if not (answer or self.alive):
            raise DeviceError("The browser has gone.", lost=True)
        if not in_time:
            raise Unanswered(f"The browser did not answer in {self.timeout:g} s.", "timeout", lost=True)
        return dict(answer["result"]) if answer else {}

    def close(self) -> None:
        self._process.terminate()
        try:
            self._process.wait(3)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        with suppress(OSError):
            self._pipe.close()
        self._last_log = self.log
        shutil.rmtree(self.folder, ignore_errors=True)


def _start(command: list[str], reads: int, writes: int, log: IO[bytes]) -> "subprocess.Popen[bytes]":
    if sys.platform == "win32":
        import msvcrt

        handles = [msvcrt.get_osfhandle(end) for end in (reads, writes)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        inherited = subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles})
        pipes = "--remote-debugging-io-pipes={},{}".format(*handles)
        return subprocess.Popen([*command, pipes], stdout=log, stderr=log, startupinfo=inherited)
    # Chromium looks for the pipe at descriptors 3 and 4, and only a shell can safely put it there.
    shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 >&2 </dev/null', "sh"]
    return subprocess.Popen([*shell, *command], stdin=reads, stdout=writes, stderr=log)


class Shared:
    """One browser for all the sides that ask for the same, until the last of them lets go."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: dict[object, Chromium] = {}
        self._users: list[Chromium] = []
        self.failed_log = ""

    def take(self, programs: Sequence[str], timeout: float) -> Chromium:
        with self._lock:
            browser = self._running.get(key := (tuple(programs), timeout))
            if not (browser and browser.alive and browser in self._users):
                browser = self._running[key] = self._first_that_starts(programs, timeout)
            self._users.append(browser)
            return browser

    def _first_that_starts(self, programs: Sequence[str], timeout: float) -> Chromium:
        """On Ubuntu, `chromium` may be denied its sandbox where `google-chrome` is not."""
        problems, self.failed_log = [], ""
        for program in programs:
            browser = Chromium(program, timeout)
            try:
                browser.connect()
            except DeviceError as error:
                problems.append(f"{error} ({program})")
                self.failed_log += browser.log
                continue
            # Each new tab waits until its owner has set it up, so that nothing in it goes unwatched.
            pages = [{"type": "page"}]
            browser.send(
                "Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True, filter=pages
            )
            browser.send("Target.setDiscoverTargets", discover=True, filter=pages)
            return browser
        raise DeviceError(" ".join(problems) or "No Chromium or Chrome browser was found.", lost=True)

    def give_back(self, browser: Chromium) -> None:
        with self._lock:
            self._users.remove(browser)
            if browser not in self._users:
                browser.close()


SHARED = Shared()
