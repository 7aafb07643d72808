"""Comparing two sides: what the step changed or named, lined up."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rapidfuzz.distance import Indel

from ....store.records import Evidence
from ...config.packs import Pack
from ...screens.align import Alignment
from ...screens.elements import Element
from ...screens.frames import Frame
from ...screens.items import Item, items_of
from ...screens.layout import row_of
from ...screens.pages import MOST_TOAST_TEXTS, Page, alone, page_of, readable
from ...screens.search import out_of_sight
from ...screens.text import contains
from .contrast import disagreements
from .disagreement import Disagreement

Signature = tuple[str, str, bool, bool, tuple[bool, ...]]


def _signature(item: Item) -> Signature:
    return item.kind, item.key, item.usable, item.selected, item.checked


@dataclass(eq=False)
class View:
    """One side of a comparison. Without a `before`, all that it shows is compared."""

    side: str
    page: Page
    mask: Callable[[str], str]
    pack: Pack
    before: Frame | None = None
    aimed_at: Frame | None = None  # the screen that its last action began on
    named: Sequence[str] = ()  # texts that the step quotes
    tapped: Sequence[str] = ()  # the names of what it acted on
    previous: Evidence | None = None  # of the step before
    proof: set[Element] = field(default_factory=set)  # elements that its expectation was decided on

    def _items(self, page: Page, *, out_of_view: bool = False) -> list[Item]:
        items = items_of(page, self.mask, out_of_view=out_of_view)
        if self.pack.ignore:
            items = [item for item in items if not self.pack.ignores(item.element, item.spots[0].frame.screen)]
        return items

    @cached_property
    def items(self) -> list[Item]:
        return self._items(self.page)

    @cached_property
    def known(self) -> list[Item]:
        """With what the tree has out of view."""
        whole = len(self.page.reachable) == len(self.page.spots) and not self.page.passing
        return self.items if whole else self._items(self.page, out_of_view=True)

    @cached_property
    def unswept(self) -> "View":
        """As it stood when the step ended. Rows that only scrolling brought into the tree are not the step's doing."""
        return replace(self, page=Page([self.page.frame], passing=self.page.passing)) if self.page.swept else self

    @cached_property
    def change(self) -> tuple[list[Item], list[Item]]:
        """What the step took away, and what it brought or moved."""
        if self.before is None:
            return [], self.known
        if self.before.screen is self.page.frame.screen:
            return [], []
        earlier = self._items(alone(self.before), out_of_view=True)
        numbers: dict[Signature, int] = {}
        old, new = ([numbers.setdefault(_signature(i), len(numbers)) for i in items] for items in (earlier, self.known))
        blocks = [block for block in Indel.opcodes(old, new) if block.tag != "equal"]
        gone = [item for block in blocks for item in earlier[block.src_start : block.src_end]]
        return gone, [item for block in blocks for item in self.known[block.dest_start : block.dest_end]]

    @cached_property
    def changed_elements(self) -> set[Element]:
        brought = set(map(_signature, self.change[1]))
        if self.before and self.before.keyboard:  # what the keyboard hid is seen afresh
            earlier = self._items(alone(self.before), out_of_view=True)
            brought |= {_signature(item) for item in earlier if self.before.place(item.element) == "keyboard"}
        return {item.element for item in self.items if item.passing or _signature(item) in brought}

    @property
    def unmoved(self) -> bool:
        """Whether the step, or its last action, changed nothing."""
        if self.aimed_at and replace(self, before=self.aimed_at, aimed_at=None).unmoved:
            return True
        return self.before is not None and not any(self.unswept.change) and not self.page.passing

    @cached_property
    def in_place(self) -> bool:
        """Whether the step changed part of a screen, rather than opening another."""
        if self.aimed_at and len(self.tapped) == 1 and replace(self, before=self.aimed_at, aimed_at=None).in_place:
            return True  # it only scrolled to its target first
        return self.before is not None and len(self.unswept.change[1]) <= len(self.unswept.known) / 2

    @cached_property
    def messages(self) -> set[str]:
        """The texts that came and went in the step before."""
        if self.previous is None or not readable(self.previous.after):
            return set()
        return {spot.element.text for spot in page_of(self.previous).passing}

    def names(self, item: Item) -> bool:
        if any(spot.element in self.proof for spot in (*item.spots, *item.toggles)):
            return True
        return any(contains(item.name, text) or contains(item.text, text) for text in self.named)

    def moved(self, slider: Item) -> bool | None:
        """None where its value is not known both before the step and after it."""
        element = slider.element
        sliders = self.before.screen.having("slider") if self.before else []
        earlier = [other.text for other in sliders if other.bounds == element.bounds and other.text]
        return earlier[0] != element.text if earlier and element.text else None

    def runs_past_the_fold(self) -> bool:
        """Whether what the step changed may go on where nobody has looked."""
        if not self.page.can_sweep:
            return False
        frame = self.page.frame
        for scroller in frame.screen.scrollers:
            inside = [e for e in frame.shown if scroller.first <= e.first < scroller.last]
            if "d" in scroller.scrolls and inside and not self.changed_elements.isdisjoint(inside[-3:]):
                if inside[-1].box.bottom > scroller.box.bottom - scroller.box.height / 5:  # blank space is no fold
                    return True
        return any(item.element.place == "fold" for item in self.change[1])


