"""Colours as a person tells them apart."""

import colorsys
from functools import lru_cache

Colour = tuple[int, ...]  # red, green and blue, of 255

GREY = 48  # of 255: channels that lie closer together than this give a grey, a white or a tint of one
NAMES = {14: "red", 42: "orange", 68: "yellow", 165: "green", 190: "teal", 255: "blue", 295: "purple", 340: "pink"}


@lru_cache(maxsize=4096)
def apart(a: Colour, b: Colour) -> int:
    return max(abs(x - y) for x, y in zip(a, b, strict=True))


def hex_of(colour: Colour) -> str:
    return "#{:02X}{:02X}{:02X}".format(*colour)


def contrast(a: Colour, b: Colour) -> float:
    """WCAG's ratio: 1 for equal brightness, and 21 for black on white."""
    darker, lighter = sorted(map(_luminance, (a, b)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    red, green, blue = (c / 3295 if c <= 10 else float(((c / 255 + 0.055) / 1.055) ** 2.4) for c in colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def hue_of(colour: Colour, least: int = GREY) -> float | None:
    """In degrees. A grey has none."""
    return 360 * colorsys.rgb_to_hsv(*colour)[0] if max(colour) - min(colour) >= least else None


def hue_apart(a: float, b: float) -> float:
    return 180 - abs(180 - abs(a - b))


def name_of_colour(colour: Colour) -> str:
    if (hue := hue_of(colour)) is None:
        return "black" if max(colour) < 60 else "white" if min(colour) > 235 else "grey"
    return next((name for end, name in NAMES.items() if hue < end), "red")
