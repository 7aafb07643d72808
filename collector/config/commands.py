"""Running the commands that a config names. Values reach them through the environment, never the command line."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from .files import MAX_BYTES

_running: set[subprocess.Popen[bytes]] = set()


@dataclass
class Ran:
    command: str
    code: int | None  # None when it ran out of time
    printed: bytes
    errors: str
    seconds: float

    @property
    def output(self) -> str:
        return self.printed.decode(errors="replace")

    @property
    def problem(self) -> str:
        """Empty when it succeeded."""
        if self.code == 0:
            return ""
        how = f"did not finish in {self.seconds:.0f} s" if self.code is None else f"exited with {self.code}"
        said = " ".join((self.errors or self.output).strip().splitlines()[-3:])[-400:]
        return f"`{self.command}` {how}{f': {said}' if said else '.'}"

    def variables(self) -> dict[str, str]:
        """What it printed as a JSON object, or as NAME=value lines."""
        for text in (self.output, *self.output.splitlines()[-1:]):
            with suppress(ValueError):
                if isinstance(values := json.loads(text, parse_float=str, parse_int=str), dict):
                    return {name: v if isinstance(v, str) else json.dumps(v) for name, v in values.items()}
        return dict(re.findall(r"^([A-Za-z_]\w*)=(.*?)\r?$", self.output, re.MULTILINE))


def run_command(
    command: str | Sequence[str], folder: Path, timeout: float, values: Mapping[str, str] | None = None
) -> Ran:
    """A text goes to the shell. Each of `values` is set as TWINRUN_NAME."""
    environment = os.environ | {f"TWINRUN_{name.upper()}": value for name, value in (values or {}).items()}
    shown, started = command if isinstance(command, str) else " ".join(command), time.monotonic()
    # Files and not pipes: a command may leave an emulator running that holds them open.
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(
                command,
                shell=isinstance(command, str),
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=errors,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return Ran(shown, 127, b"", str(error), 0)
        code = None
        _running.add(process)
        try:
            with suppress(subprocess.TimeoutExpired):
                code = process.wait(timeout)
        finally:
            if code is None:
                end(process)
            _running.discard(process)
        texts = []
        for file in (output, errors):
            file.seek(max(0, file.seek(0, os.SEEK_END) - MAX_BYTES - 1))  # enough to tell that it is over the limit
            texts.append(file.read())
    return Ran(shown, code, texts[0], texts[1].decode(errors="replace"), time.monotonic() - started)


def end(process: "subprocess.Popen[bytes]") -> None:
    """End a process that was started in a session of its own, with its children."""
    with suppress(OSError):
        if hasattr(os, "killpg"):
            os.killpg(process.pid, signal.SIGKILL)
        process.kill()
    process.wait()


def end_all() -> None:
    for process in list(_running):
        end(process)
