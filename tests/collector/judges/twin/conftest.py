"""Pictures of small pages, taken in real Chromium."""

import io
from functools import cache
from itertools import count
from typing import NamedTuple

import pytest
from drawn import PLAIN, PRODUCT
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pages import HEAD
from PIL import Image, ImageDraw
from support import serving, write

from twinrun.collector.actions.observer import Observer
from twinrun.collector.config.packs import Pack
from twinrun.collector.config.secrets import Secrets
from twinrun.collector.config.settings import Config, SideConfig, Timing
from twinrun.collector.devices.browser.page import Browser
from twinrun.store.records import Box, Observation

COMMON = """
@font-face {font-family: icons; src: url(icons.ttf)}
p {position: relative} span {display: inline-block; white-space: nowrap; vertical-align: top}
i {display: inline-block; width: 20px; height: 20px; border: 2px solid #444; vertical-align: middle}"""


class Shot(NamedTuple):
    observation: Observation
    boxes: dict[str, Box]  # by id, in screenshot pixels, as the browser itself gives them


def draw_pictures(folder):
    hills, boat = Image.new("RGB", (480, 280), "skyblue"), Image.new("RGB", (480, 280), "darkorange")
    ImageDraw.Draw(hills).polygon([(0, 280), (150, 60), (280, 200), (380, 120), (480, 280)], "darkgreen")
    ImageDraw.Draw(boat).pieslice((90, -60, 390, 240), 0, 180, "navy")
    for name, image in {"hills": hills, "boat": boat, "blank": Image.new("RGB", (480, 280), "#ddd")}.items():
        image.save(folder / f"{name}.png")


def icon_font():
    """It draws the words "favorite" and "heart" as one diamond."""
    pen, letters = TTGlyphPen(None), sorted(set("favoriteheart"))
    pen.moveTo((500, 0))
    for corner in ((100, 400), (500, 800), (900, 400)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {name: TTGlyphPen(None).glyph() for name in (".notdef", *letters)} | {"diamond": pen.glyph()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(letter): letter for letter in letters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    font.setupHorizontalHeader(ascent=900, descent=-100)
    font.setupNameTable({"familyName": "Icons", "styleName": "Regular"})
    font.setupOS2()
    font.setupPost()
    font.addOpenTypeFeatures("feature liga {sub f a v o r i t e by diamond; sub h e a r t by diamond;} liga;")
    font.save(out := io.BytesIO())
    return out.getvalue()


@pytest.fixture(scope="module")
def shoot(chromium, tmp_path_factory):
    """Opens a page in the one tab that all these tests share, and gives what a run would store of it."""
    folder, numbers = tmp_path_factory.mktemp("www"), count()
    draw_pictures(folder)
    (folder / "icons.ttf").write_bytes(icon_font())
    timing = Timing(quiet=0.01, deadline=60)

    @cache
    def shoot(look=PLAIN, css="", body=PRODUCT):
        page = write(folder / f"{next(numbers)}.html", f"{HEAD}<style>{COMMON}{look}{css}</style>{body}")
        browser.open_link(page.name)
        observation = observer.settle(change=False)[-1]
        boxes = browser.tabs.evaluate("""[...document.querySelectorAll("[id]")].map((element) => {
            const {left, top, right, bottom} = element.getBoundingClientRect();
            return [element.id, [left, top, right, bottom].map((edge) => edge * devicePixelRatio)]})""")
        return Shot(observation, {id: Box(*edges) for id, edges in boxes})

    with serving(folder) as url:
        browser = Browser("web", SideConfig(platform="web", url=f"{url}/", viewport=(390, 640)), timing)
        observer = Observer(browser, timing, Pack(), Secrets.of(Config()))
        browser.open()
        try:
            browser.reset()
            yield shoot
        finally:
            browser.close()
