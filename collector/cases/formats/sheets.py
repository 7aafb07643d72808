"""CSV and XLSX: from a file to rows of text."""

import csv
import io
import re
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime, time
from itertools import islice
from typing import Any

from ...config.files import read_bytes, read_text
from ...config.yaml_files import MOST_BYTES
from ..drafting.drafts import Draft, Source, brief
from ..drafting.layouts import HEADER_WITHIN, read_rows
from ..drafting.tables import Row, is_header
from .rich_text import readable

MOST_COLUMNS = 2000
MOST_ROWS = 2_000_000
MOST_CELLS = 20_000_000
_MERGED = ("do", "steps", "data", "preconditions", "expect", "result")
_UNCALCULATED = "(a formula with no result)"


def read(source: Source) -> None:
    (_read_workbook if source.path.suffix.lower().startswith(".xls") else _read_csv)(source)


def _tidied(rows: list[Row], source: Source) -> list[Row]:
    for place, cells in rows:
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise source.error(place, f"this row is over the limit of {MOST_COLUMNS:,} columns. Export fewer.")
        cells[:] = [readable(source.bounded(cell, place)) for cell in cells]
    return rows


def _read_csv(source: Source) -> None:
    text = read_text(source.path, MOST_BYTES)

    def known_columns(separator: str) -> int:
        rows = (row for row in _csv_rows(source, text[:100_000], separator, strict=False) if any(row.cells))
        header = next((row for row in islice(rows, HEADER_WITHIN) if is_header(row, source.vocabulary)), Row(0, []))
        return sum(bool(source.vocabulary(cell).field) for cell in header.cells)

    if known_columns(separator := max(",;\t|", key=known_columns)):
        read_rows(source, _tidied(_mended(list(_csv_rows(source, text, separator, strict=True)), source), source))
    elif text.strip():
        source.leave_out(1, f"it begins {brief(text.strip().partition(chr(10))[0])}.")


def _csv_rows(source: Source, text: str, separator: str, *, strict: bool) -> Iterator[Row]:
    """Read strictly, since one quote that is never closed would swallow every row below it."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, strict=strict, skipinitialspace=True)
    place = 1
    try:
        for count, cells in enumerate(reader):
            if count == MOST_ROWS:
                raise source.error(0, f"the file is over the limit of {MOST_ROWS:,} rows. Split it.")
            yield Row(place, cells)
            place = reader.line_num + 1
    except csv.Error as error:
        fix = 'A cell that holds a quote needs quotes around it, and its own doubled: """Cart"" is shown".'
        raise source.error(place, f"this row is not valid CSV ({error}). {fix}") from None


def _mended(rows: list[Row], source: Source) -> list[Row]:
    """Some exports leave a carriage return unquoted in a cell, which cuts its row in two."""
    data = read_bytes(source.path)
    if b"\n" not in data or not re.search(rb"\r(?!\0?\n)", data):
        return rows
    width, whole = max(len(row.cells) for row in rows), rows[:1]
    for row in rows[1:]:
        place, cells = whole[-1]
        if 1 < len(cells) < width and len(cells) + len(row.cells) == width + 1:
            whole[-1] = Row(place, [*cells[:-1], f"{cells[-1]}\n{row.cells[0]}", *row.cells[1:]])
        else:
            whole.append(row)
    return whole


def _read_workbook(source: Source) -> None:
    from .archives import opened

    with opened(source, "an XLSX workbook") as archive:
        parts = [archive.xml_bytes(name) for name in archive.names if name.endswith((".xml", ".rels"))]
    has_formulas, parts = any(b"</f>" in part for part in parts), [part for part in parts if b"strike" in part]
    sheets, struck = _worksheets(source, has_formulas), _struck_through(source, parts) if parts else {}
    with_cases = sum(any(is_header(row, source.vocabulary) for row in rows[:HEADER_WITHIN]) for *_, rows in sheets)
    for title, shown, rows in sheets:
        source.sheet = title if len(sheets) > 1 else ""
        parent, first = Draft(source, 0), len(source.plan.cases)
        parent.set("section", title * (with_cases > 1), "sheet")
        if not shown:
            source.leave_out(0, "the sheet is hidden.")
        elif not read_rows(source, _tidied(rows, source), parent):
            source.leave_out(0, f"no column of steps. It begins {brief(' | '.join(rows[0].cells))}")
        else:
            for place, text in struck.get(title, ()):
                source.struck(place, text)
        for case in source.plan.cases[first:] if has_formulas else ():
            if _UNCALCULATED in f"{case.id} {case.title} {case.preconditions} {case.steps}":
                fix = "Open the workbook in a spreadsheet program and save it again."
                raise source.error(case.line, f"this case has a formula with no stored result. {fix}")


