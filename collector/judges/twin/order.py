"""What both sides have, but in another order or in another place."""

from collections import defaultdict
from itertools import pairwise, product

from ...screens.elements import Element
from ...screens.layout import same_line
from ...screens.parts import Part, is_spoken
from .comparison import Comparison
from .pairing import Pair, in_step

REACH = 40  # pairs on either side of a moved one that it is checked against


def compare_order(comparison: Comparison) -> None:
    order = [{part: at for at, part in enumerate(view.parts)} for view in comparison.views]
    pairs = sorted(comparison.pairing.pairs, key=lambda pair: order[0][pair.left[0]])
    worded = [
        pair
        for pair in pairs
        if pair.left[0].kind in ("text", "field") and _is_placed(pair) and not pair.left[0].is_hint
    ]
    named = [
        pair
        for pair in pairs
        if pair.left[0].kind in ("icon", "picture") and _is_known_by_name(pair) and _is_placed(pair)
    ]
    for sequence in (worded, named):
        positions = [(at, order[1][pair.right[0]]) for at, pair in enumerate(sequence)]
        steady = set(in_step(positions))
        swaps = []
        for at, there in (position for position in positions if position not in steady):
            for other_at, other_there in positions[max(0, at - REACH) : at + REACH]:
                first, second = sequence[min(at, other_at)], sequence[max(at, other_at)]
                if (
                    (at < other_at) != (there < other_there)
                    and at != other_at
                    and _changed_places(comparison, first, second)
                ):
                    swaps.append((min(at, other_at), max(at, other_at)))
        _note_swaps(comparison, sequence, sorted(set(swaps)), order[1])


def compare_rows(comparison: Comparison) -> None:
    """The last words of one row may be the first of the next on the other side, and so be read in the same order."""
    pairs = [pair for pair in comparison.pairing.pairs if pair.left[0].kind == "text" and _is_placed(pair)]
    rows: list[dict[Element | None, list[Pair]]] = [defaultdict(list), defaultdict(list)]
    for pair, side in product(pairs, (0, 1)):
        rows[side][_row_of(pair[side][0])].append(pair)
    told = {part for found in comparison.found if found.outcome == "difference" for part in found.everything}
    for pair in (pair for pair in pairs if pair.left[0].in_view and pair.left[0] not in told):
        own = [_row_of(side[0]) for side in pair]
        if not all(own):
            continue
        ours, theirs = ([mate for mate in rows[side][own[side]] if mate is not pair] for side in (0, 1))
        if len(ours) > 1 and len(theirs) > 1 and set(ours).isdisjoint(theirs):
            comparison.note("difference", "state", pair, values=[f"with “{m[0].left[0].text}”" for m in (ours, theirs)])


def _row_of(part: Part) -> Element | None:
    row = part.control if part.control.tappable else part.structure.block(part.element)
    return row if row and part.structure.is_repeated(row) else None


def _note_swaps(
    comparison: Comparison, sequence: list[Pair], swaps: list[tuple[int, int]], theirs: dict[Part, int]
) -> None:
    """Swaps that reach over each other are one change of order."""
    stretches: list[set[int]] = []
    for first, second in swaps:
        if stretches and first <= max(stretches[-1]):
            stretches[-1] |= {first, second}
        else:
            stretches.append({first, second})
    for stretch in stretches:
        left = [sequence[at].left[0] for at in sorted(stretch)]
        right = sorted((sequence[at].right[0] for at in stretch), key=theirs.__getitem__)
        if not any(part.in_view for part in (*left, *right)) and not any(
            comparison.views[0].has_changed(p, in_this_step=True) for p in left
        ):
            continue
        comparison.note("difference", "order", (tuple(left), tuple(right)), values=(left[0].called, right[0].called))


def _is_placed(pair: Pair) -> bool:
    return all(side[0].place != "passing" and side[0].element.bounds.area for side in pair)


def _is_known_by_name(pair: Pair) -> bool:
    return all(is_spoken(side[0].name) or side[0].element.glyph for side in pair)


