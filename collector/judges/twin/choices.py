"""Which of several is the chosen one. A tree may not say, or may say so of something that looks like the rest."""

from collections import defaultdict
from collections.abc import Hashable

from ...screens.parts import Part
from ...screens.pixels.colours import apart
from .colours import TOLD_APART, colours_of, is_underscored
from .comparison import Comparison
from .pairing import Pair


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
            ours, theirs = (pair, instead) if side == 0 else (instead, pair)
            parts = (*ours.left, *theirs.left), (*theirs.right, *ours.right)
            comparison.note("difference", "choice", parts, values=(ours.left[0].called, theirs.right[0].called))
        else:
            _chosen_on_one_side(
                comparison, pair, side, rivals, says_of_others=any(r in chosen[1 - side] for r in rivals)
            )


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
    if not own or not others:
        return None
    recoloured = all(max(map(apart, own, colours)) > TOLD_APART for _, colours in others)
    return recoloured or is_underscored(part, [rival for rival, _ in others])
