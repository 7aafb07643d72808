"""YAML and JSON: the house form, the same under other names, and plain lists of steps."""

import re
from contextlib import nullcontext

from ...config.yaml_files import Mapping, Node, load
from ..drafting.drafts import MOST_STEPS, Draft, Source, brief
from ..drafting.lines import acts, line_of
from ..drafting.script import joined, step_of
from ..drafting.vocabulary import plain
from .entries import SCRIPT, steps_in, texts_in

_HEADERS = ("config", "meta", "metadata", "info")  # hold fields of the case itself
_CASES = ("cases", "tests", "scenarios", "testcases")


def read(source: Source) -> None:
    header = Mapping()  # a document with no steps describes the one that follows
    for document in filter(None, load(source.path, None, source.bounded)):
        if header and not (isinstance(document, Mapping) and header.keys() & document.keys()):
            body = document if isinstance(document, Mapping) else Mapping({"steps": document})
            document, header = Mapping(header | body, header.line, header.lines | body.lines), Mapping()
        if isinstance(document, Mapping) and not header and not _holds_cases(document, source):
            header = document
        else:
            _read(document, source, None, "", 1)
    if header:
        _read(header, source, None, "", 1)
    _follow_dependencies(source)


def read_front_matter(draft: Draft, text: str) -> None:
    for document in load(draft.source.path, text, draft.source.bounded):
        if isinstance(document, Mapping):
            _fields(draft, document, strict=False)
            _script(draft, document)


def _named(node: Node, source: Source) -> set[str]:
    """The fields that a mapping's keys name."""
    return {source.vocabulary(key).field for key in node} if isinstance(node, Mapping) else set()


def _is_case(node: Node, source: Source) -> bool:
    fields = _named(node, source)
    return "steps" in fields or bool(fields and "goal" in node) or bool(fields & {*SCRIPT} and fields & {"id", "title"})


def _holds_cases(node: Node, source: Source) -> bool:
    children = node.values() if isinstance(node, Mapping) else node if isinstance(node, list) else ()
    return _is_case(node, source) or any(_holds_cases(child, source) for child in children)


def _is_listed_case(item: Node, source: Source) -> bool:
    """An entry with a `name` and an `action` is a step. One with a `title`, or steps of its own, is a case."""
    if not _is_case(item, source):
        return _holds_cases(item, source)
    return bool(_named(item, source) & {"steps", "preconditions"}) or "goal" in item or "title" in item


def _is_group(key: str, node: Mapping, source: Source) -> bool:
    """Whether a key holds cases, or is the title of a plain list of steps."""
    value, field = node[key], source.vocabulary(key).field
    if isinstance(value, str) or field in (*SCRIPT, "preconditions"):
        return False
    if plain(key) in _CASES or _holds_cases(value, source):
        return True
    if field or not isinstance(value, list) or source.vocabulary.misspelt(key):
        return False
    return any(acts(item) if isinstance(item, str) else _named(item, source) & {*SCRIPT} for item in value)


def _read(node: Node, source: Source, parent: Draft | None, name: str, line: int) -> None:
    """`name` is the key that the node is under, which may be its title."""
    if isinstance(node, str):
        source.leave_out(line, f"{brief(node)} has no steps.")
    elif isinstance(node, Mapping):
        _read_mapping(node, source, parent, name)
    elif plain(name) in _CASES or any(_is_listed_case(item, source) for item in node):
        for item in node:
            _read(item, source, parent, "", line)
    else:
        _read_mapping(Mapping({"steps": node}, line), source, parent, name)


def _read_mapping(node: Mapping, source: Source, parent: Draft | None, name: str) -> None:
    draft, is_case = Draft(source, node.line, parent=parent), _is_case(node, source)
    groups = {key: node[key] for key in node if _is_group(key, node, source)}
    if is_case:  # a list that only looks like steps is one of its fields
        groups = {key: value for key, value in groups.items() if _holds_cases(value, source)}
    own = Mapping({key: value for key, value in node.items() if key not in groups}, node.line, node.lines)
    with nullcontext() if groups else draft.alone():  # a group's fields are for all its cases
        _fields(draft, own)
        _script(draft, own)
    for key, value in groups.items():
        _read(value, source, draft, key, node.line_of(key))
    if draft.case.steps or draft.gherkin or (not groups and parent):
        draft.set("title", draft.case.title or name)
        draft.finish()
    elif not groups:
        raise source.error(node.line, "this case has no steps. List them under `steps:`, each with `do:` or `expect:`.")


