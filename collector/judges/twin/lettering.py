"""Equal texts that one side draws so that they cannot be read: cut, faint, tiny, struck, overlapped or out of reach."""

import re
from statistics import median

from ...screens.blocks import structure_of
from ...screens.elements import INPUTS
from ...screens.legibility import Writing, lost_from
from ...screens.pixels import ocr
from ...screens.pixels.colours import hue_of
from ...screens.text import NUMBER, shorten
from .comparison import Comparison, Outcome, writing_of
from .pairing import Pair

MOST_OF_IT = 0.8  # an ellipsis that leaves this much is what a wider font does to a text that only just fitted
LIKE_SHAPE = 1.15  # two fonts' widths, for one height
LIKE_MARKS = 1.45  # some fonts' letters touch
SHRUNK, LARGER, ENLARGED = 0.56, 1.52, 1.9  # against the other texts; a large title is 1.6 times a plain one
SLICE = 1.65  # times as low, for its length
PALE = 2  # WCAG's contrast ratio
STRUCK = 1.8  # line heights: no letters join up over such a length
HOLE = 2.4  # line heights: a wider gap in a line of letters is a word that is not there
LOST = 0.3  # of a text: OCR does not misread this much of a plain line
AMOUNT = 24  # characters: a longer text with a number in it is prose
EDGE = 0.2  # of the window's height, at the top and bottom, where bars lie over content
BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])\s(?=[^\W\d])")
DOTS = ("…", "..")

Found = tuple[Outcome, str, str]  # with its sort, and the rest of a sentence; {side} is the one at fault


def compare_lettering(comparison: Comparison) -> None:
    for pair in comparison.pairing.pairs:
        if pair.left[0].kind == "text" and comparison.pairing.agrees(pair):
            for side in (0, 1):
                if found := _by_the_tree(comparison, pair, side):
                    _note(comparison, pair, side, found)
                    break
    if comparison.identical and not any(view.page.swept for view in comparison.views):
        return
    scales = [_scale(*both) for both in comparison.writings.values() if both[0].ink.lines and both[1].ink.lines]
    usual = median(scales) if len(scales) > 2 else 1
    for pair, both in comparison.writings.items():
        if both[0].ink.digest == both[1].ink.digest or not comparison.is_open(pair):
            continue
        faults = [(_by_the_ink(both[side], both[1 - side], usual if side else 1 / usual), side) for side in (0, 1)]
        if seen := [(found, side) for found, side in faults if found]:
            found, side = min(seen, key=lambda each: each[0][0] != "difference")
            _note(comparison, pair, side, found)
        elif pale := _paler(both, comparison.same_style):
            _note(comparison, pair, *pale)
        elif (joined := _runs_together(both)) is not None:
            _note(comparison, pair, joined, ("difference", "drawn", "has words that run together on {side}"))
        elif _needs_reading(comparison, *both):
            _by_reading(comparison, pair, both)


def _paler(both: tuple[Writing, Writing], same_style: bool) -> tuple[int, Found] | None:
    """The side where words that stand out on the other can only just be read. A look may mean them to be so."""
    pale, strong = sorted(both, key=lambda writing: writing.ink.contrast)
    if not all(
        w.ink.lines and w.ink.plain and not (w.is_idle or w.shares_its_box or w.lies_over_content) for w in both
    ):
        return None
    if pale.ink.contrast > PALE or strong.ink.contrast < 3 * pale.ink.contrast:
        return None
    if not same_style and hue_of(pale.ink.pen) is not None:
        return None  # a bright colour stands out more than its contrast says
    return both.index(pale), ("difference" if same_style else "review", "faint", "is much paler on {side}")


def _runs_together(both: tuple[Writing, Writing]) -> int | None:
    """The side that lacks a space between words. A tree may lack one that a margin draws, so OCR has to agree."""
    listed = [len(BETWEEN_WORDS.findall(writing.text)) for writing in both]
    if listed[0] == listed[1] or any(len(writing.elements) > 1 or not writing.reading for writing in both):
        return None
    read = [len(BETWEEN_WORDS.findall(writing.reading.text)) for writing in both if writing.reading]
    return listed.index(min(listed)) if read == listed else None


