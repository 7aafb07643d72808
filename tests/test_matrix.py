"""A quick slice of the defect matrix. `benchmarks/defects.py` runs all of it."""

from collections import Counter
from functools import partial

import pytest
from matrix import bank, both_phones, demo_phones, real_trees
from matrix.cross_platform.trials import trials as cross_trials
from matrix.stock_widgets.trials import trials as widget_trials
from matrix.tally import wrong


def test_each_change_to_a_real_tree_is_caught_and_boxed_and_no_variation_alarms(corpus):
    trials = list(real_trees.trials(corpus, each=1))
    assert wrong(trials) == []
    assert {trial.change for trial in trials if trial.outcome == "caught"} == set(real_trees.DEFECTS)
    assert {trial.change for trial in trials if trial.outcome == "quiet"} == set(real_trees.VARIATIONS)


@pytest.mark.parametrize(
    "subject", [widget_trials, partial(cross_trials, ["Fabric", "UIKit/Flutter"])], ids=["stock", "cross"]
)
def test_no_defect_among_stock_widgets_passes_and_no_variation_alarms(subject):
    trials = list(subject())
    assert wrong(trials) == []
    outcomes = Counter(trial.outcome for trial in trials if trial.defect)
    assert outcomes["caught"] > 0.9 * outcomes.total()


@pytest.mark.parametrize(
    ("defect", "side", "title"),
    [
        ("missing_row", "android", "“Hiking Boots”, “Dry feet on wet rock” and “$95.00” are on iOS but not on Android"),
        ("ellipsis", "ios", "iOS shows “Light, with room…” where Android shows “Light, with room for a day”"),
        ("wrong_picture", "android", "A picture is not the same on iOS and Android"),
        ("covered_text", "ios", "“$29.99” is on Android but not on iOS"),
        ("no_toast", "android", "“Added to cart” is on iOS but not on Android"),
    ],
)
def test_a_defect_on_one_phone_is_named(defect, side, title):
    assert demo_phones.with_defect(defect, side).findings == [("divergence", title)]


def test_a_defect_on_both_phones_is_a_failure():
    assert both_phones.with_defect("no_alert").findings[0] == (
        "failure",
        '"Empty your cart?" is not shown; the screen has “Your cart”',
    )


@pytest.mark.parametrize(
    ("variation", "side", "tour"),
    [
        ("small_screen", "android", "catalog"),
        ("split_text", "ios", "add"),
        ("keyboard", "android", "sign_in"),
    ],
)
def test_a_harmless_variation_is_no_finding(variation, side, tour):
    assert demo_phones.with_variation(variation, side, [tour]).findings == []


def test_pictures_that_show_a_dark_background_through_them_do_not_diverge():
    findings = demo_phones.with_variation("dark_mode", "ios", ["jacket"]).findings
    assert [title for kind, title in findings if kind != "review"] == []


@pytest.mark.parametrize("case", ["statement", "card"])
def test_the_banks_sound_port_does_not_diverge(chromium, case):
    found = bank.run("sound port", case)["findings"]
    assert [finding["title"] for finding in found if finding["kind"] != "review"] == []
