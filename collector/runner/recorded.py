"""A side that plays back a pinned run, so that a port needs only one device."""

from contextlib import suppress
from dataclasses import replace

from ...store.blobs import Blob
from ...store.database import Store
from ...store.records import Evidence, Halt, Side, Step
from ...store.truths import read_truth
from ..config.packs import Pack
from ..config.settings import Config
from ..judges.context import Context
from ..judges.data.exact_json import BadJson, documents
from ..judges.trace.formats import NoSpans, read_spans
from ..screens.text import normal
from .side import ProseActor


def flaw_in(name: str, attachment: Blob) -> str:
    """Why a recorded state or trace could never be compared with a port's, if so."""
    try:
        found = documents(attachment)
        if name == "trace":
            with suppress(NoSpans):  # a step need not reach the backend
                read_spans(found)
    except BadJson as problem:
        return str(problem)
    return ""


class RecordedSide:
    is_open = True

    def __init__(self, name: str, config: Config, pack: Pack, store: Store):
        self.name, self.config, self.pack = name, config.sides[name], pack
        self._truth = read_truth(store, self.config.truth or "")
        self.platform = self._truth.side.platform
        self.notes = [f"{name} is the recording “{self._truth.name}”, from run {self._truth.run_id}."]
        self._steps: list[Step] = []

    def check(self) -> None:
        """It was checked when it was saved."""

    def open(self) -> Side:
        return replace(self._truth.side, name=self.name)

    def close(self) -> None:
        pass

    def end(self, title: str, *, passed: bool) -> None:
        pass

    def flows(self, name: str) -> list[str] | None:
        return self.pack.flow(name, self.name, self.platform)

    def begin(self, key: str, variables: dict[str, str]) -> Evidence:
        self._steps = self._truth.steps(key)
        return self._next("launch", "Start the app")

    def perform(
        self,
        step: Step,
        do: str,
        expect: str,
        context: Context,
        prose_actor: ProseActor | None = None,
        role: str = "",
        learned: str = "",
    ) -> Evidence:
        step.evidence[self.name] = replace(self._next(step.phase, do), expect=expect)
        return step.evidence[self.name]

    def _next(self, phase: str, do: str) -> Evidence:
        """The next recorded step, if it is the same action: after an edit, the recording shows something else."""
        while self._steps and self._steps[0].phase != phase:
            self._steps.pop(0)
        evidence = self._steps.pop(0).evidence[self._truth.side.name] if self._steps else None
        if evidence is None or normal(evidence.do) != normal(do):
            detail = (
                f"The truth “{self._truth.name}” has no recording of this step. Run the original and save it again."
            )
            return Evidence(do, halt=Halt("missing_evidence", detail))
        return evidence
