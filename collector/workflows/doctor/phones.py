"""`doctor`'s checks for iOS and Android: Node, Appium, its drivers, the SDKs, the devices and the app."""

import json
import re
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from ....store.errors import InputError
from ...config.settings import Config, SideConfig
from ...devices.appium import machine
from ...devices.appium.server import find_appium
from ...devices.factory import device_for
from .diagnosis import Diagnosis, gap, note, ok

DRIVERS = {"ios": "xcuitest", "android": "uiautomator2"}
# By Appium's major version: the oldest Node of each line that it runs on, and its drivers' names to install.
NODES = {4: [(22, 22), (24, 15), (26, 0)], 3: [(20, 19), (22, 12), (24, 0)]}
DRIVERS_FOR_3 = {"xcuitest": "xcuitest@12", "uiautomator2": "uiautomator2@8"}
START = {
    "ios": "Add a simulator in Xcode, under Window > Devices and Simulators.",
    "android": "Start an emulator with `emulator -avd NAME`, or plug in a phone with USB debugging on.",
}
WAKE = {
    "unauthorized": "Unlock the phone and accept its USB debugging prompt.",
    "no permissions": "Add your user to the plugdev group, then run `adb kill-server`.",
}


def phone_checks(config: Config, sides: Mapping[str, SideConfig]) -> Iterator[Diagnosis]:
    """With no side at all, what phones would need is shown as notes."""
    if not sides:
        verdicts = [*_appium(list(DRIVERS)), *(verdict for platform in DRIVERS for verdict in _platform(platform))]
        yield from (verdict.needed(False) for verdict in verdicts)
    phones = {name: side for name, side in sides.items() if side.platform in DRIVERS}
    if own := [side.platform or "" for side in phones.values() if side.server is None]:
        yield from _appium(list(dict.fromkeys(own)))
    for name, side in phones.items():
        yield from _side(name, side, config)


def _version(text: str) -> tuple[int, ...]:
    found = re.findall(r"(?m)^v?(\d+)\.(\d+)\.\d+", text)
    return tuple(map(int, found[-1])) if found else ()


def _suits(node: tuple[int, ...], appium: int) -> bool:
    oldest = NODES.get(appium)
    return not oldest or node >= oldest[-1] or any(node[:1] == line[:1] and node >= line for line in oldest)


def _appium(platforms: list[str]) -> Iterator[Diagnosis]:
    node = _version(machine.ask("node", "--version").output)
    get_node = "brew install node" if sys.platform == "darwin" else "Install the current LTS release from nodejs.org."
    shown = ".".join(map(str, node))
    if _suits(node, 3):
        yield ok("Node", shown)
    else:
        yield gap("Node", f"{shown} is too old for Appium" if node else "not installed, and Appium needs it", get_node)
    # Left to itself, npm installs the newest Appium, which older Nodes cannot run.
    get_appium = f"npm install -g appium{'@3' * (_suits(node, 3) and not _suits(node, 4))}"
    if not (program := find_appium()):
        yield gap("Appium", "not installed, and phones need it", get_appium)
        return
    ran = machine.ask(program, "--version")
    if not (version := _version(ran.output)) or not _suits(node, version[0]):
        yield gap("Appium", ran.problem or f"this version does not run on Node {shown}", get_appium)
        return
    if version < (2,):
        yield gap("Appium", "version 1 is too old", get_appium)
        return
    yield ok("Appium", f"{'.'.join(map(str, version))}, which `run` starts on loopback")
    ran = machine.ask(program, "driver", "list", "--installed", "--json")
    try:
        installed = json.loads(ran.output[ran.output.find("{") :])
    except ValueError:
        yield gap("Drivers", ran.problem or "Appium did not list them", "Run `appium driver list` to see why.")
        return
    for driver in (DRIVERS[platform] for platform in platforms):
        if driver in installed:
            yield ok("Driver", f"{driver} {installed[driver].get('version', '')}".strip())
        else:
            name = DRIVERS_FOR_3[driver] if version[0] == 3 else driver
            yield gap("Driver", f"{driver} is not installed", f"appium driver install {name}")


