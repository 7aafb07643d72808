"""Judging a stored run again, with today's cases, pack, judges and model. No device is involved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from ...store.database import Store
from ...store.errors import InputError
from ...store.reading import Attempt, read_attempts, read_cases, read_run
from ...store.records import Case, Evidence, Halt, Run, Step
from ...store.upkeep.pruning import mark_pruned, without_evidence
from ...store.writing import close_abandoned_runs
from ..cases.loader import read_plan
from ..cases.plan import PlannedCase
from ..config.packs import Pack, find_pack
from ..config.secrets import Secrets
from ..config.settings import Config, load_config
from ..judges.conduct.alone import broken, doubt
from ..judges.context import Context
from ..judges.step import judge
from ..results.findings import group
from ..results.recording import Listener, Recorder
from ..runner.preflight import without_secrets
from ..screens.text import normal
from .context import judging_context
from .cores import spread
from .edits import Edits
from .golden.fixtures import judge_again

Rejudge = Callable[[Case, list[Step]], list[Step]]
BATCH = 50  # attempts to a transaction
WORTH_A_PROCESS = 150  # steps: fewer take less time than one takes to start


@dataclass
class Flip:
    case: str
    step: int
    side: str  # or "twin"
    before: str
    after: str


def config_for(run: Run, given: Path | None, default: Path) -> Config:
    """The named config; else the one that the run used. For an app, the one here comes first if it is that app's."""
    if given:
        return load_config(given)
    found = [load_config(path) for path in (default, Path(run.settings.get("config", default))) if path.is_file()]
    if run.kind in ("run", "explore", "verify"):
        found = [config for config in found if config.app_name == run.app] or found[1:]
        return found[0] if found else Config()
    return found[-1] if found else Config()


def regrade(
    store: Store,
    run_id: int,
    config: Config,
    command: str,
    *,
    fresh: bool = False,
    listener: Listener | None = None,
    cores: int = 1,
) -> tuple[int, list[Flip]]:
    """Record a new run that points at the same evidence. Gives its id, and the verdicts that flipped."""
    close_abandoned_runs(store)
    old = read_run(store, run_id)
    if old.kind == "eval":
        raise InputError(f"Run {run_id} is an eval. Run `twinrun eval` again instead.")
    run = replace(old, regrade_of=old.regrade_of or run_id, command=command)
    run.settings = {name: value for name, value in old.settings.items() if name != "placeless"}
    cases = list(read_cases(store, run_id).values())
    secrets = Secrets.of(config)
    platforms = {side.name: side.platform for side in run.sides}
    context, _ = judging_context(config, find_pack(config), store, secrets, platforms, run.app, fresh=fresh)
    context.ocr = True if run.settings.get("smoke") else context.ocr
    if run.kind == "compare" and config.path.is_file():
        run.settings = _todays_settings(replace(run, command=old.command), config)
    if run.kind == "run":
        today = _todays_cases(config, cases, secrets, run)
        cases = [_as_today(case, today.get(case.key)) for case in cases]
        rejudge: Rejudge = partial(_as_written, today, _pack_of(run, context.pack), context, config)
    elif run.kind == "explore":
        rejudge = _for_walks(run, context, config)
    else:
        rejudge = _for_other_kinds(run, context, config)
    by_key, flips = {case.key: case for case in cases}, list[Flip]()
    # A model's budget is kept in one process.
    shares = sum(case.steps for case in cases) // WORTH_A_PROCESS if run.kind == "run" and not context.adviser else 1

    def begin(attempt: Attempt) -> Callable[[], list[Step]]:
        if attempt.pruned:
            return partial(without_evidence, attempt.steps)
        case, steps = by_key[attempt.case.key], [replace(step, calls=[]) for step in attempt.steps]
        if not any(check.oracle == "golden" for step in steps for check in step.checks):
            return hand_out(case, steps)
        [step] = steps
        if not judge_again(case, step, config):
            run.notes = [*run.notes, f"{case.file} was not found today, and was judged as it was stored."]
        return lambda: steps

    with Recorder(store, run, cases, listener) as recorder, spread(rejudge, min(cores, shares)) as hand_out:
        attempts = read_attempts(store, run_id)
        while batch := list(islice(attempts, BATCH)):
            begun = [(attempt, begin(attempt)) for attempt in batch]
            judged = [(attempt, result()) for attempt, result in begun]
            with store.transaction():
                for attempt, steps in judged:
                    recorder.record(by_key[attempt.case.key], steps)
                    if attempt.pruned:  # so that a re-grade of this re-grade is blocked too
                        mark_pruned(store, recorder.run_id, attempt.case.key)
                    flips += _flips(attempt.case, attempt.steps, steps) if attempt.final else ()
        store.update("runs", recorder.run_id, notes=run.notes)
    return recorder.run_id, flips


