"""Pointing out a passing expectation that would have passed anyway."""

import re
from collections.abc import Sequence

from ....store.records import Evidence
from ...cases.clauses import Clause
from ...screens.frames import Frame
from ...screens.pages import Page, alone, readable
from ...screens.text import contains, normal, shorten, words
from ..context import Context
from .decide import holds
from .situations import is_plain

ON_PURPOSE = re.compile(r"\b(still|remains?|stays?)\b", re.IGNORECASE)


def weakness(clauses: Sequence[Clause], evidence: Evidence, page: Page, side: str, context: Context) -> str:
    """Why the expectation proves little, and what would prove more. Empty for a sound one."""
    if not all(map(is_plain, clauses)):
        return ""
    launch = next((step.evidence.get(side) for step in context.history if step.phase == "launch"), None)
    home, before = readable(launch.before) if launch else None, readable(evidence.before)
    texts = [c.targets[0].text for c in clauses if c.kind == "shown" and c.wanted and c.targets[0].text]
    others = list(context.other_screens)
    if home:
        others.insert(0, ("the device's home screen", "\n".join(element.name for element in home.shown)))
    places = []
    if len(texts) == len(clauses):
        matching = (name for name, screen in others if all(contains(screen, text) for text in texts))
        places = [f"on {name}" for name in list(dict.fromkeys(matching))[:2]]
    if before and evidence.actions and not ON_PURPOSE.search(evidence.expect):
        if all(holds(clause, alone(before)) for clause in clauses):
            places.append("before its own action")
    if not places:
        return ""
    better = _only_here(page.frame, before if evidence.actions else None, [screen for _, screen in others])
    advice = f' Expect "{better}" as well: only this screen has it.' if better else ""
    return f"Weak check: it would also pass {' and '.join(places)}.{advice}"


def _only_here(frame: Frame, before: Frame | None, others: Sequence[str]) -> str:
    earlier = {normal(element.text) for element in before.screen.content} if before else set()
    fresh = [
        element.text
        for element in frame.shown
        if element.role != "field" and words(element.text) and normal(element.text) not in earlier
        if shorten(element.text) == element.text and '"' not in element.text
    ]
    fresh.sort(key=lambda text: any(character.isdigit() for character in text))
    return next((text for text in fresh[:20] if not any(contains(screen, text) for screen in others)), "")
