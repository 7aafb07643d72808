"""Colour, size and alignment. Two looks have their own, so these differ only where the look does not explain it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import median

from ....store.records import Box
from ...screens.elements import TOGGLES, Element
from ...screens.layout import same_line
from ...screens.legibility import Writing
from ...screens.parts import Part
from ...screens.pixels.colours import Colour, apart, hue_apart, hue_of, name_of_colour
from ...screens.pixels.ink import ink_in
from ...screens.pixels.thumbnails import edges_apart, thumbnail
from ...screens.text import normal
from .comparison import Comparison, Outcome
from .pairing import Pair

SAME_HUE = 32  # degrees
NEAR_HUE = 2 * SAME_HUE  # one look's warning is orange, and another's is pink
RED = 0
THEME_HUES = 168, 292  # teal to violet: what the platforms colour their controls with. The rest mean something
ALIKE, UNLIKE = 16, 64  # of 255, between two rows of one list
TINT, WASH = 16, 9  # of 255, between the channels of a pen, and of a message's ground
TOLD_APART = 20  # of 255
OTHER_SIZE = 1.25  # of the other rows' letters
OUT_OF_LINE = 20  # points
MOST_ACCENTS = 3  # more are the fringes of smoothed letters
FEWEST_ROWS = 3

EMOJI = re.compile("[\u2600-\u27bf\U0001f000-\U0001faff]")  # each platform has its own

Colours = tuple[Colour, Colour]  # pen and paper


@dataclass(eq=False)
class Sample:
    pair: Pair
    colours: tuple[Colours, Colours]

    def accent(self, side: int) -> Colour:
        """A filled button in one look is coloured words in another."""
        pen, paper = self.colours[side]
        if _same_hue(*(hue_of(each) for _, each in self.colours)):
            return pen
        return pen if hue_of(paper) is None and hue_of(pen) is not None else paper

    def hue(self, side: int) -> float | None:
        return hue_of(self.accent(side))

    @property
    def is_moving(self) -> bool:
        return any(side[0].element.moving for side in self.pair)


def colours_of(part: Part) -> Colours | None:
    screenshot, element = part.frame.screenshot, part.element
    if not screenshot or part.place != "shown" or not part.frame.is_clear(element):
        return None
    if part.kind == "shape":
        inside = thumbnail(screenshot, part.pixels)[1:-1, 1:-1].reshape(-1, 3)  # less its border; a tick is outvoted
        fill = tuple(round(median(channel)) for channel in inside.T.tolist())
        return fill, fill
    if part.kind not in ("text", "icon"):
        return None
    if part.kind == "text":
        writing = Writing.of((element,), part.frame)
        if not writing.boxes:
            return None
        ink = writing.ink
        return (ink.pen, ink.paper) if ink.lines and ink.plain and not writing.shares_its_box else None
    if any(other.text and (other.box & element.box).area for other in part.frame.shown):  # a badge is on it
        return None
    ink = ink_in(screenshot, [part.pixels.grown(2)], tight=True)
    return (ink.pen, ink.paper) if ink.plain else None


def _field_named_by(part: Part) -> Element | None:
    return next((f for f in part.frame.screen.having("field") if normal(f.name) == normal(part.text) != ""), None)


def _names_the_focus(part: Part) -> bool:
    """Material colours the label of the field that is being typed into."""
    field = _field_named_by(part)
    return bool(field and field.focused)


def is_underscored(part: Part, rivals: Sequence[Part]) -> bool:
    """Whether a control is told from the others at its top or bottom, as by a tab's indicator or a pill."""
    screenshot, point = part.frame.screenshot, part.frame.point

    def place(each: Part) -> Box:
        box = each.control.box
        return each.frame.pixels(box._replace(top=box.top - point, bottom=box.bottom + 2 * point))

    others = [rival for rival in rivals if rival.control is not part.control and rival.frame is part.frame]
    return bool(
        screenshot and others and all(edges_apart(screenshot, place(part), place(o)) > TOLD_APART for o in others)
    )


