"""Sorts the lines below a case's title into its fields and its script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .drafts import Draft, brief, is_gherkin
from .lines import Label, Line, acts, checks, is_gesture, label_of, parted
from .script import STEP_FIELDS
from .vocabulary import Name, Vocabulary

# After the steps, it asks for a check however it is introduced.
_ONE_MORE_CHECK = re.compile(
    r"(?:\W*(?:note|finally|lastly|also|then|and|please)\b\W*)+(?:verify|check|confirm|assert) that (.+)", re.IGNORECASE
)


@dataclass
class SectionPart:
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


def _unlabelled(field: str, head: Line) -> SectionPart:
    return SectionPart(Label(Name(field), "", ""), head)


def parts_of(lines: Sequence[Line], vocabulary: Vocabulary, *, stepped: bool = False) -> list[SectionPart]:
    """`stepped` says that the steps are elsewhere, such as in a table, so that a list here is not them."""
    labels = [label_of(line, vocabulary) for line in lines]
    # Below "Expected results", "Step 2: …" is the result of a step, and not the step.
    results = next((at for at, x in enumerate(labels) if x and x.name.field == "expect" and not x.rest), len(lines))
    own = (label for at, label in enumerate(labels) if label and (at < results or not label.name.number))
    stepped = stepped or any(map(is_step_label, own))
    parts, begun = [_unlabelled("notes", Line(""))], False
    for at, (line, label) in enumerate(zip(lines, labels, strict=True)):
        part = parts[-1]
        if begun and not line.numbered and (asked := _ONE_MORE_CHECK.fullmatch(line.text)):
            line = replace(line, text=f"Expect: {asked[1]}")
            label = label_of(line, vocabulary)
        if label and _opens_field(part, line, label, begun):
            parts.append(SectionPart(label, line))
            continue
        if part.is_script:
            pass
        elif label and _opens_script(part, line, label, begun):
            moved = _last_list(part) if label.name.field == "expect" and not (begun or stepped) else []
            parts.append(_unlabelled("steps", moved[0] if moved else line))
            parts[-1].lines += moved
        elif _resumes(part, line) if begun else not stepped and _begins(part, lines, at):
            parts.append(_unlabelled("steps", line))
        elif part.label.rest and (line.gap or part.label.name.field not in ("preconditions", "variables", "data")):
            parts.append(_unlabelled("notes", line))
        parts[-1].lines.append(line)
        begun = begun or parts[-1].is_script
    return parts


def _opens_field(part: SectionPart, line: Line, label: Label, begun: bool) -> bool:
    kind = label.name.field
    if kind in STEP_FIELDS:
        return kind in ("data", "as", "only") and not begun and not line.numbered
    if part.is_script:
        return _ends_script(part, line, label)
    if line.numbered:  # "1. Type: hello" is a step
        return kind == "preconditions" or (label.bold and kind in ("id", "title", "notes"))
    listed_below = line.marker == "-" and (part.head.marker != "-" or line.indent > part.head.indent)
    return not (listed_below and part.label.name.field in ("variables", "preconditions", "data") and not label.bold)


def _opens_script(part: SectionPart, line: Line, label: Label, begun: bool) -> bool:
    for_a_platform = label.name.platform and label.name.field == "do" and part.label.written and not line.numbered
    if for_a_platform and (not begun or (part.head.marker == "#" and part.label.name.field in ("property", "ignore"))):
        return False  # "iOS: 17 or later", among the preconditions or below "Platforms"
    return label.name.field in STEP_FIELDS


def is_step_label(label: Label | None) -> bool:
    return label is not None and label.name.field in ("steps", "do") and not label.name.platform


def _ends_script(script: SectionPart, line: Line, label: Label) -> bool:
    """`Status: Paid` in an expected result is what the screen should say, and not the case's own status."""
    kind, word = label.name.field, label.written.lower()
    if line.marker == "#":
        return True
    if line.numbered or kind in ("number", "depends"):
        return False
    if word in ("note", "notes", "comment", "actual", "actual result"):
        return True
    if word == "status" and not line.marker and re.match(r"\W*(?:pass\b|fail\b|not )", label.rest.lower()):
        return True
    if line.indent > script.head.indent or (line.marker and line.marker != script.head.marker):
        return False
    if kind in ("preconditions", "after", "tags", "mark", "variables") or word == "priority":
        return word not in ("given", "background", "label")
    announced = script.lines[-1].text.rstrip("*_").endswith(":")
    return label.bold and not announced and (line.gap or not line.marker or kind != "title")