def _sdk(platform: str) -> Diagnosis:
    if platform == "ios":
        if not shutil.which("xcrun"):
            elsewhere = "iOS needs a Mac: set `server` to an Appium server on one, or to a device farm."
            return gap(
                "Xcode", "not installed", "Install Xcode from the App Store." if sys.platform == "darwin" else elsewhere
            )
        if machine.ask("xcrun", "--find", "simctl").code != 0:
            return gap(
                "Xcode",
                "only its command line tools are selected",
                "sudo xcode-select --switch /Applications/Xcode.app",
            )
        return ok("Xcode", "installed")
    adb, home = machine.find_adb(), machine.android_home()
    if not adb:
        usual = "$HOME/Library/Android/sdk" if sys.platform == "darwin" else "$HOME/Android/Sdk"
        return gap("Android SDK", "adb was not found", f'Install Android Studio, then: export ANDROID_HOME="{usual}"')
    if not home or not Path(home).is_dir():
        problem = "ANDROID_HOME does not name it, and Appium looks nowhere else"
        return gap("Android SDK", problem, f'export ANDROID_HOME="{Path(adb).resolve().parent.parent}"')
    return ok("Android SDK", home)


def _platform(platform: str) -> Iterator[Diagnosis]:
    yield (sdk := _sdk(platform))
    if sdk.status == "ok":
        yield _device(f"Device for {platform}", platform, "")[0]


def _device(subject: str, platform: str, udid: str) -> tuple[Diagnosis, machine.Handset | None]:
    found = machine.handsets(platform)
    handset = next((handset for handset in found if udid.lower() in ("", "auto", handset.udid.lower())), None)
    if handset is None and platform == "ios" and udid and not re.fullmatch(r"(?:\w+-){4}\w+", udid):
        return note(subject, f"{udid} is not a simulator, so it was not checked", "xcrun devicectl list devices"), None
    if handset is None:
        others = [other for other in found if other.ready or other.virtual]
        fix = f'To use {others[0].name}, set "appium:udid" = "{others[0].udid}"' if others else START[platform]
        return gap(subject, f"{udid} is not here" if udid else "there is none", fix), None
    if handset.ready:
        return ok(subject, str(handset)), handset
    if platform == "ios":  # Appium boots it
        return note(
            subject, f"{handset} is not booted, so its apps were not checked", f"xcrun simctl boot {handset.udid}"
        ), None
    return gap(subject, f"{handset} is {handset.state}", WAKE.get(handset.state, "adb reconnect offline")), None


def _side(name: str, side: SideConfig, config: Config) -> Iterator[Diagnosis]:
    from ...devices.appium.session import capabilities
    from ...devices.appium.wire import is_local, without_credentials

    platform, wanted = side.platform or "", capabilities(side, config.timing)
    if side.server:
        try:
            device_for(name, side, config.timing).check()
            yield ok(f"Appium for {name}", f"{without_credentials(side.server)} answers")
        except InputError as error:
            problem, _, fix = str(error).removeprefix(f"sides.{name}: ").partition(". ")
            yield gap(f"Appium for {name}", problem, fix).needed(not side.setup)
    if not is_local(side.server):
        return
    # A server on this machine may be a tunnel or a container, with tools and devices that cannot be seen from here.
    yield (sdk := _sdk(platform)).needed(side.server is None)
    if sdk.status != "ok" and not (platform == "android" and machine.find_adb()):
        return
    sure = side.server is None and not side.setup and "appium:avd" not in wanted
    verdict, handset = _device(f"Device for {name}", platform, str(wanted.get("appium:udid", "")))
    yield verdict.needed(sure)
    if handset and (side.app in machine.apps(handset, system=True) or "appium:app" in wanted):
        yield ok(f"App on {name}", side.app)
    elif handset:
        command = (
            f"xcrun simctl install {handset.udid} YOUR.app"
            if platform == "ios"
            else f"adb -s {handset.udid} install -r -t YOUR.apk"  # what Android Studio runs is marked as test-only
        )
        others = ", ".join(machine.apps(handset)[:5])
        yield gap(
            f"App on {name}", f"{side.app} is not installed{f' (these are: {others})' * bool(others)}", command
        ).needed(sure)
