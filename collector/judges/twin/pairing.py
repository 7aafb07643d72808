"""Which part of one side is which part of the other.

Texts that both sides have once are anchors, and one scored alignment pairs the texts between them:

    left    Cart | Cap  $5.00  Remove | Total: $5.00
    right   Cart | Cap  $6.00         | Total:  $6.00
            anchor anchor, value, lone   one text in two nodes

Everything else then pairs through the words that it stands with.
"""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from ...screens.elements import Element
from ...screens.layout import nearest, same_line
from ...screens.parts import Part
from ...screens.text import NUMBER, normal, words
from .navigation import is_navigation
from .view import View, joined, squashed, stems

# What pairing two runs of text is worth. Leaving a text alone is worth nothing.
EQUAL = 10
SAME_WORDS = 6  # with other numbers
ALIKE = 4  # times their likeness, from a half up
SAME_SLOT = 0.5  # other words in the same sort of element
SAME_CAPTION = 3  # on top of any of those

# What pairing two fields, toggles, pictures or icons is worth.
SAME_NAME = 4  # times the share of their names' words that they have in common
SAME_NEIGHBOUR = 3
NEXT_NEIGHBOUR = 1.5  # each stands with one of two texts that are next to each other
SAME_TURN = 0.5  # both are the first of as many, or the second
A_POINT_AWAY = -0.004  # from where the other stands beside its neighbour
WORTH_PAIRING = 1

MOST_PIECES = 12  # nodes that one text is split into
LONGEST_GAP = 60  # texts that are aligned at once, since that takes the square of their number

Parts = tuple[Part, ...]


class Pair(NamedTuple):
    left: Parts
    right: Parts


