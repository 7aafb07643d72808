"""What a judge may know besides the step itself. None of it comes from a device, or from later on."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Protocol

from ...store.blobs import Shelf
from ...store.records import Check, Step
from ..cases.grammar import fill
from ..config.packs import Pack
from ..screens.names import Target
from ..screens.pixels.measurements import keep_measurements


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
    ocr: bool | None = None  # True relies on OCR: expected text has to be read, and what is not read is not there
    shelf: Shelf | None = None  # the store, which may have measured the same screenshots before
    other_screens: Sequence[tuple[str, str]] = ()  # the name and text of other apps' screens, to spot weak checks

    @contextmanager
    def measuring(self, step: Step) -> Iterator[None]:
        """What is measured in the step's screenshots is looked up first, and goes into the store with them."""
        screenshots = [seen.screenshot for e in step.evidence.values() for seen in e.observations if seen.screenshot]
        for screenshot in screenshots:
            screenshot.shelf = screenshot.shelf or self.shelf
        yield
        for screenshot in screenshots:
            keep_measurements(screenshot)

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
