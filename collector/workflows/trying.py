"""Trying steps one at a time on live sides. It is one case of an ordinary run, whose steps arrive as they are typed."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from tempfile import TemporaryDirectory
from typing import Any, Protocol

from ...store.database import Store
from ...store.errors import InputError
from ...store.records import Case, Step
from ..actions.suggestions import phrases_for
from ..cases.drafting.script import joined, step_of
from ..cases.loader import read_plan
from ..cases.plan import PlannedCase, PlannedStep
from ..config.settings import Config
from ..results.recording import Recorder
from ..runner.lockstep import AnySide, Lockstep
from ..runner.preflight import without_secrets
from ..screens.pages import readable
from .run import Options, Suite

Event = dict[str, Any]
COMMANDS = ("undo", "save", "screen", "quit")


class Writer(Protocol):
    """A person at a terminal, or a program."""

    def ask(self) -> Event:
        """The next step, as `do` and `expect`, or a `command` with its `file`."""

    def tell(self, event: Event) -> None: ...


def request_in(line: str) -> Event:
    """A typed line: `/undo`, `Tap "Cart"`, `Tap "Cart" => "Total" is shown` or `expect: "Total" is shown`."""
    if command := re.fullmatch(r"/(\w+)\s*(.*)", line.strip()):
        return {"command": command[1], "file": command[2]}
    parts = re.fullmatch(r'((?:"[^"]*"|[^"])*?)(?:=>|^\s*expect:)(.*)', line, re.IGNORECASE | re.DOTALL)
    return {"do": parts[1], "expect": parts[2]} if parts else {"do": line}


class Trial(Suite):
    """The store is a scratch one, so that trying leaves no mark on the project's history."""

    def __init__(self, config: Config, path: Path | None, store: Store, out: Path, writer: Writer):
        self.path, self.out, self.writer = path, out, writer
        self.case = _only_case(path, config) if path and path.exists() else PlannedCase("", _title(path), [])
        self.case = replace(self.case, id=self.case.id or "try", mark="")
        # A suite with no step is an error, so the checks get one.
        super().__init__(
            config, [replace(self.case, steps=self.case.steps or [PlannedStep("Go back")])], store, Options()
        )
        [self.case] = without_secrets([self.case], self.secrets)
        self._written = len(self.case.steps)  # the steps that are in the file
        self._again = True
        self._last: Step | None = None

    def _golden(self) -> list[Any]:
        return []

    def _work(self, team: list[AnySide], queue: "SimpleQueue[tuple[PlannedCase, Case]]", recorder: Recorder) -> None:
        _, record = queue.get()
        while self._again:
            self._again = False
            self._attempt(team, replace(self.case, steps=list(self.case.steps)), record, recorder)

    def _play(self, lockstep: Lockstep) -> None:
        lockstep.run(self._typed(lockstep))

    def _typed(self, lockstep: Lockstep) -> Iterator[PlannedStep]:
        """Each is run before the next is asked for. Every request gets one event, and so does the start."""
        for step in lockstep.history:
            if step.phase == "step" or step.outcome != "pass":
                self.writer.tell(self._described(step) | {"event": "replayed"})
        self._last = lockstep.history[-1] if lockstep.history else None
        self.writer.tell({"event": "ready", "steps": len(self.case.steps), "sides": self._screens()})
        while True:
            if any(step.phase == "launch" and step.outcome == "pass" for step in lockstep.history):
                lockstep.stopped.clear()  # a writer goes on from a blocked step, with better words
            try:
                request = self.writer.ask()
                if request.get("command") == "quit" or (request.get("command") == "undo" and self._undo()):
                    return
                if "command" in request:
                    self.writer.tell(self._obey(request))
                    continue
                planned = self._planned(request)
            except (InputError, OSError) as error:
                self.writer.tell({"event": "error", "message": str(error)})
                continue
            yield planned
            self._last = step = lockstep.history[-1]
            # What reached either app stays, so that the saved case is what was done.
            did_nothing = not any(evidence.actions for evidence in step.evidence.values())
            kept = not (did_nothing and all(step.result(side).status == "blocked" for side in step.evidence))
            if kept:
                self.case.steps.append(planned)
            else:
                lockstep.history.pop()
            self.writer.tell(self._described(step) | {"kept": kept})

    def _planned(self, request: Event) -> PlannedStep:
        do, expect = request.get("do") or "", request.get("expect") or ""
        if request.keys() - {"do", "expect"} or not (isinstance(do, str) and isinstance(expect, str)):
            raise InputError('A request is {"do": "…", "expect": "…"} or {"command": "…"}.')
        planned = step_of(do, expect)
        if not (planned.do or planned.expect):
            raise InputError("The step is empty.")
        if planned.role not in ("", *self.config.roles):
            raise InputError(f"“{planned.role}” is not in the config. Add a [roles.{planned.role}] table.")
        return without_secrets([PlannedCase("", "", [planned])], self.secrets)[0].steps[0]

    def _undo(self) -> bool:
        """An app cannot go back, so it starts again and the other steps are replayed."""
        if len(self.case.steps) <= self._written:
            raise InputError("There is no step to undo. Those in the case's file stay; edit it to remove one.")
        self.case.steps.pop()
        self._again = True
        return True

    def _obey(self, request: Event) -> Event:
        if request["command"] == "screen":
            return {"event": "screen", "sides": self._screens()}
        if request["command"] != "save":
            raise InputError(f"“{request['command']}” is not a command. They are {', '.join(COMMANDS)}.")
        path = Path(str(request["file"])) if request.get("file") else self.path
        if path is None:
            raise InputError("Say where to save it, as in `/save cases/cart.md`.")
        adding = path.exists() and self.path is not None and path.resolve() == self.path.resolve()
        save(self.case, path, self.config, self._written if adding else None)
        self.path, self._written = path, len(self.case.steps)
        return {"event": "saved", "file": str(path), "steps": self._written}

    @property
    def unsaved(self) -> list[PlannedStep]:
        return self.case.steps[self._written :]

    def _described(self, step: Step) -> Event:
        screens = self._screens(step)
        return {
            "event": "step",
            "step": step.number,
            "do": step.do,
            "expect": step.expect,
            "outcome": step.outcome,
            "twin": step.twin,
            "sides": {side: step.result(side)._asdict() | screens[side] for side in step.evidence},
            "findings": [{"kind": d.kind, "title": d.title} for d in step.differences if d.kind != "blocked"],
        }

    def _screens(self, step: Step | None = None) -> dict[str, Event]:
        """Each side's picture, with what was found boxed, and what can be done and expected there."""
        step = step or self._last
        marks = [mark for difference in step.differences for mark in difference.marks] if step else []
        found: dict[str, Event] = {}
        for side, evidence in step.evidence.items() if step else ():
            frame, path = readable(evidence.after), None
            boxed = next((mark.boxed for mark in marks if mark.side == side and mark.boxed), None)
            if picture := boxed or (frame and frame.screenshot):
                path = (self.out / re.sub(r"\W", "_", side)).with_suffix(f".{picture.media_type.partition('/')[2]}")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(picture.data)
            found[side] = {
                "picture": path and str(path),
                "phrases": list(filter(None, phrases_for(frame).values())) if frame else [],
                "texts": list(dict.fromkeys(e.text for e in frame.shown if e.text)) if frame else [],
            }
        return found


