"""Sliders, dates, code boxes, gestures, settings and pop-ups, on simulated phones."""

import base64
import re
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from gadgets import Gadgets
from phones import QUICK, case, run
from support import write

from twinrun.collector.cases.phrases import parse
from twinrun.collector.devices.base import launch_arguments
from twinrun.demo.catalog import APP_ID
from twinrun.demo.phones import PLATFORMS, running, serving
from twinrun.store.database import Store


@contextmanager
def showing(page, platforms=PLATFORMS):
    with ExitStack() as stack:
        yield {name: stack.enter_context(serving(Gadgets(name, page))) for name in platforms}


def query(sql):
    with closing(sqlite3.connect("twinrun.db")) as store:
        return store.execute(sql).fetchall()


def recording(phone, answers):
    """Gives the list of `mobile:` commands that the phone is sent. It answers those that it lacks from `answers`."""
    sent, own = [], phone.mobile

    def mobile(name, arguments):
        sent.append((name, arguments))
        return answers[name](arguments) if name in answers else own(name, arguments)

    phone.mobile = mobile
    return sent


def test_a_slider_goes_to_a_share_of_its_range_on_both_and_to_a_value_where_it_tells_one():
    with showing("slider") as phones:
        ran = run(phones, 'Set "Volume" to 70% => "Level 7" is shown', 'Slide "Volume" to 1 => "Level 1" is shown')
        assert (ran.statuses("ios"), ran.statuses("android")) == (["pass", "ambiguous_step"], ["pass", "pass"])
        ran = run({"android": phones["android"]}, 'Set "Volume" to 11')
        assert "goes from 0 to 10, and not to 11" in ran.findings[0]["detail"]


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize(
    ("step", "day"),
    [('Set "Birthday" to "2025-02-28"', "2025-02-28"), ('Pick "March 3rd, 2027" in "Birthday"', "2027-03-03")],
)
def test_a_date_is_set_on_wheels_and_in_a_calendar(platform, step, day):
    with showing("birthday", [platform]) as phones:
        ran = run(phones, step)
    assert (ran.code, phones[platform].chosen) == (0, day), ran.findings


def test_a_code_fills_its_boxes():
    with showing("code") as phones:
        ran = run(phones, 'Type "4821" into "Digit 1" => "Code accepted" is shown')
        assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 2, ran.findings
        assert run(phones, 'Type "482" into "Digit 1"').statuses("android") != ["pass"]


def test_a_secret_that_is_spread_over_boxes_is_not_kept(monkeypatch):
    monkeypatch.setenv("PIN", "4821")
    with showing("code") as phones:
        ran = run(phones, 'Type "{pin}" into "Digit 1" => "Code accepted" is shown', config='secrets.pin.env = "PIN"')
    assert ran.statuses("ios") + ran.statuses("android") == ["pass"] * 2, ran.findings
    with Store(Path("twinrun.db")) as store:
        trees = [store.read(hash).decode() for [hash] in query("select tree from observations where tree not null")]
    assert [tree for tree in trees if tree.count("{pin?}") == 4]
    assert not [tree for tree in trees if re.search('(text|value)="[4821]"', tree)]


def test_a_drag_rests_on_its_target_first_and_a_pinch_has_two_fingers():
    with showing("rating", ["ios"]) as phones:
        assert run(phones, 'Drag "Buy" to "Bought 2"', "Zoom in", "Pinch closed").code == 0
    [drag], opening, closing = phones["ios"].gestures
    assert [stroke["type"] for stroke in drag[1:4]] == ["pointerDown", "pause", "pointerMove"]
    assert (drag[0]["y"], drag[2]["duration"], drag[3]["y"]) == (80, 1000, 130)
    gaps = [[right[n]["x"] - left[n]["x"] for n in (0, 2)] for left, right in (opening, closing)]
    assert gaps[0][0] < gaps[0][1]
    assert gaps[1] == gaps[0][::-1]


def test_what_is_copied_is_pasted_as_it_is_and_not_left_on_the_phone():
    with running() as phones:
        steps = 'Tap "Account"', 'Copy "Zoë {{unique}}" to the clipboard', 'Paste into "Email"'
        assert run(phones, *steps).code == 0
    for phone in phones.values():
        assert (phone.shop.fields["email"], base64.b64decode(phone.clipboard)) == ("Zoë {unique}", b" ")


SETTINGS = (
    'Set the device language to "pt-BR"',
    "Set the device time zone to Asia/Kathmandu",
    "Set the device text size to large",
    "Restart the app with the arguments \"-onboarding off fast note='a b'\"",
    "Enrol biometrics, then fail Face ID, then pass the fingerprint check",
)


def test_an_iphone_is_given_its_settings_and_the_next_case_has_none():
    with running() as phones:
        names = "setContentSize", "enrollBiometric", "sendBiometricMatch"
        answers = dict.fromkeys(names, bool) | {
            "contentSize": lambda _: "medium",
            "isBiometricEnrolled": lambda _: False,
        }
        sent = recording(phones["ios"], answers)
        case(*SETTINGS, name="a")
        assert run({"ios": phones["ios"]}, 'Tap "Cart"').code == 0
    launches = [arguments for name, arguments in sent if name == "launchApp"]
    assert (len(launches), launches[-1]["environment"]) == (3, {"TZ": "Asia/Kathmandu"})
    words = ["-AppleLanguages", "(pt-BR)", "-AppleLocale", "pt_BR", "-onboarding", "off", "-fast", "true", "-note"]
    assert launches[-1]["arguments"] == [*words, "a b"]
    told = [[*arguments.values()][-1] for name, arguments in sent if name in names]
    assert told == ["extra-extra-extra-large", True, False, False, True, True, False, "medium"]
    clocks = [datetime.fromisoformat(clock) for [clock] in query("select clock from results order by step_id")]
    for clock, zone in ((clocks[3], ZoneInfo("Asia/Kathmandu")), (clocks[-1], None)):
        assert abs(clock.replace(tzinfo=zone).timestamp() - datetime.now().timestamp()) < 600


