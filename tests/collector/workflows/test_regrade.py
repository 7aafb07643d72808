from pathlib import Path

import pytest
from fixtures.history import rows
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pages import case
from phones import project, run
from stores import shown
from support import twinrun, write
from trees import android, ios, judged

from twinrun.collector.results.recording import Recorder
from twinrun.demo.phones import running
from twinrun.store.database import Store
from twinrun.store.records import Case, Run, Side

CONFIG = 'app = "app"\n'


def record(*steps, path="twinrun.db"):
    run, planned = (
        Run("run", "app", [Side("ios", "ios"), Side("android", "android")]),
        Case("a-case", "A case", len(steps)),
    )
    with Store(Path(path), create=True) as store, Recorder(store, run, [planned]) as recorder:
        for number, step in enumerate(steps, 1):
            step.number = number
        recorder.record(planned, steps)
    return recorder.run_id


@pytest.fixture
def stored():
    write("twinrun.toml", CONFIG)
    record(
        judged('"Cart" is shown', 'Tap "Cart"', ios=ios("Cart", "Apple Pay"), android=android("Cart", "Google Pay")),
        judged('"Paid" is shown', 'Tap "Pay"', ios=ios("Paid"), android=android("Paid")),
    )


def flips(ran):
    return [(flip["step"], flip["side"], flip["after"]) for flip in ran.json["flipped"]]


def test_todays_expectations_and_pack_flip_verdicts(stored):
    case(('Tap "Cart"', '"Cart" is shown'), ("", '"Error" is not shown'), ('Tap "Pay"', '"Refunded" is shown'))
    write("packs/app/pack.yaml", "expected: [{text: '* Pay', reason: Each has its own wallet.}]")
    ran = twinrun("regrade", "--json")
    assert (ran.json["run"], ran.twins[0], ran.statuses("ios")) == (2, "expected", ["pass", "pass", "fail"])
    assert (1, "twin", "expected") in flips(ran)


def test_an_edited_action_has_no_evidence_and_nor_has_what_follows(stored):
    case(('Tap "Basket"', '"Cart" is shown'), ('Tap "Pay"', '"Paid" is shown'))
    ran = twinrun("regrade", "--json")
    assert (ran.code, ran.statuses("ios")) == (1, ["missing_evidence"] * 2)


@pytest.mark.parametrize(
    ("old", "new", "statuses"),
    [
        ("note = 'a'", "note = 'b'", ["pass", "pass"]),
        ("word = 'Cart'", "word = 'Basket'", ["pass", "fail"]),
        ("tab = 'Cart'", "tab = 'Account'", ["pass", "missing_evidence"]),
        ('Tap "Account"', 'Tap "Cart"', ["missing_evidence"] * 2),
        ('"Camp Mug" is shown', '"Signed in" is shown', ["missing_evidence"] * 2),
    ],
)
def test_so_it_is_with_a_precondition_a_flow_or_a_variable(old, new, statuses):
    config = "pack = 'p'\n[variables]\ntab = 'Cart'\nword = 'Cart'\nnote = 'a'"
    steps = """[{do: Wander}, {do: 'Tap "{tab}"', expect: '"{word}" is shown'}]"""
    write("p/pack.yaml", """flows: {wander: ['Tap "Account"']}""")
    write("cases/a.yaml", f"""title: A\npreconditions: ['"Camp Mug" is shown']\nsteps: {steps}""")
    with running() as phones:
        project({"ios": phones["ios"]}, config=config)
        assert twinrun("run").code == 0
    for path in map(Path, ("twinrun.toml", "p/pack.yaml", "cases/a.yaml")):
        path.write_text(path.read_text().replace(old, new))
    assert twinrun("regrade", "--json").statuses("ios") == statuses


screens = st.lists(st.sampled_from(["Cart", "Total: $5", "Total: $6", "Cap", "Bag", "Error"]), max_size=4)
expectations = st.sampled_from(['"Cart" is shown', '"Error" is not shown', '"Cap" is above "Bag"', "it works", ""])
steps = st.lists(st.tuples(expectations, screens, screens), min_size=1, max_size=3)


