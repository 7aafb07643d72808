"""Running a port on golden fixtures, and recording them from the original."""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ....store.blobs import Blob
from ....store.errors import InputError
from ....store.records import Case, Evidence, Step
from ....store.secrecy.documents import clean_blob
from ....store.secrecy.texts import SECRETS
from ...config.files import read_text
from ...config.settings import Config, GoldenConfig
from ...judges.data.exact_json import TOO_DEEP, BadJson, dumps
from ...judges.data.golden import Ending, judge_golden, read_answers
from ...judges.data.golden_fixtures import SHAPE, Fixtures, read_fixtures
from .process import ask

SIDE = "port"
TIMEOUT: float = GoldenConfig.model_fields["timeout"].default


@dataclass
class Golden:
    """A file of fixtures that has been read without fault."""

    path: Path
    text: str
    fixtures: Fixtures
    inputs: list[str]

    @classmethod
    def read(cls, path: Path, *, recording: bool = False) -> "Golden":
        text = read_text(path)
        try:
            fixtures = read_fixtures(text, recording=recording)
            # ASCII, so that no reader of lines or default encoding can mangle an input.
            return cls(path, text, fixtures, [dumps(fixture["input"], ascii=True) for _, fixture in fixtures])
        except BadJson as error:
            place = f"{path}:{error.line}" if error.line else path
            raise InputError(f"{place}: {error.problem}. Write one {SHAPE} a line.") from None
        except RecursionError:
            raise InputError(f"{path}: {TOO_DEEP}. Flatten the fixture.") from None

    def case(self, config: Config) -> Case:
        """Files of one name in two folders are two cases, so that a pass of one fixes nothing in the other."""
        name = Path(os.path.relpath(self.path, config.folder)).as_posix()
        return Case(f"golden:{name}", f"Golden fixtures: {name}", file=str(self.path), line=1)

    def check(self, command: str, folder: Path, timeout: float, config: Config, side: str = SIDE) -> Step:
        """One step for the whole file, however many fixtures it has."""
        started = time.monotonic()
        output, errors, ending = self._ask(command, folder, timeout)
        kept = {
            "fixtures": _kept(self.text.encode(errors="replace")),
            "answers": _kept(output),
            "ending": ending.blob(),
        }
        kept |= {"output": Blob.of(errors.encode(), "text/plain")} if errors else {}
        step = _step(self.path.name, side, kept, config)
        step.seconds = step.evidence[side].seconds = time.monotonic() - started
        return step

    def record(self, command: str, folder: Path, timeout: float) -> int:
        """Fill in every `expected`, or leave the file as it was. Gives how many earlier values changed."""
        output, _, ending = self._ask(command, folder, timeout)
        answers = read_answers(output, ending, self.fixtures)
        if answers.problem:
            raise InputError(f"{self.path} was left as it was. {answers.problem} {answers.fix}")
        pairs = [(fixture, answer) for (_, fixture), answer in zip(self.fixtures, answers.values, strict=True)]
        try:
            text = "".join(dumps(fixture | {"expected": answer}) + "\n" for fixture, answer in pairs)
        except RecursionError:
            raise InputError(f"{self.path} was left as it was: of an answer, {TOO_DEEP}.") from None
        if read_text(self.path) != self.text:
            raise InputError(f"{self.path} changed while the command ran, and was left so. Record it again.")
        _replace(self.path.resolve(), text.encode(errors="backslashreplace"))
        return sum(fixture.get("expected", answer) != answer for fixture, answer in pairs)

    def _ask(self, command: str, folder: Path, timeout: float) -> tuple[bytes, str, Ending]:
        asked = ask(command, folder, self.inputs, timeout)
        errors = SECRETS.redact(asked.errors.decode(errors="replace"), words=True)
        ending = Ending(self.path.name, SECRETS.redact(command), asked.code, timeout * asked.hung, _gist(errors))
        return bytes(asked.output), errors, ending


def golden_case(config: Config) -> tuple[Case, Callable[[], list[Step]]]:
    """The fixtures as one more case of a run. With nothing to run, it is blocked."""
    side = next((name for name, side in reversed(config.sides.items()) if not side.truth), SIDE)
    settings = config.golden
    try:
        if settings is None:
            raise InputError(f"{config.path} lists the golden oracle, but has no [golden] table.")
        golden = Golden.read(config.folder / settings.fixtures)
    except InputError as error:
        empty = Golden(config.folder / (settings.fixtures if settings else "none"), "", [], [])
        kept = {"ending": Ending(empty.path.name if settings else "", unready=str(error)).blob()}
        return empty.case(config), lambda: [_step(empty.path.name if settings else "the config", side, kept, config)]
    return golden.case(config), lambda: [golden.check(settings.against, config.folder, settings.timeout, config, side)]


def judge_again(case: Case, step: Step, config: Config) -> bool:
    """With the file as it is today. False when it is gone, and the stored one was used."""
    path = config.folder / case.key.removeprefix("golden:")
    path = path if path.is_file() else Path(case.file)
    for evidence in step.evidence.values():
        kept = {name: blob for name, blob in evidence.attachments.items() if name != "edited fixtures"}
        if path.is_file() and (today := _kept(Golden.read(path).text.encode(errors="replace"))) != kept.get("fixtures"):
            kept["edited fixtures"] = today
        evidence.attachments = kept
    judge_golden(step, config.data)
    return path.is_file()


def _kept(lines: bytes) -> Blob:
    return clean_blob(Blob.of(lines, "application/jsonl"))


def never_started(step: Step) -> str:
    """Why the command could not be run at all, which is a fault of the set-up and not of the port."""
    return next((check.detail for check in step.checks if check.reason == "environment"), "")


def _step(name: str, side: str, kept: dict[str, Blob], config: Config) -> Step:
    step = Step(1, f"Answer the fixtures in {name}", "Every answer is the expected one")
    step.evidence[side] = Evidence(step.do, step.expect, attachments=kept)
    judge_golden(step, config.data)
    return step


def _gist(errors: str) -> str:
    """Python ends with its error, and Node and Java bury theirs above the stack."""
    lines = [line.strip() for line in errors.splitlines() if line.strip()]
    named = [line for line in lines if re.match(r"[\w.$]*(Error|Exception)\b|panic|thread .* panicked", line[:300])]
    return (named[-1] if named else " ".join(lines[-3:]))[-400:]


def _replace(path: Path, data: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        draft = Path(scratch, path.name)
        draft.write_bytes(data)
        shutil.copymode(path, draft)
        draft.replace(path)
