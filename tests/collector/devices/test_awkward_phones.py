"""Where real phones and their drivers differ from tidy ones."""

import json
import sqlite3
import threading
from contextlib import closing

import pytest
from phones import QUICK, case, run
from support import write

from twinrun.collector.config.settings import SideConfig, Timing
from twinrun.collector.devices.appium.alerts import button_for
from twinrun.collector.devices.appium.session import capabilities
from twinrun.collector.devices.base import DeviceError
from twinrun.collector.screens.readers.source import read_screen
from twinrun.demo.catalog import APP_ID
from twinrun.demo.faults import QUIRKS
from twinrun.demo.phones import PLATFORMS, running
from twinrun.demo.webdriver import Refusal

CHECKOUT = 'Open the link "shop://cart?add=mug"', 'Tap "Checkout"'


@pytest.fixture
def phones():
    with running() as both:
        yield both


def refuse(message):
    def action():
        raise Refusal(500, "unknown error", message)

    return action


def query(sql):
    with closing(sqlite3.connect("twinrun.db")) as store:
        return store.execute(sql).fetchall()


def test_a_build_is_installed_whatever_its_version_and_a_first_start_has_time():
    android, ios = (
        capabilities(SideConfig(platform=platform, app=APP_ID, capabilities={"app": "shop.zip"}), Timing())
        for platform in ("android", "ios")
    )
    assert (android["appium:enforceAppInstall"], android["appium:settings[enableMultiWindows]"]) == (True, True)
    assert (ios["appium:wdaLaunchTimeout"], ios["appium:showXcodeLog"]) == (240_000, True)


def test_a_side_looks_again_when_all_its_patience_went_on_waiting_for_its_twin():
    def slow_source():
        finished.wait(60)
        android.shop.switch_tab("Cart")
        ios.hang(4 * QUICK["patience"])

    def arrive_late():
        android.shop.switch_tab("Account")
        android.on("log", finished.set)  # which is asked for as its step ends

    with running(quirks=()) as phones:
        (ios, android), finished = phones.values(), threading.Event()
        android.on("actions", arrive_late, after=True)
        ios.on("actions", lambda: ios.on("source", slow_source))
        ran = run(phones, 'Tap "Cart" => "Your cart is empty" is shown')
    assert ran.statuses("android") == ["pass"], ran.findings


def test_a_splash_is_waited_out_at_the_start_and_after_a_restart(phones):
    ran = run(
        phones,
        '=> "Camp Mug" is shown',
        'Restart the app => "Camp Mug" is shown',
        timing=QUICK | {"patience": 0, "appear": 60},
    )
    assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 4, ran.findings


def test_a_target_gets_longer_to_appear_than_an_expectation(phones):
    phone = phones["android"]
    phone.on("actions", lambda: phone.on("source", lambda: phone.shop.switch_tab("Account"), skip=12))
    ran = run({"android": phone}, 'Tap "Cart"', 'Tap "Log in"', timing=QUICK | {"appear": 60})
    assert ran.code == 0, ran.findings


@pytest.mark.parametrize(("answer", "granted"), [("Accept", True), ("Dismiss", False)])
def test_a_step_may_raise_a_prompt_that_the_next_answers_and_each_case_is_asked_anew(phones, answer, granted):
    steps = 'Tap "Stores"', f'{answer} the alert => "Near you" is shown'
    case(*steps, name="a")
    ran = run(phones, *steps)
    assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 8, ran.findings
    assert [phone.permissions for phone in phones.values()] == [{"location": granted}] * 2


def test_a_case_that_ends_under_a_prompt_does_not_pass(phones):
    assert run(phones, 'Tap "Stores"').statuses("ios") == ["unexpected_screen"]


@pytest.mark.parametrize(
    ("buttons", "accepts", "dismisses"),
    [
        ("Allow Once|Allow While Using App|Don’t Allow", "Allow While Using App", "Don’t Allow"),
        ("Limit Access…|Allow Full Access|Don’t Allow", "Allow Full Access", "Don’t Allow"),
        ("Ask App Not to Track|Allow", "Allow", "Ask App Not to Track"),
        ("Delete notes|Cancel", "Delete notes", "Cancel"),
        ("Notes|Photos|Cancel", "ambiguous_step", "Cancel"),
        ("Einmal erlauben|Beim Verwenden der App erlauben|Nicht erlauben", "ambiguous_step", "ambiguous_step"),
    ],
)
def test_an_ios_alert_is_answered_by_its_labels_and_never_by_a_guess(buttons, accepts, dismisses):
    rows = "".join(
        f'<XCUIElementTypeButton label="{name}" x="60" y="{400 + 44 * n}" width="270" height="44"/>'
        for n, name in enumerate(buttons.split("|"))
    )
    alert = f'<XCUIElementTypeAlert x="60" y="300" width="270" height="300">{rows}</XCUIElementTypeAlert>'
    app = f'<XCUIElementTypeApplication width="390" height="844">{alert}</XCUIElementTypeApplication>'
    screen = read_screen(f"<AppiumAUT>{app}</AppiumAUT>".encode())

    def answer(accept):
        try:
            return button_for(screen, accept=accept).name
        except DeviceError as error:
            return error.reason

    assert (answer(True), answer(False)) == (accepts, dismisses)


