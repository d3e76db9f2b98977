"""Poses the ranking problem from a build's data."""

from dataclasses import dataclass

import pandas as pd

from ranking.data.dataset import Dataset
from ranking.data.scorecard import HORIZONS
from ranking.features.tables import Features
from ranking.labels.earnings import adjusted_earnings
from ranking.labels.grades import grade, join_outcomes
from ranking.labels.placements import split_placements, with_years_listed
from ranking.models.rank.base import RankingDataset
from ranking.models.rank.examples import feature_groups, make_examples


@dataclass(frozen=True)
class Problem:
    data: RankingDataset
    outcomes: pd.DataFrame  # of each document, from every placement: for publishing, and never a label
    placements: pd.DataFrame
    label_placements: pd.DataFrame
    earnings: pd.DataFrame

    def labels_by_cohort(self) -> list[pd.DataFrame]:
        """The labels of earlier graduates, and of later ones. Placements without a year are in neither."""
        examples = self.data.examples
        dated = self.label_placements.dropna(subset="year")
        earlier = dated["year"] <= dated.groupby(["field", "track"], dropna=False)["year"].transform("median")
        return [
            grade(examples, join_outcomes(examples, placements, self.earnings, [horizon]))
            for placements, horizon in zip([dated[earlier], dated[~earlier]], HORIZONS, strict=True)
        ]


def make_dataset(dataset: Dataset, features: Features, placements: pd.DataFrame, seed: int) -> Problem:
    placements = with_years_listed(placements.dropna(subset="unitid").astype({"unitid": int}))
    graph, label_placements = split_placements(placements)
    examples = make_examples(dataset, features, graph, seed)
    earnings = adjusted_earnings(dataset, features)
    labels = grade(examples, join_outcomes(examples, label_placements, earnings))
    data = RankingDataset(examples.join(labels), feature_groups(), graph, dataset, seed)
    return Problem(data, join_outcomes(examples, placements, earnings), placements, label_placements, earnings)
