"""YAML and JSON: the house form, the same under other names, and plain lists of steps."""

import re
from collections.abc import Iterator, Sequence

from .drafts import MOST_STEPS, Draft, Source, brief
from .nodes import Mapping, Node, load
from .plan import PlannedStep
from .script import joined, sides_in, step_of
from .vocabulary import plain
from .wording import Line, acts, label_of

_HEADERS = ("config", "meta", "metadata", "info")  # hold fields of the case itself
_CASES = ("cases", "tests", "scenarios", "testcases")
_SCRIPT = ("steps", "do", "expect", "result")


def read(source: Source) -> None:
    header = Mapping()
    for document in load(source):
        if isinstance(document, Mapping) and not _holds_cases(document, source):
            header = document  # it describes the document that follows
            continue
        if header:
            body = document if isinstance(document, Mapping) else {"steps": document}
            header.update(body)
            document, header = header, Mapping()
        _read(document, source, None, "", 1)
    if header:
        _read(header, source, None, "", 1)
    _follow_dependencies(source)


def read_front_matter(draft: Draft, text: str) -> None:
    for document in load(draft.source, text):
        if isinstance(document, Mapping):
            _fields(draft, document, strict=False)
            _script(draft, document)


def _is_case(node: Node, source: Source) -> bool:
    if not isinstance(node, Mapping):
        return False
    names = {key: source.vocabulary(key).field for key in node}
    return any(
        field == "steps" or plain(key) == "goal" or (field in _SCRIPT and {"id", "title"} & {*names.values()})
        for key, field in names.items()
    )


def _holds_cases(node: Node, source: Source) -> bool:
    if isinstance(node, str):
        return False
    children = node.values() if isinstance(node, Mapping) else node
    return _is_case(node, source) or any(_holds_cases(child, source) for child in children)


def _read(node: Node, source: Source, parent: Draft | None, name: str, line: int) -> None:
    """`name` is the key that the node is under, which may be its title."""
    if isinstance(node, str):
        return
    if isinstance(node, list):
        if plain(name) in _CASES or any(_is_listed_case(item, source) for item in node):
            for item in node:
                if isinstance(item, str):
                    source.leave_out(line, f"{brief(item)} has no steps.")
                _read(item, source, parent, "", line)
        elif node:
            _read(Mapping({"steps": node}, line), source, parent, name, line)
        return
    draft = Draft(source, node.line, parent=parent)
    groups = {
        key: value
        for key, value in node.items()
        if source.vocabulary(key).field not in (*_SCRIPT, "preconditions") and _holds_cases(value, source)
    }
    if not _is_case(node, source):  # titles as keys, each with a plain list
        groups = {key: value for key, value in node.items() if key in groups or _lists_cases(key, value, source)}
    _fields(draft, Mapping({key: value for key, value in node.items() if key not in groups}, node.line, node.lines))
    _script(draft, node)
    for key, value in groups.items():
        _read(value, source, draft, key, node.lines.get(key, node.line))
    if draft.case.steps or draft.gherkin or not groups:
        if not draft.case.steps and not draft.gherkin and parent is None:
            raise source.error(
                node.line, "this case has no steps. List them under `steps:`, each with `do:` or `expect:`."
            )
        draft.set("title", "" if draft.case.title else name)
        draft.finish()


def _is_listed_case(item: Node, source: Source) -> bool:
    """An entry with a `name` and an `action` is a step. One with a `title`, or steps of its own, is a case."""
    if not isinstance(item, Mapping) or not _is_case(item, source):
        return _holds_cases(item, source)
    return any(
        source.vocabulary(key).field in ("steps", "preconditions") or plain(key) in ("goal", "title") for key in item
    )


def _lists_cases(key: str, value: Node, source: Source) -> bool:
    if plain(key) in _CASES and not isinstance(value, str):
        return True
    if source.vocabulary(key).field or source.vocabulary.misspelt(key) or not isinstance(value, list):
        return False
    return any(
        acts(item)
        if isinstance(item, str)
        else isinstance(item, Mapping) and any(source.vocabulary(k).field in _SCRIPT for k in item)
        for item in value
    )


