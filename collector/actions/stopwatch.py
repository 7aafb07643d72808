"""How long the app takes to show the result of an action, as far as looks that themselves take time can tell."""

from collections.abc import Iterable
from typing import NamedTuple

from ...store.records import Took


class Look(NamedTuple):
    began: float
    ended: float
    words: frozenset[object]


class Stopwatch:
    """Times one step, by the slowest of its actions."""

    def __init__(self) -> None:
        self._slowest = Took(0.0, 0.0)
        self._looks: list[Look] = []  # while it runs: the screen as the action found it, then each look since

    def start(self, at: float, words: Iterable[object]) -> None:
        self.stop()
        self._looks = [Look(at, at, frozenset(words))]

    def saw(self, began: float, ended: float, words: Iterable[object]) -> None:
        if self._looks:
            self._looks.append(Look(began, ended, frozenset(words)))

    def stop(self) -> None:
        self._slowest, self._looks = self.took, []

    @property
    def took(self) -> Took:
        """The result came after the last look that lacked it began, and before the first that had it ended.

        The result is what is new on the screen, so a message that lingers costs nothing. Failing that, it is what went.
        """
        if len(self._looks) < 2:
            return self._slowest
        before, *looks = self._looks
        gained, lost = looks[-1].words - before.words, before.words - looks[-1].words
        first = next(n for n, look in enumerate(looks) if (gained <= look.words if gained else not lost & look.words))
        least, most = self._looks[first].began - before.began, looks[first].ended - before.began
        return Took(max(least, self._slowest.least), max(most, self._slowest.most))