def _needs_reading(comparison: Comparison, a: Writing, b: Writing) -> bool:
    if _may_draw_otherwise(a) or _may_draw_otherwise(b) or not _like_shape(a, b):
        return True
    if comparison.same_style and (a.ink.plain, a.ink.marks) != (b.ink.plain, b.ink.marks):
        return True
    return comparison.one_look and not _is_only_displaced(a, b)


def _may_draw_otherwise(writing: Writing) -> bool:
    """A label need not be what is drawn. Nor need a phone's number, and one wrong digit leaves its shape as it was."""
    is_a_number = len(writing.text) <= AMOUNT and any(map(str.isdigit, writing.text))
    return any(element.unsure or (is_a_number and not writing.frame.screen.rendered) for element in writing.elements)


def _note(comparison: Comparison, pair: Pair, side: int, found: Found) -> None:
    comparison.note(found[0], found[1], pair, found[2].replace("{side}", f"{{{side}}}"))


def _by_the_tree(comparison: Comparison, pair: Pair, side: int) -> Found | None:
    part, partner = pair[side][0], pair[1 - side][0]
    own, other = writing_of(pair[side]), writing_of(pair[1 - side])
    if part.in_view and own.share_drawn < other.share_drawn:
        clipped = any(element.clipped for element in own.elements)
        share = own.share_drawn / other.share_drawn
        drawn = " ".join(element.text for element in own.elements)
        keeps_its_numbers = NUMBER.findall(drawn) == NUMBER.findall(own.text)
        if comparison.one_look or share < 0.5:
            return "difference", "cut", "is cut short on {side}"
        if other.share_drawn == 1:
            slight = share >= MOST_OF_IT and keeps_its_numbers and not clipped
            return "review" if slight else "difference", "cut", "is cut short on {side}"
    if part.in_view and len(own.elements) == 1 and own.breaks_a_word and not other.breaks_a_word:
        return "difference", "cut", "is broken in the middle of a word on {side}"
    if not (partner.in_view and partner.frame.is_clear(partner.element)):
        return None
    element, window = part.element, part.frame.screen.window
    if part.place == "keyboard" and partner.frame.keyboard and not any(h.scrolls for h in element.ancestors()):
        return "difference", "keyboard", "is under the keyboard on {side}"
    if part.frame is not comparison.views[side].frame:
        return None
    one_width = window.width == partner.frame.screen.window.width or not part.frame.screen.rendered
    if one_width and _is_over_the_edge(own) and not _is_over_the_edge(other) and not _in_a_carousel(pair, side):
        return "difference", "edge", "runs off the edge of the screen on {side}"
    mid_screen = EDGE * window.height < element.box.centre[1] < (1 - EDGE) * window.height
    if part.place == "fold" and element.box.area and mid_screen and part.frame.clear_part(element) == element.box:
        return "difference", "covered", "is covered on {side}"
    return None


def _is_over_the_edge(writing: Writing) -> bool:
    """Only a browser says where the letters are. On a phone, their box may stick out with none of them."""
    window = writing.frame.screen.window
    boxes = [box for e in writing.elements for box in e.lines or ([] if e.box.area else [e.bounds])]
    return any(max(box.right - window.right, -box.left) > box.height / 2 for box in boxes if box.top < window.bottom)


def _in_a_carousel(pair: Pair, side: int) -> bool:
    """Whether it is in something that is made to slide sideways. A page that does is only too wide."""
    inner = [[h for h in pair[at][0].element.ancestors() if h.parent and set(h.scrolls) & set("lr")] for at in (0, 1)]
    return bool(inner[1 - side]) or any(
        h.box.height < pair[side][0].frame.screen.window.height / 2 for h in inner[side]
    )


def _scale(left: Writing, right: Writing) -> float:
    """How much larger the right's letters are. Larger letters are both taller and longer; capitals are only one."""
    a, b, points = left.ink, right.ink, left.point / right.point
    if not (a.plain and b.plain) and left.elements[0].lines and right.elements[0].lines:  # the ink may be the ground's
        return right.boxes[0].height / left.boxes[0].height * points
    taller, longer = b.height / a.height * points, b.length / a.length * points
    return min(taller, longer, key=lambda ratio: abs(ratio - 1)) if (taller > 1) == (longer > 1) else 1


