"""One suite saved in each format gives one plan, and no damage to a file gives a traceback."""

import csv
import io
import json
import random
import zipfile
from html import escape
from pathlib import Path

import openpyxl
import pytest
import yaml

from twinrun.collector.cases.loader import read_plan
from twinrun.store.errors import InputError

# An id, a title, a precondition and the steps.
SUITE = [
    (
        "TC-1",
        "Remove the last item",
        "Sign in",
        [('Tap "Cart"', '"Total: $29.99" is shown'), ("Tap **Remove**", "it is empty")],
    ),
    ("TC-2", "Search, 検索 & more", "", [('Type "007; 12:30" into `Find`', ""), ("Press Enter", "“No” is shown")]),
    ("TC-3", "One step", "", [("Go back", '"Shop" is shown')]),
]


def numbered(steps, part, joint="\n"):
    return joint.join(f"{number}. {step[part]}" for number, step in enumerate(steps, 1))


def markdown(suite, body):
    return "# Shop\n\nAbout this suite.\n" + "".join(
        f"\n## {id}: {title}\n\n" + f"**Preconditions:** {given}\n\n" * bool(given) + body(steps)
        for id, title, given, steps in suite
    )


def bullets(steps):
    return "".join(
        f"{n}. {do}\n" + f"   - Expect: {expect}\n" * bool(expect) for n, (do, expect) in enumerate(steps, 1)
    )


def blocks(steps):
    return "".join(
        f"**Step {n}**\n\n{do}\n\n" + f"**Expected**\n\n{e}\n\n" * bool(e) for n, (do, e) in enumerate(steps, 1)
    )


def two_sections(steps):
    return f"### Steps\n{numbered(steps, 0)}\n\n### Expected result\n{numbered(steps, 1)}\n"


def table(rows):
    lines = ["| " + " | ".join(cell.replace("\n", "<br>") for cell in row) + " |" for row in rows]
    return "\n".join([lines[0], "|---" * len(rows[0]) + "|", *lines[1:]]) + "\n"


def row_a_case(suite):
    rows = [[id, title, given, numbered(steps, 0), numbered(steps, 1)] for id, title, given, steps in suite]
    return [["ID", "Title", "Preconditions", "Steps", "Expected Result"], *rows]


def row_a_step(suite, header=("ID", "Title", "Preconditions", "Steps (Step)", "Steps (Expected Result)"), repeat=False):
    rows = [[*(case[:3] if repeat or not n else [""] * 3), *step] for case in suite for n, step in enumerate(case[3])]
    return [list(header), *rows]


def qase(suite):
    rows = row_a_case([(*case[:3], [(f'"{do}"', f'"{e}"') for do, e in case[3]]) for case in suite])
    return [["v2.id", "title", "preconditions", "steps_actions", "steps_result"], *rows[1:]]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


def as_xlsx(rows):
    book = openpyxl.Workbook()
    for row in [["Regression suite"], [], *rows]:
        book.active.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def documents(suite, keys=("title", "steps", "do", "expect")):
    return [
        {"id": id, keys[0]: title, "preconditions": given, keys[1]: [{keys[2]: do, keys[3]: e} for do, e in steps]}
        for id, title, given, steps in suite
    ]


def gherkin(suite, words=("en", "Feature", "Scenario", "Given", "When", "Then")):
    lines = [f"# language: {words[0]}", f"{words[1]}: Shop"]
    for id, title, given, steps in suite:
        lines += [f"{words[2]}: {id} {title}", f"{words[3]} {given}" * bool(given)]
        lines += [f"{word} {text}" for step in steps for word, text in zip(words[4:], step, strict=True) if text]
    return "\n".join(lines)


def tree(suite, topic):
    cases = [
        topic(
            f"{id} {title}",
            [topic(f"Precondition: {given}", [])] * bool(given)
            + [topic(do, [topic(e, [])] * bool(e)) for do, e in steps],
        )
        for id, title, given, steps in suite
    ]
    return topic("Shop", [topic("Everything", cases)])


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def xmind_json(suite):
    return json.dumps(
        [{"rootTopic": tree(suite, lambda title, below: {"title": title, "children": {"attached": below}})}]
    )


def xmind_xml(suite):
    shape = '<topic><title>{}</title><children><topics type="attached">{}</topics></children></topic>'
    root = tree(suite, lambda title, below: shape.format(escape(title), "".join(below)))
    return f'<xmap-content xmlns="urn:xmind:xmap:xmlns:content:2.0"><sheet>{root}</sheet></xmap-content>'


def freemind(suite):
    root = tree(suite, lambda title, below: f'<node TEXT="{escape(title)}">\n{"".join(below)}</node>')
    return f"<map>{root}</map>"


