"""How a page refers to other pages and to pictures: as files beside it, or all inside one file."""

import base64
import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ..store.blobs import Blob
from ..store.database import Store
from ..store.secrecy.documents import clean_blob
from .addresses import finding_page
from .folder import Folder

EXTENSIONS = {"image/webp": "webp", "image/png": "png", "image/jpeg": "jpg", "image/gif": "gif", "video/mp4": "mp4"}
MOST_EMBEDDED = 5_000_000  # bytes of full-size screenshots in a file that is to be mailed
DERIVED = """
select source, hash, media_type, width, height from derived join blobs on hash = blob
where source in (select value from json_each(?)) and kind in ('preview', 'elements')
"""


class Picture(NamedTuple):
    src: str
    width: int
    height: int

    @property
    def ratio(self) -> float:
        return round(self.width / self.height, 4)

    @property
    def attributes(self) -> Markup:
        """An address is made of hex digits or base64, so nothing here needs escaping."""
        return Markup(f'src="{self.src}" width="{self.width}" height="{self.height}"')


class Links:
    """For a page of the site. `root` leads from the page to the site's folder."""

    def __init__(self, store: Store, folder: Folder, root: str, include: Sequence[str]):
        self.include = include  # of logs, downloads and video
        self.store, self._folder, self.root = store, folder, root
        self._made: dict[str, Blob] = {}

    def prepare(self, evidence: Iterable[Blob | None]) -> None:
        """Look up the previews of many screenshots, and the outlines of many trees, in one query."""
        rows = self.store.rows(DERIVED, [json.dumps(list({blob.hash for blob in evidence if blob}))])
        self._made = {source: Blob(hash, media, (w, h), self.store) for source, hash, media, w, h in rows}

    def _derived(self, blob: Blob, kind: str) -> Blob | None:
        return self._made.get(blob.hash) or self.store.derived(blob.hash, kind)

    def page(self, address: str) -> str:
        return self.root + address

    def picture(self, image: Blob | None) -> Picture | None:
        if image is None or image.media_type not in EXTENSIONS or not all(image.size):
            return None
        return Picture(self._source(image), *image.size)

    def preview(self, screenshot: Blob | None) -> Picture | None:
        """The original stands in where a run was stopped before it made the preview."""
        return self.picture(screenshot and (self._derived(screenshot, "preview") or screenshot))

    def original(self, screenshot: Blob | None) -> str:
        """The address of the screenshot at full size, which is loaded only when someone enlarges it."""
        return picture.src if (picture := self.picture(screenshot)) else ""

    def file(self, blob: Blob) -> str:
        """The address of a video or a download. A browser never runs what it finds there."""
        return self._source(clean_blob(blob))

    def elements(self, tree: Blob | None) -> str:
        """A script and not JSON, because a page opened from disk cannot fetch."""
        if not (outlines := tree and self._derived(tree, "elements")):
            return ""
        path = f"media/{_name(outlines)}.js"
        self._folder.write_once(path, lambda: b"twinrunElements(%b)" % outlines.data)
        return self.root + path

    def _source(self, image: Blob) -> str:
        path = f"media/{_name(image)}.{EXTENSIONS.get(image.media_type, 'bin')}"
        self._folder.write_once(path, lambda: image.data)
        return self.root + path


class Embedded(Links):
    """For the single file. Its only pages are its findings; a link to any other is empty, and drawn as text."""

    def __init__(self, store: Store, findings: list[str], include: Sequence[str]):
        self.include = include
        self.store, self._made, self._room = store, {}, MOST_EMBEDDED
        self._anchors = {finding_page(finding): f"#{finding}" for finding in findings}

    def page(self, address: str) -> str:
        return self._anchors.get(address, "")

    def original(self, screenshot: Blob | None) -> str:
        """The worst findings come first, and get what room there is."""
        address = super().original(screenshot) if self._room > 0 else ""
        self._room -= len(address)
        return address if self._room >= 0 else ""

    def elements(self, tree: Blob | None) -> str:
        return ""

    def _source(self, image: Blob) -> str:
        return data_address(image.data, image.media_type)


def data_address(data: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _name(blob: Blob) -> str:
    return blob.hash.rpartition("-")[2][:20]
