"""A run that is wedged, interrupted or killed, and a smoke run of an app that never starts."""

import signal
import sqlite3
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pages
import pytest
from interruptions import interrupted
from phones import QUICK, case, project, run
from support import COMMAND, serving, twinrun

from twinrun.demo.phones import running


def test_a_wedged_device_is_recovered_and_the_case_gets_a_fresh_attempt():
    with running() as phones:
        android = phones["android"]
        android.on("actions", android.hang)
        recover = "recover = 'echo $TWINRUN_SIDE >> rebooted'"
        ran = run(phones, 'Tap "Cart" => "Your cart is empty" is shown', timing=QUICK | {"device": 2}, side=recover)
    assert (ran.code, Path("rebooted").read_text()) == (0, "android\n")
    assert sqlite3.connect("twinrun.db").execute("select outcome from attempts").fetchall() == [("blocked",), ("pass",)]


def test_a_fresh_attempt_does_not_wipe_out_a_failure():
    with running(defects={"android": {"wrong_total"}}) as phones:
        android = phones["android"]
        # The defect shows only once. Gestures before the link are a sweep of the opening screen.
        android.on("mobile: deepLink", lambda: android.on("actions", lambda: (android.install(), android.hang())))
        steps = 'Open the link "shop://cart?add=mug,mug" => "Total: $19.98" is shown', 'Tap "Checkout"'
        ran = run(phones, *steps, timing=QUICK | {"device": 2}, side="recover = 'touch rebooted'")
    assert (ran.code, ran.statuses("android"), Path("rebooted").exists()) == (1, ["fail", "timeout"], True)


def test_a_recovery_that_fails_says_why():
    with running() as phones:
        phones["ios"].on("actions", phones["ios"].hang)
        ran = run(phones, 'Tap "Cart"', timing=QUICK | {"device": 2}, side="recover = 'expr 40 + 2; exit 3'")
    assert "ios could not be recovered: `expr 40 + 2; exit 3` exited with 3: 42" in ran.err


def test_the_report_names_a_side_that_gives_no_screenshot():
    with running() as phones:
        phones["android"].lacks.add("screenshot")
        ran = run(phones, 'Tap "Cart"')
    assert (ran.code, "android gave no screenshot" in ran.err, "ios gave no" in ran.err) == (0, True, False)


@pytest.mark.parametrize(
    ("encoding", "kind"), [("latin-1", "blocked"), ("utf-16", "divergence"), ("utf-8-sig", "divergence")]
)
def test_state_is_never_made_equal_by_its_encoding(encoding, kind):
    Path("ios").write_text('{"price": "£5"}', encoding)
    Path("android").write_text('{"price": "¥5"}', encoding)
    with running() as phones:
        ran = run(phones, 'Tap "Cart"', config='oracles = ["data"]', side="state = 'cat $TWINRUN_SIDE'")
    assert [finding["kind"] for finding in ran.findings] == [kind]


