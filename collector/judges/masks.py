"""Values that differ between sides by design are compared by presence and shape."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

from ..packs import Pack
from ..screens.text import contains, normal, pattern

BUILT_IN = {
    "id": r"\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b",
    "time": r"(?:\b\d{4}-\d\d-\d\dt|(?<![\d:.]))(?:[01]?\d|2[0-4]):[0-5]\d(?::[0-5]\d(?:[.,]\d+)?)?(?!\d)"
    r"(?: ?[ap]\.?m\b\.?|z\b)?",
}
_BUILT_IN = re.compile("|".join(BUILT_IN.values()), re.IGNORECASE)


def masker(pack: Pack, variables: Mapping[str, str] | None = None, named: Sequence[str] = ()) -> Callable[[str], str]:
    """Gives a text's comparable form. `variables` are this side's own; a value in a `named` text is kept."""
    named = [text for text in named if pack.dynamic or _BUILT_IN.search(text)]  # most name none, and share a masker
    return _masker(tuple(pack.dynamic.items()), tuple((variables or {}).items()), tuple(named))


@lru_cache(maxsize=512)
def _masker(
    dynamic: tuple[tuple[str, str], ...], variables: tuple[tuple[str, str], ...], named: tuple[str, ...]
) -> Callable[[str], str]:
    # `{unique}` is glued to other text, as in user{unique}@example.com, so it has no boundaries.
    own = [
        (f"‹{name}›", re.compile(re.escape(normal(value))) if name == "unique" else pattern(value))
        for name, value in sorted(variables, key=lambda pair: -len(pair[1]))
    ]
    changing = [(f"‹{name}›", re.compile(p, re.IGNORECASE)) for name, p in (*dynamic, *BUILT_IN.items())]

    @lru_cache(maxsize=4096)
    def mask(text: str) -> str:
        text = normal(text)
        for token, value in own:
            text = value.sub(token, text)
        for token, value in changing:
            for found in {match[0] for match in value.finditer(text)}:
                if not any(contains(literal, found) for literal in named):
                    text = text.replace(found, token)
        return text

    return mask


def per_side(variables: Mapping[str, str], others: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in variables.items() if others.get(name) != value}
