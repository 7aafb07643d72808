"""The one way into the store. Every command that judges records its run through a `Recorder`."""

import json
import subprocess
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from types import TracebackType
from typing import Self

from ...store import writing
from ...store.blobs import Blob
from ...store.database import Store
from ...store.errors import InputError
from ...store.records import Case, Outcome, Run, Step
from ..screens.elements import Screen, Unreadable
from ..screens.pixels.drawing import boxed
from ..screens.pixels.images import edge_cells, preview
from ..screens.readers.source import screen_of
from ..screens.text import shorten
from .findings import group

Listener = Callable[[Case, Step], None]


class Recorder:
    """A context manager: the run is `running` inside it, and `interrupted` if an exception ends it.

    `listener` is told of each step once it is safely in the store. Any thread may record.
    """

    def __init__(self, store: Store, run: Run, cases: Sequence[Case], listener: Listener | None = None):
        if not cases:
            raise InputError("There is nothing to check, and an empty run is never a pass.")
        self.store, self.run, self._listener = store, run, listener
        self.run_id, ids = writing.start_run(store, run, cases)
        self._case_ids = {case.key: id for case, id in zip(cases, ids, strict=True)}
        self._started = time.monotonic()
        self._background = ThreadPoolExecutor(1, "previews")
        self._jobs: dict[Blob, Future[None]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        self._background.shutdown(cancel_futures=error is not None)
        seconds = round(time.monotonic() - self._started, 3)
        if error is not None:
            with suppress(InputError):  # a full disk must not hide the first error
                writing.finish_run(self.store, self.run_id, seconds, interrupted=True)
            return
        for job in self._jobs.values():
            job.result()
        writing.finish_run(self.store, self.run_id, seconds)

    def note(self, text: str) -> None:
        """Tell the report's reader about a limit of this run."""
        if text not in self.run.notes:
            self.run.notes.append(text)
            self.store.update("runs", self.run_id, notes=self.run.notes)

    def plan(self, case: Case) -> None:
        """For a run that learns of its cases, and of their length, as it goes."""
        if case.key in self._case_ids:
            self.store.update("cases", self._case_ids[case.key], steps=case.steps)
        else:
            self._case_ids[case.key] = self.store.insert("cases", {"run_id": self.run_id, **asdict(case)})

    def attempt(self, case: Case) -> "OpenAttempt":
        return OpenAttempt(self, case, writing.start_attempt(self.store, self._case_ids[case.key]))

    def record(self, case: Case, steps: Sequence[Step]) -> Outcome:
        """A whole attempt at once, in one transaction."""
        with self.store.transaction():
            attempt = self.attempt(case)
            for step in steps:
                attempt.add(step)
            return attempt.finish()

    def _add(self, attempt: "OpenAttempt", step: Step) -> None:
        group(self.run.app, step)
        for mark in (mark for difference in step.differences for mark in difference.marks):
            if mark.screenshot and mark.boxes:
                with suppress(Unreadable):
                    mark.boxed, mark.crop = boxed(mark.screenshot, mark.boxes, dashed=mark.dashed)
        writing.add_step(self.store, self.run_id, attempt.id, step)
        for evidence in step.evidence.values() if self.run.regrade_of is None else ():
            for seen in evidence.observations:
                if seen.screenshot and seen.screenshot not in self._jobs:
                    self._later(seen.screenshot, self._make_preview)
                if seen.tree and seen.tree not in self._jobs:
                    self._later(seen.tree, self._index_text, seen.screenshot and seen.screenshot.hash)
        if self._listener:
            self._listener(attempt.case, step)

    def _later(self, blob: Blob, work: Callable[..., None], *more: object) -> None:
        # The key is a bare name, so that a long run does not keep every screenshot in memory.
        self._jobs[Blob(blob.hash, blob.media_type)] = self._background.submit(work, blob, *more)

    def _make_preview(self, screenshot: Blob) -> None:
        with suppress(Unreadable):
            preview(screenshot)
            edge_cells(screenshot)
            with self.store.transaction():
                self.store.put(screenshot)

    def _index_text(self, tree: Blob, screenshot: str | None) -> None:
        if not self.store.value("select 1 from screens where tree = ?", [tree.hash]):
            with suppress(Unreadable):
                screen = screen_of(tree)
                text = "\n".join(e.drawn for e in screen.content if e.drawn and e.place == "shown")
                tree.derive("elements", lambda: _outlines(screen))
                with self.store.transaction():
                    row = {"tree": self.store.put(tree), "screenshot": screenshot, "text": text}
                    self.store.insert("screens", row, on_conflict="ignore")


def _outlines(screen: Screen) -> Blob:
    """The elements in view, for the site to show on hover. A width of 0 means that units are screenshot pixels."""
    shown = [e for e in screen.content if e.place == "shown" and e.box.area]
    size = (0, 0) if screen.in_pixels else screen.window.scaled(1)[2:]
    elements = [[e.role, shorten(e.drawn or e.label), *e.box.scaled(1)] for e in shown]
    document = {"width": size[0], "height": size[1], "elements": elements}
    return Blob.of(json.dumps(document, separators=(",", ":")).encode(), "application/json")


@dataclass
class OpenAttempt:
    recorder: Recorder
    case: Case
    id: int

    def add(self, step: Step) -> None:
        self.recorder._add(self, step)

    def finish(self) -> Outcome:
        return writing.finish_attempt(self.recorder.store, self.id)


def checkout(folder: Path) -> tuple[str, str]:
    """The commit and branch that the folder is at, or two empty texts."""
    try:
        command = ["git", "-C", str(folder), "rev-parse", "HEAD", "--abbrev-ref", "HEAD"]
        commit, branch = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    except (OSError, subprocess.CalledProcessError, ValueError):
        return "", ""
    return commit, "" if branch == "HEAD" else branch
