"""Conditions that a case puts a phone in. Each notes how things stood first, so that it can be undone."""

import base64
from collections.abc import Callable
from contextlib import suppress

from ..base import TEXT_SIZES, DeviceError, language, launch_arguments, place, time_zone
from .app import InstalledApp
from .session import Session
from .wire import Fault

ANDROID_PERMISSIONS = {
    "location": ("ACCESS_FINE_LOCATION", "ACCESS_COARSE_LOCATION"),
    "microphone": ("RECORD_AUDIO",),
    "notifications": ("POST_NOTIFICATIONS",),
    "contacts": ("READ_CONTACTS", "WRITE_CONTACTS"),
    "calendar": ("READ_CALENDAR", "WRITE_CALENDAR"),
    "photos": ("READ_MEDIA_IMAGES", "READ_EXTERNAL_STORAGE"),
    "storage": ("READ_EXTERNAL_STORAGE", "WRITE_EXTERNAL_STORAGE"),
    "bluetooth": ("BLUETOOTH_CONNECT", "BLUETOOTH_SCAN"),
}
SYNONYMS = {"notification": "notifications", "mic": "microphone", "photo": "photos", "gps": "location"}
IOS_TEXT_SIZES = {
    "small": "extra-small",
    "default": "large",
    "large": "extra-extra-extra-large",
    "largest": "accessibility-extra-large",
}
FINGERS = {"pass": 1, "fail": 9}  # an emulator's; the first has to be enrolled in its settings


class Conditions:
    def __init__(self, session: Session, installed: InstalledApp):
        self._session, self._installed, self._shell = session, installed, installed.shell
        self._mobile, self._app, self._ios = session.mobile, session.config.app, session.config.platform == "ios"
        self.undo: dict[str, Callable[[], object]] = {}  # the first for each name leads back to how the case began

    def offline(self, on: bool) -> None:
        if self._ios:
            if on:
                raise DeviceError("Appium cannot take an iPhone offline.", "needs_person")
            return
        before = self._mobile("getConnectivity", services=["wifi", "data"])
        self.undo.setdefault("the network", lambda: self._mobile("setConnectivity", **before))
        self._mobile("setConnectivity", wifi=not on, data=not on)

    def dark_mode(self, on: bool) -> None:
        if self._ios:
            style = "dark" if self._mobile("getAppearance").get("style") == "dark" else "light"
            self.undo.setdefault("dark mode", lambda: self._mobile("setAppearance", style=style))
            self._mobile("setAppearance", style="dark" if on else "light")
        else:
            night = self._mobile("getUiMode", mode="night")
            self.undo.setdefault("dark mode", lambda: self._mobile("setUiMode", mode="night", value=night))
            self._mobile("setUiMode", mode="night", value="yes" if on else "no")

    def permission(self, name: str, *, granted: bool) -> None:
        name = SYNONYMS.get(name, name)
        if self._ios:

            def allow(state: str) -> None:
                self._mobile("setPermission", bundleId=self._app, access={name: state})

            allow("yes" if granted else "no")
            self.undo.setdefault(f"the {name} permission", lambda: allow("unset"))
            return
        known = ANDROID_PERMISSIONS.get(name, (name.rpartition(".")[2].upper(),))
        requested, held = (
            self._mobile("getPermissions", type=t, appPackage=self._app) for t in ("requested", "granted")
        )
        if not (permissions := [full for full in requested if full.rpartition(".")[2] in known]):
            raise DeviceError(f"The app does not ask for a {name} permission.", "precondition_unmet")

        def change(permission: str, grant: bool) -> None:
            action = "grant" if grant else "revoke"
            self._mobile("changePermissions", permissions=[permission], appPackage=self._app, action=action)

        self.undo.setdefault(f"the {name} permission", lambda: [change(p, p in held) for p in permissions])  # type: ignore[func-returns-value]
        for permission in permissions:
            change(permission, granted)

    def location(self, value: str) -> None:
        latitude, longitude = place(value)
        if self._ios:
            self._mobile("setSimulatedLocation", latitude=latitude, longitude=longitude)
            self.undo.setdefault("the location", lambda: self._mobile("resetSimulatedLocation"))
            return
        before = None
        with suppress(Fault):
            before = self._mobile("getGeolocation")
        self._mobile("setGeolocation", latitude=latitude, longitude=longitude)

        def go_back() -> None:
            try:
                self._mobile("resetGeolocation")
            except Fault:  # an emulator has no true place to return to
                if not before:
                    raise
                self._mobile("setGeolocation", latitude=before["latitude"], longitude=before["longitude"])

        self.undo.setdefault("the location", go_back)

    def copy(self, text: str) -> None:
        def put(content: str) -> None:
            order = {"content": base64.b64encode(content.encode()).decode(), "contentType": "plaintext"}
            self._session.send(lambda driver: driver.execute_script("mobile: setClipboard", order), secret=content)

        put(text)
        self.undo.setdefault("the clipboard", lambda: put(" "))  # Android takes no empty one

    def biometrics(self, outcome: str) -> None:
        if not self._ios:
            if outcome in FINGERS:
                self._mobile("fingerprint", fingerprintId=FINGERS[outcome])
        elif outcome in FINGERS:
            for sensor in ("faceId", "touchId"):  # a simulator has one of them, and does not say which
                self._mobile("sendBiometricMatch", type=sensor, match=outcome == "pass")
        elif not self._mobile("isBiometricEnrolled"):
            self._mobile("enrollBiometric", isEnabled=True)
            self.undo.setdefault("biometrics", lambda: self._mobile("enrollBiometric", isEnabled=False))

    def text_size(self, size: str) -> None:
        if self._ios:
            before = self._mobile("contentSize")
            self.undo.setdefault("the text size", lambda: self._mobile("setContentSize", size=before))
            self._mobile("setContentSize", size=IOS_TEXT_SIZES[size])
        else:
            before = self._shell("settings", "get", "system", "font_scale").replace("null", "1.0")
            self._set("the text size", ("settings", "put", "system", "font_scale"), str(TEXT_SIZES[size]), before)

    def language(self, text: str) -> None:
        tag = language(text)
        if self._ios:
            self._launch_with(language=tag, locale=tag.replace("-", "_"))
        else:
            self._set("the language", ("cmd", "locale", "set-app-locales", self._app, "--locales"), tag, "")

    def time_zone(self, name: str) -> None:
        zone = time_zone(name).key
        if self._ios:
            self._launch_with(appTimeZone=zone)
        else:
            before = self._shell("getprop", "persist.sys.timezone") or "GMT"
            self._set("the time zone", ("cmd", "alarm", "set-timezone"), zone, before)

    def arguments(self, text: str) -> None:
        self._launch_with(arguments=launch_arguments(text))

    def _launch_with(self, **options: object) -> None:
        self._installed.for_the_case |= options
        self.undo.setdefault("the launch options", self._installed.for_the_case.clear)

    def _set(self, what: str, command: tuple[str, ...], value: str, before: str) -> None:
        if complaint := self._shell(*command, value):  # these print nothing when they work, and may exit with 0 if not
            raise Fault(complaint, "refused")
        self.undo.setdefault(what, lambda: self._shell(*command, before))

    def restore(self) -> list[str]:
        """Undo everything, last first. Gives what could not be; after a lost session, the rest waits for the next."""
        left = []
        for name, undo in reversed(list(self.undo.items())):
            try:
                undo()
            except Fault as fault:
                if fault.lost:
                    raise
                left.append(name)
            del self.undo[name]
        return left
