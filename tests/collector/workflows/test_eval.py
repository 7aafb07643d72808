"""`twinrun eval` scores answers rightly. The answers are scripted, so nothing here says how well a model does."""

from collections import Counter
from pathlib import Path

import pytest
import yaml
from messages_server import Raw, act, clause, contrast, messages, sighting, turn, verdict
from phones import run
from support import twinrun, write

from twinrun.collector.workflows.eval.labelled import SUITE, load_suite
from twinrun.demo.phones import running

SHIPPED = {case["id"]: case for file in SUITE.glob("*.yaml") for case in yaml.safe_load(file.read_text("utf-8"))}


@pytest.fixture(autouse=True)
def no_site(monkeypatch, request):
    if "known_failure" not in request.node.name:  # one test is enough to show that an eval has a site
        monkeypatch.setattr("twinrun.cli.reporting.build_site", lambda *arguments: None)


def evaluated(id, *options, changes=None, **roles):
    write("mine/cases.yaml", yaml.safe_dump([SHIPPED[id] | (changes or {})]))
    Path("mine/screens").exists() or Path("mine/screens").symlink_to(SUITE / "screens")
    with messages(**roles) as model:
        write("twinrun.toml", model.config())
        return twinrun("eval", "--cases", "mine", "--json", *(options or ("--repeats", 1)))


def score(ran):
    row = ran.json["scores"][-1]
    return ran.code, row["correct"], row["false_passes"]


def judging(word, element, saw="It is $9.99."):
    return {"verifier": lambda asked: verdict(clause(asked.asks, word, asked.ref(element), saw=saw))}


def tapping(*element):
    return {"reasoner": lambda asked: turn(act("tap", asked.ref(*element)))}


def test_the_shipped_suite_loads_without_the_corpus():
    suite, absent = load_suite([SUITE], None)
    assert len(suite) >= 40 and absent == len(SHIPPED) - len(suite)
    assert min(Counter(loaded.case.role for loaded in suite).values()) >= 10


def test_the_cases_on_real_screens_load(corpus):
    assert len(load_suite([SUITE], corpus)[0]) == len(SHIPPED)


@pytest.mark.parametrize(
    ("id", "roles", "expected"),
    [
        ("v-total-ignores-quantity", judging("fail", 'id="total"'), (0, 1, 0)),
        ("v-total-ignores-quantity", judging("fail", "Qty 2"), (1, 0, 0)),
        ("v-total-ignores-quantity", judging("pass", 'id="total"'), (1, 0, 1)),
        ("r-the-right-row", tapping("Dome Tent", "Remove"), (0, 1, 0)),
        ("r-the-right-row", tapping("Remove"), (1, 0, 1)),
        ("r-missing-control", tapping("Slate"), (1, 0, 1)),
        ("c-maps", {"comparator": lambda asked: contrast(asked, sighting("ag20", "bg20"))}, (1, 0, 0)),
        ("c-wrong-picture", {}, (1, 0, 1)),
        ("c-other-words", {"comparator": lambda asked: contrast(asked, same_meaning=True)}, (0, 1, 0)),
        ("c-other-words", {"comparator": Raw(status=401)}, (1, 0, 0)),
    ],
)
def test_properties_are_checked_and_false_passes_counted_apart(id, roles, expected):
    assert score(evaluated(id, **roles)) == expected


def test_a_known_failure_does_not_gate_unless_it_is_a_false_pass_and_each_try_is_asked():
    known = {"changes": {"known_failure": "It cites the quantity."}}
    ran = evaluated("v-total-ignores-quantity", "--repeats", 3, **known, **judging("fail", "Qty 2"))
    assert (ran.code, ran.json["model"]["calls"], ran.json["scores"][0]["known_failures"]) == (0, 3, 1)
    ran = evaluated("v-total-ignores-quantity", **known, **judging("pass", "Qty 2"))
    assert ran.code == 1 and [row["run"] for row in ran.json["scores"]] == [1, 2]


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"label": "same"}, "one of pass, fail, blocked"),
        ({"after": "nowhere"}, "there is no screen"),
        ({"never": ["No such text"]}, "checks nothing"),
        ({"cite": []}, "Did you mean `cites`?"),
    ],
)
def test_a_bad_case_exits_2(changes, says):
    ran = evaluated("v-total-ignores-quantity", changes=changes)
    assert ran.code == 2 and says in ran.err


def test_no_model_is_called_unasked():
    ran = twinrun("eval")
    assert ran.code == 2 and "--model" in ran.err


def test_a_stored_step_becomes_a_case_for_any_role():
    with running() as phones:
        run(phones, 'Tap "Camp Mug" => it costs about ten dollars')
    for label in ("pass", "same", "acts"):
        assert twinrun("eval", "add", "case", 1, "--label", label, "--side", "android").code == 0
    assert "already there" in twinrun("eval", "add", "case", 1, "--label", "pass", "--side", "android").err
    assert "no step 2" in twinrun("eval", "add", "case", 2, "--label", "pass").err
    with messages(**judging("pass", "9.99"), **tapping("Camp Mug")) as model:
        write("twinrun.toml", model.config())
        ran = twinrun("eval", "--cases", "evals", "--repeats", 1, "--json")
    assert ran.code == 0 and [row["correct"] for row in ran.json["scores"]] == [1, 1, 1]
