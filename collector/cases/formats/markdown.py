"""Markdown. Each heading with steps below it is a case; the headings above it give it tags and preconditions."""

import re
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import product, takewhile

from ...config.files import read_text
from ...config.yaml_files import MOST_BYTES
from ..drafting.drafts import Draft, Source, brief, id_and_title
from ..drafting.layouts import field_lines, read_rows
from ..drafting.lines import Label, Line, acts, label_of, line_of
from ..drafting.sections import fill, is_step_label, parts_of
from ..drafting.tables import Row, Table, is_header
from ..drafting.vocabulary import Vocabulary
from .markdown_blocks import Block, Heading, blocks_of

_FRONT_MATTER = re.compile(r"\s*+---[ \t]*\n(?=(?:\s*+#.*\n)*+\s*+[\w -]+:)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_CASE = re.compile(
    r"\W{0,4}(?:(?:test[ -]?case|scenario|test|case)(?: id| #)? ?#?[\d.]*\s*[:–—-]\s+(?=\S)|test case (?=TC\W?\d))",
    re.IGNORECASE,
)
_PROSE = re.compile(
    r"\W*(?:how to\b.*|about this.*|(?:table of )?contents|overview|introduction|(?:out of )?scope|conventions|"
    r"(?:change|revision) ?(?:log|history)|glossary|known (?:issues|bugs)|links|see also|running .*tests?)\W*",
    re.IGNORECASE,
)
_SAYS_NOTHING = re.compile(r"cases|scenarios|tests", re.IGNORECASE)  # a heading that would make a useless tag
_HEADED = ("do", "steps", "expect", "data", "preconditions", "after", "notes", "tags", "variables", "ignore", "id")
_LISTS = ("do", "steps", "expect", "result", "preconditions", "after")  # the fields that may list actions
_PROPERTIES = ("priority", "status", "result", "title", "platform", "platforms", "environment")  # as headings
_UNHEADED = 7  # the level of a title that is not a heading
_AHEAD = 200  # blocks that are looked at to tell what a heading is


@dataclass
class Section:
    title: str
    place: int
    level: int
    parent: "Section | None" = None
    lines: list[Line] = field(default_factory=list)
    tables: list[tuple[int, list[Row]]] = field(default_factory=list)  # each after this many lines
    fields: set[str] = field(default_factory=set)  # that its lines have named so far
    steps_level: int = 0  # of an open "Steps" heading
    draft: Draft | None = None

    def above(self, level: int) -> "Section":
        """The section that a heading of this level is inside."""
        return self.parent.above(level) if self.parent and self.level >= level else self


