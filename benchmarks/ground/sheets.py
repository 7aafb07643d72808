"""Pictures of trials: the two sides together, with the truth in green, alarms in red and reviews in orange."""

import re
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from twinrun.store.records import Box, Difference, Step

from .changes import image_of
from .trials import Truth

HEIGHT = 844  # pixels of each side
LINE = 18  # pixels of a caption's line
MOST_LINES = 6
ACROSS, DOWN = 4, 2  # trials on a contact sheet
COLOURS = {"review": "#ff9800", "divergence": "#e00000", "failure": "#e00000"}


def side_by_side(step: Step, truth: Truth, differences: Sequence[Difference] = ()) -> Image.Image:
    sides = [_side(step, side, truth, differences) for side in step.evidence]
    lines = [truth.id, *(defect.note for defect in truth.defects), *(f"{d.kind}: {d.title}" for d in differences)]
    lines = lines[:MOST_LINES]
    picture = Image.new("RGB", (sum(side.width + 8 for side in sides), HEIGHT + LINE * len(lines) + 8), "#222")
    picture.paste(sides[0], (4, 0))
    picture.paste(sides[1], (sides[0].width + 12, 0))
    for index, line in enumerate(lines):
        ImageDraw.Draw(picture).text((4, HEIGHT + LINE * index), line, "white", ImageFont.load_default(LINE - 3))
    return picture


def _side(step: Step, side: str, truth: Truth, differences: Sequence[Difference]) -> Image.Image:
    after = step.evidence[side].after
    if not after or not after.screenshot:
        return Image.new("RGB", (HEIGHT // 2, HEIGHT), "grey")
    scale = HEIGHT / after.screenshot.size[1]
    picture = image_of(after.screenshot).resize((round(after.screenshot.size[0] * scale), HEIGHT), Image.LANCZOS)

    def outline(boxes: Sequence[Box], colour: str, margin: int) -> None:
        for box in (box for box in boxes if box.area):
            ImageDraw.Draw(picture).rectangle(box.scaled(scale).grown(margin), outline=colour, width=2)

    for defect in truth.defects:
        outline(defect.boxes(side, after.screenshot.hash), "#00c040", 6)
    for difference in differences:
        for mark in difference.marks:
            if mark.side == side and mark.screenshot == after.screenshot:
                outline(mark.boxes, COLOURS[difference.kind], 2)
    return picture


def write_picture(folder: Path, name: str, picture: Image.Image) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    picture.save(folder / (re.sub(r"[^\w.]+", "-", name) + ".png"), compress_level=1)


def contact_sheet(pictures: Sequence[Image.Image]) -> Image.Image:
    width, height = max(one.width for one in pictures), max(one.height for one in pictures)
    sheet = Image.new("RGB", (width * ACROSS, height * DOWN), "#222")
    for index, picture in enumerate(pictures):
        sheet.paste(picture, (index % ACROSS * width, index // ACROSS * height))
    sheet.thumbnail((2000, 2000))
    return sheet
