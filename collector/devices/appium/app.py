"""The app under test on a phone: starting, stopping and clearing it with whatever the server offers."""

import re
from contextlib import suppress

from ....store.records import AppState
from .session import Session
from .wire import Fault

NOT_INSTALLED, NOT_RUNNING, IN_FRONT = 0, 1, 4
NEVER_CLEARS = re.compile("simulator|CLEAR_APP_USER_DATA", re.IGNORECASE)  # an iPhone, and some makers' Android


class InstalledApp:
    def __init__(self, session: Session):
        self._session, self._mobile, self.id = session, session.mobile, session.config.app
        self._ios = session.config.platform == "ios"
        self._named = {"bundleId" if self._ios else "appId": self.id}
        self._cannot_clear = "its capabilities say noReset" if session.asked_for("noReset") else ""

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

    def start(self) -> None:
        """With the launch options that the driver would have used, had it been left to start the app."""
        asked = self._session.asked_for
        if self._ios:
            given = asked("processArguments") if isinstance(asked("processArguments"), dict) else {}
            arguments = list(given.get("args", []))
            arguments += ["-AppleLanguages", f"({asked('language')})"] if asked("language") else []
            arguments += ["-AppleLocale", asked("locale")] if asked("locale") else []
            options = {"arguments": arguments, "environment": given.get("env", {})}
            if any(options.values()) and self._tried("launchApp", **self._named, **options):
                return
        elif asked("appActivity"):
            if self._tried("startActivity", component=f"{self.id}/{asked('appActivity')}", wait=True):
                return
        self.bring_to_front()

    def reset(self) -> str:
        """Start from a clean state. Gives the reason when the app's data had to be kept."""
        stopped = self.stop()
        if not self._cannot_clear:
            try:
                self._mobile("clearApp", **self._named)
            except Fault as fault:
                # A passing fault must not leave the last case's data in every later one.
                if fault.cause != "unsupported" and not NEVER_CLEARS.search(str(fault)):
                    raise
                self._cannot_clear = "the device cannot clear them"
        if self._cannot_clear and not stopped:
            self._session.start_afresh()
            return self._cannot_clear
        if self._session.asked_for("autoGrantPermissions") and not self._ios:  # clearing took them away
            with suppress(Fault):
                self._mobile("changePermissions", permissions="all", appPackage=self.id, action="grant")
        self.start()
        return self._cannot_clear
