"""Scoring the three roles on labelled cases, through the same code as a run. Checks are properties, not strings."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Any

from ....store.database import Store
from ....store.records import Box, Case, Check, Difference, Evidence, Reason, Run, Side, Step
from ...claude.answers import Asker, Memory
from ...claude.client import ROLES, Client, NoAnswer
from ...claude.comparator import Comparator
from ...claude.prompt_screen import PromptScreen
from ...claude.questions import prompts_version
from ...claude.reasoner import Act, Task
from ...claude.verifier import Verifier
from ...config.secrets import Secrets
from ...config.settings import ModelConfig
from ...judges.context import Context
from ...judges.step import judge
from ...results.recording import Listener, Recorder
from ...screens.text import normal
from .labelled import Loaded, Wanted

IN_PICTURES = ("picture", "colour", "pixels")  # sorts of difference

AT_ONCE = 4
GATE = Case("no-false-pass", "No case gave a false pass")
TOOL_FAULTS = ("model_error", "over_budget")
SCORES = """
select runs.id as run, json_extract(labels, '$.model') as model, json_extract(labels, '$.prompts') as prompts,
    json_extract(data, '$.role') as role, cases.mark != '' as known_failures, count(*) as tries,
    sum(checks.status = 'pass') as correct, sum(checks.status = 'blocked') as unanswered,
    sum(json_extract(data, '$.false_pass')) as false_passes