@settings(derandomize=True, max_examples=12, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(steps, steps, steps)
def test_a_verdict_depends_on_nothing_that_happened_afterwards(first, later_steps, later_run):
    def run(plan):
        history = []
        for expect, left, right in plan:
            history.append(judged(expect, history=list(history), ios=ios(*left), android=android(*right)))
        return history

    alone = run(first)
    run_id = record(*run(first + later_steps))
    record(*run(later_run))
    ran = twinrun("regrade", run_id, "--json")
    assert flips(ran) == []
    assert ran.twins[: len(first)] == [step.twin for step in alone]
    assert ran.statuses("ios")[: len(first)] == [s.result("ios").reason or s.result("ios").status for s in alone]


def test_every_app_of_the_latest_command_is_regraded_and_notified():
    with running() as both:
        for app, text in (("broken", "Nowhere"), ("sound", "Trail Backpack")):
            project({"ios": both["ios"]}, f'app = "{app}"', folder=app)
            write(f"{app}/cases/a.md", f'# A\n1. Expect: "{text}" is shown')
        nightly = "run", "--config", "broken/twinrun.toml", "--config", "sound/twinrun.toml"
        twinrun(*nightly)
        assert "Nowhere" in twinrun("notify", "--dry-run").out
        twinrun(*nightly)

    def regraded(*options):
        ran = twinrun("regrade", "--json", *options)
        return ran.code, [run["app"] for run in ran.json["runs"]]

    assert regraded() == (1, ["broken", "sound"])
    assert regraded("--config", "broken/twinrun.toml") == (1, ["broken"])
    assert regraded(4) == (0, ["sound"])
    write("broken/cases/a.md", '# A\n1. Expect: "Trail Backpack" is shown')
    assert regraded() == (0, ["broken", "sound"])
    assert twinrun("regrade", 10**30).code == 2


def test_a_check_that_is_inserted_or_removed_mends_no_other_step():
    write("twinrun.toml", CONFIG)
    shown = {"ios": ios("Cart"), "android": android("Cart")}
    record(judged('"Cart" is shown', 'Tap "Cart"', **shown), judged('"Paid" is shown', "", **shown))

    def on_ios(*steps):
        case(('Tap "Cart"', '"Cart" is shown'), *(("", f'"{text}" is shown') for text in steps))
        flipped = twinrun("regrade", 1, "--json").json["flipped"]
        return [(flip["step"], flip["before"], flip["after"]) for flip in flipped if flip["side"] == "ios"]

    assert on_ios("cart", "Paid") == [(2, "not run", "pass")]
    assert on_ios() == [(2, "fail", "removed")]
    assert on_ios("cart") == [(2, "fail", "pass")]


def test_a_comparison_is_judged_with_todays_rules():
    files = write("a.json", '{"at": 1, "n": 1}'), write("b.json", '{"at": 2, "n": 1}')
    write("twinrun.toml", "")
    write("own.toml", "")
    assert twinrun("compare", *files, "--config", "own.toml").code == 1
    write("own.toml", '[data]\nignore = ["$.at"]')
    assert twinrun("regrade").code == 0
    write("own.toml", "")
    assert twinrun("regrade").code == 1


@pytest.mark.parametrize(("given", "used"), [((), "layout"), (("--match", "pixels"), "pixels")])
def test_todays_match_applies_unless_the_command_gave_one(given, used):
    for name in "ab":
        Path(f"{name}.png").write_bytes(shown(name, (400, 800)).screenshot.data)
    write("twinrun.toml", 'match = "pixels"')
    twinrun("compare", "a.png", "b.png", *given)
    write("twinrun.toml", 'match = "layout"')
    twinrun("regrade")
    matches = rows("select json_extract(settings, '$.match') from runs order by id")
    assert matches == [("pixels",), (used,)]


def test_golden_answers_are_judged_against_todays_fixtures():
    def regraded(*pairs):
        write("f.jsonl", "".join(f'{{"input": {a}, "expected": {b}}}\n' for a, b in pairs))
        return twinrun("regrade", "--json").statuses("port")

    write("f.jsonl", '{"input": 1, "expected": 1}\n{"input": 2, "expected": 5}\n')
    assert twinrun("golden", "f.jsonl", "--against", "cat").code == 1
    assert regraded((2, 2), (1, 1)) == ["pass"]
    assert regraded((1, 7), (2, 2)) == ["fail"]
    assert regraded((1, 1), (2, 2), (3, 3)) == ["missing_evidence"]
    assert regraded((1, 1), (2, 5)) == ["fail"]


def test_several_processes_record_what_one_does(monkeypatch):
    def recorded(run):
        query = """select steps.action, outcome, finding_id, title, side, boxed, crop from steps
            left join differences on step_id = steps.id left join marks on difference_id = differences.id
            where run_id = ? order by steps.id, marks.id"""
        with Store(Path("twinrun.db")) as store:
            return list(map(tuple, store.rows(query, [run])))

    with running(defects={"android": {"wrong_digit"}}) as phones:
        run(phones, '=> "Camp Mug" is shown', 'Tap "Cart" => "Paid" is shown', config='oracles = ["tree"]')
    assert twinrun("regrade", 1).code == 1
    monkeypatch.setattr("twinrun.collector.workflows.regrade.WORTH_A_PROCESS", 1)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    monkeypatch.setattr("twinrun.collector.workflows.regrade.judge", None)  # in this process only
    assert twinrun("regrade", 1).code == 1
    assert recorded(3) == recorded(2) and any(row[-1] for row in recorded(3))
