"""Writes the rankings that `ranking.artifacts.rankings` serves."""

import json
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pandas as pd

from ranking.artifacts.rankings import query_key
from ranking.models.rank.posterior import Standing
from ranking.models.rank.queries import query_slices
from ranking.models.rank.topics import TOPICS
from ranking.stages.basis import describe, summarize

RANGE = (0.1, 0.9)


def write_table(path: Path, examples: pd.DataFrame, outcomes: pd.DataFrame, standing: Standing) -> None:
    """One record a document, with each query's schools best first."""
    queries = examples["query"].to_numpy()
    values = pd.Series(standing.values).groupby(queries)
    span = (values.transform("max") - values.transform("min")).to_numpy()
    span = np.where(span > 1e-9, span, np.inf)  # schools that cannot be told apart all score 1
    order = np.lexsort((-examples["granted"], -standing.values, queries))
    low, high = _rank_ranges(queries, standing.draws[:, order])
    columns = {
        "unitids": examples["unitid"].to_numpy(np.int32),
        "score": (1 - (values.transform("max").to_numpy() - standing.values) / span).astype(np.float32),
        "evidence": standing.evidence.astype(np.float32),
        "placements": outcomes["placements_hires"].to_numpy(np.int32),
        "has_earnings": (outcomes["earnings_precision"] > 0).to_numpy(),
        "contributions": (standing.contributions / span[:, None]).astype(np.float32),
    }
    columns = {name: column[order] for name, column in columns.items()} | {"rank_low": low, "rank_high": high}
    table = np.empty(len(order), [(name, column.dtype, column.shape[1:]) for name, column in columns.items()])
    for name, column in columns.items():
        table[name] = column
    np.save(path, table)


def _rank_ranges(queries: np.ndarray, draws: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`draws` is in published order. A range always holds the published rank."""
    ranks = np.empty(draws.shape, np.int16)
    published = np.empty(len(queries), np.int16)
    for rows in query_slices(queries):
        published[rows] = np.arange(1, rows.stop - rows.start + 1)
        order = np.argsort(-draws[:, rows], axis=1, kind="stable")
        np.put_along_axis(ranks[:, rows], order, published[rows], axis=1)
    ranks.sort(axis=0)
    low, high = (ranks[int(share * len(ranks))] for share in RANGE)
    return np.minimum(low, published), np.maximum(high, published)


def write_index(
    folder: Path,
    examples: pd.DataFrame,
    outcomes: pd.DataFrame,
    rankers: dict[str, str],
    personal: list[str],
    learnt: bool,
) -> None:
    queries = {
        query_key(query.field, query.degree, query.track): {
            "start": int(rows.start),
            "stop": int(rows.stop),
            "has_outcomes": bool(query.hires or query.paid),
            "basis": describe(query, learnt),
        }
        for rows, query in zip(query_slices(examples["query"]), summarize(examples, outcomes), strict=True)
    }
    topics = [asdict(topic) for topic in TOPICS.values()]
    index = {"rankers": rankers, "personal": personal, "topics": topics, "queries": queries}
    (folder / "index.json").write_text(json.dumps(index), encoding="utf-8")
