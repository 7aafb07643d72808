"""The output folder, written a part at a time.

A manifest says which files each part made, and from what (its stamp). A part is made again when its stamp differs
or one of its files has gone or been touched. Only files that the manifest lists are ever deleted.
"""

import json
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..store.errors import InputError

MANIFEST = ".twinrun-site.json"
SIGNATURE = b'<meta name="generator" content="twinrun">'
SUBFOLDERS = ("apps", "assets", "cases", "findings", "media", "runs")
OURS = re.compile(rf"index\.html|({'|'.join(SUBFOLDERS)})/[a-z0-9-]+\.[a-z]+")


def refuse_foreign(out: Path) -> None:
    """Someone else's home page is not ours to replace."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: this is a file, and the report needs a folder. Name another with --out.")
    home = out / "index.html"
    if home.exists() and not (out / MANIFEST).exists() and (text := home.read_bytes()) and SIGNATURE not in text:
        raise InputError(
            f"{home}: twinrun did not write this, and will not replace it. Name another folder with --out."
        )


class Folder:
    def __init__(self, out: Path):
        refuse_foreign(out)
        for name in SUBFOLDERS:
            (out / name).mkdir(parents=True, exist_ok=True)
        self.out, self.written = out, 0
        self.sizes: dict[str, int] = {}
        self._prefix = f"{out}{os.sep}"  # pathlib would be a third of the time of a small build
        self._parts: dict[str, dict[str, Any]] = {}
        self._making: set[str] = set()
        try:
            self._built = (out / MANIFEST).stat().st_mtime_ns
            manifest = json.loads((out / MANIFEST).read_bytes())
            self._old_parts = {name: (part["stamp"], list(part["files"])) for name, part in manifest["parts"].items()}
            self._old_sizes = {path: int(size) for path, size in manifest["sizes"].items() if OURS.fullmatch(path)}
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            self._built, self._old_parts, self._old_sizes = 0, {}, {}

    def part(self, name: str, stamp: str | None, make: Callable[[], object]) -> None:
        """A part with no stamp is made every time."""
        old_stamp, files = self._old_parts.get(name, (None, []))
        if stamp is None or stamp != old_stamp or not all(map(self._keep, files)):
            self._making = set()
            make()
            files = sorted(self._making)
        self._parts[name] = {"stamp": stamp, "files": files}

    def write(self, path: str, data: bytes) -> None:
        self._making.add(path)
        if not (self._keep(path) and (self.out / path).read_bytes() == data):
            self._save(path, data)

    def write_once(self, path: str, data: Callable[[], bytes]) -> None:
        """For a file that is named after its content."""
        self._making.add(path)
        if not self._keep(path):
            self._save(path, data())

    def finish(self) -> None:
        wanted = {path for part in self._parts.values() for path in part["files"]}
        for path in self._old_sizes.keys() - wanted:
            with suppress(FileNotFoundError):
                if (self.out / path).stat().st_size == self._old_sizes[path]:  # else someone has made it theirs
                    (self.out / path).unlink()
        self.sizes = {path: self.sizes[path] for path in sorted(wanted)}
        draft = self.out / f"{MANIFEST}.{os.getpid()}"
        draft.write_text(json.dumps({"parts": self._parts, "sizes": self.sizes}, separators=(",", ":")))
        draft.replace(self.out / MANIFEST)

    def _keep(self, path: str) -> bool:
        """Whether the file is there as a build left it."""
        if path not in self.sizes and path in self._old_sizes:
            with suppress(OSError):
                found = os.stat(self._prefix + path)  # noqa: PTH116
                if found.st_size == self._old_sizes[path] and found.st_mtime_ns <= self._built:
                    self.sizes[path] = found.st_size
        return path in self.sizes

    def _save(self, path: str, data: bytes) -> None:
        with open(self._prefix + path, "wb") as file:  # noqa: PTH123
            file.write(data)
        self.sizes[path] = len(data)
        self.written += 1
