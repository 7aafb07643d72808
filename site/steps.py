"""A case's steps, arranged for drawing.

A large run has tens of thousands, so the views are tuples that the template unpacks: Jinja's attribute lookup is slow.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..store.queries import CaseReport, RunReport
from ..store.reading import read_steps
from ..store.records import OUTCOMES, Action, Box, Check, Difference, Evidence, Mark, Step, fill
from .diagnostics import Diagnostics, diagnostics
from .media import Links, Picture
from .wording import DECIDERS, ORACLES, STATES, TWINS, duration, money, plural, side_name

MOST_STEPS = 500  # of one attempt; past it, only those that did not pass are shown
MOST_DIFFERENCES = 200  # of one step
MOST_OUTPUT = 20_000  # characters
MOST_LATEST = 50_000_000  # bytes of full-size screenshots, for every step of an app's latest run
MOST_TROUBLE = 10_000_000  # and for the steps of any run that did not pass
REMARKED = ("choose", "relearn")  # actions that their check tells as remarks

ORIGINALS = """
select total(length(data)) from blobs where hash in (
    select screenshot from steps join results on step_id = id
    where run_id = ? and outcome in (select value from json_each(?))
)
"""
ATTEMPTS = """
select *, (select count(*) from steps where attempt_id = attempts.id and phase = 'step') as recorded
from attempts where case_id in (select value from json_each(?)) order by number desc
"""


class ScreenView(NamedTuple):
    side: str
    image: str  # the attributes of its <img>
    boxes: list[tuple[str, bool]]  # the style that places each, and whether it is dashed
    elements: str  # the address of its outlines
    width: int  # of the screenshot
    ratio: float
    original: str  # the address of the screenshot at full size, where the site has it


class VerdictView(NamedTuple):
    """Of one side, or of one comparison."""

    name: str
    state: str
    words: str
    decider: str
    actions: list[str]
    checks: list[tuple[str, dict[str, Any]]]  # the detail and data of each that has any
    output: str = ""
    own: Diagnostics | None = None


class StepView(NamedTuple):
    anchor: str
    label: str
    do: str
    expect: str
    outcome: str
    flags: list[str]
    layout: str  # the style that gives its pictures one height
    screens: list[ScreenView]
    overlay: Picture | None
    differences: list[Difference]
    verdicts: list[VerdictView]
    spent: str


@dataclass
class AttemptView:
    number: int
    outcome: str
    steps: list[StepView]
    recorded: int  # written steps
    pruned: bool

    @property
    def trouble(self) -> StepView | None:
        return next((step for step in self.steps if step.outcome != "pass" and step.differences), None)

    @property
    def filmed(self) -> list[Diagnostics]:
        return [verdict.own for step in self.steps for verdict in step.verdicts if verdict.own and verdict.own.video]

    @property
    def frames(self) -> list[StepView]:
        return [step for step in self.steps if step.screens]

    @property
    def film(self) -> dict[str, list[tuple[str, str, str, list[tuple[str, bool]]]]]:
        """For each side, every frame's anchor, label, image and boxes."""
        frames = [(step, {screen.side: screen[1:3] for screen in step.screens}) for step in self.frames]
        sides = dict.fromkeys(side for _, screens in frames for side in screens) if len(frames) > 1 else {}
        return {
            side: [(step.anchor, step.label, *screens.get(side, ("", []))) for step, screens in frames]
            for side in sides
        }


def fits_whole(run: RunReport) -> bool:
    """Whether every step of an app's latest run can have its screenshots at full size."""
    return bool(run.store.value(ORIGINALS, [run.id, json.dumps(OUTCOMES)]) <= MOST_LATEST)


def enlarged(run: RunReport, *, whole: bool) -> tuple[str, ...]:
    """The outcomes of the steps whose screenshots the site has at full size. A finding's page always has its own."""
    if whole:
        return OUTCOMES
    return OUTCOMES[1:] if run.store.value(ORIGINALS, [run.id, json.dumps(OUTCOMES[1:])]) <= MOST_TROUBLE else ()


def attempts_of(
    run: RunReport, cases: Sequence[CaseReport], links: Links, originals: Sequence[str]
) -> dict[int, list[AttemptView]]:
    """Each case's attempts, the last one first."""
    store = run.store
    attempts = store.rows(ATTEMPTS, [json.dumps([case.id for case in cases])])
    steps = read_steps(store, [row["id"] for row in attempts if row["recorded"] <= MOST_STEPS])
    for id in (row["id"] for row in attempts if row["recorded"] > MOST_STEPS):
        query = "select id from steps where attempt_id = ? and outcome != 'pass' order by id limit ?"
        steps |= read_steps(store, [id], only=[step for (step,) in store.rows(query, [id, MOST_STEPS])])
    last = [
        e.observations[-1] for own in steps.values() for step in own for e in step.evidence.values() if e.observations
    ]
    links.prepare(blob for seen in last for blob in (seen.screenshot, seen.tree))
    found = defaultdict(list)
    for row in attempts:
        prefix = "" if row["final"] else f"attempt-{row['number']}-"
        passed = row["outcome"] == "pass"  # then so did every step, which saves working each one out
        views = [
            _step(step, "pass" if passed else step.outcome, prefix, place, links, originals)
            for place, step in enumerate(steps[row["id"]], 1)
        ]
        found[row["case_id"]].append(AttemptView(row["number"], row["outcome"], views, row["recorded"], row["pruned"]))
    return found


