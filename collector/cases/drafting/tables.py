"""A table of a sheet or of Markdown: what its columns are, and the fields and steps that its rows give a case."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .drafts import Draft, Source, brief, is_gherkin
from .lines import Line, is_nothing, lines_of
from .script import joined, sides_in, step_of, text_of
from .vocabulary import Name, Vocabulary, plain

_COUNTER = re.compile(r"(?:step ?|[#s])?\d{1,4}(?:\.\d+|[a-z])?[.)]?|pre|post|-", re.IGNORECASE)
_VERDICT = re.compile(
    r"\W*(?:pass(?:ed)?|fail(?:ed)?|ok|nok|blocked|skipped|untested|not run|todo|n/a|)\W*", re.IGNORECASE
)
_KEYWORDS = ("given", "when", "then", "and", "but")
_SCRIPT = ("do", "steps", "expect", "data")


class Row(NamedTuple):
    place: int
    cells: list[str]


@dataclass
class Column:
    at: int
    header: str
    name: Name

    def of(self, row: Row) -> str:
        return row.cells[self.at].strip() if self.at < len(row.cells) else ""


def is_header(row: Row, vocabulary: Vocabulary) -> bool:
    fields = [vocabulary(cell).field for cell in row.cells if cell.strip()]
    described = "expect" in fields and any(plain(cell).endswith("description") for cell in row.cells)
    return (described or "do" in fields or "steps" in fields) and sum(map(bool, fields)) > 1


class Table:
    def __init__(self, header: Row, rows: Sequence[Row], source: Source):
        self.header, self.source = header, source
        self.columns = [Column(at, cell.strip(), source.vocabulary(cell)) for at, cell in enumerate(header.cells)]
        self.columns = [column for column in self.columns if any(column.of(row) for row in rows)]
        has_expected = any(source.vocabulary(cell).field == "expect" for cell in header.cells)
        for column in self.columns:
            values = (text for row in rows if (text := column.of(row)))
            if column.name.field in ("do", "steps") and all(map(_COUNTER.fullmatch, values)):
                column.name = Name("number")
            elif column.name.field == "result":
                done = has_expected or all(map(_VERDICT.fullmatch, values))
                column.name = Name("ignore") if done else column.name._replace(field="expect")
        self._settle(rows)
        self._by_field: dict[str, list[Column]] = {}
        for column in sorted(self.columns, key=lambda column: (column.name.field == "steps", column.name.rank)):
            self._by_field.setdefault(column.name.field.replace("steps", "do"), []).append(column)

        # A section to the left of the titles is written once, or merged, for all the cases beside it.
        titles = [column.at for column in self._by_field.get("title", ())]
        self.grouping = [column for column in self._by_field.get("section", ()) if column.at < min(titles, default=0)]

    @classmethod
    def of(cls, header: Row, rows: Sequence[Row], source: Source) -> "Table | None":
        table = cls(header, rows, source) if is_header(header, source.vocabulary) else None
        return table if table and "do" in table._by_field else None

    def _settle(self, rows: Sequence[Row]) -> None:
        """Where names alone leave it open, the other columns and the values decide."""

        def named(*fields: str) -> list[Column]:
            return sorted((c for c in self.columns if c.name.field in fields), key=lambda column: column.name.rank)

        descriptions = [column for column in named("notes") if "description" in plain(column.header)]
        if not named("do", "steps") and descriptions:  # Step | Description | Expected
            descriptions[-1].name = Name("do")
        titles = named("title")
        if len(titles) > 1 and not named("id"):  # Test case: TC-1
            for column in titles:
                if all(re.fullmatch(r"[\w-]*\d|", column.of(row)) for row in rows):
                    column.name = Name("id")
                    break
        if not named("title") and named("id") and (notes := [c for c in descriptions if c.name.field == "notes"]):
            notes[0].name = Name("title")
        for field in ("id", "title"):
            for column in named(field)[1:]:
                column.name = Name("notes" if field == "title" else "")

    @property
    def lists_cases(self) -> bool:
        return "title" in self._by_field or "id" in self._by_field

    def value(self, row: Row, field: str) -> str:
        return next((text for column in self._by_field.get(field, ()) if (text := column.of(row))), "")

    def _steps(self, row: Row, columns: Sequence[Column]) -> Iterator[dict[str, str]]:
        """A row's texts by label. Columns such as "Step 1" and "Step 2" make several steps of it."""
        steps: dict[int, dict[str, str]] = {}
        last = max((c.name.number for c in columns if c.name.field in ("do", "steps") and c.of(row)), default=0)
        for column in columns:
            if text := column.of(row):
                label = f"{column.name.field.replace('steps', 'do')} {column.name.platform}".strip()
                texts = steps.setdefault(column.name.number or last, {})
                if plain(column.header) in ("stepsactions", "stepsresult", "stepsdata"):  # Qase quotes each entry
                    text = re.sub(r'(?ms)^(\s*[\d.]+ )"(.*?)"$(?=\n\s*[\d.]+ "|\Z)', _unwrapped, text)
                if f"\n{text}\n" not in f"\n{texts.get(label, '')}\n":
                    # Beside a numbered list, a plain text comes first, or it would be part of the last entry.
                    both = sorted(
                        (texts.get(label, ""), text), key=lambda text: bool(re.match(r"\d+[.)]|Step \d", text))
                    )
                    texts[label] = joined(*both)
        for _, texts in sorted(steps.items()):
            name = next((c.of(row) for c in self._by_field.get("notes", ()) if plain(c.header) == "stepname"), "")
            if name.lower() in _KEYWORDS or not texts.get("do"):
                texts["do"] = f"{name} {texts.get('do', '')}".strip()
            yield texts | {field: text for field in ("as", "only") if (text := self.value(row, field))}

    def _script_columns(self, rows: Sequence[Row]) -> list[Column]:
        """TestRail writes a case's steps twice: one a row, and all in one cell. The finer column wins."""
        used = [c for field in _SCRIPT for c in self._by_field.get(field, ()) if any(c.of(row) for row in rows)]
        if any(plain(column.header) == "stepsstep" for column in used):
            return [column for column in used if plain(column.header) != "steps"]
        return used

    def script(self, rows: Sequence[Row]) -> list[Line]:
        """A table of steps as labelled lines, to go among the other lines of its case."""
        lines = []
        for number, row in enumerate(rows, 1):
            for texts in self._steps(row, self._script_columns(rows[number - 1 : number])):
                lines.append(Line(f"Step {number}:", row.place))
                for label, text in texts.items():
                    lines += [Line(f"{label}:", row.place)] * (label != "do")
                    lines += [Line(x.text, row.place, x.indent + 4, x.marker, True) for x in lines_of(text)]
        return lines

    def groups(self, rows: Sequence[Row]) -> Iterator[list[Row]]:
        """The rows of each case. Later rows leave its id and title empty, or repeat them."""
        group: list[Row] = []
        for row in rows:
            own = [(self.value(row, f), self.value(group[0], f)) for f in ("id", "title")] if group else []
            repeats = any(mine for mine, _ in own)
            from_one = self.value(row, "number") == "1" or re.match(r"1[.)].*\n\s*2[.)]", self.value(row, "do"))
            restarts = from_one and repeats and any(self.value(before, "do") for before in group[-1:])
            heading = self.value(row, "section") and not any(self.value(row, f) for f in ("do", "expect", "data"))
            if group and (any(mine and mine != first for mine, first in own) or restarts or (heading and not repeats)):
                yield group
                group = []
            group.append(row)
        yield from [group] if group else []

    def fill(self, draft: Draft, rows: Sequence[Row], *, by_step: bool) -> None:
        for column in self.columns:
            if column.name.field not in (*_SCRIPT, "as", "only") and plain(column.header) != "stepname":
                for text in dict.fromkeys(column.of(row) for row in rows):
                    draft.set(column.name.field, text, column.header)
        last = max(at for at, cell in enumerate(self.header.cells) if cell.strip())
        for row in rows:
            if stray := [cell for cell in row.cells[last + 1 :] if cell.strip()]:
                fix = "Name its column, or put quotes around a cell that holds the separator."
                raise self.source.error(row.place, f"{brief(stray[0])} is beyond the last column. {fix}")
        columns = self._script_columns(rows)
        steps = [texts for row in rows for texts in self._steps(row, columns)]
        actions = "\n".join(texts["do"] for texts in steps)
        if len(steps) == 1 and actions.startswith("[{"):
            steps, by_step = self._from_json(actions, rows[0].place), True
        elif is_gherkin(actions) or (len(steps) == 1 and (not by_step or re.match(r"1[.)、]", actions))):
            others = {label: joined(*(texts.get(label, "") for texts in steps)) for texts in steps for label in texts}
            draft.set("as", others.pop("as", ""))
            draft.set("only", others.pop("only", ""))
            draft.cells(others.pop("do"), **others)
            return
        if len(steps) > 2 and steps[0]["do"] and [at for at, texts in enumerate(steps) if "expect" in texts] == [0]:
            draft.doubt("has a result for its first step only. If it is for the whole case, move it to the last row.")
        for texts in steps:
            if texts.keys() == {"do", "expect"} and _are_paired(texts["do"], texts["expect"]):
                draft.cells(texts["do"], expect=texts["expect"])
            else:
                add_step(draft, texts)

    def _from_json(self, text: str, place: int) -> list[dict[str, str]]:
        """Jira exports Xray's steps as JSON in one cell."""
        try:
            steps = [step.get("fields", step) for step in json.loads(text)]
            fields = [
                {self.source.vocabulary(k).field.replace("result", "expect"): v for k, v in s.items()} for s in steps
            ]
        except (ValueError, AttributeError, RecursionError):
            raise self.source.error(place, "the steps in this row are broken JSON. Export the cases again.") from None
        return [{field: str(step.get(field) or "") for field in ("do", "expect", "data")} for step in fields]

    def check(self, rows: Sequence[Row]) -> None:
        """An expected result under a name that is not known would become a tag, and the case would pass unchecked."""
        for column in self._by_field.get("", ()):
            values = [text for row in rows if not is_nothing(text := column.of(row))]
            sentences = 2 * sum(len(text.split()) > 2 for text in values) > len(values)
            if "expect" not in self._by_field and (sentences or self.source.vocabulary.misspelt(column.header)):
                name = json.dumps(column.header, ensure_ascii=False)
                raise self.source.error(
                    self.header.place,
                    f"no column holds expected results, and the column {name} is not known. Say what it is under "
                    f"[fields] in the config: expect = [{name}], or notes = [{name}].",
                )


def _are_paired(*cells: str) -> bool:
    """Two lists in one row, with the same numbers."""
    steps, results = (re.findall(r"(?m)^(\d+)[.)]\s", cell) for cell in cells)
    return len(steps) > 1 and steps == results


def add_step(draft: Draft, texts: dict[str, str]) -> None:
    """Add one step from its cells, by label: `do`, `expect`, `data`, `expect ios` and so on."""
    texts = {label: text_of(lines_of(text)) for label, text in texts.items()}
    step = step_of(texts.pop("do", ""), texts.pop("expect", ""), texts.pop("data", ""))
    step.role, step.only = texts.pop("as", step.role), sides_in(texts.pop("only", "")) or step.only
    for label, text in texts.items():
        part, _, platform = label.partition(" ")
        step.reworded.setdefault(platform, {}).update({part: text} if text else {})
    draft.add(step)


def _unwrapped(match: re.Match[str]) -> str:
    return match[1] + match[2].replace('\\"', '"').replace("\\n", "\n").replace("\n", "\n   ")
