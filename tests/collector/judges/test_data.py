"""The data oracle."""

from decimal import Decimal

import pytest
from documents import blob
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from twinrun.collector.config.data_rules import DataRules
from twinrun.collector.judges.data.oracle import compare_data
from twinrun.collector.judges.documents import kind_of

SEEDED = settings(max_examples=120, deadline=None, derandomize=True, database=None)


def compare(left, right, **rules):
    return compare_data(blob(left), blob(right), ("old", "new"), DataRules(**rules), "state")


def subjects(left, right, **rules):
    check = compare(left, right, **rules)
    assert check.status == ("fail" if check.differences else "pass"), check.detail
    return [difference.subject for difference in check.differences]


def test_null_absent_one_text_and_true_all_differ():
    members = [
        "",
        *(f', "a": {value}' for value in ("null", "1", '"1"', "true", "0", "false", '""', "[]", "{}", "[1]")),
    ]
    for left in members:
        for right in members:
            found = subjects(*(f'{{"b": 2{member}}}'.encode() for member in (left, right)))
            assert len(found) == (left != right), (left, right)


@pytest.mark.parametrize(
    ("left", "right", "same"),
    [
        ("1", "1.0", True),
        ("9.90", "9.9", True),
        ("1e2", "100", True),
        ("0", "-0.0", True),
        ("NaN", "NaN", True),
        ("NaN", "0", False),
        ("0.3", "0.30000000000000004", False),
        ("0.1", "0.10000000000000000001", False),
        ("9007199254740993", "9007199254740992", False),
        ("1e400", "1e401", False),
        ("1e99999999999999999999", "2", False),
        pytest.param("9" * 5000, "9" * 4999 + "8", False, id="long"),
    ],
)
def test_numbers_are_exact_decimals(left, right, same):
    assert subjects(f"[{left}, 5, {left}]".encode(), f"[{right}, 5, {right}]".encode()) == ([] if same else ["$[*]"])


def test_a_difference_names_the_path_and_both_values():
    check = compare({"cart": {"total": 29.99}}, {"cart": {"total": 29.98}})
    [found] = check.differences
    assert (found.title, found.expected, found.seen) == (
        "$.cart.total is 29.98 on new but 29.99 on old",
        "29.99",
        "29.98",
    )
    table = check.data["table"]
    assert (table["columns"], table["rows"]) == (["Path", "old", "new"], [["$.cart.total", "29.99", "29.98"]])


def test_values_that_look_alike_are_shown_apart():
    [space] = compare({"a": "9 €"}, {"a": "9\u00a0€"}).differences
    assert space.seen == '"9\\u00a0€"'
    [far] = compare({"a": "x" * 5000 + "left"}, {"a": "x" * 5000 + "right"}).differences
    assert far.expected.endswith('left"') and far.seen.endswith('right"')


def test_one_wrong_rule_is_one_finding():
    def state(rate):
        lines = [{"id": n, "tax": n * rate} for n in range(1, 500)]
        return {"lines": lines, "users": {f"u{n}": {"tax": n * rate} for n in range(1, 50)}}

    lines, users = compare(state(2), state(3)).differences
    assert (lines.subject, users.subject) == ("$.lines[*].tax", "$.users.*.tax")
    assert "499 places" in lines.title and "$.lines[id=1].tax" in lines.detail


ROWS = [{"n": n, "at": "then"} for n in range(9)]


@pytest.mark.parametrize(
    ("left", "right", "found"),
    [
        ([1, 2, 3], [0, 1, 2, 3], ["$[*] extra"]),
        ([1, 2, 3, 4], [1, 3, 4], ["$[*] missing"]),
        ([1, 2, 3], [3, 2, 1], ["state $ order"]),
        ([1, 2, 3, 4], [2, 3, 4, 5], ["$[*] missing", "$[*] extra"]),
        ([1, 2, 3], [1, 3, 3], ["$[*]"]),
        ([1, 1], [1], ["$[*] missing"]),
        (ROWS, [ROWS[0], *ROWS[2:7], {"n": 70, "at": "then"}, ROWS[8]], ["$[*] missing", "$[*].n"]),
        ([{"id": 1, "v": 1}, {"id": 2, "v": 2}], [{"id": 2, "v": 2}, {"id": 1, "v": 5}], ["$[*].v", "state $ order"]),
        ([{"id": 1}, {"id": 2, "a": 1, "b": 1}], [{"id": 1}, {"id": 3, "a": 1, "b": 1}], ["$[*].id"]),
        ([{"id": 1}, {"id": 2, "a": 1}], [{"id": 1}, {"id": 3, "a": 2}], ["$[*] missing", "$[*] extra"]),
        ({"unit_price": 1}, {"unitPrice": 1}, ["$.unit_price renamed"]),
        ({"unit_price": 1}, {"unitPrice": 2}, ["$.unit_price renamed", "$.unit_price"]),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, []),
    ],
)
def test_a_change_is_told_once(left, right, found):
    assert subjects(left, right) == found


