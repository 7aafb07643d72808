"""`twinrun.toml`. Paths and commands in it are relative to its folder."""

import json
import os
import re
import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    PrivateAttr,
    field_validator,
    model_validator,
)

from ...store.errors import InputError
from ...store.secrecy.texts import SECRETS
from .data_rules import DataRules
from .files import pasted_badly, read_text
from .validation import Strict, Texts, validated

MODEL_KEY = "ANTHROPIC_API_KEY"

Platform = Literal["ios", "android", "web"]
Oracle = Literal["visual", "tree", "data", "golden", "trace"]


def _sendable(capabilities: dict[str, Any]) -> dict[str, Any]:
    try:
        json.dumps(capabilities)
    except TypeError:
        raise ValueError("put quotes around a date or a time, which Appium takes only as text.") from None
    for name, value in capabilities.items():
        if (name == "appium:options" or name.removeprefix("appium:") == "settings") and not isinstance(value, dict):
            raise ValueError(f"`{name}` has to be a table, such as {{ name = 1 }}.")
        if name.removeprefix("appium:") == "newCommandTimeout" and not re.fullmatch(r"\d+(\.\d+)?", str(value)):
            raise ValueError(f"`{name}` has to be a number of seconds.")
        if name == "appium:options":
            _sendable(value)
    return capabilities


Capabilities = Annotated[dict[str, Any], AfterValidator(_sendable)]
Seconds = Annotated[PositiveFloat, AfterValidator(lambda seconds: min(seconds, 1e6))]  # `inf` would overflow a timer


