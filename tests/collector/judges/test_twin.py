import pytest
from trees import DEAD_TAP, android, button, case, entry, findings, icon, ios, judged, seen, switch, titles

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
    ("changes", "title"),
    [
        ({"r7": "Total: $54.97"}, "Total is $59.97 on iOS and $54.97 on Android"),
        ({"r7": ["Total:", "$54.97"]}, "Total is $59.97 on iOS and $54.97 on Android"),
        ({"r2": ["Bike light", "$9.90", button("Remove")]}, "Bike light is $9.99 on iOS and $9.90 on Android"),
        ({"r2": None}, "“Bike light”, “$9.99” and “Remove” are on iOS but not on Android"),
        ({"r3": ["Cap", "$19.99"]}, "“Remove” is on iOS but not on Android"),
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
        {"r2": ["Bike li…", "$9.99", button("Remove")]},
        {"r0": [icon("Navigate up"), "Your cart"]},
        {"r8": button("Check out", resource_id="pay", content_desc="unseen", focused=True)},
        {"r0": ["Your cart", "›"]},
    ],
)
def test_harmless_differences_are_the_same(changes):
    assert judged(ios=ios(*CART), android=android(*cart(**changes))).twin == "same"


def test_the_real_login_screens_are_the_same(corpus):
    trees = {side: (corpus / f"screens/trees/theapp_{side}_login.xml").read_text() for side in ("ios", "android")}
    assert judged(**trees).twin == "same"
    assert judged(**trees | {"android": trees["android"].replace("alice", "alic")}).twin == "diverged"


def test_only_what_the_step_changed_or_named_is_compared():
    sides = {
        "ios": (ios("By Ann", "1 item"), ios("By Ann", "2 items")),
        "android": (android("By the team", "1 item"), android("By the team", "2 items")),
    }
    assert judged(**sides).twin == "same"
    assert judged('"By" is shown', **sides).twin == "diverged"


def test_what_one_side_removed_and_the_other_kept_is_one_finding_with_its_total():
    after = cart(r2=None, r7="Total: $49.98")
    step = judged('"Total: $49.98" is shown', ios=(ios(*CART), ios(*after)), android=(android(*CART), android(*CART)))
    assert titles(step) == ['Tap "Go" changes nothing on Android']
    assert (step.result("android").status, len(findings(step))) == ("fail", 1)


def test_a_finding_keeps_its_id_whatever_the_values_and_whoever_sees_it():
    def total(ios_total, android_total, expect=""):
        return judged(
            expect, ios=ios("Cart", f"Total: {ios_total}"), android=android("Cart", f"Total: {android_total}")
        )

    expect = '"Total: $5.00" is shown'
    steps = total("$1.00", "$2.00"), total("$5.00", "$7.50", expect), total("$6.00", "$6.00", expect)
    assert [step.outcome for step in steps] == ["diverged", "diverged", "fail"]
    assert len(findings(*steps)) == 1


def test_two_defects_are_two_findings():
    step = judged(ios=ios(*CART), android=android(*cart(r7="Total: $1.00", r8=button("Pay"))))
    assert len(findings(step)) == 2


def test_dynamic_values_are_compared_by_shape_unless_named():
    pack = {"dynamic": {"order": r"#\d{5}"}}
    left = ios("Order #12345 at 9:41 AM", "123e4567-e89b-12d3-a456-426614174000")
    right = android("Order #99999 at 21:42", "00000000-e89b-12d3-a456-426614174fff")
    assert judged(pack=pack, ios=left, android=right).twin == "same"
    assert judged(ios=left, android=right).twin == "diverged"
    assert judged(pack=pack, ios=left, android=right.replace("#99999", "#null")).twin == "diverged"
    assert judged('"9:41 AM" is shown', pack=pack, ios=left, android=right).twin == "diverged"


def test_each_side_may_have_its_own_account():
    def greeted(name, account):
        return Evidence(variables={"user": account}, observations=[seen(android(f"Hello {name}"))])

    assert judged('"Hello {user}" is shown', a=greeted("ann", "ann"), b=greeted("bo", "bo")).outcome == "pass"
    assert judged(a=greeted("ann", "ann"), b=greeted("cy", "bo")).twin == "diverged"


def test_a_pack_excuses_only_what_it_names():
    pack = {"expected": [{"text": ["Apple Pay", "Google Pay"], "reason": "Each platform has its own wallet."}]}
    assert judged(pack=pack, ios=ios("Cart", "Apple Pay"), android=android("Cart", "Google Pay")).twin == "expected"
    assert judged(pack=pack, ios=ios("Cart", "Apple Pay"), android=android("Cart", "Error 500")).twin == "diverged"
    ignored = {"ignore": [{"region": [0, 0.06, 1, 0.13]}]}
    assert judged(pack=ignored, ios=ios("Cart", "Buy socks"), android=android("Cart", "Try hats")).twin == "same"


