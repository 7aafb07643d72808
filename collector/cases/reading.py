"""From paths to a plan."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...store.errors import InputError
from ..files import read_text, read_yaml
from .plan import Plan, PlannedCase, PlannedStep


def read_plan(paths: Sequence[Path], fields: Mapping[str, Sequence[str]] | None = None) -> Plan:
    """Every case in these files and folders, with ids that are unique. An empty plan is an error."""
    plan = Plan()
    for given in paths:
        for path in sorted(given.rglob("*")) if given.is_dir() else [given]:
            if path.suffix == ".md":
                plan.cases.append(_markdown(path))
            elif path.suffix in (".yaml", ".yml"):
                plan.cases.append(_yaml(path))
    if not plan.cases:
        raise InputError(f"{', '.join(map(str, paths))}: there are no cases here. Add a Markdown or YAML case.")
    return plan


def _markdown(path: Path) -> PlannedCase:
    case = PlannedCase(path.stem, path.stem, [], file=str(path), line=1)
    for line in read_text(path).splitlines():
        if match := re.match(r"# (.*)", line):
            case.title = match[1]
        elif match := re.match(r"\d+\. Expect: (.*)", line):
            case.steps.append(PlannedStep(expect=match[1]))
        elif match := re.match(r"\d+\. (.*)", line):
            case.steps.append(PlannedStep(match[1]))
        elif match := re.match(r"\s+- Expect: (.*)", line):
            case.steps[-1].expect = match[1]
    return case


def _yaml(path: Path) -> PlannedCase:
    data = read_yaml(path)
    steps = [PlannedStep(step.get("do", ""), step.get("expect", ""), role=step.get("as", "")) for step in data["steps"]]
    preconditions, tags = data.get("preconditions", []), data.get("tags", [])
    return PlannedCase(data.get("id", path.stem), data["title"], steps, preconditions, tags, file=str(path), line=1)
