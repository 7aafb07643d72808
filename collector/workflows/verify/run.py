"""A whole `verify` run. Everything that can be wrong with the input is found before anything is asked or opened."""

from collections.abc import Sequence
from pathlib import Path

from ....store import writing
from ....store.database import Store
from ....store.errors import InputError
from ....store.records import Case, Halt, Run, Side, Step
from ...config import commands
from ...config.packs import find_pack
from ...config.secrets import Secrets
from ...config.settings import Config
from ...devices.base import DeviceError
from ...judges.context import Context
from ...judges.spec.oracle import SpecJudge
from ...judges.spec.totals import as_note, blocked_step, closing_step
from ...results.recording import Listener, Recorder, checkout
from ...runner.hooks import HookRunner
from ...runner.side import LiveSide
from ...runner.threads import together
from ...specs.access import Proof
from ...specs.form import Spec
from ...specs.steps import API
from ...specs.values import Undecided
from .api import Api
from .checker import Checker, Say
from .preflight import api_roles, check_specs, variables_for
from .visitor import Visitor

LAST_SUSPECTS = """
select steps.action from steps join attempts on attempts.id = attempt_id
where steps.outcome != 'pass' and case_id = (
  select cases.id from cases join runs on runs.id = run_id
  where key = ? and app = ? and kind = 'verify' and regrade_of is null and runs.id != ?
  order by started desc, runs.id desc
)
"""


class Verification:
    def __init__(self, config: Config, specs: Sequence[tuple[Path, Spec]], labels: dict[str, str], command: str):
        self.config, self.specs, self.labels, self.command = config, specs, labels, command
        self.secrets, pack = Secrets.of(config), find_pack(config)
        on_screen = any(rule.screen for _, spec in specs for rule in spec.checks)
        # A recording cannot show today's records.
        live: dict[str, str] = {name: side.platform or "" for name, side in config.sides.items() if not side.truth}
        self.platforms = live if on_screen else {}
        check_specs(config, specs, pack, self.platforms, self.secrets)
        self.api = Api(config, self.secrets, {role for _, spec in specs for role in api_roles(spec)})
        self.proofs = {role: Proof(account.probe, bool(account.sign_in)) for role, account in self.api.accounts.items()}
        context = Context(pack, self.platforms)
        self.visitors = [Visitor(LiveSide(name, config, pack, self.secrets), context) for name in self.platforms]
        self.hooks = HookRunner(config, self.secrets)
        self.notes = ["No screen was checked: the config has no live side."] * (on_screen and not live)
        self.gaps: list[dict[str, str]] = []  # what the data never reached
        self._down = ""

    def run(self, store: Store, listener: Listener, say: Say) -> int:
        cases = [
            Case(spec.key, spec.title, file=str(path), line=1, tags=spec.tags, position=position)
            for position, (path, spec) in enumerate(self.specs)
        ]
        with Recorder(store, self._run(), cases, listener) as recorder:
            try:
                setup = self._start(recorder)
                for case, (_, spec) in zip(cases, self.specs, strict=True):
                    self._verify(case, spec, setup, recorder, say)
            finally:
                commands.end_all()
                together(lambda visitor: visitor.side.close(), self.visitors)
                self.api.close()
            for note in (note for visitor in self.visitors for note in visitor.side.notes):
                recorder.note(note)
        return recorder.run_id

    def _run(self) -> Run:
        config = self.config
        specs = {
            spec.key: {
                "form": spec.model_dump(by_alias=True, exclude_defaults=True),
                "variables": variables_for(config, spec),
            }
            for _, spec in self.specs
        }
        return Run(
            "verify",
            config.app_name,
            [*(Side(name, platform) for name, platform in self.platforms.items()), Side(API, API)],
            config.labels | self.labels,
            *checkout(config.folder),
            command=self.command,
            notes=self.notes,
            settings={"config": str(config.path), "specs": specs, "proofs": self.proofs},
        )

    def _start(self, recorder: Recorder) -> list[Step]:
        """A side that cannot start is blocked, and the API is checked all the same."""

        def start(visitor: Visitor) -> list[Step]:
            side = visitor.side
            steps, _, problem = self.hooks.steps("setup", side.config.setup, [side.name], {"side": side.name})
            try:
                if not problem:
                    side.check()
                    writing.describe_side(recorder.store, recorder.run_id, side.open())
            except (DeviceError, InputError) as error:
                problem = f"{side.name} did not start. {error}"
            visitor.unready = Halt("environment", problem) if problem else None
            return steps

        return [step for steps in together(start, self.visitors) for step in steps]

    def _verify(self, case: Case, spec: Spec, setup: list[Step], recorder: Recorder, say: Say) -> None:
        judge = SpecJudge(spec, variables_for(self.config, spec), self.proofs, self.platforms)
        suspects = {
            title for (title,) in recorder.store.rows(LAST_SUSPECTS, [spec.key, recorder.run.app, recorder.run_id])
        }
        checker = Checker(judge, self.api, self.visitors, suspects, recorder.note, say)
        attempt = recorder.attempt(case)
        while setup:
            attempt.add(setup.pop(0))
        self._down = self._down or self.hooks.backend_problem() or self.api.health_problem(spec.owner)
        steps = (
            [blocked_step(judge, spec.title, Undecided(self._down, "environment"))] if self._down else checker.steps()
        )
        for number, step in enumerate(steps, 1):
            step.number = number
            attempt.add(step)
        bands, gaps = checker.tally.bands(), checker.tally.gaps()
        attempt.add(closing_step(bands + gaps, checker.spare))
        for remark in bands + gaps:
            recorder.note(as_note(spec.title, remark))
        self.gaps += [{"spec": spec.title, "detail": gap} for gap in gaps]
        attempt.finish()
