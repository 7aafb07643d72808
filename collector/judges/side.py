"""Judging one side of a step: did it act, is the app there, and does it show what was expected?"""

from dataclasses import dataclass, field, replace
from functools import partial

from ...store.inputs import token
from ...store.records import DECIDERS, Check, Difference, Evidence, Reason, Step
from ..cases.advice import about_an_expectation
from ..cases.clauses import Clause, parse
from ..cases.grammar import fill, placeholders_in
from ..screens.blocks import structure_of
from ..screens.elements import WAITING, Unreadable
from ..screens.layout import nearest
from ..screens.pages import Page, Spot, alone, mark_spots, page_of, readable
from ..screens.search import occurrences, out_of_sight
from ..screens.text import contains, identity, shape, shorten, words
from .changing import Changing
from .conduct.crashes import crashed
from .context import Context
from .expectation.decide import Verdict
from .expectation.pixel_text import with_pixels
from .expectation.situations import verdict_on
from .expectation.weak import ON_PURPOSE, weakness
from .handovers import handed_over, unless_passed


@dataclass
class Judged:
    """One side's checks, with what the twin comparison needs to know of them."""

    checks: list[Check]
    page: Page | None = None  # set when the side can be compared
    verdicts: list[tuple[Clause, Verdict, Difference | None]] = field(default_factory=list)


def judge_side(step: Step, side: str, context: Context) -> Judged:
    evidence = step.evidence[side]
    after, halt = evidence.after, evidence.halt

    def blocked(reason: Reason, detail: str) -> Judged:
        return Judged([Check("action", (side,), "blocked", reason, detail)])

    if after and after.app_state == "stopped":
        return Judged([crashed(step, side)])
    if halt:
        return Judged([Check("action", (side,), "blocked", halt.reason, halt.detail, halt.decided_by)])
    try:
        page = page_of(evidence)
        if page.frame.dark:
            return blocked("missing_evidence", "The screenshot shows none of the text in the tree.")
    except Unreadable as error:
        return blocked("missing_evidence", f"The screen cannot be read: {error}.")
    if page.frame.screen.strayed:
        return blocked("unexpected_screen", f"It has gone to another side's app, at {page.frame.screen.app}.")
    behind = after and after.app_state == "behind"
    covered = f"{page.frame.screen.app or 'Another app'} is in front of the app."
    if behind and not handed_over(step, evidence, page.frame.screen, context):
        return blocked("unexpected_screen", covered)
    decider = DECIDERS[max((DECIDERS.index(action.decided_by) for action in evidence.actions), default=0)]
    judged = Judged([Check("action", (side,), "pass", decided_by=decider)], page)
    if remarks := [action.text for action in evidence.actions if action.verb in ("choose", "relearn")]:
        judged.checks[0].data = {"remarks": remarks}
    for claim in (action.text for action in evidence.actions if action.verb == "assert"):  # a check inside the action
        unjudged = Check("expectation", (side,), "blocked", "needs_model", f"The step also asks for a check: {claim}")
        judged.checks.append(context.adviser.verify(step, side, context, claim) if context.adviser else unjudged)
    if evidence.expect:
        judged.checks.append(_expectation(step, side, judged, context))
    return Judged([unless_passed(check, covered) for check in judged.checks]) if behind else judged


def _expectation(step: Step, side: str, judged: Judged, context: Context) -> Check:
    evidence, page = step.evidence[side], judged.page
    assert page and evidence.after
    check = Check("expectation", (side,), "blocked")
    if unknown := [name for name in placeholders_in(evidence.expect) if name not in evidence.variables]:
        fix = "Define it under [variables] or [secrets], or print it from a `before` command."
        return replace(check, reason="ambiguous_step", detail=f"{{{unknown[0]}}} has no value.", fix=fix)
    if empty := [name for name in placeholders_in(evidence.expect) if not evidence.variables[name].strip()]:
        fix = "See that the variable, or the `before` command that prints it, gives a value."
        return replace(check, reason="ambiguous_step", detail=f"{{{empty[0]}}} is empty.", fix=fix)
    clauses = parse(evidence.expect)
    if clauses is None:
        if context.adviser:
            return context.adviser.verify(step, side, context)
        return replace(check, reason="needs_model", detail=about_an_expectation(evidence.expect))
    for written in clauses:
        targets = tuple(context.resolved(target, side, evidence.variables) for target in written.targets)
        clause = replace(written, targets=targets, text=fill(written.text, evidence.variables))
        verdict = with_pixels(partial(verdict_on, clause, evidence=evidence), clause, page, strict=bool(context.ocr))
        verdict = _sceptical(verdict, clause, evidence, context, side)
        if verdict.status == "pass" and not any(other.wanted for other in clauses):
            verdict = _only_covered(clause, evidence, page) or verdict
        failure = _failure(written, verdict, side, evidence, page) if verdict.status == "fail" else None
        judged.verdicts.append((clause, verdict, failure))
    verdicts = [verdict for _, verdict, _ in judged.verdicts]
    check.wants_sweep = (side,) if any(verdict.wants_sweep for verdict in verdicts) else ()
    check.differences = [failure for _, _, failure in judged.verdicts if failure]
    undecided = [verdict for verdict in verdicts if verdict.status == "blocked"]
    if (
        undecided
        and not check.differences
        and not check.wants_sweep
        and context.adviser
        and _needs_picture(undecided, page)
    ):
        return context.adviser.verify(step, side, context)
    check.status = "fail" if check.differences else "blocked" if undecided else "pass"
    check.reason = undecided[0].reason if check.status == "blocked" else None
    check.detail = " ".join(verdict.detail for verdict in verdicts if verdict.status == check.status)
    if any(not failure.seen for failure in check.differences):
        check.data["instead"] = _what_it_says(page, evidence, context)
    if check.status == "pass" and step.phase == "step":
        if weak := weakness([clause for clause, _, _ in judged.verdicts], evidence, page, side, context):
            check.weak, check.data = True, {"remarks": [weak]}
    return check


