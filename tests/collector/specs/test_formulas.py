"""Formulas, numbers and the spec reader: exact, closed to the outside, and never a traceback."""

import decimal
import re
from fractions import Fraction

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from supplier_app import TIER_SPEC
from support import ROOT, write

from twinrun.collector.specs.files import read_specs
from twinrun.collector.specs.formulas.evaluation import Evaluation, Shared, Trace
from twinrun.collector.specs.formulas.functions import FUNCTIONS
from twinrun.collector.specs.formulas.syntax import Formula
from twinrun.collector.specs.numerals import Unclear, readings
from twinrun.collector.specs.values import Undecided, dumps, loads, rounded, same, show
from twinrun.store.errors import InputError

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)
RECORD = loads('{"n": 3, "price": 29.99, "net": "10.10", "none": null, "name": "Zoë", "items": [{"q": 1}, {"q": 2}]}')


def value(written, work=100_000, **names):
    names, trace = {"s": RECORD} | names, Trace()
    shared = Shared(frozenset(names) - {"s"}, work_left=work)
    found = Evaluation(Formula(written), lambda name, _: names[name], shared, trace).result()
    assert all(isinstance(line, str) for line in trace.working)
    return found


@pytest.mark.parametrize(
    "written",
    [
        "0.1 + 0.2 == 0.3 and s.price == 29.99 and 1 / 3 * 3 == 1",
        "round(82.5) == 83 and round(-82.5) == -83 and round(2.675, 2) == 2.68 and round(82.5, 0, 'half_even') == 82",
        "s.net + s.net == 20.2 and s.net > 9 and s.name + '!' == 'Zoë!'",
        "sum(i.q for i in s.items) == 3 and avg([i.q for i in s.items]) == 1.5",
        "first(s.missing, s.none.deeper, s.items[9], 0, 5) == 0",
        "true != 1 and null != 0 and '007' != 7 and s.none is None",
        "f'{s.name}: {s.price * 2}' == 'Zoë: 59.98' and s.name.lower() == 'zoë'",
        "{'a': 1, 3: 2}[s.n] == 2 and '2026-01-31' < '2026-02-01' and max(1, s.n) == 3",
        "s.n  # the count\n  + 0.5 == 3.5",
        "f'${s.price * 50:,.2f} {2.675:.2f} {-82.5:.0f} {0:.8f}' == '$1,499.50 2.68 -83 0.00000000'",
        "0.30000000000000004 == 0.3 and first([i.q for i in s.missing], 1) == 1",
        "'3' in [s.n] and 'n' in s and 1 <= s.n < 4",
    ],
)
def test_what_formulas_give(written):
    assert value(written) is True


@pytest.mark.parametrize(
    "written",
    [
        *("__import__('os')", "open('spec.yaml')", "import os", "(lambda: 1)()", "s.name.format(s)", "(x := 1)"),
        *(
            "f'{s.n:999999999}'",
            "[*s.items]",
            "1 << 9",
            "b'x'",
            "1e999999999",
            "1; 2",
            "",
            "-" * 500 + "1",
            "1+" * 9999,
        ),
    ],
    ids=lambda written: written[:20],
)
def test_what_is_not_a_calculation_is_refused_as_it_is_read(written):
    with pytest.raises(ValueError, match=r"formula|limit"):
        Formula(written)


@pytest.mark.parametrize(
    "written",
    [
        *("s.__class__", "s.name.__doc__", "s.missing", "s.none + 1", "s.none >= 75", "s.n / 0", "avg([])", "true + 1"),
        *("9 ** 9 ** 9", "s.name * 10 ** 9", "(1 / 3) ** 999999", "[1 for a in many for b in many for c in many]"),
        "first(sum(i.missing for i in s.items), 0)",
        "[[a, many] == [a, many] for a in many]",
        "join(many, join(many, 'ab'))",
    ],
)
def test_what_has_no_value_or_no_end_is_undecided(written):
    with pytest.raises(Undecided):
        value(written, many=list(range(1000)))


def test_a_join_does_not_pass_over_every_order_for_each_record():
    orders = [{"owner": n % 100, "total": 1} for n in range(1000)]
    written = "[sum(o.total for o in orders if o.owner == id and o.total) for id in ids]"
    assert value(written, work=30_000, orders=orders, ids=list(range(101))) == [10] * 100 + [0]


