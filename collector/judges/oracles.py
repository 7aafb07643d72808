"""The parity oracles on one step's evidence, in a run and in `compare` alike. One with no input is blocked."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from ...store.blobs import Blob
from ...store.records import Box, Check, Difference, Evidence, Mark, Step, side_name
from ..config.data_rules import DataRules
from ..config.settings import Config
from ..screens.elements import Unreadable
from ..screens.frames import frame_of
from ..screens.pages import readable
from ..screens.pixels.images import is_plain
from ..screens.text import shape
from .changing import Changing
from .context import Context, Oracle
from .data.oracle import compare_data
from .documents import kind_of
from .har.oracle import compare_exchanges
from .masks import per_side
from .places import place_of
from .trace.oracle import compare_traces
from .trace.steps import without_spans
from .tree import compare_trees
from .visual.captures import Capture, Mask, Screens
from .visual.oracle import Match, compare_content, compare_visually

COMPARERS = {"data": compare_data, "trace": compare_traces, "har": compare_exchanges}
ATTACHMENTS = {"data": "state", "trace": "trace"}  # in a run
PLAIN = 150  # pixels to a byte: a file this small may be one colour, and is worth decoding to see

T = TypeVar("T")


class Lacking(Exception):
    """A side has no usable input for an oracle."""

    def __init__(self, side: str, what: str, why: str = ""):
        self.side, self.what, self.why = side, what, why.rstrip(".")
        self.sides = [side]  # and the other, if it has none either


def step_oracles(config: Config) -> list[Oracle]:
    """The twin comparison has already shown each pair of screens to the model, so these never do."""
    listed = [name for name in dict.fromkeys(config.oracles) if name != "golden"]
    return [partial(_in_a_run, oracle, config) for oracle in listed]


def _in_a_run(oracle: str, config: Config, step: Step, context: Context) -> list[Check]:
    sides = tuple(step.evidence)
    if len(sides) < 2:
        fix = 'Add a second side, such as a recording with `truth = "NAME"`, or take it out of `oracles`.'
        return [blocked(oracle, sides, oracle, f"The {oracle} oracle has no second side to compare with", fix=fix)]
    if oracle == "trace" and (quiet := without_spans(step, context)):
        return [quiet]
    if not all(evidence.do or evidence.expect for evidence in step.evidence.values()):
        return []  # the step is for one side only
    if any(evidence.halt for evidence in step.evidence.values()):  # that has its own finding
        return [Check(oracle, sides, "blocked", "not_reached", "A side did not carry out the step.")]
    try:
        if oracle in ATTACHMENTS:
            name = ATTACHMENTS[oracle]
            return [data_check(step, name, config.data, name, "trace" if oracle == "trace" else "")]
        name, match = f"{context.title}: {shape(step.do or step.expect)}", config.match if oracle == "visual" else None
        check = screen_check(step, oracle, match, context, name)
    except Lacking as lacking:
        return [lacks(oracle, sides, lacking)]
    tie(check, step.checks)
    return [check]


def blocked(oracle: str, sides: Sequence[str], subject: str, title: str, detail: str = "", fix: str = "") -> Check:
    detail = detail or f"{title}."
    difference = Difference("blocked", "blocked", f"missing_evidence {subject}", title, detail, fix=fix)
    return Check(oracle, tuple(sides), "blocked", "missing_evidence", detail, differences=[difference])


def lacks(oracle: str, sides: Sequence[str], lacking: Lacking, name: str = "") -> Check:
    what, side = f"{lacking.what} of “{name}”" if name else lacking.what, side_name(lacking.side)
    if lacking.why:
        title, fix = f"The {what} on {side} cannot be used", "Capture it again, and check that the command succeeds."
    else:
        title, fix = f"There is no {what} on {side}", "Capture it under the same name on both sides."
        if not name and lacking.what in ATTACHMENTS.values():
            fix = f'Give the side a command or URL: {lacking.what} = "…".'
    detail = f"{title}: {lacking.why}." if lacking.why else f"{title}, so the {oracle} oracle could not run."
    return blocked(oracle, sides, f"{what} {lacking.side}", title, detail, fix)


def _given(side: str, evidence: Evidence, what: str, blob: Blob | None) -> Blob:
    if error := evidence.attachments.get(f"{what} error"):
        raise Lacking(side, what, error.data.decode(errors="replace"))
    if blob is None:
        raise Lacking(side, what)
    return blob


def _from_each(step: Step, take: Callable[[str, Evidence], T]) -> list[T]:
    """Raises the first side's `Lacking`, but only after trying both."""
    taken, faults = [], []
    for side, evidence in step.evidence.items():
        try:
            taken.append(take(side, evidence))
        except Lacking as lacking:
            faults.append(lacking)
    if faults:
        faults[0].sides = [lacking.side for lacking in faults]
        raise faults[0]
    return taken


