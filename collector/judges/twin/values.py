"""Paired parts whose words, values or states differ."""

from ...screens.as_drawn import OCR, may_be_a_name
from ...screens.elements import TOGGLES
from ...screens.legibility import Writing
from ...screens.parts import Part, is_spoken
from ...screens.pixels import ocr
from ...screens.pixels.thumbnails import TINT, is_flat, thumbnail
from ...screens.text import NUMBER, normal, shape, units_clash, words
from ..changing import moments_apart
from .comparison import Comparison, Outcome, writing_of
from .navigation import is_navigation
from .pairing import Pair
from .view import stems

Found = tuple[Outcome, str, str]  # with its sort, and what is said of it
CHECKED: dict[bool | None, str] = {True: "checked", False: "unchecked"}


def compare_values(comparison: Comparison) -> None:
    for pair in comparison.pairing.pairs:
        a, b = pair.left[0], pair.right[0]
        if not (a.in_view or b.in_view) and not _is_worth_scrolling_to(comparison, pair):
            continue
        texts = [" ".join(part.text for part in side) for side in pair]
        if found := _words(comparison, pair, *texts):
            comparison.note(found[0], found[1], pair, found[2], texts)
        elif a.kind == "icon" and (found := _names(comparison, a, b)):
            comparison.note(found[0], found[1], pair, found[2], (a.name, b.name))
        elif _under_other_headings(comparison, a, b):
            headings = [f"under “{part.element.column}”" for part in (a, b)]
            comparison.note("difference", "state", pair, values=headings)
        values = [CHECKED.get(part.element.checked, part.element.mode) for part in (a, b)]
        if a.kind == "toggle" and all(values) and values[0] != values[1]:
            if _drawn_alike(a, b):
                comparison.note("review", "state", pair, "The trees differ, but both draw it alike.", values)
            else:
                comparison.note("difference", "state", pair, values=values)
        elif a.enabled != b.enabled and not a.is_hint and not b.is_hint and _both_can_say(a, b):
            comparison.note(
                "difference", "state", pair, values=["enabled" if p.enabled else "disabled" for p in (a, b)]
            )


def _drawn_alike(a: Part, b: Part) -> bool:
    """Of two toggles. In a box as wide as a row, a tick would be too small to count."""
    if not (a.frame.screenshot and b.frame.screenshot and a.frame.screen.rendered):
        return False
    if not all(p.place == "shown" and 0 < p.pixels.width < 2 * p.pixels.height for p in (a, b)):
        return False
    ours, theirs = thumbnail(a.frame.screenshot, a.pixels), thumbnail(b.frame.screenshot, b.pixels)
    return not is_flat(ours) and int(abs(ours - theirs).max()) <= TINT


def _is_worth_scrolling_to(comparison: Comparison, pair: Pair) -> bool:
    """What is out of view on both sides is compared when it comes or changes, and not again at every step."""
    if comparison.saved:
        return comparison.out_of_view
    fresh = any(view.has_changed(side[0], in_this_step=True) for view, side in zip(comparison.views, pair, strict=True))
    return fresh and pair.left[0].kind in ("text", "field", "toggle")


def _words(comparison: Comparison, pair: Pair, left: str, right: str) -> Found | None:
    a, b = pair.left[0], pair.right[0]
    if comparison.pairing.agrees(pair):
        if units_clash(left, right):
            return "difference", "value", ""
        varies = "‹" in comparison.pairing.key(pair.left) and normal(left) != normal(right)
        return ("aside", "varies", "it is a value that changes from run to run") if varies else None
    unsure = a.element.unsure or b.element.unsure
    if a.kind == "field" and unsure and normal(a.element.drawn) == normal(b.element.drawn):
        return "aside", "value", "one tree gives the empty field's hint as its text"
    if a.element.role == "slider" and not (comparison.same_style or all("%" in text for text in (left, right))):
        moved = {view.has_changed(part, in_this_step=True) for view, part in zip(comparison.views, (a, b), strict=True)}
        return (
            ("difference", "value", "") if len(moved) > 1 else ("review", "value", "Each side may have its own scale.")
        )
    if (
        not comparison.same_style
        and is_navigation(a)
        and is_navigation(b)
        and a.structure.in_bar(a.element)
        and "back" in words(f"{left} {right}").split()
    ):
        return "aside", "wording", "it is the platform's own navigation"
    sort = "value" if a.kind == "field" or shape(left) == shape(right) or not words(left + right) else "wording"
    if moments_apart(left, right):
        return "review", sort, "These may be two readings of a clock."
    if any(part.element.kind == OCR for part in (*pair.left, *pair.right)):
        return _as_read(left, right, sort, unsure)
    if sort == "wording" and not a.frame.screen.rendered and _read_alike(*map(writing_of, pair)):
        return "aside", sort, "both draw the same words, whatever their labels say"
    unseen_labels = a.kind == "text" and not (comparison.has_pixels or a.frame.screen.rendered)
    if unseen_labels and may_be_a_name(left) != may_be_a_name(right):
        return "review", sort, "One of them may be a label that is not drawn."
    return "difference", sort, ""


def _as_read(left: str, right: str, sort: str, unsure: bool) -> Found | None:
    ours, theirs = ocr.skeleton(left), ocr.skeleton(right)
    if ours == theirs:
        return None
    has_an_icon = {ours, theirs} & {ours[1:], ours[:-1], theirs[1:], theirs[:-1]} and NUMBER.findall(
        left
    ) == NUMBER.findall(right)
    return ("review", sort, "OCR is not sure of this.") if unsure or has_an_icon else ("difference", sort, "")


def _read_alike(a: Writing, b: Writing) -> bool:
    """A label need not be what is drawn. Two plain texts are, and one picture of both is then a stale screenshot."""
    is_a_label = any(element.unsure for element in (*a.elements, *b.elements))
    if not (is_a_label and a.can_be_seen and b.can_be_seen and a.reading and b.reading):
        return False
    uncut = not any(writing.reading and writing.reading.text.endswith(("…", "..")) for writing in (a, b))
    sure = min(a.reading.confidence, b.reading.confidence) >= ocr.SURE
    return sure and uncut and ocr.skeleton(a.reading.text) == ocr.skeleton(b.reading.text)


def _names(comparison: Comparison, a: Part, b: Part) -> Found | None:
    """Two looks have their own glyphs, and two trees their own labels, but a word in common is to be expected."""
    if not (is_spoken(a.name) and is_spoken(b.name)) or normal(a.name) == normal(b.name):
        return None
    if stems(a.name) & stems(b.name):
        return None
    if not a.control.tappable or (is_navigation(a) and is_navigation(b)):
        return None
    has_changed = any(
        view.earlier and view.in_place and view.has_changed(part, in_this_step=True)
        for view, part in zip(comparison.views, (a, b), strict=True)
    )
    return (
        ("difference", "wording", "")
        if has_changed and comparison.same_style
        else ("review", "wording", "Only their labels are known to differ.")
    )


def _under_other_headings(comparison: Comparison, a: Part, b: Part) -> bool:
    headings = {normal(part.element.column) for part in (a, b)}
    if len(headings) < 2 or "" in headings:
        return False
    return all(headings <= {normal(part.text) for part in view.parts} for view in comparison.views)


def _both_can_say(a: Part, b: Part) -> bool:
    """Plain words are not a control, and so neither enabled nor disabled. A toggle speaks for its caption."""
    if a.kind == "text" and any(part.control.role in TOGGLES or part.control.kind == "label" for part in (a, b)):
        return False
    return all(part.control.tappable or not part.enabled for part in (a, b))