def _fields(draft: Draft, node: Mapping, *, strict: bool = True) -> None:
    vocabulary = draft.source.vocabulary
    best = {vocabulary(key).field: key for key in sorted(node, key=lambda key: -vocabulary(key).rank)}
    for key, value in node.items():
        field, line = vocabulary(key).field, node.line_of(key)
        if not field and strict and (meant := vocabulary.misspelt(key)):
            raise draft.source.error(line, f"`{key}` is not a known key. Did you mean `{meant}`?")
        if field in ("id", "title") and best[field] != key:
            field = "notes" if field == "title" else "ignore"
        if isinstance(value, Mapping) and (plain(key) in _HEADERS or field == "section"):
            _fields(draft, value, strict=False)
            _script(draft, value)
        elif value and field not in (*SCRIPT, "ignore"):
            _field(draft, field, key, value, line)


def _field(draft: Draft, field: str, key: str, value: Node, line: int) -> None:
    source = draft.source
    flat = all(isinstance(item, str) for item in (value.values() if isinstance(value, Mapping) else value))
    if (field in ("id", "title", "mark", "as") and not isinstance(value, str)) or (field == "variables" and not flat):
        raise source.error(line, f"`{key}` needs plain text. Put single quotes around it.")
    if field == "variables" and isinstance(value, Mapping):
        draft.case.variables |= {name: str(text) for name, text in value.items()}
    elif field == "depends":
        source.depends.append((draft.case, texts_in(value, source)))
    elif field == "preconditions" and not isinstance(value, str):
        steps = steps_in(value, source, line)
        if any(step.only or step.reworded or step.role for step in steps):
            raise source.error(line, "a precondition is the same for every side and account. Make this one a step.")
        draft.case.preconditions += [text for step in steps for text in (step.do, step.expect) if text]
    elif field == "only":
        draft.set(field, ", ".join(texts_in(value, source)))
    elif field or (flat and not isinstance(value, Mapping)):
        for text in texts_in(value, source):
            draft.set(field, text, key)
    else:
        source.leave_out(line, f"`{key}` is not a part of a case that twinrun knows.")


def _script(draft: Draft, node: Mapping) -> None:
    source, case = draft.source, draft.case
    names = {key: source.vocabulary(key) for key in node}
    if sided := next((key for key, name in names.items() if name.platform), None):
        raise source.error(node.line_of(sided), f"`{sided}` belongs in a step, beside its `do`.")
    lists = [key for key, name in names.items() if name.field in ("steps", "do")]
    expect = joined(*texts_in([node[key] for key, name in names.items() if name.field in ("expect", "result")], source))
    if not lists and isinstance(goal := node.get("goal"), str):  # all that some agents' cases have
        draft.set("title", case.title or goal)
        draft.add(step_of(goal))
    for key in lists:
        if "\n" in expect and isinstance(value := node[key], list) and (listed := _numbered(value)):
            node[key] = listed  # the results may be numbered too, or as many as the steps
        if not isinstance(value := node[key], str):
            for step in steps_in(value, source, node.line_of(key)):
                draft.add(step)
        elif value and not re.search(r"[^\W\d]", value):
            raise source.error(node.line_of(key), f"{brief(value)} is not a list of steps. Begin each step with `- `.")
        elif key == lists[-1]:
            draft.cells(value, expect=expect)
            return
        else:
            draft.cells(value)
    draft.expect(step_of("", expect))


def _numbered(steps: list[Node]) -> str:
    """Steps that are one plain line each, as a cell would list them."""
    texts = [line_of(step).text for step in steps if isinstance(step, str) and "\n" not in step]
    return "\n".join(f"{at}. {text}" for at, text in enumerate(texts, 1)) if len(texts) == len(steps) else ""


def _follow_dependencies(source: Source) -> None:
    """Each case starts from a clean app, so one that builds on another has that one's actions as preconditions."""
    cases = {name: case for case in source.plan.cases for name in (case.title, case.id)}
    for case, names in source.depends:
        for name in reversed(names):
            if name not in cases or cases[name].line >= case.line:
                raise source.error(case.line, f"this case depends on {brief(name)}, which is not a case above it.")
            case.preconditions[:0] = [*cases[name].preconditions, *(step.do for step in cases[name].steps if step.do)]
            if len(case.preconditions) > MOST_STEPS:
                raise source.error(case.line, f"this case depends on over {MOST_STEPS:,} actions. Shorten the chain.")
