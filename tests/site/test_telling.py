"""What the pages, tickets and files say of a finding."""

import json
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import etree, html
from pages import run_on
from stores import blocked, diverging, failing, judged, only_on_ios, opening, passing, record
from support import twinrun, write

from twinrun.cli.reporting import report
from twinrun.collector.config.settings import load_config
from twinrun.collector.results.findings import finding_id
from twinrun.site.addresses import case_page, finding_page
from twinrun.store.database import Store
from twinrun.store.records import Action, Case, Side

OUT = Path("twinrun-report")
TOTAL = finding_id("shop", "screen", "Total")
SAME = ("$29.99", "$29.99")


def words(page, path="//main"):
    return " ".join(" ".join(part.text_content() for part in html.parse(OUT / page).xpath(path)).split())


def ticket(finding=TOTAL):
    return twinrun("share", finding, "--markdown").out


def junit():
    return etree.parse(OUT / "junit.xml")


def test_the_overview_opens_with_the_verdict_and_the_sides_at_fault():
    judged(("Cart", [diverging("Price"), failing("Total", "ios", do="Sort")]))
    assert words("index.html").startswith(
        "Failed 2 differences between iOS and Android. At fault: iOS in 1. Not known in 1."
    )
    row = words("runs/1.html", "//tbody/tr")
    assert "on Android (iOS at fault) Step 1: Price is" in row and "(side not known) diverged failed differs" in row


def test_a_first_run_names_no_side_without_evidence():
    judged(("Cart", [diverging("Price")]))
    assert "iOS and Android. Which side is at fault is not known. This is the first run" in words("index.html")


def test_a_side_that_changed_is_shown_before_and_after():
    judged(("Cart", [passing(texts=SAME)]))
    judged(("Cart", [diverging("Total")]))
    assert "Android is at fault: it changed since the last run in which the two agreed." in words(finding_page(TOTAL))
    change = html.parse(OUT / finding_page(TOTAL)).xpath("//*[@class='change']")[0]
    assert change.xpath(".//figcaption/b/text()") == ["Before, in run 1", "After, in run 2"]
    assert len(set(change.xpath(".//@data-full"))) == 2 and "diverged passed at fault" in words("runs/2.html")


def test_a_skipped_step_is_not_a_pass(capsys):
    assert judged(("Allow", [only_on_ios()]), as_json=True) == 0
    assert json.loads(capsys.readouterr().out)["steps"][0]["sides"]["android"]["status"] == "skipped"
    assert "passed passed skipped" in words("runs/1.html") and "Androidskipped" in words(case_page(1, "Allow"))


def test_a_real_run_skips_the_side_that_a_step_is_not_for(chromium):
    write("cases/a.yaml", "title: A\nsteps:\n  - {do: 'Tap \"Go\"', only: left}\n")
    ran = run_on(left="<button>Go</button>", right="<button>Go</button>")
    assert (ran.code, ran.statuses("left"), ran.statuses("right")) == (0, ["pass"], ["skipped"])


def test_the_opening_screen_belongs_to_the_case(capsys):
    first = opening(diverging("Total"))
    first.differences[0].place = "Home"
    first.checks[-1].data = {"set_aside": [{"side": "ios", "what": "“Back”", "why": "the platform's navigation"}]}
    assert judged(("Cart", [first, passing()]), as_json=True) == 1
    document, id = json.loads(capsys.readouterr().out), finding_id("shop", "screen", "Total", "Home")
    assert [step["twin"] for step in document["steps"]] == ["same"] and document["findings"][0]["place"] == "Home"
    assert (document["cases"][0]["opening"], document["cases"][0]["findings"]) == ("diverged", [id])
    assert junit().findtext(".//failure").startswith("Opening screen: Start the app")
    events = [json.loads(line) for line in (OUT / "events.jsonl").read_text().splitlines()]
    assert [(e["phase"], e["findings"]) for e in events if e["event"] == "step"] == [("launch", [id]), ("step", [])]
    assert "Cart, opening screen, on Home" in ticket(id) and "\n\n1. Start the app\n\n" in ticket(id)
    assert "Opening screen: Total" in words("runs/1.html") and "On Home" in words("index.html")
    assert "iOS “Back” the platform's navigation" in words(
        case_page(1, "Cart"), "//*[@id='launch']//details[not(@open)]"
    )


