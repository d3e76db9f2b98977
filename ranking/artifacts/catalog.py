"""The catalog of a build, as it is served: columns of numpy arrays, with NaN or None where a value is unknown."""

import json
from functools import cached_property
from pathlib import Path

import numpy as np

from ranking.domain.columns import Columns

FOLDER = "catalog"


class Catalog:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / FOLDER
        index = json.loads((self._folder / "index.json").read_bytes())
        self.titles: dict[str, str] = index["titles"]  # of six-digit codes
        self.bachelors_pay: dict[str, dict[str, int]] = index["bachelors_pay"]
        self.degrees_year: int | None = index["degrees_year"]
        self.earnings_year: int | None = index["earnings_year"]
        self.schools = self._read("schools")  # in the order of their UNITIDs
        self.programmes = self._read("programmes")

    @cached_property
    def specialities(self) -> Columns:
        return self._read("specialities")

    def school_row(self, unitid: int) -> int | None:
        rows = np.flatnonzero(self.schools["unitid"] == unitid)
        return int(rows[0]) if len(rows) else None

    def _read(self, name: str) -> Columns:
        return read_columns(self._folder / f"{name}.npz")


def read_columns(path: Path) -> Columns:
    with np.load(path) as stored:
        columns = dict(stored)
    texts = {name: column.astype(object) for name, column in columns.items() if column.dtype.kind == "U"}
    for name, text in texts.items():
        text[columns[name] == ""] = None
    return columns | texts


def rows_of(columns: Columns, field: str, degree: str | None = None) -> np.ndarray:
    """The rows of one field, in a table sorted by field."""
    rows = np.arange(*(np.searchsorted(columns["field"], field, side) for side in ("left", "right")))
    return rows if degree is None else rows[columns["degree"][rows] == degree]
