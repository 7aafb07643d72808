"""A secret goes in whatever way it is spelled, and what held it stays readable."""

import base64
import gzip
import html
import json
import shlex
from itertools import product
from pathlib import Path
from urllib.parse import quote, quote_plus, unquote_plus

import pytest
from stores import record, with_every_view
from support import everything_written

from twinrun.collector.config.commands import Ran
from twinrun.collector.screens.text import shorten
from twinrun.store.blobs import Blob
from twinrun.store.database import Store
from twinrun.store.secrecy.documents import clean_blob, clean_text
from twinrun.store.secrecy.texts import SECRETS, Redactor

TOKEN = "tk_9fQ2xLm7Zr4Vb8Nc1Hs6Jd3Wy5Ke0PaUoGiT7qRz"
AWKWARD = 'Zq7 it\'s "ä"/<&>+Vx9'


def b64(text):
    return base64.b64encode(text.encode()).decode()


def twice(escape):
    return lambda text: escape(escape(text))


ESCAPES = [str, str.upper, quote, quote_plus, html.escape, json.dumps, ascii, shlex.quote, lambda t: t.encode().hex()]


@pytest.mark.parametrize("escape", [*ESCAPES, twice(quote), twice(html.escape), twice(json.dumps)])
def test_every_escaping_is_found(escape):
    SECRETS.add("key", AWKWARD)
    assert SECRETS.redact(f"a {escape(AWKWARD)} b").translate(dict.fromkeys(b"'\"\\")) == "a {key} b"


@pytest.mark.parametrize("user", ["", "a:", "al:", "ali:", "x" * 50])
@pytest.mark.parametrize("encode", [base64.b64encode, base64.urlsafe_b64encode, base64.encodebytes])
def test_base64_loses_it_at_any_offset_and_stays_base64(user, encode):
    SECRETS.add("key", AWKWARD)
    left = SECRETS.redact("Basic " + encode((user + AWKWARD).encode()).decode())
    assert left.strip() == "Basic " + b64(user + "{key}")


def test_it_goes_before_a_text_is_cut():
    SECRETS.add("key", TOKEN)
    failed = Ran("seed", 1, b"", f"refused {TOKEN} {'x' * 365}", 0)
    assert failed.problem == f"`seed` exited with 1: refused {{key}} {'x' * 365}"
    assert shorten(f"{'x' * 50} {TOKEN}") == f"{'x' * 50} {{key}}"


def test_what_another_program_cut_goes_too():
    SECRETS.add("key", TOKEN)
    SECRETS.add("database", "postgres://shop:pw@localhost.localdomain:5432/shop")
    assert (
        SECRETS.redact(f"{TOKEN[:14]}… …{TOKEN[9:]} localhost.localdomain") == "{key?}… …{key?} localhost.localdomain"
    )


def test_every_attribute_but_the_geometry_is_searched():
    SECRETS.add("pin", "1234")
    tree = Blob.of(b'<page><node bounds="0 1234 5 6" refused="no 1234" later="1234"/></page>', "application/xml")
    assert clean_blob(tree).data == b'<page><node bounds="0 1234 5 6" refused="no {pin}" later="{pin}"/></page>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_stays_json(encoding):
    for name, value in {"pin": "1234", "card": "4242424242424242", "key": AWKWARD, "word": "true"}.items():
        SECRETS.add(name, value)
    held = {"pin": 1234, "n": 1234, "on": True, "card": 4242424242424242, "body": json.dumps({"k": AWKWARD})}
    clean = clean_blob(Blob.of(json.dumps(held).encode(encoding), "application/json"))
    assert json.loads(clean.data) == held | {"pin": "{pin}", "card": "{card}", "body": '{"k": "{key}"}'}


def test_a_common_word_goes_only_as_a_credential():
    SECRETS.add("password", "admin")
    own = 'Admin panel, administrator, role=admin, {"role": "admin"}, Password: admin'
    assert SECRETS.redact(own) == own
    given = f"?password=admin --key admin http://u:admin@host {b64('u:admin')}"
    assert (
        SECRETS.redact(given)
        == f"?password={{password}} --key {{password}} http://u:{{password}}@host {b64('u:{password}')}"
    )
    assert clean_text('{"role": "admin", "password": "admin"}') == '{"role": "admin", "password": "{password}"}'


