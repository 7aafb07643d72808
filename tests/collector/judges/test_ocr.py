"""Screenshots with no trees. Each real one is read once, for all of these tests."""

from functools import cache

import pytest
import trees
from PIL import ImageDraw, ImageFont
from shots import blob, compared, drawn, found
from support import twinrun

from twinrun.collector.judges.visual.content_ocr import skeleton
from twinrun.collector.screens.pixels import ocr as engine
from twinrun.collector.screens.pixels.appearance import appearance_of
from twinrun.collector.screens.pixels.images import decoded, picture


@cache
def real(path):
    return picture(path.read_bytes())


def pair(corpus, name):
    return [real(corpus / "twins" / f"{name}_{platform}.png") for platform in ("ios", "android")]


def repainted(screenshot, old, new):
    [box] = [box for text, box, _ in engine.read_lines(screenshot) if text == old]
    image, seen = decoded(screenshot).copy(), appearance_of(screenshot, box)
    draw = ImageDraw.Draw(image)
    draw.rectangle(seen.ink.grown(3), seen.paper)
    draw.text((seen.ink.left, seen.ink.centre[1]), new, seen.pen, ImageFont.load_default(seen.ink.height), anchor="lm")
    return blob(image), box


def test_the_same_screens_on_ios_and_android_have_no_difference(corpus, ocr):
    names = sorted(path.name.removesuffix("_ios.png") for path in (corpus / "twins").glob("*_ios.png"))
    steps = {name: compared(*pair(corpus, name), "content") for name in names}
    assert len(steps) == 11 and {name: found(step) for name, step in steps.items() if step.twin != "same"} == {}
    remarks = " ".join(steps["swaglabs_login_01_default"].checks[-1].data["remarks"])
    assert "Not compared on right (out of view on the other side)" in remarks and "standard_user" in remarks


@pytest.mark.parametrize(
    "name, side, old, new, title",
    [
        ("swaglist_grid_01", 1, "$9.99", "$8.99", "Sauce Labs Bike Light is $9.99 on left and $8.99 on right"),
        ("swaglist_grid_03_modal", 1, "PRODUCTS", "ORDERS", "left shows “PRODUCTS” where right shows “ORDERS”"),
        ("menu_01", 0, "RESET APP STATE", "", "“RESET APP STATE” is on right but not on left"),
        ("menu_01", 1, "RESET APP STATE", "", "“RESET APP STATE” is on left but not on right"),
    ],
)
def test_a_repainted_or_erased_text_is_that_one_finding(corpus, ocr, name, side, old, new, title):
    both = pair(corpus, f"swaglabs_{name}")
    both[side], box = repainted(both[side], old, new)
    step = compared(*both, "content")
    assert (step.twin, found(step)) == ("diverged", [title])
    [marked] = step.differences[0].marks[side].boxes
    assert (marked & box).area > marked.area / 2


def test_a_changed_digit_is_put_into_words_and_a_time_is_not_a_change(ocr):
    def screen(price, time):
        return drawn("", "", f"Total: {price}", "", f"Updated {time}", scale=2)

    assert found(compared(screen("$29.99", "10:15"), screen("$28.99", "10:17"), ocr=None)) == [
        "left shows “Total: $29.99” where right shows “Total: $28.99”"
    ]


@pytest.mark.parametrize("match", ["layout", "content"])
def test_trees_that_agree_do_not_hide_what_is_drawn(ocr, match):
    tree = trees.ios("", "Backpack", "$29.99")
    left = drawn("", "Backpack", "$29.99", scale=2), tree
    assert compared(left, (drawn("", "Backpack", "$29.99", scale=3), tree), match, ocr=None).twin == "same"
    right = drawn("", "Backpack", "$28.99", scale=3), tree
    assert found(compared(left, right, match, ocr=None)) == ["left draws “$29.99” where right draws “$28.99”"]
    assert "needs OCR" in compared(left, right, match, ocr=False).checks[2].data["remarks"][-1]


def test_each_image_is_read_once_for_all_runs(ocr, monkeypatch):
    drawn("", "Welcome", "Total: $5").save("a.png")
    drawn("", "Welcome", "Total: $6", height=600).save("b.png")
    first = twinrun("compare", "a.png", "b.png", "--json")
    monkeypatch.setattr(engine, "available", lambda: False)
    again = [twinrun("compare", "a.png", "b.png", "--json"), twinrun("regrade", "--json")]
    for ran in (first, *again):
        assert [finding["title"] for finding in ran.findings] == ["Total is $5 on left and $6 on right"]


@pytest.mark.parametrize(
    "a, b, same",
    [
        ("Zip/Postal Code", "ZipPostal code", True),
        ("Hello, World 10", "HelIo World 1O", True),
        ("Café", "Cafe", True),
        ("$29.99", "$2999", False),
        ("-$5.00", "$5.00", False),
        ("€5", "$5", False),
        ("Backpack", "Backpeck", False),
    ],
)
def test_what_counts_as_a_slip(a, b, same):
    assert (skeleton(a) == skeleton(b)) == same


def test_a_large_pictures_words_are_shown_though_they_wrap(ocr):
    tree = trees.android("Help").replace(
        "</hierarchy>", '<node class="ImageView" bounds="[0,50][400,300]"/></hierarchy>'
    )
    screen = [trees.seen(tree, screenshot=blob(drawn("Help", "Your upload", "is complete", scale=2).reduce(2)))]
    checks = '"Your upload is complete" is shown', '"Your upload" is not shown', '"Failed" is not shown'
    assert [trees.judged(check, phone=screen).result("phone").status for check in checks] == ["pass", "fail", "pass"]
