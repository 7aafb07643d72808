"""What a page logs and throws, as log lines."""

import re

from ....store.records import LogKind, LogLine
from .chromium import Message

LEVELS: dict[str, LogKind] = {"error": "error", "assert": "error", "warning": "warning"}


def line_of(method: str, event: Message) -> LogLine | None:
    if method == "Runtime.consoleAPICalled":
        return LogLine(LEVELS.get(event["type"], "info"), " ".join(map(_written, event["args"])))
    if method == "Log.entryAdded" and event["entry"]["source"] != "network":  # those are told with their requests
        return LogLine(LEVELS.get(event["entry"]["level"], "info"), event["entry"]["text"])
    if method == "Runtime.exceptionThrown":
        details = event["exceptionDetails"]
        thrown = details.get("exception", {})
        message, *stack = re.split(r"\n\s+at ", _written(thrown) or details["text"])
        calls = details.get("stackTrace", {}).get("callFrames", [])
        frames = [f"{call['functionName']} ({call['url']}:{call['lineNumber'] + 1})".strip() for call in calls]
        cancelled = message.startswith("AbortError")
        return LogLine("warning" if cancelled else "exception", message, tuple(stack or frames))
    return None


def _written(value: Message) -> str:
    """Not an object's members: the browser cuts those short, and half a secret could not be found and removed."""
    return str(value.get("description", value.get("value", "")))
