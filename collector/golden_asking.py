"""Giving a command all its inputs, and taking all that it prints.

Its streams are files, so neither end can wait on the other, whether or not it flushes.
"""

import os
import subprocess
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .commands import end
from .files import MAX_BYTES

MOST_ERRORS = 200_000  # bytes of standard error that are kept, from the end
LOOK = 0.1  # seconds between looks at its progress


@dataclass
class Asked:
    output: bytes
    errors: str
    code: int | None  # None when it was stopped
    hung: bool


def ask(command: str, folder: Path, lines: list[str], timeout: float) -> Asked:
    """It is stopped once it has neither read nor answered for `timeout` seconds, or has plainly said too much."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = [Path(scratch, name) for name in ("inputs", "answers", "errors")]
        paths[0].write_text("\n".join([*lines, ""]), "ascii")
        with (
            paths[0].open("rb") as inputs,
            paths[1].open("ab") as output,
            paths[2].open("ab") as errors,
            paths[1].open("rb") as answers,
        ):
            process = subprocess.Popen(
                command, shell=True, cwd=folder, stdin=inputs, stdout=output, stderr=errors, start_new_session=True
            )
            try:
                code, hung = _wait(process, inputs, answers, errors, len(lines), timeout)
            finally:
                end(process)
            answers.seek(0)
            printed = answers.read(MAX_BYTES + 1)
        with paths[2].open("rb") as file:
            file.seek(max(0, _size(file) - MOST_ERRORS))
            said = file.read(MOST_ERRORS).decode(errors="replace")
    return Asked(printed[:MAX_BYTES], said, None if len(printed) > MAX_BYTES else code, hung)


def _wait(
    process: "subprocess.Popen[bytes]",
    inputs: IO[bytes],
    answers: IO[bytes],
    errors: IO[bytes],
    wanted: int,
    timeout: float,
) -> tuple[int | None, bool]:
    answered, progress, since = 0, (0, 0), time.monotonic()
    while True:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(LOOK), False
        answered += answers.read(MAX_BYTES).count(b"\n")
        if answered > 2 * wanted + 1000 or max(_size(answers), _size(errors)) > MAX_BYTES:
            return None, False
        # The command shares our position in its input. Lines past the last answer are not progress.
        if (now := (os.lseek(inputs.fileno(), 0, os.SEEK_CUR), min(answered, wanted))) != progress:
            progress, since = now, time.monotonic()
        elif time.monotonic() - since > timeout:
            return None, True


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
