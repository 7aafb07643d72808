"""JSON that loses nothing: each number is kept as the bytes that were written.

That keeps decimals exact, and lets Python's own `==` tell `1` from `"1"` and `true` in whole documents at once.
"""

import json
import re
from collections.abc import Iterator
from json.encoder import encode_basestring, encode_basestring_ascii
from typing import Any

from ....store.blobs import Blob
from ...config.files import MAX_BYTES

TOO_DEEP = "it is nested too deeply (the limit is a few hundred levels)"

_DECODER = json.JSONDecoder(parse_int=str.encode, parse_float=str.encode, parse_constant=str.encode)
_SOMETHING = re.compile(r"[^ \t\r\n\ufeff]")


class BadJson(ValueError):
    """Why a document cannot be judged, as the end of a sentence."""

    def __init__(self, problem: str, line: int = 0):
        super().__init__(f"{problem} on line {line}" if line else problem)
        self.problem, self.line = problem, line


def parse(text: str) -> Any:
    """Exactly one value."""
    try:
        return _DECODER.decode(text)
    except (ValueError, RecursionError):
        raise BadJson("it is not JSON") from None


def values(text: str) -> Iterator[tuple[int, Any]]:
    """Each value with the line that it starts on: one document, JSON Lines, or documents one after another."""
    line, counted, end = 1, 0, 0
    while found := _SOMETHING.search(text, end):
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        if end == counted > 0 and text[end] not in "{[":  # `007` is not the three values 0, 0 and 7
            raise BadJson("it is not valid JSON (Extra data)", line)
        try:
            value, end = _DECODER.raw_decode(text, counted)
        except json.JSONDecodeError as error:
            raise BadJson(f"it is not valid JSON ({error.msg.removesuffix(' at')})", error.lineno) from None
        except RecursionError:
            raise BadJson(TOO_DEEP, line) from None
        yield line, value


def documents(blob: Blob) -> list[Any]:
    """The one or more documents in an artifact."""
    data = blob.data
    if len(data) > MAX_BYTES:
        raise BadJson(f"it is over the limit of {MAX_BYTES // 1_000_000} MB")
    try:
        found = [value for _, value in values(data.decode(json.detect_encoding(data)))]
    except UnicodeDecodeError:
        raise BadJson("it is not UTF-8 text") from None
    if not found:
        raise BadJson("it is empty")
    return found


def dumps(value: Any, *, ascii: bool = False) -> str:
    """One line of JSON, with numbers as they were written."""
    quote = encode_basestring_ascii if ascii else encode_basestring

    def write(value: Any) -> str:
        kind = type(value)
        if kind is bytes:
            return value.decode()  # type: ignore[no-any-return]
        if kind is str:
            return quote(value)
        if kind is dict:
            return "{" + ", ".join([f"{quote(key)}: {write(member)}" for key, member in value.items()]) + "}"
        if kind is list:
            return "[" + ", ".join(map(write, value)) + "]"
        return json.dumps(value)

    return write(value)
