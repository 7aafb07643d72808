"""Defects painted into a screenshot, for screens that no script can change: a canvas, or a phone's capture.

Most leave the tree as it was. Those in `REWRITES` change a text in the tree and draw the new one in its place.
"""

import io
import random
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from lxml import etree
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

from twinrun.store.blobs import Blob
from twinrun.store.records import Box, Observation

from .changes import image_of, shows
from .hosting import landscape

LEAST_INK = 60  # levels of 255 between a text and its background
PLAIN = 0.55  # the share of a text's box that has the background's colour, at the least
WORDS = ("Pending", "Archive", "Monday", "Refund", "Private", "Winter")


@dataclass(frozen=True)
class Thing:
    sort: str  # text or picture
    text: str
    box: Box  # screenshot pixels
    key: str = ""  # its name on the other side


@dataclass
class Patch:
    """The part of a screenshot that a thing has drawn on."""

    box: Box
    image: Image.Image
    paper: tuple[int, ...] = (255, 255, 255)
    ink: tuple[int, ...] = (0, 0, 0)

    def blank(self, colour: tuple[int, ...] | str | None = None) -> Image.Image:
        return Image.new("RGB", self.image.size, colour or self.paper)

    def shrunk(self, across: float, down: float) -> Image.Image:
        width, height = self.image.size
        return _over(self.blank(), self.image.resize((round(width * across), round(height * down))), 0, (1 - down) / 2)

    def written(self, text: str) -> Image.Image:
        """Other words, in about the same size and colour."""
        font = ImageFont.load_default(self.image.height * 2)
        left, top, right, bottom = font.getbbox(text or " ")
        words = Image.new("RGB", (max(1, right - left), max(1, bottom - top)), self.paper)
        ImageDraw.Draw(words).text((-left, -top), text, self.ink, font)
        return words.resize(self.image.size, Image.LANCZOS)


def _over(under: Image.Image, upper: Image.Image, across: float, down: float) -> Image.Image:
    """The upper image, moved by these shares of the size."""
    both = under.copy()
    both.paste(upper, (round(under.width * across), round(under.height * down)))
    return both


