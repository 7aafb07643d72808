import io

import pytest
from PIL import Image, ImageDraw, ImageFont
from trees import android, button, entry, ios, judged, seen, switch, text

from twinrun.collector.screens.pixels.images import picture
from twinrun.store.records import Action, Evidence, Step

SCREEN = (
    "Your cart",
    ["Backpack", "$29.99", button("Remove")],
    ["Cap", "$19.99", button("Remove")],
    ["Total:", "$49.98"],
    ["Gift wrap", switch(checked=True)],
    ["Express", switch(checked=False)],
    entry("SAVE5", hint="Coupon"),
    entry(hint="Note"),
    [button("Standard", selected=True), button("Pickup")],
    button("Pay now", enabled=False),
)


def verdict(expect, given, **more):
    result = judged(expect, phone=given, **more).result("phone")
    return result.reason or result.status


@pytest.mark.parametrize("platform", [android, ios])
@pytest.mark.parametrize(
    ("holds", "does_not"),
    [
        ('"Total: $49.98" is shown', '"Total: $49.9" is shown'),
        ('"$9.99" is not shown', '"$19.99" is not shown'),
        ('"Remove" is shown twice', '"Remove" is shown once'),
        ('there are 2 "Remove" buttons', 'there are 3 "Remove" buttons'),
        ('"Backpack" is above "Cap"', '"Backpack" is below "Cap"'),
        ('"Backpack", "Cap" and "Total" are in that order', '"Backpack", "Total" and "Cap" are in that order'),
        ('"Gift wrap" is checked and "Express" is off', '"Express" is on'),
        ('"Coupon" has the value "SAVE5"', '"Coupon" has the value "SAVE"'),
        ('the "Note" field is empty', 'the "Note" field contains "Note"'),
        ('"Pay now" is disabled', '"Pay now" is enabled'),
        ('"Standard" is selected', '"Pickup" is selected'),
        ('"$19.99" next to "Cap" is shown', '"$19.99" next to "Backpack" is shown'),
        ('"Total:" is "$49.98"', '"Total:" is "$9.98"'),
    ],
)
def test_each_clause_can_pass_and_fail(platform, holds, does_not):
    assert (verdict(holds, platform(*SCREEN)), verdict(does_not, platform(*SCREEN))) == ("pass", "fail")


def test_prose_and_unknown_placeholders_are_blocked():
    assert verdict("the total is right", android(*SCREEN)) == "needs_model"
    assert verdict('"{nobody}" is not shown', android(*SCREEN)) == "ambiguous_step"
    assert verdict('"Remove" is enabled', android(*SCREEN)) == "ambiguous_step"


def test_absence_needs_a_whole_readable_screen():
    webview = android("Help").replace("</node></h", '<node class="WebView" bounds="[0,99][400,800]"/></node></h')
    for source in (android(), "<broken", webview, android(*SCREEN, scroll=0)):
        assert verdict('"Error" is not shown', source) == "missing_evidence"


@pytest.mark.parametrize("how", ["is shown", "is not shown", "is shown once"])
def test_a_text_that_is_cut_short_is_neither_there_nor_gone(how):
    assert verdict(f'"Sleeps two, up in minutes" {how}', android("Tent", "Sleeps two, up i…")) == "missing_evidence"
    assert verdict('"Loading failed" is not shown', android("Tent", "Loading…")) != "missing_evidence"


def test_part_of_a_rows_name_is_enough_to_find_what_is_next_to_it():
    shop = android(["Trail Backpack", "Sold out"], ["Camp Mug", "$9.99"])
    assert verdict('"Sold out" next to "Backpack" is not shown', shop) == "fail"
    assert verdict('"Sold out" next to "Mug" is not shown', shop) == "pass"


def test_nothing_passes_behind_another_app_and_a_crash_fails():
    assert verdict('"Shop" is shown', [seen(android("Shop"), app_state="behind")]) == "unexpected_screen"
    assert verdict('"Shop" is shown', [seen(android("Shop"), app_state="stopped")]) == "fail"


def sweep(rows, *offsets, ends=True):
    frames = [seen(android(*rows, height=200, scroll=offset), "sweep") for offset in offsets[:-1]]
    last = seen(android(*rows, height=200, scroll=offsets[-1]), "sweep_end" if ends else "sweep")
    return [seen(android(*rows, height=200, scroll=0)), *frames, last]


