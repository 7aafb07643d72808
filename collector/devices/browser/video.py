"""A recording of a tab. The browser sends a frame for each change, and an animated WebP needs no video codec."""

import base64
import io
import time
from itertools import pairwise

from PIL import Image, ImageOps

from ....store.blobs import Blob

MOST_FRAMES = 300
LAST_FRAME = 2.0  # seconds before it plays again
SCREENCAST = {"format": "jpeg", "quality": 70, "maxWidth": 900, "maxHeight": 900}


class Video:
    def __init__(self) -> None:
        self._frames: list[tuple[float, str]] = []

    def add(self, jpeg: str) -> None:
        self._frames.append((time.monotonic(), jpeg))
        if len(self._frames) > MOST_FRAMES:  # drop the one that was up for the shortest time
            times = [at for at, _ in self._frames]
            del self._frames[min(range(1, MOST_FRAMES), key=lambda n: times[n + 1] - times[n])]

    def finish(self) -> Blob | None:
        if not (frames := tuple(self._frames)):
            return None
        first, *rest = (Image.open(io.BytesIO(base64.b64decode(jpeg))) for _, jpeg in frames)
        seconds = [*(later - at for (at, _), (later, _) in pairwise(frames)), LAST_FRAME]
        fitted = [ImageOps.pad(image, first.size) for image in rest]
        durations = [max(1, round(1000 * each)) for each in seconds]
        first.save(file := io.BytesIO(), "WEBP", save_all=True, append_images=fitted, duration=durations, method=0)
        return Blob.of(file.getvalue(), "image/webp", first.size)
