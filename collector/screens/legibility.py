"""How a text is drawn, and whether a person can read it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from rapidfuzz.distance import LCSseq

from ...store.records import Box
from .as_drawn import read_ink
from .blocks import structure_of
from .elements import INPUTS, Element
from .frames import Frame
from .layout import control_of
from .pages import Spot
from .pixels import ocr
from .pixels.ink import WHOLE_WAY, Ink, ink_in
from .text import NUMBER

FAINTEST = 1.45  # WCAG's contrast ratio; the kits' own palest labels have about 1.5
FAINTEST_IDLE = 1.15  # for a hint or a disabled control, which are meant to be pale
SMALLEST = 5.0  # points from the top of a line's letters to their bottom; a tab's label has 7
LOWEST_LINE = 7.0  # points, for a whole line of such letters
OVERLAP = 0.2  # of the smaller of two lines
LETTERS = 0.6  # of a line box's height: the rest is leading, which neighbours may share
LONGEST_WORD = 14  # letters
LONGEST_READ = 240  # characters: reading costs about a millisecond each


@dataclass(frozen=True)
class Writing:
    """One text on one screenshot, in one element or several."""

    elements: tuple[Element, ...]
    frame: Frame

    @staticmethod
    def of(elements: tuple[Element, ...], frame: Frame) -> "Writing":
        """The same one each time, so that what one judge has measured serves the next."""
        known = _writings(frame)
        return known.get(elements) or known.setdefault(elements, Writing(elements, frame))

    @cached_property
    def text(self) -> str:
        return " ".join(element.label if element.cut else element.drawn for element in self.elements)

    @cached_property
    def boxes(self) -> list[Box]:
        """In screenshot pixels."""
        boxes = [line & e.box for e in self.elements for line in e.lines or [e.box]]
        return [self.frame.pixels(box) for box in boxes if box.area]

    @cached_property
    def can_be_seen(self) -> bool:
        """Whether its pixels say anything: it is not at the fold, under a bar, animated, or a secret painted out."""
        if self.frame.screenshot is None or not self.boxes or "{" in self.text:
            return False
        return all(self._is_in_the_open(element) for element in self.elements)

    def _is_in_the_open(self, element: Element) -> bool:
        frame, box = self.frame, element.box
        if frame.place(element) != "shown" or frame.clear_part(element) != box or element.secure:
            return False
        if element.lines:
            return element.cut or all((line & box).area > 0.75 * line.area for line in element.lines)
        slides = any(set(holder.scrolls) & set("lr") for holder in element.ancestors())
        over_the_edge = box.height == element.bounds.height and box.width < element.bounds.width and not slides
        return over_the_edge or not frame.cut_off(element)

    @cached_property
    def ink(self) -> Ink:
        assert self.frame.screenshot
        return ink_in(self.frame.screenshot, self.boxes, tight=all(element.lines for element in self.elements))

    @cached_property
    def pieces(self) -> "list[Writing]":
        """Each element that draws some of it, such as a link in a sentence, if there are several."""
        inner = [e for element in self.elements for e in element.walk() if e.text and (e.echo or e is element)]
        pieces = [Writing.of((e,), self.frame) for e in inner if len(e.text) > 1] if len(inner) > 1 else []
        return [piece for piece in pieces if piece.can_be_seen and piece.ink.lines]

    @property
    def point(self) -> float:
        """In screenshot pixels."""
        return self.frame.point * self.frame.scale

    @property
    def share_drawn(self) -> float:
        """How much of it the tree says is left after clipping."""
        return min(max(0, len(e.text) - 1) / len(e.label) if e.cut else 1 for e in self.elements)

    @property
    def is_idle(self) -> bool:
        """Whether it is a hint or on a disabled control."""
        return any(
            (e.role in INPUTS and not e.text) or not (e.enabled and control_of(e).enabled) for e in self.elements
        )

    @property
    def is_faint(self) -> bool:
        faintest = FAINTEST_IDLE if self.is_idle else FAINTEST
        return any(
            ink.lines and ink.plain and ink.contrast < faintest for ink in (self.ink, *(p.ink for p in self.pieces))
        )

    @property
    def is_tiny(self) -> bool:
        return any(each._is_small for each in (self, *self.pieces))

    @property
    def _is_small(self) -> bool:
        """A browser says how tall its lines are. Ink says so only on plain paper, and not of a label."""
        heights = [line.height / self.frame.point for element in self.elements for line in element.lines]
        if heights and (max(heights) < LOWEST_LINE or not self.ink.plain):
            return max(heights) < LOWEST_LINE and self._least_height > 0
        return 0 < self.ink.marks <= 2 * len(self.text) and self.ink.height / self.point < self._least_height

    @property
    def strike(self) -> float:
        return max(each.ink.strike for each in (self, *self.pieces) if each is self or len(each.text) > 3)

    @property
    def _least_height(self) -> float:
        if not any(map(str.isalnum, self.text)):
            return 0
        return SMALLEST if any(c.isupper() or c.isdigit() or c in "bdfhkl" for c in self.text) else 0.7 * SMALLEST

    @property
    def fills_its_lines(self) -> bool:
        """Whether there is unbroken ink all along where the browser laid its letters out."""
        laid_out = all(element.lines for element in self.elements) and len(self.ink.lines) == len(self.boxes)
        room = sum(box.width for box in self.boxes) - self.ink.length
        return laid_out and room < 0.7 * self.ink.height * len(self.boxes) and self.ink.widest_gap < 1.1

    @property
    def breaks_a_word(self) -> bool:
        """Whether it takes more lines than it has words. Only short Latin words count: others may break anywhere."""
        words = re.split(r"[\s/-]+", self.text.strip())
        are_short = all(word.isascii() and word.isalpha() and len(word) <= LONGEST_WORD for word in words)
        return are_short and len({round(line.top) for e in self.elements for line in e.lines}) > len(words)

    @cached_property
    def shares_its_box(self) -> bool:
        """Whether other words, such as a badge, are in its box. The size and colour of the ink may then be theirs."""
        loose = [element for element in self.elements if not element.lines]
        others = (other for other in self.frame.shown if other.text and other not in self.elements)
        return any((own.box & other.box).area > other.box.area / 10 for other in others for own in loose)

    @cached_property
    def lies_over_content(self) -> bool:
        """Whether it is in a bar that words have scrolled under. They show through one that is frosted."""
        own, screen = self.elements[0], self.frame.screen
        beneath = (
            e for e in screen.content if e.text and e is not own and (e.box & own.box).area and e.place != "dialog"
        )
        return structure_of(screen).in_bar(own) and any(not structure_of(screen).in_bar(e) for e in beneath)

    @cached_property
    def overlapping(self) -> list[Element]:
        """The other texts that are drawn on top of it, or under it. What scrolls is meant to pass under a bar."""
        structure, found = structure_of(self.frame.screen), []
        for other in self.frame.shown:
            if other.text and other.role not in INPUTS and other.kind != "attribute":
                near = (own for own in self.elements if (own.box & other.box).area and own.role not in INPUTS)
                near = (own for own in near if own not in other.lineage() and other not in own.lineage())
                near = (own for own in near if structure.in_bar(own) == structure.in_bar(other))
                if any(_collide(_letters(own), _letters(other)) for own in near):
                    found.append(other)
        return found

    @cached_property
    def reading(self) -> ocr.Reading | None:
        """None for a text that OCR cannot read, or that is too long to be worth it."""
        if not ocr.can_read(self.text) or len(self.text) > LONGEST_READ or not self.frame.screenshot:
            return None
        first = read_ink(self.frame.screenshot, self.ink)
        if not lost_from(self.text, first.text):
            return first
        second = read_ink(self.frame.screenshot, self.ink, 0.12)  # a slip seldom comes twice
        return min(first, second, key=lambda reading: (lost_from(self.text, reading.text), -reading.confidence))


@lru_cache(maxsize=256)
def _writings(frame: Frame) -> dict[tuple[Element, ...], Writing]:
    return {}


def is_struck(text: str, spots: Sequence[Spot]) -> bool:
    """Whether a line goes through a number of the text. Another in the same sentence does not count."""
    wholes = [Writing.of((spot.element,), spot.frame) for spot in spots]
    drawn = (each for whole in wholes if whole.can_be_seen for each in (whole, *whole.pieces))
    numbers = set(NUMBER.findall(text))
    return any(
        each.ink.plain and each.ink.strike == WHOLE_WAY and not numbers.isdisjoint(NUMBER.findall(each.text))
        for each in drawn
    )


def lost_from(text: str, read: str) -> int:
    """How many of a text's characters a reading lacks."""
    meant = ocr.skeleton(text)
    return len(meant) - LCSseq.similarity(meant, ocr.skeleton(read))


def _letters(element: Element) -> list[Box]:
    boxes = [line & element.box for line in element.lines or [element.box]]
    margins = [(box, box.height * (1 - LETTERS) / 2) for box in boxes]
    return [box._replace(top=box.top + margin, bottom=box.bottom - margin) for box, margin in margins]


def _collide(ours: Sequence[Box], theirs: Sequence[Box]) -> bool:
    return any((a & b).area > OVERLAP * min(a.area, b.area) > 0 for a in ours for b in theirs)