def test_ignored_paths():
    left = {"at": 1, "a b": {"x": 1}, "rows": [{"at": 1, "n": 1}, {"at": 1, "n": 2}], "pair": [1, 2]}
    right = {"a b": {"x": 2}, "rows": [{"at": 2, "n": 1}, {"at": 3, "n": 2}], "pair": [7, 2]}
    assert subjects(left, right, ignore=["$..at", "$['a b']", "pair[0]"]) == []
    assert subjects(left, right, ignore=["at", '$["a b"].*', "$.pair[1]"]) == ["$.rows[*].at", "$.pair[*]"]
    assert compare(left, right, ignore=["$..at"]).data["remarks"] == ["Differences were ignored at $..at."]
    later = [{"n": n, "at": "now"} for n in range(9) if n != 4]
    assert subjects(ROWS, later, ignore=["$[*].at"]) == ["$[*] missing"]


def test_tolerances_are_exact_and_only_for_numbers():
    assert subjects({"t": 1.1}, {"t": 1.11}, tolerance={"$.t": "0.01"}) == []
    assert subjects({"t": 1.1}, {"t": 1.1100001}, tolerance={"$.t": "0.01"}) == ["$.t"]
    assert subjects({"t": 1}, {"t": "1"}, tolerance={"$": "5"}) == ["$.t"]
    assert subjects({"t": 1}, {"t": True}, tolerance={"$": "5"}) == ["$.t"]
    assert subjects({"t": float("inf")}, {"t": 1}, tolerance={"$": "5%"}) == ["$.t"]
    assert subjects({"a": 200, "b": 200}, {"a": 202, "b": 203}, tolerance={"$": "1%"}) == ["$.b"]
    assert subjects({"a": 1, "b": 1}, {"a": 2, "b": 2}, tolerance={"$.*": "1", "$.b": "0"}) == ["$.b"]
    assert subjects([1.0, 1.001], [1.001, 1.0], tolerance={"$": "0.01"}) == []


def test_lists_matched_by_key():
    a, b, c = ({"item": {"no": no}, "n": 1} for no in "abc")
    keys = {"$.rows": "item.no", "$.tags": "*"}
    assert subjects({"rows": [a, b], "tags": [1, 2]}, {"rows": [b, a], "tags": [2, 1]}, keys=keys) == []
    found = compare({"rows": [a, b]}, {"rows": [c, a | {"n": 2}]}, keys=keys).differences
    assert [d.title for d in found] == [
        '$.rows[item.no="a"].n is 2 on new but 1 on old',
        '$.rows[item.no="b"] is missing on new',
        '$.rows[item.no="c"] is only on new',
    ]
    # A repeated or absent key loses no entry.
    assert subjects({"rows": [a, a | {"n": 2}, 5]}, {"rows": [5, a | {"n": 2}, a]}, keys=keys) == []
    assert subjects({"rows": [a, a]}, {"rows": [a]}, keys=keys) == ["$.rows[*] missing"]


@pytest.mark.parametrize(
    "rules",
    [
        {"ignore": ["$"]},
        {"ignore": ["$..*"]},
        {"ignore": ["$.a[?(@.b)]"]},
        {"tolerance": {"$.a": "-1"}},
        {"keys": {"$.a[": "id"}},
    ],
)
def test_a_rule_that_is_not_understood_is_refused(rules):
    with pytest.raises(ValidationError):
        DataRules(**rules)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "it is empty"),
        (b" \n", "it is empty"),
        (b'{"a": 1,\n"b"', "on line 2"),
        (b'Connected\n{"a": 1}', "not valid JSON"),
        (b'{"a": 1}\nDone', "on line 2"),
        (b"007", "not valid JSON"),
        (b'{"a": "\xe9"}', "not UTF-8"),
        pytest.param(b"[" * 100_000 + b"]" * 100_000, "nested too deeply", id="deep"),
        (b"{}", "holds nothing"),
        (b"null", "holds nothing"),
    ],
)
def test_two_equally_useless_exports_are_blocked(data, why):
    check = compare(data, data)
    assert (check.status, check.reason, check.data["unreadable"]) == ("blocked", "missing_evidence", ["old", "new"])
    assert why in check.detail


