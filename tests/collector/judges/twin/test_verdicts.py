"""Which differences between two trees count, what they are called and where they are boxed."""

import pytest
from trees import (
    android,
    boxed,
    button,
    entry,
    findings,
    icon,
    ios,
    judged,
    seen,
    set_aside,
    switch,
    titles,
)

from twinrun.store.records import Action, Evidence, Halt

CART = (
    "Your cart",
    ["Backpack", "$29.99", button("Remove")],
    ["Bike light", "$9.99", button("Remove")],
    ["Cap", "$19.99", button("Remove")],
    ["Gift wrap", switch(checked=True)],
    entry("SAVE5", hint="Coupon"),
    [button("Standard", selected=True), button("Pickup")],
    "Total: $59.97",
    button("Check out"),
)


def cart(**changes):
    """The cart with rows replaced by number; None takes one out."""
    rows = [changes.get(f"r{number}", row) for number, row in enumerate(CART)]
    return [row for row in rows if row is not None]


@pytest.mark.parametrize(
    ("left", "right", "twin"),
    [("Up to 100 MB/s", "Up to 100 Mb/s", "diverged"), ("5 mW", "5 MW", "diverged"), ("5 Mb/s", "5 MB/S", "same")],
)
def test_letter_case_counts_where_it_makes_another_unit(left, right, twin):
    assert judged(ios=ios("Plan", left), android=android("Plan", right)).twin == twin


@pytest.mark.parametrize(
    ("changes", "title"),
    [
        ({"r7": "Total: $54.97"}, "Total is $59.97 on iOS and $54.97 on Android"),
        ({"r7": ["Total:", "$54.97"]}, "Total is $59.97 on iOS and $54.97 on Android"),
        ({"r2": ["Bike light", "$9.90", button("Remove")]}, "Bike light is $9.99 on iOS and $9.90 on Android"),
        ({"r2": None}, "“Bike light”, “$9.99” and “Remove” are on iOS but not on Android"),
        ({"r3": ["Cap", "$19.99"]}, "“Remove” is on iOS but not on Android"),
        ({"r2": ["Bike li…", "$9.99", button("Remove")]}, "iOS shows “Bike light” where Android shows “Bike li…”"),
        ({"r8": button("Pay")}, "iOS shows “Check out” where Android shows “Pay”"),
        ({"r8": button("Check out", enabled=False)}, "“Check out” is enabled on iOS and disabled on Android"),
        ({"r4": ["Gift wrap", switch(checked=False)]}, "“Gift wrap” is checked on iOS and unchecked on Android"),
        ({"r5": entry(hint="Coupon")}, "Coupon is “SAVE5” on iOS and empty on Android"),
        ({"r5": None}, "“Coupon” is on iOS but not on Android"),
        (
            {"r6": [button("Standard"), button("Pickup", selected=True)]},
            "“Standard” is selected on iOS and “Pickup” on Android",
        ),
        (
            {"r1": CART[2], "r2": CART[1]},
            "The order differs: “Backpack” comes first on iOS and “Bike light” on Android",
        ),
    ],
)
def test_one_defect_is_one_named_difference(changes, title):
    step = judged(ios=ios(*CART), android=android(*cart(**changes)))
    assert (step.twin, titles(step)) == ("diverged", [title])


def test_prices_that_changed_rows_are_found():
    swapped = cart(r1=["Backpack", "$9.99", button("Remove")], r2=["Bike light", "$29.99", button("Remove")])
    assert "Backpack is $29.99 on iOS and $9.99 on Android" in titles(judged(ios=ios(*CART), android=android(*swapped)))


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"r8": button("CHECK OUT")},
        {"r7": ["Total:", "$59.97"]},
        {"r7": "Total:\u00a0$59.97"},
        {"r0": "Your\ncart"},
        {"r0": [icon("Navigate up"), "Your cart"]},
        {"r8": button("Check out", resource_id="pay", content_desc="unseen", focused=True)},
        {"r0": ["Your cart", "›"]},
    ],
)
def test_harmless_differences_are_the_same(changes):
    assert judged(ios=ios(*CART), android=android(*cart(**changes))).twin == "same"


def test_a_value_that_differs_counts_though_the_step_left_it_alone():
    step = judged(
        ios=(ios("By Ann", "1 item"), ios("By Ann", "2 items")),
        android=(android("By the team", "1 item"), android("By the team", "2 items")),
    )
    assert titles(step) == ["iOS shows “By Ann” where Android shows “By the team”"]


def test_one_sided_content_is_a_review_until_a_step_changes_it_or_names_it():
    sides = {
        "ios": (ios("Cart", "1 item", "Rate us"), ios("Cart", "2 items", "Rate us")),
        "android": (android("Cart", "1 item"), android("Cart", "2 items")),
    }
    assert [(d.kind, d.title) for d in judged(**sides).differences] == [("review", "Only iOS has “Rate us”")]
    assert titles(judged('"Rate us" is shown', **sides)) == ["“Rate us” is on iOS but not on Android"]


