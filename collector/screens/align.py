"""The one aligner: pairs the items of two pages by text, role and order.

Texts that stand once on each side are paired first, as heads. Everything else (prices, repeated buttons)
is paired under its nearest head, so that a value is compared with the one in the same row.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from .elements import Element
from .items import Item
from .layout import REACH, control_of, nearest, row_of, same_line
from .rejoining import rejoined, squashed
from .text import is_separator, normal, shape, words

LONGEST_CAPTION = 24  # characters
LONGEST_NAME = 60
MANY_NAMES = 5  # more different texts than a row repeats
SHORTEST_CUT = 12  # characters
SIMILAR = 60  # of 100: wording this close is the same thing reworded
WIDEST_GAP = 40  # leftovers compared each with each; more than this is another screen


class Alignment:
    def __init__(self, left: Sequence[Item], right: Sequence[Item]):
        self.left, self.right = rejoined(list(left), list(right))
        self.partner: dict[Item, Item] = {}
        self.index = {item: index for side in (self.left, self.right) for index, item in enumerate(side)}
        self.heads = _heads(self.left) | _heads(self.right)
        self._head_of: dict[Item, Item | None] = {}
        self._pair_all()

    @property
    def pairs(self) -> list[tuple[Item, Item]]:
        return [(item, self.partner[item]) for item in self.left if item in self.partner]

    def unpaired(self, side: Sequence[Item]) -> list[Item]:
        return [item for item in side if item not in self.partner]

    def head_of(self, item: Item) -> Item | None:
        """The text that this item stands under or beside."""
        if item not in self._head_of:
            element, frame = item.spots[0]
            content, card = frame.screen.content, row_of(element) or control_of(element)
            head = nearest(element, content, self.heads.__contains__)
            if head and not head.text:  # an icon's name is not drawn, so a caption on the line is the better name
                written = nearest(element, content, lambda other: bool(other.text) and other in self.heads)
                head = written if written and same_line(written.bounds, element.bounds) else head
            caption = head and same_line(head.bounds, element.bounds) and len(head.text) <= LONGEST_CAPTION
            if head and not caption and card.last - card.first <= REACH:  # a row goes by its name, not its small print
                head = next((e for e in content[card.first : element.first] if e in self.heads and e.text), head)
            if head and len(head.text) > LONGEST_NAME:
                head = nearest(element, content, self._could_be_a_name) or head
            first_line = self.heads.get(element, item)  # of a text with several
            self._head_of[item] = first_line if first_line is not item else self.heads[head] if head else None
        return self._head_of[item]

    def _could_be_a_name(self, element: Element) -> bool:
        return element in self.heads and 0 < len(element.text) <= LONGEST_NAME

    def in_order(self) -> list[tuple[Item, Item]]:
        """The longest run of pairs that both sides have in the same order."""
        pairs = [pair for pair in self.pairs if pair[0].element.zone == pair[1].element.zone == "app"]
        order = [self.index[right] for _, right in pairs]
        kept = Indel.opcodes(order, sorted(order))
        return [pair for block in kept if block.tag == "equal" for pair in pairs[block.src_start : block.src_end]]

    def gaps(self) -> dict[Item, int]:
        """For each item, how many of the in-order pairs come before it on its side."""
        steady = self.in_order()
        found: dict[Item, int] = {}
        for side, items in enumerate((self.left, self.right)):
            marks = [self.index[pair[side]] for pair in steady]
            found |= {item: bisect_left(marks, self.index[item]) for item in items}
        return found

    def _pair_all(self) -> None:
        left, right = ([(i.kind, i.key, i.element.hint) for i in side] for side in (self.left, self.right))
        if left == right or _only_numbers_differ(self.left, self.right):
            self._join(self.left, self.right)
            return
        heads = set(self.heads.values())
        self._pair(lambda item: item.kind == "icon" and words(item.key) and item.key, unique=True)
        self._pair(lambda item: item in heads and squashed(item.key), unique=True)
        self._pair(lambda item: item.element in self.heads and "#" not in shape(item.key) and item.key, unique=True)
        self._pair_fields()
        if len(self.in_order()) == sum(a.element.zone == b.element.zone == "app" for a, b in self.pairs):
            self._pair_equal_columns()
        self._pair(lambda item: self._row(item, item.key and (item.kind, item.element.role, squashed(item.key))))
        self._pair(lambda item: self._row(item, "#" in shape(item.key) and shape(item.key)))
        self._pair_in_place()
        self._pair_repeated_words()
        self._pair(lambda item: item.kind != "field" and squashed(item.key))
        self._pair(lambda item: item.kind != "icon" and squashed(item.key))  # one side's picker is the other's button
        self._pair_cut_short()
        self._pair(lambda item: item.kind != "field" and words(item.key) and shape(item.key), unique=True)
        ids = [Counter(item.element.id for item in side) for side in (self.left, self.right)]
        self._pair(lambda i: i.element.id and ids[0][i.element.id] == ids[1][i.element.id] == 1 and i.element.id)
        self._pair_gaps()
        self._pair_icons()
        self._pair(lambda item: item.kind == "text" and "#" in shape(item.key) and self._card(item), unique=True)
        self._pair(lambda item: item.kind == "text" and not item.passing and _slot(item), unique=True)
        # What is left may sit in a bar on one side and in the content on the other, as a cart's count does.
        self._pair(lambda item: item.kind == "text" and item.key.isdigit() and "number", unique=True)

    def _join(self, left: Sequence[Item], right: Sequence[Item]) -> None:
        for a, b in zip(left, right, strict=False):
            self.partner[a], self.partner[b] = b, a

    def _groups(self, key: Callable[[Item], Hashable]) -> list[tuple[list[Item], list[Item]]]:
        groups: dict[Hashable, tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((self.left, self.right)):
            for item in self.unpaired(items):
                if value := key(item):
                    groups[value][side].append(item)
        return [(left, right) for left, right in groups.values() if left and right]

    def _pair(self, key: Callable[[Item], Hashable], *, unique: bool = False) -> None:
        """Pair, in order, the unpaired items with the same key. A false key leaves an item out."""
        for left, right in self._groups(key):
            if not unique or len(left) == len(right) == 1:
                self._join(left, right)

    def _row(self, item: Item, within: Hashable) -> Hashable:
        head = self.head_of(item) if within and item.kind != "field" else None
        if head is None or head not in self.partner:
            return None
        return frozenset((head, self.partner[head])), within

    def _card(self, item: Item) -> Hashable:
        """The control that it is in, with the one that stands for it on the other side."""
        side = self.left if item in self.left[self.index[item] : self.index[item] + 1] else self.right
        control, near = control_of(item.element), side[max(0, self.index[item] - REACH) : self.index[item]]
        mate = next((other for other in near if other in self.partner and control_of(other.element) is control), None)
        return mate and frozenset((control, control_of(self.partner[mate].element)))

    def _pair_fields(self) -> None:
        self._pair(lambda item: item.kind == "field" and normal(item.name), unique=True)
        self._pair(lambda item: item.kind == "field" and item.element.id, unique=True)
        for left, right in self._groups(lambda item: item.kind == "field"):
            if len(left) == len(right):
                self._join(left, right)
        self._pair(lambda item: item.kind == "field" and (head := self.head_of(item)) and head.key)

    def _pair_equal_columns(self) -> None:
        """Where a column reads the same on both sides, which head each value is nearest to does not matter."""
        for left, right in self._groups(lambda i: i.kind != "field" and "#" in shape(i.key) and shape(i.key)):
            if [item.key for item in left] == [item.key for item in right]:
                self._join(left, right)

    def _pair_in_place(self) -> None:
        gaps = self.gaps()

        def place(item: Item) -> Hashable:
            return item.kind != "field" and item.key and (item.kind, gaps[item], squashed(item.key))

        self._pair(lambda item: place(item) and (place(item), item.element.role))
        self._pair(place)

    def _pair_repeated_words(self) -> None:
        """A status such as "Paid" is compared with the one in its own row, though another row may say the same."""
        gaps = self.gaps()
        for left, right in self._groups(lambda item: self._row(item, item.kind == "text" and (gaps[item],))):
            if len(left) == len(right):
                self._join(left, right)

    def _pair_icons(self) -> None:
        """Each platform has its own names for a row's buttons: "Decrement" on one is "Fewer" on the other."""
        for left, right in self._groups(lambda item: self._row(item, item.kind == "icon" and _is_a_button(item))):
            if len(left) == len(right) and left[0].platform != right[0].platform:
                self._join(left, right)

    def _pair_cut_short(self) -> None:
        for own, other in ((self.left, self.right), (self.right, self.left)):
            for item in [item for item in self.unpaired(own) if "..." in item.key][:WIDEST_GAP]:
                if whole := next((o for o in self.unpaired(other) if is_cut_from(item.key, o.key)), None):
                    self._join([item], [whole])

    def _pair_gaps(self) -> None:
        """Texts in the same place between two pairs are the same thing in other words."""
        gaps = self.gaps()

        def place(item: Item) -> Hashable:
            if item.kind != "text" or item.passing or is_separator(item.key):
                return None
            if item.element.zone == "bar":  # only the titles: each platform has its own buttons there
                return not item.tappable and bool(words(item.key)) and "title"
            return gaps[item], bool(words(item.key)), any(map(str.isalnum, item.key))

        for left, right in self._groups(place):
            if len(left) == len(right):
                self._join(left, right)
            elif max(len(left), len(right)) <= WIDEST_GAP:
                scored = [(fuzz.ratio(a.key, b.key), a, b) for a in left for b in right]
                for score, a, b in sorted(scored, key=lambda entry: -entry[0]):
                    if score >= SIMILAR and words(a.key) and a not in self.partner and b not in self.partner:
                        self._join([a], [b])


