"""Giving each difference its finding. The id depends only on the app, the kind of check, the subject and its place."""

import hashlib

from ...store.records import Check, Difference, Mark, Reason, Step
from ..screens.text import normal, shorten

MANUAL = "This case is marked as manual."
FIXES: dict[Reason, str] = {
    "ambiguous_step": 'Make the step name one thing: add "the first", "the second" or "next to …".',
    "element_not_found": "Check the name with `twinrun inspect`, or give it a selector in the pack.",
    "unexpected_screen": "Look at the screenshot, and add a step that deals with what is in the way.",
    "precondition_unmet": "Set this up with a `before` command or a flow in the pack.",
    "needs_person": "Do this by hand, or mark the case as manual.",
    "needs_model": "Reword it in phrases that code understands, or add a [model] table to the config.",
    "missing_evidence": "Supply what is missing, and run again.",
    "environment": "Fix the command or the backend, and run again. `twinrun doctor` may say how.",
    "device_error": "Check the device and its server with `twinrun doctor`, and run again.",
    "model_error": "Check the key and the model with `twinrun doctor`, and run again.",
    "timeout": "Run again, or allow more time under [timing] in the config.",
    "over_budget": "Raise `max_cost_usd` under [model], or run fewer cases.",
}
# One outage blocks many steps, and is one finding.
OUTAGES: dict[Reason, str] = {
    "environment": "The environment was not ready",
    "device_error": "The device stopped answering",
    "model_error": "The model gave no usable answer",
    "over_budget": "The model's budget ran out",
}


def finding_id(app: str, family: str, subject: str, place: str = "") -> str:
    # Ten digits: among a thousand findings, six would collide about one time in thirty.
    parts = (app, family, subject, place) if place else (app, family, subject)
    return "f-" + hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:10]


def group(app: str, step: Step) -> None:
    """Name the finding of every difference, and see that nothing failed or blocked goes without one."""
    explained = {side for check in step.checks if check.explains_blocks for side in check.sides}
    for check in step.checks:
        if check.reason == "needs_person" and check.detail == MANUAL:
            continue  # it is counted apart, and is nobody's problem
        if any(difference.kind != "expected" for difference in check.differences):
            continue
        if check.status == "blocked" and check.reason != "not_reached" and check.sides[0] not in explained:
            check.differences.append(_blocked(step, check))
        elif check.status == "fail" and not any(d.kind in ("failure", "divergence") for d in step.differences):
            subject = normal(step.expect or step.do)
            check.differences.append(Difference("failure", check.oracle, subject, check.detail or subject))
    for difference in step.differences:
        if difference.kind != "expected":
            difference.finding = finding_id(app, difference.family, difference.subject, difference.place)


def _blocked(step: Step, check: Check) -> Difference:
    reason = check.reason or "missing_evidence"
    written = (step.do if check.oracle == "action" else step.expect) or step.do or step.expect
    own = step.evidence.get(check.sides[0])
    about = own.halt.about if own and own.halt else ""
    written = about or written
    if reason in OUTAGES and not (about and reason == "device_error"):
        where = check.sides[0] if reason == "device_error" else ""
        subject, title = f"{reason} {where}", f"{OUTAGES[reason]}{where and f' on {where}'}"
    else:
        subject = f"{reason} {normal(written)}"
        title = f"Could not {'do' if check.oracle == 'action' else 'check'}: {shorten(written, 90)}"
    marks = [
        Mark(side, screenshot=after.screenshot) for side, evidence in step.evidence.items() if (after := evidence.after)
    ]
    fix = check.fix or FIXES[reason]
    if cause := check.follows:  # an earlier step's failure
        return Difference(
            "blocked", cause.family, cause.subject, title, check.detail, fix=fix, marks=marks, place=cause.place
        )
    return Difference("blocked", "blocked", subject.strip(), title, check.detail, fix=fix, marks=marks)
