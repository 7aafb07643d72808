"""What is kept of a downloaded file. The store takes secrets out of text, but cannot see into anything packed."""

import hashlib
import io
import json
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from ...store.blobs import Blob
from ...store.records import FINGERPRINT
from ...store.secrecy.documents import clean_blob

LARGEST = 20_000_000  # bytes, unpacked too
BINARY = "application/octet-stream"


def take(file: Path, *, secrets: bool) -> Blob:
    """The file, which is then deleted. Only its fingerprint, if it is too large or could hide one of the `secrets`."""
    size = file.stat().st_size
    kept = _cleaned(file.read_bytes(), secrets=secrets) if size <= LARGEST else None
    if kept is None:
        with file.open("rb") as opened:
            digest = hashlib.file_digest(opened, "sha256").hexdigest()
        kept = Blob.of(f"Not kept: {size:,} bytes with SHA-256 {digest}\n".encode(), FINGERPRINT)
    file.unlink()
    return kept


def _cleaned(data: bytes, *, secrets: bool) -> Blob | None:
    if _is_text(data):
        return clean_blob(Blob.of(data, "text/plain"))
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            fits = sum(member.file_size for member in archive.infolist()) <= LARGEST
            members = {name: archive.read(name) for name in archive.namelist()} if secrets and fits else {}
    except (BadZipFile, RuntimeError, OSError, ValueError, EOFError, zlib.error):
        return None if secrets or data.startswith(b"PK") else Blob.of(data, BINARY)
    if not secrets:
        return Blob.of(data, BINARY)
    if not fits or not all(map(_is_text, members.values())):
        return None
    with ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(ZipInfo(name), clean_blob(Blob.of(content, "text/plain")).data, ZIP_DEFLATED)
    return Blob.of(packed.getvalue(), BINARY)


def _is_text(data: bytes) -> bool:
    text = data[:8192].decode(json.detect_encoding(data), errors="replace")
    return "\0" not in text and not text.startswith("%PDF")
