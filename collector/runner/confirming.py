"""A failed request or a slow side is reported only if it repeats, so its step waits for one replay of the case.

The replay is not an attempt. It changes no other verdict, and all that is kept of it is what it showed again.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...store.records import VIDEO, Step
from ..judges.conduct.errors import Sighting, repeated, suspicions
from ..judges.context import Context


class Confirmer:
    def __init__(self, context: Context, record: Callable[[Step], None]):
        self._context, self._record = context, record
        self._steps: list[Step] = []
        self._held: list[Step] = []  # from the first doubtful one on, since steps are stored in order
        self._doubtful: list[tuple[Step, Context]] = []

    def record(self, step: Step) -> None:
        context = replace(self._context, history=tuple(self._steps))
        if suspicions(step, context):
            self._doubtful.append((step, context))
        self._steps.append(step)
        if self._doubtful:
            self._held.append(step)
        else:
            self._record(step)

    def finish(self, replay: Callable[[int], Sequence[Step]]) -> None:
        """`replay` runs the case again, as far as the written step with that number."""
        again = replay(self._doubtful[-1][0].number) if self._doubtful else []
        seen: list[Sighting] = []
        for index, step in enumerate(again):
            seen += suspicions(step, replace(self._context, history=again[:index]))
            self._held[-1].calls += step.calls
        for step, context in self._doubtful:
            for side, evidence in step.evidence.items():
                evidence.repeated = sorted({found.subject for name, found in seen if name == side})
            step.checks += repeated(step, context)
        passed = all(step.outcome == "pass" for step in self._steps)
        for step in self._held:
            for evidence in step.evidence.values() if passed else ():
                evidence.attachments.pop(VIDEO, None)  # it was kept in case the doubt was borne out
            self._record(step)
