"""Screenshots, trees and other bulky evidence, named by their content."""

import hashlib
from collections.abc import Callable
from typing import Protocol


def content_hash(data: bytes) -> str:
    return "sha256-" + hashlib.sha256(data).hexdigest()[:32]


class Shelf(Protocol):
    """Where a stored blob finds its bytes and what was made from it."""

    def read(self, hash: str) -> bytes: ...

    def derived(self, hash: str, kind: str) -> "Blob | None": ...


class Blob:
    """Bytes that are loaded only when needed, with the things made from them (a preview, OCR text)."""

    __slots__ = ("_data", "hash", "made", "media_type", "shelf", "size")

    def __init__(self, hash: str, media_type: str, size: tuple[int, int] = (0, 0), shelf: Shelf | None = None):
        self.hash = hash
        self.media_type = media_type
        self.size = size  # width and height, for images
        self.shelf = shelf
        self.made: dict[str, Blob] = {}
        self._data: bytes | None = None

    @classmethod
    def of(cls, data: bytes, media_type: str, size: tuple[int, int] = (0, 0)) -> "Blob":
        blob = cls(content_hash(data), media_type, size)
        blob._data = data
        return blob

    @property
    def data(self) -> bytes:
        if self._data is not None:
            return self._data
        assert self.shelf is not None
        return self.shelf.read(self.hash)

    def derive(self, kind: str, make: "Callable[[], Blob]") -> "Blob":
        """Make something from this blob once; it is stored with the blob and found again later."""
        if kind not in self.made:
            stored = self.shelf.derived(self.hash, kind) if self.shelf else None
            self.made[kind] = stored or make()
        return self.made[kind]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Blob) and other.hash == self.hash

    def __hash__(self) -> int:
        return hash(self.hash)

    def __repr__(self) -> str:
        return f"Blob({self.hash})"
