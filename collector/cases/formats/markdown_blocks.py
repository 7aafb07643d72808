"""Markdown as a flat run of blocks: headings, tables and code as Markdown reads them, and other lines as typed.

Testers indent a list by eye, so its lines keep their own indentation, and not the nesting that Markdown would give.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.common.utils import unescapeAll

from ..drafting.drafts import Source, brief, is_gherkin
from ..drafting.lines import Line, line_of, lines_of
from ..drafting.tables import Row

_COMMENT = re.compile(r"^[ \t]*+<!--.*?(-->|\Z)", re.DOTALL | re.MULTILINE)
_DECORATION = re.compile(r"(?:\\|<br ?/?>|<!--[^<>]*-->|</summary>)$|^(?:\s*</?(?:details|summary|div|p)\b[^>]*>)+")
_TIGHT_HEADING = re.compile(r"(#{1,6})([A-Z][a-z]+\b.*)")  # with no space after its marks


@dataclass
class Heading:
    text: str
    place: int
    level: int


Block = Heading | Line | list[Row]


def blocks_of(text: str, source: Source) -> Iterator[Block]:
    def blanked(comment: re.Match[str]) -> str:
        if not comment[1]:
            raise source.error(text.count("\n", 0, comment.start()) + 1, "this comment never ends. Close it with -->.")
        return "\n" * comment[0].count("\n")

    lines = [source.bounded(line, place) for place, line in enumerate(_COMMENT.sub(blanked, text).split("\n"), 1)]
    structures = _structures(lines, source)
    at, gap, after_table = 0, False, False
    while at < len(lines):
        if at in structures:
            at, blocks = structures[at]
            yield from blocks
            gap, after_table = True, any(isinstance(block, list) for block in blocks)
            continue
        written = _DECORATION.sub("", re.sub(r"^(\s*)(?:> ?)+", r"\1", lines[at]).rstrip())
        at += 1
        if not written.strip().strip("*_=- "):
            gap = True
        elif (gap or at == 1) and (match := _TIGHT_HEADING.match(written)):
            yield Heading(match[2], at, len(match[1]))
        elif after_table and written.lstrip().startswith("|"):
            raise source.error(at, "this row is cut off from its table. Remove the empty line or comment above it.")
        else:
            yield line_of(_rendered(written), at, gap)
            gap = after_table = False


def _structures(lines: list[str], source: Source) -> dict[int, tuple[int, list[Block]]]:
    """By the line where each begins: the line where it ends, and what it holds."""
    parser = MarkdownIt("commonmark").enable("table").disable(["inline", "code", "html_block", "reference"])
    tokens = parser.parse("\n".join(lines))
    found: dict[int, tuple[int, list[Block]]] = {}
    rows: list[Row] = []
    for at, token in enumerate(tokens):
        start, end = token.map or (0, 0)
        if token.type == "heading_open" and not token.level and "\n" not in (title := tokens[at + 1].content):
            above_a_rule = token.markup == "-" and start and re.search(r"[.:\"]|\*\*", title)
            if not above_a_rule:
                title = re.sub(r"\*\*|\{#[\w-]+\}$", "", _rendered(title)).strip()
                found[start] = end, [Heading(title, start + 1, int(token.tag[1]))]
        elif token.type == "table_open":
            found[start] = end, [rows := []]
        elif token.type == "tr_open":
            if rows and len(re.findall(r"(?<!\\)\|", lines[start].strip("| \t>"))) >= len(rows[0].cells):
                raise source.error(start + 1, r"this row has more cells than its header. Write a | in text as \|.")
            rows.append(Row(start + 1, []))
        elif token.type in ("th_open", "td_open"):
            rows[-1].cells.append(re.sub(r"<br ?/?> *", "\n", _rendered(tokens[at + 1].content)))
        elif token.type == "fence":
            if end == start + 1 or not lines[end - 1].lstrip("> \t").startswith(token.markup):
                raise source.error(start + 1, f"this code block never ends. Close it with {token.markup}.")
            found[start] = end, [*_fenced(token.content, start + 2, line_of(lines[start]).indent, source)]
    return found


def _fenced(code: str, place: int, indent: int, source: Source) -> Iterator[Line]:
    """Gherkin is read, and code that is indented below a step is part of its text. Other code is only an example."""
    if is_gherkin(code):
        yield from (Line(line.written, place) for line in lines_of(code))
    elif indent:
        yield from (Line(f"`{line.written}`", place, indent + 4) for line in lines_of(code))
    elif code.strip():
        source.leave_out(place, f"the code {brief(code)}: commands in a case are never run.")


def _rendered(text: str) -> str:
    """Escapes and entities as a reader sees them. Quotes, bold and backticks stay, since they name targets."""
    if "\\" not in text and "&" not in text:
        return text
    return "".join(part if at % 2 else unescapeAll(part) for at, part in enumerate(re.split(r"(`[^`]*`)", text)))