@pytest.mark.parametrize("reply", [b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n[1]", b"SSH-2.0\r\n"])
def test_a_state_server_that_breaks_off_blocks_its_oracle(reply):
    class Broken(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(reply)

    with running() as phones, serving(Broken) as url:
        ran = run(phones, 'Tap "Cart"', config='oracles = ["data"]', side=f'state = "{url}"')
    assert [finding["kind"] for finding in ran.findings] == ["blocked"]


def test_a_time_limit_can_be_endless():
    with running() as phones:
        assert run(phones, 'Tap "Cart"', timing=QUICK | {"device": "inf", "session": 1e30}).code == 0


def test_a_system_dialog_can_be_tapped_by_name():
    with running() as phones:
        android = phones["android"]
        android.on("actions", android.show_system_dialog, after=True)
        ran = run({"android": android}, 'Tap "Cart"', 'Tap "Allow" => "Your cart is empty" is shown')
    assert ran.statuses("android") == ["pass", "pass"]


@pytest.mark.parametrize("side", ["ios", "android"])
def test_an_app_that_failed_to_start_does_not_pass_by_its_name_on_the_launcher(side):
    with running(defects={side: {"crash_on_launch"}}) as phones:
        ran = run({side: phones[side]}, '=> "Fernway" is shown')
        assert "Fernway" in phones[side].source()
    assert (ran.code, ran.statuses(side)) == (1, ["fail"])
    assert [finding["title"].endswith("on launch") for finding in ran.findings] == [True]


def test_a_smoke_run_confirms_expected_text_in_the_pixels():
    with running() as phones:
        ran = run({"ios": phones["ios"]}, '=> "Trail Backpack" is shown', options=["--smoke"])
    assert ran.code == 0
    [(detail,)] = sqlite3.connect("twinrun.db").execute("select detail from checks where oracle = 'expectation'")
    assert "in the pixels" in detail


def test_two_workers_run_their_cases_at_the_same_time():
    meeting = threading.Barrier(2, timeout=60)
    with running() as first, running() as second:
        for phones in (first, second):
            phones["ios"].on("actions", meeting.wait)
        for name in ("one", "two"):
            case('Tap "Cart" => "Your cart is empty" is shown', name=name)
        pool = f'pool = [{{ server = "{second["ios"].url}" }}]'
        assert run({"ios": first["ios"]}, side=pool, options=["--workers", "2"]).statuses("ios") == ["pass", "pass"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_stopped_run_keeps_its_finished_steps_and_leaves_no_green_result(stop, tmp_path):
    with running() as phones:
        project(phones)
        case('Tap "Cart"')
        assert twinrun("run").code == 0
        assert interrupted(phones, stop, after_taps=3) == []


def test_a_run_under_nohup_outlives_its_terminal():
    with running() as phones:
        project(phones)
        case('Tap "Cart"')
        process = subprocess.Popen(["nohup", *COMMAND, "run"], stdout=subprocess.DEVNULL)
        phones["ios"].on("actions", lambda: process.send_signal(signal.SIGHUP))
        assert process.wait(120) == 0


def test_a_second_signal_does_not_cut_the_clearing_up_short():
    def while_closing():
        process.terminate()
        time.sleep(1)
        waited.append(process.poll() is None)

    waited = []
    with running() as phones:
        project(phones)
        case('Tap "Cart"', "Wait 600 seconds")
        process = subprocess.Popen([*COMMAND, "run"], stdout=subprocess.DEVNULL)
        phones["ios"].on("actions", process.terminate)
        phones["ios"].on("quit", while_closing)
        assert (process.wait(120), waited) == (130, [True])


def test_a_signal_that_lands_on_a_sides_thread_still_stops_the_wait():
    script = """
import signal, time
from twinrun.collector.runner.threads import together
signal.signal(signal.SIGTERM, lambda *_: exit(130))
together(lambda _: (time.sleep(0.5), signal.raise_signal(signal.SIGTERM), time.sleep(600)), ["ios"])
"""
    assert subprocess.run([COMMAND[0], "-c", script], timeout=20).returncode == 130


def test_a_signal_leaves_no_browser_behind(chromium, tmp_path):
    pages.case("Wait 600 seconds")
    with serving(Path("www").resolve()) as url:
        pages.project(url, web="<p>Hello</p>")
        process = subprocess.Popen([*COMMAND, "run"], start_new_session=True, stdout=subprocess.DEVNULL)
        deadline = time.monotonic() + 120
        while not _launched() and time.monotonic() < deadline:
            time.sleep(0.1)
        process.terminate()
        assert process.wait(60) == 130
    while _running(process.pid) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert _launched() and not _running(process.pid)


def _launched():
    try:
        return sqlite3.connect("file:twinrun.db?mode=ro", uri=True).execute("select 1 from steps").fetchone()
    except sqlite3.OperationalError:
        return False


def _running(group):
    listed = subprocess.run(["ps", "-A", "-o", "pgid=,stat="], capture_output=True, text=True, check=True).stdout
    return [line for line in map(str.split, listed.splitlines()) if int(line[0]) == group and line[1][0] != "Z"]
