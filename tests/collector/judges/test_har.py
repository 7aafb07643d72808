"""HTTP exchanges as data."""

import base64

import pytest
from documents import call, har
from hypothesis import given, settings
from hypothesis import strategies as st

from twinrun.collector.config.data_rules import DataRules
from twinrun.collector.judges.documents import kind_of
from twinrun.collector.judges.har.oracle import compare_exchanges
from twinrun.store.secrecy.documents import clean_blob


def compare(left, right, **rules):
    return compare_exchanges(har(left), har(right, "127.0.0.1:8000"), ("old", "new"), DataRules(**rules), "traffic")


CART = call("GET /cart", {"total": 9.99, "next": "http://HOST/cart?page=2"})


def test_hosts_order_encodings_and_scripts_do_not_matter():
    encoded = call("GET /me?b=2&a=1&_=99", text=base64.b64encode(b'{ "id":1 }').decode(), encoding="base64")
    items = [call(f"GET /items/{n}", {"n": n}) for n in (1, 2)]
    left = [CART, call("GET /me?a=1&b=2&_=17", {"id": 1}), *items, call("GET /a.js", mimeType="text/javascript")]
    check = compare(left, [*items[::-1], encoded, CART, call("GET /b.js", mimeType="text/javascript")])
    assert (kind_of(har(left)), check.status) == ("har", "pass")


@pytest.mark.parametrize(
    ("left", "right", "found"),
    [
        ([call("GET /t", {"t": 1})], [call("GET /t", {"t": "1"})], 'GET /t: $.t is "1" on new but 1 on old'),
        ([call("GET /t", {"t": 1})], [call("GET /t", "down", 500)], "GET /t answers 500 on new but 200 on old"),
        ([call("GET /t", text="yes")], [call("GET /t", text="no")], 'GET /t is "no" on new but "yes" on old'),
        ([call("POST /pay")], [], "A missing request on new: POST /pay"),
        ([call("POST /pay")], [call("POST /pay")] * 2, "POST /pay: 1 request became 2 on new"),
        ([], [call("GET /a.js", status=404, mimeType="text/javascript")], "An extra request on new: GET /a.js"),
        (
            [call("POST /add", sent={"n": 1})],
            [call("POST /add", sent={"n": 2})],
            "The request POST /add: $.n is 2 on new but 1 on old",
        ),
        (
            [call("DELETE /items/1")],
            [call("DELETE /items/2")],
            'The request DELETE /items/{id}: $.request.path is "/items/2" on new but "/items/1" on old',
        ),
        (
            [call(f"GET /items/{n}", {"price": n}) for n in range(30)],
            [call(f"GET /items/{n}", {"price": n + 1}) for n in range(30)],
            "GET /items/{id}: $.price differs on new in 30 places",
        ),
    ],
)
def test_one_change_is_one_finding(left, right, found):
    check = compare([CART, *left], [CART, *right])
    assert (check.status, [difference.title for difference in check.differences]) == ("fail", [found])


def test_rules_apply_to_bodies_and_to_requests():
    left, right = ([call(f"GET /t?nonce={n}", {"at": n})] for n in (1, 2))
    assert len(compare(left, right).differences) == 2
    assert compare(left, right, ignore=["$.at", "$.request.query.nonce"]).status == "pass"


@pytest.mark.parametrize(
    "entries",
    [
        [],
        [CART, call("GET /t", text=None)],
        [call("GET /t", text="", size=-1)],
        [call("GET /t", text=None, size=0)],
        [call("GET /t", status=0, text="", size=0)],
        [call("GET /a.css", mimeType="text/css")],
        [CART, {"request": {}}],
    ],
)
def test_what_was_not_recorded_is_blocked(entries):
    check = compare(entries, entries)
    assert (check.status, check.reason) == ("blocked", "missing_evidence")


def test_a_difference_does_not_hide_what_was_not_recorded():
    unrecorded = call("GET /t", text=None)
    check = compare([unrecorded, CART], [unrecorded])
    assert (check.status, [found.kind for found in check.differences]) == ("fail", ["blocked", "divergence"])


def test_an_answer_with_no_body_is_evidence():
    entries = [call("DELETE /t", status=204, text=None, size=-1), call("POST /t", text="", size=0)]
    assert compare(entries, entries).status == "pass"


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_damage_never_gives_a_traceback(data):
    holder = entry = call("POST /t?a=1", {"a": 1}, sent={"b": 2}, encoding="")
    while isinstance(holder[key := data.draw(st.sampled_from(list(holder)))], dict) and data.draw(st.integers(0, 3)):
        holder = holder[key]
    holder[key] = data.draw(st.sampled_from([None, True, 1.5, "", "base64", "http://[", [], [1], {}, {"a": None}]))
    assert compare([CART], [entry]).status in ("fail", "blocked")
    assert compare([entry], [entry]).status in ("pass", "blocked")


