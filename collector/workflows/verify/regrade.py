"""Judging a stored `verify` run again with today's specs. Nothing is asked of the API or of any device."""

from collections import defaultdict
from pathlib import Path

from ....store.records import Case, Run, Step
from ...config.settings import Config
from ...config.validation import validated
from ...judges.spec.oracle import SpecJudge
from ...judges.spec.totals import Tally, as_note, blocked_step, closing_step
from ...specs.access import Proof
from ...specs.derived import derive
from ...specs.files import read_specs
from ...specs.form import Spec
from ...specs.replies import Replies, unpacked
from ...specs.steps import API, step_for
from ...specs.values import Undecided
from .preflight import check_names, variables_for


def rejudge(run: Run, case: Case, steps: list[Step], config: Config) -> None:
    """Changes `steps` in place. Those that are kept keep their numbers."""
    stored = [step for step in steps if API in step.evidence and "check" in step.evidence[API].variables]
    if not stored:  # nothing was read: the list failed, or the API was down
        return
    judge = _todays_judge(run, case, config)
    tally, judged, number = Tally(judge), defaultdict[str, set[str]](set), max(step.number for step in stored)
    kept = [step for step in steps if step.phase == "setup"]
    for step in stored:
        if (name := step.evidence[API].variables["check"]) in judge.rules:
            records = judge.judge(step)
            tally.add(step, records)
            judged[name] |= {record.key for record in records}
            kept += [step] * bool(step.checks)
    finished = steps[-1].phase == "cleanup"
    added = _for_other_records(judge, stored + steps[-1:] * finished, judged, tally) + tally.unchecked()
    if not finished:
        added.append(blocked_step(judge, case.title, Undecided("The run was interrupted.")))
    for step in added:
        step.number = number = number + 1
    remarks = tally.bands() + tally.gaps()
    steps[:] = kept + added + ([closing_step(remarks, steps[-1].evidence[API].attachments)] if finished else [])
    stale = as_note(case.title, "")
    run.notes = [note for note in run.notes if not note.startswith(stale)]
    run.notes += [as_note(case.title, remark) for remark in remarks]


def _todays_judge(run: Run, case: Case, config: Config) -> SpecJudge:
    stored, path = run.settings["specs"][case.key], Path(case.file)
    today = [spec for _, spec in read_specs([path])] if path.is_file() else []
    spec = next((spec for spec in today if spec.key == case.key), today[0] if len(today) == 1 else None)
    if spec is None:
        spec = validated(Spec, stored["form"], path)
        run.notes = [*run.notes, f"“{case.title}” was not found today, and was judged as it was stored."]
    variables = stored["variables"] | variables_for(config, spec)
    check_names(config, path, spec, variables)
    proofs = {role: Proof(*proof) for role, proof in run.settings["proofs"].items()}
    return SpecJudge(spec, variables, proofs, {side.name: side.platform for side in run.sides if side.name != API})


def _for_other_records(judge: SpecJudge, stored: list[Step], judged: dict[str, set[str]], tally: Tally) -> list[Step]:
    """A check that is new, or that applies more widely today, is judged from whatever replies are stored."""
    attachments = [step.evidence[API].attachments for step in stored]
    if not all("replies" in own and "shared replies" in own for own in attachments):
        return []
    reading = judge.reading(attachments[-1]["shared replies"])
    replies = [reply for own in attachments for reply in unpacked(own["replies"]).replies.values()]
    book, steps = Replies(reading.book.base, replies=replies), []
    try:
        first = judge.reading(attachments[0]["shared replies"]).records
        keys = [key for key in reading.records if key in first]  # the others came or went during the run
    except Undecided:
        return []  # the stored steps say so themselves
    for rule in judge.spec.checks:
        others = [derive(rule, key, reading, book, judge.proofs) for key in keys if key not in judged[rule.name]]
        others = [record for record in others if record.applies]
        if not rule.asks_api:
            tally.unseen[rule.name] += len(others)
        elif others:
            steps.append(step_for(others))
            tally.add(steps[-1], judge.judge(steps[-1]))
    return steps
