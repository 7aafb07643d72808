"""Maestro's output folders. Each release puts things somewhere else, so files are known by name and content."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lxml import etree

from ....store.errors import InputError
from ...config.files import read_bytes, read_text

RUN_FOLDER = re.compile(r"\d{4}-\d\d-\d\d_\d{6}")
# They say what kind a file is, and are no part of its name.
KIND_FOLDERS = {".maestro", "screenshots", "takescreenshot", "screen-hierarchy", "hierarchy", "hierarchies", "trees"}
COMMANDS = re.compile(r"commands(?:-.*?\((.*)\)|-(.*))?\.json", re.IGNORECASE)
AUTOMATIC = re.compile(r"screenshot-(?:shard-\d+-)?(\W+)-\d+-\((.*)\)\.png")
STEP = re.compile(r"step-(\d+)\b.*")
BY_PRODUCTS = re.compile(r"manifest\.json|ai-.*\.json|(.*/)?(logs|ai-analysis|startRecording)/.*")


@dataclass
class Flow:
    status: str  # passed, failed or unknown
    message: str = ""
    hierarchy: bytes | None = None  # at the failure
    screenshot: Path | None = None
    step: int | None = None  # the one that failed
    took: list[str] = field(default_factory=list)  # the names of the screenshots that it says it saved


def is_output(files: Sequence[Path]) -> bool:
    return any(
        path.name == "maestro.log"
        or AUTOMATIC.fullmatch(path.name)
        or {".maestro", "takeScreenshot", "screen-hierarchy"} & set(path.parts[-4:-1])
        or _is_commands(path)
        for path in files
    )


def _is_commands(path: Path) -> bool:
    """`commands.json` may as well be an app's own data."""
    if not (named := COMMANDS.fullmatch(path.name)):
        return False
    try:
        return (
            named[1] is not None or re.match(r'\s*\[\s*\{\s*"(command|metadata)"\s*:\s*\{', read_text(path)) is not None
        )
    except InputError:
        return True


def latest_runs(files: Sequence[Path], root: Path) -> list[Path]:
    """Without runs whose flows were run again later: an old screenshot must not stand in for a missing one."""
    runs: dict[str, list[Path]] = {}
    for path in files:
        runs.setdefault(next(filter(RUN_FOLDER.match, path.relative_to(root).parts[:-1]), ""), []).append(path)
    kept, seen = runs.pop("", []), set[str]()
    for age, run in enumerate(sorted(runs, reverse=True)):
        flows = {_name_of_commands(path, root) for path in runs[run] if _is_commands(path)}
        if age == 0 or (flows and seen and seen.isdisjoint(flows)):
            kept += runs[run]
        seen |= flows
    return kept


def _name_of_commands(path: Path, root: Path) -> str:
    named = next(filter(None, COMMANDS.findall(path.name)[0]), "")
    return _flow_name(named or (path.parent.name if path.parent != root else ""))


def take_flows(files: Sequence[Path], root: Path) -> tuple[dict[str, Flow], list[Path]]:
    """The flows' results by name, and the files that remain to be compared."""
    flows: dict[str, Flow] = {}
    taken = {path for path in files if BY_PRODUCTS.fullmatch(path.name) or BY_PRODUCTS.fullmatch(_inside(path, root))}
    for path in filter(_is_commands, files):
        add_flow(flows, _name_of_commands(path, root), flow := _from_commands(path))
        taken.add(path)
        for other in files if flow.step else ():
            if path.parent in other.parents and (step := STEP.fullmatch(other.name)) and int(step[1]) == flow.step:
                taken.add(other)
                if other.suffix == ".png":
                    flow.screenshot = other
                else:
                    flow.hierarchy = read_bytes(other)
    for path in files:
        if automatic := AUTOMATIC.fullmatch(path.name):
            taken.add(path)
            if "❌" in automatic[1]:
                failed = Flow("unknown", "it left a failure's screenshot and no list of commands")
                flows.setdefault(_flow_name(automatic[2]), failed).screenshot = path
    return flows, [path for path in files if path not in taken]


def add_flow(flows: dict[str, Flow], name: str, flow: Flow) -> None:
    """The first result of a name stands, unless it is a pass and this is not: shards each give their own."""
    if name not in flows or flows[name].status == "passed" != flow.status:
        flows[name] = flow


def _inside(path: Path, root: Path) -> str:
    return path.relative_to(root).as_posix()


def _flow_name(name: str) -> str:
    return re.sub(r"\.ya?ml$", "", name)


def _from_commands(path: Path) -> Flow:
    try:
        entries = json.loads(read_text(path))
        listed, took = [entry["metadata"] for entry in entries], _screenshots(entries)
        listed.sort(key=lambda entry: (entry.get("sequenceNumber", 0), entry.get("timestamp") or 0))
        statuses = {entry.get("status") for entry in listed}
        # A failure inside `retry` is followed by more commands, and a later success takes its place.
        outermost = min((entry.get("depth", 0) for entry in listed), default=0)
        if any(entry.get("status") == "FAILED" and entry.get("depth", 0) == outermost for entry in listed):
            return _failure([entry for entry in listed if entry.get("status") == "FAILED"][-1])
    except (InputError, ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        return Flow("unknown", f"{path.name} is not a list of Maestro's commands ({error})")
    if "COMPLETED" not in statuses or statuses - {"COMPLETED", "SKIPPED", "WARNED", "FAILED"}:
        return Flow("unknown", "the flow did not run to its end")
    return Flow("passed", took=took)


def _screenshots(entries: Sequence[dict[str, Any]]) -> list[str]:
    done = [entry for entry in entries if entry["metadata"].get("status") == "COMPLETED"]
    commands = [entry["metadata"].get("evaluatedCommand") or entry.get("command") or {} for entry in done]
    paths = [str(shot["path"]) for command in commands if (shot := command.get("takeScreenshotCommand"))]
    return [re.split(r"[/\\]", path)[-1] for path in paths if "${" not in path]


def _failure(entry: dict[str, Any]) -> Flow:
    error = entry.get("error") or {}
    tree = json.dumps(error["hierarchyRoot"]).encode() if error.get("hierarchyRoot") else None
    step = entry["sequenceNumber"] + 1 if "sequenceNumber" in entry else None
    return Flow("failed", str(error.get("message") or "Maestro gave no reason"), tree, step=step)


def junit_flows(path: Path) -> Iterator[tuple[str, Flow]]:
    try:
        cases = list(etree.fromstring(read_bytes(path), etree.XMLParser(resolve_entities=False)).iter("testcase"))
    except (etree.XMLSyntaxError, InputError) as error:
        yield path.stem, Flow("unknown", f"{path.name} is cut off or malformed ({error})")
        return
    if not cases:
        yield path.stem, Flow("unknown", f"{path.name} lists no flow")
    for case in cases:
        name, status = _flow_name(case.get("name") or case.get("id") or path.stem), case.get("status", "SUCCESS")
        if (fault := next(case.iter("failure", "error"), None)) is not None:
            yield name, Flow("failed", (fault.text or "").strip() or fault.get("message") or "Maestro gave no reason")
        elif case.find("skipped") is not None or status.upper() not in ("SUCCESS", "WARNING", "PASSED"):
            yield name, Flow("unknown", "the flow did not run to its end")
        else:
            yield name, Flow("passed")
