"""What the Appium client must get right, against the simulated phones."""

import base64
import json
import logging
import sqlite3
import time
from contextlib import contextmanager
from datetime import datetime, timedelta, timezone
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from appium_rig import free_port
from machines import SIMULATOR, Machine
from phones import QUICK, case, project, run
from support import serving, twinrun, write

from twinrun.collector.config.commands import run_command
from twinrun.collector.config.settings import SideConfig, Timing
from twinrun.collector.devices.appium.phone import Phone
from twinrun.collector.devices.appium.session import capabilities
from twinrun.collector.devices.base import DeviceError
from twinrun.collector.screens.readers.source import read_screen
from twinrun.demo.catalog import APP_ID
from twinrun.demo.phones import running
from twinrun.demo.webdriver import Refusal

MUG = 'Open the link "shop://product/mug"'


@pytest.fixture
def phones():
    with running() as both:
        yield both


@pytest.fixture
def android(phones):
    return phones["android"]


@contextmanager
def opened(simulated, timing=None, **settings):
    config = SideConfig(platform=simulated.platform, server=simulated.url, app=APP_ID, **settings)
    phone = Phone("side", config, Timing(**QUICK | (timing or {})))
    try:
        phone.open()
        phone.reset()
        while not look(phone).scrollers:  # a splash
            pass
        yield phone
    finally:
        phone.close()


def look(phone):
    screen = read_screen(phone.source())
    phone.app_state(screen)
    return screen


def tap(phone, name):
    phone.tap(next(element for element in look(phone).elements if element.name == name).box.centre)


def refuse(message, status=500, error="unknown error"):
    def action():
        raise Refusal(status, error, message)

    return action


def test_a_plain_tap_costs_two_looks_and_one_gesture(phones):
    def count_the_next_gestures(phone):
        for skip in (0, 1):
            phone.on("actions", lambda: counts.append((phone.platform, phone.counts.copy())), skip=skip)

    counts = []
    for phone in phones.values():
        phone.on("mobile: deepLink", lambda phone=phone: count_the_next_gestures(phone))
    # Each look takes longer than the quiet that it must prove, as on a real phone.
    for phone in phones.values():
        phone.latency, phone.quirks = QUICK["quiet"], frozenset()
    assert run(phones, MUG, 'Tap "More" => "2" is shown', 'Tap "Cart"').code == 0
    for side in phones:
        first, second = (count for name, count in counts if name == side)
        assert second - first == {"actions": 1, "source": 2, "screenshot": 2, "log": 1}


def test_each_step_has_its_devices_own_clock_or_else_this_machines(phones, android):
    android.zone, phones["ios"].lacks = timezone(timedelta(hours=5, minutes=45)), {"mobile: getDeviceTime"}
    began = datetime.now().astimezone() - timedelta(seconds=2)
    assert run(phones, 'Tap "Cart"', 'Tap "Shop"').code == 0
    store = sqlite3.connect("twinrun.db")
    clocks = store.execute("select side, clock from results").fetchall()
    store.close()
    assert (len(clocks), android.counts["mobile: getDeviceTime"]) == (6, 1)
    for side, clock in clocks:
        moment = datetime.fromisoformat(clock).replace(tzinfo=phones[side].zone).astimezone()
        assert began <= moment <= datetime.now().astimezone() + timedelta(seconds=1)


def test_each_case_starts_clean(phones):
    case('Open the link "shop://cart?add=mug" => "Camp Mug" is shown', name="a")
    assert run(phones, 'Tap "Cart" => "Your cart is empty" is shown').code == 0


@pytest.mark.parametrize(
    ("lacks", "side", "kept"),
    [
        ({"mobile: clearApp"}, "", "the device cannot clear them"),
        (set(), "capabilities.noReset = true", "its capabilities say noReset"),
    ],
)
def test_data_that_cannot_be_cleared_are_owned_up_to(android, lacks, side, kept):
    android.lacks = lacks
    case('Open the link "shop://cart?add=mug"', name="a")
    ran = run({"android": android}, 'Tap "Cart" => "Camp Mug" is shown', side=side)
    assert (ran.code, android.launches) == (0, 2)
    assert f"its data were kept: {kept}" in ran.err


