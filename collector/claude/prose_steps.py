"""Who decides a prose step on each side, and when its actions have earned a place in memory.

Memory comes first. Failing that, the first side asks the reasoner, and the second does the same things where its
screen has the same elements. That halves the calls, and it is how a free choice is made only once.
"""

import re
import threading
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from ...store.memory import key_of
from ...store.records import Action, DecidedBy, Evidence, Halt, Step, side_name
from ..actions.executor import Executor
from ..actions.locate import Stopped
from ..actions.observer import Observer
from ..actions.replay import Routine
from ..actions.scrolling import Survey
from ..cases.grammar import placeholders_in, quoted_in
from ..cases.plan import PlannedCase
from ..judges.context import Context
from ..screens.frames import Frame
from ..screens.pages import Page, readable
from ..screens.text import contains, normal, words
from .answers import Asker
from .cues import about_dates, about_position
from .fading import catch_up
from .prompt_screen import quoted, told
from .questions import knowledge
from .reasoner import Task
from .turns import Stale, Turns, moment_of

ALIKE = 0.6  # the share of their words that two platforms' versions of one screen have in common, at least


@dataclass
class SharedStep:
    """What the sides know of each other during one step."""

    over: dict[str, threading.Event]
    routines: dict[str, Routine] = field(default_factory=dict)  # of the sides that finished the step
    searched: dict[str, tuple[Halt, Page]] = field(default_factory=dict)  # of those that found nothing to act on


