"""What went wrong on one side only, whatever its screen shows: an exception, a failed request, a slow step."""

import re
from collections.abc import Iterator

from ....store.records import Check, Difference, Kind, LogLine, Mark, Step, side_name
from ...screens.text import shape, shorten
from ..context import Context
from .crashes import with_frames

SLOW = 2.0  # seconds that a step must take before it can be called slow
SLOWER = 3  # times the other side's
ORIGIN = re.compile(r"\bhttps?://[^/\s]+")
DECLINED = re.compile(r"answered 4\d\d$")
GENERATED = re.compile(r"\b(?=[a-z-]*\d)[\w-]{6,}")  # an id, or the hash in a file's name

Sighting = tuple[str, Difference]  # with the side that it is about


def exceptions(step: Step, context: Context) -> list[Check]:
    """Where each side throws something else, a person must say whether that is one fault in two wordings."""
    own = _one_sided(step, context, "exception")
    kind: Kind = "review" if len({side for side, _ in own}) > 1 else "divergence"
    found = []
    for side, line in own:
        function = re.match(r"[\w$.]{3,}(?= \()", next(iter(line.frames), ""))  # a shorter name is a minifier's
        subject = gist(line.text) + (f" in {function[0]}" if function else "")
        title = f"Only {side_name(side)} throws {shorten(line.text, 100)}"
        marks = marks_of(step, {side: shorten(ORIGIN.sub("", line.text), 200)})
        found.append(Difference(kind, "exception", subject, title, with_frames(line), marks=marks))
    return checks_of("logs", step, found)


def repeated(step: Step, context: Context) -> list[Check]:
    """A network and a machine have bad moments, so these count only once a replay has shown them again."""
    found = [d for side, d in suspicions(step, context) if d.subject in step.evidence[side].repeated]
    requests, slow = ([d for d in found if d.family == family] for family in ("request", "speed"))
    return checks_of("logs", step, requests) + checks_of("speed", step, slow)


def suspicions(step: Step, context: Context) -> list[Sighting]:
    return [*_failed_requests(step, context), *_slow(step, context)]


def comparable(step: Step) -> bool:
    """Both sides carried the step out, and both were watched, which an old recording was not."""
    both = step.evidence.values()
    carried_out = all((e.do or e.expect) and e.took and not e.halt and not e.fatal for e in both)
    return len(both) == 2 and step.phase in ("launch", "step") and carried_out


def _failed_requests(step: Step, context: Context) -> Iterator[Sighting]:
    # As it starts, an app asks who is signed in and what is on offer, and "no" is an answer.
    starts = (e for past in (*context.history, step) if past.phase == "launch" for e in past.evidence.values())
    asked = {gist(line.text) for start in starts for line in start.logs if DECLINED.search(line.text)}
    own = _one_sided(step, context, "request")
    own = [(side, line) for side, line in own if not (DECLINED.search(line.text) and gist(line.text) in asked)]
    for side, line in own:
        how = line.text.split(" ", 2)[-1]
        # Two builds may ask the same thing at different addresses, and be refused alike.
        if not any(other != side and theirs.text.endswith(how) for other, theirs in own):
            text = ORIGIN.sub("", line.text)
            title = f"A request fails only on {side_name(side)}: {shorten(text, 100)}"
            detail = f"{line.text}. It did so again when the case was replayed."
            marks = marks_of(step, {side: text})
            subject = gist(line.text.removesuffix(how))
            yield side, Difference("divergence", "request", subject, title, detail, marks=marks)


def _slow(step: Step, context: Context) -> Iterator[Sighting]:
    times = {side: e.took for side, e in step.evidence.items() if e.took and e.actions}
    if not comparable(step) or len(times) < 2:
        return
    (quick, less), (slow, more) = sorted(times.items(), key=lambda pair: pair[1])
    if more.least >= max(SLOW, SLOWER * less.least, less.most):
        do = step.evidence[slow].do
        on_phones = any(context.platforms.get(side) != "web" for side in times)  # which are never equally fast
        title = f"{side_name(slow)} is much slower than {side_name(quick)} at: {shorten(do)}"
        detail = (
            f"It took at least {more.least:.1f} s on {side_name(slow)}, and at most {less.most:.1f} s on "
            f"{side_name(quick)}. It was as slow again when the case was replayed."
        )
        marks = marks_of(step, {slow: "slow"})  # not the times, or no decision would outlast its run
        kind: Kind = "review" if on_phones else "divergence"
        yield slow, Difference(kind, "speed", shape(do), title, detail, marks=marks)


def _one_sided(step: Step, context: Context, kind: str) -> list[tuple[str, LogLine]]:
    """The step's distinct lines of a kind that the other side has not logged so far in this case."""
    if not comparable(step):
        return []
    found: dict[tuple[str, str], LogLine] = {}
    for side, evidence in step.evidence.items():
        others = (e for past in (*context.history, step) for name, e in past.evidence.items() if name != side)
        theirs = {gist(line.text) for other in others for line in other.logs if line.kind == kind}
        own = (line for line in evidence.logs if line.kind == kind)
        found |= {(side, said): line for line in own if (said := gist(line.text)) not in theirs}
    return [(side, line) for (side, _), line in found.items()]


def gist(text: str) -> str:
    return shape(GENERATED.sub("0", ORIGIN.sub("", text)))[:200]


def marks_of(step: Step, values: dict[str, str]) -> list[Mark]:
    screens = {side: evidence.after for side, evidence in step.evidence.items() if side in values}
    return [Mark(side, values[side], seen.screenshot if seen else None) for side, seen in screens.items()]


def checks_of(oracle: str, step: Step, found: list[Difference]) -> list[Check]:
    """None where nothing was found: a check that passed would say that the sides had been compared."""
    if any(difference.kind == "divergence" for difference in found):
        return [Check(oracle, tuple(step.evidence), "fail", differences=found)]
    return [Check(oracle, tuple(step.evidence), "blocked", "needs_person", differences=found)] if found else []
