"""One problem is one finding: which of a step's disagreements follow from another."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ..screens.items import peers
from ..screens.layout import REACH, control_of, row_of, same_line
from ..screens.text import identity, normal
from .disagreements import Disagreement
from .twin import Comparison

RANK = {"one_sided": 0, "order": 1, "wording": 2, "value": 3}  # the likelier cause first
MOST_CAUSES = 50
MANY_ROWS = 3  # twice as many, where the tree does not say that they are rows
_NUMBER = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,']\d{3}){1,3}|\d{1,9})(?:[.,](\d\d))?(?![.,]?\d)")


def problems(comparison: Comparison, found: Sequence[Disagreement], *, acted: bool) -> list[Disagreement]:
    """The disagreements that are causes, each with what follows from it in `also`."""
    if len(found) < 2:
        return list(found)
    left, right = comparison.views
    if acted and left.unmoved != right.unmoved:
        return [Disagreement("no_effect", ([], []), also=list(found))]
    if _on_other_screens(comparison, found):
        return [Disagreement("other_screen", ([], []), also=list(found))]
    causes: list[Disagreement] = []
    for each in sorted(_by_column(found), key=lambda d: (RANK.get(d.sort, len(RANK)), _is_slight(d))):
        cause = next((cause for cause in causes[:MOST_CAUSES] if _follows(each, cause, comparison)), None)
        if cause:
            cause.also += [each, *each.also]
        else:
            causes.append(each)
    return causes


def _by_column(found: Sequence[Disagreement]) -> list[Disagreement]:
    """The same thing wrong in many rows of a list, as a broken filter or price rule gives, is one problem."""
    columns: list[list[Disagreement]] = []
    for each in found:
        alike = (c for c in columns[-12:] if c[0].sort == each.sort and peers(c[0].everything[0], each.everything[0]))
        if column := next(alike, None):
            column.append(each)
        else:
            columns.append([each])
    kept = []
    for first, *rest in columns:
        if len(rest) + 1 >= (MANY_ROWS if row_of(first.everything[0].element) else 2 * MANY_ROWS):
            first.also, rest = rest, []
        kept += [first, *rest]
    return kept


def _on_other_screens(comparison: Comparison, found: Sequence[Disagreement]) -> bool:
    views, pairs = comparison.views, comparison.alignment.pairs
    equal = sum(a.key == b.key and a.element.zone == "app" for a, b in pairs if a.kind == "text")
    texts = min(sum(item.kind == "text" and item.element.zone == "app" for item in view.items) for view in views)
    if equal < texts / 4 and sum(len(d.everything) for d in found if d.sort != "value") >= 6:
        return True
    # The same layout, about something other than what was tapped.
    renamed = [d for d in found if d.sort == "wording"]
    opened = any(normal(text) == d.items[n][0].key for d in renamed for n in (0, 1) for text in views[n].tapped)
    return opened and len(found) > 2 and not any(view.in_place for view in views)


def _is_slight(disagreement: Disagreement) -> bool:
    """A lone icon or badge, which is more often an effect than a cause."""
    return disagreement.sort == "one_sided" and all(
        i.kind == "icon" or i.key.isdigit() for i in disagreement.everything
    )


def _follows(effect: Disagreement, cause: Disagreement, comparison: Comparison) -> bool:
    if cause.sort == "one_sided":
        in_place = all(view.in_place for view in comparison.views)
        if effect.sort == "one_sided":
            if all(item.kind == "icon" and not item.name for item in effect.everything):
                return True  # the shell of a row that is gone
            if bool(effect.items[0]) == bool(cause.items[0]):  # rows, and the badge that counts them
                return all(item.key.isdigit() for item in effect.everything)
            # A row on one side, and "Your cart is empty" on the other.
            return in_place or comparison.gaps[effect.everything[0]] == comparison.gaps[cause.everything[0]]
        if effect.sort == "wording":  # another row stands in this one's place, or the rows are counted in words
            return _same_row(effect, cause) or (in_place and identity(effect.values[0]) == identity(effect.values[1]))
        if effect.sort == "state":  # a button that has lost its text, or a toggle that has come beside another
            moved = in_place and len({bool(item.toggles) for item in effect.everything}) > 1
            return moved or control_of(cause.everything[0].element) in [
                control_of(i.element) for i in effect.everything
            ]
        # A row that was not added or removed leaves the totals wrong.
        amounts = {("more", n) for item in cause.everything for n in _numbers(item.text)}
        return effect.sort == "value" and (in_place or bool(amounts & traits(effect.values)))
    if cause.sort == "wording" and _same_row(cause, effect):  # another row stands in this one's place
        return True
    if effect.sort == cause.sort and effect.values == cause.values[::-1]:  # two rows have each other's
        return peers(effect.items[0][0], cause.items[0][0])
    if cause.sort == "order" and effect.sort == "value":  # what has moved is not the row, but the text beside this
        alignment = comparison.alignment
        elsewhere = any(item.text == effect.values[1] for item in alignment.left)
        return elsewhere and alignment.head_of(effect.items[0][0]) in cause.items[0]
    if effect.sort == "state" and cause.sort != "wording":  # a column's heading may be what was reworded
        return False
    if traits(effect.values) & traits(cause.values):
        return True
    if effect.sort == cause.sort == "value" and _is_a_quantity(cause, comparison):
        return all(view.in_place for view in comparison.views) and not any(map(str.isdigit, effect.values))
    if effect.sort == cause.sort == "value":  # one column, in another currency or format
        formats = [[re.sub(r"\d", "", value) for value in d.values] for d in (effect, cause)]
        alike = all(peers(a[0], b[0]) for a, b in zip(effect.items, cause.items, strict=True))
        return alike and formats[0] == formats[1] and formats[0][0] != formats[0][1]
    return False


def _is_a_quantity(found: Disagreement, comparison: Comparison) -> bool:
    """A count with a stepper's two buttons on its line. The amounts that change with it depend on it."""
    element = found.items[0][0].element
    level = (item for item in comparison.alignment.left if same_line(item.element.bounds, element.bounds))
    buttons = (item for item in level if item.tappable and (item.kind == "icon" or item.key in ("+", "-")))
    return all(map(str.isdigit, found.values)) and element.zone == "app" and len(list(buttons)) == 2


def _same_row(name: Disagreement, other: Disagreement) -> bool:
    """Whether one is about the first text of a row, and the other about more of that row."""
    side = 0 if other.items[0] else 1
    first, row = name.items[side][0].element, row_of(other.items[side][0].element)
    return bool(row and row is row_of(first) and row.last - row.first <= REACH and first.first - row.first < 2)


def _numbers(text: str) -> list[Decimal]:
    found = ((re.sub(r"\D", "", whole), cents) for whole, cents in _NUMBER.findall(text))
    return [Decimal(f"{whole}.{cents}" if cents else whole) for whole, cents in found]


def traits(values: Sequence[str]) -> set[tuple[str, object]]:
    """How two values differ, in the ways that would hardly be the same by chance for another pair."""
    left, right = (normal(value).split() for value in values)
    only = " ".join(w for w in left if w not in right), " ".join(w for w in right if w not in left)
    found: set[tuple[str, object]] = {("words", frozenset(only))} if min(map(len, only)) >= 3 else set()
    match [_numbers(text) for text in only]:
        case [[a], [b]] if a and b and a != b:
            found.add(("times", round(a / b, 6)))
            if "." in f"{a - b}":  # amounts, since counts differ by one too often
                found.add(("more", abs(a - b)))
    return found
