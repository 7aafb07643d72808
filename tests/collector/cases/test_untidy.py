"""Untidy files in which a step or a check could end up in the wrong place."""

from pathlib import Path

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font
from support import write

from twinrun.collector.cases.drafting.lines import parted
from twinrun.collector.cases.loader import read_plan
from twinrun.store.errors import InputError

PAIRED = [("Tap A", "one"), ("Tap B", "two")]
AT_THE_END = [("Tap A", ""), ("Tap B", "two")]
SHEET = "Title,Steps,Expected\n"


def plan_of(name, text):
    return read_plan([write(name, text)])


def words(plan):
    return [[(step.do, step.expect) for step in case.steps] for case in plan.cases]


@pytest.mark.parametrize(
    ("name", "text", "steps"),
    [
        ("a.md", "# T\n1. Tap A\n2. Tap B\n## Expected results\nStep 1: one\nStep 2: two", PAIRED),
        ("a.md", "# T\nStep 1: Tap A\nStep 2: Tap B\n\nExpected:\n- Step 1: one\n- Step 2: two", PAIRED),
        ("a.md", "# T\n## Cart\n1. Tap A\n   - Expect: one\n## Pay\n2. Tap B\n   - Expect: two", PAIRED),
        ("a.md", "# T\n**Expected:**\n1. one\n2. two\n\n**Steps:**\n1. Tap A\n2. Tap B", PAIRED),
        ("a.md", "---\nexpected: two\n---\n# T\n1. Tap A\n2. Tap B", AT_THE_END),
        ("a.txt", "Step 1 - Tap A\nResult - one\nStep 2 - Tap B\nER: two", PAIRED),
        ("a.csv", f'{SHEET}T,"1. Tap A\n2. Tap B","After step 1, one\nStep 2: two"', PAIRED),
        ("a.csv", f'{SHEET}T,"1- Tap A\n2- Tap B","1: one\n2: two"', PAIRED),
        ("a.csv", f'{SHEET}T,"1. Tap A\n2. Tap B",1-2. two', AT_THE_END),
        ("a.csv", f'{SHEET}T,"1. Tap A\n2. Tap B",Step 1 is lit', [("Tap A", ""), ("Tap B", "Step 1 is lit")]),
        ("a.csv", 'Title,Steps,Expected,Validation\nT,"1. Tap A\n2. Tap B",Step 1: one,two', PAIRED),
        ("a.csv", "Title,Steps,Expected,Validation\nT,Tap A,Total 15,Total 1", [("Tap A", "Total 15\nTotal 1")]),
        ("a.csv", f'{SHEET}T,Go,\n,"1. Tap A\n2. Tap B","1. one\n2. two"', [("Go", ""), *PAIRED]),
        ("a.csv", "Title,Step,Action,Expected\nT,Pre,Tap A,one\n,1a,Tap B,two", PAIRED),
        ("a.csv", f"{SHEET}T,Tap A,one\n〃,Tap B,Same as above", [("Tap A", "one"), ("Tap B", "one")]),
        (
            "a.csv",
            "Title,T\nExpected result,two\nStep,Action\n1,Tap A\n2,Tap B",
            [("Tap A", ""), ("Tap B", ""), ("", "two")],
        ),
        ("a.yaml", "steps: [Tap A, Tap B]\nexpected: [1. one, 2. two]", PAIRED),
        (
            "a.md",
            "## TC-1 T\nOpen the app and tap Help. It should open.",
            [("Open the app and tap Help", "It should open.")],
        ),
        ("a.md", "## T\nWhen Tap <x>\nThen <y>\n\nExamples:\n|x|y|\n|-|-|\n|A|one|", PAIRED[:1]),
        (
            "a.mm",
            "<map><node TEXT='App'><node TEXT='TC-1 T'><node TEXT='Open A'><node TEXT='Tap B'>"
            "<node TEXT='Expected: two'/></node></node></node></node></map>",
            [("Open A", ""), ("Tap B", "two")],
        ),
    ],
)
def test_each_result_follows_its_step(name, text, steps):
    plan = plan_of(name, text)
    assert (words(plan), plan.doubts) == ([steps], [])


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("Tap Pay. The total should be 5", ("Tap Pay", "The total should be 5")),
        ("Expand the row - the total is shown", ("Expand the row", "the total is shown")),
        ("Check the total is 5", ("", "Check the total is 5")),
        ('I see "About"', ("", 'I see "About"')),
        ("Error shown", ("", "Error shown")),
        ("Check the box that is first", ("Check the box that is first", "")),
        ("Select the item shown", ("Select the item shown", "")),
        ('Type "Hi. It is shown"', ('Type "Hi. It is shown"', "")),
    ],
)
def test_a_check_is_told_from_an_action(text, parts):
    assert parted(text) == parts


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", f"{SHEET}T,Tap A,one\nTitle,Expected,Steps\nU,two,Tap B"),
        ("a.md", "- TC1: T\n  - Tap A\n  - Expect: one\n  - TC2: U\n    - Tap B\n    - Expect: two"),
    ],
)
def test_a_second_case_in_another_layout(name, text):
    assert words(plan_of(name, text)) == [PAIRED[:1], PAIRED[1:]]


