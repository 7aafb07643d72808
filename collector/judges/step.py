"""Judging a step from its evidence. A live run and a re-grade both call `judge` and nothing else."""

from dataclasses import replace

from ...store.records import Action, Check, Difference, Evidence, Mark, Step, side_name
from ..cases.grammar import fill, quoted_in
from ..screens.frames import Frame
from ..screens.pages import Page, alone, page_of, readable
from ..screens.text import contains, identity, normal, shape, shorten
from .context import Context
from .failures import should_change, tie_clauses, tie_to_earlier_failures
from .masks import masker, per_side
from .side import Judged, judge_side
from .times import set_times
from .twin.comparison import Comparison, View
from .twin.describing import describe, is_expected
from .twin.disagreement import Disagreement
from .twin.kinship import problems
from .twin.ties import note_stale, tie_blank, tie_block, tie_failures, tie_sides, tie_to_earlier


def judge(step: Step, context: Context) -> None:
    """Set the step's checks. A check with `wants_sweep` could be decided with more evidence."""
    sides = {side: judge_side(step, side, context) for side in step.evidence}
    step.checks = [check for judged in sides.values() for check in judged.checks]
    if step.phase != "step":
        return
    if len(sides) == 2:
        tie_sides(*sides.values())
    for side, judged in sides.items():
        if any(check.status == "fail" for check in judged.checks) and judged.page:
            evidence = step.evidence[side]
            start = _aimed_on(evidence) or readable(evidence.before)
            tie_clauses(evidence, judged, View(side, judged.page, masker(context.pack), context.pack, start))
        tie_to_earlier_failures(step, side, judged, context)
    if len(sides) == 2 and (twin := _twin(step, sides, context)):
        step.checks.append(twin)
    for oracle in context.oracles:
        step.checks += oracle(step, context)


def goes_on_below(evidence: Evidence, context: Context) -> bool:
    """Whether a twin, if there were one, could not be compared with this side until it had been scrolled through."""
    if evidence.halt or not evidence.actions or not readable(evidence.after):
        return False
    return View("", page_of(evidence), normal, context.pack, readable(evidence.before)).runs_past_the_fold()


def _aimed_on(evidence: Evidence) -> Frame | None:
    """The screen that the last action began on, after any others and any scrolling to its target."""
    return readable(evidence.aimed_on(evidence.actions[-1])) if should_change(evidence) else None


def _twin(step: Step, sides: dict[str, Judged], context: Context) -> Check | None:
    if not all(evidence.do or evidence.expect for evidence in step.evidence.values()):
        return None  # the step is for one side only
    pages = [judged.page for judged in sides.values() if judged.page]
    if len(pages) < 2:
        return _one_side_stopped(step, sides, context) if pages else None
    comparison = _comparison(step, pages, context)
    for view, evidence in zip(comparison.views, step.evidence.values(), strict=True):
        # The runner has already started the app, but a case that begins by opening it means all that then shows.
        opens = step.number == 1 and any(action.verb == "launch" for action in evidence.actions[:1])
        view.before = None if opens else readable(evidence.before)
        view.aimed_at = _aimed_on(evidence)
        view.previous = context.history[-1].evidence.get(view.side) if context.history else None
        view.tapped = [text for action in evidence.actions for text in quoted_in(action.target)[:1]]
        quoted = quoted_in(evidence.do) + quoted_in(evidence.expect)
        view.named = [*view.tapped, *(fill(text, evidence.variables) for text in quoted)]
        spots = [spot for _, verdict, _ in sides[view.side].verdicts for spot in verdict.spots]
        view.proof = {view.page.first_sight(spot.element) for spot in spots}
    check = compare(comparison, step.do, acted=any(evidence.actions for evidence in step.evidence.values()))
    note_stale(comparison, check, context)
    tie_failures(step, sides, comparison, check)
    tie_to_earlier(step, check, context)
    tie_blank(sides, check)
    if check.status == "pass" and any(e.after and not e.after.settled for e in step.evidence.values()):
        return replace(check, status="blocked", reason="timeout", detail="A screen was still changing at the deadline.")
    if context.adviser and not check.wants_sweep:
        return context.adviser.compare(step, check, context)
    return check


def _comparison(step: Step, pages: list[Page], context: Context) -> Comparison:
    views = []
    both = list(step.evidence.values())
    differing = per_side(both[0].variables, both[1].variables).keys() - context.noted(step)
    # Most screens show none of these, and share what has been read from them with other steps.
    differing = {name for name in differing if any(_shows(evidence, evidence.variables[name]) for evidence in both)}
    left, right = ({normal(spot.element.text) for spot in page.spots} if differing else set() for page in pages)
    texts = [[spot.element.text for spot in (*page.spots, *page.passing)] for page in pages]
    same_day = len({evidence.variables.get("today") for evidence in both}) == 1  # or one side is an old recording
    times = set_times(texts[0], texts[1], together=same_day)
    for side, page, own in zip(step.evidence, pages, both, strict=True):
        named = [fill(text, own.variables) for text in quoted_in(own.expect)] + times
        mask = masker(context.pack, {name: own.variables[name] for name in differing}, named, left & right)
        views.append(View(side, page, mask, context.pack))
    return Comparison(*views)