class Secret(Strict):
    env: str  # the environment variable that holds it
    totp: bool = False  # it is the seed of a time-based code, as it always is for the name `otp`

    @model_validator(mode="before")
    @classmethod
    def _not_in_the_file(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            raise ValueError('a secret is not written here. Name its environment variable: { env = "NAME" }.')
        return data


class Values(Strict):
    variables: dict[str, str] = {}
    secrets: dict[str, Secret] = {}

    @field_validator("variables", "secrets", mode="before")
    @classmethod
    def _usable(cls, table: Any) -> Any:
        for name, value in table.items() if isinstance(table, dict) else ():
            if not re.fullmatch(r"[A-Za-z_][\w.]*", name):
                raise ValueError(f"`{name}` could not be written in a step. Use letters, digits and _.")
            if isinstance(value, float | bool | date):  # 1.50 has already lost its zero
                raise ValueError(f"put quotes around the value of `{name}`, so that it stays as it is written.")
        return table


class Hooks(Strict):
    before: Texts = []  # run before each case; NAME=value lines or a JSON object become variables
    after: Texts = []


class Slot(Values):
    """One more device of a side, for `--workers`. It overrides the side's own settings."""

    server: str | None = None
    url: str | None = None
    capabilities: Capabilities = {}


class SideConfig(Values, Hooks):
    platform: Platform | None = None
    server: str | None = None  # without one, `run` starts Appium itself
    app: str = ""  # bundle id or package
    capabilities: Capabilities = {}
    username: Secret | None = None  # for a device farm
    access_key: Secret | None = None
    url: str | None = None
    viewport: tuple[PositiveInt, PositiveInt] = (390, 844)
    browser: str | None = None  # the path of Chromium, when it is not on PATH
    truth: str | None = None  # a recording stands in for the device
    build: str = ""
    setup: Texts = []  # build, boot, install: once a run
    recover: Texts | None = None  # revives a wedged device; by default a reboot of that device alone
    state: str | None = None  # a command or URL that gives the app's state after each step
    trace: str | None = None
    pool: list[Slot] = []

    @field_validator("platform", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.strip().lower() if isinstance(value, str) else value

    @field_validator("viewport", mode="before")
    @classmethod
    def _as_people_write_it(cls, value: Any) -> Any:
        if isinstance(value, dict):
            return value.get("width"), value.get("height")
        return re.split(r"\s*[x×,]\s*", value) if isinstance(value, str) else value

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.truth:
            return self
        if self.platform is None:
            raise ValueError('say what it is with platform = "ios", "android" or "web".')
        if self.platform == "web" and urlsplit(self.url or "").scheme not in ("http", "https", "file"):
            raise ValueError('a web side needs its full address, such as url = "http://127.0.0.1:8000/".')
        if self.platform != "web" and not self.app:
            raise ValueError('a phone needs the bundle id or package, such as app = "com.example.shop".')
        if self.server is not None and urlsplit(self.server).scheme not in ("http", "https"):
            raise ValueError('the server needs its full address, such as server = "http://127.0.0.1:4723".')
        return self

    def slot(self, number: int) -> "SideConfig":
        """The settings of this side's device for a worker, counting from 0."""
        if number == 0 or number > len(self.pool):
            return self
        slot = self.pool[number - 1]
        tables = {name: getattr(self, name) | getattr(slot, name) for name in ("capabilities", "variables", "secrets")}
        return self.model_copy(update={"server": slot.server or self.server, "url": slot.url or self.url, **tables})


class Timing(Strict):
    """All in seconds."""

    deadline: Seconds = 10  # for a screen to settle, and for "wait for"
    quiet: NonNegativeFloat = 0.3  # a screen that stays the same for this long has settled
    change: NonNegativeFloat = 1.0  # an action that changes nothing for this long changed nothing
    patience: NonNegativeFloat = 2.0  # a screen that would fail gets this long to finish loading
    appear: NonNegativeFloat | None = None  # for a phone's splash screen to go, and for a target on it to come
    device: Seconds = 60  # for one device command
    session: Seconds = 300  # for a session to start: the first on iOS builds WebDriverAgent
    command: Seconds = 900  # for a setup, before, after, health or recover command

    @property
    def arrival(self) -> float:
        """`appear`, which is eight times `patience` unless it is set."""
        return 8 * self.patience if self.appear is None else self.appear


class ModelConfig(Strict):
    name: str = "claude-sonnet-5-6"
    reasoner: str | None = None  # a different model for one role
    verifier: str | None = None
    comparator: str | None = None
    base_url: str | None = None
    max_cost_usd: float | None = Field(default=None, ge=0)
    timeout: Seconds = 90  # seconds for one call, with its retries
    turns: PositiveInt = 8  # looks that the reasoner gets for one step


class Role(Values):
    """An account. Its variables and secrets replace the others in a step that says `as: ROLE`."""

    sign_in: Texts = []  # steps that sign it in from a clean app
    api: dict[str, Any] = {}  # how it signs in to the API


class ApiConfig(Strict):
    url: str
    headers: dict[str, str] = {}  # may hold {secret} placeholders
    health: str | None = None  # a path that must answer before each spec
    sign_in: dict[str, Any] = {}
    timeout: Seconds = 30


class GoldenConfig(Strict):
    fixtures: str
    against: str
    timeout: Seconds = 30  # seconds that the command may go without reading or answering


class ExploreConfig(Strict):
    start: Texts = []  # steps that follow every clean start, such as a sign-in
    submit: bool = False  # for a test backend: forms, switches and dialogs too
    allow: Texts = []  # the names of controls to tap whatever the rules say


class SiteConfig(Strict):
    title: str = ""
    logo: str | None = None
    url: str = ""  # where it is published, for links in summaries and notifications
    tickets: str = ""  # the page that opens a new issue in GitHub, GitLab or Jira


class Config(Values, Hooks):
    app: str = ""  # names the app in the report; by default the first side's id or address
    cases: Texts = ["cases"]
    pack: str | None = None
    labels: dict[str, str] = {}
    fields: dict[str, Texts] = {}  # more names for the columns and keys of case files
    health: str | None = None  # a command that fails when the backend is down
    oracles: list[Oracle] = []
    match: Literal["pixels", "layout", "content"] | None = None  # for the visual oracle
    ocr: bool | None = None  # confirm expected text in the pixels; by default only where the tree has none
    sides: dict[str, SideConfig] = Field(default={}, max_length=2)
    roles: dict[str, Role] = {}
    timing: Timing = Field(default_factory=Timing)
    model: ModelConfig | None = None
    api: ApiConfig | None = None
    data: DataRules = Field(default_factory=DataRules)
    golden: GoldenConfig | None = None
    explore: ExploreConfig = Field(default_factory=ExploreConfig)
    site: SiteConfig = Field(default_factory=SiteConfig)

    _path: Path = PrivateAttr(Path("twinrun.toml"))

    @property
    def path(self) -> Path:
        return self._path

    @property
    def folder(self) -> Path:
        return self._path.parent

    @property
    def app_name(self) -> str:
        for side in self.sides.values():
            if name := self.app or side.app:
                return name
            if side.url:  # without the port, which often changes from run to run
                address = urlsplit(side.url)
                return f"{address.hostname or ''}{address.path}".rstrip("/")
        return self.app or self.folder.resolve().name

    @property
    def all_secrets(self) -> list[tuple[str, Secret]]:
        """With their names, which a side, a device or a role may use again for another value."""
        sides = self.sides.values()
        owners = (self, *sides, *self.roles.values(), *(slot for side in sides for slot in side.pool))
        farms = [(name, own) for side in sides for name in ("access_key", "username") if (own := getattr(side, name))]
        return [*(named for owner in owners for named in owner.secrets.items()), *farms]

    def declare_secrets(self) -> None:
        """From here on, neither the store nor the terminal is given their values."""
        for name, secret in (*self.all_secrets, (MODEL_KEY, Secret(env=MODEL_KEY))):
            SECRETS.add(name, os.environ.get(secret.env, ""))


def load_config(path: Path) -> Config:
    if not path.exists():
        raise InputError(f"{path}: there is no config here. Write one with `twinrun init`, or name it with --config.")
    text = read_text(path)
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fix = pasted_badly(text) or "Text needs straight quotes around it."
        raise InputError(f"{path}: this is not valid TOML: {error}. {fix}") from None
    config = validated(Config, data, path)
    config._path = path
    config.declare_secrets()
    return config
