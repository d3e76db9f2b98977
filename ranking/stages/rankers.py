"""The build's ranking stage: labels, every ranker's held-out figures, and the published rankings."""

from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, cast

import numpy as np
import pandas as pd

from ranking.artifacts.files import write_files
from ranking.artifacts.rankings import INDEX, LISTS, ranking_file
from ranking.data.dataset import Dataset
from ranking.domain.programmes import TRACKS
from ranking.domain.query import DEFAULT_RANKER
from ranking.domain.scales import BANDS
from ranking.evaluate.papers import STUDIES
from ranking.evaluate.rankers import Evaluator, later_cohorts, shuffled_labels, single_features, tune
from ranking.features.registry import FEATURES
from ranking.features.tables import Features
from ranking.labels.grades import Outcomes
from ranking.models.rank.base import Ranker
from ranking.models.rank.dataset import FOLDS, LABELS, RankingDataset, make_dataset
from ranking.models.rank.folds import ByTrack, CrossFit, can_learn, cross_fit
from ranking.models.rank.posterior import PosteriorScore, posterior_score, predicted_score
from ranking.models.rank.registry import RANKERS
from ranking.models.rank.untrained import Untrained
from ranking.stages.publish import list_table, ranking_table
from ranking.wording import Gap


def build_rankers(
    dataset: Dataset, features: Features, placements: pd.DataFrame, folder: Path, *, seed: int, tuning: bool
) -> dict[str, Any]:
    data, behind_labels, known = make_dataset(dataset, features, placements, seed)
    outcomes, learnable = known.of(data.examples), can_learn(data.examples)
    figures: dict[str, Any] = _coverage(data, outcomes, learnable) | {"models": {}}
    rankers: dict[str, Ranker] = {}
    fits: dict[str, CrossFit] = {}
    for name, kind in RANKERS.items():
        rankers[name] = kind() if learnable or not kind.supervised else Untrained()
        if learnable and tuning:
            rankers[name], figures.setdefault("tuning", {})[name] = tune(kind, data)
        fits[name] = cross_fit(rankers[name], data)
        served = cross_fit(rankers[name], replace(data, graph=known.placements)) if kind.reads_graph else fits[name]
        for file, score in _scores(name, served, data, outcomes):
            write_files(folder, {file: ranking_table(data.examples, outcomes, score)})
    index = {name: {"summary": ranker.summary, "personal": ranker.personal} for name, ranker in rankers.items()}
    write_files(folder, {INDEX: index, LISTS: list_table(data.examples, outcomes).assign(learnt=learnable)})
    return figures | (_evaluate(data, dataset, behind_labels, rankers, fits) if learnable else {})


def _scores(
    name: str, fit: CrossFit, data: RankingDataset, outcomes: pd.DataFrame
) -> Iterator[tuple[str, PosteriorScore]]:
    model: Any = fit.models[0]
    if name == DEFAULT_RANKER:
        yield ranking_file(name), posterior_score(data.examples, fit, outcomes, data.seed)
    elif model.personal:
        for band in range(BANDS):
            scores = model.predict_for_band(data.examples.drop(columns=LABELS), band)
            yield ranking_file(name, band), predicted_score(scores[np.newaxis])
    else:
        yield ranking_file(name), predicted_score(fit.scores)


def _coverage(data: RankingDataset, outcomes: pd.DataFrame, learnable: bool) -> dict[str, Any]:
    examples = data.examples
    placed = examples.loc[outcomes["placements_precision"] > 0, "track"].unique()
    gaps = {Gap.OUTCOMES(): not learnable, Gap.RANKED_EARNINGS(): not (outcomes["earnings_precision"] > 0).any()}
    gaps |= {Gap.TRACK_PLACEMENTS(track=track): track not in placed for track in TRACKS}
    return {
        "examples": len(examples),
        "queries": examples["query"].nunique(),
        "queries_with_outcomes": examples.loc[outcomes["precision"] > 0, "query"].nunique(),
        "labelled_examples": len(data.labelled),
        "labelled_queries": data.labelled["query"].nunique(),
        "folds": FOLDS,
        "gaps": [gap for gap, holds in gaps.items() if holds],
    }


def _evaluate(
    data: RankingDataset,
    dataset: Dataset,
    behind_labels: Outcomes,
    rankers: dict[str, Ranker],
    fits: dict[str, CrossFit],
) -> dict[str, Any]:
    default = rankers[DEFAULT_RANKER]
    evaluator = Evaluator(data.examples)
    ours = fits[DEFAULT_RANKER].held_out

    def measured(scores: np.ndarray) -> dict[str, Any]:
        return evaluator.figures(scores) | {"lambdamart_lead": evaluator.lead(ours, scores)}

    models = {
        name: measured(fits[name].held_out)
        | {"parameters": asdict(cast(Any, ranker)), "study": STUDIES[name](data, dataset) if name in STUDIES else {}}
        for name, ranker in rankers.items()
    }
    baselines = {
        name: measured(scores) | {"feature": feature}
        for name, (feature, scores) in single_features(data, evaluator).items()
    }
    baselines["random"] = measured(np.zeros(len(ours)))
    scores, on_shuffled = shuffled_labels(default, data)
    baselines["shuffled_labels"] = measured(scores) | {"ndcg@10_on_the_shuffled_labels": on_shuffled}
    gain = sum(cast(ByTrack, model).importance() for model in fits[DEFAULT_RANKER].models)
    share = cast(pd.Series, gain / max(np.sum(gain), 1e-12)).sort_values(ascending=False, kind="stable")
    return {
        "models": models,
        "baselines": baselines,
        "later_cohorts": later_cohorts(default, data, *behind_labels.grades_by_cohort(data.examples)),
        "importance": [
            {
                "feature": name,
                "meaning": FEATURES[name].meaning,
                "group": FEATURES[name].group,
                "share": round(value, 4),
            }
            for name, value in share.items()
        ],
    }
