"""A second opinion on "shown", from OCR of the stored screenshot.

OCR misreads, so it decides only what it reads clearly: it never overrules the tree to give a pass, and what is
nearly the expected text is neither a pass nor a failure.
"""

import re
from dataclasses import replace
from itertools import pairwise

from rapidfuzz import fuzz

from ....store.records import Box
from ...cases.clauses import Clause
from ...screens.elements import Element, Unreadable
from ...screens.frames import Frame
from ...screens.layout import lines
from ...screens.names import ROLE_WORDS
from ...screens.pages import Page, Spot
from ...screens.pixels import ocr
from ...screens.text import JOINT, normal, pattern, searchable, shorten
from .decide import Verdict

SURE = 0.9  # OCR's own confidence
CLOSE = 80  # of 100: this alike, and the difference may be a misreading
LARGE = 0.1  # of the screen
PICTURES = ("canvas", "image")

Reading = tuple[str, Box, float]


def can_read() -> bool:
    return ocr.available()


def with_pixels(verdict: Verdict, clause: Clause, page: Page, wanted: bool | None, *, alone: bool) -> Verdict:
    """`wanted` is the config's `ocr`. A side that runs `alone` has no twin to catch a lying tree, so it is checked."""
    try:
        return _with_pixels(verdict, clause, page, wanted, alone)
    except Unreadable as error:
        return Verdict("blocked", f"The screenshot cannot be read: {error}.", reason="missing_evidence")


def _with_pixels(verdict: Verdict, clause: Clause, page: Page, wanted: bool | None, alone: bool) -> Verdict:
    target = clause.targets[0]
    plain = not (target.near or target.ordinal or target.within or ROLE_WORDS.get(target.role))
    if wanted is False or clause.kind not in ("shown", "gone") or not plain or verdict.wants_sweep:
        return verdict
    if verdict.status == "pass" and clause.wanted:
        if wanted or (alone and can_read()):
            return _confirm(verdict, target.text, strict=bool(wanted))
        return verdict
    if verdict.spots and verdict.spots[0].element.role != "canvas":
        return verdict  # the tree has the text, or what stands in its place
    treeless = verdict.status == "blocked" and (not page.frame.shown or bool(page.frame.screen.having("canvas")))
    # Reading takes a second, so a check that would pass is worth it only for a picture large enough to hold a message.
    least = 0 if clause.wanted else page.frame.pixels(page.frame.screen.window).area * LARGE
    pictured = verdict.status != "blocked" and any(box.area > least for box in _pictures(page.frame))
    if not (treeless or wanted or pictured):
        return verdict
    if not can_read():
        return _needs_ocr(verdict.detail) if treeless or wanted else verdict
    return _search(verdict, clause, page, treeless=treeless, everywhere=bool(wanted))


def _needs_ocr(detail: str) -> Verdict:
    return Verdict("blocked", f"{detail} Reading the pixels needs OCR: {ocr.INSTALL}", reason="missing_evidence")


def _pictures(frame: Frame) -> list[Box]:
    drawn = [e for e in frame.screen.elements if e.place == "shown" and (e.role in PICTURES or e.kind == "canvas")]
    return [frame.pixels(e.box) for e in drawn if e.box.width > frame.screen.window.width / 8]


def _within(frame: Frame, boxes: list[Box]) -> list[Reading]:
    read = ocr.read_lines(frame.screenshot) if frame.screenshot else []
    return [line for line in read if any((line[1] & box).area > min(line[1].area, box.area) / 2 for box in boxes)]


def _text(readings: list[Reading]) -> str:
    """OCR breaks and joins words as it likes, so each break may or may not be a space."""
    ordered = [reading for line in lines(readings, lambda reading: reading[1]) for reading in line]
    return JOINT.join(searchable(text) for text, _, _ in ordered)


def _has(read: str, text: str) -> bool:
    if pattern(text).search(read):
        return True
    letters = normal(text).replace(" ", "")
    return " " in normal(text) and pattern(letters).search(read.replace(" ", JOINT)) is not None


