"""Gherkin. A Given before the first action is a precondition, a When is a step, and a Then is its expectation."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gherkin import Compiler, Parser
from gherkin.errors import ParserError

from ....store.errors import InputError
from ...config.files import read_text
from ...config.yaml_files import MOST_BYTES
from ..drafting.drafts import Draft, Source, brief
from ..drafting.script import joined, step_of

MOST_EXPANDED = 1_000_000
MOST_UNREADABLE = 20  # scenarios in one file
_SCENARIO = re.compile(r"\s*(?:Scenario(?: Outline| Template)?|Example):")
_NEXT_PART = re.compile(rf"{_SCENARIO.pattern}|\s*(?:@|Rule:|Background:)")
_STILL_ACTS = re.compile(r"I (?:tap|click|press|type|enter|select|swipe|scroll|open|go)\b")  # in a Then


class Miswritten(InputError):
    def __init__(self, source: Source, line: int, message: str):
        super().__init__(f"{source.at(line)}: {message}")
        self.line = line


def read(source: Source) -> None:
    """A scenario that cannot be read is taken out, and the rest is read again."""
    lines = read_text(source.path, MOST_BYTES).split("\n")
    for _ in range(MOST_UNREADABLE):
        try:
            return _read(source, "\n".join(lines), None)
        except Miswritten as error:
            starts = [at for at, line in enumerate(lines) if _SCENARIO.match(line)]
            start = max((at for at in starts if at < error.line), default=None)
            if start is None:
                raise
            ends = (at for at in range(error.line, len(lines)) if _NEXT_PART.match(lines[at]))
            draft, end = Draft(source, start + 1, lines[start].partition(":")[2]), next(ends, len(lines))
            while start and lines[start - 1].lstrip().startswith("@"):
                start -= 1
                draft.set("tags", lines[start])
            lines[start:end] = [""] * (end - start)
            with draft.alone():
                raise
    return _read(source, "\n".join(lines), None)


def read_scenarios(draft: Draft) -> None:
    """A case of a sheet or a page whose steps are Gherkin."""
    text = re.sub(r"(?im)^\s*(given|when|then|and|but)\b,?", lambda match: match[1].title(), draft.gherkin)
    if not re.search(r"(?m)^\s*(?:Scenario[ \w]*|Example):", text):
        text = f"Scenario:\n{text}"
    _read(draft.source, text if re.search(r"(?m)^\s*Feature:", text) else f"Feature:\n{text}", draft)


def _read(source: Source, text: str, outer: Draft | None) -> None:
    text = "\n".join(source.bounded(line, place) for place, line in enumerate(text.split("\n"), 1))
    try:
        document: Any = Parser().parse(text)
    except ParserError as error:
        first = getattr(error, "errors", [error])[0]
        found = re.search(r"got '(.*)'$", str(first))
        raise Miswritten(
            source,
            outer.case.line if outer else first.location["line"],
            f"this is not valid Gherkin at {brief(found[1] if found else str(first))}. Begin each step with Given, "
            "When, Then or And, below a Feature and a Scenario. For another language, begin with `# language: de`.",
        ) from None
    feature = document.get("feature") or {"children": []}
    scenarios, rows = dict[str, Any](), dict[str, Any]()
    for kind, node in _nodes(feature):
        _check_description(node, source, outer)
        if kind == "scenario":
            scenarios[node["id"]] = node
            if node["description"] and not outer:  # a first step with a misspelt keyword ends up here
                source.leave_out(node["location"]["line"] + 1, f"{brief(node['description'])} is kept as a note.")
            examples = [row for table in node["examples"] for row in table["tableBody"]]
            rows |= {row["id"]: row for row in examples}
            if node["examples"] and not examples:
                source.leave_out(node["location"]["line"], f"{brief(node['name'])} has no rows of examples.")
    shared = sum(len(node["steps"]) for kind, node in _nodes(feature) if kind == "background")
    sizes = (
        sum(len(t["tableBody"]) for t in s["examples"]) * (len(s["steps"]) + shared) or shared
        for s in scenarios.values()
    )
    if sum(sizes) > MOST_EXPANDED:
        raise source.error(
            1, f"with its examples written out, it is over the limit of {MOST_EXPANDED:,} steps. Split it."
        )
    pickles: list[Any] = Compiler().compile({**document, "uri": ""})
    for pickle in pickles:
        scenario, row = scenarios[pickle["astNodeIds"][0]], rows.get(pickle["astNodeIds"][-1])
        draft = Draft(source, outer.case.line if outer else (row or scenario)["location"]["line"], parent=outer)
        draft.set("title", outer.case.title if outer and len(scenarios) == 1 else "")
        draft.set("title", "" if draft.case.title else pickle["name"])
        draft.case.id = draft.case.id or (outer.case.id if outer else "")
        if row and sum(len(table["tableBody"]) for table in scenario["examples"]) > 1:
            # By its values and not its position, so that a new row does not take another's history.
            values = ", ".join(cell["value"] for cell in row["cells"])
            draft.case.title += f" ({values})" * (pickle["name"] == scenario["name"])
            draft.case.id += f" ({values})" * bool(draft.case.id)
        draft.set("notes", joined(outer.case.notes if outer else "", scenario["description"]))
        draft.set("tags", " ".join(tag["name"] for tag in pickle["tags"]))
        _add_steps(draft, pickle["steps"])
        if row and (unfilled := re.search(r"<[\w -]+>", "\n".join(step["text"] for step in pickle["steps"]))):
            if not any(unfilled[0] in cell["value"] for cell in row["cells"]):
                draft.doubt(f"has {unfilled[0]}, which is not a column of its examples. It is used as it is written.")
        draft.finish()


def _nodes(parent: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    yield "feature", parent
    for kind, node in (pair for child in parent["children"] for pair in child.items()):
        yield from _nodes(node) if kind == "rule" else [(kind, node)]


def _check_description(node: dict[str, Any], source: Source, outer: Draft | None) -> None:
    """Gherkin takes a step or a scenario with a miswritten keyword for a description, and says nothing."""
    pattern = r"(?:given|when|then)\b" if "steps" in node else r"scenario(?: outline)?\b ?:|(?-i:Scenario|Given|Then) "
    for line in map(str.strip, node.get("description", "").split("\n")):
        jumbled = "steps" in node and sorted(line.lower().partition(" ")[0]) in map(sorted, ("given", "when", "then"))
        if jumbled or re.match(pattern, line, re.IGNORECASE):
            raise Miswritten(
                source,
                outer.case.line if outer else node["location"]["line"],
                f"{brief(line)} would be skipped as a description. Write `Scenario:`, `Given` or `When`.",
            )


def _text(step: dict[str, Any]) -> str:
    argument = step.get("argument", {})
    rows = (" | ".join(cell["value"] for cell in row["cells"]) for row in argument.get("dataTable", {}).get("rows", []))
    lines = [step["text"], *(f"| {row} |" for row in rows), argument.get("docString", {}).get("content", "")]
    return "\n".join(lines).strip()


def _add_steps(draft: Draft, steps: list[dict[str, Any]]) -> None:
    only_given = all(step["type"] == "Context" for step in steps)
    for step in steps:
        own = step_of(text := _text(step))
        if step["type"] == "Context" and not (draft.case.steps or only_given or own.only or own.role):
            draft.case.preconditions.append(text)
        elif step["type"] == "Outcome" and not (own.do and _STILL_ACTS.match(own.do)):
            draft.expect(replace(own, do="", expect=joined(own.do, own.expect)))
        else:
            draft.add(own)