def test_a_server_with_no_mobile_commands_still_runs_cases_and_blocks_the_rest(android):
    android.mobile = lambda name, arguments: refuse("no", 404, "unknown command")()
    case('Open the link "shop://cart?add=mug" => "Camp Mug" is shown', name="a")
    ran = run({"android": android}, 'Tap "Cart" => "Your cart is empty" is shown', "Go offline")
    assert ran.statuses("android") == ["pass", "pass", "needs_person"]


@pytest.mark.parametrize("side", ["ios", "android"])
def test_a_session_that_dies_is_reopened_once_a_case_without_touching_the_app(phones, side):
    simulated = phones[side]
    with opened(simulated, capabilities={"appium:app": "shop.zip", "appium:forceAppLaunch": True}) as phone:
        tap(phone, "Camp Mug")
        simulated.drop_session()
        assert "In stock" in [element.text for element in look(phone).content]
        asked = simulated.capabilities
        assert (asked["appium:noReset"], asked["appium:forceAppLaunch"], "appium:app" in asked) == (True, False, False)
        assert simulated.launches == 1
        simulated.drop_session()
        with pytest.raises(DeviceError, match="second time") as error:
            phone.source()
        assert error.value.lost
        phone.reset()
        assert simulated.counts["session"] == 3


@pytest.mark.parametrize(
    ("fault", "after", "target", "status", "quantity"),
    [
        ("drop_session", False, "More", "pass", 2),  # refused, so it is safe to send again
        ("cut_the_line", True, "Cart", "pass", 1),  # the screen shows that it arrived
        ("cut_the_line", True, "More", "device_error", 2),  # only a digit changed, as a clock's would
        ("cut_the_line", False, "More", "device_error", 1),  # nothing says whether it arrived
    ],
)
def test_a_tap_is_never_repeated_blindly(android, fault, after, target, status, quantity):
    android.on("actions", getattr(android, fault), after=after)
    ran = run({"android": android}, MUG, f'Tap "{target}"')
    assert (ran.statuses("android")[1], android.shop.quantity) == (status, quantity)
    assert {finding["kind"] for finding in ran.findings} <= {"blocked"}


def test_a_farm_session_is_not_reopened_on_what_would_be_another_phone(android, monkeypatch):
    monkeypatch.setattr("twinrun.collector.devices.appium.session.is_local", lambda server: False)
    android.on("actions", android.drop_session)
    case('Tap "Cart"', name="a")
    ran = run({"android": android}, 'Tap "Cart"')
    assert (ran.statuses("android"), android.counts["session"]) == (["device_error", "pass"], 2)


def test_a_wedged_device_is_recovered_and_the_case_tried_afresh(android):
    android.on("actions", android.cut_the_line)
    android.on("session", refuse("The device is offline"), skip=1)
    ran = run({"android": android}, 'Tap "Cart"', side='recover = "echo > recovered"')
    assert (ran.statuses("android"), Path("recovered").exists(), android.launches) == (["pass"], True, 2)


def test_typing_that_was_cut_off_is_read_back_and_not_doubled(android):
    android.on("value", android.cut_the_line, after=True)
    ran = run({"android": android}, 'Tap "Account"', 'Type "abc" into "Email"')
    assert (ran.code, android.shop.fields["email"], android.counts["value"]) == (0, "abc", 1)


def test_an_app_that_died_with_its_session_is_not_called_a_crash(android):
    android.on("actions", lambda: (android.stop(), android.cut_the_line()))
    ran = run({"android": android}, 'Tap "Cart"')
    assert (ran.statuses("android"), android.launches) == (["device_error"], 1)


@pytest.mark.parametrize("side", ["ios", "android"])
def test_a_crash_is_a_failure_and_not_a_reconnect(phones, side):
    phones[side].install({"crash_on_tap"})
    phones[side].quirks -= {"revival"}
    ran = run(phones, 'Open the link "shop://cart?add=mug"', 'Tap "Checkout"')
    assert ran.statuses(side) == ["pass", "fail"]
    assert (phones[side].counts["session"], phones[side].launches, len(ran.findings)) == (1, 1, 1)


def test_a_side_that_hangs_times_out_and_its_twin_finishes(phones, android):
    android.on("actions", android.hang)
    ran = run(phones, 'Tap "Cart"', 'Tap "Account"', timing=QUICK | {"device": 4})
    assert (ran.statuses("ios"), ran.statuses("android")) == (["pass", "pass"], ["timeout", "not_reached"])
    assert android.counts["actions"] == 1


