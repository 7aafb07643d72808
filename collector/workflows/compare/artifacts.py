"""Finding the artifacts in two files or folders, pairing them by name, and reading each into evidence."""

import io
import json
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from PIL import Image

from ....store.blobs import Blob
from ....store.errors import InputError
from ....store.records import Evidence, Observation
from ...config.files import read_bytes
from ...judges.documents import kind_of
from ...screens.elements import Unreadable
from ...screens.pixels.images import decoded, picture
from ...screens.readers.source import decode, is_page_source
from . import maestro

MAX_FILES = 100_000
HEAD = 65_536  # bytes that say what a file is
PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8", re.DOTALL)
BY_SUFFIX = {
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp"), "screenshot"),
    **dict.fromkeys((".xml", ".uix"), "tree"),
    **dict.fromkeys((".json", ".jsonl", ".ndjson", ".har"), "json"),
    **dict.fromkeys((".md", ".txt", ".log", ".html", ".mp4", ".mov", ".webm"), "aside"),
}
OUTPUTS = (".txt", ".html")
ORACLES = {"screenshot": "visual", "tree": "tree", "data": "data", "har": "data", "trace": "trace"}
LITTER = {"thumbs.db", "desktop.ini", "__macosx", "__pycache__"}
# `home.hierarchy.json` and `home-tree.xml` belong with `home.png`.
KIND_IN_NAME = re.compile(r"(?<=\w)[._-](hierarchy|tree|source|screenshot)$", re.IGNORECASE)


@dataclass
class ArtifactFolder:
    """One side's files by name. A name is a path without its extension."""

    path: Path
    files: dict[str, list[tuple[str, Path]]] = field(default_factory=dict)  # each with its kind
    flows: dict[str, maestro.Flow] = field(default_factory=dict)
    asides: list[Path] = field(default_factory=list)  # logs, notes and recordings
    from_maestro: bool = False


