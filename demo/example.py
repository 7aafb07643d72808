"""The example project, and the builds of the shop that the demo runs it on."""

from collections.abc import Iterable
from pathlib import Path

from ..store.errors import InputError
from .faults import DEFECTS

PROJECT = Path(__file__).with_name("project")
PACK = Path(__file__).parent.parent / "packs" / "shop"
SIGNATURE = b"The project that `twinrun demo` runs"  # in its config, which tells its folder from anybody else's
OURS = ("twinrun.toml", "cases", "packs", "twinrun.db", "twinrun-report")

Build = dict[str, set[str]]  # the defects that are on, by side

# Oldest first. One defect is fixed for good, one stays, one comes back, and the rest are new in the last.
BUILDS: dict[str, Build] = {
    "1.0": {"ios": {"stale_badge"}, "android": {"wrong_digit", "no_toast"}},
    "1.1": {"ios": set(), "android": {"wrong_digit", "no_toast"}},
    "1.2": {"ios": {"stale_badge", "wrong_order"}, "android": {"wrong_digit", "missing_control", "wrong_total"}},
}


def holds_the_demo(folder: Path) -> bool:
    config = folder / "twinrun.toml"
    return config.is_file() and SIGNATURE in config.read_bytes()


def write_project(folder: Path) -> None:
    """Only what is missing is written, so a case that somebody has changed stays as it is."""
    if not holds_the_demo(folder):
        if taken := next((folder / name for name in OURS if (folder / name).exists()), None):
            raise InputError(f"{taken} is not the demo's, so it was left alone. Name a new folder: twinrun demo DIR")
    sources = {PROJECT / "twinrun.toml": folder / "twinrun.toml"}  # first, so that a half-written folder is ours
    for source, target in ((PROJECT, folder), (PACK, folder / "packs" / "shop")):
        sources |= {path: target / path.relative_to(source) for path in source.rglob("*") if path.is_file()}
    for source, target in sources.items():
        if not target.exists() and not target.is_symlink():
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes())


def build_with(defects: Iterable[str]) -> Build:
    """Each is NAME, which is on Android, or ios:NAME, android:NAME or both:NAME."""
    build: Build = {"ios": set(), "android": set()}
    for given in defects:
        side, _, name = given.lower().replace("-", "_").rpartition(":")
        if name not in DEFECTS or side not in ("", "both", *build):
            raise InputError(f"{given} is not a defect. Write NAME or ios:NAME; `twinrun demo --list` has the names.")
        for chosen in build if side == "both" else [side or "android"]:
            build[chosen].add(name)
    return build
