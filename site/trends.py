"""The overview's small charts of an app's latest runs."""

from dataclasses import dataclass, field

from ..store.lives import AppHistory
from ..store.queries import EXCUSED, PASSING, RunReport
from . import wording

TREND_RUNS = 30


@dataclass
class Trend:
    title: str
    latest: str
    top: float
    bars: list[tuple[str, list[tuple[str, float]]]]  # what each says, and its parts from the bottom up
    legend: dict[str, str] = field(default_factory=dict)


def trend_runs(app: AppHistory) -> list[RunReport]:
    return [run for run in app.lines[app.latest.line] if run.status != "running"][-TREND_RUNS:]


def charts(runs: list[RunReport]) -> list[Trend]:
    if len(runs) < 2:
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
