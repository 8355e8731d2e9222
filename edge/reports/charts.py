"""Chart geometry. Positions and sizes are percentages of the plot area, measured from its top left corner."""

import math
from dataclasses import dataclass
from typing import Any

MAX_BARS = 12
MAX_TICK_INTERVALS = 7


@dataclass
class DataPoint:
    label: str
    value: float
    start: float  # the left edge of a bar, or the x position of a point
    size: float  # the length of a bar, or the y position of a point


@dataclass
class ScatterPlot:
    x_ticks: list[tuple[float, float]]  # (value, position)
    y_ticks: list[tuple[float, float]]
    series: dict[str, list[DataPoint]]


def compute_chart_points(table: dict[str, Any]) -> list[DataPoint]:
    """Return the points of a bar or line chart, or an empty list if `table` has neither."""
    chart = table.get("chart")
    if not chart or chart["kind"] == "scatter":
        return []
    pairs = [(str(row[chart["label"]]), row[chart["value"]]) for row in table["rows"]]
    pairs = [(label, value) for label, value in pairs if isinstance(value, int | float)]
    if chart["kind"] == "bar":
        pairs = pairs[: chart["bars"]]
    values = [0, *(value for _, value in pairs)]
    low, high = min(values), max(values)
    scale = 100 / ((high - low) or 1)
    if chart["kind"] == "bar":
        return [DataPoint(label, value, (min(value, 0) - low) * scale, abs(value) * scale) for label, value in pairs]
    step = 100 / max(1, len(pairs) - 1)
    return [DataPoint(label, value, index * step, (high - value) * scale) for index, (label, value) in enumerate(pairs)]


def compute_scatter_plot(table: dict[str, Any]) -> ScatterPlot | None:
    """Return None if `table` has no scatter chart, or no row with finite coordinates."""
    chart = table.get("chart")
    if not chart or chart["kind"] != "scatter":
        return None
    series_column, x_column, y_column = chart["series"], chart["label"], chart["value"]
    rows = [
        row
        for row in table["rows"]
        if isinstance(row[x_column], int | float)
        and isinstance(row[y_column], int | float)
        and math.isfinite(row[x_column] + row[y_column])
    ]
    if not rows:
        return None
    x_ticks = _compute_ticks([row[x_column] for row in rows])
    y_ticks = _compute_ticks([row[y_column] for row in rows])
    plot = ScatterPlot(
        x_ticks=[(tick, _scale_to_percent(tick, x_ticks)) for tick in x_ticks],
        y_ticks=[(tick, 100 - _scale_to_percent(tick, y_ticks)) for tick in y_ticks],
        series={},
    )
    for row in rows:
        x, y = row[x_column], row[y_column]
        point = DataPoint(str(x), y, _scale_to_percent(x, x_ticks), 100 - _scale_to_percent(y, y_ticks))
        series_name = "" if series_column is None else str(row[series_column])
        plot.series.setdefault(series_name, []).append(point)
    return plot


def _compute_ticks(values: list[float]) -> list[float]:
    """Return evenly spaced round numbers whose range includes zero and all `values`."""
    low, high = min(0, *values), max(0, *values)
    if low == high:
        high = 1
    magnitude = 10.0 ** math.floor(math.log10((high - low) / MAX_TICK_INTERVALS))
    steps = (magnitude * factor for factor in (1, 2, 5, 10, 20))
    step = next(step for step in steps if step * MAX_TICK_INTERVALS >= high - low)
    return [step * index for index in range(math.floor(low / step), math.ceil(high / step) + 1)]


def _scale_to_percent(value: float, ticks: list[float]) -> float:
    return 100 * (value - ticks[0]) / (ticks[-1] - ticks[0])
