"""What a screen says: a dict of rows, by a key that only the edits use."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Row:
    kind: str  # the method that draws it
    label: str = ""
    value: str = ""
    note: str = ""  # a second line, or a field's error
    badge: str = ""
    options: tuple[str, ...] = ()
    on: bool = False
    enabled: bool = True


def put(key, **fields):
    return lambda rows: rows | {key: replace(rows[key], **fields)}


def drop(*keys):
    return lambda rows: {key: row for key, row in rows.items() if key not in keys}


def add(after, key, row):
    def edit(rows):
        items, at = list(rows.items()), list(rows).index(after) + 1
        return dict([*items[:at], (key, row), *items[at:]])

    return edit


def swap(a, b):
    return lambda rows: rows | {a: rows[b], b: rows[a]}


def edited(rows, *edits):
    for edit in edits:
        rows = edit(rows)
    return rows
