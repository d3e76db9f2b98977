"""Charts for the site and the build report, as markup that needs `STYLE` and no script.

Positions are percentages, so a chart fills any width while its text keeps the page's size. Every label is escaped,
and values that are not finite are left out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from math import isfinite
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ranking.reports.charts.axis import Axis

__all__ = ["STYLE", "Axis", "Bar", "Dot", "bars", "histogram", "lines", "scatter"]

STYLE = Markup((files(__name__) / "charts.css").read_text(encoding="utf-8"))
MARK_GAP = 8  # percent of a scatter's height

_environment = Environment(
    loader=PackageLoader(__name__, "."),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_draw: Any = _environment.get_template("charts.html").module


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    low: float | None = None
    high: float | None = None
    highlight: bool = False
    note: str = ""  # small text after the label


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    label: str
    mark: str = ""  # one to three characters that make the point stand out
    href: str = ""


def lines(
    series: Mapping[str, Sequence[tuple[float, float]]], *, title: str, x: Axis, y: Axis, diagonal: bool = False
) -> Markup:
    """Named curves of (x, y) points. The diagonal is y = x, for calibration."""
    known = {name: [point for point in points if all(map(isfinite, point))] for name, points in series.items()}
    every = [point for points in known.values() for point in points]
    return _draw.lines(known, title, x.fit(p[0] for p in every), y.fit(p[1] for p in every), diagonal)


def bars(rows: Sequence[Bar], *, title: str, format: str = "{:,g}", high: float | None = None) -> Markup:
    """Horizontal bars from zero, in the order given, each with its interval if it has one."""
    known = [row for row in rows if isfinite(row.value)]
    ends = [0, *(end for row in known for end in (row.value, row.low, row.high) if end is not None and isfinite(end))]
    return _draw.bars(known, title, Axis(format=format, low=min(ends), high=high or max(ends)).fit(ends))


def histogram(
    edges: Sequence[float],
    counts: Sequence[float],
    *,
    title: str,
    x: Axis,
    y: Axis,
    highlighted: Sequence[float] | None = None,
    names: tuple[str, str] = ("", ""),
) -> Markup:
    """Bins between `edges`. `highlighted` is a part of each count; `names` are those of the rest and of that part."""
    parts = [0] * len(counts) if highlighted is None else highlighted
    bins = list(zip(edges[:-1], edges[1:], counts, parts, strict=True))
    return _draw.histogram(bins, title, x.fit(edges), y.fit([0, *counts]), [name for name in names if name])


def scatter(points: Sequence[Dot], *, title: str, x: Axis, y: Axis) -> Markup:
    """Points with a mark are drawn in colour, each with a line to its mark at the side."""
    known = [point for point in points if isfinite(point.x) and isfinite(point.y)]
    across, down = x.fit(point.x for point in known), y.fit(point.y for point in known)
    marked = sorted((point for point in known if point.mark), key=lambda point: -point.y)
    marks = zip(marked, _spaced([down.down(point.y) for point in marked]), strict=True)
    return _draw.scatter([point for point in known if not point.mark], marks, title, across, down)


def _spaced(positions: list[float]) -> list[float]:
    """Ascending percentages, moved apart so that marks never cover each other."""
    gap, spaced = min(MARK_GAP, 100 / max(len(positions) - 1, 1)), list[float]()
    for index, position in enumerate(positions):
        lowest = spaced[-1] + gap if spaced else 0
        spaced.append(round(min(max(position, lowest), 100 - gap * (len(positions) - 1 - index)), 2))
    return spaced
