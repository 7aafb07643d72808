"""`NAME.twinrun.yaml`, beside the file or folder NAME: what twinrun needs that the team's suite does not say."""

from collections.abc import Sequence
from difflib import get_close_matches

from ...config.yaml_files import Mapping, Node, load
from ..drafting.drafts import Draft, Source, brief
from ..drafting.script import sides_in
from ..plan import PlannedCase, PlannedStep
from .entries import reword


def apply_overrides(source: Source, cases: Sequence[PlannedCase], *, whole: bool) -> None:
    """`whole` says that these are all the suite's cases, so that an id that is not among them is a mistake."""
    by_id = {case.id.casefold(): case for case in cases}
    for document in filter(None, load(source.path, None, source.bounded)):
        if not isinstance(document, Mapping):
            raise source.error(1, "each entry is a case's id and what to change, as `TC-12: manual`.")
        for id, changes in document.items():
            line = document.line_of(id)
            if case := by_id.get(id.casefold()):
                _change_case(
                    case, changes if isinstance(changes, Mapping) else Mapping({"mark": changes}, line), source
                )
            elif whole:
                close = get_close_matches(id.casefold(), by_id, 1)
                fix = f"Did you mean {by_id[close[0]].id}?" if close else "`twinrun plan` shows the ids."
                raise source.error(line, f"no case has the id {brief(id)}. {fix}")


def _words(value: Node, source: Source, line: int) -> str:
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) and item for item in items):
        raise source.error(line, "this needs a text, or a list of them.")
    return ", ".join(map(str, items))


def _change_case(case: PlannedCase, changes: Mapping, source: Source) -> None:
    for key, value in changes.items():
        line = changes.line_of(key)
        if key in ("mark", "tags", "only"):
            draft = Draft(source, line)
            draft.set(key, _words(value, source, line))
            case.mark, case.tags = draft.case.mark or case.mark, case.tags + draft.case.tags
            for step in case.steps:
                step.only = draft.only or step.only
        elif key == "steps" and isinstance(value, Mapping):
            for number, change in value.items():
                line = value.line_of(number)
                if not (number.isdecimal() and len(number) < 6 and 1 <= int(number) <= len(case.steps)):
                    raise source.error(line, f"{case.id} has no step {number}. Its steps are 1 to {len(case.steps)}.")
                _change_step(case.steps[int(number) - 1], change, source, line)
        elif key != "reason":
            raise source.error(
                line, f"`{key}` cannot be used here. Write mark, reason, tags, only, or steps by number."
            )


def _change_step(step: PlannedStep, change: Node, source: Source, line: int) -> None:
    if not isinstance(change, Mapping):
        raise source.error(line, "say what to change, as `only: android`, `ios: Swipe right` or `expect: …`.")
    for key, value in change.items():
        if key == "only":
            step.only = sides_in(_words(value, source, line))
        elif key in ("do", "expect", "as"):
            setattr(step, "role" if key == "as" else key, _words(value, source, line))
        elif isinstance(value, Mapping) or source.vocabulary(key).platform:
            name = source.vocabulary(key)
            reword(step, name.platform or key.lower(), name.field or "do", value, source, line)
        else:
            raise source.error(line, f"`{key}` cannot be used here. Write only, do, expect, as, or a platform.")