def _step(step: Step, outcome: str, prefix: str, place: int, links: Links, originals: Sequence[str]) -> StepView:
    written, sides, found = step.phase == "step", step.evidence.items(), step.differences
    differences: dict[object, Difference] = {}
    for difference in sorted(found, key=lambda d: (d.kind == "expected", d.kind != "divergence")):
        differences.setdefault(difference.finding or difference.subject, difference)
    flags = ["weak check"] * any(check.weak for check in step.checks)
    flags += ["re-learned"] * any(action.verb == "relearn" for _, evidence in sides for action in evidence.actions)
    screens = [
        screen for side, evidence in sides if (screen := _screen(side, evidence, found, links, outcome in originals))
    ]
    overlay = next((links.preview(e.attachments["overlay"]) for _, e in sides if "overlay" in e.attachments), None)
    ratios = [screen.ratio for screen in screens] + ([overlay.ratio] if overlay else [])
    verdicts = [_own_verdict(step, side, evidence, links) for side, evidence in sides]
    verdicts += [_comparison(check) for check in step.checks if len(check.sides) > 1]
    return StepView(
        prefix + (anchor(step.phase, step.number) or f"{step.phase}-{place}"),
        str(step.number) if written else step.phase.capitalize(),
        _worded(step, step.do),
        _worded(step, step.expect),
        outcome,
        flags,
        f"--span:{sum(ratios):.3f};--columns:{' '.join(f'{100 * r:.2f}fr' for r in ratios)}" if ratios else "",
        screens,
        overlay,
        list(differences.values())[:MOST_DIFFERENCES],
        verdicts,
        _spent(step),
    )


def anchor(phase: str, number: int) -> str:
    """For the steps that a case has once."""
    return f"step-{number}" if phase == "step" else phase if phase == "launch" else ""


def _worded(step: Step, text: str) -> str:
    """With its values in, unless the sides had different ones."""
    wordings = {fill(text, e.variables) for e in step.evidence.values() if e.variables} if "{" in text else set()
    return wordings.pop() if len(wordings) == 1 else text


def boxes_of(marks: Sequence[Mark]) -> list[tuple[str, bool]]:
    """The style that places each box on its screenshot, and whether it is dashed."""
    placed = ((_placed(box, m.screenshot.size), m.dashed) for m in marks if m.screenshot for box in m.boxes[:100])
    return list(dict.fromkeys(placed))


def _screen(
    side: str, evidence: Evidence, differences: list[Difference], links: Links, full: bool
) -> ScreenView | None:
    marks = [mark for d in differences for mark in d.marks if mark.side == side and mark.screenshot and mark.boxes]
    seen = evidence.after or (evidence.observations[-1] if evidence.observations else None)
    screenshot = seen.screenshot if seen else None
    if marks and all(mark.screenshot != screenshot for mark in marks):  # it showed further down, or only in passing
        screenshot = marks[0].screenshot
        seen = next((other for other in evidence.observations if other.screenshot == screenshot), None)
    if screenshot is None or not all(size := screenshot.size) or not (picture := links.preview(screenshot)):
        return None
    boxes = boxes_of([mark for mark in marks if mark.screenshot == screenshot]) if marks else []
    elements = links.elements(seen.tree) if seen else ""
    original = links.original(screenshot) if full else ""
    return ScreenView(side_name(side), picture.attributes, boxes, elements, size[0], picture.ratio, original)


def _own_verdict(step: Step, side: str, evidence: Evidence, links: Links) -> VerdictView:
    status, reason, decided_by, _ = step.result(side)
    if status == "skipped":
        return VerdictView(side_name(side), status, "skipped: this step is not for it", "", [], [])
    actions = [evidence.do] if evidence.do and evidence.do != step.do and not evidence.actions else []
    actions += [_told(action) for action in evidence.actions if action.verb not in REMARKED]
    actions += [f"Expect here: {evidence.expect}"] if evidence.expect not in ("", step.expect) else []
    output = evidence.attachments["output"].data.decode(errors="replace") if "output" in evidence.attachments else ""
    return VerdictView(
        side_name(side),
        status,
        f"{STATES[status]}: {reason.replace('_', ' ')}" if reason else STATES[status],
        DECIDERS[decided_by],
        actions,
        [
            (check.detail, check.data)
            for check in step.checks
            if check.sides == (side,) and (check.detail or check.data)
        ],
        output if len(output) <= MOST_OUTPUT else "…" + output[-MOST_OUTPUT:],
        diagnostics(side, evidence, links),
    )


def _comparison(check: Check) -> VerdictView:
    name, twin = ORACLES.get(check.oracle) or check.oracle.capitalize(), Step(0, checks=[check]).twin
    data = check.data
    return VerdictView(name, twin, TWINS[twin], DECIDERS[check.decided_by], [], [(check.detail, data)])


def _spent(step: Step) -> str:
    time = duration(step.seconds or None)
    if not (costs := [call.cost_usd for call in step.calls]):
        return time
    cost = None if None in costs else sum(cost or 0 for cost in costs)
    return f"{time}{time and ' · '}{plural(len(costs), 'model call')}, {money(cost)}"


def excerpt(nodes: list[dict[str, Any]], most: int) -> list[dict[str, Any]]:
    """Of a tree or a trace that is too long to draw, what changed and the lines around it."""
    if len(nodes) <= most:
        return nodes
    near = {place + step for place, node in enumerate(nodes) if node.get("change") for step in (-2, -1, 0, 1)}
    return [node for place, node in enumerate(nodes) if place in near or not near][:most]


def _told(action: Action) -> str:
    if action.verb == "observe":  # nothing was done, and its text says why
        return action.text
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
