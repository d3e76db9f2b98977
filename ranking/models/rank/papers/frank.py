"""fRank: a static ranking, learnt by RankNet from groups of features."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ranking.domain.programmes import PROGRAMME
from ranking.evaluate.rankers_metrics import pairwise_accuracy
from ranking.features.popularity import popularity_features
from ranking.models.rank.base import RankingDataset
from ranking.models.rank.papers.pagerank import PageRank
from ranking.models.rank.papers.ranknet import BATCH_ROWS, RankNet

QUERY_FEATURE = "academic_track"
POPULARITY_SHARES = (1 / 64, 1 / 16, 1 / 4, 1)


@dataclass
class FRank(RankNet):
    """Query-independent: a programme has one grade, the best that any query gave it, and any two make a pair."""

    summary = "Ordered by fRank, which gives each programme one standing whatever your track."
    by_track = False

    decay: float = 1.5

    def fit(self, train: pd.DataFrame, data: RankingDataset) -> Self:
        return self.fit_static(_programmes(train), data.features, data.seed)

    def fit_static(self, programmes: pd.DataFrame, features: list[str], seed: int) -> Self:
        shuffled = programmes.sample(frac=1, random_state=seed)
        lists = np.arange(len(shuffled)) // (BATCH_ROWS // 10)
        static = [name for name in features if name != QUERY_FEATURE]
        return self.fit_lists(shuffled[static], shuffled["grade"].to_numpy(), lists, seed)

    @classmethod
    def study(cls, data: RankingDataset) -> dict[str, Any]:
        """Pairwise accuracy over all pairs of programmes, at schools held out in two of the five folds."""
        programmes = _programmes(data.labelled)
        held_out = programmes["fold"] < 2
        if programmes.loc[held_out, "grade"].nunique() < 2 or held_out.all():
            return {}

        def accuracy(scores: np.ndarray) -> float:
            return round(float(pairwise_accuracy(programmes.loc[held_out, "grade"].to_numpy(), scores)), 4)

        def trained_on(rows: pd.DataFrame, features: list[str]) -> float:
            return accuracy(cls().fit_static(rows[~held_out], features, data.seed).predict(rows[held_out]))

        reports = data.dataset.applications.sample(frac=1, random_state=data.seed)
        students = data.dataset.programmes.groupby("unitid")["degrees"].sum()
        curve = []
        for share in POPULARITY_SHARES if len(reports) else ():
            some = reports[: max(1, round(share * len(reports)))]
            popularity = popularity_features(
                programmes[PROGRAMME].assign(family=programmes["field"].str[:2]), some, students
            )
            quality = trained_on(popularity.assign(grade=programmes["grade"]), list(popularity))
            curve.append({"applications": len(some), "pairwise_accuracy": quality})
        groups = {"all features": data.features, **data.groups}
        return {
            "static_pairwise_accuracy": {name: trained_on(programmes, features) for name, features in groups.items()}
            | {"pagerank": accuracy(PageRank().fit(programmes[:0], data).predict(programmes[held_out]))},
            "popularity_curve": curve,
        }


def _programmes(labelled: pd.DataFrame) -> pd.DataFrame:
    return labelled.sort_values("grade", kind="stable").drop_duplicates(PROGRAMME, keep="last").reset_index(drop=True)
