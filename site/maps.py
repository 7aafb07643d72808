"""An exploration's map, as a tree: each screen hangs from the one that the shortest way to it passes through."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from ..store.queries import RunReport, Sighting
from .media import Links, Picture

CROWD = 24  # screens, above which they are drawn smaller, under an index of them all


@dataclass
class MapScreen:
    number: int
    facts: dict[str, Any]  # as the collector's `charting.py` lists them
    pictures: list[tuple[str, Picture]]
    findings: list[Sighting]
    unreached: bool  # by the written cases
    children: "list[MapScreen]" = field(default_factory=list)

    @property
    def state(self) -> str:
        """Its classes on the page."""
        kinds = {found.kind for found in self.findings if found.counts}
        worst = "faulty" if kinds & {"divergence", "failure"} else "doubtful" if kinds else ""
        return f"{worst} unreached" if self.unreached else worst


class AppMap:
    def __init__(self, run: RunReport, links: Links):
        stored = json.loads(run.row["settings"]).get("map", {"screens": []})
        self.suite: int | None = stored.get("suite")
        self.screens: list[MapScreen] = []
        self.untouched: dict[str, dict[str, list[MapScreen]]] = defaultdict(lambda: defaultdict(list))  # by reason
        for number, facts in enumerate(stored["screens"]):
            shots = ((side, links.preview(run.store.blob(hash))) for side, hash in facts["pictures"].items())
            screen = MapScreen(
                number,
                facts,
                [(side, picture) for side, picture in shots if picture],
                [found for found in run.findings if found.id in facts["findings"]],
                bool(self.suite) and number not in stored["reached"],
            )
            self.screens.append(screen)
            for control, reason in facts["untouched"].items():
                self.untouched[reason][control].append(screen)
        for screen in self.screens:
            if screen.facts["from"]:
                self.screens[screen.facts["from"][0]].children.append(screen)
        for screen in self.screens:  # those that lead nowhere fill a line together
            screen.children.sort(key=lambda child: bool(child.children))
        self.is_crowded = len(self.screens) > CROWD
        self.roots = [screen for screen in self.screens if not screen.facts["from"]]
        self.unreached = [screen for screen in self.screens if screen.unreached]
        self.with_findings = [screen for screen in self.screens if screen.findings]
