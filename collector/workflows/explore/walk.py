"""A whole exploration: trips until nothing is left or the budget is spent, and a replay of each finding."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ....store.database import Store
from ....store.errors import InputError
from ....store.history import REPLAY
from ....store.records import Case, Step
from ...actions.executor import CONDITIONS
from ...cases import phrases
from ...cases.advice import about_an_action
from ...cases.grammar import placeholders_in
from ...cases.plan import PlannedCase, PlannedStep
from ...config import commands
from ...config.settings import Config
from ...judges.conduct.alone import broken, doubt
from ...results.findings import OUTAGES
from ...results.recording import Listener, Recorder
from ...runner.threads import together
from ...screens.text import shorten
from ..run import Options, Suite
from .atlas import Atlas, Place, Route, View, without_detours
from .charting import chart, latest_map, mark_reached, names_of
from .drafts import write_drafts
from .moves import BACK, SCROLL, Move
from .trips import Trip, afters

LONGEST_TRIP = 40  # moves, after which a trip's evidence is stored and let go
FIRST_WALK = 1000  # its position in the run. Replays come before it, so that a finding is told by its shortest path
CONDITION_FORMS = ("{}", "Switch to {}", "Go {}", "Rotate to {}", "Set the device {}")


@dataclass
class Budget:
    steps: int = 200
    minutes: float = 10


def condition_step(condition: str) -> str:
    """The phrase for what `--under` says."""
    sizes = [word for word in ("small", "large", "largest") if {word, "text"} <= set(condition.lower().split())]
    for text in (*(f"Set the device text size to {s}" for s in sizes), *(f.format(condition) for f in CONDITION_FORMS)):
        if (said := phrases.parse(text)) and all(command.verb in (*CONDITIONS, "rotate") for command in said):
            return text
    raise InputError(f'--under: “{condition}” is not a condition. Try "dark mode", "largest text" or "landscape".')


class Exploration(Suite):
    def __init__(self, config: Config, store: Store, options: Options, budget: Budget, under: Sequence[str] = ()):
        opening = [PlannedStep(text) for text in (*config.explore.start, *map(condition_step, under))]
        options = replace(options, labels=options.labels | ({"under": ", ".join(under)} if under else {}))
        case = PlannedCase("explore", "Explore", opening)
        super().__init__(config.model_copy(update={"model": None}), [case] if opening else [], store, options)
        self._opening = self.cases[0] if opening else case
        self._check_input()
        if len(config.sides) == 1:
            self.context.oracles = [*self.context.oracles, broken]
        self.atlas, self.budget, self.taken = Atlas(), budget, 0
        self.written: list[str] = []  # what became of each drafted case
        self._deadline = 0.0
        self._proofs: dict[str, Route] = {}  # by finding, the route on which it repeated
        self._unrepeated: set[str] = set()
        self._recorded: set[str] = set()

    def _check_input(self) -> None:
        config = self.config
        if recording := next((name for name, side in config.sides.items() if side.truth), None):
            raise InputError(f"{config.path}: {recording} is a recording, which cannot be explored. Use a live side.")
        for text in config.explore.start:
            if any(phrases.parse(text, side.flows) is None for side in self.teams[0]):
                raise InputError(
                    f"{config.path}: under [explore] start, “{text}” needs rewording. {about_an_action(text)}"
                )
        for name, value in self.pack.values.items():
            if set(placeholders_in(self.secrets.redact(value))) - {"unique", "today"} or '"' in value:
                raise InputError(f"In the pack, the value for “{name}” has to be plain text, with no secret or quotes.")

    def explore(self, listener: Listener | None = None, drafts: Path | None = None) -> int:
        run = replace(self._run(), kind="explore", notes=list(self.options.notes))
        self._check_sides()
        with Recorder(
            self.store,
            run,
            [_walk(1)],
        ) as recorder:
            earlier = latest_map(self.store, run.app, like=recorder.run_id)
            try:
                self._start(recorder)
                self._deadline = time.monotonic() + 60 * self.budget.minutes
                self._walk(recorder, listener)
                for keys in earlier[1]["proofs"] if earlier else ():  # only its own path can show that one is fixed
                    if _key(route := tuple(map(Move, keys))) not in self._recorded and self.atlas.home:
                        self._retrace(recorder, route)
                if drafts:
                    self.written = write_drafts(drafts, self.atlas, self._trip)
            finally:
                commands.end_all()
                together(lambda side: side.close(), self.teams[0])
                proofs = sorted({tuple(move.key for move in route) for route in self._proofs.values()})
                found = {"map": chart(self.atlas) | {"proofs": proofs}, "unrepeated": sorted(self._unrepeated)}
                self.store.update("runs", recorder.run_id, settings=run.settings | found)
            for note in (self._summary(), *(note for side in self.teams[0] for note in side.notes)):
                recorder.note(note)
        mark_reached(self.store, run.app)
        return recorder.run_id

    @property
    def warning(self) -> str:
        """To be said before it begins."""
        explore = self.config.explore
        sides = " and ".join(side.url or f"{side.app} on {name}" for name, side in self.config.sides.items())
        more = ", submit forms, flip switches and answer dialogs" if explore.submit else ""
        allowed = f", but for: {', '.join(explore.allow)}" if explore.allow else ""
        return (
            f"twinrun will act on {sides}, and on any backend behind it.\n"
            f"It will tap tabs, links, rows and buttons{more}.\n"
            f"It leaves alone what may delete, pay, book, send, post, sign out or reset{allowed}. Ctrl-C stops it."
        )

    @property
    def facts(self) -> dict[str, object]:
        """What `--json` adds."""
        names = names_of(self.atlas.places)
        untouched = [
            {"screen": name, "control": control, "why": why}
            for place, name in names.items()
            for control, why in place.untouched.items()
        ]
        return {"screens": len(names), "untouched": untouched}

    def _summary(self) -> str:
        places = self.atlas.places
        waiting = any(map(self.atlas.waiting, places))
        end = "It stopped with controls still to try" if waiting else "Nothing was left to try"
        end = end if places else "The walk could not begin"
        alone = sum(len(place.untouched) for place in places)
        return (
            f"Screens found: {len(places)}, in {self.taken} steps. {end}. Controls left untouched: {alone}, on the map."
        )

    @property
    def _spent(self) -> bool:
        return self.taken >= self.budget.steps or time.monotonic() > self._deadline

    def _trip(self) -> Trip:
        trip = Trip(self, self._opening)
        for side in (side for side in trip.sides if not side.is_open and side.name not in self._unready):
            side.recover()
        return trip

    def _walk(self, recorder: Recorder, listener: Listener | None) -> None:
        errand: tuple[Place, Route] | None = None
        number = 1
        while True:
            trip, case = self._trip(), _walk(number)
            if listener:
                trip.tell = partial(listener, case)
            views: list[View] = []
            trip.go(partial(self._guide, route=errand[1] if errand else (), views=views))
            if errand and self.atlas.is_new(errand[0], errand[1][-1]) and not self._spent:
                self._give_up(errand[0], errand[1][-1], "The walk could not get back to it")
            self._confirm(recorder, trip, views)
            if trip.has_steps:
                self._keep(recorder, case, trip)
                number += 1
            down = any(check.reason in OUTAGES for step in trip.steps[-1:] for check in step.checks) and not trip.taken
            if self._spent or not views or down or not (errand := self.atlas.next_errand()):
                break
        if number == 1:
            self._keep(recorder, _walk(1), self._trip().follow(()))

    def _guide(self, trip: Trip, route: Route, views: list[View]) -> Iterator[Move]:
        """Follows the route, and then goes wherever there is something new. `views` gets one for each screen."""
        assert trip.offer
        views.append(self.atlas.arrive(trip.offer, trip.shown))
        ahead, passed = list(route), set[Place]()
        while not self._spent and (ahead or len(trip.taken) < len(route) + LONGEST_TRIP):
            here, before = views[-1], len(trip.taken)
            if ahead and ahead[0] not in trip.offer.moves:
                ahead = []
            if (move := ahead.pop(0) if ahead else self.choose(trip, views, passed)) is None:
                return
            yield move
            self.taken += len(trip.taken) - before
            if trip.mishap:
                self._give_up(here.place, move, trip.mishap)
                ahead = []
            elif trip.offer:
                views.append(self.atlas.arrive(trip.offer, trip.shown, (here, move)))
            else:
                self.atlas.spend(here.place, move)
            if trip.offer is None:
                return

    def choose(self, trip: Trip, views: list[View], passed: set[Place]) -> Move | None:
        """Back is for a screen with no other way on, when an earlier one of this trip has more to try."""
        move, back = self.atlas.next_move(views, trip.route, passed), Move(BACK, BACK, BACK)
        worth_it = any(view.place not in passed and self.atlas.waiting(view.place) for view in views[-4:])
        stuck = trip.route[-1:] == (back,) and views[-1].place is views[-2].place
        return move or (back if worth_it and not stuck and self.atlas.may_go_back(views[-1].place) else None)

    def _give_up(self, place: Place, move: Move, reason: str) -> None:
        self.atlas.spend(place, move)
        if move.key not in (BACK, SCROLL):
            place.untouched[move.name] = reason

    def _confirm(self, recorder: Recorder, trip: Trip, views: list[View]) -> None:
        """Replay each new finding from a clean start: by the shortest routes first, and last as it was walked."""
        moves = {id(step): number for number, (_, _, step) in enumerate(trip.taken, 1)}
        for step in trip.steps:
            number = moves.get(id(step), 0)
            found = {d.finding for d in step.differences if d.finding and d.kind != "blocked"}
            if views:
                place = views[min(number, len(views) - 1)].place
                if found and not place.findings and number < len(views):
                    place.pictured = afters(step)
                place.findings |= found
            walked = trip.route[:number]
            ways = self.atlas.ways_to(views[number - 1], walked[-1]) if number else []
            for route in dict.fromkeys([*ways, without_detours(walked, views), walked]):
                if wanted := found - self._proofs.keys() - self._unrepeated:
                    self._replay_for(recorder, trip, route, wanted)
            self._unrepeated |= found - self._proofs.keys()

    def _replay_for(self, recorder: Recorder, trip: Trip, route: Route, wanted: set[str]) -> None:
        again = self._trip().follow(route)
        if not again.has_steps or not wanted & again.findings:
            return
        wanted = wanted | (self._unrepeated & again.shares(trip))  # it has happened again after all
        self._unrepeated -= wanted
        # What the walk did not show, or showed with other values, has been seen only once.
        if unsure := again.findings - again.shares(trip) - self._proofs.keys() - self._unrepeated:
            self._unrepeated |= unsure - again.shares(self._trip().follow(route))
        self._proofs |= dict.fromkeys((wanted & again.findings | unsure) - self._unrepeated, again.route)
        self._keep(recorder, _replay(again.route), again)

    def _retrace(self, recorder: Recorder, route: Route) -> None:
        again = self._trip().follow(route)
        if again.route == route:
            self._proofs = dict.fromkeys(again.findings, route) | self._proofs
            self._keep(recorder, _replay(route), again)

    def _keep(self, recorder: Recorder, case: Case, trip: Trip) -> None:
        if case.key in self._recorded:
            case = replace(case, key=f"{case.key}-{len(self._recorded)}")
        self._recorded.add(case.key)
        steps: list[Step] = [*self._setup_steps, *trip.steps]
        self._setup_steps = []
        for step in steps:
            doubt(step, self._unrepeated)
        recorder.plan(case := replace(case, steps=sum(step.phase == "step" for step in steps)))
        recorder.record(case, steps)


def _walk(number: int) -> Case:
    return Case(f"walk-{number}", f"Walk {number}", position=FIRST_WALK + number)


def _key(route: Route) -> str:
    return REPLAY + hashlib.sha256(repr([move.key for move in route]).encode(errors="replace")).hexdigest()[:10]


def _replay(route: Route) -> Case:
    way = " › ".join(shorten(move.name or move.key, 30) for move in route[-4:]) or "the opening screen"
    return Case(_key(route), f"Replay: {way}", position=len(route))