def compare_colours(comparison: Comparison) -> None:
    if comparison.identical or not comparison.has_pixels:
        return
    figures = [pair for pair in comparison.pairing.pairs if pair.left[0].kind in ("icon", "shape")]
    measured = [
        (pair, colours_of(pair.left[0]), colours_of(pair.right[0])) for pair in (*comparison.writings, *figures)
    ]
    samples = [Sample(pair, (a, b)) for pair, a, b in measured if a and b]
    told = {part.control for found in comparison.found if found.outcome == "difference" for part in found.everything}
    samples = [sample for sample in samples if told.isdisjoint(side[0].control for side in sample.pair)]
    for sample in (sample for sample in samples if sample.is_moving):  # a pulse changes its strength, and not its hue
        if None not in (sample.hue(0), sample.hue(1)) and _changes_hue(sample):
            if not _is_explained(comparison, sample, samples):
                _note_hues(comparison, sample, "review")
    samples = [_with_like_pens(comparison, sample) for sample in samples if not sample.is_moving]
    samples = [sample for sample in samples if comparison.same_style or not _names_the_focus(sample.pair.left[0])]
    # A solid icon may be more pen than paper, so icons are compared by their hue alone.
    for column in _columns([sample for sample in samples if sample.pair.left[0].kind != "icon"]):
        _compare_rows(comparison, column, [sample for sample in samples if sample not in column])
    for sample in (*samples, *_in_a_few_words(comparison, samples)):
        if not comparison.is_open(sample.pair) or not _changes_hue(sample):
            continue
        odd = _is_the_odd_box(sample, samples)
        if odd or not _is_explained(comparison, sample, samples):
            hues = ((hue, side) for side in (0, 1) if (hue := sample.hue(side)) is not None)
            themed = all(_is_on_its_controls(hue, [s for s in samples if s is not sample], side) for hue, side in hues)
            sure = odd or comparison.same_style or not (themed or _may_be_the_looks(sample))
            _note_hues(comparison, sample, "difference" if sure else "review")
    _compare_bars(comparison, samples)


def _compare_bars(comparison: Comparison, samples: Sequence[Sample]) -> None:
    """All that is in a bar is on one ground, so only the rest of the screen can say that its hue is the look's."""
    bars: dict[Element, list[Sample]] = defaultdict(list)
    for sample in samples:
        if (part := sample.pair.left[0]).kind == "text" and part.structure.in_bar(part.element):
            bars[part.structure.layer(part.element)].append(sample)
    for inside in bars.values():
        grounds = [[hue_of(paper) for _, paper in sample.colours] for sample in inside]
        if any(_same_hue(*hues) for hues in grounds) or not all(comparison.is_open(each.pair) for each in inside):
            continue
        for side, hue in enumerate(grounds[0]):
            used = (other.hue(side) for other in samples if other not in inside and other.pair.left[0].kind == "text")
            if not _is_a_theme_hue(hue) and not any(_same_hue(hue, other) for other in used):
                parts = tuple(s.pair.left[0] for s in inside), tuple(s.pair.right[0] for s in inside)
                says = f"is in a {name_of_colour(inside[0].colours[side][1])} bar on {{{side}}} only"
                comparison.note("review", "colour", parts, says)


def _note_hues(comparison: Comparison, sample: Sample, outcome: Outcome) -> None:
    names = [name_of_colour(sample.accent(side)) for side in (0, 1)]
    if names[0] == names[1]:
        says = f"is another {names[0]} on {{0}} and {{1}}"
    else:
        says = f"is {names[0]} on {{0}} and {names[1]} on {{1}}"
    comparison.note(outcome, "colour", sample.pair, says, names)


def _with_like_pens(comparison: Comparison, sample: Sample) -> Sample:
    """A sentence with a link in it has two pens, and either may have been taken for its own."""
    inks = [writing.ink for writing in comparison.writings.get(sample.pair, ())]
    if inks and all(ink.accents for ink in inks):
        for ours, theirs in (inks, inks[::-1]):
            if any(apart(accent, theirs.pen) <= TOLD_APART for accent in ours.accents):
                return Sample(sample.pair, ((theirs.pen, inks[0].paper), (theirs.pen, inks[1].paper)))
    return sample


def _in_a_few_words(comparison: Comparison, samples: Sequence[Sample]) -> Iterator[Sample]:
    """A hue that some words of a text have on one side, and none of them has on the other."""
    for sample in (sample for sample in samples if sample.pair in comparison.writings):
        inks = [writing.ink for writing in comparison.writings[sample.pair]]
        for side in (0, 1) if _same_hue(*(hue_of(ink.paper) for ink in inks)) else ():
            theirs = [hue_of(colour) for colour in (inks[1 - side].pen, *inks[1 - side].accents)]
            new = [a for a in inks[side].accents if not any(_same_hue(hue_of(a), hue) for hue in theirs)]
            if new and len(inks[side].accents) <= MOST_ACCENTS and not EMOJI.search(sample.pair[side][0].text):
                own, other = (new[0], inks[side].paper), sample.colours[1 - side]
                yield Sample(sample.pair, (own, other) if side == 0 else (other, own))


def _same_hue(a: float | None, b: float | None) -> bool:
    return a == b if a is None or b is None else hue_apart(a, b) < SAME_HUE


def _changes_hue(sample: Sample) -> bool:
    """A colour that is only just a hue on one side, and only just a grey on the other, has not changed."""
    return not _same_hue(sample.hue(0), sample.hue(1)) and apart(sample.accent(0), sample.accent(1)) > UNLIKE / 2


