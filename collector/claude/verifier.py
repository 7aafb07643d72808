"""The verifier judges an expectation that code cannot read, clause by clause, on all that the case has seen."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from ...store.records import Check, Difference, Step
from ..cases.grammar import fill, quoted_in
from ..judges.context import Context
from ..screens.elements import Unreadable
from ..screens.pages import readable
from ..screens.text import NUMBER, normal, shape, shorten
from .answers import Asker
from .client import NoAnswer
from .cues import about_a_whole_list, about_dates, about_typing, denies
from .prompt_screen import earlier_findings, mark_of, unknown_refs
from .questions import CONFIDENT, Answer, AnyCase, Question, Ref, unjudged_values
from .transcript import Transcript

SECOND = "t"  # begins the names of the second side's screens, where a question has both
FILLER = frozenset(("then", "that", "also", "with", "while", "verify", "check", "should", "expect", "expected"))


class ClauseAnswer(BaseModel):
    words: str
    saw: str
    evidence: list[Ref]
    whole_list: bool
    verdict: Annotated[Literal["pass", "fail", "no_evidence"], AnyCase]


class VerifierAnswer(Answer):
    clauses: list[ClauseAnswer] = Field(min_length=1)
    wants_pictures: bool
    used_changing_value: bool
    confidence: float = Field(ge=0, le=1)

    @property
    def by_value(self) -> bool:
        return self.used_changing_value


class BothSides(Answer):
    first: VerifierAnswer
    second: VerifierAnswer

    @property
    def by_value(self) -> bool:
        return True


class Verifier:
    """One expectation on one side."""

    def __init__(self, step: Step, side: str, context: Context, claim: str = "", letter: str = "s"):
        self.step, self.side, self.context, self.evidence = step, side, context, step.evidence[side]
        self.written = claim or self.evidence.expect
        self.expected = fill(self.written, self.evidence.variables)
        self.transcript = Transcript(step, side, context.history, letter)
        self.blocked = Check("expectation", (side,), "blocked", "missing_evidence")
        self._can_sweep = bool(self.transcript.page and self.transcript.page.can_sweep)
        self._must_sweep = self._can_sweep and about_a_whole_list(self.written)  # asking first would mean asking twice

    def _ask_with(self, side: str, asker: Asker) -> None:
        """One call for this side and that. Each half cites only its own screens, and is remembered on its own."""
        other = Verifier(self.step, side, self.context)
        if other._must_sweep or not asker.are_new(questions := [self.question(), other.question()]):
            return
        apart = Verifier(self.step, side, self.context, letter=SECOND).question()

        def objection(both: BothSides) -> str:
            faults = {"first": self._objection(both.first), "second": apart.objection(both.second)}
            return " ".join(f"For the {which} side: {fault}" for which, fault in faults.items() if fault)

        parts = ["# The first side", *questions[0].parts, "# The second side", *apart.parts]
        question = Question("verifier", BothSides, self.context.pack, parts, objection=objection)
        both, decider = asker.ask(question, self.step.calls)
        for clause in both.second.clauses:
            clause.evidence = [f"s{ref.removeprefix(SECOND)}" for ref in clause.evidence]
        for own, answer in zip(questions, (both.first, both.second), strict=True):
            asker.learn(own, answer, self.step.calls if decider == "model" else [])

    def check(self, asker: Asker, along_with: str = "") -> Check:
        """`along_with` is a side that will want a verdict next."""
        transcript, calls = self.transcript, self.step.calls
        unswept = replace(self.blocked, detail="The list was not scrolled through.", wants_sweep=(self.side,))
        if self._must_sweep:
            return unswept
        try:
            if along_with:
                with suppress(Unreadable):  # that side's own check says so
                    self._ask_with(along_with, asker)
            verdict, decider = asker.ask(self.question(), calls)
            if verdict.wants_pictures and transcript.others and not self._having(verdict, "fail"):
                verdict, decider = asker.ask(self.question(every_picture=True), calls)
        except NoAnswer as fault:
            return replace(self.blocked, reason=fault.reason, detail=str(fault))
        if self._can_sweep and any(c.whole_list or c.verdict == "no_evidence" for c in verdict.clauses):
            return unswept
        return replace(self._concluded(verdict), decided_by=decider)

    def question(self, *, every_picture: bool = False) -> Question[VerifierAnswer]:
        transcript, context, variables = self.transcript, self.context, self.evidence.variables
        texts = [text for shown in transcript.screens for text in shown.texts]
        changing = unjudged_values(texts, self.step, self.side, context, self.expected)
        lines = [f"Case: {context.title}", *[f"Notes: {context.notes}"] * bool(context.notes)]
        if about_dates(self.written) and "today" in variables:
            lines.append(f"The case was run on {variables['today']}.")
        lines += [*transcript.lines, *earlier_findings(context.history), f"<expected>\n{self.expected}\n</expected>"]
        if every_picture:
            lines.append("These are all the pictures that you can have.")
        parts = [
            *transcript.pictures(changing, every=every_picture, closely=about_typing(self.written)),
            "\n".join(lines),
        ]
        return Question("verifier", VerifierAnswer, context.pack, parts, self.side, self._objection, changing)

    def _objection(self, verdict: VerifierAnswer) -> str:
        if unknown := unknown_refs(
            (ref for clause in verdict.clauses for ref in clause.evidence), self.transcript.refs
        ):
            return unknown
        if any(not clause.evidence and clause.verdict != "no_evidence" for clause in verdict.clauses):
            return "A clause has a verdict but cites no evidence."
        if not self._having(verdict, "fail") and (left := _left_out(self.expected, verdict)):
            return f"No clause has these words of the expected result: {shorten(' '.join(left), 200)}."
        return ""

    def _having(self, verdict: VerifierAnswer, word: str) -> list[ClauseAnswer]:
        return [clause for clause in verdict.clauses if self._standing(clause) == word]

    def _standing(self, clause: ClauseAnswer) -> str:
        """Part of a list cannot prove something of the whole, whatever the model thinks."""
        cited = [self.transcript.refs[ref].shown for ref in clause.evidence]
        latest = max(
            cited, key=self.transcript.screens.index, default=None
        )  # earlier ones are what it is compared with
        partial = latest in self.transcript.partial
        return "no_evidence" if clause.verdict == "pass" and clause.whole_list and partial else clause.verdict

    def _concluded(self, verdict: VerifierAnswer) -> Check:
        rows = [[shorten(c.words, 300), self._standing(c).replace("_", " "), _saw(c)] for c in verdict.clauses]
        data = {
            "confidence": verdict.confidence,
            "table": {"columns": ["Expected", "Verdict", "Seen"], "rows": rows},
        }
        check, after = replace(self.blocked, data=data), self.evidence.after
        failed, unproven = self._having(verdict, "fail"), self._having(verdict, "no_evidence")
        unfinished = after and (not after.settled or ((frame := readable(after)) and frame.screen.awaiting))
        if unfinished and (failed or any(clause.whole_list for clause in verdict.clauses)):
            return replace(check, reason="timeout", detail="The screen was still changing at the deadline.")
        if unproven and not failed:
            said = [
                f"{'Nothing shows' if c.verdict == 'no_evidence' else 'Too little of the list was seen to show'}: "
                f"{shorten(c.words, 200)}. {_saw(c)}"
                for c in unproven
            ]
            return replace(check, detail=" ".join(said))
        detail = " ".join(map(_saw, failed or verdict.clauses))
        unseen = [] if failed else [number for clause in verdict.clauses for number in self._unseen(clause)]
        if unseen or verdict.confidence < CONFIDENT:
            detail += f" No screen has the {', '.join(unseen)} that the case quotes." * bool(unseen)
            leaning = "fail" if failed else "pass"
            doubt = replace(
                self._difference((failed or verdict.clauses)[0]),
                kind="review",
                subject=f"doubt about {shape(self.written)}",
                title=f"The model is unsure, and leans to {leaning}: {shorten(self.expected, 90)}",
                detail=detail,
                fix="Look at the screenshot. Quoting the expected text lets code decide this step.",
            )
            return replace(check, reason="needs_person", detail=detail, differences=[doubt])
        failures = {difference.subject: difference for difference in map(self._difference, reversed(failed))}
        status: Literal["pass", "fail"] = "fail" if failed else "pass"
        return replace(check, status=status, reason=None, detail=detail, differences=list(failures.values())[::-1])

    def _unseen(self, clause: ClauseAnswer) -> list[str]:
        """The numbers that it quotes and no screen has, where it is said to be proved by texts alone."""
        cited = [self.transcript.refs[ref].element for ref in clause.evidence]
        if clause.whole_list or denies(clause.words) or not all(e and e.drawn for e in cited):
            return []
        shown = {
            number for screen in self.transcript.screens for text in screen.texts for number in NUMBER.findall(text)
        }
        return [number for text in quoted_in(clause.words) for number in NUMBER.findall(text) if number not in shown]

    def _difference(self, clause: ClauseAnswer) -> Difference:
        cited = [self.transcript.refs[ref] for ref in clause.evidence]
        value = next((one.element.drawn for one in cited if one.element and one.element.drawn), "")
        subject = next(filter(None, (one.subject for one in cited)), shape(self.written))
        mark, saw = mark_of(self.side, shorten(value), cited, self.transcript.now), _saw(clause)
        expected = shorten(clause.words, 300)
        title = f"{shorten(saw.rstrip('.'), 110)}, but the case expects: {shorten(expected)}"
        return Difference("failure", "screen", subject, title, saw, expected, value or saw, marks=[mark])


def _saw(clause: ClauseAnswer) -> str:
    return shorten(clause.saw, 400)


def _left_out(expected: str, verdict: VerifierAnswer) -> list[str]:
    """The words that no clause took up. A clause that was skipped must not count as passed."""
    rest = re.sub(r"(?m)^\s*\d+[.)]\s", "", expected)
    taken = set(re.findall(r"\w+", normal(" ".join(clause.words for clause in verdict.clauses))))
    left, written = [], re.findall(r"\w+", normal(rest))
    for word in written:
        if not word.isascii():  # a script without spaces may be cut anywhere
            for piece in sorted(taken, key=len, reverse=True):
                word = word.replace(piece, "")
        if word not in taken | FILLER and (len(word) > 3 or word.isdigit() or word in ("no", "not")):
            left.append(word)
    slight = len(left) <= len(written) / 10 and all(len(word) > 3 and word.isalpha() for word in left)
    return [] if slight else left
