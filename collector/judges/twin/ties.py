"""One problem is one finding: a failure and its divergence, and what follows from them in later steps."""

from collections.abc import Sequence
from dataclasses import replace

from ....store.records import Check, Difference, Evidence, Mark, Step, side_name
from ...cases.grammar import quoted_in
from ...screens.pages import Page, Spot, mark_spots, readable
from ...screens.search import read
from ...screens.text import identity
from ..context import Context
from ..side import Judged
from .comparison import Comparison
from .consequences import traits

DERAILING = ("no_effect", "other_screen")
CONSEQUENCES = (*DERAILING, "one_sided", "target", "value", "verdict")  # of the sides having gone different ways


def tie_failures(step: Step, sides: dict[str, Judged], comparison: Comparison, check: Check) -> None:
    """A failure and the divergence that it causes are one finding. Pass against fail always diverges."""
    found = zip(comparison.reported, check.differences, strict=False)
    causes = {disagreement: difference for disagreement, difference in found if difference.kind == "divergence"}
    for view, other in (comparison.views, comparison.views[::-1]):
        own, theirs = sides[view.side], sides[other.side]
        numbers = {id(failure): index for index, (_, _, failure) in enumerate(own.verdicts)}
        for failure in [d for c in own.checks for d in c.differences if d.kind == "failure"]:
            index = numbers.get(id(failure))  # None for a model's verdict, which has only its boxes
            spots = list(own.verdicts[index][1].spots) if index is not None else _under(failure.marks, view.page)
            proof: Sequence[Spot] = ()
            passed = theirs.checks[-1].oracle == "expectation" and theirs.checks[-1].status == "pass"
            if index is not None and len(theirs.verdicts) == len(own.verdicts):
                proof, passed = theirs.verdicts[index][1].spots, theirs.verdicts[index][1].status == "pass"
            cause = comparison.about((spot.element for spot in (*spots, *proof)), list(causes))
            if cause is None and (passed or index is None):
                cause = next((d for d in causes if d.sort in DERAILING or (len(causes) == 1 and not proof)), None)
            if cause:
                failure.subject, causes[cause].expected = causes[cause].subject, failure.expected
            elif passed:
                mark = mark_spots(other.side, read(proof), proof) if proof else other.page.frame.mark(other.side, "")
                title = f"On {side_name(view.side)} only: {failure.title}"
                marks = sorted([*failure.marks, mark], key=lambda mark: check.sides.index(mark.side))
                check.differences.append(replace(failure, kind="divergence", title=title, marks=marks))
                check.data["sorts"] = [*check.data.get("sorts", ()), "verdict"]
            if passed:
                check.status, check.reason = "fail", None


def _under(marks: Sequence[Mark], page: Page) -> list[Spot]:
    boxes = {box for mark in marks for box in mark.boxes}
    return [spot for spot in page.spots if spot.frame.pixels(spot.element.box) in boxes]


def note_stale(comparison: Comparison, check: Check, context: Context) -> None:
    """Note the side and the kind of each text that both sides had earlier, and only the other has taken away."""
    for found, difference in zip(comparison.reported, check.differences, strict=False):
        if found.sort == "one_sided":
            has, lacks = comparison.views[found.side].side, comparison.views[1 - found.side].side
            element = found.everything[0].element
            frames = (readable(past.evidence[lacks].after) for past in context.history if lacks in past.evidence)
            if element.text and any(e.text == element.text for frame in frames if frame for e in frame.shown):
                kinds = " in ".join(holder.kind for holder in element.lineage())
                check.data.setdefault("stale", {})[difference.title] = f"{has}: {kinds} at {element.bounds.left:.0f}"


def tie_to_earlier(step: Step, check: Check, context: Context) -> None:
    """What follows from an earlier divergence in the same case belongs to its finding."""
    renamed = {}
    sorts = zip(check.differences, check.data.get("sorts", ()), strict=False)
    astray = {difference.subject for difference, sort in sorts if sort in CONSEQUENCES}
    targets = [evidence.actions[-1].target for evidence in step.evidence.values() if evidence.actions]
    tapped = {identity(name) for target in targets for name in quoted_in(target)[:1] if _lost(check)}
    for earlier in (c for past in reversed(context.history) for c in past.checks if c.oracle == "twin"):
        for cause in (difference for difference in earlier.differences if difference.kind == "divergence"):
            for difference in check.differences:
                again = (kind := _stale(check, difference)) and kind == _stale(earlier, cause)
                follows = again or (difference.subject in astray and _lost(earlier))
                if follows or _traits(cause) & _traits(difference) or cause.subject in tapped:
                    renamed[difference.subject] = cause.subject
    for each in (*step.checks, check):
        for difference in each.differences:
            if difference.kind != "expected":
                join(each, difference, renamed.get(difference.subject, difference.subject))


def tie_sides(left: Judged, right: Judged) -> None:
    """A clause that fails on both sides, or on the only one that can tell, is one problem."""
    for (clause, _, failure), (other, _, theirs) in zip(left.verdicts, right.verdicts, strict=False):
        if clause.written != other.written:
            continue
        if failure and theirs:
            join(right.checks[-1], theirs, failure.subject)
        for check in (left.checks[-1], right.checks[-1]):
            if check.reason == "missing_evidence" and (cause := failure or theirs) and len(left.verdicts) == 1:
                check.follows = cause


def tie_block(check: Check, evidence: Evidence, context: Context) -> None:
    """A side that an earlier divergence left on another screen is blocked by that, and by nothing new."""
    latest = [c for past in context.history[-1:] for c in past.checks if c.oracle == "twin" and _lost(c)]
    causes = [d for earlier in latest for d in earlier.differences if d.kind == "divergence"]
    blank = (frame := readable(evidence.after)) and not frame.shown
    if causes and (blank or check.reason in ("unexpected_screen", "element_not_found")):
        check.follows = causes[0]


def tie_blank(sides: dict[str, Judged], check: Check) -> None:
    """A screen that is blank on one side only is the divergence, and the reason why nothing can be checked on it."""
    causes = [difference for difference in check.differences if difference.kind == "divergence"]
    for judged in sides.values() if causes else ():
        if judged.page and not judged.page.frame.shown:
            check.apart = True
            for own in (own for own in judged.checks if own.reason == "missing_evidence"):
                own.follows = causes[0]


def join(check: Check, difference: Difference, subject: str) -> None:
    """Put a difference into another's finding. Its own is then hidden, which history must not take for fixed."""
    if subject != difference.subject:
        check.hides = [*check.hides, difference.subject]
        difference.subject = subject


def _lost(check: Check) -> bool:
    """Whether the sides ended the step in different places."""
    return check.apart


def _stale(check: Check, difference: Difference) -> str:
    return str(check.data.get("stale", {}).get(difference.title, ""))


def _traits(difference: Difference) -> set[tuple[str, object]]:
    values = [mark.value for mark in difference.marks]
    return traits(values) if len(values) == 2 and "not there" not in values else set()
