"""Which files a run depends on, and which cases a change to them touches."""

import shlex
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ...store.errors import InputError
from ..cases.loader import OVERRIDES, read_plan
from ..config.settings import Config

SCRIPTS = (".py", ".js", ".mjs", ".cjs", ".ts", ".mts", ".rb", ".php", ".swift", ".kt", ".kts", ".java", ".go", ".dart")


def case_paths(config: Config, named: Sequence[Path]) -> list[Path]:
    return list(named) or [config.folder / path for path in config.cases]


def run_inputs(config: Config, named: Sequence[Path]) -> Iterator[Path]:
    """The cases with their overrides, the pack, each side's build, and the golden fixtures with their port."""
    for path in case_paths(config, named):
        yield path
        if (overrides := path.resolve().with_name(path.resolve().stem + OVERRIDES)).exists():
            yield overrides
    yield config.folder / (config.pack or "packs")
    for side in config.sides.values():
        for build in (side.capabilities.get("appium:app"), side.capabilities.get("app"), side.url):
            if isinstance(build, str) and build.startswith("file:"):
                yield Path(url2pathname(urlsplit(build).path))
            elif isinstance(build, str) and build and not urlsplit(build).scheme[1:]:  # `C:` is a drive
                yield config.folder / build
    if config.golden and "golden" in config.oracles:
        yield config.folder / config.golden.fixtures
        yield from command_inputs(config.golden.against, config.folder)


def command_inputs(command: str, folder: Path) -> Iterator[Path]:
    """The files that a command names, and beside a script the others of its kind, which it may import."""
    with suppress(ValueError, OSError):
        words = shlex.split(command)
        for before, word in zip(["", *words], words, strict=False):
            if not before.endswith(">") and (path := folder / word).is_file():
                yield from path.parent.glob(f"*{path.suffix}") if path.suffix in SCRIPTS else [path]


def changed_cases(config: Config, named: Sequence[Path], changed: Collection[Path]) -> list[Path]:
    """The changed case files, or none when the change may touch any case."""
    try:
        plan = read_plan(case_paths(config, named), config.fields)
        files = {Path(case.file).resolve(): Path(case.file) for case in plan.cases}
        if not changed or any(path.resolve() not in files for path in changed):
            return []
        chosen = sorted(files[path.resolve()] for path in changed)
        # Cases that share a title have other ids when they are read apart, and would lose their history.
        ids = {case.id for case in plan.cases}
        return chosen if all(case.id in ids for case in read_plan(chosen, config.fields).cases) else []
    except InputError:  # the whole run will say what is wrong
        return []
