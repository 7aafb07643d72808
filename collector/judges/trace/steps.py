"""Traces in a run, where a step that never reaches the backend rightly makes no span."""

from ....store.records import Check, Step, side_name
from ..context import Context
from ..data.exact_json import BadJson, documents
from ..data.findings import blocked
from .forest import Forest
from .formats import NoSpans, Span, read_spans
from .oracle import compare_forests


def without_spans(step: Step, context: Context) -> Check | None:
    """The check of a step in which a side gave a valid list of no spans. None leaves it to the usual comparison.

    Such a list means something only from an exporter that works, so each side must make a span somewhere in the case.
    """
    left, right = sides = tuple(step.evidence)
    shared = all(evidence.do or evidence.expect for evidence in step.evidence.values())
    both = [_spans(step, side) for side in sides]
    if any(evidence.halt for evidence in step.evidence.values()) or (shared and (None in both or all(both))):
        return None
    steps = [step, *context.history]
    silent = [side for side in sides if not any(_spans(one, side) for one in steps)]
    waited = shared or any(check.oracle == "trace" and check.status == "pass" for s in steps for check in s.checks)
    if silent and waited and (step.number >= context.steps or (shared and any(both))):
        title = f"There are no spans on {' or '.join(map(side_name, silent))}"
        detail = f"{title} in this step or any before it, so the traces show nothing."
        fix = "Check that the exporter is on and has flushed, and that the case reaches the backend."
        return blocked("trace", sides, title, detail, fix, silent)
    if not shared:
        return None
    if any(both):
        return compare_forests([Forest(spans or []) for spans in both], (left, right), "trace")
    hides = [""] if silent else []  # it is too early to call a finding fixed
    return Check("trace", sides, "pass", detail="Neither side made a span in this step.", hides=hides)


def _spans(step: Step, side: str) -> list[Span] | None:
    blob = step.evidence[side].attachments.get("trace") if side in step.evidence else None
    try:
        return read_spans(documents(blob)) if blob else None
    except BadJson as problem:
        return [] if isinstance(problem, NoSpans) else None
