"""What a judge may know besides the step itself. None of it comes from a device, or from later on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from ...store.records import Check, Step
from ..cases.grammar import fill
from ..config.packs import Pack
from ..screens.names import Target


class Adviser(Protocol):
    """Decides what code cannot. It adds its calls to `step.calls`, and never raises for a model's fault."""

    def verify(self, step: Step, side: str, context: "Context", claim: str = "") -> Check:
        """The check of a side's expectation, or of a claim in its action. After a sweep, it is asked again."""

    def compare(self, step: Step, found: Check, context: "Context") -> Check:
        """The `twin` check, given what code found and the sides' own checks in `step.checks`."""


Oracle = Callable[[Step, "Context"], list[Check]]


@dataclass
class Context:
    pack: Pack
    platforms: dict[str, str]  # by side
    history: Sequence[Step] = ()  # the earlier steps of this attempt
    title: str = ""  # of the case
    notes: str = ""
    steps: int = 0  # how many written steps the case has
    adviser: Adviser | None = None
    oracles: Sequence[Oracle] = field(default_factory=list)  # further checks on every written step
    ocr: bool | None = None  # True confirms expected text in the pixels; None reads them only where the tree cannot
    other_screens: Sequence[tuple[str, str]] = ()  # the name and text of other apps' screens, to spot weak checks

    def noted(self, step: Step) -> set[str]:
        """The variables that were read off the screen so far. Unlike the others, they should agree across sides."""
        sides = (evidence for past in (*self.history, step) for evidence in past.evidence.values())
        return {action.target for evidence in sides for action in evidence.actions if action.verb == "note"}

    def resolved(self, target: Target, side: str, variables: dict[str, str]) -> Target:
        """The target with its placeholders filled and its selector looked up."""
        platform = self.platforms.get(side, "")
        return target.reworded(
            lambda text: fill(text, variables), lambda name: self.pack.selector(name, side, platform)
        )
