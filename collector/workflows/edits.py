"""Whether today's case would do what a stored attempt did. Where it would not, that evidence says nothing of it."""

from collections.abc import Sequence
from functools import partial

from ...store.records import Evidence, Step
from ..cases import phrases
from ..cases.grammar import placeholders_in
from ..cases.plan import PlannedCase
from ..config.packs import Pack
from ..config.settings import Config
from ..judges.context import Context
from ..screens.text import normal


class Edits:
    def __init__(self, case: PlannedCase, preparation: Sequence[Step], config: Config, context: Context, old: Pack):
        self.case, self.preparation, self.config, self.context, self.old_pack = case, preparation, config, context, old

    def precondition(self, side: str) -> bool:
        """Whether one was added, removed or changed. None is tried after one that stopped the side."""
        stored = [step for step in self.preparation if step.phase == "precondition"]
        stopped = any(step.result(side).status != "pass" for step in self.preparation if side in step.evidence)
        today = self.case.preconditions[: len(stored)] if stopped else self.case.preconditions
        if [normal(step.do or step.expect) for step in stored] != list(map(normal, today)):
            return True
        return any(self.action(side, s.do, s.evidence[side]) for s in stored if side in s.evidence)

    def action(self, side: str, do: str, evidence: Evidence) -> bool:
        """Whether its words, a flow that it calls or a value that it uses is another today."""
        platform = self.context.platforms.get(side, "")

        def read_with(pack: Pack) -> list[phrases.Command] | None:
            return phrases.parse(do, partial(pack.flow, side=side, platform=platform), evidence.variables)

        now = read_with(self.context.pack)
        if normal(evidence.do) != normal(do):
            return True
        if self.old_pack.flows != self.context.pack.flows and read_with(self.old_pack) != now:
            return True
        used = placeholders_in(" ".join((do, *(f"{command.target} {command.text}" for command in now or ()))))
        today = self.variables(side, evidence) if used else {}
        return any(today.get(name) != evidence.variables[name] for name in used if name in evidence.variables)

    def variables(self, side: str, evidence: Evidence) -> dict[str, str]:
        """Today's, but for those that the run gave another value: by a command, a role or a step, or as secrets."""
        own = self.config.sides[side].variables if side in self.config.sides else {}
        declared = self.config.variables | self.case.variables | own
        outputs = (step.evidence[side].attachments.get("output") for step in self.preparation if side in step.evidence)
        printed = " ".join(output.data.decode(errors="replace") for output in outputs if output)
        given = self.context.noted(Step(0, evidence={side: evidence}))
        given |= {name for role in self.config.roles.values() for name in role.variables}
        kept = {
            name: value
            for name, value in evidence.variables.items()
            if name not in declared or name in given or name in printed or "{" in value + declared[name]
        }
        return declared | kept
