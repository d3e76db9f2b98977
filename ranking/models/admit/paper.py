"""The paper's classifier."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ranking.domain.columns import Columns, runs
from ranking.domain.scales import SCORES
from ranking.models.admit.default import sigmoid
from ranking.models.admit.effects import Effects

FEWEST_FOR_SCHOOL = 10


@dataclass(frozen=True)
class PaperModel:
    """A regularized logistic regression for each school, on scores scaled by their range.

        logit = bias + Σ over scores of weight · (score − mean) / (max − min)

    It knows nothing of field, degree or year, and nothing keeps its weights positive. Where the paper has no model,
    for a school with too few reports, the regression over all schools stands in.
    """

    weights: Effects  # those over all schools, and each school's departure from them
    means: list[float]
    ranges: list[float]

    @classmethod
    def fit(cls, reports: Columns, penalty: float) -> Self:
        from sklearn import config_context  # serving does without scikit-learn
        from sklearn.linear_model import LogisticRegression

        known = [column[np.isfinite(column)] for column in reports["scores"].T]
        means, ranges = (
            [float(measure(column)) if len(column) else 0.0 for column in known] for measure in (np.mean, np.ptp)
        )
        inputs = _scaled(reports["scores"], means, ranges)

        def regress(rows: np.ndarray | slice) -> np.ndarray:
            # A row of zeros in each class moves no weight, and lets a school that admitted everyone be fitted.
            return (
                LogisticRegression(C=1 / penalty, fit_intercept=False, solver="newton-cholesky", tol=1e-8)
                .fit(
                    np.pad(inputs[rows], ((0, 2), (0, 0))),
                    np.r_[reports["admitted"][rows], 0, 1],
                    np.r_[reports["weight"][rows], 1, 1],
                )
                .coef_[0]
            )

        order = np.argsort(reports["school"], kind="stable")
        schools = [order[rows] for rows in runs(reports["school"][order])]
        with config_context(assume_finite=True, skip_parameter_validation=True):
            pooled = regress(slice(None))
            own = {
                reports["school"][rows[0]]: regress(rows) - pooled
                for rows in schools
                if reports["weight"][rows].sum() >= FEWEST_FOR_SCHOOL
            }
        return cls(
            Effects.of(["bias", *SCORES], {"school": (list(own), list(own.values())), "": ([0], pooled)}), means, ranges
        )

    def predict(self, columns: Columns) -> np.ndarray:
        return sigmoid(self.logit(columns))

    def logit(self, columns: Columns) -> np.ndarray:
        return (self.weights.sum(columns) * _scaled(columns["scores"], self.means, self.ranges)).sum(axis=1)


def _scaled(scores: np.ndarray, means: list[float], ranges: list[float]) -> np.ndarray:
    """The bias feature, then each score, with 0 for one that is missing or never varies."""
    return np.column_stack(
        [np.ones(len(scores)), np.nan_to_num((scores - means) / [each or np.inf for each in ranges])]
    )