@pytest.mark.parametrize(
    ("side", "commands"),
    [
        ("", {"clearApp", "clearKeychains", "simctl"}),
        ('capabilities.app = "/builds/Shop.app"', {"removeApp", "installApp", "clearKeychains"}),
        ('capabilities = { app = "storage:shop.ipa", keepKeyChains = true }', {"clearApp", "simctl"}),
        ("capabilities.noReset = true", set()),
    ],
)
def test_an_ios_app_forgets_what_an_android_app_does(phones, side, commands):
    assert run({"ios": phones["ios"]}, 'Tap "Cart"', side=side).code == 0
    sent = {name.removeprefix("mobile: ") for name in phones["ios"].counts}
    assert sent & {"clearApp", "removeApp", "installApp", "clearKeychains", "simctl"} == commands


def test_one_file_error_blocks_one_case_and_the_next_is_cleared(phones):
    ios = phones["ios"]
    ios.on("mobile: clearApp", refuse("ENOTEMPTY: rmdir '/Library/Developer/CoreSimulator/Devices/1/data'"), skip=1)
    case('Open the link "shop://cart?add=mug"', name="a")
    case('Tap "Cart"', name="b")
    ran = run({"ios": ios}, 'Tap "Cart" => "Your cart is empty" is shown')
    assert (ran.statuses("ios"), "were kept" in ran.err) == (["pass", "device_error", "pass"], False)


def test_typing_goes_to_the_field_that_was_tapped_though_ios_does_not_say_which(phones):
    ran = run(phones, 'Tap "Account"', 'Tap "Password"', 'Type "secret"', 'Tap "Email"', 'Type "bob"')
    assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 10, ran.findings
    assert phones["ios"].shop.fields == {"email": "bob", "password": "secret"}
    assert run(phones, 'Tap "Account"', 'Type "bob"').statuses("ios") == ["pass", "ambiguous_step"]


@pytest.mark.parametrize("quirks", [{"covering_keyboard"}, QUIRKS], ids=["keyboard unlisted", "keyboard listed"])
def test_a_scroll_starts_above_androids_keyboard(quirks):
    with running(quirks=quirks) as phones:
        phone = phones["android"]
        steps = 'Open the link "shop://cart?add=all"', 'Tap "Checkout"', 'Tap "Address"'
        phone.install(variations={"small_screen"})
        assert run({"android": phone}, *steps, "Scroll down").code == 0
    assert (phone.keyboard, phone.shop.scroll["checkout"] > 0) == (True, True)


def test_a_deep_tree_is_read_to_the_bottom_or_else_proves_no_absence(phones):
    ios, step = phones["ios"], '=> "Camp Mug" is not shown'
    assert run({"ios": ios}, step).statuses("ios") == ["fail"]
    source = ios.source
    ios.source = lambda: refuse("kAXErrorIllegalArgument")() if ios.settings["snapshotMaxDepth"] > 62 else source()
    ran = run({"ios": ios}, step)
    assert (ran.code, "nested deeper" in ran.err, ios.settings["snapshotMaxDepth"]) == (1, True, 62)


@pytest.mark.parametrize("side", PLATFORMS)
def test_a_crash_is_seen_with_its_trace_even_where_the_app_comes_back(phones, side):
    phones[side].install({"crash_on_tap"})
    case(*CHECKOUT, name="a")
    ran = run({side: phones[side]}, 'Tap "Cart"')
    assert ran.statuses(side) == ["pass", "fail", "pass"]
    [(text, frames)] = query("select text, frames from logs where kind = 'crash'")
    assert text.endswith(": The cart has no address")
    assert "CartScreen.checkOut" in frames.split("\n")[0].split(",")[0]


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (
            "sauce:options",
            ["sauce:job-name=a", "sauce:job-result=failed", "sauce:job-name=case", "sauce:job-result=passed"],
        ),
        ("bstack:options", [{"name": "a"}, {"status": "failed"}, {"name": "case"}, {"status": "passed"}]),
    ],
)
def test_on_a_farm_each_case_has_a_session_and_its_result(phones, options, told):
    ios = phones["ios"]
    case('=> "Unicorn" is shown', name="a")
    ran = run({"ios": ios}, 'Tap "Cart"', side=f'capabilities = {{ "{options}" = {{}}, app = "bs://1" }}')
    scripts = [name for name in ios.counts if name.startswith(("sauce:", "browserstack_executor: "))]
    assert [json.loads(s.partition(" ")[2])["arguments"] if "{" in s else s for s in scripts] == told
    assert (ran.statuses("ios"), ios.counts["session"], ios.counts["mobile: clearApp"]) == (["fail", "pass"], 2, 0)


