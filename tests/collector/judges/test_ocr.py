"""Screenshots with no trees. Each real one is read once, for all of these tests."""

from functools import cache

import numpy as np
import pytest
import trees
from PIL import Image, ImageDraw, ImageFont
from shots import blob, compared, drawn, found
from support import twinrun

from twinrun.collector.screens.pixels import ocr as engine
from twinrun.collector.screens.pixels.images import decoded, picture
from twinrun.collector.screens.pixels.ink import ink_in
from twinrun.collector.screens.pixels.ocr import skeleton
from twinrun.store.records import Box


@cache
def real(path):
    return picture(path.read_bytes())


def pair(corpus, name):
    return [real(corpus / "twins" / f"{name}_{platform}.png") for platform in ("ios", "android")]


def repainted(screenshot, old, new):
    [box] = [box for text, box, _ in engine.read_lines(screenshot) if text == old]
    image, seen = decoded(screenshot).copy(), ink_in(screenshot, [box])
    draw = ImageDraw.Draw(image)
    draw.rectangle(seen.box.grown(3), seen.paper)
    draw.text((seen.box.left, seen.box.centre[1]), new, seen.pen, ImageFont.load_default(seen.box.height), anchor="lm")
    return blob(image), box


def test_the_same_screens_on_ios_and_android_have_no_difference(corpus):
    names = sorted(path.name.removesuffix("_ios.png") for path in (corpus / "twins").glob("*_ios.png"))
    steps = {name: compared(*pair(corpus, name), "content") for name in names}
    assert len(steps) == 11 and {name: found(step) for name, step in steps.items() if step.twin != "same"} == {}
    aside = steps["swaglabs_login_01_default"].checks[-1].data["set_aside"]
    assert any("standard_user" in row["what"] and "off the screen" in row["why"] for row in aside)


@pytest.mark.parametrize("name", ["campusguide_directions", "owl_scroll-to-end"])
def test_what_runs_under_a_tab_bar_or_off_the_top_is_not_missing(corpus, name):
    both = [real(corpus / "shot_pairs" / f"{name}_{platform}.png") for platform in ("ios", "android")]
    assert compared(*both, "content").twin == "same"


def test_one_row_s_button_is_not_paired_with_another_s(corpus):
    before, after = pair(corpus, "swaglabs_swaglist_grid_01"), pair(corpus, "swaglabs_swaglist_grid_02_add_product")
    step = compared(before[0], after[1], "layout")
    assert [d.title for d in step.differences if d.kind == "divergence"] == [
        "left shows “ADD TO CART” where right shows “REMOVE”"
    ]
    assert all(box.left < 375 for box in step.differences[0].marks[0].boxes)


@pytest.mark.parametrize("a, b", [("S", "M"), ("1", "7"), ("A", "")])
def test_a_lone_letter_or_digit_that_differs_does_not_pass(a, b):
    left, right = drawn("", "Your size", a, "Add to cart", scale=2), drawn("", "Your size", b, "Add to cart", scale=3)
    assert compared(left, right, "content").twin in ("diverged", "review")


@pytest.mark.parametrize(
    "name, side, old, new, title",
    [
        ("swaglist_grid_01", 1, "$9.99", "$8.99", "Sauce Labs Bike Light is $9.99 on left and $8.99 on right"),
        ("swaglist_grid_03_modal", 1, "PRODUCTS", "ORDERS", "left shows “PRODUCTS” where right shows “ORDERS”"),
        ("menu_01", 0, "RESET APP STATE", "", "“RESET APP STATE” is on right but not on left"),
        ("menu_01", 1, "RESET APP STATE", "", "“RESET APP STATE” is on left but not on right"),
    ],
)
def test_a_repainted_or_erased_text_is_that_one_finding(corpus, name, side, old, new, title):
    both = pair(corpus, f"swaglabs_{name}")
    both[side], box = repainted(both[side], old, new)
    step = compared(*both, "content")
    assert (step.twin, found(step)) == ("diverged", [title])
    [marked] = step.differences[0].marks[side].boxes
    assert (marked & box).area > marked.area / 2


def test_a_ticked_box_or_another_price_on_a_photograph_does_not_pass():
    def screen(scale, tick=False, price="$12.40"):
        image = drawn("", "Gift wrap", "", "", "", "", "", "Checkout", scale=scale, height=500)
        noise = Image.fromarray(np.random.default_rng(0).integers(30, 110, (70, 200, 3), np.uint8))
        image.paste(noise.resize((400 * scale, 140 * scale)), (0, 150 * scale))
        draw = ImageDraw.Draw(image)
        draw.text((120 * scale, 205 * scale), f"Now {price}", "white", ImageFont.load_default(22 * scale))
        draw.rectangle([edge * scale for edge in (350, 62, 374, 86)], "navy" if tick else None, "navy", 2 * scale)
        return image

    others = screen(3), screen(3, tick=True), screen(3, price="$99.90")
    assert [compared(screen(2), other).twin for other in others] == ["same", "review", "review"]


