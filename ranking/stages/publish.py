"""The tables that `ranking.artifacts.rankings` serves."""

import numpy as np
import pandas as pd

from ranking.artifacts.rankings import PART
from ranking.domain.columns import Columns, runs
from ranking.models.rank.dataset import QUERY
from ranking.models.rank.posterior import PosteriorScore

RANGE = (0.1, 0.9)


def ranking_table(examples: pd.DataFrame, outcomes: pd.DataFrame, posterior: PosteriorScore) -> pd.DataFrame:
    """A row for each example, with each query's schools best first."""
    queries = examples["query"].to_numpy()
    values = pd.Series(posterior.values).groupby(queries)
    span = (values.transform("max") - values.transform("min")).to_numpy()
    span = np.where(span > 1e-9, span, np.inf)  # schools that cannot be told apart all score 1
    order = np.lexsort((-examples["granted"], -posterior.values, queries))
    table = examples[[*QUERY, "unitid"]].assign(
        score=(1 - (values.transform("max").to_numpy() - posterior.values) / span).astype(np.float32),
        hires=outcomes["placements_hires"].astype(np.int32),
        **{PART + topic: (part / span).astype(np.float32) for topic, part in posterior.parts.items()},
    )
    return table.iloc[order].assign(**_ranks(queries, posterior.draws[:, order]))


def list_table(examples: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """A row for each query, with the outcomes that its order rests on."""
    hires = outcomes["placements_hires"].where(outcomes["placements_precision"] > 0, 0).round().astype(int)
    counts = examples[QUERY].assign(
        schools_with_earnings=outcomes["earnings_precision"] > 0, schools_with_hires=hires > 0, hires=hires
    )
    return counts.groupby(QUERY).sum().join(examples.groupby(QUERY)["studio"].first()).reset_index()


def _ranks(queries: np.ndarray, draws: np.ndarray) -> Columns:
    """`draws` is in published order. A range always holds the published rank."""
    ranks = np.empty(draws.shape, np.int16)
    published = np.empty(len(queries), np.int16)
    for rows in runs(queries):
        published[rows] = np.arange(1, rows.stop - rows.start + 1)
        order = np.argsort(-draws[:, rows], axis=1, kind="stable")
        np.put_along_axis(ranks[:, rows], order, published[rows], axis=1)
    ranks.sort(axis=0)
    low, high = (ranks[int(share * len(ranks))] for share in RANGE)
    return {"rank": published, "rank_low": np.minimum(low, published), "rank_high": np.maximum(high, published)}
