"""YAML and JSON as text, lists and mappings that know their lines. `007`, `12:30` and `No` stay as written."""

import json
import re
from collections.abc import Iterator
from typing import Any, Union

import yaml

from ..files import read_text
from .drafts import DEEPEST, MOST_BYTES, MOST_VALUES, Source

_TOO_BIG = f"this is past the limit of {DEEPEST} levels or {MOST_VALUES:,} values. Split the file."

Node = Union[str, list["Node"], "Mapping"]


class Mapping(dict[str, Node]):
    def __init__(self, items: dict[str, Node] | None = None, line: int = 1, lines: dict[str, int] | None = None):
        super().__init__(items or {})
        self.line, self.lines = line, lines or {}

    def line_of(self, key: str) -> int:
        return self.lines.get(key, self.line)


def load(source: Source, text: str | None = None) -> list[Node]:
    """Each document of the file, or of a text from it."""
    text = read_text(source.path, MOST_BYTES) if text is None else text
    try:
        if source.path.suffix.lower() == ".json":  # as YAML without its tabs and escapes, which YAML reads otherwise
            text = re.sub(
                r'"(?:[^"\\]|\\.)*+"', lambda match: json.dumps(json.loads(match[0]), ensure_ascii=False), text
            )
        events = yaml.parse(text.encode(errors="replace"), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        builder = _Builder(source, text.split("\n"), events)
        return [builder.node(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    except (yaml.YAMLError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        if "nesting depth" in str(error):  # the parser looks ahead, and may reach its own limit before ours
            raise source.error(mark.line + 1 if mark else 1, _TOO_BIG) from None
        if source.path.suffix.lower() == ".json":
            fix = "Check its commas and quotes, and remove any comment."
            raise source.error(mark.line + 1 if mark else 1, f"this is not valid JSON. {fix}") from None
        raise source.error(
            mark.line + 1 if mark else 1,
            f"this is not valid YAML ({getattr(error, 'problem', None) or str(error).splitlines()[0]}). "
            "Indent with spaces, and put single quotes around a value that starts with a quote or holds ': '.",
        ) from None


class _Builder:
    def __init__(self, source: Source, lines: list[str], events: Iterator[Any]):
        self.source, self.lines, self.events = source, lines, events
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its size and its depth
        self.size = self.deepest = 0

    def node(self, event: Any, depth: int) -> Node:
        line, size, deepest = event.start_mark.line + 1, self.size, self.deepest
        self.size, self.deepest = size + 1, depth
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.source.error(line, f"YAML takes *{event.anchor} for an alias. Put single quotes around it.")
            node, values, below = self.anchors[event.anchor or ""]
            self.size, self.deepest = size + values, depth + below
        if self.deepest > DEEPEST or self.size > MOST_VALUES:
            raise self.source.error(line, _TOO_BIG)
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

    def _until(self, end: type) -> Iterator[Any]:
        while not isinstance(event := next(self.events), end):
            yield event

    def _scalar(self, event: Any, line: int) -> str:
        text: str = self.source.bounded(event.value, line)
        if not event.style and event.end_mark.line < len(self.lines):
            after = self.lines[event.end_mark.line][event.end_mark.column : event.end_mark.column + 20]
            if re.match(r" #[^\s#]", after) or (after.startswith(" #") and text.count('"') % 2):
                raise self.source.error(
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
                raise self.source.error(line, "YAML does not read this as text. Put single quotes around it.")
            if key == "<<":
                for other in value if isinstance(value, list) else [value]:
                    merged.update(other if isinstance(other, Mapping) else {})
            elif key in mapping:
                raise self.source.error(
                    line, f"`{key}` comes twice, and one would be lost. Start a new entry with `- `, or join them."
                )
            else:
                mapping[key], mapping.lines[key] = value, line
        mapping.update({key: value for key, value in merged.items() if key not in mapping})
        return mapping
