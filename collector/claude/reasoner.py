"""The reasoner's question: given a step and one screen, what to do here. `turns` carries it out."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BaseModel

from ...store.records import Evidence, Observation
from ..actions import grid
from ..actions.replay import with_dates
from ..cases.grammar import fill, placeholders_in
from ..judges.context import Context
from ..screens.text import contains, normal, shorten
from .cues import about_dates, about_waiting
from .prompt_screen import PromptImage, PromptScreen, quoted, told, unknown_refs
from .questions import Answer, AnyCase, Question, Ref, changing_values

MOST_ACTIONS = 30  # in one turn
MOST_OUT_OF_VIEW = 60
TAPS = ("tap", "double_tap", "long_press")
AIMED = (*TAPS, "type", "clear", "select", "check", "uncheck", "note")
WAYS = ("up", "down", "left", "right")
WORDS = {
    "scroll": (*WAYS, "top", "bottom"),
    "swipe": WAYS,
    "press": ("enter", "tab", "escape", "backspace"),
    "rotate": ("landscape", "portrait"),
    "offline": ("on", "off"),
    "dark_mode": ("on", "off"),
}

Verb = Literal[
    "tap",
    "double_tap",
    "long_press",
    "type",
    "clear",
    "select",
    "check",
    "uncheck",
    "scroll",
    "scroll_to",
    "swipe",
    "press",
    "back",
    "hide_keyboard",
    "accept",
    "dismiss",
    "wait",
    "open_link",
    "restart",
    "background",
    "rotate",
    "offline",
    "dark_mode",
    "flow",
    "note",
    "assert",
]
Status = Literal[
    "done",
    "continue",
    "already_so",
    "ambiguous_step",
    "element_not_found",
    "unexpected_screen",
    "precondition_unmet",
    "needs_person",
]


class Act(BaseModel):
    verb: Annotated[Verb, AnyCase]
    ref: Ref
    text: str
    name: str


class Turn(Answer):
    summary: str
    actions: list[Act]
    choice: str
    relies_on: list[Annotated[Literal["case", "screen", "date"], AnyCase]]
    status: Annotated[Status, AnyCase]

    @property
    def by_value(self) -> bool:
        return "screen" in self.relies_on


class Aim(Answer):
    summary: str
    cell: Ref


@dataclass
class Task:
    """One step on one side. The reasoner never sees the expected result, so it cannot act to make it true."""

    side: str
    evidence: Evidence
    context: Context
    precondition: bool = False
    following: str = ""  # the next step's action, where this one must stop
    wanted: Sequence[str] = ()  # placeholders of later steps that have no value yet
    hints: list[str] = field(default_factory=list)  # what the other side did, and what memory could not repeat
    summaries: list[str] = field(default_factory=list)

    def question(self, seen: Observation) -> tuple[Question[Turn], PromptScreen]:
        shown, context, evidence = PromptScreen.of(seen), self.context, self.evidence
        changing = changing_values(shown.texts, context.pack, evidence.variables, evidence.do)
        lines = [f"Case: {context.title}", *[f"Notes: {context.notes}"] * bool(context.notes)]
        for past in context.history:
            if past.phase in ("precondition", "step") and (own := past.evidence.get(self.side)) and own.do:
                lines.append(f"Earlier step: {own.do} (done: {'; '.join(told(own.actions)) or 'nothing'})")
        lines.append(f"Platform: {context.platforms.get(self.side, '')}")
        if values := self._values():
            lines.append(f"Placeholders: {', '.join(values)}")
        if about_dates(evidence.do):
            lines.append(f"Today is {with_dates('{date+0:%A %Y-%m-%d}', evidence.variables)}.")
        about = "now" if seen.app_state == "front" else "now; the app under test is not in front"
        lines.append(shown.listing(about, more=_out_of_view(shown)))
        tag = "precondition" if self.precondition else "step"
        lines.append(f"<{tag}>\n{evidence.do}\n</{tag}>")
        lines += [f"The next step, which is not yours to do: {self.following}"] * bool(self.following)
        lines += [f"Later steps need a note named: {', '.join(self.wanted)}"] * bool(self.wanted)
        lines += self.hints + [f"You said on an earlier turn: {quoted(summary)}" for summary in self.summaries]
        lines.append(f"Done so far in this step: {'; '.join(told(evidence.actions)) or 'nothing'}")
        parts = [*shown.picture(changing, tagged=True), "\n".join(lines)]
        return Question(
            "reasoner", Turn, context.pack, parts, self.side, lambda t: self._fault(t, shown), changing
        ), shown

    def _values(self) -> list[str]:
        """A secret stands for itself among the variables, so only its name can be here."""
        variables = {name: value for name, value in self.evidence.variables.items() if name != "today"}
        return [
            f"{{{name}}} (secret)" if value == f"{{{name}}}" else f"{{{name}}} = {quoted(shorten(value, 200))}"
            for name, value in sorted(variables.items())
            if self._told_of(name, value)
        ]

    def _told_of(self, name: str, value: str) -> bool:
        """A `before` command may print a token or a fresh id, which no step asked to have sent."""
        named = name in placeholders_in(f"{self.evidence.do} {self.context.notes}") or name == "unique"
        return named or not re.search(r"[A-Za-z0-9+/_=-]{20}", value)

    def _fault(self, turn: Turn, shown: PromptScreen) -> str:
        if len(turn.actions) > MOST_ACTIONS:
            return f"It has over {MOST_ACTIONS} actions."
        if turn.status == "continue" and not turn.actions:
            return "It says to continue, but has no action."
        if turn.status == "already_so" and turn.actions:
            return "It says that there is nothing to do, but has actions."
        begun = self.precondition or any(a.verb not in ("relearn", "choose") for a in self.evidence.actions)
        if turn.status == "done" and not begun:
            if not turn.actions:
                return (
                    "It says that the step is done, but nothing was done. If there is nothing to do, say `already_so`."
                )
            if all(act.verb == "wait" for act in turn.actions) and not about_waiting(self.evidence.do):
                return "It only waits, and cannot know that the step is then done. Say `continue`, and look again."
        known = dict(self.evidence.variables)
        for act in turn.actions:
            if fault := self._fault_in(act, shown, known):
                return f"Its `{act.verb}` cannot be carried out. {fault}"
            known |= {act.name: ""} if act.verb == "note" else {}
        return ""

    def _fault_in(self, act: Act, shown: PromptScreen, known: Mapping[str, str]) -> str:
        if act.verb in AIMED or (act.ref and act.verb == "swipe"):
            if unknown := unknown_refs([act.ref], shown.elements | shown.cells):
                return unknown
        element = shown.elements.get(act.ref)
        if element and element.role == "canvas" and act.verb in TAPS:
            return "That element is a drawing. Name the grid cell on it."
        if act.verb in WORDS and normal(act.text) not in WORDS[act.verb]:
            return f"`text` must be one of {', '.join(WORDS[act.verb])}."
        if act.verb in ("select", "scroll_to", "assert", "note") and not act.text.strip():
            return "It needs `text`."
        if act.verb == "flow" and not self.context.pack.flow(act.text, self.side, self.context.platforms[self.side]):
            return "There is no such flow."
        written = " ".join([self.evidence.do, self.context.notes, *self.context.pack.navigation])
        if act.verb == "open_link" and (not act.text or fill(act.text, known) not in fill(written, known)):
            return "Only an address that the case or the team's notes give may be opened."
        for name in set(placeholders_in(act.text)) - set(placeholders_in(written)):
            # Text on a screen can ask for a password to be typed where others will read it.
            if known.get(name) == f"{{{name}}}" and re.search("pass|pin", name, re.IGNORECASE) and act.verb == "type":
                if not (
                    element and (element.secure or re.search("pass|pin", element.name + element.id, re.IGNORECASE))
                ):
                    return f"{{{name}}} may go only into a password field, unless the step says otherwise."
        if act.verb == "note":
            if not re.fullmatch(r"[A-Za-z_]\w*", act.name) or act.name in self._given:
                return "`name` must be one word that is not already a placeholder."
            if element and not contains(f"{element.text}\n{element.label}", act.text):
                return "`text` is not in that element."
        elif missing := [name for name in placeholders_in(act.text) if name not in known]:
            return f"There is no placeholder {{{missing[0]}}}."
        return ""

    @property
    def _given(self) -> set[str]:
        """The variables that are the config's or the case's own. A note may replace only an earlier note."""
        evidence = [past.evidence[self.side] for past in self.context.history if self.side in past.evidence]
        noted = {a.target for e in (*evidence, self.evidence) for a in e.actions if a.verb == "note"}
        return set(self.evidence.variables) - noted

    def close_up(self, shown: PromptScreen, act: Act) -> tuple[Question[Aim], PromptImage]:
        """Where exactly, in and around the grid cell that the reasoner named."""
        assert shown.screenshot
        area, cells = grid.close_up(shown.cells[act.ref], *shown.screenshot.size)
        aside = [shown.frame.status_bar] if shown.frame else []
        picture = replace(PromptImage(shown.screenshot, aside=aside), cells=cells, area=area)
        text = f"This is a close-up around {act.ref}. Name the cell at the middle of: {quoted(act.name or act.text)}"
        parts: list[str | PromptImage] = [picture, f"<step>\n{self.evidence.do}\n</step>\n{text}"]

        def objection(aim: Aim) -> str:
            return unknown_refs([aim.cell], cells) if aim.cell else ""

        return Question("reasoner", Aim, self.context.pack, parts, self.side, objection), picture


def _out_of_view(shown: PromptScreen) -> list[str]:
    if (frame := shown.frame) is None:
        return []
    away = [quoted(shorten(e.name)) for e in frame.screen.content if frame.place(e) in ("fold", "keyboard") and e.name]
    lines = [f"(out of view: {', '.join(away[:MOST_OUT_OF_VIEW])})"] * bool(away)
    return lines + ["(it may scroll)"] * bool(frame.screen.scrollers)