def _is_explained(comparison: Comparison, sample: Sample, samples: Sequence[Sample]) -> bool:
    """Whether the change is between the two looks' palettes: it is made elsewhere too, or is of their theme colours."""
    part = sample.pair.left[0]
    others = [other for other in samples if _far_apart(other.pair.left[0], part)]
    if any(all(_same_hue(other.hue(side), sample.hue(side)) for side in (0, 1)) for other in others):
        return True
    is_filled_in = part.kind == "shape" and None in (sample.hue(0), sample.hue(1))  # as a box is when it is ticked
    if not comparison.same_style and part.kind == "text" and _keeps_its_hue(sample):
        return True
    if comparison.same_style or (is_filled_in and part.structure.column(part.element) is not part.element):
        return False
    is_chosen = any(side[0].selected and side[0].control.role not in TOGGLES for side in sample.pair)
    icons = (s for s in samples if s.pair.left[0].control is part.control and s.pair.left[0].kind != part.kind)
    with_its_icon = any(all(_same_hue(icon.hue(side), sample.hue(side)) for side in (0, 1)) for icon in icons)
    if is_chosen and (with_its_icon or None in (sample.hue(0), sample.hue(1))):
        return True  # each look marks the chosen one in its own way
    if _may_be_destructive(sample) and None in (sample.hue(0), sample.hue(1)):
        return True
    hues = sample.hue(0), sample.hue(1)
    if None in hues and part.kind == "text" and not _is_a_widget(part):  # on plain words, red means something
        return all(map(_is_a_theme_hue, hues))
    return all(_is_a_theme_hue(hue) or _is_on_its_controls(hue, others, side) for side, hue in enumerate(hues))


def _keeps_its_hue(sample: Sample) -> bool:
    """One look writes in white on green, and another in dark green on a tint of it."""
    hues = [[hue_of(pen, least=TINT), hue_of(paper, least=WASH)] for pen, paper in sample.colours]
    filled = all(paper is not None for _, paper in hues)
    return filled and all(_same_hue(hue, hues[0][1]) for both in hues for hue in both if hue is not None)


def _is_the_odd_box(sample: Sample, samples: Sequence[Sample]) -> bool:
    """Whether a shape is filled in, as a ticked box is, in a list where another is grey on both sides."""
    part = sample.pair.left[0]
    grey = (other.pair.left[0] for other in samples if other.hue(0) is other.hue(1) is None)
    return part.kind == "shape" and any(
        p.structure.column(p.element) == part.structure.column(part.element) for p in grey
    )


def _may_be_the_looks(sample: Sample) -> bool:
    """A look colours its own controls, labels and icons. It leaves plain words alone, and never makes red of green."""
    hues, part = [hue_of(sample.accent(side), least=TINT) for side in (0, 1)], sample.pair.left[0]
    if hues[0] is not None and hues[1] is not None and not any(map(_is_a_theme_hue, hues)):
        names = {name_of_colour(sample.accent(side)) for side in (0, 1)}
        return len(names) == 1 or hue_apart(hues[0], hues[1]) < (SAME_HUE if "green" in names else NEAR_HUE)
    if part.kind != "text":
        return all(map(_is_a_theme_hue, hues)) or part.kind == "icon"
    filled = [hue_of(paper, least=WASH) is not None for _, paper in sample.colours]
    is_a_badge = all(filled) or (any(filled) and len(part.text) <= 3)
    return is_a_badge or bool(_field_named_by(part)) or any(_is_a_widget(side[0]) for side in sample.pair)


def _is_a_widget(part: Part) -> bool:
    """A button or a tab, rather than a row, a card or a toggle's caption."""
    inside = list(part.control.walk())
    is_a_caption = part.control.kind == "label" or any(element.role in TOGGLES for element in inside)
    return part.control.tappable and not is_a_caption and sum(bool(element.text) for element in inside) == 1


def _is_a_theme_hue(hue: float | None) -> bool:
    return hue is None or THEME_HUES[0] < hue < THEME_HUES[1]


def _may_be_destructive(sample: Sample) -> bool:
    """Only one platform colours such a choice in a dialog red."""
    part = sample.pair.left[0]
    is_red = any(_same_hue(sample.hue(side), RED) for side in (0, 1))
    return is_red and part.structure.in_dialog(part.element) and part.control.tappable


def _far_apart(a: Part, b: Part) -> bool:
    """Whether one mistake in one element could not have coloured both."""
    if a.frame is not b.frame or (a.control is not b.control and a.control.tappable and b.control.tappable):
        return True
    holder = next(holder for holder in a.element.lineage() if holder in b.element.lineage())
    is_small = holder.last - holder.first <= 3 and holder.parent is not None
    return not a.structure.together(a.element, b.element) and a.control is not b.control and not is_small


