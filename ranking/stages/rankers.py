"""The build's ranking stage: labels, every ranker's held-out figures, and the published rankings."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
import pandas as pd

from ranking.artifacts.rankings import FOLDER, table_name
from ranking.data.dataset import Dataset
from ranking.domain.applicant_bands import BANDS
from ranking.domain.programmes import TRACKS
from ranking.domain.query import DEFAULT_RANKER
from ranking.evaluate.rankers import Evaluator, later_cohorts, shuffled_labels, single_features
from ranking.evaluate.tuning import tune
from ranking.features.registry import FEATURES
from ranking.features.tables import Features
from ranking.models.rank.base import Ranker
from ranking.models.rank.by_track import ByTrack
from ranking.models.rank.dataset import Problem, make_dataset
from ranking.models.rank.folds import FOLDS, LABELS, CrossFit, can_learn, cross_fit
from ranking.models.rank.posterior import posterior_score, predicted_score
from ranking.models.rank.registry import RANKERS
from ranking.models.rank.untrained import Untrained
from ranking.stages.publish import write_index, write_table

if TYPE_CHECKING:
    from ranking.build import Settings
    from ranking.data.employers.rating import Employers


def build_rankers(
    dataset: Dataset, features: Features, employers: "Employers", folder: Path, settings: "Settings"
) -> dict[str, Any]:
    problem = make_dataset(dataset, features, employers.placements, settings.seed)
    data = problem.data
    folder = folder / FOLDER
    folder.mkdir()
    learnable = can_learn(data.examples)
    figures: dict[str, Any] = _coverage(problem, learnable) | {"models": {}}
    rankers: dict[str, Ranker] = {}
    fits: dict[str, CrossFit] = {}
    for name, kind in RANKERS.items() if len(data.examples) else ():
        rankers[name] = kind() if learnable or not kind.supervised else Untrained()
        if learnable and settings.tune:
            rankers[name], figures.setdefault("tuning", {})[name] = tune(kind, data)
        fits[name] = cross_fit(rankers[name], data)
        served = cross_fit(rankers[name], replace(data, graph=problem.placements)) if kind.reads_graph else fits[name]
        _publish(folder, name, served, problem)
    summaries = {name: ranker.summary for name, ranker in rankers.items()}
    personal = [name for name, ranker in rankers.items() if hasattr(ranker, "predict_for_band")]
    write_index(folder, data.examples, problem.outcomes, summaries, personal, learnable)
    return figures | (_evaluate(problem, rankers, fits) if learnable else {})


def _publish(folder: Path, name: str, fit: CrossFit, problem: Problem) -> None:
    examples, outcomes = problem.data.examples, problem.outcomes
    if name == DEFAULT_RANKER:
        standing = posterior_score(examples, fit, outcomes, problem.data.seed)
    else:
        standing = predicted_score(fit.scores)
    write_table(folder / table_name(name), examples, outcomes, standing)
    if predict_for_band := getattr(fit.models[0], "predict_for_band", None):
        for band in range(BANDS):
            standing = predicted_score(predict_for_band(examples.drop(columns=LABELS), band)[np.newaxis])
            write_table(folder / table_name(name, band), examples, outcomes, standing)


def _coverage(problem: Problem, learnable: bool) -> dict[str, Any]:
    examples, outcomes = problem.data.examples, problem.outcomes
    gaps = []
    if not learnable:
        gaps.append("There are too few earnings and placements to learn from, so schools are ordered by resources.")
    if not (outcomes["earnings_precision"] > 0).any():
        gaps.append("Without College Scorecard's earnings, the professional track rests on placements and predictions.")
    for track in TRACKS:
        if not (outcomes.loc[examples["track"] == track, "placements_precision"] > 0).any():
            gaps.append(f"No field has enough {track} placements to order its schools by employers.")
    return {
        "examples": len(examples),
        "queries": examples["query"].nunique(),
        "queries_with_outcomes": examples.loc[outcomes["precision"] > 0, "query"].nunique(),
        "labelled_examples": len(problem.data.labelled),
        "labelled_queries": problem.data.labelled["query"].nunique(),
        "folds": FOLDS,
        "gaps": gaps,
    }


def _evaluate(problem: Problem, rankers: dict[str, Ranker], fits: dict[str, CrossFit]) -> dict[str, Any]:
    data, default = problem.data, rankers[DEFAULT_RANKER]
    evaluator = Evaluator(data.examples)
    ours = fits[DEFAULT_RANKER].held_out

    def measured(scores: np.ndarray) -> dict[str, Any]:
        return evaluator.figures(scores) | {"lambdamart_lead": evaluator.lead(ours, scores)}

    models = {
        name: measured(fits[name].held_out) | {"parameters": asdict(cast(Any, ranker)), "study": ranker.study(data)}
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
        "later_cohorts": later_cohorts(default, data, *problem.labels_by_cohort()),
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
