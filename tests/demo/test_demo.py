"""`twinrun demo`, as a new user meets it, and the simulated phones under it."""

import json
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from phones import TOUR_OF, TOURS
from support import ROOT, twinrun, write

from twinrun.collector.screens.frames import Frame
from twinrun.collector.screens.pixels.images import picture
from twinrun.collector.screens.readers.source import read_screen
from twinrun.demo.faults import DEFECTS, VARIATIONS
from twinrun.demo.handset import Handset
from twinrun.demo.phones import running
from twinrun.store.database import Store
from twinrun.store.records import Box

LINKS = ["shop://shop", "shop://product/backpack", "shop://cart?add=mug", "shop://account", "shop://stores"]
# For each finding: words of its title, how it stands, and what the boxes hold on the side that has the defect.
FINDINGS = [
    ("Steel Bottle", "known", "android", "$14.80"),
    ("order", "new", "ios", "Pocket Compass"),
    ("Ocean", "new", "ios", "Ocean"),
    ("Total", "new", "android", "$79.00"),
    ("Cart", "returned", "ios", "Cart"),
]
BOXED = """
select boxes, tree, marks.screenshot from sightings
join marks using (difference_id)
join observations on observations.screenshot = marks.screenshot
where run_id = ? and finding_id = ? and marks.side = ? and boxed is not null
"""


def boxed_names(run, finding, side):
    with Store(Path("shop/twinrun.db")) as store:
        boxes, tree, screenshot = store.rows(BOXED, [run, finding, side])[0]
        frame = Frame(read_screen(store.read(tree)), picture(store.read(screenshot)))
    boxes = [Box(*box) for box in json.loads(boxes)]
    assert sum(box.area for box in boxes) < frame.pixels(frame.screen.window).area / 4
    return [e.name for e in frame.shown if any(box.holds(*frame.pixels(e.box).centre) for box in boxes)]


def test_each_defect_is_reported_once_on_its_element_and_a_second_run_keeps_what_was_changed():
    ran = twinrun("demo", "shop", "--json")
    assert (ran.code, len(ran.findings)) == (0, len(FINDINGS)), ran.err
    for words, state, side, name in FINDINGS:
        [finding] = [finding for finding in ran.findings if words in finding["title"]]
        assert (finding["kind"], finding["state"]) == ("divergence", state)
        assert name in boxed_names(ran.json["run"], finding["id"], side)
    assert "simulated" in Path("shop/twinrun-report/index.html").read_text()

    mine = '# Mine\n1. Tap "Cart"\n   - Expect: "Your cart is empty" is shown\n'
    edited, added = write("shop/cases/1-sort.md", mine), write("shop/notes.txt", "mine")
    again = twinrun("demo", "shop", "--json", "--no-defects")
    assert (again.code, again.findings, again.json["run"]) == (0, [], ran.json["run"] + 1)
    assert (edited.read_text(), added.read_text(), again.json["steps"][0]["case"]) == (mine, "mine", "Mine")


def test_with_no_defects_it_reports_nothing():
    ran = twinrun("demo", "--no-defects", "--json")
    assert (ran.code, ran.findings, set(ran.twins)) == (0, [], {"same"}), ran.err
    assert set(ran.statuses("ios") + ran.statuses("android")) == {"pass"}
    assert {"index.html", "junit.xml", "events.jsonl"} <= {
        p.name for p in Path("twinrun-demo/twinrun-report").iterdir()
    }


@pytest.mark.parametrize("name", ["twinrun.toml", "cases/mine.md", "twinrun.db", "twinrun-report/junit.xml"])
def test_somebody_elses_project_is_left_alone(name):
    mine = write(f"project/{name}", "mine")
    ran = twinrun("demo", "project")
    assert (ran.code, "Name a new folder" in ran.err) == (2, True)
    assert ([path for path in Path("project").rglob("*") if path.is_file()], mine.read_text()) == ([mine], "mine")


@pytest.mark.parametrize("options", [["--defect", "gremlin"], ["--defect", "web:no_toast"], ["file"]])
def test_bad_input_exits_2_and_writes_nothing(options):
    write("file", "")
    assert twinrun("demo", *options).code == 2
    assert [path.name for path in Path().iterdir()] == ["file"]


def test_every_switch_is_wired_up_and_none_is_known_outside_the_demo():
    shop = "".join(path.read_text() for path in (ROOT / "demo").glob("*.py") if path.stem not in ("faults", "example"))
    folders = ("collector", "packs", "demo/project")
    outside = [
        path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in (".py", ".yaml", ".md")
    ]
    outside = "".join(path.read_text() for path in outside)
    assert [name for name in (*DEFECTS, *VARIATIONS) if name not in shop] == []
    assert [name for name in DEFECTS if f'"{name}"' in outside] == []
    assert (TOUR_OF.keys(), set(TOUR_OF.values())) == (DEFECTS.keys(), TOURS.keys())


@pytest.mark.parametrize("platform", ["ios", "android"])
def test_what_the_tree_says_is_drawn_where_it_says(platform):
    phone = Handset(platform)
    for link in LINKS:
        phone.follow(link)
        frame = Frame(read_screen(phone.source().encode()), picture(phone.screenshot()))
        assert len(frame.shown) > 5
        assert [element.text for element in frame.screen.content if frame.place(element) == "blank"] == []
        assert bool(frame.screen.having("canvas")) == (link == "shop://stores")


def test_the_wrong_picture_changes_pixels_alone():
    seen = []
    for defects in ((), {"wrong_picture"}):
        phone = Handset("android")
        phone.install(defects)
        phone.follow("shop://product/mug")
        phone.shop.colour = "Ocean"
        seen.append((phone.source(), phone.screenshot()))
    assert (seen[0][0] == seen[1][0], seen[0][1] == seen[1][1]) == (True, False)


def test_the_api_tells_the_truth_and_is_read_only():
    get = urllib.request.build_opener(urllib.request.ProxyHandler({})).open
    with running({"ios": {"wrong_total", "wrong_digit"}}) as phones:
        phones["ios"].follow("shop://cart?add=mug,mug")
        assert json.load(get(f"{phones['ios'].api}/cart"))["total"] == 19.98
        assert json.load(get(f"{phones['ios'].api}/products/bottle"))["price"] == 14.5
        with pytest.raises(urllib.error.HTTPError):
            get(f"{phones['ios'].api}/cart", b"{}")