class ProseSteps:
    """The `ProseActor` for one attempt at one case."""

    def __init__(self, case: PlannedCase, asker: Asker, app: str, learned: dict[str, dict[str, str]], *, anew: bool):
        """Steps that a check has confirmed go into `learned`, as phrases by their words and their side."""
        self.case, self.asker, self.app, self.learned, self.anew = case, asker, app, learned, anew
        self._phrases: dict[str, dict[str, str]] = defaultdict(dict)  # by side and words, until they are confirmed
        self._lock = threading.Lock()
        self._step: Step | None = None
        self._duet = SharedStep({})
        self._unconfirmed: dict[str, list[tuple[str, Routine]]] = defaultdict(list)

    def _duet_of(self, step: Step) -> SharedStep:
        with self._lock:
            if step is not self._step:
                going = [side for side, evidence in step.evidence.items() if not evidence.halt]
                self._step, self._duet = step, SharedStep({side: threading.Event() for side in going})
            return self._duet

    def ready(self, step: Step, side: str, observer: Observer, context: Context) -> None:
        catch_up(observer, self.asker.memory, moment_of(step, side, context), observer.current)

    def finished(self, step: Step, side: str) -> None:
        shared_step = self._duet_of(step)
        with self._lock:
            shared_step.over.setdefault(side, threading.Event()).set()
            if all(event.is_set() for event in shared_step.over.values()):
                for stuck, (halt, page) in shared_step.searched.items():
                    halt.target = _lacking(step, stuck, page)

    def judged(self, step: Step) -> None:
        for side in step.evidence:
            checks = [check for check in step.checks if check.sides == (side,)]
            passed = all(check.status == "pass" for check in checks)
            if not passed or any(check.oracle == "expectation" and not check.weak for check in checks):
                for key, routine in self._unconfirmed.pop(side, ()):
                    if passed:
                        self.asker.memory.put(key, "actions", routine.model_dump(mode="json"))
                for written, phrases in self._phrases.pop(side, {}).items():
                    if passed:
                        self.learned.setdefault(written, {})[side] = phrases

    def perform(self, step: Step, side: str, executor: Executor, context: Context) -> None:
        shared_step = self._duet_of(step)
        turns = Turns(step, self._task(step, side, executor.evidence, context), executor, self.asker, anew=self.anew)
        own_key, shared_key = self._keys(turns)
        by_code, routine = list(executor.evidence.actions), turns.routine
        remembered = self._recall(turns, own_key) or self._recall(turns, shared_key)
        try:
            if remembered and not remembered.choice and self._replay(turns, remembered):
                routine = remembered
            else:
                self._work_out(turns, shared_step, remembered if remembered and remembered.choice else None, by_code)
        except Stopped as stop:
            if stop.halt.reason == "element_not_found" and stop.halt.decided_by != "code":
                shared_step.searched[side] = stop.halt, _whole_page(executor)
            raise
        if all(action.verb == "relearn" for action in executor.evidence.actions):
            turns.remark("observe", "It already holds.")
        turns.catch_up()
        if routine is not remembered:
            routine.settle_given(
                executor.evidence.do, executor.evidence.variables, dated=about_dates(executor.evidence.do)
            )
            routine.ending, routine.dialog = turns.screen_key, turns.in_dialog
        shared_step.routines[side] = routine
        written = executor.evidence.do
        once = [*self.case.preconditions, *(planned.do for planned in self.case.steps)].count(written) <= 1
        if once and not by_code and (phrases := turns.phrases(routine)):
            self._phrases[side][written] = phrases
        if routine.repeatable and routine != remembered:
            general = not routine.choice and "case" not in routine.relies_on
            self._unconfirmed[side] += [(key, routine) for key in (own_key, *[shared_key] * general)]

    def _work_out(self, turns: Turns, shared_step: SharedStep, chosen: Routine | None, by_code: list[Action]) -> None:
        """`chosen` is a remembered routine with a free choice in it, which holds only if the other side agrees."""
        step, task, executor = turns.step, turns.task, turns.executor
        other = next((side for side in step.evidence if side != task.side), "")
        theirs = step.evidence.get(other, Evidence())
        if follows := other == next(iter(step.evidence)) and other in shared_step.over:
            shared_step.over[other].wait()
            theirs = step.evidence[other]
            executor.observer.settle(change=False, brief=True)
        # A recorded side has acted before either device starts, so its choice binds even the first side.
        choice = next((action.text for action in theirs.actions if action.verb == "choose"), "")
        lead = shared_step.routines.get(other) if follows else None
        if chosen and (not choice or choice.endswith(f": {chosen.choice}")) and self._replay(turns, chosen):
            return
        untouched = executor.evidence.actions == by_code and told(theirs.actions)[: len(by_code)] == told(by_code)
        if lead and untouched and normal(theirs.do) == normal(executor.evidence.do) and _follow(turns, lead, theirs):
            return
        if (follows or choice) and told(theirs.actions):
            task.hints.append(f"On {side_name(other)}, this step went so: {'; '.join(told(theirs.actions))}")
        if lead:
            turns.choose(lead.choice)
        turns.reason(self.asker.client.config.turns)

    def _replay(self, turns: Turns, routine: Routine) -> bool:
        try:
            if not routine.moves:
                turns.catch_up()
            if not routine.moves and routine.ending != turns.screen_key:
                raise Stale("the screen is not the one on which there was nothing to do")
            turns.repeat(routine, "memory")
            turns.catch_up()
            if turns.in_dialog and not routine.dialog:
                raise Stale("it now ends in a dialog")
            # Nothing else checks a precondition.
            if turns.task.precondition and routine.ending != turns.screen_key:
                raise Stale("it now ends on another screen")
        except Stale as stale:
            turns.remark("relearn", f"This step was re-learned, as what was remembered no longer fits: {stale}.")
            turns.task.hints.append(f"What did this step in an earlier run no longer fits: {quoted(str(stale))}")
            return False
        return True

    def _task(self, step: Step, side: str, evidence: Evidence, context: Context) -> Task:
        later = [planned.on(side, context.platforms.get(side, "")) for planned in self.case.steps[step.number :]]
        named = [name for do, expect in [("", evidence.expect), *later] for name in placeholders_in(f"{do} {expect}")]
        wanted = [name for name in dict.fromkeys(named) if name not in evidence.variables]
        following = next((do for do, _ in later if do), "")
        return Task(side, evidence, context, step.phase == "precondition", following, wanted)

    def _keys(self, turns: Turns) -> tuple[str, str]:
        """One for this step of this case, and one for the same words on the same screen in any case."""
        task, evidence, context = turns.task, turns.evidence, turns.task.context
        step = self.app, task.side, knowledge(context.pack), normal(evidence.do), task.precondition, task.wanted
        earlier = [own for past in context.history if past.phase != "setup" and (own := past.evidence.get(task.side))]
        path = [(normal(own.do), [a.text for a in own.actions if a.verb == "choose"]) for own in earlier]
        begun = [action.verb for action in evidence.actions]
        case = self.case.id, context.title, context.notes, path, task.following
        return key_of(step, begun, case), key_of(step, begun, turns.screen_key)

    def _recall(self, turns: Turns, key: str) -> Routine | None:
        with suppress(ValidationError):  # nothing kept, or kept by a release with another form
            routine = Routine.model_validate(self.asker.memory.get(key))
            return routine if routine.holds_for(turns.variables) else None
        return None


