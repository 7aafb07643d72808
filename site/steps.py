"""A run's cases and steps, arranged for drawing."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from ..store.queries import FAILING, PASSING, CaseReport, RunReport
from ..store.reading import read_steps
from ..store.records import Action, Box, Check, Difference, Evidence, Result, Step, Twin
from .media import Links, Picture
from .wording import DECIDERS, STATES, duration, money, plural, side_name

MOST_CASES = 5000  # of one run; past it, those that did not pass come first
MOST_STEPS = 500  # of one attempt; past it, only those that did not pass are shown
MOST_DIFFERENCES = 200  # of one step
MOST_OUTPUT = 20_000  # characters
REMARKED = ("choose", "relearn")  # actions that their check tells as remarks
DRAWN = {"remarks", "table", "tree", "spans", "working", "source", "confidence"}

SIDES = """
select case_id, side, max(status = 'fail'), max(status = 'blocked')
from steps
join attempts on attempts.id = attempt_id and final
join results on step_id = steps.id
where run_id = ? group by case_id, side
"""
TWINS = """
select case_id, group_concat(distinct twin), min(iif(steps.outcome = 'pass', null, steps.id))
from steps join attempts on attempts.id = attempt_id and final
where run_id = ? and (phase = 'step' or steps.outcome != 'pass') group by case_id
"""
ATTEMPTS = """
select *, (select count(*) from steps where attempt_id = attempts.id and phase = 'step') as recorded
from attempts where case_id in (select value from json_each(?)) order by number desc
"""
FIRST_PROBLEM = """
select number, title from steps join differences on step_id = steps.id
where steps.id = ? and finding_id is not null order by kind = 'blocked', kind != 'divergence', differences.id limit 1
"""


class Past(NamedTuple):
    """A case in earlier runs and this one."""

    runs: list[tuple[RunReport, str]]

    @property
    def flips(self) -> int:
        """How often it has gone between passing and not. A pass on retry is both."""
        passes = [state == "pass" for _, state in self.runs if state in PASSING + FAILING]
        return sum(a != b for a, b in pairwise(passes))

    @property
    def told(self) -> str:
        passes = sum(state in PASSING for _, state in self.runs)
        return f"Passed in {passes} of its last {len(self.runs)} runs" if len(self.runs) > 1 else ""

    @property
    def unsteady(self) -> bool:
        return self.flips >= 3 or sum(state == "flaky" for _, state in self.runs) >= 2


@dataclass
class GridRow:
    case: CaseReport
    past: Past
    sides: dict[str, str]
    twin: str = "not_compared"
    problem: str = ""


def listed_cases(run: RunReport) -> list[CaseReport]:
    if len(run.cases) <= MOST_CASES:
        return run.cases
    return sorted(run.cases, key=lambda case: case.state not in FAILING)[:MOST_CASES]


def grid(run: RunReport, earlier: Sequence[tuple[RunReport, dict[str, str]]], *, detailed: bool) -> list[GridRow]:
    """`earlier` has the state of each case, by its key, in the runs before."""
    rows = {}
    for case in listed_cases(run):
        past = [(other, states[case.key]) for other, states in earlier if case.key in states]
        rows[case.id] = GridRow(case, Past([*past, (run, case.state)]), {})
    if not detailed:
        return list(rows.values())
    for case_id, side, failed, blocked in run.store.rows(SIDES, [run.id]):
        if row := rows.get(case_id):
            rest = "unfinished" if row.case.state == "unfinished" else "pass"
            row.sides[side] = "fail" if failed else "blocked" if blocked else rest
    for case_id, twins, trouble in run.store.rows(TWINS, [run.id]):
        if row := rows.get(case_id):
            seen = twins.split(",")
            if row.case.outcome == "blocked":  # what was compared agreed, but not everything was
                seen = [twin for twin in seen if twin == "review"]
            row.twin = next((t for t in ("diverged", "review", "expected", "same") if t in seen), "not_compared")
            for number, title in run.store.rows(FIRST_PROBLEM, [trouble]) if trouble else ():
                row.problem = f"Step {number}: {title}" if number else title
    return list(rows.values())


@dataclass(slots=True)
class SideView:
    name: str
    evidence: Evidence
    result: Result
    verdict: str
    actions: list[str]
    checks: list[Check]  # those with something to say
    picture: Picture | None
    boxes: list[tuple[str, bool]]  # the style that places each, and whether it is dashed
    elements: str
    width: int  # of the screenshot
    output: str


@dataclass(slots=True)
class StepView:
    step: Step
    anchor: str
    label: str
    outcome: str
    sides: list[SideView]
    pictured: list[SideView]
    overlay: Picture | None
    across: list[tuple[Check, Twin]]
    differences: list[Difference]
    flags: list[str]
    spent: str

    @property
    def layout(self) -> str:
        """The style that gives the screens one height."""
        ratios = [picture.ratio for picture in (*(side.picture for side in self.pictured), self.overlay) if picture]
        return f"--span:{sum(ratios):.3f};--columns:{' '.join(f'{100 * ratio:.2f}fr' for ratio in ratios)}"


@dataclass
class AttemptView:
    number: int
    outcome: str
    steps: list[StepView]
    recorded: int  # written steps
    pruned: bool

    @property
    def film(self) -> dict[str, list[tuple[StepView, SideView | None]]]:
        """A row of frames for each side that has pictures."""
        frames = [(view, {side.name: side for side in view.sides}) for view in self.steps if view.pictured]
        names = dict.fromkeys(side.name for view, _ in frames for side in view.pictured)
        return {name: [(view, sides.get(name)) for view, sides in frames] for name in names if len(frames) > 1}


def attempts_of(run: RunReport, cases: Sequence[CaseReport], links: Links) -> dict[int, list[AttemptView]]:
    """Each case's attempts, the last one first."""
    store = run.store
    attempts = store.rows(ATTEMPTS, [json.dumps([case.id for case in cases])])
    steps = read_steps(store, [row["id"] for row in attempts if row["recorded"] <= MOST_STEPS])
    found = defaultdict(list)
    for row in attempts:
        if (recorded := row["recorded"]) > MOST_STEPS:
            query = "select id from steps where attempt_id = ? and outcome != 'pass' order by id limit ?"
            steps |= read_steps(store, [row["id"]], only=[id for (id,) in store.rows(query, [row["id"], MOST_STEPS])])
        prefix = "" if row["final"] else f"attempt-{row['number']}-"
        views = [_step(step, prefix, place, links) for place, step in enumerate(steps[row["id"]], 1)]
        found[row["case_id"]].append(AttemptView(row["number"], row["outcome"], views, recorded, bool(row["pruned"])))
    return found