def test_the_platforms_own_navigation_is_set_aside_with_its_reason():
    step = judged(ios=ios(*CART), android=android(*cart(r0=[icon("Navigate up"), "Your cart"])))
    assert set_aside(step) == [("android", "“Navigate up”", "it is the platform's own navigation")]


def test_what_one_side_removed_and_the_other_kept_is_one_finding_with_its_total():
    after = cart(r2=None, r7="Total: $49.98")
    step = judged('"Total: $49.98" is shown', ios=(ios(*CART), ios(*after)), android=(android(*CART), android(*CART)))
    assert titles(step) == ['Tap "Go" changes nothing on Android']
    assert (step.result("android").status, len(findings(step))) == ("fail", 1)


def test_two_defects_are_two_findings():
    step = judged(ios=ios(*CART), android=android(*cart(r7="Total: $1.00", r8=button("Pay"))))
    assert titles(step) == [
        "Total is $59.97 on iOS and $1.00 on Android",
        "iOS shows “Check out” where Android shows “Pay”",
    ]
    assert len(findings(step)) == 2


@pytest.mark.parametrize("total", ["$49.98", "$41.00"], ids=["off by the row's price", "off by another amount"])
def test_a_missing_row_and_a_wrong_total_are_each_found(total):
    step = judged(ios=ios(*CART), android=android(*cart(r2=None, r7=f"Total: {total}")))
    assert sorted(titles(step)) == [
        f"Total is $59.97 on iOS and {total} on Android",
        "“Bike light”, “$9.99” and “Remove” are on iOS but not on Android",
    ]
    assert boxed(step, "ios") == ["Bike light", "$9.99", "Remove", "Total: $59.97"]


def test_a_pack_excuses_only_what_it_names():
    pack = {"expected": [{"text": ["Apple Pay", "Google Pay"], "reason": "Each platform has its own wallet."}]}
    assert judged(pack=pack, ios=ios("Cart", "Apple Pay"), android=android("Cart", "Google Pay")).twin == "expected"
    assert judged(pack=pack, ios=ios("Cart", "Apple Pay"), android=android("Cart", "Error 500")).twin == "diverged"
    ignored = {"ignore": [{"region": [0, 0.06, 1, 0.13]}]}
    assert judged(pack=ignored, ios=ios("Cart", "Buy socks"), android=android("Cart", "Try hats")).twin == "same"


@pytest.mark.parametrize(
    ("halt", "twin", "kinds"),
    [
        (Halt("element_not_found", target='"Go"'), "diverged", ["divergence"]),
        (Halt("element_not_found"), "not_compared", ["blocked"]),
        (Halt("device_error"), "not_compared", ["blocked"]),
        (Halt("not_reached"), "not_compared", []),
    ],
)
def test_only_a_target_that_was_searched_for_in_full_diverges(halt, twin, kinds):
    acted = Evidence(
        observations=[seen(ios(button("Go on")), "before"), seen(ios("Done"))], actions=[Action("tap", '"Go"')]
    )
    step = judged(ios=acted, android=Evidence(observations=[seen(android("Start"))], halt=halt))
    assert step.twin == twin
    assert [d.kind for d in step.differences] == kinds


@pytest.mark.parametrize(
    ("first", "second"), [("$10.00", "$20.00"), (entry(hint="First name"), entry(hint="Last name"))]
)
def test_bare_values_and_fields_have_an_order_too(first, second):
    a, b = (cell if isinstance(cell, str) else cell.state["hint"] for cell in (first, second))
    step = judged(ios=ios("Form", first, second), android=android("Form", second, first))
    assert titles(step) == [f"The order differs: “{a}” comes first on iOS and “{b}” on Android"]


def test_an_earlier_toast_that_has_ended_on_one_side_only_is_no_difference():
    def with_toast(source):
        return source.replace("</hierarchy>", '<node class="android.widget.Toast" text="Saved"/></hierarchy>')

    sides = {
        "ios": (ios("Notes", "Saved"), ios("Settings")),
        "android": (with_toast(android("Notes")), with_toast(android("Settings"))),
    }
    assert judged(**sides).twin == "same"


def test_an_icon_missing_from_a_line_of_like_ones_is_found():
    swatches = [icon("Moss"), icon("Ember"), icon("Ocean")]
    step = judged(ios=ios(icon("Share"), "Colour", swatches), android=android(icon(""), "Colour", swatches[:2]))
    assert titles(step) == ["“Ocean” is on iOS but not on Android"]


def test_a_case_that_begins_by_opening_the_app_compares_its_first_screen():
    def opened(price):
        screen = android("Shop", ["Cap", price])
        return Evidence(observations=[seen(screen, "before"), seen(screen)], actions=[Action("launch")])

    assert judged(do="Open the app", a=opened("$5.00"), b=opened("$6.00")).twin == "diverged"