def read(source: Source) -> None:
    text = read_text(source.path, MOST_BYTES)
    top = Draft(source, 1)
    if front := _FRONT_MATTER.match(text):
        from .documents import read_front_matter

        read_front_matter(top, "\n" * text.count("\n", 0, front.start(1)) + front[1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    found = [(top, True)] if any(step.do for step in top.case.steps) else []  # each with whether it is surely a case
    sections = _sections(list(blocks_of(text, source)), source)
    parents = {id(section.parent) for section in sections}  # their fields are for all the cases below them
    for section in sections:
        title = section.title[named.end() :] if (named := _CASE.match(section.title)) else section.title
        draft = section.draft = Draft(source, section.place, title, section.parent.draft if section.parent else top)
        _tag_with(draft, section.parent)
        with nullcontext() if id(section) in parents else draft.alone():
            if (sure := _read_section(section, draft)) is not None:
                found.append((draft, sure))
    _name_unused_preconditions(sections)
    choosy = source.plan.cases or any(sure for _, sure in found) or _is_readme(source)
    for draft in (draft for draft, sure in found if choosy and not sure):
        source.leave_out(draft.case.line, f"{brief(draft.case.title)} has no list of actions or expectations.")
    drafts = [draft for draft, sure in found if sure or not choosy]
    if top not in drafts:  # results in the front matter are for the end of each case
        for draft, step in product(drafts, top.case.steps):
            draft.expect(replace(step))
        drafts = drafts or [top] * bool(top.case.steps)
    if len(drafts) == 1 and drafts[0] is not top:  # the front matter describes it
        drafts[0].set("id", top.case.id)
        drafts[0].set("title", top.case.title)
        drafts[0].set("notes", top.case.notes)
    _drop_summaries(source, {draft.case.id for draft in drafts if draft.case.id})
    for draft in drafts:
        draft.finish()
    source.plan.cases.sort(key=lambda case: case.line)


def _is_named(title: str) -> bool:
    """It has an id, or calls itself a test case."""
    return bool(id_and_title(title)[0] or _CASE.match(title))


def _is_readme(source: Source) -> bool:
    return source.path.stem.lower() == "readme"


def _tag_with(draft: Draft, section: Section | None) -> None:
    if section and section.level > 1 and not _SAYS_NOTHING.search(section.title):
        draft.set("section", section.title)


def _name_unused_preconditions(sections: Sequence[Section]) -> None:
    above_a_case = set()
    for section in reversed(sections):
        draft, above = section.draft, section.parent and section.parent.draft
        if not draft or draft.case.steps or draft.gherkin or section.tables or id(section) in above_a_case:
            above_a_case.add(id(section.parent))
        else:
            for text in draft.case.preconditions[len(above.case.preconditions) if above else 0 :]:
                draft.source.leave_out(section.place, f"the precondition {brief(text)} has no case below its heading.")


def _drop_summaries(source: Source, ids: set[str]) -> None:
    """So far the plan holds the rows of tables. One whose case is written out below only sums it up."""
    for case in (case for case in source.plan.cases if case.id in ids):
        source.leave_out(case.line, f"this row sums up {case.id}, which has a section of its own.")
    source.plan.cases = [case for case in source.plan.cases if case.id not in ids]


def _read_section(section: Section, draft: Draft) -> bool | None:
    """True where it is surely a case, False for a list that may be mere explanation, and None for no steps."""
    source, title = draft.source, brief(section.title)
    lines, listings = _flattened(section, source)
    script = fill(draft, parts_of(lines, source.vocabulary, stepped=bool(listings)))
    for rows in listings:
        _tag_with(draft, section)
        read_rows(source, rows, draft)
    draft.script(script)
    steps, named = draft.case.steps, _is_named(section.title)
    labelled = any(label_of(line, source.vocabulary) for line in script)
    if not steps and not draft.gherkin:
        bullet = next((line for line in lines if line.marker == "-" and line.text in draft.case.notes), None)
        if named and not listings:
            source.leave_out(section.place, f"{title} has no steps.")
        elif bullet:
            source.leave_out(bullet.place, f"the list below {title} has no action or expectation.")
        return None
    if _PROSE.fullmatch(section.title) and not labelled:
        source.leave_out(section.place, f"{title} reads as explanation, by its title.")
        return None
    if _is_readme(source):  # its lists are instructions for people, unless they say what to expect
        return bool(draft.gherkin) or (labelled and any(step.do and step.expect for step in steps))
    if script and not (labelled or draft.gherkin or any(line.marker for line in script)):
        return named  # prose may be an introduction
    doing = any(acts(step.do) for step in steps)
    checking = any(step.expect and (step.do or script[0].numbered) for step in steps)
    return named or labelled or doing or checking or bool(draft.gherkin)


def _flattened(section: Section, source: Source) -> tuple[list[Line], list[list[Row]]]:
    """The section's lines, with the tables that belong to one case as lines too, and the tables that list cases."""
    lines, listings, taken = list[Line](), [], 0
    for before, rows in section.tables:
        lines += section.lines[taken:before]
        taken, table = before, Table.of(rows[0], rows[1:], source)
        if lines and re.fullmatch(r"\W*Examples\W*", lines[-1].text):  # of a Gherkin outline
            lines[-1].text = "Examples:"
            lines += [Line(f"| {' | '.join(row.cells)} |", row.place, 4) for row in rows]
        elif table and table.lists_cases:
            listings.append(rows)
        elif table:
            lines += table.script(rows[1:])
        elif len(rows[0].cells) == 2 and (labelled := field_lines(rows, source.vocabulary)):
            lines += labelled
        elif lines and (lines[-1].marker or label_of(lines[-1], source.vocabulary) or lines[-1].text.endswith(":")):
            indent = lines[-1].indent + 4
            lines += [Line(" | ".join(row.cells), row.place, indent) for row in rows]
        else:
            source.leave_out(rows[0].place, f"the table {brief(' | '.join(rows[0].cells))} has no column of steps.")
    return lines + section.lines[taken:], listings


def _sections(blocks: Sequence[Block], source: Source) -> list[Section]:
    vocabulary = source.vocabulary
    sections = [section := Section("", 1, 0)]
    for at, block in enumerate(blocks):
        if isinstance(block, list):
            section.tables.append((len(section.lines), block))
            section.fields.add("steps")
        elif isinstance(block, Line):
            label = label_of(block, vocabulary)
            if _titles_a_case(block, label, section, blocks[at + 1 : at + 2], vocabulary):
                sections.append(
                    section := Section(block.text.strip("*_: "), block.place, _UNHEADED, section.above(_UNHEADED))
                )
                continue
            if label and _begins_again(block, label, section):
                sections.append(section := Section("", block.place, _UNHEADED, section.above(max(section.level, 2))))
            section.lines.append(block)
            section.fields.add(label.name.field if label else "do" * block.numbered)
        elif label := _as_label(block, section, blocks[at + 1 : at + _AHEAD], vocabulary):
            section = _owner(block, label, section, blocks[at + 1 : at + _AHEAD], vocabulary)
            section.lines.append(Line(line_of(block.text).text, block.place, 0, "#", True))
            section.fields.add(label.name.field)
            if label.name.field == "steps" or block.level <= section.steps_level:
                section.steps_level = block.level * (label.name.field == "steps")
        elif 0 < section.steps_level < block.level:  # a numbered step, or the name of a group of steps
            line = line_of(block.text)
            words = f"Step {line.marker}: {line.text}" if line.numbered else f"Note: {line.text}"
            section.lines.append(Line(words, block.place, 0, "#" * line.numbered, True))
        elif _goes_on(block, section, blocks[at + 1 : at + _AHEAD]):
            section.lines.append(Line(f"Note: {block.text}", block.place, 0, "", True))
        elif _is_aside(block, section, blocks[at + 1 : at + _AHEAD], vocabulary):
            source.leave_out(block.place, f"the section {brief(block.text)} is kept as a note.")
            section.lines += [Line("Notes", block.place, 0, "#", True), Line(f"{block.text} –", block.place)]
        else:
            section = Section(line_of(block.text).text, block.place, block.level, section.above(block.level))
            sections.append(section)
    return sections


def _titles_a_case(
    line: Line, label: Label | None, section: Section, after: Sequence[Block], vocabulary: Vocabulary
) -> bool:
    """`**TC-2: Sign out**`, or an entry of a list with its own "Steps" below it."""
    text = line.text.strip("*_ ")
    named = _is_named(text) and "**" not in text
    first = next((block for block in after if isinstance(block, Line)), Line(""))
    part = label_of(first, vocabulary)
    own_steps = part is not None and part.name.field in ("steps", "preconditions") and not part.name.platform
    if line.marker:
        among_steps = line.indent and "do" in section.fields
        return first.indent > line.indent and not among_steps and (named or (own_steps and not (label or line.indent)))
    if label and label.name.field not in _LISTS and first.numbered and acts(first.text):
        label = None  # it is only called "Notes"
    if re.fullmatch(r"\*\*[^*:]+\*\*", line.text) and not label and not _is_named(section.title):
        named = named or own_steps or (first.marker == "1" and "steps" not in section.fields)
    within_headed_case = label and section.level not in (0, _UNHEADED) and not section.fields & {"steps", "do"}
    return named and not line.indent and (line.gap or not section.lines) and not within_headed_case


def _begins_again(line: Line, label: Label, section: Section) -> bool:
    """A second `Test case ID:` or `Title:`, after the steps of the first."""
    kind = label.name.field
    named = kind in ("id", "title") and kind in section.fields and bool(label.rest) and (line.gap or label.bold)
    return named and not line.indent and not line.marker and bool(section.fields & {"steps", "do"})


def _heading_label(heading: Heading, vocabulary: Vocabulary) -> Label | None:
    return label_of(Line(line_of(heading.text).text, marker="#"), vocabulary)


def _as_label(heading: Heading, section: Section, following: Sequence[Block], vocabulary: Vocabulary) -> Label | None:
    """A "Steps" heading is a part of the case above it. "Notes", with steps and expectations of its own, is a case."""
    label = _heading_label(heading, vocabulary)
    if not label or (label.name.platform and label.name.field == "do"):
        return None
    kind, word, below = label.name.field, label.written.lower(), heading.level > section.level
    if kind not in _HEADED and (label.rest or word not in _PROPERTIES):
        return None
    if label.name.number or word.startswith(("steps", "test steps", "expect", "action performed", "actions performed")):
        return label
    if (heading.level == 1 and not section.level) or (label.rest and not below):
        return None
    first = following[0] if following else None
    acting = isinstance(first, Line) and first.numbered and acts(first.text)
    if acting and kind not in ("steps", "preconditions", "after") and (not below or kind != "do"):
        return label if below and section.fields & {"steps", "do"} else None
    if below and (kind in ("do", "steps", "expect", "preconditions") or section.level > 1 or "steps" in section.fields):
        return label
    for block in following:
        if isinstance(block, Heading):
            break
        if isinstance(block, Line) and (inner := label_of(block, vocabulary)) and inner.name.field == "expect":
            return None
    return label


def _goes_on(heading: Heading, section: Section, following: Sequence[Block]) -> bool:
    """A list that is numbered on from the one above is the same case, whose later steps need its earlier ones."""
    below = takewhile(lambda block: isinstance(block, Line), following)
    first = next((line for line in below if isinstance(line, Line) and line.numbered), None)
    if not first or first.marker == "1" or heading.level < section.level or _is_named(heading.text):
        return False
    last = next((line for line in reversed(section.lines) if line.numbered and line.indent <= first.indent), None)
    return last is not None and int(first.marker) == int(last.marker) + 1


def _is_aside(heading: Heading, section: Section, following: Sequence[Block], vocabulary: Vocabulary) -> bool:
    """A heading inside a case, with no steps of its own. It must not cut the case off from its expected result."""
    stepped = bool(section.fields & {"steps", "do"})
    if heading.level <= section.level or _is_named(heading.text) or not (stepped or _is_named(section.title)):
        return False
    for at, block in enumerate(following):
        if isinstance(block, Heading):
            label = _heading_label(block, vocabulary)
            begins_case = label and label.name.field in ("steps", "preconditions") and (stepped or not at)
            return block.level <= heading.level and not begins_case
        if isinstance(block, list):
            if is_header(block[0], vocabulary):
                return False
        elif (
            block.numbered
            or (block.marker and acts(block.text))
            or is_step_label(label_of(block, vocabulary))
            or block.text.lstrip("*").startswith(("Given", "When"))
        ):
            return False
    return True


def _owner(
    heading: Heading, label: Label, section: Section, following: Sequence[Block], vocabulary: Vocabulary
) -> Section:
    """Preconditions that stand level with the cases are for them all, unless steps come next."""
    if label.name.field == "preconditions" and heading.level == section.level > 1:
        later = (_heading_label(block, vocabulary) for block in following if isinstance(block, Heading))
        decides = next((found for found in later if not found or found.name.field in ("steps", "do", "expect")), None)
        if decides is None:
            return section.above(heading.level)
    while section.parent and section.parent.level and section.level > heading.level and section.level != _UNHEADED:
        section = section.parent
    return section