def kind_of_file(path: Path) -> str:
    """screenshot, tree, json, junit, aside, or file for any other. Content says more than the extension does."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD)
    except OSError:
        head = b""
    if PICTURE.match(head):
        return "screenshot"
    text, suffix = decode(head), path.suffix.lower()
    if re.match(r"\s*(<\?.*?\?>\s*)?<testsuite", text):
        return "junit"
    if suffix not in (".md", ".log", ".html") and is_page_source(text):
        return "tree"
    kind = BY_SUFFIX.get(suffix, "file")
    return "json" if suffix in (".txt", "") and re.match(r'\s*(\[\s*)*\{\s*"', text) else kind


def one_file(path: Path, name: str) -> ArtifactFolder:
    folder, kind = ArtifactFolder(path), kind_of_file(path)
    if kind == "junit":
        for result in maestro.junit_flows(path):
            maestro.add_flow(folder.flows, *result)
    elif flows := maestro.take_flows([path], path.parent)[0]:
        folder.flows = {name: next(iter(flows.values()))}
    else:
        folder.files[name] = [("file" if kind == "aside" else kind, path)]
    return folder


def scan(root: Path, leave_out: Sequence[Path]) -> ArtifactFolder:
    paths = _walk(root, {path.resolve() for path in leave_out})
    folder = ArtifactFolder(root, from_maestro=maestro.is_output(paths))
    if folder.from_maestro:
        folder.flows, paths = maestro.take_flows(maestro.latest_runs(paths, root), root)
    for path in paths:
        kind = kind_of_file(path)
        if kind == "junit":
            for result in maestro.junit_flows(path):  # after the lists of commands, which say more
                maestro.add_flow(folder.flows, *result)
        elif kind == "aside":
            folder.asides.append(path)
        else:
            folder.files.setdefault(_name(path.relative_to(root), kind, folder.from_maestro), []).append((kind, path))
    # A screenshot that a flow saved somewhere else is missing here, even if the other side lacks it too.
    present = {path.name.removesuffix(".png") for path in paths}
    for name in (name for flow in folder.flows.values() for name in flow.took):
        if present.isdisjoint((name, name.removesuffix(".png"))):
            folder.files.setdefault(name, []).append(("screenshot", root / f"{name}.png"))
    return folder


def _walk(root: Path, leave_out: set[Path]) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: the folder cannot be read ({error.strerror}). Check its permissions.")

    def wanted(parent: Path, name: str) -> bool:
        hidden = name.startswith(".") and name != ".maestro"
        return not hidden and name.lower() not in LITTER and parent / name not in leave_out

    found: list[Path] = []
    visited: set[Path] = set()
    for parent, folders, names in os.walk(root, onerror=refuse, followlinks=True):
        real = Path(parent).resolve()
        if real in visited:  # a link back to a folder above
            folders.clear()
            continue
        visited.add(real)
        folders[:] = sorted(name for name in folders if wanted(real, name))
        paths = (Path(parent, name) for name in sorted(names) if wanted(real, name))
        found += [path for path in paths if path.is_file() or not path.exists()]  # a broken link is a lost artifact
        if len(found) > MAX_FILES:
            raise InputError(f"{root}: there are over {MAX_FILES:,} files in it. Name the folder with the artifacts.")
    return found


def _name(inside: Path, kind: str, from_maestro: bool) -> str:
    folders = [part for part in inside.parts[:-1] if part.lower() not in maestro.KIND_FOLDERS]
    if from_maestro and (runs := [at for at, part in enumerate(folders) if maestro.RUN_FOLDER.match(part)]):
        folders = folders[runs[0] + 1 :]
    stem = inside.name if kind == "file" else inside.stem
    stem = KIND_IN_NAME.sub("", stem) if kind in ("screenshot", "tree") else stem
    return unicodedata.normalize("NFC", "/".join([*folders, stem]))


def line_up(left: ArtifactFolder, right: ArtifactFolder) -> None:
    """Rename what is the same artifact on both sides though the names differ."""
    if left.from_maestro or right.from_maestro:  # releases differ in the folders that they put a flow's files in
        taken = Counter[tuple[str, str]]()
        for folder in (left, right):
            taken |= Counter((_last(name), kind) for name, files in folder.files.items() for kind, _ in files)
        ambiguous = {name for (name, _), count in taken.items() if count > 1}
        for folder in (left, right):
            _rename(folder, {name: _last(name) for name in folder.files if _last(name) not in ambiguous})
        if len(left.flows) == len(right.flows) == 1 and "" in (*left.flows, *right.flows):
            name = max(*left.flows, *right.flows)
            left.flows, right.flows = ({name: next(iter(folder.flows.values()))} for folder in (left, right))
    elif left.files and right.files:
        _pair_outputs(left, right)
    _ignore_case(left, right)


def _ignore_case(left: ArtifactFolder, right: ArtifactFolder) -> None:
    """`Network.PNG` goes with `network.xml` and `network.png`, unless one side has that kind under both spellings."""
    taken = Counter[tuple[str, str]]()
    for folder in (left, right):
        taken |= Counter((name.casefold(), kind) for name, files in folder.files.items() for kind in dict(files))
    rivals = {name for (name, _), count in taken.items() if count > 1}
    spelt = {name.casefold(): name for name in (*right.files, *left.files) if name.casefold() not in rivals}
    for folder in (left, right):
        _rename(folder, {name: spelt.get(name.casefold(), name) for name in folder.files})


def _pair_outputs(left: ArtifactFolder, right: ArtifactFolder) -> None:
    """A text or a page that both sides have under one name is what they produced, and not somebody's note."""
    theirs = {path.relative_to(right.path) for path in right.asides}
    shared = theirs.intersection(path.relative_to(left.path) for path in left.asides if path.suffix.lower() in OUTPUTS)
    for folder in (left, right):
        folder.asides = [path for path in folder.asides if path.relative_to(folder.path) not in shared]
        for inside in shared:
            folder.files.setdefault(_name(inside, "file", False), []).append(("file", folder.path / inside))


def _last(name: str) -> str:
    return name.rpartition("/")[2]