class Comparison:
    def __init__(self, left: View, right: View):
        self.views = left, right
        self.reported: list[Disagreement] = []  # one for each difference of the check

    @cached_property
    def alignment(self) -> Alignment:
        return Alignment(self.views[0].items, self.views[1].items)

    @cached_property
    def everything(self) -> list[Disagreement]:
        """In scope or not."""
        left, right = ([(_signature(i), i.element.hint, i.element.column) for i in view.items] for view in self.views)
        if left == right:
            return []
        pages = self.views[0].page, self.views[1].page
        return disagreements(self.alignment, pages) + self._relabelled() + self._stuck_sliders()

    def _stuck_sliders(self) -> list[Disagreement]:
        """Each platform has its own scale, so all that can be told is that a slider moved on one of them only."""
        found = []
        for a, b in self.alignment.pairs:
            if a.element.role == b.element.role == "slider" and a.platform != b.platform:
                sides = list(zip((a, b), self.views, strict=True))
                moved = [view.moved(item) for item, view in sides]
                if set(moved) == {True, False} and any(self._named(item, view) for item, view in sides):
                    states = ("moved", "not moved") if moved[0] else ("not moved", "moved")
                    found.append(Disagreement("state", ([a], [b]), states))
        return found

    def _relabelled(self) -> list[Disagreement]:
        """An icon that changed its name on one side, while nothing at all happened on the other."""
        for way in (1, -1):
            moved, still = self.views[::way]
            gone, brought = ([item for item in part if item.kind == "icon" and item.key] for part in moved.change)
            stuck = [item for item in still.items if gone and (item.kind, item.key) == ("icon", gone[0].key)]
            now = [item for item in moved.items if brought and item.element is brought[0].element]
            if still.unmoved and stuck and now:
                left, right = (now[0], stuck[0])[::way]
                return [Disagreement("wording", ([left], [right]), (left.text, right.text))]
        return []

    @cached_property
    def found(self) -> list[Disagreement]:
        """The disagreements on what the step changed or named."""
        return [disagreement for disagreement in self.everything if self._in_scope(disagreement)]

    def left_over(self, disagreement: Disagreement) -> bool:
        """Whether it may be only an earlier step's message, which has timed out on one side so far."""
        items = disagreement.everything
        if disagreement.sort != "one_sided" or len(items) > MOST_TOAST_TEXTS or any(row_of(i.element) for i in items):
            return False
        return all(
            view.before and {i.text for i in items} <= {e.text for e in view.before.shown} for view in self.views
        )

    def under_a_message(self, disagreement: Disagreement) -> bool:
        """Whether the side that lacks it may only have it covered, by a toast that has yet to go."""
        if disagreement.sort != "one_sided":
            return False
        lacking = self.views[1 - disagreement.side]
        return bool(out_of_sight(lacking.page, disagreement.everything[0].text))

    def _in_scope(self, disagreement: Disagreement) -> bool:
        if disagreement.sort == "one_sided" and self._is_an_old_toast(disagreement):
            return False
        for side, items in enumerate(disagreement.items):
            view, other = self.views[side], self.views[1 - side]
            removed = {(item.kind, item.key) for item in other.change[0]}
            for item in items:
                changed = any(spot.element in view.changed_elements for spot in item.spots)
                if changed or (item.kind, item.key) in removed or self._named(item, view):
                    return True
                if disagreement.sort == "one_sided" and (side, item.element.text) in self._agreed_before:
                    return True
        return False

    def _named(self, item: Item, view: View) -> bool:
        """Whether the step names it, or the text that it stands with."""
        if view.names(item):
            return True
        head = None if item in self._heads else self.alignment.head_of(item)
        return head is not None and view.names(head)

    @cached_property
    def _agreed_before(self) -> set[tuple[int, str]]:
        """Each side's texts that had their equal before the step, however the other side split them into nodes."""
        if not all(view.before for view in self.views):
            return set()
        earlier = Comparison(*(replace(view, page=alone(view.before)) for view in self.views if view.before))
        differing = {item for found in earlier.everything for item in found.everything}
        texts: dict[bool, set[tuple[int, str]]] = {True: set(), False: set()}
        for side, items in enumerate((earlier.alignment.left, earlier.alignment.right)):
            for item in items:
                agreed = item.kind == "text" and item in earlier.alignment.partner and item not in differing
                texts[agreed] |= {(side, spot.element.text) for spot in item.spots}
        return texts[True] - texts[False]

    def _is_an_old_toast(self, lone: Disagreement) -> bool:
        """Whether it is the last step's message, which lasts longer on this side."""
        view, other = self.views[lone.side], self.views[1 - lone.side]
        toasts = (e.text for each in self.views if each.before for e in each.before.screen.having("toast"))
        if self.left_over(lone) and lone.everything[0].text in toasts:
            return True
        texts = {item.text for item in lone.items[lone.side]}
        return view.before is not None and texts <= {e.text for e in view.before.shown} and texts <= other.messages

    @cached_property
    def _heads(self) -> set[Item]:
        return set(self.alignment.heads.values())

    @property
    def wants_sweep(self) -> tuple[str, ...]:
        """The sides to scroll through before the verdict can stand."""
        sweepable = tuple(view.side for view in self.views if view.page.can_sweep)
        return sweepable if sweepable and (self.found or self.goes_on) else ()

    @property
    def goes_on(self) -> bool:
        """Whether what the step changed may go on beyond what either side has shown."""
        lone = [item for view in self.views for item in view.items if item not in self.alignment.partner]
        changed = self.views[0].changed_elements | self.views[1].changed_elements
        unsure = any(item.element in changed and item.kind != "icon" and item.element.zone == "app" for item in lone)
        return unsure or any(view.runs_past_the_fold() for view in self.views)

    @property
    def in_place(self) -> bool:
        return all(view.in_place for view in self.views)

    @cached_property
    def gaps(self) -> dict[Item, int]:
        return self.alignment.gaps()

    def about(self, elements: Iterable[Element], among: Sequence[Disagreement]) -> Disagreement | None:
        """The disagreement that any of these elements takes part in."""
        wanted = {view.page.first_sight(element) for element in elements for view in self.views}
        for disagreement in among:
            for item in disagreement.everything:
                if any(
                    spot.element in wanted or spot.element.parent in wanted for spot in (*item.spots, *item.toggles)
                ):
                    return disagreement
        return None
