"""What a browser does for a person: navigation, pop-ups, frames, hover, files, and requests that take their time."""

import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from pages import HEAD, Backend, case, project, run_on
from support import serving, write

from twinrun.collector.config.settings import SideConfig, Timing
from twinrun.collector.devices.browser import chromium as launching
from twinrun.collector.devices.browser.page import Browser

pytestmark = pytest.mark.usefixtures("chromium")


@contextmanager
def browser(page, **timing):
    with serving(Backend) as url:
        project(url, web=page)
        device = Browser("web", SideConfig(platform="web", url=f"{url}/web.html"), Timing(**timing))
        device.open()
        try:
            device.reset()
            yield device
        finally:
            device.close()


def test_a_page_that_keeps_posting_and_redirecting_can_be_looked_at():
    page = "<form method=post>Again</form><script>setTimeout(() => document.forms[0].submit(), 60)</script>"
    with browser(page, device=30) as device:
        for _ in range(12):
            assert device.source().startswith(b"<page") and device.screenshot().startswith(b"\x89PNG")


def test_pop_ups_and_tabs_come_to_the_front_and_give_way_again():
    write("www/author.html", """<button onclick="opener.said.textContent = 'Dickens'; window.close()">Save</button>""")
    write(
        "www/terms.html",
        HEAD + "<p id=w></p><script>w.textContent = 'Width ' + innerWidth</script>",
    )
    page = """<p id=said></p><button onclick="window.open('author.html', 'p', 'width=300')">Add</button>
    <a href=terms.html target=_blank>Terms</a>"""
    case(
        'Tap "Add"',
        ('Tap "Save"', '"Dickens" is shown'),
        ('Tap "Terms"', '"Width 390" is shown and "Dickens" is not shown'),
        ("Go back", '"Dickens" is shown'),
        ('Tap "Terms", then close the tab', '"Dickens" is shown'),
        "Close the tab",
    )
    assert run_on(web=page).statuses("web") == ["pass"] * 5 + ["unexpected_screen"]


def test_a_frame_of_another_origin_is_read_typed_into_and_scrolled():
    write(
        "www/card.html",
        """<input aria-label=Card><select aria-label=Month><option>May<option>June</select>
        <div style="height:500px"></div><button onclick="try { parent.document }
        catch { parent.postMessage('Paid, and walled off', '*') }">Pay</button>""",
    )
    page = """<p id=said>Checkout</p><iframe id=card style="margin:30px;padding:9px"></iframe><script>
    card.src = location.origin.replace('127.0.0.1', 'localhost') + '/card.html';
    onmessage = (event) => said.textContent = event.data</script>"""
    case(
        ('Type "4242" into "Card", then select "June" in "Month"', '"Card" is "4242" and "Month" is "June"'),
        ('Tap "Pay"', '"Paid, and walled off" is shown'),
    )
    assert run_on(web=page).statuses("web") == ["pass", "pass"]


def test_selects_menus_files_and_leaving():
    write("photos/me.txt", "a face")
    page = """<style>ul {display: none; position: absolute; margin: 0; background: tan}
    div:hover ul {display: block}</style>
    <div><b>Account</b><ul><li><a href=# onclick="say('Your orders')">Orders</a></ul></div>
    <p style="position:relative;margin-top:60px"><span id=caption>A to Z</span>
    <select aria-label=Sort style="position:absolute;inset:0;opacity:0" onchange="caption.textContent = value">
    <option>A to Z<option>Z to A</select></p>
    <select aria-label=Extras multiple onchange="say(selectedOptions.length + ' extras')">
    <option>Ham<option>Egg</select>
    <label>Add a photo <input type=file hidden onchange="files[0].text().then(say)"></label>
    <button onclick="say('Hello ' + prompt('Name?'))">Greet</button>
    <a href=?away>Away</a><p id=out></p><script>const say = (text) => out.textContent = text;
    onbeforeunload = (event) => event.preventDefault()</script>"""
    case(
        ('Hover over "Account"', '"Orders" is shown'),
        ('Tap "Orders"', '"Your orders" is shown'),
        ('Select "Z to A" in "Sort"', '"Sort" is "Z to A" and "Z to A" is shown once'),
        ('Select "Ham" in "Extras", then select "Egg" in "Extras"', '"2 extras" is shown'),
        ('Upload "photos/me.txt" to "Add a photo"', '"a face" is shown'),
        ('Tap "Away"', '"may not be saved" is shown'),
        ("Dismiss the alert", '"a face" is shown'),
        ('Tap "Away", then accept the alert', '"Account" is shown and "a face" is not shown'),
        ('Tap "Greet", then type "Ada", then tap "OK"', '"Hello Ada" is shown'),
        'Upload "photos/none.txt" to "Add a photo"',
    )
    assert run_on(web=page).statuses("web") == ["pass"] * 9 + ["ambiguous_step"]


