"""How text is split into nodes is no difference: join the items that the other side has as one text."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, product

from rapidfuzz import fuzz

from .items import Item
from .layout import control_of, lines, same_line
from .text import shape, words

LONGEST_RUN = 8  # nodes that one text may be split into
JOINTS = (", ", " ")  # iOS reads out a row's texts as one label, mostly with commas
ALIKE = 75  # of 100
MOST_LABELS = 200


def squashed(key: str) -> str:
    return key.replace(" ", "")


def rejoined(left: list[Item], right: list[Item]) -> tuple[list[Item], list[Item]]:
    left, right = _as_labelled(left, right), _as_labelled(right, left)
    for joint in JOINTS:
        left = _runs_joined(left, right, joint)
        right = _runs_joined(right, left, joint)
    return left, right


def _as_labelled(items: list[Item], others: Sequence[Item]) -> list[Item]:
    """Join each control's texts where iOS has them as one label. It may take them in the tree's order."""
    if not items or items[0].platform == "ios":
        return items
    own, theirs = ({item.key for item in side} for side in (items, others))
    labels = [o.key for o in others if o.platform == "ios" and o.kind == "text" and " " in o.key and o.key not in own]
    if not labels:
        return items
    found: list[Item] = []
    for control, group in groupby(items, lambda item: control_of(item.element)):
        members = list(group)
        order = {element: index for index, element in enumerate(control.walk())}
        texts = sorted((item for item in members if item.kind == "text"), key=lambda item: order[item.element])
        if len(texts) > 1 and texts[0].key not in theirs:
            as_read = [item for line in lines(texts, lambda item: item.element.bounds) for item in line]
            wholes = [_joined(run, joint) for run in (texts, as_read) for joint in JOINTS]
            whole, label = max(product(wholes, labels[:MOST_LABELS]), key=lambda pair: fuzz.ratio(pair[0].key, pair[1]))
            if fuzz.ratio(whole.key, label) >= ALIKE and sum(item.key in label for item in texts) > 1:
                members = [whole, *(item for item in members if item.kind != "text")]
        found += members
    return found


def _runs_joined(items: list[Item], others: Sequence[Item], joint: str) -> list[Item]:
    """Join neighbours in reading order."""
    own = Counter(squashed(item.key) for item in items if item.kind == "text")
    theirs = Counter(squashed(item.key) for item in others if item.kind == "text")
    wholes = {whole for whole in theirs - own if joint.strip() in whole}
    if not wholes:
        return items
    ordered = sorted(map(shape, wholes))
    shapes = set(ordered)

    def begins_one(text: str) -> bool:
        at = bisect_left(ordered, text)
        return at < len(ordered) and ordered[at].startswith(text) and ordered[at] != text

    def run_from(start: int) -> int:
        first = items[start]
        joined = squashed(first.key)
        if first.kind != "text" or not joined:
            return 1
        best = 1
        for length, item in enumerate(items[start + 1 : start + LONGEST_RUN], 2):
            if item.kind == "icon" and same_line(item.element.bounds, first.element.bounds):
                continue  # a stepper's minus, between its caption and its count
            if item.kind != "text":
                break
            joined += squashed(joint + item.key)
            if joined in wholes:
                return length
            if best == 1 and words(joined) and shape(joined) in shapes and squashed(first.key) not in theirs:
                best = length
        # "Colour:" and "Green" against "Colour: Black", or "2" and "item left" against "2 items left".
        if best == 1 and joint == " " and start + 1 < len(items) and squashed(first.key) not in theirs:
            following = items[start + 1]
            level = same_line(first.element.bounds, following.element.bounds)
            spare = following.kind == "text" and squashed(following.key) not in theirs
            wordy = words(first.key) or words(following.key)
            if level and spare and wordy and begins_one(shape(squashed(first.key))):
                return 2
        return best

    found, start = [], 0
    while start < len(items):
        run = items[start : start + run_from(start)]
        start += len(run)
        texts = [item for item in run if item.kind == "text"]
        found += run if len(run) == 1 else [_joined(texts, joint), *(item for item in run if item.kind != "text")]
    return found


def _joined(run: list[Item], joint: str) -> Item:
    return replace(
        run[0],
        text=joint.join(item.text for item in run),
        key=joint.join(item.key for item in run),
        spots=list(dict.fromkeys(spot for item in run for spot in item.spots)),
        toggles=[toggle for item in run for toggle in item.toggles],
    )