def _fields(draft: Draft, node: Mapping, *, strict: bool = True) -> None:
    source = draft.source
    best = {}
    for key in sorted(node, key=lambda key: -source.vocabulary(key).rank):
        best[source.vocabulary(key).field] = key
    for key, value in node.items():
        field, line = source.vocabulary(key).field, node.lines.get(key, node.line)
        if field in _SCRIPT or field == "ignore":
            continue
        if not field and strict and (meant := source.vocabulary.misspelt(key)):
            raise source.error(line, f"`{key}` is not a known key. Did you mean `{meant}`?")
        if field in ("id", "title") and best[field] != key:
            field = "notes" if field == "title" else "ignore"
        if isinstance(value, Mapping) and (plain(key) in _HEADERS or field == "section"):
            _fields(draft, value, strict=False)
        elif field == "variables" and isinstance(value, Mapping):
            draft.case.variables |= {name: _text(text, source, line) for name, text in value.items()}
        elif field == "depends":
            source.depends[id(draft.case)] = _texts(value, source, line)
        elif field == "preconditions" and not isinstance(value, str):
            steps = _steps(value, source, line)
            if any(step.only or step.reworded or step.role for step in steps):
                raise source.error(line, "a precondition is the same for every side and account. Make this one a step.")
            draft.case.preconditions += [text for step in steps for text in (step.do, step.expect) if text]
        elif field in ("id", "title", "mark", "as"):
            draft.set(field, _text(value, source, line), key)
        elif (
            field
            or isinstance(value, str)
            or (isinstance(value, list) and all(isinstance(item, str) for item in value))
        ):
            texts = _texts(value, source, line)
            for text in [", ".join(texts)] if field == "only" else texts:
                draft.set(field, text, key)
        elif value:
            source.leave_out(line, f"`{key}` is not a part of a case that twinrun knows.")


def _script(draft: Draft, node: Mapping) -> None:
    source = draft.source
    values: dict[str, list[tuple[Node, int]]] = {"steps": [], "expect": []}
    for key, value in node.items():
        name, line = source.vocabulary(key), node.lines.get(key, node.line)
        if name.platform:
            raise source.error(line, f"`{key}` belongs in a step, beside its `do`.")
        if name.field in _SCRIPT:
            values["steps" if name.field in ("steps", "do") else "expect"].append((value, line))
    goal = next((key for key in node if plain(key) == "goal"), None)
    if goal and not values["steps"]:
        values["steps"].append(([node[goal]], node.line))
        draft.set("title", "" if draft.case.title else _text(node[goal], source, node.line))
        draft.case.notes = draft.case.notes.replace(_text(node[goal], source, node.line).strip(), "").strip()
    expect = joined(*(text for value, line in values["expect"] for text in _texts(value, source, line)))
    for value, line in values["steps"]:
        if isinstance(value, str) and value and not re.search(r"[^\W\d]", value):
            raise source.error(line, f"{brief(value)} is not a list of steps. Begin each step with `- `.")
        if isinstance(value, str):
            draft.cells(value, expect=expect if len(values["steps"]) == 1 else "")
            expect = "" if len(values["steps"]) == 1 else expect
        else:
            for step in _steps(value, source, line):
                draft.add(step)
    if expect and draft.case.steps and not (last := draft.case.steps[-1]).only and not last.reworded:
        last.expect = joined(last.expect, expect)
    elif expect:
        draft.add(step_of("", expect))


def _steps(value: Node, source: Source, line: int) -> list[PlannedStep]:
    items = value if isinstance(value, list) else [value]
    if isinstance(value, Mapping) and all(key.isdigit() for key in value):
        items = list(value.values())
    if len(items) > 1 and isinstance(items[-1], str) and re.match(r"done\b", items[-1]):
        source.leave_out(line, f"the last step, {brief(items[-1])}, only marks the end.")
        items = items[:-1]
    return [step for item in items for step in _step(item, source, line)]