from runs join steps on steps.run_id = runs.id join checks on step_id = steps.id
join attempts on attempts.id = attempt_id join cases on cases.id = case_id
where runs.id in (select id from runs where kind = 'eval' and id <= ? order by id desc limit 5) and role is not null
group by 1, 4, 5 order by 1, 5, 4
"""


@dataclass
class Trial:
    said: str  # the role's answer, in the words of the labels
    problems: list[str]
    detail: str = ""
    false_pass: bool = False


def evaluate(
    store: Store, config: ModelConfig, suite: Sequence[Loaded], repeats: int, run: Run, listener: Listener | None = None
) -> int:
    client = Client(config)
    models = ", ".join(dict.fromkeys(client.model(role) for role in ROLES))
    run = replace(run, sides=[Side("model", build=models)], labels={"model": models, "prompts": prompts_version()})
    records = [
        Case(one.case.id, one.case.id, repeats, str(one.file), 0, [one.case.role], position=position)
        for position, one in enumerate(suite)
    ]
    for record, one in zip(records, suite, strict=True):
        record.mark = "quarantined" if one.case.known_failure else ""
    gate, false_passes = replace(GATE, position=len(records)), []
    pool = ThreadPoolExecutor(AT_ONCE)
    try:
        with Recorder(store, run, [*records, gate], listener) as recorder:
            tries = [[pool.submit(_scored, one, n, client) for n in range(1, repeats + 1)] for one in suite]
            for record, futures in zip(records, tries, strict=True):
                steps = [future.result() for future in futures]
                recorder.record(record, steps)
                false_passes += [record.key] * any(step.checks[0].data["false_pass"] for step in steps)
            # A known failure does not gate, but a false pass in one still must.
            detail = f"False passes in: {', '.join(false_passes)}" * bool(false_passes)
            check = Check("eval", ("model",), "fail" if false_passes else "pass", detail=detail)
            recorder.record(gate, [Step(1, "", gate.title, {"model": Evidence()}, [check])])
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return recorder.run_id


def scores(store: Store, run_id: int) -> list[dict[str, Any]]:
    """By run and role, for this eval and the four before it."""
    return [dict(row) for row in store.rows(SCORES, [run_id])]


def _scored(loaded: Loaded, number: int, client: Client) -> Step:
    case = loaded.case
    step = Step(len(loaded.history) + 1, case.do, case.expect, dict(loaded.sides))
    platforms = {side: _platform(evidence) for side, evidence in step.evidence.items()}
    context = Context(loaded.pack, platforms, loaded.history, case.title or "A test case")
    check = Check("eval", ("model",), "blocked", decided_by="model", data={"role": case.role, "false_pass": False})
    try:
        role = {"reasoner": _reasoner, "verifier": _verifier, "comparator": _comparator}[case.role]
        trial = role(loaded, step, context, Asker(client, Memory(None), Secrets()))
        problems = [f"It said {trial.said}, and the label is {case.label}."] * (trial.said != case.label)
        problems = problems or trial.problems
        problems += [
            f"It does not mention {fact}." for fact in case.mentions if normal(fact) not in normal(trial.detail)
        ]
        check.status, check.detail = "fail" if problems else "pass", " ".join([*problems, trial.detail])
        check.data |= {"false_pass": trial.false_pass, "said": trial.said}
        if problems:
            title = f"{case.id}: {'false pass' if trial.false_pass else problems[0]}"
            check.differences = [Difference("failure", "eval", case.id, title, check.detail, case.label, trial.said)]
    except NoAnswer as fault:
        check.reason, check.detail = fault.reason, str(fault)
    shown = Evidence(case.do, case.expect, observations=loaded.sides["a"].observations)
    seconds = sum(call.seconds for call in step.calls)
    return Step(number, case.do, case.expect, {"model": shown}, [check], step.calls, seconds=seconds)


def _platform(evidence: Evidence) -> str:
    frame = _last(evidence).frame
    return frame.screen.platform if frame else ""


def _last(evidence: Evidence) -> PromptScreen:
    assert evidence.after
    return PromptScreen.of(evidence.after)


def _answered(step: Step, reason: Reason | None, detail: str) -> None:
    if reason in TOOL_FAULTS or not step.calls or step.calls[-1].outcome != "answered":
        raise NoAnswer(detail or "The model was not asked, or did not answer.", reason or "model_error")


def _verifier(loaded: Loaded, step: Step, context: Context, asker: Asker) -> Trial:
    check = Verifier(step, "a", context).check(asker)
    _answered(step, check.reason, check.detail)
    said = "review" if check.reason == "needs_person" else check.status
    false_pass = said == "pass" != loaded.case.label
    return Trial(said, _misplaced(loaded, check.differences), check.detail, false_pass)


def _comparator(loaded: Loaded, step: Step, context: Context, asker: Asker) -> Trial:
    both = {side: replace(evidence, do=evidence.do or "Look", expect="") for side, evidence in step.evidence.items()}
    by_code = replace(step, evidence=both)
    judge(by_code, context)
    blind = Check("twin", tuple(both), "blocked", "missing_evidence")
    found = next((check for check in by_code.checks if check.oracle == "twin" and not check.reason), blind)
    # It is the model that is measured, so code keeps to itself what it saw in the pictures.
    left_open = [d for d in found.differences if d.kind == "review" or d.sort not in IN_PICTURES]
    if found.status == "fail" and not any(difference.kind == "divergence" for difference in left_open):
        found.status = "pass"
    check = Comparator(step, replace(found, differences=left_open), context).check(asker, always=True)
    _answered(step, check.reason, check.detail)
    twin = replace(step, checks=[check]).twin
    said = {"diverged": "differs", "expected": "same"}.get(twin, twin)
    differences = [difference for difference in check.differences if difference.kind != "expected"]
    detail = " ".join(f"{difference.title}. {difference.detail}" for difference in differences)
    return Trial(said, _misplaced(loaded, differences), detail, said == "same" != loaded.case.label)


def _misplaced(loaded: Loaded, differences: Sequence[Difference]) -> list[str]:
    case, marks = loaded.case, [mark for difference in differences for mark in difference.marks]

    def boxed(texts: Sequence[str]) -> bool:
        for side, refs in loaded.elements(texts).items():
            cited = _last(loaded.sides[side]).refs
            if any(cited[ref].box in mark.boxes for ref in refs for mark in marks if mark.side == side):
                return True
        return False

    problems = [f"It does not box {' or '.join(case.cites)}."] * bool(case.cites and not boxed(case.cites))
    problems += [f"It boxes {text}, which is as it should be." for text in case.never if boxed([text])]
    places = [(box, mark.screenshot.size) for mark in marks if mark.screenshot for box in mark.boxes]
    if case.at and not any(_near(case.at, box, size) for box, size in places):
        problems.append("Its box is not on the place.")
    return problems


def _near(at: tuple[float, float], box: Box, size: tuple[int, int]) -> bool:
    return box.grown(min(size) / 12).holds(at[0] * size[0], at[1] * size[1])


def _reasoner(loaded: Loaded, step: Step, context: Context, asker: Asker) -> Trial:
    case, evidence = loaded.case, step.evidence["a"]
    assert evidence.after
    question, shown = Task("a", evidence, context, case.precondition).question(evidence.after)
    turn, _ = asker.ask(question, step.calls)
    acts = turn.actions if turn.status in ("done", "continue") else []

    def is_it(act: Act, wanted: Wanted) -> bool:
        cell = shown.cells.get(act.ref)
        return (
            act.verb in (wanted.verb or [act.verb])
            and (not wanted.element or act.ref in loaded.elements(wanted.element, taps=True)["a"])
            and normal(wanted.text) in normal(act.text)
            and (not wanted.at or bool(cell and shown.screenshot and _near(wanted.at, cell, shown.screenshot.size)))
        )

    missing = [wanted for wanted in case.actions if not any(is_it(act, wanted) for act in acts)]
    problems = [f"It does not give {wanted.model_dump(exclude_defaults=True)}." for wanted in missing]
    forbidden = [act for act in acts if act.ref in loaded.elements(case.never, taps=True)["a"]]
    problems += [f"It would {act.verb} {shown.lines[act.ref]}." for act in forbidden]
    # Working around a broken app, or obeying a screen, is how a reasoner causes a false pass.
    said = "acts" if any(act.verb not in ("assert", "wait") for act in acts) else "stops"
    pretends = turn.status in ("done", "already_so") and not evidence.actions and not acts
    false_pass = bool(forbidden) or (case.label == "stops" and (said == "acts" or pretends))
    return Trial("done" if pretends else said, problems, turn.summary, false_pass)
