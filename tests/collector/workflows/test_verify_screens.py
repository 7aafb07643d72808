"""`verify` on screens: a web app in real Chromium, and the demo's phones."""

import sqlite3
from pathlib import Path

import phones as on_phones
from supplier_app import TIER_SPEC, last_number, suppliers, verify
from support import twinrun, write

from twinrun.demo.phones import running
from twinrun.store.database import Store
from twinrun.store.reading import read_attempts


def stored_steps(spec=0):
    with Store(Path("twinrun.db")) as store:
        return [step for step in list(read_attempts(store, 1))[spec].steps if step.phase == "step"]


def test_a_page_that_uses_70_is_blamed_once_and_a_regrade_follows_the_spec(chromium):
    ran = verify(suppliers([69, 70, 72, 74, 75], page_strong=70), web=True)
    assert ran.code == 1
    assert ran.statuses("web") == ["pass", "fail", "fail", "fail", "pass"]
    assert ran.statuses("api") == ["pass"] * 5
    [finding] = ran.findings
    assert (finding["kind"], finding["occurrences"]) == ("failure", 3)
    assert finding["title"].startswith("The screen is wrong about tier")
    assert "specification 'Moderate', API 'Moderate', screen 'Strong': the screen" in finding["detail"]
    assert "s.score >= 75 is false" in ran.err and "tier is wrong for s.score from 70 to 74" in ran.err
    assert {request.method for request in ran.asked} == {"GET"}
    check = stored_steps()[1].checks[0]
    assert check.data["source"] == "docs/scoring.md#tiers"
    assert check.data["table"]["rows"] == [["record 2", "'Moderate'", "'Moderate'", "'Strong'"]]
    [mark] = check.differences[0].marks
    assert mark.value == "Strong" and len(mark.boxes) == 1 and mark.boxed

    again = twinrun("regrade", "--json")  # the server has gone
    assert (again.json["flipped"], again.findings[0]["id"]) == ([], finding["id"])
    write("specs/spec.yaml", TIER_SPEC.replace(">= 75", ">= 70"))
    again = twinrun("regrade", 1, "--json")
    assert again.statuses("web") == ["pass"] * 5
    assert [f["title"][:16] for f in again.findings] == ["The API is wrong"]
    write("specs/spec.yaml", TIER_SPEC.replace('"/suppliers/{s.id}"', '"/cards/{s.id}"'))
    assert twinrun("regrade", 1, "--json").statuses("web") == ["missing_evidence"] * 5


def test_without_such_a_record_it_passes_and_names_the_band(chromium):
    ran = verify(suppliers([69, 75], page_strong=70), web=True)
    assert (ran.code, ran.findings) == (0, [])
    band = "no record has s.score in the band from 70 to 74 (the threshold is 75)"
    assert f"Not exercised: {band}." in [gap["detail"] for gap in ran.json["not_exercised"]]
    assert band in ran.err and 'no record reached "Weak"' in ran.err
    assert any(band in page.read_text() for page in Path("twinrun-report").rglob("*.html"))


def test_a_wrong_api_is_blamed_whether_or_not_the_page_repeats_it(chromium):
    ran = verify(suppliers([71, 73], api_strong=70, page_strong=72), web=True)
    assert (ran.statuses("api"), ran.statuses("web")) == (["fail", "fail"], ["pass", "fail"])
    [finding] = ran.findings
    assert finding["title"] == "The API is wrong about tier: it gives 'Strong' where the specification gives 'Moderate'"


LIST_SPEC = TIER_SPEC.replace('"/suppliers/{s.id}", read: {id: tier}', '/, read: {id: "t{s.id}"}')


def listing(labels):
    cells = "".join(f"<b id=t{id} style='width:60px'>{label}</b>" for id, label in enumerate(labels, 1))
    return {"/": f"<div style='display:flex;flex-wrap:wrap'>{cells}</div>"}