def _step(step: Step, prefix: str, place: int, links: Links) -> StepView:
    written = step.phase == "step"
    differences: dict[object, Difference] = {}
    for difference in sorted(step.differences, key=lambda d: (d.kind == "expected", d.kind != "divergence")):
        differences.setdefault(difference.finding or difference.subject, difference)
    flags = ["weak check"] * any(check.data.get("weak") for check in step.checks)
    flags += ["re-learned"] * any(a.verb == "relearn" for evidence in step.evidence.values() for a in evidence.actions)
    sides = [_side(step, side, evidence, links) for side, evidence in step.evidence.items()]
    costs = [call.cost_usd for call in step.calls]
    cost = None if None in costs else sum(cost or 0 for cost in costs)
    calls = f"{plural(len(costs), 'model call')}, {money(cost)}" if costs else ""
    return StepView(
        step,
        f"{prefix}step-{step.number}" if written else f"{prefix}{step.phase}-{place}",
        str(step.number) if written else step.phase.capitalize(),
        step.outcome,
        sides,
        [side for side in sides if side.picture],
        links.preview(next(filter(None, (e.attachments.get("overlay") for e in step.evidence.values())), None)),
        [(check, Step(0, checks=[check]).twin) for check in step.checks if len(check.sides) > 1],
        list(differences.values())[:MOST_DIFFERENCES],
        flags,
        " · ".join(filter(None, (duration(step.seconds or None), calls))),
    )


def _side(step: Step, side: str, evidence: Evidence, links: Links) -> SideView:
    marks = [mark for d in step.differences for mark in d.marks if mark.side == side and mark.screenshot and mark.boxes]
    seen = evidence.after or (evidence.observations[-1] if evidence.observations else None)
    screenshot = seen.screenshot if seen else None
    if marks and all(mark.screenshot != screenshot for mark in marks):  # it showed further down, or only in passing
        screenshot = marks[0].screenshot
        seen = next((other for other in evidence.observations if other.screenshot == screenshot), None)
    picture = links.preview(screenshot)
    size = screenshot.size if screenshot and picture else (0, 0)
    boxes = {
        (_placed(box, size), mark.dashed): None
        for mark in marks
        if mark.screenshot == screenshot and all(size)
        for box in mark.boxes[:100]
    }
    output = evidence.attachments.get("output")
    text = output.data.decode(errors="replace") if output else ""
    result = step.result(side)
    return SideView(
        side_name(side),
        evidence,
        result,
        STATES[result.status] + (f": {result.reason.replace('_', ' ')}" if result.reason else ""),
        [_told(action) for action in evidence.actions if action.verb not in REMARKED],
        [check for check in step.checks if check.sides == (side,) and (check.detail or DRAWN & check.data.keys())],
        picture,
        list(boxes),
        links.elements(seen.tree) if seen and picture else "",
        size[0],
        text if len(text) <= MOST_OUTPUT else "…" + text[-MOST_OUTPUT:],
    )


def excerpt(nodes: list[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    """Of a tree or a trace that is too long to draw, what changed and the lines around it."""
    if len(nodes) <= most:
        return nodes
    near = {place + step for place, node in enumerate(nodes) if node.get("change") for step in (-2, -1, 0, 1)}
    return [node for place, node in enumerate(nodes) if place in near or not near][:most]


def _told(action: Action) -> str:
    joint = {"type": "into", "note": "as"}.get(action.verb, "in") if action.text and action.target else ""
    words = action.verb.replace("_", " ").capitalize(), action.text and f"“{action.text}”", joint, action.target
    who = "" if action.decided_by == "code" else f"chosen {DECIDERS[action.decided_by]}"
    notes = "; ".join(filter(None, (action.receipt, who)))
    return " ".join(filter(None, words)) + (f" ({notes})" if notes else "")


def _placed(box: Box, size: tuple[int, int]) -> str:
    width, height = size
    box = box.grown(min(size) / 100) & Box(0, 0, width, height)
    return (
        f"left:{box.left / width:.2%};top:{box.top / height:.2%};"
        f"width:{max(0, box.width) / width:.2%};height:{max(0, box.height) / height:.2%}"
    )
