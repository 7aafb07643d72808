"""Zip files and XML, read within limits and with no entity expanded."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import TYPE_CHECKING

from ...config.files import read_bytes
from ...config.yaml_files import MOST_BYTES, MOST_VALUES
from ..drafting.drafts import Source

if TYPE_CHECKING:
    from lxml import etree

MOST_UNPACKED = 300_000_000
_ENTITIES = "its XML defines entities, which are never expanded. Save or export it again."


class Archive:
    def __init__(self, source: Source, file: zipfile.ZipFile):
        self.source, self.file, self.names = source, file, file.namelist()

    def xml_bytes(self, name: str) -> bytes:
        return _without_entities(self.source, self.file.read(name))


@contextmanager
def opened(source: Source, kind: str) -> Iterator[Archive]:
    try:
        with zipfile.ZipFile(BytesIO(read_bytes(source.path, MOST_BYTES))) as file:
            if sum(member.file_size for member in file.infolist()) > MOST_UNPACKED:
                raise source.error(0, f"unpacked, it is over the limit of {MOST_UNPACKED // 10**6} MB. Split it.")
            yield Archive(source, file)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise source.error(0, f"this is not {kind}, or it is damaged or has a password. Save it again.") from None


def _without_entities(source: Source, data: bytes) -> bytes:
    if b"<!ENTITY" in data.replace(b"\0", b""):
        raise source.error(0, _ENTITIES)
    return data


def xml_of(source: Source, data: bytes) -> "etree._Element":
    from lxml import etree

    within_limit(source, data.count(b"<") - data.count(b"</"))
    data = _without_entities(source, data).lstrip().replace(b"&nbsp;", b"&#160;")  # FreeMind writes it undeclared
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True))
    except etree.XMLSyntaxError as error:
        raise source.error(error.lineno or 0, f"this is not valid XML ({error.msg}). Export it again.") from None
    # In some encodings the bytes do not show a definition.
    if (dtd := root.getroottree().docinfo.internalDTD) and dtd.entities():  # type: ignore[union-attr]
        raise source.error(0, _ENTITIES)
    return root


def within_limit(source: Source, values: int) -> None:
    """Asked before parsing, since a parsed value takes many times the room of its text."""
    if values > MOST_VALUES:
        raise source.error(0, f"it is over the limit of {MOST_VALUES:,} values. Split it.")


def line_in(element: "etree._Element") -> int:
    return int(getattr(element, "sourceline", None) or 0)
