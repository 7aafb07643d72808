"""The exit code, the JSON document, JUnit, events, Markdown and the terminal all tell the same story."""

import json
from pathlib import Path

import pytest
from lxml import etree
from markdown_it import MarkdownIt
from stores import HOSTILE, blocked, diverging, judged, passing, record, with_every_view
from support import write

from twinrun.cli.reporting import clear_results, progress, report
from twinrun.collector.config.settings import Config
from twinrun.store.database import Store
from twinrun.store.errors import InputError
from twinrun.store.records import Action, Case, ModelCall

OUT = Path("twinrun-report")


def verdicts():
    """What JUnit says of each test."""
    return {test.get("name"): [child.tag for child in test] for test in etree.parse(OUT / "junit.xml").iter("testcase")}


def events():
    return [json.loads(line) for line in (OUT / "events.jsonl").read_text().splitlines()]


def every_state():
    return judged(
        ("Good", [passing()]),
        ("Flaky", [diverging("Badge")], [passing()]),
        ("Cart", [passing(), diverging("Total")]),
        ("Unsure", [diverging("Logo", kind="review")]),
        ("Stuck", [blocked()]),
        (Case("short", "Short", 3, position=5), [passing()]),
        (Case("hand", "By hand", mark="manual", position=6), [passing()]),
        (Case("twin", "Good", position=7), [diverging("Total")]),
        (HOSTILE, [with_every_view(HOSTILE)]),
        more=[Case("far", "Far", elsewhere=True, position=9)],
        as_json=True,
        app=HOSTILE,
    )


def test_every_report_counts_cases_alike(capsys):
    assert every_state() == 1
    out, err = capsys.readouterr()
    document = json.loads(out)
    counts = {"diverged": 3, "blocked": 1, "review": 1, "unfinished": 1, "pass": 1, "flaky": 1, "manual": 1}
    assert document["runs"][0]["cases"] == events()[-1]["cases"] == counts
    assert "3 diverged, 1 blocked, 1 to review, 1 unfinished, 1 passed, 1 flaky, 1 manual" in err
    assert err.endswith(f"Report: {OUT / 'index.html'}\n") and "\x1b" not in err
    assert list(verdicts().items())[:8] == [
        ("Good", []),
        ("Flaky", ["flakyFailure"]),
        ("Cart", ["failure"]),
        ("Unsure", ["failure"]),
        ("Stuck", ["error"]),
        ("Short", ["error"]),
        ("By hand", ["skipped"]),
        ("Good (2)", ["failure"]),
    ]
    short = [step["sides"]["ios"]["reason"] for step in document["steps"] if step["case"] == "Short"]
    assert short == [None, "not_reached", "not_reached"]
    assert [(f["kind"], f["occurrences"]) for f in document["findings"]] == [
        ("divergence", 2),
        ("divergence", 1),
        ("review", 1),
        ("blocked", 1),
    ]
    assert document["model"] == {"calls": 0, "cost_usd": 0}
    assert [e["attempt"] for e in events() if e["event"] == "step" and e["case"] == "Flaky"] == [1, 2]


def test_junit_fits_the_schema(corpus):
    every_state()
    etree.XMLSchema(file=str(corpus / "schemas" / "junit-10.xsd")).assertValid(etree.parse(OUT / "junit.xml"))


def test_an_interrupted_run_is_no_pass_though_every_case_passed():
    assert judged(("Good", [passing()]), stop=True) == 1
    assert verdicts() == {"Good": [], "Run 1 as a whole": ["error"]}
    assert events()[-1]["passed"] is False
    assert "Incomplete: 1 of 1 case passed." in (OUT / "index.html").read_text()


def test_marked_cases_neither_fail_a_run_nor_pass_it():
    quarantined = Case("q", "Q", mark="quarantined")
    assert judged(("Good", [passing()]), (quarantined, [diverging("Total")])) == 0
    assert judged((quarantined, [passing()])) == 1
    assert judged((quarantined, [passing()]), more=[Case("far", "Far", elsewhere=True)], shard="1/2") == 0


def test_a_run_that_dies_leaves_no_green_result():
    judged(("Good", [passing()]))
    clear_results(OUT)
    assert not (OUT / "junit.xml").exists() and not (OUT / "events.jsonl").exists()
    assert "out of date" in (OUT / "index.html").read_text()
    judged(("Good", [passing()]))
    assert "out of date" not in (OUT / "index.html").read_text()


def test_someone_elses_home_page_is_refused_before_the_run():
    mine = write(OUT / "index.html", "<h1>Mine</h1>"), write(OUT / "junit.xml", "mine")
    with pytest.raises(InputError, match="will not replace"):
        clear_results(OUT)
    assert [path.read_text() for path in mine] == ["<h1>Mine</h1>", "mine"]


def test_several_apps_give_one_document(capsys):
    runs = [record(("Cart", [diverging("Total")])), record(("Cart", [passing()]), app="bank")]
    with Store(Path("twinrun.db")) as store:
        assert report(store, runs, Config(), OUT, as_json=True, extra={"more": 1}) == 1
    document = json.loads(capsys.readouterr().out)
    assert (document["run"], document["more"], [step["twin"] for step in document["steps"]]) == (
        2,
        1,
        ["diverged", "same"],
    )


@pytest.mark.parametrize(("price", "told"), [(0.25, "2 model calls, $0.50"), (None, "2 model calls, price unknown")])
def test_cost_and_working_are_printed(capsys, price, told):
    step = with_every_view()
    step.calls = [ModelCall("verifier", "m", cost_usd=0.25), ModelCall("verifier", "m", cost_usd=price)]
    judged(("Cart", [step]))
    out = capsys.readouterr().out
    assert told in out and "  3 × 9.99 = 29.97\n" in out


def test_weak_and_relearned_passes_are_pointed_out(capsys):
    weak, learned = passing(), passing()
    weak.checks[0].data = {"weak": True, "remarks": ["Weak check: it would pass anyway."]}
    learned.evidence["ios"].actions = [Action("relearn", text="The button has moved.")]
    assert judged(("Cart", [weak, learned])) == 0
    assert (
        "Cart, step 1: Weak check: it would pass anyway.\nCart, step 2: The button has moved.\n"
        in capsys.readouterr().out
    )
    for page in (OUT / "runs/1.html", *OUT.glob("cases/*")):
        assert ">weak check<" in page.read_text() and ">re-learned<" in page.read_text()


def test_progress_stays_short_and_still_tells_a_late_finding(capsys):
    listener, case, good, bad = progress(False), Case("c", "Many"), passing(), diverging("Total")
    bad.differences[0].finding = "f-1"
    for step in [good] * 5000 + [bad] * 5000:
        listener(case, step)
    out = capsys.readouterr().out
    assert out.count("\n") < 120 and out.count("Total is $29.99") == 1


def test_the_job_summary_keeps_text_as_text(monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(write("summary.md", "Earlier.\n\n")))
    text = "# <b>x</b> [a](http://e) ![i](x) *a* _b_ `c` &lt; | \\\n1. @everyone"
    judged((text, [with_every_view(text)]), notes=[text], app=text)
    summary = Path("summary.md").read_text()
    assert summary.startswith("Earlier.\n\n## ❌") and "@everyone" not in summary
    page = etree.HTML(MarkdownIt().render(summary))
    assert {e.tag for e in page.iter()} == {"html", "body", "p", "h2", "h3", "ul", "li", "strong", "code", "blockquote"}
    assert page.xpath("string(.//blockquote/p)").replace("\u2060", "") == text.replace("\n", " ").replace("`", "")