@pytest.mark.parametrize("cut", [None, -30])
def test_a_har_file_loses_its_logins_with_no_config(cut):
    cookies = [{"name": "sid", "value": "c00kie-c00kie"}, {"value": "en-c00kie", "name": "lang"}]
    headers = [
        {"name": "Accept", "value": "text/plain"},
        {"value": "sid=c00kie-c00kie; lang=en-c00kie", "name": "cookie"},
        {"name": "Authorization", "value": f"Bearer {TOKEN}"},
    ]
    answer = {"content": {"text": json.dumps({"token": TOKEN, "total": 5})}}
    har = json.dumps({"log": {"entries": [{"response": answer, "request": {"cookies": cookies, "headers": headers}}]}})
    clean = clean_blob(Blob.of(har.encode()[:cut], "application/json")).data.decode()
    assert "c00kie" not in clean and "text/plain" in clean
    assert '"Authorization", "value": "{token}"' in clean
    assert cut or json.dumps('{"token": "{token}", "total": 5}') in clean


def test_every_field_of_a_record_loses_it_with_no_help_from_the_writer():
    step = with_every_view(TOKEN)
    SECRETS.add("key", TOKEN)
    record((f"Case {TOKEN}", [step]), command=f"run {TOKEN}", labels={"k": TOKEN}, notes=[TOKEN], settings={TOKEN: 1})
    assert [place for place, data in everything_written().items() if TOKEN[4:12].encode() in data] == []
    with Store(Path("twinrun.db")) as store:
        assert store.value("select command from runs") == "run {key}"
        assert store.rows("pragma foreign_key_check") == []


@pytest.mark.parametrize("secret", ["fail", "blocked", "ios", "step", "00", "000", "png", "256"])
def test_a_secret_that_is_one_of_the_stores_own_words_damages_nothing(secret):
    SECRETS.add("key", secret)
    record(("Cart", [with_every_view()]))
    with Store(Path("twinrun.db")) as store:
        [row] = store.rows("select outcome, side, started from cases, results, runs where results.position = 0")
    assert (row["outcome"], row["side"], row["started"][-6:]) == ("diverged", "ios", "+00:00")


@pytest.mark.parametrize(
    "written",
    [
        AWKWARD.replace('"', '""'),
        AWKWARD.replace("'", "''"),
        quote(quote_plus(AWKWARD)),
        quote(AWKWARD, encoding="latin-1"),
    ],
)
def test_doubled_quotes_and_other_percent_forms_are_found(written):
    SECRETS.add("key", AWKWARD)
    assert SECRETS.redact(f'bob,"{written}"') == 'bob,"{key}"'


def test_a_har_file_loses_keys_in_headers_addresses_and_compressed_bodies():
    SECRETS.add("key", TOKEN)
    headers = [{"name": "X-Functions-Key", "value": "h3ader-h3ader"}, {"name": "Idempotency-Key", "value": "order-17"}]
    body = base64.b64encode(gzip.compress(f"{TOKEN} h3ader-h3ader 5".encode())).decode()
    entry = {"request": {"url": "http://bob:p@ss@h:80/a@b", "headers": headers}, "response": {"text": body}}
    [clean] = json.loads(clean_text(json.dumps({"log": {"entries": [entry]}})))["log"]["entries"]
    assert clean["request"]["url"] == "http://bob:{password}@h:80/a@b"
    assert [header["value"] for header in clean["request"]["headers"]] == ["{token}", "order-17"]
    assert gzip.decompress(base64.b64decode(clean["response"]["text"])) == b"{key} {token} 5"


@pytest.mark.parametrize(
    ("secret", "shown", "left"),
    [
        ("4155550134", "(415) 555-0134", "{key}"),
        ("4155550134", "+1 415.555.0134", "+1 {key}"),
        ("+14155550134", "(415)\u00a0555\u20110134", "{key}"),
        ("+1 (415) 555-0134", "tel:+14155550134", "tel:{key}"),
        ("+447911123456", "07911 123456", "0{key}"),
        ("0612345678", "+33 6 12 34 56 78", "+33 {key}"),
        ("4155550134", quote_plus("(415) 555-0134"), "{key}"),
        ("4155550134", b64("to (415) 555-0134"), b64("to {key}")),
        ("378282246310005", "3782 822463 10005", "{key}"),
        ("4539 1488 0343 6467", "4539-1488-0343-6467", "{key}"),
        ("GB29NWBK60161331926819", "GB29 NWBK 6016 1331 9268 19", "{key}"),
        ("4155550134", "(415) 555-0135, $41.55", "(415) 555-0135, $41.55"),
        ("JBSWY3DPEHPK3PXP", "JBSW Y3DP EHPK 3PXP", "{key}"),
        ("JBSWYDDPEHPKAPXP====", "jbsw\u00a0yddp\n  ehpk&nbsp;apxp", "{key}"),
        ("jbsw y3dp ehpk 3pxp", "secret=JBSWY3DPEHPK3PXP", "secret={key}"),
        ("a1b2c3d4e5", "a1b2c-3d4e5", "{key}"),
        ("TestUser1", "Test User 1", "Test User 1"),
        ("123456", "$1234.56", "$1234.56"),
    ],
)
def test_a_long_number_or_key_goes_however_it_is_grouped(secret, shown, left):
    SECRETS.add("key", secret)
    assert SECRETS.redact(f"Call {shown} now") == f"Call {left} now"