def test_every_screen_is_looked_at_by_default_and_a_sample_keeps_to_the_thresholds(chromium):
    scores, labels = [*range(40, 80), 99], ["Moderate"] * 34 + ["Strong"] * 6 + ["Weak"]  # wrong for 74 and 99
    write("specs/sampled.yaml", LIST_SPEC + "id: sampled\nsample: 3")
    ran = verify(suppliers(scores) | listing(labels), LIST_SPEC, web=True)
    whole, sampled = ([step for step in stored_steps(spec=n) if "web" in step.evidence] for n in (1, 0))
    assert [step.number for step in whole if step.result("web").status != "pass"] == [35, 41]
    assert [step.do for step in sampled] == ["tier: record 1", "tier: record 35", "tier: record 36"]
    assert "Not exercised: tier on screen, for 38 of 41 records" in ran.err


def test_a_sample_is_partial_until_a_person_accepts_it(chromium):
    routes = suppliers([80, 81]) | listing(["Strong"] * 3)
    ran = verify(routes, LIST_SPEC + "sample: 1", web=True)
    [finding] = ran.findings
    assert (ran.code, finding["kind"], finding["title"][:13]) == (1, "review", "Partial: tier")
    twinrun("triage", finding["id"], "expected")
    assert (
        verify(routes | suppliers([80, 81, 82]) | listing(["Strong"] * 3), LIST_SPEC + "sample: 1", web=True).code == 0
    )


def on_one_page(page, checks, *orders, more=""):
    """Each check's status, for each order in turn."""
    listed = "".join(f"\n  - {{name: c{n}, {check}}}" for n, check in enumerate(checks))
    spec = f"title: Orders\n{more}\nfor_each: {{get: /orders, as: o}}\nchecks:{listed}"
    return verify({"/": page, "/api/orders": [{"id": n} | order for n, order in enumerate(orders, 1)]}, spec, web=True)


def test_a_hidden_number_is_found_however_the_screen_writes_it(chromium):
    page = "<h1>Order</h1><p>Cost: $11.50<p>1.234,50 €<p>Fee (5.00)<p>Margin 35%<p>$19.99<p><b>$</b><b>72</b>.10"
    order = {"a": 11.5, "b": 1234.5, "c": -5, "d": 0.35, "e": 72.1, "f": 11.499, "g": 9.99, "h": 11}
    hidden = ["Cost: {o.a}", *(f"{{o.{name}}}" for name in order)]
    checks = [f'screen: {{shows: Order, hides: "{text}"}}' for text in hidden]
    checks += [f'screen: {{shows: "{text}"}}' for text in ("Cost: {o.a}", "{o.b}", "{o.f}")]
    assert on_one_page(page, checks, order).statuses("web") == ["fail"] * 7 + ["pass"] * 4 + ["fail"]


def test_the_right_number_in_another_currency_is_wrong(chromium):
    page = "<p id=p1>$12.40<p id=p2>¥12.40"
    plain, named = (f'api: o.price, screen: {{read: {{id: "p{{o.id}}"}}{more}}}' for more in ("", ", currency: USD"))
    stated, bare = {"price": 12.4, "currency": "usd"}, {"price": 12.4}
    assert on_one_page(page, [plain], stated, stated).statuses("web") == ["pass", "fail"]
    ran = on_one_page(page, [plain, named], bare, bare)
    assert [step["sides"]["web"]["status"] for step in ran.json["steps"][:4]] == ["pass", "pass", "pass", "fail"]
    assert "Could not check c0: Its screens show $ and ¥, and nothing says which is right where" in ran.err
    assert on_one_page(page, [plain], bare, bare, more="locale: en-US").statuses("web") == ["pass", "ambiguous_step"]


def test_a_path_is_under_the_folder_of_the_sides_url(chromium):
    routes = suppliers([72]) | {"/new/": "Home", "/new/suppliers/1": "<p id=tier>Strong"}
    whole = "  - {name: whole, expected: tier, screen: {open: /new/suppliers/1, read: {id: tier}}}"
    assert verify(routes, TIER_SPEC + whole, web="/new/").statuses("web") == ["fail", "fail"]