def _worksheets(source: Source, has_formulas: bool) -> list[tuple[str, bool, list[Row]]]:
    """Each sheet that is not empty: its title, whether it is shown, and its rows."""
    from openpyxl import load_workbook

    sheets, cells, data = [], 0, read_bytes(source.path)
    with _through_openpyxl(source):
        books = [
            load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False).worksheets
            for results in (True, False)[: 1 + has_formulas]
        ]
        for views in zip(*books, strict=True):
            for view in views:
                view.reset_dimensions()  # exports often state them wrongly
            rows = []
            for place, both in enumerate(zip(*(view.iter_rows() for view in views), strict=True), 1):
                if (cells := cells + len(both[0]) + 1) > MOST_CELLS:
                    raise OverflowError(f"it is over the limit of {MOST_CELLS:,} cells")
                if any(texts := list(map(_shown, both[0], both[-1]))):
                    rows.append(Row(place, texts))
            _unmerge(rows, views[0], source)
            sheets += [(views[0].title, views[0].sheet_state == "visible", rows)] if rows else []
    return sheets


def _struck_through(source: Source, parts: list[bytes]) -> dict[str, list[tuple[int, str]]]:
    """By sheet, each row that has such text. A sheet that is only read does not give the fonts within a cell."""
    from lxml import etree
    from openpyxl import load_workbook

    def text_of(runs: Iterable[Any]) -> str:
        return "".join(run.findtext("{*}t", "") for run in runs)

    def struck(cell: Any) -> str:
        return str(cell.value).strip() if cell.font.strike else partly.get(cell.value, "").strip()

    partly: dict[str, str] = {}
    found: dict[str, list[tuple[int, str]]] = {}
    with _through_openpyxl(source):
        for part in parts:
            for _, cell in etree.iterparse(io.BytesIO(part), tag=("{*}si", "{*}is"), resolve_entities=False):
                marks = [mark for mark in cell.iter("{*}strike") if mark.get("val") not in ("0", "false")]
                if marks:
                    partly[text_of(cell.findall("{*}r"))] = text_of(mark.getparent().getparent() for mark in marks)
        for sheet in load_workbook(io.BytesIO(read_bytes(source.path)), read_only=True, keep_links=False).worksheets:
            sheet.reset_dimensions()
            rows = (filter(None, (struck(cell) for cell in row if cell.value)) for row in sheet.iter_rows())
            found[sheet.title] = [(place, text) for place, text in enumerate(map(" | ".join, rows), 1) if text]
    return found


@contextmanager
def _through_openpyxl(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            yield
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        raise source.error(0, f"this workbook cannot be read ({error}). Save it again as XLSX or CSV.") from None


def _unmerge(rows: list[Row], sheet: Any, source: Source) -> None:
    """A cell that is merged downwards is for each case beside it. A result then follows the last step beside it."""
    from openpyxl.utils import column_index_from_string

    header = next((row for row in rows[:HEADER_WITHIN] if is_header(row, source.vocabulary)), Row(0, []))
    fields = dict(enumerate(source.vocabulary(cell).field for cell in header.cells))
    naming = [at for at, field in fields.items() if field in ("id", "title")]
    with sheet._get_source() as part:  # a sheet that is only read does not list its merged cells
        ranges = re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', part.read())
    if sum(abs(int(bottom) - int(top)) for _, top, bottom in ranges) > MOST_CELLS:
        raise OverflowError(f"it is over the limit of {MOST_CELLS:,} cells")
    places = [row.place for row in rows]
    for letters, top, bottom in ranges:
        at, first = column_index_from_string(letters.decode()) - 1, bisect_left(places, int(top))
        if fields.get(at) not in _MERGED or int(top) <= header.place or places[first : first + 1] != [int(top)]:
            continue
        beside = rows[first : bisect_right(places, int(bottom))]
        begins = [any("".join(row.cells[n : n + 1]) for n in naming) for row in beside[1:]]
        holds = [*begins, True] if fields[at] in ("expect", "result") else [True, *begins]
        text = "".join(beside[0].cells[at : at + 1])
        for row, held in zip(beside, holds, strict=True):
            row.cells.extend([""] * (at + 1 - len(row.cells)))
            row.cells[at] = text * held


def _shown(cell: Any, as_typed: Any) -> str:
    """A value as the sheet shows it: 9.9 in a cell formatted as `$0.00` is `$9.90`."""
    value = cell.value
    if value is None and as_typed.data_type == "f" and cell.data_type == "n":
        return _UNCALCULATED
    if value is None or isinstance(value, str):
        return re.sub("_x000[Dd]_", "", value or "").replace("\r\n", "\n").replace("\r", "\n")
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime | time):
        return str(value).removesuffix(" 00:00:00").removesuffix(":00")
    form = re.sub(r'\[\$([^\]-]*)[^\]]*\]|[_*].|["\\]', r"\1", cell.number_format.split(";")[0])
    match = re.fullmatch(r"([^\d#@]*)([#,]*)(0+)(?:\.(0+))?([^\d#@]*)", form)
    if not match or not isinstance(value, int | float):
        return f"{value:.15g}" if isinstance(value, float) else str(value)
    before, grouped, digits, decimals, after = match.groups("")
    number = f"{abs(value) * (100 if '%' in after else 1):{',' * (',' in grouped)}.{len(decimals)}f}"
    return f"{'-' * (value < 0)}{before}{number.zfill(len(digits))}{after}".strip()
