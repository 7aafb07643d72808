"""`twinrun plan`, and how a suite's files become one plan."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, twinrun, write

from twinrun.collector.cases.loader import read_plan

CASE = '# {}\n1. Tap "Cart"\n   - Expect: "Total" is shown\n'
WEB = '[sides.port]\nplatform = "web"\nurl = "file:///app.html"\n'


def ids(*paths):
    return [case.id for case in read_plan(list(map(Path, paths))).cases]


def test_it_shows_places_and_what_needs_claude():
    write("twinrun.toml", 'pack = "pack"')
    write("pack/pack.yaml", "flows: {sign in: ['Tap \"In\"']}")
    write(
        "cases/a.md",
        "Intro\n\n" + CASE.format("Cart") + "2. Sign in\n3. Pay somehow\n4. Tap Go\n   - Expect: it looks right\n",
    )
    [case] = twinrun("plan", "--json").json["cases"]
    assert (case["id"], case["title"], case["line"]) == ("cart", "Cart", 3)
    assert (case["steps"][0]["do"], case["steps"][0]["expect"]) == ('Tap "Cart"', '"Total" is shown')
    assert [step["needs_model"] for step in case["steps"]] == [[], [], ["do"], ["expect"]]
    shown = twinrun("plan").out
    for words in ("cases/a.md:3", "3. Pay somehow  [Claude]", "Tap Go  [unquoted]", "Claude is needed for 2 steps"):
        assert words in shown


def test_it_points_out_likely_mistakes():
    write("twinrun.toml", f'variables.known = "x"\n{WEB}')
    steps = '1. As boss: Type "{known}{unique}{typo}{{literal}}" into "A"\n2. Only on prot: Go back\n'
    write("cases/a.md", f"# TC-1 A\n{steps}\n" + CASE.format("TC-1 B") + "\n# C\n1. iOS: Go back\n   - Expect: x")
    warnings = twinrun("plan", "--json").json["warnings"]
    expected = [
        "duplicate id “TC-1”",
        "checks nothing",
        "{typo}",
        "[roles.boss]",
        "“prot” is not a side",
        "no step for port",
    ]
    assert [words for words, line in zip(expected, warnings, strict=True) if words in line] == expected


def test_ids_do_not_depend_on_order_path_or_neighbours(tmp_path):
    for name, title in (("b", "Sign in"), ("a", "Sign in"), ("sub/c", "Überweisung: 2/3")):
        write(f"cases/{name}.md", CASE.format(title))
    assert ids("cases") == ids(tmp_path / "cases") == ["sign-in@a", "sign-in@b", "überweisung-2-3"]
    assert ids("cases/sub/c.md", "cases/b.md", "cases") == ["überweisung-2-3", "sign-in@b", "sign-in@a"]


def test_a_folder_may_hold_other_things_and_they_are_named():
    write("cases/a.MD", CASE.format("A"))
    write("cases/README.md", "# Cases\n1. Open a terminal\n2. Type twinrun")
    write("cases/_drafts/b.md", CASE.format("B"))
    for name in ("spec.pdf", ".hidden.md", "~$a.xlsx", "shot.png"):
        write(f"cases/{name}", "x")
    Path("cases/loop").symlink_to(".")
    plan = twinrun("plan", "--json").json
    assert [case["title"] for case in plan["cases"]] == ["A"]
    assert [line.split(":")[0] for line in plan["left_out"]] == ["cases/_drafts", "cases/README.md", "cases/spec.pdf"]
    write("cases/half.md", "# Half written")
    ran = twinrun("plan")
    assert ran.code == 2
    assert "cases/half.md:1: no case was found" in ran.err


def test_an_empty_or_missing_suite_is_an_error():
    assert "cases: there is no such file or folder" in twinrun("plan").err
    Path("cases").mkdir()
    ran = twinrun("plan", "--json")
    assert (ran.code, ran.out) == (2, "")
    assert "cases: there are no cases here" in ran.err


def test_case_text_cannot_drive_the_terminal():
    write("cases/a.md", CASE.format("A\x1b[2J"))
    assert "A\ufffd[2J" in twinrun("plan").out


SHEET = "ID,Title,Steps,Expected\nC1,A,Tap X,Y\nC2,B,1. Tap X 2. Go back,Y\nC3,C,Tap X,Y\n"


@pytest.mark.parametrize("beside", ["cases/sheet.twinrun.yaml", "cases.twinrun.yaml"])
@pytest.mark.parametrize("given", ["cases", "cases/sheet.csv"])
def test_the_file_beside_the_suite(beside, given):
    write("cases/sheet.csv", SHEET)
    steps = "{1: {only: Android}, 2: {ios: Swipe right, port: {expect: Z}}}"
    write(beside, f"c1: manual\nC2: {{mark: quarantined, reason: flaky, steps: {steps}}}\nC3: observe-only")
    cases = read_plan([Path(given)]).cases
    assert [case.mark for case in cases] == ["manual", "quarantined", "observe"]
    assert [step.on("ios", "ios") for step in cases[1].steps] == [("", ""), ("Swipe right", "Y")]
    assert cases[1].steps[1].on("port", "web") == ("Go back", "Z")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("sheet", "C1: manual\nC33: manual", ":2: no case has the id “C33”. Did you mean C3?"),
        ("sheet", "C1: skipped", ":1: “skipped” is not a mark"),
        ("sheet", "C1:\n  steps:\n    2: {only: ios}", ":3: C1 has no step 2"),
        ("sheet", "C1: {before: rm x}", "`before` cannot be used here"),
        ("shet", "C1: manual", "no case file or folder beside it is called shet"),
    ],
)
def test_a_mistake_beside_the_suite_is_an_error(name, text, message):
    write("cases/sheet.csv", SHEET)
    write(f"cases/{name}.twinrun.yaml", text)
    assert message in twinrun("plan").err


def test_plan_imports_nothing_heavy():
    write("cases/a.md", CASE.format("A"))
    code = "import sys; from twinrun.cli.main import cli; cli(['plan'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "markdown_it" in loaded
    assert not {"numpy", "PIL", "lxml", "openpyxl", "gherkin", "rich", "sqlite_utils", "anthropic"} & {*loaded}


def test_the_manual_s_two_forms_give_the_same_case():
    examples = re.findall(r"```(?:markdown|yaml)\n(.*?)```", (ROOT / "docs/cases.md").read_text(), re.DOTALL)
    files = [write("a.md", examples[0]), write("a.yaml", examples[1])]
    first, second = (vars(read_plan([path]).cases[0]) | {"file": ""} for path in files)
    assert first == second
    assert (len(first["steps"]), first["variables"]) == (4, {"price": "9.90"})