def _is_on_its_controls(hue: float | None, others: Sequence[Sample], side: int) -> bool:
    parts = [(other.pair[side][0], other.hue(side)) for other in others]
    used = [h for part, h in parts if h is not None and (part.control.tappable or part.structure.in_bar(part.element))]
    return 2 * sum(_same_hue(hue, other) for other in used) > len(used)


def _columns(samples: Sequence[Sample]) -> list[list[Sample]]:
    """Those that play one part in the rows of one list, on both sides."""
    found: dict[Hashable, list[Sample]] = defaultdict(list)
    for sample in samples:
        parts = [side[0] for side in sample.pair]
        states = [(part.selected, part.enabled) for part in parts]  # each look marks these in its own way
        columns = [(part.structure.column(part.element), _follows_a_toggle(part)) for part in parts]
        found[*columns, *states].append(sample)
    return [column for column in found.values() if len(column) >= FEWEST_ROWS]


def _follows_a_toggle(part: Part) -> bool:
    return any(e.role in TOGGLES and e.bounds.right <= part.box.left for e in part.control.walk())


def _compare_rows(comparison: Comparison, column: list[Sample], others: Sequence[Sample]) -> None:
    """Finds a row that one side tells from the others, and the other side does not."""
    first = column[0].pair.left[0]
    if first.structure.in_dialog(first.element) and first.control.tappable and not comparison.same_style:
        return  # each platform has its own way to mark a dialog's default and destructive buttons
    tests: list[tuple[str, str, Callable[[list[Sample], int], list[float]]]] = [
        ("colour", "has another colour than its neighbours", _colour_gaps)
    ]
    if first.kind == "text":
        tests.append(("size", "has another size than its neighbours", partial(_size_gaps, comparison)))
    if first.kind == "text" and not _field_named_by(first):  # each look floats a field's label in its own way
        tests.append(("place", "is out of line with its neighbours", _place_gaps))
    for sort, says, gaps_of in tests:
        gaps = [gaps_of(column, side) for side in (0, 1)]
        for side in (0, 1):
            uniform = 2 * sum(gap < ALIKE / UNLIKE for gap in gaps[side]) > len(column)
            for sample, own, other in zip(column, gaps[side], gaps[1 - side], strict=True):
                if not uniform or own < 1 or other >= ALIKE / UNLIKE or not comparison.is_open(sample.pair):
                    continue
                partner, rivals = sample.pair[1 - side][0], [row.pair[1 - side][0] for row in column]
                may_be_the_looks = sort == "colour" and not comparison.same_style
                if may_be_the_looks and is_underscored(partner, rivals):
                    comparison.note("aside", sort, sample.pair, "each look marks it in its own way")
                else:  # each look has its way to show progress, in stages that are in a line or in its theme colour
                    hues = filter(None, (hue_of(row.colours[side][0]) for row in column))
                    themed = any(_is_on_its_controls(hue, others, side) for hue in hues)
                    doubt = may_be_the_looks and (themed or all(same_line(partner.box, r.box) for r in rivals))
                    comparison.note(
                        "review" if doubt else "difference", sort, sample.pair, f"{says} on {{{side}}} only"
                    )


def _colour_gaps(column: list[Sample], side: int) -> list[float]:
    """How far each row is from the usual one, where 1 is plain to see. So too for size and place."""
    seen = [sample.colours[side] for sample in column]
    usual = min(seen[:12], key=lambda one: sum(max(map(apart, one, other)) for other in seen[:12]))
    return [max(map(apart, colours, usual)) / UNLIKE for colours in seen]


def _size_gaps(comparison: Comparison, column: list[Sample], side: int) -> list[float]:
    """Rows have other letters, so each is measured against itself on the other side. The odd side is not known."""
    if side == 0:
        return [0] * len(column)
    inks = [[writing.ink for writing in comparison.writings[sample.pair]] for sample in column]
    ratios = [(b.height / a.height, b.length / a.length) for a, b in inks]
    taller, longer = (median(ratio[at] for ratio in ratios) for at in (0, 1))
    changes = [(tall / taller, long / longer) for tall, long in ratios]
    return [(max(min(change), 1 / max(change)) - 1) / (OTHER_SIZE - 1) for change in changes]


def _place_gaps(column: list[Sample], side: int) -> list[float]:
    """From the edge or the middle that most rows keep to. A grid or a line of tabs keeps to none."""
    parts = [sample.pair[side][0] for sample in column]
    options = []
    for across in (0, 1, 0.5):
        places = [(part.box.left + across * part.box.width) / part.frame.point for part in parts]
        [(usual, rows)] = Counter(map(round, places)).most_common(1)
        options.append((rows, [abs(place - usual) / OUT_OF_LINE for place in places]))
    return max(options, key=lambda option: option[0])[1]
