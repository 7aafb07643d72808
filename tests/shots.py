"""Screenshots drawn to order, and the checks that `compare` makes of them."""

import io

from PIL import Image, ImageDraw, ImageFont

from twinrun.collector.config.packs import Pack
from twinrun.collector.judges.artifacts import judge_artifacts
from twinrun.collector.judges.context import Context
from twinrun.collector.results.findings import group
from twinrun.collector.screens.pixels.images import picture
from twinrun.store.blobs import Blob
from twinrun.store.records import Evidence, Observation, Step


def drawn(*rows, scale=1, paper="white", clock="", height=800):
    """One text a row, where `trees` puts it."""
    image = Image.new("RGB", (400 * scale, height * scale), paper)
    draw = ImageDraw.Draw(image)
    draw.text((20 * scale, 6 * scale), clock, "black", ImageFont.load_default(14 * scale))
    if clock:
        draw.rectangle([edge * scale for edge in (364, 10, 384, 20)], "black")  # the battery
    for number, text in enumerate(rows):
        draw.text((12 * scale, (14 + 50 * number) * scale), text, "black", ImageFont.load_default(18 * scale))
    return image


def blob(image, format="PNG", **options):
    out = io.BytesIO()
    image.save(out, format, compress_level=1, **options)
    return picture(out.getvalue())


def compared(left, right, match=None, pack=None):
    """Each side is a picture, a page source, or both."""

    def evidence(given):
        parts = given if isinstance(given, tuple) else (given,)
        parts = [blob(part) if isinstance(part, Image.Image) else part for part in parts]
        parts = [part.encode() if isinstance(part, str) else part for part in parts]
        tree = next((Blob.of(part, "application/xml") for part in parts if isinstance(part, bytes)), None)
        return Evidence(observations=[Observation(tree, next((p for p in parts if isinstance(p, Blob)), None))])

    step = Step(1, "Compare home", evidence={"left": evidence(left), "right": evidence(right)})
    judge_artifacts(step, {"match": match}, Context(Pack.model_validate(pack or {}), {}))
    group("app", step)
    return step


def found(step):
    """The title of each finding."""
    first = {}
    for difference in step.differences:
        first.setdefault(difference.finding, difference.title)
    return [title for finding, title in first.items() if finding]
