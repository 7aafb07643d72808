"""The screenshot's say on an expectation: "is shown" means legibly drawn, and absence needs all the ink explained."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from rapidfuzz import fuzz

from ...cases.clauses import Clause
from ...screens.as_drawn import OCR, page_as_drawn
from ...screens.elements import INPUTS, Element, Unreadable
from ...screens.legibility import Writing, lost_from
from ...screens.pages import Page, Spot
from ...screens.pixels import ocr
from ...screens.text import NUMBER, contains, shorten
from .decide import Verdict

CLOSE = 80  # of 100: this alike, and the difference may be a misreading
MOST_LINES = 4  # that a text in a picture wraps over
LOST = 0.3  # of a text: OCR does not misread this much of a plain line


def with_pixels(decide: Callable[[Page], Verdict], clause: Clause, page: Page, *, strict: bool) -> Verdict:
    """`strict` is the config's `ocr`: what OCR cannot confirm is then blocked, and its silence proves absence."""
    verdict = decide(page)
    if verdict.wants_sweep or clause.kind not in ("shown", "gone", "count", "contains", "value", "order"):
        return verdict
    try:
        by_absence = not clause.wanted or clause.kind == "count"
        if (verdict.status != "pass" or by_absence) and (drawn := page_as_drawn(page, pictures=True)) is not page:
            verdict = _as_read(decide(drawn), verdict, clause, drawn, strict)
        if verdict.status == "pass" and clause.wanted and clause.kind != "order" and verdict.spots:
            return _if_legible(
                verdict, clause.targets[0].text if clause.kind in ("shown", "count") else clause.text, strict
            )
    except Unreadable as error:
        return Verdict("blocked", f"The screenshot cannot be read: {error}.", reason="missing_evidence")
    return verdict


def _as_read(verdict: Verdict, by_the_tree: Verdict, clause: Clause, page: Page, strict: bool) -> Verdict:
    """OCR misreads, so what is nearly the expected text is neither a pass nor a failure."""
    target = clause.targets[0]
    read = [spot for spot in page.spots if spot.element.kind == OCR]
    if any(spot.element.kind == OCR for spot in verdict.spots) and (verdict.status == "pass") == clause.wanted:
        return (
            replace(verdict, detail=f"{target} is in the screenshot, read by OCR.")
            if clause.kind == "shown"
            else verdict
        )
    if clause.kind not in ("shown", "gone") or (by_the_tree.status == "fail" and not clause.wanted):
        return by_the_tree if verdict.status != "pass" else verdict
    if verdict.status == "pass" and clause.wanted:
        return verdict
    if not (target.role or target.near or target.within) and (wrapped := _wrapped(read, target.text)):
        return Verdict("pass" if clause.wanted else "fail", f"{target} is in the screenshot, read by OCR.", wrapped)
    if near := [spot for spot in read if _may_be(spot.element.text, target.text)]:
        detail = f"OCR read “{shorten(near[0].element.text)}”, which may be {target}."
        return Verdict("blocked", detail, near[:1], reason="missing_evidence")
    unread = [Spot(element, frame) for frame in page.frames for element in frame.screen.having("unread")]
    if unread and verdict.status == "pass":
        detail = f"The screen has writing that is in no element and that OCR cannot read, which may be {target}."
        return Verdict("blocked", detail, unread[:1], reason="missing_evidence")
    on_a_canvas = verdict.status == "blocked" and (page.frame.screen.having("canvas") or not by_the_tree.spots)
    # OCR misses ornate text, so its silence over a canvas is a pass only where the config asks to rely on it.
    all_read = bool(read) and not unread and page.complete and ocr.can_read(target.text)
    if on_a_canvas and verdict.reason == "missing_evidence" and all_read and (clause.wanted or strict):
        detail = f"{target} is not in the tree, and OCR does not find it in the screenshot."
        return Verdict(
            "fail" if clause.wanted else "pass", detail, seen=shorten(" ".join(s.element.text for s in read))
        )
    is_treeless = not any(spot.element.kind != OCR for spot in page.spots)
    return by_the_tree if is_treeless and verdict.status == "pass" and not strict else verdict


def _wrapped(read: list[Spot], text: str) -> list[Spot] | None:
    """The lines, one under another in a picture or a canvas, that spell the text together."""
    runs = (read[start : start + count] for count in range(2, MOST_LINES + 1) for start in range(len(read) - count + 1))
    together = (run for run in runs if all(_follows(a.element, b.element) for a, b in pairwise(run)))
    return next((run for run in together if contains(" ".join(spot.element.text for spot in run), text)), None)


def _follows(a: Element, b: Element) -> bool:
    return a.parent is b.parent and (a.box & b.box).width > 0 and 0 < b.box.top - a.box.top < 3 * a.box.height


def _may_be(read: str, text: str) -> bool:
    """Digits that were read as other digits are not a misreading."""
    read, text = ocr.skeleton(read), ocr.skeleton(text)
    if len(read) < CLOSE / 100 * len(text) or not (aligned := fuzz.partial_ratio_alignment(text, read)):
        return False
    digits = re.sub(r"[^\dol]", "", read[aligned.dest_start : aligned.dest_end]), re.sub(r"[^\dol]", "", text)
    return aligned.score >= CLOSE and (digits[0] == digits[1] or len(digits[0]) != len(digits[1]))


def _if_legible(verdict: Verdict, text: str, strict: bool) -> Verdict:
    frame = verdict.spots[0].frame
    worded = [e for e, seen in verdict.spots if seen is frame and e.drawn and e.kind not in (OCR, "attribute")]
    writing = Writing.of(tuple(e for e in worded if e.role not in INPUTS or e.role == "field"), frame)
    if not text or not writing.elements or not writing.can_be_seen or not writing.ink.lines:
        return verdict

    def failed(why: str, seen: str = "") -> Verdict:
        return Verdict("fail", f"“{text}” is in the tree, but {why}.", verdict.spots, seen)

    if writing.is_faint or writing.is_tiny:
        return failed(f"it is too {'faint' if writing.is_faint else 'small'} to read")
    if (reading := writing.reading) is None or writing.elements[0].role in INPUTS:  # a field scrolls its own text
        return verdict
    # It may be a few words of a long text, in which its letters alone would be found somewhere.
    likeness = fuzz.partial_ratio(ocr.skeleton(text), ocr.skeleton(reading.text)) / 100
    lost = max(lost_from(text, reading.text), round((1 - likeness) * len(ocr.skeleton(text))))
    if not lost:
        return replace(verdict, detail=f"{verdict.detail[:-1]}, in the tree and in the pixels.") if strict else verdict
    if writing.overlapping and lost >= LOST * len(ocr.skeleton(text)):
        return failed(f"“{shorten(writing.overlapping[0].text)}” overlaps it")
    other_numbers = not set(NUMBER.findall(text)) <= set(NUMBER.findall(reading.text))
    plainly_other = lost >= max(2, (1 - CLOSE / 100) * len(text)) or (other_numbers and len(text) > 3)
    if reading.confidence >= ocr.SURE and plainly_other and not writing.fills_its_lines:
        return failed(f"the screenshot shows “{shorten(reading.text)}”", reading.text)
    garbled = lost >= LOST * len(text) and len(text) > 3 and not writing.fills_its_lines and writing.ink.plain
    if strict or garbled:
        detail = f"The tree has “{text}”, but OCR could not confirm it and read “{shorten(reading.text)}”."
        return Verdict("blocked", detail, verdict.spots, reason="missing_evidence")
    return verdict
