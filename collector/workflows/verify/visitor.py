"""Bringing a side to a record's screen. It gathers evidence, and never judges."""

from dataclasses import replace

from ....store.records import Evidence, Halt, Observation, Step
from ...judges.context import Context
from ...judges.spec.screen import is_new_document
from ...runner.side import LiveSide
from ...screens.pages import readable
from ...screens.text import shape
from ...specs.derived import Derived
from ...specs.steps import described_route, route


class Visitor:
    def __init__(self, side: LiveSide, context: Context):
        self.side, self.context = side, context
        self.unready: Halt | None = None
        self._last: Evidence | None = None  # the screen that the device is on
        self._role = ""
        self._locked_out: dict[str, Evidence] = {}  # not tried again, lest the account be locked

    def forget(self) -> None:
        """The next visit starts from a clean app."""
        self._last = None

    def visit(self, derived: Derived) -> Evidence:
        side, role = self.side, derived.reading.spec.role_for(derived.rule)
        described = described_route(derived, side.name, side.platform)
        if self.unready:
            return Evidence(described, halt=self.unready)
        if role in self._locked_out:
            return replace(self._locked_out[role], do=described)
        last, screen = self._last, derived.rule.screen
        assert screen
        if last and last.do == described:  # another value on the same screen
            return replace(last, observations=[*last.observations], seconds=0)
        # Steps are written from the app's first screen, but a link works from anywhere.
        carry_on = last is not None and role == self._role and bool(screen.link(side.name, side.platform))
        evidence = self._go(derived, role, clean=not carry_on)
        if carry_on and last and not evidence.halt and _may_be_stale(last.after, evidence.after):
            evidence = self._go(derived, role, clean=True)
        evidence.do, self._role = described, role
        fine = not evidence.halt and evidence.after and evidence.after.app_state == "front"
        self._last = evidence if fine else None
        if evidence.halt and evidence.halt.reason == "precondition_unmet":
            self._locked_out[role] = evidence
        elif not side.is_open and not side.recover():
            self.unready = evidence.halt
        return evidence

    def _go(self, derived: Derived, role: str, *, clean: bool) -> Evidence:
        side = self.side
        variables = side.project.variables | side.config.variables | (derived.texts or {})
        if clean:
            launch = side.begin(derived.reading.spec.key, variables)
            if launch.halt or (launch.after and launch.after.app_state == "stopped"):
                return launch
        side.variables = variables
        role = role if role in side.project.roles else ""  # anonymous
        actions = []
        for text in route(derived, side.name, side.platform) or [""]:
            evidence = side.perform(Step(0), self._full_link(text), "", self.context, role=role)
            actions += evidence.actions
            if evidence.halt:
                break
        # An earlier action's screenshot is not kept, so its box goes too.
        earlier = [
            replace(action, box=None, screenshot=None) for action in actions[: len(actions) - len(evidence.actions)]
        ]
        evidence.actions = earlier + evidence.actions
        return evidence

    def _full_link(self, text: str) -> str:
        """A path is under the side's `url`. On the web, one that does not end in / is a page, and not a folder."""
        start, base = 'Open the link "', self.side.config.url or ""
        path = text.removeprefix(start)
        if self.side.platform == "web" and (not base.endswith("/") or path.startswith("/" + base.split("/", 3)[-1])):
            return text
        return start + base.removesuffix("/") + path if base and text.startswith(f"{start}/") else text


def _may_be_stale(before: Observation | None, after: Observation | None) -> bool:
    """A link that was ignored leaves the last record's screen, whose value may well be right for this one too."""
    old, new = readable(before), readable(after)
    if old is None or new is None or is_new_document(old, new):
        return False
    return {shape(element.text) for element in old.shown} <= {shape(element.text) for element in new.shown}
