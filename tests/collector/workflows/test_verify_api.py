"""`verify` with no screen: further requests, paging, invariants, roles, and the ways that each could pass falsely."""

import itertools
import json
import sqlite3
from pathlib import Path

import pytest
from supplier_app import TIER_SPEC, Answer, last_number, project, site, suppliers, verify
from support import twinrun, write


def outcome(ran):
    """The worst that happened to the API, and the findings' details."""
    statuses = set(ran.statuses("api"))
    assert ran.code == (statuses != {"pass"})
    return " ".join(sorted(statuses - {"pass"})) or "pass", " ".join(f["detail"] for f in ran.findings)


def test_one_wrong_threshold_in_many_records_is_one_finding_and_its_fix_is_seen():
    scores = [*range(101), *[72] * 40]
    twice = TIER_SPEC + "  - {name: card, expected: tier, api: s.label, screen: {read: {id: card}}}"
    ran = verify(suppliers(scores, api_strong=70), twice)
    [finding] = ran.findings
    assert (ran.code, finding["occurrences"]) == (1, 62)  # each check: thirty steps, and one for the rest
    assert "tier is wrong for s.score from 70 to 74" in ran.err and "No screen was checked" in ran.err
    assert twinrun("regrade", "--json").json["flipped"] == []
    mended = verify(suppliers(scores), twice)
    assert (mended.code, mended.json["not_exercised"]) == (0, [])
    states = sqlite3.connect("twinrun.db").execute("select state from sightings where run_id = 3")
    assert states.fetchall() == [("fixed",)]


def test_a_cap_that_no_record_reached_is_named():
    spec = "title: A\nfor_each: {get: /s, as: s}\nchecks: [{name: b, expected: 'min(s.n, 9)', api: s.fee}]"
    [gap] = verify({"/api/s": [{"n": 2, "fee": 2}]}, spec).json["not_exercised"]
    assert gap["detail"] == "Not exercised: in b, no record took 9 from min(s.n, 9)."


@pytest.mark.parametrize(
    ("rule", "scores", "bands"),
    [
        (">= 75", [74, 75], []),
        (">= 75", [73, 78], ["at 74 or at exactly 75 or in the band from 76 to 77"]),
        ("> 75", [60, 75, 80], ["in the band from 76 to 79"]),
        (">= 75", [70.5, 75], ["in the band between 70.5 and 75"]),
        (">= 75", [74.9, 75], []),
    ],
)
def test_the_empty_bands_beside_a_threshold_are_named(rule, scores, bands):
    spec = f"title: A\nfor_each: {{get: /s, as: s}}\nchecks: [{{name: b, expected: s.n {rule}, api: s.high}}]"
    ran = verify({"/api/s": [{"n": n, "high": n > 75 or (n, rule) == (75, ">= 75")} for n in scores]}, spec)
    said = [f"Not exercised: no record has s.n {band} (the threshold is 75)." for band in bands]
    assert (ran.code, [gap["detail"] for gap in ran.json["not_exercised"]]) == (0, said)


GOOD = {"id": 1, "score": 80, "label": "Strong"}


@pytest.mark.parametrize(
    ("reply", "status", "said"),
    [
        ([GOOD], "pass", ""),
        ([], "missing_evidence", "There are no records"),
        ([GOOD, {"id": 2, "score": 80, "lable": "Strong"}], "missing_evidence", "no field `label`. Did you mean"),
        ([GOOD, {"id": 2, "score": None, "label": "Weak"}], "missing_evidence", "null is not a number"),
        ([GOOD, {"id": 1, "score": 80, "label": None}], "fail", "API null"),
        ([GOOD | {"label": "strong"}], "fail", "API 'strong'"),
        ({"data": [GOOD]}, "missing_evidence", "has no list at $[*]"),
        ("<h1>Sign in</h1>", "missing_evidence", "not JSON"),
        (Answer([GOOD], 500), "environment", "answered 500"),
        (Answer([GOOD], 401), "precondition_unmet", "refused (401)"),
        (Answer([GOOD], headers={"X-Total-Count": 9}), "missing_evidence", "there are 9"),
        (Answer([GOOD], 206, {"Content-Range": "items 0-0/9"}), "missing_evidence", "there are 9"),
        (Answer([GOOD], 206), "missing_evidence", "HTTP 206"),
        (Answer("", 302, {"location": "/api/suppliers"}), "environment", "redirects without end"),
    ],
)
def test_only_a_whole_and_readable_list_can_pass(reply, status, said):
    found, details = outcome(verify({"/api/suppliers": reply}))
    assert found == status and said in details


