"""Judging a step from its evidence. A live run and a re-grade both call `judge` and nothing else."""

from collections.abc import Sequence
from dataclasses import replace

from ...store.records import AN_ERROR, Action, Check, Difference, Evidence, Mark, Step, side_name
from ..cases.grammar import fill, quoted_in
from ..screens.as_drawn import as_drawn, page_as_drawn
from ..screens.elements import Unreadable
from ..screens.frames import Frame
from ..screens.pages import Page, alone, page_of, readable
from ..screens.text import identity, normal, shape, shorten
from .changing import Changing, ticked
from .conduct.oracle import judge_conduct
from .context import Context
from .handovers import off_its_build
from .links import follow_dead_action, follow_parting, link_failures, link_sides, should_change
from .masks import per_side
from .places import place_of
from .side import Judged, judge_side
from .twin.check import check_of, decide
from .twin.comparison import Comparison
from .twin.view import View

GATEWAY = (502, 503, 504)
ONLY_ERRORS = "The server answered with its error page, so the builds were not compared."
REPORT_IT = "Report it with this step's screenshots and trees. Once it is mended, `twinrun regrade` judges them."


def judge(step: Step, context: Context) -> None:
    """Set the step's checks. A check with `wants_sweep` could be decided with more evidence."""
    with context.measuring(step):
        sides = {side: judge_side(step, side, context) for side in step.evidence}
        if step.phase == "launch":
            _let_the_case_begin(step, sides)
        else:
            _see_an_outage(sides)
        step.checks = [check for judged in sides.values() for check in judged.checks]
        if step.phase not in ("launch", "step"):
            return
        link_sides(sides)
        for side, judged in sides.items():
            follow_dead_action(step, side, judged, context)
        if len(sides) == 2 and (twin := _twin_or_blocked(step, sides, context)):
            step.checks.append(twin)
        step.checks += judge_conduct(step, context)
        follow_parting(step, context)
        for oracle in context.oracles if step.phase == "step" else ():
            step.checks += oracle(step, context)


def _let_the_case_begin(step: Step, sides: dict[str, Judged]) -> None:
    """The first written step may be there to deal with whatever is in front, such as a consent dialog."""
    for side, judged in sides.items():
        if not step.evidence[side].halt and judged.checks[0].status == "blocked":
            judged.checks = [Check("action", (side,), "pass")]


def _see_an_outage(sides: dict[str, Judged]) -> None:
    """A gateway's page on every side says nothing of the app, unless it is what the step expects."""
    statuses = [judged.page.frame.screen.server_error if judged.page else 0 for judged in sides.values()]
    if statuses and all(status in GATEWAY for status in statuses) and not _met_their_expectations(sides):
        for (side, judged), status in zip(sides.items(), statuses, strict=True):
            down = Check("action", (side,), "blocked", "environment", f"The server is down: it answers HTTP {status}.")
            judged.checks, judged.page, judged.verdicts = [down], None, []


def _met_their_expectations(sides: dict[str, Judged]) -> bool:
    return all((j.checks[-1].oracle, j.checks[-1].status) == ("expectation", "pass") for j in sides.values())


def goes_on_below(evidence: Evidence, context: Context) -> bool:
    """Whether a twin, if there were one, could not be compared with this side until it had been scrolled through."""
    if evidence.halt or not evidence.actions or not readable(evidence.after):
        return False
    view = View("", page_of(evidence), context.pack, earlier=list(filter(None, [readable(evidence.before)])))
    return view.page.can_sweep and view.runs_past_the_fold


def _twin_or_blocked(step: Step, sides: dict[str, Judged], context: Context) -> Check | None:
    """A screen that trips the comparison up is the tool's fault, and must not cost the rest of the run."""
    try:
        return _twin(step, sides, context)
    except (ArithmeticError, AssertionError, LookupError, ValueError) as error:
        detail = f"twinrun could not compare these screens, through a fault of its own: {error!r}."
        return Check("twin", tuple(sides), "blocked", "missing_evidence", detail, fix=REPORT_IT)


