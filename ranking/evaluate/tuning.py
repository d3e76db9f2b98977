"""Cross-validated tuning on nDCG, with the same number of trials for every ranker."""

import random
from itertools import product
from typing import Any

from ranking.evaluate.rankers_metrics import by_query
from ranking.models.rank.base import Ranker, RankingDataset
from ranking.models.rank.folds import cross_fit

TRIALS = 8


def tune(kind: type[Ranker], data: RankingDataset) -> tuple[Ranker, list[dict[str, Any]]]:
    """The best of `TRIALS` settings drawn from the ranker's grid, and every trial's held-out nDCG@10."""
    grid = [dict(zip(kind.grid, values, strict=True)) for values in product(*kind.grid.values())]
    settings = random.Random(data.seed).sample(grid, min(TRIALS, len(grid)))
    labelled = data.examples["grade"].notna().to_numpy()
    trials: list[dict[str, Any]] = []
    for parameters in settings:
        scores = cross_fit(kind(**parameters), data).held_out[labelled]
        quality = by_query("ndcg@10", data.labelled["query"], data.labelled["grade"], scores).mean()
        trials.append({"parameters": parameters, "ndcg@10": round(float(quality), 4)})
    return kind(**max(trials, key=lambda trial: trial["ndcg@10"])["parameters"]), trials
