"""What a screen says: a dict of rows, by a key that only the edits use."""

from dataclasses import dataclass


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
