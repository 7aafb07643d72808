"""Letting a rerun see the screens that the first run saw.

A message such as "Added to cart" goes away while the model thinks. A rerun does not think, so it would find the message
still there, take each screen for a new one, and ask again. So what went away by itself is remembered, and waited for.
"""

import time

from ...store.memory import key_of
from ...store.records import Observation
from ..actions.observer import Observer
from ..screens.pages import readable
from .answers import Memory

GLANCE = 0.3  # seconds since the last look, after which the screen may have changed


def _texts(seen: Observation) -> set[str]:
    frame = readable(seen)
    return {element.text for element in frame.shown if element.role != "field"} - {""} if frame else set()


def catch_up(observer: Observer, memory: Memory, moment: object, since: Observation) -> None:
    """`moment` is the same in every run of the case. `since` is the screen that the last action left."""
    key = key_of("faded", moment)
    known = set(memory.get(key) or ())
    deadline = time.monotonic() + observer.timing.deadline
    if observer.age > GLANCE:
        observer.settle(change=False, brief=True)
    while known & _texts(observer.current) and observer.wait_for_change(lambda: time.monotonic() > deadline):
        pass
    if (faded := _texts(since) - _texts(observer.current)) != known and (faded or known & _texts(observer.current)):
        memory.put(key, "faded", dict.fromkeys(sorted(faded), True))
