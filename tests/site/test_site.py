"""What the site holds, and that building it again is the same as building it afresh."""

import json
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path
from urllib.parse import urldefrag

import pytest
from lxml import html
from stores import SIDES, blocked, diverging, judged, passing, record, with_every_view
from support import COMMAND, twinrun, write

from twinrun.collector.results.findings import finding_id
from twinrun.collector.results.recording import Recorder
from twinrun.site import steps
from twinrun.site.addresses import case_page
from twinrun.site.build import build_site
from twinrun.store.database import Store
from twinrun.store.records import Case, Check, Run, Side

OUT = Path("twinrun-report")
TOTAL = finding_id("shop", "screen", "Total")


def build(out=OUT, **options):
    with Store(Path("twinrun.db")) as store:
        return build_site(store, out, **options)


def words(page):
    return " ".join(html.parse(OUT / page).find(".//main").text_content().split())


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_whole(**options):
    """The site equals a clean build, and every link and anchor in it leads somewhere."""
    build(**options)
    shutil.rmtree("clean", ignore_errors=True)
    build(Path("clean"), **options)
    assert files(OUT) == files(Path("clean"))
    pages = {path.resolve(): html.parse(path) for path in OUT.rglob("*.html")}
    for path, page in pages.items():
        for link, anchor in map(urldefrag, page.xpath("//@href | //@src | //@data-elements | //@data-full")):
            target = (path.parent / link).resolve() if link else path
            assert target.is_file(), (path, link)
            anchor = anchor.replace("open=", "case-")
            assert not anchor or "=" in anchor or pages[target].xpath("//*[@id=$id]", id=anchor), (path, anchor)


def test_building_again_equals_building_afresh():
    for change in (
        lambda: record(("Cart", [passing(), diverging("Total")]), ("cart", [blocked()], [passing()])),
        lambda: record(
            ("Cart", [passing(), diverging("Total", values=("$1", "$2"))]), ("Views", [with_every_view("V")])
        ),
        lambda: twinrun("triage", TOTAL, "expected"),
        lambda: record(("Cart", [passing(), passing()]), regrade_of=2),
        lambda: record(("Cart", [passing(), passing()]), ("Views", [passing("V")])),
        lambda: record(("Pay", [blocked("timeout")]), more=[Case("never", "Never")], stop=True),
        lambda: record(("Cart", [diverging("Total")]), app="Shop"),
        lambda: record(("Cart", [diverging("Total")]), labels={"env": "ci"}),
        lambda: twinrun("store", "prune", "--keep", "1"),
    ):
        assert getattr(change(), "code", 0) == 0
        assert_whole(detail=2)
    assert build(detail=2).written == 0


def test_a_new_run_leaves_older_pages_alone_and_damage_is_mended():
    record(("Cart", [diverging("Total")]), ("Good", [passing()]))
    build()
    page, other = OUT / case_page(1, "Cart"), OUT / case_page(1, "Good")
    before = page.stat().st_mtime_ns
    record(("Pay", [passing()]))
    build()
    assert page.stat().st_mtime_ns == before
    time.sleep(0.02)
    other.write_text(other.read_text().replace("Good", "Evil"))
    page.unlink()
    next(OUT.glob("media/*.webp")).write_bytes(b"")
    assert_whole()


def test_it_deletes_only_what_it_wrote():
    record(("Cart", [passing()]))
    build()
    mine = [write(OUT / name, "mine") for name in ("CNAME", "cases/mine.html", "../outside.html")]
    manifest = json.loads((OUT / ".twinrun-site.json").read_text())
    manifest["sizes"]["../outside.html"] = 4
    write(OUT / ".twinrun-site.json", json.dumps(manifest))
    record(("Cart", [passing()]))
    assert build(detail=1).left_out == [1]
    assert not (OUT / case_page(1, "Cart")).exists() and "left out" in words("runs/1.html")
    assert all(path.exists() for path in mine)


