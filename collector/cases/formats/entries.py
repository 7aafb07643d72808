"""The entries of a YAML list of steps. A key that is not known is an error, since it may hold a check."""

import re
from collections.abc import Iterator

from ...config.yaml_files import Mapping, Node
from ..drafting.drafts import Source, brief
from ..drafting.lines import Line, acts, checks, label_of
from ..drafting.script import joined, sides_in, step_of
from ..drafting.vocabulary import plain
from ..plan import PlannedStep

SCRIPT = ("steps", "do", "expect", "result")
# What a field of the vocabulary, or else a word, is in a step.
_PARTS = {"steps": "do", "result": "expect", "title": "name"} | dict.fromkeys(("id", "number", "tags"), "ignore")
_WORDS = {"platform": "only", "platforms": "only", "role": "as", "value": "data", "text": "data", "description": "name"}
_WORDS |= {"content": "do"}  # TestRail's API


def steps_in(value: Node, source: Source, line: int) -> list[PlannedStep]:
    items = value if isinstance(value, list) else [value]
    if isinstance(value, Mapping) and all(key.isdigit() for key in value):
        items = list(value.values())
    if len(items) > 1 and isinstance(last := items[-1], str) and re.match(r"done\b", last) and not checks(last):
        source.leave_out(line, f"the last step, {brief(last)}, only marks the end.")
        items = items[:-1]
    return [step for item in items for step in _steps_of(item, source, line)]


def _steps_of(item: Node, source: Source, line: int) -> Iterator[PlannedStep]:
    if isinstance(item, Mapping):
        item = _sentence(item, source) or item
    if isinstance(item, list):  # an alias of shared steps
        yield from steps_in(item, source, line)
    elif isinstance(item, Mapping):
        yield _keyed(item, source)
    elif (label := label_of(Line(item), source.vocabulary)) and label.name.field == "expect" and label.rest:
        yield step_of("", label.rest)
    else:
        yield step_of(item)


def _sentence(item: Mapping, source: Source) -> str:
    """YAML takes `- Tap "Total: $5"` for a key and a value. `- tap: Cart` is a sentence too."""
    if len(item) != 1:
        return ""
    [(key, value)] = item.items()
    if source.vocabulary(key).field or not isinstance(value, str) or source.vocabulary.misspelt(key):
        return ""
    if " " in key.strip():
        return f"{key}: {value}"
    if key.lower() in ("tap", "click", "type", "clear") and '"' not in value:
        return f'{key} "{value}"'
    return f"{key} {value}" if acts(key) else ""


def _keyed(item: Mapping, source: Source) -> PlannedStep:
    texts = dict.fromkeys(("do", "expect", "data", "as", "only", "name"), "")
    sided = PlannedStep()
    for key, value in item.items():
        name, line = source.vocabulary(key), item.line_of(key)
        part = _WORDS.get(plain(key)) or _PARTS.get(name.field, name.field)
        if name.platform or (not part and _rewords(value, source)):
            reword(sided, name.platform or key.lower(), part or "do", value, source, line)
        elif part in ("do", "expect") and isinstance(value, Mapping) and not all(value.values()):
            raise source.error(line, f"`{key}` starts with a brace, so it is not text. Put single quotes around it.")
        elif isinstance(value, Mapping) and part in SCRIPT and all(source.vocabulary(k).platform for k in value):
            for side, text in value.items():  # do: {ios: …, android: …}
                reword(sided, source.vocabulary(side).platform, part, text, source, line)
        elif part in texts:
            texts[part] = joined(texts[part], *texts_in(value, source))
        elif part not in ("ignore", "notes"):
            meant = source.vocabulary.misspelt(key)
            fix = "Write `do`, `expect`, `as`, `only`, `ios` or `android`, or name it under [fields] in the config."
            raise source.error(
                line, f"`{key}` is not a known key of a step. {f'Did you mean `{meant}`?' if meant else fix}"
            )
    step = step_of(texts["do"] or ("" if sided.reworded else texts["name"]), texts["expect"], texts["data"])
    step.only, step.role = sides_in(texts["only"]) or step.only, texts["as"] or step.role
    step.reworded |= sided.reworded
    if not (step.do or step.expect or step.reworded):
        raise source.error(item.line, "this step is empty. Give it `do:`, `expect:` or both.")
    return step


def _rewords(value: Node, source: Source) -> bool:
    fields = {source.vocabulary(key).field for key in value} if isinstance(value, Mapping) else set()
    return bool(fields) and fields <= {"do", "expect"}


def reword(step: PlannedStep, side: str, part: str, value: Node, source: Source, line: int) -> None:
    """`ios: Swipe right`, or `ios: {do: …, expect: …}`."""
    if isinstance(value, Mapping) and not _rewords(value, source):
        raise source.error(line, f"a step's words for {side} are its `do` and its `expect`, and nothing else.")
    for key, text in value.items() if isinstance(value, Mapping) else [(part, value)]:
        field = source.vocabulary(key).field
        step.reworded.setdefault(side, {})[_PARTS.get(field, field)] = joined(*texts_in(text, source))


def texts_in(value: Node, source: Source) -> list[str]:
    """Every text of a value, however it is nested. A key stays with its text unless it only says "expect"."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, list):
        return [text for item in value for text in texts_in(item, source)]
    texts = []
    for key, inner in value.items():
        name = source.vocabulary(key)
        lead = "" if name.field in SCRIPT and not name.platform else f"{key}: "
        texts += [lead + text for text in texts_in(inner, source)]
    return texts