@pytest.mark.parametrize("a, b", [("Ships in 3-5 days", "Ships in 35 days"), ("< 5 mg a day", "5 mg a day")])
def test_a_mark_that_makes_a_value_is_no_slip(a, b):
    left, same, other = (drawn("", "Your order", text, scale=scale) for text, scale in ((a, 2), (a, 3), (b, 3)))
    assert compared(left, same, "content").twin == "same"
    assert compared(left, other, "content").twin in ("diverged", "review")


@pytest.mark.parametrize("a, b", [("Rating ★★★★☆", "Rating ★★☆☆☆"), ("Sales ↑ 12%", "Sales ↓ 12%"), ("Paid ✓", "Paid")])
def test_other_symbols_in_a_line_are_for_review(monkeypatch, a, b):
    def read(text, scale):  # the font has none of them
        lines = [("Your order", Box(10, 62, 110, 88).scaled(scale), 1), (text, Box(10, 112, 140, 138).scaled(scale), 1)]
        monkeypatch.setattr(engine, "_read", lambda _: lines)
        engine.read_lines(screenshot := blob(drawn("", "Your order", ascii(text)[:14], scale=scale)))
        return screenshot

    assert [compared(read(a, 2), read(text, 3), "content").twin for text in (a, b)] == ["same", "review"]


def test_a_changed_digit_is_put_into_words():
    left, right = (drawn("", "", f"Total: {price}", scale=2) for price in ("$29.99", "$28.99"))
    assert found(compared(left, right)) == ["left shows “Total: $29.99” where right shows “Total: $28.99”"]


@pytest.mark.parametrize(
    "match, with_trees", [("pixels", False), ("content", False), ("pixels", True), ("content", True)]
)
@pytest.mark.parametrize("time, twin", [("21:45", "diverged"), ("09:31", "review")])
def test_a_time_is_a_value_and_at_best_two_readings_of_a_clock(match, with_trees, time, twin):
    rows = [("", "", "Delivery", f"Today at {each}") for each in ("09:30", time)]
    sides = [(drawn(*row), trees.android(*row)) if with_trees else drawn(*row) for row in rows]
    assert compared(*sides, match).twin == twin


@pytest.mark.parametrize("match", ["layout", "content"])
def test_trees_that_agree_do_not_hide_what_is_drawn(match):
    tree = trees.ios("", "Backpack", "$29.99")
    left = drawn("", "Backpack", "$29.99", scale=2), tree
    assert compared(left, (drawn("", "Backpack", "$29.99", scale=3), tree), match).twin == "same"
    right = drawn("", "Backpack", "$28.99", scale=3), tree
    assert found(compared(left, right, match)) == ["“$29.99” is drawn as “$28.99” on right"]


def test_each_image_is_read_once_for_all_runs(monkeypatch):
    drawn("", "Welcome", "Total: $5").save("a.png")
    drawn("", "Welcome", "Total: $6", height=600).save("b.png")
    first = twinrun("compare", "a.png", "b.png", "--json")
    monkeypatch.setattr(engine, "_read", None)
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
        ("3-5 days", "35 days", False),
        ("3 – 5 days", "3-5 days", True),
        ("1/2 cup", "12 cup", False),
        ("½ cup", "1/2 cup", True),
        ("2 × 5", "25", False),
        ("< 5 mg", "> 5 mg", False),
        ("<= 5 mg", "< 5 mg", False),
        ("≤ $5", "$5", False),
        ("< 5 mg", "<5 mg", True),
        ("< Back", "Back", True),
        ("(1,200.00)", "1,200.00", False),
        ("Total (net)", "Total net", True),
        (".5 mg", "5 mg", False),
        ("Backpack", "Backpeck", False),
    ],
)
def test_what_counts_as_a_slip(a, b, same):
    assert (skeleton(a) == skeleton(b)) == same


def test_a_large_pictures_words_are_shown_though_they_wrap():
    picture = '<node class="ImageView" bounds="[0,50][400,300]"/>'
    tree = f"{picture}</node>".join(trees.android("Help").rsplit("</node>", 1))
    screen = [trees.seen(tree, screenshot=blob(drawn("Help", "Your upload", "is complete", scale=2).reduce(2)))]
    checks = '"Your upload is complete" is shown', '"Your upload" is not shown', '"Failed" is not shown'
    assert [trees.judged(check, phone=screen).result("phone").status for check in checks] == ["pass", "fail", "pass"]