def test_rows_below_the_fold_are_no_difference_until_a_sweep_shows_them_missing():
    rows = [f"Product {name}" for name in ("one", "two", "three", "four", "five", "six")]

    def small_phone(rows, *offsets):
        frames = [seen(android(*rows, height=200, scroll=offset), "sweep_end") for offset in offsets]
        return [seen(android("Home"), "before"), seen(android(*rows, height=200, scroll=0)), *frames]

    unswept = judged(ios=ios(*rows), android=small_phone(rows))
    assert (unswept.twin, unswept.checks[-1].wants_sweep) == ("not_compared", ("android",))
    assert judged(ios=ios(*rows), android=small_phone(rows, 100)).twin == "same"
    assert titles(judged(ios=ios(*rows), android=small_phone(rows[:-1], 50))) == [
        "“Product six” is on iOS but not on Android"
    ]


@pytest.mark.parametrize(
    ("halt", "twin"),
    [
        (Halt("element_not_found", target='"Go"'), "diverged"),
        (Halt("element_not_found"), "not_compared"),
        (Halt("device_error"), "not_compared"),
        (Halt("not_reached"), "not_compared"),
    ],
)
def test_only_a_target_that_was_searched_for_in_full_diverges(halt, twin):
    acted = Evidence(
        observations=[seen(ios(button("Go on")), "before"), seen(ios("Done"))], actions=[Action("tap", '"Go"')]
    )
    step = judged(ios=acted, android=Evidence(observations=[seen(android("Start"))], halt=halt))
    assert step.twin == twin
    assert len(findings(step)) == (halt.reason != "not_reached")


@pytest.mark.parametrize(
    ("first", "second"), [("$10.00", "$20.00"), (entry(hint="First name"), entry(hint="Last name"))]
)
def test_bare_values_and_fields_have_an_order_too(first, second):
    [title] = titles(judged(ios=ios("Form", first, second), android=android("Form", second, first)))
    assert title.startswith("The order differs")


def test_the_same_fault_in_many_rows_is_one_finding():
    names = ["Cap", "Bag", "Tent", "Mug", "Lamp", "Rope", "Stove"]
    right, wrong = ([[name, f"${price + 7 * n}.00"] for n, name in enumerate(names)] for price in (10, 11))
    assert len(findings(judged(ios=ios(*right), android=android(*wrong)))) == 1


def test_a_total_that_is_off_by_a_missing_rows_price_belongs_to_that_row():
    assert len(findings(judged(ios=ios(*cart()), android=android(*cart(r2=None, r7="Total: $49.98"))))) == 1
    assert len(findings(judged(ios=ios(*cart()), android=android(*cart(r2=None, r7="Total: $41.00"))))) == 2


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


def test_a_sides_own_value_is_no_difference_where_both_sides_show_it():
    def side(city, *rows):
        return Evidence(variables={"city": city}, observations=[seen(android("Start"), "before"), seen(android(*rows))])

    sides = {name: side(name, f"You are in {name}", "Lisbon", "Paris") for name in ("Lisbon", "Paris")}
    assert judged(**sides).twin == "same"


def test_a_dynamic_value_hides_nothing_else_that_looks_like_it():
    sides = {"ios": ios("Order #12, total $12.50"), "android": android("Order #34, total $34.50")}
    assert judged(pack={"dynamic": {"order": r"(?<=#)\d+"}}, **sides).twin == "diverged"


def test_a_case_that_begins_by_opening_the_app_compares_its_first_screen():
    def opened(price):
        screen = android("Shop", ["Cap", price])
        return Evidence(observations=[seen(screen, "before"), seen(screen)], actions=[Action("launch")])

    assert judged(do="Open the app", a=opened("$5.00"), b=opened("$6.00")).twin == "diverged"


def test_a_message_under_the_wrong_field_is_found():
    email, phone = entry(hint="Email"), entry(hint="Phone")
    assert judged(ios=ios(email, "Required", phone), android=android(email, phone, "Required")).twin == "diverged"


def test_a_tap_that_does_nothing_on_either_side_is_one_finding_however_many_clauses_fail():
    dead = android("Shop"), android("Shop")
    step = judged('"Added" is shown and "Cart (1)" is shown', a=dead, b=dead)
    assert (step.outcome, len(findings(step))) == ("fail", 1)


EMPTY_CART = android("Your cart", "Ships in 9 days")


