"""Whose fault it is, and what an app did that its screen does not show."""

import io
import sqlite3
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from pages import case, run_on
from PIL import Image
from stores import judged
from support import everything_written, twinrun

from twinrun.collector.actions.stopwatch import Stopwatch
from twinrun.collector.config.packs import Pack
from twinrun.collector.config.secrets import Secrets
from twinrun.collector.devices.browser.traffic import Traffic
from twinrun.collector.judges.conduct.crashes import crashed
from twinrun.collector.judges.conduct.errors import suspicions
from twinrun.collector.judges.conduct.oracle import judge_conduct
from twinrun.collector.judges.context import Context
from twinrun.collector.runner.confirming import Confirmer
from twinrun.collector.runner.downloads import take
from twinrun.collector.runner.logs import MOST_LINES, bounded, cleaned
from twinrun.store.database import Store
from twinrun.store.records import DOWNLOAD, FINGERPRINT, Action, Check, Evidence, LogLine, Observation, Side, Step, Took
from twinrun.store.secrecy.texts import SECRETS

WEB = Context(Pack(), {"a": "web", "b": "web"})
PHONES = Context(Pack(), {"a": "ios", "b": "android"})


def step(a=None, b=None, do='Tap "Pay"'):
    usual = {"actions": [Action("tap")], "took": Took(0, 0.2), "clock": "2027-01-04T12:00:05+02:00"}
    evidence = {side: Evidence(do, **usual | (own or {})) for side, own in (("a", a), ("b", b))}
    checks = [Check("action", (side,), "pass") for side in evidence]
    return Step(1, do, evidence=evidence, checks=checks)


def found(step, context=WEB):
    return [(d.kind, d.title) for check in judge_conduct(step, context) for d in check.differences]


def logged(kind, *texts):
    return {"logs": [LogLine(kind, text) for text in texts]}


def test_an_exception_counts_where_the_other_side_has_not_thrown_it():
    noise, own = "Error: no ad for slot 12", "TypeError: cart is null"
    assert found(step(logged("exception", noise), logged("exception", "Error: no ad for slot 7", own))) == [
        ("divergence", "Only b throws TypeError: cart is null")
    ]
    assert [kind for kind, _ in found(step(logged("exception", noise), logged("exception", own)))] == ["review"] * 2
    earlier = Context(Pack(), WEB.platforms, [step(logged("exception", own))])
    assert found(step(b=logged("exception", own)), earlier) == []
    assert found(step({"took": None}, logged("exception", own))) == []  # an old recording has no log to compare


@pytest.mark.parametrize(
    ("a", "b", "slow"),
    [
        ((0, 0.2), (2.0, 2.1), True),
        ((0, 0.2), (1.9, 9.0), False),  # the driver may have taken the rest
        ((1.0, 1.2), (2.9, 3.0), False),
        ((0, 4.5), (3.0, 3.1), False),  # the other's one slow look may hide as long a wait
        ((0, 2.5), (5.0, 5.2), True),
    ],
)
def test_a_side_is_slow_net_of_the_drivers_latency(a, b, slow):
    timed = step({"took": Took(*a)}, {"took": Took(*b)})
    assert [(side, d.kind) for side, d in suspicions(timed, WEB)] == ([("b", "divergence")] if slow else [])
    assert [d.kind for _, d in suspicions(timed, PHONES)] == (["review"] if slow else [])


def test_a_step_is_timed_to_its_result_and_not_to_the_end_of_its_toast():
    watch = Stopwatch()
    watch.start(10, ["Cart"])
    for began, words in ((10, ["Cart"]), (11, ["Wait"]), (12, ["Paid", "Toast"]), (15, ["Paid"])):
        watch.saw(began, began + 0.5, words)
    assert watch.took == (1, 2.5)


@pytest.mark.parametrize("repeats", [True, False])
def test_a_failed_request_counts_only_if_a_replay_shows_it_again(repeats):
    def failing(order):
        return step(b=logged("request", f"GET http://shop.test/orders/{order} answered 500"))

    stored, replays = [], []
    confirmer = Confirmer(WEB, stored.append)
    for each in (step(), failing(17), step()):
        confirmer.record(each)
    assert len(stored) == 1
    confirmer.finish(lambda steps: replays.append(steps) or [failing(18) if repeats else step()])
    assert ([s.outcome for s in stored], replays) == (["pass", "diverged" if repeats else "pass", "pass"], [1])
    assert len(found(stored[1])) == repeats  # as a re-grade would find it


