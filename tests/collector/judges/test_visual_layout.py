"""`layout`, on a screen drawn with its tree at any size and density."""

import pytest
from PIL import Image, ImageDraw, ImageFont
from shots import compared, drawn, found
from trees import ios


def sleep(size=(390, 844), scale=2, chart=160, labels_first=True, badge="#16A34A", chevron=True, title=26, gap=0):
    width, height = size
    image = Image.new("RGB", (width * scale, height * scale), "white")
    draw, nodes = ImageDraw.Draw(image), []

    def node(kind, box, more):
        x, y, right, bottom = box
        nodes.append(f'<XCUIElementType{kind} x="{x}" y="{y}" width="{right - x}" height="{bottom - y}" {more}/>')

    def text(words, x, y, points=16, colour="black"):
        font = ImageFont.load_default(points * scale)
        draw.text((x * scale, y * scale), words, colour, font)
        node("StaticText", (x, y, x + font.getlength(words) / scale, y + points * 1.3), f'label="{words}"')

    def block(box, colour):
        draw.rectangle([edge * scale for edge in box], colour)

    text("Sleep", 16, 60, title)
    block((16, 120, 130, 156), badge)
    text("Score 94", 36, 128, colour="black" if badge == "white" else "white")
    box = (80, 180, width - 16, 180 + chart) if labels_first else (16, 180, width - 80, 180 + chart)
    block(box, "#6366F1")
    node("Image", box, 'name="sleepChart"')
    for number, stage in enumerate(("Awake", "Light", "Deep")):
        text(stage, 16 if labels_first else width - 66, 190 + 40 * number, 14)
    for number, row in enumerate(("Duration", "Efficiency")):
        top = 210 + chart + gap + 48 * number
        text(row, 16, top)
        if chevron or number:
            corners = (width - 28, top + 2), (width - 20, top + 10), (width - 28, top + 18)
            draw.line([(x * scale, y * scale) for x, y in corners], "grey", 2 * scale)
    frame = f'x="0" y="0" width="{width}" height="{height}"'
    return image, f"<XCUIElementTypeApplication {frame}>{''.join(nodes)}</XCUIElementTypeApplication>"


@pytest.mark.parametrize("size, scale", [((430, 932), 2), ((360, 640), 2), ((390, 844), 1)])
def test_another_phone_is_no_difference(size, scale):
    assert compared(sleep(), sleep(size, scale)).twin == "same"


@pytest.mark.parametrize(
    "change, title",
    [
        ({"chart": 221}, "The sleep chart is 38% taller on right"),
        ({"labels_first": False}, "have changed sides on right"),
        ({"badge": "white"}, "“Score 94” is on a background of #16A34A on left and #FFFFFF on right"),
        ({"chevron": False}, "The icon after “Duration” is on left but not on right"),
        ({"title": 40}, "% larger on right"),
        ({"gap": 80}, "“Duration” is lower on right"),
    ],
)
@pytest.mark.parametrize("size", [(390, 844), (360, 640)])
def test_each_gap_is_one_named_finding(change, title, size):
    [only] = found(compared(sleep(), sleep(size, **change)))
    assert title in only


def test_content_does_not_mind_how_it_is_laid_out():
    assert compared(sleep(), sleep(chart=221, labels_first=False, badge="white"), "content").twin == "same"


def dot(colour, x):
    return lambda draw, scale: draw.circle((x * scale, 125 * scale), 3 * scale, colour)


def arrow(way, thickness):
    def paint(draw, scale):
        for stroke in (((0, -8), (0, 8)), ((-6, -2), (0, -8), (6, -2))):
            draw.line([((300 + x) * scale, (125 + way * y) * scale) for x, y in stroke], "black", thickness * scale)

    return paint


def rating(filled, outlined, pitch=17):
    def paint(draw, scale):
        for at in range(filled + outlined):
            centre = (250 + pitch * at) * scale, 125 * scale
            draw.circle(centre, 7 * scale, "black" if at < filled else None, "black", scale)

    return paint


@pytest.mark.parametrize(
    "mark, other",
    [
        (dot("green", 5), dot("red", 5)),
        (dot("green", 300), dot("red", 300)),
        (arrow(1, 1), arrow(-1, 1)),
        (arrow(1, 5), arrow(-1, 5)),
        (rating(4, 1), rating(3, 2)),
        (rating(4, 0), rating(2, 0)),
        (rating(4, 0, pitch=24), rating(3, 0, pitch=24)),
    ],
)
def test_a_small_mark_of_another_hue_shape_or_number_does_not_pass(mark, other):
    def screen(paint, scale):
        image = drawn("", "Status", "Server one", scale=scale)
        paint(ImageDraw.Draw(image), scale)
        return image, tree

    tree = ios("", "Status", ["Server one", "", ""])
    assert compared(screen(mark, 2), screen(mark, 3)).twin == "same"
    assert compared(screen(mark, 2), screen(other, 3)).twin in ("diverged", "review")


def test_a_caret_is_no_mark():
    left, right = drawn("", "Name", "Ada Lovelace", scale=2), drawn("", "Name", "Ada Lovelace", scale=3)
    right.paste("blue", (375, 339, 381, 411))
    assert compared(left, right).twin == "same"