def _by_the_ink(own: Writing, other: Writing, usual: float) -> Found | None:
    if not other.ink.lines:
        return None
    if not own.ink.lines:
        return ("difference", "faint", "is not drawn on {side}") if own.ink.plain else None
    if own.is_faint and not other.is_faint and other.ink.contrast > 1.3 * own.ink.contrast:
        return "difference", "faint", "is too faint to read on {side}"
    if own.overlapping and not other.overlapping and (own.elements[0].lines or not _like_shape(own, other)):
        return "difference", "overlap", f"overlaps “{_escaped(own.overlapping[0].text)}” on {{side}}"
    if _holds_more(own, other) or _holds_more(other, own):
        return None
    if own.strike >= STRUCK and own.strike > 2 * other.strike and own.ink.plain and other.ink.plain:
        return "difference", "struck", "is struck through on {side} only"
    laid_out = bool(own.elements[0].lines and other.elements[0].lines)
    if laid_out and own.ink.widest_gap > HOLE and other.ink.widest_gap < HOLE / 2 and not own.is_tiny:
        return "difference", "faint", "has a part that cannot be read on {side}"
    if laid_out or own.is_tiny or _ratio(own.ink.marks, other.ink.marks) <= 1.5:
        return _by_size(own, other, _scale(other, own) / usual)
    return None


def _holds_more(own: Writing, other: Writing) -> bool:
    """Whether its box has taken in a badge, an icon or a border, so that the ink is not only its letters'."""
    extra = len(own.ink.lines) > len(other.ink.lines) and any(line.width < 3 * line.height for line in own.ink.lines)
    framed = own.ink.widest_gap > HOLE > other.ink.widest_gap
    return own.shares_its_box or own.lies_over_content or ((extra or framed) and not own.elements[0].lines)


def _by_size(own: Writing, other: Writing, scale: float) -> Found | None:
    """`scale` is how much larger it is than the other, once the sides' usual ratio is taken out."""
    if own.is_tiny and not other.is_tiny and (scale < 0.75 or own.pieces):
        return "difference", "size", "is too small to read on {side}"
    if scale < SHRUNK and own.ink.height < 10 * own.point:
        return "difference", "size", "is much smaller on {side}"
    if scale > ENLARGED and other.ink.height >= 10 * other.point:
        return "difference", "size", "is much larger on {side}"
    if scale > LARGER and not any(map(_may_be_any_size, (own, other))):
        return "review", "size", "is larger on {side}"
    return None


def _may_be_any_size(writing: Writing) -> bool:
    """Each platform sizes the titles of its bars and dialogs as it likes, and a control's box may hold its tick."""
    structure, element = structure_of(writing.frame.screen), writing.elements[0]
    return structure.in_bar(element) or structure.in_dialog(element) or not (element.lines or element.role == "text")


def _like_shape(a: Writing, b: Writing) -> bool:
    """Whether both inks can be the same words, whole. Then nothing needs to be read."""
    if not a.ink.lines or not b.ink.lines:
        return True
    if _ratio(a.ink.marks + 2, b.ink.marks + 2) > LIKE_MARKS:
        return False
    if all(writing.elements[0].lines for writing in (a, b)):
        return a.fills_its_lines and b.fills_its_lines
    proportions = [ink.length / ink.height for ink in (a.ink, b.ink)]
    return _ratio(*proportions) < LIKE_SHAPE and abs(a.ink.widest_gap - b.ink.widest_gap) < 0.5


def _is_only_displaced(a: Writing, b: Writing) -> bool:
    return a.boxes != b.boxes and (a.ink.marks, a.ink.widest_gap) == (b.ink.marks, b.ink.widest_gap)


def _ratio(a: float, b: float) -> float:
    return max(a, b) / min(a, b)


