"""What a file in `apps/` says about its app."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from . import apps

PHONE = (390, 844)


@dataclass(frozen=True)
class Build:
    """One side. `url` may hold a `{name}` for each address that the app's `serve` gives."""

    name: str
    url: str
    viewport: tuple[int, int] = PHONE


@dataclass(frozen=True)
class Pair:
    name: str
    left: Build
    right: Build
    alike: bool = False  # the two have one look and one size, so that a person would notice a shift or a new weight
    defects: int = 100  # about how many trials to make
    cases: Sequence[str] = ()  # the titles of those to run; all of them by default
    # Steps at which a person sees different content, by case and step (0 is the opening screen), with what differs.
    differs: Mapping[tuple[str, int], str] = field(default_factory=dict)


@dataclass(frozen=True)
class App:
    serve: Callable[[], AbstractContextManager[Mapping[str, str]]]  # installs and starts it, and gives its addresses
    cases: Mapping[str, Sequence[str | Mapping[str, str]]]  # by title; a step is an action, or one for each build
    pairs: Sequence[Pair]
    ready: str = ""  # words of the opening screen to wait for, where it loads in a way that a page does not report
    canvas: bool = False  # it draws itself on a canvas, so defects are painted into its screenshots
    # For `exploring.py`: a text that marks each screen behind controls that have a name and do not submit, delete, pay,
    # book, send, post, sign out or reset, whether or not twinrun knows their words. A dialog precedes what it covers.
    screens: Sequence[str] = ()
    sealed: bool = False  # it is left out unless it is named, and only its totals are ever shown


def names() -> list[str]:
    return [module.name for module in pkgutil.iter_modules(apps.__path__)]


def load(name: str) -> App:
    return importlib.import_module(f"{apps.__name__}.{name}").APP
