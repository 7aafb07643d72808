"""Judging one name of `compare` from its stored artifacts. The command and a re-grade both call `judge_artifacts`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ...store.blobs import Blob
from ...store.inputs import ATTACHMENT, Inputs, token
from ...store.records import Check, Evidence, Step
from ..config.data_rules import DataRules
from .context import Context
from .flows import flow_checks
from .oracles import Lacking, attached, blocked, data_check, lacks, screen_check, tie
from .visual.oracle import Match

VERB = "Compare "  # a step is worded as this and the artifacts' name
_WORD = re.compile(rb"\b[a-z_]{2,}\b")


def judge_artifacts(step: Step, settings: dict[str, Any], context: Context) -> None:
    """Set the step's checks. A side passes when it gave every artifact that the other did."""
    sides, name = tuple(step.evidence), step.do.removeprefix(VERB)
    halts = {side: evidence.halt for side, evidence in step.evidence.items() if evidence.halt}
    if halts:
        [halt, *_] = halts.values()
        check = blocked("evidence", sides, name, halt.detail.partition(". ")[0], halt.detail)
        check.differences[0].fix = "Check the folder, and that the capture succeeded and wrote its files there."
        step.checks = [*_side_checks(sides, dict.fromkeys(halts, check)), check]
        return
    if any("flow" in evidence.attachments for evidence in step.evidence.values()):
        step.checks = flow_checks(step, name)
        return
    across, faults = list[Check](), dict[str, Check]()
    for oracle, run in _oracles(step, settings, context, name):
        try:
            with context.measuring(step):
                check = run()
            tie(check, across)
        except Lacking as lacking:
            check = lacks(oracle, sides, lacking, name)
            faults |= dict.fromkeys(lacking.sides, check)
        if check.reason == "missing_evidence" and check not in faults.values():
            faults |= dict.fromkeys(check.data.get("unreadable") or sides, check)
        across.append(check)
    step.checks = [*_side_checks(sides, faults), *across]
    if context.adviser and across[0].oracle == "visual" and across[0].reason != "missing_evidence":
        if len({evidence.after and evidence.after.screenshot for evidence in step.evidence.values()}) > 1:
            step.checks[len(sides)] = context.adviser.compare(step, across[0], context)
    if "left" in settings:
        truth = step.evidence[sides[0]]
        truth.attachments = truth.attachments | {ATTACHMENT: _inputs(step, settings["left"]).blob()}


def _inputs(step: Step, folder: str) -> Inputs:
    """Names alone do not make two files the same ones again.

    A finding is checked again by a truth that is one of the very files that showed it, or that comes from the same
    folder and still has the words by which the finding is known.
    """
    truth, port = (_artifacts(evidence) for evidence in step.evidence.values())
    texts = (blob.data.lower() for blob in truth if not blob.media_type.startswith("image/"))
    words = {word.decode() for text in texts for word in set(_WORD.findall(text))}
    inputs = Inputs({token(*(blob.hash for blob in truth)), *(token(folder, word) for word in ("", *words))})
    same_files = " ".join(token(*(blob.hash for blob in side)) for side in (truth, port))
    for subject in {difference.subject for difference in step.differences}:
        named = words.intersection(word.decode() for word in _WORD.findall(subject.lower().encode(errors="replace")))
        inputs.needs[subject] = [f"{same_files} {token(folder, word)}" for word in ("", *sorted(named))]
    return inputs


def _artifacts(evidence: Evidence) -> list[Blob]:
    seen = [blob for one in evidence.observations for blob in (one.tree, one.screenshot) if blob]
    return seen + [blob for name, blob in sorted(evidence.attachments.items()) if name not in ("overlay", ATTACHMENT)]


def _side_checks(sides: tuple[str, ...], faults: dict[str, Check]) -> Iterator[Check]:
    for side in sides:
        if fault := faults.get(side):
            told = [replace(difference) for difference in fault.differences]
            yield replace(fault, oracle="evidence", sides=(side,), differences=told)
        else:
            yield Check("evidence", (side,), "pass", detail="Its artifacts were read.")


def _oracles(
    step: Step, settings: dict[str, Any], context: Context, name: str
) -> Iterator[tuple[str, Callable[[], Check]]]:
    """Each oracle that either side has an artifact for."""
    kinds = {kind.removesuffix(" error") for evidence in step.evidence.values() for kind in evidence.attachments}
    for seen in (evidence.after for evidence in step.evidence.values() if evidence.after):
        kinds |= {kind for kind, blob in (("screenshot", seen.screenshot), ("tree", seen.tree)) if blob}
    match: Match | None = settings.get("match")
    if "screenshot" in kinds:
        yield "visual", partial(screen_check, step, "visual", match, context, name)
    if "tree" in kinds:
        # `content` leaves out the structural diff, unless that is asked for by name.
        structural = "tree" in settings.get("require", ())
        yield "tree", partial(screen_check, step, "tree", None if structural else match, context, name)
    rules = DataRules.model_validate(settings.get("data", {}))
    for kind in ("data", "trace", "har"):
        if kind in kinds:
            yield "trace" if kind == "trace" else "data", partial(data_check, step, kind, rules, name, kind)
    if "file" in kinds:
        yield "file", partial(_file_check, step, name)


def _file_check(step: Step, name: str) -> Check:
    """No oracle reads this kind of file, so it passes only as the very same bytes."""
    if len(set(attached(step, "file"))) == 1:
        return Check("file", tuple(step.evidence), "pass", detail="The files are the same, byte for byte.")
    title = f"“{name}” differs, and no oracle reads its kind"
    fix = "Save it as a screenshot, a page source, JSON, a trace or HAR, or move it out of the folders."
    return blocked("file", tuple(step.evidence), name, title, fix=fix)
