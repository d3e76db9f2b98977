"""The paper's classifier: a regularised logistic regression for each school, on scores scaled by their range.

It knows nothing of field, degree or year, and nothing keeps its weights positive. Where the paper has no model, for a
school with too few reports, the regression over all schools stands in.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from ranking.domain.columns import Columns
from ranking.models.admit.default import sigmoid
from ranking.models.admit.effects import Effects, keys_of

FEWEST_REPORTS = 10
NEWTON_STEPS = 5


@dataclass(frozen=True)
class PaperModel:
    scaling: np.ndarray  # each score's mean, over its range
    weights: Effects

    @classmethod
    def fit(cls, reports: Columns, penalty: float) -> Self:
        scores = np.ma.masked_invalid(reports["scores"])
        ranges = scores.max(axis=0) - scores.min(axis=0) if len(scores) else scores.sum(axis=0)
        scaling = np.array([scores.mean(axis=0).filled(0), np.where(ranges.filled(0) > 0, ranges.filled(0), np.inf)])
        inputs, admitted, weight = _scaled(reports["scores"], scaling), reports["admitted"], reports["weight"]
        pooled = _regress(inputs, admitted, weight, penalty)
        order = np.argsort(reports["school"], kind="stable")
        schools, starts = np.unique(reports["school"][order], return_index=True)
        own = {
            school: _regress(inputs[rows], admitted[rows], weight[rows], penalty) - pooled
            for school, rows in zip(schools.tolist(), np.split(order, starts[1:]), strict=False)
            if weight[rows].sum() >= FEWEST_REPORTS
        }
        keys = keys_of("school", {"school": np.array(list(own), dtype=np.uint64)})
        return cls(
            scaling, Effects.of(["school"], keys, np.reshape(list(own.values()), (-1, len(pooled)))).plus(pooled)
        )

    def logit(self, columns: Columns) -> np.ndarray:
        return (self.weights.sum(columns) * _scaled(columns["scores"], self.scaling)).sum(axis=1)

    def arrays(self) -> dict[str, np.ndarray]:
        return self.weights.arrays("paper") | {"paper.scaling": self.scaling}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> Self:
        return cls(arrays["paper.scaling"], Effects.from_arrays(arrays, "paper"))


def _scaled(scores: np.ndarray, scaling: np.ndarray) -> np.ndarray:
    """(x − mean) / (max − min), with 0 for a missing score, and the bias feature first."""
    return np.column_stack([np.ones(len(scores)), np.nan_to_num((scores - scaling[0]) / scaling[1])])


def _regress(inputs: np.ndarray, admitted: np.ndarray, weight: np.ndarray, penalty: float) -> np.ndarray:
    weights, ridge = np.zeros(inputs.shape[1]), penalty * np.eye(inputs.shape[1])
    for _ in range(NEWTON_STEPS):
        chance = sigmoid(inputs @ weights)
        hessian = (inputs.T * (weight * chance * (1 - chance))) @ inputs + ridge
        weights += np.linalg.solve(hessian, inputs.T @ (weight * (admitted - chance)) - penalty * weights)
    return weights
