"""Traces and state in a run, where some steps never reach the backend."""

import json

import pytest
from documents import span, zipkin
from phones import run
from support import twinrun, write

from twinrun.demo.phones import running

NONE, SOME = {"resourceSpans": []}, zipkin(span("GET /cart"))


def gathered(oracle, *steps):
    """Each step is what iOS and Android give after it."""
    for number, both in enumerate(steps, 1):
        for side, value in zip(("ios", "android"), both, strict=True):
            write(f"{side}{number}.json", json.dumps(value) if value is not None else "")
    source = f'{"state" if oracle == "data" else oracle} = "cat $TWINRUN_SIDE$TWINRUN_STEP.json"'
    with running(latency=0) as phones:
        return run(phones, 'Tap "Cart"', 'Tap "Account"', config=f'oracles = ["{oracle}"]', side=source)


@pytest.mark.parametrize(
    ("steps", "twins", "found"),
    [
        ([(NONE, []), (SOME, SOME)], ["same", "same"], []),
        ([(SOME, SOME), ({}, NONE)], ["same", "same"], []),
        ([(NONE, NONE), (NONE, NONE)], ["same", "not_compared"], ["There are no spans on iOS or Android"]),
        ([(SOME, NONE), (SOME, NONE)], ["not_compared"] * 2, ["There are no spans on Android"]),
        ([(SOME, SOME), (SOME, NONE)], ["same", "diverged"], ["A missing span on Android: “GET /cart”"]),
        ([(SOME, SOME), (NONE, None)], ["same", "not_compared"], ["trace on iOS and Android cannot be compared"]),
    ],
)
def test_no_spans_is_an_answer_only_from_a_side_that_makes_some(steps, twins, found):
    ran = gathered("trace", *steps)
    assert (ran.code, ran.twins, [finding["title"] for finding in ran.findings]) == (len(found), twins, found)
    assert twinrun("regrade", "--json").twins == twins


def test_an_exporter_that_is_broken_in_every_step_is_one_finding():
    [finding] = gathered("data", *[({"items": 1}, None)] * 2).findings
    assert (finding["title"], finding["occurrences"]) == ("state on Android cannot be compared", 2)
