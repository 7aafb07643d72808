"""Where a text is on a page: within a node, or across neighbours on a line."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from rapidfuzz import fuzz

from .elements import Element
from .frames import Frame
from .layout import lines
from .pages import Page, Spot
from .text import JOINT, contains, is_name_for, normal, pattern, searchable, shape, words

SPECK = 16  # square units: anything smaller is there for a screen reader

Hit = list[Spot]  # the nodes that one occurrence runs across


@lru_cache(maxsize=256)
def _lines(frame: Frame) -> list[tuple[str, list[int], list[Element]]]:
    """Each line's searchable text, with where each of its elements starts in it."""
    found = []
    for line in lines((element for element in frame.shown if element.drawn), lambda element: element.box):
        texts = [searchable(element.drawn) for element in line]
        joints = [JOINT if b.box.left - a.box.right < b.box.height / 2 else " " for a, b in pairwise(line)]
        joined = "".join(text + joint for text, joint in zip(texts, [*joints, ""], strict=True))
        found.append((joined, list(accumulate((len(text) + 1 for text in texts), initial=0)), line))
    return found


def _in_frame(frame: Frame, text: str) -> list[list[Element]]:
    wanted, start = pattern(text), normal(text)[:1]
    return [
        line[bisect_right(starts, match.start()) - 1 : bisect_right(starts, match.end() - 1)]
        for joined, starts, line in _lines(frame)
        if start in joined
        for match in wanted.finditer(joined)
    ]


def occurrences(page: Page, text: str) -> list[Hit]:
    """Each place where the text is drawn, in reading order; failing that, each icon or image that it names."""
    found: dict[Element, list[Hit]] = {}
    for frame in page.frames:
        here: dict[Element, list[Hit]] = {}
        for elements in _in_frame(frame, text):
            here.setdefault(page.first_sight(elements[0]), []).append([Spot(e, frame) for e in elements])
        found = here | found
    if found:
        return [hit for spot in page.spots for hit in found.get(spot.element, ())]
    icons = (spot for spot in page.spots if not spot.element.text and spot.element.bounds.area > SPECK)
    return [[spot] for spot in icons if is_name_for(spot.element.label, text)]


def out_of_sight(page: Page, text: str) -> Spot | None:
    """A node that has the text although nobody can see it."""
    for frame in page.frames:
        for element in frame.screen.content if len(frame.shown) < len(frame.screen.content) else ():
            if frame.place(element) != "shown" and contains(element.drawn, text):
                return Spot(element, frame)
    return None


def near_miss(page: Page, text: str) -> Hit:
    """What stands where the text was probably meant to be: the same words with another value, or nearly them."""
    runs: list[Hit] = [[spot] for spot in page.spots if spot.element.drawn]
    for frame in page.frames:
        for _, _, line in _lines(frame):
            runs += [[Spot(e, frame) for e in line[start : start + 2]] for start in range(len(line) - 1)]
    alike = [run for run in runs if shape(read(run)) == shape(text)]
    if alike and (words(text) or len(alike) == 1):
        return max(alike, key=lambda run: fuzz.ratio(normal(read(run)), normal(text)))
    scored = [(fuzz.ratio(normal(read(run)), normal(text)), run) for run in runs if words(text)]
    score, best = max(scored, key=lambda entry: entry[0], default=(0, []))
    return best if score >= 62 else []


def read(spots: Sequence[Spot]) -> str:
    return " ".join(spot.element.drawn or spot.element.label for spot in spots)
