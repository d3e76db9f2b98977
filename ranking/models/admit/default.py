"""The default model of a reported decision: a hierarchical logistic regression with rising score curves.

    logit = Σ base effects + Σ over scores of exp(Σ slope effects) · (curve(score) − curve(the programme's usual score))

Curves only rise and slopes are positive, so a better score never lowers a chance. A score that is not given adds
nothing: the applicant is taken to be the programme's usual one in that respect.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from ranking.domain.columns import Columns
from ranking.domain.scales import SCORES, TESTS
from ranking.models.admit.effects import Effects

COVARIATES = ("selectivity", "log_reports", "demand", "size", "specialised")
YEARS_LATELY, YEARS_THIS_DECADE = 2.0, 8.0
_OF_PROGRAMME = {"selectivity", "log_reports", "demand", "size"}
_TABLES = ("traits", "usual", "base", "slopes")


def sigmoid(logit: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-logit))


def logit_of(chance: np.ndarray) -> np.ndarray:
    return np.log(chance / (1 - chance))


def covariate_columns(traits: Effects, columns: Columns) -> Columns:
    return dict(zip(COVARIATES, traits.sum(columns).T, strict=True))


class Seasons(NamedTuple):
    newest: int  # the last year with a full season of reports
    newest_abroad: int  # the same for the profile sites

    def covariates(self, columns: Columns) -> Columns:
        """The columns, with those that the terms derive from them."""
        year = np.where(columns["year"] == 0, self.newest + 1, columns["year"]).astype(float)
        age = np.maximum(self.newest - year, 0)
        # While the profile sites ran, only their members gave such detail. Now any applicant may.
        abroad = np.maximum(columns["graded_abroad"], columns["detailed"] * (year <= self.newest_abroad + 1))
        return columns | {
            "abroad": abroad,
            "home": 1 - abroad,
            "international": np.where(abroad > 0, 0.5, columns["international"]),
            "has_college": (columns["college"] != 0).astype(float),
            "lately": np.exp(-age / YEARS_LATELY),
            "this_decade": np.exp(-age / YEARS_THIS_DECADE),
            "trend": np.clip((year - self.newest_abroad + 2) / 3, -1.5, 2 / 3),
            "ahead": (year > self.newest).astype(float),
        }


class Response(NamedTuple):
    """How each row's logit follows from its scores."""

    base: np.ndarray  # of the usual applicant
    placing: np.ndarray  # the part of it that sets this school apart from others in the field
    own: np.ndarray  # the part of `placing` that only the school's own reports show
    reporting: np.ndarray  # what `terms.REPORTING` adds
    slopes: np.ndarray  # a column for each score
    usual: np.ndarray  # the curves' heights at the usual scores

    def merit(self, heights: np.ndarray) -> np.ndarray:
        """What scores at these heights add, for one applicant or for one a row."""
        return np.einsum("ij,ij->i", self.slopes, np.where(np.isnan(heights), 0, heights - self.usual))


@dataclass(frozen=True)
class DefaultModel:
    traits: Effects  # gives `COVARIATES`
    usual: Effects  # gives `TESTS`
    base: Effects
    reporting: tuple[str, ...]  # further terms in `base`
    slopes: Effects  # gives the logarithm of each score's slope
    curves: tuple[np.ndarray, ...]  # each score's knots, over their heights
    seasons: Seasons
    # A later season's logit is put through this line, which is measured by forecasting past ones.
    calibration_intercept: float = 0.0
    calibration_slope: float = 1.0

    def complete(self, columns: Columns) -> Columns:
        # The first few reports of a season are mostly offers, so its own effect must not be used until it is full.
        year = np.where(columns["year"] > self.seasons.newest, np.uint64(0), columns["year"])
        return self.seasons.covariates(columns) | covariate_columns(self.traits, columns) | {"year": year}

    def heights(self, scores: np.ndarray) -> np.ndarray:
        """The curves at these scores, for as many curves as there are columns."""
        return np.array([np.interp(score, *curve) for score, curve in zip(scores.T, self.curves, strict=False)]).T

    def response(self, complete: Columns) -> Response:
        ahead = complete["ahead"]
        calibration_slope = 1 + ahead * (self.calibration_slope - 1)
        of_school = [term for term in self.base.terms if "school" in term.split()]
        rest = [term for term in self.base.terms if term not in of_school]
        of_traits = [term for term in rest if _OF_PROGRAMME.intersection(term.split())]
        of_field = [term for term in rest if term not in of_traits]
        own = calibration_slope * self.base.sum(complete, of_school)[:, 0]
        placing = own + calibration_slope * self.base.sum(complete, of_traits)[:, 0]
        return Response(
            base=placing
            + calibration_slope * self.base.sum(complete, of_field)[:, 0]
            + ahead * self.calibration_intercept,
            placing=placing,
            own=own,
            reporting=calibration_slope * self.base.sum(complete, self.reporting)[:, 0],
            slopes=calibration_slope[:, None] * np.exp(self.slopes.sum(complete)),
            usual=np.pad(self.heights(self.usual.sum(complete)), ((0, 0), (0, len(SCORES) - len(TESTS)))),
        )

    def logit(self, columns: Columns) -> np.ndarray:
        response = self.response(self.complete(columns))
        return response.base + response.reporting + response.merit(self.heights(columns["scores"]))

    def arrays(self) -> dict[str, np.ndarray]:
        arrays = {f"curve.{score}": curve for score, curve in zip(SCORES, self.curves, strict=True)}
        for name in _TABLES:
            arrays |= getattr(self, name).arrays(name)
        forecast = [self.calibration_intercept, self.calibration_slope]
        return arrays | {
            "reporting": np.array(self.reporting),
            "seasons": np.array(self.seasons),
            "forecast": np.array(forecast),
        }

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        calibration_intercept, calibration_slope = arrays["forecast"].tolist()
        return cls(
            **{name: Effects.from_arrays(arrays, name) for name in _TABLES},
            reporting=tuple(arrays["reporting"].tolist()),
            curves=tuple(arrays[f"curve.{score}"] for score in SCORES),
            seasons=Seasons(*arrays["seasons"].tolist()),
            calibration_intercept=calibration_intercept,
            calibration_slope=calibration_slope,
        )
