import random

import numpy as np
import pytest
import trees
from PIL import Image, ImageDraw, ImageFont
from shots import blob, compared, drawn, found

from twinrun.collector.screens.elements import Unreadable
from twinrun.collector.screens.pixels.bars import status_bar
from twinrun.collector.screens.pixels.images import picture
from twinrun.store.records import Box

ROWS = "", "Backpack", "$29.99", "Bike light", "$9.99", "Jacket", "$49.99"


def shop(*changes, **options):
    rows = dict(enumerate(ROWS)) | dict(changes)
    return drawn(*(row for row in rows.values() if row is not None), **{"scale": 2, "clock": "9:41"} | options)


def test_one_changed_digit_is_found_in_a_tight_box_and_a_changed_clock_is_not():
    assert compared(shop(), shop(clock="12:58")).twin == "same"
    step = compared(shop(), shop((2, "$28.99"), clock="12:58"))
    [difference] = step.differences
    [box] = difference.marks[1].boxes
    assert Box(55, 230, 95, 270) & box == box
    assert step.evidence["right"].attachments["overlay"].size == (400, 800)


def test_a_header_is_not_taken_for_a_status_bar():
    assert compared(drawn("Cart (2)", scale=2), drawn("Cart (3)", scale=2)).twin == "diverged"


@pytest.mark.parametrize("match", ["pixels", "content"])
@pytest.mark.parametrize(
    "words, at, icon",
    [("Basket ${}", 280, False), ("Basket ${}", 240, True), ("{}", 360, False), ("{} items", 170, True)],
)
def test_a_countdown_does_not_make_a_header_a_status_bar(match, words, at, icon):
    def page(number):
        image = shop(clock="")
        draw, font = ImageDraw.Draw(image), ImageFont.load_default(28)
        draw.text((40, 20), "14:59", "black", font)
        draw.text((2 * at, 20), words.format(number), "black", font)
        if icon:
            draw.rectangle((740, 24, 768, 48), "black")
        return image

    assert compared(page(20), page(90), match).twin in ("diverged", "review")


def test_a_status_bar_on_one_side_does_not_hide_a_header_on_the_other():
    header = shop()
    ImageDraw.Draw(header).text((340, 12), "Basket $90", "black", ImageFont.load_default(28))
    assert compared(shop(), header).twin == "diverged"


def test_a_carrier_and_a_charge_are_the_status_bar_s():
    def phone(carrier, charge):
        image = shop()
        draw, font = ImageDraw.Draw(image), ImageFont.load_default(28)
        draw.text((110, 12), carrier, "black", font)
        draw.text((650, 12), charge, "black", font)
        return image

    assert compared(phone("Vodafone", "81%"), phone("No Service", "9%")).twin == "same"


def test_a_button_along_the_bottom_is_not_taken_for_a_navigation_bar():
    def screen(label):
        image = shop()
        image.paste("black", (0, 1510, 800, 1600))
        ImageDraw.Draw(image).text((400, 1555), label, "white", ImageFont.load_default(32), anchor="mm")
        return image

    assert compared(screen("$25"), screen("$26")).twin == "diverged"


def test_on_real_screens_the_status_bar_is_left_out_and_no_more(corpus):
    paths = sorted((corpus / "twins").glob("*_cart_*.png")) + sorted((corpus / "twins").glob("bajutsu*.png"))
    for path, bottom in zip(paths, (54, 40, 64, 160), strict=True):
        assert status_bar(picture(path.read_bytes())).bottom == pytest.approx(bottom, abs=6)
    original = Image.open(paths[0]).convert("RGB")
    later = original.copy()
    later.paste("black", (20, 5, 130, 50))
    ImageDraw.Draw(later).text((26, 6), "18:03", "white", ImageFont.load_default(36))
    assert compared(original, later).twin == "same"
    later.paste((226, 35, 26), (1008, 88, 1030, 118))  # the count on the cart, just below the bar
    assert len(found(compared(original, later))) == 1


@pytest.mark.parametrize("colour, seen", [("#E6E6E6", True), ("#F8F8F8", True), ("#FCFCFC", False)])
def test_a_pale_change_of_colour_is_found_and_named(colour, seen):
    left, right = shop(), shop()
    right.paste(colour, (40, 1200, 760, 1400))
    assert found(compared(left, right)) == [f"An area at the bottom is #FFFFFF on left and {colour} on right"] * seen


@pytest.mark.parametrize("colour, twin", [("grey", "same"), ("red", "diverged")])
def test_only_a_grey_line_at_the_edge_is_a_scroll_indicator(colour, twin):
    right = shop()
    right.paste(colour, (790, 400, 796, 700))
    assert compared(shop(), right).twin == twin


@pytest.mark.parametrize("colour, twin", [("black", "review"), ("red", "diverged")])
def test_a_time_may_be_a_clock_s_but_not_its_colour(colour, twin):
    left, right = drawn("", "Order", "Due 10:15"), drawn("", "Order")
    ImageDraw.Draw(right).text((12, 114), "Due 10:16", colour, ImageFont.load_default(18))
    sides = (left, trees.android("", "Order", "Due 10:15")), (right, trees.android("", "Order", "Due 10:16"))
    assert compared(*sides).twin == twin


@pytest.mark.parametrize("quality", [60, 90])
def test_compression_is_no_change_and_hides_none(quality):
    assert compared(shop(), blob(shop(), "JPEG", quality=quality)).twin == "same"
    assert len(found(compared(shop(), blob(shop((4, "$8.99")), "JPEG", quality=quality)))) == 1


