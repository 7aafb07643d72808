"""Which of several is the chosen one. A tree may not say, or may say so of something that looks like the rest."""

from collections import defaultdict
from collections.abc import Hashable
from statistics import median_high

from ...screens.layout import same_line
from ...screens.parts import Part
from ...screens.pixels.colours import apart
from .colours import TOLD_APART, colours_of, is_underscored
from .comparison import Comparison
from .pairing import Pair

MOST_RIVALS = 12  # as many as a bar of tabs or a line of chips has
OFF_LEVEL = 6  # points: a look may lift the chosen tab a little


def compare_choices(comparison: Comparison) -> None:
    pairs = [
        pair
        for pair in comparison.pairing.pairs
        if pair.left[0].kind != "toggle" and (pair.left[0].in_view or pair.right[0].in_view)
    ]
    ticked = [[p for p in comparison.pairing.lone(side) if p.kind == "toggle" and p.element.checked] for side in (0, 1)]
    chosen = [{pair for pair in pairs if _is_chosen(pair[side][0], ticked[side])} for side in (0, 1)]
    done: set[Pair] = set()
    for pair in (pair for pair in pairs if (pair in chosen[0]) != (pair in chosen[1])):
        side = 0 if pair in chosen[0] else 1
        if pair in done or not (pair.left[0].selected or pair.right[0].selected):
            continue
        rivals = _rivals(pairs, pair, side)
        done |= {other for other in pairs if other[side][0].control is pair[side][0].control}
        instead = next((rival for rival in rivals if rival in chosen[1 - side] - chosen[side]), None)
        if instead:
            done |= {other for other in pairs if other[1 - side][0].control is instead[1 - side][0].control}
            _note_choices(comparison, *((pair, instead) if side == 0 else (instead, pair)))
        else:
            _chosen_on_one_side(
                comparison, pair, side, rivals, says_of_others=any(r in chosen[1 - side] for r in rivals)
            )
    if comparison.has_pixels and not comparison.one_look:
        for pair in (pair for pair in pairs if pair.left[0].kind == "text" and any(pair in side for side in chosen)):
            if 0 < len(rivals := _rivals(pairs, pair, 0)) <= MOST_RIVALS and all(
                map(comparison.is_open, (pair, *rivals))
            ):
                _compare_marks(comparison, pair, rivals)
                _compare_levels(comparison, [pair, *rivals])


def _compare_marks(comparison: Comparison, pair: Pair, rivals: list[Pair]) -> None:
    """Whatever its tree says, one side may draw the chosen one like the rest, and mark another."""
    for side in (0, 1):
        marked = [_marked([each[at][0] for each in (pair, *rivals)]) for at in (side, 1 - side)]
        if marked[0] == [0] and len(marked[1]) == 1 and marked[1] != [0]:
            other = rivals[marked[1][0] - 1]
            _note_choices(comparison, *((pair, other) if side == 0 else (other, pair)))


def _compare_levels(comparison: Comparison, tabs: list[Pair]) -> None:
    """One of a line of tabs that is higher or lower than the rest, on one side only."""
    levels = [[tab[side][0].box.centre[1] / tab[side][0].frame.point for tab in tabs] for side in (0, 1)]
    astray = [[abs(level - median_high(side)) > OFF_LEVEL for level in side] for side in levels]
    for side in (0, 1):
        if sum(astray[side]) == 1 and not any(astray[1 - side]):
            tab = tabs[astray[side].index(True)]
            in_a_line = all(same_line(tab[side][0].control.bounds, each[side][0].control.bounds) for each in tabs)
            if comparison.is_open(tab) and in_a_line:
                comparison.note("difference", "place", tab, f"is out of line with its neighbours on {{{side}}} only")


def _marked(parts: list[Part]) -> list[int]:
    """Which of them are in colours that none of the others has."""
    seen = [colours for part in parts if (colours := colours_of(part))]
    alike = [sum(max(map(apart, own, other)) <= TOLD_APART for other in seen) for own in seen]
    return [at for at, count in enumerate(alike) if count == 1] if len(seen) == len(parts) else []


def _note_choices(comparison: Comparison, ours: Pair, theirs: Pair) -> None:
    parts = (*ours.left, *theirs.left), (*theirs.right, *ours.right)
    comparison.note("difference", "choice", parts, values=(ours.left[0].called, theirs.right[0].called))


def _chosen_on_one_side(
    comparison: Comparison, pair: Pair, side: int, rivals: list[Pair], *, says_of_others: bool
) -> None:
    name = pair[side][0].called
    values = (name, "") if side == 0 else ("", name)
    if says_of_others or (comparison.same_style and not comparison.has_pixels):
        comparison.note("difference", "choice", pair, values=values)
        return
    looks = [_stands_out(pair[at][0], [rival[at][0] for rival in rivals]) for at in (0, 1)]
    if comparison.identical or (looks[0] is not None and looks[0] == looks[1]):
        comparison.note("aside", "choice", pair, "only one tree calls it selected, and both draw it alike", values)
    elif looks[side] and looks[1 - side] is False:
        comparison.note("difference", "choice", pair, values=values)
    elif not comparison.one_look and not (rivals and looks[side] is False):  # in one look, its pixels will tell
        comparison.note("review", "choice", pair, "The other tree may not say what is selected.", values)


def _is_chosen(part: Part, ticked: list[Part]) -> bool:
    """One platform marks a row as selected where another gives it a radio button."""
    return part.selected or (
        part.kind == "text"
        and any(toggle.name == part.text or part.structure.together(toggle.element, part.element) for toggle in ticked)
    )


def _rivals(pairs: list[Pair], pair: Pair, side: int) -> list[Pair]:
    """Those that could have been chosen instead: the like parts of the nearest container that has any."""
    part = pair[side][0]
    found: dict[Hashable, list[Pair]] = defaultdict(list)
    for other in pairs:
        rival = other[side][0]
        if rival.kind == part.kind and rival.control is not part.control and rival.frame is part.frame:
            if rival.element.kind == part.element.kind and (
                rival.control.tappable or rival.selected or not part.control.tappable
            ):
                found[len(set(rival.element.lineage()) & set(part.element.lineage()))].append(other)
    return found[max(found)] if found else []  # type: ignore[type-var]


def _stands_out(part: Part, rivals: list[Part]) -> bool | None:
    """Whether it is drawn unlike all the others. None where that cannot be seen."""
    own, others = colours_of(part), [(rival, seen) for rival in rivals if (seen := colours_of(rival))]
    if not own or not others or part.element.moving:
        return None
    recoloured = all(max(map(apart, own, colours)) > TOLD_APART for _, colours in others)
    return recoloured or is_underscored(part, [rival for rival, _ in others])
