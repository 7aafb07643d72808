"""Sorts the lines below a case's title into its fields and its script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from .drafts import Draft, brief, is_gherkin
from .script import STEP_FIELDS
from .vocabulary import Name, Vocabulary
from .wording import Label, Line, acts, checks, label_of


@dataclass
class Part:
    label: Label
    head: Line
    lines: list[Line] = field(default_factory=list)

    @property
    def is_script(self) -> bool:
        return self.label.name.field == "steps"

    @property
    def text(self) -> str:
        lines = ("\n" * line.gap + " " * line.indent + line.written for line in self.lines)
        return "\n".join([self.label.rest, *lines]).strip("\n")


def _unlabelled(field: str, head: Line) -> Part:
    return Part(Label(Name(field), "", ""), head)


def parts_of(lines: Sequence[Line], vocabulary: Vocabulary, *, stepped: bool = False) -> list[Part]:
    """`stepped` says that the steps are elsewhere, such as in a table, so that a list here is not them."""
    labels = [label_of(line, vocabulary) for line in lines]
    stepped = stepped or any(is_step_label(label) for label in labels)
    parts = [_unlabelled("notes", Line(""))]
    script: Part | None = None
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        part = parts[-1]
        kind = label.name.field if label else ""
        if label and kind not in STEP_FIELDS and (not part.is_script or _ends_script(part, line, label)):
            if part.label.name.field != "variables" or not (
                line.marker == "-" and line.indent >= part.head.indent + bool(part.head.marker == "-")
            ):
                parts.append(Part(label, line))
                continue
        if part.is_script:
            part.lines.append(line)
        elif label and kind in ("data", "as", "only") and script is None and not line.numbered:
            parts.append(Part(label, line))
        elif (
            kind in STEP_FIELDS
            and (script or kind != "result")
            and not (label and label.name.platform and part.label.written and not line.numbered)
        ):
            if kind == "expect" and script is None and not stepped and (moved := _last_list(part)):
                parts.append(script := _unlabelled("steps", moved[0]))
                script.lines += moved
            else:
                parts.append(script := _unlabelled("steps", line))
            script.lines.append(line)
        elif _resumes(script, part, line) if script else not stepped and _begins(part, lines, at):
            parts.append(script := _unlabelled("steps", line))
            script.lines.append(line)
        elif part.label.rest and (line.gap or part.label.name.field not in ("preconditions", "variables", "data")):
            parts.append(_unlabelled("notes", line))
            parts[-1].lines.append(line)
        else:
            part.lines.append(line)
    return parts


def is_step_label(label: Label | None) -> bool:
    return label is not None and label.name.field in ("steps", "do") and not label.name.platform


def _ends_script(script: Part, line: Line, label: Label) -> bool:
    """`Status: Paid` in an expected result is what the screen should say, and not the case's own status."""
    kind = label.name.field
    if line.marker == "#":
        return True
    if line.numbered or kind in ("number", "depends"):
        return False
    if label.written.lower() in ("note", "notes", "comment", "actual", "actual result"):
        return True
    if (
        label.written.lower() == "status"
        and not line.marker
        and re.match(r"\W*(?:pass\b|fail\b|not )", label.rest.lower())
    ):
        return True
    if line.indent > script.head.indent or (line.marker and line.marker != script.head.marker):
        return False
    if kind in ("preconditions", "after", "tags", "mark", "variables") or label.written.lower() == "priority":
        return label.written.lower() not in ("given", "background", "label")
    return (
        label.bold
        and (line.gap or not line.marker or kind != "title")
        and bool(script.lines[-1].text.rstrip("*_")[-1:] != ":")
    )


def _begins(part: Part, lines: Sequence[Line], at: int) -> bool:
    """Whether the steps begin here, in a case that does not label them."""
    line = lines[at]
    if line.text.lstrip("*").lower().startswith(("given", "when")):
        if is_gherkin("\n".join(later.text.replace("*", "") for later in lines[at : at + 200])):
            return True
    if not line.marker or line.marker == "#":
        return False
    if part.label.name.field in ("preconditions", "variables", "data", "after") and not part.label.rest:
        own = [earlier for earlier in part.lines[:1] if earlier.marker]
        if not own:
            return bool(part.lines) and line.numbered and not part.lines[-1].text.endswith(":")
        return line.numbered and line.indent <= own[0].indent and (not own[0].numbered or line.marker == "1")
    if line.numbered:
        return True
    ahead = lines[at : at + 50]
    return (acts(line.text) or checks(line.text)) and not any(x.numbered and x.indent <= line.indent for x in ahead)


def _resumes(script: Part, part: Part, line: Line) -> bool:
    """Whether the steps go on after a note among them."""
    if not line.marker or part.head.marker == "#":
        return False
    if part.label.rest:
        return line.indent <= part.head.indent
    return line.numbered and line.marker != "1" and not any(earlier.numbered for earlier in part.lines[:1])


def _last_list(part: Part) -> list[Line]:
    """Takes the list, or else the last paragraph, that an expected result follows: it was the steps."""
    if part.label.name.field != "notes" or part.label.written.lower().startswith("note") or not part.lines:
        return []
    start = next((at for at, line in enumerate(part.lines) if line.marker), None)
    if start is None:
        start = max((at for at, line in enumerate(part.lines) if line.gap), default=0)
    moved, part.lines = part.lines[start:], part.lines[:start]
    return moved


def fill(draft: Draft, parts: Sequence[Part]) -> list[Line]:
    """Give the draft its fields. What comes back is its script."""
    script = []
    for part in parts:
        if part.is_script:
            script += part.lines
            continue
        kind = part.label.name.field
        if kind == "title" and (part.label.name.rank > 7 or part.lines[1:]):  # "Summary", below a real title
            kind = "notes" if draft.case.title else kind
        action = next((line for line in part.lines if line.numbered and acts(line.text)), None)
        if action and kind not in ("preconditions", "after"):
            draft.source.leave_out(action.place, f"the list from {brief(action.text)} on is not among the steps.")
        draft.set(kind, part.text, part.label.written)
    return script
