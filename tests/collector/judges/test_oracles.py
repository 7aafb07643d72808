"""`oracles = [...]` in a run."""

import pytest
from phones import run
from support import twinrun, write

from twinrun.demo.phones import running

STEPS = 'Open the link "shop://cart?add=mug"', 'Tap "Shop"'


@pytest.fixture
def phones():
    with running(latency=0) as phones:
        yield phones


def titles(ran):
    return [finding["title"] for finding in ran.findings]


def test_a_listed_oracle_with_no_input_blocks_every_step_as_one_finding(phones):
    ran = run(phones, *STEPS, config='oracles = ["data"]')
    assert (ran.code, ran.twins, titles(ran)) == (1, ["not_compared"] * 2, ["There is no state on iOS"])


def test_state_is_compared_after_each_step(phones):
    write("ios.json", '{"items": 1}')
    write("android.json", '{"items": 1}')
    options = {"config": 'oracles = ["visual", "data"]\nmatch = "content"', "side": 'state = "cat $TWINRUN_SIDE.json"'}
    ran = run(phones, *STEPS, **options)
    assert (ran.code, ran.twins) == (0, ["same"] * 2)
    write("android.json", '{"items": "1"}')
    ran = run(phones, *STEPS, **options)
    assert (ran.code, ran.twins, len(ran.findings)) == (1, ["diverged"] * 2, 1)
    assert twinrun("regrade", "--json").twins == ran.twins


def test_a_failed_command_blocks_its_oracle(phones):
    ran = run(phones, STEPS[0], config='oracles = ["trace"]', side='trace = "cat nowhere.json"')
    assert (ran.code, titles(ran)) == (1, ["The trace on iOS cannot be used"])


def test_what_the_twin_comparison_found_is_not_found_again():
    with running(defects={"android": {"wrong_label"}}, latency=0) as phones:
        ran = run(phones, 'Open the link "shop://product/mug"', config='oracles = ["visual", "tree"]')
    assert titles(ran) == ["iOS shows “Quantity” where Android shows “Amount”"]


def test_a_wrong_picture_is_one_finding_with_the_visual_oracle_too():
    with running(defects={"android": {"wrong_picture"}}, latency=0) as phones:
        ran = run(phones, 'Tap "Trail Backpack"', 'Tap "Ember"', config='oracles = ["visual"]')
    assert (ran.twins, len(ran.findings)) == (["same", "diverged"], 1)


def test_one_side_alone_has_nothing_to_be_compared_with(phones):
    ran = run({"ios": phones["ios"]}, STEPS[0], config='oracles = ["tree"]')
    assert (ran.code, ran.statuses("ios")) == (1, ["missing_evidence"])
