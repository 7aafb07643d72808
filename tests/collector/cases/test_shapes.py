"""The ways that people write a case down, and the mistakes that would otherwise lose a step or a check."""

import random
from textwrap import dedent

import pytest
from support import write

from twinrun.collector.cases.loader import read_plan
from twinrun.collector.cases.plan import PlannedStep
from twinrun.store.errors import InputError


def plan_of(name, text, fields=None):
    return read_plan([write(name, dedent(text).lstrip("\n"))], fields)


def words(case):
    return [(step.do, step.expect) for step in case.steps]


TWO_STEPS = {
    "a-house.md": '# T\n1. Tap "A"\n   - Expect: "B" is shown\n2. Tap "C"\n   - Expect: "D" is shown',
    "two-spaces.md": 'T\n=\n1. Tap "A"\n  - Expect: "B" is shown\n2. Tap "C"\n- Expected: "D" is shown',
    "tabs.md": '# T\n1) Tap "A"\n\t* **Expect:** "B" is shown\n1) Tap "C"\n\t+ _Expected result_: "D" is shown',
    "bullets.md": '# T\n- [ ] Tap "A"\n- Expect "B" is shown\n- Tap "C"\n- Expect: "D" is shown',
    "unlabelled.md": '# T\n1. Tap "A"\n   - "B" is shown\n2. Tap "C"\n\n> "D" is shown',
    "inline.md": '# T\n1. Tap "A" → "B" is shown\n2. Tap "C" (Expected: "D" is shown)',
    "wrapped.md": '# T\n1. Tap "A"\n   Expect: "B"\n   is shown\n2. Tap "C"\nExpected:\n"D" is shown',
    "pairs.md": '# T\n1. **Action:** Tap "A"\n   **Expected:** "B" is shown\n2. **Action:** Tap "C"\n'
    '   **Then:** "D" is shown',
    "headings.md": '# T\n## Step 1: The start\nTap "A"\n### Expected\n"B" is shown\n## Step 2: Tap "C"\n'
    'Expected: "D" is shown',
    "nested.md": '# T\n- **Steps:**\n  1. Tap "A"\n  2. Tap "C"\n- **Expected:**\n  1. "B" is shown\n  2. "D" is shown',
    "named.md": '# T\nSteps:\n1. Tap "A"\n2. Tap "C"\n\nExpected results:\n1. "B" is shown\n2. "D" is shown\n'
    "\nActual: fine",
    "aside.md": '# T\n## Steps\n1. Tap "A"\n2. Tap "C"\n## Device\nAny\n## Expected\n1. "B" is shown\n2. "D" is shown',
    "noted.md": '# T\n1. Tap "A"\n   - Note: slow\n   - Expect: "B" is shown\n2. Tap "C"\n   - Result: "D" is shown',
    "closing.md": '# T\n1. Tap "A"\n   - Note: also check that "B" is shown\n2. Tap "C"\n\n'
    'Finally, verify that "D" is shown',
    "form.md": '|Field|Value|\n|-|-|\n|Title|T|\n|Steps|1. Tap "A"<br>2. Tap "C"|\n'
    '|Expected|1. "B" is shown 2. "D" is shown|',
    "spoken.md": '# T\n- **When** Tap "A"\n- **Then** "B" is shown\n- **When** Tap "C"\n- **Then** "D" is shown',
    "german.txt": '# T\nSchritte:\n1. Tap "A"\n2. Tap "C"\n\nErwartetes Ergebnis:\n1. "B" is shown\n2. "D" is shown',
    "block.yaml": 'name: T\nsteps: |\n  1. Tap "A"\n  2. Tap "C"\nexpected: |\n  1. "B" is shown\n  2. "D" is shown',
    "keyed.yaml": 'tests:\n  T:\n    - {when: Tap "A", then: \'"B" is shown\'}\n    - Tap "C" -> "D" is shown',
    "merged.yaml": "x: &x {expect: '\"D\" is shown'}\ntitle: T\n"
    'steps: [{do: Tap "A", verify: \'"B" is shown\'}, {<<: *x, do: Tap "C"}]',
    "wide.csv": 'Title,Step 1,Expected 1,Step 2,Expected 2\nT,Tap "A","""B"" is shown",Tap "C","""D"" is shown"',
    "azure.csv": "ID,Title,Test Step,Step Action,Step Expected,Result\n5,T\n"
    ',,1,Tap "A","""B"" is shown",Pass\n,,2,Tap "C","""D"" is shown"',
    "form.csv": 'Title,T\n\nStep,Description,Expected\n1,Tap "A","""B"" is shown"\n2,Tap "C","""D"" is shown"',
    "rich.csv": "Name,Steps,Expected\nT,<ol><li>Tap &quot;A&quot;</li><li>Tap &quot;C&quot;</li></ol>,"
    "1. &quot;B&quot; is shown<br>2. &quot;D&quot; is shown",
    "jira.csv": "Summary,Custom field (Manual Test Steps)\n"
    'T,"[{""fields"":{""Action"":""Tap \\""A\\"""",""Expected Result"":'
    '""\\""B\\"" is shown""}},{""fields"":{""Action"":""Tap \\""C\\"""",""Expected Result"":""\\""D\\"" is shown""}}]"',
    "chain.mm": "<map><node TEXT='T'><node TEXT='Tap \"A\"'><node TEXT='\"B\" is shown'/><node TEXT='Tap \"C\"'>"
    "<node TEXT='\"D\" is shown'/></node></node></node></map>",
    "testlink.xml": '<testcases><testcase name="T"><steps><step><actions>Tap "A"</actions><expectedresults>"B" is shown'
    '</expectedresults></step><step><actions>Tap "C"</actions><expectedresults>"D" is shown</expectedresults></step>'
    "</steps></testcase></testcases>",
}


