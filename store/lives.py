"""An app over time: its runs, and the life of each finding. What is still open is decided here."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, takewhile
from typing import Any

from .database import Store
from .history import fixed_in, occurrences
from .queries import RunReport, Sighting, all_runs, sighting

Seen = tuple[RunReport, dict[str, Any]]  # a run, and the finding's row of `sightings` in it


@dataclass(eq=False)
class Life:
    """One finding across runs."""

    id: str
    sightings: list[Seen] = field(default_factory=list)  # in every run, oldest first
    timeline: list[Seen] = field(default_factory=list)  # with each run replaced by its latest re-grade
    # A finding whose id had no place goes on as its heirs.
    heirs: list["Life"] = field(default_factory=list, repr=False)
    forerunners: list["Life"] = field(default_factory=list, repr=False)

    @cached_property
    def seen(self) -> list[Seen]:
        shown = [(run, row) for run, row in self.timeline if row["state"] != "fixed"]
        return shown or [(run, row) for run, row in self.sightings if row["state"] != "fixed"]

    @cached_property
    def open_in(self) -> list[Seen]:
        """A fix in one environment leaves it open in another."""
        last = {run.line: (run, row) for run, row in self.timeline}
        return [(run, row) for run, row in last.values() if row["state"] != "fixed" and not self.heirs]

    @property
    def open(self) -> bool:
        return bool(self.open_in)

    @cached_property
    def last(self) -> Seen:
        """Where it is shown from."""
        return max(self.open_in, key=self.timeline.index, default=self.seen[-1])

    @property
    def run(self) -> RunReport:
        return self.last[0]

    @cached_property
    def sighting(self) -> Sighting:
        return sighting(self.run.store, self.last[1])

    @property
    def state(self) -> str:
        if self.open:
            return str(self.last[1]["state"])
        if self.heirs:
            return "renamed"
        return "fixed" if any(row["state"] != "fixed" for _, row in self.timeline) else "withdrawn"

    @property
    def since(self) -> RunReport:
        """The run in which it last appeared, having been absent or fixed before."""
        own = [(run, row["state"]) for run, row in self.seen if run.line == self.run.line]
        return next((run for run, state in reversed(own) if state != "known"), own[0][0])

    @property
    def events(self) -> list[tuple[str, RunReport]]:
        """When it came, went, came back and was last seen."""
        names = {"new": "First seen", "fixed": "Fixed", "returned": "Returned"}
        events = []
        for run, row in self.timeline or self.seen:
            if row["state"] in ("fixed", "returned") or run is self.seen[0][0]:
                events.append(("First seen" if run is self.seen[0][0] else names[row["state"]], run))
            elif run is self.seen[-1][0]:
                events.append(("Last seen", run))
        return events


class AppHistory:
    def __init__(self, name: str, runs: list[RunReport]):
        self.name, self.runs, self.latest = name, runs, runs[-1]
        standing = {run.regrade_of or run.id: run for run in runs if run.status == "finished" or not run.regrade_of}
        self.timeline = [standing[run.id] for run in runs if run.id in standing]
        self.lines: dict[tuple[str, str, str], list[RunReport]] = defaultdict(list)
        for run in runs:
            if not run.regrade_of:
                self.lines[run.line].append(run)
        lives: dict[str, Life] = {}
        for run in runs:
            for row in run.sighting_rows:
                lives.setdefault(row["finding_id"], Life(row["finding_id"])).sightings.append((run, row))
        for run in self.timeline:
            for seen in self._standing(run):
                lives.setdefault(seen[1]["finding_id"], Life(seen[1]["finding_id"])).timeline.append(seen)
        self.lives = {id: life for id, life in lives.items() if life.seen}
        for heir, old in self.latest.store.rows("select distinct finding_id, forerunner from heirs"):
            if heir in self.lives and old in self.lives:
                self.lives[old].heirs.append(self.lives[heir])
                self.lives[heir].forerunners.append(self.lives[old])

    def _standing(self, run: RunReport) -> list[Seen]:
        """A re-grade withdraws only what it judged again, and opens nothing that later evidence has cleared."""
        rows = {row["finding_id"]: (run, row) for row in run.sighting_rows}
        if not run.regrade_of:
            return list(rows.values())
        original = next((other for other in self.lines[run.line] if other.id == run.regrade_of), run.original)
        first = {row["finding_id"]: (original, row) for row in original.sighting_rows}
        then, now = ({id for id, (_, row) in own.items() if row["state"] != "fixed"} for own in (first, rows))
        later = self.timeline[self.timeline.index(run) + 1 :]
        overruled = _uncleared(original, then - now, [run])
        overruled |= (now - then) - _uncleared(run, now - then, [other for other in later if other.line == run.line])
        kept = [seen for id, seen in rows.items() if id not in overruled]
        return kept + [seen for id, seen in first.items() if id in overruled]

    def before(self, run: RunReport, most: int) -> list[RunReport]:
        """The ended runs that this one is compared with, oldest first."""
        earlier = takewhile(lambda other: other.id != (run.regrade_of or run.id), self.lines[run.line])
        return [other for other in earlier if other.status != "running"][-most:]

    @cached_property
    def older_findings(self) -> list[Life]:
        """Open, though the latest run did not show them: it did not get there, or it checked something else."""
        shown = {row["finding_id"] for row in self.latest.sighting_rows if row["state"] != "fixed"}
        older = [life for life in self.lives.values() if life.open and life.id not in shown]
        return sorted(older, key=lambda life: life.sighting.rank)

    @property
    def still_open(self) -> list[Life]:
        """Those older findings that count. A run that passes says nothing of them."""
        return [life for life in self.older_findings if life.sighting.counts]

    @property
    def undecided(self) -> list[Life]:
        """What a person has yet to decide on, or to decide on again. A blocked step is not theirs to accept."""
        found = [life for life in self.all_findings if life.open and life.sighting.kind != "blocked"]
        return [life for life in found if not life.sighting.triage or life.sighting.lapsed]

    @cached_property
    def all_findings(self) -> list[Life]:
        return sorted(self.lives.values(), key=lambda life: (not life.open, life.sighting.rank))

    @property
    def other_lines(self) -> list[RunReport]:
        """The latest run of each other kind and set of labels."""
        last = {run.line: run for run in self.timeline if run.line != self.latest.line}
        return sorted(last.values(), key=lambda run: (run.started, run.id), reverse=True)


def _uncleared(run: RunReport, findings: set[str], others: list[RunReport]) -> set[str]:
    """Those of the run's findings that none of the `others` has fixed, or passed every case of."""
    shown = occurrences(run.store, run.id) if findings else {}
    for other in others:
        if findings:
            passed = {case.key for case in other.afresh().cases if case.outcome == "pass"}
            findings = {id for id in findings if not passed.issuperset(row["key"] for row in shown[id])}
            rows = [row for row in run.sighting_rows if row["finding_id"] in findings]
            findings -= {row["finding_id"] for row in fixed_in(run.store, other.id, rows)}
    return findings


def app_histories(store: Store) -> list[AppHistory]:
    """The app with the latest run first."""
    runs = all_runs(store)
    places = {run.app: place for place, run in enumerate(runs)}
    runs.sort(key=lambda run: -places[run.app])
    return [AppHistory(name, list(own)) for name, own in groupby(runs, lambda run: run.app)]


def history_until(run: RunReport) -> AppHistory:
    """The run's app as it stood then. A shard that was merged stands in for the run that took it in."""
    runs = [other for other in all_runs(run.store) if other.app == run.app]
    place = next((n for n, other in enumerate(runs) if other.id in (run.id, run.row["merged_into"])), len(runs))
    return AppHistory(run.app, [*runs[:place], run])
