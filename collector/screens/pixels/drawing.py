"""Pictures for people and the model: boxed evidence, magnified crops, numbered elements, painted-out secrets."""

from collections.abc import Iterable, Sequence
from functools import reduce

from PIL import Image, ImageDraw, ImageFont

from ....store.blobs import Blob
from ....store.records import Box
from .images import decoded, encoded, halved

ALERT = (225, 29, 72)
TAPPABLE, PLAIN = (190, 24, 93), (29, 78, 216)


def _unit(image: Image.Image) -> float:
    """About one point of a phone's screen."""
    return max(1.0, min(image.size) / 400)


def _apart(boxes: Iterable[Box]) -> list[Box]:
    """Neighbours that would overlap become one box, so that no outline runs through the text."""
    found: list[Box] = []
    for box in (box for box in boxes if box.area):
        while found and (found[-1] & box).area:
            box |= found.pop()
        found.append(box)
    return found


def _outlined(screenshot: Blob, boxes: Sequence[Box], dashed: bool) -> Image.Image:
    image = decoded(screenshot).copy()
    draw, unit = ImageDraw.Draw(image), _unit(image)
    width, whole = round(2.5 * unit), Box(0, 0, image.width - 1, image.height - 1)
    for box in _apart(box.grown(5 * unit) & whole for box in boxes):
        if not dashed:
            draw.rounded_rectangle(box.grown(unit), 7 * unit, outline="white", width=width + round(2 * unit))
            draw.rounded_rectangle(box, 6 * unit, outline=ALERT, width=width)
            continue
        dash = round(7 * unit)
        for x in range(int(box.left), int(box.right), 2 * dash):
            for y in (box.top, box.bottom):
                draw.line((x, y, min(x + dash, box.right), y), ALERT, width)
        for top in range(int(box.top), int(box.bottom), 2 * dash):
            for edge in (box.left, box.right):
                draw.line((edge, top, edge, min(top + dash, box.bottom)), ALERT, width)
    return image


def boxed(screenshot: Blob, boxes: Sequence[Box], *, dashed: bool = False) -> tuple[Blob, Blob]:
    """The whole screen with its boxes, and the boxed place close up."""
    key = f"{[tuple(map(round, box)) for box in boxes]}{' dashed' * dashed}"

    def close_up() -> Blob:
        image = _outlined(screenshot, boxes, dashed)
        crop = image.crop(_around(reduce(Box.__or__, boxes), image))
        crop.thumbnail((720, 720))
        return encoded(crop)

    whole = screenshot.derive(f"boxed {key}", lambda: encoded(halved(_outlined(screenshot, boxes, dashed))))
    return whole, screenshot.derive(f"crop {key}", close_up)


def _around(box: Box, image: Image.Image) -> Box:
    """A 2:1 window on the box with some context, slid to stay inside the image."""
    margin = 44 * _unit(image)
    width = min(image.width, max(box.width + margin, 2 * box.height + margin, 5 * margin))
    height = min(image.height, max(width / 2, box.height + margin))
    x, y = box.centre
    left = min(max(0, x - width / 2), image.width - width)
    top = min(max(0, y - height / 2), image.height - height)
    return Box(left, top, left + width, top + height).scaled(1)


def numbered(image: Image.Image, targets: Iterable[tuple[str, Box, bool]]) -> Image.Image:
    """A copy of the image with each (ref, box, tappable) outlined and tagged."""
    image = image.copy()
    draw, unit = ImageDraw.Draw(image), _unit(image)
    font = ImageFont.load_default(round(11 * unit))
    targets = [target for target in targets if target[1].area]
    for _, box, tappable in targets:
        draw.rectangle(box, outline=TAPPABLE if tappable else PLAIN, width=round(unit))
    taken: list[Box] = []
    for ref, box, tappable in targets:
        width, height = font.getlength(ref) + 4 * unit, 12 * unit
        # Text starts at the left and has neighbours above and below, so a tag at the right hides the least.
        beside = box.height < 30 * unit and box.right + width < image.width
        left, top = box.right if beside else max(0, box.right - width), box.top
        if not beside and box.width < 4 * width:
            top = max(0, top - height / 2)
        tag = Box(left, top, left + width, top + height)
        while clash := next((other for other in taken[-8:] if (other & tag).area), None):
            tag = tag._replace(left=clash.left - width, right=clash.left)
        taken.append(tag)
        draw.rectangle(tag, fill=TAPPABLE if tappable else PLAIN)
        draw.text(tag.centre, ref, "white", font, anchor="mm")
    return image


def painted_out(screenshot: Blob, boxes: Iterable[Box]) -> Blob:
    """Striped and not flat, so that the place does not read as blank."""
    image = decoded(screenshot).copy()
    draw, unit = ImageDraw.Draw(image), _unit(image)
    for box in (box.grown(unit) for box in boxes if box.area):
        draw.rectangle(box, fill=(71, 85, 105))
        for x in range(int(box.left), int(box.right), round(8 * unit)):
            draw.line((x, box.top, x, box.bottom), (148, 163, 184), round(unit))
    return encoded(image, lossless=True)
