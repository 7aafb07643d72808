"""Markdown. Each heading with steps below it is a case; the headings above it give it tags and preconditions."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll

from ..files import read_text
from .drafts import MOST_BYTES, Draft, Source, brief, id_and_title, is_gherkin
from .sections import fill, parts_of
from .tables import Row, Table, field_lines, read_rows
from .wording import Line, acts, label_of, line_of, lines_of

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=(?:\s*#.*\n)*\s*[\w -]+:)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)")
_CASE = re.compile(
    r"(?:test[ -]?case|scenario|test|case)(?: (?:id|#))? ?#?(?:\d[\d.]*)?\s*[:–—-]\s+(?=\S)", re.IGNORECASE
)
_PROSE = re.compile(
    r"\W*(?:\d+\W+)?(?:how to\b.*|about this.*|(?:table of )?contents|overview|introduction|(?:out of )?scope|"
    r"conventions|"
    r"(?:change|revision) ?(?:log|history)|glossary|known (?:issues|bugs)|links|see also|running .*tests?)\W*",
    re.IGNORECASE,
)
_HEADING_FIELDS = (
    "do",
    "steps",
    "expect",
    "data",
    "preconditions",
    "after",
    "notes",
    "tags",
    "variables",
    "ignore",
    "id",
)


@dataclass
class Section:
    title: str
    place: int
    level: int
    parent: "Section | None" = None
    lines: list[Line] = field(default_factory=list)
    tables: list[tuple[int, list[Row]]] = field(default_factory=list)  # each after this many lines
    steps_level: int = 0  # of an open "Steps" heading
    draft: Draft | None = None


@dataclass
class Heading:
    text: str
    place: int
    level: int


Block = Heading | Line | list[Row]


def read(source: Source) -> None:
    text = read_text(source.path, MOST_BYTES)
    top = Draft(source, 1)
    if front := _FRONT_MATTER.match(text):
        from .documents import read_front_matter

        read_front_matter(top, "\n" * text.count("\n", 0, front.start(1)) + front[1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    sections = _sections(list(_blocks(text, source)), source)
    found: list[tuple[Draft, bool]] = []  # each with whether it is surely a case
    for section in sections:
        above = section.parent.draft if section.parent else top
        draft = section.draft = Draft(
            source,
            section.place,
            _CASE.sub("", section.title, 1) if _CASE.match(section.title) else section.title,
            above,
        )
        if (
            section.parent
            and section.parent.level > 1
            and not re.search(r"cases|scenarios|tests", section.parent.title, re.IGNORECASE)
        ):
            draft.set("section", section.parent.title)
        found += _read_section(section, draft)
    if top.case.steps:
        found.append((top, True))
    any_sure = any(sure for _, sure in found) or source.path.stem.lower() == "readme"
    cases = [draft for draft, sure in found if sure or not any_sure]
    for draft, sure in found:
        if not sure and any_sure:
            source.leave_out(
                draft.case.line, f"{brief(draft.case.title)} reads as explanation: it has no action or expectation."
            )
    if len(cases) == 1:  # front matter describes it
        case = cases[0].case
        case.id, case.title = top.case.id or case.id, top.case.title or case.title
        case.notes = case.notes if cases[0] is top else "\n".join(filter(None, (top.case.notes, case.notes)))
    for draft in cases:
        draft.finish()
    source.plan.cases.sort(key=lambda case: case.line)


def _read_section(section: Section, draft: Draft) -> Iterator[tuple[Draft, bool]]:
    source, lines, taken = draft.source, list[Line](), 0
    listings = []
    for before, rows in section.tables:
        lines += section.lines[taken:before]
        taken = before
        table = Table.of(rows[0], rows[1:], source)
        if table and table.lists_cases:
            listings.append(rows)
        elif table:
            lines += table.script(rows[1:])
        elif labelled := field_lines(rows, source.vocabulary):
            lines += labelled
        elif lines and (lines[-1].marker or label_of(lines[-1], source.vocabulary) or lines[-1].text.endswith(":")):
            lines += [Line(" | ".join(row.cells), row.place, lines[-1].indent + 4, "-") for row in rows]
        else:
            source.leave_out(rows[0].place, f"the table {brief(' | '.join(rows[0].cells))} has no column of steps.")
    lines += section.lines[taken:]
    named = bool(id_and_title(section.title)[0] or _CASE.match(section.title))
    script = fill(draft, parts_of(lines, source.vocabulary, stepped=bool(listings)))
    for rows in listings:
        if section.level > 1 and not re.search(r"cases|scenarios|tests", section.title, re.IGNORECASE):
            draft.set("section", section.title)
        read_rows(source, rows, draft)
    if script:
        draft.script(script)
    steps = draft.case.steps
    if steps or draft.gherkin:
        labelled_steps = any(label_of(line, source.vocabulary) for line in script)
        if _PROSE.fullmatch(section.title) and not labelled_steps:
            source.leave_out(section.place, f"{brief(section.title)} reads as explanation, by its title.")
            return
        doing = source.path.stem.lower() != "readme" and any(acts(step.do) for step in steps)
        checking = any(step.expect and (step.do or script[0].numbered) for step in steps)
        yield draft, named or labelled_steps or doing or checking or bool(draft.gherkin)
    elif named and not listings:
        source.leave_out(section.place, f"{brief(section.title)} has no steps.")
    elif listed := [line for line in lines if line.marker == "-" and not label_of(line, source.vocabulary)]:
        if draft.case.notes and listed[0].text in draft.case.notes:
            source.leave_out(listed[0].place, f"the list below {brief(section.title)} has no action or expectation.")


def _sections(blocks: list[Block], source: Source) -> list[Section]:
    sections = [section := Section("", 1, 0)]
    for at, block in enumerate(blocks):
        if isinstance(block, list):
            section.tables.append((len(section.lines), block))
            continue
        if isinstance(block, Line):
            if not _titles_a_case(block, section, source):
                section.lines.append(block)
                continue
            if label_of(block, source.vocabulary) and not _CASE.match(block.text):
                sections.append(
                    section := Section("", block.place, 7, section.parent if section.level == 7 else section)
                )
                section.lines.append(block)
                continue
            block = Heading(block.text.strip("*_ "), block.place, 7)
        line = line_of(block.text, block.place)
        if _is_label(Line(line.text, marker="#"), block, section, blocks[at + 1 : at + 200], source):
            while section.parent and section.parent.level and section.level > block.level:
                section = section.parent
            section.lines.append(Line(line.text, block.place, 0, "#", True))
            label = label_of(section.lines[-1], source.vocabulary)
            if label and label.name.field == "steps":
                section.steps_level = block.level
            elif block.level <= section.steps_level:
                section.steps_level = 0
        elif section.steps_level and section.steps_level < block.level < 7:
            words = f"Step {line.marker}: {line.text}" if line.numbered else f"Note: {line.text}"
            section.lines.append(Line(words, block.place, gap=True))
        else:
            while section.parent and section.level >= block.level:
                section = section.parent
            sections.append(section := Section(line.text, block.place, block.level, section))
    return sections


def _titles_a_case(line: Line, section: Section, source: Source) -> bool:
    """`**TC-2: Sign out**` or `Test case ID: 2`, in a file that does not give each case a heading."""
    if line.marker or line.indent:
        return False
    text = line.text.strip("*_ ")
    label = label_of(line, source.vocabulary)
    if label and label.name.field in ("id", "title") and label.rest and (line.gap or label.bold):
        earlier = (label_of(before, source.vocabulary) for before in section.lines)
        fields = {before.name.field for before in earlier if before}
        if label.name.field in fields and fields & {"steps", "do", "expect"}:
            return True
    if label and section.level not in (0, 7) and not any(before.numbered for before in section.lines):
        return False
    return bool((line.gap or not section.lines) and (_CASE.match(text) or id_and_title(text)[0]) and "**" not in text)


def _is_label(line: Line, heading: Heading, section: Section, following: list[Block], source: Source) -> bool:
    """ "## Steps" is a part of the case above it. "## Notes" with steps and expectations of its own is a case."""
    label = label_of(line, source.vocabulary)
    if not label or (label.name.platform and label.name.field == "do"):
        return False
    kind = label.name.field
    if kind not in _HEADING_FIELDS and label.written.lower() not in ("priority", "status", "result", "title"):
        return False
    if label.name.number or label.written.lower().startswith(("steps", "test steps", "expect")):
        return True
    if (
        (heading.level == 1 and not section.level)
        or (label.rest and heading.level <= section.level)
        or (kind == "title" and label.rest)
    ):
        return False
    if kind in ("do", "steps", "expect") and heading.level > section.level:
        return True
    for block in following:
        if isinstance(block, Heading):
            break
        if isinstance(block, Line) and (inner := label_of(block, source.vocabulary)) and inner.name.field == "expect":
            return heading.level > section.level > 1 or (
                kind in ("preconditions", "steps") and heading.level > section.level
            )
    return True


def _blocks(text: str, source: Source) -> Iterator[Block]:
    """Headings, tables and code as Markdown reads them, and every other line as it was typed."""
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
    text = re.sub(
        r"^[ \t]*<!--.*?(?:-->|\Z)",
        lambda match: (
            "\n" * match[0].count("\n") + ("" if match[0].endswith("-->") else _unclosed(source, text, match))
        ),
        text,
        flags=re.DOTALL | re.MULTILINE,
    )
    lines = [source.bounded(line, place) for place, line in enumerate(text.split("\n"), 1)]
    special: dict[int, tuple[int, list[Block]]] = {}  # by first line: where it ends, and what it is
    tokens = parser.parse(text)
    rows: list[Row] = []
    for at, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open" and not token.level and "\n" not in (title := tokens[at + 1].content):
            underlined_text = token.markup == "-" and start and lines[start - 1].strip().startswith(("*", "#"))
            if not underlined_text:
                special[start] = end, [Heading(_unmarked(_rendered(title)), start + 1, int(token.tag[1]))]
        elif token.type == "table_open":
            special[start] = end, [rows := []]
        elif token.type == "tr_open":
            rows.append(Row(start + 1, []))
            if len(rows) > 1 and len(re.findall(r"(?<!\\)\|", lines[start].strip().strip("|"))) >= len(rows[0].cells):
                raise source.error(start + 1, r"this row has more cells than its header. Write a | in text as \|.")
        elif token.type in ("th_open", "td_open"):
            rows[-1].cells.append(re.sub(r"\s*<br ?/?>\s*", "\n", _rendered(tokens[at + 1].content)))
        elif token.type == "fence":
            special[start] = (
                end,
                list(
                    _fenced(
                        token.content, start + 2, len(lines[start]) - len(lines[start].lstrip()), lines[end - 1], source
                    )
                ),
            )
    at, gap = 0, False
    while at < len(lines):
        if at in special:
            at, blocks = special[at]
            yield from blocks
            gap = True
            continue
        written = re.sub(r"^(\s*)(?:> ?)+", r"\1", lines[at])
        written = re.sub(
            r"\s*(?:\\|<br ?/?>|<!--.*-->)$|^\s*</?(?:details|summary|div|p)\b[^>]*>|</summary>$", "", written.rstrip()
        )
        at += 1
        if re.fullmatch(r"[\s*_=-]*", written):
            gap = True
        elif match := re.match(r"(#{1,6})([A-Z][a-z]+\b.*)", written) if gap or at == 1 else None:  # no space after it
            yield Heading(match[2], at, len(match[1]))
        else:
            yield line_of(_rendered(written), at, gap)
            gap = False


def _unclosed(source: Source, text: str, match: re.Match[str]) -> str:
    raise source.error(text.count("\n", 0, match.start()) + 1, "this comment never ends. Close it with -->.")


def _fenced(code: str, place: int, indent: int, closing: str, source: Source) -> Iterator[Line]:
    """Gherkin is read, and so is the text of a step. Other code is only an example."""
    if is_gherkin(code) or indent:
        for line in lines_of(code, place):
            yield Line(line.written, place, 0 if is_gherkin(code) else indent + 4, "" if is_gherkin(code) else "-")
    elif not closing.strip().startswith(("```", "~~~")):
        raise source.error(place - 1, "this code block never ends. Close it with ```.")
    elif code.strip():
        source.leave_out(place, f"the code {brief(code)}: commands in a case are never run.")


def _rendered(text: str) -> str:
    """Escapes and entities as a reader sees them. Quotes, bold and backticks stay, since they name targets."""
    if "\\" not in text and "&" not in text:
        return text
    return "".join(part if at % 2 else unescapeAll(part) for at, part in enumerate(re.split(r"(`[^`]*`)", text)))


def _unmarked(title: str) -> str:
    return re.sub(r"\*\*|\s*\{#[\w-]+\}$", "", title).strip()