def test_an_idle_session_is_kept_alive(android):
    with opened(android, capabilities={"appium:newCommandTimeout": 0.15}):
        deadline = time.monotonic() + 30
        while android.counts["rect"] < 2 and time.monotonic() < deadline:
            time.sleep(0.02)
    assert android.counts["rect"] >= 2


def test_a_busy_screen_is_read_again_and_a_secure_one_has_no_picture(android):
    with opened(android) as phone:
        android.on("source", refuse("Timed out after 10000ms waiting for the root AccessibilityNodeInfo"))
        android.on("screenshot", refuse("Does the current view have 'secure' flag set?"))
        assert look(phone).app == APP_ID
        assert phone.screenshot() is None
    assert android.counts["session"] == 1


@pytest.mark.parametrize("side", ["ios", "android"])
def test_a_system_dialog_is_not_the_app_and_can_be_accepted(phones, side):
    phone = phones[side]
    phone.on("mobile: activateApp", phone.show_system_dialog)
    case('=> "Camp Mug" is not shown', name="a")
    ran = run({side: phone}, 'Accept the alert => "Camp Mug" is shown', "Accept the alert")
    assert ran.statuses(side) == ["unexpected_screen", "pass", "element_not_found"]


def test_back_on_ios_never_taps_some_other_button(phones):
    with opened(phones["ios"]) as phone:
        tap(phone, "Camp Mug")
        phone.back(look(phone))
        assert phones["ios"].shop.page == "catalog"
        with pytest.raises(DeviceError, match="no back button"):
            phone.back(look(phone))


def test_the_shortest_scroll_is_not_a_tap(android):
    with opened(android) as phone:
        phone.scroll(look(phone).scrollers[0], 0, 3)
    assert android.shop.page == "catalog"
    assert android.shop.scroll["catalog"] > 0


def test_text_that_names_a_file_is_typed_and_secrets_stay_out_of_errors_and_logs(android, caplog):
    file = str(write("notes.txt", "private").resolve())
    with opened(android) as phone, caplog.at_level(logging.DEBUG):
        tap(phone, "Account")
        tap(phone, "Email")
        phone.type(file)
        assert android.shop.fields["email"] == file
        android.on("value", refuse("Cannot set the element to 'hunter2-canary'"))
        with pytest.raises(DeviceError, match="Cannot set") as error:
            phone.type("hunter2-canary", secret=True)
    assert "hunter2" not in f"{error.value} {caplog.text}"


@pytest.mark.parametrize("side", ["ios", "android"])
def test_conditions_are_undone_after_the_case(phones, side):
    phone, during = phones[side], []

    def state():
        return phone.dark, phone.landscape, any(phone.permissions.values()), phone.location

    phone.on("mobile: backgroundApp", lambda: during.append(state()))
    steps = ["Switch to dark mode", "Rotate to landscape", "Grant the location permission"]
    steps += ["Set the location to 51.5, -0.12", "Send the app to the background for 0 seconds"]
    ran = run(
        {side: phone},
        ", then ".join(steps),
        'Revoke the location permission => "Products" is shown',
        timing=QUICK | {"appear": 60},
    )
    assert ran.code == 0, ran.err
    assert (during, state()) == ([(True, True, True, (51.5, -0.12))], (False, False, False, None))


def test_offline_is_blocked_where_the_device_cannot_do_it(phones, android):
    ran = run(phones, 'Tap "Account"', "Go offline", 'Tap "Log in" => "You are offline" is shown')
    assert ran.statuses("ios") == ["pass", "needs_person", "not_reached"]
    assert (ran.statuses("android"), android.online) == (["pass"] * 3, True)


@pytest.mark.parametrize("platform", ["ios", "android"])
def test_a_build_that_is_named_is_installed_over_the_last_one(platform):
    def keeps_what_is_installed(given):
        return capabilities(SideConfig(platform=platform, app=APP_ID, capabilities=given), Timing())["appium:noReset"]

    assert (keeps_what_is_installed({}), keeps_what_is_installed({"appium:app": "shop.zip"})) == (True, False)


def test_the_users_capabilities_win_however_they_are_written():
    given = {"udid": "a", "appium:options": {"newCommandTimeout": 5}, "sauce:options": {"build": "7"}}
    given["appium:settings"] = {"snapshotMaxDepth": 30}
    sent = capabilities(SideConfig(platform="ios", app=APP_ID, capabilities=given), Timing())
    assert (sent["appium:udid"], sent["appium:newCommandTimeout"], sent["sauce:options"]) == ("a", 5, {"build": "7"})
    assert "appium:settings[snapshotMaxDepth]" not in sent
    assert sent["appium:wdaConnectionTimeout"] < Timing().device * 1000