RULES = ["half_up", "half_even", "half_down", "up", "down", "ceiling", "floor"]


@seeded
@given(st.decimals(-1000, 1000, places=3), st.integers(-2, 3), st.sampled_from(RULES))
def test_rounding_agrees_with_the_decimal_module(number, places, rule):
    expected = number.quantize(decimal.Decimal(1).scaleb(-places), getattr(decimal, f"ROUND_{rule.upper()}"))
    assert rounded(Fraction(number), places, rule) == expected


ATOMS = st.sampled_from(
    ["s", "s.n", "s.price", "s.net", "s.none", "s.name", "s.items", "0", "-2.5", "1e300", "''", "[]"]
)
SHAPES = [f"({{}} {op} {{}})" for op in ("+", "-", "*", "/", "//", "%", "**", "<", ">=", "==", "in", "and", "or")]
SHAPES += [
    "({})[{}]",
    "({})[{}:]",
    "[{}, {}]",
    "{{{}: {}}}",
    "[{} for i in {}]",
    "(1 if {} else {})",
    "round(1, {}, {})",
]
SHAPES += [
    f"{name}({', '.join(['{}'] * n)})"
    for name, (_, *counts) in FUNCTIONS.items()
    for n in {counts[0], min(2, counts[1])}
]
FORMULAS = st.recursive(ATOMS, lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner), max_leaves=6)


@settings(seeded, max_examples=400)
@given(FORMULAS)
def test_any_formula_has_a_value_or_a_reason(written):
    try:
        found = value(written)
    except Undecided as problem:
        assert str(problem).endswith((".", "?"))
    else:
        assert same(found, value(written)) and show(found)


def test_replies_are_stored_exactly_and_floating_point_noise_is_no_mismatch():
    text = '{"a":[12.50,1E+3,12345678901234567890,null,true,"\\ud800"]}'
    assert dumps(loads(text)) == text
    assert all(same(Fraction(100 * n, 211), loads(repr(100 * n / 211))) for n in range(211))
    assert same(0, loads(repr(0.1 + 0.2 - 0.3))) and same(Fraction(1, 10), loads(repr(200.1 - 200)))
    assert not same(Fraction(1, 3), loads("0.33")) and not same(Fraction(1, 3), loads("0.3333333433333333"))
    assert not same(loads("123456789012.34"), loads("123456789012.3401"))


@pytest.mark.parametrize(
    ("text", "locale", "meant"),
    [
        ("$1,234.50", "", ["1234.5"]),
        ("1.234,50\u00a0€", "", ["1234.5"]),
        ("1\u202f234,5", "fr", ["1234.5"]),
        ("CHF 1’234.50", "de-CH", ["1234.5"]),
        ("₹12,34,567", "", ["1234567"]),
        ("١٬٢٣٤٫٥", "", ["1234.5"]),
        ("1.234", "", ["1.234", "1234"]),
        ("1.234", "de", ["1234"]),
        ("0,125", "", ["0.125"]),
        (".5", "", ["0.5"]),
        ("Rs. 50", "", ["50"]),
        ("72 out of 100", "", ["72"]),
        ("5 km", "", ["5"]),
        ("NaN", "", []),
        *((text, "", ["-5"]) for text in ("−5", "-$5.00", "$-5", "- $5", "($5.00)", "5,00-", "-R$ 5,00", "–5 %")),
        *((text, "", None) for text in ("<25", "≥ $25", "~25", "25+", "25 €+", "Under USD 25", "25 or more")),
        *((text, "", ["25"]) for text in ("+25", "25 >", "$25 + tax", "Turnover 25", "From $25", "25%")),
        ("Cart (5)", "", ["5"]),
        ("Level-5", "", ["5"]),
        *((text, "", None) for text in ("1.2K", "$3M", "3 items, $5", "1.2.3", "12:30")),
    ],
)
def test_numbers_as_screens_write_them(text, locale, meant):
    if meant is None:
        with pytest.raises(Unclear):
            readings(text, locale)
    else:
        assert readings(text, locale) == list(map(Fraction, meant))


