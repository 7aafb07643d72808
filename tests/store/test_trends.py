"""Histories on which a named query could give a believable wrong answer."""

import csv
import io
import shutil
from typing import get_args

import pytest
from lxml import html
from stores import asked, blocked, browse, crashing, diverging, failing, only_on_ios, opening, passing, record

from twinrun.store.records import Case, Check, Reason

SAME = ("$29.99", "$29.99")


def suite(first=passing, size=4):
    return [("A", [first()]), *((name, [passing(texts=SAME)]) for name in "BCD"[: size - 1])]


def android(columns="pass_rate"):
    return [row[1:] for row in reversed(asked("pass_rate", f"side {columns}")) if row[0] == "android"]


def test_a_difference_lowers_the_rate_of_the_side_that_may_be_at_fault():
    record(*suite(lambda: passing(texts=SAME)))
    record(*suite(lambda: diverging("Total", "Tax")))
    assert asked("pass_rate", "side pass_rate", runs=1) == [("android", 75), ("ios", 100)]
    record(*suite(lambda: diverging("Total")), app="new")
    assert asked("pass_rate", "side pass_rate", app="new") == [("android", 75), ("ios", 75)]


def test_a_difference_on_the_opening_screen_lowers_the_rate():
    record(("A", [opening(diverging("Banner")), passing()]), ("B", [opening(passing()), passing()]))
    assert android("passed steps") == [(2, 3)]


def test_runs_that_are_no_measure_are_not_plotted():
    unready = blocked("environment")
    unready.checks[1] = Check("action", ("android",), "blocked", "environment")
    record(*suite())
    record(*suite(size=1))
    record(*suite(), stop=True)
    record(*((name, [unready]) for name in "ABCD"))
    assert android("pass_rate left_out") == [
        (100, None),
        (None, "it ran 1 of 4 cases"),
        (None, "it was interrupted"),
        (None, "it could not start"),
    ]
    assert html.fromstring(browse("/twinrun/pass_rate").text).xpath("//*[@class='place']/@title") == [
        "run 1: android 100.0%, ios 100.0%",
        "run 4: ios 100.0%",
    ]


def test_a_skipped_step_is_in_no_rate():
    record(("A", [only_on_ios(), only_on_ios("Close it"), failing("Total"), failing("Tax", do="Pay")]))
    assert android("passed steps") == [(0, 2)]


def test_a_regrade_says_what_is_open_as_it_does_on_the_site():
    record(("A", [diverging("Total")]))
    record(("A", [diverging("Tax")]), regrade_of=1)
    assert [(title[:3], run) for title, run in asked("open_findings", "title run")] == [("Tax", 1)]
    assert asked("open_over_time", "run open") == [(1, 1)]


def test_flakiness_is_of_a_step_and_is_neither_a_regression_nor_an_outage():
    for run in range(7):
        record(
            ("Steady bug", [failing("Total"), failing("Toast", do="Add") if run == 3 else passing("Add")]),
            ("Regression", [failing("Tax") if run > 3 else passing()]),
            ("Outage", [blocked("device_error") if run == 2 else passing()]),
        )
    assert asked("flakiest_steps", "case step passed not_passed") == [("Steady bug", "2. Add", 6, 1)]


def test_a_build_in_which_a_worse_fault_hid_the_finding_is_not_good():
    apart = diverging("Another screen")
    apart.checks[-1].apart = True
    for step in (passing(), crashing(), apart, diverging("Total")):
        record(("Cart", [step]))
    assert asked("first_bad_build", "bad_run good_run runs_between")[0] == (4, 1, 2)


def test_every_reason_is_explained():
    record(*((reason, [blocked(reason)]) for reason in get_args(Reason)))
    meanings = dict(asked("blocked_reasons", "reason meaning"))
    assert meanings.keys() == set(get_args(Reason)) - {"not_reached"} and all(meanings.values())


@pytest.mark.parametrize(
    ("typed", "shown"), [("$77.25", "$\n77\n.25"), ("you're", "You’re in"), ("istanbul", "İstanbul"), ("CAFE", "Café")]
)
def test_search_finds_what_an_expectation_would(typed, shown):
    from fixtures.history import record, step

    record({"A": [step('"Cart" is shown', "Cart", "$", "77", ".25", "You’re in", "İstanbul", "Café")]})
    assert set(asked("search", "text", text=typed)) == {(shown,)}


def test_search_puts_the_last_seen_first_keeps_to_an_app_and_says_what_it_left_out():
    for text, app in (("Total 1", "shop"), ("Total 2", "shop"), ("Total 3", "bank"), ("Total 1", "shop")):
        record(("A", [passing(texts=("Other", text))]), app=app)
    assert asked("search", "text run", text="total") == [("Total 1", 4), ("Total 3", 3), ("Total 2", 2)]
    assert asked("search", "text", text="total", app="bank") == [("Total 3",)]
    page = html.fromstring(browse("/twinrun/search", text="total", most=2).text)
    assert "2 rows of 3" in page.text_content() and page.xpath("//select[@name='app']/option/@value") == [
        "",
        "bank",
        "shop",
    ]
    assert browse(f"/twinrun/search{page.xpath('//a[text()=$t]/@href', t='Show all')[0]}").text.count("Total ") == 3
    download = browse(page.xpath("//a[.='Download CSV']/@href")[0])
    assert download.headers["content-disposition"].startswith("attachment") and "Total 1" in download.text


@pytest.mark.parametrize("table", ["results", "sightings", "tallies", "differences.json?_sort_desc=step_id"])
def test_paging_gives_each_row_once(table):
    for _ in range(3):
        record((Case("a", "A", 3), [diverging("A", "B", "C"), blocked(), failing("D", do="Pay")]))
    url = f"/twinrun/{table if '?' in table else f'{table}.json?'}&_size="
    rows, following = [], f"{url}3"
    while following:
        page = browse(following.removeprefix("http://localhost")).json()
        rows, following = rows + page["rows"], page["next_url"]
    assert len(rows) > 9 and rows == browse(f"{url}max").json()["rows"]
    streamed = browse(f"{url}3&_stream=on".replace(".json", ".csv")).text
    assert len({tuple(row) for row in csv.reader(io.StringIO(streamed))}) == len(rows) + 1


def test_a_dot_in_the_stores_name_breaks_no_link():
    record(("A", [diverging("Total")]))
    shutil.copy("twinrun.db", "shop.v2.db")
    links = {
        link
        for url in ("/", "/shop-v2/open_findings")
        for link in html.fromstring(browse(url, "shop.v2.db").text).xpath("//section//a/@href")
    }
    assert len(links) > 30 and [link for link in links if browse(link, "shop.v2.db").status_code != 200] == []