def test_absence_waits_for_the_steps_own_request_and_is_unproved_without_its_answer():
    page = """<p id=out>Shop</p><script>fetch('/slow?s=60&t=feed');
    const ask = async (query) => out.textContent = await (await fetch('/slow?' + query)).text()</script>
    <button onclick="new EventSource('/slow?s=60'); fetch('/slow?s=60&transport=polling')">Listen</button>
    <button onclick="ask('s=2.5&t=Declined')">Pay</button><button onclick="ask('s=60&t=Lost')">Refund</button>"""
    case(
        ('Tap "Listen"', '"Error" is not shown'),
        ('Tap "Pay"', '"Declined" is not shown'),
        ('Tap "Refund"', '"Shop" is not shown'),
        ("", '"Lost" is not shown'),
        ("", '"Refund" is shown'),
    )
    ran = run_on(web=page, timing="[timing]\npatience = 0.2\ndeadline = 4")
    assert ran.statuses("web") == ["pass", "fail", "timeout", "timeout", "pass"]


def test_a_frozen_page_is_the_apps_fault_and_the_next_case_still_runs():
    page = """<button onclick="for (;;);">Spin</button>"""
    case('Tap "Spin"', title="One")
    case(("", '"Spin" is shown'), title="Two")
    ran = run_on(web=page, timing="[timing]\ndevice = 8")
    assert ran.statuses("web") == ["fail", "pass"]
    assert [f["title"] for f in ran.findings] == ['The app stops responding on web after: Tap "Spin"']


def test_a_browser_that_dies_is_replaced_and_the_case_tried_afresh(monkeypatch):
    tap, lives = Browser.tap, [1]

    def dying(self, *arguments, **options):
        if lives and lives.pop():
            self.chromium._process.kill()
            self.chromium._process.wait()
        tap(self, *arguments, **options)

    monkeypatch.setattr(Browser, "tap", dying)
    case(('Tap "Go"', '"Gone" is shown'))
    assert run_on(web="<button onclick=\"textContent = 'Gone'\">Go</button>").statuses("web") == ["pass"]
    assert not lives


def test_the_browser_ends_when_twinrun_is_killed(chromium):
    script = f"""import time; from twinrun.collector.devices.browser.chromium import Chromium
browser = Chromium({chromium!r}, 60); browser.connect(); print(browser._process.pid, flush=True); time.sleep(60)"""

    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as ours:
        state = ["ps", "-o", "stat=", "-p", ours.stdout.readline().strip()]
        assert subprocess.run(state, capture_output=True).stdout.strip()
        ours.kill()
    deadline = time.monotonic() + 60
    while subprocess.run(state, capture_output=True).stdout.strip()[:1] not in (b"", b"Z"):
        assert time.monotonic() < deadline
        time.sleep(0.1)


def without_a_sandbox():
    program = write(
        "bin/chromium",
        "#!/bin/sh\necho '[1:1:FATAL:zygote.cc:1] No usable sandbox! hunter2-canary' >&2; echo '#0 0x1' >&2",
    )
    program.chmod(0o755)
    return str(program.resolve())


def test_a_browser_that_cannot_start_gives_way_to_the_next(monkeypatch, chromium):
    monkeypatch.setattr(launching, "NAMES", (without_a_sandbox(), chromium))
    with browser("Hello") as device:
        assert b"Hello" in device.source()


def test_a_browser_that_cannot_start_says_why_and_its_log_is_kept(monkeypatch):
    monkeypatch.setenv("KEY", "hunter2-canary")
    case(("", '"Hello" is shown'))
    ran = run_on(web="Hello", each=f'browser = "{without_a_sandbox()}"', settings='secrets.key.env = "KEY"')
    assert ran.code == 2 and "No usable sandbox! {key}" in ran.err and "twinrun-logs/web.log" in ran.err
    assert "No usable sandbox! {key}\n#0 0x1" in Path("twinrun-logs/web.log").read_text()


def test_chrome_is_found_where_windows_installs_it(monkeypatch):
    chrome = write("Programs/Google/Chrome/Application/chrome.exe", "").resolve()
    chrome.chmod(0o755)
    monkeypatch.setenv("PROGRAMFILES", str(Path("Programs").resolve()))
    monkeypatch.setattr(launching, "NAMES", ())
    assert launching.find_browser() == str(chrome)
    monkeypatch.setattr(sys, "platform", "win32")
    assert launching.how_to_install().startswith("winget")
