"""Drafting cases that cover the screens that a walk saw. Each is played once, and holds only what then passed."""

import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import yaml

from ....store.records import Step
from ...judges.step import judge
from ...screens.blocks import structure_of
from ...screens.pages import readable
from ..init.project import write_new
from .atlas import Atlas, Place, Route
from .charting import names_of
from .trips import Trip

QUOTABLE = re.compile(r'[^\d"“”`*{}\n…]{3,60}')  # a number may be another tomorrow
MOST_TRIED = 8  # texts, for one step's expectation


def write_drafts(folder: Path, atlas: Atlas, new_trip: Callable[[], Trip]) -> list[str]:
    """Gives a line for each file. One that is already there is kept."""
    routes: dict[Place, Route] = {}
    for view, route in atlas.routes().items():
        routes.setdefault(view.place, route)
    names, files = names_of(atlas.places), dict[str, str]()
    for place, route in routes.items():
        if any(other != route and other[: len(route)] == route for other in routes.values()):
            continue  # another case passes through it
        trip = new_trip().follow(route)
        if trip.route == route and (steps := _steps(trip)):
            by = f" from “{route[-1].name}”" if route and route[-1].name != names[place] else ""
            title = f"Reach “{names[place]}”{by}"
            name = "-".join(re.findall(r"\w+", title.lower()))[:60]
            if f"{name}.yaml" in files:
                name, title = f"{name}-{place.number}", f"{title} ({place.number})"
            opening = {"preconditions": [step.do for step in trip.opening.steps]} if trip.opening.steps else {}
            case = {"title": title, "tags": ["explored"], **opening, "steps": steps}
            files[f"{name}.yaml"] = yaml.safe_dump(case, allow_unicode=True, sort_keys=False, width=200)
    return write_new(folder, files) or [f"No case could be drafted for {folder}: no screen had words to expect."]


def _steps(trip: Trip) -> list[dict[str, Any]]:
    """A move that brings no new words is joined to the next, so that each step has something to expect."""
    steps: list[dict[str, Any]] = []
    said: dict[str, list[str]] = {side.name: [] for side in trip.sides}
    for step in [step for _, _, step in trip.taken] or [step for step in trip.steps if step.phase == "step"][-1:]:
        for side, evidence in step.evidence.items():
            said[side].append(evidence.do)
        if expect := _expectation(step, trip):
            own = {side: ", then ".join(phrases) for side, phrases in said.items()}
            do = next(iter(own.values()))
            reworded = {side: {"do": words} for side, words in own.items() if words != do}
            steps.append({"do": do, "expect": expect, **reworded} if trip.taken else {"expect": expect})
            said = {side: [] for side in said}
    return steps


def _expectation(step: Step, trip: Trip) -> str:
    """The first that passes on every side and is not weak. Titles come first, since they are seldom data."""
    frame = readable(next(iter(step.evidence.values())).after)
    if frame is None:
        return ""
    before = readable(next(iter(step.evidence.values())).before) if trip.taken else None
    old = {element.text for element in before.shown} if before else set()
    elements = [*structure_of(frame.screen).titles()[:3], *frame.shown]
    texts = dict.fromkeys(e.text for e in elements if e.role not in ("field", "toast") and e.zone != "system")
    history = trip.steps[: next(n for n, past in enumerate(trip.steps) if past is step)]
    context = replace(trip.suite.context, history=history, oracles=())
    for text in [text for text in texts if QUOTABLE.fullmatch(text) and text not in old][:MOST_TRIED]:
        expect = f'"{text}" is shown'
        evidence = {
            side: replace(e, expect=expect, actions=e.actions if before else []) for side, e in step.evidence.items()
        }
        judge(tried := replace(step, expect=expect, evidence=evidence), context)
        checks = [check for check in tried.checks if check.oracle == "expectation"]
        if len(checks) == len(evidence) and all(check.status == "pass" and not check.weak for check in checks):
            return expect
    return ""
