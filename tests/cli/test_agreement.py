"""Random histories, on which every output must agree with a plain model, and so with every other."""

import json
import random
from collections import Counter
from contextlib import chdir
from pathlib import Path

import pytest
from lxml import etree, html
from stores import asked, diverging, failing, judged, opening, passing, record
from support import twinrun

from twinrun.collector.results.findings import finding_id
from twinrun.store.records import Case, Check

OUT = Path("twinrun-report")
CASES = ("A", "B", "C", "Q")  # Q is quarantined
# Each defect's kind, its cases, and its step. Step 0 is the opening screen.
DEFECTS = {
    "Banner": ("differs", "A", 0),
    "Total": ("fails", "AB", 1),
    "Logo": ("review", "B", 2),
    "Badge": ("differs", "C", 1),
    "Toast": ("fails", "Q", 2),
}
NAMES = {finding_id("shop", "screen", name): name for name in (*DEFECTS, "Flake")}
JUNIT = {"pass": [], "flaky": ["flakyFailure"], "diverged": ["failure"], "review": ["failure"], "unfinished": ["error"]}


class Model:
    def __init__(self):
        self.last = {}  # each open finding's value and cases, when it was last seen
        self.ever, self.accepted_values = set(), {}
        self.held = {}  # what each case showed when it last ran

    def run(self, defects, planned, ran, retried, only_new):
        self.planned, self.ran, self.retried, self.only_new = planned, ran, retried, only_new
        seen = {name: (value, cases) for name, value in defects.items() if (cases := set(DEFECTS[name][1]) & set(ran))}
        self.states = {
            name: "known" if name in self.last else "returned" if name in self.ever else "new" for name in seen
        }
        self.spread = {
            name for name, (_, cases) in seen.items() if any(name not in self.held.get(case, [name]) for case in cases)
        }
        self.held |= {case: set(seen) for case in ran}
        self.fixed = {name for name, (_, cases) in self.last.items() if name not in seen and cases <= set(ran)}
        self.last = {name: last for name, last in self.last.items() if name not in self.fixed} | seen
        self.ever |= seen.keys()

    def accepted(self, name):
        return self.last[name][0] in self.accepted_values.get(name, ())

    def counts(self, name):
        return not self.accepted(name) and self.last[name][1] != {"Q"}

    def case(self, case):
        found = [name for name in self.states if case in self.last[name][1]]
        if case == "Q" or case not in self.ran:
            return "quarantined" if case == "Q" else "unfinished"
        if not found:
            return "flaky" if case in self.retried else "pass"
        if not (left := [name for name in found if not self.accepted(name)]):
            return "accepted"
        news = self.spread | self.accepted_values.keys()
        if self.only_new and all(self.states[name] == "known" and name not in news for name in left):
            return "known"
        return "review" if found == ["Logo"] else "diverged"

    @property
    def cases(self):
        return {case: self.case(case) for case in self.planned}

    @property
    def passed(self):
        failed = {"diverged", "review", "unfinished"} & set(self.cases.values())
        return self.ran == self.planned != ["Q"] and not failed


def attempt(case, defects):
    steps = [passing(f"Step {number}") for number in range(3)]
    for step in steps:
        step.checks.append(Check("expectation", ("android",), "pass"))
    for name, value in defects.items():
        kind, cases, number = DEFECTS.get(name, ("differs", "ABC", 2))
        how = {"do": f"Step {number}", "values": ("Fine", value)}
        if case in cases:
            made = {"fails": failing, "differs": diverging, "review": lambda *a, **k: diverging(*a, kind="review", **k)}
            steps[number] = made[kind](name, **how)
    return [opening(steps[0]), *steps[1:]]


def run(chance, model, defects, folder):
    """Gives the exit code."""
    sort = chance.choice(["whole", "whole", "partial", "interrupted", "merged"])
    planned = sorted(chance.sample(CASES, chance.randint(1, 2))) if sort == "partial" else list(CASES)
    ran = planned[: chance.randint(1, 3)] if sort == "interrupted" else planned
    retried, fail_on = {case for case in ran if chance.random() < 0.2}, chance.choice(["any", "new"])
    model.run(defects, planned, ran, retried, fail_on == "new")

    def case(name, **more):
        return Case(name, name, 2, mark="quarantined" if name == "Q" else "", position=CASES.index(name), **more)

    def tried(name):
        return case(name), *[attempt(name, defects | {"Flake": "odd"})] * (name in retried), attempt(name, defects)

    if sort != "merged":
        return judged(*map(tried, ran), more=map(case, planned[len(ran) :]), stop=ran != planned, fail_on=fail_on)
    for shard, own in (("1", "AC"), ("2", "BQ")):
        (folder / shard).mkdir(parents=True)
        with chdir(folder / shard):
            others = [case(name, elsewhere=True) for name in CASES if name not in own]
            record(*map(tried, own), more=others, shard=f"{shard}/2")
    return twinrun("store", "merge", folder, "--fail-on", fail_on).code