def way(last):
    given, reworded, prose = passing("Sign in"), passing('Tap "Done"'), passing("Pick {item}")
    given.phase = "precondition"
    reworded.evidence["android"].do = 'Tap "OK"'
    for evidence in prose.evidence.values():
        evidence.variables, evidence.actions = {"item": "Tent"}, [Action("tap", '"Dome Tent"', decided_by="model")]
    judged(("Cart", [given, only_on_ios(), reworded, prose, last]))
    return ticket().split("**Steps to reproduce")[1].split("**Seen on")[0].replace("\n\n", "\n").splitlines()


def test_steps_to_reproduce_are_those_of_the_side_at_fault():
    assert way(failing("Total")) == [
        " on Android**",
        "Beforehand: Sign in",
        '1. Tap "OK"',
        '2. Pick Tent (tap "Dome Tent")',
        "3. Tap it",
    ]
    assert words(finding_page(TOTAL), "//ol[@class='path']//p") == 'Tap "OK" Pick Tent Done as: tap "Dome Tent" Tap it'


def test_steps_to_reproduce_name_each_side_where_the_fault_is_not_known():
    assert way(diverging("Total"))[2:4] == ["1. On iOS: Allow tracking", '2. On iOS: Tap "Done" · On Android: Tap "OK"']


def test_long_values_are_cut_where_they_differ():
    judged(("Cart", [diverging("Total", values=[f"{'terms ' * 200}{days} days" for days in (30, 14)])]))
    for text in (words("index.html", "//figcaption"), words(finding_page(TOTAL), "//figcaption"), ticket()):
        assert "30 days" in text and "14 days" in text


def test_a_findings_words_follow_its_history():
    for step in (diverging("Total"), passing()):
        judged(("Cart", [step]))
    assert "Difference, major, fixed, in" in ticket() and "major, fixed" in words(finding_page(TOTAL), "//pre")
    for _ in range(2):
        judged(("Cart", [diverging("Total", "Tax")]))
    twinrun("triage", finding_id("shop", "screen", "Tax"), "expected")
    twinrun("site")
    assert "since run 3" in words("index.html", "//article") and "since run 1" not in words("index.html")
    judged(("Cart", [diverging("Total", "Tax", "Tip")]))
    assert "1 new, 1 still open and 1 accepted." in words("index.html")


def test_a_quarantined_failure_is_labelled_and_not_counted():
    judged(("Good", [diverging("Tax")]), (Case("q", "Q", mark="quarantined"), [failing("Total")]))
    assert "1 difference between" in words("index.html") and "Total" not in words("index.html", "//article")
    assert "Quarantined: does not fail a run" in words("index.html", "//li")


def test_a_passing_rerun_names_what_is_still_open(capsys):
    judged(("Cart", [diverging("Total")]), ("Good", [passing()]))
    assert judged(("Good", [passing()])) == 0
    shared = html.parse(twinrun("share", "--json").json["file"])
    for text in (capsys.readouterr().out, twinrun("share", "--markdown").out, shared.xpath("string(//h1)")):
        assert "The case passed. 1 finding from an earlier run is still open." in text
    assert shared.xpath("//article[@class='evidence']/@id") == [TOTAL]


def test_a_decision_leaves_alone_the_runs_before_its_finding_was_last_seen():
    judged(("Cart", [diverging("Total")]), ("Old", [diverging("Old")]))
    judged(("Cart", [diverging("Total")]))
    twinrun("triage", TOTAL, "expected")
    twinrun("site")
    assert [html.parse(OUT / f"runs/{run}.html").xpath("//tr/@data-row")[0] for run in (1, 2)] == [
        "diverged",
        "accepted",
    ]


def test_a_store_far_from_its_project_keeps_its_decisions():
    record(("Cart", [diverging("Total")]), settings={"config": "elsewhere/twinrun.toml"})
    twinrun("triage", TOTAL, "expected")
    Path("triage.toml").unlink()
    assert twinrun("share", "--markdown").out.startswith("## ✅")
    write("twinrun.toml", "")
    assert twinrun("share", "--markdown").out.startswith("## ❌")


def test_site_brings_back_no_result_of_an_earlier_run():
    judged(("Good", [passing()]))
    assert twinrun("run").code == 2
    assert twinrun("site").code == 0 and not (OUT / "junit.xml").exists()


