"""The files of a new project. Nothing that is already there is ever overwritten."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from ....store.errors import InputError
from ...config.settings import SideConfig, Timing
from ...devices.appium import machine

CONFIG = """\
# What twinrun runs, and where. Paths are relative to this file. `twinrun doctor` checks it.

cases = ["cases"]  # files and folders: Markdown, YAML, CSV, XLSX, Gherkin, XMind, FreeMind
pack = {pack}  # what twinrun should know about the app

# One side is judged alone. Two are run in step and compared as well.
{sides}
# Values that steps use as {{user}} and {{password}}. A secret is read from the environment and never stored.
# [variables]
# user = "bob@example.com"
# [secrets]
# password = {{ env = "APP_PASSWORD" }}

# `twinrun explore` needs no cases. By default it submits nothing, and leaves alone what may delete, pay or send.
# [explore]
# start = ['Type "{{user}}" into "Email"', 'Type "{{password}}" into "Password"', 'Tap "Log in"']
# submit = true  # for a test backend: forms, switches and dialogs too

# Claude carries out and judges the steps that are free prose. It needs ANTHROPIC_API_KEY.
# Without this table no model is called, and such steps are blocked.
# [model]
# max_cost_usd = 5
"""

CASE = """\
# The app starts

1. Expect: "{text}" is shown

<!-- Add steps like these. Text in quotes is matched on the screen, with no model.

2. Type "backpack" into "Search"
3. Tap "Go"
   - Expect: "1 result" is shown and "Nothing found" is not shown
-->
"""
NO_TEXT = "Put here some text from the first screen"

PACK = """\
# How the app works, for every case. All of it is optional.
apps: {apps}

# Steps that a case or a precondition calls by name, as in "1. Sign in".
# flows:
#   sign in:
#     - Type "{{user}}" into "Email"
#     - Type "{{password}}" into "Password"
#     - Tap "Log in"

# Differences between the sides that are meant.
# expected:
#   - text: Apple Pay
#     reason: Only iOS has it.

# Values that change from run to run, as regular expressions.
# dynamic:
#   order number: 'ORD-\\d+'
"""


@dataclass
class NewSide:
    name: str
    platform: str
    target: str = ""  # the app's id or the address; without one, the side is written as a comment
    handset: machine.Handset | None = None
    candidates: list[str] = field(default_factory=list)

    def table(self) -> str:
        lines = [f"[sides.{self.name}]", f'platform = "{self.platform}"']
        if self.platform == "web":
            lines += [f"url = {_quoted(self.target or 'http://127.0.0.1:8000/')}"]
            lines += ["# viewport = [1280, 800]  # by default a phone's: [390, 844]"] * bool(self.target)
        else:
            lines += [f"app = {_quoted(self.target or 'com.example.app')}  # its data are cleared before each case"]
            lines += ['# server = "http://127.0.0.1:4723"  # by default `run` starts Appium itself'] * bool(self.target)
        if self.handset:
            lines += [f"[sides.{self.name}.capabilities]  # passed to Appium as they are"]
            lines += [f'"appium:udid" = {_quoted(self.handset.udid)}  # {self.handset.name}']
        return "".join(f"{'' if self.target else '# '}{line}\n" for line in lines)

    def summary(self) -> str:
        if self.target:
            return f"Side {self.name}: {self.target}{f' on {self.handset}' if self.handset else ''}"
        found = f"has {', '.join(self.candidates)}" if self.candidates else "has no app of yours"
        return f"{self.handset} {found}. Remove the # from [sides.{self.name}] and name the app there."


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def web_sides(urls: Sequence[str]) -> list[NewSide]:
    names = ["web"] if len(urls) == 1 else ["original", "port"]
    return [NewSide(name, "web", _address(url)) for name, url in zip(names, urls, strict=False)]


def _address(url: str) -> str:
    if "://" not in url and Path(url).is_file():
        return Path(url).resolve().as_uri()
    local = re.match(r"localhost\b|[\d.]+(?:[:/]|$)", url)
    url = url if "://" in url else f"{'http' if local else 'https'}://{url}"
    if not re.fullmatch(r"https?://[^\s/@]+(?:/\S*)?|file://.+", url):
        raise InputError("--url needs a web address with no password in it, such as http://127.0.0.1:8000/.")
    return url


def phone_side(platform: str, app: str = "") -> NewSide | None:
    """An app is chosen unasked only where it is the one app on a virtual device, since a run clears its data."""
    ready = [handset for handset in machine.handsets(platform) if handset.ready]
    if app:
        holder = next((handset for handset in ready if app in machine.apps(handset, system=True)), None)
        return NewSide(platform, platform, app, holder or next(iter(ready), None))
    if not ready:
        return None
    found = machine.apps(ready[0])
    return NewSide(platform, platform, found[0] if len(found) == 1 and ready[0].virtual else "", ready[0], found[:8])


def config_text(sides: Sequence[NewSide], pack: str) -> str:
    shown = sides or [NewSide("ios", "ios"), NewSide("android", "android"), NewSide("web", "web")]
    return CONFIG.format(pack=_quoted(pack), sides="\n".join(side.table() for side in shown))


def first_text(side: NewSide) -> str:
    """Large text on a web app's first screen, so that the first case is a true one. Empty if it cannot be had."""
    from ...devices.base import DeviceError
    from ...devices.factory import device_for
    from ...screens.elements import Unreadable
    from ...screens.readers.source import read_screen

    device = device_for(side.name, SideConfig(platform="web", url=side.target), Timing(device=15))
    try:
        device.check()
        device.open()
        device.reset()
        elements = read_screen(device.source()).content
    except (DeviceError, InputError, Unreadable):
        return ""
    finally:
        device.close()
    plain = [e for e in elements if e.role != "field" and re.fullmatch(r"[^\W\d_][^\d\"{}*`\\<&\n]{2,50}", e.text)]
    return max(plain[:10], key=lambda element: element.box.height).text if plain else ""


def project_files(sides: Sequence[NewSide], text: str) -> dict[str, str]:
    targets = [side.target for side in sides if side.target]
    name = (urlsplit(targets[0]).hostname or targets[0].rpartition(".")[2]) if targets else ""
    pack = f"packs/{name.lower() if name.isalpha() and name not in ('localhost', 'ios', 'android', 'html') else 'app'}"
    return {
        "twinrun.toml": config_text(sides, pack),
        ".gitignore": "/twinrun.db*\n/twinrun-report/\n",  # they hold the app's screens
        "cases/first.md": CASE.format(text=text or NO_TEXT),
        f"{pack}/pack.yaml": PACK.format(apps=json.dumps(list(dict.fromkeys(targets)))),
    }


def write_new(folder: Path, files: Mapping[str, str]) -> list[str]:
    """Gives a line for each file, saying whether it was written or kept."""
    said = []
    for name, text in files.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(text)
            said.append(f"Wrote {path}")
        except FileExistsError:
            said.append(f"Kept  {path}, which was already there")
    return said
