"""The proving ground's use of re-grading and triage, with a judge that sends every step to review."""

from itertools import count, repeat

import pytest
from ground import scoring
from ground.trials import Recording, Truth, write_run

from twinrun.store.database import Store
from twinrun.store.records import Case, Check, Difference, Evidence, Run, Side, Step


@pytest.mark.parametrize(("values", "still_open"), [(repeat(1), False), (count(), True)])
def test_an_accepted_review_stays_open_only_if_what_it_saw_changes(tmp_path, monkeypatch, values, still_open):
    def judge(step, context):
        doubt = Difference("review", "screen", "logo", "Look at the logo", seen=str(next(values)))
        step.checks = [Check("action", (side,), "pass") for side in "ab"]
        step.checks.append(Check("twin", ("a", "b"), "blocked", differences=[doubt]))

    monkeypatch.setattr(scoring.regrading, "judge", judge)
    recording = Recording("shop.same", False, [Truth("Buy 1", "Buy", 1)])
    step = Step(1, "Go back", evidence={side: Evidence("Go back") for side in "ab"})
    with Store(tmp_path / "ground.db", create=True) as store:
        write_run(store, Run("run", recording.name, [Side("a"), Side("b")]), [(Case("Buy", "Buy"), [step])])
        [one] = scoring.score_recording(recording, store, recording.truths).scores
    assert (one.verdicts, one.still_in_review) == (["review"], still_open)