def _shows(evidence: Evidence, value: str) -> bool:
    frames = filter(None, map(readable, evidence.observations))
    return any(normal(value) in normal(e.text or e.label) for frame in frames for e in frame.screen.content)


def compare(comparison: Comparison, action: str = "", *, acted: bool = False) -> Check:
    """The `twin` check of two views. `data["sorts"]` says what sort each difference is, such as "wording"."""
    check = Check("twin", tuple(view.side for view in comparison.views), "pass", wants_sweep=comparison.wants_sweep)
    expected = [d for d in comparison.found if is_expected(d, comparison)]
    unexpected = [d for d in comparison.found if d not in expected]
    comparison.reported = problems(comparison, unexpected, acted=acted) + expected
    check.differences = [describe(disagreement, comparison, action) for disagreement in comparison.reported]
    check.data = {"sorts": list(map(_sort, comparison.reported))}
    frames = [view.page.frame for view in comparison.views]
    canvases = [bool(frame.screen.having("canvas")) or not frame.shown for frame in frames]
    only_missing = {disagreement.sort for disagreement in comparison.found} == {"one_sided"}
    if canvases[0] != canvases[1] and any(frame.screen.having("canvas") for frame in frames) and only_missing:
        detail = "One side draws this screen with no elements, so the trees cannot be compared."
        return replace(check, status="blocked", reason="missing_evidence", detail=detail, differences=[], data={})
    if any(difference.kind == "divergence" for difference in check.differences):
        check.status = "fail"
    elif not any(frame.shown for frame in frames):
        check.status, check.reason = "blocked", "missing_evidence"
        check.detail = "Neither screen has readable elements."
    elif check.wants_sweep and acted:
        check.status, check.reason = "blocked", "missing_evidence"
        check.detail = "What the step changed goes on below the fold, and it was not scrolled through."
    elif acted and (sides := _swept_in_part(comparison)):
        check.status, check.reason = "blocked", "missing_evidence"
        check.detail = f"What the step changed goes on in a list that could not be read to its end on {sides}."
        check.fix = "Use test data with a shorter list. If it has no end, give its id to `ignore` in the pack."
    if acted and check.status == "fail" and any(view.unmoved for view in comparison.views):
        check.apart = True
    elif any(comparison.left_over(found) or comparison.under_a_message(found) for found in comparison.reported):
        check.wants_time = True
    dialogs = {bool(frame.screen.having("dialog")) for frame in frames}
    if check.status == "fail" and (len(dialogs) > 1 or "other_screen" in check.data["sorts"]):
        check.apart = True
    return check


def _swept_in_part(comparison: Comparison) -> str:
    """The sides whose sweep was needed, and missed some of the list. What was seen of it proves nothing of the rest."""
    sides = [side_name(view.side) for view in comparison.views if view.page.swept and not view.page.complete]
    first = Comparison(*(view.unswept for view in comparison.views))
    needed = sides and (first.goes_on or not all(is_expected(found, first) for found in first.found))
    return " and ".join(sides) if needed else ""


def _sort(found: Disagreement) -> str:
    """A model may excuse "wording", so that must hold nothing but the one pair of texts that the model is shown."""
    more = any((part.sort, part.values) != (found.sort, found.values) for part in found.also)
    return "wording and more" if found.sort == "wording" and more else found.sort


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
        tie_block(own, step.evidence[stopped], context)
        return None
    own.reason, own.detail = "element_not_found", f"{halt.target} is nowhere on the screen."
    title = f"{shorten(halt.target)} is on {side_name(going)} but not on {side_name(stopped)}"
    marks = [_aimed_at(side, evidence, action if side == going else None) for side, evidence in step.evidence.items()]
    name = next(iter(quoted_in(halt.target)), halt.target)
    difference = Difference("divergence", "screen", identity(name) or shape(name), title, f"{title}.", marks=marks)
    # An earlier step may have seen it go missing, with its neighbours: find that same difference again.
    frames = [readable(e.before if side == going else e.after) for side, e in step.evidence.items()]
    if frames[0] and frames[1]:
        comparison = _comparison(step, [alone(frames[0]), alone(frames[1])], context)
        view = comparison.views[list(sides).index(going)]
        aimed = [spot.element for spot in view.page.reachable if contains(spot.element.name, name)]
        if cause := comparison.about(aimed, comparison.everything):
            difference.subject = describe(cause, comparison).subject
    check.differences, check.data, check.explains_blocks = [difference], {"sorts": ["target"]}, True
    tie_to_earlier(step, check, context)
    return check


def _aimed_at(side: str, evidence: Evidence, action: Action | None) -> Mark:
    if action is None:
        return Mark(side, "not there", evidence.after.screenshot if evidence.after else None)
    seen = evidence.aimed_on(action)
    return Mark(side, action.target, seen.screenshot if seen else None, [action.box] if action.box else [])