def _rename(folder: ArtifactFolder, names: dict[str, str]) -> None:
    files, folder.files = folder.files, {}
    for name, found in files.items():
        folder.files.setdefault(names.get(name, name), []).extend(found)


def oracles_fed(folders: Sequence[ArtifactFolder], wanted: Sequence[str]) -> set[str]:
    """The wanted oracles that some file is for. JSON is read only until that is known."""
    files = [file for folder in folders for found in folder.files.values() for file in found]
    fed = {ORACLES.get(kind, "") for kind, _ in files}
    for path in (path for kind, path in files if kind == "json"):
        if not {"data", "trace"}.intersection(wanted) - fed:
            break
        fed.add(ORACLES[_read("json", path)[0]])
    return fed.intersection(wanted)


def read_pair(left: Sequence[tuple[str, Path]], right: Sequence[tuple[str, Path]]) -> tuple[Evidence, Evidence]:
    """What cannot be read is attached as its error, such as "tree error", so that its oracle is blocked."""
    sides = [[(*_read(kind, path), path) for kind, path in files] for files in (left, right)]
    for own, other in (sides, sides[::-1]):
        # A damaged trace or hierarchy looks like any other JSON, so its counterpart says what it is meant to be.
        unmatched = {kind for kind, _, _ in other if kind != "screenshot"} - {kind for kind, _, _ in own}
        if len(unmatched) == 1 and all(kind != "data" for kind, _, _ in other):
            own[:] = [(min(unmatched) if kind == "data" else kind, blob, path) for kind, blob, path in own]
    return _evidence(sides[0]), _evidence(sides[1])


def _read(kind: str, path: Path) -> tuple[str, Blob | str]:
    try:
        data = read_bytes(path)
        if not data.strip():
            raise Unreadable("the file is empty")
        if kind == "screenshot":
            return kind, _whole_picture(data)
    except (InputError, Unreadable) as error:
        return "data" if kind == "json" else kind, str(error) if isinstance(error, InputError) else f"{path}: {error}"
    if kind == "json":
        blob = Blob.of(data, "application/json")
        return kind_of(blob), blob
    markup = "application/xml" if b"<" in data[:200] else "application/json"
    return kind, Blob.of(data, markup if kind == "tree" else "application/octet-stream")


def _whole_picture(data: bytes) -> Blob:
    """A PNG's checksums show that it is whole, at a fraction of the cost of decoding it."""
    blob = picture(data)
    if blob.media_type != "image/png":
        decoded(blob)
        return blob
    try:
        Image.open(io.BytesIO(data)).verify()
    except (OSError, SyntaxError, ValueError) as error:
        raise Unreadable(f"the picture is damaged: {error}") from None
    return blob


def _evidence(found: Sequence[tuple[str, Blob | str, Path]]) -> Evidence:
    blobs: dict[str, Blob] = {}
    for kind in dict.fromkeys(kind for kind, _, _ in found):
        rivals = {blob: path for other, blob, path in found if other == kind}
        [read, *others] = rivals
        if others:
            read = f"{' and '.join(map(str, rivals.values()))} have the same name, so one cannot be chosen"
        if isinstance(read, str):
            blobs[f"{kind} error"] = Blob.of(read.encode(errors="replace"), "text/plain")
        else:
            blobs[kind] = read
    tree, screenshot = blobs.pop("tree", None), blobs.pop("screenshot", None)
    return Evidence(observations=[Observation(tree, screenshot)] if tree or screenshot else [], attachments=blobs)


def flow_evidence(flow: maestro.Flow | None) -> Evidence:
    if flow is None:
        return Evidence()
    result = Blob.of(json.dumps({"status": flow.status, "message": flow.message}).encode(), "application/json")
    screenshot = _read("screenshot", flow.screenshot)[1] if flow.screenshot else ""
    tree = Blob.of(flow.hierarchy, "application/json") if flow.hierarchy else None
    seen = Observation(tree, screenshot if isinstance(screenshot, Blob) else None)
    return Evidence(observations=[seen] if seen.tree or seen.screenshot else [], attachments={"flow": result})
