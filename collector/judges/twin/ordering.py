"""What both sides have, but in another order or in another row."""

from collections import Counter, defaultdict
from itertools import groupby, pairwise

from ...screens.align import Alignment
from ...screens.elements import Element
from ...screens.items import Item, peers
from ...screens.layout import control_of, row_of, same_line
from ...screens.text import normal, words

MOST_FIELDS = 50
MOST_SIBLINGS = 50

Pair = tuple[Item, Item]


def out_of_order(alignment: Alignment) -> tuple[list[Item], list[Item]]:
    """The stretch of a column that differs, as each side has it. Both are empty where the sides agree."""
    counts = Counter(map(_identity, alignment.left)) | Counter(map(_identity, alignment.right))
    rows = [pair for pair in alignment.pairs if counts[_identity(pair[0])] == 1 and _has_a_place(*pair)]
    moved = _moved(rows, alignment)
    if not moved and _same_texts(alignment):
        moved = _moved(sorted(rows + _repeated(alignment), key=lambda pair: alignment.index[pair[0]]), alignment)
    if not moved:
        return [], []
    # Every column of a list moves with its rows, so one speaks for all: the names, if there are any.
    column = min(moved, key=lambda column: not words(column[0][0].name))
    theirs = sorted(column, key=lambda pair: alignment.index[pair[1]])
    wrong = [index for index, (a, b) in enumerate(zip(column, theirs, strict=True)) if a is not b]
    stretch = slice(wrong[0], wrong[-1] + 1)
    return [left for left, _ in column[stretch]], [right for _, right in theirs[stretch]]


def strays(alignment: Alignment) -> list[Pair]:
    """Texts, such as a "Pending" mark, whose row goes with another row of the other side than they do."""
    if not _same_texts(alignment):
        return []
    cards = {pair: (card_of(pair[0]), card_of(pair[1])) for pair in alignment.pairs if pair[0].kind == "text"}
    shared = Counter(both for both in cards.values() if all(both))
    most: dict[Element | None, int] = defaultdict(int)
    for both, count in shared.items():
        for card in both:
            most[card] = max(most[card], count)
    return [pair for pair, both in cards.items() if shared[both] == 1 and min(most[card] for card in both) > 1]


def card_of(item: Item) -> Element | None:
    """The control, or the text of several lines, that it is one of the texts of."""
    control = control_of(item.element)
    return control if _is_a_card(control) else None


def _is_a_card(element: Element) -> bool:
    return (element.tappable and element.last - element.first > 1) or "\n" in element.text


def _same_texts(alignment: Alignment) -> bool:
    """Whether every text has its equal. Otherwise a repeated one may have been paired with another row's."""
    return all(
        item in alignment.partner and alignment.partner[item].key == item.key
        for item in (*alignment.left, *alignment.right)
        if item.kind == "text" and item.element.zone == "app" and not item.key.isdigit()
    )


