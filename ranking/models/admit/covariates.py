"""The traits that place a programme with few reports or none, worked out afresh for each fit."""

from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import ndtri

from ranking.domain.columns import Columns, take
from ranking.models.admit.default import COVARIATES, DefaultModel, Seasons
from ranking.models.admit.effects import Effects, keys_of
from ranking.models.admit.inputs import programme_columns
from ranking.models.admit.posterior import ITERATIONS_TO_MEASURE, fit_default
from ranking.models.admit.terms import PROGRAMME_TERM
from ranking.models.admit.training import full_seasons

SCHOOL_PRIOR_REPORTS = 30
FEATURE_PENALTY = 60
SPECIALITY = "field speciality"
FEWEST_IN_SPECIALITY = 20


@dataclass(frozen=True)
class Covariates:
    """What is known of schools and programmes without any report."""

    unitids: np.ndarray
    features: np.ndarray  # a row for each school, as normal scores, so that no giant endowment sets a slope
    programmes: Columns  # with `degrees`, the number granted

    @classmethod
    def of(cls, schools: pd.DataFrame, programmes: pd.DataFrame) -> Self:
        features = ndtri((schools.rank().to_numpy(float) - 0.5) / max(len(schools), 1))
        columns = programme_columns(
            programmes["unitid"].to_numpy(), programmes["field"].tolist(), programmes["degree"].tolist()
        )
        degrees = programmes["degrees"].to_numpy(float)
        return cls(schools.index.to_numpy(np.uint64), np.nan_to_num(features), columns | {"degrees": degrees})

    def fit(
        self, reports: Columns, start: DefaultModel | None = None, iterations: int = ITERATIONS_TO_MEASURE
    ) -> DefaultModel:
        # Survey answers join the newest season. In one of their own, a handful would set the drift for everyone.
        whole = reports["weight"] == 1
        newest = max(full_seasons(reports["year"][whole]), default=date.today().year)
        newest_abroad = max(full_seasons(reports["year"][whole & (reports["graded_abroad"] > 0)]), default=0)
        reports = reports | {"year": np.where(whole, reports["year"], np.minimum(reports["year"], newest))}
        return fit_default(reports, self._traits(reports), Seasons(newest, newest_abroad), start, iterations)

    def _traits(self, reports: Columns) -> Effects:
        """`log_reports` is of a school's reports, `demand` the same of a programme's, and `size` of its degrees."""
        weight = reports["weight"]
        schools = keys_of("school", {"school": self.unitids})
        counts = _totals("school", reports, weight).reindex(schools, fill_value=0).to_numpy()
        log_reports = np.log(np.maximum(counts, 1))
        demand = np.log(_totals(PROGRAMME_TERM, reports, weight).clip(lower=1))
        usual_demand = _means("field degree", reports, demand[keys_of(PROGRAMME_TERM, reports)].to_numpy(), weight)
        size = np.log(np.maximum(self.programmes["degrees"], 1))
        usual_size = _means("field degree", self.programmes, size, np.exp(size))
        size -= usual_size[keys_of("field degree", self.programmes)].to_numpy()
        tables = {
            "selectivity": pd.Series(self._selectivity(reports, schools, counts), schools),
            "log_reports": pd.Series(
                log_reports - np.average(log_reports, weights=counts + 1e-9) if len(log_reports) else [], schools
            ),
            "demand": pd.concat([demand, -usual_demand]),
            "size": _totals(PROGRAMME_TERM, self.programmes, size),
            "specialised": _specialities(reports),
        }
        traits = pd.DataFrame(tables, columns=list(COVARIATES)).fillna(0)
        return Effects.of(
            ["school", PROGRAMME_TERM, "field degree", SPECIALITY], traits.index.to_numpy(np.uint64), traits.to_numpy()
        )

    def _selectivity(self, reports: Columns, schools: np.ndarray, counts: np.ndarray) -> np.ndarray:
        """How much more often a school refuses than others in its fields, as far as its features explain it."""
        admitted, weight = reports["admitted"], reports["weight"]
        expected = _means("field degree", reports, admitted, weight)[keys_of("field degree", reports)].to_numpy()
        refusals = _means("school", reports, expected - admitted, weight).reindex(schools, fill_value=0).to_numpy()
        trust = counts / (counts + SCHOOL_PRIOR_REPORTS)
        if not trust.any():
            return trust
        features = self.features - np.average(self.features, axis=0, weights=trust)
        weighted = features.T * trust
        penalty = FEATURE_PENALTY * np.eye(features.shape[1])
        fitted = features @ np.linalg.solve(weighted @ features + penalty, weighted @ refusals)
        return 8 * (fitted - np.average(fitted, weights=counts))  # among reports, a standard deviation is then near 1


def _specialities(reports: Columns) -> pd.Series:
    """1 for each common wording of a field but its commonest, so that other spellings answer as that one does."""
    worded = take(reports, (reports["speciality"] != 0) & (reports["weight"] == 1))
    counts = pd.DataFrame({"field": worded["field"], "key": keys_of(SPECIALITY, worded)}).value_counts().reset_index()
    return pd.Series(1.0, counts["key"][counts["field"].duplicated() & (counts["count"] >= FEWEST_IN_SPECIALITY)])


def _totals(term: str, columns: Columns, values: np.ndarray) -> pd.Series:
    return pd.Series(values).groupby(keys_of(term, columns)).sum()


def _means(term: str, columns: Columns, values: np.ndarray, weight: np.ndarray) -> pd.Series:
    return _totals(term, columns, values * weight) / _totals(term, columns, weight)
