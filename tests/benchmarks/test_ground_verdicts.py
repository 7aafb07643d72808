"""The proving ground's scoring rules."""

import pytest
from ground.trials import Defect, Truth, place_key
from ground.verdicts import score

from twinrun.store.blobs import Blob
from twinrun.store.records import Box, Check, Difference, Evidence, Mark, Step

SHOTS = {side: Blob.of(side.encode(), "image/png", (400, 800)) for side in ("a", "b")}
HERE, THERE, ELSEWHERE = Box(10, 100, 110, 120), Box(10, 140, 110, 160), Box(10, 700, 110, 720)


def defect(on_a=HERE, on_b=THERE):
    boxes = {"a": [on_a], "b": [on_b]}
    return Defect("word changed", False, "", {place_key(side, SHOTS[side].hash): boxes[side] for side in SHOTS})


def found(box, kind="divergence", side="a", finding="f-1"):
    return Difference(kind, "screen", finding, finding, marks=[Mark(side, "", SHOTS[side], [box])], finding=finding)


def judged(*differences, status="pass"):
    checks = [Check("action", (side,), "pass") for side in SHOTS]
    twin = Check("twin", tuple(SHOTS), status, differences=list(differences))
    return Step(1, evidence={side: Evidence() for side in SHOTS}, checks=[*checks, twin])


def truth(*defects):
    return Truth("trial", "trial", 1, "a", list(defects), "control")


@pytest.mark.parametrize(
    ("step", "control", "verdict"),
    [
        (judged(found(HERE)), judged(), "caught"),
        (judged(found(THERE, side="b")), judged(), "caught"),
        (judged(found(HERE)), judged(found(HERE, "review")), "caught"),
        (judged(found(HERE, "review"), found(ELSEWHERE, finding="f-2")), judged(), "review"),
        (judged(status="blocked"), judged(), "blocked"),
        (judged(found(HERE, side="b")), judged(), "wrongly boxed"),
        (judged(found(Box(0, 0, 400, 600))), judged(), "wrongly boxed"),
        (judged(found(HERE, finding="f-2")), judged(found(HERE)), "wrongly boxed"),
        (judged(found(HERE)), judged(found(ELSEWHERE)), "missed"),  # an old alarm, pushed onto the defect
        (judged(found(HERE, "expected")), judged(), "missed"),
        (judged(), judged(), "missed"),
    ],
)
def test_a_defect_is_caught_only_by_a_new_alarm_with_a_box_on_it(step, control, verdict):
    assert score(truth(defect()), step, control).verdicts == [verdict]


def test_two_defects_need_a_finding_each():
    both = truth(defect(), defect(ELSEWHERE, ELSEWHERE))
    apart = score(both, judged(found(HERE), found(ELSEWHERE, finding="f-2")), judged())
    together = score(both, judged(found(HERE), found(ELSEWHERE)), judged())
    assert (apart.right, apart.merged, apart.findings) == (True, False, 2)
    assert (together.right, together.merged, together.findings) == (False, True, 1)
    assert score(both, judged(found(HERE)), judged()).verdicts == ["caught", "missed"]


def test_a_sound_step_is_right_only_when_it_was_compared_and_is_quiet():
    steps = [judged(), judged(found(HERE, "review")), judged(status="blocked"), judged(found(HERE))]
    scores = [score(truth(), step) for step in steps]
    assert [one.verdicts for one in scores] == [["quiet"], ["review"], ["blocked"], ["alarm"]]
    assert [one.right for one in scores] == [True, False, False, False]
