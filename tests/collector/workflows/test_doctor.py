"""`doctor` finds each gap and names its fix."""

import json
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import pytest
from machines import SIMULATOR, Machine
from support import serving, twinrun, write

PHONES = f"""
[sides.ios]
platform = "ios"
app = "com.example.shop"
capabilities."appium:udid" = "{SIMULATOR}"
[sides.android]
platform = "android"
app = "com.example.shop"
"""


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path, monkeypatch)
    machine.android("com.example.shop")
    machine.ios("com.example.shop")
    machine.appium("xcuitest", "uiautomator2")
    write("twinrun.toml", PHONES)
    write("cases/a.md", '# A\n1. Expect: "Shop" is shown')
    return machine


def gaps(*arguments):
    ran = twinrun("doctor", "--json", *arguments)
    found = {check["name"]: check["fix"] for check in ran.json["checks"] if check["status"] == "gap"}
    assert (ran.code, ran.json["ok"]) == ((2, False) if found else (0, True))
    return found


def test_a_ready_machine(machine):
    ran = twinrun("doctor")
    assert (ran.code, ran.out.splitlines()[-1]) == (0, "Ready: twinrun run")
    assert "iPhone 16, iOS 18.2" in ran.out
    assert not Path("twinrun.db").exists()


@pytest.mark.parametrize(
    ("change", "name", "fix"),
    [
        (lambda m: m.appium("xcuitest"), "Driver", "appium driver install uiautomator2@8"),
        (lambda m: m.appium("uiautomator2", version="4.1.0"), "Driver", "appium driver install xcuitest"),
        (lambda m: m.appium(node="v20.20.2", version="4.1.0"), "Appium", "npm install -g appium@3"),
        (lambda m: (m.tools / "appium").unlink(), "Appium", "npm install -g appium"),
        (lambda m: m.android(), "App on android", "adb -s emulator-5554 install -r -t YOUR.apk"),
        (lambda m: m.ios("com.example.shop.beta"), "App on ios", f"xcrun simctl install {SIMULATOR} YOUR.app"),
        (
            lambda m: m.android(devices="R5CT1 unauthorized\n"),
            "Device for android",
            "Unlock the phone and accept its USB debugging prompt.",
        ),
        (lambda m: m.tool("xcrun", {}), "Xcode", "sudo xcode-select --switch /Applications/Xcode.app"),
        (lambda m: write("twinrun.toml", PHONES + 'secrets.pin.env = "NO_SUCH_PIN"'), "Secret", "export NO_SUCH_PIN=…"),
        (lambda m: write("twinrun.db", "words " * 100), "Store", "Name another file with --store."),
        (lambda m: write("twinrun.toml", 'cazes = "x"'), "Config", "Did you mean `cases`?"),
    ],
)
def test_one_gap_and_its_fix(machine, change, name, fix):
    change(machine)
    assert gaps() == {name: fix}


def test_the_sdk_must_be_where_appium_looks(machine, monkeypatch):
    monkeypatch.delenv("ANDROID_HOME")
    assert gaps() == {"Android SDK": f'export ANDROID_HOME="{machine.tools.parent}"'}


def test_without_a_config_nothing_is_a_gap(tmp_path, monkeypatch):
    Machine(tmp_path, monkeypatch)
    assert gaps() == {}
    assert list(gaps("--config", "other.toml")) == ["Config"]


def test_a_server_and_a_page_that_have_stopped(machine):
    with serving(Path().resolve()) as url:
        pass
    phone = f'[sides.a]\nplatform = "android"\napp = "com.example.shop"\nserver = "{url}"\n'
    write("twinrun.toml", f'{phone}[sides.b]\nplatform = "web"\nurl = "{url}"')
    assert list(gaps()) == ["Appium for a", "Browser", "App on b"]


@pytest.mark.parametrize(("status", "expected"), [(200, {}), (401, {"Model": "Check ANTHROPIC_API_KEY."})])
def test_the_model_is_asked_only_when_it_is_configured(machine, monkeypatch, status, expected):
    asked = []

    class Models(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(status)
            self.send_header("content-type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"id": "m", "type": "model"}).encode())

        def log_message(self, *arguments):
            pass

    with serving(Models) as url:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", url)
        assert (gaps(), asked) == ({}, [])
        write("twinrun.toml", PHONES + '[model]\nname = "m"')
        assert (gaps(), asked) == (expected, ["/v1/models/m"])