def test_a_missing_row_is_one_finding_although_it_moves_the_rest():
    step = compared(shop(), shop((1, None)))
    assert found(step) == ["A row with “Backpack” is on left but not on right"]
    assert step.differences[0].marks[0].boxes[0].holds(80, 150)


def test_the_packs_regions_and_elements_are_left_out():
    left, right = ((shop((2, price), scale=1), trees.android("", "Backpack", price)) for price in ("$29.99", "$39.99"))
    assert found(compared(left, right)) == ["Backpack is $29.99 on left and $39.99 on right"]
    assert compared(left, right, pack={"ignore": [{"text": "$*"}]}).twin == "same"
    assert compared(left[0], right[0], pack={"ignore": [{"region": [0, 0.12, 1, 0.19]}]}).twin == "same"


def test_pixels_outrank_trees_that_agree():
    tree = trees.android("", "Backpack", "$29.99")
    step = compared((shop(scale=1), tree), (shop((2, "$28.99"), scale=1), tree))
    assert found(step) == ["“$29.99” is drawn as “$28.99” on right"]


def changed_at_random(seed):
    """Two sides, each a picture and its tree, and the places where something was painted over the right."""
    chance, rows = random.Random(seed), list(ROWS)
    other = chance.choice([rows, rows[:3] + rows[5:], [*rows[:2], "$39.99", *rows[3:]], [*rows, "Due 10:15"]])
    image = drawn(*other)
    corners = [(chance.randrange(360), chance.randrange(60, 720)) for _ in range(chance.randrange(4))]
    patches = [Box(x, y, x + 30, y + 20) for x, y in corners]
    for box in patches:
        image.paste(chance.choice(["red", "grey", "#EEEEEE"]), box)
    return (drawn(*rows), trees.android(*rows)), (image, trees.android(*other)), patches


@pytest.mark.parametrize("seed", range(12))
def test_with_trees_no_changed_region_is_lost(seed):
    left, right, patches = changed_at_random(seed)
    [visual] = [check for check in compared(left, right).checks if check.oracle == "visual"]
    boxes = [box for difference in visual.differences for mark in difference.marks for box in mark.boxes]
    assert all(any((box & patch).area for box in boxes) for patch in patches)


@pytest.mark.parametrize("seed", range(12, 24))
def test_adding_an_oracle_never_turns_a_fail_into_a_pass(seed):
    left, right, _ = changed_at_random(seed)
    alone = {compared(left[at], right[at]).twin for at in (0, 1)}
    assert compared(left, right).twin == ("diverged" if "diverged" in alone else "same")


def on_nothing(image, colour):
    return Image.merge(
        "RGBA", (*Image.new("RGB", image.size, colour).split(), image.convert("L").point(lambda v: 255 - v))
    )


def turned(image):
    exif = Image.Exif()
    exif[0x0112] = 6
    return blob(image.rotate(90, expand=True), "JPEG", quality=95, exif=exif)


def deep_colour(image):
    import cv2

    return picture(cv2.imencode(".png", np.asarray(image).astype(np.uint16) * 257)[1].tobytes())


MODES = {
    "1-bit": lambda image: image.convert("1", dither=Image.Dither.NONE),
    "grey": lambda image: image.convert("L"),
    "16-bit grey": lambda image: Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16) * 257),
    "8 of 16 bits": lambda image: Image.fromarray(np.asarray(image.convert("L")).astype(np.uint16)),
    "16-bit colour": deep_colour,
    "palette": lambda image: image.quantize(16),
    "palette with transparency": lambda image: on_nothing(image, "black").quantize(16),
    "black on nothing": lambda image: on_nothing(image, "black").convert("LA"),
    "white on nothing": lambda image: on_nothing(image, "white"),
    "CMYK": lambda image: blob(image.convert("CMYK"), "JPEG", quality=95),
    "GIF": lambda image: blob(image, "GIF"),
    "turned": turned,
}


@pytest.mark.parametrize("mode", MODES)
def test_two_prices_differ_in_every_mode_of_image(mode):
    left, right = (MODES[mode](drawn("", f"Total {price}", scale=2, height=200)) for price in ("$12.40", "$99.90"))
    assert found(compared(left, right)) == ["left shows “Total $12.40” where right shows “Total $99.90”"]


def test_an_animation_is_not_judged_by_its_first_frame():
    with pytest.raises(Unreadable, match="animated"):
        blob(drawn("$12.40"), "PNG", save_all=True, append_images=[drawn("$99.90")])


def test_a_caret_is_left_out_on_ios_where_only_the_keyboard_tells_of_the_focus():
    keyboard = '<XCUIElementTypeKeyboard x="0" y="550" width="400" height="250"/>'
    left, right = drawn("", "Name", "Ada"), drawn("", "Name", "Ada")
    right.paste("blue", (50, 112, 52, 136))
    for extra, twin in ((keyboard, "same"), ("", "diverged")):
        tree = trees.ios("", "Name", trees.entry("Ada"), extra=extra)
        assert compared((left, tree), (right, tree)).twin == twin


def test_other_sizes_are_never_equal_by_pixels():
    assert found(compared(shop(), shop(scale=1), "pixels")) == [
        "The screenshot is 800 × 1600 on left and 400 × 800 on right"
    ]
