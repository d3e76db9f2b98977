"""A table as named numpy arrays, which is all that serving needs."""

from typing import Any

import numpy as np

Columns = dict[str, np.ndarray]


def take(columns: Columns, rows: np.ndarray | slice) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


def record(columns: Columns, row: int) -> dict[str, Any]:
    """One row in Python's own types, with None for what is unknown."""
    values = {name: column.item(row) for name, column in columns.items()}
    return {name: value if value == value else None for name, value in values.items()}
