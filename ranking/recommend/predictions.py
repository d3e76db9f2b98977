"""Chances for a table of applications as people type them. A cell that cannot be used counts as unknown."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import Any

import numpy as np

from gradcrawl.records import values
from gradcrawl.records.specs import RECORD_SPECS
from ranking.artifacts.loaded import LoadedBuild
from ranking.data.names.fields import FieldMatcher, field_of
from ranking.data.names.school_search import FOREIGN
from ranking.domain import scales
from ranking.domain.columns import take
from ranking.domain.programmes import field_for_degree, named_degree
from ranking.domain.query import ModelName
from ranking.models.admit.chances import ChanceModel
from ranking.models.admit.inputs import GIVEN, table_columns

CLEANERS = RECORD_SPECS["applications"].cleaners | {"english_taught": values.flag, "field": values.text}
COLUMNS = ("school", "field", "degree", *GIVEN)
MOST_CAMPUSES = 10
ROWS_AT_ONCE = 20_000
UNREPORTED_WEIGHT = 0.1


@dataclass(frozen=True)
class Predictions:
    chance: np.ndarray  # both are NaN for a foreign or unknown school
    reported_chance: np.ndarray
    foreign: int
    unknown: int
    systems: int  # rows that name a university of several campuses, and no campus
    no_degree: int
    invalid: Counter[str]  # cells, by column
    missing: Counter[str]


def predict(loaded: LoadedBuild, cells: Mapping[str, Sequence[str]], model: ModelName = "default") -> Predictions:
    """`cells` has `school` and any others of `COLUMNS`, as text. No other column is read."""
    size = len(cells["school"])
    table: dict[str, list[Any]] = {
        name: list(map(cache(CLEANERS[name]), cells[name])) if name in cells else [None] * size for name in COLUMNS
    }
    if "season" in cells:  # "Fall 2025" gives the year too
        table["year"] = [
            year or other for year, other in zip(table["year"], map(cache(values.year), cells["season"]), strict=True)
        ]
    table |= _aims(loaded.field_matcher, table["field"], table["degree"])
    matcher = loaded.school_matcher
    schools = matcher.match_all(table["school"])
    campuses = cache(lambda name: matcher.campuses(name)[:MOST_CAMPUSES] if name else [])
    meant = [
        [school] if isinstance(school, int) else [] if school == FOREIGN else campuses(name)
        for school, name in zip(schools, table["school"], strict=True)
    ]
    chance, reported = _over_campuses(loaded.chances, table, meant, model)
    foreign, systems = schools.count(FOREIGN), sum(len(each) > 1 for each in meant)
    unknown, no_degree = meant.count([]) - foreign, table["degree"].count(None)
    return Predictions(chance, reported, foreign, unknown, systems, no_degree, *_unused(cells, table))


def _aims(matcher: FieldMatcher, texts: list[str | None], stated: list[str | None]) -> dict[str, list[Any]]:
    named = cache(named_degree)
    degrees = [degree or (text and named(text)) for degree, text in zip(stated, texts, strict=True)]
    matches = zip(matcher.match_all(texts), degrees, strict=True)
    fields = [series and field_for_degree(field_of(series), degree) for series, degree in matches]
    return {"field_text": texts, "field": fields, "degree": degrees}


def _over_campuses(
    chances: ChanceModel, table: dict[str, list[Any]], meant: list[list[int]], model: ModelName
) -> np.ndarray:
    """Both chances of each row, averaged over the schools that it can mean by how many apply to each."""
    rows = np.repeat(np.arange(len(meant)), list(map(len, meant)))
    columns = take(table_columns(table | {"unitid": [0] * len(meant)}), rows)
    columns["school"] = np.fromiter(chain.from_iterable(meant), np.uint64)
    *answers, reports = estimated = np.empty((3, len(rows)))
    for start in range(0, len(rows), ROWS_AT_ONCE):
        estimates = chances.predict(take(columns, slice(start, start + ROWS_AT_ONCE)), model)
        estimated[:, start : start + ROWS_AT_ONCE] = estimates.chance, estimates.reported_chance, estimates.reports
    weight = reports + UNREPORTED_WEIGHT
    total = np.bincount(rows, weight, len(meant))
    return np.array([np.bincount(rows, weight * each, len(meant)) for each in answers]) / np.where(total, total, np.nan)


def _unused(cells: Mapping[str, Sequence[str]], table: dict[str, list[Any]]) -> tuple[Counter[str], Counter[str]]:
    """How many cells are invalid, and how many missing. A grade is invalid if it needs a scale or exceeds its own."""
    read = table | {
        "gpa": [grade for grade, _ in map(cache(scales.gpa), table["gpa"], table["gpa_scale"])],
        "toefl": list(map(cache(scales.toefl), table["toefl"])),
    }
    invalid: Counter[str] = Counter()
    missing: Counter[str] = Counter()
    for name in filter(cells.__contains__, COLUMNS[1:]):
        unused = Counter(cell for cell, value in zip(cells[name], read[name], strict=True) if value is None)
        for cell, count in unused.items():
            (missing if values.prose(cell) is None else invalid)[name] += count
    return invalid, missing
