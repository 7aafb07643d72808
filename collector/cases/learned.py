"""`NAME.learned.yaml`, beside the case file NAME: the plain phrases that the model found for its prose steps.

They are kept under a step's own words, so a step that is reworded no longer has any.
"""

from collections.abc import Iterable
from pathlib import Path

from ...store.errors import InputError
from .plan import PlannedCase

SUFFIX = ".learned.yaml"
HEADING = "# What Claude did for prose steps, by case, step and side. Review it, and commit it beside the cases.\n"

Learned = dict[str, dict[str, dict[str, str]]]  # by case id, then a step's words, then side


def _beside(case: PlannedCase) -> Path:
    return Path(case.file).with_name(Path(case.file).name + SUFFIX)


def _read(path: Path) -> Learned:
    if not path.is_file():
        return {}
    from pydantic import TypeAdapter, ValidationError

    from ..config.yaml_files import read_yaml

    try:
        return TypeAdapter(Learned).validate_python(read_yaml(path) or {})
    except ValidationError:
        form = "Below each case's id come its steps' words, and below those `SIDE: phrase`."
        raise InputError(f"{path}: this is not a file of learned steps. {form}") from None


def read_learned(cases: Iterable[PlannedCase]) -> None:
    files: dict[str, Learned] = {}
    for case in cases:
        if case.file not in files:
            files[case.file] = _read(_beside(case))
        case.learned = files[case.file].get(case.id, {})


def write_learned(cases: Iterable[PlannedCase], found: Learned) -> list[Path]:
    """Gives the files that changed. A phrase that is there already may have been edited, so it stays."""
    import yaml

    files: dict[Path, Learned] = {}
    for case in (case for case in cases if found.get(case.id)):
        path = _beside(case)
        own = files.setdefault(path, _read(path)).setdefault(case.id, {})
        for words, sides in found[case.id].items():
            own[words] = dict(sorted(sides.items())) | own.get(words, {})
    changed = [path for path, learned in files.items() if learned != _read(path)]
    for path in changed:
        text = yaml.safe_dump(files[path], allow_unicode=True, sort_keys=False, width=1000)
        path.write_text(HEADING + text, encoding="utf-8")
    return changed