def _twin(step: Step, sides: dict[str, Judged], context: Context) -> Check | None:
    both, opening = list(step.evidence.values()), step.phase == "launch"
    if not all(evidence.do or evidence.expect for evidence in both):
        return None  # the step is for one side only
    pages = [judged.page for judged in sides.values() if judged.page]
    if len(pages) < 2:
        return _one_side_stopped(step, sides, context) if pages and not opening else None
    settled = all(evidence.after and evidence.after.settled for evidence in both)
    if opening and not (settled and any(page.frame.shown for page in pages)):
        return None  # it is still starting, and the first step compares what it comes to
    try:
        comparison = _compared(step, pages, context)
    except Unreadable as error:
        return Check("twin", tuple(sides), "blocked", "missing_evidence", f"A screenshot cannot be read: {error}.")
    acted = any(evidence.actions for evidence in both) and not opening
    check = check_of(comparison, step.do, acted=acted, first_visit=_is_a_first_visit(step, comparison, context))
    link_failures(step, sides, check)
    _leave_to_the_opening(step, check, context)
    if check.status != "fail" and (why := off_its_build(step, context)):
        return Check("twin", tuple(sides), "blocked", "unexpected_screen", why)
    if any(page.frame.screen.server_error for page in pages):
        check.hides.append(AN_ERROR)
        if check.status == "pass" and not opening and not any(evidence.expect for evidence in both):
            return replace(check, status="blocked", reason="unexpected_screen", detail=ONLY_ERRORS)
    if check.status == "pass" and not settled:
        return replace(check, status="blocked", reason="timeout", detail="A screen was still changing at the deadline.")
    if context.adviser and not check.wants_sweep:
        return context.adviser.compare(step, check, context)
    return check


def _compared(step: Step, pages: Sequence[Page], context: Context) -> Comparison:
    cases = [
        [past.evidence[side] for past in (*context.history, step) if side in past.evidence] for side in step.evidence
    ]
    ticking = ticked(cases[0]) & ticked(cases[1])
    shots = {page.frame.screenshot for page in pages}
    # One picture of one tree has nothing in it that could differ, so its pixels are left unread.
    corrected = len(shots) > 1 or pages[0].frame.screen is not pages[1].frame.screen
    views = []
    for side, page, case, other in zip(step.evidence, pages, cases, cases[::-1], strict=True):
        own = case[-1]
        variables = {
            name: v
            for name, v in per_side(own.variables, other[-1].variables).items()
            if name not in context.noted(step)
        }
        expected = [fill(text, own.variables) for text in quoted_in(own.expect)]
        clocks = [evidence.clock for evidence in case if evidence.clock]
        view = View(
            side,
            page_as_drawn(page) if corrected else page,
            context.pack,
            Changing(context.pack.dynamic, variables, clocks, ticking, expected),
        )
        view.earlier = [as_drawn(frame) if corrected else frame for frame in _earlier(step, side, context)]
        view.aimed_at = readable(own.aimed_on(own.actions[-1])) if should_change(own) else None
        view.tapped = [text for action in own.actions for text in quoted_in(action.target)[:1]]
        view.named = [*view.tapped, *expected, *(fill(text, own.variables) for text in quoted_in(own.do))]
        past = [page_of(evidence) for evidence in case[:-1] if readable(evidence.after)]
        view.last_messages = {spot.element.text for earlier in past[-1:] for spot in earlier.passing}
        view.swept_earlier = {normal(spot.element.name) for earlier in past if earlier.swept for spot in earlier.spots}
        views.append(view)
    comparison = Comparison(*views, opening=step.phase == "launch")
    decide(comparison)
    return comparison


def _earlier(step: Step, side: str, context: Context) -> list[Frame]:
    """The screen that the step began on, and the one that the case did."""
    evidence = step.evidence[side]
    # The runner has already started the app, but a case that begins by opening it means all that then shows.
    opens = step.number == 1 and any(action.verb == "launch" for action in evidence.actions[:1])
    if opens or step.phase == "launch" or not (before := readable(evidence.before)):
        return []
    launches = (past.evidence[side] for past in context.history if past.phase == "launch" and side in past.evidence)
    return [before, *filter(None, (readable(launch.after) for launch in launches))]