@pytest.mark.parametrize(
    ("later", "count"),
    [
        ([('Tap "Cart"', '"Total: $5" is shown', EMPTY_CART), ('Tap "Check out"', "", None)], 1),
        ([('Tap "Cart"', '"Your cart" is shown', EMPTY_CART), ("", '"Cap" is shown', EMPTY_CART)], 1),
        ([('Tap "Cart"', '"Your cart" is shown', EMPTY_CART), ("", '"Ships in 2 days" is shown', EMPTY_CART)], 2),
        ([('Tap "Cart"', '"Your cart" is shown', EMPTY_CART), ('Tap "Help"', "", None)], 2),
    ],
)
def test_what_fails_for_want_of_a_dead_tap_joins_its_finding(later, count):
    steps = case(DEAD_TAP, *later)
    assert steps[-1].outcome != "pass"
    assert len(findings(*steps)) == count


def test_failures_after_an_action_that_did_something_stay_apart():
    worked = 'Tap "Add"', '"Added" is shown', android("Shop", "Saved")
    assert len(findings(*case(worked, ('Tap "Cart"', '"Total: $5" is shown', EMPTY_CART)))) == 2


@pytest.mark.parametrize(
    ("expect", "after", "count"),
    [
        ('"Jacket" is shown and "Price: $79" is shown', ("Tent", "Price: $149"), 1),
        ('"Qty 2" is shown and "Total: $19.98" is shown', ("Qty 4", "Total: $39.96"), 1),
        ('"Qty 2" is shown and "Total: $19.98" is shown', ("Qty 3", "Total: $17.00"), 2),
        ('"Jacket" is shown and "In stock" is shown and "Price: $79" is shown', ("Jacket", "Price: $97"), 2),
    ],
    ids=["another screen", "both doubled", "two wrong values", "the right screen"],
)
def test_clauses_that_fail_on_both_sides_are_one_finding_only_where_one_explains_the_rest(expect, after, count):
    assert len(findings(*case(('Tap "Go"', expect, android(*after))))) == count


def test_a_fee_that_is_left_out_of_two_amounts_is_one_finding():
    total = 'Tap "Express"', '"Total: $17.49" is shown', android("Total: $9.99")
    assert len(findings(*case(total, ('Tap "Pay"', '"Paid $20.49" is shown', android("Paid $12.99"))))) == 1


@pytest.mark.parametrize(("target", "count"), [("Check out", 1), ("Help", 2)])
def test_a_control_that_was_expected_and_then_cannot_be_tapped_is_one_finding(target, count):
    missing = 'Tap "Cart"', '"Check out" is shown', EMPTY_CART
    assert len(findings(*case(missing, (f'Tap "{target}"', "", None)))) == count


def test_a_missing_neighbour_is_named_as_what_is_missing():
    [step] = case(('Tap "Go"', '"1" next to "Quantity" is shown', android(["Amount", "1"])))
    assert step.result("a").detail == '"Quantity" is not shown.'


def swept(rows, *offsets, ends):
    frames = [seen(android(*rows, height=200, scroll=offset), "sweep") for offset in offsets]
    frames[-1] = seen(android(*rows, height=200, scroll=offsets[-1]), "sweep_end" if ends else "sweep")
    return [seen(android("Home"), "before"), seen(android(*rows, height=200, scroll=0)), *frames]


LONG = [f"Product {letter * 3}" for letter in "abcdefghijkl"]


@pytest.mark.parametrize(
    ("offsets", "ends"), [((100, 200), False), ((400,), True)], ids=["gave up", "jumped over rows"]
)
@pytest.mark.parametrize("other", [(100, 200, 300, 400), None], ids=["the other whole", "both"])
def test_a_list_that_was_swept_only_in_part_is_neither_the_same_nor_different(offsets, ends, other):
    whole = swept(LONG, *other, ends=True) if other else swept(LONG, *offsets, ends=ends)
    step = judged(a=whole, b=swept(LONG, *offsets, ends=ends))
    assert (step.twin, step.checks[-1].reason, step.checks[-1].wants_sweep) == ("not_compared", "missing_evidence", ())


def test_a_difference_in_the_part_of_a_list_that_was_swept_is_still_found():
    step = judged(a=swept(LONG, 100, 200, ends=False), b=swept(LONG[:4] + LONG[5:], 100, 200, ends=False))
    assert titles(step) == ["“Product eee” is on a but not on b"]


def test_an_endless_list_that_the_step_left_alone_does_not_block_it():
    def side():
        rest = swept(["Liked", *LONG], 100, 200, ends=False)[1:]
        return [seen(android("Like", *LONG, height=200, scroll=0), "before"), *rest]

    assert judged(a=side(), b=side()).twin == "same"