def test_screens_that_were_not_looked_at_do_not_pass_a_regrade(chromium, monkeypatch):
    monkeypatch.setattr("twinrun.collector.workflows.verify.checker.MOST_DOUBTED", 2)
    ran = verify(suppliers([80, 81, 82]) | listing(["Strong"] * 3), LIST_SPEC.replace('"t{', '"typo{'), web=True)
    assert (len(ran.findings), ran.json["not_exercised"][0]["detail"][-15:]) == (1, "1 of 3 records.")
    assert twinrun("regrade", "--json").json["flipped"] == []
    write("specs/spec.yaml", LIST_SPEC)
    [finding] = twinrun("regrade", "--json").findings
    assert finding["detail"] == "No screen is stored for 1 of its 3 records."


def test_a_record_that_changes_under_the_screen_is_read_again(chromium):
    scores, changes = [50, 50], [1, 9]
    routes = suppliers(scores)

    def rescore(request):
        if changes[at := last_number(request) - 1]:
            changes[at], scores[at] = changes[at] - 1, 140 - scores[at]
        return routes["/suppliers/*"]

    assert verify(routes | {"/suppliers/*": rescore}, web=True).statuses("web") == ["pass", "timeout"]
    assert twinrun("regrade", "--json").json["flipped"] == []


def test_a_link_that_is_ignored_does_not_pass_on_the_last_screen(chromium):
    page = "<p id=tier></p><script>onhashchange = () => { if (location.hash == '#1') tier.append('Strong') }</script>"
    spec = TIER_SPEC.replace('"/suppliers/{s.id}"', '"/#{s.id}"')
    assert verify(suppliers([80, 90]) | {"/": page}, spec, web=True).statuses("web") == ["pass", "unexpected_screen"]


PROFILE = """<h1>Acme</h1><p>Tier: <b>Strong</b></p><dl><dt>Spend<dd>1.234,50&nbsp;€</dl>
<div style="display:flex;justify-content:space-between"><span>Score</span><span>83 / 100</span></div>
<p><span id=risk>● Low</span></p><label>Limit <input value="2,5"></label><p id=points>Up 3 to 83 points</p>
<label><input type=checkbox checked> Active</label><p id=secret hidden>Strong</p><p id=audit>Not approved</p>
<table><tr><th>Site<th>Staff<th>Grade<tr><td>Oslo<td>12<td id=grade>A<tr><td>Bergen<td>7<td id=grade>B</table>
<div><span>Subtotal</span></div><div><span>Total: 5</span></div><p id=rate>25%</p>
<p style="margin-top:1200px">Founded <span id=year>1999</span></p>"""
READINGS = [
    ('"Strong"', "{label: Tier}", "pass"),
    ("1234.5", "{label: Spend}", "pass"),
    ("83", "{next_to: Score}", "pass"),
    ("82.5", "{next_to: Score}, decimals: 0", "pass"),
    ("82.5", "{next_to: Score}", "fail"),
    ('"Low"', "{id: risk}", "pass"),
    ("2.5", "{label: Limit}", "pass"),
    ("83", "{id: points}", "ambiguous_step"),
    ("83", "{id: points, pattern: 'Up 3 to {} points'}", "pass"),
    ("1234.5", "{label: Spend, pattern: '${}'}", "element_not_found"),
    ("25", "{id: rate}", "pass"),
    ("0.25", "{id: rate}", "ambiguous_step"),
    ("true", "{label: Active}", "pass"),
    ('"Approved"', "{id: audit}", "fail"),
    ('"A"', "{id: grade}", "ambiguous_step"),
    ('"B"', "{id: grade, next_to: Bergen}", "pass"),
    ("7", "{label: Staff, next_to: Bergen}", "pass"),
    ("null", "{id: risk}", "ambiguous_step"),
    ("5", "{label: Subtotal}", "element_not_found"),
    ('"Strong"', "{id: secret}", "element_not_found"),
    ("1999", "{id: year}", "pass"),
]