def attached(step: Step, name: str) -> list[Blob]:
    return _from_each(step, lambda side, evidence: _given(side, evidence, name, evidence.attachments.get(name)))


def data_check(step: Step, attachment: str, rules: DataRules, name: str, kind: str = "") -> Check:
    """Raises `Lacking`. Without a `kind`, the documents say whether they are data, traces or HTTP exchanges."""
    left, right = attached(step, attachment)
    kind = kind or next((found for found in map(kind_of, (left, right)) if found != "data"), "data")
    first, second = step.evidence
    return COMPARERS[kind](left, right, (first, second), rules, name)


def screen_check(step: Step, oracle: str, match: Match | None, context: Context, name: str) -> Check:
    """The `visual` or `tree` check. Raises `Lacking`."""
    both = list(step.evidence.values())
    masks = {
        side: Changing(context.pack.dynamic, per_side(own.variables, other.variables), _clocks(side, step, context))
        for side, own, other in zip(step.evidence, both, both[::-1], strict=True)
    }
    left, right = _from_each(step, lambda side, own: _shown(side, own, oracle, masks[side]))
    screens = Screens(left, right, context.pack, name, ocr=bool(context.ocr))
    try:
        if oracle == "visual":
            check = compare_visually(screens, match)
        else:
            check = compare_content(screens) if match == "content" else compare_trees(screens)
    except Unreadable as error:
        title = f"The {oracle} oracle could not compare “{name}”"
        fix = "Capture both sides again, each with its screenshot and its tree."
        check = blocked(oracle, screens.sides, f"{oracle} {name}", title, f"{title}: {error}.", fix)
        check.differences[0].marks = [Mark(shown.side, screenshot=shown.screenshot) for shown in screens.both]
    frames = [shown.frame for shown in screens.both if shown.frame]
    for difference in (d for d in check.differences if d.kind != "blocked"):
        # A saved screen has a name of its own. In a run it is known by its titles, as the twin comparison knows it.
        in_a_run = step.evidence[screens.left.side].variables and len(frames) == 2
        difference.place = (difference.place or place_of(frames)) if in_a_run else name
    if oracle == "visual":
        kept = {name: blob for name, blob in both[1].attachments.items() if name != "overlay"}
        both[1].attachments = kept | ({"overlay": screens.overlay} if screens.overlay else {})
    return check


def _clocks(side: str, step: Step, context: Context) -> list[str]:
    case = (past.evidence[side] for past in (*context.history, step) if side in past.evidence)
    return [evidence.clock for evidence in case if evidence.clock]


def _shown(side: str, evidence: Evidence, oracle: str, mask: Mask) -> Capture:
    """Each oracle insists on its own input. The other's, where it is sound, gives names or pictures."""
    seen = evidence.after
    screenshot, tree = (seen.screenshot, seen.tree) if seen else (None, None)
    by_tree = oracle == "tree"
    try:
        if by_tree:
            _given(side, evidence, "tree", tree)
            return Capture(side, screenshot, frame_of(seen), mask)
        if _is_one_colour(_given(side, evidence, "screenshot", screenshot)):
            raise Unreadable("it is all one colour, as a secure or sleeping screen gives")
    except Unreadable as error:
        raise Lacking(side, "tree" if by_tree else "screenshot", str(error)) from None
    return Capture(side, screenshot, readable(seen), mask)


def _is_one_colour(screenshot: Blob) -> bool:
    width, height = screenshot.size
    if screenshot.media_type == "image/png" and len(screenshot.data) > 2000 + width * height / PLAIN:
        return False
    return is_plain(screenshot, Box(0, 0, width, height))


def tie(check: Check, earlier: Sequence[Check]) -> None:
    """What another oracle has already found in the same place is the same finding."""
    known = [(c, d) for c in earlier for d in c.differences if d.kind == "divergence" and len(c.sides) > 1]
    for difference in (d for d in check.differences if d.kind == "divergence"):
        for other, cause in known:
            same_place = any(a.overlaps(b) for a in difference.marks for b in cause.marks)
            if other.apart or (difference.family != "tree" and same_place):
                difference.family, difference.subject, difference.place = cause.family, cause.subject, cause.place
                break
