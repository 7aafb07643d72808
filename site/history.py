"""An app over time: its runs, the life of each finding, and the trends."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..store.queries import EXCUSED, PASSING, RunReport, Sighting, sighting
from . import wording

TREND_RUNS = 30

Seen = tuple[RunReport, dict[str, Any]]  # a run, and the finding's row of `sightings` in it


@dataclass(eq=False)
class Life:
    """One finding across runs."""

    id: str
    sightings: list[Seen] = field(default_factory=list)  # in every run, oldest first
    timeline: list[Seen] = field(default_factory=list)  # with each run replaced by its latest re-grade

    @cached_property
    def seen(self) -> list[Seen]:
        shown = [(run, row) for run, row in self.timeline if row["state"] != "fixed"]
        return shown or [(run, row) for run, row in self.sightings if row["state"] != "fixed"]

    @cached_property
    def _open_in(self) -> list[Seen]:
        """A fix in one environment leaves it open in another."""
        last = {run.line: (run, row) for run, row in self.timeline}
        return [(run, row) for run, row in last.values() if row["state"] != "fixed"]

    @property
    def open(self) -> bool:
        return bool(self._open_in)

    @cached_property
    def last(self) -> Seen:
        """Where it is shown from."""
        return max(self._open_in, key=lambda seen: seen[0].id, default=self.seen[-1])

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
        return "fixed" if any(row["state"] != "fixed" for _, row in self.timeline) else "withdrawn"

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


@dataclass
class Trend:
    title: str
    latest: str
    top: float
    bars: list[tuple[str, list[tuple[str, float]]]]  # what each says, and its parts from the bottom up
    legend: dict[str, str] = field(default_factory=dict)


class AppHistory:
    def __init__(self, name: str, runs: list[RunReport]):
        self.name, self.runs, self.latest = name, runs, runs[-1]
        standing = {run.regrade_of or run.id: run for run in runs if run.status == "finished" or not run.regrade_of}
        self.timeline = [standing[original] for original in sorted(standing)]
        self._lines: dict[tuple[str, str, str], list[RunReport]] = defaultdict(list)
        for run in runs:
            if not run.regrade_of:
                self._lines[run.line].append(run)
        lives: dict[str, Life] = {}
        for run in runs:
            for row in run.sighting_rows:
                lives.setdefault(row["finding_id"], Life(row["finding_id"])).sightings.append((run, row))
        for run in self.timeline:
            for row in run.sighting_rows:
                lives[row["finding_id"]].timeline.append((run, row))
        self.lives = {id: life for id, life in lives.items() if life.seen}

    def before(self, run: RunReport, most: int) -> list[RunReport]:
        """The ended runs that this one is compared with, oldest first."""
        start = run.regrade_of or run.id
        return [other for other in self._lines[run.line] if other.id < start and other.status != "running"][-most:]

    @property
    def older_findings(self) -> list[Life]:
        """Open, though the latest run did not show them: it did not get there, or it checked something else."""
        shown = {row["finding_id"] for row in self.latest.sighting_rows if row["state"] != "fixed"}
        older = [life for life in self.lives.values() if life.open and life.id not in shown]
        return sorted(older, key=lambda life: (-life.run.id, life.sighting.rank))

    @property
    def all_findings(self) -> list[Life]:
        return sorted(self.lives.values(), key=lambda life: (not life.open, -life.run.id, life.sighting.rank))

    @property
    def other_lines(self) -> list[RunReport]:
        """The latest run of each other kind and set of labels."""
        last = {run.line: run for run in self.timeline if run.line != self.latest.line}
        return sorted(last.values(), key=lambda run: -run.id)

    @cached_property
    def trend_runs(self) -> list[RunReport]:
        return [run for run in self._lines[self.latest.line] if run.status != "running"][-TREND_RUNS:]

    @property
    def charts(self) -> list[Trend]:
        if len(runs := self.trend_runs) < 2:
            return []
        found = [run.changes["new"] + run.changes["returned"] + run.changes["known"] for run in runs]
        fresh = [count - run.changes["known"] for run, count in zip(runs, found, strict=True)]
        charts = [
            _chart(
                "Cases",
                runs,
                [f"{run.count(PASSING):,} of {run.counted:,} passed" for run in runs],
                {
                    "good": [run.count(PASSING) for run in runs],
                    "calm": [run.count(EXCUSED) for run in runs],
                    "stuck": [run.count(("blocked", "unfinished", "review")) for run in runs],
                    "bad": [run.count(("fail", "diverged")) for run in runs],
                },
                {"good": "passed", "calm": "accepted", "stuck": "undecided", "bad": "failed"},
            ),
            _chart(
                "Findings",
                runs,
                [f"{count:,} seen" for count in found],
                {"calm": [run.changes["known"] for run in runs], "bad": fresh},
                {"calm": "known", "bad": "new or returned"},
            ),
            _chart(
                "Time",
                runs,
                [wording.duration(run.seconds) or "unknown" for run in runs],
                {"plain": [run.seconds or 0 for run in runs]},
            ),
            _chart(
                "Model cost",
                runs,
                [wording.money(run.model[1]) for run in runs],
                {"plain": [run.model[1] or 0 for run in runs]},
            ),
        ]
        return charts if any(run.model[0] for run in runs) else charts[:-1]


def _chart(
    title: str,
    runs: list[RunReport],
    values: list[str],
    series: "dict[str, list[int]] | dict[str, list[float]]",
    legend: dict[str, str] | None = None,
) -> Trend:
    columns = [
        [(style, float(heights[n])) for style, heights in series.items() if heights[n]] for n in range(len(runs))
    ]
    labels = [f"{wording.run_name(run)}: {value}" for run, value in zip(runs, values, strict=True)]
    top = max(sum(height for _, height in column) for column in columns) or 1
    used = {style: name for style, name in (legend or {}).items() if any(series[style])}
    return Trend(title, values[-1], top, list(zip(labels, columns, strict=True)), used)
