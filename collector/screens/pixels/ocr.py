"""Reading the text in a screenshot: one line in a known box, or every line. Each is read once, and stored."""

import json
import os
import re
import threading
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from ....store.blobs import Blob
from ....store.records import Box
from ..elements import Unreadable
from ..text import CURRENCY, normal
from .images import decoded
from .measurements import measured

SURE = 0.9  # OCR's own confidence
LINE_HEIGHT = 48  # pixels, as the model takes a line
LONGEST_LINE = 3200  # pixels at that height
SEARCH_SIZE = 1280  # lines are found at this size, then each is read from the full-size pixels
TALLEST = 2.4  # widths: a longer page is read a screenful at a time
MOST_SCREENS = 40
_LOOKALIKES = str.maketrans("0i|!1", "ollll")
_OF_A_VALUE = (
    rf"(?<=\d) ?[-/:×÷*=~] ?(?=[{CURRENCY}]?\d)"  # 3-5, 1/2
    rf"|[<>≤≥≈±~](?==? ?[-+]?[{CURRENCY}]?\.?\d)|(?<=[<>])="  # < 5
    rf"|\([{CURRENCY}]? ?\d[\d.,]* ?[{CURRENCY}%]?\)"  # a debit
    r"|(?<![\w.])\.(?=\d)"  # .5
)
_PUNCTUATION = re.compile(
    rf"({_OF_A_VALUE})|(?<!\d)[.,:]|[.,:](?!\d)|(?<=\w)-|-(?![\d{CURRENCY}])|[^\w.,:{CURRENCY}%+-]|_"
)

Line = tuple[str, Box, float]

_lock = threading.Lock()  # the engine that finds lines keeps state between its stages


class Reading(NamedTuple):
    text: str
    confidence: float  # from 0 to 1


def skeleton(text: str) -> str:
    """What is left of a text whichever way OCR reads it. The marks that make a number another value stay."""
    plain = "".join(c for c in unicodedata.normalize("NFD", normal(text)) if not "\u0300" <= c <= "\u036f")
    plain = _PUNCTUATION.sub(r"\1", plain.replace("\u2044", "/"))  # the slash that `normal` puts in ½
    return plain.replace(" ", "").translate(_LOOKALIKES).replace("rn", "m")


def symbols(text: str) -> str:
    """Its stars, arrows and ticks. They have a meaning, but OCR also makes them of icons, so `skeleton` drops them."""
    return "".join(c for c in normal(text) if unicodedata.category(c) in ("So", "Sm") and c != "|")


def can_read(text: str) -> bool:
    """Whether it is written in letters that the model knows: Latin, Chinese or Japanese."""
    letters = skeleton(text)
    return bool(letters) and all(c < "\u0250" or "\u3040" <= c <= "\u9fff" or not c.isalnum() for c in letters)


def read_line(screenshot: Blob, box: Box) -> Reading:
    """The one line in a box. It takes a hundredth of the time of a whole screen."""
    box = (box & Box(0, 0, *screenshot.size)).scaled(1)
    return Reading(*_read_box(screenshot, box[:])) if box.area else Reading("", 0)


@measured
def _read_box(screenshot: Blob, edges: tuple[float, float, float, float]) -> Reading:
    crop = decoded(screenshot).crop(edges)
    return _recognise(crop.tobytes(), crop.size)


@lru_cache(maxsize=2048)
def _recognise(pixels: bytes, size: tuple[int, int]) -> Reading:
    """By its pixels, so that a text which is on many screens is read once."""
    session, alphabet = _reader()
    width = max(LINE_HEIGHT // 2, min(LONGEST_LINE, round(size[0] * LINE_HEIGHT / size[1])))
    line = Image.frombytes("RGB", size, pixels).resize((width, LINE_HEIGHT), Image.Resampling.BILINEAR)
    given = np.asarray(line, np.float32).transpose(2, 0, 1)[None, ::-1] / 127.5 - 1
    [[chances]] = session.run(None, {session.get_inputs()[0].name: given})
    # For each slice of the line, the model gives a letter or a blank (0). A letter lasts over several slices.
    best = chances.argmax(axis=1)
    kept = (best != 0) & np.append(True, best[1:] != best[:-1])
    text = "".join(alphabet[letter] for letter in best[kept]).strip()
    return Reading(text, round(float(chances.max(axis=1)[kept].mean()), 3) if text else 0)


def _model(job: str) -> str:
    """The file that comes with rapidocr. Left to find its own models, it would download any that it missed."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported
    package = find_spec("rapidocr")
    found = sorted(Path(package.origin).parent.glob(f"models/*_{job}_*.onnx")) if package and package.origin else []
    if not found:
        raise Unreadable("the OCR models are missing. Install twinrun again")
    return str(found[0])


@cache
def _reader() -> tuple[Any, list[str]]:
    """The model that reads a line, without rapidocr's own pipeline, which takes a second to start."""
    path = _model("rec")
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3  # more threads spin while they wait
    session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    return session, ["", *session.get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


def read_lines(screenshot: Blob) -> list[Line]:
    """Each line's text, its box in screenshot pixels, and its confidence. Raises `Unreadable` for a damaged picture."""

    def read() -> Blob:
        return Blob.of(json.dumps(list(_read(decoded(screenshot)))).encode(), "application/json")

    with _lock:
        stored = screenshot.derive("ocr", read)
    return [(text, Box(*box), confidence) for text, box, confidence in json.loads(stored.data)]


def _read(image: Image.Image) -> Iterator[Line]:
    width, height = image.size
    if min(width, height) < 8:
        return
    reach = max(round(width * TALLEST), SEARCH_SIZE)
    if height > reach * MOST_SCREENS:
        raise Unreadable(f"the picture is over {MOST_SCREENS} screens long")
    overlap = reach // 20  # so that each line is whole in one part or the next
    zoom = 2 if max(width, height) < SEARCH_SIZE * 0.75 else 1
    for start in range(0, height, reach):
        top = max(0, start - overlap)
        part = image.crop((0, top, width, min(height, start + reach + overlap)))
        found = _engine()(part.resize((part.width * zoom, part.height * zoom)), use_det=True)
        for index, text in enumerate(getattr(found, "txts", None) or ()):
            corners = found.boxes[index] / zoom + (0, top)
            box = Box(*map(float, (*corners.min(axis=0), *corners.max(axis=0)))).scaled(1)
            if start <= box.centre[1] < start + reach:
                yield text.strip(), box, round(float(found.scores[index]), 3)


@cache
def _engine() -> Any:
    settings = {
        "Global.log_level": "critical",
        "EngineConfig.onnxruntime.intra_op_num_threads": max(1, (os.cpu_count() or 1) // 2),
        "Global.use_cls": False,
        "Global.use_preprocess_img": False,
        "Det.model_path": _model("det"),
        "Det.limit_type": "max",
        "Det.limit_side_len": SEARCH_SIZE,
        "Rec.model_path": _model("rec"),
        "Rec.rec_batch_num": 1,  # in a batch, each line is padded to the longest, which changes how it reads
    }
    import rapidocr

    return rapidocr.RapidOCR(params=settings)
