"""Public case files, as other teams and tools wrote them."""

import pytest

from twinrun.collector.cases.loader import read_plan

# Each file's cases with their step counts, then one step: its case, its number, its action and its expectation.
FILES = {
    "markdown/mattermost_MM-T3890.md": (
        {"RN apps: Setting a custom status": 5},
        (0, 5, "Click on the custom status in the right drawer", '"Set a status" modal opens'),
    ),
    "markdown/portfolio_mobile.md": (
        {"Add New Photo Post with Required Fields Only": 5, "Create New Account with Valid Data": 9},
        (1, 3, "Enter full name\nTest data: `Test User`", "Field accepts text"),
    ),
    "yaml/appclaw_vodqa.yaml": ({"VodQA — login and vertical swiping demo": 5}, (0, 2, "wait 2 s", "")),
    "yaml/appclaw_wdio.yaml": ({"appclaw_wdio": 9}, (0, 9, "", "assert You are logged in")),
    "yaml/arbigent_ios.yaml": (
        {"Just Open": 1, "Open About and see phone name": 1},
        (1, 1, "Open About and see phone name", 'You can see "iPhone" in the screen'),
    ),
    "yaml/trailblaze_clock_alarm.yaml": (
        {"clock/set-alarm-730am": 6},
        (0, 6, "", "The 7:30 alarm is no longer visible"),
    ),
    "yaml/trailblaze_ios_create_delete.yaml": (
        {"Contacts (iOS): Create a contact then delete it": 4},
        (0, 3, "", 'Verify the new "Trailblaze Demo" contact was saved.'),
    ),
    "gherkin/contacts.feature": (
        {"Add new contact successfully": 1, "Remove a contact successfully": 2},
        (0, 1, "I click on Save Contact button", "I should see the new contact added successfully"),
    ),
    "gherkin/owncloud_android_copy.feature": (
        {
            "Copy an existent item to another location (folder": 3,
            "Copy an existent item to another location (file": 3,
            "Copy an existent item to a new created folder": 4,
            "Copy an existent item to another space": 3,
            "Copy and jumping to target folder": 4,
            "Copy a file to same place": 4,
            "Copy a folder to another place with same item name, fixing conflict with keep both": 4,
            "Copy a folder to another place with same item name, fixing conflict with replace": 4,
            "More than one conflict at the time": 5,
            "Copy a folder to itself": 3,
            "Copy a folder to descendant": 3,
            "Copy a file with no connection": 4,
        },
        (
            11,
            4,
            "Alice selects / as target folder",
            "Alice should see the following error\n| Device is not connected to a network |",
        ),
    ),
    "sheets/practitest_export.csv": (
        {"Login Validations": 4, "Logout validation": 1, "BDD Test": 1, "Scripted test AI": 5, "Detail page": 2},
        (0, 2, 'Insert "Manuel" in the username field', '"Manuel" appears in the usernam field'),
    ),
    "sheets/qtest_export.csv": (
        {"Manual Login": 3, "Scenario test case": 1, "Performance test": 2, "Manual login (import": 4},
        (2, 2, "Performance step 2 definition", "Performance step 2 expected result"),
    ),
    "sheets/xray_import_from_testrail.csv": (
        {"Test Case Steps (Text)": 1, "Manual Test Case (Steps)": 5},
        (1, 1, "Login with user *%User1*", "Application redirects you to the main page in a logged in state"),
    ),
    "sheets/testrail_export.xml": (
        {"Test Case Steps (Text)": 1, "Manual Test Case (Steps)": 5},
        (1, 2, "First step description\nTest data: Additional step description", "Expected result for the first step"),
    ),
    "sheets/zephyr_scale_export.xml": (
        {
            "Zephyr third test case (BDD) (invalid, mode)": 1,
            "Zephyr third test case (BDD) (demo, invalid)": 1,
            "Zephyr third test case (BDD) (invalid, invalid)": 1,
            "Zephyr second test case (Plain text)": 1,
            "Zephyr Scale Test Case (Steps)": 2,
        },
        (1, 1, 'user "demo" logs in with password "invalid"', "error page should be open"),
    ),
    "sheets/zephyr_squad_export.xlsx": (
        {"My second Test Zephyr Squad (Detail)": 2, "My first Zephyr Squad Test (Lite)": 3},
        (
            1,
            1,
            "First step of Zephyr Squad first test\nTest data: Test Data of Zephyr Squad first test",
            "Test Result of Zephyr Squad first test",
        ),
    ),
    "xmind/testlink_v1.xmind": (
        [
            ("test case 1", 2),
            ("test case 2", 2),
            ("test case 3", 3),
            ("test case title for apple 1", 3),
            ("my test case 1", 3),
            ("my test case 1", 1),
            ("my test case 2", 1),
        ],
        (4, 3, "step 3 action", "step 3 expected"),
    ),
    "xmind/testlink_zen_v1.xmind": ({"test case 1": 3, "test case 3": 1}, (0, 3, "step 3", "expected")),
    "xmind/xmind2testcase_demo.xmind": (
        {"测试用例1": 2, "测试用例2": 4, "测试步骤2": 2, "测试用例3": 1},
        (0, 2, "测试步骤2", "预期结果2"),
    ),
}


def test_every_file_is_listed(corpus):
    assert {path.relative_to(corpus / "cases").as_posix() for path in corpus.glob("cases/*/*")} == set(FILES)


@pytest.mark.parametrize("name", FILES)
def test_titles_step_counts_and_a_step(corpus, name):
    listed, (position, number, do, expect) = FILES[name]
    listed = list(listed.items()) if isinstance(listed, dict) else listed
    cases = read_plan([corpus / "cases" / name]).cases
    assert [
        (case.title[: len(title)], len(case.steps)) for case, (title, _) in zip(cases, listed, strict=True)
    ] == listed
    step = cases[position].steps[number - 1]
    assert (step.do, step.expect) == (do, expect)
    assert all(case.line > 0 for case in cases)


@pytest.mark.parametrize(
    ("name", "position", "id", "precondition", "tag"),
    [
        ("markdown/mattermost_MM-T3890.md", 0, "MM-T3890", "Logged in on the mobile app", "priority:Normal"),
        ("sheets/qtest_export.csv", 0, "2", "Manual Precondition", "test-priority:4"),
        ("sheets/testrail_export.xml", 1, "C22475", "Manual Test Case (Steps) Precondition", "section:Regression"),
        ("xmind/testlink_v1.xmind", 2, "test-case-3", "given something", "section:demo suite"),
        ("gherkin/owncloud_android_copy.feature", 9, "copy-a-folder-to-itself", "user Alice is logged", "copy"),
    ],
)
def test_ids_preconditions_and_tags(corpus, name, position, id, precondition, tag):
    case = read_plan([corpus / "cases" / name]).cases[position]
    assert (case.id, case.preconditions[0]) == (id, precondition)
    assert tag in case.tags


def test_what_is_left_out_is_named(corpus):
    plan = read_plan([corpus / "cases"])
    assert len({case.id for case in plan.cases}) == len(plan.cases)
    for words in ("practitest_export.csv:38: “API Test” has no steps", "“! ignore me” is switched off", "“free topic"):
        assert any(words in line for line in plan.left_out)
