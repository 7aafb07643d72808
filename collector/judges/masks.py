"""The shapes of values that may change by themselves, and the variables that each side has for itself."""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from ..config.packs import Pack
from ..screens.text import normal

BUILT_IN = {
    "id": r"\b(?![0-]{36})[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",  # all zeros is one that was never set
    "time": r"(?:\b\d{4}-\d\d-\d\dt|(?<![\d:.]))(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?!\d)"
    r"(?: ?[ap]\.?m\b\.?|z\b)?",
    "moment": r"\b(?:just now|(?:a moment|moments|(?:a few |\d+ ?)(?:s|secs?|seconds?)) ago)\b",
}
_BUILT_IN = re.compile("|".join(BUILT_IN.values()), re.IGNORECASE)


def masker(pack: Pack, variables: Mapping[str, str] | None = None) -> Callable[[str], str]:
    """Gives a text without any value that may change by itself, for telling whether a screen is still the same one."""
    return _masker(tuple(pack.dynamic.items()), tuple((variables or {}).items()))


@lru_cache(maxsize=512)
def _masker(dynamic: tuple[tuple[str, str], ...], variables: tuple[tuple[str, str], ...]) -> Callable[[str], str]:
    own = [(name, re.escape(normal(value))) for name, value in variables]
    changing = [(f"‹{name}›", re.compile(p, re.IGNORECASE)) for name, p in (*own, *dynamic, *BUILT_IN.items())]

    @lru_cache(maxsize=4096)
    def mask(text: str) -> str:
        text = normal(text)
        for token, value in changing:
            text = value.sub(token, text)
        return text

    return mask


def per_side(variables: Mapping[str, str], others: Mapping[str, str]) -> dict[str, str]:
    """Those that both sides have, with other values. One as short as "1" would hide every number like it."""
    return {
        name: value
        for name, value in variables.items()
        if others.get(name, value) != value and min(len(value), len(others[name])) > 1
    }