ROWS = [GOOD | {"id": id} for id in range(1, 7)] + [{"id": 7, "score": 72, "label": "Strong"}]


def paged(start_of, **links):
    def answer(request):
        start = start_of(request.query)
        more = start + 3 if start + 3 < len(ROWS) else None
        body = {"data": ROWS[start : start + 3]} | {k: more and v.format(more) for k, v in links.items() if k != "link"}
        return Answer(body, headers={"Link": links["link"].format(more)} if more and "link" in links else {})

    return answer


def after(query):
    return int(query.get("after", 0))


@pytest.mark.parametrize(
    ("route", "paging", "status"),
    [
        (paged(after, next="?after={}"), "next: $.next", "fail"),
        (paged(after, token="{}"), "next: $.token, cursor: after", "fail"),
        (paged(after, link='<?after={}>; rel="next"'), "", "fail"),
        (paged(after), "offset: after", "fail"),
        (paged(lambda query: 3 * int(query.get("p", 1)) - 3), "page: p", "fail"),
        (paged(lambda query: 3 * int(query.get("p", 0))), "page: p", "fail"),
        (paged(after, next="?after={}"), "", "missing_evidence"),
        (paged(after, next="?after={}"), "next: $.nxet", "missing_evidence"),
        (paged(after), "page: ignored", "missing_evidence"),
        (paged(after), "offset: ignored", "missing_evidence"),
        ({"data": ROWS[:3], "n": 7}, "total: $.n", "missing_evidence"),
        ({"data": ROWS[:3], "meta": {"total": 7}}, "", "missing_evidence"),
        ({"data": ROWS[:3], "total": 59}, "", "pass"),
    ],
)
def test_the_wrong_record_on_the_last_page_is_reached_or_the_spec_is_blocked(route, paging, status):
    ran = verify({"/api/suppliers": route}, TIER_SPEC.replace('"$[*]"', f'"$.data[*]"{paging and ", "}{paging}'))
    assert outcome(ran)[0] == status
    assert status != "fail" or len(ran.json["steps"]) == len(ROWS)


AVERAGE = """
title: The score is the average of the obligations
for_each: {get: /suppliers, as: s, where: s.id < 9}
requests:
  obligations: {get: "/obligations/{s.id}", items: "$.data[*]"}
derive:
  scores: "[o.score for o in obligations if o.scorable]"
checks:
  - {name: score, expected: "first(s.override, round(avg(scores)))", api: s.score}
"""


def averages(score):
    marks = [{"score": 89, "scorable": True}, {"score": 76, "scorable": True}, {"score": 0, "scorable": False}]
    listed = [{"id": 1, "score": score}, {"id": 2, "score": 0, "override": 0}, {"id": 9}]
    return {"/api/suppliers": listed, "/api/obligations/1": {"data": marks}}


