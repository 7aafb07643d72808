"""Knowing a screen by its structure and not its data, so that a feed or a calendar is one screen."""

from collections.abc import Hashable, Set
from dataclasses import dataclass
from functools import lru_cache

from ...screens.blocks import structure_of
from ...screens.elements import Element, Screen
from ...screens.layout import control_of, row_of
from ...screens.text import words

MOST_TITLES = 4
SAME_BUILD = 0.6  # the share of their sorts of element that two views of one screen have in common
SAME_WORDS = 0.6  # and of their fixed words, where their titles differ
FEWEST_WORDS = 3  # fixed texts, for them to say anything


@lru_cache(maxsize=8)
def is_veiled(screen: Screen) -> bool:
    """Whether most of it is out of reach, as behind a backdrop that is too faint to be taken for a dialog's."""
    texts = [element for element in screen.content if element.place == "shown" and element.text]
    return sum(element.obstructed for element in texts) > len(texts) / 2


def in_a_dialog(element: Element, screen: Screen) -> bool:
    is_over_a_veil = is_veiled(screen) and element.place == "shown" and not element.obstructed
    return is_over_a_veil or structure_of(screen).in_dialog(element)


def foreground(screen: Screen) -> list[Element]:
    """The app's own content, without what lies behind a dialog."""
    content = [e for e in screen.content if e.place not in ("hidden", "dialog") and e.zone != "system"]
    return [element for element in content if in_a_dialog(element, screen)] if is_veiled(screen) else content


def _shared(a: Set[Hashable], b: Set[Hashable]) -> float:
    return len(a & b) / len(a | b) if a or b else 1


@dataclass(frozen=True)
class Outline:
    titles: tuple[str, ...]
    sorts: frozenset[Hashable]  # of the elements between its bars, each once however often it is repeated
    labels: frozenset[str]  # the words that are in no list and no bar
    is_dialog: bool

    @classmethod
    def of(cls, screen: Screen) -> "Outline":
        structure = structure_of(screen)

        def is_listed(element: Element) -> bool:
            block = structure.block(element)
            return bool(row_of(element) or (block and structure.is_repeated(block) and control_of(element).tappable))

        content = [e for e in foreground(screen) if not any(h.role in ("toast", "keyboard") for h in e.lineage())]
        body = [element for element in content if not structure.in_bar(element)]
        titles = [element for element in structure.titles() if element in content and not is_listed(element)]
        marked = [e for e in titles if structure.in_bar(e) or any(holder.heading for holder in e.lineage()[:3])]
        return cls(
            tuple(element.text for element in marked[:MOST_TITLES] or titles[:1]),
            frozenset((element.role, element.kind, element.style, is_listed(element)) for element in body),
            frozenset(words(element.name) for element in body if not is_listed(element)) - {""},
            any(in_a_dialog(element, screen) for element in body),
        )

    def unfolds(self, other: "Outline") -> bool:
        """Whether it is all of the other and more, as when a section or a menu has opened in place."""
        is_whole = self.sorts >= other.sorts and self.labels >= other.labels and len(other.sorts) > 1
        return is_whole and (self.titles, self.is_dialog) == (other.titles, other.is_dialog)

    def likeness(self, other: "Outline", *, siblings: bool = False) -> float:
        """0 for another screen. `siblings` were opened from rows of one list, so they may have no words in common."""
        build, wording = _shared(self.sorts, other.sorts), _shared(self.labels, other.labels)
        if self.is_dialog != other.is_dialog or build < SAME_BUILD:
            return 0
        one_title = bool(self.titles) and [*map(words, self.titles)] == [*map(words, other.titles)]
        one_wording = wording >= SAME_WORDS and len(self.labels & other.labels) >= FEWEST_WORDS
        untitled = not self.titles and not other.titles and wording >= SAME_WORDS
        return build + wording + (1 if one_title else 0) if one_title or one_wording or untitled or siblings else 0
