"""A query is a field, a degree and a track. Its rows are always adjacent."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike


def query_slices(queries: ArrayLike) -> Iterator[slice]:
    """The runs of adjacent rows that share a query."""
    queries = np.asarray(queries)
    edges = [0, *(np.flatnonzero(queries[1:] != queries[:-1]) + 1), len(queries)] if len(queries) else []
    return map(slice, edges, edges[1:])


def has_pairs(examples: pd.DataFrame) -> bool:
    """Whether some query has two different grades."""
    return bool((examples.groupby("query")["grade"].nunique() > 1).any())
