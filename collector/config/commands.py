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
from typing import Any, NamedTuple

from ...store.secrecy.texts import CREDENTIAL_NAME, SECRETS
from .files import MAX_BYTES

MOST_SAID = 400  # characters of a failed command's output that go in its message

_running: set[subprocess.Popen[bytes]] = set()
_LINE = re.compile(r"^(?:(secret|public) +)?([A-Za-z_]\w*)=(.*?)\r?$", re.MULTILINE)


class Printed(NamedTuple):
    name: str
    value: str
    mark: str  # "secret" or "public", where the command said which

    @property
    def secret(self) -> bool:
        if self.mark:
            return self.mark == "secret"
        return bool(CREDENTIAL_NAME.search(self.name)) and self.value.lower() not in ("", "true", "false", "null")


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
        said = " ".join(SECRETS.redact(self.errors or self.output, words=True).strip().splitlines()[-3:])[-MOST_SAID:]
        return f"`{SECRETS.redact(self.command)}` {how}{f': {said}' if said else '.'}"

    def variables(self) -> list[Printed]:
        """What it printed as a JSON object, or as NAME=value lines."""
        for text in (self.output, *self.output.splitlines()[-1:]):
            with suppress(ValueError, RecursionError):
                if isinstance(values := json.loads(text, parse_float=str, parse_int=str), dict):
                    return [_member(name, value) for name, value in values.items()]
        return [Printed(name, value, mark) for mark, name, value in _LINE.findall(self.output)]


def _member(name: str, value: Any) -> Printed:
    mark = ""
    if isinstance(value, dict) and list(value) in (["secret"], ["public"]):
        [(mark, value)] = value.items()
    return Printed(name, value if isinstance(value, str) else json.dumps(value), mark)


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
