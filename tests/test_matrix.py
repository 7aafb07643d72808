"""A quick slice of the defect matrix. `benchmarks/defects.py` runs all of it."""

from collections import Counter

import pytest
from matrix import bank, both_phones, demo_phones, real_trees, todomvc
from matrix.cross_platform.trials import trials as cross_trials
from matrix.stock_widgets.trials import trials as widget_trials


def test_no_mutation_of_a_real_tree_passes_and_no_variation_alarms(corpus):
    trials = list(real_trees.trials(corpus, each=1))
    outcomes = Counter(trial.outcome for trial in trials)
    assert [(t.change, t.where) for t in trials if t.outcome in ("missed", "false alarm")] == []
    assert outcomes["caught"] > 400 and outcomes["quiet"] > 400 and outcomes["blocked"] < 5


@pytest.mark.parametrize(("subject", "at_least"), [(widget_trials, 700), (cross_trials, 1500)], ids=["stock", "cross"])
def test_each_defect_among_stock_widgets_is_one_finding_and_no_variation_is_any(subject, at_least):
    trials = [trial for trial in subject() if not trial.needs_model]
    assert len(trials) > at_least
    assert [(t.change, t.where, t.alarms) for t in trials if len(t.alarms) != t.defect] == []


@pytest.mark.parametrize(
    ("defect", "side"),
    [
        ("missing_row", "android"),
        ("wrong_row", "android"),
        ("missing_option", "ios"),
        ("missing_control", "android"),
        ("wrong_screen", "ios"),
        ("covered_text", "ios"),
        ("no_toast", "android"),
        ("double_add", "android"),
        ("no_alert", "ios"),
        ("lost_cart", "android"),
        ("dead_switch", "ios"),
        ("cart_kept", "ios"),
    ],
)
def test_a_defect_on_one_phone_is_one_finding(defect, side):
    assert len(demo_phones.with_defect(defect, side).alarms) == 1


@pytest.mark.parametrize("defect", ["wrong_row", "no_alert", "dead_switch"])
def test_a_defect_on_both_phones_is_one_finding(defect):
    assert [kind for kind, _ in both_phones.with_defect(defect).findings] == ["failure"]


@pytest.mark.parametrize(
    ("variation", "side", "tour"),
    [("small_screen", "android", "catalog"), ("split_text", "ios", "add"), ("keyboard", "android", "sign_in")],
)
def test_a_harmless_variation_is_no_finding(variation, side, tour):
    assert demo_phones.with_variation(variation, side, [tour]).findings == []


@pytest.mark.parametrize("defect", ["missing checkbox", "blank screen"])
def test_a_defect_in_todomvc_is_one_finding(chromium, node_modules, defect):
    assert [kind for kind, _ in todomvc.trial(defect).findings] == ["divergence"]


def test_the_steps_that_a_wrong_dialog_blocks_are_part_of_its_finding(chromium):
    assert [finding["kind"] for finding in bank.run("overdraft is allowed", "validation")["findings"]] == ["divergence"]
