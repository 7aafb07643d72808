"""The one YAML and JSON loader: text, lists and mappings that know their lines.

Every value stays the text that was written: `007`, `12:30` and `No` are not numbers or booleans.
"""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Union

import yaml

from ...store.errors import InputError
from .files import pasted_badly, read_text

MOST_BYTES = 50_000_000
DEEPEST = 50
MOST_VALUES = 5_000_000  # with every alias written out
_TOO_BIG = f"this is past the limit of {DEEPEST} levels or {MOST_VALUES:,} values. Split the file."

TextFilter = Callable[[str, int], str]  # checks or tidies each text, given its line
Node = Union[str, list["Node"], "Mapping"]


class Mapping(dict[str, Node]):
    def __init__(self, items: dict[str, Node] | None = None, line: int = 1, lines: dict[str, int] | None = None):
        super().__init__(items or {})
        self.line, self.lines = line, lines or {}

    def line_of(self, key: str) -> int:
        return self.lines.get(key, self.line)


def read_yaml(path: Path) -> Any:
    """The one document of a file, or None if it is empty."""
    documents = load(path)
    if len(documents) > 1:
        raise InputError(
            f"{path}: it holds several documents. Make the parts between `---` one list, or separate files."
        )
    return documents[0] if documents else None


def load(path: Path, text: str | None = None, text_filter: TextFilter = lambda text, line: text) -> list[Node]:
    """Each document of the file, or of a text from it."""
    text = read_text(path, MOST_BYTES) if text is None else text
    is_json = path.suffix.lower() == ".json"
    try:
        if is_json:  # as YAML without its tabs and escapes, which YAML reads otherwise
            text = re.sub(
                r'"(?:[^"\\]|\\.)*+"', lambda match: json.dumps(json.loads(match[0]), ensure_ascii=False), text
            )
        events = yaml.parse(text.encode(errors="replace"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        builder = _Builder(path, text.split("\n"), events, text_filter)
        return [builder.node(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        if "nesting depth" in str(error):  # the parser looks ahead, and may reach its own limit before ours
            problem = _TOO_BIG
        elif is_json:
            problem = "this is not valid JSON. Check its commas and quotes, and remove any comment."
        else:
            cause = getattr(error, "problem", None) or str(error).splitlines()[0]
            problem = f"this is not valid YAML ({cause}). {_usual_fix(text)}"
        raise InputError(f"{path}:{mark.line + 1 if mark else 1}: {problem}") from None


def _usual_fix(text: str) -> str:
    if "\n\t" in text:
        return "Indent with spaces, not tabs."
    quoting = "Indent with spaces, and put single quotes around a value that starts with a quote or holds ': '."
    return pasted_badly(text) or quoting


class _Builder:
    def __init__(self, path: Path, lines: list[str], events: Iterator[Any], text_filter: TextFilter):
        self.path, self.lines, self.events, self.text_filter = path, lines, events, text_filter
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its size and its depth
        self.size = self.deepest = 0

    def node(self, event: Any, depth: int) -> Node:
        line, size, deepest = event.start_mark.line + 1, self.size, self.deepest
        self.size, self.deepest = size + 1, depth
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(line, f"YAML takes *{event.anchor} for an alias. Put single quotes around it.")
            node, values, below = self.anchors[event.anchor or ""]
            self.size, self.deepest = size + values, depth + below
        if self.deepest > DEEPEST or self.size > MOST_VALUES:
            raise self._error(line, _TOO_BIG)
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        elif isinstance(event, yaml.SequenceStartEvent):
            node = [self.node(item, depth + 1) for item in self._until(yaml.SequenceEndEvent)]
        elif isinstance(event, yaml.MappingStartEvent):
            node = self._mapping(line, depth)
        if event.anchor:
            self.anchors[event.anchor] = node, self.size - size, self.deepest - depth
        self.deepest = max(deepest, self.deepest)
        return node

    def _error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.path}:{line}: {problem}")

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _scalar(self, event: Any, line: int) -> str:
        text = self.text_filter(event.value, line)
        if not event.style and event.end_mark.line < len(self.lines):
            after = self.lines[event.end_mark.line][event.end_mark.column : event.end_mark.column + 20]
            if re.match(r" #[^\s#]", after) or (after.startswith(" #") and text.count('"') % 2):
                raise self._error(
                    line,
                    "YAML drops what follows ' #'. Put single quotes around the value, or a space after a comment's #.",
                )
        return text

    def _mapping(self, line: int, depth: int) -> Mapping:
        mapping, merged = Mapping(line=line), Mapping()
        for event in self._until(yaml.MappingEndEvent):
            key, value = self.node(event, depth + 1), self.node(next(self.events), depth + 1)
            line = event.start_mark.line + 1
            if not isinstance(key, str):
                raise self._error(line, "YAML does not read this as text. Put single quotes around it.")
            if key == "<<":
                for other in value if isinstance(value, list) else [value]:
                    merged.update(other if isinstance(other, Mapping) else {})
            elif key in mapping:
                raise self._error(
                    line, f"`{key}` comes twice, and one would be lost. Start a new entry with `- `, or join them."
                )
            else:
                mapping[key], mapping.lines[key] = value, line
        mapping.update({key: value for key, value in merged.items() if key not in mapping})
        return mapping