def _misread(read: str, text: str) -> bool:
    """Whether `read` may be `text` after all. Digits that were read as other digits are not a misreading."""
    read, text = re.sub(f"[ {JOINT}]", "", read), normal(text).replace(" ", "")
    if not text.isascii() or not (aligned := fuzz.partial_ratio_alignment(text, read)):
        return True
    digits = re.sub(r"\D", "", read[aligned.dest_start : aligned.dest_end]), re.sub(r"\D", "", text)
    return aligned.score >= CLOSE and (digits[0] == digits[1] or len(digits[0]) != len(digits[1]))


def _confirm(verdict: Verdict, text: str, *, strict: bool) -> Verdict:
    frame = verdict.spots[0].frame
    if not can_read():
        return _needs_ocr(f"“{text}” is in the tree.")
    if not any(spot.element.drawn and spot.element.box.area for spot in verdict.spots) or "{" in text:
        return verdict  # an icon's name, a toast with no place, or a secret that is painted out
    boxes = [frame.pixels(spot.element.box) for spot in verdict.spots]
    confirmed = replace(verdict, detail=f"{verdict.detail[:-1]}, in the tree and in the pixels.")
    # Most texts are one line that fills its box, which is a hundred times quicker to read than a screen.
    if frame.screenshot and _has(JOINT.join(searchable(ocr.read_box(frame.screenshot, b)[0]) for b in boxes), text):
        return confirmed
    readings = _within(frame, boxes)
    read, seen = _text(readings), shorten(" ".join(reading[0] for reading in readings))
    if _has(read, text):
        return confirmed
    whole = " ".join(spot.element.drawn for spot in verdict.spots)
    cut = "..." in read or any(frame.cut_off(spot.element) for spot in verdict.spots)
    clear = readings and all(confidence >= SURE for _, _, confidence in readings)
    if clear and not cut and not _misread(read, text) and not _misread(read, whole):
        return Verdict("fail", f"The tree has “{text}”, but the screenshot shows “{seen}”.", verdict.spots, seen)
    if strict:
        detail = f"The tree has “{text}”, but OCR could not confirm it{f' and read “{seen}”' if seen else ''}."
        return Verdict("blocked", detail, verdict.spots, reason="missing_evidence")
    return verdict


def _search(verdict: Verdict, clause: Clause, page: Page, *, treeless: bool, everywhere: bool) -> Verdict:
    """Look for the text where the tree has none."""
    target, read_here = clause.targets[0], []
    for frame in page.frames:
        whole = [Box(0, frame.status_bar.bottom, *frame.screenshot.size)] if frame.screenshot else []
        areas = whole if everywhere or not frame.shown else _pictures(frame)
        # The tree speaks for its own texts, and for those that it knows are covered.
        spoken_for = [frame.pixels(e.box) for e in frame.screen.elements if e.drawn or e.role == "keyboard"]
        readings = [r for r in _within(frame, areas) if not any(box.holds(*r[1].centre) for box in spoken_for)]
        rows = lines(readings, lambda reading: reading[1])
        for line in (*rows, *(a + b for a, b in pairwise(rows))):  # it may wrap
            hit = [reading for reading in line if _has(_text([reading]), target.text)] or line
            if _has(_text(hit), target.text):
                spots = [_spot(reading, frame) for reading in hit]
                detail = f"{target} is in the screenshot, read by OCR."
                return Verdict("pass" if clause.wanted else "fail", detail, spots, target.text)
        read_here += readings
    unsure = not read_here or _misread(_text(read_here), target.text)
    if not treeless or unsure or not page.complete:
        return verdict
    detail = f"{target} is not in the tree, and OCR does not find it in the screenshot."
    if clause.wanted:
        return Verdict("fail", detail, seen=shorten(" ".join(reading[0] for reading in read_here)))
    # OCR misses ornate text, so its silence is a pass only where the config asks to rely on it.
    return Verdict("pass", detail) if everywhere else verdict


def _spot(reading: Reading, frame: Frame) -> Spot:
    box = Box(*(edge / frame.scale for edge in reading[1]))
    return Spot(Element("text", "ocr", reading[0], bounds=box, box=box), frame)