def test_a_merged_result_follows_the_last_step_of_each_case_beside_it():
    sheet = (book := openpyxl.Workbook()).active
    for row in (["Title", "Steps", "Expected"], ["T", "Tap A", "two"], [None, "Tap B"], ["U", "Tap B"]):
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    sheet.merge_cells("C2:C4")
    book.save(path := write("a.xlsx", ""))
    assert words(read_plan([path])) == [AT_THE_END, AT_THE_END[1:]]


def test_a_result_for_both_phones_is_kept_beside_their_own():
    text = "# T\n|Action|Expected iOS|Expected Android|\n|-|-|-|\n|Tap A|Sheet|Dialog|\n\nThe cart must be empty."
    [step] = plan_of("a.md", text).cases[0].steps
    assert [step.on(side, side)[1] for side in ("ios", "android")] == [
        "Sheet\nThe cart must be empty.",
        "Dialog\nThe cart must be empty.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.md", "# T\n1. Tap A\n2. ~~Tap B~~", "struck through"),
        ("a.md", "# T\n1. Tap A\n   - Expect: one ~~and two~~", "struck through"),
        ("a.md", "# ~~T~~\n1. Tap A", "struck through"),
        ("a.csv", f"{SHEET}T,Tap A,<p>one <del>and two</del></p>", "struck through"),
        ("a.md", "# S\n## T\n1. Tap A\n## U\nTap B.", "“Tap B.” is kept as a note"),
        ("a.csv", f"Precondition:,Signed in\n{SHEET}T,Tap A,one", "above the header"),
        ("a.csv", f"{SHEET}T,Tap A,one\n,Tap B\n,Tap C", "its first step only"),
        ("a.csv", f'{SHEET}T,"1. Tap A\n2. Tap B","- one\n- two"', "as many results as steps"),
        ("a.csv", f'{SHEET}T,"1. Tap A\n2. Tap B",Step 7: one', "numbered results"),
        (
            "a.csv",
            "Title,Steps,Expected,Should not see\nT,Tap A,one,Error",
            "“Should not see: Error” is kept as a note",
        ),
        ("a.feature", "Feature:\nScenario: T\nWhen <x>\nThen <y>\nExamples:\n|x|\n|1|", "<y>, which is not a column"),
    ],
)
def test_what_may_be_misread_is_named(name, text, said):
    plan = plan_of(name, text)
    [message] = plan.doubts + plan.left_out
    assert said in message


def test_what_is_struck_through_in_a_workbook_is_named():
    book = openpyxl.Workbook()
    part = CellRichText("one ", TextBlock(InlineFont(strike=True), "and two"))
    for row in (["Title", "Steps", "Expected"], ["T", "Tap A", "one"], ["U", "Tap B", part], ["V", "Tap C", "one"]):
        book.active.append(row)
    for cell in book.active[2]:
        cell.font = Font(strike=True)
    book.active["B4"].font, book.active["D4"].font = Font(strike=False), Font(strike=True)
    book.save("a.xlsx")
    plan = read_plan([Path("a.xlsx")])
    assert [doubt.partition(" is struck through")[0] for doubt in plan.doubts] == [
        "a.xlsx:2: “T | Tap A | one”",
        "a.xlsx:3: “and two”",
    ]
    assert plan.cases[1].steps[0].expect == "one and two"


def test_an_introduction_is_not_a_case():
    plan = plan_of("a.md", "# Suite\nInstall the app. Wi-Fi must be on.\n## T\n1. Tap A\n   - Expect: one")
    assert words(plan) == [PAIRED[:1]]


def test_an_empty_line_in_a_table_is_refused():
    with pytest.raises(InputError, match=r"a\.md:5: this row is cut off"):
        plan_of("a.md", "|Title|Steps|\n|-|-|\n|T|Tap A|\n\n|U|Tap B|")


def test_a_jumbled_first_keyword_is_refused():
    with pytest.raises(InputError, match="“Wehn I tap A” would be skipped"):
        plan_of("a.feature", "Feature:\nScenario: T\nWehn I tap A\nThen I see B")
