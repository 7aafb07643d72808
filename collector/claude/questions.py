"""A question to the model, and the keys under which its answer may be used again."""

import hashlib
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, BeforeValidator

from ...store.memory import key_of
from ...store.records import Step
from ..config.packs import Pack
from ..judges.changing import TIME, Changing
from ..judges.context import Context
from ..judges.masks import BUILT_IN
from ..screens.text import contains, normal, shape
from .cues import about_times
from .prompt_screen import PromptImage, quoted

PROMPTS = Path(__file__).with_name("prompts")
CONFIDENT = 0.7  # below this a person looks

# The API does not promise the letter case of an enum's values.
AnyCase = BeforeValidator(lambda value: value.strip().lower() if isinstance(value, str) else value)
Ref = Annotated[str, AnyCase]


class Answer(BaseModel):
    @property
    def by_value(self) -> bool:
        """Whether it rests on a value that changes from run to run, and so holds for that value only."""
        return False


A = TypeVar("A", bound=Answer)


@dataclass
class Question(Generic[A]):
    role: str
    schema: type[A]
    pack: Pack
    parts: Sequence[str | PromptImage]
    side: str = ""
    objection: Callable[[A], str] = lambda answer: ""  # why an answer that fits the schema still cannot be used
    changing: Sequence[str] = field(default_factory=list)  # values that differ on every run

    @property
    def system(self) -> str:
        return prompt(self.role) + knowledge(self.pack)

    @cached_property
    def _values(self) -> list[str]:
        """The changing values in the order in which they first stand in the text."""
        text = "\n".join(part for part in self.parts if isinstance(part, str))
        return list(dict.fromkeys(_any_of(self.changing).findall(text)))

    def keys(self, model: str) -> tuple[str, str]:
        """One key for these screens whatever their changing values, and one for exactly these values."""
        loose = [self.generalised(part) if isinstance(part, str) else part.digest for part in self.parts]
        judging = self.role == "verifier"  # only an expectation can be about the status bar
        exact = [p if isinstance(p, str) else p.screenshot.hash if judging else p.digest for p in self.parts]
        fixed = model, self.system, self.schema.__name__, list(self.schema.model_fields), self.pack.dynamic
        return key_of(fixed, loose, [_form(value) for value in self._values]), key_of(fixed, exact)

    def generalised(self, text: str) -> str:
        """Changing values become numbers, so that two which were equal must still be equal."""
        return _any_of(self._values).sub(lambda match: f"‹{self._values.index(match[0])}›", text)

    def particular(self, text: str) -> str:
        """A remembered text with today's values."""
        values = {f"‹{index}›": value for index, value in enumerate(self._values)}
        return re.sub(r"‹\d+›", lambda match: values.get(match[0], match[0]), text)


def _form(value: str) -> str:
    """What a changing value has in common with its like: an id has nothing, a time has its punctuation."""
    return "" if re.search(r"[a-f]\d|\d[a-f]|^u[0-9a-f]{8}$", value, re.IGNORECASE) else shape(value)


def _any_of(values: Iterable[str]) -> re.Pattern[str]:
    # A long value may be glued to other text, as {unique} is. A short one must not be found inside a ref.
    parts = [re.escape(v) if len(v) > 7 else rf"(?<!\w){re.escape(v)}(?!\w)" for v in sorted(values, key=len)]
    return re.compile("|".join(reversed(parts)) or "(?!)")


def changing_values(texts: Iterable[str], pack: Pack, variables: Mapping[str, str], named: str = "") -> list[str]:
    """The clock times, ids and dynamic values in these texts, except those that `named` speaks of."""
    built_in = [pattern for name, pattern in BUILT_IN.items() if name != "time" or not about_times(named)]
    patterns = [re.compile(pattern, re.IGNORECASE) for pattern in (*pack.dynamic.values(), *built_in)]
    found = {match[0].strip() for text in set(texts) for pattern in patterns for match in pattern.finditer(text)}
    found = {value for value in found if value and not contains(named, value)}
    return sorted(found | ({variables["unique"]} if "unique" in variables else set()))


def unjudged_values(texts: Iterable[str], step: Step, side: str, context: Context, named: str = "") -> list[str]:
    """Those that a remembered verdict may ignore. A time that the device's clock did not give is a value like any."""
    case = [past.evidence[side] for past in (*context.history, step) if side in past.evidence]
    masked = Changing(context.pack.dynamic, clocks=[evidence.clock for evidence in case if evidence.clock])
    values = changing_values(texts, context.pack, step.evidence[side].variables, named)
    return [value for value in values if not TIME.fullmatch(normal(value)) or "‹" in masked(value)]


def each_text(value: Any, change: Callable[[str], str]) -> Any:
    """Plain JSON with every text in it changed."""
    if isinstance(value, dict):
        return {key: each_text(member, change) for key, member in value.items()}
    if isinstance(value, list):
        return [each_text(member, change) for member in value]
    return change(value) if isinstance(value, str) else value


@cache
def prompt(role: str) -> str:
    return "\n".join((PROMPTS / f"{name}.md").read_text(encoding="utf-8") for name in (role, "screens"))


def prompts_version() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(PROMPTS.glob("*.md")))).hexdigest()[:8]


def knowledge(pack: Pack) -> str:
    """What the pack says for the model to read."""
    sections = {
        "Getting around": pack.navigation,
        "Glossary": [f"{term}: {meaning}" for term, meaning in pack.glossary.items()],
        "Quirks": pack.quirks,
        "Test accounts": [", ".join(f"{key} {value}" for key, value in one.items()) for one in pack.accounts],
        "Flows": [f"{quoted(name)}: {'; '.join(map(str, steps))}" for name, steps in pack.flows.items()],
        "Expected differences": [f"{', '.join(rule.text + rule.id)}: {rule.reason}" for rule in pack.expected],
        "Values that change from run to run": list(pack.dynamic),
    }
    said = [f"## {title}\n" + "".join(f"- {line}\n" for line in lines) for title, lines in sections.items() if lines]
    return "\n".join([f"\n# What the team says about {pack.name or 'the app'}\n", *said]) if said else ""