@pytest.mark.parametrize(
    ("platform", "udid", "server", "first"),
    [
        ("android", "emulator-5556", None, ["adb", "-s", "emulator-5556", "reboot"]),
        ("ios", "0A1B2C3D-1111-2222-3333-444455556666", None, "xcrun simctl shutdown"),
        ("ios", "00008110-001A2B3C4D5E6F70", None, None),
        ("android", "", None, None),
        ("android", "R58M123ABC", None, None),
        ("android", "emulator-5556", "https://farm.invalid/wd/hub", None),
    ],
)
def test_recovery_reboots_only_a_named_device_on_this_machine(monkeypatch, platform, udid, server, first):
    monkeypatch.setattr("shutil.which", lambda name, path=None: name)
    config = SideConfig(platform=platform, app=APP_ID, server=server, capabilities={"appium:udid": udid})
    commands = Phone("side", config, Timing()).recovery()
    assert (commands[0][: len(first)] if commands else None) == first
    assert all(udid in command for command in commands)


def test_recovery_finds_the_sdks_adb_and_boots_a_simulator_that_is_already_off(tmp_path, monkeypatch):
    def recovery(platform, **capabilities):
        return Phone("side", SideConfig(platform=platform, app=APP_ID, capabilities=capabilities), Timing()).recovery()

    machine = Machine(tmp_path, monkeypatch)
    machine.android()
    machine.ios(state="Shutdown")  # where `simctl shutdown` fails
    assert {run_command(command, tmp_path, 30).code for command in recovery("ios", udid=SIMULATOR)} == {0}
    assert machine.calls == [f"xcrun simctl shutdown {SIMULATOR}", f"xcrun simctl bootstatus {SIMULATOR} -b"]
    monkeypatch.setenv("PATH", "")
    assert recovery("android", udid="emulator-5554")[0][0] == str(machine.tools / "adb")
    assert recovery("android", udid="emulator-5554", remoteAdbHost="lab.invalid") == []


def test_set_up_faults_exit_2_with_the_fix(phones, android, monkeypatch):
    case('Tap "Cart"')
    config = project(phones)
    text = config.read_text()
    monkeypatch.setenv("PATH", "")
    for old, new, words in (
        (android.url, f"http://127.0.0.1:{free_port()}", "cannot be reached"),
        (f'server = "{android.url}"', "", "npm install -g appium"),
    ):
        config.write_text(text.replace(old, new))
        ran = twinrun("run")
        assert (ran.code, words in ran.err, phones["ios"].counts["session"]) == (2, True, 0), ran.err
    for old, new, words in ((android.url, f"{android.url}/wd/hub", "/wd/hub"), (APP_ID, "com.other", "not installed")):
        config.write_text(text.replace(old, new))
        ran = twinrun("run")
        assert (ran.code, words in ran.err) == (2, True), ran.err


@pytest.mark.parametrize("written", ["environment", "address"])
def test_farm_credentials_are_sent_and_never_shown(monkeypatch, written):
    received = []

    class Farm(BaseHTTPRequestHandler):
        def do_GET(self):
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            received.append(self.headers["Authorization"])
            message = f"No account for farm-user with canary-key-123 ({self.headers['Authorization']})"
            self.send_response(500)
            self.end_headers()
            self.wfile.write(json.dumps({"value": {"error": "session not created", "message": message}}).encode())

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    monkeypatch.setenv("FARM_USER", "farm-user")
    monkeypatch.setenv("FARM_KEY", "canary-key-123")
    case('Tap "Cart"')
    with serving(Farm) as url:
        side = f'server = "{url}"\nusername.env = "FARM_USER"\naccess_key.env = "FARM_KEY"'
        if written == "address":
            side = f'server = "{url.replace("//", "//farm-user:canary-key-123@")}"'
        write("twinrun.toml", f'[sides.ios]\nplatform = "ios"\napp = "{APP_ID}"\n{side}')
        ran = twinrun("run")
    token = base64.b64encode(b"farm-user:canary-key-123").decode()
    assert (ran.code, set(received), "No account for" in ran.err) == (2, {f"Basic {token}"}, True)
    kept = b"".join(path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".toml")
    for secret in ("canary-key-123", token):
        assert secret not in ran.out + ran.err
        assert secret.encode() not in kept
