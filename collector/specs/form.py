"""The form of a spec file. Everything that can be wrong with one is found here, before any request is sent."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Annotated, Any, Self

import jsonpath
from pydantic import AfterValidator, Field, PositiveInt, field_validator, model_validator

from ...store.errors import InputError
from ..cases.grammar import placeholders_in
from ..config.validation import Strict, Texts
from .formulas.syntax import WORDS, Formula, did_you_mean, formula
from .values import Rounding, as_number

MOST_PARTS = 500  # checks, requests or derived values in a spec
ANONYMOUS = "anonymous"  # the role that has not signed in


def _formula(written: str) -> str:
    formula(written)
    return written


def _json_path(written: str) -> str:
    try:
        if not isinstance(jsonpath.compile(written), jsonpath.JSONPath) or not written.strip():
            raise ValueError("it is not a single path")
    except (jsonpath.JSONPathError, ValueError, RecursionError, re.error) as error:
        problem = str(error).partition("\n")[0]
        raise ValueError(f'`{written}` is not a JSON path ({problem}). Write one such as "$.data[*]".') from None
    return written


def _name(written: str) -> str:
    if not written.isidentifier() or written in WORDS:
        raise ValueError(f"`{written}` cannot be used in a formula. Use letters, digits and _.")
    return written


def _not_empty(written: str) -> str:
    if not written.strip():
        raise ValueError("is empty. Fill it in.")
    return written


def _template(written: str) -> str:
    for braced in re.findall(r"(?<!\{)\{[^{}]*\}", written):
        if braced != "{}" and not placeholders_in(braced):
            raise ValueError(f"{braced} is not a name or a field such as {{s.id}}. Work it out under `derive` first.")
    return written


Written = Annotated[str, AfterValidator(_formula)]
JsonPath = Annotated[str, AfterValidator(_json_path)]
Name = Annotated[str, AfterValidator(_name)]
Template = Annotated[str, AfterValidator(_template)]
Words = Annotated[str, AfterValidator(_not_empty)]


class Request(Strict):
    get: Annotated[Template, AfterValidator(_not_empty)]
    role: str = ""
    items: JsonPath | None = None  # with it, the value is a list, gathered from every page
    next: JsonPath | None = None  # the next page's address, or its cursor
    cursor: str = ""  # the query parameters that each way of paging uses
    page: str = ""
    offset: str = ""
    total: JsonPath | None = None  # how many items the API says there are
    whole: bool = False  # the list is not paged, though the reply may seem to say so
    optional: bool = False  # a 404 gives null

    @model_validator(mode="before")
    @classmethod
    def _just_the_path(cls, data: Any) -> Any:
        return {"get": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _one_way_of_paging(self) -> Self:
        ways = sum(map(bool, (self.next, self.page, self.offset)))
        if ways > 1 or (self.cursor and not self.next):
            raise ValueError("page with one of `next`, `next` and `cursor`, `page`, or `offset`.")
        if (ways or self.total) and not self.items:
            raise ValueError('a paged reply needs `items`, such as "$.data[*]".')
        return self


class ForEach(Request):
    items: JsonPath = "$[*]"
    name: Name = Field(alias="as")
    key: Written | None = None  # what identifies a record; by default its id
    where: Written | None = None


class Read(Strict):
    id: Template = ""
    label: Template = ""
    next_to: Template = ""
    below: Template = ""
    pattern: Template = ""  # the whole text, with {} where the value stands

    @model_validator(mode="after")
    def _says_where(self) -> Self:
        if sum(map(bool, (self.id, self.label, self.below))) > 1 or not str(self):
            raise ValueError("say where the value is with `id`, `label`, `below` or `next_to`.")
        if self.pattern and self.pattern.count("{}") != 1:
            raise ValueError('`pattern` needs one {} where the value stands, as in "{} points".')
        return self

    def __str__(self) -> str:
        ways = {"with id": self.id, "labelled": self.label, "below": self.below, "next to": self.next_to}
        return " ".join(f'{way} "{text}"' for way, text in (ways | {"in the form": self.pattern}).items() if text)


class OnScreen(Strict):
    open: Template | dict[str, Template] = ""  # a path or link, or one for each side or platform
    steps: Texts = []
    read: Read | None = None
    decimals: int | None = Field(default=None, ge=-20, le=20)  # that the screen rounds to
    currency: Template = ""  # of the amount that is read: a code or a sign
    shows: Texts = []
    hides: Texts = []

    @model_validator(mode="after")
    def _checks_something(self) -> Self:
        if self.hides and not (self.shows or self.read):
            raise ValueError("`hides` would pass on an error page too. Add `shows`, with a text of the right screen.")
        if not (self.read or self.shows):
            raise ValueError("say what to look at, with `read` or `shows`.")
        if not all(_template(text).strip() for text in (*self.steps, *self.shows, *self.hides)):
            raise ValueError("a step or a text is empty.")
        return self

    def link(self, side: str, platform: str) -> str:
        return self.open if isinstance(self.open, str) else self.open.get(side) or self.open.get(platform, "")

    @property
    def texts(self) -> list[str]:
        links = [self.open] if isinstance(self.open, str) else self.open.values()
        read = self.read.model_dump().values() if self.read else ()
        return [*links, *self.steps, *self.shows, *self.hides, *read, self.currency]


class SpecRule(Strict):
    """One of a spec's `checks`."""

    name: Words
    role: str = ""
    when: Written | None = None
    expected: Written | None = None
    api: Written | None = None
    tolerance: str = "0"
    holds: Written | None = None
    can_get: Template = ""
    cannot_get: Template = ""
    screen: OnScreen | None = None

    @field_validator("tolerance")
    @classmethod
    def _a_size(cls, written: str) -> str:
        if (size := as_number(written)) is None or size < 0:
            raise ValueError("write a plain number, such as 0.01.")
        return written

    @model_validator(mode="after")
    def _can_fail(self) -> Self:
        reads = bool(self.screen and self.screen.read)
        values = bool(self.expected) + bool(self.api) + reads
        kinds = sum(map(bool, (values, self.holds, self.can_get, self.cannot_get)))
        if values == 1:
            raise ValueError("a value needs something to be compared with. Give two of `expected`, `api` and `read`.")
        if kinds > 1:
            raise ValueError("a check is one of `expected`, `holds`, `can_get` and `cannot_get`. Make it two checks.")
        if not kinds and not self.screen:
            raise ValueError("it checks nothing. Add `expected` and `api`, `holds`, `cannot_get` or `screen`.")
        if self.role and not (self.screen or self.can_get or self.cannot_get):
            raise ValueError("a check's `role` is for `screen`, `can_get` and `cannot_get`. Give it to the request.")
        if self.expected and self.api and formula(self.expected).written == formula(self.api).written:
            raise ValueError("`expected` and `api` are the same, so it cannot fail. Work `expected` out from the rule.")
        return self

    @property
    def asks_api(self) -> bool:
        """Whether it can be judged with no screen."""
        return bool((self.expected and self.api) or self.holds or self.can_get or self.cannot_get)