def _step(item: Node, source: Source, line: int) -> Iterator[PlannedStep]:
    if isinstance(item, list):  # an alias of shared steps
        yield from _steps(item, source, line)
        return
    if isinstance(item, Mapping) and (sentence := _sentence(item, source)):
        item = sentence
    if isinstance(item, str):
        label = label_of(Line(item), source.vocabulary)
        yield step_of("", label.rest) if label and label.name.field == "expect" and label.rest else step_of(item)
        return
    texts: dict[str, str] = {}
    own = PlannedStep()
    for key, value in item.items():
        name, line = source.vocabulary(key), item.lines.get(key, item.line)
        field = {"steps": "do", "result": "expect"}.get(name.field, name.field)
        if field in ("title", "notes", "id", "number", "ignore", "tags"):
            texts.setdefault("name", value if isinstance(value, str) and field in ("title", "notes") else "")
        elif name.platform or (not field and isinstance(value, Mapping) and _rewords(value, source)):
            reword(own, name.platform or key.lower(), field or "do", value, source, line)
        elif (
            field in ("do", "expect")
            and isinstance(value, Mapping)
            and not any(source.vocabulary(k).field in _SCRIPT and not source.vocabulary(k).platform for k in value)
        ):
            for side, text in value.items():  # do: {ios: …, android: …}
                if not text:
                    raise source.error(
                        line,
                        f"`{key}` starts with a brace, so YAML does not read it as text. Put single quotes around it.",
                    )
                if source.vocabulary(side).platform:
                    reword(own, side.lower(), field, text, source, line)
                else:
                    texts[field] = joined(texts.get(field, ""), *_texts(Mapping({side: text}), source, line))
        elif field == "only" or plain(key) in ("platform", "platforms"):
            own.only = tuple(
                s for s in sides_in(" ".join(_texts(value, source, line))) if s not in ("all", "both", "any")
            )
        elif field in ("do", "expect", "data", "as") or plain(key) in ("value", "text", "role"):
            field = field or {"role": "as"}.get(plain(key), "data")
            texts[field] = joined(texts.get(field, ""), *_texts(value, source, line))
        else:
            meant = source.vocabulary.misspelt(key)
            fix = (
                f"Did you mean `{meant}`?"
                if meant
                else "Write `do`, `expect`, `as`, `only`, `ios` or `android`, or name it under [fields] in the config."
            )
            raise source.error(line, f"`{key}` is not a known key of a step. {fix}")
    if "do" not in texts and not own.reworded and (acts(name_only := texts.get("name", "")) or "expect" not in texts):
        texts["do"] = name_only
    step = step_of(texts.get("do", ""), texts.get("expect", ""), texts.get("data", ""))
    step.only, step.role, step.reworded = (
        own.only or step.only,
        texts.get("as", step.role),
        step.reworded | own.reworded,
    )
    if not (step.do or step.expect or step.reworded):
        raise source.error(item.line, "this step is empty. Give it `do:`, `expect:` or both.")
    yield step


def _sentence(item: Mapping, source: Source) -> str:
    """YAML takes `- Tap "Total: $5"` for a key and a value. So is `- tap: Cart`."""
    if len(item) != 1:
        return ""
    [(key, value)] = item.items()
    if source.vocabulary(key).field or not isinstance(value, str) or source.vocabulary.misspelt(key):
        return ""
    if " " in key.strip():
        return f"{key}: {value}"
    if key.lower() in ("tap", "click", "type", "clear"):
        return f'{key} "{value}"' if '"' not in value else f"{key} {value}"
    return f"{key} {value}" if acts(key) else ""


def _rewords(value: Mapping, source: Source) -> bool:
    return bool(value) and all(source.vocabulary(key).field in ("do", "expect") for key in value)


def reword(step: PlannedStep, side: str, part: str, value: Node, source: Source, line: int) -> None:
    """`ios: Swipe right`, or `ios: {do: …, expect: …}`."""
    if isinstance(value, Mapping) and not _rewords(value, source):
        raise source.error(line, f"a step's words for {side} are its `do` and its `expect`, and nothing else.")
    for key, text in value.items() if isinstance(value, Mapping) else [(part, value)]:
        step.reworded.setdefault(side, {})[source.vocabulary(key).field] = joined(*_texts(text, source, line))


def _text(value: Node, source: Source, line: int) -> str:
    if not isinstance(value, str):
        raise source.error(line, "this should be one text. Put single quotes around it.")
    return value


def _texts(value: Node, source: Source, line: int) -> list[str]:
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for item in value for text in _texts(item, source, line)]
    texts = []
    for key, inner in value.items():
        own = _texts(inner, source, line)
        texts += (
            own
            if source.vocabulary(key).field in _SCRIPT and not source.vocabulary(key).platform
            else [f"{key}: {text}" for text in own]
        )
    return texts


def _follow_dependencies(source: Source) -> None:
    """Each case starts from a clean app, so one that builds on another has that one's actions as preconditions."""
    cases = {name: case for case in source.plan.cases for name in (case.title, case.id)}
    done = set()
    for case in source.plan.cases:
        before: Sequence[str] = ()
        for name in filter(None, source.depends.get(id(case), ())):
            if name not in cases or id(cases[name]) not in done:
                raise source.error(
                    case.line, f"this case depends on {brief(name)}, which is not a case above it. Move that one up."
                )
            before = [*before, *cases[name].preconditions, *(step.do for step in cases[name].steps if step.do)]
        case.preconditions[:0] = before
        if len(case.preconditions) > MOST_STEPS:
            raise source.error(case.line, f"this case depends on over {MOST_STEPS:,} actions. Shorten the chain.")
        done.add(id(case))
