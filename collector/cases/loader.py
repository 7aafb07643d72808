"""From paths to a plan."""

import importlib
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...store.errors import InputError
from .drafting.drafts import Draft, Source
from .drafting.vocabulary import Vocabulary
from .learned import SUFFIX as LEARNED
from .learned import read_learned
from .plan import Plan, PlannedCase

OVERRIDES = ".twinrun.yaml"

# Each reader, its suffixes, and what it looks for. It is imported only for a file that needs it.
_READERS = {
    "markdown": (".md .markdown .txt", 'a heading with a list or a table of steps below it, as `1. Tap "Cart"`'),
    "documents": (".yaml .yml .json", "a `steps:` list, a list of cases that each have one, or a plain list of steps"),
    "sheets": (
        ".csv .tsv .xlsx .xlsm",
        "a header row with a column of steps (Steps, Action, …) and rows below it; "
        "other column names go under [fields] in the config",
    ),
    "gherkin": (".feature", "a Scenario with steps"),
    "mindmaps": (".xmind .mm", "a topic for each case, its steps below it, and expected results below those"),
    "exports": (".xml", "an export from TestRail, TestLink or Zephyr Scale; from other tools, export CSV"),
}
_BY_SUFFIX = {suffix: reader for reader, (suffixes, _) in _READERS.items() for suffix in suffixes.split()}
_SAVE_AS = dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "XLSX or CSV") | dict.fromkeys(
    (".doc", ".docx", ".odt"), "Markdown"
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
_DOCUMENTS = ("readme", "index", "notes", "changelog", "contributing", "license", "pack")


def read_plan(paths: Sequence[Path], fields: Mapping[str, Sequence[str]] | None = None) -> Plan:
    """Every case in these files and folders, with ids that are unique. An empty plan is an error."""
    plan, vocabulary = Plan(), Vocabulary(fields)
    files: dict[Path, tuple[Path, bool]] = {}
    for given in paths:
        if not given.exists():
            raise InputError(f"{given}: there is no such file or folder. Check the path, or start with `twinrun init`.")
        for path in _files_in(given, plan) if given.is_dir() else [given]:
            files.setdefault(path.resolve(), (path, path is given))
    for path, named in files.values():
        if not path.name.endswith((OVERRIDES, LEARNED)):
            _read_file(Source(path, vocabulary, _read_scenarios), plan, named=named)
    if not plan.cases:
        places = ", ".join(map(str, paths))
        problem = f"{places}: there are no cases here. Add a file that ends in {', '.join(_BY_SUFFIX)}."
        raise InputError("\n".join([problem, *plan.left_out[:10]]))
    _identify(plan)
    read_learned(plan.cases)
    if beside := _overrides(files, paths):
        from .formats.overrides import apply_overrides

        for path, suite, whole in beside:
            apply_overrides(
                Source(path, vocabulary, _read_scenarios), [c for c in plan.cases if Path(c.file) in suite], whole=whole
            )
    return plan


def _read_scenarios(draft: Draft) -> None:
    from .formats.gherkin import read_scenarios  # its parser is slow to import

    read_scenarios(draft)


def _files_in(folder: Path, plan: Plan) -> Iterator[Path]:
    """In the same order on every machine, since shards count on it."""

    def unreadable(error: OSError) -> None:
        raise error

    found, seen = [], set()
    for place, folders, names in os.walk(folder, onerror=unreadable, followlinks=True):
        seen.add(Path(place).resolve())
        for name in sorted(folders + names):
            path = Path(place, name)
            if name.startswith("_") and name != "__MACOSX":
                plan.left_out.append(f"{path}: its name starts with an underscore.")
            if (
                name.startswith((".", "_", "~$"))
                or name == "node_modules"
                or (name in folders and path.resolve() in seen)
            ):
                folders[:] = [other for other in folders if other != name]
            elif not path.is_dir() and path.suffix.lower() not in _PICTURES:
                found.append(path)
    yield from sorted(found, key=lambda path: [unicodedata.normalize("NFC", part) for part in path.parts])


def _read_file(source: Source, plan: Plan, *, named: bool) -> None:
    path, suffix = source.path, source.path.suffix.lower()
    if suffix in _SAVE_AS:
        raise source.error(0, f"{suffix} files cannot be read. Save it as {_SAVE_AS[suffix]}.")
    if suffix not in _BY_SUFFIX or (not path.is_file() and path.exists()):
        if named:
            raise source.error(0, f"this is not a case file. Those end in {', '.join(_BY_SUFFIX)}.")
        plan.left_out.append(f"{path}: not a kind of file that holds cases.")
        return
    reader = _BY_SUFFIX[suffix]
    importlib.import_module(f".formats.{reader}", __package__).read(source)
    if not source.plan.cases:
        problem = f"no case was found. Looked for {_READERS[reader][1]}."
        if named or not (path.stem.lower() in _DOCUMENTS or suffix in (".txt", ".json", ".xml")):
            fix = "" if named else " If it is not meant to hold cases, start its name with an underscore."
            raise InputError("\n".join([f"{path}:1: {problem}{fix}", *source.plan.left_out[:10]]))
        source.plan.left_out = [f"{path}: {problem}"]
    elif all(case.problem for case in source.plan.cases):
        raise InputError(source.plan.cases[0].problem)
    plan.cases += source.plan.cases
    plan.left_out += source.plan.left_out
    plan.doubts += source.plan.doubts


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold()))[:80].rstrip("-") or "case"


