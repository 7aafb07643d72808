"""The products, icons and map. Each is a list of shapes on a grid of 100 by 100: a kind, a shade, then numbers.

box: left top right bottom radius · oval: left top right bottom · ring: the same, and a width
arc: the same, two angles and a width · poly: points · line: a width, then points
"""

from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageColor, ImageDraw

PRODUCTS = {
    "backpack": "arc deep 39 9 61 33 180 360 4; box dark 17 50 31 82 6; box dark 69 50 83 82 6; "
    "box main 25 19 75 89 17; box dark 25 19 75 47 15; box light 34 59 66 82 6; line deep 2 39 66 61 66; "
    "box deep 36 34 41 53 2; box deep 59 34 64 53 2; box gold 34.5 44 42.5 49 1.5; box gold 57.5 44 65.5 49 1.5",
    "mug": "ring dark 58 44 88 76 7; box main 20 34 70 88 11; box main 20 34 70 50 0; box deep 18 31 72 38 3.5; "
    "poly cream 31 72 41 54 47 64 51 59 59 72; line light 3 35 23 38 18 35 13; line light 3 46 23 49 16 46 9; "
    "line light 3 57 23 60 18 57 13",
    "bottle": "ring deep 43 5 57 19 3; box steel 43 22 57 32 1; box deep 40 14 60 24 3; box main 33 29 67 90 12; "
    "box light 38 38 42 78 2; box dark 33 78 67 90 6; box dark 33 76 67 83 0; oval cream 48 49 61 62",
    "jacket": "line dark 15 33 35 21 52 17 76; line dark 15 67 35 79 52 83 76; box main 29 26 71 88 8; "
    "oval main 34 8 66 40; oval deep 40 15 60 35; line deep 2 50 35 50 87; line dark 2.5 36 64 41 74; "
    "line dark 2.5 64 64 59 74; line cream 1.5 45 36 45 47; line cream 1.5 55 36 55 47",
    "tent": "line steel 1.2 22 48 3 87; line steel 1.2 78 48 97 87; pie main 10 26 90 148; pie light 24 26 76 148; "
    "poly deep 50 46 66 87 34 87; poly cream 50 46 34 87 28 87 41 63; box dark 8 85 92 89 2",
    "beanie": "oval cream 41 9 59 27; pie main 21 23 79 113; line dark 2 50 29 50 66; line dark 2 40 32 36 48 35 66; "
    "line dark 2 60 32 64 48 65 66; box dark 17 64 83 87 7; box gold 60 70 74 81 2",
    "lantern": "ring steel 35 6 65 40 3; box gold 33 34 67 76 11; oval cream 42 44 58 68; "
    "line dark 3.5 32 35 27 55 32 76; line dark 3.5 68 35 73 55 68 76; poly main 40 22 60 22 71 33 29 33; "
    "box main 27 31 73 37 3; box main 27 74 73 89 5; oval cream 47 78.5 53 84.5",
    "compass": "ring dark 42 6 58 22 3.5; oval main 15 19 85 89; oval dark 21 25 79 83; oval cream 23 27 77 81; "
    "line steel 2 50 30 50 34; line steel 2 50 74 50 78; line steel 2 26 54 30 54; line steel 2 70 54 74 54; "
    "poly red 65 37 55 58 45 50; poly deep 35 71 55 58 45 50; oval gold 47 51 53 57",
    "stove": "poly red 50 8 59 24 41 24; oval red 40.5 18 59.5 36; oval gold 45 24 55 36; box steel 46 40 54 58 1; "
    "line deep 3.5 26 31 34 40 66 40 74 31; line steel 2.5 54 48 68 48; box main 25 55 75 89 13; "
    "box cream 25 68 75 77 0; box dark 23 84 77 90 3",
    "boots": "box main 19 20 53 80 6; poly main 50 38 62 54 80 61 80 80 40 80; box main 56 59 89 82 11; "
    "box dark 16 16 55 28 6; box dark 19 60 36 80 5; box deep 16 77 91 88 4; line cream 2.5 46 37 54 35; "
    "line cream 2.5 49 46 58 42; line cream 2.5 55 54 63 49; line gold 1.5 20 77 87 77",
}
ICONS = {
    "shop": "box on 14 32 86 90 14; box off 22 40 78 82 7; arc on 32 10 68 52 180 360 8; "
    "line on 8 36 31 36 52; line on 8 64 31 64 52",
    "stores": "oval on 20 8 80 68; poly on 25 54 75 54 50 94; oval off 28 16 72 60; poly off 32 50 68 50 50 79; "
    "oval on 41 29 59 47",
    "pin": "oval on 20 6 80 66; poly on 25 52 75 52 50 94; oval off 39 25 61 47",
    "cart": "line on 8 8 16 22 16 34 66 80 66 90 30 26 30; oval on 30 76 46 92; oval on 68 76 84 92",
    "account": "ring on 31 10 69 48 8; arc on 14 57 86 121 180 360 8; line on 8 18 87 82 87",
    "tent": "poly on 50 14 94 84 6 84; poly off 50 50 64 85 36 85",
    "tick": "line on 12 18 53 41 76 83 27",
    "plus": "line on 12 50 14 50 86; line on 12 14 50 86 50",
    "minus": "line on 12 14 50 86 50",
    "back": "line on 12 66 12 28 50 66 88",
    "forward": "line on 14 32 12 70 50 32 88",
    "arrow": "line on 8 50 18 18 50 50 82; line on 8 20 50 84 50",
    "battery": "box on 0 26 90 74 14; box off 5 31 85 69 10; box on 10 36 70 64 6; box on 93 42 100 58 3",
    "wifi": "arc on -2 20 102 124 225 315 12; arc on 17 40 83 106 225 315 12; poly on 50 78 36 64 50 58 64 64",
    "signal": "box on 10 58 24 76 3; box on 31 48 45 76 3; box on 52 36 66 76 3; box on 73 24 87 76 3",
    **{f"spinner{n}": f"arc on 8 8 92 92 {90 * n} {90 * n + 270} 10" for n in range(4)},
}
TOWN = (
    "poly park 62 0 100 0 100 36 84 38 66 24; box park 60 58 82 74 3; box park 8 12 26 30 3; "
    "poly water 0 58 10 64 18 80 40 88 58 100 0 100; line road 1.6 0 36 100 50; line road 1.6 32 0 36 84; "
    "line road 1.6 56 0 56 96; line road 1.6 36 78 100 80; line road 1.6 0 8 58 8; line road 1.6 88 48 88 100; "
    "line road 1.6 56 26 80 24; line road 3.4 0 48 28 62 52 46 78 42 100 22"
)