def as_testrail(suite):
    step = "<step><content>{}</content><expected>{}</expected></step>"
    case = "<case><id>{}</id><title>{}</title><custom><preconds>{}</preconds>"
    case += "<steps_separated>{}</steps_separated></custom></case>"
    cases = [case.format(*map(escape, c[:3]), "".join(step.format(*map(escape, s)) for s in c[3])) for c in suite]
    return f"<suite><cases>{''.join(cases)}</cases></suite>"


ZEPHYR = (
    "Key",
    "Name",
    "Precondition",
    "Test Script (Step-by-Step) - Step",
    "Test Script (Step-by-Step) - Expected Result",
)
FORMATS = {
    "bullets.md": lambda suite: markdown(suite, bullets),
    "blocks.md": lambda suite: markdown(suite, blocks),
    "sections.md": lambda suite: markdown(suite, two_sections),
    "step-table.md": lambda suite: markdown(suite, lambda steps: table([("Action", "Expected"), *steps])),
    "case-table.md": lambda suite: table(row_a_case(suite)),
    "house.yaml": lambda suite: yaml.safe_dump_all(documents(suite), allow_unicode=True),
    "other.yml": lambda suite: yaml.safe_dump(
        {"tests": documents(suite, ("name", "testSteps", "action", "expected_result"))}
    ),
    "suite.json": lambda suite: json.dumps({"cases": documents(suite)}, indent="\t"),
    "plain.csv": lambda suite: as_csv(row_a_case(suite)),
    "semicolons.csv": lambda suite: "\ufeffsep=;\r\n" + as_csv([[], *row_a_case(suite)], delimiter=";"),
    "testrail.tsv": lambda suite: as_csv(row_a_step(suite), delimiter="\t").encode("utf-16"),
    "xray.csv": lambda suite: as_csv(row_a_step(suite, ("TCID", "Summary", "Precondition", "Action", "Result"), True)),
    "qase.csv": lambda suite: as_csv(qase(suite)),
    "zephyr.xlsx": lambda suite: as_xlsx(row_a_step(suite, ZEPHYR)),
    "plain.xlsx": lambda suite: as_xlsx(row_a_case(suite)),
    "english.feature": gherkin,
    "german.feature": lambda suite: gherkin(suite, ("de", "Funktionalität", "Szenario", "Angenommen", "Wenn", "Dann")),
    "new.xmind": lambda suite: zipped({"content.json": xmind_json(suite), "content.xml": xmind_xml([])}),
    "old.xmind": lambda suite: zipped({"content.xml": xmind_xml(suite)}),
    "free.mm": freemind,
    "testrail.xml": as_testrail,
}


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def read_back(name, content):
    Path(name).write_bytes(as_bytes(content))
    cases = read_plan([Path(name)]).cases
    return [(c.id, c.title, "".join(c.preconditions), [(s.do, s.expect) for s in c.steps]) for c in cases]


@pytest.mark.parametrize("name", FORMATS)
def test_one_suite_gives_one_plan(name):
    assert read_back(name, FORMATS[name](SUITE)) == SUITE


WORDS = [
    "Cart",
    "007",
    "9.90",
    "12:30",
    "No",
    "a: b",
    "1. x 2. y",
    "Expected: z",
    "é😀",
    "#1",
    "{n}",
    "a, b; c",
    "-> is",
    "<b>",
]


@pytest.mark.parametrize("name", FORMATS)
def test_whatever_is_quoted_survives(name):
    chance = random.Random(name)

    def quoted():
        return chance.choice(['"{}"', "**{}**", "`{}`", "“{}”"]).format(" ".join(chance.sample(WORDS, 2)))

    def steps():
        return [
            (f"Tap {quoted()}", f"{quoted()} is shown" * (chance.random() < 0.7)) for _ in range(chance.randint(1, 12))
        ]

    suite = [(f"TC-{n}", f"Case of {chance.choice(WORDS)}", chance.choice(["", "Sign in"]), steps()) for n in range(25)]
    for read, written in zip(read_back(name, FORMATS[name](suite)), suite, strict=True):
        assert read[3] == written[3]
        assert read == written


PIECES = [
    *'\n\n\t"|#:-[]{}*&!<>,;\\\0\r',
    "  - ",
    "1. ",
    "Expect:",
    "Steps:",
    "Step 1",
    "iOS:",
    "---\n",
    "```",
    "²",
    "Given ",
    "null",
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 4)):
        at, other = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
        inserted = chance.choice([chance.choice(PIECES), text[other : other + 40], ""])
        text = text[:at] + inserted + text[at + chance.choice([0, 1, 8, 60]) :]
    return text


