"""The records that every way of checking writes: run → case → attempt → step → check.

A step holds the evidence of each side and the checks made on it. Its results are never set by hand:
they follow from its checks, and a side that no check speaks for is blocked.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .blobs import Blob

Status = Literal["pass", "fail", "blocked"]
DecidedBy = Literal["code", "memory", "model", "person"]
Twin = Literal["same", "expected", "diverged", "review", "not_compared"]
Outcome = Literal["pass", "review", "blocked", "diverged", "fail"]
Kind = Literal["failure", "divergence", "review", "blocked", "expected"]
Reason = Literal[
    "ambiguous_step",
    "element_not_found",
    "unexpected_screen",
    "precondition_unmet",
    "needs_person",
    "needs_model",
    "missing_evidence",
    "environment",
    "device_error",
    "model_error",
    "timeout",
    "over_budget",
    "not_reached",
]
Phase = Literal["setup", "launch", "precondition", "step", "cleanup"]
Moment = Literal["before", "turn", "settling", "after", "sweep", "sweep_end"]
AppState = Literal["front", "behind", "stopped"]
LogKind = Literal["info", "warning", "error", "request", "exception", "crash", "freeze"]

VIDEO = "video"  # the attachment of a case's last step that holds its recording
DOWNLOAD = "download "  # with a file's name, the attachment that holds what a step downloaded
FINGERPRINT = "text/x-fingerprint"  # the media type of a download of which only the size and hash were kept

# Both run from best to worst.
OUTCOMES: tuple[Outcome, ...] = ("pass", "review", "blocked", "diverged", "fail")
DECIDERS: tuple[DecidedBy, ...] = ("code", "memory", "model", "person")

PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}|\{([A-Za-z_][\w.]*)\}")


def side_name(side: str) -> str:
    return {"ios": "iOS", "android": "Android", "api": "API"}.get(side, side)


def fill(text: str, variables: Mapping[str, str]) -> str:
    """Put values in, once: a value that holds braces stays as it is. `{{name}}` is a literal `{name}`."""
    return PLACEHOLDER.sub(lambda m: f"{{{m[1]}}}" if m[1] else variables.get(m[2], m[0]), text)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def area(self) -> float:
        left, top, right, bottom = self
        return (right - left) * (bottom - top) if right > left and bottom > top else 0.0

    @property
    def centre(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def __and__(self, other: "Box") -> "Box":
        """The overlap, which has no area when there is none."""
        if other[0] <= self[0] and other[1] <= self[1] and self[2] <= other[2] and self[3] <= other[3]:
            return self  # as it is for most elements and their window
        return Box(max(self[0], other[0]), max(self[1], other[1]), min(self[2], other[2]), min(self[3], other[3]))

    def __or__(self, other: "Box") -> "Box":
        return Box(min(self[0], other[0]), min(self[1], other[1]), max(self[2], other[2]), max(self[3], other[3]))

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x < self.right and self.top <= y < self.bottom

    def scaled(self, factor: float) -> "Box":
        left, top, right, bottom = self
        return Box(round(left * factor), round(top * factor), round(right * factor), round(bottom * factor))

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


@dataclass(frozen=True, slots=True)
class Observation:
    """One page source and one screenshot."""

    tree: Blob | None
    screenshot: Blob | None
    moment: Moment = "after"  # `sweep_end` is the last frame of a sweep that reached both ends
    app_state: AppState = "front"
    keyboard: bool = False  # the device said that a keyboard is up, though the tree may not show it
    settled: bool = True
    at: float = 0.0  # seconds since the action


@dataclass(slots=True)
class Action:
    verb: str
    target: str = ""
    text: str = ""  # secrets stay as placeholders
    box: Box | None = None  # in the pixels of the screenshot that it was aimed at
    receipt: str = ""
    decided_by: DecidedBy = "code"
    screenshot: str | None = None  # the hash of that screenshot, which is among the step's observations


class LogLine(NamedTuple):
    """Something that the app logged, or that its platform logged about it.

    The first three kinds are only shown. The others are judged: a `request` to the app's own backend that failed,
    an `exception` that nothing caught and the app survived, a `crash`, and a `freeze` (it stopped responding).
    """

    kind: LogKind
    text: str  # of an exception or a crash: its type, a colon and its message
    frames: tuple[str, ...] = ()  # its stack, innermost first


class Took(NamedTuple):
    """Bounds on the seconds that the app needed to show a step's result. The driver's latency lies between them."""

    least: float
    most: float


@dataclass(slots=True)
class Halt:
    """Why a side could not carry out its action."""

    reason: Reason
    detail: str = ""
    target: str = ""  # set when the whole screen was searched for it in vain
    decided_by: DecidedBy = "code"
    about: str = ""  # what could not be done, where the reason or the step would not say: a precondition
    by_app: bool = False  # the app itself refused, as a field that drops text does, and the tool did its part


@dataclass(slots=True)
class Evidence:
    """What one side did and showed in a step. Judges read nothing else."""

    do: str = ""  # as worded for this side, placeholders unfilled
    expect: str = ""
    variables: dict[str, str] = field(default_factory=dict)  # never secrets
    observations: list[Observation] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    attachments: dict[str, Blob] = field(default_factory=dict)  # state, traces, replies, command output
    halt: Halt | None = None
    seconds: float = 0.0
    clock: str = ""  # the device's own date and time as the step ended, in ISO form; empty where it is not known
    logs: list[LogLine] = field(default_factory=list)
    took: Took | None = None  # None where neither time nor logs were watched
    repeated: list[str] = field(default_factory=list)  # what a replay of the case showed again: requests, slowness

    def at(self, *moments: Moment) -> list[Observation]:
        return [seen for seen in self.observations if seen.moment in moments]

    def aimed_on(self, action: Action) -> Observation | None:
        """The screen on which an action found its target."""
        return next((o for o in self.observations if o.screenshot and o.screenshot.hash == action.screenshot), None)

    @property
    def fatal(self) -> LogLine | None:
        """The crash or freeze, where the platform told of one."""
        return next((line for line in self.logs if line.kind in ("crash", "freeze")), None)

    @property
    def before(self) -> Observation | None:
        return next(iter(self.at("before")), None)

    @property
    def after(self) -> Observation | None:
        return next(reversed(self.at("after")), None)


@dataclass(slots=True)
class Mark:
    """Where one side shows a difference, and the value that it has there."""

    side: str
    value: str = ""
    screenshot: Blob | None = None
    boxes: list[Box] = field(default_factory=list)  # screenshot pixels
    dashed: bool = False  # no element is behind the boxes
    boxed: Blob | None = None
    crop: Blob | None = None

    def overlaps(self, other: "Mark") -> bool:
        """Whether the two box one thing on one screen."""
        same_screen = (self.side, self.screenshot) == (other.side, other.screenshot)
        return same_screen and any((a & b).area > min(a.area, b.area) / 2 for a in self.boxes for b in other.boxes)


@dataclass(slots=True)
class Difference:
    """One sighting of a problem. Those with the same family, subject and place are one finding."""

    kind: Kind
    family: str  # the kind of check; expectations and twin comparisons share "screen"
    subject: str  # an element's identity, a JSON path, a rule: never a value or a position
    title: str
    detail: str = ""
    expected: str = ""
    seen: str = ""
    fix: str = ""
    marks: list[Mark] = field(default_factory=list)
    place: str = ""  # the screen, or the bar that recurs across screens; empty for a subject that is on none
    sort: str = ""  # what a twin comparison found, such as "wording" or "order"; not stored
    finding: str | None = None  # filled in as the step is recorded


@dataclass(slots=True)
class Check:
    """One oracle's verdict on one side, or on how several sides compare."""

    oracle: str
    sides: tuple[str, ...]
    status: Status
    reason: Reason | None = None
    detail: str = ""
    decided_by: DecidedBy = "code"
    differences: list[Difference] = field(default_factory=list)
    data: dict[str, Any] = field(default_factory=dict)  # for the oracle's own view; plain JSON
    weak: bool = False  # it passed, but would have passed anyway
    apart: bool = False  # the sides ended the step in different places, so their screens were not compared
    hides: list[str] = field(default_factory=list)  # subjects that a worse problem kept it from seeing
    folded: dict[str, list[str]] = field(default_factory=dict)  # by subject: the other faults that its finding holds
    digests: dict[str, str] = field(default_factory=dict)  # by subject: all its values, where the words give only some
    # The rest serve the runner and the recorder, and are not stored.
    wants_sweep: tuple[str, ...] = ()  # sides whose scrolling content would decide it
    wants_time: bool = False  # a message that has yet to time out may be all that is wrong
    fix: str = ""  # what to do about a block, where its reason would not say
    follows: Difference | None = None  # the earlier problem that blocked it
    explains_blocks: bool = False  # its difference is why a side could not act


