"""The comparator gets what code sends to review, wording that code found to differ, and screens that code cannot read.

It can add a difference, settle a doubt, and excuse a wording. Whatever else code found stands.
"""

import re
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...store.memory import key_of
from ...store.records import Check, DecidedBy, Difference, Mark, Observation, Step, side_name
from ..cases.grammar import fill
from ..judges.context import Context
from ..judges.places import place_of
from ..screens.elements import Unreadable
from ..screens.pages import readable
from ..screens.text import AMOUNT, normal, shape, shorten
from .answers import Asker
from .client import NoAnswer
from .prompt_screen import PromptScreen, mark_of, quoted, unknown_refs
from .questions import CONFIDENT, Answer, AnyCase, Question, Ref, unjudged_values

NEGATION = re.compile(r"\b(?:not|no|never)\b|\b(?:un|non-?|dis|in)(?=\w{4})|n['’]t\b")


class SeenDifference(BaseModel):
    what: str
    a_shows: str
    a_evidence: list[Ref]
    b_shows: str
    b_evidence: list[Ref]
    in_step: bool
    kind: Annotated[Literal["suspicious", "expected"], AnyCase]
    confidence: float = Field(ge=0, le=1)


class WordingAnswer(BaseModel):
    ref: Ref
    why: str
    same_meaning: bool
    confidence: float = Field(ge=0, le=1)


class ComparatorAnswer(Answer):
    differences: list[SeenDifference]
    wordings: list[WordingAnswer]
    confidence: float = Field(ge=0, le=1)


