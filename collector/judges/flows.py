"""Maestro's own verdicts, as checks. A flow that failed is never hidden by screenshots that happen to match."""

import json
import re
from dataclasses import replace

from ...store.records import Check, Difference, Evidence, Mark, Step, side_name
from ..screens.text import shorten
from .oracles import Lacking, lacks

# Anything else that stops a flow is the driver's or the device's doing.
APP_FAULTS = re.compile(r"assert|not found|no visible element|crash|is false|not visible", re.IGNORECASE)


def flow_checks(step: Step, name: str) -> list[Check]:
    checks = [_own(side, evidence, name) for side, evidence in step.evidence.items()]
    if len(checks) < 2 or any(check.status == "blocked" for check in checks):
        return checks
    twin = Check("flow", tuple(step.evidence), "pass")
    failed = [check for check in checks if check.status == "fail"]
    if len(failed) == 1:
        [failure] = failed[0].differences
        title = f"On {side_name(failed[0].sides[0])} only: {failure.title}"
        twin.status, twin.differences = "fail", [replace(failure, kind="divergence", title=title)]
    return [*checks, twin]


def _own(side: str, evidence: Evidence, name: str) -> Check:
    if "flow" not in evidence.attachments:
        return lacks("flow", (side,), Lacking(side, "result"), name)
    result = json.loads(evidence.attachments["flow"].data)
    status, message = result["status"], result["message"]
    if status == "passed":
        return Check("flow", (side,), "pass", detail="Maestro completed the flow.")
    if status != "failed":
        return lacks("flow", (side,), Lacking(side, "result", message), name)
    if not APP_FAULTS.search(message):
        return Check("flow", (side,), "blocked", "environment", f"Maestro could not run {name}: {message}")
    mark = Mark(side, shorten(message), evidence.after.screenshot if evidence.after else None)
    failure = Difference("failure", "flow", name, f"{name} failed: {shorten(message, 90)}", message, marks=[mark])
    return Check("flow", (side,), "fail", detail=message, differences=[failure])
