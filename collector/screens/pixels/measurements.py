"""What has been measured in a screenshot. It is stored beside it, so judging the same screen again decodes nothing."""

import json
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec

from ....store.blobs import Blob

KIND = "measurements"

P = ParamSpec("P")


@dataclass
class _Notes:
    values: dict[str, Any] = field(default_factory=dict)
    loaded: bool = False
    unsaved: bool = False


@lru_cache(maxsize=512)
def _notes(screenshot_hash: str) -> _Notes:
    return _Notes()


def measured(measure: Callable[Concatenate[Blob, P], Any]) -> Callable[Concatenate[Blob, P], Any]:
    """Remember what a function finds in a screenshot, as plain JSON. Any change to its module measures afresh."""
    name = f"{measure.__name__} {zlib.crc32(Path(measure.__code__.co_filename).read_bytes()):x}"

    @wraps(measure)
    def recall(screenshot: Blob, /, *arguments: P.args, **options: P.kwargs) -> Any:
        notes, key = _notes(screenshot.hash), f"{name} {arguments}{options or ''}"
        if key not in notes.values and screenshot.shelf and not notes.loaded:
            stored, notes.loaded = screenshot.shelf.derived(screenshot.hash, KIND), True
            notes.values |= json.loads(zlib.decompress(stored.data)) if stored else {}
        if key not in notes.values:
            notes.values[key] = json.loads(json.dumps(measure(screenshot, *arguments, **options)))
            notes.unsaved = True
        return notes.values[key]

    return recall


def keep_measurements(screenshot: Blob) -> None:
    """Attach what is new to the screenshot, so that the store takes it with the step."""
    notes = _notes(screenshot.hash)
    if notes.unsaved:
        notes.unsaved = False
        written = json.dumps(dict(notes.values), separators=(",", ":")).encode()
        screenshot.made[KIND] = Blob.of(zlib.compress(written), "application/zlib")