def test_two_builds_that_are_refused_alike_at_different_addresses_agree():
    a, b = (logged("request", f"POST http://shop.test/{path} answered 401") for path in ("login", "api/session"))
    assert suspicions(step(a, b), WEB) == []


@pytest.mark.parametrize(("status", "counts"), [(401, False), (500, True)])
def test_an_app_may_be_told_no_as_it_starts(status, counts):
    start = step(b=logged("request", f"GET http://shop.test/me answered {status}"))
    start.phase = "launch"
    assert bool(suspicions(start, WEB)) == counts


def test_crashes_are_grouped_by_their_exception_and_the_apps_own_top_frames():
    def crash(do, text, *frames):
        dead = {"observations": [Observation(None, None, app_state="stopped")]}
        line = LogLine("crash", text, ("java.util.ArrayList.get(ArrayList.java:437)", *frames))
        return crashed(step(b=dead | {"logs": [line]}, do=do), "b").differences[0]

    first = crash('Tap "Pay"', "java.lang.IndexOutOfBoundsException: Index: 3", "shop.Cart.total(Cart.kt:41)")
    again = crash('Tap "Buy"', "java.lang.IndexOutOfBoundsException: Index: 9", "shop.Cart.total(Cart.kt:44)")
    other = crash('Tap "Pay"', "java.lang.IndexOutOfBoundsException: Index: 3", "shop.Card.last(Card.kt:41)")
    assert first.subject == again.subject != other.subject
    assert first.detail == "java.lang.IndexOutOfBoundsException: Index: 3\nat shop.Cart.total(Cart.kt:41)"


def zipped(text, when=2020):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", text * 20)
        archive.writestr("docProps/core.xml", str(when))
    return file.getvalue()


def downloaded(name, data, *, secrets=False):
    Path("file").write_bytes(data)
    return {"attachments": {DOWNLOAD + name: take(Path("file"), secrets=secrets)}}


@pytest.mark.parametrize(
    ("a", "b", "kinds"),
    [
        (("a-1.csv", b"total,10\n"), ("a-2.csv", '"total","10"\r\n'.encode("utf-16")), []),
        (("a.json", b'{"a": 1, "b": 2}'), ("a.json", b'{"b":2,"a":1}'), []),
        (("a.xlsx", zipped("10")), ("a.xlsx", zipped("10", 2021)), []),
        (("a.csv", b"total,10\n"), ("a.csv", b"total,11\n"), ["divergence"]),
        (("a.txt", b"Made 12:00:01"), ("a.txt", b"Made 12:00:02"), []),
        (("a.txt", b"Made 2027-01-04T10:00:01Z"), ("a.txt", b"Made 2027-01-04T10:00:02Z"), []),
        (("a.txt", b"Due 15:00"), ("a.txt", b"Due 17:00"), ["divergence"]),
        (("a.csv", b"x\ny\n"), ("a.csv", b"x\n"), ["divergence"]),
        (("a.csv", b"Caf\xe9"), ("a.csv", b"Caf\xe8"), ["divergence"]),
        (("a.tsv", b"Rent\t500\t\n"), ("a.tsv", b"Rent\t\t500\n"), ["divergence"]),
        (("a.tsv", b"Rent\t500\t\r\n"), ("a.tsv", b"Rent \t 500\n"), []),
        (("a.yaml", b"db:\n  host: x\n  tls: y"), ("a.yaml", b"db:\n  host: x\ntls: y"), ["divergence"]),
        (("a.yaml", b"db:\n- x\n- y"), ("a.yaml", b"db:\n    - x\n    - y"), []),
        (("a.txt", b"Rent  500"), ("a.txt", b"Rent         500"), ["review"]),
        (("a.txt", b"Total: 500"), ("a.txt", b"Total:  500  "), []),
        (("a.xml", b"<a>\n\t<b/>\n</a>"), ("a.xml", b"<a>\n  <b/>\n</a>"), []),
        (("a.csv", b"x"), ("undefined.csv", b"x"), ["divergence"]),
        (("a.pdf", b"%PDF-1"), ("a.pdf", b""), ["divergence"]),
        (("a.pdf", b"%PDF-1"), None, ["divergence"]),
        (("a.pdf", b"%PDF-1"), ("a.pdf", b"%PDF-2"), ["review"]),
        (("a.xlsx", zipped("10")), ("a.xlsx", zipped("11")), ["review"]),
        (("a.xlsx", zipped("10")), ("a.xlsx", zipped("10")[:-30]), ["review"]),
    ],
)
def test_downloads_are_compared(a, b, kinds):
    assert [kind for kind, _ in found(step(downloaded(*a), b and downloaded(*b)))] == kinds


