"""Reading the files that people write, with errors that name the place."""

import json
from pathlib import Path

from ...store.errors import InputError

MAX_BYTES = 200_000_000


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            size = path.stat().st_size  # a pipe or a device states none
            if size > limit or len(data := file.read(-1 if size else limit + 1)) > limit:
                raise InputError(f"{path}: the file is over the limit of {limit // 1_000_000} MB. Split it.")
        return data
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}). Check the path.") from None


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """UTF-8, or whatever a byte-order mark says, with every line ending as `\\n`."""
    data = read_bytes(path, limit)
    try:
        return data.decode(json.detect_encoding(data)).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text. Save the file as UTF-8.") from None


def pasted_badly(text: str) -> str:
    """The fix for what copying from a web page brings along, if the text has any of it."""
    if text.lstrip().startswith("```"):
        return "Remove the ``` lines around it."
    return "Replace its no-break spaces with plain ones." if "\u00a0" in text else ""