def _draw(image: Image.Image, shapes: str, shades: Mapping[str, object], frame: tuple[float, ...]) -> None:
    """`frame` is where the grid lies in the image: left, top, width and height."""
    draw, unit = ImageDraw.Draw(image), frame[2] / 100

    def points(numbers: list[float]) -> list[tuple[float, float]]:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        return [(frame[0] + x * unit, frame[1] + y * frame[3] / 100) for x, y in pairs]

    for kind, shade, *rest in map(str.split, shapes.split(";")):
        numbers, colour = list(map(float, rest)), shades[shade]
        assert isinstance(colour, str | int | tuple)
        corners, last = points(numbers[:4]), round(numbers[-1] * unit)
        match kind:
            case "box":
                draw.rounded_rectangle(corners, last, colour)
            case "oval":
                draw.ellipse(corners, colour)
            case "ring":
                draw.ellipse(corners, None, colour, last)
            case "pie":
                draw.pieslice(corners, 180, 360, colour)
            case "arc":
                draw.arc(corners, numbers[4], numbers[5], colour, last)
            case "poly":
                draw.polygon(points(numbers), colour)
            case "line":
                draw.line(points(numbers[1:]), colour, round(numbers[0] * unit))
                for point in points(numbers[1:]):
                    draw.circle(point, numbers[0] * unit / 2 - 0.5, colour)


def _mixed(colour: str, other: str, share: float) -> tuple[int, ...]:
    pairs = zip(ImageColor.getrgb(colour), ImageColor.getrgb(other), strict=True)
    return tuple(round(a + (b - a) * share) for a, b in pairs)


@lru_cache(maxsize=128)
def icon(name: str, size: int) -> Image.Image:
    mask = Image.new("L", (4 * size, 4 * size))
    _draw(mask, ICONS[name], {"on": 255, "off": 0}, (0, 0, *mask.size))
    return mask.reduce(4)


@lru_cache(maxsize=128)
def product(name: str, colour: str, size: tuple[int, int], dark: bool) -> Image.Image:
    fine, backdrop = 2 if size[0] > 300 else 4, "#15181a" if dark else "#ffffff"
    shades = {
        "main": colour,
        "light": _mixed(colour, "#ffffff", 0.28),
        "dark": _mixed(colour, "#000000", 0.2),
        "deep": _mixed(colour, "#10141c", 0.62),
        "halo": _mixed(colour, backdrop, 0.74),
        "shadow": _mixed(colour, backdrop, 0.6),
        **{"cream": "#fdf6e7", "gold": "#f4c65a", "steel": "#98a2ad", "red": "#dd4b39"},
    }
    image = Image.new("RGB", (size[0] * fine, size[1] * fine), _mixed(colour, backdrop, 0.84))
    side = min(image.size) * 0.86
    frame = (image.width - side) / 2, (image.height - side) / 2, side, side
    _draw(image, f"oval halo 0 0 100 100; oval shadow 18 85 82 94; {PRODUCTS[name]}", shades, frame)
    return image.reduce(fine)


@lru_cache(maxsize=8)
def town(size: tuple[int, int], dark: bool) -> Image.Image:
    land, park, water, road = ("#23292b #21392c #1c3448 #3c4448" if dark else "#eeeae0 #c8e3bd #aad3ec #ffffff").split()
    image = Image.new("RGB", (2 * size[0], 2 * size[1]), land)
    _draw(image, TOWN, {"park": park, "water": water, "road": road}, (0, 0, *image.size))
    return image.reduce(2)
