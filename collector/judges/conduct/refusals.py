"""What one side's app refused and the other's allowed is a difference, and no fault of the tool."""

from ....store.records import Check, Difference, Evidence, Observation, Step, side_name
from ...screens.pages import readable
from ...screens.text import contains, shape, shorten
from ..context import Context
from ..places import place_of
from .errors import marks_of

LONGEST_QUOTE = 200  # characters of an alert
# An alert that is in the way ends a step with one of these.
IN_THE_WAY = ("element_not_found", "unexpected_screen", "timeout")


def refusals(step: Step, context: Context) -> list[Check]:
    """Called once the other checks are in place. It adds an alert's words to those that the alert explains."""
    halted = [side for side, evidence in step.evidence.items() if evidence.halt]
    going = [evidence for side, evidence in step.evidence.items() if side not in halted and evidence.actions]
    if len(step.evidence) != 2 or len(halted) != 1 or not going:
        return []
    [side], [other] = halted, set(step.evidence) - set(halted)
    evidence = step.evidence[side]
    halt, alert = evidence.halt, _own_alert(evidence, going[0])
    if halt is None or step.result(side).status == "fail" or step.result(other).reason == "unexpected_screen":
        return []
    says = f" Its alert says “{shorten(alert, LONGEST_QUOTE)}”." if alert else ""
    if explained := [d for check in step.checks if check.explains_blocks for d in check.differences]:
        explained[0].detail += "" if contains(explained[0].detail, alert) else says
        return []
    if not (halt.by_app or (alert and halt.reason in IN_THE_WAY)):
        return []
    title = f"{side_name(side)} refuses what {side_name(other)} allows: {shorten(evidence.do)}"
    marks = marks_of(step, {side: shorten(alert) or "refused", other: "allowed"})
    found = Difference("divergence", "screen", f"refused {shape(evidence.do)}", title, halt.detail + says, marks=marks)
    if frames := list(filter(None, (readable(own.before) for own in step.evidence.values()))):
        found.place = place_of(frames)
    return [Check("twin", tuple(step.evidence), "fail", differences=[found], explains_blocks=True)]


def keep_to_the_alert(step: Step) -> None:
    """A browser's alert is all that its side's tree holds, so what else the other side shows is not missing."""
    alerts = [_alert(e.after) for e in step.evidence.values() if _in_a_browser_alert(e.after)]
    for check in (check for check in step.checks if check.oracle == "twin" and len(alerts) == 1):
        quoting = [d for d in check.differences if any(m.value and m.value in alerts[0] for m in d.marks)]
        if any(difference.kind == "divergence" for difference in quoting):
            check.differences, check.apart = quoting, True


def choices_offered(step: Step, context: Context) -> list[Check]:
    """A browser's alert has only OK. A question has Cancel too, in the same words."""
    frames = filter(None, (readable(e.after) for e in step.evidence.values() if _in_a_browser_alert(e.after)))
    sorts = [dialog.id for frame in frames for dialog in frame.screen.having("dialog") if dialog.id]
    if len(sorts) != 2 or sorts.count("alert") != 1:
        return []
    said = {
        side: "only OK" if sort == "alert" else "OK and Cancel" for side, sort in zip(step.evidence, sorts, strict=True)
    }
    title = "The dialog offers " + ", and ".join(f"{offer} on {side_name(side)}" for side, offer in said.items())
    found = Difference("divergence", "screen", f"dialog after {shape(step.do)}", title, marks=marks_of(step, said))
    return [Check("twin", tuple(step.evidence), "fail", differences=[found])]


def _in_a_browser_alert(observation: Observation | None) -> bool:
    frame = readable(observation)
    return bool(frame and any(dialog.kind == "alert" for dialog in frame.screen.having("dialog")))


def _own_alert(evidence: Evidence, other: Evidence) -> str:
    """The words of a dialog that only this side has had in this step."""
    alert = _alert(evidence.after)
    return "" if alert and alert in map(_alert, other.observations) else alert


def _alert(observation: Observation | None) -> str:
    """One that puts the app behind it is the system's."""
    frame = readable(observation) if observation and observation.app_state == "front" else None
    dialogs = frame.screen.having("dialog") if frame else []
    return " ".join(dict.fromkeys(part.text for dialog in dialogs[-1:] for part in dialog.walk() if part.text))
