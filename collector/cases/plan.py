"""The one plan that every case format is read into."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...store.errors import InputError
from ...store.records import Case


@dataclass
class PlannedStep:
    do: str = ""
    expect: str = ""
    only: tuple[str, ...] = ()  # the sides or platforms that it is limited to
    reworded: dict[str, dict[str, str]] = field(default_factory=dict)  # side or platform to its `do` and `expect`
    role: str = ""  # the account that does it

    def on(self, side: str, platform: str) -> tuple[str, str]:
        """The action and the expectation for one side; both are empty where the step does not apply."""
        names = side.lower(), platform
        if self.only and not any(name in self.only for name in names):
            return "", ""
        own = self.reworded.get(names[1], {}) | self.reworded.get(names[0], {})
        return own.get("do", self.do), own.get("expect", self.expect)


@dataclass
class PlannedCase:
    id: str
    title: str
    steps: list[PlannedStep]
    preconditions: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    notes: str = ""  # a description, for people and the model
    variables: dict[str, str] = field(default_factory=dict)
    mark: str = ""  # manual, observe or quarantined
    file: str = ""
    line: int = 0
    problem: str = ""  # why it could not be read
    learned: dict[str, dict[str, str]] = field(default_factory=dict)  # by a prose step's words, each side's phrases

    def as_learned(self, words: str, side: str) -> str:
        return self.learned.get(words, {}).get(side, words)

    def record(self, position: int) -> Case:
        return Case(self.id, self.title, len(self.steps), self.file, self.line, self.tags, self.mark, position)  # type: ignore[arg-type]


@dataclass
class Plan:
    cases: list[PlannedCase] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)  # what was not read as a case, each with its place and why
    doubts: list[str] = field(default_factory=list)  # what was read, but may not be what was meant

    @property
    def notes(self) -> list[str]:
        """For the reader of a run's report."""
        count = len(self.left_out) + len(self.doubts)
        remark = (
            f"`twinrun plan` names {count} thing{'s' * (count > 1)} in the case files that were left out or unclear."
        )
        return [remark] if count else []

    def tagged(self, tags: Sequence[str]) -> list[PlannedCase]:
        """The cases with any of the tags; all of them when none is given."""
        wanted = {name for tag in tags for name in (tag.lower().lstrip("@#"), tag.lower().replace("=", ":", 1))}
        cases = [case for case in self.cases if not wanted or any(wanted & _names(tag) for tag in case.tags)]
        if not cases:
            known = ", ".join(sorted({tag for case in self.cases for tag in case.tags})) or "none"
            raise InputError(f"No case has the tag {' or '.join(tags)}. The suite's tags are: {known}.")
        return cases


def _names(tag: str) -> set[str]:
    """`section:Shop > Cart` is also chosen by `Shop > Cart`, `Cart` and `section:Shop`."""
    column, _, value = tag.lower().partition(":")
    values = {value, *(part.strip() for part in value.replace(">", "/").split("/"))} - {""}
    return {tag.lower(), *values, *(f"{column}:{value}" for value in values)}
