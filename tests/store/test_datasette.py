"""Every named query, asked of Datasette itself, on a store whose history is known."""

import asyncio
import re
import signal
import socket
import subprocess
from pathlib import Path
from urllib.request import urlopen

import pytest
from fixtures.history import cart, page, record, rows, step
from lxml import html
from support import COMMAND, twinrun

from twinrun.store.browsing.serving import datasette_for, named_queries
from twinrun.store.records import LogLine, ModelCall

HOSTILE = "<img src=x onerror=alert(1)>"
WRONG_TOTAL = "Total is $29.99 on iOS and $24.99 on Android"


def timed(one, seconds, decided_by="code", *calls):
    one.seconds, one.calls = seconds, list(calls)
    for check in one.checks:
        check.decided_by = decided_by
    return one


def history(path):
    """Runs 1 to 6 are nightly. The total is wrong in 3 and 4, and again in 6; run 2 skipped the cart."""

    def suite(total="$29.99", home="code", calls=()):
        return {"Cart": [timed(cart(total), 3)], "Home": [timed(page("Home"), 1, home, *calls)]}

    paid = [
        ModelCall("verifier", "m", cost_usd=0.25),
        ModelCall("reasoner", "m", cost_usd=1),
        ModelCall("reasoner", "m"),
    ]
    record(suite(home="model", calls=paid), path, build="1", started="2026-01-01")
    record({"Home": suite(home="memory")["Home"]}, path, build="2", started="2026-01-02")
    record(suite("$24.99"), path, build="3", started="2026-01-03")
    miss = timed(step('"Home" is shown', "Loading", do='Tap "Home"'), 4, "code", paid[0])
    record(suite("$24.99"), path, build="4", started="2026-01-04", retried={"Home": [miss]})
    logged = suite()
    logged["Home"][0].evidence["ios"].logs = [
        LogLine("exception", "TypeError: cart is null", ("total (cart.js:4)", HOSTILE))
    ]
    record(logged, path, build="5", started="2026-01-08")
    record(suite("$24.99"), path, build="6", started="2026-01-09")
    record(suite("$24.99", calls=paid[:1]), path, build="6", regrade_of=6)  # which is no second sighting
    record(suite(), path, build="6", labels={"env": "staging"})  # another environment fixes nothing
    odd = [step("it looks right", HOSTILE, "Größe 9,99\u00a0€", "购物车", 'say "hi" AND (go)*', do=HOSTILE)]
    record({HOSTILE: odd, "Never": [page("Never")]}, path, app="other", stop="Never")
    rows("update runs set status = 'interrupted' where id = 9", path=path)


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    path = tmp_path_factory.mktemp("odd #?% folder") / "twinrun.db"
    history(path)
    datasette = datasette_for(path)
    with asyncio.Runner() as runner:
        runner.run(datasette.invoke_startup())
        yield lambda url, headers=None, **params: runner.run(
            datasette.client.get(url, params=params or None, headers=headers)
        )


@pytest.fixture
def ask(get):
    def ask(name, columns, series="app", **params):
        response = get(f"/twinrun/{name}.json", _shape="array", **params)
        assert response.status_code == 200, response.text
        found = [row for row in response.json() if row.get("series", series) == series]
        return [tuple(row[column] for column in columns.split()) for row in found]

    return ask


def test_pass_rate(ask):
    rates = ask("pass_rate", "run platform pass_rate")
    assert [rate for _, platform, rate in rates if platform == "android"] == [50, 100, 50, 50, None, 100]
    assert {rate for _, platform, rate in rates if platform == "ios"} == {100, None}
    assert ask("pass_rate", "run", "app · env=staging") == [(8,), (8,)]
    assert ask("pass_rate", "passed steps", "other") == [(0, 2), (0, 2)]  # the step that never ran counts
    assert ask("pass_rate", "run", runs="1") == [(6,), (6,)]
    assert ask("pass_rate", "run", app="other") == []


