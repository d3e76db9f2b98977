"""What every ranker is given, and what it must do."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from ranking.data.dataset import Dataset

TOP_GRADE = 4


@dataclass(frozen=True)
class RankingDataset:
    """The ranking problem, the same for every ranker.

    `examples` has a row for each programme and track, with the rows of a query adjacent:

    - `query` (a number), `field`, `degree`, `track` and `unitid`;
    - `fold`, which is the same for every row of a school;
    - each of `features`, filled and scaled to lie within -1 and 1;
    - `grade` (0 to 4) and the `outcome` that it is cut from, both NaN where there is no label.

    `graph` holds who hires whose graduates, from placements that no label uses: `unitid`, `field`, `track`,
    `employer`, `employer_unitid` (NaN for a company), `count` and `weight` (the employer's place, 0 to 1).
    """

    examples: pd.DataFrame
    groups: dict[str, list[str]]  # the features under "popularity", "links", "own" and "averages"
    graph: pd.DataFrame
    dataset: Dataset
    seed: int

    @property
    def features(self) -> list[str]:
        return [name for names in self.groups.values() for name in names]

    @property
    def labelled(self) -> pd.DataFrame:
        return self.examples[self.examples["grade"].notna()]


class Ranker(ABC):
    """A dataclass whose fields are its parameters, with the values that tuning found as their defaults."""

    summary: ClassVar[str]  # one sentence for applicants
    grid: ClassVar[dict[str, list[Any]]] = {}  # the values that tuning may try
    supervised: ClassVar[bool] = True  # a ranker that reads no grades is fitted once, not once a fold
    by_track: ClassVar[bool] = True  # whether a supervised ranker is fitted for each track apart
    reads_graph: ClassVar[bool] = (
        False  # such a ranker is judged on `RankingDataset.graph`, and published on every placement
    )

    @abstractmethod
    def fit(self, train: pd.DataFrame, data: RankingDataset) -> Self:
        """Learns from labelled rows of `data.examples`. Grades may be read from `train` alone."""

    @abstractmethod
    def predict(self, examples: pd.DataFrame) -> np.ndarray:
        """A finite number for each row, higher for a better school. The rows come without their labels."""

    @classmethod
    def study(cls, data: RankingDataset) -> dict[str, Any]:
        """Figures peculiar to this ranker, which are reported beside the common ones."""
        return {}
