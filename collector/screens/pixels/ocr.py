"""Reading the text in a screenshot. It is done once for each image, and stored beside it."""

import json
import os
import threading
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from PIL import Image

from ....store.blobs import Blob
from ....store.records import Box
from ..elements import Unreadable
from .images import decoded

INSTALL = "pip install rapidocr onnxruntime"
SEARCH_SIZE = 1280  # lines are found at this size, then each is read from the full-size pixels
TALLEST = 2.4  # widths: a longer page is read a screenful at a time
MOST_SCREENS = 40

Line = tuple[str, Box, float]

_lock = threading.Lock()  # the engine keeps state between its stages


class NotInstalled(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"reading text from a screenshot needs OCR: `{INSTALL}`")


def available() -> bool:
    return bool(find_spec("rapidocr") and find_spec("onnxruntime"))


def read_lines(screenshot: Blob) -> list[Line]:
    """Each line's text, its box in screenshot pixels, and a confidence from 0 to 1.

    Raises `Unreadable` for a damaged picture, and `NotInstalled` when nothing is stored and OCR is missing.
    """

    def read() -> Blob:
        if not available():
            raise NotInstalled
        return Blob.of(json.dumps(list(_read(decoded(screenshot)))).encode(), "application/json")

    with _lock:
        stored = screenshot.derive("ocr", read)
    return [(text, Box(*box), confidence) for text, box, confidence in json.loads(stored.data)]


def read_box(screenshot: Blob, box: Box) -> tuple[str, float]:
    """The one line in a box, with the confidence. It takes a hundredth of the time of a whole screen."""
    box = (box & Box(0, 0, *screenshot.size)).scaled(1)

    def read() -> Blob:
        if not available():
            raise NotInstalled
        found = _engine()(decoded(screenshot).crop(box), use_det=False)
        reading = (found.txts[0].strip(), round(float(found.scores[0]), 3)) if found.txts else ("", 0)
        return Blob.of(json.dumps(reading).encode(), "application/json")

    if not box.area:
        return "", 0
    with _lock:
        text, confidence = json.loads(screenshot.derive(f"ocr {tuple(box)}", read).data)
    return text, confidence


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
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported
    try:
        import rapidocr

        # Left to find its own models, it would download any that it missed.
        models = Path(rapidocr.__file__).parent / "models"
        [finder], [reader] = (sorted(models.glob(f"*_{job}_*.onnx"))[:1] for job in ("det", "rec"))
        settings = {
            "Global.log_level": "critical",
            # Its threads spin while they wait, so with one on every core they cost more than they gain.
            "EngineConfig.onnxruntime.intra_op_num_threads": max(1, (os.cpu_count() or 1) // 2),
            "Global.use_cls": False,
            "Global.use_preprocess_img": False,
            "Det.model_path": str(finder),
            "Det.limit_type": "max",
            "Det.limit_side_len": SEARCH_SIZE,
            "Rec.model_path": str(reader),
            "Rec.rec_batch_num": 1,  # in a batch, each line is padded to the longest, which changes how it reads
        }
        return rapidocr.RapidOCR(params=settings)
    except (ImportError, ValueError) as error:
        raise Unreadable(f"OCR is installed but cannot start ({error}). Try `{INSTALL} --force-reinstall`") from error