def test_new_findings(ask):
    changes = ask("new_findings", "run new returned fixed")
    assert changes == [(6, 0, 1, 0), (5, 0, 0, 1), (4, 0, 0, 0), (3, 1, 0, 0), (2, 0, 0, 0), (1, 0, 0, 0)]


def test_open_findings(ask):
    assert ask("open_findings", "title run") == [(WRONG_TOTAL, 6)]
    assert ask("open_findings", "run", "app · env=staging") == []


def test_an_open_finding_says_when_a_person_accepted_it():
    record({"Cart": [cart("$24.99")]})
    [(finding,)] = rows("select id from findings")
    twinrun("triage", finding, "expected", "--note", "A sale on Android")
    response = asyncio.run(datasette_for(Path("twinrun.db")).client.get("/twinrun/open_findings.json?_shape=array"))
    assert [row["accepted_as"] for row in response.json()] == ["expected"]


def test_time_to_fix(ask):
    assert ask("time_to_fix", "title found_in fixed_in days") == [(WRONG_TOTAL, 3, 5, 5)]


def test_first_bad_build(ask, get):
    found = ask("first_bad_build", "state bad_run bad_build good_run good_build")
    assert found == [
        ("returned", 6, "android 6, ios 6", 5, "android 5, ios 5"),
        ("new", 3, "android 3, ios 3", 1, "android 1, ios 1"),
    ]
    [(finding, between), _] = ask("first_bad_build", "finding runs_between")
    assert (between, ask("first_bad_build", "runs_between", finding=f" {finding.upper()}")) == (0, [(0,), (1,)])
    assert ask("first_bad_build", "finding", finding="f-0") == []
    assert len(html.fromstring(get("/twinrun/first_bad_build", most=1).text).xpath("//td//img")) == 4


def test_open_findings_over_time_lead(ask, get):
    assert ask("open_over_time", "run at_fault open") == [(n, "android", int(n in (3, 4, 6))) for n in range(6, 0, -1)]
    assert ask("open_over_time", "run open", runs=3)[-1] == (4, 1)
    assert html.fromstring(get("/").text).xpath("//ul[@class='cards']//a/text()")[0] == "Open findings over time"


def test_a_run_that_skipped_the_step_is_not_the_last_good_one():
    for total, case in (("$29.99", "Cart"), ("$29.99", "Other"), ("$24.99", "Cart")):
        record({case: [cart(total)]})
    response = asyncio.run(datasette_for(Path("twinrun.db")).client.get("/twinrun/first_bad_build.json?_shape=array"))
    assert [(row["good_run"], row["bad_run"]) for row in response.json()] == [(1, 3)]


def test_flakiest_steps(ask):
    assert ask("flakiest_steps", "step passed not_passed last_run") == [('1. Tap "Home"', 6, 1, 4)]


def test_blocked_reasons(ask):
    assert (ask("blocked_reasons", "reason steps runs", "other"), ask("blocked_reasons", "reason")) == (
        [("needs_model", 2, 1)],
        [],
    )
    assert "there is no model" in ask("blocked_reasons", "meaning", "other")[0][0]


def test_slowest_steps(ask):
    assert ask("slowest_steps", "case seconds slowest times") == [("Cart", 3, 3, 5), ("Home", 1.43, 4, 7)]


def test_cost_by_role(ask):
    costs = ask("cost_by_role", "role calls unpriced_calls cost_usd runs_usd retried_usd regrades_usd")
    assert costs == [("reasoner", 2, 1, 1, 1, 0, 0), ("verifier", 3, 0, 0.75, 0.25, 0.25, 0.25)]


def test_decided_by(ask):
    assert ask("decided_by", "run code memory model")[-3:] == [(3, 100, 0, 0), (2, 0, 100, 0), (1, 50, 0, 50)]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("$24.99", "Total: $24.99"),
        ('"total $24"', "Total: $24.99"),
        ("GRÖSSE".replace("SS", "ß"), "Größe 9,99\u00a0€"),
        ("9,99 €", "Größe 9,99\u00a0€"),
        ("购物", "购物车"),
        ("AND (go)*", 'say "hi" AND (go)*'),
        ("total nowhere", None),
        *((text, None) for text in ("", " ", '""', "\0", "NEAR(a b", "text:x", "^-", "'; drop table runs; --")),
    ],
)
def test_search_takes_any_text(ask, get, typed, line):
    assert {text for [text] in ask("search", "text", text=typed)} == ({line} if line else set())
    assert get("/twinrun/screens.json", _search=typed).status_code == 200


