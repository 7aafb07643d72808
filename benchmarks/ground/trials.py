"""Trials as they are kept: for each pair of builds, a store and the truth beside it.

The store holds two runs, both unjudged. The first has the cases as they were walked, whose steps are the sound trials.
The second has one step a case: a screen with defects, or its control, which is the same screen without them.
"""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

from twinrun.store import writing
from twinrun.store.database import Store
from twinrun.store.reading import read_attempts
from twinrun.store.records import Box, Case, Run, Step

from .hosting import CACHE

RECORDINGS = CACHE / "recordings"
WALKED, MUTATED = 1, 2  # the ids of the two runs


@dataclass
class Defect:
    kind: str
    pixels_only: bool
    note: str  # what was changed
    places: dict[str, list[Box]]  # by `place_key`, in screenshot pixels. The unchanged side has the counterpart
    words: str = ""  # where there is no screenshot to box: a pattern that a finding on it matches

    def boxes(self, side: str, screenshot: str) -> list[Box]:
        return [Box(*box) for box in self.places.get(place_key(side, screenshot), ())]


def place_key(side: str, screenshot: str) -> str:
    return f"{side} {screenshot}"


@dataclass
class Truth:
    id: str  # unique within its recording
    case: str  # the key of the stored case
    step: int  # its number there; 0 is the opening screen
    side: str = ""  # the one with the defects
    defects: list[Defect] = field(default_factory=list)
    control: str = ""  # the key of the case that has the same screen without the defects
    differs: str = ""  # what a person sees differ between two unchanged builds

    @property
    def kind(self) -> str:
        if len(self.defects) > 1 and self.control:
            return "two defects"
        return self.defects[0].kind if self.defects else "differs" if self.differs else "sound"


@dataclass
class Recording:
    name: str  # the app and the pair, as in `ionic.looks`
    sealed: bool
    truths: list[Truth]

    def open(self) -> Store:
        return Store(RECORDINGS / self.name / "twinrun.db")


def save(recording: Recording, run: Run, *runs: Sequence[tuple[Case, Sequence[Step]]]) -> None:
    """Replace the recording of that name, all at once."""
    RECORDINGS.mkdir(parents=True, exist_ok=True)
    draft = Path(mkdtemp(dir=CACHE))
    with Store(draft / "twinrun.db", create=True) as store:
        for cases in runs:
            write_run(store, run, cases)
    (draft / "truth.json").write_text(json.dumps(asdict(recording)))
    rmtree(RECORDINGS / recording.name, ignore_errors=True)
    draft.rename(RECORDINGS / recording.name)


def write_run(store: Store, run: Run, cases: Sequence[tuple[Case, Sequence[Step]]]) -> int:
    with store.transaction():
        run_id, case_ids = writing.start_run(store, run, [case for case, _ in cases])
        for case_id, (_, steps) in zip(case_ids, cases, strict=True):
            attempt = writing.start_attempt(store, case_id)
            for step in steps:
                writing.add_step(store, run_id, attempt, step)
            writing.finish_attempt(store, attempt)
        writing.finish_run(store, run_id, None)
    return run_id


def recordings(names: Iterable[str] = ()) -> list[Recording]:
    """Those of the named apps or pairs. With no names, all that are not sealed."""
    stored = [_read(path) for path in sorted(RECORDINGS.glob("*/truth.json"))]
    chosen = {}
    for name in names:
        if not (found := {one.name: one for one in stored if name in (one.name, one.name.partition(".")[0])}):
            raise SystemExit(f"{name} has not been recorded. Run `python -m benchmarks.ground record {name}`.")
        chosen |= found
    return list(chosen.values()) or [one for one in stored if not one.sealed]


def _read(path: Path) -> Recording:
    data = json.loads(path.read_text())
    truths = [Truth(**one | {"defects": [Defect(**d) for d in one["defects"]]}) for one in data["truths"]]
    return Recording(data["name"], data["sealed"], truths)


def stored_trials(*names: str) -> Iterator[tuple[Step, Truth]]:
    """Each trial of the named apps or pairs: its step, unjudged and with every sweep, and the truth about it.

    The step's screenshots and trees can be read until the next pair's trials begin.
    """
    for recording in recordings(names):
        with recording.open() as store:
            attempts = [*read_attempts(store, WALKED), *read_attempts(store, MUTATED)]
            steps = {(attempt.case.key, step.number): step for attempt in attempts for step in attempt.steps}
            yield from ((steps[truth.case, truth.step], truth) for truth in recording.truths)
