"""Knowledge packs: a folder an app, holding `pack.yaml`. A pack says how the app works, never what is wrong."""

import re
from pathlib import Path
from typing import Self

from pydantic import Field, field_validator, model_validator

from ...store.errors import InputError
from ...store.records import Box
from ..screens.elements import Element, Screen
from ..screens.text import normal
from .settings import Config
from .validation import Strict, Texts, validated
from .yaml_files import read_yaml

SHIPPED = Path(__file__).parents[2] / "packs"

Wording = str | dict[str, str]  # the same everywhere, or by side or platform


class Rule(Strict):
    """Names elements by their id or their whole text. `*` stands for anything."""

    text: Texts = []
    id: Texts = []

    def names(self, text: str, element: Element) -> bool:
        ids = [holder.id for holder in element.lineage() if holder.id]
        return matches(self.text, text) or any(matches(self.id, id) for id in ids)


def matches(patterns: list[str], text: str) -> bool:
    return any(re.fullmatch(re.escape(normal(p)).replace(r"\*", ".*"), normal(text)) for p in patterns)


class Expected(Rule):
    reason: str = Field(min_length=1)

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.text and not self.id:
            raise ValueError("say what differs, with `text` or `id`.")
        return self


class Ignored(Rule):
    region: tuple[float, float, float, float] | None = None  # left, top, right, bottom, as shares of the screen
    reason: str = ""

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.text and not self.id and not self.region:
            raise ValueError("say what to ignore, with `text`, `id` or `region`.")
        if self.region and not (min(self.region) >= 0 and max(self.region) <= 1 and Box(*self.region).area):
            raise ValueError("a region is [left, top, right, bottom], each from 0 to 1.")
        return self

    def within(self, width: float, height: float) -> Box | None:
        r = self.region
        return Box(r[0] * width, r[1] * height, r[2] * width, r[3] * height) if r else None


class Popup(Strict):
    """Something that the app raises when it likes, such as "Rate us"."""

    text: str = Field(min_length=1)  # words that only it shows
    tap: Wording  # the button that sends it away


class Owner(Strict):
    """What a team or a person answers for. `*` stands for anything."""

    screens: Texts = []
    tags: Texts = []


class Pack(Strict):
    name: str = ""
    apps: Texts = []  # bundle ids, packages or the start of addresses
    flows: dict[str, list[Wording]] = {}
    selectors: dict[str, Wording] = {}
    expected: list[Expected] = []
    dynamic: dict[str, str] = {}  # a name, and the regular expression of its values
    ignore: list[Ignored] = []
    popups: list[Popup] = []
    helpers: Texts = []  # ids of other apps that it opens as part of its own flows
    owners: dict[str, Owner] = {}
    # For `explore`.
    avoid: Texts = []  # controls by their name or id, and links by their path
    values: dict[str, str] = {}  # what to type, by the field's name
    # For the model to read.
    navigation: Texts = []
    glossary: dict[str, str] = {}
    quirks: Texts = []
    accounts: list[dict[str, str]] = []

    @field_validator("dynamic")
    @classmethod
    def _patterns(cls, dynamic: dict[str, str]) -> dict[str, str]:
        for name, pattern in dynamic.items():
            try:
                if re.fullmatch(pattern, ""):
                    raise ValueError(f"`{name}` matches empty text. Make it match only the value.")
            except re.error as error:
                raise ValueError(f"`{name}` is not a regular expression: {error}.") from None
        return dynamic

    @field_validator("accounts")
    @classmethod
    def _no_passwords(cls, accounts: list[dict[str, str]]) -> list[dict[str, str]]:
        for key, value in (pair for account in accounts for pair in account.items()):
            if re.search(r"pass(word|code)|\bpin\b|secret|token", key.lower()) and not re.fullmatch(r"\{\w+\}", value):
                raise ValueError(f"`{key}` would be sent to the model. Write a placeholder, such as '{{password}}'.")
        return accounts

    def flow(self, name: str, side: str, platform: str) -> list[str] | None:
        """Its steps. The flow `Log in as {user}` answers to `Log in as "bob"`, and its steps then say "bob"."""
        for known, steps in sorted(self.flows.items(), key=lambda flow: "{" in flow[0]):
            arguments = {} if normal(known) == normal(name) else _arguments(known, name)
            if arguments is not None and steps:
                return [_given(text, arguments) for step in steps if (text := _worded(step, side, platform))]
        return None

    def selector(self, name: str, side: str, platform: str) -> str:
        found = next((value for known, value in self.selectors.items() if normal(known) == normal(name)), "")
        return _worded(found, side, platform)

    def popups_on(self, side: str, platform: str) -> dict[str, str]:
        """Each pop-up's words, and its button."""
        return {popup.text: button for popup in self.popups if (button := _worded(popup.tap, side, platform))}

    def owner(self, place: str, tags: list[str]) -> str:
        """The first to name a finding's screen, or else a tag of a case that showed it."""
        by_screen = [name for name, owner in self.owners.items() if place and matches(owner.screens, place)]
        by_tag = [name for name, owner in self.owners.items() if any(matches(owner.tags, tag) for tag in tags)]
        return next(iter(by_screen + by_tag), "")

    def ignores(self, element: Element, screen: Screen) -> bool:
        for rule in self.ignore:
            region = rule.within(screen.window.right, screen.window.bottom)
            if (region and region.holds(*element.box.centre)) or rule.names(element.name, element):
                return True
        return False


def _arguments(flow: str, called: str) -> dict[str, str] | None:
    """What stands in the place of each `{name}`: a quoted text, a placeholder or a number."""
    parts = re.split(r'"?\{(\w+)\}"?', " ".join(flow.split()))
    pattern = r'("[^"]*"|\{\w+\}|\d+(?:[.,]\d+)*)'.join(map(re.escape, parts[::2]))
    match = re.fullmatch(pattern, called, re.IGNORECASE) if parts[1:] else None
    return dict(zip(parts[1::2], (value.strip('"') for value in match.groups()), strict=True)) if match else None


def _given(step: str, arguments: dict[str, str]) -> str:
    def put(match: re.Match[str]) -> str:
        if match[1] in arguments:
            return f'"{arguments[match[1]]}"'
        return re.sub(r"\{(\w+)\}", lambda name: arguments.get(name[1], name[0]), match[0])

    return re.sub(r'"[^"]*"|“[^”]*”|`[^`]*`|\*\*.+?\*\*|\B\'.*?\'\B|\{(\w+)\}', put, step)


def _worded(wording: Wording, side: str, platform: str) -> str:
    return wording if isinstance(wording, str) else wording.get(side, wording.get(platform, ""))


def load_pack(folder: Path) -> Pack:
    path = folder if folder.is_file() else folder / "pack.yaml"
    if not path.exists():
        raise InputError(f"{folder}: there is no pack here. A pack is a folder with a pack.yaml in it.")
    return validated(Pack, read_yaml(path) or {}, path)


def find_pack(config: Config) -> Pack:
    """The pack that the config names, or else the project's or a shipped one that lists the app."""
    if config.pack:
        return load_pack(config.folder / config.pack)
    ids = {config.app, *(side.app for side in config.sides.values())} - {""}
    urls = [side.url for side in config.sides.values() if side.url]
    for path in [
        *sorted((config.folder / "packs").glob("*/pack.yaml")),
        *sorted(SHIPPED.glob("*/pack.yaml")),
    ]:
        pack = load_pack(path)
        if ids & {*pack.apps, path.parent.name} or any(url.startswith(app) for url in urls for app in pack.apps):
            return pack
    return Pack()