def test_a_message_under_the_wrong_field_is_found():
    email, phone = entry(hint="Email"), entry(hint="Phone")
    assert judged(ios=ios(email, "Required", phone), android=android(email, phone, "Required")).twin == "diverged"


def test_a_title_shows_where_two_long_texts_differ():
    start = "You can cancel this booking at no charge until the day"
    step = judged(ios=ios("Terms", f"{start} before arrival"), android=android("Terms", f"{start} of arrival"))
    assert titles(step) == ["iOS shows “…the day before arrival” where Android shows “…the day of arrival”"]


def test_a_toast_may_outlast_its_step_on_one_side():
    form, told = android("Pay", "Home", "Help"), android("Paid", "Pay", "Home", "Help")
    home, still_told = android("Orders", "Home", "Help"), android("Orders", "Home", "Help", "Paid")
    first = judged(a=[seen(form, "before"), seen(told, "settling"), seen(form, at=2)], b=(form, told))
    second = judged(history=[first], a=(form, home), b=(told, still_told))
    assert (first.twin, second.twin) == ("same", "same")
    never_seen_on_a = judged(a=(form, home), b=(told, still_told))
    assert (never_seen_on_a.twin, boxed(never_seen_on_a, "b")) == ("review", ["Paid"])


def statement(make, days):
    return make(*([f"Mar {day}", name] for day, name in zip(days, ("Grocer", "Transit", "Books", "Fuel"), strict=True)))


def form(make, amount, note, ticked):
    box = switch("Trusted", checked=ticked)
    return make(entry(amount, hint="Amount"), entry(note, hint="Note"), box)


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (
            statement(ios, (30, 29, 28, 27)),
            statement(android, (29, 28, 27, 26)),
            ["Mar 30", "Mar 29", "Mar 28", "Mar 27"],
        ),
        (form(ios, "40", "Dinner", True), form(android, "", "", False), ["Amount", "Note", "Trusted"]),
        (
            ios(["Dental", "-$72.85"], "Net -$1,200.33"),
            android(["Dental", "$72.85"], "Net $1,200.33"),
            ["-$72.85", "Net -$1,200.33"],
        ),
        (
            ios("Grocer (pending)", "Transit (pending)", "Books"),
            android("Grocer", "Transit", "Books"),
            ["Grocer (pending)", "Transit (pending)"],
        ),
        (
            ios("Found", "1 payment", ["Dental", "$72.85"]),
            android("Found", "0 payments"),
            ["1 payment", "Dental", "$72.85"],
        ),
        (
            ios(["Room", "$990.00"], ["Tax", "$20.00"], ["Total", "$1,010.00"]),
            android(["Room", "$995.50"], ["Tax", "$20.00"], ["Total", "$1,015.50"]),
            ["$990.00", "$1,010.00"],
        ),
    ],
    ids=["dates a day early", "form cleared", "sign lost", "mark lost", "row and its count", "price and its total"],
)
def test_one_cause_that_shows_in_several_places_is_boxed_in_each(left, right, wrong):
    step = judged(ios=left, android=right)
    assert (step.twin, boxed(step, "ios")) == ("diverged", wrong)


def test_a_wrong_price_in_rows_that_are_out_of_order_is_a_finding_of_its_own():
    left = ios(["Mug", "$9.00"], ["Cap", "$5.00"], ["Tent", "$80.00"])
    step = judged(ios=left, android=android(["Tent", "$80.00"], ["Cap", "$6.00"], ["Mug", "$9.00"]))
    assert sorted(difference.sort for difference in step.differences) == ["order", "value"]


def test_a_fault_in_the_comparison_blocks_its_step(monkeypatch):
    monkeypatch.setattr("twinrun.collector.judges.step.decide", lambda comparison: max([]))
    step = judged(ios=ios("Cart"), android=android("Cart"))
    assert (step.outcome, step.checks[-1].reason) == ("blocked", "missing_evidence")


def test_messages_that_one_side_never_takes_away_are_each_found():
    history, last = [], (android("Pay"), android("Pay"))
    for right in (["No payee"], ["No payee", "Too much"], ["Too much", "Ready"]):
        now = android("Pay", right[-1]), android("Pay", *right)
        history.append(judged(history=list(history), a=(last[0], now[0]), b=(last[1], now[1])))
        last = now
    assert [step.twin for step in history] == ["same", "diverged", "diverged"]
    assert [boxed(step, "b") for step in history] == [[], ["No payee"], ["Too much"]]


def test_a_comma_between_two_numbers_keeps_them_two():
    assert judged(ios=ios("Seats", "Rows 1, 2"), android=android("Seats", "Rows 12")).twin == "diverged"