STORED_WITH_DATA = ("weak", "apart", "hides", "folded", "digests")  # fields of a check in its `data` column
AN_ERROR = "‹an error›"  # among a check's `hides`: the screen shows one, which may stand in place of anything


@dataclass(slots=True)
class ModelCall:
    role: str
    model: str
    side: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cost_usd: float | None = None  # None when the price is unknown
    seconds: float = 0.0
    outcome: str = ""


class Result(NamedTuple):
    status: Status | Literal["skipped"]
    reason: Reason | None
    decided_by: DecidedBy
    detail: str


@dataclass(slots=True)
class Step:
    number: int  # written steps count from 1; the other phases are 0
    do: str = ""
    expect: str = ""
    evidence: dict[str, Evidence] = field(default_factory=dict)
    checks: list[Check] = field(default_factory=list)
    calls: list[ModelCall] = field(default_factory=list)
    phase: Phase = "step"
    seconds: float = 0.0

    @property
    def differences(self) -> list[Difference]:
        return [difference for check in self.checks for difference in check.differences]

    def result(self, side: str) -> Result:
        own = [check for check in self.checks if check.sides == (side,)]
        if not own:
            return Result("blocked", "missing_evidence", "code", "Nothing checked this side.")
        worst = max(reversed(own), key=lambda check: OUTCOMES.index(check.status))
        if self._leaves_out(side, own) and (worst.status == "pass" or worst.reason == "not_reached"):
            return Result("skipped", None, "code", "This step is not for this side.")
        deciders = [check.decided_by for check in own if check.status == worst.status]
        return Result(worst.status, worst.reason, max(deciders, key=DECIDERS.index), worst.detail)

    def _leaves_out(self, side: str, own: list[Check]) -> bool:
        """A written step that is for the other side only. This one was merely seen to be still running."""
        evidence = self.evidence.get(side)
        if evidence is None or evidence.do or evidence.expect or self.phase != "step":
            return False
        return bool(self.do or self.expect) and any(check.oracle == "action" for check in own)

    @property
    def twin(self) -> Twin:
        across = [check for check in self.checks if len(check.sides) > 1]
        kinds = {difference.kind for check in across for difference in check.differences}
        if "divergence" in kinds or any(check.status == "fail" for check in across):
            return "diverged"
        if "review" in kinds:
            return "review"
        if not across or any(check.status == "blocked" for check in across):
            return "not_compared"
        return "expected" if "expected" in kinds else "same"

    @property
    def outcome(self) -> Outcome:
        statuses = {self.result(side).status for side in self.evidence}
        if self.twin == "diverged":
            return "diverged"
        if "fail" in statuses or any(check.status == "fail" for check in self.checks):
            return "fail"
        review = any(difference.kind == "review" for difference in self.differences)
        stuck = any(
            check.status == "blocked" and all(d.kind != "review" for d in check.differences) for check in self.checks
        )
        if stuck or not self.checks or ("blocked" in statuses and not review):
            return "blocked"
        return "review" if review else "pass"


@dataclass(slots=True)
class Side:
    name: str
    platform: str = ""
    device: str = ""
    os: str = ""
    build: str = ""


@dataclass(slots=True)
class Case:
    key: str  # the case's id, stable across runs
    title: str
    steps: int = 1  # how many are planned, so that a case cut short shows as such
    file: str = ""
    line: int = 0
    tags: list[str] = field(default_factory=list)
    mark: Literal["", "manual", "observe", "quarantined"] = ""
    position: int = 0  # in the whole suite, whatever the shard
    elsewhere: bool = False  # another shard runs it


@dataclass(slots=True)
class Run:
    kind: str  # run, explore, compare, golden, verify or eval
    app: str
    sides: list[Side]
    labels: dict[str, str] = field(default_factory=dict)
    commit: str = ""
    branch: str = ""
    regrade_of: int | None = None
    shard: str = ""  # "I/N"
    command: str = ""  # checks the same thing again
    notes: list[str] = field(default_factory=list)  # limits that a reader should know
    settings: dict[str, Any] = field(default_factory=dict)  # what a re-grade must judge with again