def _identify(plan: Plan) -> None:
    """A case without an id is known by its title. Cases that share one get their file's name or a number as well."""
    sharing: dict[str, list[PlannedCase]] = {}
    for case in plan.cases:
        case.id = case.id or _slug(case.title)
        sharing.setdefault(case.id.casefold(), []).append(case)
    taken = {id for id, cases in sharing.items() if len(cases) == 1}
    for cases in (cases for cases in sharing.values() if len(cases) > 1):
        id, files = cases[0].id, {case.file for case in cases}
        by_folder = len({Path(file).stem for file in files}) < len(files)
        counts: dict[str, int] = {}
        for case in cases:
            path = Path(case.file).absolute()
            stem = f"{path.parent.name} {path.stem}" if by_folder else path.stem
            case.id = base = f"{case.id}@{_slug(stem)}" if len(files) > 1 else case.id
            while case.id.casefold() in taken:
                counts[base] = counts.get(base, 1) + 1
                case.id = f"{base}~{counts[base]}"
            taken.add(case.id.casefold())
        others = ", ".join(f"{case.id} ({case.file}:{case.line})" for case in cases[:5]) + ", …" * (len(cases) > 5)
        plan.doubts.append(
            f"{cases[1].file}:{cases[1].line}: duplicate id “{id}”. The {len(cases)} cases run as {others}. "
            "Give each its own id, so that it keeps its history."
        )


def _overrides(files: Mapping[Path, tuple[Path, bool]], given: Sequence[Path]) -> list[tuple[Path, set[Path], bool]]:
    """Each file of overrides, with the case files that it is beside and whether all of those were read."""
    suites: dict[Path, set[Path]] = {}
    for resolved, (path, _) in files.items():
        for suite in (*reversed(resolved.parents[:-1]), resolved.with_suffix("")):
            if not path.name.endswith(OVERRIDES):
                suites.setdefault(suite, set()).add(path)
    found = []
    roots = [path.resolve() for path in given]
    for suite, members in suites.items():
        if (path := suite.with_name(suite.name + OVERRIDES)).is_file():
            whole = not suite.is_dir() or any(suite.is_relative_to(root) for root in roots)
            found.append((path, members, whole))
    for resolved, (path, _) in files.items():
        if path.name.endswith(OVERRIDES) and resolved not in {used for used, _, _ in found}:
            name = path.name.removesuffix(OVERRIDES)
            raise InputError(f"{path}: no case file or folder beside it is called {name}. Name it after its suite.")
    return found
