import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinrun.collector.cases import clauses, phrases
from twinrun.collector.cases.grammar import fill
from twinrun.collector.results.findings import finding_id
from twinrun.collector.screens.text import contains, normal

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Total: $9.99", "$9.99"),
        ("TOTAL:\u00a0$9.99", "total: $9.99"),
        ("1\u202f299,00\u00a0€", "1 299,00 €"),
        ("It costs 5.", "5"),
        ("Sent to ann@example.com.", "ann@example.com"),
        ("Order A-5", "5"),
        ("Cap – $5", "Cap - $5"),
        ("Zoë’s T-shirt", "shirt"),
        ("Don’t go", "Don't go"),
        ("Two\nlines", "two lines"),
        ("显示与亮度", "亮度"),
        ("\ue90a Cart", "Cart"),
        ("iPhone 15 128 GB", "128 GB"),
    ],
)
def test_text_is_found(text, wanted):
    assert contains(text, wanted)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("$19.99", "$9.99"),
        ("$19.99", "9.99"),
        ("$9.99", "$9"),
        ("$9.99", "99"),
        ("$1,299", "299"),
        ("1\u202f299 €", "299 €"),
        ("-$5.00", "$5.00"),
        ("−5", "5"),
        ("11 items", "1 item"),
        ("–$5.00", "$5.00"),
        ("Unpaid", "paid"),
        ("Non-refundable", "refundable"),
        ("Sub-total: $5", "Total: $5"),
        ("You can’t", "You can"),
        ("10:30", "30"),
        ("10² m", "102 m"),
        ("1½ cups", "11"),
        ("jo.ann@example.com", "ann@example.com"),
        ("ann@example.com.au", "ann@example.com"),
        ("anything", " "),
    ],
)
def test_text_is_not_found_inside_another_word_or_number(text, wanted):
    assert not contains(text, wanted)


@seeded
@given(st.text())
def test_any_text_that_is_drawn_contains_itself(text):
    assert contains(text, text) == bool(normal(text))


def commands(text, flows=None):
    parsed = phrases.parse(text, (flows or {}).get)
    return parsed and [(c.verb, str(c.target or ""), c.text) for c in parsed]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Click on “Cart”.", [("tap", '"Cart"', "")]),
        ("tap **Cart**", [("tap", '"Cart"', "")]),
        ("Press the `Log in` button", [("tap", '"Log in" button', "")]),
        ("Tap Terms and Conditions", [("tap", '"Terms and Conditions"', "")]),
        ('Tap "Save and close" and then go back', [("tap", '"Save and close"', ""), ("back", "", "")]),
        ('Tap the second "Add"', [("tap", 'number 2 of "Add"', "")]),
        ('Tap "Remove" next to "Cap"', [("tap", '"Remove" next to "Cap"', "")]),
        (
            'Enter "a, then b" in the "Note" field and press Enter',
            [("type", '"Note" field', "a, then b"), ("press", "", "enter")],
        ),
        ("Type {password} into Password", [("type", '"Password"', "{password}")]),
        ('Select "Large" from "Size"', [("select", '"Size"', "Large")]),
        ('Double-tap "A"; long press "B"', [("double_tap", '"A"', ""), ("long_press", '"B"', "")]),
        ('Scroll down to "Footer"', [("scroll_to", '"Footer"', "")]),
        ('Swipe left on "Row"', [("swipe", '"Row"', "left")]),
        ('Open "shop://cart"', [("open_link", "", "shop://cart")]),
        ('Open "Settings"', [("tap", '"Settings"', "")]),
        ('Wait for "Done"', [("wait_for", "", "Done")]),
        ("Close and reopen the app, then accept the alert", [("restart", "", ""), ("accept", "", "")]),
        ("Go offline", [("offline", "", "on")]),
        ('1. Tap "A"\n2. Tap "B"', [("tap", '"A"', ""), ("tap", '"B"', "")]),
    ],
)
def test_phrases(text, expected):
    assert commands(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Remove the backpack",
        'Tap "Pay" unless it is disabled',
        'Do not tap "Pay"',
        'Tap "A" or "B"',
        'Tap "Cart" and note the total',
        'Type a valid address into "Street"',
        'Tap ""',
    ],
)
def test_an_action_with_an_unknown_word_is_not_understood(text):
    assert commands(text) is None


def test_flows_expand_and_cannot_loop():
    flows = {"log in": ['Tap "Log in"'], "loop": ["loop"]}
    assert commands('Run the "log in" flow and go back', flows) == [("tap", '"Log in"', ""), ("back", "", "")]
    assert commands("loop", flows) is None


@pytest.mark.parametrize(
    "text",
    [
        '"Total" is shown in red',
        '"A" is shown or "B" is shown',
        '"A" is shown and the cart is empty',
        'Only "A" is shown',
        '"A" is probably shown',
        "the total is shown",
        '"" is shown',
        "no error is shown",
    ],
)
def test_an_expectation_with_an_unknown_word_is_not_understood(text):
    assert clauses.parse(text) is None


def test_and_joins_clauses_or_texts():
    parsed = clauses.parse('"A", "B" and "C and D" are shown, and "E" is not shown.')
    assert [(c.targets[0].text, c.wanted) for c in parsed] == [
        ("A", True),
        ("B", True),
        ("C and D", True),
        ("E", False),
    ]


WORDS = ["tap", "type", "into", '"A"', "“", "**", "and", "then", "the", "is", "not", "shown", "2", "times", "next to"]
WORDS += ["{x}", "⟦9⟧", "`", "first", "field", ",", "\n", "in that order", "wait", "seconds", "0th", "checkbox"]


@seeded
@given(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join) | st.text())
def test_parsers_give_a_whole_reading_or_none(text):
    assert phrases.parse(text) != []
    assert clauses.parse(text) != ()


def test_a_value_is_filled_in_once():
    assert fill("{a} {{a}} {b}", {"a": "{b}", "b": "x"}) == "{b} {a} x"


@seeded
@given(st.text(), st.text())
def test_different_subjects_are_different_findings(one, other):
    assert (finding_id("app", "screen", one) == finding_id("app", "screen", other)) == (one == other)