@pytest.mark.parametrize("name", TWO_STEPS)
def test_shapes_of_one_case(name):
    [case] = read_plan([write(name, TWO_STEPS[name])]).cases
    assert (case.title, words(case)) == ("T", [('Tap "A"', '"B" is shown'), ('Tap "C"', '"D" is shown')])


@pytest.mark.parametrize(
    "text",
    [
        "# S\n## A\n{0}\n## Notes\n{0}",
        "**TC-1: A**\n\n{0}\n**TC-2: Notes**\n\n{0}",
        "**A**\n{0}\n**Notes**\n{0}",
        "**ID:** 1\n**Title:** A\n**Steps:**\n{0}\n---\n\n**ID:** 2\n**Title:** Notes\n**Steps:**\n{0}",
        "## How to run\n1. Open a terminal\n## 🧪 Test case 1 – A\n{0}\n```\nrm -r x\n```\n## Notes\n{0}",
        "1. A\n   - Steps: Tap X\n   - Expect: Y\n2. Notes\n   - Steps: Tap X\n   - Expect: Y",
        "|ID|Description|Expected|\n|-|-|-|\n|TC-1|A|Y|\n\n## TC-1 A\n{0}\n## Notes\n{0}",
    ],
)
def test_several_cases_among_prose(text):
    plan = plan_of("a.md", text.format("1. Tap X\n   - Expect: Y\n"))
    assert [(case.title, words(case)) for case in plan.cases] == [(title, [("Tap X", "Y")]) for title in ("A", "Notes")]


HOUSE = {
    "a.md": """
        ---
        id: 007
        variables: {price: 9.90}
        ---
        # Refund
        Tags: smoke, @cart
        Preconditions:
        - Sign in
        - "Cart" is shown

        1. Tap "Back"
           - iOS: Swipe right
           - Expect: "{price}" is shown
           - Expect on Android: No
        2. (iOS only) Accept the alert
        3. As admin: Tap **Refund**
        4. Expect: `12:30` is shown
           - Only: port
    """,
    "a.yaml": """
        id: 007
        title: Refund
        tags: [smoke, cart]
        variables: {price: 9.90}
        preconditions: [Sign in, '"Cart" is shown']
        steps:
          - do: Tap "Back"
            expect: '"{price}" is shown'
            ios: Swipe right
            android: {expect: No}
          - {do: Accept the alert, only: iOS}
          - {do: Tap **Refund**, as: admin}
          - {expect: "`12:30` is shown", only: [port]}
    """,
}


@pytest.mark.parametrize("name", HOUSE)
def test_everything_in_the_house_forms(name):
    [case] = plan_of(name, HOUSE[name]).cases
    assert (case.id, case.title, case.tags, case.variables) == ("007", "Refund", ["smoke", "cart"], {"price": "9.90"})
    assert case.preconditions == ["Sign in", '"Cart" is shown']
    assert case.steps == [
        PlannedStep(
            'Tap "Back"', '"{price}" is shown', (), {"ios": {"do": "Swipe right"}, "android": {"expect": "No"}}
        ),
        PlannedStep("Accept the alert", only=("ios",)),
        PlannedStep("Tap **Refund**", role="admin"),
        PlannedStep(expect="`12:30` is shown", only=("port",)),
    ]


