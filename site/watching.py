"""Waiting for files to change. `watch` and `site --watch` share this.

Events only say when to look. What changed is found by comparing the files with how they last stood, so an
editor's temporary files, a save by renaming, and our own reading of the files all come out right.
"""

import os
import threading
import time
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver

QUIET = 0.25  # seconds without an event that end a burst of changes
UNWATCHED = ("node_modules", "__pycache__")


def watch(
    paths: Iterable[Path],
    on_change: Callable[[set[Path]], object],
    *,
    at_start: bool = False,
    longest: float = 2.0,
    ignore: Iterable[Path] = (),
    stop: threading.Event | None = None,
) -> None:
    """Call `on_change` with the changed files, as absolute paths, until interrupted or until `stop` is set.

    A path is a file or a folder, and need not exist yet. A write to an SQLite file's log is a change to that file.
    Changes made while `on_change` runs give one more call. `at_start` adds a first call, with no paths, once
    nothing can be missed. A burst that does not end is reported every `longest` seconds.
    """
    targets, stop = {path.resolve() for path in paths}, stop or threading.Event()
    ignored = {Path(f"{path.resolve()}{end}") for path in ignore for end in ("", "-wal", "-shm", "-journal")}
    alarm, observer = _Alarm(targets), Observer()
    observer.start()
    try:
        _aim(observer, alarm, targets)
        known = _standing(targets, ignored)
        if at_start:
            on_change(set())
        while not stop.is_set():
            if not alarm.rung.wait(QUIET):
                continue
            deadline = time.monotonic() + longest
            alarm.rung.clear()
            while alarm.rung.wait(QUIET) and time.monotonic() < deadline:
                alarm.rung.clear()
            _aim(observer, alarm, targets)  # a build may have deleted a folder and made it again
            before, known = known, _standing(targets, ignored)
            if changed := {path for path in before.keys() | known.keys() if before.get(path) != known.get(path)}:
                on_change(changed)
    finally:
        observer.stop()
        observer.join()


class _Alarm(FileSystemEventHandler):
    def __init__(self, targets: Collection[Path]):
        self.rung = threading.Event()
        self._folders = tuple(f"{target}{os.sep}" for target in targets)
        self._names = {str(path) for target in targets for path in (target, _log(target), *target.parents)}

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type in ("opened", "closed_no_write") or (event.is_directory and event.event_type == "modified"):
            return
        for path in map(os.fsdecode, (event.src_path, event.dest_path)):
            if path in self._names or path.startswith(self._folders) or event.event_type == "events_lost":
                self.rung.set()


def _aim(observer: BaseObserver, alarm: _Alarm, targets: Collection[Path]) -> None:
    """A file is watched through its folder, because a save often replaces it."""
    observer.unschedule_all()
    folders = {next((above for above in target.parents if above.is_dir()), target): False for target in targets}
    for folder, recursive in (folders | {target: True for target in targets if target.is_dir()}).items():
        try:
            observer.schedule(alarm, str(folder), recursive=recursive)
        except FileNotFoundError:  # it went just now: look again
            alarm.rung.set()


def _log(path: Path) -> Path:
    return Path(f"{path}-wal")


def _standing(targets: Collection[Path], ignored: Collection[Path]) -> dict[Path, list[tuple[int, ...]]]:
    found: dict[Path, list[tuple[int, ...]]] = {}
    for target in targets:
        for path in _files(target, ignored) if target.is_dir() else (target, _log(target)):
            with suppress(OSError):
                stat, is_log = path.stat(), path == _log(target)
                if stat.st_size or not is_log:  # a reader makes an empty log
                    found.setdefault(target if is_log else path, []).append(
                        (stat.st_mtime_ns, stat.st_size, stat.st_ino)
                    )
    return found


def _files(folder: Path, ignored: Collection[Path]) -> Iterator[Path]:
    for root, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if _counts(name) and Path(root, name) not in ignored]
        yield from (path for name in names if _counts(name) and (path := Path(root, name)) not in ignored)


def _counts(name: str) -> bool:
    """Editors and spreadsheets keep swap, backup and lock files beside the real ones."""
    return not (name.startswith((".", "#", "~$")) or name.endswith(("~", ".tmp", ".swp")) or name in UNWATCHED)