class Comparator:
    """One step's pair of screens."""

    def __init__(self, step: Step, found: Check, context: Context):
        self.step, self.found, self.context = step, found, context
        self.evidence = [step.evidence[side] for side in found.sides]
        self.screens = [self._shown(e.after, name) for e, name in zip(self.evidence, "ab", strict=True)]
        self.refs = self.screens[0].refs | self.screens[1].refs
        self.whole = not any(evidence.before for evidence in self.evidence)  # no action narrows it
        open_to_doubt = [d for d in found.differences if d.kind == "review" or self._excusable(d)]
        self.wordings = {f"w{number}": difference for number, difference in enumerate(open_to_doubt, 1)}
        own = [d for check in step.checks if len(check.sides) == 1 for d in check.differences if d.kind == "failure"]
        self.known = [d for d in (*found.differences, *own) if all(d is not w for w in open_to_doubt)]

    def _shown(self, seen: Observation | None, name: str) -> PromptScreen:
        shown, pack = PromptScreen.of(seen or Observation(None, None), name), self.context.pack
        if frame := shown.frame:
            shown.keep = lambda element: not pack.ignores(element, frame.screen)
        return shown

    def _excusable(self, difference: Difference) -> bool:
        """Other words for the same thing make nobody's expectation fail."""
        failing = any(d.kind == "failure" and d.subject == difference.subject for d in self.step.differences)
        lone = len(difference.marks) == 2 and not failing and not difference.expected
        worded = difference.sort == "wording" and difference.kind == "divergence"
        return worded and lone and _may_mean_the_same(*(mark.value for mark in difference.marks))

    @property
    def _is_wanted(self) -> bool:
        """Whether code has left anything open. `compare` shows the model every pair."""
        found = self.found
        return not found.apart and (bool(self.wordings) or found.oracle != "twin" or self._is_blind)

    @property
    def _is_blind(self) -> bool:
        """Whether code could not decide for want of elements, where the model has pictures."""
        pictured = all(shown.screenshot for shown in self.screens)
        return self.found.reason == "missing_evidence" and pictured and any(shown.blind for shown in self.screens)

    def check(self, asker: Asker, *, always: bool = False) -> Check:
        """`always` asks even where code has settled everything, as measuring the model takes."""
        found, (a, b) = self.found, self.screens
        if not (always or self._is_wanted):
            return found
        if not self.wordings and not (a.screenshot and b.screenshot):
            return _remarked(found, "Pictures were not compared: a side has no screenshot.")
        if not self.wordings and a.screenshot == b.screenshot and found.status != "blocked":
            return found
        try:
            return self._concluded(*self._ask(asker))
        except NoAnswer as fault:
            return self._unanswered(fault)

    def _ask(self, asker: Asker) -> tuple[ComparatorAnswer, DecidedBy]:
        """Two screens that were found alike in every part are alike whichever step led to them."""
        pair = self.question(scoped=False)
        try:
            key = key_of("alike", pair.keys(asker.client.model(pair.role))[0])
        except Unreadable as error:
            raise NoAnswer(f"The screen cannot be shown to the model: {error}.", "missing_evidence") from None
        if alike := asker.recall(pair, key):
            asked = any(call.role == pair.role for call in self.step.calls)
            return alike, "model" if asked else "memory"
        contrast, decider = asker.ask(self.question(), self.step.calls)
        if not contrast.differences and not contrast.wordings and contrast.confidence >= CONFIDENT:
            asker.keep(pair, key, contrast)
        return contrast, decider

    def question(self, *, scoped: bool = True) -> Question[ComparatorAnswer]:
        pack, step, variables = self.context.pack, self.step, [e.variables for e in self.evidence]
        texts = [text for shown in self.screens for text in shown.texts]
        changing = sorted(
            {value for side in step.evidence for value in unjudged_values(texts, step, side, self.context)}
        )
        pictures, lines = [], []
        for shown, side, evidence in zip(self.screens, self.found.sides, self.evidence, strict=True):
            frame, size = shown.frame, shown.screenshot.size if shown.screenshot else (0, 0)
            ignored = [region for rule in pack.ignore if (region := rule.within(*size))]
            for element in frame.screen.elements if frame and pack.ignore else ():
                if frame and element.place == "shown" and any(r.names(element.name, element) for r in pack.ignore):
                    ignored.append(frame.pixels(element.box))
            pictures += shown.picture(changing, hidden=ignored)
            listed, before = shown.lines, readable(evidence.before)
            if scoped and before:
                old = set(PromptScreen(before, None).lines.values())
                listed = {ref: line + " NEW" * (line not in old) for ref, line in listed.items()}
            lines.append(shown.listing(side_name(side).replace('"', ""), listed))
        if scoped:
            lines.append(f"Step: {fill(step.do, variables[0]) or '(no action)'}")
            lines += [f"Its expected result: {fill(step.expect, variables[0])}"] * bool(step.expect)
            if self.whole:
                lines.append("The step is about the whole screen.")
        for name, value in variables[0].items():
            other, everything = variables[1].get(name, value), "\n".join(texts)
            if value != other and value in everything and other in everything and name not in self.context.noted(step):
                lines.append(f"Test data, different on purpose: {quoted(value)} on a, {quoted(other)} on b")
        lines += [f"Already reported: {quoted(difference.title)}" for difference in self.known[:20]]
        for ref, difference in self.wordings.items():
            values = " against ".join(quoted(mark.value) for mark in difference.marks)
            lines.append(
                f"Doubt {ref}: {quoted(difference.detail)}"
                if difference.kind == "review"
                else f"Wording {ref}: {values}"
            )
        return Question(
            "comparator", ComparatorAnswer, pack, [*pictures, "\n".join(lines)], "", self._objection, changing
        )

    def _objection(self, contrast: ComparatorAnswer) -> str:
        for seen in contrast.differences:
            if not seen.a_evidence or not seen.b_evidence:
                return "A difference lacks evidence on one side. Cite the screen itself where something is absent."
            for cited, shown in zip((seen.a_evidence, seen.b_evidence), self.screens, strict=True):
                if unknown := unknown_refs(cited, shown.refs):
                    return f"{unknown[:-1]} for screen {shown.name}."
        if sorted(wording.ref for wording in contrast.wordings) != sorted(self.wordings):
            return f"`wordings` must have one entry for each of these and no other: [{', '.join(self.wordings)}]."
        return ""

    def _concluded(self, contrast: ComparatorAnswer, decider: DecidedBy) -> Check:
        found, differences = self.found, list(self.found.differences)
        for wording in contrast.wordings:
            asked = self.wordings[wording.ref]
            # Only a person knows whether one-sided content is by design.
            if wording.confidence >= CONFIDENT and wording.same_meaning:
                settled = replace(asked, kind="expected", detail=shorten(wording.why, 400))
            elif wording.confidence >= CONFIDENT and asked.kind == "review" and asked.sort != "one_sided":
                settled = replace(asked, kind="divergence")
            else:
                continue
            differences = [settled if d is asked else d for d in differences]
        standing = [d for d in (*differences, *self.known) if d.kind != "expected"]
        seen = [self._difference(sighting) for sighting in contrast.differences if sighting.in_step or self.whole]
        differences += [d for d in seen if not any(_same_place(d, other) for other in standing)]
        if contrast.confidence < CONFIDENT and all(d.kind == "expected" for d in differences):
            subject = f"doubt after {shape(self.step.do or self.step.expect)}"
            differences.append(self._review(subject, "The model is unsure whether the two screens agree", ""))
        check = replace(found, differences=differences, data=found.data | {"confidence": contrast.confidence})
        diverged = any(difference.kind == "divergence" for difference in differences)
        if diverged:
            check.status, check.reason = "fail", None
        elif found.status == "fail" and found.detail:  # code could not see all of the screen either
            check.status, check.reason = "blocked", "missing_evidence"
        elif self._now_decided:
            check.status, check.reason, check.detail = "pass", None, ""
            if any(evidence.after and not evidence.after.settled for evidence in self.evidence):
                check.status, check.reason = "blocked", "timeout"
                check.detail = "A screen was still changing at the deadline."
        if not any(d.kind == "divergence" and any(d is own for own in found.differences) for d in differences):
            check.decided_by = decider
        return check

    @property
    def _now_decided(self) -> bool:
        """Whether the model has removed all that kept code from a pass."""
        found = self.found
        if found.status == "fail":
            return bool(self.wordings) and {self.step.result(side).status for side in found.sides} != {"pass", "fail"}
        return self._is_blind

    def _difference(self, seen: SeenDifference) -> Difference:
        cited = [[self.refs[ref] for ref in refs] for refs in (seen.a_evidence, seen.b_evidence)]
        values = [shorten(value, 200) for value in (seen.a_shows, seen.b_shows)]
        marks = list(map(mark_of, self.found.sides, values, cited, self.screens))
        subjects = [one.subject for side in cited for one in side]
        subject = next(filter(None, subjects), f"picture after {shape(self.step.do or self.step.expect)}")
        left, right = map(side_name, self.found.sides)
        detail = f"{left}: {values[0].rstrip('.')}. {right}: {values[1].rstrip('.')}."
        difference = Difference("expected", "screen", subject, shorten(seen.what.rstrip("."), 140), detail, marks=marks)
        if self.found.oracle == "twin" and (frames := [shown.frame for shown in self.screens if shown.frame]):
            difference.place = place_of(frames)
        if seen.kind == "suspicious":
            difference.kind = "divergence" if seen.confidence >= CONFIDENT else "review"
        elif not self.context.pack.expected:  # only the team's list makes a difference expected
            difference.kind = "review"
        return difference

    def _review(self, subject: str, title: str, detail: str) -> Difference:
        marks = [Mark(side, "", shown.screenshot) for side, shown in zip(self.found.sides, self.screens, strict=True)]
        return Difference("review", "model", subject, title, detail, fix="Look at the two screens.", marks=marks)

    def _unanswered(self, fault: NoAnswer) -> Check:
        found = self.found
        if found.status == "fail":
            return _remarked(found, f"Pictures were not compared. {fault}")
        check = replace(found, status="blocked", reason=fault.reason, detail=str(fault))
        if fault.reason != "over_budget":
            review = self._review("no comparison", "The model did not compare these screens", str(fault))
            check.differences = [*found.differences, review]
        return check


def _may_mean_the_same(a: str, b: str) -> bool:
    """They have the same amounts, in the same order, and one is not merely the other denied."""
    a, b = normal(a), normal(b)
    denied = NEGATION.sub("", a).split() == NEGATION.sub("", b).split()
    return AMOUNT.findall(a) == AMOUNT.findall(b) and not denied


def _remarked(check: Check, remark: str) -> Check:
    return replace(check, data=check.data | {"remarks": [*check.data.get("remarks", ()), remark]})


def _same_place(new: Difference, old: Difference) -> bool:
    """One problem is one finding, though code, the verifier and the comparator may each come upon it."""
    return new.subject == old.subject or any(
        (a & b).area > max(a.area, b.area) / 4
        for mine in new.marks
        for theirs in old.marks
        if (mine.side, mine.screenshot) == (theirs.side, theirs.screenshot)
        for a in mine.boxes
        for b in theirs.boxes
    )