@pytest.mark.parametrize("name", FORMATS)
def test_damage_gives_a_plan_or_a_message(name, rounds=40):
    chance, content = random.Random(name), as_bytes(FORMATS[name](SUITE))
    for _ in range(rounds // 4 if name.endswith("xlsx") else rounds):
        if content.startswith(b"PK") and chance.random() < 0.8:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                files = {member: archive.read(member).decode() for member in archive.namelist()}
            member = chance.choice([member for member in files if "content" in member or "sheet" in member])
            broken = zipped(files | {member: damaged(files[member], chance)})
        else:
            broken = damaged(content.decode("latin-1"), chance).replace("²", "Â²").encode("latin-1")
        try:
            cases = read_back(name, broken)
        except InputError as error:
            assert str(error).startswith(name)
        else:
            assert len({id for id, *_ in cases}) == len(cases) > 0
            assert all(id and title and steps for id, title, _, steps in cases)


LAUGHS = "a: &a [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"{b}: &{b} [{', '.join(['*' + a] * 10)}]\n" for a, b in zip("abcdefghi", "bcdefghij", strict=True)
)
ENTITY = '<!DOCTYPE map [<!ENTITY a "aaaa">]>'


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.yaml", LAUGHS, "5,000,000 values"),
        ("a.yaml", "[" * 100_000, "50 levels"),
        ("a.json", "[" * 100_000, "50 levels"),
        ("a.md", "# A\n1. Tap " + "x" * 10_001, "a.md:2: a text is over the limit"),
        ("a.md", "# A\n" + "1. Tap x\n" * 2001, "2,000 steps"),
        ("a.csv", "Title,Steps\na,b" + ",c" * 2000, "2,000 columns"),
        ("a.mm", "<map>" + '<node TEXT="a">' * 60 + "</node>" * 60 + "</map>", "50 levels"),
        ("a.mm", ENTITY + '<map><node TEXT="&a;"/></map>', "entities"),
        ("a.xml", (ENTITY + "<suite>&a;</suite>").encode("utf-16"), "entities"),
        ("a.xmind", zipped({"content.xml": ENTITY + "<a>&a;</a>"}), "entities"),
        ("a.xmind", zipped({"content.json": "[" * 100_000}), "not an XMind file"),
        ("a.xlsx", zipped({"xl/sharedStrings.xml": ENTITY + "<a>&a;</a>"}), "entities"),
        (
            "a.feature",
            "Feature:\nScenario Outline: a\n" + "When b\n" * 1001 + "Examples:\n" + "|c|\n" * 1001,
            "1,000,000",
        ),
    ],
    ids=lambda value: value if len(value) < 40 and isinstance(value, str) else "",
)
def test_limits(name, content, words):
    with pytest.raises(InputError, match=words):
        read_back(name, content)


@pytest.mark.parametrize("name", ["a.xlsx", "a.xmind"])
def test_an_archive_is_refused_by_its_unpacked_size(name, monkeypatch):
    monkeypatch.setattr("twinrun.collector.cases.formats.archives.MOST_UNPACKED", 1_000_000)
    with pytest.raises(InputError, match="unpacked, it is over the limit of 1 MB"):
        read_back(name, zipped({"content.xml": " " * 1_000_001}))


def test_a_file_is_refused_by_its_size():
    with Path("a.csv").open("wb") as file:
        file.truncate(50_000_001)
    with pytest.raises(InputError, match="50 MB"):
        read_plan([Path("a.csv")])


def test_a_workbook_is_read_as_it_is_shown():
    book = openpyxl.Workbook()
    for row in [["ID", "Title", "Steps", "Expected"], [7, "Price", "Tap Pay", 9.9], [8, "Share", "Tap Tip", 0.15]]:
        book.active.append(row)
    book.active["A2"].number_format, book.active["D2"].number_format = "000", '"$"#,##0.00'
    book.active["D3"].number_format = "0%"
    book.create_sheet("Totals").append(["Cases", "=COUNT(Sheet!A:A)"])
    old = book.create_sheet("Old")
    old.append(["Title", "Steps"])
    old.append(["Gone", "Tap X"])
    old.sheet_state = "hidden"
    book.save("a.xlsx")
    plan = read_plan([Path("a.xlsx")])
    assert [(case.id, case.steps[0].expect) for case in plan.cases] == [("007", "$9.90"), ("8", "15%")]
    assert [line.split(":")[0] for line in plan.left_out] == ["a.xlsx (Totals)", "a.xlsx (Old)"]
    book.active["D3"] = '=CONCAT("Tip", A3)'
    book.save("a.xlsx")
    with pytest.raises(InputError, match=r"a.xlsx:3 \(Sheet\): this case has a formula with no stored result"):
        read_plan([Path("a.xlsx")])