class Pairing:
    def __init__(self, left: View, right: View):
        self.views = left, right
        self.pairs: list[Pair] = []
        self.of: dict[Part, Pair] = {}
        self._scrambled: set[Pair] = set()  # the same texts, in whatever order
        texts = [[part for part in view.parts if part.kind == "text"] for view in self.views]
        # Words that both sides have are no side's own value, though they may contain one.
        verbatim = set.intersection(*({(p.kind, normal(p.text)) for p in view.parts} for view in self.views))
        self.keys = {
            part: squashed(normal(part.text) if (part.kind, normal(part.text)) in verbatim else view.mask(part.text))
            for view in self.views
            for part in view.parts
        }
        self._counts = [Counter(self.keys[part] for part in side) for side in texts]
        self._icons = [{squashed(normal(p.name)) for p in view.parts if p.kind == "icon"} for view in self.views]
        ours, theirs = ({squashed(text) for text in view.covered} for view in self.views)
        self._covered = ours - theirs, theirs - ours
        self._pair_texts(*texts)
        self._by_element = [{part.element: pair for pair in self.pairs for part in pair[side]} for side in (0, 1)]
        self._pair_others()

    def key(self, parts: Parts) -> str:
        return joined([self.keys[part] for part in parts])

    def agrees(self, pair: Pair) -> bool:
        return pair in self._scrambled or self.key(pair.left) == self.key(pair.right)

    def lone(self, side: int) -> list[Part]:
        return [part for part in self.views[side].parts if part not in self.of]

    def neighbour(self, part: Part, side: int) -> tuple[Element, Pair] | None:
        """The paired text that a part stands with."""
        paired = self._by_element[side]
        found = (
            part.element
            if part.element in paired
            else nearest(part.element, part.frame.screen.content, paired.__contains__)
        )
        return (found, paired[found]) if found else None

    def _add(self, left: Sequence[Part], right: Sequence[Part]) -> None:
        self.pairs.append(pair := Pair(tuple(left), tuple(right)))
        self.of |= dict.fromkeys((*left, *right), pair)

    def _free(self, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if part not in self.of]

    def _caption(self, part: Part) -> str:
        caption = part.structure.caption(part.element)
        return normal(caption.text) if caption else ""

    def _as_an_anchor(self, part: Part) -> Hashable:
        """Words speak for themselves. A value, such as a date, may have slipped a row, so it goes by its row."""
        key, caption = self.keys[part], part.structure.caption(part.element) if NUMBER.search(self.keys[part]) else None
        is_a_rows_value = caption and not NUMBER.search(caption.text) and part.structure.together(part.element, caption)
        return words(key) and not is_a_rows_value and key

    def _pair_texts(self, left: list[Part], right: list[Part]) -> None:
        if [self.keys[part] for part in left] == [self.keys[part] for part in right]:
            for a, b in zip(left, right, strict=True):
                self._add([a], [b])
            return
        self._pair_labels(left, right)
        self._pair_unique(self._free(left), self._free(right), self._as_an_anchor)
        self._pair_unique(self._free(left), self._free(right), lambda part: (self.keys[part], self._caption(part)))
        where = {part: at for at, part in enumerate(right)}
        anchors = [
            (at, where[self.of[part].right[0]])
            for at, part in enumerate(left)
            if part in self.of and part is self.of[part].left[0]
        ]
        start = 0, 0
        for end in (*in_step(anchors), (len(left), len(right))):
            self._align(self._free(left[start[0] : end[0]]), self._free(right[start[1] : end[1]]), by_slot=True)
            start = end
        # What is left may have moved.
        self._align(self._free(left), self._free(right), by_slot=False)
        self._pair_unique(self._free(left), self._free(right), self.keys.__getitem__)
        order = {part: at for at, part in enumerate(left)}
        self.pairs.sort(key=lambda pair: order[pair.left[0]])

    def _pair_labels(self, *sides: list[Part]) -> None:
        """iOS may give a whole row as one label, with its texts in the order of the source and not of the screen."""
        for side, (ours, theirs) in enumerate((sides, sides[::-1])):
            rows: dict[Element, list[Part]] = defaultdict(list)
            for part in theirs:
                rows[
                    part.control if part.control.tappable else part.structure.block(part.element) or part.element
                ].append(part)
            spelt = defaultdict(list)
            for row in (row for row in rows.values() if len(row) > 1):
                spelt[_letters("".join(self.keys[part] for part in row))].append(row)
            for whole in self._free(ours) if spelt else ():
                key = self.keys[whole]
                for row in spelt.get(_letters(key), ()):
                    # Of several equal rows that are in the label's order, the alignment can tell which is which.
                    can_wait = self._counts[side][key] > 1 and self.key(tuple(row)) == key
                    if row == self._free(row) and _is_made_of(key, [self.keys[part] for part in row]) and not can_wait:
                        self._add(*([[whole], row] if side == 0 else [row, [whole]]))
                        self._scrambled.add(self.pairs[-1])
                        break

    def _pair_unique(self, left: list[Part], right: list[Part], identity: Callable[[Part], Hashable]) -> None:
        found: dict[Hashable, tuple[list[Part], list[Part]]] = defaultdict(lambda: ([], []))
        for side, parts in enumerate((left, right)):
            for part in parts:
                found[identity(part)][side].append(part)
        for known_by, (ours, theirs) in found.items():
            if known_by and len(ours) == len(theirs) == 1:
                self._add(ours, theirs)

    def _align(self, left: list[Part], right: list[Part], *, by_slot: bool) -> None:
        if max(len(left), len(right)) <= LONGEST_GAP:
            self._align_gap(left, right, by_slot)
            return
        for run in Indel.opcodes(*([self.keys[part] for part in side] for side in (left, right))):
            if run.tag == "equal":
                for a, b in zip(left[run.src_start : run.src_end], right[run.dest_start : run.dest_end], strict=True):
                    self._add([a], [b])
        left, right = self._free(left), self._free(right)
        for at in range(0, min(len(left), len(right)), LONGEST_GAP // 3):
            self._align_gap(left[at : at + LONGEST_GAP // 3], right[at : at + LONGEST_GAP // 3], by_slot)

    def _align_gap(self, left: list[Part], right: list[Part], by_slot: bool) -> None:
        """The pairs, in order, that are worth most together."""
        best: dict[tuple[int, int], tuple[float, int, int]] = defaultdict(lambda: (0, 0, 0))
        for i in reversed(range(len(left))):
            for j in reversed(range(len(right))):
                moves = self._moves(left[i : i + MOST_PIECES], right[j : j + MOST_PIECES], by_slot)
                options = [(worth + best[i + a, j + b][0], a, b) for worth, a, b in moves]
                skips = [(best[i + 1, j][0], 1, 0), (best[i, j + 1][0], 0, 1)]
                if self.keys[left[i]] > self.keys[right[j]]:  # so that a tie falls alike with the sides swapped
                    skips.reverse()
                best[i, j] = max([*options, *skips], key=lambda option: option[0])
        i = j = 0
        while i < len(left) and j < len(right):
            _, a, b = best[i, j]
            if a and b:
                self._add(left[i : i + a], right[j : j + b])
            i, j = i + a, j + b

    def _moves(self, left: list[Part], right: list[Part], by_slot: bool) -> Iterator[tuple[float, int, int]]:
        """What each way of pairing the first of these texts is worth, and how many it takes from each side."""
        a, b = left[0], right[0]
        ours, theirs = ([self.keys[part] for part in side] for side in (left, right))
        bonus = SAME_CAPTION if self._caption(a) == self._caption(b) else 0
        if taken := _spelling(ours, theirs):
            same_use = (a.is_hint, a.control.tappable) == (b.is_hint, b.control.tappable)
            yield EQUAL + bonus + sum(taken) - 2 + (SAME_SLOT if same_use else 0), *taken
            return
        # A text that has its equal elsewhere is given other words only under its own caption.
        spoken_for = any(
            self._counts[1 - side][key] >= self._counts[side][key] for side, key in enumerate((ours[0], theirs[0]))
        )
        if (spoken_for and not bonus) or ("passing" in (a.place, b.place) and a.place != b.place and not bonus):
            return
        if (a.control.tappable and ours[0] in self._icons[1]) or (b.control.tappable and theirs[0] in self._icons[0]):
            return  # the other side has it as a control's label
        if ours[0] in self._covered[1] or theirs[0] in self._covered[0]:
            return  # or under a menu
        shapes = [[NUMBER.sub("#", key) for key in side] for side in (ours, theirs)]
        if (taken := _spelling(*shapes)) and (by_slot or bonus or words(ours[0])):
            yield SAME_WORDS + bonus + fuzz.ratio(ours[0], theirs[0]) / 100, *taken
        likeness = fuzz.ratio(ours[0], theirs[0]) / 100
        if likeness >= (0.5 if by_slot else 0.8):
            yield ALIKE * likeness + bonus, 1, 1
        elif by_slot and _same_slot(a, b):
            yield SAME_SLOT + likeness + bonus / 2, 1, 1
        for whole, pieces, counts in ((ours[0], right, (1, 2)), (theirs[0], left, (2, 1))):
            on_a_line = len(pieces) > 1 and same_line(pieces[0].box, pieces[1].box)
            if by_slot and on_a_line and words(whole) and whole.startswith(self.keys[pieces[0]]):
                yield ALIKE + bonus, *counts  # "Colour: Moss" against "Colour:" and "Ember"

    def _pair_others(self) -> None:
        """Best first, so that a row's picture is not taken by the row after it."""
        turns = {id(pair): at for at, pair in enumerate(self.pairs)}
        others = [
            [_Standing(p, self.neighbour(p, side), turns) for p in self.lone(side) if p.kind != "text"]
            for side in (0, 1)
        ]
        candidates: dict[Hashable, list[_Standing]] = defaultdict(list)
        for side in others:
            _number(side)
        for other in others[1]:
            candidates[other.turn].append(other)
            if other.name:
                candidates[other.name].append(other)
        scored: list[tuple[float, int, int, Part, Part]] = []
        for at, one in enumerate(others[0]):
            near = [other for turn in range(one.turn - 3, one.turn + 4) for other in candidates.get(turn, ())]
            namesakes = candidates.get(one.name, [])
            for other in dict.fromkeys(near[: 4 * LONGEST_GAP] + (namesakes if len(namesakes) < 4 else [])):
                scored.append((-one.worth_with(other), at, len(scored), one.part, other.part))
        for loss, _, _, a, b in sorted(scored):
            if -loss >= WORTH_PAIRING and a not in self.of and b not in self.of:
                self._add([a], [b])


class _Standing:
    """Where a part with no words of its own stands, and what it is called."""

    def __init__(self, part: Part, neighbour: tuple[Element, Pair] | None, turns: dict[int, int]):
        self.part, self.turn = part, turns[id(neighbour[1])] if neighbour else -1
        self.name = stems(part.name or part.element.glyph or part.element.style)
        text = neighbour[1].left[0] if neighbour else None
        self.row = text.structure.entry(text.element) if text else None  # as the left side has it
        self.ordinal = 0, 0  # among those of its kind with this neighbour, and how many they are
        origin = neighbour[0].bounds if neighbour else part.frame.screen.window
        (x, y), point = part.element.bounds.centre, part.frame.point
        self.across = 400 * x / (part.frame.screen.window.width or 1)  # as on a phone 400 points wide
        self.down = (y - (origin.centre[1] if neighbour else 0)) / point

    def worth_with(self, other: "_Standing") -> float:
        kinds = {self.part.kind, other.part.kind}
        if len(kinds) > 1 and kinds != {"icon", "picture"}:
            return 0
        shared = len(self.name & other.name) / (len(self.name | other.name) or 1)
        if kinds == {"shape"} and shared < 0.5 and self.name != other.name:
            return 0
        neighbours = {0: SAME_NEIGHBOUR, 1: NEXT_NEIGHBOUR}.get(abs(self.turn - other.turn), NEXT_NEIGHBOUR - 0.3)
        if self.row and other.row and self.row not in other.row.lineage() and other.row not in self.row.lineage():
            neighbours = 0
        away = abs(self.across - other.across) + 2 * abs(self.down - other.down) * (self.turn == other.turn)
        unlike = len(kinds) - 1 + (is_navigation(self.part) != is_navigation(other.part)) * 2.5
        return (
            SAME_NAME * shared + neighbours + SAME_TURN * (self.ordinal == other.ordinal) + A_POINT_AWAY * away - unlike
        )


def _number(standings: list[_Standing]) -> None:
    groups: dict[Hashable, list[_Standing]] = defaultdict(list)
    for standing in standings:
        groups[standing.turn, standing.part.kind].append(standing)
    for group in groups.values():
        for at, standing in enumerate(group):
            standing.ordinal = at, len(group)


def _letters(key: str) -> str:
    return "".join(sorted(key.replace(" ", "")))


def _is_made_of(whole: str, pieces: list[str]) -> bool:
    """Its numbers have to be theirs: "1" and "2" do not make "12"."""
    same_figures = sorted(re.findall(r"\d+", whole)) == sorted(re.findall(r"\d+", " ".join(pieces)))
    return same_figures and all(piece in whole for piece in pieces)


def _spelling(left: list[str], right: list[str]) -> tuple[int, int] | None:
    """How many texts from the start of each side spell the same thing, if any do."""
    a = b = 1
    while a <= len(left) and b <= len(right):
        ours, theirs = joined(left[:a]), joined(right[:b])
        if ours == theirs:
            return a, b
        if theirs.startswith(ours):
            a += 1
        elif ours.startswith(theirs):
            b += 1
        else:
            break
    return None


def _same_slot(a: Part, b: Part) -> bool:
    """Whether two texts with nothing in common can be one text in other words."""

    def slot(part: Part) -> Hashable:
        structure = part.structure
        return part.place, part.is_hint, structure.in_bar(part.element), structure.in_dialog(part.element)

    return slot(a) == slot(b) and is_navigation(a) == is_navigation(b)


def in_step(positions: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most of these, which are in the left's order, that are in the right's order too."""
    tails: list[int] = []
    chains: list[tuple[tuple[int, int], object]] = []
    for position in positions:
        at = bisect_left(tails, position[1])
        tails[at : at + 1], chains[at : at + 1] = [position[1]], [(position, chains[at - 1] if at else None)]
    found, chain = [], chains[-1] if chains else None
    while chain:
        position, chain = chain  # type: ignore[assignment]
        found.append(position)
    return found[::-1]
