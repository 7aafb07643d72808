"""All that a walk has learnt: the screens, the moves between them, and what is still to be tried. It touches no device.

A *place* is a screen, whatever its data. A *view* is one state of it, and routes are found between views, since a
finding may need that very product, or a cart with something in it.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from ....store.records import Observation
from ...screens.text import shape
from .moves import BACK, SCROLL, Move, Offer
from .outlines import Outline

Route = tuple[Move, ...]
Node = TypeVar("Node", bound=Hashable)
FEW = 3  # rows of one list that may lead to one screen, and scrolls of one screen
MOST_ROWS = 25  # of one list, however many screens they lead to


@dataclass(eq=False)
class Place:
    number: int
    outline: Outline
    seen: dict[str, Observation]  # by side, as it was first seen
    way_in: "tuple[Place, Move] | None"
    only: dict[str, list[str]]
    moves: "dict[Move, View]" = field(default_factory=dict)  # each with the view that first offered it
    leads: "dict[Move, Place]" = field(default_factory=dict)
    untouched: dict[str, str] = field(default_factory=dict)
    findings: set[str] = field(default_factory=set)
    pictured: dict[str, Observation] | None = None  # as it showed its first finding


@dataclass(frozen=True)
class View:
    place: Place
    texts: frozenset[str]
    acts: Route  # what has been done since the clean start that may have changed other screens


class Atlas:
    def __init__(self) -> None:
        self.places: list[Place] = []
        self.home: View | None = None
        self._offered: dict[View, list[Move]] = {}
        self._edges: dict[Hashable, View] = {}
        self._tried: set[Hashable] = set()
        self._ends: dict[tuple[Place, str], list[Place | None]] = defaultdict(list)  # where each family has led
        self._shortcuts: dict[str, Place] = {}  # where the moves lead that do so from everywhere
        self._gathered: set[Move] = set()
        self._idle: set[tuple[Place, Move]] = set()  # made since the last new move: to make one again is to circle

    def arrive(self, offer: Offer, seen: dict[str, Observation], origin: tuple[View, Move] | None = None) -> View:
        """Take in the screen that a move led to, or that a trip starts on."""
        screen = next(iter(offer.frames.values())).screen
        way_in = origin and (origin[0].place, origin[1])
        outline = Outline.of(screen)
        if (place := self.recognise(outline, way_in)) is None:
            self.places.append(place := Place(len(self.places), outline, seen, way_in, offer.only))
        acts = (*origin[0].acts, *(move for move in origin[1:] if move.acts)) if origin else ()
        texts = frozenset(shape(e.name) for e in screen.content if e.place == "shown" and e.zone != "system")
        view = View(place, texts, acts)
        if origin is None:
            view = self.home = self.home if self.home and self.home.place is place else view
        self._offered[view] = offer.moves
        place.untouched |= offer.untouched
        for move in offer.moves:
            place.moves.setdefault(move, view)
        if origin:
            self._link(*origin, view)
        return view

    def recognise(self, outline: Outline, way_in: tuple[Place, Move] | None = None) -> Place | None:
        siblings = self._ends[way_in[0], way_in[1].family] if way_in and way_in[1].is_data else []
        scores = {place: outline.likeness(place.outline, siblings=place in siblings) for place in self.places}
        if way_in and (way_in[1].key == SCROLL or (not way_in[1].everywhere and outline.unfolds(way_in[0].outline))):
            return way_in[0]
        return max((place for place in scores if scores[place]), key=scores.__getitem__, default=None)

    def _link(self, start: View, move: Move, end: View) -> None:
        self.spend(start.place, move, end.place)
        if move.key == BACK:  # where it leads depends on the way that was taken
            return
        self._edges[_edge(start, move)] = end
        start.place.leads[move] = end.place
        if move.everywhere:
            self._shortcuts[move.everywhere] = end.place
        if move.acts and end.place is start.place and move.turn == 1 and move not in self._gathered:
            self._gathered.add(move)  # a tab, such as the cart, may now have more to show
            self._tried -= {tab.everywhere for tab in start.place.moves if tab.turn == 0}
            start.place.moves |= {tab: end for tab in self._offered[end] if tab.turn == 0}

    def spend(self, place: Place, move: Move, end: Place | None = None) -> None:
        """Count a move as tried. One with no `end` is never used to get anywhere."""
        if move.key in (SCROLL, BACK) or _name(place, move) not in self._tried:
            self._ends[place, move.family].append(end)
        self._tried.add(_name(place, move))
        if end is None:
            place.leads.pop(move, None)
            self._shortcuts.pop(move.everywhere, None)

    def is_new(self, place: Place, move: Move) -> bool:
        ends = self._ends[place, move.family]
        if move.key == SCROLL:
            return len(ends) < FEW and None not in ends
        # Filters, sorts and a table of contents stay on their screen. Rows of data all lead to another.
        alike = max(Counter(ends).values(), default=0) if move.is_data else ends.count(place)
        enough = len(ends) >= MOST_ROWS or alike >= FEW
        return _name(place, move) not in self._tried and (move.turn == 0 or not enough)

    def next_move(self, views: Sequence[View], route: Route, passed: set[Place]) -> Move | None:
        """A new move here, or the first on the way to one. `passed` gathers the places that had none to give."""
        view = views[-1]
        before, last = (self._offered[views[-2]], [route[-1].name]) if route else ([], [])
        if new := [move for move in self._offered[view] if self.is_new(view.place, move)]:
            # What a tap brought up comes first, and the same tap, which may put it away again, last.
            self._idle.clear()
            return min(new, key=lambda move: (move.name in last, move.turn, move in before))
        passed.add(view.place)

        def onward(place: Place) -> Iterator[tuple[Move, Place]]:
            for move in self._offered[view] if place is view.place else place.moves:
                end = self._shortcuts.get(move.everywhere) or place.leads.get(move)
                if end and not move.acts and (place, move) not in self._idle:
                    yield move, end

        routes = _routes(view.place, onward).items()
        first = next((way[0] for place, way in routes if place not in passed and self.waiting(place)), None)
        self._idle |= {(view.place, first)} if first else set()
        return first

    def may_go_back(self, place: Place) -> bool:
        return None not in self._ends[place, BACK]

    def waiting(self, place: Place) -> list[Move]:
        return [move for move in place.moves if self.is_new(place, move)]

    def routes(self) -> dict[View, Route]:
        """The shortest known from a clean start, shortest first."""

        def onward(view: View) -> Iterator[tuple[Move, View]]:
            return ((move, end) for move in self._offered[view] if (end := self._edges.get(_edge(view, move))))

        return _routes(self.home, onward) if self.home else {}

    def ways_to(self, view: View, move: Move) -> list[Route]:
        """Routes that end with the move: from any view of its screen, after the same acts, and from that very view."""
        routes = {v: route for v, route in self.routes().items() if move in self._offered[v]}
        alike = [v for v in routes if v.place is view.place or move.everywhere]
        starts = [*alike[:1], *[v for v in alike if v.acts == view.acts][:1], *(v for v in alike if v == view)]
        return [(*routes[start], move) for start in starts]

    def next_errand(self) -> tuple[Place, Route] | None:
        """The nearest move that is still to be tried, as the end of its route."""
        for view, route in self.routes().items():
            if move := next((move for move in self._offered[view] if self.is_new(view.place, move)), None):
                return view.place, (*route, move)
        return None


def without_detours(route: Route, views: Sequence[View]) -> Route:
    """Keeps what was done on each screen, such as choosing a quantity. `views` has the one before each move."""
    kept: list[Move] = []
    at = 0
    while at < len(route):
        here = views[at]
        away = next((n for n in range(at, len(route)) if views[n].place is not here.place), len(route))
        returns = (n for n in range(away, len(route)) if (views[n].place, views[n].acts) == (here.place, here.acts))
        at = max(returns, default=at)
        if route[at].everywhere and kept and kept[-1].everywhere:
            kept.pop()
        kept.append(route[at])
        at += 1
    return tuple(kept)


def _name(place: Place, move: Move) -> Hashable:
    return move.everywhere or (place, move)


def _edge(view: View, move: Move) -> Hashable:
    return (view.acts, move.everywhere) if move.everywhere else (view, move)


def _routes(start: Node, onward: Callable[[Node], Iterable[tuple[Move, Node]]]) -> dict[Node, Route]:
    routes: dict[Node, Route] = {start: ()}
    queue = deque([start])
    while queue:
        for move, end in onward(here := queue.popleft()):
            if end not in routes:
                routes[end] = (*routes[here], move)
                queue.append(end)
    return routes
