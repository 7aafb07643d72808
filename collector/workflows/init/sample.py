"""Sauce Labs' My Demo App on a simulator and an emulator: two separate native codebases, and five cases for both."""

import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ....store.errors import InputError
from ...config.http import FAULTS, client_for
from ...config.packs import SHIPPED
from ...devices.appium import machine
from .project import NewSide, config_text, write_new

RELEASES = {
    "ios": "https://github.com/saucelabs/my-demo-app-ios/releases/download/2.3.0/SauceLabs-Demo-App.Simulator.zip",
    "android": "https://github.com/saucelabs/my-demo-app-android/releases/download/2.3.0/mda-2.3.0-27.apk",
}
APPS = {"ios": "com.saucelabs.mydemo.app.ios", "android": "com.saucelabs.mydemoapp.android"}
PACK = "packs/my-demo-app"
MOST_UNPACKED = 1_000_000_000
INSTALLING = 600  # seconds, with a simulator's first boot

LACKING = {
    "ios": "No iOS simulator was found: it needs a Mac with Xcode.",
    "android": "No Android emulator is running: start one with `emulator -avd NAME`.",
}

CASES = """\
# My Demo App

## The catalog opens
1. Expect: "Products" is shown and "Sauce Labs Backpack" is shown

## Open a product
1. Tap the first "ProductItem"
   - Android: Tap the first "productIV"
   - Expect: "Sauce Labs Backpack", "29.99" and "Add to cart" are shown

## Add a product, and remove it
1. Tap the first "ProductItem"
   - Android: Tap the first "productIV"
2. Tap "Add to cart"
3. Open the cart
   - Expect: "Sauce Labs Backpack" and "Proceed To Checkout" are shown
4. Tap "Remove Item"
   - Expect: "No Items" is shown

## The cart starts empty
1. Open the cart
   - Expect: "No Items" is shown
2. Tap "Go Shopping"
   - Expect: "Products" is shown

## Logging in needs a name
1. Open the login screen
   - Expect: "bob@example.com" is shown
2. Tap the "Login" button
   - Expect: "Username is required" is shown
"""


def install_sample(folder: Path, releases: Mapping[str, str] = RELEASES) -> str:
    """Installs on virtual devices only, and overwrites nothing. Gives what to tell the user."""
    chosen: dict[str, machine.Handset] = {}
    for platform in releases:
        usable = [h for h in machine.handsets(platform) if h.virtual and (h.ready or platform == "ios")]
        chosen |= {platform: usable[0]} if usable else {}
    lacking = [LACKING[platform] for platform in releases if platform not in chosen]
    if not chosen:
        raise InputError(" ".join([*lacking, "`twinrun doctor` says what is missing; `twinrun demo` needs no device."]))
    said = []
    for platform, handset in chosen.items():
        package = _download(releases[platform], folder / "apps")
        with tempfile.TemporaryDirectory() as scratch:
            ready = _unpacked(package, Path(scratch)) if platform == "ios" else package.resolve()
            if problem := machine.install(handset, ready, INSTALLING):
                raise InputError(f"{package} was not installed on {handset}: {problem} Try again once it has booted.")
        said.append(f"Installed My Demo App on {handset}")
    sides = [NewSide(platform, platform, APPS[platform], handset) for platform, handset in chosen.items()]
    pack = (SHIPPED / "my-demo-app" / "pack.yaml").read_text(encoding="utf-8")
    files = {"twinrun.toml": config_text(sides, PACK), "cases/shop.md": CASES, f"{PACK}/pack.yaml": pack}
    said += write_new(folder, files)
    said += [f"{sentence} Until then there is one side, and nothing to compare it with." for sentence in lacking]
    return "\n".join([*said, f"Next, in {folder}: twinrun doctor, then twinrun run"])


def _download(url: str, folder: Path) -> Path:
    """A file gets its name only once it is whole, so one that is there can be used again."""
    path = folder / url.rpartition("/")[2]
    if path.exists():
        return path
    folder.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.part")
    try:
        with client_for(url, 60) as client, client.stream("GET", url) as reply, partial.open("wb") as file:
            file.writelines(reply.raise_for_status().iter_bytes())
        if not zipfile.is_zipfile(partial):  # an APK is one too
            raise OSError("what came is not the app")
        return partial.replace(path)
    except (OSError, *FAULTS) as error:
        raise InputError(
            f"{url} could not be downloaded ({error}). Try again, or save it yourself as {path}."
        ) from None
    finally:
        partial.unlink(missing_ok=True)


def _unpacked(package: Path, folder: Path) -> Path:
    try:
        with zipfile.ZipFile(package) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED:
                raise zipfile.BadZipFile
            for member in archive.infolist():
                path = Path(archive.extract(member, folder))
                if member.external_attr >> 16 & 0o100:  # zipfile drops the bit that lets the app run
                    path.chmod(0o755)
        return next(folder.glob("Payload/*.app"))
    except (zipfile.BadZipFile, StopIteration):
        raise InputError(f"{package}: this is not a simulator build. Delete it, and run this again.") from None