def test_further_requests_averages_rounding_and_priority_chains():
    assert outcome(verify(averages(83), AVERAGE))[0] == "pass"
    assert outcome(verify(averages(82), AVERAGE + "rounding: half even"))[0] == "pass"
    ran = verify(averages(82), AVERAGE)
    assert ran.statuses("api") == ["fail", "pass"]
    assert "scores = [89, 76]\n  avg(scores) = 82.5\n  round(avg(scores)) = 83" in ran.err

    write("specs/spec.yaml", AVERAGE + "  - {name: sum, holds: s.id == 2 or sum(scores) == 165}\nrounding: half_even")
    again = twinrun("regrade", "--json")
    assert (again.code, again.statuses("api")) == (0, ["pass"] * 3)
    write("specs/spec.yaml", AVERAGE.replace("/obligations/", "/duties/"))
    assert twinrun("regrade", 3, "--json").statuses("api") == ["missing_evidence", "pass"]
    Path("specs/spec.yaml").unlink()
    assert twinrun("regrade", 3, "--json").json["flipped"] == []


def test_a_regrade_of_an_interrupted_spec_is_not_a_pass(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("twinrun.collector.workflows.verify.run.closing_step", interrupt)
    assert verify(suppliers([80])).code == 130
    assert twinrun("regrade", "--json").code == 1


INVARIANTS = [
    ("holds: len(unique([o.id for o in orders])) == len(orders)", "fail"),
    ("holds: all(o.total >= 0 for o in orders)", "pass"),
    ("holds: all(o.total > 9 for o in orders if o.total < 0)", "pass"),
    ("holds: all(r.total >= 0 for r in refunds)", "missing_evidence"),
    ("holds: len(orders)", "ambiguous_step"),
    ("holds: 7 not in orders", "missing_evidence"),
    ("holds: 'true'\n    when: len(orders) > 5", "missing_evidence"),
    ("expected: sum(o.total for o in orders)\n    api: '0.3'", "pass"),
    ("expected: '1'\n    api: 'true'", "fail"),
    ("screen: {shows: Orders}", "missing_evidence"),
]


def test_invariants_and_checks_that_check_nothing():
    routes = {"/api/orders": [{"id": 7, "total": 0.1}, {"id": 7, "total": "0.20"}], "/api/refunds": []}
    head = "title: Orders\nrequests: {orders: /orders, refunds: /refunds}\nchecks:"
    verify(routes, head + "".join(f"\n  - name: n{n}\n    {check}" for n, (check, _) in enumerate(INVARIANTS)))
    events = map(json.loads, Path("twinrun-report/events.jsonl").read_text().splitlines())
    latest = {e["do"]: e["sides"]["api"]["reason"] or e["sides"]["api"]["status"] for e in events if "do" in e}
    assert [(check, latest[f"n{n}"]) for n, (check, _) in enumerate(INVARIANTS)] == INVARIANTS


DETAIL = """
title: List and detail agree
for_each: {get: /suppliers, as: s}
requests: {detail: "/suppliers/{s.id}"}
checks: [{name: score, expected: s.score, api: detail.score}]
"""


@pytest.mark.parametrize(("scores", "status"), [([1, 2, 2, 2], "pass"), ([1, 2, 1, 2], "fail"), (range(99), "timeout")])
def test_a_record_is_read_again_before_it_is_called_wrong(scores, status):
    score = iter(scores).__next__
    routes = {
        "/api/suppliers": lambda _: [{"id": 1, "score": score()}],
        "/api/suppliers/1": lambda _: {"score": score()},
    }
    assert outcome(verify(routes, DETAIL))[0] == status


def test_a_record_that_was_deleted_meanwhile_is_left_out():
    lists = itertools.chain([[GOOD, GOOD | {"id": 2}]], itertools.repeat([GOOD]))
    ran = verify({"/api/suppliers": lambda _: next(lists), "/api/suppliers/1": GOOD}, DETAIL)
    assert (ran.statuses("api"), twinrun("regrade", "--json").json["flipped"]) == (["pass"], [])


def test_a_regrade_has_the_replies_that_ruled_a_record_out():
    routes = suppliers([10, 90])
    ran = verify(routes, DETAIL.replace("api: detail.score", "api: detail.score, when: detail.score > 50"))
    assert (ran.statuses("api"), twinrun("regrade", "--json").json["flipped"]) == (["pass"], [])
    write("specs/spec.yaml", DETAIL)
    assert twinrun("regrade", "--json").statuses("api") == ["pass", "pass"]


def test_a_failed_health_request_blocks_the_remaining_specs():
    health = iter([200, 503, 200])
    specs = "".join(f"- {{title: {title}, checks: [{{name: up, can_get: /suppliers}}]}}\n" for title in "ABC")
    ran = verify(
        suppliers([1]) | {"/api/health": lambda _: Answer({}, next(health))}, specs, config='health = "/health"'
    )
    assert (ran.statuses("api"), len(ran.findings)) == (["pass", "environment", "environment"], 1)


ISOLATION = """
title: One organisation never sees another's records
role: acme
for_each: {get: /suppliers, as: s}
requests: {theirs: {get: /suppliers, items: "$[*]", role: globex}}
checks:
  - {name: not listed, holds: "s.id not in [t.id for t in theirs]"}
  - {name: not fetched, role: globex, cannot_get: "/suppliers/{s.id}"}
"""
SIGN_IN = """
sign_in = { post = "/login", json = { user = "{user}", password = "{password}" }, token = "$.token" }
[roles.acme]
variables = { user = "acme" }
secrets = { password = { env = "ACME" } }
[roles.globex]
variables = { user = "globex" }
secrets = { password = { env = "GLOBEX" } }
"""
TOKENS = {"acme": "tok/canary+1==", "globex": "tok/canary+2=="}


@pytest.fixture
def passwords(monkeypatch):
    monkeypatch.setenv("ACME", "canary-acme")
    monkeypatch.setenv("GLOBEX", "canary-globex")


def tenants(refusal, *, cookies=False):
    def login(request):
        sent = json.loads(request.body)
        if sent["password"] != f"canary-{sent['user']}":
            return Answer({"echo": sent}, 401)
        token = TOKENS[sent["user"]]
        return Answer({}, headers={"Set-Cookie": f"sid={token}; Path=/"}) if cookies else {"token": token}

    def own(request):
        shown = request.headers.get("authorization", "") + request.headers.get("cookie", "")
        return [{"id": id, "echo": shown} for id, token in enumerate(TOKENS.values(), 1) if token in shown]

    def one(request):
        return next((record for record in own(request) if record["id"] == last_number(request)), refusal)

    return {
        "/api/login": login,
        "/api/suppliers": lambda r: own(r) or Answer({}, 401),
        "/api/suppliers/*": one,
        "/": "Sign in",
    }


@pytest.mark.parametrize(
    ("refusal", "status"),
    [
        (Answer({}, 403), "pass"),
        (Answer({}, 404), "pass"),
        (Answer({}, 401), "pass"),
        ({"id": 1}, "fail"),
        (Answer({}, 500), "environment"),
        (Answer({}, 400), "missing_evidence"),
        ({}, "missing_evidence"),
        (Answer("", 302, {"location": "/"}), "missing_evidence"),
    ],
)
def test_only_a_refusal_shows_that_a_role_cannot_get_a_record(passwords, refusal, status):
    assert verify(tenants(refusal), ISOLATION, config=SIGN_IN).statuses("api") == ["pass", status]


def test_a_misspelt_path_or_a_failed_sign_in_is_not_a_refusal(passwords, monkeypatch):
    routes = tenants(Answer({}, 404))
    ran = verify(routes, ISOLATION.replace("/suppliers/{", "/supliers/{"), config=SIGN_IN)
    assert ran.statuses("api") == ["pass", "missing_evidence"]
    monkeypatch.setenv("GLOBEX", "wrong")
    ran = verify(routes, ISOLATION, config=SIGN_IN)
    assert ran.statuses("api") == ["precondition_unmet"] * 2
    assert [request.method for request in ran.asked].count("POST") == 2


@pytest.mark.parametrize(("token", "status"), [(TOKENS["globex"], "pass"), ("expired", "precondition_unmet")])
def test_a_dead_token_is_not_a_refusal(monkeypatch, token, status):
    monkeypatch.setenv("ACME", TOKENS["acme"])
    monkeypatch.setenv("GLOBEX", token)
    config = 'headers = { Authorization = "Bearer {password}" }' + SIGN_IN[SIGN_IN.index("\n[") :]
    spec = ISOLATION + '  - {name: signed out, role: anonymous, cannot_get: "/suppliers/{s.id}"}'
    assert verify(tenants(Answer({}, 403)), spec, config=config).statuses("api") == [status, status, "pass"]


@pytest.mark.parametrize("cookies", [False, True])
def test_tokens_and_passwords_rest_nowhere(passwords, tmp_path, cookies):
    config = SIGN_IN.replace(', token = "$.token"', "") if cookies else SIGN_IN
    spec = ISOLATION + "  - {name: echo, expected: '\"\"', api: s.echo}"
    ran = verify(tenants(Answer({}, 403), cookies=cookies), spec, config=config)
    assert ran.statuses("api") == ["pass", "pass", "fail"]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"canary" not in stored + ran.out.encode() + ran.err.encode()


@pytest.mark.parametrize("way", ["redirect", "link", "next"])
def test_nothing_is_sent_to_another_host(monkeypatch, way):
    monkeypatch.setenv("TOKEN", "canary-token")
    config = 'headers = { X-Key = "{token}" }\n[secrets]\ntoken = { env = "TOKEN" }'
    with site({"/more": {"data": []}}) as (other, asked):
        reply = {
            "redirect": Answer("", 302, {"location": f"{other}/more"}),
            "link": Answer({"data": [GOOD]}, headers={"Link": f'<{other}/more>; rel="next"'}),
            "next": {"data": [GOOD], "next": f"{other}/more".removeprefix("http:")},
        }[way]
        items = '"$.data[*]"' + ", next: $.next" * (way == "next")
        ran = verify({"/api/suppliers": reply}, TIER_SPEC.replace('"$[*]"', items), config=config)
    assert (ran.code, asked, ran.asked[0].headers["x-key"]) == (1, [], "canary-token")
    assert "not on the API's host" in outcome(ran)[1]


def test_a_value_stays_one_piece_of_an_address():
    ran = verify({"/api/suppliers": [GOOD | {"id": "a/b?c={token}"}], "/api/suppliers/*": GOOD}, DETAIL)
    assert (ran.code, ran.asked[-1].path) == (0, "/api/suppliers/a%2Fb%3Fc%3D%7Btoken%7D")


@pytest.mark.parametrize(
    ("config", "spec", "message"),
    [
        ("", TIER_SPEC + "role: admin", "the role “admin” is not in twinrun.toml"),
        ("", TIER_SPEC.replace("expected: tier", "expected: teir"), "checks.1.expected: `teir` is not defined. Did"),
        ('headers = { A = "{key}" }', TIER_SPEC, "the API's {key} has no value"),
        (SIGN_IN, ISOLATION, "needs the environment variable"),
        ("[roles.acme]\n[roles.globex]", ISOLATION, "cannot tell “globex” from acme"),
        ('sign_in = { path = "/login" }', TIER_SPEC, "api: sign_in: `path` is not a known key"),
    ],
)
def test_bad_set_up_is_refused_before_any_request(config, spec, message):
    ran = verify({}, spec, config=config)
    assert (ran.code, ran.asked) == (2, []) and message in ran.err


def test_an_api_that_is_down_is_blocked():
    with site({}) as (url, _):
        project(url)
    assert twinrun("verify", write("a.yaml", TIER_SPEC), "--json").statuses("api") == ["environment"]


def test_an_expired_token_is_renewed_and_a_rate_limit_is_waited_out():
    tokens = iter(["first-token", "second-token"])
    detail = iter([Answer({}, 429, {"Retry-After": 0}), Answer({}, 401), GOOD])
    routes = {
        "/api/in": lambda _: {"t": next(tokens)},
        "/api/suppliers": [GOOD],
        "/api/suppliers/1": lambda _: next(detail),
    }
    ran = verify(routes, DETAIL, config='sign_in = { post = "/in", form = { user = "a b" }, token = "$.t" }')
    assert (ran.code, ran.asked[0].body) == (0, "user=a+b")
    assert ran.asked[-1].headers["authorization"] == "Bearer second-token"


@pytest.mark.parametrize(
    ("items", "more", "status"),
    [
        ("[0].rec", {"IsTruncated": False, "last": True, "done": False, "nextReview": "May"}, "pass"),
        ("[0].rec", {"IsTruncated": True}, "missing_evidence"),
        ("[0].rec", {"LastEvaluatedKey": {"id": 1}}, "missing_evidence"),
        ("[0].rec", {"nextRecordsUrl": "/x"}, "missing_evidence"),
        ("[0].rec", {"last": False}, "missing_evidence"),
        ("[0].rec", {"page": 0, "nbPages": 3}, "missing_evidence"),
        ("[0].rec", {"page": 0, "nbPages": 1, "hitsPerPage": 2}, "pass"),
        ("[0].rec", {"offset": "itrX/recY"}, "missing_evidence"),
        ("[0].rec", {"offset": "0", "limit": 50}, "pass"),
        ("[0].rec", {"metadata": {"continue": "ey"}}, "missing_evidence"),
        ("[0].rec", {"metadata": {"continue": "", "resourceVersion": "7"}, "customer": {"next": "x"}}, "pass"),
        ("[0].rec", {"result_info": {"cursors": {"after": "x"}}}, "missing_evidence"),
        ("[0].rec", {"cursor": "x", "has_more": False}, "pass"),
        ("[0].rec", {"limit": 2}, "missing_evidence"),
        ("[0].rec", {"limit": 2, "total": 2}, "pass"),
        ("[?@.rec].rec", {"nbHits": 3}, "missing_evidence"),
        ("[*].rec", {}, "missing_evidence"),
        ("[?@.rec].rec", {}, "pass"),
    ],
)
def test_a_list_that_lost_records_is_not_whole(items, more, status):
    each = f"for_each: {{get: /s, items: '$.data{items}', as: s}}"
    spec = f"title: A\n{each}\nchecks: [{{name: b, expected: s.n, api: s.v}}]"
    reply = {"data": [{"rec": {"n": 2, "v": 2}}, {"error": "boom"}]} | more
    assert outcome(verify({"/api/s": reply}, spec))[0] == status


@pytest.mark.parametrize(
    ("beside", "status"),
    [
        ({"pageInfo": {"hasNextPage": True}}, "missing_evidence"),
        ({"total": {"value": 9, "relation": "eq"}}, "missing_evidence"),
        ({"pageInfo": {"hasNextPage": False, "endCursor": "x"}}, "pass"),
    ],
)
def test_paging_is_read_beside_a_list_that_lies_deep(beside, status):
    spec = "title: A\nfor_each: {get: /s, items: '$.a.b.rows[*]', as: s}\nchecks: [{name: b, expected: s.n, api: s.v}]"
    assert outcome(verify({"/api/s": {"a": {"b": {"rows": [{"n": 2, "v": 2}]} | beside}}}, spec))[0] == status


def test_a_known_fault_in_another_record_is_news_and_its_fix_is_seen():
    def code(*wrong):
        records[:] = [GOOD | {"id": id} | ({"label": "Weak"} if id in wrong else {}) for id in (1, 2, 3)]
        return twinrun("verify", write("specs/spec.yaml", TIER_SPEC).parent, "--fail-on", "new").code

    records = []
    with site({"/api/suppliers": records}) as (url, _):
        project(url, web=False)
        assert [code(1), code(1), code(1, 2), code(2), code()] == [1, 0, 1, 0, 0]
    states = sqlite3.connect("twinrun.db").execute("select state from sightings where run_id = 5")
    assert states.fetchall() == [("fixed",)]


def test_a_200_that_says_no_is_not_got():
    denials = [
        f"<!doctype html><style>{' ' * 3000}</style><p>Welcome<form><input type=password></form>",
        "<html><title>Log in</title><a href=/sso>Continue</a>",
        "<!doctype html><div id=root></div><script>start()</script>",
        "Unauthorized",
        {"ok": False, "error": "not_authorized"},
        {"data": None, "errors": [{"message": "No"}]},
        {"status": 401, "message": "No"},
    ]
    answers = ["<h1>Invoice 7</h1><a>Log in</a>", "id,state\n1,denied", [], {"ok": True, "error": None}]
    answers += [{"id": 1, "success": False, "status": "error", "error": "disk full"}]
    routes = {f"/api/{n}": body for n, body in enumerate(denials + answers)}
    spec = "title: A\nchecks:" + "".join(f"\n  - {{name: c{n}, can_get: /{n}}}" for n in range(len(routes)))
    assert verify(routes, spec).statuses("api") == ["missing_evidence"] * len(denials) + ["pass"] * len(answers)


def test_a_filter_on_the_text_false_is_blocked():
    spec = "title: A\nfor_each: {get: /s, as: s}\nchecks: [{name: b, when: s.ok, holds: s.id > 0}]"
    assert outcome(verify({"/api/s": [{"id": 1, "ok": "false"}]}, spec))[0] == "ambiguous_step"


@pytest.mark.parametrize(
    ("members", "headers", "status"),
    [
        ({}, {"X-WP-Total": "5"}, "missing_evidence"),
        ({}, {"X-WP-TotalPages": "2"}, "missing_evidence"),
        ({}, {"X-Next-Page": "2"}, "missing_evidence"),
        ({}, {"x-ms-continuation": "abc"}, "missing_evidence"),
        ({}, {"X-WP-Total": "2", "X-WP-TotalPages": "1", "X-RateLimit-Remaining": "9", "X-Total-Time": "8"}, "pass"),
        ({}, {"X-Next-Page": "", "X-Per-Page": "2", "X-Has-More": "false"}, "pass"),
        ({"link": [{"relation": "next", "url": "/p2"}]}, {}, "missing_evidence"),
        ({"link": [{"relation": "self", "url": "/p1"}]}, {}, "pass"),
        ({"hydra:totalItems": 5}, {}, "missing_evidence"),
        ({"hydra:view": {"hydra:next": "/s?page=2"}}, {}, "missing_evidence"),
        ({"recordsTotal": 5}, {}, "missing_evidence"),
        ({"orderCount": 5}, {}, "missing_evidence"),
        ({"next_max_id": "17_4"}, {}, "missing_evidence"),
        ({"exceededTransferLimit": True}, {}, "missing_evidence"),
        ({"exceededTransferLimit": False, "recordsTotal": 2, "viewCount": 90, "creditLimit": 500}, {}, "pass"),
        ({"totalPrice": 59, "totalOwed": 9.5, "nextDelivery": "2027-02-01", "moreInfo": "/help"}, {}, "pass"),
    ],
)
def test_whatever_speaks_of_more_blocks(members, headers, status):
    spec = "title: A\nfor_each: {get: /s, items: '$.orders[*]', as: s}\nchecks: [{name: b, expected: 1, api: s.n}]"
    reply = Answer({"orders": [{"id": 1, "n": 1}, {"id": 2, "n": 1}]} | members, headers=headers)
    assert outcome(verify({"/api/s": reply}, spec))[0] == status
    assert twinrun("regrade", "--json").json["flipped"] == []


@pytest.mark.parametrize(("more", "status"), [({"totalSeats": 9}, "pass"), ({"has_more": True}, "missing_evidence")])
def test_whole_settles_only_a_doubt(more, status):
    spec = "title: A\nfor_each: {get: /s, items: $.d, whole: true, as: s}\nchecks: [{name: b, expected: 1, api: s.n}]"
    assert outcome(verify({"/api/s": {"d": [{"n": 1}]} | more}, spec))[0] == status
