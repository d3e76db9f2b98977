"""One applicant's decisions at several schools, which rise and fall together.

A one-factor Gaussian copula: a school admits when √ρ·S + √(1−ρ)·E < Φ⁻¹(chance), where S is what all committees see
and the model does not (letters, essays), and E is each committee's own. Given S, the decisions are independent.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

_STRENGTHS, _HERMITE_WEIGHTS = np.polynomial.hermite_e.hermegauss(15)
STRENGTH_WEIGHTS = _HERMITE_WEIGHTS / _HERMITE_WEIGHTS.sum()

# numpy has no Φ, and serving does without scipy; this table is right to six places.
_Z = np.linspace(-7, 7, 2801)
_PHI = np.array([math.erfc(-z / math.sqrt(2)) / 2 for z in _Z])


def chances_by_strength(chances: ArrayLike, correlation: float) -> np.ndarray:
    """Each chance at each level of S, on a new last axis. Average over that axis with `@ STRENGTH_WEIGHTS`."""
    threshold = np.interp(np.asarray(chances, dtype=float), _PHI, _Z)[..., None]
    return np.interp((threshold - math.sqrt(correlation) * _STRENGTHS) / math.sqrt(1 - correlation), _Z, _PHI)


def chance_of_any(chances: ArrayLike, correlation: float) -> float:
    """The chance of at least one offer. A correlation of 0 gives independence."""
    return float(1 - np.prod(1 - chances_by_strength(chances, correlation), axis=0) @ STRENGTH_WEIGHTS)
