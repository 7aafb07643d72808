"""The files that the two sides downloaded in a step. Text is compared by its values, and not by its quoting."""

import csv
import io
import json
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from itertools import zip_longest
from zipfile import ZipFile, is_zipfile

import yaml

from ....store.blobs import Blob
from ....store.inputs import token
from ....store.records import DOWNLOAD, Check, Difference, Evidence, Kind, Step, side_name
from ...screens.text import shape, shorten, shorten_both
from ..changing import Changing
from ..context import Context
from ..masks import per_side
from .errors import checks_of, comparable, marks_of

File = tuple[str, Blob]
Mask = Callable[[str], str]

BRACKETED = (".json", ".xml", ".html", ".htm", ".svg")  # their structure does not rest on spacing
YAML = (".yaml", ".yml")
QUOTED = 80  # characters of a line


def downloads(step: Step, context: Context) -> list[Check]:
    if not comparable(step):
        return []
    left, right = step.evidence.values()
    masks = [_mask(left, right, context), _mask(right, left, context)]
    pairs = list(zip_longest(_files(left), _files(right)))
    found = [(difference, pair) for pair in pairs if (difference := _compare(step, pair, masks))]
    checks = checks_of("downloads", step, [difference for difference, _ in found])
    for difference, (ours, theirs) in found:
        if ours and theirs:  # its words give only the first difference, and accepting it must not accept any other
            whole = checks[0].data.setdefault("whole", {})
            whole[difference.subject] = token(whole.get(difference.subject, ""), *_all_apart(ours, theirs, masks))
    return checks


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
    moved = None
    if left[1] != right[1]:
        if left[1].media_type == right[1].media_type == "text/plain":
            lines = [_lines(name, data) for data in contents]
            for ours, theirs in zip_longest(*lines):
                if ours != theirs and (ours is None or theirs is None or masks[0](ours) != masks[1](theirs)):
                    quoted = shorten_both(ours or "", theirs or "", QUOTED)
                    return differs("divergence", "differs", *(f"“{text}”" if text else "nothing" for text in quoted))
            moved = _moved(name, lines, masks)
        elif _members(contents[0]) != _members(contents[1]):  # two libraries never write the same PDF or workbook
            return differs("review", "may differ", *(f"{len(data):,} bytes" for data in contents))
    names = {
        (shape(mask(file[0])), *re.findall(r"\.[a-z]\w*$", file[0].lower()))
        for mask, file in zip(masks, (left, right), strict=True)
    }
    if len(names) > 1:
        return differs("divergence", "has another name", f"“{left[0]}”", f"“{right[0]}”")
    if moved:
        kind, pair_of_lines = moved
        return differs(kind, "is laid out differently", *(f"“{shorten(_spaced(x), QUOTED)}”" for x in pair_of_lines))
    return None


def _moved(name: str, lines: list[list[str]], masks: list[Mask]) -> tuple[Kind, tuple[str, str]] | None:
    """Of two texts with the same words, a line where spacing puts a value in another column or at another level."""
    pairs = [(a, b) for a, b in zip(*lines, strict=True) if a.rstrip() != b.rstrip()]
    if not pairs or name.lower().endswith(BRACKETED):
        return None
    if name.lower().endswith(YAML):
        with suppress(yaml.YAMLError):
            ours, theirs = ([type(event) for event in yaml.parse("\n".join(own))] for own in lines)
            return None if ours == theirs else ("divergence", max(pairs, key=lambda pair: _shift(*pair)))
    for a, b in pairs:
        if "\t" in a and "\t" in b and _cells(a, masks[0]) != _cells(b, masks[1]):
            return "divergence", (a, b)
    # Spaces may be columns of a fixed width, or mere padding. One more or less is neither.
    padded = (pair for pair in pairs if not all("\t" in line for line in pair) and _shift(*pair) > 1)
    return None if name.lower().endswith(".csv") else next((("review", pair) for pair in padded), None)


def _cells(line: str, mask: Mask) -> list[str]:
    return [mask(cell) for cell in line.rstrip().split("\t")]


def _shift(a: str, b: str) -> int:
    """The most by which a gap before a word differs. Lines with values of their own are padded to fit those."""
    ours, theirs = (re.findall(r"(\s*)(\S+)", line.expandtabs().rstrip().lower()) for line in (a, b))
    if [word for _, word in ours] != [word for _, word in theirs]:
        ours, theirs = ours[:1], theirs[:1]
    return max((abs(len(x) - len(y)) for (x, _), (y, _) in zip(ours, theirs, strict=False)), default=0)


def _spaced(line: str) -> str:
    """With its tabs, its indentation and its wide gaps made visible."""
    return re.sub(r"^ +| {2,}", lambda gap: "·" * len(gap[0]), line.rstrip()).replace("\t", " ⇥ ")


def _all_apart(left: File, right: File, masks: list[Mask]) -> list[str]:
    """All that two files do not share, in a form that stays the same from run to run."""
    name, files = left[0], (left, right)
    names = [shape(mask(own)) for mask, (own, _) in zip(masks, files, strict=True)]
    if not left[1].media_type == right[1].media_type == "text/plain":
        ours, theirs = (_members(blob.data) for _, blob in files)
        return names + sorted(map(str, ours ^ theirs)) if isinstance(ours, set) and isinstance(theirs, set) else names
    lines = [_lines(name, blob.data) for _, blob in files]
    shared, spaced = set(lines[0]) & set(lines[1]), str if name.lower().endswith(BRACKETED) else _spaced
    forms = [[x if x in shared else mask(spaced(x)) for x in own] for mask, own in zip(masks, lines, strict=True)]
    shared = set(forms[0]) & set(forms[1])
    lone = [f"{side}: {line}" for side, own in enumerate(forms) for line in own if line not in shared]
    rest = zip_longest(*([line for line in own if line in shared] for own in forms))
    return names + lone + [str(pair) for pair in rest if pair[0] != pair[1]]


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