@pytest.mark.parametrize(
    ("text", "do", "expect"),
    [
        ('Check "Remember me"', 'Check "Remember me"', ""),
        ("Check that the cart is empty", "", "Check that the cart is empty"),
        ("Login successful", "", "Login successful"),
        ("Expand the row that shows the total", "Expand the row that shows the total", ""),
        ("I tap the price shown as it appears", "I tap the price shown as it appears", ""),
        ("Search results appear", "", "Search results appear"),
        ('Wait until "A" is shown', 'Wait until "A" is shown', ""),
        ('Tap "Go" and verify "A" is shown', 'Tap "Go"', 'verify "A" is shown'),
        ('Verify "A" is shown, then tap "B"', 'Verify "A" is shown, then tap "B"', ""),
        ("Open Settings -> General", "Open Settings -> General", ""),
        ("**Result: 5** is shown", "", "**Result: 5** is shown"),
        ("As a guest: tap Go", "As a guest: tap Go", ""),
    ],
)
def test_a_step_acts_or_checks_by_its_words(text, do, expect):
    assert words(plan_of("a.md", f"# T\n1. Tap X\n2. {text}").cases[0])[1:] == [(do, expect)]


def test_lines_that_look_like_fields_stay_in_their_step():
    text = "# T\n## Steps\n1. Fill in:\n   - Name: Bob\n## Expected\n- Title: Hi\n- Status: Paid\n- iOS: Wallet"
    [step] = plan_of("a.md", text).cases[0].steps
    assert step.on("a", "android") == ("Fill in:\n- Name: Bob", "Title: Hi\nStatus: Paid")
    assert step.on("b", "ios")[1] == "Title: Hi\nStatus: Paid\nWallet"


@pytest.mark.parametrize(
    ("outline", "cases"),
    [
        ({"Log in": {"Enter a name": {"Login form": {}}, "Submit it": {"Search page": {}}}}, {"Log in": 2}),
        (
            {"Cart": {"Add one": {"Open it": {}, "Add it": {}}, "Remove one": {"Open it": {}}}},
            {"Add one": 2, "Remove one": 1},
        ),
        ({"A": {"B": {"Korb": {"Öffnen": {"Leer": {}}, "Zahlen": {"Bezahlt": {}}}}}}, {"Korb": 2}),
        ({"Pay": {"Steps": {"Open it": {}, "Pay it": {}}, "Expected": {"Paid": {}}}}, {"Pay": 2}),
    ],
)
def test_a_map_s_cases_are_found_at_any_depth(outline, cases):
    def nodes(topics):
        return "".join(f'<node TEXT="{title}">{nodes(below)}</node>' for title, below in topics.items())

    plan = plan_of("a.mm", f"<map>{nodes({'Shop': outline})}</map>")
    assert {case.title: len(case.steps) for case in plan.cases} == cases


def test_shared_preconditions_and_sections():
    text = "# S\n## Contents\n1. A\n## Preconditions\n- Sign in\n## Cart\n### A\n1. Tap X"
    [case] = plan_of("a.md", text).cases
    assert (case.preconditions, case.tags) == (["Sign in"], ["section:Cart"])


@pytest.mark.parametrize(
    ("results", "expects", "doubted"),
    [("2. X", ["", "X", ""], False), ("X", ["", "", "X"], False), ("1. X 2. Y", ["", "", "X\nY"], True)],
)
def test_results_go_to_the_steps_that_they_number(results, expects, doubted):
    plan = plan_of("a.csv", f"Title,Steps,Expected,Test data\nT,1. Tap A 2. Tap B 3. Tap C,{results},bob")
    assert words(plan.cases[0]) == list(zip(["Tap A", "Tap B", "Tap C"], expects, strict=True))
    assert (bool(plan.doubts), plan.cases[0].notes) == (doubted, "Test data: bob")


def test_other_columns_and_folders_become_tags():
    text = "Module,Title,Steps,Expected,Risk,Author\nCart,A,Tap X,Y,High,Kim\n,B,Tap X,Y,Low\nPay\n,C,Tap X,Y,Low"
    plan = plan_of("a.csv", text)
    assert [case.tags for case in plan.cases[:2]] == [["module:Cart", "risk:High"], ["module:Cart", "risk:Low"]]
    chosen = {tag: [case.title for case in plan.tagged([tag])] for tag in ("cart", "risk=low", "Pay")}
    assert chosen == {"cart": ["A", "B"], "risk=low": ["B", "C"], "Pay": ["C"]}


