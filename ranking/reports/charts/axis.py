"""Round tick marks, and values as percentages of an axis."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

MOST_INTERVALS = 5  # more labels than this collide on a phone


@dataclass(frozen=True)
class Axis:
    label: str = ""
    format: str = "{:,g}"  # for `str.format`: "{:.0%}", "${:,.0f}"
    low: float | None = None  # an end that is not given follows the data
    high: float | None = None

    def fit(self, values: Iterable[float]) -> "Scale":
        known = list(values) or [0.0]
        low = min(known) if self.low is None else self.low
        high = max(known) if self.high is None else self.high
        if high <= low:
            high = low + (abs(low) or 1)
        rough = (high - low) / MOST_INTERVALS
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * multiple for multiple in (1, 2, 5, 10) if unit * multiple >= rough * 0.999)
        if self.low is None:
            low = math.floor(low / step) * step
        if self.high is None:
            high = math.ceil(high / step) * step
        marks = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        return Scale(self, low, high, [mark * step for mark in marks])


@dataclass(frozen=True)
class Scale:
    axis: Axis
    low: float
    high: float
    ticks: list[float]

    def across(self, value: float) -> float:
        """Percent of the width, from the left."""
        return round(min(max((value - self.low) / (self.high - self.low), 0), 1) * 100, 2)

    def down(self, value: float) -> float:
        """Percent of the height, from the top."""
        return round(100 - self.across(value), 2)

    def text(self, value: float) -> str:
        return self.axis.format.format(value)
