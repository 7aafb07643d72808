"""The phones that this machine has, as `adb` and `xcrun simctl` report them."""

import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from ...config.commands import Ran, run_command

ASKING = 30  # seconds; the first call starts adb's own server


@dataclass
class Handset:
    platform: str
    udid: str
    name: str
    state: str  # "ready", or why not: "Shutdown", "unauthorized", "offline"
    virtual: bool

    @property
    def ready(self) -> bool:
        return self.state == "ready"

    def __str__(self) -> str:
        return f"{self.name} ({self.udid})"


def ask(*command: str, timeout: float = ASKING) -> Ran:
    return run_command(command, Path(), timeout)


def android_home() -> str:
    return os.environ.get("ANDROID_HOME") or os.environ.get("ANDROID_SDK_ROOT") or ""


def find_adb() -> str | None:
    """The SDK's own comes first, since it is the one that Appium uses."""
    home = android_home()
    return (shutil.which("adb", path=Path(home, "platform-tools")) if home else None) or shutil.which("adb")


def handsets(platform: str) -> list[Handset]:
    """Those that are ready come first. None, where the platform's tool is missing or fails."""
    found = _simulators() if platform == "ios" else _androids()
    return sorted(found, key=lambda handset: (not handset.ready, not handset.virtual))


def _androids() -> list[Handset]:
    listing = ask(adb, "devices", "-l").output if (adb := find_adb()) else ""
    found = []
    for serial, state, details in re.findall(
        r"(?m)^([^\s*]\S*)[ \t]+(no permissions|\w+)(.*)", listing.partition("attached")[2]
    ):
        model = re.search(r"model:(\S+)", details)
        name = model[1].replace("_", " ") if model else "Android"
        found.append(
            Handset("android", serial, name, "ready" if state == "device" else state, serial.startswith("emulator-"))
        )
    return found


def _simulators() -> list[Handset]:
    if not shutil.which("xcrun"):
        return []
    try:
        runtimes = json.loads(ask("xcrun", "simctl", "list", "devices", "--json").output)["devices"]
    except (ValueError, KeyError):
        return []
    versions = {name: match[1].split("-") for name in runtimes if (match := re.search(r"\.iOS-([\d-]+)$", name))}
    found = [
        Handset(
            "ios",
            device["udid"],
            f"{device['name']}, iOS {'.'.join(version)}",
            device["state"].replace("Booted", "ready"),
            True,
        )
        for runtime, version in sorted(versions.items(), key=lambda pair: [*map(int, pair[1])], reverse=True)
        for device in runtimes[runtime]
        if device.get("isAvailable", True)
    ]
    return sorted(found, key=lambda handset: "iPhone" not in handset.name)


def _adb(handset: Handset, *arguments: str, timeout: float = ASKING) -> Ran:
    return ask(find_adb() or "adb", "-s", handset.udid, *arguments, timeout=timeout)


def adb_shell(serial: str, words: list[str]) -> Ran:
    return ask(find_adb() or "adb", "-s", serial, "shell", *words)


def apps(handset: Handset, *, system: bool = False) -> list[str]:
    """The ids of the apps that someone installed, without Appium's own; with `system`, of all."""
    if handset.platform == "android":
        listing = _adb(handset, "shell", "pm", "list", "packages", *["-3"] * (not system)).output
        found = re.findall(r"(?m)^package:(\S+)", listing)
    else:  # an old-style property list, with its keys in alphabetical order
        listing = ask("xcrun", "simctl", "listapps", handset.udid).output
        pairs = re.findall(r'(?s)ApplicationType = (\w+);.*?CFBundleIdentifier = "?([^";]+)', listing)
        found = [id for kind, id in pairs if system or kind == "User"]
    return sorted(id for id in found if system or not re.search(r"^io\.appium\.|\.xctrunner$|\.test$", id))


def install(handset: Handset, package: Path, timeout: float) -> str:
    """Boots a simulator that needs it. Gives what went wrong, if anything."""
    if handset.platform == "android":
        ran = _adb(handset, "install", "-r", str(package), timeout=timeout)
        refusal = re.search(r"Failure \[.*", ran.output)  # older versions exit with 0 all the same
        return ran.problem or (refusal[0] if refusal else "")
    problem = "" if handset.ready else ask("xcrun", "simctl", "bootstatus", handset.udid, "-b", timeout=timeout).problem
    return problem or ask("xcrun", "simctl", "install", handset.udid, str(package), timeout=timeout).problem
