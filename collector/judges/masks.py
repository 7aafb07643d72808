"""Values that differ between sides by design are compared by presence and shape."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial

from ..config.packs import Pack
from ..screens.text import contains, normal, pattern

BUILT_IN = {
    "id": r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
    "time": r"(?:\b\d{4}-\d\d-\d\dt|(?<![\d:.]))(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?!\d)"
    r"(?: ?[ap]\.?m\b\.?|z\b)?",
    "moment": r"\b(?:just now|(?:a moment|moments|(?:a few |\d+ ?)(?:s|secs?|seconds?)) ago)\b",
}
_BUILT_IN = re.compile("|".join(BUILT_IN.values()), re.IGNORECASE)


def masker(
    pack: Pack, variables: Mapping[str, str] | None = None, named: Sequence[str] = (), shared: Iterable[str] = ()
) -> Callable[[str], str]:
    """Gives a text's comparable form. A value in a `named` text is kept.

    `variables` are this side's own. They are left alone in the normal texts that are `shared` with the other side.
    """
    named = [text for text in named if pack.dynamic or _BUILT_IN.search(text)]  # most name none, and share a masker
    return _masker(tuple(pack.dynamic.items()), tuple((variables or {}).items()), tuple(named), frozenset(shared))


@lru_cache(maxsize=512)
def _masker(
    dynamic: tuple[tuple[str, str], ...],
    variables: tuple[tuple[str, str], ...],
    named: tuple[str, ...],
    shared: frozenset[str],
) -> Callable[[str], str]:
    # `{unique}` is glued to other text, as in user{unique}@example.com, so it has no boundaries.
    own = [
        (f"‹{name}›", re.compile(re.escape(normal(value))) if name == "unique" else pattern(value))
        for name, value in sorted(variables, key=lambda pair: -len(pair[1]))
    ]
    changing = [(f"‹{name}›", re.compile(p, re.IGNORECASE)) for name, p in (*dynamic, *BUILT_IN.items())]

    def unless_named(token: str, found: re.Match[str]) -> str:
        return found[0] if any(contains(literal, found[0]) for literal in named) else token

    @lru_cache(maxsize=4096)
    def mask(text: str) -> str:
        text = normal(text)
        for token, value in own if text not in shared else ():
            text = value.sub(token, text)
        for token, value in changing:
            text = value.sub(partial(unless_named, token), text)
        return text

    return mask


def per_side(variables: Mapping[str, str], others: Mapping[str, str]) -> dict[str, str]:
    """Those that both sides have, with other values. One as short as "1" would hide every number like it."""
    return {
        name: value
        for name, value in variables.items()
        if others.get(name, value) != value and min(len(value), len(others[name])) > 1
    }
