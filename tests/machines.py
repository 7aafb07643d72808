"""Stand-ins for `adb`, `xcrun`, `node` and `appium`, alone on the PATH. They answer as the real ones print."""

import json
import shlex
from pathlib import Path

from support import write

SIMULATOR = "6B0C54AC-4629-42FA-B9DA-ABBC39EF2027"
LISTING = "* daemon started successfully\nList of devices attached\n"
EMULATOR = "emulator-5554          device product:sdk_gphone64 model:sdk_gphone64_arm64 transport_id:1\n"


class Machine:
    def __init__(self, folder, monkeypatch):
        self.tools = folder / "sdk" / "platform-tools"
        self.log = write(folder / "calls", "")
        monkeypatch.setenv("PATH", str(self.tools))
        monkeypatch.setenv("ANDROID_HOME", str(self.tools.parent))
        monkeypatch.delenv("ANDROID_SDK_ROOT", raising=False)

    @property
    def calls(self):
        return self.log.read_text().splitlines()

    def tool(self, name, answers, before=""):
        """Answers are by a shell pattern of the arguments. Any other call fails."""
        arms = "".join(f"{k.replace(' ', chr(92) + ' ')}) printf %s {shlex.quote(v)};;\n" for k, v in answers.items())
        script = f'#!/bin/sh\necho "{name} $*" >> {shlex.quote(str(self.log))}\n{before}\n'
        script += f'case "$*" in\n{arms}*) exit 1;;\nesac\n'
        write(self.tools / name, script).chmod(0o755)

    def android(self, *apps, devices=EMULATOR, installing="Success"):
        own = "".join(f"package:{app}\r\n" for app in (*apps, "io.appium.settings"))
        self.tool(
            "adb",
            {
                "devices -l": LISTING + devices + "\n",
                "-s * shell pm list packages -3": own,
                "-s * shell pm list packages": own + "package:com.android.settings\r\n",
                "-s * install -r *.apk": installing,
            },
        )

    def ios(self, *apps, state="Booted"):
        def device(udid, name, state="Shutdown", available=True):
            return {"udid": udid, "name": name, "state": state, "isAvailable": available}

        runtime = "com.apple.CoreSimulator.SimRuntime."
        devices = {
            runtime + "watchOS-11-0": [device("watch", "Apple Watch", "Booted")],
            runtime + "iOS-9-3": [device("old", "iPhone 6")],
            runtime + "iOS-18-2": [device("pad", "iPad Air"), device(SIMULATOR, "iPhone 16", state)],
            runtime + "iOS-26-0": [device("gone", "iPhone 17", available=False)],
        }
        kinds = [("System", "com.apple.Maps"), ("User", "com.facebook.WebDriverAgentRunner.xctrunner")]
        entry = '    "{1}" =     {{\n        ApplicationType = {0};\n        CFBundleIdentifier = "{1}";\n    }};\n'
        listed = "".join(entry.format(*pair) for pair in [*kinds, *(("User", app) for app in apps)])
        answers = {
            "--find simctl": "/Applications/Xcode.app/Contents/Developer/usr/bin/simctl",
            "simctl list devices --json": json.dumps({"devices": devices}),
            f"simctl listapps {SIMULATOR}": f"{{\n{listed}}}\n",
            f"simctl bootstatus {SIMULATOR} -b": "",
            f"simctl install {SIMULATOR} *.app": "",
        }
        self.tool("xcrun", answers, before='[ "$2" != install ] || [ -x "$4/My Demo App" ] || exit 2')

    def appium(self, *drivers, node="v22.22.2", version="3.9.0"):
        self.tool("node", {"--version": node})
        listed = json.dumps({driver: {"version": "1.2.3", "installed": True} for driver in drivers})
        self.tool("appium", {"--version": version, "driver list --installed --json": listed})


def project_files(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file() and path.name != "calls"}