def triage(chance, model):
    name, what = chance.choice(sorted(model.last)), chance.choice(["expected", "false-alarm", "confirmed", "deleted"])
    if what == "deleted":
        Path("triage.toml").unlink(missing_ok=True)
        model.accepted_values.clear()
    else:
        assert twinrun("triage", finding_id("shop", "screen", name), what).code == 0
        values = model.accepted_values.pop(name, set()) | {model.last[name][0]}
        model.accepted_values |= {} if what == "confirmed" else {name: values}
    assert twinrun("site").code == 0


def assert_files_agree(model):
    tests = {test.get("name"): [tag.tag for tag in test] for test in etree.parse(OUT / "junit.xml").iter("testcase")}
    assert {case: tests[case] for case in model.planned} == {
        c: JUNIT.get(s, ["skipped"]) for c, s in model.cases.items()
    }
    assert model.passed == all(tags not in (["failure"], ["error"]) for tags in tests.values())
    events = [json.loads(line) for line in (OUT / "events.jsonl").read_text().splitlines()]
    assert events[-1]["passed"] == model.passed
    assert {e["case"]: e["state"] for e in events if e["event"] == "case_finished"} == model.cases
    found = [e for e in events if e["event"] in ("finding", "finding_fixed")]
    assert {NAMES[e["id"]]: e["state"] for e in found} == model.states | dict.fromkeys(model.fixed, "fixed")
    accepted = {NAMES[e["id"]] for e in found if e["triage"] and e["triage"]["accepted"]}
    assert accepted == set(filter(model.accepted, model.states))
    return events[-1]["run"]


def listed(page, path):
    return {NAMES[row.get("data-find").split()[0]]: row.get("data-row").split() for row in page.xpath(path)}


def assert_pages_agree(model, run_id):
    older = {name for name in model.last if name not in model.states and model.counts(name)}
    shared = html.parse(twinrun("share", "--json").json["file"])
    for page in (html.parse(OUT / "index.html"), shared):
        assert page.xpath("string(//*[@class='ruling'])").strip().startswith("Passed") == model.passed
        assert listed(page, "//*[@data-earlier]//*[@data-severity]").keys() == older
        own = listed(page, "//*[@data-group]//*[@data-severity]")
        assert own.keys() == model.states.keys() | model.fixed
        assert all(("accepted" if model.accepted(name) else state) in own[name] for name, state in model.states.items())
    for page in (html.parse(OUT / f"runs/{run_id}.html"), shared):
        assert page.xpath("//tr/@data-row") == list(model.cases.values())
    everything = listed(html.parse(next(OUT.glob("apps/*-findings.html"))), "//*[@data-severity]")
    assert {name for name, words in everything.items() if "closed" not in words} == model.last.keys()
    markdown = twinrun("share", "--markdown").out
    assert markdown.startswith("## ✅") == model.passed
    assert {name for id, name in NAMES.items() if id in markdown} == model.states.keys() | model.fixed | older


def assert_queries_agree(model):
    found = {NAMES[id]: (bool(how), side) for id, how, side in asked("open_findings", "finding accepted_as at_fault")}
    assert {name: accepted for name, (accepted, _) in found.items()} == {
        name: model.accepted(name) for name in model.last
    }
    assert all(side == "android" for name, (_, side) in found.items() if DEFECTS[name][0] == "fails")
    open_now = Counter(found[name][1] or "not known" for name in model.last if model.counts(name))
    assert +Counter(dict(asked("open_over_time", "at_fault open", runs=1))) == open_now
    states = Counter(model.states.values())
    assert asked("new_findings", "new returned fixed", runs=1) == [
        (states["new"], states["returned"], len(model.fixed))
    ]


@pytest.mark.parametrize("seed", range(6))
def test_every_output_agrees_with_the_model(seed):
    chance, model, defects = random.Random(seed), Model(), {}
    for turn in range(8):
        if model.last and chance.random() < 0.4:
            triage(chance, model)
        else:
            for name in chance.sample(sorted(DEFECTS), chance.randint(0, 3)):
                if not defects.pop(name, None) or chance.random() < 0.3:
                    defects[name] = chance.choice(["$1", "$2"])
            assert (run(chance, model, defects, Path(f"shards-{turn}")) == 0) == model.passed
        assert_pages_agree(model, assert_files_agree(model))
        assert_queries_agree(model)