def test_a_remote_session_is_renewed_between_cases_once_it_is_old(phones, monkeypatch):
    monkeypatch.setattr("twinrun.collector.devices.appium.session.OLD", 0)
    android = phones["android"]
    case('Tap "Cart"', name="a")
    assert (run({"android": android}, 'Tap "Cart"').code, android.counts["session"]) == (0, 1)
    monkeypatch.setattr("twinrun.collector.devices.appium.session.is_local", lambda server: False)
    assert (run({"android": android}).code, android.counts["session"]) == (0, 3)


def android_window(package, top, bottom, *texts, **more):
    """A window that holds a row for each text, and each row is a button."""
    high = (bottom - top) // len(texts)
    rows = "".join(
        f'<android.widget.Button text="{text}" resource-id="{package}:id/{more.get("id", "")}" clickable="true" '
        f'bounds="[0,{top + n * high}][720,{top + (n + 1) * high}]"/>'
        for n, text in enumerate(texts)
    )
    bounds = more.get("bounds", f"[0,{top}][720,{bottom}]")
    return f'<android.widget.FrameLayout package="{package}" bounds="{bounds}">{rows}</android.widget.FrameLayout>'


def hierarchy(*windows):
    return f'<hierarchy width="720" height="1600">{"".join(windows)}</hierarchy>'


@pytest.mark.parametrize("way", [1, -1], ids=["topmost first", "topmost last"])
def test_suggestions_lie_over_the_page_and_other_windows_are_the_systems(way):
    windows = [
        android_window("com.android.systemui", 0, 60, "9:41"),
        android_window("com.google.android.apps.nexuslauncher", 1520, 1600, "Home"),
        android_window("com.google.android.inputmethod.latin", 1200, 1520, "q", "a", bounds="[0,60][720,1600]"),
        android_window(APP_ID, 400, 800, "Oslo", "Ottawa"),
        android_window(APP_ID, 0, 1600, "City", "Street", "Save", "Cancel"),
    ]
    screen = read_screen(hierarchy(*windows[::way]).encode())
    places = {element.text: element.place for element in screen.content}
    shown = dict.fromkeys(("City", "Oslo", "Ottawa", "Save"), "shown")
    assert (screen.app, places) == (APP_ID, shown | {"Street": "dialog", "Cancel": "keyboard"})
    prompt = android_window("com.android.permissioncontroller", 600, 950, "Allow", "Deny")
    assert read_screen(hierarchy(*[prompt, *windows][::way]).encode()).app == "com.android.permissioncontroller"


@pytest.mark.parametrize(
    ("package", "id", "pack", "statuses"),
    [
        ("com.android.chrome", "close_button", "", ["pass", "unexpected_screen", "pass"]),
        ("com.google.android.providers.media.module", "", "", ["pass", "unexpected_screen", "pass"]),
        ("com.example.bank", "", "helpers: [com.example.bank]", ["pass", "unexpected_screen", "pass"]),
        ("com.android.chrome", "url_bar", "", ["unexpected_screen"] * 3),
        ("com.android.launcher3", "", "", ["unexpected_screen"] * 3),
    ],
)
def test_a_screen_that_the_app_opens_in_another_package_can_be_worked(package, id, pack, statuses):
    write("pack/pack.yaml", pack)
    with running() as phones:
        phone = phones["android"]
        helper = hierarchy(android_window(package, 100, 500, "Choose an account", "Continue", id=id))
        phone.on("actions", lambda: vars(phone).update(source=lambda: helper, screenshot=bytes), after=True)
        phone.on("actions", lambda: [delattr(phone, name) for name in ("source", "screenshot")], skip=1)
        steps = 'Tap "Cart" => "Choose an account" is shown', '=> "Camp Mug" is not shown'
        ran = run({"android": phone}, *steps, 'Tap "Continue" => "Your cart" is shown', config='pack = "pack"')
    assert ran.statuses("android") == statuses