def exported(old, new):
    """The exit code of a run that downloads these rows under a renamed heading, and its finding."""
    files = downloaded("a.csv", f"Name,Total\n{old}".encode()), downloaded("a.csv", f"Client,Total\n{new}".encode())
    export = step(*files)
    export.checks += judge_conduct(export, WEB)
    return judged(("Export", [export]), sides=[Side("a"), Side("b")]), export.differences[0].finding


def test_accepting_a_download_accepts_no_other_line():
    twinrun("triage", exported("Ann,10\nCy,30", "Ann,10\nCy,30")[1], "expected")
    assert exported("Bo,5,12:00:01", "Bo,5,12:00:02")[0] == 0
    assert exported("Ann,10\nCy,30", "Ann,10\nCy,999")[0] == 1
    assert exported("Ann,10\nCy,30", "Cy,30\nAnn,10")[0] == 1


def test_a_download_that_was_accepted_by_its_first_line_stays_accepted():
    _, finding = exported("Ann,10", "Ann,10.00")
    with Store(Path("twinrun.db")) as store:
        store.rows("update checks set data = '{}'")  # as earlier releases stored it
    twinrun("triage", finding, "expected")
    assert exported("Ann,10", "Ann,10.00")[0] == 0


def test_a_secret_is_taken_out_of_an_archive_and_a_file_that_cannot_be_searched_is_not_kept():
    SECRETS.add("key", "Zq7-canary")
    [archive] = downloaded("a.zip", zipped("key Zq7-canary "), secrets=True)["attachments"].values()
    assert ZipFile(io.BytesIO(archive.data)).read("sheet.xml").startswith(b"key {key} ")
    [document] = downloaded("a.pdf", b"%PDF-1 packed", secrets=True)["attachments"].values()
    assert document.media_type == FINGERPRINT and b"packed" not in document.data and not Path("file").exists()


def test_a_long_log_keeps_its_worst_lines_and_a_cut_leaves_no_part_of_a_secret():
    lines = bounded([LogLine("exception", "first"), *(LogLine("info", str(n)) for n in range(999))])
    assert (len(lines), lines[0].text, lines[-2].text) == (MOST_LINES, "first", "998")
    secrets = Secrets()
    secrets.add("key", "Zq7-canary")
    assert "Zq7" not in cleaned([LogLine("info", "x" * 994 + " Zq7-canary")], secrets)[0].text


class Network:
    def __init__(self, monkeypatch):
        self.logs, self.now, self.id = [], 1.0, 0
        monkeypatch.setattr("time.monotonic", lambda: self.now)
        self.traffic = Traffic("https://www.shop.test/", self.logs)
        self.tap()

    def tap(self):
        self.now += 0.1
        self.traffic.begin_step()
        self.traffic.acted()

    def tell(self, what, **event):
        self.now += 0.01
        self.traffic.hear(f"Network.{what}", {"requestId": str(self.id), **event})

    def ask(self, url, kind="Fetch"):
        self.id += 1
        self.tell("requestWillBeSent", loaderId="1", type=kind, request={"method": "GET", "url": url})
        return bool(self.traffic.awaited)

    def answer(self, status=200, after=0, media_type="application/json"):
        self.now += after
        self.tell("responseReceived", response={"status": status, "mimeType": media_type, "headers": {}})
        if "stream" not in media_type:
            self.tell("loadingFinished")


