"""A canary goes through every command that takes a config, and comes out nowhere."""

import base64
import json
import subprocess
import sys
from http.server import BaseHTTPRequestHandler
from pathlib import Path

import click
import pytest
from documents import call, har
from messages_server import clause, messages, verdict
from phones import case, project, run
from shots import drawn
from support import everything_written, serving, twinrun, write
from trees import android

from twinrun.cli.main import cli
from twinrun.demo.phones import running

CANARY = "tk_9fQ2xLm7Zr4Vb8Nc1Hs6Jd3Wy5Ke0PaUoGiT7qRz"
PRINTED = "pr_4Gh7Yt2Bn9Mk5Lp1Xs8Cv3Df6"
BASIC = base64.b64encode(f"me:{CANARY}".encode()).decode()
SECRET = '[secrets]\npassword = { env = "SHOP_PASSWORD" }\n'


class Echo(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps([{"id": 1, "seen": self.headers["Authorization"], "key": CANARY}]).encode())

    def log_message(self, *arguments):
        pass


def inputs():
    case('Tap "Account"', 'Type "{password}" into "Email" => it looks right', 'Type "{token}" into "Email"')
    write("in/after.sh", f'echo "$SHOP_PASSWORD $TWINRUN_TOKEN {"x" * 336}" >&2; exit 1')
    for side in ("left", "right"):
        write(f"in/{side}/state.json", json.dumps({"note": f"{side} {'x' * 50} {CANARY}", CANARY: side}))
        write(f"in/{side}/screen.xml", android(f"{side} {CANARY}"))
        write(f"in/{side}/traffic.har", har([call(f"GET /a?k={CANARY}", {"auth": side + BASIC})]).data.decode())
    write("in/fixtures.jsonl", json.dumps({"input": CANARY, "expected": 1}))
    write("in/port.py", "import sys; print(input()); print(sys.argv, file=sys.stderr)")
    write("in/spec.yaml", "title: Keys\nfor_each: {get: /keys, as: k}\nchecks: [{name: key, holds: k.seen == k.key}]")
    write("in/case.md", f'# With {CANARY}\n1. Type "{CANARY}" into "Email"\n')
    subprocess.run(["git", "init", "--quiet", "--bare", "in/pages.git"], check=True)


def takes_a_config(command):
    inner = getattr(command, "commands", {}).values() if isinstance(command, click.Group) else ()
    return any("--config" in option.opts for option in command.params) or any(map(takes_a_config, inner))


