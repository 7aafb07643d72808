"""A real Appium server with its real drivers, and demo phones standing in for the device side.

The iPhone answers as WebDriverAgent does. The Android phone answers as the UiAutomator2 server does, and behind
a stand-in `adb`. This shows what Appium sends and reports, and not how a real phone reacts.
"""

import os
import shlex
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer
from types import SimpleNamespace

from support import NODE_MODULES, write

from twinrun.collector.config.commands import end
from twinrun.demo.catalog import APP_ID
from twinrun.demo.phones import DemoPhone, serving

# It hands each command to the phone, and prints the answer. `am instrument` lives as long as the phone's server.
ADB = """#!/bin/bash
while [[ $1 == -[Ps] ]]; do shift 2; done
exec 3<>/dev/tcp/127.0.0.1/{port}
printf '%s\\n' "$*" >&3
exec cat <&3
"""
WDA_APPS = {"activate": "activateApp", "terminate": "terminateApp", "state": "queryAppState"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Agent(DemoPhone):
    """WebDriverAgent."""

    def route(self, method, path, body):
        match path:
            case ["status"]:
                return {"ready": True, "build": {}, "os": {"version": "18.0"}}
            case ["screenshot"] | ["source"]:
                return self.command(method, path, body)
            case ["wda", "homescreen"]:
                return self.mobile("backgroundApp", {})
            case ["wda", "device", "appearance"]:
                return self.mobile("setAppearance", {"style": body["name"]})
        return super().route(method, path, body)

    def command(self, method, path, body):
        match path:
            case ["wda", "apps", verb] if verb in WDA_APPS:
                return self.mobile(WDA_APPS[verb], body)
            case ["wda", "apps", "launch"]:
                self.launched_with = body
                return self.start()
            case ["wda", "setPasteboard" | "getPasteboard" as verb]:
                return self.mobile(verb.replace("Pasteboard", "Clipboard"), body)
            case ["wda", "device", "info"]:
                return {"userInterfaceStyle": "dark" if self.dark else "light"}
            case ["wda", "keyboard", "dismiss"]:
                return self.mobile("hideKeyboard", body)
        return super().command(method, path, body)


class Instrumented(DemoPhone):
    """The UiAutomator2 server, which `am instrument` starts, and the shell of the device that it is on."""

    def __init__(self):
        super().__init__("android")
        self.port, self.shell_log, self._running = free_port(), [], ExitStack()

    def command(self, method, path, body):
        match path:
            case ["appium", "device", "pixel_ratio"]:
                return 2
            case ["appium", "device", "system_bars"]:
                return {"statusBar": 60}
            case ["appium", "device", "info"]:
                return {"apiVersion": "34", "platformVersion": "14", "model": "Stand-in", "displayDensity": 320}
            case ["appium", "device", "press_keycode"]:
                return self.mobile("pressKey", body)
        return super().command(method, path, body)

    def die(self):
        """The server's process ends. The app is untouched."""
        self.drop_session()
        self._running.close()

    def adb(self, line):
        said = line.makefile(encoding="utf-8").readline().strip()
        self.shell_log.append(said)
        if said.startswith("logcat -v"):
            with line, suppress(OSError):
                line.sendall(b"--------- beginning of main\n")
                self._reader = line
                while self._reader is line:
                    line.sendall("".join(f"{entry['message']}\n" for entry in self.journal.read("logcat")).encode())
                    time.sleep(0.02)
        elif said.startswith("shell am instrument"):
            self.die()
            self._running.enter_context(line)
            self._running.enter_context(serving(self, self.port))
            line.sendall(b"INSTRUMENTATION_STATUS_CODE: 1\n")
        else:
            with line:
                line.sendall(f"{self._shell(said) or ''}\n".encode())

    def _shell(self, said):
        activity = f"{APP_ID}/.Main"
        match said.removeprefix("shell ").split():
            case ["devices", *_]:
                return "List of devices attached\nstandin-1\tdevice"
            case ["forward", "--remove", _]:
                self.die()
            case ["getprop", name]:
                return {"ro.build.version.sdk": "34", "ro.build.version.release": "14"}.get(name)
            case ["echo", word]:
                return word
            case ["ps", "--help"]:
                return "-A"
            case ["ps", *_]:
                return "USER PID PPID VSZ RSS WCHAN ADDR S NAME"
            case ["cmd", "package", "list", *_] | ["pm", "path", *_]:
                return f"package:{APP_ID}"
            case ["cmd", "package", "resolve-activity", *_]:
                return activity
            case ["am", "start" | "start-activity", *rest] if "-d" in rest:
                self.follow(shlex.split(rest[rest.index("-d") + 1])[0])
                return "Status: ok"
            case ["am", "start" | "start-activity", *rest] if activity in rest:
                self.start()
                return "Status: ok"
            case ["am", "force-stop", app] if app == APP_ID:
                self.stop()
            case ["pm", "clear", app] if app == APP_ID:
                self.clear()
                return "Success"
            case ["input", "keyevent", "3"]:
                self.in_front = False
            case ["cmd", "uimode", "night", *value]:
                self.dark = value == ["yes"] if value else self.dark
                return f"Night mode: {'yes' if self.dark else 'no'}"
            case ["dumpsys", "window", *_]:
                return f"mFocusedApp=ActivityRecord{{1 u0 {self.app_in_front}/.Main t1}}"
            case ["dumpsys", "input_method"]:
                shown = str(self.keyboard).lower()
                return f"mInputShown={shown} mIsInputViewShown={shown}"
            case ["dumpsys", "activity", "processes"] if self.shop:
                return f"ProcessRecord{{a1 {1000 + self.launches}:{APP_ID}/u0a1}}"
        return None


@contextmanager
def devices(folder):
    """Both phones, with the environment in which Appium finds them."""
    android = Instrumented()

    class Adb(BaseRequestHandler):
        def handle(self):
            android.adb(self.request.dup())

    class Server(ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 64
        shutdown_request = ThreadingTCPServer.close_request  # the copy stays open

    with serving(Agent("ios")) as ios, Server(("127.0.0.1", 0), Adb) as adb:
        threading.Thread(target=adb.serve_forever, args=(0.02,), daemon=True).start()
        write(folder / "sdk/platform-tools/adb", ADB.format(port=adb.server_address[1])).chmod(0o755)
        environment = {"ANDROID_HOME": str(folder / "sdk"), "APPIUM_HOME": str(NODE_MODULES.parent)}
        try:
            yield SimpleNamespace(ios=ios, android=android, environment=environment)
        finally:
            adb.shutdown()
            android.die()
            android._reader = None


@contextmanager
def appium(folder):
    """The devices behind a server that logs all it can."""
    port, log = free_port(), folder / "appium.log"
    command = [NODE_MODULES / ".bin/appium", "--address", "127.0.0.1", "--port", str(port), "--log-level", "debug"]
    with devices(folder) as rig, log.open("wb") as output:
        process = subprocess.Popen(
            command, env=os.environ | rig.environment, stdout=output, stderr=output, start_new_session=True
        )
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port), 1):
                    break
                time.sleep(0.1)
            assert process.poll() is None, log.read_text()
            rig.url, rig.log = f"http://127.0.0.1:{port}", log
            yield rig
        finally:
            end(process)


def config(rig, more="", *, server=True):
    address = f'server = "{rig.url}"' if server else ""
    return write(
        "twinrun.toml",
        f"""{more}
[timing]
quiet = 0.01
change = 0.05
patience = 0.05
appear = 20
[sides.ios]
platform = "ios"
app = "{APP_ID}"
{address}
[sides.ios.capabilities]
"appium:udid" = "standin"
"appium:platformVersion" = "18.0"
"appium:webDriverAgentUrl" = "{rig.ios.url}"
[sides.android]
platform = "android"
app = "{APP_ID}"
{address}
[sides.android.capabilities]
"appium:udid" = "standin-1"
"appium:systemPort" = {rig.android.port}
"appium:skipServerInstallation" = true
"appium:skipDeviceInitialization" = true
"appium:skipUnlock" = true
""",
    )