def test_a_sweep_counts_each_row_once_and_must_be_whole():
    rows = [[f"Item {n}", button("Add")] for n in range(10)]
    assert verdict('"Add" is shown 10 times and "Item 10" is not shown', sweep(rows, 100, 200, 300)) == "pass"
    assert verdict('"Item 9" is not shown', sweep(rows, 100, 200, 300)) == "fail"
    assert verdict('"Item 5" is not shown', sweep(rows, 300)) == "missing_evidence"
    assert verdict('"Item 9" is not shown', sweep(rows, 100, ends=False)) == "missing_evidence"


def test_a_toast_counts_and_a_value_replaced_in_place_does_not():
    frames = [
        seen(android("Cart"), "before"),
        seen(android("Cart", "Total: $0.00", "Saved"), "settling"),
        seen(android("Cart", "Total: $5.00"), at=1),
    ]
    assert verdict('"Saved" is shown', frames) == "pass"
    assert verdict('"Saved" is not shown', frames) == "fail"
    assert verdict('"Saved" is gone', frames) == "pass"
    assert verdict('"$0.00" is shown', frames) == "fail"


def test_text_left_in_the_field_is_no_proof_that_it_was_added():
    frames = [seen(android("List", entry(hint="New")), "before"), seen(android("List", entry("Milk", hint="New")))]
    typed = [Action("type", '"New"', "Milk")]
    assert verdict('"Milk" is shown', Evidence(observations=frames, actions=typed)) == "pass"
    assert (
        verdict('"Milk" is shown', Evidence(observations=frames, actions=[*typed, Action("press")])) == "ambiguous_step"
    )


def drawn(*lines):
    image = Image.new("RGB", (400, 800), "white")
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((10, number * 50 + 12), line, "black", ImageFont.load_default(24))
    image.save(out := io.BytesIO(), "PNG")
    return picture(out.getvalue())


def test_text_whose_place_is_blank_is_not_shown():
    tree = android("Receipt", "Paid in full")
    assert verdict('"Paid in full" is shown', [seen(tree, screenshot=drawn("Receipt", "Paid in full"))]) == "pass"
    assert verdict('"Paid in full" is shown', [seen(tree, screenshot=drawn("Receipt"))]) == "fail"
    assert verdict('"Error" is not shown', [seen(tree, screenshot=drawn())]) == "missing_evidence"


def test_ocr_reads_a_screen_with_no_tree_and_catches_a_tree_that_lies():
    pixels = drawn("Receipt", "Total: $24.99")
    bare = [seen(android(), screenshot=pixels)]
    assert verdict('"Total: $24.99" is shown', bare) == "pass"
    assert verdict('"Total: $29.99" is shown', bare) == "fail"
    assert verdict('"Total: $24.99" is not shown', bare) == "fail"
    assert verdict('"Refunded" is not shown', bare) == "missing_evidence"
    lying = [seen(android("Receipt", "Total: $29.99"), screenshot=pixels)]
    assert verdict('"Total: $29.99" is shown', lying) == "fail"
    assert verdict('"Receipt" is shown', lying, ocr=True) == "pass"


def remarks(step):
    return [remark for check in step.checks for remark in check.data.get("remarks", ())]


def test_weak_checks_are_pointed_out_with_a_better_text():
    launch = Step(0, phase="launch", evidence={"phone": Evidence(observations=[seen(android("Shop"), "before")])})
    screens = android("Shop"), android("Shop", text("Your orders"))
    assert remarks(judged('"Shop" is shown', history=[launch], phone=screens)) == [
        "Weak check: it would also pass on the device's home screen and before its own action. "
        'Expect "Your orders" as well: only this screen has it.'
    ]
    assert not remarks(judged('"Your orders" is shown', history=[launch], phone=screens))
    assert not remarks(judged('"Shop" is still shown', phone=screens))


def test_absence_proves_nothing_while_loading_or_of_an_empty_variable():
    loading = android("Account"), android("Account", "Loading…")
    assert judged('"Error" is not shown', phone=loading).result("phone").reason == "timeout"
    unset = Evidence(variables={"order": ""}, observations=[seen(android("Orders"))])
    assert judged('"{order}" is not shown', phone=unset).result("phone").reason == "ambiguous_step"


@pytest.mark.parametrize(("passing", "result"), [("Loading…", "pass"), ("Loading failed", "fail")])
def test_only_a_message_that_says_to_wait_may_come_and_go_unnoticed(passing, result):
    frames = [seen(android("Shop"), "before"), seen(android("Shop", passing), "settling"), seen(android("Shop"))]
    assert verdict('"Loading" is not shown', frames) == result