def test_an_open_finding_keeps_its_runs_detail():
    record(("Cart", [diverging("Total")]))
    record(("Other", [passing()]))
    record(("Other", [passing()]))
    assert build(detail=0).left_out == [2]
    assert "Still open from earlier runs" in words("index.html") and "Total is $29.99" in words("index.html")


def test_the_pages_tell_the_history():
    for step in (diverging("Total"), passing(), diverging("Total"), passing(), diverging("Total", "Badge")):
        judged(("Cart", [passing("Open the cart"), step]))
    assert "is not known. Findings since run 4: 1 new and 1 returned." in words("index.html")
    page = html.parse(OUT / f"findings/{TOTAL}.html")
    assert page.xpath("//*[@class='timeline']//b/text()") == ["First seen", "Fixed", "Returned", "Fixed", "Returned"]
    assert "iOS iPhone 16 · iOS 18.2 · build 41" in words(f"findings/{TOTAL}.html")
    assert "Unsteady Passed in 2 of its last 5 runs" in words(case_page(5, "Cart"))


def test_a_running_run_shows_its_findings_and_no_pass():
    cases = [Case("a", "A"), Case("b", "B", 2), Case("c", "C")]
    run = Run("run", "shop", [Side(side) for side in SIDES])
    with Store(Path("twinrun.db"), create=True) as store, Recorder(store, run, cases) as recorder:
        for case, step in zip(cases, (diverging("Total"), passing()), strict=False):
            step.number = 1
            recorder.attempt(case).add(step) if case.steps == 2 else recorder.record(case, [step])
        build()
        assert "Still running: 1 of 3 cases done." in words("index.html") and "Total is" in words("index.html")
        assert "passed" not in words("runs/1.html").split("Cases")[-1].split(" B ")[1]
        assert "1 step of 2 did not run yet" in words(case_page(1, "b"))
    assert_whole()


def test_a_very_long_case_shows_what_did_not_pass(monkeypatch):
    monkeypatch.setattr(steps, "MOST_STEPS", 3)
    record(("Long", [*(passing() for _ in range(5)), diverging("Total")]))
    assert_whole()
    assert html.parse(OUT / case_page(1, "Long")).xpath("//details/@id") == ["step-6"]


def test_no_image_is_decoded(monkeypatch):
    record(("Views", [with_every_view()]))
    monkeypatch.setattr("PIL.Image.open", lambda *_: pytest.fail("decoded"))
    assert any(path.endswith(".webp") for path in build().files)


def test_a_team_sets_its_title_and_logo():
    record(("Cart", [passing()]))
    write("twinrun.toml", '[site]\ntitle = "Acme <QA>"\nlogo = "acme.SVG"')
    assert "acme.SVG" in twinrun("site").err
    write("acme.SVG", "<svg/>")
    assert twinrun("site").code == 0
    [brand] = html.parse(OUT / "index.html").xpath("//*[@class='brand']")
    assert brand.text_content() == "Acme <QA>" and (OUT / brand[0].get("src")).read_text() == "<svg/>"


def test_watch_follows_the_store():
    def wait_for(text):
        deadline = time.monotonic() + 90
        while not ((OUT / "index.html").exists() and text in (OUT / "index.html").read_text()):
            assert time.monotonic() < deadline and watcher.poll() is None
            time.sleep(0.05)

    with subprocess.Popen([*COMMAND, "site", "--watch"]) as watcher:
        try:
            wait_for("Nothing has been run yet")
            record(("Cart", [diverging("Total")]))
            wait_for("1 difference between")
        finally:
            watcher.terminate()


def test_a_failure_on_both_sides_is_boxed_on_both():
    step = diverging("Total")
    both = step.checks.pop().differences[0]
    for mark in both.marks:
        failure = replace(both, kind="failure", marks=[mark])
        step.checks.append(Check("expectation", (mark.side,), "fail", differences=[failure]))
    judged(("Cart", [step]))
    [page] = Path("twinrun-report/findings").iterdir()
    assert page.read_text().count("with the place boxed") == 2
