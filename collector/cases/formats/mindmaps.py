"""XMind, old and new, and FreeMind: folders, then a case, its steps, and each step's expected results."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from lxml import etree

from ...config.files import read_bytes
from ...config.yaml_files import DEEPEST, MOST_BYTES
from ..drafting.drafts import Draft, Source, brief, id_and_title
from ..drafting.lines import Label, Line, acts, checks, is_gesture, label_of, line_of, lines_of
from ..drafting.sections import fill, parts_of
from .archives import line_in, opened, within_limit, xml_of
from .rich_text import readable

_CASE = re.compile(r"(?:tc|case|test case|用例)(?:-(p\d))?\s*[:：]\s*", re.IGNORECASE)


@dataclass
class Topic:
    title: str
    children: list["Topic"]
    place: int = 0
    notes: str = ""
    labels: list[str] = field(default_factory=list)
    priority: str = ""
    comments: list[str] = field(default_factory=list)

    @cached_property
    def height(self) -> int:
        return 1 + max((child.height for child in self.children), default=-1)


def read(source: Source) -> None:
    if source.path.suffix.lower() == ".mm":
        tops = xml_of(source, read_bytes(source.path, MOST_BYTES)).findall("node")
        roots = [_freemind(node, source, 0) for node in tops]
    else:
        roots = _xmind(source)
    for root in roots:
        _Map(source).read(root)


def _xmind(source: Source) -> list[Topic]:
    with opened(source, "an XMind file") as archive:
        if "content.json" in archive.names:  # then content.xml is only a notice for older versions
            content = archive.file.read("content.json")
            within_limit(source, content.count(b","))
            try:
                return [_zen(sheet["rootTopic"], source, 0) for sheet in json.loads(content)]
            except (KeyError, TypeError, AttributeError) as error:
                raise ValueError from error
        if "content.xml" not in archive.names:
            raise ValueError
        comments: dict[str, list[str]] = {}
        for comment in xml_of(source, archive.xml_bytes("comments.xml")) if "comments.xml" in archive.names else ():
            comments.setdefault(comment.get("object-id", ""), []).append(comment.findtext("{*}content") or "")
        tops = xml_of(source, archive.xml_bytes("content.xml")).findall("{*}sheet/{*}topic")
        return [_legacy(top, source, 0, comments) for top in tops]


def _below(depth: int, source: Source) -> int:
    if depth >= DEEPEST:
        raise source.error(0, f"the map is over the limit of {DEEPEST} levels. Flatten it.")
    return depth + 1


def _attached(groups: Sequence[tuple[str, list[Topic]]], source: Source) -> list[Topic]:
    for kind, topics in groups:
        for topic in topics if kind != "attached" else ():
            source.leave_out(0, f"{brief(topic.title)} is a {kind} topic, outside the tree.")
    return [topic for kind, topics in groups if kind == "attached" for topic in topics]


def _zen(topic: dict[str, Any], source: Source, depth: int) -> Topic:
    depth = _below(depth, source)
    groups = [(kind, [_zen(t, source, depth) for t in topics]) for kind, topics in topic.get("children", {}).items()]
    return Topic(
        (topic.get("title") or "").strip(),
        _attached(groups, source),
        notes=topic.get("notes", {}).get("plain", {}).get("content", "").strip(),
        labels=[label.strip() for label in topic.get("labels", [])],
        priority=_priority([marker["markerId"] for marker in topic.get("markers", [])]),
        comments=[comment["content"].strip() for comment in topic.get("comments", [])],
    )


def _legacy(topic: etree._Element, source: Source, depth: int, comments: dict[str, list[str]]) -> Topic:
    depth = _below(depth, source)
    groups = [
        (group.get("type", ""), [_legacy(t, source, depth, comments) for t in group.findall("{*}topic")])
        for group in topic.findall("{*}children/{*}topics")
    ]
    return Topic(
        (topic.findtext("{*}title") or "").strip(),
        _attached(groups, source),
        notes=topic.findtext("{*}notes/{*}plain") or "",
        labels=[label.text or "" for label in topic.findall("{*}labels/{*}label")],
        priority=_priority([marker.get("marker-id", "") for marker in topic.findall("{*}marker-refs/*")]),
        comments=comments.get(topic.get("id", ""), []),
    )


def _freemind(node: etree._Element, source: Source, depth: int) -> Topic:
    depth = _below(depth, source)
    rich = {
        r.get("TYPE"): readable(source.bounded(f"<br>{etree.tostring(r, encoding='unicode')}", line_in(r)))
        for r in node.findall("richcontent")
    }
    return Topic(
        (node.get("TEXT") or rich.get("NODE", "")).strip(),
        [_freemind(child, source, depth) for child in node.findall("node")],
        line_in(node),
        "\n".join(filter(None, (rich.get("DETAILS"), rich.get("NOTE")))),
        [f"{pair.get('NAME')}:{pair.get('VALUE')}" for pair in node.findall("attribute")],
        _priority([icon.get("BUILTIN", "") for icon in node.findall("icon")]),
    )


def _priority(markers: Sequence[str]) -> str:
    return next((marker[-1] for marker in markers if re.fullmatch(r"(?:priority|full)-\d", marker)), "")


def _mostly(topics: Sequence[Topic], test: Callable[[str], bool]) -> bool:
    return 2 * sum(test(line_of(topic.title).text) for topic in topics) > len(topics)


class _Map:
    """One sheet of a map."""

    def __init__(self, source: Source):
        self.source = source
        self.rows = 0
        self.marked_depths: set[int] = set()
        self.above_marked: set[int] = set()  # the topics, by identity, with a marked case somewhere below

    def read(self, root: Topic) -> None:
        self._prune(root)
        if not self._survey(root, 0) and root.height < 2:
            if not any(acts(child.title) or checks(child.title) or self._label(child) for child in root.children):
                self.source.leave_out(root.place, f"{brief(root.title)} has no actions or expected results below it.")
                return
        self._read(root, 0, None, beside_case=False)

    def _prune(self, topic: Topic) -> None:
        self.rows += 1
        topic.place = topic.place or self.rows  # a packed map has no lines, so this is its row in the outline
        topic.title = self.source.bounded(topic.title, topic.place).replace("\r\n", "\n")
        for child in topic.children:
            self._prune(child)
            if _is_off(child):
                self.source.leave_out(child.place, f"{brief(child.title)} is switched off by its first character.")
        topic.children = [child for child in topic.children if not _is_off(child)]

    def _label(self, topic: Topic) -> Label | None:
        """A label needs something to label, and "Step 2" with only its result below it is the step's own text."""
        label = label_of(Line(line_of(topic.title).text, marker="#"), self.source.vocabulary)
        return label if label and (label.rest or (topic.children and not label.name.number)) else None

    def _marked(self, topic: Topic) -> bool:
        """It says that it is a case: by a priority, an id, or a "Steps" topic below it."""
        if id(topic) in self.above_marked:
            return False
        stepped = any((label := self._label(child)) and label.name.field in ("steps", "do") for child in topic.children)
        return bool(topic.priority or _CASE.match(topic.title) or id_and_title(topic.title)[0] or stepped)

    def _survey(self, topic: Topic, depth: int) -> bool:
        label = self._label(topic)
        if label and label.name.field in ("steps", "do", "expect") and depth:
            return False
        if any([self._survey(child, depth + 1) for child in topic.children]):  # noqa: C419 - every child is surveyed
            self.above_marked.add(id(topic))
        elif self._marked(topic):
            self.marked_depths.add(depth)
        else:
            return False
        return True

    def _is_case(self, topic: Topic, depth: int, beside_case: bool) -> bool:
        if id(topic) in self.above_marked:
            return False
        leaves = (self._label(child) for child in topic.children if not child.children)
        unlabelled = [child for child in topic.children if not self._label(child)]
        if any(label and label.name.field == "expect" for label in leaves) or _mostly(unlabelled, is_gesture):
            return True
        grandchildren = [below for child in topic.children for below in child.children]
        chained = len(topic.children) == len(grandchildren) == 1 and acts(topic.children[0].title)
        if self._marked(topic) and (chained or not (topic.height > 2 and _mostly(grandchildren, acts))):
            return True
        if not beside_case and depth < min(self.marked_depths, default=0):
            return False
        if topic.height < 2:
            return True
        if _mostly(grandchildren, acts):  # unless each action has one below it, which is its result
            return topic.height == 2 and _mostly(topic.children, acts) and len(grandchildren) <= len(topic.children)
        return topic.height == 2 or (_mostly(topic.children, acts) and _mostly(grandchildren, checks))

    def _read(self, topic: Topic, depth: int, parent: Draft | None, *, beside_case: bool) -> None:
        draft = Draft(
            self.source, topic.place, _CASE.sub("", topic.title, 1) if _CASE.match(topic.title) else topic.title, parent
        )
        draft.set("tags", ",".join(topic.labels))
        draft.set("property", topic.priority, "priority")
        for comment in topic.comments:
            draft.set("preconditions", comment)
        vocabulary = self.source.vocabulary
        noted = fill(
            draft,
            parts_of(lines_of(self.source.bounded(topic.notes, topic.place)), vocabulary, stepped=bool(topic.children)),
        )
        if noted or self._is_case(topic, depth, beside_case):
            lines = [line for child in topic.children for line in self._lines(child, draft)]
            draft.script([*lines, *noted])
            draft.finish()
            return
        draft.set("section", topic.title if depth else "")
        fields = [
            child for child in topic.children if (label := self._label(child)) and label.name.field == "preconditions"
        ]
        for child in fields:
            list(self._lines(child, draft))
        beside_case = any(map(self._marked, topic.children))
        for child in topic.children:
            if not any(child is other for other in fields):
                self._read(child, depth + 1, draft, beside_case=beside_case)

    def _lines(self, topic: Topic, draft: Draft) -> Iterator[Line]:
        """What a topic below a case adds to its script. One that is a field of the case fills that in."""
        label = self._label(topic)
        kind = label.name.field if label else ""
        if label and kind == "steps" and not label.name.platform:
            yield from [Line("Steps:"), *lines_of(label.rest)]
            yield from (line for child in topic.children for line in self._lines(child, draft))
        elif label and kind in ("expect", "result") and topic.children:
            yield from [
                Line("Expect:", marker="#"),
                *lines_of(label.rest),
                *_outline(topic.children, 0),
                Line("Steps:"),
            ]
        elif (
            label
            and kind in ("preconditions", "after", "tags", "notes", "data", "id", "property", "variables", "mark")
            and (label.rest or kind not in ("notes", "property"))
        ):
            below = (" " * line.indent + line.written for line in _outline(topic.children, 0))
            draft.set(kind, "\n".join([label.rest, *below]), label.written)
        else:
            yield from self._step(topic, label)

    def _step(self, topic: Topic, label: Label | None) -> Iterator[Line]:
        first, *more = lines_of(topic.title) or [Line("")]
        text = (
            label.rest
            if label and label.name.field == "do" and not label.name.platform and label.rest and not more
            else first.text
        )
        yield Line(text, topic.place, 0, first.marker or "-")
        yield from (Line(line.text, topic.place, 0 if line.numbered else 4, line.marker) for line in more)
        if topic.notes.strip():
            noted = lines_of(topic.notes)
            if (note := label_of(noted[0], self.source.vocabulary)) and note.name.field in ("expect", "data"):
                yield from (Line(line.text, topic.place, 4 + 4 * bool(at), "-") for at, line in enumerate(noted))
            else:
                self.source.leave_out(
                    topic.place, f"the note {brief(topic.notes)}. To check it, begin it with `Expect:`."
                )
        for child in topic.children:
            label = self._label(child)
            if child.children and acts(child.title):  # each step hangs from the last
                yield from self._step(child, label)
                continue
            labelled = (label and label.name.field in ("expect", "result", "data", "as", "only")) or (
                label and label.name.platform
            )
            head, *rest = lines_of(child.title) or [Line("")]
            yield Line(head.text if labelled else f"Expect: {head.text}", child.place, 4, "-")
            yield from (Line(line.text, child.place, 8, line.marker) for line in rest)
            for below in child.children:
                if acts(below.title):
                    yield from self._step(below, self._label(below))
                elif labelled or child.title.endswith((":", "：")) or checks(below.title) or '"' in below.title:
                    yield from _outline([below], 8)
                else:
                    self.source.leave_out(below.place, f"{brief(below.title)} is a remark below an expected result.")


def _is_off(topic: Topic) -> bool:
    return bool(re.match(r"[!！]|#(?!\d)", topic.title))


def _outline(topics: Sequence[Topic], indent: int) -> Iterator[Line]:
    for topic in topics:
        for line in lines_of(topic.title):
            yield Line(line.text, topic.place, indent, line.marker or "-")
        yield from _outline(topic.children, indent + 4)
