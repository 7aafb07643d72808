"""Laying a named query's rows out as charts. The page's own HTML draws them, with no script or network."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..database import Row

MOST_BARS = 12


@dataclass
class Chart:
    series: str
    names: list[str]  # of what is measured, for the legend
    points: dict[Any, dict[str, float]]  # each place along the axis, with its values by name
    top: float


def charts(rows: Sequence[Row], settings: Mapping[str, Any]) -> list[Chart]:
    """One chart for each series, so that unlike runs never share one."""
    by_series = defaultdict(list)
    for row in rows:
        if all(row[y] is not None for y in settings["y"]):
            by_series[row["series"]].append(row)
    return [_chart(series, rows, settings) for series, rows in sorted(by_series.items())]


def _chart(series: str, rows: list[Row], settings: Mapping[str, Any]) -> Chart:
    x, bars = settings["x"], settings["type"] == "bars"
    points: dict[Any, dict[str, float]] = defaultdict(dict)
    for index, row in enumerate(rows[:MOST_BARS] if bars else sorted(rows, key=lambda row: (row["started"], row[x]))):
        for y in settings["y"]:
            # Two bars may have the same label.
            points[(index, row) if bars else row[x]][row[settings["by"]] if "by" in settings else y] = row[y]
    names = list(dict.fromkeys(name for values in points.values() for name in values))
    tallest = max(sum(values.values()) for values in points.values()) or 1
    top = 100 if settings.get("unit") == "%" else tallest if bars else 2 * math.ceil(tallest / 2)
    return Chart(series, names, points, top)
