"""Doing the same thing on every side at once."""

import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future, wait
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def together(work: Callable[[T], R], things: Iterable[T]) -> list[R]:
    """Results in order, once all are done. The threads are daemons, so a hung device cannot hold up Ctrl-C."""

    def run(thing: T, future: Future[R]) -> None:
        try:
            future.set_result(work(thing))
        except BaseException as error:
            future.set_exception(error)

    futures: list[Future[R]] = []
    for thing in things:
        futures.append(Future())
        threading.Thread(target=run, args=(thing, futures[-1]), daemon=True).start()
    while wait(futures, timeout=0.2).not_done:  # a signal that lands on another thread would not wake an endless wait
        pass
    return [future.result() for future in futures]