def _by_reading(comparison: Comparison, pair: Pair, both: tuple[Writing, Writing]) -> None:
    if any(writing.share_drawn < 1 for writing in both):
        return  # both are cut, as the tree has said
    readings = [writing.reading for writing in both]
    if any(w.shares_its_box for w in both) and not any(r and r.text.endswith(DOTS) for r in readings):
        return  # the reading is of both texts, and only an ellipsis says which has lost something
    if not readings[0] or not readings[1]:
        if _ratio(*(w.ink.length / w.ink.height for w in both)) > 1.5 and any(map(str.isalnum, both[0].text)):
            comparison.note("review", "drawn", pair, "is drawn in another shape on {0} and {1}, and OCR cannot read it")
        return
    length = len(ocr.skeleton(both[0].text))
    losses = [lost_from(writing.text, reading.text) for writing, reading in zip(both, readings, strict=True) if reading]
    side = losses.index(max(losses))
    read, confidence = readings[side] or ("", 0)
    if (
        len(icon := read.partition(" ")[0]) == 1
        and all(r and r.text[:1] == icon for r in readings)
        and icon not in both[0].text
    ):
        read = read[2:]  # both have an icon in front, such as a magnifier that reads as Q
    lost = losses[side] - losses[1 - side]
    loses_a_number = NUMBER.findall(read) != NUMBER.findall(both[side].text) and not losses[1 - side]
    has_a_caret = any(element.focused for element in both[side].elements)  # which runs into the last letter
    only_it_loses, meant = lost and not losses[1 - side], ocr.skeleton(both[side].text)
    loses_its_end = only_it_loses and not has_a_caret and meant.startswith(ocr.skeleton(read))
    if lost < max(2, length / 12) and not (lost and (loses_a_number or loses_its_end)):
        is_mangled = _ratio(*(writing.ink.marks for writing in both)) > LIKE_MARKS and confidence < ocr.SURE
        if only_it_loses and (is_mangled or meant.endswith(ocr.skeleton(read))):
            _note(comparison, pair, side, ("review", "drawn", f"seems to be drawn as “{_escaped(read)}” on {{side}}"))
        elif (flat := _flattened(both)) is not None:
            _note(comparison, pair, flat, ("difference", "cut", "is clipped on {side}"))
        return
    is_short_of_it = not lost_from(read, both[side].text)
    ends_in_dots = read.endswith(DOTS)
    if losses[1 - side] > length / 8 and (
        not is_short_of_it or length - losses[side] > (length - losses[1 - side]) / 2
    ):
        return  # both are cut or hard to read, and neither much more than the other
    sure = confidence >= ocr.SURE and not (ends_in_dots and lost < (1 - MOST_OF_IT) * length and not loses_a_number)
    # A browser draws the letters that it lists, and OCR has too little to go on in a badge's two or three.
    sure = sure and (length > 3 or not both[side].elements[0].lines)
    outcome: Outcome = (
        "difference" if sure or (lost >= LOST * length and both[1 - side].ink.plain and length > 3) else "review"
    )
    if confidence < ocr.SURE:
        _note(comparison, pair, side, (outcome, "drawn", "cannot be read on {side}"))
    elif is_short_of_it:
        _note(comparison, pair, side, (outcome, "cut", f"is cut short on {{side}}, which draws “{_escaped(read)}”"))
    else:
        _note(comparison, pair, side, (outcome, "drawn", f"is drawn as “{_escaped(read)}” on {{side}}"))


def _flattened(both: tuple[Writing, Writing]) -> int | None:
    """The side that draws only a slice of a line. OCR can read that, and no font is so low for its length."""
    capitals = {writing.reading.text.isupper() for writing in both if writing.reading}
    is_a_field = any(element.role in INPUTS for writing in both for element in writing.elements)  # with a label in it
    is_one_line = all(len(w.ink.lines) == 1 and w.ink.plain and w.ink.widest_gap <= 1 for w in both)
    if is_a_field or len(capitals) > 1 or not is_one_line:
        return None
    shapes = [writing.ink.height / writing.ink.length for writing in both]
    return shapes.index(min(shapes)) if _ratio(*shapes) > SLICE and len(both[0].text) > 3 else None


def _escaped(text: str) -> str:
    return shorten(text, 40).replace("{", "{{").replace("}", "}}")