def _changed_places(comparison: Comparison, first: Pair, second: Pair) -> bool:
    """Two that are read in the other order may only be laid out otherwise, as a platform's bars and buttons are."""
    sides = [(first[side][0], second[side][0]) for side in (0, 1)]
    if any(a.frame is not b.frame for a, b in sides):  # a sweep put them in order
        return all(_alike(a, b) for a, b in sides)
    in_bars = [(_is_in_a_bar(a), _is_in_a_bar(b)) for a, b in sides]
    if set(in_bars) == {(True, False), (False, True)} and not any(p.control.tappable for both in sides for p in both):
        return True  # a look may move a title out of its bar, but puts no other words in its place
    if any(a.structure.layer(a.element) is not b.structure.layer(b.element) for a, b in sides):
        return False
    if any((_floats(a) or _floats(b)) and not (_floats(a) and _floats(b) and _alike(a, b)) for a, b in sides):
        return False
    if any(a.control is b.control and a.control.tappable and (a.text.isdigit() or b.text.isdigit()) for a, b in sides):
        return False  # a badge, which each look puts where it likes
    a, b = sides[0]
    dialogs_buttons = a.structure.in_dialog(a.element) and a.control.tappable and b.control.tappable
    if dialogs_buttons and not comparison.same_style and any(same_line(a.box, b.box) for a, b in sides):
        return False
    if all(_alike(a, b) for a, b in sides):
        return True
    if any(a.element is b.element for a, b in sides):  # the lines of one label have no places of their own
        return all("\n" in part.element.text for both in sides for part in both)
    if not comparison.same_style and any(in_a_bar for in_a_bar, _ in in_bars):
        return False
    return all(_in_line(a, b) for a, b in sides) or all(_stacked(a, b) for a, b in sides)


def _is_in_a_bar(part: Part) -> bool:
    """A low sheet stands where a bar does, but each look keeps its words in order."""
    return part.structure.in_bar(part.element) and (part.control.tappable or not part.structure.in_dialog(part.element))


def _alike(a: Part, b: Part) -> bool:
    """Whether they play one part in two rows, or stand in one line of like controls."""
    if a.frame is not b.frame:
        return (a.element.kind, a.element.style) == (b.element.kind, b.element.style)
    in_a_column = a.structure.column(a.element) == b.structure.column(b.element)
    controls = a.control is not b.control and a.control.tappable and a.control.role == b.control.role
    tiles = a.element is not b.element and (a.box.width, a.box.height) == (b.box.width, b.box.height)
    in_a_line = (controls and _in_line(a, b)) or (tiles and same_line(a.box, b.box))
    return a.kind == b.kind and (in_a_column or (in_a_line and a.control.parent is b.control.parent))


def _in_line(a: Part, b: Part) -> bool:
    return same_line(a.box, b.box) and a.structure.together(a.control, b.control)


def _stacked(a: Part, b: Part) -> bool:
    """One above the other in one pane, rather than in two panes side by side."""
    branch = _branch(a.element, b.element)
    ours, theirs = branch.bounds, _branch(b.element, a.element).bounds
    in_a_list = branch.parent is not None and branch.parent.role == "list"
    one_pane = (ours & theirs).width > 0 or a.element.parent is b.element.parent or in_a_list
    return one_pane and not same_line(a.box, b.box) and not same_line(ours, theirs)


def _branch(element: Element, other: Element) -> Element:
    """The largest container of one element that does not hold the other."""
    shared = set(other.lineage())
    return next((inner for inner, outer in pairwise(element.lineage()) if outer in shared), element)


def _floats(part: Part) -> bool:
    """Whether it lies on top of other content, and so has no place among it."""
    control = part.control
    family = {*control.lineage(), *control.walk()}
    under = (e for e in part.frame.shown if e not in family and e.bounds.area > control.bounds.area)
    return control.tappable and any((e.bounds & control.bounds).area > control.bounds.area / 3 for e in under)


def compare_scrolling(comparison: Comparison) -> None:
    """A screen that has just opened starts at its top, or at the same place on both sides."""
    flowing = (pair for pair in comparison.pairing.pairs if pair.left[0].kind == "text")
    first = next((pair for pair in flowing if all(_scrolls(side[0].element) for side in pair)), None)
    for side, view in enumerate(comparison.views) if first else ():
        assert first
        own, other = first[side][0], first[1 - side][0]
        at_the_top = other.in_view and other.frame is comparison.views[1 - side].frame
        above = own.frame is not view.frame or own.box.bottom < -own.box.height
        if at_the_top and above and any(_scrolls(element) for element in view.frame.shown):
            comparison.note(
                "difference", "scrolled", first, f"is off the screen on {{{side}}}, which opens scrolled down"
            )


def _scrolls(element: Element) -> bool:
    moving = (holder for holder in element.lineage() if holder.pinned or holder.scrolls or holder.pane)
    return not next(moving, element).pinned and any(holder.scrolls for holder in element.ancestors())
