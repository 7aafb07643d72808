"""Giving a command all its inputs, and taking all that it prints.

Each of its streams has a thread, so neither end can wait on the other, whether or not it flushes.
"""

import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

from ...config.commands import end
from ...config.files import MAX_BYTES

MOST_ERRORS = 200_000  # bytes of standard error that are kept, from the end
CHUNK = 16_384
LOOK = 0.1  # seconds between looks at its progress
DRAIN = 10  # seconds to wait for a pipe that something which outlived it holds open


@dataclass
class Asked:
    output: bytearray = field(default_factory=bytearray)
    errors: bytearray = field(default_factory=bytearray)
    code: int | None = None  # None when it was stopped
    hung: bool = False
    sent: int = 0  # bytes
    answered: int = 0  # lines

    def send(self, pipe: IO[bytes], data: bytes) -> None:
        with suppress(OSError), pipe:  # it may end without reading everything
            while self.sent < len(data):
                self.sent += pipe.write(data[self.sent : self.sent + CHUNK])

    def take_answers(self, pipe: IO[bytes]) -> None:
        with pipe:
            while len(self.output) <= MAX_BYTES and (chunk := pipe.read(CHUNK)):
                self.output += chunk
                self.answered += chunk.count(b"\n")

    def take_errors(self, pipe: IO[bytes]) -> None:
        with pipe:
            while chunk := pipe.read(CHUNK):
                self.errors += chunk
                del self.errors[:-MOST_ERRORS]


def ask(command: str, folder: Path, lines: list[str], timeout: float) -> Asked:
    """It is stopped once it has neither read nor answered for `timeout` seconds, or has plainly said too much."""
    asked, pipe = Asked(), subprocess.PIPE
    process = subprocess.Popen(
        command, 0, shell=True, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True
    )
    try:
        threads = [
            threading.Thread(target=asked.send, args=(process.stdin, "\n".join([*lines, ""]).encode()), daemon=True),
            threading.Thread(target=asked.take_answers, args=(process.stdout,), daemon=True),
            threading.Thread(target=asked.take_errors, args=(process.stderr,), daemon=True),
        ]
        for thread in threads:
            thread.start()
        _wait(process, asked, len(lines), timeout)
    finally:
        end(process)
    for thread in threads[1:]:
        thread.join(DRAIN)
    if len(asked.output) > MAX_BYTES:
        asked.code = None
    return asked


def _wait(process: "subprocess.Popen[bytes]", asked: Asked, wanted: int, timeout: float) -> None:
    progress, since = (0, 0), time.monotonic()
    while not asked.hung and asked.answered <= 2 * wanted + 1000 and len(asked.output) <= MAX_BYTES:
        with suppress(subprocess.TimeoutExpired):
            asked.code = process.wait(LOOK)
            return
        if (now := (asked.sent, min(asked.answered, wanted))) != progress:  # spare lines are not progress
            progress, since = now, time.monotonic()
        asked.hung = time.monotonic() - since > timeout
