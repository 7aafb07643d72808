"""Carrying out a step that code does not understand on one side: by a known routine, or by look, act, look again."""

import re

from ...store.records import Action, Box, DecidedBy, Reason, Step
from ..actions.executor import LONG_PRESS, Executor
from ..actions.intents import carry_out
from ..actions.locate import Stopped
from ..actions.replay import Move, Routine, filled, generalised, identity, note_identity, noted, screen_key, with_dates
from ..cases import phrases
from ..cases.advice import phrase_for
from ..cases.grammar import fill, quoted_in
from ..cases.phrases import Command
from ..judges.context import Context
from ..screens.frames import Frame
from ..screens.layout import control_of, nearest
from ..screens.names import Target
from ..screens.pages import Spot, alone
from ..screens.search import occurrences
from ..screens.text import normal, shorten, words
from .answers import Asker
from .client import NoAnswer
from .cues import about_a_dialog, about_position
from .fading import catch_up
from .prompt_screen import PromptScreen, told
from .questions import A, Question, changing_values
from .reasoner import TAPS, Act, Task, Turn

NOT_THERE = ("element_not_found", "ambiguous_step", "needs_model", "unexpected_screen")
WAIT = 2  # seconds


class Stale(Exception):
    """A move does not fit this screen, and nothing was done for it."""


