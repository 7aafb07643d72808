"""Words that are on the screen, but may not mean what the case expects."""

import pytest
from trees import android, entry, judged, seen

from twinrun.store.records import Action, Evidence


def verdict(expect, side):
    result = judged(expect, a=side).result("a")
    return result.reason or result.status


@pytest.mark.parametrize(
    ("expect", "row", "status"),
    [
        ('the success message reads "Saved"', "Not saved", "ambiguous_step"),
        ('the success message reads "Gespeichert"', "Nicht gespeichert", "ambiguous_step"),
        ('the success message reads "Saved"', "Done: saved to your list", "pass"),
        ('the message contains "saved"', "Changes saved", "pass"),
        ('"Saved" is shown', "Changes saved", "pass"),
        ('"Saved" is shown', "It couldn’t be saved", "ambiguous_step"),
        ('"Saved" is shown', ["Not saved", "Saved"], "pass"),
        ('"In stock" is shown', "No longer in stock", "ambiguous_step"),
        ('"3 completed" is shown', "0 of 3 completed", "ambiguous_step"),
        ('"3 completed" is shown', "3 of 3 completed", "pass"),
        ('"42 results" is shown', "10 of 42 results", "pass"),
        ('"report.pdf" is shown', "report.pdf.part", "ambiguous_step"),
        ('"Paid" is shown', "Paid: false", "ambiguous_step"),
        ('"299 kr" is shown', "Total 1 299 kr", "ambiguous_step"),
        ('"Total 1" is shown', "Total 1 299 kr", "ambiguous_step"),
        ('"1 299 kr" is shown', "Total 1 299 kr", "pass"),
        ('"299 kr" is shown', ["1", "299 kr"], "pass"),
        ('"Off" is shown next to "Wi-Fi"', ["Wi-Fi", "On", "Bluetooth", "Off"], "ambiguous_step"),
        ('"$1" is shown next to "Net"', ["Net", "$5", "Tax", "$1"], "ambiguous_step"),
        ('"Active" is shown next to "Bob"', ["Bob", "Admin", "Paris", "Active"], "pass"),
        ('"$20.00" is shown', "Balance: ($20.00)", "ambiguous_step"),
        ('"$20.00" is shown', "Check out ($20.00)", "pass"),
        ('"$30.00" is shown', "Price: CA$30.00", "ambiguous_step"),
        ('"1/2 cups" is shown', "Add 1 1/2 cups", "ambiguous_step"),
        ('"Followers: 12" is shown', "Followers: 12 k", "ambiguous_step"),
        ('"Remove" is shown 2 times', ["Remove", "Cannot remove"], "ambiguous_step"),
        ('"100 MB/s" is shown', "Speed: 100 Mb/s", "ambiguous_step"),
        ('"100 mb/s" is shown', "Speed: 100 MB/S", "pass"),
        ('"Cap" is shown', entry("Cap", hint="Search"), "ambiguous_step"),
        ('"Bob" is shown', entry("Bob", hint="Name"), "pass"),
    ],
)
def test_what_stands_around_a_text_counts(expect, row, status):
    assert verdict(expect, android("Shop", row, "Help")) == status


@pytest.mark.parametrize(
    ("expect", "after", "status"),
    [("is shown", "0 items", "ambiguous_step"), ("is shown", "Milk", "pass"), ("is still shown", "Too short", "pass")],
)
def test_typed_text_that_is_left_in_its_field_is_no_result(expect, after, status):
    frames = [seen(android(entry(hint="New")), "before"), seen(android(entry("Milk", hint="New"), after))]
    actions = [Action("type", '"New"', "Milk"), Action("tap", '"Add"')]
    assert verdict(f'"Milk" {expect}', Evidence(observations=frames, actions=actions)) == status


@pytest.mark.parametrize(
    ("expect", "address", "status"),
    [
        ('contains "/orders/1"', "/orders/17", "fail"),
        ('does not contain "/orders/1"', "/orders/17", "pass"),
        ('contains "/orders/1"', "/orders/1?tab=2", "pass"),
        ('contains "/orders/"', "/orders/17", "pass"),
        ('contains "/cart"', "/cart.html", "pass"),
        ('contains "/cart"', "/#/cart", "pass"),
        ('contains "/cart"', "/cartoons", "ambiguous_step"),
        ('contains "/cart"', "/login?next=/cart", "ambiguous_step"),
        ('ends with "cart"', "/login?next=%2Fcart", "ambiguous_step"),
        ('ends with "/cart"', "/cart/", "pass"),
        ('contains "next=/cart"', "/login?next=%2Fcart", "pass"),
    ],
)
def test_an_address_is_matched_by_its_own_whole_parts(expect, address, status):
    text = '<e role="text" text="Shop" bounds="0 0 90 20"/>'
    page = f'<page url="http://shop.test{address}" bounds="0 0 400 800">{text}</page>'
    assert verdict(f"the address {expect}", page) == status
