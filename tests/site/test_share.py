"""One file to mail, and a message for a chat channel."""

import json
import socket
import sqlite3
import subprocess
from contextlib import closing
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from lxml import html
from stores import diverging, passing, record
from support import serving, twinrun, write

from twinrun.collector.results.findings import finding_id

TOTAL = finding_id("shop", "screen", "Total")
TITLE = "Total is $29.99 on iOS and $24.99 on Android"


@pytest.fixture(autouse=True)
def store(sandbox, monkeypatch):
    monkeypatch.delenv("TWINRUN_WEBHOOK", raising=False)
    record(("Cart", [passing("Open the cart"), diverging("Total")]), ("Other", [diverging("Badge")]))


@pytest.mark.parametrize(("what", "findings"), [((), 2), ((1,), 2), ((TOTAL,), 1)])
def test_the_file_refers_to_nothing_outside_itself(what, findings):
    page = html.parse(twinrun("share", *what, "--json").json["file"]).getroot()
    assert len(page.find_class("evidence")) == findings and TITLE in page.text_content()
    assert len(page.xpath("//*[@class='screen boxed']/img")) == 2 * findings
    for address in page.xpath("//@src | //@href | //@data-full"):
        assert address.startswith("data:") or page.xpath("//*[@id=$id]", id=address.removeprefix("#"))


def test_a_finding_as_a_ticket():
    write("twinrun.toml", '[site]\nurl = "https://example.test/qa"')
    ticket = twinrun("share", TOTAL, "--markdown").out
    assert ticket.startswith(f"### [{TITLE}](https://example.test/qa/findings/{TOTAL}.html)\n")
    assert "1. Open the cart\n2. Tap it\n" in ticket and "- Android: Pixel 9 · Android 15 · build 41\n" in ticket


def test_it_replaces_only_its_own_file():
    assert [twinrun("share", "-o", "r.html").code for _ in range(2)] == [0, 0]
    write("mine.html", "Mine")
    assert [twinrun("share", "-o", name).code for name in ("mine.html", "twinrun.db")] == [2, 2]
    assert Path("mine.html").read_text() == "Mine"
    assert "latest is run 1" in twinrun("share", 9).err and "no finding f-0" in twinrun("share", "f-0").err


def webhook(posts, status=200):
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["text"])
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()

        def log_message(self, *arguments):
            pass

    return serving(Handler)


def test_notify_posts_only_what_is_new_with_links():
    write("twinrun.toml", '[site]\nurl = "https://example.test/qa/"')
    record(("Cart", [diverging("Total", "<!channel> & co")]))
    record(("Cart", [diverging("Total")]))
    with webhook(posts := []) as url:
        assert [twinrun("notify", run, "--webhook", url).code for run in (1, 2, 3)] == [0, 0, 0]
        assert TITLE in twinrun("notify", 1, "--webhook", url, "--dry-run").out
    first, second = posts
    assert f"<https://example.test/qa/findings/{TOTAL}.html|{TITLE}>" in first
    assert TITLE not in second and "|&lt;!channel&gt; &amp; co is" in second


@pytest.mark.parametrize("status", [302, 404])
def test_a_refusal_is_an_error_that_keeps_the_address_secret(status):
    with webhook([], status) as url:
        refused, spaced = (twinrun("notify", "--webhook", url + path) for path in ("/hush", "/hush hush"))
    assert (refused.code, spaced.code, str(status) in refused.err) == (2, 2, True)
    assert "hush" not in refused.err + spaced.err
    assert [twinrun("notify", *more).code for more in ((), ("--webhook", "not an address"))] == [2, 2]


@pytest.mark.parametrize("command", [("notify", "--dry-run"), ("share", "--markdown"), ("brief",)])
def test_a_run_that_was_killed_is_not_told_as_still_running(command):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as run:
        with closing(sqlite3.connect("twinrun.db")) as store, store:
            store.execute("update runs set status = 'running', process = ?", [f"{socket.gethostname()}:{run.pid}"])
        assert "Still running" in twinrun(*command).out
    assert "Incomplete" in twinrun(*command).out


def test_an_argument_that_is_not_text_is_refused():
    record(("Home", [passing()]))
    ran = twinrun("share", "f-\udcff")
    assert (ran.code, "is not valid utf-8 text" in ran.err) == (2, True)
    assert "f-" not in ran.err.replace("utf-8", "")
