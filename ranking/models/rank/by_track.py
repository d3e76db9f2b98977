"""One model for each track, since what places professors is not what raises pay."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from ranking.domain.programmes import TRACKS
from ranking.models.rank.base import Ranker
from ranking.models.rank.dataset import RankingDataset


class ByTrack(Ranker):
    """Fits a copy of a ranker on each track. A track with nothing to learn from borrows the other's labels."""

    def __init__(self, ranker: Any) -> None:
        self.models = {track: replace(ranker) for track in TRACKS}

    def fit(self, train: pd.DataFrame, data: RankingDataset) -> Self:
        for track, model in self.models.items():
            own = train[train["track"] == track]
            model.fit(own if has_pairs(own) else train, data)
        return self

    def predict(self, examples: pd.DataFrame) -> np.ndarray:
        return self._gather(examples, lambda model, rows: model.predict(rows))

    def contributions(self, examples: pd.DataFrame, topics: list[str]) -> np.ndarray:
        return self._gather(examples, lambda model, rows: model.contributions(rows, topics))

    def importance(self) -> pd.Series:
        return sum(model.importance() for model in self.models.values())

    def _gather(self, examples: pd.DataFrame, answer: Callable[[Any, pd.DataFrame], np.ndarray]) -> np.ndarray:
        tracks = examples.groupby("track").indices
        answers = np.concatenate([answer(self.models[track], examples.iloc[rows]) for track, rows in tracks.items()])
        return answers[np.concatenate(list(tracks.values())).argsort()]


def has_pairs(examples: pd.DataFrame) -> bool:
    """Whether some query has two different grades."""
    return bool((examples.groupby("query")["grade"].nunique() > 1).any())