def _is_a_first_visit(step: Step, comparison: Comparison, context: Context) -> bool:
    """Whether the step opened a screen that the case has not been on. Going back finds one as it was left."""
    if any(view.in_place for view in comparison.views):
        return False
    if any("scroll" in action.verb for evidence in step.evidence.values() for action in evidence.actions[-1:]):
        return False
    here = place_of([view.frame for view in comparison.views])
    earlier = ([readable(evidence.after) for evidence in past.evidence.values()] for past in context.history)
    return all(place_of(seen) != here for frames in earlier if (seen := list(filter(None, frames))))


def _leave_to_the_opening(step: Step, check: Check, context: Context) -> None:
    """What the opening screen had, and still has, is the case's finding and not each step's."""
    opening = [
        d for past in context.history if past.phase == "launch" for d in past.differences if d.kind != "expected"
    ]
    failing = {d.subject for d in step.differences if d.kind == "failure"}

    def is_known(new: Difference) -> bool:
        same = (old for old in opening if (old.kind, old.subject, old.place) == (new.kind, new.subject, new.place))
        listed = set(new.seen.splitlines()) if new.kind == "review" else set()
        return any(old.detail == new.detail or (listed and listed <= set(old.seen.splitlines())) for old in same)

    known = [d for d in check.differences if is_known(d) and d.subject not in failing and not check.apart]
    if known:
        check.differences = [difference for difference in check.differences if difference not in known]
        rows = [{"side": "both", "what": d.title, "why": "it is reported for the opening screen"} for d in known]
        check.data["set_aside"] = rows + check.data.get("set_aside", [])
    if check.status == "fail" and not any(difference.kind == "divergence" for difference in check.differences):
        check.status, check.reason = ("blocked", "missing_evidence") if check.detail else ("pass", None)


def _one_side_stopped(step: Step, sides: dict[str, Judged], context: Context) -> Check | None:
    """One side carried on. The other's crash, or its lack of the target, is a divergence; a tool fault is not."""
    [stopped] = [side for side, judged in sides.items() if judged.page is None]
    [going] = set(sides) - {stopped}
    own, halt = sides[stopped].checks[0], step.evidence[stopped].halt
    check = Check("twin", tuple(sides), "fail")
    if own.status == "fail":
        check.differences = [replace(difference, kind="divergence") for difference in own.differences]
        return check
    wanted = normal(halt.target) if halt else ""
    theirs = step.evidence[going].actions if wanted else []
    action = next((a for a in theirs if wanted in map(normal, (a.target, f'"{a.text}"'))), None)
    if halt is None or action is None:
        return None
    own.reason, own.detail = "element_not_found", f"{halt.target} is nowhere on the screen."
    title = f"{shorten(halt.target)} is on {side_name(going)} but not on {side_name(stopped)}"
    marks = [_aimed_at(side, evidence, action if side == going else None) for side, evidence in step.evidence.items()]
    name = next(iter(quoted_in(halt.target)), halt.target)
    difference = Difference(
        "divergence", "screen", identity(name) or shape(name), title, f"{title}.", marks=marks, sort="target"
    )
    frames = [
        readable(e.aimed_on(action) or e.before if side == going else e.after) for side, e in step.evidence.items()
    ]
    if frames[0] and frames[1]:  # an earlier step may have seen it go missing, with its neighbours: that is its finding
        difference.place = place_of([frames[0], frames[1]])
        views = (View(side, alone(frame), context.pack) for side, frame in zip(sides, frames, strict=True) if frame)
        decide(comparison := Comparison(*views, saved=True), content_only=True)
        seen = (
            d for d in check_of(comparison).differences if d.sort in ("one_sided", "wording") and d.kind == "divergence"
        )
        if cause := next((d for d in seen if any(mark.overlaps(other) for mark in d.marks for other in marks)), None):
            difference.subject, difference.place = cause.subject, cause.place
    check.differences, check.explains_blocks = [difference], True
    return check


def _aimed_at(side: str, evidence: Evidence, action: Action | None) -> Mark:
    if action is None:
        return Mark(side, "not there", evidence.after.screenshot if evidence.after else None)
    seen = evidence.aimed_on(action)
    return Mark(side, action.target, seen.screenshot if seen else None, [action.box] if action.box else [])
