"""From a screen's ink to its PNG. Every shape, word and whole picture is drawn once and then reused."""

import struct
import zlib
from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from ..store.records import Box
from . import art
from .views import Ink

SCALE = 2  # pixels a point, on both phones
FINE = 4  # curves are drawn this much larger and scaled down, since Pillow does not smooth them


@lru_cache(maxsize=64)
def _font(size: float) -> ImageFont.FreeTypeFont:
    font = ImageFont.load_default(size * SCALE)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


def _stroke(size: float, bold: bool) -> float:
    """Pillow's own font has one weight."""
    return size * SCALE / 58 if bold else 0


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, bold: bool) -> float:
    return (_font(size).getlength(text) + 2 * _stroke(size, bold)) / SCALE


@lru_cache(maxsize=1024)
def _words(text: str, size: float, bold: bool) -> Image.Image:
    mask = Image.new("L", (round(text_width(text, size, bold) * SCALE) + 4, 2 * round(size * SCALE * 0.75)))
    at = 1, mask.height / 2 + round(size * SCALE * 0.35)
    ImageDraw.Draw(mask).text(at, text, 255, _font(size), "ls", stroke_width=_stroke(size, bold))
    return mask


@lru_cache(maxsize=256)
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    mask = Image.new("L", (width, height), 255)
    if radius := min(radius, width // 2, height // 2):
        disc = Image.new("L", (2 * radius * FINE,) * 2)
        ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
        disc = disc.reduce(FINE)
        for x, y in ((0, 0), (0, 1), (1, 0), (1, 1)):
            corner = disc.crop((x * radius, y * radius, (x + 1) * radius, (y + 1) * radius))
            mask.paste(corner, (x * (width - radius), y * (height - radius)))
    return mask


def _place(where: Box) -> tuple[tuple[int, int], tuple[int, int]]:
    """Its corner and its size, in pixels. The size does not depend on the corner, so that a scroll reuses shapes."""
    size = max(1, round(where.width * SCALE)), max(1, round(where.height * SCALE))
    return (round(where.left * SCALE), round(where.top * SCALE)), size


def fill(image: Image.Image, where: Box, colour: str, radius: float) -> None:
    (x, y), size = _place(where)
    mask = _rounded(*size, round(radius * SCALE)) if radius else None
    image.paste(colour, (x, y, x + size[0], y + size[1]), mask)


def text(image: Image.Image, x: float, y: float, words: str, size: float, colour: str, bold: bool) -> None:
    mask = _words(words, size, bold)
    image.paste(colour, (round(x * SCALE), round(y * SCALE) - mask.height // 2), mask)


def icon(image: Image.Image, name: str, where: Box, colour: str) -> None:
    corner, size = _place(where)
    image.paste(colour, corner, art.icon(name, size[0]))


def product(image: Image.Image, name: str, colour: str, where: Box, radius: float, dark: bool) -> None:
    corner, size = _place(where)
    if -size[1] < corner[1] < image.height:
        image.paste(art.product(name, colour, size, dark), corner, _rounded(*size, round(radius * SCALE)))


def town(image: Image.Image, where: Box, dark: bool) -> None:
    corner, size = _place(where)
    image.paste(art.town(size, dark), corner)


def wallpaper(image: Image.Image, where: Box, blue: bool) -> None:
    image.paste("#27496d" if blue else "#3d3a5c", (0, 0, *image.size))
    image.paste("#6fa3b8" if blue else "#b0798a", (0, 0), Image.linear_gradient("L").resize(image.size))


def shade(image: Image.Image) -> None:
    image.paste(image.point([value * 62 // 100 for value in range(256)] * 3))


BRUSHES: dict[str, Callable[..., None]] = {
    brush.__name__: brush for brush in (fill, text, icon, product, town, wallpaper, shade)
}


@lru_cache(maxsize=256)
def png(width: int, height: int, inks: tuple[Ink, ...]) -> bytes:
    image = Image.new("RGB", (width * SCALE, height * SCALE))
    for name, *arguments in inks:
        BRUSHES[name](image, *arguments)
    return _encoded(image)


def _encoded(image: Image.Image) -> bytes:
    """Pillow tries every filter on every row. Flat colours need none, and take a third of the time without."""

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    pixels, stride = image.tobytes(), 3 * image.width
    rows = b"\0" + b"\0".join(pixels[start : start + stride] for start in range(0, len(pixels), stride))
    parts = b"IHDR" + struct.pack(">II5B", *image.size, 8, 2, 0, 0, 0), b"IDAT" + zlib.compress(rows, 1), b"IEND"
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))