def test_an_android_phone_is_given_its_settings_and_they_are_undone():
    def shell(arguments):
        line = " ".join([arguments["command"], *arguments["args"]])
        asked = {"getprop": "Europe/Oslo", "settings get": "null", "cmd package": f"priority=0\n{APP_ID}/.Main"}
        changes.extend([] if line.startswith(tuple(asked)) else [line])
        return next((answer for start, answer in asked.items() if line.startswith(start)), "")

    changes = []
    with running() as phones:
        sent = recording(phones["android"], {"shell": shell, "fingerprint": bool})
        assert run({"android": phones["android"]}, *SETTINGS).code == 0
    locale, zone, size = f"cmd locale set-app-locales {APP_ID} --locales", "cmd alarm set-timezone", "font_scale"
    assert [line.removeprefix("settings put system ") for line in changes] == [
        *(f"{locale} pt-BR", f"{zone} Asia/Kathmandu", f"{size} 1.3"),
        *(f"{size} 1.0", f"{zone} Europe/Oslo", f"{locale} ''"),
    ]
    extras = [["s", "onboarding", "off"], ["z", "fast", "true"], ["s", "note", "'a b'"]]
    assert ("startActivity", {"component": f"{APP_ID}/.Main", "wait": True, "extras": extras}) in sent
    assert [arguments["fingerprintId"] for name, arguments in sent if name == "fingerprint"] == [9, 1]


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        ("Set the device language to German", "ambiguous_step"),
        ('Set the device time zone to "../etc"', "ambiguous_step"),
        ("Set the device text size to large", "needs_person"),
        ('Paste into "Email"', "unexpected_screen"),
    ],
)
def test_a_setting_that_cannot_be_made_blocks(step, reason):
    with running() as phones:
        assert run({"android": phones["android"]}, 'Tap "Account"', step).statuses("android") == ["pass", reason]


def test_words_that_meant_a_field_still_do():
    assert [parse(f'Set {name} to "Large"')[0].verb for name in ("the language", "the text size")] == ["type"] * 2
    assert launch_arguments("-offset -3 -fast mode=a=b") == {"-offset": "-3", "-fast": "true", "mode": "a=b"}


def test_a_packs_pop_up_is_dismissed_and_reported_unless_the_case_is_about_it():
    write("pack/pack.yaml", "popups:\n  - {text: Rate us, tap: Not now}")
    with showing("rating") as phones:
        ran = run(phones, 'Tap "Buy" => "Bought 3" is shown', 'Tap "Buy"', config='pack = "pack"')
        assert (ran.code, "On android, the pop-up “Rate us” was dismissed" in ran.err) == (0, True), ran.findings
        ran = run({"android": phones["android"]}, 'Tap "Buy"', '=> "Rate us" is shown', config='pack = "pack"')
        assert (ran.code, "dismissed" in ran.err) == (0, False)


def test_a_step_with_a_limit_of_its_own_waits_that_long_and_the_next_does_not():
    with showing("rating", ["ios"]) as phones:
        phone = phones["ios"]
        phone.on("actions", lambda: phone.on("source", lambda: setattr(phone, "volume", 9), skip=12))
        steps = 'Tap "Buy" and wait up to 60 seconds => "Bought 9" is shown', 'Wait for "Bought 10"'
        ran = run(phones, *steps, timing=QUICK | {"deadline": 0.2})
    assert ran.statuses("ios") == ["pass", "timeout"]
    assert "in 0.2 s" in ran.findings[0]["detail"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_sweep_reads_one_source_a_move_and_few_on_the_way_back(platform):
    with showing("feed", [platform]) as phones:
        steps = 'Tap "News" => "Advert" is not shown', '=> "Story 0" is shown'
        ran = run(phones, *steps, timing=QUICK | {"deadline": 100})
        phone = phones[platform]
        assert (ran.statuses(platform), phone.offset) == (["missing_evidence", "pass"], 0)
        assert phone.counts["source"] < 70
        phone.rows = 40
        assert run(phones, steps[0]).code == 0
        assert phone.offset == 60 * 30  # nothing follows the last step, so it is not scrolled back


def test_an_opening_screen_is_swept_again_only_when_it_may_have_changed():
    def drags(config=""):
        earlier = phones["android"].counts["actions"]
        assert run(phones, config=config).code == 0
        return phones["android"].counts["actions"] - earlier

    with running(quirks=()) as phones:
        case('=> "Camp Mug" is shown', name="first")
        once = drags()
        case('=> "Camp Mug" is shown', name="second")
        assert (drags(), drags('before = ["echo"]')) == (once, 2 * once)
        assert once


@pytest.mark.parametrize(("platform", "codec"), [("ios", "libx264"), ("android", None)])
def test_a_case_that_did_not_pass_keeps_a_video_that_a_browser_can_play(platform, codec):
    def command(method, path, body):
        if path[-1:] == ["start_recording_screen"]:
            return asked.append(body["options"])
        return base64.b64encode(b"film").decode() if path[-1:] == ["stop_recording_screen"] else own(method, path, body)

    with running() as phones:
        phone, asked = phones[platform], []
        own, phone.command = phone.command, command
        run({platform: phone}, '=> "Unicorn" is shown', options=["--video"])
    assert [(options["timeLimit"], options.get("videoType")) for options in asked] == [(1800, codec)]
    assert query("select count(*) from blobs where media_type = 'video/mp4'") == [(1,)]