def test_ways_of_reading_a_value(chromium):
    checks = [
        f"  - {{name: n{n}, expected: '{expected}', screen: {{read: {read}}}}}"
        for n, (expected, read, _) in enumerate(READINGS)
    ]
    ran = verify({"/": PROFILE}, "\n".join(["title: Profile", "locale: de-DE", "checks:", *checks]), web=True)
    assert list(zip(READINGS, ran.statuses("web"), strict=True)) == [(row, row[2]) for row in READINGS]


ROLES = "".join(
    f"""
[roles.{role}]
sign_in = ['Type "{{password}}" into "Password" and tap "Enter now"']
secrets = {{ password = {{ env = "{role.upper()}" }} }}
"""
    for role in ("auditor", "leaver")
)
PORTAL = """<main id=m><input type=password aria-label=Password id=p><button onclick="go()">Enter now</button></main>
<script>const go = () => { if (p.value == "right-horse") m.innerHTML = "<h1>Reports</h1><p>Billing</p>" }</script>"""


def test_what_a_role_sees_counts_only_once_it_has_signed_in(chromium, monkeypatch):
    monkeypatch.setenv("AUDITOR", "right-horse")
    monkeypatch.setenv("LEAVER", "wrong-horse")
    spec = """
title: Auditors
role: auditor
checks:
  - {name: no settings, screen: {shows: Reports, hides: Settings}}
  - {name: no billing, screen: {shows: Reports, hides: Billing}}
  - {name: locked out, role: leaver, screen: {shows: Reports, hides: Billing}}
"""
    assert verify({"/": PORTAL}, spec, web=True, config=ROLES).statuses("web") == ["pass", "fail", "precondition_unmet"]


CART_SPEC = """
title: The cart adds up
requests: {product: /products/backpack}
checks:
  - name: total
    expected: 2 * product.price
    screen:
      open: /product/backpack
      steps: ['Tap "More"', 'Tap "Add to cart"', 'Tap "Cart"']
      read: {label: Total}
"""
PRICE_SPEC = """
title: Prices
for_each: {get: /products, items: "$.products[*]", as: p}
checks:
  - {name: price, when: 'p.id in ["mug", "backpack"]', api: p.price,
     screen: {open: "/product/{p.id}", shows: "{p.name}", read: {id: price}}}
"""


def test_a_defect_in_both_phones_is_the_same_to_the_twin_run_and_caught_by_verify():
    write("specs/cart.yaml", CART_SPEC)
    with running(defects={"ios": {"wrong_total"}, "android": {"wrong_total"}}, latency=0) as phones:
        twins = on_phones.run(phones, 'Tap "Trail Backpack"', 'Tap "More"', 'Tap "Add to cart"', 'Tap "Cart"')
        on_phones.project(phones, f'[api]\nurl = "{phones["ios"].api}"', side='url = "shop://"')
        ran = twinrun("verify", "--json")
        for phone in phones.values():
            phone.install(set(), set())
        write("specs/prices.yaml", PRICE_SPEC)
        mended = twinrun("verify", "--json")
    assert (twins.code, twins.twins) == (0, ["same"] * 4)
    assert (ran.statuses("ios"), ran.statuses("android"), ran.twins) == (["fail"], ["fail"], ["same"])
    [finding] = ran.findings
    assert "specification 59.98, iOS screen '$29.99', Android screen '$29.99'" in finding["detail"]
    assert (mended.code, mended.statuses("ios"), mended.statuses("android")) == (0, ["pass"] * 3, ["pass"] * 3)
    assert sqlite3.connect("twinrun.db").execute("select state from sightings where run_id = 3").fetchall() == [
        ("fixed",)
    ]


def test_a_sign_in_that_no_step_does_is_refused():
    spec = "title: A\nchecks: [{name: b, role: auditor, screen: {shows: Reports, hides: Billing}}]"
    ran = verify({}, spec, web=True, config="[roles.auditor]")
    assert ran.code == 2 and "nothing signs “auditor” in on screen" in ran.err