def test_the_config_adds_names():
    fields = {"title": ["Tapaus"], "steps": ["Vaiheet"], "expected": ["Tulos"]}
    assert words(plan_of("a.csv", "Tapaus;Vaiheet;Tulos\nT;Tap X;Y", fields).cases[0]) == [("Tap X", "Y")]
    assert words(plan_of("a.md", "# T\n1. Tap X\n   - Tulos: Y", fields).cases[0]) == [("Tap X", "Y")]
    with pytest.raises(InputError, match="`tulos` is not a field"):
        plan_of("a.md", "# T\n1. Tap X", {"tulos": ["expect"]})


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.md", "# Only a title", "a.md:1: no case was found. Looked for a heading with a list"),
        ("a.md", "# T\n1. Tap X\n```\n2. Tap Y", "a.md:3: this code block never ends"),
        ("a.md", "# T\n1. Tap X\n<!-- old\n2. Tap Y", "a.md:3: this comment never ends"),
        ("a.md", "# T\n|Step|Expected|\n|-|-|\n|Tap X|A | B is shown|", "a.md:4: this row has more cells"),
        ("a.yaml", "title: T", "a.yaml:1: this case has no steps"),
        ("a.yaml", "title: T\nsteps: 5", "a.yaml:2: “5” is not a list of steps"),
        ("a.yaml", "title: T\nsteps:\n- {}", "a.yaml:3: this step is empty"),
        (
            "a.yaml",
            "steps:\n- do: Tap X\n  expcet: Y",
            "a.yaml:3: `expcet` is not a known key of a step. Did you mean `expect`",
        ),
        ("a.yaml", "steps: [Tap X]\nexpectd: Y", "a.yaml:2: `expectd` is not a known key"),
        ("a.yaml", "steps:\n- do: Tap X\n  shell: rm x", "a.yaml:3: `shell` is not a known key"),
        ("a.yaml", "steps:\n- expect: X\n  expect: Y", "a.yaml:3: `expect` comes twice"),
        ("a.yaml", "steps:\n- expect: Order #12 is shown", "a.yaml:2: YAML drops what follows"),
        ("a.yaml", 'steps:\n- expect: "A" is shown', "a.yaml:2: this is not valid YAML"),
        ("a.yaml", "steps:\n- do: {password}", "a.yaml:2: `do` starts with a brace"),
        ("a.csv", "Title,Steps,Wanted\nT,Tap X,the cart is empty", "a.csv:1: no column holds expected results"),
        ("a.csv", "Title,Steps,Expected\nT,Tap X, then Y,Z", "a.csv:2: “Z” is beyond the last column"),
        ("a.csv", 'Title,Steps\nT,"Tap X\nU,Tap Y', "a.csv:2: this row is not valid CSV"),
        ("a.csv", "Fruit,Price\nFig,2", "it begins “Fruit,Price”"),
        (
            "a.feature",
            "Feature: F\nScenario: S\n  when I tap X\n  Then Y",
            "a.feature:2: “when I tap X” would be skipped",
        ),
        ("a.feature", "Feature: F\nScenario: S\n  When X\n  Expect Y", "a.feature:4: this is not valid Gherkin"),
        ("a.xlsx", "text", "a.xlsx: this is not an XLSX workbook"),
        ("a.xls", "text", "Save it as XLSX or CSV"),
        ("a.pdf", "text", "a.pdf: this is not a case file"),
    ],
)
def test_what_would_be_lost_is_refused(name, text, message):
    with pytest.raises(InputError) as raised:
        plan_of(name, text)
    assert message in str(raised.value)


LINES = [
    *("1. Tap {}", "2. Tap {}", "3) Tap {}", "   - Expect: {}", "Expected: {}", "**Expected result:** {}"),
    *("- Expect {}", "", "", "---", "# Case", "## Other", "### TC-1 Named", "## Steps", "**Steps:**", "## Expected"),
    *("Preconditions:", "## Notes", "Note: x", "**Priority:** High", "Actual result:", "Some prose.", "- a bullet"),
    *("**Step 2**", "Tags: a"),
]


def test_no_order_of_lines_loses_a_step_or_a_check(rounds=400):
    chance = random.Random(1)
    for _ in range(rounds):
        lines = [chance.choice(LINES).format(f'"w{number}"') for number in range(chance.randint(2, 12))]
        try:
            plan = plan_of("a.md", "# T\n" + "\n".join(lines))
        except InputError:
            continue
        actions = str([(case.preconditions, case.steps) for case in plan.cases])
        expectations = str([step.expect for case in plan.cases for step in case.steps])
        for line in (line for line in lines if '"' in line):
            kept = line[line.index('"') :] in (actions if "Tap" in line else expectations) + str(plan.left_out)
            assert kept, "\n".join([line, "is lost from", *lines])