def test_no_command_lets_it_out(monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", CANARY)
    monkeypatch.setenv("SEEDED", PRINTED)
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    inputs()
    said, used = {}, set()

    def do(*arguments):
        monkeypatch.setattr(sys, "argv", ["twinrun", *map(str, arguments)])
        ran = said[len(said), arguments[0]] = twinrun(*arguments)
        used.add(arguments[0])
        return ran

    def verifier(asked):
        return verdict(clause(asked.asks, "fail", asked.ref("Email"), saw=f"It shows {CANARY}."))

    with running() as phones, messages(verifier=verifier) as model, serving(Echo) as url:
        hooks = 'before = "echo token=$SEEDED"\nafter = "sh in/after.sh"\n'
        api = f'[api]\nurl = "{url}"\nheaders = {{ Authorization = "Basic me:{{password}}" }}\n'
        project(phones, hooks + model.config(SECRET + api))
        finding = do("run", "--json", "--label", f"key={CANARY}").findings[0]["id"]
        assert {phone.shop.fields["email"] for phone in phones.values()} == {PRINTED}
        do("triage", finding, "confirmed", "--note", f"It shows {CANARY}")
        do("eval", "add", "case", 2, "fail")
        for plain in ("regrade", "brief", "share", "site", "doctor"):
            do(plain)
        do("notify", "--dry-run")
        do("plan", "in/case.md")
        do("inspect", "in/left/screen.xml")
        assert do("compare", "in/left", "in/right").code == 1
        assert do("golden", "in/fixtures.jsonl", "--against", f"{sys.executable} in/port.py --key {CANARY}").code == 1
        assert do("verify", "in/spec.yaml").code == 1
        do("store", "merge", f"{CANARY}.db")
        assert do("publish", "--remote", "in/pages.git").code == 0
        for name, *arguments in (["explore", "--steps", "2"], ["try"]):
            if name in cli.list_commands(None):
                do(name, *arguments)
    assert {name for name in cli.list_commands(None) if takes_a_config(cli.get_command(None, name))} <= used
    pushed = subprocess.run(["git", "-C", "in/pages.git", "log", "-p", "gh-pages"], capture_output=True, check=True)
    outputs = everything_written("in") | {name: str(ran).encode() for name, ran in said.items()}
    outputs |= {"published": pushed.stdout, "model": json.dumps([asked.body for asked in model.requests]).encode()}
    pieces = [
        secret[at : at + 8].encode() for secret in (CANARY, PRINTED, BASIC) for at in range(4, len(secret) - 8, 4)
    ]
    assert [place for place, data in outputs.items() if any(piece in data for piece in pieces)] == []
    assert b"{password} {token}" in pushed.stdout and b"{password}" in outputs["model"]


@pytest.mark.parametrize(
    ("printed", "name", "kept"),
    [
        ("secret code=Kx81mPq", "code", False),
        ("public token=Kx81mPq", "token", True),
        ("order=Kx81mPq", "order", True),
        ('{"accessToken": "Kx81mPq"}', "accessToken", False),
        ('{"code": {"secret": "Kx81mPq"}}', "code", False),
        ('{"password": {"public": "Kx81mPq"}}', "password", True),
    ],
)
def test_a_hook_says_what_is_secret(printed, name, kept):
    write("in/printed", printed)
    with running() as phones:
        step = f'Type "{{{name}}}" into "Email" => "Email" has the value "{{{name}}}"'
        ran = run({"ios": phones["ios"]}, 'Tap "Account"', step, config='before = "cat in/printed"')
    assert (ran.statuses("ios"), phones["ios"].shop.fields["email"]) == (["pass", "pass"], "Kx81mPq")
    assert (b"Kx81mPq" in Path("twinrun.db").read_bytes()) == kept


@pytest.mark.parametrize(
    "line", ["export API_TOKEN='Kx81 mPq'", "password = Kx81mPq", "  api_key: Kx81mPq", "DB=pg://a:Kx81mPq@db/a"]
)
def test_a_credential_that_a_hook_only_mentions_is_secret_too(line):
    write("in/printed", f"Signed in\n{line}\n")
    with running() as phones:
        assert run({"ios": phones["ios"]}, 'Tap "Account"', config='before = "cat in/printed"').code == 0
    stored = Path("twinrun.db").read_bytes()
    assert b"Signed in" in stored and b"Kx81" not in stored


def test_a_secret_that_is_a_common_word_changes_no_verdict(monkeypatch):
    monkeypatch.setenv("SHOP_PASSWORD", "camp")
    steps = [
        '=> "{word} Mug" is shown',
        '=> "Password Mug" is shown',
        '=> "Camp" is not shown',
        'Tap "Account", then type "{word}" into "Email", then type "{password}" into "Password"',
        '=> "Email" has the value "camp"',
        'Clear "Email", then type "{password}" into "Email"',
    ]
    with running() as phones:
        ran = run({"ios": phones["ios"]}, *steps, config=f'[variables]\nword = "camp"\n{SECRET}')
    assert ran.statuses("ios") == ["pass", "fail", "fail", "pass", "pass", "pass"]
    assert b'value="{password}"' in Path("twinrun.db").read_bytes()


def test_the_name_that_stands_for_a_secret_is_no_word_on_the_screen():
    steps = 'Tap "Account"', 'Type "{voucher}" into "Email" => "Voucher" is not shown', '=> "{voucher}" is not shown'
    with running() as phones:
        ran = run({"ios": phones["ios"]}, *steps, config='before = "echo secret voucher=welcome"')
    assert ran.statuses("ios") == ["pass", "pass", "fail"]


def test_a_printed_secret_that_a_case_writes_out_is_still_typed_and_found():
    steps = 'Tap "Account"', 'Type "Kx81mPq" into "Email" => "Kx81mPq" is not shown', 'Type "1" into "Email"'
    with running() as phones:
        ran = run({"ios": phones["ios"]}, *steps, config='before = ["echo token=Kx81mPq", "echo session=1"]')
    assert ran.statuses("ios") == ["pass", "fail", "pass"] and b"Kx81mPq" not in Path("twinrun.db").read_bytes()


def test_a_secret_that_is_named_after_its_run_is_in_no_report(monkeypatch):
    for side, text in (("left", CANARY), ("right", "Nothing")):
        write(f"in/{side}/state.json", json.dumps({"key": text}))
        write(f"in/{side}/home.xml", android("Welcome", text))
        drawn("Welcome", text).save(f"in/{side}/home.png")

    def pictures():
        return {path.name for path in Path("twinrun-report/media").glob("*.*") if path.suffix != ".js"}

    twinrun("compare", "in/left", "in/right", "--store", "in/old.db")
    before = pictures()
    monkeypatch.setenv("SHOP_PASSWORD", CANARY)
    write("twinrun.toml", SECRET)
    for command in (["site"], ["site", "--out", "fresh"], ["share"], ["share", "-o", "run.md"], ["brief"]):
        assert twinrun(*command, "--store", "in/old.db").code == 0
    assert [place for place, data in everything_written("in").items() if CANARY[:12].encode() in data] == []
    assert set() < pictures() < before and "{password}" in Path("twinrun-run-1.html").read_text()
