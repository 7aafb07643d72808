"""Maestro's hierarchies and output folders, written here as its source writes them."""

import json
from pathlib import Path

import pytest
import trees
from lxml import etree
from shots import compared, drawn, found
from support import twinrun, write

from twinrun.collector.screens.readers.source import read_screen

ROWS = "Sleep", ["Score", "94"], trees.button("Details")
FAILURE = 'Assertion is false: "Sleep" is visible'


def hierarchy(source):
    def node(element):
        get = element.get
        if get("bounds"):
            attributes = {name: get(name, "") for name in ("text", "resource-id", "bounds", "class", "scrollable")}
            attributes |= {name: get(name, "false") for name in ("clickable", "checked", "selected")}
            attributes |= {"accessibilityText": get("content-desc", ""), "enabled": get("enabled", "true")}
        else:
            x, y, width, height = (int(float(get(name, 0))) for name in ("x", "y", "width", "height"))
            attributes = {"accessibilityText": get("label", ""), "title": "", "value": get("value", "")}
            attributes |= {"hintText": get("placeholderValue", ""), "bounds": f"[{x},{y}][{x + width},{y + height}]"}
        return {"attributes": attributes, "children": [node(child) for child in element]}

    return {"attributes": {}, "children": [node(child) for child in etree.fromstring(source)]}


def printed(source):
    return "Running on iPhone 16\n\n" + json.dumps(hierarchy(source), indent=2, separators=(",", " : "))


def commands(*statuses, **error):
    entries = [{"status": status, "timestamp": 9 - at} for at, status in enumerate(statuses)]
    entries = [entry | {"error": error} if entry["status"] == "FAILED" else entry for entry in entries]
    return json.dumps([{"command": {"tapOnElement": {}}, "metadata": entry} for entry in entries])


def screenshot(path, text="Sleep"):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    drawn(text).save(path)


def compare():
    return twinrun("compare", "a", "b", "--json")


@pytest.mark.parametrize("source", [trees.android, trees.ios])
def test_a_hierarchy_is_the_same_screen_as_its_page_source(source):
    assert [e.text for e in read_screen(printed(source(*ROWS)).encode()).content] == ["Sleep", "Score", "94", "Details"]
    assert compared(source(*ROWS), printed(source(*ROWS))).twin == "same"
    changed = printed(source("Sleep", ["Score", "84"], ROWS[2]))
    assert found(compared(source(*ROWS), changed)) == ["Score is 94 on left and 84 on right"]


def test_swallowed_children_and_merged_texts_are_told_apart_without_types():
    def port(text):
        return found(compared(printed(trees.ios(*ROWS)), printed(trees.ios("Sleep", text, ROWS[2]))))

    assert port("Score, 94") == ["A container swallowed its children on right: “Score” and “94” cannot be reached"]
    assert port("Score 94") == ["“Score” and “94” are merged into one text node on right"]


def test_real_android_trees_survive_the_trip(corpus):
    for name in ("settings_android_top_uia2", "clock_android_alarm", "theapp_android_login"):
        source = (corpus / "screens" / "trees" / f"{name}.xml").read_bytes()
        assert found(compared(source, printed(source))) == [], name


@pytest.mark.parametrize(
    "picture, listing",
    [
        ("home.png", "commands-(sleep.yaml).json"),
        (".maestro/screenshots/home.png", ".maestro/tests/2026-03-01_101500/commands-(sleep).json"),
        ("2026-03-01_101500/sleep/takeScreenshot/home.png", "2026-03-01_101500/sleep/commands.json"),
    ],
)
def test_output_is_found_wherever_the_release_put_it(picture, listing):
    screenshot("a/home.png")
    screenshot(f"b/{picture}")
    write("a/home.xml", trees.ios("Sleep"))
    write("b/home.json", printed(trees.ios("Sleep")))
    write(f"b/{listing}", commands("COMPLETED", "SKIPPED"))
    write(Path("b", listing).with_name("manifest.json"), '{"entries": []}')
    ran = compare()
    assert (ran.code, [step["case"] for step in ran.json["steps"]]) == (0, ["home", "Flow “sleep”"])


def test_an_earlier_runs_screenshot_does_not_stand_in():
    screenshot("a/home.png")
    screenshot("b/2026-03-01_101500/home.png")
    write("b/2026-03-01_101900/commands-(sleep).json", commands("COMPLETED"))
    assert [finding["title"] for finding in compare().findings] == ["There is no screenshot of “home” on right"]


def test_flows_that_were_run_one_by_one_all_count():
    for side, text in (("a", "Sleep"), ("b", "Slept")):
        screenshot(f"{side}/2026-03-01_101500/home.png", text)
        write(f"{side}/2026-03-01_101500/commands-(sleep).json", commands("COMPLETED"))
        write(f"{side}/2026-03-01_101900/commands-(steps).json", commands("COMPLETED"))
    assert compare().twins == ["diverged", "same", "same"]


def test_a_screenshot_that_both_sides_saved_elsewhere_blocks():
    entry = {"command": {"takeScreenshotCommand": {"path": "shots/home"}}, "metadata": {"status": "COMPLETED"}}
    for side in "ab":
        write(f"{side}/commands-(sleep).json", json.dumps([entry]))
    assert compare().statuses("left") == ["missing_evidence", "pass"]
    for side in "ab":
        screenshot(f"{side}/shots/home.png")
    assert compare().code == 0


def test_a_failed_flow_is_one_divergence_whatever_the_screenshots_say():
    for side in "ab":
        screenshot(f"{side}/home.png")
    write("a/report.xml", '<testsuites><testsuite><testcase name="sleep" status="SUCCESS"/></testsuite></testsuites>')
    write(
        "b/commands-(sleep).json",
        commands("FAILED", "COMPLETED", message=FAILURE, hierarchyRoot=hierarchy(trees.ios("Oh"))),
    )
    screenshot("b/screenshot-❌-1767225600000-(sleep).png", "Oh")
    ran = compare()
    assert (ran.code, ran.twins, ran.statuses("right")) == (1, ["same", "diverged"], ["pass", "fail"])
    [finding] = ran.findings
    assert FAILURE in finding["title"]


@pytest.mark.parametrize(
    "listing, reason",
    [
        (commands("FAILED", message="Unable to launch app com.example"), "environment"),
        (commands("RUNNING", "COMPLETED"), "missing_evidence"),
        ("[]", "missing_evidence"),
        ('[{"command": ', "missing_evidence"),
    ],
)
def test_a_flow_that_did_not_run_is_blocked_and_no_bug(listing, reason):
    write("a/commands-(sleep).json", commands("COMPLETED"))
    write("b/commands-(sleep).json", listing)
    ran = compare()
    assert (ran.code, ran.twins, ran.statuses("right")) == (1, ["not_compared"], [reason])


def test_a_flow_that_failed_on_one_shard_is_not_hidden_by_its_pass_on_the_next():
    passed = '<testcase name="login"/>'
    failed = '<testcase name="login"><failure>Assertion is false</failure></testcase>'
    write("a.xml", f"<testsuites>{passed}{passed}</testsuites>")
    write("b.xml", f"<testsuites>{failed}{passed}</testsuites>")
    assert twinrun("compare", "a.xml", "b.xml", "--json").statuses("right") == ["fail"]