def test_depth_never_gives_a_traceback():
    for depth, status in ((100, "fail"), (800, "blocked")):
        assert compare(*(b'{"a":' * depth + leaf + b"}" * depth for leaf in (b"1", b"2"))).status == status


def test_files_as_they_are_saved():
    text = '{"a": "é"}\r\n{"a": 2}\r\n'
    for encoding in ("utf-8-sig", "utf-16"):
        assert subjects(text.encode(), text.encode(encoding)) == []
    assert subjects(text.encode(), '{"a": "é"}'.encode()) == ["$[*] missing"]


def test_findings_are_capped_and_say_so():
    names = [f"{a}{b}x" for a in "abcdefghijklmnopq" for b in "abcdefghijklmnopq"]
    found = compare(dict.fromkeys(names, 1), dict.fromkeys(names, 2)).differences
    assert (len(found), found[-1].title) == (201, "state: 89 more differences are not listed")


@pytest.mark.parametrize(
    "state",
    [
        {"data": [], "errors": None},
        {"batches": [{"size": 1}]},
        [{"traceId": "a", "id": "b", "name": "paid", "duration": 3, "amount": 5}],
        {"log": {"entries": [{"message": "hello"}]}},
        {"trace_id": "a", "spans": [1]},
    ],
)
def test_state_that_mentions_traces_is_still_state(state):
    assert kind_of(blob(state)) == "data"


LEAVES = st.sampled_from([None, True, False, 0, 1, 1.0, 2.5, "1", "a", ""])
NAMES = st.sampled_from(["id", "a", "a_b", "aB", "7", "x.y"])
VALUES = st.recursive(LEAVES, lambda v: st.lists(v, max_size=5) | st.dictionaries(NAMES, v, max_size=3), max_leaves=12)


def exact(value):
    if isinstance(value, list | dict):
        return [*map(exact, value)] if isinstance(value, list) else {k: exact(v) for k, v in value.items()}
    return ("number", Decimal(str(value))) if type(value) in (int, float) else value


@SEEDED
@given(st.lists(VALUES, min_size=1, max_size=5), st.data())
def test_only_equal_documents_pass(pool, data):
    left, right = (data.draw(st.lists(st.sampled_from(pool), min_size=1, max_size=6)) for _ in range(2))
    assert (subjects(left, right) == []) == (exact(left) == exact(right))
    assert subjects(left, data.draw(st.permutations(left)), keys={"$": "id"}) == []


@SEEDED
@given(st.binary(max_size=30) | st.text('{}[]",:0-e.\\u\n', max_size=20).map(str.encode))
def test_no_bytes_give_a_traceback_or_a_pass(data):
    assert kind_of(blob(data)) == "data"
    assert compare({"a": 1}, data).status != "pass"


def test_an_error_in_place_of_an_answer_is_one_finding():
    answer = {"net": 1, "tax": 2, "total": 3}
    assert subjects({"price": answer}, {"price": {"error": "no"}}) == ["$.price"]
    assert subjects({"price": answer}, {"price": {"error": "no"}}, ignore=["$.price.*"]) == []
    assert len(subjects({"a_b": 1, "c_d": 2}, {"aB": 1, "cD": 2})) == 2


@pytest.mark.parametrize(
    "state",
    [
        {"traceId": "a", "id": "b", "kind": "order"},
        {"total": 5, "result": {"traceId": "a", "id": "b", "duration": 1}},
        {"cart": 1, "resourceSpans": []},
        {"cart": 1, "log": {"entries": []}},
    ],
)
def test_state_that_only_resembles_a_trace_or_traffic_is_data(state):
    assert kind_of(blob(state)) == "data"


def test_a_tolerance_holds_in_a_list_of_any_order():
    rules = {"tolerance": {"$": "0.01"}, "keys": {"$": "*"}}
    assert subjects([1, 2, 3], [3.001, 1, 2], **rules) == []
    assert subjects([{"km": 1}, {"km": 5}], [{"km": 5}, {"km": 0.999}], **rules) == []
    assert subjects([1, 2, 3], [3.1, 1, 2], **rules) == ["$[*]"]