def test_logs_are_searched_with_their_frames(ask):
    assert ask("logs", "run side case", text="TypeError: cart.js") == [(5, "ios", "Home")]
    assert ask("logs", "run", text='nothing "like it') == []


def test_search_says_where_a_screen_was_last_really_seen(ask):
    assert ask("search", "run side case", text="$24.99") == [(6, "android", "Cart")]
    assert ask("search", "run", text="Loading") == [(4,), (4,)]


@pytest.mark.parametrize("name", named_queries())
def test_each_query_has_a_page_with_its_chart_and_nothing_from_outside(get, name):
    response = get(f"/twinrun/{name}", text="img")
    document = html.fromstring(response.text)
    assert document.xpath("//tbody/tr") and HOSTILE not in response.text
    assert bool(document.xpath("//figure[@class='chart']")) == ("chart" in named_queries()[name])
    assert all(link.startswith("/") for link in document.xpath("//@src | //link[@rel='stylesheet']/@href"))
    [edit] = document.xpath("//a[.='Edit the SQL']/@href")
    assert get(edit).status_code == 200


def test_every_table_opens_described(get):
    links = html.fromstring(get("/").text).xpath("//ul[@class='cards plain']//a/@href")
    assert len(links) > 15
    for link in links:
        response = get(link)
        assert (link, response.status_code, HOSTILE in response.text) == (link, 200, False)
    results = get("/twinrun/results").text
    assert "Why it is blocked" in results and 'data-column="decided_by"' in results


@pytest.mark.parametrize(
    "url", ["/twinrun/marks", "/twinrun/results", "/twinrun/open_findings", "/twinrun?sql=select+boxed+as+b+from+marks"]
)
def test_pictures_show_inline(get, url):
    [source, *_] = html.fromstring(get(url).text).xpath("//td//img/@src")
    picture = get(source)
    assert (picture.headers["content-type"], picture.content[8:12]) == ("image/webp", b"WEBP")


def test_a_page_source_is_served_as_plain_text(get):
    [link, *_] = html.fromstring(get("/twinrun/results").text).xpath("//td[contains(@class, 'col-tree')]/a/@href")
    assert get(link).headers["content-type"].startswith("text/plain")


def test_it_cannot_write_and_answers_only_to_local_names(get):
    assert get("/twinrun.json", sql="with x as (select 1) delete from memory").status_code == 400
    assert get("/twinrun/runs.json", headers={"host": "elsewhere.invalid"}).status_code == 403


def test_serve_follows_the_store_and_stops_cleanly():
    record({"Home": [page("Home")]})
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            runs = f"{url}twinrun.json?sql=select+id+from+runs+order+by+id&_shape=arrayfirst"
            assert urlopen(runs).read() == b"[1]"
            record({"Home": [page("Home")]})
            assert urlopen(runs).read() == b"[1, 2]"
        finally:
            server.send_signal(signal.SIGTERM)
    assert server.returncode == 0


@pytest.mark.parametrize("path", ["/twinrun/runs/99", "/twinrun/nothing.json", "/nothing", "/twinrun/runs?_sort=x"])
def test_a_wrong_address_prints_no_traceback(path, capsys):
    record({"Home": [page("Home")]})
    assert asyncio.run(datasette_for(Path("twinrun.db")).client.get(path)).status_code >= 400
    assert capsys.readouterr() == ("", "")


def test_serve_names_a_port_that_is_taken():
    record({"Home": [page("Home")]})
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = twinrun("serve", "--port", taken.getsockname()[1])
    assert ran.code == 2 and "--port" in ran.err
