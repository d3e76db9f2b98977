"""An applicant's chance at each school, from a build."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from ranking.domain.applicant import Applicant
from ranking.domain.columns import Columns, take
from ranking.domain.query import ModelName
from ranking.domain.reports import RECENT_YEARS
from ranking.models.admit.correction import (
    Evidence,
    merit_range,
    range_offsets,
    shift_columns,
    shift_of,
    shortfall_weight,
)
from ranking.models.admit.default import DefaultModel, Response, sigmoid
from ranking.models.admit.effects import Effects, length
from ranking.models.admit.inputs import Context, context_columns, describe, programme_columns
from ranking.models.admit.levers import Lever, improvements
from ranking.models.admit.paper import PaperModel

FILE = "admit/models.npz"
LEAST_GAIN = 0.005  # less would be shown as no points
KEPT_SETTINGS = 512
ROWS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Estimates:
    """Arrays in the order of the schools asked for. Chances are NaN only where the build had nothing to learn from."""

    chance: np.ndarray  # corrected towards official rates: the figure to show and to act on
    low: np.ndarray
    high: np.ndarray
    reported_chance: np.ndarray  # among applicants who report their results
    reports: np.ndarray  # decisions reported for this programme
    recent_reports: np.ndarray  # those from `Chances.recent_since` on
    official_rate: np.ndarray  # NaN where unknown
    official_year: np.ndarray  # NaN where unknown
    thin: np.ndarray  # too little evidence for a reach, target or safe label


class Setting(NamedTuple):
    """All that does not depend on the scores' values."""

    columns: Columns
    response: Response
    evidence: Columns  # as `Estimates` gives it
    offsets: np.ndarray
    shortfall: np.ndarray


class Chances:
    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self._default, self._paper = DefaultModel.from_arrays(arrays), PaperModel.from_arrays(arrays)
        self._shift, self._evidence = Effects.from_arrays(arrays, "shift"), Effects.from_arrays(arrays, "evidence")
        self._informed = bool(arrays["informed"])
        self._kept_setting = lru_cache(KEPT_SETTINGS)(self._setting_of_query)
        self.correlation = float(
            arrays["correlation"]
        )  # between one applicant's outcomes, for `ranking.models.admit.offers`
        self.recent_since = self._default.seasons.newest - RECENT_YEARS + 1

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as arrays:
            return cls(arrays)

    def at(
        self, applicant: Applicant, field: str, degree: str, unitids: np.ndarray, model: ModelName = "default"
    ) -> Estimates:
        return self._at(vars(applicant), field, degree, unitids, model)

    def levers(self, applicant: Applicant, field: str, degree: str, unitids: np.ndarray) -> list[Lever]:
        """What would raise the chance, the largest mean gain first."""
        given = vars(applicant)
        now = self._at(given, field, degree, unitids).chance
        levers = [
            Lever(name, change, self._at(given | {name: better}, field, degree, unitids).chance - now)
            for name, change, better in improvements(applicant)
        ]
        return sorted(
            (lever for lever in levers if (lever.gain >= LEAST_GAIN).any()), key=lambda lever: -lever.gain.mean()
        )

    def of_rows(self, columns: Columns, model: ModelName = "default") -> np.ndarray:
        """`chance`, `reported_chance` and `reports`, for the rows of `inputs.table_columns`."""
        answers = np.empty((3, length(columns)))
        for start in range(0, length(columns), ROWS_AT_ONCE):
            rows = slice(start, start + ROWS_AT_ONCE)
            estimates = self._estimates(self._setting(take(columns, rows)), columns["scores"][rows], model)
            answers[:, rows] = estimates.chance, estimates.reported_chance, estimates.reports
        return answers

    def _at(
        self, given: Mapping[str, Any], field: str, degree: str, unitids: np.ndarray, model: ModelName = "default"
    ) -> Estimates:
        context, scores = describe(given, given["field"])
        setting = self._kept_setting(context, field, degree, np.asarray(unitids, dtype=np.uint64).tobytes())
        return self._estimates(setting, np.array([scores], dtype=float), model)

    def _setting_of_query(self, context: Context, field: str, degree: str, unitids: bytes) -> Setting:
        schools = np.frombuffer(unitids, dtype=np.uint64)
        return self._setting(context_columns([context]) | programme_columns(schools, [field], [degree]))

    def _setting(self, columns: Columns) -> Setting:
        complete = self._default.complete(columns)
        response = self._default.response(complete)
        evidence = Evidence(*self._evidence.sum(columns).T)
        shift = shift_of(self._shift, shift_columns(complete, response))
        shortfall = shortfall_weight(response.base + shift, evidence)
        shown = {
            "reports": evidence.reports.astype(int),
            "recent_reports": evidence.recent_reports.astype(int),
            "official_rate": np.where(evidence.official_spread > 0, evidence.official_rate.round(4), np.nan),
            "official_year": np.where(evidence.official_year > 0, evidence.official_year, np.nan),
            "thin": evidence.thin,
        }
        return Setting(columns, response, shown, range_offsets(shift, evidence), shortfall)

    def _estimates(self, setting: Setting, scores: np.ndarray, model: ModelName) -> Estimates:
        columns, response, evidence, offsets, shortfall = setting
        if model == "paper":
            logit = reported = self._paper.logit(columns | {"scores": scores})
        else:
            merit = response.merit(self._default.heights(scores))
            logit = response.base + merit_range(merit, shortfall)
            reported = response.base + response.reporting + merit
        unknown = 0 if self._informed else np.nan
        chance, low, high = sigmoid(logit + offsets + unknown)
        return Estimates(chance, low, high, sigmoid(reported + unknown), **evidence)
