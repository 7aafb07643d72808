"""A case while it is being read. Every reader fills one in, so a field means the same in every format."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ....store.errors import InputError
from ..plan import Plan, PlannedCase, PlannedStep
from .lines import Line, acts, checks, is_nothing, label_of, lines_of, unquoted, wraps
from .script import Script, joined, names_step, sides_in, text_of
from .vocabulary import Vocabulary, plain

MOST_CASES = 200_000
MOST_STEPS = 2000  # in one case
LONGEST_TEXT = 10_000  # characters in one line or cell

MARKS = {"manual": "manual", "quarantined": "quarantined", "quarantine": "quarantined"}
MARKS |= {"observe": "observe", "observeonly": "observe"}
_ID_AND_TITLE = re.compile(
    r"\W{0,4}((?:[A-Z][A-Z0-9]{0,15}[-_]){1,4}[A-Z]{0,3}\d+(?:\.\d+)*[a-z]?|(?:TC|C)\d+)(?:\]:?|\s*[:.–—|-]|)(?:\s+(\S.*))?"
)
_ASKS_FOR = re.compile(r"\b(?:should|must|see|criteria)\b", re.IGNORECASE)  # in the name of a field that is not known
_UNSEEN = re.compile("[\0\u00a0\u202f\u200b\ufeff]")
_STRUCK_TAG = re.compile(r"<(?:s|del|strike)>([^<]*)", re.IGNORECASE)
_GHERKIN = [
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        r"\A\s*(?:given |when |scenario|feature:|background:|@)",
        r"^[ \t]*(?:given|when) ",
        r"^[ \t]*then ",
    )
]


@dataclass
class Source:
    """One file, and the plan that it is read into."""

    path: Path
    vocabulary: Vocabulary
    read_scenarios: Callable[["Draft"], None]  # for a case of any format whose steps are Gherkin
    plan: Plan = field(default_factory=Plan)
    sheet: str = ""
    depends: list[tuple[PlannedCase, list[str]]] = field(default_factory=list)  # each on the cases named

    def at(self, line: int) -> str:
        return f"{self.path}{f':{line}' if line else ''}{f' ({self.sheet})' if self.sheet else ''}"

    def error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.at(line)}: {message}")

    def leave_out(self, line: int, what: str) -> None:
        self.plan.left_out.append(f"{self.at(line)}: {what}")

    def struck(self, line: int, text: str) -> None:
        """It may be withdrawn, or ticked off as done, so it is neither dropped nor read without a word."""
        self.plan.doubts.append(f"{self.at(line)}: {brief(text)} is struck through, but is still read. Remove it.")

    def bounded(self, text: str, line: int) -> str:
        """Every text passes through here. Pasting leaves characters that nobody sees; only in quotes are they meant."""
        if len(text) > LONGEST_TEXT:
            raise self.error(line, f"a text is over the limit of {LONGEST_TEXT:,} characters. Shorten or split it.")
        if "<" in text and (match := _STRUCK_TAG.search(text)) and unquoted(text)[match.start()] == "<":
            self.struck(line, match[1] or text)
        if not _UNSEEN.search(text):
            return text
        bare = unquoted(text)
        return _UNSEEN.sub(lambda match: match[0] if bare[match.start()] == "¤" else " " * match[0].isspace(), text)


def brief(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def id_and_title(text: str) -> tuple[str, str]:
    """`TC-12: Sign in` holds both."""
    match = _ID_AND_TITLE.fullmatch(text)
    return (match[1], match[2] or "") if match else ("", text)


def is_gherkin(text: str) -> bool:
    return all(pattern.search(text) for pattern in _GHERKIN)


class Draft:
    def __init__(self, source: Source, line: int, title: str = "", parent: "Draft | None" = None):
        self.source = source
        self.case = PlannedCase("", "", [], file=str(source.path), line=line)
        self.only: tuple[str, ...] = parent.only if parent else ()
        self.role: str = parent.role if parent else ""
        self.gherkin = ""
        if parent and len(parent.case.preconditions) + len(parent.case.tags) > MOST_STEPS:
            raise source.error(line, f"a case is over the limit of {MOST_STEPS:,} preconditions and tags. Remove some.")
        if parent:
            self.case.preconditions, self.case.tags = list(parent.case.preconditions), list(parent.case.tags)
            self.case.variables, self.case.mark = dict(parent.case.variables), parent.case.mark
        self.set("title", title)

    def set(self, field: str, text: str, name: str = "") -> None:
        """Give a field of the case its value. `name` is what the file calls it."""
        case, text = self.case, text.strip()
        if text in ("", "null", "~") or (field not in ("title", "id") and is_nothing(text)):
            return
        if field == "title":
            id, case.title = id_and_title(" ".join(text.replace("**", "").split()))
            case.id = case.id or id
        elif field == "id":
            case.id = " ".join(text.strip("`*").split())
        elif field == "preconditions":
            case.preconditions += _items(lines_of(text))
        elif field == "tags":
            tags = re.split(r"[,;\n，]|\s(?=[@#`])", text)
            case.tags += filter(None, (tag.strip(" `*[]").removeprefix("- ").lstrip("@#") for tag in tags))
        elif field == "variables":
            self._variables(text)
        elif field == "mark":
            if plain(text) not in MARKS:
                raise self.source.error(
                    case.line, f"{brief(text)} is not a mark. Write manual, observe or quarantined."
                )
            case.mark = MARKS[plain(text)]
        elif field == "only":
            self.only = sides_in(text)
        elif field == "as":
            self.role = text
        elif field == "after":
            self.source.leave_out(case.line, f"{name or 'clean-up'} {brief(text)}: each case starts from a clean app.")
        elif not field and (_ASKS_FOR.search(name.replace("_", " ")) or checks(text)):
            case.notes = joined(case.notes, f"{name}: {text}")
            fix = "To check it, name it under [fields] in the config."
            self.source.leave_out(case.line, f"{brief(f'{name}: {text}')} is kept as a note. {fix}")
        elif field in ("section", "property", "") and len(text) <= 80 and "\n" not in text:
            name = "-".join(re.findall(r"\w+", name.lower())) or field
            case.tags += [f"{name}:{text.strip('`*')}"] if name and not re.match(r"\d{4}-\d\d-\d\d", text) else []
        elif field not in ("ignore", "number"):
            case.notes = joined(case.notes, text if field == "notes" or not name else f"{name}: {text}")

    def _variables(self, text: str) -> None:
        for line in lines_of(text):
            for pair in re.split(r"[,;]\s*(?=\w+\s*=)", line.text):
                if not (match := re.fullmatch(r"[`{]*(\w+)[`}]*\s*[=:]\s*([\"`]?)(.*)\2", pair)):
                    raise self.source.error(self.case.line, f"{brief(pair)} is not a variable. Write `name = value`.")
                self.case.variables[match[1]] = match[3]

    def script(self, lines: Sequence[Line]) -> None:
        """Add the steps that these lines hold."""
        if len(lines) > 10 * MOST_STEPS:
            raise self._too_long()
        spoken = "\n".join(re.sub(r"^\*\*(\w+):?\*\*:?", r"\1", line.text) for line in lines)
        if not self.case.steps and is_gherkin(spoken):
            self.gherkin = spoken
            return
        script = Script(self.source.vocabulary)
        self.case.steps += script.read(lines)
        for line in script.asides:
            self.set("notes", line.text)
            if line.place:
                self.source.leave_out(line.place, f"{brief(line.text)} is kept as a note: it is not in a step.")
        for doubt in script.doubts:
            self.doubt(doubt)

    def doubt(self, text: str) -> None:
        self.source.plan.doubts.append(f"{self.source.at(self.case.line)}: {brief(self.case.title)} {text}")

    def cells(self, steps: str, **others: str) -> None:
        """Add steps from one text that lists them all, beside texts that list their `expect` and `data`."""
        lines = lines_of(steps)
        others = {label: text for label, text in others.items() if any(line.text for line in lines_of(text))}
        if is_gherkin("\n".join(line.text for line in lines)):
            self.set("notes", others.get("data", ""))
            outcomes = (line.text for line in lines_of(joined(others.get("expect", ""))))
            self.script([*lines, *(Line(f"Then {text}") for text in outcomes if text)])
            return
        listed = any(line.marker or label_of(line, self.source.vocabulary) for line in lines)
        if lines and not listed and 2 * sum(acts(line.text) or checks(line.text) for line in lines) < len(lines):
            lines = [Line(text_of(lines))]  # prose, and not a step on each line
        results = lines_of(others.get("expect", ""))
        if 1 < len(lines) == len(results) and not any(line.numbered or names_step(line) for line in results):
            self.doubt("has as many results as steps, and all are checked after the last. Number both to pair them.")
        for label, text in others.items():
            if not is_nothing(text):
                lines += [Line(f"{label}:", marker="#"), *lines_of(text)]
        self.script(lines)

    def add(self, step: PlannedStep) -> None:
        if step.do or step.expect or step.reworded:
            self.case.steps.append(step)

    def expect(self, check: PlannedStep) -> None:
        """A result goes with the last step, unless either is only for some side or account."""
        last = self.case.steps[-1] if self.case.steps else None
        if last and not any(step.only or step.reworded for step in (last, check)) and not check.role:
            last.expect = joined(last.expect, check.expect)
        else:
            self.add(check)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """What is wrong with this case blocks it alone. It stays in the plan, so that no run is green without it."""
        try:
            yield
        except InputError as error:
            if len(self.source.plan.cases) >= MOST_CASES:
                raise
            case, self.gherkin = self.case, ""
            case.title, case.problem = case.title or case.id or self.source.path.stem, str(error)
            case.preconditions, case.steps = [], [PlannedStep("(This case could not be read.)")]
            self.source.plan.cases.append(case)
            self.source.plan.doubts.append(f"{error} Until then, {brief(case.title)} is blocked.")

    def _too_long(self) -> InputError:
        return self.source.error(self.case.line, f"a case is over the limit of {MOST_STEPS:,} steps. Split it.")

    def finish(self) -> None:
        """Put the case in the plan, or say why it is not there."""
        if not self.case.problem:
            with self.alone():
                self._finish()

    def _finish(self) -> None:
        case, source = self.case, self.source
        if self.gherkin:
            source.read_scenarios(self)
            return
        case.title = case.title or case.id or source.sheet or source.path.stem
        if not case.steps:
            source.leave_out(case.line, f"{brief(case.title)} has no steps.")
            return
        if len(case.steps) + len(case.preconditions) > MOST_STEPS:
            raise self._too_long()
        if len(source.plan.cases) >= MOST_CASES:
            raise source.error(case.line, f"the file is over the limit of {MOST_CASES:,} cases. Split it.")
        if self.only or self.role:
            case.steps = [replace(s, only=s.only or self.only, role=s.role or self.role) for s in case.steps]
        for step in case.steps:
            _keep_shared_result(step)
        for text in (case.title, *case.preconditions, *(text for s in case.steps for text in (s.do, s.expect))):
            if "~~" in text and "~~" in unquoted(text):
                self.doubt(f"has {brief(text)} struck through, but it still runs. Remove it.")
        case.tags = list(dict.fromkeys(case.tags))
        source.plan.cases.append(case)


def _keep_shared_result(step: PlannedStep) -> None:
    """Where both phones have a result of their own, the plain one is for them too, or neither would check it."""
    phones = [step.reworded.get(platform, {}) for platform in ("ios", "android")]
    for own in phones if all(own.get("expect") for own in phones) else ():
        shared = [line for line in step.expect.split("\n") if line not in own["expect"].split("\n")]
        own["expect"] = joined(own["expect"], *shared)


def _items(lines: Sequence[Line]) -> list[str]:
    """Each entry of a list. What is indented below one, or follows its colon, stays with it."""
    items: list[list[Line]] = []
    for line in lines:
        first = items[-1][0] if items else None
        wrapped = first and wraps(items[-1][-1].text, line)
        listed = first and first.text.endswith(":") and line.marker and not first.marker
        if first and (line.indent > first.indent + 1 or wrapped or listed):
            items[-1].append(line)
        else:
            items.append([line])
    return list(filter(None, map(text_of, items)))
