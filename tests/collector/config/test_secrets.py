"""A canary password rests nowhere, and neither does text from the model act as anything but text."""

import base64
import io
import json
import sqlite3
from pathlib import Path
from urllib.parse import quote

import pyotp
import pytest
from lxml import etree
from messages_server import clause, following, messages, verdict
from phones import case, project, run
from PIL import Image
from support import twinrun
from trees import android, entry, seen

from twinrun.collector.config.secrets import Secrets
from twinrun.collector.config.settings import Secret
from twinrun.demo.phones import running

CANARY = "Zq7&canary<Vx9>"
SECRET = '[secrets]\npassword = { env = "SHOP_PASSWORD" }\n'
STEP = "Sign in, giving {password} as both the address and the password"
SCRIPT = {STEP: [("type", "Email", "{password}"), ("type", "Password", "{password}")]}


def signed_in(phones, folder, password, monkeypatch):
    """Types it into a plain field and a secure one, by code and by the model. Gives all that was written or sent."""
    monkeypatch.setenv("SHOP_PASSWORD", password)
    folder.mkdir()
    monkeypatch.chdir(folder)
    by_code = 'Type "{password}" into "Email", then type "{password}" into "Password"'
    case('Tap "Account"', f'{by_code} => "Never there" is shown', name="code")
    case('Tap "Account"', f"{STEP} => the form holds {password}", name="prose")

    def verifier(asked):  # a model that has somehow learned the secret
        return verdict(clause(asked.asks, "fail", asked.ref("Email"), saw=f"It shows {password}."))

    with messages(reasoner=following(SCRIPT), verifier=verifier) as model:
        project(phones, model.config(SECRET))
        reader = sqlite3.connect("twinrun.db")  # an open reader keeps the WAL from being folded in and deleted
        ran = twinrun("run", "--json")
        reader.execute("select count(*) from runs").fetchall()
        again = twinrun("regrade")
    assert ran.statuses("ios") == ran.statuses("android") == ["pass", "fail"] * 2
    assert {phone.shop.fields["email"] for phone in phones.values()} == {password}
    assert Path("twinrun.db-wal").stat().st_size and Path("twinrun-report/junit.xml").exists()
    written = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.parts[0] != "cases"}
    written |= {
        "terminal": str((ran, again)).encode(),
        "requests": json.dumps([a.body for a in model.requests]).encode(),
    }
    pictures = {data for (data,) in reader.execute("select data from blobs where width > 0")}
    reader.close()
    return written, pictures, {image.tobytes() for asked in model.requests for image in asked.images}


def test_a_canary_is_in_no_file_request_or_picture(tmp_path, monkeypatch):
    with running() as phones:
        written, stored, sent = signed_in(phones, tmp_path / "one", CANARY, monkeypatch)
        _, other_stored, other_sent = signed_in(phones, tmp_path / "two", "Wm3-another-Kp1", monkeypatch)
    for form in ("canary", "Zq7", "Vx9", quote(CANARY), base64.b64encode(CANARY.encode()).decode()[:12]):
        texts = {place: data for place, data in written.items() if len(form) > 3 or place == "terminal"}
        assert not [place for place, data in texts.items() if form.encode() in data]
    # Pictures that are the same whatever the password is cannot show it.
    assert stored == other_stored and sent == other_sent and len(sent) > 3
    assert any(Image.open(io.BytesIO(data)).format == "PNG" for data in stored)


def test_a_one_time_code_is_made_as_it_is_typed_and_then_hidden(monkeypatch):
    seed = pyotp.random_base32()
    monkeypatch.setenv("SEED", seed)
    secrets = Secrets()
    code = secrets.reveal("otp", Secret(env="SEED"))
    assert pyotp.TOTP(seed).verify(code, valid_window=1)
    assert secrets.redact(f"{seed} gave {code[:3]} {code[3:]}") == "{otp} gave {otp}"


@pytest.mark.parametrize(
    ("password", "shown"),
    [
        ("hunter2hunter2", "Wrong password: HUNTER2hunter2."),
        ("hunter2hunter2", "huntr2hunter2"),
        ("a\"hunter'<&>", "a\"hunter'<&>"),
        ("hunter pässwörd", "hunter pässwörd"),
        ("hunter two words", "hunter\u00a0two\u00a0words"),
        ("hunter2hunter2", "hunter2h…"),
        ("hunter2/a+b", "shop://in?p=hunter2%2Fa%2Bb"),
    ],
)
def test_a_tree_loses_the_secret_in_whatever_form_it_is_shown(monkeypatch, password, shown):
    monkeypatch.setenv("SECRET", password)
    secrets = Secrets()
    secrets.reveal("password", Secret(env="SECRET"))
    tree = secrets.scrub(seen(android("Sign in", entry(shown), shown))).tree.data
    assert b"unt" not in tree.lower() and b"Sign in" in tree


def test_the_model_s_words_stay_text():
    said = "<script>alert(1)</script> ]]> \x1b[2J\x00 '); drop table runs; --"

    def verifier(asked):
        return verdict(clause(asked.asks, "fail", asked.ref("Camp Mug"), saw=said))

    with running() as phones, messages(verifier=verifier) as model:
        ran = run(phones, "=> the catalog looks tidy", config=model.config())
    assert "drop table runs" in ran.findings[0]["detail"] and "\x1b[2J" not in ran.err
    assert "<script>alert(1)" in "".join(etree.parse("twinrun-report/junit.xml").getroot().itertext())
    assert all(map(json.loads, Path("twinrun-report/events.jsonl").read_text("utf-8").splitlines()))
    pages = [path.read_text("utf-8") for path in Path("twinrun-report").rglob("*.html")]
    assert any("alert(1)" in page for page in pages) and not any("<script>alert(1)" in page for page in pages)
