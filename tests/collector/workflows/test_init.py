"""`init`, and the sample app for `demo --devices`."""

import re
import zipfile
from pathlib import Path

import pytest
from machines import SIMULATOR, Machine, project_files
from support import serving, twinrun, write

from twinrun.collector.config.settings import load_config
from twinrun.collector.workflows.init.sample import APPS, install_sample
from twinrun.store.errors import InputError


@pytest.fixture
def machine(tmp_path, monkeypatch):
    return Machine(tmp_path, monkeypatch)


def sides(folder="."):
    config = load_config(Path(folder, "twinrun.toml"))
    return {name: (side.app or side.url, side.capabilities.get("appium:udid")) for name, side in config.sides.items()}


def test_init_uses_the_devices_and_apps_that_it_finds(machine):
    machine.android("com.example.shop")
    machine.ios("com.example.Shop")
    assert twinrun("init", "new").code == 0
    assert sides("new") == {"ios": ("com.example.Shop", SIMULATOR), "android": ("com.example.shop", "emulator-5554")}
    plan = twinrun("plan", "--config", "new/twinrun.toml", "--json").json
    assert (len(plan["cases"]), plan["warnings"], plan["left_out"]) == (1, [], [])


@pytest.mark.parametrize(
    "phone", [{"apps": ("a.one", "a.two")}, {"apps": ("a.two",), "devices": "R5CT1 device usb:1-1 model:SM_S911B\n"}]
)
def test_init_guesses_no_app_whose_data_a_run_would_clear(machine, phone):
    machine.android(*phone["apps"], **{key: value for key, value in phone.items() if key != "apps"})
    assert "a.two" in twinrun("init", "unasked").out
    assert sides("unasked") == {}
    twinrun("init", "asked", "--android", "a.two")
    assert sides("asked")["android"][0] == "a.two"


def test_init_overwrites_nothing(machine):
    write("packs/app/pack.yaml", "name: Mine")
    write("cases/own.md", "# Own\n1. Tap X")
    assert "Kept" in twinrun("init").out
    assert Path("packs/app/pack.yaml").read_text() == "name: Mine"
    assert not Path("cases/first.md").exists()
    before = project_files()
    assert 'app = "a.b"' in twinrun("init", "--ios", "a.b").out
    assert project_files() == before


def test_every_comment_in_the_config_works_when_uncommented(machine):
    twinrun("init", "--ios", "a.b")
    lines = Path("twinrun.toml").read_text().splitlines()
    write("twinrun.toml", "\n".join(re.sub(r"^# (?=\[|\w+ = )", "", line) for line in lines))
    config = load_config(Path("twinrun.toml"))
    assert (config.model.max_cost_usd, config.secrets["password"].env) == (5, "APP_PASSWORD")
    assert config.sides["ios"].server


def test_from_an_empty_folder_to_a_passing_run(chromium):
    write("www/index.html", "<meta name=viewport content='width=device-width'><a href=#>Home</a><h1>Tea shop</h1>")
    with serving(Path("www").resolve()) as url:
        twinrun("init", "--url", url.removeprefix("http://"))
        assert twinrun("doctor").code == 0
        ran = twinrun("run", "--json")
    assert '"Tea shop" is shown' in Path("cases/first.md").read_text()
    assert (ran.code, ran.statuses("web")) == (0, ["pass"])


@pytest.fixture
def releases():
    Path("www").mkdir()
    with zipfile.ZipFile("www/app.zip", "w") as archive:
        program = zipfile.ZipInfo("Payload/My Demo App.app/My Demo App")
        program.external_attr = 0o100755 << 16
        archive.writestr(program, "code")
    with zipfile.ZipFile("www/app.apk", "w") as archive:
        archive.writestr("classes.dex", "code")
    with serving(Path("www").resolve()) as url:
        yield {"ios": f"{url}/app.zip", "android": f"{url}/app.apk"}


def test_the_sample_is_installed_with_five_cases_that_need_no_model(machine, releases):
    machine.android()
    machine.ios(state="Shutdown")
    install_sample(Path("sample"), releases)
    assert [call.split()[2:4] for call in machine.calls[2:]] == [
        ["bootstatus", SIMULATOR],
        ["install", SIMULATOR],
        ["emulator-5554", "install"],
    ]
    assert sides("sample") == {"ios": (APPS["ios"], SIMULATOR), "android": (APPS["android"], "emulator-5554")}
    plan = twinrun("plan", "--config", "sample/twinrun.toml", "--json").json
    assert (len(plan["cases"]), plan["warnings"]) == (5, [])
    assert not any(step["needs_model"] or step["unquoted"] for case in plan["cases"] for step in case["steps"])
    write("sample/cases/shop.md", "mine")
    Path("www/app.apk").unlink()
    assert "Kept" in install_sample(Path("sample"), releases)
    assert Path("sample/cases/shop.md").read_text() == "mine"


def test_the_sample_never_goes_onto_a_real_phone(machine, releases):
    machine.android(devices="R5CT1 device model:SM_S911B\n")
    with pytest.raises(InputError, match="No Android emulator is running"):
        install_sample(Path("sample"), releases)
    assert not Path("sample").exists()


@pytest.mark.parametrize("fault", ["missing", "page", "refused"])
def test_a_failed_download_or_install_says_why(machine, releases, fault):
    machine.android(installing="Failure [INSTALL_FAILED_INSUFFICIENT_STORAGE]")
    if fault == "missing":
        Path("www/app.apk").unlink()
    elif fault == "page":
        write("www/app.apk", "<html>Sign in to the network")
    with pytest.raises(InputError, match={"missing": "404", "page": "not the app", "refused": "STORAGE"}[fault]):
        install_sample(Path("sample"), releases)
    assert [path.name for path in project_files("sample")] == ["app.apk"] * (fault == "refused")
