"""`compare`: a case for each name in two files or folders, judged side by side and recorded as one run."""

import os
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ....store.database import Store
from ....store.errors import InputError
from ....store.records import Case, Evidence, Halt, Run, Side, Step
from ....store.secrecy.documents import clean_blob
from ...config.packs import find_pack
from ...config.secrets import Secrets
from ...config.settings import Config
from ...judges.artifacts import VERB, judge_artifacts
from ...judges.context import Context
from ...results.recording import Listener, Recorder, checkout
from ..context import judging_context
from .artifacts import ArtifactFolder, flow_evidence, line_up, one_file, oracles_fed, read_pair, scan

WORKERS = min(4, os.cpu_count() or 1)
MOST_NAMED = 8

Gather = Callable[[], Sequence[Evidence | None]]  # each side's evidence; None leaves the side out


@dataclass
class CompareRequest:
    left: Path
    right: Path
    sides: tuple[str, str] = ("left", "right")
    match: str | None = None
    require: Sequence[str] = ()
    command: str = ""
    leave_out: Sequence[Path] = ()  # twinrun's own output, should it lie in one of the folders


class ArtifactRun:
    """Making one checks the input; `run` records the comparison."""

    def __init__(self, request: CompareRequest, config: Config):
        self.request, self.config = request, config
        self.folders = _folders(request)
        self.pack, self.secrets = find_pack(config), Secrets.of(config)
        self.settings = {
            "match": request.match or config.match,
            "asked_match": request.match,
            "left": os.path.relpath(request.left, config.folder),
            "require": list(request.require),
            "data": config.data.model_dump(),
            "config": str(config.path),
        }
        self.work = dict(self._work())

    def _work(self) -> Iterator[tuple[str, Gather]]:
        left, right = self.folders
        empty = [folder for folder in self.folders if not folder.files and not folder.flows]
        if empty:
            whys = [f"There is nothing to compare in {folder.path}" * (folder in empty) for folder in self.folders]
            yield "the folders", partial(_halted, whys)
            return
        for name in sorted(left.files | right.files):
            yield name, partial(read_pair, left.files.get(name, ()), right.files.get(name, ()))
        for name in sorted(left.flows | right.flows):
            # A folder of plain screenshots has no results, and is not asked for any.
            evidence = [flow_evidence(folder.flows.get(name)) if folder.flows else None for folder in self.folders]
            yield f"Flow “{name}”" if name else "The flow", partial(list, evidence)
        fed = oracles_fed(self.folders, self.request.require) | ({"golden"} if self.config.golden else set())
        for oracle in (oracle for oracle in self.request.require if oracle not in fed):
            why = f"The {oracle} oracle had no input. It was asked for with --require."
            yield f"input for the {oracle} oracle", partial(_halted, [why, why])

    def run(self, store: Store, listener: Listener | None = None) -> int:
        config, request = self.config, self.request
        app = config.app_name
        platforms = dict.fromkeys(request.sides, "")
        context, _ = judging_context(config, self.pack, store, self.secrets, platforms, app, fresh=False)
        cases = [Case(name, name, position=at) for at, name in enumerate(self.work)]
        golden = self._golden(len(cases))
        with Recorder(store, self._run(app), cases + [case for case, _ in golden], listener) as recorder:
            for case, step in _in_order(partial(self._judged, store, context), cases):
                recorder.record(case, [step])
                if not context.adviser and any(check.data.get("match") == "content" for check in step.checks):
                    recorder.note("Pictures were not compared: `content` needs a model for that.")
            for case, steps in golden:
                recorder.record(case, steps())
        return recorder.run_id

    def _run(self, app: str) -> Run:
        sides = [Side(name, build=str(f.path)) for name, f in zip(self.request.sides, self.folders, strict=True)]
        asides = [str(path) for folder in self.folders for path in folder.asides]
        more = f" and {len(asides) - MOST_NAMED} more" * (len(asides) > MOST_NAMED)
        notes = [f"Logs, notes and recordings are not compared: {', '.join(asides[:MOST_NAMED])}{more}."] * bool(asides)
        commit, branch = checkout(self.config.folder)
        # History compares runs with the same labels, and this one could show nothing to be fixed.
        labels = self.config.labels | ({"against": "itself"} if self.request.left.samefile(self.request.right) else {})
        run = Run("compare", app, sides, labels, commit, branch, notes=notes, settings=self.settings)
        return replace(run, command=self.request.command)

    def _golden(self, position: int) -> list[tuple[Case, Callable[[], list[Step]]]]:
        if "golden" not in self.request.require or not self.config.golden:
            return []
        from ..golden.fixtures import golden_case

        case, steps = golden_case(self.config)
        return [(replace(case, position=position), steps)]

    def _judged(self, store: Store, context: Context, case: Case) -> Step:
        started = time.monotonic()
        step = self._step(case.key, self.work[case.key]())
        for seen in (seen for evidence in step.evidence.values() for seen in evidence.observations):
            if seen.screenshot:  # so that what an earlier run read from it is found again
                seen.screenshot.shelf = store
        judge_artifacts(step, self.settings, replace(context, title=case.title))
        step.seconds = time.monotonic() - started
        return step

    def _step(self, name: str, gathered: Sequence[Evidence | None]) -> Step:
        sides = zip(self.request.sides, gathered, strict=True)
        return Step(1, VERB + name, evidence={side: self._scrubbed(evidence) for side, evidence in sides if evidence})

    def _scrubbed(self, evidence: Evidence) -> Evidence:
        """Before it is judged, so that the verdict is on what is stored."""
        seen = list(map(self.secrets.scrub_saved, evidence.observations))
        kept = {name: clean_blob(blob) for name, blob in evidence.attachments.items()}
        return replace(evidence, observations=seen, attachments=kept)


def _halted(whys: Sequence[str]) -> list[Evidence]:
    return [Evidence(halt=Halt("missing_evidence", why) if why else None) for why in whys]


def _folders(request: CompareRequest) -> tuple[ArtifactFolder, ArtifactFolder]:
    paths = request.left, request.right
    for path in paths:
        if not path.exists():
            raise InputError(f"{path}: there is no such file or folder. Check the path.")
    if paths[0].is_dir() != paths[1].is_dir():
        raise InputError(f"{paths[0]} and {paths[1]}: one is a folder and one a file. Give two files or two folders.")
    if not paths[0].is_dir():
        return one_file(paths[0], paths[0].stem), one_file(paths[1], paths[0].stem)
    left, right = (scan(path, [*request.leave_out, other]) for path, other in (paths, paths[::-1]))
    line_up(left, right)
    return left, right


def _in_order(judge: Callable[[Case], Step], cases: Sequence[Case]) -> Iterator[tuple[Case, Step]]:
    """Judge several at once, but never far ahead of what has been recorded, so that memory stays level."""
    with ThreadPoolExecutor(WORKERS, "compare") as pool:
        waiting = deque[tuple[Case, Future[Step]]]()
        for case in cases:
            waiting.append((case, pool.submit(judge, case)))
            while waiting and (len(waiting) > WORKERS or case is cases[-1]):
                done, future = waiting.popleft()
                yield done, future.result()
