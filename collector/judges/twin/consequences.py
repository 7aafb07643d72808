"""Whether one disagreement follows from another, in the ways that an app's parts depend on each other."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from ...screens.items import peers
from ...screens.layout import REACH, control_of, row_of, same_line
from ...screens.text import CURRENCY, identity, normal
from .comparison import Comparison
from .disagreement import Disagreement

MANY = 40  # items of a gap that are looked at
_AMOUNT = re.compile(rf"[{CURRENCY}]|\d[.,]\d\d\b")
_NUMBER = re.compile(r"(?<![\d.,])(\d{1,3}(?:[.,']\d{3}){1,3}|\d{1,9})(?:[.,](\d\d))?(?![.,]?\d)")


def follows(effect: Disagreement, cause: Disagreement, comparison: Comparison) -> bool:
    if cause.sort == "one_sided":
        return _follows_from_a_gap(effect, cause, comparison)
    if cause.sort == "wording" and _same_row(cause, effect):  # another row stands in this one's place
        return True
    if effect.sort == cause.sort and effect.values == cause.values[::-1]:  # two rows have each other's
        return peers(effect.items[0][0], cause.items[0][0])
    if cause.sort == "order" and effect.sort == "value":  # what has moved is not the row, but the text beside this
        alignment = comparison.alignment
        elsewhere = any(item.text == effect.values[1] for item in alignment.left)
        return elsewhere and alignment.head_of(effect.items[0][0]) in cause.items[0]
    if effect.sort == "state" and cause.sort != "wording":  # a column's heading may be what was reworded
        return _unlocks(cause, effect) or _unlocks(effect, cause)
    if any(traits(effect.values) & traits(part.values) for part in (cause, *cause.also[:2])):
        return True
    if not effect.sort == cause.sort == "value":
        return False
    if _is_a_quantity(cause, comparison):
        return comparison.in_place and all(map(_AMOUNT.search, effect.values))
    # One column, in another currency or format.
    formats = [[re.sub(r"\d", "", value) for value in d.values] for d in (effect, cause)]
    alike = all(peers(a[0], b[0]) for a, b in zip(effect.items, cause.items, strict=True))
    return alike and formats[0] == formats[1] and formats[0][0] != formats[0][1]


def _follows_from_a_gap(effect: Disagreement, cause: Disagreement, comparison: Comparison) -> bool:
    """The cause is something that only one side has."""
    side, items = cause.side, effect.everything
    if effect.sort == "one_sided":
        if all(item.kind == "icon" and not item.name for item in items):
            return True  # the shell of a row that is gone
        if effect.items[side]:  # two messages that were not taken away, or rows and the badge that counts them
            gone = {item.key for item in comparison.views[1 - side].change[0]}
            both_stale = comparison.in_place and {items[0].key, cause.everything[0].key} <= gone
            return both_stale or all(item.key.isdigit() for item in items)
        # A row on one side, and "Your cart is empty" on the other.
        return comparison.in_place or comparison.gaps[items[0]] == comparison.gaps[cause.everything[0]]
    if effect.sort in ("wording", "value") and 0 < _counted_more(side, effect.values) <= len(cause.everything):
        return True
    if effect.sort == "wording":  # another row stands in this one's place, and has more in it
        many = sum(peers(item, effect.items[side][0]) for item in cause.items[side][:MANY]) > 2
        return many or _same_row(effect, cause)
    if effect.sort == "state":  # a button that has lost its text, or a toggle that has come beside another
        moved = comparison.in_place and len({bool(item.toggles) for item in items}) > 1
        return moved or control_of(cause.everything[0].element) in [control_of(item.element) for item in items]
    # A row that was not added or removed leaves the totals wrong.
    amounts = {("more", n) for item in cause.everything for n in _numbers(item.text)}
    return effect.sort == "value" and (comparison.in_place or bool(amounts & traits(effect.values)))


def _counted_more(side: int, values: Sequence[str]) -> int:
    """How many more this side has, where both count a thing as "3 results" and "1 result" do."""
    counts = [int(found[1]) for value in values if (found := re.fullmatch(r"(\d{1,9}) \D+", value))]
    return counts[side] - counts[1 - side] if len(counts) == 2 and identity(values[0]) == identity(values[1]) else 0


def _unlocks(box: Disagreement, button: Disagreement) -> bool:
    """A checkbox that is ticked on the side where a button is enabled."""
    ticked = [value == "checked" for value in box.values]
    consent = any(toggle.element.role == "checkbox" for toggle in box.everything[0].toggles)
    return consent and any(ticked) and ticked == [value == "enabled" for value in button.values]


def _is_a_quantity(found: Disagreement, comparison: Comparison) -> bool:
    """A count with a stepper's two buttons on its line. The amounts that change with it depend on it."""
    element = found.items[0][0].element
    if not all(map(str.isdigit, found.values)) or element.zone != "app":
        return False
    level = (item for item in comparison.alignment.left if same_line(item.element.bounds, element.bounds))
    return sum(item.tappable and (item.kind == "icon" or item.key in ("+", "-")) for item in level) == 2


def _same_row(name: Disagreement, other: Disagreement) -> bool:
    """Whether one is about the first text of a row, and the other about more of that row."""
    side = other.side
    first, row = name.items[side][0].element, row_of(other.items[side][0].element)
    return bool(row and row is row_of(first) and row.last - row.first <= REACH and first.first - row.first < 2)


def _numbers(text: str) -> list[Decimal]:
    found = ((re.sub(r"\D", "", whole), cents) for whole, cents in _NUMBER.findall(text))
    return [Decimal(f"{whole}.{cents}" if cents else whole) for whole, cents in found]


def traits(values: Sequence[str]) -> set[tuple[str, object]]:
    """How two values differ, in the ways that would hardly be the same by chance for another pair."""
    left, right = (normal(value).replace(", ", " ").split() for value in values)
    only = " ".join(w for w in left if w not in right), " ".join(w for w in right if w not in left)
    shorter, longer = sorted(map(len, only))
    found: set[tuple[str, object]] = set()
    if shorter >= 3 or (left and right and not shorter and longer > 5):  # other words, or the same one lost
        found.add(("words", frozenset(only)))
    digits = [re.sub(r"\D", "", text) for text in only]
    if digits[0] and digits[0] == digits[1]:  # a sign or a separator that is lost or changed
        a, b = map(Counter, only)
        found.add(("marks", (frozenset(a - b), frozenset(b - a))))
    match [_numbers(text) for text in only]:
        case [[x], [y]] if x and y and x != y:
            found.add(("times", round(x / y, 6)))
            if "." in f"{x - y}":  # amounts, since counts differ by one too often
                found.add(("more", abs(x - y)))
    return found