def test_long_polls_and_streams_are_not_waited_for_but_retries_and_new_taps_are(monkeypatch):
    network = Network(monkeypatch)
    assert network.ask("https://www.shop.test/news")
    network.answer(media_type="text/event-stream")
    assert not network.traffic.awaited
    assert network.ask("https://www.shop.test/inbox?after=1")
    network.answer(after=3)
    assert not network.ask("https://www.shop.test/inbox?after=2")
    network.answer(after=3)
    network.tap()
    assert network.ask("https://www.shop.test/inbox?after=3")
    network.answer(503, after=3)
    assert network.ask("https://www.shop.test/inbox?after=3")


def test_only_the_apps_own_failed_requests_are_judged(monkeypatch):
    network = Network(monkeypatch)
    for url, kind in (("api.shop.test/a?key=1", "XHR"), ("ads.test/b", "XHR"), ("www.shop.test/c.png", "Image")):
        network.ask(f"https://{url}", kind)
        network.answer(500)
    network.ask("https://www.shop.test/d")
    network.tell("loadingFailed", errorText="net::ERR_ABORTED", canceled=True)
    assert [line.kind for line in network.logs] == ["request", "error", "error"]
    assert network.logs[0].text == "GET https://api.shop.test/a answered 500"


@pytest.mark.usefixtures("chromium")
def test_what_one_app_refuses_is_a_difference_that_quotes_its_alert():
    page = """<input aria-label=Name oninput="{}"><button onclick="{}">Sort</button>
    <p style="position:relative"><button>Pay</button>{}</p>"""
    cover = '<i style="position:absolute;inset:0"></i>'
    case('Type "Ada" into "Name"', title="A")
    case('Tap "Sort", then tap "Name"', title="B")
    case('Tap "Pay"', title="C")
    case('Tap "Sort"', 'Tap "Name"', title="D")
    ran = run_on(a=page.format("", "", ""), b=page.format("value = ''", "alert('Sorting is broken')", cover))
    assert (ran.twins, len(ran.findings)) == (["diverged"] * 5, 4)
    assert {(f["kind"], f["at_fault"]) for f in ran.findings} == {("divergence", "b")}
    told = [f"{f['title']} {f['detail']}" for f in ran.findings]
    assert [sum(words in text for text in told) for words in ("refuses the text", "covered", "is broken")] == [1, 1, 2]


@pytest.mark.usefixtures("chromium")
def test_a_pages_errors_downloads_and_video_are_kept_judged_and_shown_but_not_shared(monkeypatch):
    monkeypatch.setenv("KEY", "Zq7-canary")
    page = """<button onclick="console.log('<b>chatter</b>', 'Zq7-canary'); {}">Save</button>
    <a download href="/dl?s=1&t=Zq7-canary,{}">Export</a>"""
    faults = "fetch('/slow?status=500'); cart.reset()"
    case('Tap "Save"', 'Tap "Export"', title="Bad")
    case(("", '"Save" is shown'), title="Good")
    ran = run_on("--video", a=page.format("", 10), b=page.format(faults, 11), settings='secrets.key.env = "KEY"')
    titles = [
        "A request fails only on b: GET /slow answered 500",
        "Only b throws ReferenceError: cart is not defined",
        "The download “export.csv” differs: “{key} | 10” on a, and “{key} | 11” on b",
    ]
    assert sorted(f["title"] for f in ran.findings) == titles
    assert sorted(f["title"] for f in twinrun("regrade", "--json").findings) == titles
    store = sqlite3.connect("twinrun.db")
    assert store.execute("select count(*) from attempts").fetchone() == (4,)  # the replay is not among them
    assert store.execute("select text from logs_fts('chatter')").fetchone() == ("<b>chatter</b> {key}",)
    videos = store.execute("select data from attachments join blobs on hash = blob where name = 'video'").fetchall()
    assert len(videos) == 4 and Image.open(io.BytesIO(videos[0][0])).size[0] >= 390
    shown = next(Path("twinrun-report/cases").glob("1-bad*")).read_text()
    assert "&lt;b&gt;chatter" in shown and 'download="export.csv"' in shown and "A recording" in shown

    for include in ((), ("--include", "logs", "--include", "downloads")):
        assert twinrun("share", "-o", "one.html", *include).code == 0
        assert [text in Path("one.html").read_text() for text in ("chatter", 'download="export')] == [bool(include)] * 2
    assert b"zq7-canary" not in b"".join(everything_written("www").values()).lower()