def _follow(turns: Turns, lead: Routine, theirs: Evidence) -> bool:
    """Do what the other side did. False where that cannot be trusted to have done the step here."""
    start, there = readable(theirs.before), readable(theirs.after)
    if turns.task.precondition and start and not about_position(theirs.do) and _says_all(start, turns.executor.frame):
        lead = lead.model_copy(update={"relies_on": lead.relies_on - {"screen"}})  # what was read there is here too
    elif not lead.moves:
        return False
    if "screen" in lead.relies_on or not lead.holds_for(turns.variables):
        return False  # "the first product" must be read on each side, or a wrong order would be hidden
    decider: DecidedBy = "model" if any(action.decided_by == "model" for action in theirs.actions) else "memory"
    try:
        turns.repeat(lead, decider)
    except Stale:
        return False
    here = turns.executor.frame
    if there is None or lead.dialog != turns.in_dialog:
        return False
    # No check follows a precondition, so only the same screen shows that it holds here too.
    return _says_all(there, here) if turns.task.precondition else _alike(there, here)


def _says_all(there: Frame, here: Frame) -> bool:
    """Whether both have the same words, numbers and switches, but for what only a platform's own bars say."""

    def said(frame: Frame, *, in_bars: bool) -> set[str]:
        own = frame.screen.content if in_bars else (e for e in frame.shown if e.zone == "app")
        return {word for e in own if e.place != "hidden" for word in re.findall(r"\w+", normal(e.drawn))}

    def switches(frame: Frame) -> list[bool]:
        return [element.checked for element in frame.shown if element.checked is not None]

    def counts(frame: Frame) -> set[str]:
        return {word for word in said(frame, in_bars=True) if word.isdigit()}  # a badge may be in a bar

    both_ways = all(said(a, in_bars=False) <= said(b, in_bars=True) for a, b in ((there, here), (here, there)))
    return bool(there.shown) and both_ways and (switches(there), counts(there)) == (switches(here), counts(here))


def _alike(a: Frame, b: Frame) -> bool:
    mine, theirs = ({word for e in frame.shown for word in words(e.drawn).split()} for frame in (a, b))
    return bool(mine and theirs) and len(mine & theirs) >= ALIKE * max(len(mine), len(theirs))


def _whole_page(executor: Executor) -> Page:
    survey = Survey(executor.observer)
    survey.search()
    page = survey.page
    survey.go_back()
    return page


def _lacking(step: Step, stuck: str, page: Page) -> str:
    """What the other side acted on and this one, fully searched, does not have. The model's word is not enough."""
    theirs = next((evidence for side, evidence in step.evidence.items() if side != stuck), None)
    if theirs is None or theirs.halt or not page.complete or page.frame.screen.having("canvas") or page.frame.keyboard:
        return ""
    done = {action.target for action in step.evidence[stuck].actions}
    for action in theirs.actions:
        names = quoted_in(action.target)
        if action.box and names and action.verb != "note" and action.target not in done:
            if (there := readable(theirs.aimed_on(action))) and _alike(there, page.frame):
                here = (text for spot in page.spots for text in (spot.element.drawn, spot.element.label))
                if not any(contains(text, names[0]) for text in here):
                    return action.target
    return ""