def _repeated(alignment: Alignment) -> list[Pair]:
    """Rows that have the same name, the first with the first and so on."""
    names: dict[str, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((alignment.left, alignment.right)):
        for _, [first, *_] in groupby((item for item in items if item.kind == "text"), _block_of):
            if words(first.key) and "‹" not in first.key and (first.tappable or _row(first)):
                names[first.key][side].append(first)
    alike = (zip(left, right, strict=True) for left, right in names.values() if len(left) == len(right) > 1)
    return [pair for pairs in alike for pair in pairs if _has_a_place(*pair)]


def _block_of(item: Item) -> Element:
    return card_of(item) or row_of(item.element) or item.element


def _moved(rows: list[Pair], alignment: Alignment) -> list[list[Pair]]:
    def crossed(pairs: list[Pair]) -> bool:
        return any(alignment.index[a[1]] > alignment.index[b[1]] for a, b in pairwise(pairs))

    if not crossed(rows):
        return []
    rows = [pair for pair in rows if not any(map(_floats, pair))]
    columns: list[list[Pair]] = []
    for alike in (_in_one_column, _in_two_rows):
        own: list[list[Pair]] = []
        for row in rows:
            column = next((c for c in own[-12:] if alike(c[-1], row)), None)
            if column is None:
                own.append(column := [])
            column.append(row)
        columns += own
    return list(filter(crossed, columns)) or _past_a_field(rows, alignment)


def _in_one_column(a: Pair, b: Pair) -> bool:
    return all(peers(x, y) or _loose_beside(x, y) or _loose_beside(y, x) for x, y in zip(a, b, strict=True))


def _loose_beside(text: Item, other: Item) -> bool:
    """A page may leave a text bare among the blocks that are its like."""
    holder = text.element.parent if text.element.kind == "#text" else text.element
    return text.platform == "web" and other.kind == "text" and other.element.parent is holder


def _in_two_rows(a: Pair, b: Pair) -> bool:
    """Rows of one list on either side. A list that is drawn with plain views has none to tell."""
    rows = [(_row(x), _row(y)) for x, y in zip(a, b, strict=True)]
    apart = [bool(x and y and x is not y and x.parent is y.parent) for x, y in rows]
    stacked = not any(same_line(x.element.bounds, y.element.bounds) for x, y in zip(a, b, strict=True))
    return all(apart) or (any(apart) and stacked and not any(x and x is y for x, y in rows))


def _row(item: Item) -> Element | None:
    """React Native and Flutter mark no rows, but have cards side by side, and headings among them."""
    block = card_of(item) or item.element
    return row_of(item.element) or (block if len(_cards_beside(block)) > 1 else None)


def _floats(item: Item) -> bool:
    """Whether it lies on top of a list, as a floating button does, and is no part of it."""
    block = card_of(item) or item.element
    under = sum((card.bounds & block.bounds).area for card in _cards_beside(block) if card is not block)
    return under > block.bounds.area / 3


def _cards_beside(block: Element) -> list[Element]:
    return list(filter(_is_a_card, block.parent.children[:MOST_SIBLINGS])) if block.parent and not block.uid else []


def _past_a_field(rows: list[Pair], alignment: Alignment) -> list[list[Pair]]:
    """A message under another field. A field's own caption is above it on one platform and inside it on the other."""
    fields = [pair for pair in rows if pair[0].kind == "field"][:MOST_FIELDS]
    for text in (pair for pair in rows if pair[0].kind == "text" and not _is_a_control(pair[0])):
        for entry in fields:
            sides = [(a.spots[0], b.spots[0]) for a, b in zip(text, entry, strict=True)]
            if all(a.frame is b.frame and not same_line(a.element.bounds, b.element.bounds) for a, b in sides):
                above = [a.element.bounds.top < b.element.bounds.top for a, b in sides]
                earlier = [alignment.index[a] < alignment.index[b] for a, b in zip(text, entry, strict=True)]
                if above[0] != above[1] and above == earlier:
                    return [[text, entry] if above[0] else [entry, text]]
    return []


def _is_a_control(item: Item) -> bool:
    return item.tappable and control_of(item.element).role != "row"


def _identity(item: Item) -> tuple[str, str]:
    return item.kind, normal(item.name) if item.kind == "field" else item.key


def _has_a_place(left: Item, right: Item) -> bool:
    """Whether a pair is one named thing whose place among others is the app's to choose."""
    if _identity(left) != _identity(right) or not left.name or left.passing or right.passing:
        return False
    if left.platform == right.platform:
        return True
    # Each platform has its own place for a bar's buttons, and its own order for an alert's.
    alert = any(i.tappable and i.in_dialog and i.element.role == "button" for i in (left, right))
    return left.element.zone == right.element.zone == "app" and not (alert and not _in_a_menu(left, right))


def _in_a_menu(*items: Item) -> bool:
    """A dialog that lists its choices, on either side, has put them in order."""
    return any(row_of(item.element) for item in items)
