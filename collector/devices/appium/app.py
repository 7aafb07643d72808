"""The app under test on a phone: starting, stopping and clearing it with whatever the server offers."""

import re
import shlex
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from ....store.records import AppState
from ..base import DeviceError
from .machine import adb_shell, find_adb
from .session import Session
from .wire import Fault, is_local

NOT_INSTALLED, NOT_RUNNING, IN_FRONT = 0, 1, 4
NEVER_CLEARS = re.compile("only supported on simulators|CLEAR_APP_USER_DATA")  # an iPhone, and some makers' Android


class InstalledApp:
    def __init__(self, session: Session):
        self._session, self._mobile, self.id = session, session.mobile, session.config.app
        self._ios = session.config.platform == "ios"
        self._named = {"bundleId" if self._ios else "appId": self.id}
        self.for_the_case: dict[str, Any] = {}  # launch options, named as the capabilities are, and "arguments"
        self._cannot_clear = "its capabilities say noReset" if session.asked_for("noReset") else ""
        build = str(session.asked_for("app") or "")
        ours_to_install = self._ios and urlsplit(build).scheme in ("", "http", "https") and not session.farm
        spared = self._cannot_clear or session.asked_for("permissions")  # the driver grants those only as it starts
        self._build = build if ours_to_install and not spared else ""

    def _tried(self, command: str, **arguments: object) -> bool:
        """False when the server does not have the command."""
        try:
            self._mobile(command, **arguments)
        except Fault as fault:
            if fault.cause != "unsupported":
                raise
            return False
        return True

    def _state(self) -> int | None:
        try:
            state = self._mobile("queryAppState", **self._named)
        except Fault as fault:
            if fault.cause == "unsupported":
                return None
            if "possibly crashed" in str(fault):
                return NOT_RUNNING
            raise
        return state if isinstance(state, int) else None

    @property
    def missing(self) -> bool:
        """Only Android can tell."""
        return not self._ios and self._state() == NOT_INSTALLED

    def state(self, in_front: str) -> AppState:
        """`in_front` is the app that the page source names, if it names one."""
        if in_front == self.id:
            return "front"
        state = self._state()
        if state == NOT_RUNNING:
            return "stopped"
        return "front" if not in_front and state in (IN_FRONT, None) else "behind"

    def stop(self) -> bool:
        self._session.in_use = False
        patience = {} if self._ios else {"timeout": 5000}  # its own half a second is too short for an emulator
        return self._tried("terminateApp", **self._named, **patience)

    def bring_to_front(self) -> None:
        self._mobile("activateApp", **self._named)

    def shell(self, *command: str) -> str:
        """Run it on an Android phone. Appium refuses to unless it was started with `adb_shell` allowed."""
        session, words = self._session, [shlex.quote(word) for word in command]
        if not (is_local(session.config.server) and session.udid and find_adb()) or session.asked_for("remoteAdbHost"):
            return str(self._mobile("shell", command=words[0], args=words[1:]) or "").strip()
        if (ran := adb_shell(session.udid, words)).problem:
            raise Fault(ran.problem, "refused")
        return ran.output.strip()

    def start(self) -> None:
        """With the case's own launch options, and those that the driver would have used had it started the app."""
        self._session.pristine = False
        if not (self._start_on_ios() if self._ios else self._start_on_android()):
            if self.for_the_case:
                raise DeviceError("This server cannot start an app with options.", "needs_person")
            self.bring_to_front()

    def _asked(self, capability: str) -> Any:
        return self.for_the_case.get(capability) or self._session.asked_for(capability)

    def _start_on_ios(self) -> bool:
        asked = self._asked
        given = asked("processArguments") if isinstance(asked("processArguments"), dict) else {}
        defaults = {"-AppleLanguages": asked("language") and f"({asked('language')})", "-AppleLocale": asked("locale")}
        arguments = [*given.get("args", []), *(word for pair in defaults.items() if pair[1] for word in pair)]
        for name, value in self.for_the_case.get("arguments", {}).items():
            arguments += [name if name.startswith("-") else f"-{name}", value]
        environment = given.get("env", {}) | ({"TZ": asked("appTimeZone")} if asked("appTimeZone") else {})
        options = {"arguments": arguments, "environment": environment}
        return any(options.values()) and self._tried("launchApp", **self._named, **options)

    def _start_on_android(self) -> bool:
        extras = [
            ["z" if value in ("true", "false") else "s", shlex.quote(name.lstrip("-")), shlex.quote(value)]
            for name, value in self.for_the_case.get("arguments", {}).items()
        ]
        if activity := self._asked("appActivity"):
            component = f"{self.id}/{activity}"
        elif extras:
            component = self.shell("cmd", "package", "resolve-activity", "--brief", self.id).rpartition("\n")[2]
        else:
            return False
        return self._tried("startActivity", component=component, wait=True, extras=extras)

    def reset(self) -> list[str]:
        """Start from a clean state. Gives what had to be kept from the last case, and why."""
        stopped = self.stop()
        fresh = self._session.pristine or self._reinstalled()
        kept = [] if fresh else self._clear()
        if self._cannot_clear and not stopped:
            self._session.start_afresh()
            return kept
        if self._ios and not (self._cannot_clear or self._session.pristine):
            kept += self._forget("keychain", "keepKeyChains", "clearKeychains")
            if not fresh:
                kept += self._forget(
                    "permissions", "permissions", "simctl", command="privacy", args=["reset", "all", self.id]
                )
        if self._session.asked_for("autoGrantPermissions") and not self._ios:  # clearing took them away
            with suppress(Fault):
                self._mobile("changePermissions", permissions="all", appPackage=self.id, action="grant")
        self.start()
        return kept

    def _reinstalled(self) -> bool:
        """Erasing an iOS app's files leaves its permissions and cached defaults, and an iPhone does not allow it."""
        if not self._build or not self._tried("removeApp", **self._named):
            return False
        try:
            self._mobile("installApp", app=self._build)
        except Fault as fault:
            self._build = ""  # the next session installs it
            raise DeviceError(f"The app could not be installed again. {fault}", lost=True) from None
        return True

    def _clear(self) -> list[str]:
        if not self._cannot_clear:
            try:
                self._mobile("clearApp", **self._named)
            except Fault as fault:
                # A passing fault must not leave the last case's data in every later one.
                if fault.cause != "unsupported" and not NEVER_CLEARS.search(str(fault)):
                    raise
                self._cannot_clear = "the device cannot clear them"
        return [f"its data were kept: {self._cannot_clear}"] if self._cannot_clear else []

    def _forget(self, what: str, spared_by: str, script: str, **arguments: object) -> list[str]:
        """Clear what Android forgets with an app's data and iOS keeps apart, unless a capability spares it."""
        try:
            if not self._session.asked_for(spared_by):
                self._mobile(script, **arguments)
        except Fault as fault:
            if fault.lost:
                raise
            return [f"its {what} could not be cleared"]
        return []
