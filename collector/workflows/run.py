"""A whole run: sessions, the queue of cases, workers and attempts."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from queue import Empty, SimpleQueue

from ...store import writing
from ...store.database import Store
from ...store.errors import InputError
from ...store.records import Case, Halt, Outcome, Run, Side, Step
from ..cases.plan import PlannedCase
from ..config import commands
from ..config.packs import find_pack
from ..config.secrets import Secrets
from ..config.settings import Config
from ..devices.base import DeviceError
from ..results.findings import MANUAL
from ..results.recording import Listener, Recorder, checkout
from ..runner.confirming import Confirmer
from ..runner.hooks import HookRunner
from ..runner.lockstep import AnySide, Lockstep
from ..runner.preflight import check_suite, without_secrets
from ..runner.recorded import RecordedSide
from ..runner.side import LiveSide
from ..runner.threads import together
from .context import judging_context


@dataclass
class Options:
    shard: tuple[int, int] | None = None
    retries: int = 0
    workers: int = 1
    fresh: bool = False  # ignore memory
    smoke: bool = False  # confirm expected text in the pixels
    labels: dict[str, str] = field(default_factory=dict)
    command: str = ""
    paths: list[str] = field(default_factory=list)  # the case files, where they are not the config's
    notes: list[str] = field(default_factory=list)  # for the report's reader
    batch: str = ""  # the same for every app that one command runs
    keep_going: bool = False  # a device that cannot start blocks this app's cases and is not an error
    video: bool = False  # keep a recording of each case that does not pass


class Suite:
    """Everything that can be wrong with the input is found here, before any device is touched."""

    def __init__(self, config: Config, cases: Sequence[PlannedCase], store: Store, options: Options):
        self.config, self.store, self.options = config, store, options
        self.pack, self.secrets = find_pack(config), Secrets.of(config)
        self.cases = without_secrets(cases, self.secrets)
        check_suite(config, self.cases, self.pack, options.workers)
        self.hooks = HookRunner(config, self.secrets)
        self.teams = [[self._side(name, slot) for name in config.sides] for slot in range(options.workers)]
        platforms = {side.name: side.platform for side in self.teams[0]}
        self.context, self.claude = judging_context(
            config, self.pack, store, self.secrets, platforms, config.app_name, fresh=options.fresh
        )
        self.context.ocr = True if options.smoke else config.ocr
        self._stop = threading.Event()
        self._writing = threading.RLock()
        self._unready: dict[str, Halt] = {}
        self._setup_steps: list[Step] = []
        self._backend_problem = ""

    def _side(self, name: str, slot: int) -> AnySide:
        if self.config.sides[name].truth:
            return RecordedSide(name, self.config, self.pack, self.store)
        return LiveSide(name, self.config, self.pack, self.secrets, slot)

    def run(self, listener: Listener | None = None) -> int:
        sides = [side for team in self.teams for side in team]
        self._check_sides()
        records = [self._record(position, case) for position, case in enumerate(self.cases)]
        queue: SimpleQueue[tuple[PlannedCase, Case]] = SimpleQueue()
        for case, record in zip(self.cases, records, strict=True):
            if not record.elsewhere:
                queue.put((case, record))
        if queue.empty():
            raise InputError(f"This shard has no cases: the suite has only {len(records)}. Use fewer shards.")
        extra = self._golden()
        with Recorder(self.store, self._run(), records + [case for case, _ in extra], listener) as recorder:
            try:
                self._start(recorder)
                together(lambda team: self._work(team, queue, recorder), self.teams)
                for record, steps in extra:
                    if not record.elsewhere:
                        recorder.record(record, steps())
            finally:
                with self._writing:
                    self._stop.set()
                commands.end_all()
                together(lambda side: side.close(), sides)
            for note in (note for side in sides for note in side.notes):
                recorder.note(note)
        return recorder.run_id

    def _check_sides(self) -> None:
        # A command may be what starts the server.
        if not (self.options.keep_going or self.config.before or self.config.health):
            for side in (side for team in self.teams for side in team):
                if not side.config.setup and not side.config.before:
                    side.check()

    def _golden(self) -> list[tuple[Case, Callable[[], list[Step]]]]:
        if "golden" not in self.config.oracles:
            return []
        from .golden.fixtures import golden_case

        case, steps = golden_case(self.config)
        return [(replace(case, position=len(self.cases), elsewhere=self._elsewhere(len(self.cases))), steps)]

    def _elsewhere(self, position: int) -> bool:
        shard = self.options.shard
        return shard is not None and position % shard[1] != shard[0] - 1

    def _record(self, position: int, case: PlannedCase) -> Case:
        return replace(case.record(position), elsewhere=self._elsewhere(position))

    def _run(self) -> Run:
        config, options = self.config, self.options
        commit, branch = checkout(config.folder)
        return Run(
            "run",
            config.app_name,
            [Side(side.name, side.platform) for side in self.teams[0]],
            config.labels | options.labels,
            commit,
            branch,
            shard="{}/{}".format(*options.shard) if options.shard else "",
            command=options.command,
            notes=list(options.notes),
            settings={"smoke": options.smoke, "config": str(config.path), "cases": options.paths}
            | ({"batch": options.batch} if options.batch else {})
            | {"flows": self.context.pack.flows},
        )

    def _start(self, recorder: Recorder) -> None:
        def set_up(side: AnySide) -> None:
            steps, _, problem = self.hooks.steps("setup", side.config.setup, [side.name], {"side": side.name})
            self._setup_steps += steps
            if problem:
                self._unready[side.name] = Halt("environment", problem)

        def connect(side: AnySide) -> None:
            try:
                if side.config.setup or self.options.keep_going:
                    side.check()
                description = side.open()
                if side in self.teams[0]:
                    writing.describe_side(self.store, recorder.run_id, description)
            except (DeviceError, InputError) as error:
                problem = str(error)
                if not (self.options.keep_going or side.config.setup):
                    hint = "" if isinstance(error, InputError) else " `twinrun doctor` may say how to fix it."
                    raise InputError(f"{self.config.path}: {side.name} did not start. {problem}{hint}") from None
                self._unready[side.name] = Halt("environment", problem)

        together(set_up, self.teams[0])
        self._backend_problem = self.hooks.backend_problem()
        together(connect, [side for team in self.teams for side in team if side.name not in self._unready])

    def _work(self, team: list[AnySide], queue: "SimpleQueue[tuple[PlannedCase, Case]]", recorder: Recorder) -> None:
        while not self._stop.is_set():
            try:
                case, record = queue.get_nowait()
            except Empty:
                return
            retries, revived = self.options.retries, False
            while (outcome := self._attempt(team, case, record, recorder)) != "pass" and not self._stop.is_set():
                wedged = [side for side in team if isinstance(side, LiveSide) and not side.is_open]
                wedged = [side for side in wedged if side.name not in self._unready]
                recovered = wedged and not revived and all(together(LiveSide.recover, wedged))
                if recovered and outcome == "blocked":  # a fault of the app is tried again only under --retries
                    revived = True
                elif retries and case.mark != "manual" and not self._unready:
                    retries -= 1
                else:
                    break

    def _attempt(self, team: list[AnySide], case: PlannedCase, record: Case, recorder: Recorder) -> Outcome:
        def add(step: Step) -> None:
            with self._writing:
                if self._stop.is_set():  # closing the devices is what ended this step
                    raise InterruptedError
                attempt.add(step)

        with self._writing:
            attempt = recorder.attempt(record)
            while self._setup_steps:
                add(self._setup_steps.pop(0))
        prose_actor = self.claude.prose_actor(case) if self.claude else None
        confirmer = Confirmer(self.context, add)
        lockstep = Lockstep(
            case, team, self.context, self.hooks, confirmer.record, prose_actor, video=self.options.video
        )
        if case.mark == "manual":
            lockstep.stop(Halt("needs_person", MANUAL))
        if case.problem:
            lockstep.stop(Halt("ambiguous_step", case.problem))
        self.hold_back(lockstep)
        self._play(lockstep)
        if lockstep.backend_down:
            self._backend_problem = "The backend was down."
        confirmer.finish(lambda steps: self._replay(team, replace(case, steps=case.steps[:steps])))
        return attempt.finish()

    def hold_back(self, lockstep: Lockstep) -> None:
        """Stop the sides that did not start, and all of them while the backend is down."""
        for name, halt in self._unready.items():
            lockstep.stop(halt, [name])
        self._backend_problem = self._backend_problem and self.hooks.backend_problem()
        if self._backend_problem:
            lockstep.stop(Halt("environment", self._backend_problem))

    def _replay(self, team: list[AnySide], case: PlannedCase) -> list[Step]:
        """Off the record, and with no model asked for a verdict."""
        prose_actor = self.claude.prose_actor(case) if self.claude else None
        context = replace(self.context, adviser=None, oracles=())
        lockstep = Lockstep(case, team, context, self.hooks, lambda step: None, prose_actor)
        if not self._stop.is_set():
            lockstep.run()
        return lockstep.history

    def _play(self, lockstep: Lockstep) -> None:
        lockstep.run()
