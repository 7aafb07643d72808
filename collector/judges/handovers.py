"""Steps that end on a screen that is not the app's, but that the app asked for: a prompt, a sign-in tab, a picker.

Each platform has its own such screens, so they are never compared, and they say nothing of the app behind them.
"""

from dataclasses import replace
from urllib.parse import urlsplit

from ...store.records import Action, Check, Evidence, Step
from ..cases.clauses import parse
from ..screens.elements import Screen
from ..screens.pages import readable
from ..screens.readers.helpers import is_a_helper, is_a_prompt
from .context import Context

ELSEWHERE = "no side's own address"  # the receipt of a link


def handed_over(step: Step, evidence: Evidence, screen: Screen, context: Context) -> bool:
    """Whether the step may end here: it expects something that a helper can show, or a later step goes on from it."""
    helper = is_a_helper(screen, context.pack.helpers)
    if not evidence.expect:
        return step.number < context.steps and (helper or is_a_prompt(screen))
    clauses = parse(evidence.expect)
    return helper and bool(clauses) and all(clause.kind == "shown" and clause.wanted for clause in clauses or ())


def off_its_build(step: Step, context: Context) -> str:
    """Why a written address has left the sides on something other than their two builds, if it has."""
    steps = [past for past in (*context.history, step) if past.phase != "setup"]
    opened = [past for past in steps if sum(bool(_links(evidence)) for evidence in past.evidence.values()) == 2]
    if not opened:
        return ""
    start, then, now = map(_addresses, (steps[0], opened[-1], step))
    links = [_links(evidence)[-1] for evidence in opened[-1].evidence.values()]
    hosts = [[urlsplit(address).netloc for address in side] for side in zip(start, then, now, strict=True)]
    for link, (home, reached, here) in zip(links, hosts, strict=True):
        if link.receipt == ELSEWHERE and links[0].text == links[1].text and home != reached == here:
            return f"{here} is no side's own address, so the builds were not compared. Write only the path."
    at_one_address = start[0] != start[1] and then[0] == then[1] and now[0] == now[1] and now[0].startswith("http")
    # A fragment reloads nothing, so each page may have stayed what it was. Then their trees show it.
    trees = {evidence.after.tree.hash for evidence in step.evidence.values() if evidence.after and evidence.after.tree}
    if at_one_address and not (links[0].text.startswith("#") and len(trees) > 1):
        return "Both sides are at one address, so the builds were not compared. Give each its own, in a variable."
    return ""


def _links(evidence: Evidence) -> list[Action]:
    return [action for action in evidence.actions if action.verb == "open_link"]


def _addresses(step: Step) -> list[str]:
    """Where each side ended: a page's address or an app's id."""
    frames = (readable(evidence.after) for evidence in step.evidence.values())
    return [frame.screen.app if frame else "" for frame in frames]


def unless_passed(check: Check, why: str) -> Check:
    """What a helper does not show may be in the app behind it."""
    if check.status == "pass" or check.wants_sweep:
        return check
    return replace(check, status="blocked", reason="unexpected_screen", detail=why, differences=[])