class Spec(Strict):
    title: Words
    id: str = ""
    source: str = ""
    tags: Texts = []
    role: str = ""
    locale: str = ""
    rounding: Rounding = "half_up"
    sample: PositiveInt | None = None  # records of each check that are looked at on screen; by default all
    for_each: ForEach | None = None
    requests: dict[Name, Request] = Field(default={}, max_length=MOST_PARTS)
    derive: dict[Name, Written] = Field(default={}, max_length=MOST_PARTS)
    checks: list[SpecRule] = Field(min_length=1, max_length=MOST_PARTS)

    @field_validator("locale")
    @classmethod
    def _a_language_tag(cls, written: str) -> str:
        if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", written.replace("_", "-")):
            raise ValueError("write a language tag, such as de-DE.")
        return written

    @field_validator("rounding", mode="before")
    @classmethod
    def _as_people_write_it(cls, value: Any) -> Any:
        return re.sub("[ -]", "_", value.lower()).removeprefix("round_") if isinstance(value, str) else value

    @model_validator(mode="after")
    def _names_are_distinct(self) -> Self:
        for names in ([self.record_name, *self.requests, *self.derive], [rule.name for rule in self.checks]):
            if twice := [name for name in names if names.count(name) > 1]:
                raise ValueError(f"`{twice[0]}` is the name of two things. Rename one.")
        try:
            TopologicalSorter(self.needs).prepare()
        except CycleError as error:
            raise ValueError(f"`{error.args[1][0]}` depends on itself: {' → '.join(error.args[1][::-1])}.") from None
        return self

    @property
    def key(self) -> str:
        return self.id or re.sub(r"\W+", "-", self.title.lower()).strip("-") or self.title

    @property
    def record_name(self) -> str:
        return self.for_each.name if self.for_each else ""

    @property
    def owner(self) -> str:
        """The role that reads the records."""
        return (self.for_each and self.for_each.role) or self.role

    def role_for(self, part: Request | SpecRule) -> str:
        return part.role or self.role or self.owner

    @cached_property
    def needs(self) -> dict[str, frozenset[str]]:
        """The names that each derived value and request is made from."""
        derived = {name: formula(written).uses for name, written in self.derive.items()}
        return derived | {name: roots(request.get) for name, request in self.requests.items()}

    @cached_property
    def per_record(self) -> frozenset[str]:
        return self._made_from({self.record_name})

    @cached_property
    def fetched(self) -> frozenset[str]:
        return self._made_from(set(self.requests))

    def _made_from(self, found: set[str]) -> frozenset[str]:
        for name in TopologicalSorter(self.needs).static_order():
            if not found.isdisjoint(self.needs.get(name, ())):
                found.add(name)
        return frozenset(found)

    def formulas_of(self, rule: SpecRule) -> list[tuple[str, Formula]]:
        """The formulas behind what a check expects, each with what the report calls it."""
        found = [(rule.name, formula(written)) for written in (rule.holds, rule.expected) if written]
        waiting = [name for _, own in found for name in own.uses]
        derived = set()
        while waiting:
            if (name := waiting.pop()) in self.derive and name not in derived:
                derived.add(name)
                waiting += self.needs[name]
        return [*((name, formula(self.derive[name])) for name in self.derive if name in derived), *found]

    def uses(self) -> Iterator[tuple[str, frozenset[str], bool]]:
        """Each place that uses names, the names, and whether it is a text, where a secret may stand."""
        if each := self.for_each:
            yield "for_each.get", roots(each.get), True
            yield from (("for_each", formula(written).uses, False) for written in (each.key, each.where) if written)
        for name, names in self.needs.items():
            yield f"{'derive' if name in self.derive else 'requests'}.{name}", names, name in self.requests
        for number, rule in enumerate(self.checks, 1):
            for key in ("when", "expected", "api", "holds"):
                if written := getattr(rule, key):
                    yield f"checks.{number}.{key}", formula(written).uses, False
            yield (
                f"checks.{number}",
                roots(rule.can_get, rule.cannot_get, *(rule.screen.texts if rule.screen else ())),
                True,
            )

    def check_names(self, path: Path, variables: Mapping[str, str], others: set[str]) -> None:
        """`others` are the secrets and the variables of single sides, which only texts can hold."""
        known = {self.record_name, *self.needs, *variables} - {""}
        for place, names, is_text in self.uses():
            for name in sorted(names - known - (others if is_text else set())):
                hint = did_you_mean(name, known) or f" The names here are {', '.join(sorted(known)) or 'none'}."
                quotes = "" if is_text else f""" A text needs its own quotes: '"{name}"'."""
                raise InputError(f"{path}: {place}: `{name}` is not defined.{hint}{quotes}")
            if place == "for_each.get" and names & self.per_record:
                raise InputError(f"{path}: {place}: the list of records cannot depend on one of them.")


def roots(*texts: str) -> frozenset[str]:
    """The names that placeholders begin with: `s` for `{s.id}`."""
    return frozenset(name.partition(".")[0] for text in texts for name in placeholders_in(text))