@pytest.mark.parametrize(
    ("left", "right", "twin"),
    [
        ("15:00", "17:00", "diverged"),
        ("3:30 PM", "3:30 AM", "diverged"),
        ("9:15 AM", "09:45", "diverged"),
        ("14:05", "19:05", "diverged"),
        ("2027-03-04T14:05:09Z", "2027-03-04T19:05:09Z", "diverged"),
        ("2:05 PM", "14:05", "same"),
        ("3:00 PM", "15:00", "same"),
        ("3:00", "15:00", "same"),
        ("12:00 AM", "00:00", "same"),
        ("14:59", "15:00", "same"),
        ("10:15:00", "14:30:00", "same"),
        ("10:17", "14:32", "same"),
    ],
)
def test_a_time_that_no_clock_gave_is_compared(left, right, twin):
    step = judged(ios=ios(f"Check-in {left}", "Now 9:41"), android=android(f"Check-in {right}", "Now 9:42"))
    assert (step.twin, len(findings(step))) == (twin, int(twin == "diverged"))


def test_timers_and_the_clock_of_an_old_recording_are_not_set_times():
    assert judged(ios=ios("Song", ["0:10", "3:11"]), android=android("Song", ["0:11", "3:10"])).twin == "same"
    sides = {
        side: Evidence(variables={"today": day}, observations=[seen(ios(f"Updated {time}"))])
        for side, day, time in (("truth", "2027-01-01", "09:41"), ("port", "2027-01-04", "14:41"))
    }
    assert judged(**sides).twin == "same"


def test_a_cleared_form_does_not_take_in_a_wrong_amount():
    def filled(make, first, second, amount):
        return make(entry(first, hint="Payee"), entry(second, hint="Note"), entry(amount, hint="Amount"))

    assert len(findings(judged(ios=filled(ios, "Zed", "Rent", "100"), android=filled(android, "", "", "1000")))) == 2


def test_totals_in_thousands_follow_from_the_price_that_is_off_by_as_much():
    def bill(make, room, total):
        return make(["Room", room], ["Cleaning", "$20.00"], ["Total", total])

    step = judged(ios=bill(ios, "$990.00", "$1,010.00"), android=bill(android, "$995.50", "$1,015.50"))
    assert titles(step) == ["Room is $990.00 on iOS and $995.50 on Android"]


def test_a_title_shows_where_two_long_texts_differ():
    start = "You can cancel this booking at no charge until the day"
    step = judged(ios=ios("Terms", f"{start} before arrival"), android=android("Terms", f"{start} of arrival"))
    assert titles(step) == ["iOS shows “…the day before arrival” where Android shows “…the day of arrival”"]


def statement(make, days):
    return make(*([f"Mar {day}", name] for day, name in zip(days, ("Grocer", "Transit", "Books", "Fuel"), strict=True)))


def form(make, amount, note, ticked):
    box = switch("Trusted", checked=ticked)
    return make(entry(amount, hint="Amount"), entry(note, hint="Note"), box)


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (statement(ios, (30, 29, 28, 27)), statement(android, (29, 28, 27, 26))),
        (form(ios, "40", "Dinner", True), form(android, "", "", False)),
        (ios(["Dental", "-$72.85"], "Net -$1,200.33"), android(["Dental", "$72.85"], "Net $1,200.33")),
        (ios("Grocer (pending)", "Transit (pending)", "Books"), android("Grocer", "Transit", "Books")),
        (ios("Found", "1 payment", ["Dental", "$72.85"]), android("Found", "0 payments")),
    ],
    ids=["dates a day early", "form cleared", "sign lost", "mark lost", "row and its count"],
)
def test_one_cause_that_shows_in_several_places_is_one_finding(left, right):
    assert len(findings(judged(ios=left, android=right))) == 1


def test_messages_that_one_side_never_takes_away_are_one_finding():
    history, last = [], (android("Pay"), android("Pay"))
    for right in (["No payee"], ["No payee", "Too much"], ["Too much", "Ready"]):
        now = android("Pay", right[-1]), android("Pay", *right)
        history.append(judged(history=list(history), a=(last[0], now[0]), b=(last[1], now[1])))
        last = now
    assert [step.twin for step in history] == ["same", "diverged", "diverged"]
    assert len(findings(*history)) == 1


def test_a_toast_may_outlast_its_step_on_one_side():
    form, told = android("Pay", "Home", "Help"), android("Paid", "Pay", "Home", "Help")
    home, still_told = android("Orders", "Home", "Help"), android("Orders", "Home", "Help", "Paid")
    first = judged(a=[seen(form, "before"), seen(told, "settling"), seen(form, at=2)], b=(form, told))
    second = judged(history=[first], a=(form, home), b=(told, still_told))
    assert (first.twin, second.twin) == ("same", "same")
    assert judged(a=(form, home), b=(told, still_told)).twin == "diverged"


def test_two_choices_are_two_findings_though_only_the_root_has_an_id():
    def chosen(names, which):
        row = [button(name, selected=name == which) for name in names]
        return android("Options", row).replace("ScrollView", 'FrameLayout" resource-id="root')

    steps = [judged(a=chosen(n, n[0]), b=chosen(n, n[1])) for n in (("Daily", "Weekly"), ("Small", "Large"))]
    assert len(findings(*steps)) == 2