def _begins(part: SectionPart, lines: Sequence[Line], at: int) -> bool:
    """Whether the steps begin here, in a case that does not label them."""
    line = lines[at]
    if line.text.lstrip("*").lower().startswith(("given", "when")):
        if is_gherkin("\n".join(later.text.replace("*", "") for later in lines[at : at + 200])):
            return True
    ahead = lines[at : at + 50]
    if not line.marker:  # a case in prose acts, and then checks
        return not part.label.written and acts(line.text) and _is_prose_case(ahead)
    if line.marker == "#":
        return False
    if part.label.name.field in ("preconditions", "variables", "data", "after") and not part.label.rest:
        own = [earlier for earlier in part.lines[:1] if earlier.marker]
        if not own:
            return bool(part.lines) and line.numbered and not part.lines[-1].text.endswith(":")
        return line.numbered and line.indent <= own[0].indent and (not own[0].numbered or line.marker == "1")
    if line.numbered:
        return True
    return (acts(line.text) or checks(line.text)) and not any(x.numbered and x.indent <= line.indent for x in ahead)


def _is_prose_case(lines: Sequence[Line]) -> bool:
    return not any(line.marker for line in lines) and any(parted(line.text)[1] for line in lines)


def _resumes(part: SectionPart, line: Line) -> bool:
    """Whether the steps go on after a note among them."""
    if not line.marker or part.head.marker == "#":
        return False
    if part.label.rest:
        return line.indent <= part.head.indent
    return line.numbered and line.marker != "1" and not any(earlier.numbered for earlier in part.lines[:1])


def _last_list(part: SectionPart) -> list[Line]:
    """Takes the list, or else the last paragraph, that an expected result follows: it was the steps."""
    if part.label.name.field != "notes" or part.label.written.lower().startswith("note") or not part.lines:
        return []
    start = next((at for at, line in enumerate(part.lines) if line.marker), None)
    if start is None:
        start = max((at for at, line in enumerate(part.lines) if line.gap), default=0)
    moved, part.lines = part.lines[start:], part.lines[:start]
    return moved


def fill(draft: Draft, parts: Sequence[SectionPart]) -> list[Line]:
    """Give the draft its fields. What comes back is its script."""
    script = []
    for part in parts:
        if part.is_script:
            script += part.lines
            continue
        kind = part.label.name.field
        if kind == "title" and draft.case.title and not re.search("title|name", part.label.written.lower()):
            kind = "notes"  # a "Summary" below the real title
        if kind not in ("preconditions", "after"):
            _name_strays(draft, part, after_steps=bool(script) and kind != "ignore")
        draft.set(kind, part.text, part.label.written)
    return _results_last(script, draft.source.vocabulary)


def _results_last(script: list[Line], vocabulary: Vocabulary) -> list[Line]:
    """Some forms put "Expected result" above "Steps". It is still what they lead to."""
    first = label_of(script[0], vocabulary) if script and not script[0].numbered else None
    if not first or first.name.field != "expect" or first.written.lower() == "expect":
        return script
    at = next((at for at, line in enumerate(script) if is_step_label(label_of(line, vocabulary))), 0)
    return [*script[at:], replace(script[0], marker="#"), *script[1:at]] if at else script


def _name_strays(draft: Draft, part: SectionPart, *, after_steps: bool) -> None:
    """Says so where a note holds what reads as a step or a check."""
    for line in [Line(part.label.rest, part.head.place), *part.lines]:
        doing = (line.numbered or (not part.label.written and is_gesture(line.text))) and acts(line.text)
        if doing or (after_steps and checks(line.text)):
            draft.source.leave_out(line.place, f"{brief(line.text)} is kept as a note: it is not among the steps.")
