"""Finding everything that two pages disagree on, whatever the step did. `twin` decides which of it counts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from ...screens.align import Alignment, is_cut_from
from ...screens.items import Item, peers
from ...screens.layout import control_of, same_line
from ...screens.pages import Page
from ...screens.rejoining import squashed
from ...screens.text import looks_like_an_id, normal, shape, words
from .disagreement import Disagreement, Sort
from .excuses import Excuses
from .ordering import card_of, out_of_order, strays
from .states import choices, loose_toggles, states


def disagreements(alignment: Alignment, pages: tuple[Page, Page]) -> list[Disagreement]:
    found = [d for left, right in alignment.pairs for d in _of_pair(left, right)]
    found += loose_toggles(alignment)
    found += choices(alignment)
    found += _order(alignment) or _strays(alignment)
    gaps = alignment.gaps()
    for side, items in enumerate((alignment.left, alignment.right)):
        excuses = Excuses(alignment, gaps, side, pages)
        lone = [item for item in alignment.unpaired(items) if not excuses.cover(item)]
        for group in _neighbours(lone, items, alignment):
            found.append(Disagreement("one_sided", (group, []) if side == 0 else ([], group)))
    return sorted(found, key=lambda d: min(alignment.index[item] for item in d.everything))


def _of_pair(left: Item, right: Item) -> Iterator[Disagreement]:
    pair = [left], [right]
    a, b = squashed(left.key), squashed(right.key)
    if "icon" in (left.kind, right.kind):
        comparable = bool(words(a)) and shape(a) == shape(b)  # nobody sees a label, but a number in it is drawn
    else:
        one_scale = left.platform == right.platform or (a.endswith("%") and b.endswith("%"))
        comparable = left.element.role != "slider" or one_scale
    if comparable and a != b and not _cut(left.key, right.key):
        # An old Android field gives its hint as its value.
        if not (left.kind == "field" and _hint_as_value(left, right) | _hint_as_value(right, left)):
            sort: Sort = "value" if left.kind == "field" or words(a) == words(b) else "wording"
            yield Disagreement(sort, pair, (left.text, right.text))
    elif left.kind == right.kind == "field" and not a:
        hints = _prompt(left, right), _prompt(right, left)
        if all(hints) and normal(hints[0]) != normal(hints[1]):
            yield Disagreement("wording", pair, hints)
    columns = left.element.column, right.element.column
    if all(columns) and normal(columns[0]) != normal(columns[1]):
        yield Disagreement("state", pair, (f"under {columns[0]}", f"under {columns[1]}"))
    yield from states(left, right)
    if left.platform == right.platform and (_lost_its_text(left, right) or _lost_its_text(right, left)):
        drawn = "written out", "not written out"
        yield Disagreement("state", pair, drawn if left.kind == "text" else (drawn[1], drawn[0]))


def _prompt(field: Item, other: Item) -> str:
    """What an empty field shows. Flutter gives it to iOS as a label, which may have more in it or less."""
    element, frame = field.spots[0]
    label, theirs = element.label, words(other.element.hint)
    if element.hint or field.platform != "ios" or looks_like_an_id(label) or not theirs:
        return element.hint
    captioned = any(words(text.text) in (words(label), theirs) for text in frame.shown if text.text)
    return "" if captioned or words(label) in theirs or theirs in words(label) else label


def _lost_its_text(item: Item, other: Item) -> bool:
    """Whether only a label is left of a control that the other side both labels and writes out."""
    if (item.kind, other.kind) != ("icon", "text"):
        return False
    around = [*other.element.ancestors(), *control_of(other.element).walk(), *(t.element for t in other.toggles)]
    return any(normal(element.label) == normal(item.text) for element in around)


def _cut(a: str, b: str) -> bool:
    return is_cut_from(a, b) or is_cut_from(b, a)


def _hint_as_value(item: Item, other: Item) -> bool:
    return not other.text and normal(item.element.text) == normal(other.element.hint) and not item.element.uid


def _order(alignment: Alignment) -> list[Disagreement]:
    left, right = out_of_order(alignment)
    return [Disagreement("order", (left, right), (left[0].name, right[0].name))] if left else []


def _strays(alignment: Alignment) -> list[Disagreement]:
    def place(item: Item, side: Sequence[Item]) -> str:
        return f"with “{next(other.text for other in side if card_of(other) is card_of(item))}”"

    sides = alignment.left, alignment.right
    return [Disagreement("state", ([a], [b]), (place(a, sides[0]), place(b, sides[1]))) for a, b in strays(alignment)]


def _neighbours(lone: Sequence[Item], side: Sequence[Item], alignment: Alignment) -> list[list[Item]]:
    """A missing row, or a missing set of links, is one difference and not one for each of its texts."""
    groups: list[list[Item]] = []
    for item in lone:
        if groups and _together(groups[-1][-1], item, side, alignment):
            groups[-1].append(item)
        else:
            groups.append([item])
    # Of a text that many rows have, the one left without a partner may be another row's.
    keys = Counter(item.key for item in side if item.kind == "text")
    spare = [group for group in groups if len(group) == 1 and keys[group[0].key] > 2]
    rows = [group for group in groups if len(group) > 1] or spare[:1]
    for group in spare if len(rows) == 1 else ():
        if all(item.key != group[0].key for item in rows[0]):
            groups.remove(group)
            rows[0] += group
    return groups


def _together(a: Item, b: Item, side: Sequence[Item], alignment: Alignment) -> bool:
    if any(item in alignment.partner for item in side[alignment.index[a] + 1 : alignment.index[b]]):
        return False
    x, y = a.element, b.element
    if a.spots[0].frame is not b.spots[0].frame or same_line(x.bounds, y.bounds):
        return True
    return y.bounds.top - x.bounds.bottom < 3 * max(x.bounds.height, y.bounds.height) or peers(a, b)
