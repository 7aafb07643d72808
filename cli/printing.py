"""Making outside text safe for a terminal."""

import sys
from typing import Any, TextIO

from ..store.secrecy.documents import clean_text
from ..store.secrecy.texts import SECRETS


class Guarded:
    """A stream that is given no secret. It hides its `buffer`, which click would otherwise write to directly."""

    def __init__(self, stream: TextIO):
        self._stream = stream

    def write(self, text: str) -> int:
        return self._stream.write(clean_text(text) if SECRETS and isinstance(text, str) else text)

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":
            raise AttributeError(name)
        return getattr(self._stream, name)


def guard_terminal() -> None:
    """It stays guarded until the process ends, so that a traceback is covered too."""
    SECRETS.clear()
    for name in ("stdout", "stderr"):
        if not isinstance(stream := getattr(sys, name), Guarded):
            setattr(sys, name, Guarded(stream))


def printable(text: str) -> str:
    """Text from apps and cases cannot move the cursor or recolour the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\n\t\u00a0\u202f" else "\ufffd" for c in text)