def _struck(patch: Patch) -> Image.Image:
    width, height = patch.image.size
    return _over(patch.image, Image.new("RGB", (width, max(2, height // 12)), patch.ink), 0, 0.5)


def _recoloured(patch: Patch) -> Image.Image | None:
    if max(patch.ink) - min(patch.ink) > LEAST_INK:  # it has a colour of its own already
        return None
    strength = np.abs(np.asarray(patch.image, int) - patch.paper).max(axis=2)
    mask = Image.fromarray((strength * 255 // strength.max()).astype("uint8"))
    return Image.composite(patch.blank("#e01010"), patch.blank(), mask)


def _overlapping(patch: Patch) -> Image.Image:
    moved = np.asarray(_over(patch.blank(), patch.image, 0.13, 0.2))
    inkier = np.minimum if sum(patch.ink) < sum(patch.paper) else np.maximum
    return Image.fromarray(inkier(np.asarray(patch.image), moved))


def _another_digit(text: str, chance: random.Random) -> str | None:
    if not (places := [match.start() for match in re.finditer(r"\d", text)]):
        return None
    at = chance.choice(places)
    return f"{text[:at]}{(int(text[at]) + 2) % 9 + 1}{text[at + 1 :]}"


def _another_word(text: str, chance: random.Random) -> str | None:
    words = re.findall(r"\b[A-Za-z]{5,8}\b", text)
    return text.replace(chance.choice(words), chance.choice(WORDS), 1) if words else None


PAINTS: dict[str, Callable[[Patch], Image.Image | None]] = {
    "text clipped": lambda patch: _over(patch.image, patch.blank(), 0, 0.5),
    "text cut short": lambda patch: _over(patch.image, patch.blank(), 0.55, 0),
    "text tiny": lambda patch: patch.shrunk(0.33, 0.33),
    "text faint": lambda patch: Image.blend(patch.blank(), patch.image, 0.15),
    "text invisible": Patch.blank,
    "text blurred": lambda patch: patch.image.filter(ImageFilter.GaussianBlur(patch.image.height / 5)),
    "text covered": lambda patch: _over(patch.image, patch.blank("#607d8b"), 0.3, 0),
    "text struck through": _struck,
    "text recoloured": _recoloured,
    "text overlapping": _overlapping,
    "picture wrong": lambda patch: landscape(101, patch.image.size),
    "picture blank": lambda patch: patch.blank("#ddd"),
    "picture upside down": lambda patch: ImageOps.flip(patch.image),
    "picture squashed": lambda patch: patch.shrunk(0.45, 1),
}
REWRITES: dict[str, Callable[[str, random.Random], str | None]] = {
    "digit changed": _another_digit,
    "word changed": _another_word,
    "text removed": lambda text, chance: "",
}
MISDRAWN = {"digit misdrawn": _another_digit, "word misdrawn": _another_word}  # the tree keeps the right text
KINDS = (*PAINTS, *REWRITES, *MISDRAWN)


def paint(
    seen: Observation, kind: str, things: Sequence[Thing], chance: random.Random
) -> tuple[Observation, Thing, Box] | None:
    """The screen with this defect on one of the things, that thing, and the part of it that was painted."""
    suitable = [thing for thing in things if (thing.sort == "picture") == kind.startswith("picture")]
    for thing in chance.sample(suitable, len(suitable)):
        if (patch := _patch(image_of(seen.screenshot), thing)) is None:
            continue
        tree, painted = seen.tree, None
        if kind in PAINTS:
            painted = PAINTS[kind](patch)
        elif (text := (REWRITES | MISDRAWN)[kind](thing.text, chance)) not in (None, thing.text) and text.isascii():
            tree = _rewritten(tree, thing.text, text) if kind in REWRITES else tree
            painted = patch.written(text)
        if tree and painted:
            image, data = image_of(seen.screenshot).copy(), io.BytesIO()
            image.paste(painted, patch.box[:2])
            image.save(data, "PNG", compress_level=1)
            screenshot = Blob.of(data.getvalue(), "image/png", image.size)
            if shows(seen.screenshot, screenshot, [patch.box]):
                return replace(seen, tree=tree, screenshot=screenshot), thing, patch.box
    return None


def _patch(screen: Image.Image, thing: Thing) -> Patch | None:
    """A picture's whole box, or the ink of one line of text on a plain background."""
    box = thing.box & Box(0, 0, *screen.size)
    if not box.area:
        return None
    if thing.sort == "picture":
        return Patch(box, screen.crop(box))
    pixels = np.asarray(screen.crop(box), int)
    paper = np.median(pixels, axis=(0, 1)).astype(int)
    strength = np.abs(pixels - paper).max(axis=2)
    rows, columns = (np.flatnonzero((strength > LEAST_INK / 2).any(axis=axis)) for axis in (1, 0))
    if strength.max() < LEAST_INK or (strength < 8).mean() < PLAIN:
        return None
    height, width = rows[-1] + 1 - rows[0], columns[-1] + 1 - columns[0]
    one_line = np.diff(rows).max(initial=0) < height / 5 and np.diff(columns).max(initial=0) < height
    # Ink of another shape is an icon or an outline beside the words, or only some of them.
    fits_the_words = len(thing.text) > 3 and 0.3 < width / height / len(thing.text) < 1.2
    ruled = (strength > LEAST_INK / 2).sum(axis=1).max() > 0.95 * width
    if ruled or not (one_line and fits_the_words):
        return None
    left, top = int(box.left + columns[0]), int(box.top + rows[0])
    inked = Box(left, top, left + int(width), top + int(height))
    ink = pixels[np.unravel_index(strength.argmax(), strength.shape)]
    return Patch(inked, screen.crop(inked), tuple(paper.tolist()), tuple(ink.tolist()))


def _rewritten(tree: Blob, old: str, new: str) -> Blob | None:
    """None unless exactly one node has the text."""
    root = etree.fromstring(tree.data)
    nodes = [node for node in root.iter("*") if old in node.attrib.values()]
    if len(nodes) != 1:
        return None
    nodes[0].attrib.update({name: new for name, value in nodes[0].items() if value == old})
    return Blob.of(etree.tostring(root, encoding="utf-8"), tree.media_type)