@seeded
@given(st.decimals(-(10**9), 10**9, places=2), st.sampled_from([",.", ".,", "\u00a0,", "'."]))
def test_a_formatted_amount_reads_back(amount, marks):
    assert readings(f"{amount:,.2f} €".translate(str.maketrans(",.", marks))) == [Fraction(amount)]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("api: s.label", "apl: s.label", "checks.1: `apl` is not a known key. Did you mean `api`?"),
        ("s.score >= 75", "s.score => 75", 'derive.tier: `"Strong" if s.score => 75'),
        ("s.score >= 75", "tier", "`tier` depends on itself"),
        ("api: s.label", "api: tier", "cannot fail"),
        ("{id: tier}", "{}", "say where the value is"),
        ("read: {id: tier}", "hides: Billing", "would pass on an error page"),
        ("{s.id}", "{s.id + 1}", "is not a name or a field"),
        ('"$[*]"', '"$[*"', "is not a JSON path"),
        ("  tier:", "  s:", "`s` is the name of two things"),
        (TIER_SPEC, "", "this is not a spec"),
        (TIER_SPEC, "#" * 1_000_001, "over the limit of 1 MB"),
        (TIER_SPEC, "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 99}]\n" for n in range(9)), "limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_spec_is_refused_with_its_place(old, new, message):
    with pytest.raises(InputError, match=r"^spec\.yaml") as error:
        read_specs([write("spec.yaml", TIER_SPEC.replace(old, new))])
    assert message in str(error.value)


def places(document):
    for key, member in document.items() if isinstance(document, dict) else enumerate(document):
        yield document, key
        yield from places(member) if isinstance(member, dict | list) else ()


@seeded
@given(
    st.data(), st.one_of(st.text("s.{}[]$*?@()'1 é\0", max_size=9), st.sampled_from([[], {}, ["a"], {"a": {}}, None]))
)
def test_any_damage_to_a_spec_is_read_or_refused(data, damage):
    document = yaml.safe_load(TIER_SPEC)
    holder, key = data.draw(st.sampled_from(list(places(document))))
    holder[key] = damage
    try:
        [(path, spec)] = read_specs([write("spec.yaml", yaml.safe_dump(document))])
        spec.check_names(path, {}, set())
    except InputError as error:
        assert str(error).startswith("spec.yaml")
    else:
        assert spec.checks


def test_the_documented_specs_are_valid():
    examples = read_specs([ROOT / "docs/examples/specs"])
    for path, spec in examples:
        spec.check_names(path, {}, set())
    page = (ROOT / "docs/specs.md").read_text()
    assert len(examples) == 3 and (ROOT / "docs/examples/specs/tiers.yaml").read_text() in page
    assert [name for name in FUNCTIONS if not re.search(rf"[` ]{name}[`( ]", page)] == []


@pytest.mark.parametrize(
    "written", ["x and true", "not x", "1 if x else 2", "all([x])", "any([x])", "[1 for i in [1] if x]", "not (x or 0)"]
)
def test_a_text_that_says_false_is_no_condition(written):
    with pytest.raises(Undecided, match="not true or false"):
        value(written, x="False")
    assert value(written.replace("x or 0", "x"), x="Zoë") == value(written, x=True)
    assert value(written, x="0.00") in (value(written, x=0), "0.00") and value("x or 'none'", x="no") == "no"


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2027-01-05T10:00:00+02:00", "2027-01-05T09:00:00Z"),
        ("2027-01-05T09:00:00Z", "2027-01-05T09:00:00.5Z"),
        ("2027-01-05T09:00:00", "2027-01-05 10:00:00"),
        ("2027-01-05", "2027-01-05T00:30:00+02:00"),
        ("2027-01-01T09:00:00", "2027-01-05T09:00:00Z"),
        ("09:30", "10:00"),
        ("Shop 10", "Shop 9"),
    ],
)
def test_times_are_ordered_by_their_moment(early, late):
    assert value("a < b and not a >= b and max(a, b) == b and sorted([b, a]) == [a, b]", a=early, b=late) is True


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("2027-01-05T10:00:00", "2027-01-05T09:00:00Z"),
        ("31/01/2027", "01/02/2027"),
        ("Tue, 05 Jan 2027 10:00:00 GMT", "Fri, 08 Jan 2027 10:00:00 GMT"),
        ("11:00 AM", "01:00 PM"),
        ("$9.00", "$10.00"),
        ("1.9.0", "1.10.0"),
    ],
)
def test_an_order_that_text_cannot_give_is_undecided(a, b):
    with pytest.raises(Undecided):
        value("a > b", a=a, b=b)