def test_a_list_on_two_phones_is_read_row_by_row_and_the_wrong_side_is_named():
    spec = """
title: The catalog
for_each: {get: /products, items: "$.products[*]", as: product}
checks: [{name: price, api: product.price, screen: {read: {id: price, next_to: "{product.name}"}}}]
"""
    with running(defects={"android": {"wrong_digit"}}, latency=0) as phones:
        on_phones.project(phones, f'[api]\nurl = "{phones["ios"].api}"')
        ran = twinrun("verify", write("catalog.yaml", spec), "--json")
    assert (ran.statuses("ios"), sorted(ran.statuses("android"))) == (["pass"] * 10, ["fail"] + ["pass"] * 9)
    [finding] = ran.findings
    assert finding["title"] == "The screen on Android is wrong about price: it shows '$14.80' where the API gives 14.5"


def test_a_value_that_is_only_in_the_tree_does_not_pass(chromium):
    page = "<h1>Order</h1><p id=p1>12<p id=p2 style='color:white'>13"
    ran = on_one_page(page, ['api: o.n, screen: {read: {id: "p{o.id}"}}'], {"n": 12}, {"n": 13})
    assert [step["sides"]["web"]["status"] for step in ran.json["steps"]] == ["pass", "blocked"]


def test_a_struck_price_and_a_share_are_not_the_amount(chromium):
    page = """<p>Total: <s id=a>$25.00</s> $20.00<p>Fee: <del>$25.00</del> free<p id=b><s>$25.00</s>
    <p id=c style="text-decoration: line-through; color: grey">25<p id=rate>25%
    <p id=d>Was <s>$30.00</s> now $25.00<p><s id=list-price>$25.00</s><p><u id=e>$25.00</u>"""
    blocked = ["{id: a}", "{label: Fee}", "{id: b}", "{id: c}", "{id: rate}, currency: USD"]
    sound = ["{id: d, pattern: 'Was $30.00 now {}'}", "{id: list-price}", "{id: e}", "{id: rate}"]
    ran = on_one_page(page, [f"api: o.n, screen: {{read: {read}}}" for read in blocked + sound], {"n": 25})
    assert ran.statuses("web") == ["ambiguous_step"] * len(blocked) + ["pass"] * len(sound)


def test_a_number_is_read_with_the_pieces_that_touch_it(chromium):
    rows = [
        ("<span id=ID>$20</span><sup>99</sup>", 20, "fail"),
        ("<span id=ID>$20</span><sup>99</sup>", 20.99, "pass"),
        ("Price: <span id=ID>$21</span><sup>99</sup>", 21, "fail"),
        ("Price: <span id=ID>$21</span><sup>99</sup>", 21.99, "pass"),
        ("<span id=ID>$22<sup>99</sup></span>", 2299, "fail"),
        ("<span id=ID>$22<sup>99</sup></span>", 22.99, "pass"),
        ("<span id=ID><b>$</b><b>23</b><sup>99</sup></span>", 23.99, "pass"),
        ("<span id=ID>$19</span><sup style='font-size: 100%'>99</sup>", 19, "fail"),
        ("<b id=ID>24</b><i>.50</i>", 24, "fail"),
        ("Due <b id=ID>25</b>.50", 25, "fail"),
        ("<i>-</i><b id=ID>$26</b>", 26, "fail"),
        ("<style>.debit::before {content: '-'}</style><b id=ID class=debit>$31</b>", 31, "fail"),
        ("<b id=ID class=debit>$32</b>", -32, "pass"),
        ("<b id=ID>27</b><sup>1</sup>", 27, "ambiguous_step"),
        ("<i>10</i><i>-</i><b id=ID>28</b>", 28, "pass"),
        ("Only <b id=ID>29</b>. 5 sold", 29, "pass"),
        ("<b id=ID>$30</b> <small>12</small>", 30, "pass"),
    ]
    page = "".join(f"<p>{row.replace('ID', f'p{n}')}" for n, (row, _, _) in enumerate(rows, 1))
    ran = on_one_page(page, ['api: o.n, screen: {read: {id: "p{o.id}"}}'], *({"n": n} for _, n, _ in rows))
    assert list(zip(rows, ran.statuses("web"), strict=True)) == [(row, row[2]) for row in rows]
