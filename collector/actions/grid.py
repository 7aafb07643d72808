"""Naming a place that has no element: a numbered grid on the screen, then a finer one on a close-up."""

from collections.abc import Mapping

from PIL import Image, ImageDraw, ImageFont

from ...store.records import Box

COARSE, FINE = (6, 12), (9, 9)  # columns and rows, with the phone upright
INK = (220, 0, 120)


def _cells(area: Box, columns: int, rows: int, letter: str) -> dict[str, Box]:
    width, height = area.width / columns, area.height / rows
    corners = [(area.left + x * width, area.top + y * height) for y in range(rows) for x in range(columns)]
    return {f"{letter}{n}": Box(x, y, x + width, y + height).scaled(1) for n, (x, y) in enumerate(corners, 1)}


def coarse(width: int, height: int) -> dict[str, Box]:
    """g1 to g72, row by row."""
    columns, rows = COARSE if height >= width else COARSE[::-1]
    return _cells(Box(0, 0, width, height), columns, rows, "g")


def close_up(cell: Box, width: int, height: int) -> tuple[Box, dict[str, Box]]:
    """The cell with its neighbours, since a control often straddles two, and z1 to z81 on that."""
    across, down = min(width, 3 * cell.width), min(height, 3 * cell.height)
    left = min(max(0, cell.left - cell.width), width - across)
    top = min(max(0, cell.top - cell.height), height - down)
    area = Box(left, top, left + across, top + down)
    return area, _cells(area, *FINE, "z")


def gridded(image: Image.Image, cells: Mapping[str, Box]) -> Image.Image:
    """A copy with each cell outlined, and named in its corner."""
    image = image.copy()
    draw, font = ImageDraw.Draw(image, "RGBA"), ImageFont.load_default(12)
    for name, box in cells.items():
        draw.rectangle(box, outline=(*INK, 110))
        draw.text((box.left + 3, box.top + 1), name, INK, font, stroke_width=2, stroke_fill="white")
    return image
