"""Finding and reading spec files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...store.errors import InputError
from ..config.files import read_bytes
from ..config.validation import validated
from ..config.yaml_files import read_yaml
from .form import Spec

MOST_BYTES = 1_000_000


def read_specs(paths: Sequence[Path]) -> list[tuple[Path, Spec]]:
    """Every spec in these files and folders. A file holds one, or a list of them."""
    files: dict[Path, Path] = {}
    for path in paths:
        inside = sorted(file for file in path.rglob("*") if file.suffix.lower() in (".yaml", ".yml"))
        if path.is_dir() and not (inside := [file for file in inside if not file.name.startswith(".")]):
            raise InputError(f"{path}: there is no spec in this folder. A spec is a .yaml file.")
        files |= {file.resolve(): file for file in inside or [path]}
    found: dict[str, tuple[Path, Spec]] = {}
    for file in files.values():
        for spec in _read_file(file):
            if spec.key in found:
                raise InputError(f"{file}: “{spec.title}” is also in {found[spec.key][0]}. Give one of them an `id`.")
            found[spec.key] = file, spec
    return list(found.values())


def _read_file(path: Path) -> list[Spec]:
    read_bytes(path, MOST_BYTES)
    data = read_yaml(path)
    _refuse_runaway_aliases(data, path)
    entries = data if isinstance(data, list) and data else [data]
    if not all(isinstance(entry, dict) for entry in entries):
        raise InputError(f"{path}: this is not a spec. One has a `title` and `checks`, and usually `for_each`.")
    return [validated(Spec, entry, path) for entry in entries]


def _refuse_runaway_aliases(data: Any, path: Path) -> None:
    """A few YAML aliases can stand for billions of values."""
    waiting, size = [data], 0
    while waiting:
        value = waiting.pop()
        size += len(value or "") + 1
        if size > 2 * MOST_BYTES:
            raise InputError(f"{path}: its aliases expand past the limit of {2 * MOST_BYTES // 1_000_000} MB.")
        waiting += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