def _todays_settings(run: Run, config: Config) -> dict[str, Any]:
    """Today's rules and `match`, unless the command line gave one."""
    asked = run.settings.get("asked_match", run.settings.get("match") if "--match" in run.command else None)
    return run.settings | {"asked_match": asked, "match": asked or config.match, "data": config.data.model_dump()}


def _todays_cases(config: Config, stored: Sequence[Case], secrets: Secrets, run: Run) -> dict[str, PlannedCase]:
    """By the key of the stored case. One that is gone keeps the expectations that were stored with it."""
    named = [Path(path) for path in run.settings.get("cases", ())] or [config.folder / path for path in config.cases]
    paths = [path for path in named if path.exists()]
    planned = without_secrets(read_plan(paths, config.fields).cases, secrets) if paths else []
    known = {case.title: case for case in planned} | {case.id: case for case in planned}
    today = {case.key: found for case in stored if (found := known.get(case.key) or known.get(case.title))}
    if gone := [case for case in stored if case.key not in today and case.file]:
        run.notes = [*run.notes, f"{len(gone)} of the cases were not found today, and were judged as they were stored."]
    return today


def _as_today(case: Case, planned: PlannedCase | None) -> Case:
    return replace(planned.record(case.position), key=case.key, elsewhere=case.elsewhere) if planned else case


def _pack_of(run: Run, today: Pack) -> Pack:
    """With the flows that the run had, where it recorded them."""
    return today.model_copy(update={"flows": run.settings.get("flows", today.flows)})


def _as_written(
    today: dict[str, PlannedCase], old_pack: Pack, context: Context, config: Config, case: Case, steps: list[Step]
) -> list[Step]:
    planned = today.get(case.key)
    history = [step for step in steps if step.phase not in ("step", "cleanup")]
    for launch in (step for step in history if step.phase == "launch"):
        judge(launch, context)
    written = [step for step in steps if step.phase == "step"]
    here = replace(context, history=history, title=case.title, notes=planned.notes if planned else "")
    here.steps = len(planned.steps if planned else written)
    for step in _matched(Edits(planned, list(history), config, here, old_pack), written) if planned else written:
        judge(step, here)
        history.append(step)
    return history + [step for step in steps if step.phase == "cleanup"]


def _for_walks(run: Run, context: Context, config: Config) -> Rejudge:
    oracles = [*context.oracles, broken] if len(run.sides) == 1 else context.oracles
    as_written = partial(_as_written, {}, context.pack, replace(context, adviser=None, oracles=oracles), config)

    def rejudge(case: Case, steps: list[Step]) -> list[Step]:
        for step in (steps := as_written(case, steps)):
            group(run.app, step)
            doubt(step, run.settings.get("unrepeated", ()))
        return steps

    return rejudge


