"""What applicants reported about a programme besides the decision: funding, timing and scores."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Self

import numpy as np

from ranking.domain.scales import TESTS
from ranking.models.admit.effects import Effects
from ranking.models.admit.inputs import programme_columns

FILE = "admit/reports.npz"
TIMED = ("interview", "accepted", "rejected")
OUTCOMES = ("accepted", "rejected")
CYCLE_START = date(2000, 9, 1)  # days are counted from September, so that December comes before February
FUNDING_PRIOR_REPORTS = 4


@dataclass(frozen=True)
class Funding:
    """Counts of reported offers, in the order of the schools asked for."""

    funded: np.ndarray
    unfunded: np.ndarray
    unstated: np.ndarray
    share: np.ndarray  # funded among those that say, shrunk towards the field's: for weighting, never to show


@dataclass(frozen=True)
class Timing:
    """When one kind of decision arrived for autumn entry. Dates are "MM-DD"."""

    decision: str  # interview, accepted or rejected
    reports: int
    early: str  # a tenth had heard by then
    median: str
    late: str  # nine tenths had heard by then
    by_month: list[int]  # January first


@dataclass(frozen=True)
class Band:
    """The middle half of one score among at least five people, on today's scale (GPA out of 4)."""

    score: str  # gpa, gre_verbal, gre_quant, gre_writing or toefl
    decision: str  # accepted or rejected
    people: int
    low: float
    median: float
    high: float


class Reports:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._tables = {name: Effects.from_arrays(arrays, name) for name in ("funding", "calendar", "bands")}

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as arrays:
            return cls(arrays)

    def funding(self, field: str, degree: str, unitids: np.ndarray) -> Funding:
        funded, unfunded, unstated, usual = self._look_up("funding", field, degree, unitids).T
        share = (funded + FUNDING_PRIOR_REPORTS * usual) / (funded + unfunded + FUNDING_PRIOR_REPORTS)
        return Funding(funded.astype(int), unfunded.astype(int), unstated.astype(int), share)

    def calendar(self, unitid: int, field: str, degree: str) -> list[Timing]:
        rows = self._look_up("calendar", field, degree, [unitid]).reshape(len(TIMED), -1).astype(int).tolist()
        return [
            Timing(decision, sum(by_month), _day(early), _day(median), _day(late), by_month)
            for decision, (early, median, late, *by_month) in zip(TIMED, rows, strict=True)
            if any(by_month)
        ]

    def bands(self, unitid: int, field: str, degree: str) -> list[Band]:
        table = self._look_up("bands", field, degree, [unitid]).reshape(len(TESTS), len(OUTCOMES), -1).round(2).tolist()
        return [
            Band(score, decision, int(people), low, median, high)
            for score, rows in zip(TESTS, table, strict=True)
            for decision, (people, low, median, high) in zip(OUTCOMES, rows, strict=True)
            if people
        ]

    def _look_up(self, table: str, field: str, degree: str, unitids: np.ndarray | list[int]) -> np.ndarray:
        return self._tables[table].sum(programme_columns(unitids, [field], [degree]))


def _day(days_into_cycle: int) -> str:
    return f"{CYCLE_START + timedelta(days_into_cycle):%m-%d}"
