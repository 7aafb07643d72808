"""The `[data]` rules, and the places in a document that they apply to."""

import json
import re
from decimal import ROUND_UP, Context, Decimal
from functools import lru_cache
from typing import NamedTuple, Self

from pydantic import model_validator

from .validation import Strict, Texts

_PART = re.compile(
    r"""(?P<dots>\.{0,2})(?:\[\s*(?:(?P<index>\d+)|'(?P<single>[^']*)'|(?P<double>"(?:[^"\\]|\\.)*")|\*?)\s*\]"""
    r"""|(?P<name>[^.\[\]*]+)|\*)"""
)
_EXACT = Context(prec=200, rounding=ROUND_UP)  # a gap too long to hold is never made smaller


class DataRules(Strict):
    ignore: Texts = []  # JSON paths
    tolerance: dict[str, str] = {}  # JSON path to the largest harmless difference
    keys: dict[str, str] = {}  # JSON path of a list to the member that identifies its entries

    @model_validator(mode="after")
    def _understood(self) -> Self:
        if self.model_fields_set:
            Rules(self)
        return self


class PathPart(NamedTuple):
    key: str | int | None  # None for `*`
    anywhere: bool  # it follows `..`


@lru_cache(maxsize=1024)
def read_path(path: str) -> tuple[PathPart, ...]:
    """`$.a.b`, `a[*].b`, `$..b`, `$['a b'][0]`. Raises ValueError for anything else."""
    rest, parts = re.sub(r"^\$(?=$|[.\[])", "", path.strip()), list[PathPart]()
    while rest:
        found = _PART.match(rest)
        if not found or (parts and not found["dots"] and rest[0] != "["):
            raise ValueError(
                f"`{path}` is not a path that can be used here. Write names, [0], [*] and .. only, "
                "as in $.items[*].id or $..updatedAt."
            )
        name = json.loads(found["double"]) if found["double"] else found["name"] or found["single"]
        parts.append(PathPart(int(found["index"]) if found["index"] else name, found["dots"] == ".."))
        rest = rest[found.end() :]
    return tuple(parts)


class Tolerance(NamedTuple):
    amount: Decimal
    relative: bool

    @classmethod
    def read(cls, text: str) -> "Tolerance":
        if not re.fullmatch(r"(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})? ?%?", text.strip()):
            raise ValueError(f'`{text}` is not a tolerance. Write an amount such as "0.01", or a share such as "0.5%".')
        return cls(Decimal(text.strip(" %")), "%" in text)

    def allows(self, truth: Decimal, seen: Decimal) -> bool:
        if not (truth.is_finite() and seen.is_finite()):
            return False
        most = _EXACT.multiply(truth.copy_abs(), self.amount.scaleb(-2)) if self.relative else self.amount
        return _EXACT.subtract(truth, seen).copy_abs() <= most


class Rules:
    """Raises ValueError for a rule that cannot be understood, so that it is never silently without effect."""

    def __init__(self, written: DataRules):
        self.ignore = {read_path(path): path for path in written.ignore}
        self.tolerance = {read_path(path): Tolerance.read(text) for path, text in written.tolerance.items()}
        self.keys = {read_path(path.removesuffix("[*]")): member for path, member in written.keys.items()}
        for parts, path in self.ignore.items():
            if len(parts) < 2 and all(part.key is None for part in parts):
                raise ValueError(f"ignoring `{path}` would leave nothing to compare. Name the members to ignore.")
        paths = [*self.ignore, *self.tolerance, *self.keys]
        self.named = {part.key for parts in paths for part in parts}
        self.root = Place(self, "$", {(parts, 0) for parts in paths}, None)


class Place:
    """A path with its positions left out, such as `$.items[*].price`, and the rules that hold there.

    All the entries of a list share one, so rules are matched once for each path and not once for each value.
    """

    def __init__(
        self, rules: Rules, path: str, progress: set[tuple[tuple[PathPart, ...], int]], outer: Tolerance | None
    ):
        self.path, self._rules = path, rules
        self._open = [(parts, done) for parts, done in progress if done < len(parts)]
        self._inner: dict[object, Place] = {}
        # The most specific rule wins.
        met = sorted((parts for parts, done in progress if done == len(parts)), key=_specificity, reverse=True)
        self.ignored = next((rules.ignore[parts] for parts in met if parts in rules.ignore), "")
        self.key = next((rules.keys[parts] for parts in met if parts in rules.keys), None)
        self.tolerance: Tolerance | None = next((rules.tolerance[p] for p in met if p in rules.tolerance), outer)

    def member(self, name: str) -> "Place":
        return self._inner.get(name) or self._enter(name, name, step(name))

    def entry(self, key: str | int) -> "Place":
        """An entry of a list, or of an object whose names are ids."""
        known = key if key in self._rules.named else None
        written = "[*]" if type(key) is int else ".*"
        return self._inner.get((written, known)) or self._enter((written, known), known, written)

    def _enter(self, slot: object, key: str | int | None, written: str) -> "Place":
        progress = {(parts, done) for parts, done in self._open if parts[done].anywhere}
        progress |= {(parts, done + 1) for parts, done in self._open if parts[done].key in (None, key)}
        place = self._inner[slot] = Place(self._rules, self.path + written, progress, self.tolerance)
        return place


def _specificity(parts: tuple[PathPart, ...]) -> tuple[int, int, str]:
    return sum(part.key is not None for part in parts), -sum(part.anywhere for part in parts), str(parts)


def step(key: str | int) -> str:
    """How a member or an entry is written in a path."""
    if isinstance(key, str) and re.fullmatch(r"[^\W\d][\w-]*", key):
        return f".{key}"
    return f"[{json.dumps(key, ensure_ascii=False)}]"
