"""An app that has stopped, or stopped responding. Crashes with the same exception and top frames are one finding."""

import re

from ....store.records import Check, Difference, LogLine, Mark, Step, side_name
from ...screens.text import shape, shorten

TOP_FRAMES = 3
# Every crash on a platform passes through these, so they tell no two apart.
SYSTEM_FRAME = re.compile(
    r"(?:at |\d+\s+)?(?:(?:javax?|jdk|sun|kotlinx?|androidx?|dalvik|libcore|com\.android)\."
    r"|lib(?:system|objc|c\b|c\+\+|swift|dispatch|art)|(?:CoreFoundation|Foundation|UIKit\w*|SwiftUI|dyld)\b"
    r"|_+(?:pthread|exception|cxa|assertion)|(?:abort|objc_\w+|pthread_kill)\b)"
)
POSITION = re.compile(r"0x[0-9a-f]+|\b[0-9a-f]{8,}\b|:\d+|\+ ?\d+|^#?\d+\s|^at ")  # changes from build to build


def crashed(step: Step, side: str) -> Check:
    evidence = step.evidence[side]
    when = f"after: {shorten(evidence.do)}" if evidence.actions and step.phase != "launch" else "on launch"
    fatal = evidence.fatal
    cause = _cause(fatal)
    alike = [
        side_name(name)
        for name, other in step.evidence.items()
        if other.after and other.after.app_state == "stopped" and _cause(other.fatal) == cause
    ]
    stops = "stops responding" if fatal and fatal.kind == "freeze" else "stops"
    title = f"The app {stops} on {' and '.join(alike)} {when}"
    detail = with_frames(fatal) if fatal else "The app is no longer running."
    subject = f"{fatal.kind if fatal else 'crash'} {cause or shape(when)}"
    marks = [Mark(name, screenshot=e.after.screenshot) for name, e in step.evidence.items() if e.after]
    crash = Difference("failure", "screen", subject, title, detail, marks=marks)
    return Check("action", (side,), "fail", detail=fatal.text if fatal else detail, differences=[crash])


def with_frames(line: LogLine) -> str:
    frames = (_own_frames(line) or line.frames)[:TOP_FRAMES]
    return "\n".join([line.text, *(f"at {frame.strip().removeprefix('at ')}" for frame in frames)])


def _own_frames(line: LogLine) -> tuple[str, ...]:
    return tuple(frame for frame in line.frames if not SYSTEM_FRAME.match(frame.strip()))


def _cause(fatal: LogLine | None) -> str:
    """Empty where no frame is the app's own. The message is left out, since it holds values."""
    if fatal is None or not (frames := _own_frames(fatal)[:TOP_FRAMES]):
        return ""
    places = (" ".join(POSITION.sub("", frame.strip()).split()) for frame in frames)
    return f"{shape(fatal.text.partition(':')[0])} at {' < '.join(places)}"
