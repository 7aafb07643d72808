"""One problem is one finding. Disagreements are grouped by place: two defects in one finding would hide a bug."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from rapidfuzz import fuzz

from ...screens.parts import Part
from .comparison import Comparison, Disagreement

IN_COMMON = 1 / 3  # of their texts: with less, the sides are on different screens
REWORDED = 75  # of 100: two texts that share this much are one text in other words
FEWEST_UNLIKE = 3
FEWEST_IN_A_COLUMN = 3  # two rows that are wrong may be wrong for two reasons
MOST_GROUPED = 400  # more than this are grouped by column and by run alone, since blocks take the square of it

OF_WORDS = {"value", "wording"}
# Of several in one place, the first of these names the finding.
SORTS = ("one_sided", "order", "wording", "value", "choice", "state", "cut", "overlap")


def grouped(comparison: Comparison, found: Sequence[Disagreement]) -> list[Disagreement]:
    """Each is the chief disagreement of a place, with the others there in `also`."""
    leaders = {each: each for each in found}

    def leader(each: Disagreement) -> Disagreement:
        while leaders[each] is not each:
            each = leaders[each] = leaders[leaders[each]]
        return each

    for together in (*_runs(comparison, found), *_blocks(found), *_columns(found)):
        for each in together[1:]:
            leaders[leader(each)] = leader(together[0])
    groups: dict[Disagreement, list[Disagreement]] = defaultdict(list)
    for each in found:
        groups[leader(each)].append(each)
    return [_as_one(group) for group in groups.values()]


def _as_one(group: list[Disagreement]) -> Disagreement:
    def rank(each: Disagreement) -> tuple[bool, bool, int]:
        only_figures = all(part.kind in ("icon", "picture") for part in each.everything) and each.sort == "one_sided"
        return each.outcome != "difference", only_figures, SORTS.index(each.sort) if each.sort in SORTS else len(SORTS)

    chief, *others = sorted(group, key=rank)
    alike = [each for each in others if each.sort == chief.sort == "one_sided" and each.side == chief.side]
    left, right = (tuple(part for each in (chief, *alike) for part in each.parts[side]) for side in (0, 1))
    rest = [each for each in others if each not in alike]
    return Disagreement(chief.outcome, chief.sort, (left, right), chief.values, chief.says, chief.regions, rest)


def _runs(comparison: Comparison, found: Sequence[Disagreement]) -> list[list[Disagreement]]:
    """One-sided parts that follow each other, with the pictures and icons that they are the captions of."""
    runs: list[list[Disagreement]] = []
    for side, view in enumerate(comparison.views):
        lone = {each.parts[side][0]: each for each in found if each.sort == "one_sided" and each.parts[side]}
        by_element = {part.element: each for part, each in lone.items()}
        runs.append([])
        for part in view.parts if lone else ():
            if part.kind in ("picture", "icon"):
                caption = part.structure.caption(part.element) if part in lone else None
                runs.insert(0, [by_element[caption], lone[part]] if caption in by_element else [])
            elif part in lone:
                runs[-1].append(lone[part])
            elif part in comparison.pairing.of and runs[-1]:
                runs.append([])
    return runs


def _blocks(found: Sequence[Disagreement]) -> list[list[Disagreement]]:
    few = found if len(found) <= MOST_GROUPED else ()
    return [[a, b] for at, a in enumerate(few) for b in few[:at] if in_one_place(a, b)]


def in_one_place(a: Disagreement, b: Disagreement) -> bool:
    if a.regions and b.regions and (a.regions[0].grown(a.regions[0].height) & b.regions[0]).area:
        return True
    if a.sort == b.sort and a.sort in OF_WORDS and a.values == b.values[::-1]:
        return True  # two rows have each other's value
    if "order" in (a.sort, b.sort) and {a.sort, b.sort} & OF_WORDS:
        return False  # rows that are out of order are many places, and a wrong value is one
    both = zip(a.parts, b.parts, strict=True)
    return any(_touch(x, y) for ours, theirs in both for x in ours[:12] for y in theirs[:12])


def _touch(a: Part, b: Part) -> bool:
    if a.frame is not b.frame:
        return False
    lie_on_each_other = a.kind == b.kind == "text" and (a.box & b.box).area > min(a.box.area, b.box.area) / 5
    return a.element is b.element or lie_on_each_other or a.structure.together(a.element, b.element)


def _columns(found: Sequence[Disagreement]) -> list[list[Disagreement]]:
    columns: dict[Hashable, list[Disagreement]] = defaultdict(list)
    for each in found:
        for part in each.parts[each.side][:1]:
            sort = "text" if each.sort in OF_WORDS else each.sort
            column = part.structure.column(part.element) if part.frame.screen else None
            columns[sort, each.side, *map(bool, each.values), _across_frames(column)].append(each)
    return [column for column in columns.values() if len(column) >= FEWEST_IN_A_COLUMN]


def _across_frames(column: Hashable) -> Hashable:
    """A column starts with its list, which is another element in each frame of a sweep."""
    if isinstance(column, tuple):
        return column[0].uid or (column[0].kind, column[0].id, column[0].bounds.left), *column[1:]
    return column


def on_different_screens(comparison: Comparison) -> bool:
    """Whether the sides have little in common besides their bars."""
    differing = {
        part
        for each in comparison.found
        if each.outcome != "aside" and each.sort in ("one_sided", "wording")
        if fuzz.token_set_ratio(*each.values) < REWORDED
        for part in each.everything
    }
    sides = [
        [
            p
            for p in view.parts
            if p.kind == "text" and p.in_view and p.frame is view.frame and not p.structure.in_bar(p.element)
        ]
        for view in comparison.views
    ]
    unlike = [sum(part in differing for part in side) for side in sides]
    reworded = max(map(len, sides)) <= FEWEST_UNLIKE + 1 and not any(
        comparison.pairing.of.get(part) is None for side in sides for part in side
    )
    one_message = reworded or all(side and side[0].structure.in_dialog(side[0].element) for side in sides)
    return (
        not one_message
        and max(unlike) >= FEWEST_UNLIKE
        and all(count > (1 - IN_COMMON) * len(side) or not side for count, side in zip(unlike, sides, strict=True))
    )
