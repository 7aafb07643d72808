"""The brief for whoever changes the code next."""

import json
from pathlib import Path

from markdown_it import MarkdownIt
from phones import run
from PIL import Image
from support import twinrun, write

from twinrun.demo.phones import running


def compared(**pairs):
    for name, pair in pairs.items():
        for folder, value in zip(("old", "new"), pair, strict=False):
            write(f"{folder}/{name}.json", json.dumps(value))
    return twinrun("compare", "old", "new", "--json")


def test_gaps_are_ranked_with_their_values_and_the_command(monkeypatch):
    monkeypatch.setattr("sys.argv", ["twinrun", "compare", "old", "new"])
    tax = {"tax": 1}, {"tax": 2}
    compared(a=[{"lost": 1}], b=({"name": "A"}, {"name": "B"}), c=tax, d=tax)
    monkeypatch.setattr("sys.argv", ["twinrun", "regrade"])
    twinrun("regrade")
    brief = twinrun("brief", "--json").json
    told = [
        (gap["kind"], gap["element"], gap["expected"], gap["seen"], gap["occurrences"]) for gap in brief["findings"]
    ]
    assert told == [
        ("divergence", "$.tax", "1", "2", 2),
        ("divergence", "$.name", '"A"', '"B"', 1),
        ("blocked", "", "", "", 1),
    ]
    assert (brief["run"], brief["passed"], brief["command"]) == (2, False, "twinrun compare old new")
    text = twinrun("brief", 1, "--limit", 1).out
    assert "- **Element:** `$.tax`\n- **Expected:** `1`\n- **Seen:** `2`" in text
    assert "2 more gaps" in text and "$.name" not in text and "`twinrun compare old new`" in text
    assert "there is no run 9" in twinrun("brief", 9).err


def test_accepted_findings_are_left_out_and_a_clean_run_says_so():
    [finding] = compared(a=({"n": 1}, {"n": 2})).findings
    assert twinrun("triage", finding["id"], "expected", "--note", "by design").code == 0
    compared()
    assert "Left out: 1 finding" in twinrun("brief").out
    compared(a=({"n": 1}, {"n": 1}))
    assert "There is nothing to fix." in twinrun("brief").out


def test_the_apps_text_stays_text():
    text = "`` <img src=x> [a](http://x.test)\n# Heading \x1b[31m"
    compared(a=({text: "a"}, {text: text}))
    out = twinrun("brief").out
    html = MarkdownIt().render(out)
    assert "&lt;img src=x&gt;" in html and "<img" not in html and "<a " not in html
    assert html.count("<h1>") == 1 and "\x1b" not in out


def test_a_gap_on_screen_has_its_pictures_and_with_a_model_a_fix(monkeypatch):
    with running(defects={"android": {"wrong_label"}}, latency=0) as phones:
        run(phones, 'Tap "Rain Jacket"')
    [gap] = twinrun("brief", "--json").json["findings"]
    assert (gap["expected"], gap["seen"], gap["suggested_fix"]) == ("Quantity", "Amount", "")
    assert {(image["side"], image["view"]) for image in gap["images"]} == {
        (side, view) for side in ("ios", "android") for view in ("screen", "close-up")
    }
    for image in gap["images"]:
        with Image.open(image["path"]) as picture:
            assert picture.width > 50
    assert f"`{gap['images'][0]['path']}`" in twinrun("brief").out

    asked = []

    def suggest_fix(self, title, detail, images):
        asked.append((title, "Amount" in detail, len(images)))
        return "Round <b>after</b> adding."

    monkeypatch.setattr("twinrun.collector.claude.session.Claude.suggest_fix", suggest_fix)
    write("twinrun.toml", Path("twinrun.toml").read_text() + "\n[model]\n")
    assert "Round &lt;b&gt;after&lt;/b&gt; adding." in MarkdownIt().render(twinrun("brief").out)
    assert asked == [(gap["title"], True, 2)]