def _what_it_says(page: Page, evidence: Evidence, context: Context) -> str:
    """A digest of the screen's own words and new messages. To accept a missing text is to accept these in its place."""
    before, mask = readable(evidence.before), Changing(context.pack.dynamic, evidence.variables)
    old = {element.text for element in before.screen.elements} if before else set()
    new = (e for e in (*page.frame.shown, *(spot.element for spot in page.passing)) if e.text not in old)
    messages = [element for element in new if any(holder.role == "toast" for holder in element.lineage())]
    return token(*sorted({words(mask(e.text)) for e in (*messages, *structure_of(page.frame.screen).statements)}))


def _needs_picture(undecided: list[Verdict], page: Page) -> bool:
    """What the tree cannot tell, a look at the picture may."""
    if all(verdict.reason == "needs_model" for verdict in undecided):  # it is the words that code could not place
        return True
    return page.complete and page.frame.screenshot is not None and all(v.reason != "timeout" for v in undecided)


def _sceptical(verdict: Verdict, clause: Clause, evidence: Evidence, context: Context, side: str) -> Verdict:
    """Withdraw a verdict that is literally true but proves nothing about the app."""
    after, before = evidence.after, readable(evidence.before)
    if after and not after.settled and verdict.status != "blocked":
        if verdict.status == "fail" or not clause.wanted or clause.kind == "count":
            return Verdict("blocked", "The screen was still changing at the deadline.", reason="timeout")
    if verdict.status == "pass" and not clause.wanted and before and (now := readable(after)):
        known = {element.text for element in before.screen.content}
        fresh = [e for e in now.shown if e.zone == "app" and e.text not in known and not WAITING.fullmatch(e.text)]
        if now.screen.spinners > before.screen.spinners and not any(element.text for element in fresh):
            return Verdict("blocked", "The screen was still loading.", reason="timeout")
    if verdict.status == "pass" and clause.kind == "shown" and clause.wanted and verdict.spots and before:
        element, frame = verdict.spots[0]
        earlier = [step.evidence[side] for step in context.history if side in step.evidence]
        typed = [a.text for e in (*earlier, evidence) for a in e.actions if a.verb == "type"]
        submitted = evidence.actions and evidence.actions[-1].verb in ("tap", "press")
        if element.role == "field" and submitted and any(contains(text, clause.targets[0].text) for text in typed):
            old = {e.text for e in before.screen.content}
            # A form that opens with what was saved earlier is another matter.
            left_there = element.text in (e.text for e in before.screen.having("field")) or any(
                action.verb == "type" for action in evidence.actions
            )
            unchanged = all(e.text in old for e in frame.shown if e.role != "field")
            if (left_there or unchanged) and not ON_PURPOSE.search(clause.written):
                detail = f"{clause.targets[0]} is only in the field that it was typed into."
                detail += " To check that, say what the field contains."
                return Verdict("blocked", detail, verdict.spots, reason="ambiguous_step")
    return verdict


def _only_covered(clause: Clause, evidence: Evidence, page: Page) -> Verdict | None:
    """Something that should be gone may still be there, behind a dialog that the step did not expect."""
    before, [target] = readable(evidence.before), clause.targets
    unseen = out_of_sight(page, target.text)
    behind = unseen and unseen.element.place == "dialog"
    # Android's tree has nothing of what is behind a dialog.
    unknown = page.frame.screen.in_pixels and page.frame.screen.having("dialog")
    if unknown and before and not before.screen.having("dialog"):
        behind = bool(occurrences(alone(before), target.text))
    if behind and clause.kind in ("shown", "gone"):
        return Verdict("blocked", f"A dialog has come up, and may only hide {target}.", reason="unexpected_screen")
    return None


def _failure(clause: Clause, verdict: Verdict, side: str, evidence: Evidence, page: Page) -> Difference:
    expected = fill(clause.written, evidence.variables)
    mark = mark_spots(side, verdict.seen, verdict.spots) if verdict.spots else page.frame.mark(side, "not there")
    title = verdict.detail.rstrip(".")
    if verdict.missing:
        clause = replace(clause, kind="shown", targets=(verdict.missing,))
    if clause.kind not in ("shown", "gone") or not clause.wanted:
        title = f"{title}, but the case expects: {shorten(expected)}"
    subject = _subject(clause, verdict.spots[0] if verdict.spots else None, evidence)
    return Difference("failure", "screen", subject, title, verdict.detail, expected, verdict.seen, marks=[mark])


def _subject(clause: Clause, spot: Spot | None, evidence: Evidence) -> str:
    """As the twin comparison would name the same element, so that a failure on both sides keeps its id."""
    if clause.kind == "order":
        return f"order of {min(words(target.text) for target in clause.targets)}"
    target = clause.targets[0]
    if name := identity(target.text) or (target.near and words(target.near.text)):
        return name
    head = spot and nearest(spot.element, spot.frame.screen.content, lambda other: len(words(other.text)) > 1)
    return words(head.text) if head else f"{shape(target.text)} after {shape(evidence.do)}"