def _title(path: Path | None) -> str:
    return re.sub("[-_]", " ", path.stem).capitalize() if path else "A new case"


def _only_case(path: Path, config: Config) -> PlannedCase:
    cases = read_plan([path], config.fields).cases
    if len(cases) > 1:
        raise InputError(
            f"{path}: it holds {len(cases)} cases, and `try` takes one. Put that one in a file of its own."
        )
    return cases[0]


def as_markdown(steps: list[PlannedStep], first: int = 1) -> str:
    lines = []
    for number, step in enumerate(steps, first):
        lead = "".join(f"Only on {side}: " for side in step.only) + (f"As {step.role}: " if step.role else "")
        expect = [f"Expect: {line}" for line in step.expect.splitlines()]
        lines.append(f"{number}. {lead}{step.do or (expect.pop(0) if expect else '')}".replace("\n", "\n   "))
        lines += [f"   - {line}" for line in expect]
    return "".join(f"{line}\n" for line in lines)


def save(case: PlannedCase, path: Path, config: Config, written: int | None) -> None:
    """Add the steps after the first `written` to the case's own file, or make a new one. Nothing is overwritten."""
    if path.suffix.lower() != ".md" or (written is None and path.exists()):
        problem = "it exists already" if path.suffix.lower() == ".md" else "cases are saved as Markdown"
        raise InputError(f"{path}: {problem}. Give the name of a new .md file.")
    if written is None:
        given = "".join(f"- {text}\n" for text in case.preconditions)
        title = case.title if case.title != _title(None) else _title(path)
        text = f"# {title}\n\n" + (f"Preconditions:\n{given}\nSteps:\n" if given else "") + as_markdown(case.steps)
        data = text.encode()
    else:
        data = path.read_bytes().rstrip() + f"\n{as_markdown(case.steps[written:], written + 1)}".encode()
    with TemporaryDirectory() as folder:
        (draft := Path(folder, path.name)).write_bytes(data)
        read = [step for own in read_plan([draft], config.fields).cases for step in own.steps] if case.steps else None
    if read is None or _script(read) != _script(case.steps):
        fix = "Give the name of a new .md file." if written is not None else "Copy the steps into a YAML case."
        raise InputError(f"{path}: {f'it would not read back as these steps. {fix}' if read else 'there is no step.'}")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _script(steps: list[PlannedStep]) -> list[object]:
    return [(joined(step.do), joined(step.expect), step.only, step.role, step.reworded) for step in steps]
