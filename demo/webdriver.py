"""A handset behind the commands of Appium's two drivers, with the same names, answers and errors."""

import base64
import re
import uuid
from datetime import datetime
from typing import Any

from .catalog import APP_ID
from .handset import Handset
from .painting import SCALE

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"
MODELS = {"ios": ("Simulated iPhone", "18.0"), "android": ("Simulated Android phone", "15")}
KEYCODES = {66: "\n", 61: "\t", 67: "\b"}
ANDROID_PERMISSIONS = [f"android.permission.{name}" for name in ("ACCESS_FINE_LOCATION", "POST_NOTIFICATIONS")]

Body = dict[str, Any]


class Refusal(Exception):
    def __init__(self, status: int, error: str, message: str):
        super().__init__(message)
        self.status, self.error = status, error


class Driver(Handset):
    def __init__(self, platform: str):
        super().__init__(platform)
        self.session = ""
        self.capabilities: Body = {}  # as the latest session asked for them
        self.clipboard = ""  # in base64

    def open_session(self, body: Body) -> Body:
        asked = body.get("capabilities", {})
        self.capabilities = asked.get("alwaysMatch", {}) | (asked.get("firstMatch") or [{}])[0]
        self.session = str(uuid.uuid4())
        settings = (re.fullmatch(r"appium:settings\[(\w+)\]", name) for name in self.capabilities)
        self.settings = {setting[1]: self.capabilities[setting[0]] for setting in settings if setting}
        if self.capabilities.get("appium:noReset") is False:
            self.clear()
        if self.capabilities.get("appium:autoLaunch"):
            self.start()
        name, version = MODELS[self.platform]
        granted = {"platformName": self.platform, "deviceName": name, "platformVersion": version}
        return {"sessionId": self.session, "capabilities": granted}

    def command(self, method: str, path: list[str], body: Body) -> Any:
        """`path` is what follows the session's id."""
        match method, *path:
            case ("DELETE",):
                self.session = ""
            case "GET", "source":
                return self.source()
            case "GET", "screenshot":
                return base64.b64encode(self.screenshot()).decode()
            case "GET", "window", *_:
                unit = 1 if self.look.ios else SCALE
                return {"x": 0, "y": 0, "width": self.look.width * unit, "height": self.look.height * unit}
            case "POST", "actions":
                self._perform(body["actions"])
            case _, "appium", "settings":
                self.settings |= body.get("settings", {})
                return self.settings
            case "POST", "se", "log":
                return self.journal.read(body["type"])
            case _, "element", "active":
                if not self.focus:
                    raise Refusal(404, "no such element", "No element has the focus")
                return {ELEMENT: self.focus, "ELEMENT": self.focus}
            case "POST", "element", _, "clear":
                self.clear_field()
            case "POST", "element", _, "value":
                self.type(body.get("text") or "".join(body["value"]))
            case "POST", "back":
                self.back()
            case "POST", "url":
                self.follow(body["url"])
            case "GET", "orientation":
                return "LANDSCAPE" if self.landscape else "PORTRAIT"
            case "POST", "orientation":
                self.landscape = body["orientation"].upper() == "LANDSCAPE"
            case _, "alert", action:
                if self.dialog is None:
                    raise Refusal(404, "no such alert", "No alert is open")
                if action == "text":
                    return self.dialog.title
                choices = list(self.dialog.choices)
                if self.dialog.stacked:  # WebDriverAgent goes by place, and Android's server by id
                    self.answer(choices[-1 if (action == "accept") == self.look.ios else 0])
                else:
                    self.answer(choices[-1] if action == "accept" else "")
            case "POST", "execute", "sync":
                return self.mobile(body["script"].removeprefix("mobile:").strip(), (body["args"] or [{}])[0])
            case _:
                raise Refusal(404, "unknown command", f"There is no {method} /{'/'.join(path)}")
        return None

    def _perform(self, fingers: list[Body]) -> None:
        at = start = (0.0, 0.0)
        for stroke in fingers[0]["actions"] if len(fingers) == 1 else ():  # nothing in the shop can be pinched
            if stroke["type"] == "pointerMove":
                at = stroke["x"], stroke["y"]
            elif stroke["type"] == "pointerDown":
                start = at
            elif stroke["type"] == "pointerUp":
                self.touch(start, at)

    def mobile(self, name: str, arguments: Body) -> Any:
        if arguments.get("bundleId", arguments.get("appId", APP_ID)) != APP_ID:
            if name == "queryAppState":
                return 0
            raise Refusal(500, "unknown error", "That app is not installed")
        match self.platform, name:
            case (_, "activateApp") | ("ios", "launchApp") | ("android", "startActivity"):
                self.start()
            case _, "terminateApp":
                return self.stop()
            case _, "clearApp":
                self.clear()
            case "ios", "removeApp":
                self.clear()
                self.permissions.clear()
            case "ios", "simctl" if arguments["command"] == "privacy":
                self.permissions.clear()
            case "ios", "installApp" | "clearKeychains":
                pass
            case _, "setClipboard":
                self.clipboard = arguments["content"]
            case _, "getClipboard":
                return self.clipboard
            case _, "queryAppState":
                return self.app_state
            case _, "backgroundApp":
                self.in_front = self.in_front and arguments.get("seconds", -1) >= 0
            case _, "deepLink":
                self.follow(arguments["url"])
            case _, "getDeviceTime":
                return datetime.now(self.zone).astimezone(self.zone).isoformat(timespec="seconds")
            case _, "isKeyboardShown":
                return self.keyboard
            case _, "hideKeyboard":
                self.keyboard = False
            case "android", "pressKey":
                self.type(KEYCODES.get(arguments["keycode"], ""))
            case _:
                return self._setting(name, arguments)
        return None

    def _setting(self, name: str, arguments: Body) -> Any:
        match self.platform, name:
            case "ios", "getAppearance":
                return {"style": "dark" if self.dark else "light"}
            case "android", "getUiMode":
                return "yes" if self.dark else "no"
            case ("ios", "setAppearance") | ("android", "setUiMode"):
                self.dark = arguments.get("style", arguments.get("value")) in ("dark", "yes")
            case "android", "getConnectivity":
                return {"wifi": self.online, "data": self.online}
            case "android", "setConnectivity":
                self.online = arguments["wifi"] or arguments["data"]
            case "android", "getPermissions":
                return [p for p in ANDROID_PERMISSIONS if arguments["type"] == "requested" or self.permissions.get(p)]
            case "android", "changePermissions":
                self.permissions |= dict.fromkeys(arguments["permissions"], arguments["action"] == "grant")
                if arguments["action"] == "revoke":
                    self.stop()
            case "ios", "setPermission":
                self.permissions |= {service: state == "yes" for service, state in arguments["access"].items()}
            case ("ios", "setSimulatedLocation") | ("android", "setGeolocation"):
                self.location = arguments["latitude"], arguments["longitude"]
            case ("ios", "resetSimulatedLocation") | ("android", "resetGeolocation"):
                self.location = None
            case _:
                raise Refusal(405, "unknown method", f"Unsupported execute method 'mobile: {name}'")
        return None
