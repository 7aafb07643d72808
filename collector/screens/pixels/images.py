"""Reading screenshots: their size, where anything is drawn, and where two of them differ."""

import io
import zlib
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from ....store.blobs import Blob
from ....store.records import Box
from ..elements import Unreadable
from .colours import Colour

MAX_PIXELS = 60_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")  # some others are read by starting a program
Image.MAX_IMAGE_PIXELS = None  # `picture` refuses well below Pillow's own limit, and with a clearer message
DEEP_MODES = ("I;16", "I;16B", "I;16L", "I")
TURNED = (5, 6, 7, 8)  # the EXIF orientations that swap width and height
BARE = 0.05  # of a picture: with more of it transparent than its corners, its writing may have no paper
BACKDROPS = (255, 0, 128)  # shades of grey, best first
CELL = 4  # pixels a side, in the grids below
FAINT = 12  # of 255: less contrast than this is not a mark that anyone can read

Grid = NDArray[np.bool_]
Pixels = NDArray[np.uint8]


def picture(data: bytes) -> Blob:
    """An image as a blob, in whichever format it came."""
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
    except (OSError, ValueError) as error:
        raise Unreadable("it is not a picture that can be read (PNG, JPEG or WebP)") from error
    if image.width * image.height > MAX_PIXELS:
        raise Unreadable(f"the picture has over {MAX_PIXELS:,} pixels")
    if image.format != "MPO" and getattr(image, "is_animated", False):  # a camera's JPEG may hold a preview too
        raise Unreadable("the picture is animated, and only a still can be compared")
    is_turned = "exif" in image.info and image.getexif().get(ExifTags.Base.Orientation) in TURNED
    size = (image.height, image.width) if is_turned else image.size
    return Blob.of(data, image.get_format_mimetype() or "image/png", size)


@lru_cache(maxsize=8)
def decoded(screenshot: Blob) -> Image.Image:
    """The shared pixels of a screenshot: copy them before drawing."""
    try:
        image: Image.Image = Image.open(io.BytesIO(screenshot.data), formats=FORMATS)
        image.load()
    except (OSError, ValueError, SyntaxError) as error:
        raise Unreadable(f"the picture is damaged: {error}") from error
    if "exif" in image.info and (upright := ImageOps.exif_transpose(image)).size == screenshot.size:
        image = upright
    if image.mode in DEEP_MODES:  # converting would clip every shade over 255 to white
        values = np.asarray(image).clip(0, 65535)
        image = Image.fromarray((values >> 8 if values.max() > 255 else values).astype(np.uint8))
    if image.has_transparency_data and (image := image.convert("RGBA")).getchannel("A").getextrema() != (255, 255):
        image = Image.alpha_composite(Image.new("RGBA", image.size, (_backdrop(image),) * 3), image)
    return image if image.mode == "RGB" else image.convert("RGB")


def _backdrop(image: Image.Image) -> int:
    """White, unless that would hide what is drawn straight on the transparency."""
    shades, opacity = np.asarray(image.convert("LA")).astype(np.int16).transpose(2, 0, 1)
    clear = opacity == 0
    if clear.mean() < BARE:
        return BACKDROPS[0]
    outlines = shades[:, 1:][clear[:, :-1] & ~clear[:, 1:]]
    return min(BACKDROPS, key=lambda shade: int(np.count_nonzero(np.abs(outlines - shade) <= 2 * FAINT)))


def pixels_in(screenshot: Blob, box: Box) -> Pixels:
    box = (box & Box(0, 0, *screenshot.size)).scaled(1)
    return np.asarray(decoded(screenshot).crop(box)) if box.area else np.zeros((0, 0, 3), np.uint8)


def is_plain(screenshot: Blob, box: Box) -> bool:
    return decoded(screenshot).crop(box).getcolors(1) is not None


def average(screenshot: Blob, box: Box) -> Colour:
    """The one measure of colour that neither density nor compression changes."""
    return tuple(map(int, pixels_in(screenshot, box).reshape(-1, 3).mean(axis=0)))


def encoded(image: Image.Image, *, lossless: bool = False) -> Blob:
    out = io.BytesIO()
    if lossless:
        image.save(out, "PNG", compress_level=3)
    else:
        image.save(out, "WEBP", quality=80, method=2)
    return Blob.of(out.getvalue(), "image/png" if lossless else "image/webp", image.size)


def halved(image: Image.Image) -> Image.Image:
    """Half size, unless that would be too small to read; WebP also cannot hold a very long page."""
    small = image.reduce(2) if min(image.size) >= 600 else image.copy()
    small.thumbnail((16000, 16000))
    return small


def preview(screenshot: Blob) -> Blob:
    return screenshot.derive("preview", lambda: encoded(halved(decoded(screenshot))))


def _any_in_cells(marked: Grid) -> Grid:
    rows, columns = marked.shape[0] // CELL, marked.shape[1] // CELL
    bands = marked[: rows * CELL, : columns * CELL].reshape(rows, CELL, columns * CELL).any(axis=1)
    return np.asarray(bands.reshape(rows, columns, CELL).any(axis=2))


def _contrast(a: NDArray[np.uint8], b: NDArray[np.uint8]) -> Grid:
    return np.maximum(a, b) - np.minimum(a, b) > FAINT


def edge_cells(screenshot: Blob) -> Blob:
    """The cells with an upright edge in them, as all writing has. It is stored, so a re-grade decodes nothing."""
    return screenshot.derive("ink", lambda: _find_edges(screenshot))


@lru_cache(maxsize=64)
def _find_edges(screenshot: Blob) -> Blob:
    grey = np.asarray(decoded(screenshot).convert("L"))
    cells = _any_in_cells(_contrast(grey[:, 2:], grey[:, :-2]))
    return Blob.of(zlib.compress(np.packbits(cells).tobytes()), "application/octet-stream")


@lru_cache(maxsize=16)
def inked(screenshot: Blob) -> Grid:
    """Shared: copy it before changing it."""
    rows, columns = screenshot.size[1] // CELL, max(0, screenshot.size[0] - 2) // CELL
    bits = np.frombuffer(zlib.decompress(edge_cells(screenshot).data), np.uint8)
    return np.unpackbits(bits, count=rows * columns).reshape(rows, columns).view(np.bool_)


def blank(screenshot: Blob, boxes: Iterable[Box], scale: float) -> list[bool]:
    """Whether nothing is drawn in each box. Its rim is left out, where the box's own border would be."""
    grid = inked(screenshot)
    edges = (np.array(list(boxes), float).reshape(-1, 4) * scale).round().clip(0, 1e9).astype(int)
    rims = edges[:, 2] - edges[:, 0] > 12 * CELL
    edges = (edges // CELL + np.outer(rims, (1, 0, -1, 0))).clip(0)
    cells = (grid[top:bottom, left:right] for left, top, right, bottom in edges.tolist())
    return [part.size > 0 and not np.count_nonzero(part) for part in cells]


def moved(earlier: Blob, later: Blob, ignore: Iterable[Box]) -> bool:
    """Whether more than a caret's worth of pixels changed outside the ignored boxes."""
    if earlier == later:
        return False
    if earlier.size != later.size:
        return True
    a, b = (np.asarray(decoded(screenshot).convert("L")) for screenshot in (earlier, later))
    cells = _any_in_cells(_contrast(a, b))
    for box in ignore:
        left, top, right, bottom = (max(0, int(edge) // CELL) for edge in box)
        cells[top : bottom + 1, left : right + 1] = False
    return int(cells.any(axis=0).sum()) > 3