LAYERS = {
    "address": (quote_plus, unquote_plus),
    "json": (lambda text: json.dumps(text).replace("/", "\\/").replace("&", "\\u0026"), json.loads),
    "markup": (html.escape, html.unescape),
    "base64": (b64, lambda text: base64.b64decode(text).decode()),
}


@pytest.mark.parametrize("secret", [AWKWARD, TOKEN, "p@ss/w0rd?>~&!", "7391"])
def test_one_encoding_within_another_loses_it(secret):
    SECRETS.add("key", secret)
    for layers in (layers for depth in (2, 3) for layers in product(LAYERS, repeat=depth)):
        if layers.count("base64") < 3:
            text = f"k={secret};"
            for layer in layers:
                text = LAYERS[layer][0](text)
            text = SECRETS.redact(text)
            for layer in reversed(layers):
                text = LAYERS[layer][1](text)
            assert text == "k={key};", layers


def test_hexadecimal_and_a_common_word_are_found_under_another_encoding():
    SECRETS.add("key", AWKWARD)
    SECRETS.add("password", "admin")
    assert SECRETS.redact(b64(AWKWARD.encode().hex())) == b64("{key}")
    assert SECRETS.redact(quote(AWKWARD).encode().hex()) == b"{key}".hex()
    assert SECRETS.redact("role%3Dadmin%26password%3Dadmin") == "role%3Dadmin%26password%3D{password}"


@pytest.mark.parametrize(
    ("secret", "part"),
    [
        ("postgres://app:Vb7nQw2x@127.0.0.1/db", "Vb7nQw2x"),
        ("redis://:Vb7n%40w2x@127.0.0.1", "Vb7n@w2x"),
        ("jdbc:mysql://127.0.0.1/db?user=app&password=Vb7nQw2x&ssl=1", "Vb7nQw2x"),
        ("Server=db;User Id=app;Password=Vb7nQw2x;", "Vb7nQw2x"),
        ('{"user": "app", "db": {"password": "Vb7n\\u00e4 w2x"}}', "Vb7nä w2x"),
        ("app:Vb7nQw2x", "Vb7nQw2x"),
    ],
)
def test_the_password_inside_a_secret_goes_by_itself(secret, part):
    SECRETS.add("db", secret)
    assert SECRETS.redact(f"app at 127.0.0.1 sent {part} of {secret}") == "app at 127.0.0.1 sent {db.password} of {db}"
    SECRETS.add("own", part)
    assert SECRETS.redact(part) == "{own}"


@pytest.mark.parametrize(
    "key", ["qwhzkdmvbtrxlpfgsnceyaju", "48213957602847193650284719", "prod-payments-key-2024-7f3a9c"]
)
def test_most_of_any_long_key_goes_and_a_few_of_its_words_stay(key):
    redactor = Redactor()
    redactor.add("key", key)
    assert redactor.redact(f"Bad key {key[:-4]}... for prod-payments") == "Bad key {key?}... for prod-payments"


@pytest.mark.parametrize(
    "message",
    [
        f"CONNECT\nAuthorization:Bearer {TOKEN}\nversion:1.2",
        f"CONNECT\npasscode:{TOKEN}\nversion:1.2",
        json.dumps({"headers": {"Cookie": f"sid={TOKEN}"}, "version": "1.2"}),
    ],
)
def test_a_header_inside_a_har_files_message_goes_too(message):
    entry = {"startedDateTime": "", "request": {}, "data": message, "reply": '{"authorization": "declined"}'}
    clean = clean_blob(Blob.of(json.dumps(entry).encode(), "application/json")).data.decode()
    assert TOKEN not in clean and "1.2" in json.loads(clean)["data"] and "declined" in clean


def test_a_key_that_is_sent_as_a_user_goes_from_the_reply():
    header = {"name": "Authorization", "value": f"Basic {base64.b64encode(f'{TOKEN}:'.encode()).decode()}"}
    har = json.dumps({"entries": [{"request": {"headers": [header]}, "response": f"Invalid key {TOKEN}"}]})
    assert b"Invalid key {token}" in clean_blob(Blob.of(har.encode(), "application/json")).data