class Turns:
    """`routine` grows with each move that is made, whoever decided it."""

    def __init__(self, step: Step, task: Task, executor: Executor, asker: Asker, *, anew: bool):
        self.step, self.task, self.executor, self.asker, self.anew = step, task, executor, asker, anew
        self.evidence, self.variables = executor.evidence, executor.evidence.variables
        self.routine = Routine(relies_on={"screen"} if about_position(self.evidence.do) else set())
        self._left = executor.observer.current  # by the last move

    def catch_up(self) -> None:
        done = told(action for action in self.evidence.actions if action.verb != "choose")
        moment = moment_of(self.step, self.task.side, self.task.context), len(done)
        catch_up(self.executor.observer, self.asker.memory, moment, self._left)

    @property
    def screen_key(self) -> str:
        return screen_key(self.executor.frame, self.task.context.pack, self.variables)

    @property
    def in_dialog(self) -> bool:
        return bool(self.executor.frame.screen.having("dialog"))

    def remark(self, verb: str, text: str, target: str = "", box: Box | None = None) -> None:
        """An entry among the actions that touches nothing."""
        screenshot = self.executor.frame.screenshot
        aimed_at = screenshot.hash if screenshot and box else None
        self.evidence.actions.append(Action(verb, target, text, box, "", self.executor.decided_by, aimed_at))

    def _unless_crashed(self) -> None:
        """A crash is for the judge to report. Shown the home screen, the reasoner might start the app again."""
        if self.executor.observer.current.app_state == "stopped":
            raise Stopped("unexpected_screen", "The app is no longer running.")

    def choose(self, choice: str) -> None:
        if choice and not self.routine.choice:
            self.routine.choice = generalised(shorten(choice, 300), self.evidence.do, self.variables)
            self.remark("choose", f"The step leaves a choice, made once for all sides: {self.routine.choice}")

    def repeat(self, routine: Routine, decider: DecidedBy) -> None:
        """Raises `Stale` at the first move that does not fit."""
        self.executor.decided_by = decider
        self.routine.relies_on |= routine.relies_on
        for move in routine.moves:
            self._unless_crashed()
            if move.screen and move.screen != self.screen_key:
                self.catch_up()
            if move.screen and "screen" in routine.relies_on and move.screen != self.screen_key:
                raise Stale("it depends on what the screen shows, and that has changed")
            # Until its first move is made, a remembered choice binds nobody.
            at = len(self.evidence.actions)
            self._make(move)
            if routine.choice and not self.routine.choice:
                self.choose(routine.choice)
                self.evidence.actions.insert(at, self.evidence.actions.pop())

    def reason(self, turns: int) -> None:
        """Raises `Stopped` unless the reasoner finishes the step."""
        for _ in range(turns):
            self._unless_crashed()
            question, shown = self.task.question(self.executor.observer.current)
            turn = self._ask(question)
            self.task.summaries.append(turn.summary)
            if turn.status == "already_so":
                self.remark("observe", shorten(turn.summary, 400))
                return
            if turn.status != "done" and turn.status != "continue":
                raise self._stopped(turn.status, turn.summary)
            self.routine.relies_on |= set(turn.relies_on)
            self.choose(turn.choice)
            was_in_dialog = self.in_dialog
            finished = self._act_on(turn, shown) and turn.status == "done"
            if self.in_dialog:  # whether to answer it depends on what the case does next
                self.routine.relies_on.add("case")
            # The reasoner says "done" before it sees the result, and cannot have known of a question that follows.
            if finished and (was_in_dialog or not self.in_dialog or self._dialog_is_expected):
                return
        raise self._stopped("timeout", f"The step was not finished in {turns} turns. {self.task.summaries[-1]}")

    @property
    def _dialog_is_expected(self) -> bool:
        expect, page = fill(self.evidence.expect, self.variables), alone(self.executor.frame)
        return about_a_dialog(expect) or any(occurrences(page, text) for text in quoted_in(expect))

    def _ask(self, question: Question[A]) -> A:
        try:
            answer, self.executor.decided_by = self.asker.ask(question, self.step.calls, anew=self.anew)
        except NoAnswer as fault:
            raise Stopped(fault.reason, str(fault)) from None
        if self.executor.decided_by == "model":  # the screen may have moved on while the model thought
            self.executor.observer.settle(change=False, brief=True)
        return answer

    def _stopped(self, reason: Reason, detail: str) -> Stopped:
        stop = Stopped(reason, shorten(detail, 400))
        stop.halt.decided_by = self.executor.decided_by
        return stop

    def _act_on(self, turn: Turn, shown: PromptScreen) -> bool:
        """False when the screen changed under the plan, which then needs another look."""
        assert shown.frame
        screen = screen_key(shown.frame, self.task.context.pack, self.variables)
        for act in turn.actions:
            try:
                if act.ref in shown.cells and act.verb not in ("swipe", "note"):
                    self._tap_place(act, shown)
                else:
                    self._make(*self._move(act, shown, screen))
            except Stale as stale:
                self.task.summaries.append(f"(Your `{act.verb}` and what followed it were not done: {stale}.)")
                return False
            screen = ""
        return True

    def _move(self, act: Act, shown: PromptScreen, screen: str) -> tuple[Move, Spot | None]:
        """The act with its element's identity in the place of its ref. An element with none comes as a spot."""
        written = self.evidence.do
        move = Move(verb=act.verb, text=generalised(act.text, written, self.variables), screen=screen)
        if act.verb == "note":
            return self._note(act, shown, move), None
        if act.ref not in shown.elements or act.verb in ("scroll", "scroll_to", "press", "assert", "flow", "wait"):
            return move, None
        spot = shown.spot(act.ref)
        if act.verb in TAPS and any(e.checked is not None for e in (spot.element, control_of(spot.element))):
            self.routine.relies_on.add("screen")  # from the other state, the same tap does the opposite
        about = fill(f"{written} {self.routine.choice}", self.variables)
        if target := identity(spot, act.verb, about):
            move.target = target.reworded(lambda text: generalised(text, written, self.variables), lambda name: "")
            return move, None
        self.routine.repeatable = False
        return move, spot

    def _note(self, act: Act, shown: PromptScreen, move: Move) -> Move:
        move.name = act.name
        if act.ref in shown.elements:
            spot = shown.spot(act.ref)
            whole = spot.element.text or spot.element.label
            if found := re.search(re.escape(act.text.strip()), whole, re.IGNORECASE):
                move.text = f"{whole[: found.start()]}{{}}{whole[found.end() :]}"
                move.target = note_identity(spot, found[0])
                if (again := noted(move, self.executor.frame)) and again[1] == found[0]:
                    return move
        self.routine.repeatable = False  # only the model can read it
        return move.model_copy(update={"target": None, "text": act.text})

    def _make(self, move: Move, spot: Spot | None = None) -> None:
        self.catch_up()
        spot = spot and _in_the_same_place(spot, self.executor.frame)
        text, done = with_dates(move.text, self.variables), len(self.evidence.actions)
        screen = move.screen and self.screen_key
        try:
            if move.verb == "note":
                self._take_note(move)
            elif move.verb == "assert":
                self.remark("assert", text)
            else:
                target = move.target and filled(move.target, self.variables)
                for command in self._commands(move.verb, target, text):
                    carry_out(self.executor, command) if move.verb == "flow" else self.executor.run(command, spot)
        except Stopped as stop:
            # What may have reached the app is never tried again.
            touched = len(self.evidence.actions) > done
            if touched and stop.halt.reason == "needs_model":
                self.routine.repeatable = False
            elif touched or stop.halt.reason not in NOT_THERE:
                raise
            raise Stale(stop.halt.detail.rstrip(".")) from None
        finally:
            self._left = self.executor.observer.current
        if spot and not spot.element.name:
            self.evidence.actions[done].target = _description(spot)
        said = [move.text, str(move.target or "")] if move.verb not in ("note", "assert") else []
        if changing_values(said, self.task.context.pack, {}, self.evidence.do):
            self.routine.repeatable = False  # this run's order number is not the next one's
        self.routine.moves.append(move.model_copy(update={"screen": screen}))

    def phrases(self, routine: Routine) -> str:
        """The routine as a tester would write it. Empty where that would lose what it depends on."""
        if routine.choice or routine.given or "screen" in routine.relies_on or not routine.repeatable:
            return ""
        if any(move.verb in ("note", "assert", "flow") or "{date" in move.text for move in routine.moves):
            return ""
        said = [phrase_for(c) for move in routine.moves for c in self._commands(move.verb, move.target, move.text)]
        return ", then ".join(said) if all(said) else ""

    def _commands(self, verb: str, target: Target | None, text: str) -> list[Command]:
        context, side = self.task.context, self.task.side
        match verb:
            case "flow":
                flow = phrases.parse(text, lambda name: context.pack.flow(name, side, context.platforms[side]))
                if flow is None:
                    raise Stale("that flow is prose, so its steps must be done one by one")
                return [c.with_targets(lambda target: context.resolved(target, side, self.variables)) for c in flow]
            case "wait" | "background":
                return [Command("pause" if verb == "wait" else verb, count=WAIT)]
            case "scroll_to":
                return [Command(verb, Target(fill(text, self.variables)))]
            case "scroll" if normal(text) in ("top", "bottom"):
                return [Command("scroll_end", text=normal(text))]
            case "type" | "select" | "open_link":
                return [Command(verb, target if verb != "open_link" else None, text)]
            case "scroll" | "swipe" | "press" | "rotate" | "offline" | "dark_mode":
                return [Command(verb, target if verb == "swipe" else None, normal(text))]
        return [Command(verb, target if verb in (*TAPS, "clear", "check", "uncheck") else None)]

    def _take_note(self, move: Move) -> None:
        box, value = None, move.text
        if move.target:
            if (found := noted(move, self.executor.frame)) is None:
                raise Stale(f"the value to note as {{{move.name}}} is not where it was")
            box, value = found[0].frame.pixels(found[0].element.box), found[1]
        self.variables[move.name] = value
        self.remark("note", value, move.name, box)

    def _tap_place(self, act: Act, shown: PromptScreen) -> None:
        if act.verb not in TAPS:
            raise self._stopped("element_not_found", "This part of the screen has no elements, and only takes taps.")
        self.routine.repeatable = False
        question, picture = self.task.close_up(shown, act)
        aim = self._ask(question)
        if not aim.cell:
            raise Stale(f"it is not in or around {act.ref}")
        if self.executor.frame.screenshot is None or list(
            PromptScreen.of(self.executor.observer.current).cells
        ) != list(shown.cells):
            raise Stale("the screen has changed")
        count, hold = 1 + (act.verb == "double_tap"), LONG_PRESS if act.verb == "long_press" else 0.05
        self.executor.tap_place(
            picture.cells[aim.cell], shorten(act.name or act.text or act.ref), count=count, hold=hold
        )


def moment_of(step: Step, side: str, context: Context) -> object:
    """Which step of which case this is, in words that are the same in every run."""
    earlier = [own.do for past in context.history if (own := past.evidence.get(side))]
    return context.title, side, earlier, step.evidence[side].do


def _description(spot: Spot) -> str:
    """An element with no name, by what it holds or stands beside."""
    element, frame = spot
    if held := next((part.name for part in element.walk() if part.name), element.id):
        return f'"{shorten(held)}"'
    beside = element in frame.screen.content and nearest(element, frame.screen.content, lambda e: bool(words(e.text)))
    return f'the control next to "{shorten(beside.text)}"' if beside else "a control with no name"


def _in_the_same_place(spot: Spot, frame: Frame) -> Spot:
    old = spot.element
    for element in PromptScreen(frame, None).elements.values():
        if (element.kind, element.id, element.name, element.box) == (old.kind, old.id, old.name, old.box):
            return Spot(element, frame)
    raise Stale("the screen has changed")
