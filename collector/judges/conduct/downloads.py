"""The files that the two sides downloaded in a step. Text is compared by its values, and not by its quoting."""

import csv
import io
import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import zip_longest
from zipfile import ZipFile, is_zipfile

from ....store.blobs import Blob
from ....store.records import DOWNLOAD, Check, Difference, Evidence, Kind, Step, side_name
from ...screens.text import shape, shorten_both
from ..context import Context
from ..masks import per_side
from ..twin.changing import Changing
from .errors import checks_of, comparable, marks_of

File = tuple[str, Blob]
Mask = Callable[[str], str]


def downloads(step: Step, context: Context) -> list[Check]:
    if not comparable(step):
        return []
    left, right = step.evidence.values()
    masks = [_mask(left, right, context), _mask(right, left, context)]
    found = [_compare(step, pair, masks) for pair in zip_longest(_files(left), _files(right))]
    return checks_of("downloads", step, list(filter(None, found)))


def _mask(own: Evidence, other: Evidence, context: Context) -> Mask:
    """A file may say when it was made by the device's clock or in UTC."""
    clocks = [own.clock] if own.clock else []
    local = Changing(context.pack.dynamic, per_side(own.variables, other.variables), clocks)
    universal = Changing(clocks=[datetime.fromisoformat(clock).astimezone(UTC).isoformat() for clock in clocks])
    return lambda text: universal(local(text))


def _files(evidence: Evidence) -> list[File]:
    kept = evidence.attachments.items()
    return sorted((name.removeprefix(DOWNLOAD), blob) for name, blob in kept if name.startswith(DOWNLOAD))


def _compare(step: Step, pair: tuple[File | None, File | None], masks: list[Mask]) -> Difference | None:
    name = next(file[0] for file in pair if file)
    sides = [side_name(side) for side in step.evidence]

    def differs(kind: Kind, how: str, *values: str) -> Difference:
        said = ", and ".join(f"{value} on {side}" for side, value in zip(sides, values, strict=True))
        marks = marks_of(step, dict(zip(step.evidence, values, strict=True)))
        title = f"The download “{name}” {how}"
        return Difference(kind, "download", shape(name), f"{title}: {said}", f"{title}: {said}.", marks=marks)

    left, right = pair
    if left is None or right is None:
        return differs("divergence", "is on one side only", *("a file" if file else "none" for file in pair))
    contents = [left[1].data, right[1].data]
    if any(contents) and not all(contents):
        return differs("divergence", "differs", *("not empty" if data else "empty" for data in contents))
    if left[1] != right[1]:
        if left[1].media_type == right[1].media_type == "text/plain":
            for ours, theirs in zip_longest(*(_lines(name, data) for data in contents)):
                if ours != theirs and (ours is None or theirs is None or masks[0](ours) != masks[1](theirs)):
                    quoted = shorten_both(ours or "", theirs or "", 80)
                    return differs("divergence", "differs", *(f"“{text}”" if text else "nothing" for text in quoted))
        elif _members(contents[0]) != _members(contents[1]):  # two libraries never write the same PDF or workbook
            return differs("review", "may differ", *(f"{len(data):,} bytes" for data in contents))
    if shape(masks[0](left[0])) != shape(masks[1](right[0])):
        return differs("divergence", "has another name", f"“{left[0]}”", f"“{right[0]}”")
    return None


def _lines(name: str, data: bytes) -> list[str]:
    text = data.decode(json.detect_encoding(data), errors="backslashreplace")
    with suppress(ValueError, RecursionError, csv.Error):
        if name.lower().endswith(".csv"):
            return [" | ".join(row) for row in csv.reader(io.StringIO(text, newline="")) if row]
        if name.lower().endswith(".json"):
            return json.dumps(json.loads(text), indent=0, sort_keys=True, ensure_ascii=False).splitlines()
    return text.rstrip().splitlines()


def _members(data: bytes) -> object:
    """An archive is what it holds, whenever it was made."""
    if not is_zipfile(io.BytesIO(data)):
        return data
    files = ZipFile(io.BytesIO(data)).infolist()
    return {(file.filename, file.CRC, file.file_size) for file in files if not file.filename.startswith("docProps/")}
