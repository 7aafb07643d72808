"""Finds the cases among rows: one row a case, one row a step, or a form above a table of steps."""

import re
from collections.abc import Sequence

from .drafts import Draft, Source, brief
from .lines import Line, is_gesture, lines_of
from .sections import fill, parts_of
from .tables import Row, Table, is_header
from .vocabulary import Vocabulary, plain

HEADER_WITHIN = 60  # rows
_DITTO = re.compile(r"\s*(?:-?[\"”〃]-?|''|-do-|ditto|(?:same )?as above|同上)\.?\s*", re.IGNORECASE)


def field_lines(rows: Sequence[Row], vocabulary: Vocabulary) -> list[Line]:
    """A form, with each name beside its value, as labelled lines. Nothing, if these rows are not one."""
    lines, known = [], 0
    for row in rows:
        cells = [cell.strip() for cell in row.cells if cell.strip()]
        for name, value in zip(cells[::2], cells[1::2], strict=False):
            if vocabulary(name).field:
                known += vocabulary(name).field in ("id", "title", "steps", "preconditions", "expect", "notes")
                lines += [Line(f"{name.strip('*: ')}:", row.place, marker="#"), *lines_of(value, row.place)]
            elif plain(name) not in ("field", "item", "attribute", "property"):
                lines += [Line("Note:", row.place, marker="#"), Line(f"{name} – {value}", row.place)]
    return lines if known else []


def read_rows(source: Source, rows: Sequence[Row], parent: Draft | None = None) -> bool:
    """False where the rows have no header."""
    rows = [row for row in rows if any(cell.strip() for cell in row.cells)]
    vocabulary = source.vocabulary
    at = next((at for at, row in enumerate(rows[:HEADER_WITHIN]) if is_header(row, vocabulary)), None)
    if at is None:
        return False
    if not {"id", "title"} & {vocabulary(cell).field for cell in rows[at].cells}:
        _read_forms(source, rows, parent)
        return True
    for row in rows[:at]:  # a title, as a rule
        text = " ".join(row.cells).strip()
        if any(vocabulary(cell.partition(":")[0]).field == "preconditions" or is_gesture(cell) for cell in row.cells):
            source.leave_out(row.place, f"{brief(text)} is above the header. Put it in the rows of its cases.")
    tables: list[list[Row]] = [[rows[at]]]
    for row in rows[at + 1 :]:
        if not _is_header_again(row, vocabulary):
            tables[-1].append(row)
        elif row.cells != tables[-1][0].cells:  # its columns may be in another order
            tables.append([row])
    for header, *body in tables:
        _read_cases(source, header, _without_dittos(header, body, vocabulary), parent)
    return True


def _is_header_again(row: Row, vocabulary: Vocabulary) -> bool:
    """Stricter than for the first, since a case may be called "Notes" and have the step "Check"."""
    first = next(cell for cell in row.cells if cell.strip())
    if not vocabulary(first).field or not is_header(row, vocabulary):
        return False
    names = [vocabulary(cell) for cell in row.cells if cell.strip()]
    return any(name.field in ("id", "title") for name in names) and 2 * sum(bool(n.field) for n in names) > len(names)


def _without_dittos(header: Row, rows: Sequence[Row], vocabulary: Vocabulary) -> list[Row]:
    """A ditto mark stands for the cell above it. In test data it is something to type."""
    columns = {at for at, cell in enumerate(header.cells) if vocabulary(cell).field not in ("", "data")}
    above: dict[int, str] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            if at in columns and cell.strip():
                row.cells[at] = above[at] = above.get(at, cell) if _DITTO.fullmatch(cell) else cell
    return list(rows)


def _read_cases(source: Source, header: Row, body: Sequence[Row], parent: Draft | None) -> None:
    table = Table(header, body, source)
    table.check(body)
    groups = list(table.groups(body))
    by_step = any(sum(bool(table.value(row, "do")) for row in group) > 1 for group in groups)
    shared, section = _shared_preconditions(table, groups), ""
    above: dict[int, str] = {}
    for group in groups:
        row = group[0]
        if table.value(row, "id") in shared:
            continue
        cells = [cell.strip() for cell in row.cells if cell.strip()]
        untitled = not table.value(row, "id") and not table.value(row, "title")
        if (len(cells) == 1 or untitled) and not any(table.value(r, f) for r in group for f in ("do", "expect")):
            section = table.value(row, "section") or cells[0]
            above.clear()
            source.leave_out(row.place, f"{brief(section)} has no steps, so it is taken for a folder.")
            continue
        draft = Draft(source, row.place, parent=parent)
        draft.set("section", "" if table.value(row, "section") else section)
        for column in table.grouping:
            above[column.at] = column.of(row) or above.get(column.at, "")
            draft.set("section", above[column.at], column.header)
        with draft.alone():
            table.fill(draft, group, by_step=by_step)
        draft.case.preconditions = [shared.get(text, text) for text in draft.case.preconditions]
        draft.finish()


def _shared_preconditions(table: Table, groups: Sequence[Sequence[Row]]) -> dict[str, str]:
    """Xray gives a precondition a row of its own, and cases refer to it by id."""
    kinds = [column for column in table.columns if plain(column.header) in ("issuetype", "type")]
    rows = [group[0] for group in groups if any(plain(column.of(group[0])) == "precondition" for column in kinds)]
    for row in rows:
        table.source.leave_out(row.place, f"{brief(table.value(row, 'title'))} is a precondition of other cases.")
    return {table.value(row, "id"): table.value(row, "title") for row in rows if table.value(row, "id")}


def _read_forms(source: Source, rows: Sequence[Row], parent: Draft | None) -> None:
    """Each case is a few named values above its own table of steps."""
    vocabulary = source.vocabulary
    forms: list[tuple[list[Row], list[Row]]] = [([], [])]
    for row in rows:
        field = vocabulary(next(cell for cell in row.cells if cell.strip()))
        form, table = forms[-1]
        if is_header(row, vocabulary):
            table += [] if table else [row]
        elif field.field in ("id", "title") and table:
            forms.append(([row], []))
        else:
            (table if table and field.field not in ("after", "preconditions") else form).append(row)
    for form, rows_of_steps in forms:
        draft = Draft(source, (form or rows_of_steps)[0].place, parent=parent)
        with draft.alone():
            script = fill(draft, parts_of(field_lines(form, vocabulary), vocabulary, stepped=True))
            if rows_of_steps:
                steps = Table(rows_of_steps[0], rows_of_steps[1:], source)
                steps.check(rows_of_steps[1:])
                steps.fill(draft, rows_of_steps[1:], by_step=True)
            draft.script(script)  # a result in the form is what the steps lead to
        draft.finish()
