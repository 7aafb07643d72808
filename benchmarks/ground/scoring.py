"""Grading a recording again with the product's own re-grade, at its default settings."""

import json
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from twinrun.collector.config.settings import Config, load_config
from twinrun.collector.results import recording as results
from twinrun.collector.results.triage import Decision, apply_decisions, decide, read_decisions
from twinrun.collector.workflows import regrade as regrading
from twinrun.store.database import Store
from twinrun.store.reading import read_attempts, read_run
from twinrun.store.records import Case, Step
from twinrun.store.values import values_of

from .trials import MUTATED, WALKED, Recording, Truth, write_run
from .verdicts import Score, score

SWEEP = ("sweep", "sweep_end")


@dataclass
class Scored:
    name: str
    scores: list[Score] = field(default_factory=list)
    # Seconds of CPU to judge each pair of screens: the walked steps twice over, and those with defects.
    first: list[float] = field(default_factory=list)
    second: list[float] = field(default_factory=list)
    mutated: list[float] = field(default_factory=list)


def score_recording(recording: Recording, store: Store, truths: Sequence[Truth]) -> Scored:
    scored = Scored(recording.name)
    with TemporaryDirectory() as folder:
        path = Path(folder, "twinrun.toml")
        path.write_text(f'app = "{recording.name}"\ncases = []\n')
        config = load_config(path)
        walked, mutated = [t for t in truths if not t.defects], [t for t in truths if t.defects]
        if walked:
            first, steps = _grade(store, WALKED, {truth.case for truth in walked}, config, scored.first)
            scored.scores += [score(truth, steps[truth.case, truth.step]) for truth in walked]
        if mutated:
            keys = {key for truth in mutated for key in (truth.case, truth.control) if key}
            with mock.patch.object(results, "boxed", lambda *_, **__: (None, None)):  # nobody opens their report
                _, steps = _grade(store, MUTATED, keys, config, scored.mutated)
            scored.scores += [score(t, steps[t.case, t.step], steps.get((t.control, t.step))) for t in mutated]
        if walked:
            _grade_after_triage(store, config, scored, first)
    return scored


def _grade_after_triage(store: Store, config: Config, scored: Scored, first_run: int) -> None:
    """Accept every review of the walked steps as a person would, grade them again, and see which are still open."""
    walked = [one for one in scored.scores if not one.truth.defects]
    if findings := set().union(*(_reviews(one.step) for one in walked)):
        values = values_of(store, first_run)  # as its page gives them: a trial with a defect may have seen others since
        asked = [Decision(finding=one, decision="expected", values=sorted(values[one])) for one in sorted(findings)]
        decide(store, config.folder, asked)
    run_id, steps = _grade(store, WALKED, {one.truth.case for one in walked}, config, scored.second)
    apply_decisions(store, run_id, read_decisions(config.folder))
    decided = store.rows("select finding_id, triage from sightings where run_id = ?", [run_id])
    accepted = {finding for finding, triage in decided if json.loads(triage or "{}").get("accepted")}
    for one in walked:
        one.still_in_review = bool(_reviews(steps[one.truth.case, one.truth.step]) - accepted)


def _reviews(step: Step) -> set[str]:
    return {difference.finding for difference in step.differences if difference.kind == "review"}


def _grade(
    store: Store, run_id: int, keys: Collection[str], config: Config, seconds: list[float]
) -> tuple[int, dict[tuple[str, int], Step]]:
    """Re-grade these cases of a run. Gives the new run, and its steps by case and number."""
    stored = [(attempt.case, attempt.steps) for attempt in read_attempts(store, run_id)]
    if len(keys) < len(stored):
        run_id = write_run(store, read_run(store, run_id), [one for one in stored if one[0].key in keys])
    judge, steps = regrading.judge, {}

    def judge_as_the_runner_does(step: Step, context: object) -> None:
        """A side's sweep is held back until a check asks for it."""
        held = {side: evidence.at(*SWEEP) for side, evidence in step.evidence.items()}
        for evidence in step.evidence.values():
            evidence.observations = [seen for seen in evidence.observations if seen.moment not in SWEEP]
        started = time.process_time()
        judge(step, context)
        seconds.append(time.process_time() - started)
        while due := held.keys() & {side for check in step.checks for side in check.wants_sweep}:
            for side in due:
                step.evidence[side].observations += held.pop(side)
            judge(step, context)

    def note(case: Case, step: Step) -> None:
        steps[case.key, step.number] = step

    with mock.patch.object(regrading, "judge", judge_as_the_runner_does):
        new_id, _ = regrading.regrade(store, run_id, config, "", listener=note)
    return new_id, steps
