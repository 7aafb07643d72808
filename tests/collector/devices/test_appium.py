"""Cases through a real Appium server and its real XCUITest and UiAutomator2 drivers."""

import os
from pathlib import Path

import pytest
from appium_rig import appium, config, devices
from phones import case
from support import twinrun

from twinrun.collector.devices.appium.server import own_server

CANARY = "Zq7-canary-Xv91"


@pytest.fixture(scope="module")
def server(node_modules, tmp_path_factory):
    with appium(tmp_path_factory.mktemp("appium")) as rig:
        yield rig


@pytest.fixture
def rig(server, monkeypatch):
    monkeypatch.setenv("ANDROID_HOME", server.environment["ANDROID_HOME"])
    for phone in (server.ios, server.android):
        phone.install()
    return server


def run(rig, *steps, more="", server=True):
    config(rig, more, server=server)
    case(*steps)
    return twinrun("run", "--json")


def after_a_gesture_on(page, phone, action):
    """Once. Other gestures come first, such as those that sweep the opening screen."""

    def look():
        if phone.shop.page == page:
            phone.on("actions", action, skip=-1, after=True)
        else:
            phone.on("actions", look)

    phone.on("actions", look)


def test_a_twin_case_finds_the_one_defect(rig):
    rig.android.install({"wrong_total"})
    ran = run(
        rig,
        'Tap "Gas Stove" => "Colour: Ocean" is shown',
        'Tap "More", then tap "Add to cart" => "Added to cart" is shown',
        'Tap "Cart" => "Total: $84.00" is shown',
        'Tap "Checkout", then go back, then tap "Empty cart"',
        'Accept the alert => "Your cart is empty" is shown',
    )
    assert ran.statuses("ios") == ["pass"] * 5, ran.err
    assert ran.statuses("android") == ["pass", "pass", "fail", "pass", "pass"], ran.err
    assert [finding["title"] for finding in ran.findings] == ["Total is $84.00 on iOS and $42.00 on Android"]
    assert "bundleId" not in rig.ios.capabilities  # so WebDriverAgent reads whatever is in front, alerts too
    assert (rig.android.settings["waitForIdleTimeout"], rig.android.settings["enableMultiWindows"]) == (0, True)
    assert rig.ios.settings["snapshotMaxDepth"] == 100
    assert "On ios the app was restarted for each case, but its data were kept" in ran.err


def test_a_password_reaches_both_phones_and_not_the_log(rig, monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", CANARY)
    typed = []
    for phone in (rig.ios, rig.android):
        phone.on("value", lambda phone=phone: typed.append(dict(phone.shop.fields)), skip=1, after=True)
    ran = run(
        rig,
        'Open the link "shop://account"',
        'Type "{password}" into "Email", then type "{password}" into "Password"',
        'Type "zoë@example.com" into "Email"',
        'Type "{password}" into "Password", then press enter => "Welcome back" is shown',
        more='secrets.password = { env = "SHOP_PASSWORD" }',
    )
    assert ran.code == 0, ran.err
    assert typed == [{"email": CANARY, "password": CANARY}] * 2
    log = rig.log.read_text()
    assert "zoë@example.com" in log  # so the log does hold what is typed in the open
    for form in (CANARY, '","'.join(CANARY[:5])):
        assert form not in log
        assert not [file for file in Path().rglob("*") if file.is_file() and form.encode() in file.read_bytes()]


def test_the_device_side_dies_and_the_case_goes_on_in_the_same_app(rig):
    launches = rig.ios.launches, rig.android.launches
    # Each dies as it carries out the tap on "Add to cart", before it can answer.
    sessions = rig.ios.counts["session"], rig.android.counts["session"]
    after_a_gesture_on("product", rig.ios, rig.ios.cut_the_line)
    after_a_gesture_on("product", rig.android, rig.android.die)
    rig.ios.on("session", lambda: setattr(rig.ios.shop, "toast_ends", float("inf")), skip=1)
    rig.android.on("session", lambda: setattr(rig.android.shop, "toast_ends", float("inf")), skip=1)
    ran = run(rig, 'Tap "Camp Mug"', 'Tap "Add to cart"', 'Tap "Cart" => "Qty 1" is shown')
    assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 6, ran.err
    assert (rig.ios.launches, rig.android.launches) == (launches[0] + 1, launches[1] + 1)
    assert (rig.ios.counts["session"], rig.android.counts["session"]) == (sessions[0] + 2, sessions[1] + 2)


def test_conditions_are_set_and_undone_and_a_crash_is_a_failure(rig):
    rig.android.install({"crash_on_tap"})
    dark = []
    for phone in (rig.ios, rig.android):
        after_a_gesture_on("cart", phone, lambda phone=phone: dark.append(phone.dark))
    sessions = rig.android.counts["session"]
    ran = run(
        rig,
        'Switch to dark mode, then open the link "shop://cart?add=mug"',
        'Send the app to the background for 0 seconds => "Total: $9.99" is shown',
        'Tap "Checkout"',
    )
    assert ran.statuses("ios") == ["pass"] * 3, ran.err
    assert ran.statuses("android") == ["pass", "pass", "fail"], ran.err
    assert rig.android.shop  # it came back at once, so only logcat told of the crash
    assert rig.android.counts["session"] == sessions + 1
    assert (dark, rig.ios.dark, rig.android.dark) == ([True, True], False, False)


def test_a_prompt_is_accepted_and_launch_options_reach_both_apps(rig):
    ran = run(
        rig,
        'Tap "Stores"',
        'Accept the alert => "Near you" is shown',
        "Set the device time zone to Asia/Tokyo, then restart the app with the arguments `note='a b'`",
        'Zoom in => "Camp Mug" is shown',
    )
    assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 8, ran.findings
    assert [phone.permissions for phone in (rig.ios, rig.android)] == [{"location": True}] * 2
    launch = rig.ios.launched_with
    assert (launch["arguments"], launch["environment"]) == (["-note", "a b"], {"TZ": "Asia/Tokyo"})
    assert "shell cmd alarm set-timezone Asia/Tokyo" in rig.android.shell_log
    assert [line for line in rig.android.shell_log if line.endswith("--es note 'a b'")]


def test_without_a_server_appium_is_started_on_loopback_and_stopped(node_modules, tmp_path, monkeypatch):
    started = []
    with devices(tmp_path / "devices") as rig:
        for name, value in (rig.environment | {"PATH": f"{node_modules / '.bin'}:{os.environ['PATH']}"}).items():
            monkeypatch.setenv(name, value)
        rig.ios.on("source", lambda: started.append(own_server._process))
        ran = run(rig, 'Tap "Cart" => "Your cart is empty" is shown', server=False)
    assert ran.code == 0, ran.err
    [process] = started
    assert process.args[1:3] == ["--address", "127.0.0.1"]
    assert process.poll() is not None
    log = Path("twinrun-logs/ios.log").read_text()
    assert ("XCUITestDriver" in log, "Your cart" in log, "pointerMove" in log) == (True, False, False)
