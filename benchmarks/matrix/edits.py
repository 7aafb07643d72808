"""Edits to a described screen: a dict of frozen dataclasses, from top to bottom. Each edit makes a new screen."""

from dataclasses import replace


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


def instead(rows):
    return lambda _: rows


def edited(rows, *edits):
    for edit in edits:
        rows = edit(rows)
    return rows
