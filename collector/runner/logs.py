"""What is kept of an app's log, and of the log of the server or browser that drives it."""

import re
from collections.abc import Iterable
from pathlib import Path

from ...store.records import LogLine
from ..config.secrets import Secrets

MOST_LINES = 200  # of one side in one step
LONGEST_LINE = 1000  # characters
MOST_FRAMES = 20
LONGEST_TOOL_LOG = 2_000_000  # characters, from the end
WORST_FIRST = ("crash", "freeze", "exception", "request", "error", "warning", "info")


def cleaned(lines: Iterable[LogLine], secrets: Secrets) -> list[LogLine]:
    """Secrets go before anything is cut, or the cut could leave part of one."""

    def clean(text: str) -> str:
        return secrets.redact_shown(text)[:LONGEST_LINE]

    return [LogLine(line.kind, clean(line.text), tuple(map(clean, line.frames[:MOST_FRAMES]))) for line in lines]


def bounded(lines: list[LogLine]) -> list[LogLine]:
    """The worst lines and then the latest, in their own order. One that is repeated cannot crowd out the rest."""
    if len(lines) <= MOST_LINES:
        return lines
    distinct = list(dict.fromkeys(lines))
    latest_first = reversed(distinct)
    kept = set(sorted(latest_first, key=lambda line: WORST_FIRST.index(line.kind))[: MOST_LINES - 1])
    notice = LogLine("warning", "twinrun left out some lines, because there were too many.")
    return [line for line in distinct if line in kept and line != notice] + [notice]


def keep_tool_log(folder: Path, name: str, text: str, secrets: Secrets) -> Path | None:
    """Write it over the last run's, where git does not see it. None if there is nothing to keep, or no way to."""
    if not text:
        return None
    path = folder / "twinrun-logs" / (re.sub(r"[^\w-]", "_", name) + ".log")
    try:
        path.parent.mkdir(exist_ok=True)
        path.with_name(".gitignore").write_text("*\n", encoding="utf-8")
        path.write_text(secrets.redact(text)[-LONGEST_TOOL_LOG:], encoding="utf-8", errors="replace")
    except OSError:
        return None
    return path
