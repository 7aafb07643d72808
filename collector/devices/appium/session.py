"""One Appium session, kept alive while its twin works, and opened again once a case if it dies."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from appium.options.common import AppiumOptions
from appium.webdriver.webdriver import WebDriver
from selenium.common.exceptions import WebDriverException

from ....store.errors import InputError
from ...config.settings import SideConfig, Timing
from ..base import DeviceError
from .farms import farm_of, result_scripts
from .server import need_appium, own_server
from .wire import Fault, Wire, is_local

T = TypeVar("T")

# The session leaves the app alone. Only commands start, stop and clear it, so a new session cannot hide a crash.
HANDS_OFF = {"noReset": True, "autoLaunch": False, "forceAppLaunch": False, "shouldTerminateApp": False}
INSTALLING = ("appium:app", "appium:otherApps", "appium:fullReset", "appium:enforceAppInstall")
W3C = ("platformName", "browserName", "browserVersion", "acceptInsecureCerts", "proxy", "timeouts")
IDLE = 900  # seconds after which Appium ends a session that we left behind
HEARTBEAT = 30.0  # seconds; farms end an idle session after 90, whatever its capabilities say
BRIEF = 5.0  # seconds for what should be instant: a status, a goodbye, a restarted server
OLD = 1200  # seconds after which a remote session is not given another case, since grids and farms end long ones
IOS_DEPTH = 62  # levels; with more, XCUITest can fail on a deep screen
# For a tree that lacks the alert. WebDriverAgent's own choice is the last button, which is often "Don't Allow".
ALLOW = "**/XCUIElementTypeButton[`label BEGINSWITH 'Allow'`]"


def capabilities(config: SideConfig, timing: Timing) -> dict[str, Any]:
    """Ours, under the user's. The runner does its own settling, so the drivers' waits are off."""
    sooner = round(timing.device * 800)  # milliseconds: Appium gives up on a command before we do
    starting = round(
        timing.session * 800
    )  # the drivers' own 20 to 120 s are too short for a first build or a CI runner
    ours: dict[str, Any] = {**HANDS_OFF, "newCommandTimeout": IDLE}
    settings: dict[str, Any] = {"waitForIdleTimeout": 0}
    if config.platform == "ios":
        ours |= {"platformName": "iOS", "automationName": "XCUITest", "wdaConnectionTimeout": sooner}
        ours |= dict.fromkeys(("wdaLaunchTimeout", "simulatorStartupTimeout"), starting)
        ours |= {"showXcodeLog": True} if config.server is None else {}
        settings |= {"animationCoolOffTimeout": 0, "snapshotMaxDepth": IOS_DEPTH, "acceptAlertButtonSelector": ALLOW}
        # Only a session that starts the app itself needs this. Ours name no app, and follow what is in front.
        settings["respectSystemAlerts"] = True
    else:
        ours |= {"platformName": "Android", "automationName": "UiAutomator2", "uiautomator2ServerReadTimeout": sooner}
        ours |= {"appPackage": config.app, "adbExecTimeout": sooner}
        ours |= dict.fromkeys(("uiautomator2ServerInstallTimeout", "uiautomator2ServerLaunchTimeout"), starting)
        settings |= {"snapshotMaxDepth": 200, "trackScrollEvents": False, "enableMultiWindows": True}
    theirs = _prefixed(config.capabilities)
    if theirs.get("appium:app") or theirs.get("appium:fullReset"):
        # Under noReset both drivers skip the install, and yesterday's build would be tested in place of this one.
        # Android's also skips it where the version code is the same.
        ours |= {"noReset": False, "enforceAppInstall": True}
        ours |= {} if config.platform == "ios" else {"dontStopAppOnReset": True}
    chosen = theirs.get("appium:settings", {})
    ours |= {f"settings[{name}]": value for name, value in settings.items() if name not in chosen}
    return _prefixed(ours) | theirs


def _prefixed(given: dict[str, Any]) -> dict[str, Any]:
    """Appium takes a capability with its prefix, or without it inside `appium:options`."""
    flat = {name: value for name, value in given.items() if name != "appium:options"} | given.get("appium:options", {})
    return {name if ":" in name or name in W3C else f"appium:{name}": value for name, value in flat.items()}


class Session:
    def __init__(self, name: str, config: SideConfig, timing: Timing, app_survived: Callable[[], bool]):
        self.name, self.config, self.timing, self._app_survived = name, config, timing, app_survived
        self.wanted = capabilities(config, timing)
        self.granted: dict[str, Any] = {}
        self.farm = farm_of(config)
        self.spent = False  # the next case gets a new one
        self.pristine = False  # a farm has just installed the app, and it has not been started
        self.in_use = False  # the app is running, in a state that a case depends on
        self.may_reconnect = True
        self.server_gone = False  # so the device is not to blame
        self._driver: WebDriver | None = None
        self._wire: Wire | None = None
        self._unsupported: set[str] = set()
        self._turn = threading.RLock()  # the heartbeat never cuts in on a command
        self._closed = threading.Event()
        self._used = self._born = 0.0

    def check(self) -> None:
        if self.config.server is None:
            need_appium(self.name)
            return
        wire = Wire(self.config.server, self.config, min(self.timing.device, 3 * BRIEF))
        try:
            wire._request("GET", f"{wire.server}/status")
        except Fault as fault:
            if fault.cause in ("unsent", "cut", "hung") and not fault.code.startswith("HTTP"):
                raise InputError(
                    f"sides.{self.name}: the Appium server at {wire.server} cannot be reached. {fault} Start it with "
                    "`appium --address 127.0.0.1`, correct `server`, or leave `server` out to have one started."
                ) from None
        finally:
            wire.close()  # type: ignore[no-untyped-call]

    def open(self) -> None:
        self._closed = closed = threading.Event()
        self.in_use, self.may_reconnect = False, True
        try:
            self._connect(self.wanted)
        except Fault as fault:
            fix = " Check `username` and `access_key`." * (fault.code in ("HTTP 401", "HTTP 403"))
            fix += " Check whether `server` should end in /wd/hub." * (fault.cause == "unsupported")
            raise DeviceError(f"{fault}{fix}", fault.reason, lost=True) from None
        threading.Thread(target=self._keep_alive, args=(closed,), daemon=True).start()

    def _connect(self, wanted: dict[str, Any]) -> None:
        self._quit()
        wire = Wire(self.config.server or own_server.join(self, self.name), self.config, self.timing.session)
        try:
            driver = WebDriver(wire, options=AppiumOptions().load_capabilities(wanted))
        except WebDriverException:
            raise Fault(f"{wire.server} did not answer as a WebDriver server does.", "unsupported") from None
        except Fault as fault:
            self.server_gone = fault.code == "unreachable"
            raise
        wire.client_config.timeout = self.timing.device
        self._driver, self._wire, self.server_gone = driver, wire, False
        self.granted, self._used = _prefixed(driver.caps or {}), time.monotonic()
        self._born, self.spent, self.pristine = self._used, False, bool(self.farm and wanted.get("appium:app"))
        if self._closed.is_set():  # closed from another thread while it was starting
            self.close()

    def close(self) -> None:
        self._closed.set()
        self._quit()
        own_server.leave(self)

    def _quit(self) -> None:
        driver, wire, self._driver = self._driver, self._wire, None
        if driver and wire:
            wire.client_config.timeout = min(self.timing.device, BRIEF)
            with suppress(Fault, WebDriverException):
                driver.quit()

    def _keep_alive(self, closed: threading.Event) -> None:
        pause = min(HEARTBEAT, float(self.wanted["appium:newCommandTimeout"] or IDLE) / 3)
        while not closed.wait(pause):
            if time.monotonic() - self._used >= pause:
                with suppress(DeviceError):
                    self.send(lambda driver: driver.get_window_rect())

    def send(self, command: Callable[[WebDriver], T], *, secret: str = "") -> T:
        """Send it once. `secret` is kept out of the server's log and out of errors."""
        with self._turn:
            driver, wire = self._driver, self._wire
            if driver is None or wire is None:
                raise DeviceError("The session has ended.", lost=True)
            wire.hide("hidden", [secret])
            wire.sensitive = bool(secret)
            try:
                return command(driver)
            except (WebDriverException, KeyError, TypeError, AttributeError, ValueError):
                raise Fault("The server's answer was not what WebDriver specifies.", "refused") from None
            finally:
                wire.sensitive, self._used = False, time.monotonic()

    def aside(self, command: Callable[[WebDriver], T]) -> T | None:
        """Send what a case can do without, such as a request for logs. None if it fails."""
        with self._turn, suppress(DeviceError):
            if wire := self._wire:
                wire.client_config.timeout = min(self.timing.device, 3 * BRIEF)
                try:
                    return self.send(command)
                finally:
                    wire.client_config.timeout = self.timing.device
        return None

    def ask(self, command: Callable[[WebDriver], T]) -> T:
        """Send what is safe to send twice: a read, or a setting."""
        deadline, tried_again = time.monotonic() + self.timing.deadline, False
        while True:
            try:
                return self.send(command)
            except Fault as fault:
                if fault.cause == "busy" and time.monotonic() < deadline:
                    time.sleep(0.2)
                elif fault.cause == "cut" and not tried_again:
                    tried_again = True
                else:
                    self.reconnect(fault)

    def mobile(self, name: str, **arguments: Any) -> Any:
        """A `mobile:` command that is safe to send twice. One that the server lacks is asked for only once."""
        if name in self._unsupported:
            raise Fault(f"The server has no `mobile: {name}`.", "unsupported")
        try:
            return self.ask(lambda driver: driver.execute_script(f"mobile: {name}", arguments))
        except Fault as fault:
            if fault.cause == "unsupported":
                self._unsupported.add(name)
            raise

    def reconnect(self, fault: Fault) -> None:
        """Open a new session on the app as it stands. A fault that this would not cure is raised again."""
        if fault.cause not in ("unsent", "cut"):
            raise fault
        self.server_gone = fault.code == "unreachable"
        if not self.may_reconnect or self._closed.is_set():
            raise DeviceError(f"The session was lost for the second time in this case. {fault}", lost=True)
        self.may_reconnect, wanted = False, self.wanted
        if self.in_use:
            if not is_local(self.config.server) and not self.asked_for("udid"):  # a farm would give another phone
                raise DeviceError(f"The session was lost. {fault}", lost=True)
            wanted = {name: value for name, value in wanted.items() if name not in INSTALLING} | _prefixed(HANDS_OFF)
            wanted |= {"appium:udid": self.udid} if self.udid else {}
        deadline = time.monotonic() + min(BRIEF, self.timing.device)
        while True:
            try:
                self._connect(wanted)
                break
            except Fault as again:
                if again.cause not in ("unsent", "cut") or time.monotonic() > deadline or self._closed.wait(0.25):
                    raise DeviceError(f"{fault} A new session did not start either: {again}", lost=True) from None
        if self.in_use and not self._app_survived():  # whatever ended the session may have ended the app
            raise DeviceError(f"The session was lost, and the app had stopped by the next. {fault}", lost=True)

    def start_afresh(self) -> None:
        """Let a new session reset and launch the app, for a server that has no commands for it."""
        app = {"bundleId" if self.config.platform == "ios" else "appPackage": self.config.app}
        hands_on = _prefixed({name: not value for name, value in HANDS_OFF.items()} | app)
        self.renew(hands_on | _prefixed(self.config.capabilities))

    def renew(self, more: dict[str, Any] | None = None) -> None:
        try:
            self._connect(self.wanted | (more or {}))
        except Fault as fault:
            raise DeviceError(str(fault), fault.reason, lost=True) from None

    def finish(self, title: str, *, passed: bool) -> None:
        """A farm keeps one name, result and video for each session, so there each case has its own."""
        for script in result_scripts(self.farm, title, passed=passed):
            self.aside(partial(WebDriver.execute_script, script=script))
        self.spent = bool(self.farm) or (not is_local(self.config.server) and time.monotonic() - self._born > OLD)

    @property
    def id(self) -> str:
        return str(self._driver and self._driver.session_id)

    @property
    def udid(self) -> str:
        udid = self.granted.get("appium:deviceUDID") or self.granted.get("appium:udid")
        return str(udid or self.wanted.get("appium:udid", ""))

    def asked_for(self, name: str) -> Any:
        """A capability as the user gave it."""
        return _prefixed(self.config.capabilities).get(f"appium:{name}")