@pytest.mark.parametrize(
    ("address", "title", "body", "begins"),
    [
        ("https://github.com/example/shop/issues/new?labels=qa", "title", "body", "### Total"),
        ("https://git.example/shop/-/issues/new?labels=qa", "issue[title]", "issue[description]", "### Total"),
        ("https://jira.example/secure/CreateIssueDetails!init.jspa?labels=qa", "summary", "description", "h3. Total"),
    ],
)
def test_a_ticket_opens_filled_in(address, title, body, begins):
    record(("Cart", [*(passing(f"Tap {'ü&' * 50} {n}") for n in range(30)), diverging("Total")]))
    write("twinrun.toml", f'[site]\ntickets = "{address}"')
    assert twinrun("site").code == 0
    [link] = html.parse(OUT / finding_page(TOTAL)).xpath("//*[@class='ticket']/a/@href")
    fields = {name: value for name, [value] in parse_qs(urlsplit(link).query).items()}
    assert link.startswith(address) and len(link) < 8000 and fields.keys() == {"labels", title, body}
    assert fields[title] == "Total is $29.99 on iOS and $24.99 on Android" and fields[body].startswith(begins)


def test_an_unknown_tracker_is_refused():
    record(("Cart", [passing()]))
    write("twinrun.toml", '[site]\ntickets = "https://github.com/example/shop"')
    assert "ends in /issues/new" in twinrun("site").err


def test_junit_carries_the_ids_of_testrail_and_xray():
    judged(*((Case(key, key), [passing()]) for key in ("C123", "SHOP-7@web", "sign-in-2")))
    ids = [[(one.get("name"), one.get("value")) for one in test.iter("property")] for test in junit().iter("testcase")]
    assert ids == [[("test_id", "C123")], [("test_key", "SHOP-7")], []]


def test_the_pack_names_owners_to_notify_by():
    write("twinrun.toml", 'pack = "pack"')
    write("pack/pack.yaml", "owners:\n  Search: {tags: [smoke]}\n  Payments: {screens: ['check*']}")
    step = diverging("Total", "Tax")
    step.differences[0].place = "Checkout"
    run = record((Case("a", "A", tags=["smoke"]), [step]), ("B", [diverging("Logo")]))
    with Store(Path("twinrun.db")) as store:
        report(store, [run], load_config(Path("twinrun.toml")), OUT, as_json=False)
    assert html.parse(OUT / "index.html").xpath("//@data-owner") == ["Payments", "Search"]
    message = twinrun("notify", "--owner", "payments", "--dry-run").out
    assert "Owner: Payments" in message and "Tax" not in message and "Logo" not in message
    assert "no new finding for Nobody" in twinrun("notify", "--owner", "Nobody", "--dry-run").out


def test_advice_shows_code_and_no_backticks():
    judged(("Cart", [blocked("device_error")]))
    assert "twinrun doctor" in words("index.html", "//*[@class='todo']/code")
    assert all("`" not in words(page, "//p") for page in ("index.html", case_page(1, "Cart")))
    assert "with `twinrun doctor`, and" in twinrun("share", "--markdown").out


def test_a_golden_table_says_how_many_rows_it_leaves_out():
    write("sums.jsonl", '{"input": 1, "expected": 2}\n' * 51)
    assert twinrun("golden", "sums.jsonl", "--against", "sed s/.*/3/").code == 1
    assert "The first 20 of 51 rows." in words(next(OUT.glob("findings/*")).relative_to(OUT))


def test_a_regrade_points_at_the_run_that_it_judged_and_shows_its_flips():
    write("left.json", '{"total": 1}')
    write("right.json", '{"total": 2}')
    [found] = twinrun("compare", "left.json", "right.json", "--json").findings
    with Store(Path("twinrun.db")) as store:
        store.update("runs", 1, command="twinrun compare left.json right.json")
        store.rows("update checks set status = 'pass'")  # as an earlier release might have judged it
        store.rows("update differences set kind = 'expected'")
    assert twinrun("regrade").code == 1
    page = words(finding_page(found["id"]))
    assert "twinrun compare left.json right.json" in page and "seen in comparison 1, by re-grade 2" in page
    for text in (words("index.html"), words("runs/2.html"), twinrun("share", "--markdown").out):
        assert "Verdicts that changed" in text and "expected → diverged" in text


def test_the_brief_says_when_the_original_is_at_fault():
    step = diverging("Total", values=("$24.99", "$29.99"))
    sides = [Side("ios"), Side("android")]
    record(("Cart", [passing(texts=SAME)]), kind="compare", sides=sides)
    record(("Cart", [step]), kind="compare", sides=sides)
    [gap] = twinrun("brief", "--json").findings
    assert (gap["at_fault"], gap["expected"], gap["seen"]) == ("ios", "$29.99", "$24.99")
    assert "That side is the original, so do not change the port to match it." in twinrun("brief").out