def _matched(edits: Edits, stored: list[Step]) -> Iterator[Step]:
    """Today's steps, each with the evidence of the same action. After an edited action, none of it applies."""
    case, platforms, waiting = edits.case, edits.context.platforms, list(stored)
    latest = {side: e for step in edits.preparation for side, e in step.evidence.items() if e.after}
    edited = {side: 0 for side in platforms if edits.precondition(side)}  # at which step
    for number, planned in enumerate(case.steps, 1):
        words = {side: planned.on(side, platform) for side, platform in platforms.items()}
        acts = any(do for do, _ in words.values())
        while acts and waiting and not _acts(waiting[0]) and not _halted(waiting[0]):  # a check that was removed
            waiting.pop(0)
        old = waiting.pop(0) if waiting and (acts or not _acts(waiting[0])) else None
        step = Step(number, planned.do, planned.expect, seconds=old.seconds if old else 0)
        for side, (do, expect) in words.items():
            evidence = old.evidence.get(side) if old else None if acts else _still(latest.get(side))
            if evidence is None or edits.action(side, do, evidence):
                edited.setdefault(side, number)
            if evidence is None or side in edited:
                which = "This step's action" if edited[side] == number else f"The action of step {edited[side]}"
                detail = (
                    f"{which if edited[side] else 'A precondition'} is not the one that was run. Run the case again."
                )
                about = case.steps[edited[side] - 1].do if edited[side] else "preconditions"
                evidence = Evidence(halt=Halt("missing_evidence", detail, about=about))
            variables = edits.variables(side, evidence)
            step.evidence[side] = latest[side] = replace(evidence, do=do, expect=expect, variables=variables)
        yield step


def _acts(step: Step) -> bool:
    return any(evidence.do for evidence in step.evidence.values())


def _halted(step: Step) -> bool:
    return any(evidence.halt and evidence.halt.reason != "not_reached" for evidence in step.evidence.values())


def _still(earlier: Evidence | None) -> Evidence | None:
    """A check that was added later sees the screen that the step before it left."""
    if earlier is None or earlier.halt or earlier.after is None:
        return Evidence(halt=Halt("not_reached", "An earlier step stopped this side.")) if earlier else None
    seen = [replace(earlier.after, moment="before"), *earlier.at("after", "sweep", "sweep_end")]
    return Evidence(variables=earlier.variables, observations=seen, attachments=earlier.attachments)


def _for_other_kinds(run: Run, context: Context, config: Config) -> Rejudge:
    def rejudge(case: Case, steps: list[Step]) -> list[Step]:
        if run.kind == "verify":
            from .verify.regrade import rejudge

            rejudge(run, case, steps, config)
        else:
            from ..judges.artifacts import judge_artifacts

            for step in steps:
                judge_artifacts(step, run.settings, context)
        return steps

    return rejudge


def _flips(case: Case, old: Sequence[Step], new: Sequence[Step]) -> list[Flip]:
    def verdicts(step: Step) -> dict[str, str]:
        results = {side: step.result(side) for side in step.evidence}
        said = {side: f"{r.status}: {r.reason}" if r.reason else r.status for side, r in results.items()}
        return said | {"twin": step.twin}

    flips = []
    for then, now in _same_steps(*([s for s in steps if s.phase in ("launch", "step")] for steps in (old, new))):
        if now:
            before = verdicts(then) if then else {}
            changes = [(side, before.get(side, "not run"), verdict) for side, verdict in verdicts(now).items()]
            flips += [Flip(case.title, now.number, *change) for change in changes if change[1] != change[2]]
        elif then and then.outcome != "pass":  # so that a case which passes now does not seem to have been mended
            flips += [Flip(case.title, then.number, side, was, "removed") for side, was in verdicts(then).items()]
    return flips


def _same_steps(old: list[Step], new: list[Step]) -> Iterator[tuple[Step | None, Step | None]]:
    """Steps are known by their words. An edited one is known by its action, or by being all that changed there."""
    stored, today = ([(normal(step.do), normal(step.expect)) for step in steps] for steps in (old, new))
    for _, start, end, new_start, new_end in SequenceMatcher(None, stored, today, autojunk=False).get_opcodes():
        then, now = old[start:end], new[new_start:new_end]
        if len(then) == len(now) and all(bool(a.do) == bool(b.do) for a, b in zip(then, now, strict=True)):
            yield from zip(then, now, strict=True)
            continue
        for step in now:
            same = next((at for at, other in enumerate(then) if step.do and normal(other.do) == normal(step.do)), None)
            yield None if same is None else then.pop(same), step
        yield from ((step, None) for step in then)
