"""Fits a ranker once for each fold of held-out schools."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ranking.models.rank.base import Ranker
from ranking.models.rank.by_track import ByTrack, has_pairs
from ranking.models.rank.dataset import FOLDS, LABELS, RankingDataset


@dataclass(frozen=True)
class CrossFit:
    models: list[Ranker]
    scores: np.ndarray  # model × example, standardized within each query so that models can be compared
    spreads: np.ndarray  # what each score was divided by
    held_out: np.ndarray  # each example's score from the model that saw no label of its school


def cross_fit(ranker: Ranker, data: RankingDataset) -> CrossFit:
    """`ranker` gives the parameters, and is itself left unfitted."""
    labelled = data.labelled
    blind = replace(data, examples=data.examples.assign(**dict.fromkeys(LABELS, np.nan)))
    examples = data.examples.drop(columns=LABELS)
    trains = [labelled[labelled["fold"] != fold] for fold in range(FOLDS)] if ranker.supervised else [labelled[:0]]
    copy: Callable[[Any], Ranker] = ByTrack if ranker.supervised and ranker.by_track else replace
    models = [copy(ranker).fit(train, blind) for train in trains]
    raw = pd.DataFrame(np.column_stack([model.predict(examples) for model in models]))
    queries = raw.groupby(examples["query"].to_numpy())
    spreads = queries.transform("std").fillna(0).to_numpy().T + 1e-12
    scores = (raw - queries.transform("mean")).to_numpy().T / spreads
    return CrossFit(models, scores, spreads, scores[examples["fold"] % len(models), np.arange(len(examples))])


def can_learn(examples: pd.DataFrame) -> bool:
    """Whether leaving out any one fold leaves a query with two different grades."""
    return all(has_pairs(examples[examples["fold"] != fold]) for fold in range(FOLDS))
