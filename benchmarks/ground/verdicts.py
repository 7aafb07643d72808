"""The scoring rules: what a judged step is worth, given the truth about it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinrun.store.records import Box, Difference, Mark, Step

from .trials import Defect, Truth

LEAST_OVERLAP = 0.3  # of the smaller of a finding's box and a defect's
LARGEST_BOX = 0.5  # of the screen; a larger box points at nothing, unless the defect is nearly as large
SAME_BOX = 0.8  # overlap over union
WEIGHT = {"review": 1, "divergence": 2, "failure": 2}

DEFECT_VERDICTS = ("caught", "review", "blocked", "wrongly boxed", "missed")  # from best to worst
SOUND_VERDICTS = ("quiet", "review", "blocked", "alarm")


@dataclass
class Score:
    truth: Truth
    step: Step
    verdicts: list[str]  # one for each defect, or one for the step if it has none
    news: list[Difference]  # those that the control did not have
    merged: bool = False  # two defects share a finding
    astray: bool = False  # it raised an alarm away from the defects, as well or instead
    still_in_review: bool = False  # after every review was accepted

    @property
    def findings(self) -> int:
        return len({difference.finding for difference in self.news})

    @property
    def right(self) -> bool:
        wanted = {"caught"} if self.truth.defects else {"alarm", "review"} if self.truth.differs else {"quiet"}
        return set(self.verdicts) <= wanted and not self.merged and not self.astray


def score(truth: Truth, step: Step, control: Step | None = None) -> Score:
    known = _alarms(control) if control else []
    news = [difference for difference in _alarms(step) if _gist(difference) not in map(_gist, known)]
    if not truth.defects:
        return Score(truth, step, [_unchanged_verdict(step)], news)
    hits = [[difference for difference in news if _is_on(difference, defect, known)] for defect in truth.defects]
    astray = [difference for difference in news if not any(difference in own for own in hits)]
    findings = [{difference.finding for difference in own} for own in hits]
    merged = truth.kind == "two defects" and bool(set.intersection(*findings))
    verdicts = [_defect_verdict(step, own, astray) for own in hits]
    return Score(truth, step, verdicts, news, merged, any(difference.kind != "review" for difference in astray))


def _unchanged_verdict(step: Step) -> str:
    if step.outcome in ("diverged", "fail"):
        return "alarm"
    return "blocked" if _blocked(step) else "review" if step.outcome == "review" else "quiet"


def _defect_verdict(step: Step, hits: Sequence[Difference], astray: Sequence[Difference]) -> str:
    if hits:
        return "review" if all(difference.kind == "review" for difference in hits) else "caught"
    return "blocked" if _blocked(step) else "wrongly boxed" if astray else "missed"


def _blocked(step: Step) -> bool:
    return step.outcome == "blocked" or step.twin == "not_compared"


def _alarms(step: Step) -> list[Difference]:
    return [difference for difference in step.differences if difference.kind in WEIGHT]


def _gist(difference: Difference) -> object:
    """What stays the same when a defect elsewhere has only pushed it down the screen."""
    marks = [(mark.side, mark.value, [(box.width, box.height) for box in mark.boxes]) for mark in difference.marks]
    return difference.kind, difference.finding, difference.title, marks


def _boxes(difference: Difference) -> Iterator[tuple[Mark, Box]]:
    return ((mark, box) for mark in difference.marks if mark.screenshot for box in mark.boxes)


def _is_on(difference: Difference, defect: Defect, known: Sequence[Difference]) -> bool:
    if defect.words:
        said = [difference.title, difference.detail, *(mark.value for mark in difference.marks)]
        return any(re.search(defect.words, text, re.IGNORECASE) for text in said)
    old = [pair for other in known if WEIGHT[other.kind] >= WEIGHT[difference.kind] for pair in _boxes(other)]
    for mark, box in _boxes(difference):
        window = Box(0, 0, *mark.screenshot.size)
        seen_before = any(had.side == mark.side and (box & was).area > SAME_BOX * (box | was).area for had, was in old)
        true_boxes = [true & window for true in defect.boxes(mark.side, mark.screenshot.hash)]
        largest = max([LARGEST_BOX * window.area, *(true.area / SAME_BOX for true in true_boxes)])
        too_large = (box & window).area > largest
        if not too_large and not seen_before and any(_overlap(box, true) for true in true_boxes):
            return True
    return False


def _overlap(one: Box, other: Box) -> bool:
    shared = (one & other).area
    return shared > 0 and shared >= LEAST_OVERLAP * min(one.area, other.area)