def test_an_answer_is_not_left_out_for_being_labelled_as_a_script():
    script = {"mimeType": "text/javascript"}
    for left, right in (
        (call("GET /t", {"t": 1}, **script), call("GET /t", {"t": 2}, **script)),
        (call("GET /a.js", text="go()", **script), call("GET /a.js", text="<html>", mimeType="text/html")),
    ):
        assert compare([CART, left], [CART, right]).status == "fail"
    assert compare([CART, left], [CART, call("GET /a.js", status=304, text="", mimeType="")]).status == "pass"


def socket(*received):
    messages = [{"type": "receive", "data": data} for data in received]
    return call("GET /ws", status=101, text="") | {"_webSocketMessages": messages}


def upload(name):
    entry = call("POST /files")
    entry["request"]["postData"] = {"mimeType": "multipart/form-data", "params": [{"name": "f", "fileName": name}]}
    return entry


def jsonp(callback, price):
    return call(f"GET /price?cb={callback}", text=f'{callback}({{"p": {price}}});', mimeType="text/javascript")


@pytest.mark.parametrize(
    ("left", "same", "other"),
    [
        (socket('{"p":1}'), socket("ping", '{"p": 1}'), socket('{"p":2}')),
        (upload("a.png"), upload("a.png"), upload("b.exe")),
        (jsonp("jQuery17", 1), jsonp("jQuery42", 1), jsonp("jQuery17", 2)),
    ],
)
def test_messages_file_names_and_jsonp_are_data(left, same, other):
    assert [compare([CART, left], [CART, right]).status for right in (same, other)] == ["pass", "fail"]


def test_a_socket_that_only_one_recorder_followed_is_blocked():
    assert compare([socket("hello")], [call("GET /ws", status=101, text="")]).status == "blocked"


def test_another_status_of_the_same_class_does_not_hide_the_body():
    check = compare([call("GET /t", {"t": 1})], [call("GET /t", {"t": 9}, 201)])
    assert [difference.subject for difference in check.differences] == ["GET /t status", "GET /t $.t"]


@pytest.mark.parametrize("before", [[], [call("POST /pay")]])
def test_accepting_an_extra_request_accepts_what_it_sent_and_its_status(before):
    def accepted(status=200, **sent):
        extra = call("POST /pay", status=status, sent={"n": 1, "at": "2027-01-04T10:00:00Z", "nonce": "a"} | sent)
        return compare([CART, *before], [CART, *before, extra], ignore=["$.nonce"]).digests

    assert accepted() == accepted(at="2027-02-05T11:30:00Z", nonce="b")
    assert accepted(n=999) != accepted() != accepted(500)


@pytest.mark.parametrize(("member", "kinds"), [("owner", ["review"]), ("accessToken", [])])
def test_a_value_that_was_removed_as_a_login_is_not_called_the_same(member, kinds):
    entry = call("GET /me", {member: "{cookie}"})
    assert [difference.kind for difference in compare([entry], [entry]).differences] == kinds


@pytest.mark.parametrize(
    ("posted", "seen"),
    [
        ({"mimeType": "application/x-www-form-urlencoded", "text": "a=x"}, ["application/x-www-form-urlencoded"]),
        ({"mimeType": "text/plain", "text": '{"a": "x"}'}, ["text/plain"]),
        ({"mimeType": "Application/JSON; charset=utf-8", "text": '{"a":"x"}'}, []),
    ],
)
def test_the_same_fields_in_another_encoding_are_another_request(posted, seen):
    left, right = call("POST /pay"), call("POST /pay")
    left["request"]["postData"] = {"mimeType": "application/json", "text": '{"a": "x"}'}
    right["request"]["postData"] = posted
    assert [difference.seen for difference in compare([left], [right]).differences] == seen


def test_accepting_a_status_accepts_it_for_that_request_and_that_answer():
    def accepted(item=1, status=404, error="gone", at="2027-01-04T10:00:00Z"):
        left = [call(f"GET /items/{n}", {"n": n}) for n in (1, 2)]
        right = [*left[: item - 1], call(f"GET /items/{item}", {"error": error, "at": at}, status), *left[item:]]
        return compare(left, right).digests

    assert accepted() == accepted(at="2027-02-05T11:30:00Z")
    assert accepted() not in (accepted(status=500), accepted(item=2), accepted(error="no database"))


@pytest.mark.parametrize(
    ("token", "seen"),
    [
        ("undefined", ['"undefined"']),
        ("not_signed_in", ['"{cookie.word}"']),
        ("00000000-0000", ['"{cookie.word}"']),
        ("qLmZxTrvBnKpWs", []),
    ],
)
def test_a_token_that_is_none_differs_from_a_real_one(token, seen):
    def signed_in(token):
        entry = call("POST /login", {"access_token": token})
        entry["response"]["headers"] = [{"name": "Set-Cookie", "value": f"sid={token}"}]
        return clean_blob(har([entry]))

    check = compare_exchanges(signed_in("eyJhbGci9.abcd"), signed_in(token), ("old", "new"), DataRules(), "traffic")
    assert [difference.seen for difference in check.differences] == seen