def _only_numbers_differ(left: Sequence[Item], right: Sequence[Item]) -> bool:
    """Whether two long lists name the same things in the same order, so that no shifted date can mislead."""
    if [(item.kind, shape(item.key)) for item in left] != [(item.kind, shape(item.key)) for item in right]:
        return False
    wrong = [index for index, (a, b) in enumerate(zip(left, right, strict=True)) if a.key != b.key] or [0]
    return len({item.key for item in left[wrong[0] : wrong[-1]] if "#" not in shape(item.key)}) > MANY_NAMES


def _is_a_button(icon: Item) -> bool:
    control = control_of(icon.element)
    return control.tappable and control.last - control.first == 1 and not icon.toggles and control.zone == "app"


def _slot(item: Item) -> Hashable:
    """Its exact place, which on one platform and one size of screen makes it the same thing."""
    element, frame = item.spots[0]
    return frame.screen.platform, frame.screen.window, element.kind, element.bounds[:2]


def is_cut_from(short: str, whole: str) -> bool:
    """Whether one key is the other cut by an ellipsis, at its end or in its middle."""
    start, ellipsis, end = (part.strip() for part in short.partition("..."))
    if not end and len(start) < SHORTEST_CUT and whole.startswith(f"{start} ") and " " not in start:
        return False  # "Saving…" was written so, and is not the start of "Saving failed"
    return bool(ellipsis) and len(start + end) >= 3 and whole.startswith(start) and whole.endswith(end)


def _heads(items: Sequence[Item]) -> dict[Element, Item]:
    counts = Counter(item.key for item in items if item.kind == "text")
    heads = [
        item
        for item in items
        if item.kind != "field" and len(words(item.key)) > 1 and counts[item.key] == (item.kind == "text")
    ]
    dated = _dates_beside_names(heads)
    return {spot.element: item for item in reversed(heads) if item not in dated for spot in item.spots}


def _dates_beside_names(heads: Sequence[Item]) -> set[Item]:
    """A column such as "Mar 30", "Mar 29" is a value of its rows, where they have names of their own."""
    columns = defaultdict(list)
    for index, item in enumerate(heads):
        if "#" in shape(item.key):
            names = (other for other in heads[max(0, index - 2) : index + 3] if "#" not in shape(other.key))
            named = any(o.kind == "text" and same_line(o.element.bounds, item.element.bounds) for o in names)
            columns[shape(item.key)].append(item if named else None)
    found = (list(filter(None, column)) for column in columns.values() if sum(map(bool, column)) > len(column) / 2)
    return {item for column in found if len(column) > 2 for item in column}
