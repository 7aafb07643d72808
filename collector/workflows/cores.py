"""Spreading calls of one function over several processes, since Python's threads share a core."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from ...store.secrecy.texts import SECRETS, Known

R = TypeVar("R")

_work: Callable[..., Any]  # in a worker


@contextmanager
def spread(work: Callable[..., R], processes: int) -> Iterator[Callable[..., Callable[[], R]]]:
    """Gives a function that takes the arguments of `work`, and gives another that waits for its result.

    With more than one process, `work`, its arguments and its results have to be such as can be pickled.
    """
    if processes < 2:
        yield partial(partial, work)
        return
    # A forked process would share the store's connection.
    pool = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), _become_a_worker, (work, SECRETS.known))
    try:
        yield lambda *arguments: pool.submit(_call, *arguments).result
    finally:
        pool.shutdown(cancel_futures=True)


def _become_a_worker(work: Callable[..., Any], secrets: list[Known]) -> None:
    global _work
    _work, SECRETS.known = work, secrets
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the command to answer
    threading.Thread(target=_end_with_the_command, daemon=True).start()


def _end_with_the_command() -> None:
    """Even if it is killed."""
    if command := multiprocessing.parent_process():
        command.join()
        os._exit(1)


def _call(*arguments: object) -> Any:
    return _work(*arguments)
