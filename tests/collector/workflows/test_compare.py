"""`compare` on files and folders: pairing, and failing closed."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest
import trees
from messages_server import contrast, messages, sighting
from PIL import Image
from shots import drawn
from support import twinrun, write

TRACE = [{"traceId": "a" * 16, "id": "b" * 16, "name": "get /cart", "localEndpoint": {"serviceName": "shop"}}]


def compare(*arguments):
    return twinrun("compare", *arguments, "--json")


def titles(ran):
    return [finding["title"] for finding in ran.findings]


@pytest.fixture
def folders():
    write("a/home.xml", trees.android("Welcome", "Total: $5"))
    write("a/state.json", '{"total": 5}')
    write("a/api/calls.json", json.dumps(TRACE))
    drawn("Welcome", "Total: $5").save("a/home.png")
    shutil.copytree("a", "b")
    return "a", "b"


def test_each_name_is_one_step_and_its_kind_picks_the_oracle(folders):
    ran = compare(*folders, "--require", "visual,tree", "--require", "data,trace")
    assert [(step["case"], step["twin"]) for step in ran.json["steps"]] == [
        ("api/calls", "same"),
        ("home", "same"),
        ("state", "same"),
    ]
    assert (ran.code, ran.statuses("left"), ran.statuses("right")) == (0, ["pass"] * 3, ["pass"] * 3)
    assert all(Path("twinrun-report", name).exists() for name in ("index.html", "junit.xml", "events.jsonl"))


def test_a_change_in_both_tree_and_screenshot_is_one_finding(folders):
    write("b/home.xml", trees.android("Welcome", "Total: $6"))
    drawn("Welcome", "Total: $6").save("b/home.png")
    ran = compare(*folders, "--names", "original,port")
    assert (ran.code, titles(ran)) == (1, ["Total is $5 on original and $6 on port"])


def test_regrading_flips_nothing(folders):
    write("b/state.json", '{"total": 6}')
    drawn("Welcome", "Total: $6").save("b/home.png")
    write("b/extra.xml", "")
    first, again = compare(*folders, "--require", "golden"), twinrun("regrade", "--json")
    assert first.twins == again.twins == ["same", "not_compared", "diverged", "diverged", "not_compared"]
    assert {finding["id"] for finding in first.findings} == {finding["id"] for finding in again.findings}


@pytest.mark.parametrize("name", ["home.png", "home.xml", "state.json", "api/calls.json"])
@pytest.mark.parametrize("damage", ["gone", "empty", "cut"])
def test_a_missing_or_damaged_artifact_blocks(folders, name, damage):
    path = Path("b", name)
    data = path.read_bytes()
    path.unlink() if damage == "gone" else path.write_bytes(data[: len(data) // 2 * (damage == "cut")])
    ran = compare(*folders)
    assert (ran.code, [finding["kind"] for finding in ran.findings]) == (1, ["blocked"])
    assert sorted(ran.statuses("right")) == ["missing_evidence", "pass", "pass"]


@pytest.mark.parametrize(
    "name, data",
    [
        ("x.png", b""),
        ("x.png", b"\x89PNG not really"),
        ("x.xml", b"<hierarchy/>"),
        ("x.xml", trees.android().encode()),
        ("x.json", b'{"attributes": {}, "children": []}'),
        ("x.json", b"  \n"),
    ],
)
def test_the_same_useless_file_twice_is_no_pass(name, data):
    Path(name).write_bytes(data)
    ran = compare(name, name)
    assert (ran.code, ran.twins) == (1, ["not_compared"])
    assert ran.statuses("left") == ran.statuses("right") == ["missing_evidence"]


def test_two_black_screenshots_are_no_pass():
    drawn(paper="black", clock="").save("x.png")
    ran = compare("x.png", "x.png")
    assert (ran.code, ran.statuses("left")) == (1, ["missing_evidence"])


def test_folders_of_kinds_and_the_case_of_names_do_not_matter(folders):
    Path("b/Screenshots").mkdir()
    Path("b/home.png").rename("b/Screenshots/Home.PNG")
    Path("b/home.xml").rename("b/Home.hierarchy.xml")
    write("b/.DS_Store", "x")
    write("b/notes.txt", "Taken on Tuesday")
    ran = compare(*folders)
    assert (ran.code, ran.twins) == (0, ["same"] * 3)


def test_two_files_for_one_name_are_not_guessed_between(folders):
    drawn("Something else").save("b/home.jpg")
    [finding] = compare(*folders).findings
    assert "have the same name" in finding["detail"]


@pytest.mark.parametrize("name", ["rows.csv", "receipt.txt"])
def test_a_kind_that_no_oracle_reads_passes_only_as_the_same_bytes(folders, name):
    write(f"a/{name}", "1,2")
    write(f"b/{name}", "1,2")
    assert compare(*folders).code == 0
    write(f"b/{name}", "1,3")
    assert titles(compare(*folders)) == [f"“{name}” differs, and no oracle reads its kind"]


def test_its_own_output_is_not_compared(folders, monkeypatch):
    monkeypatch.chdir("a")
    assert [compare(".", "../b").code for _ in range(2)] == [0, 0]


@pytest.mark.parametrize(
    "arguments, said",
    [
        (["a", "nowhere"], "nowhere: there is no such file or folder"),
        (["a", "b/home.png"], "one is a folder and one a file"),
        (["a", "b", "--require", "visuals"], "visuals is not an oracle"),
        (["a", "b", "--names", "x,x"], "not two different names"),
    ],
)
def test_bad_arguments_are_refused(folders, arguments, said):
    ran = compare(*arguments)
    assert ran.code == 2 and said in ran.err and not Path("twinrun.db").exists()


def test_input_past_the_limits_is_refused_before_it_is_read():
    Image.new("1", (9000, 9000)).save("huge.png")
    assert "over 60,000,000 pixels" in compare("huge.png", "huge.png").findings[0]["detail"]
    write("deep.json", '{"attributes": {"bounds": "[0,0][9,9]"}, "children": [' * 300 + "]}" * 300)
    assert "nested over 250 deep" in compare("deep.json", "deep.json").findings[0]["detail"]
    write("wide.xml", "<hierarchy>" + "<node/>" * 500_000 + "</hierarchy>")
    assert "over 200,000 nodes" in compare("wide.xml", "wide.xml").findings[0]["detail"]


# The ways in which a parity harness goes quietly green.


def swift(*children, label=""):
    def text(name, left, top):
        return f'<XCUIElementTypeStaticText label="{name}" x="{left}" y="{top}" width="60" height="30"/>'

    inside = "".join(text(*child) for child in children)
    card = f'<XCUIElementTypeOther name="card" label="{label}" x="0" y="100" width="400" height="200">{inside}'
    return trees.ios("Today", extra=f"{card}</XCUIElementTypeOther>")


def test_a_container_that_swallows_its_children_is_named_with_its_fix():
    write("swift.xml", swift(("Sleep", 0, 100), ("7h 32m", 0, 150), ("Good", 0, 200)))
    write("port.xml", swift(label="Sleep, 7h 32m, Good"))
    [finding] = compare("swift.xml", "port.xml").findings
    assert finding["title"] == (
        "The container “card” swallowed its children on right: “Sleep”, “7h 32m” and “Good” cannot be reached"
    )
    assert "accessible={true}" in twinrun("brief").out


def test_two_values_in_one_text_node_are_named_but_are_the_same_content():
    write("swift.xml", swift(("94", 0, 100), ("A", 70, 100)))
    write("port.xml", swift(("94  A", 0, 100)))
    assert titles(compare("swift.xml", "port.xml")) == ["“94” and “A” are merged into one text node on right"]
    assert titles(compare("port.xml", "swift.xml")) == ["“94 A” is split into 2 text nodes on right"]
    assert compare("swift.xml", "port.xml", "--match", "content").code == 0


def test_a_screenshot_that_landed_elsewhere_blocks(folders):
    Path("b/home.png").rename("home.png")
    ran = compare(*folders)
    assert (ran.code, titles(ran)) == (1, ["There is no screenshot of “home” on right"])


def test_a_tree_oracle_that_never_ran_blocks_although_the_pictures_agree(folders):
    for side in folders:
        Path(side, "home.xml").unlink()
    assert compare(*folders).code == 0
    ran = compare(*folders, "--require", "visual,tree")
    assert (ran.code, titles(ran)) == (1, ["The tree oracle had no input"])
    assert ran.statuses("right")[-1] == "missing_evidence"


def test_a_truth_folder_with_nothing_to_compare_blocks(folders):
    write("truth/README.md", "The captures are in nsm-3949049.")
    for right in ("b", "truth"):
        ran = compare("truth", right)
        assert (ran.code, titles(ran)) == (1, ["There is nothing to compare in truth"])
        assert ran.statuses("left") == ["missing_evidence"]


def test_with_a_model_claude_names_what_code_did_not(folders):
    picture = drawn("Welcome", "Total: $5")
    picture.paste("red", (100, 400, 300, 600))
    picture.save("b/home.png")
    assert compare(*folders, "--match", "content").code == 0
    with messages(lambda asked: contrast(asked, sighting("ae1", "be1", "A red square was added"))) as model:
        write("twinrun.toml", model.config())
        ran = compare(*folders, "--match", "content")
    assert (ran.code, ran.json["model"]["calls"]) == (1, 1)
    assert "A red square was added" in titles(ran)[0]


def test_names_that_differ_only_in_case_are_one_step(folders):
    Path("a/home.png").rename("a/Home.PNG")
    ran = compare(*folders, "--require", "visual,tree")
    assert (ran.code, len(ran.json["steps"])) == (0, 3)


def test_a_folder_against_itself_fixes_nothing():
    write("l/a.json", '{"total": 1}')
    write("r/a.json", '{"total": 2}')
    assert [twinrun("compare", *pair).code for pair in (("l", "r"), ("l", "./l"), ("r", "r"))] == [1, 0, 0]
    assert sqlite3.connect("twinrun.db").execute("select state from sightings").fetchall() == [("new",)]
