"""Golden fixtures, with real commands."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import html
from support import ROOT, needs, twinrun, write

from twinrun.collector.config.settings import Config, GoldenConfig
from twinrun.collector.workflows.golden.fixtures import Golden, golden_case
from twinrun.store.errors import InputError


def fixtures(*pairs):
    return write("f.jsonl", "".join(json.dumps({"input": a, "expected": b}) + "\n" for a, b in pairs))


def golden(command, *more):
    return twinrun("golden", "f.jsonl", "--against", command, "--json", *more)


def check(command, timeout=20):
    return Golden.read(Path("f.jsonl")).check(command, Path(), timeout, Config())


def test_the_documented_example_catches_the_rounding_difference():
    needs("Node", shutil.which("node"))
    shutil.copytree(ROOT / "docs" / "examples" / "golden", ".", dirs_exist_ok=True)
    shipped = Path("prices.jsonl").read_text()
    assert twinrun("golden", "prices.jsonl", "--record", f"{sys.executable} original.py").code == 0
    assert Path("prices.jsonl").read_text() == shipped

    ran = twinrun("golden", "prices.jsonl", "--against", "node port.js", "--json")
    [finding] = ran.findings
    assert (ran.code, ran.statuses("port"), finding["kind"]) == (1, ["fail"], "failure")
    assert finding["title"] == "prices.jsonl: $.discount is wrong in 3 of 8 fixtures"
    assert "124 on the original and 125 on the port" in finding["detail"]
    assert finding["title"] in (ROOT / "docs" / "data-oracles.md").read_text()

    even = "((x) => (x % 1 === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)))("
    write("port.js", Path("port.js").read_text().replace("= Math.round(", f"= {even}"))
    fixed = twinrun("golden", "prices.jsonl", "--against", "node port.js")
    assert (fixed.code, f"Fixed: {finding['title']}" in fixed.out) == (0, True)


def test_large_inputs_reach_a_command_that_answers_only_at_the_end():
    fixtures(*((text, text) for text in ("x" * 300_000, "é\u2028\n😀", *map(str, range(5000)))))
    assert check(f"{sys.executable} -c 'import sys; print(sys.stdin.read(), end=\"\")'").outcome == "pass"


def test_inputs_are_sent_exactly():
    write("f.jsonl", '\ufeff{"input": [0.10000000000000000001, 9.90, 1E3], "expected": null}\r\n\r\n')
    assert check("cat > seen; echo null").outcome == "pass"
    assert Path("seen").read_text() == "[0.10000000000000000001, 9.90, 1E3]\n"


@pytest.mark.parametrize(
    ("command", "result", "said"),
    [
        ("head -1; echo 'KeyError: 2' >&2; exit 3", "fail", "on line 2: 2. It said: KeyError: 2"),
        ("cat; exit 1", "fail", "exited with 1 after 3 answers"),
        ("cat; kill -9 $$", "fail", "signal 9"),
        ("false || true", "missing_evidence", "0 answers for 3 fixtures"),
        ("sed 2d", "missing_evidence", "2 answers for 3 fixtures"),
        ("cat; echo 4", "missing_evidence", "4 answers for 3 fixtures"),
        ("echo Ready; cat", "missing_evidence", 'Line 1 of its output is not JSON: "Ready"'),
        ("cat; printf Done", "missing_evidence", "Line 4"),
        ("cat; printf '\\377\\n'", "missing_evidence", "Line 4"),
        ("while echo 1; do :; done", "missing_evidence", "too much output"),
        ("head -1; sleep 60", "timeout", "with 1 answer for 3 fixtures"),
        ("cat; sleep 60", "timeout", "with 3 answers"),
        ("no-such-port", "environment", "did not start"),
    ],
)
def test_only_a_clean_end_with_every_answer_is_a_pass(command, result, said):
    fixtures((1, 1), (2, 2), (3, 3))
    step = check(command, 0.4 if result == "timeout" else 20)
    verdict, [difference] = step.result("port"), step.differences
    assert (verdict.reason or verdict.status) == result
    assert said in difference.detail


def test_a_slow_command_is_not_stopped_while_it_answers():
    fixtures(*((n, n) for n in range(12)))
    assert check("while read n; do sleep 0.15; echo $n; done", 1.2).outcome == "pass"


def test_a_crash_does_not_fix_the_fixtures_that_it_never_reached():
    fixtures((1, 1), (2, 5))
    assert len(golden("cat").findings) == 1
    crashed = twinrun("golden", "f.jsonl", "--against", "head -1; exit 1")
    assert (crashed.code, "The port crashed" in crashed.out, "Fixed" in crashed.out) == (1, True, False)


def test_a_regrade_judges_the_stored_answers_with_todays_rules():
    fixtures((1.004, 1))
    assert golden("cat").code == 1
    Path("f.jsonl").unlink()
    assert twinrun("regrade").code == 1
    write("twinrun.toml", '[data.tolerance]\n"$" = 0.005')
    assert twinrun("regrade").code == 0


def test_the_config_supplies_the_arguments_and_secrets_are_not_kept(monkeypatch):
    monkeypatch.setenv("PIN", "73519046")
    write("app/f.jsonl", '{"input": ["pin 73519046", 73519046], "expected": ["pin 73519046", 73519046]}')
    table = '[golden]\nfixtures = "f.jsonl"\nagainst = "sh port.sh"\n[secrets]\npin = { env = "PIN" }'
    write("app/port.sh", "echo $PIN >&2; cat")
    assert twinrun("golden", "--config", write("app/twinrun.toml", table)).code == 0
    written = [Path("twinrun.db"), *Path("twinrun-report").rglob("*.*")]
    assert not any(b"73519046" in path.read_bytes() for path in written)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("\n", "f.jsonl: there are no fixtures"),
        ('{"input": 1, "expected": 1}\n\n{"input": 1, "expect": 1}', 'f.jsonl:3: this fixture has no "expected"'),
        ('{"input": 1, "expected": 1}\n{"input": 1, "expected": }', "f.jsonl:2: it is not valid JSON"),
        ('[{"input": 1, "expected": 1}]', "one JSON list"),
    ],
)
def test_bad_fixtures_are_refused_by_line(text, said):
    write("f.jsonl", text)
    ran = golden("cat")
    assert (ran.code, said in ran.err) == (2, True)


def test_a_command_that_is_not_there_is_a_fault_of_the_set_up():
    fixtures((1, 1))
    assert golden("no-such-port").code == twinrun("golden", "f.jsonl").code == 2


def test_recording_keeps_inputs_and_notes():
    write("f.jsonl", '1.50\n{"a": "é"}\n')
    assert twinrun("golden", "f.jsonl", "--record", "cat", "--against", "cat").code == 0
    assert Path("f.jsonl").read_text().splitlines() == [
        '{"input": 1.50, "expected": 1.50}',
        '{"input": {"a": "é"}, "expected": {"a": "é"}}',
    ]
    write("f.jsonl", '{"note": "a tie", "input": 1, "expected": 2}\n{"input": 3}').chmod(0o640)
    assert twinrun("golden", "f.jsonl", "--record", "cat", "--json").json["changed"] == 1
    assert Path("f.jsonl").read_text().startswith('{"note": "a tie", "input": 1, "expected": 1}\n')
    assert Path("f.jsonl").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "command", ["true", "head -1", "cat; exit 1", "echo hello; cat", "no-such-original", "sleep 9"]
)
def test_a_recording_that_fails_leaves_the_fixtures(command):
    before = fixtures((1, 5), (2, 6)).read_bytes()
    ran = twinrun("golden", "f.jsonl", "--record", command, "--timeout", 0.4)
    assert (ran.code, "was left as it was" in ran.err) == (2, True)
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


@pytest.mark.parametrize("table", [None, GoldenConfig(fixtures="gone.jsonl", against="cat")])
def test_a_listed_oracle_with_nothing_to_run_is_blocked(table):
    [step] = golden_case(Config(oracles=["golden"], golden=table))[1]()
    assert (step.outcome, step.result("port").reason) == ("blocked", "missing_evidence")


PIECES = ['{"input": ', '"expected": ', "1", '"\\ud800"', "[", "]", "}", ",", "\n", "\0", "é"]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=9), st.booleans())
def test_any_file_is_read_or_refused(tmp_path_factory, pieces, recording):
    path = write(tmp_path_factory.getbasetemp() / "any.jsonl", "".join(pieces))
    try:
        inputs = Golden.read(path, recording=recording).inputs
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert inputs and all(line.isascii() and "\n" not in line for line in inputs)


def test_accepting_some_wrong_answers_accepts_no_others():
    fixtures((1, 0), (2, 0), (3, 3))
    [finding] = golden("cat").findings
    twinrun("triage", finding["id"], "expected")
    fixtures((4, 4), (2, 0), (1, 0), (3, 3))  # a fixture that passes, and another order, change nothing
    assert golden("cat").code == 0
    fixtures((1, 0), (2, 2), (3, 0))
    assert golden("cat").code == 1


def test_a_findings_page_has_only_its_own_rows():
    fixtures(({"a": 1, "b": 1}, {"a": 0, "b": 0}), ({"a": 2, "b": 0}, {"a": 0, "b": 0}))
    pages = [html.parse(f"twinrun-report/findings/{found['id']}.html") for found in golden("cat").findings]
    assert [page.xpath("//tbody/tr/td[3]/text()") for page in pages] == [["$.a", "$.a"], ["$.b"]]


def test_a_file_of_the_same_name_elsewhere_fixes_nothing():
    fixtures((1, 2))
    golden("cat")
    ran = twinrun("golden", write("other/f.jsonl", '{"input": 1, "expected": 1}'), "--against", "cat", "--json")
    assert (ran.code, ran.json["fixed"]) == (0, [])
