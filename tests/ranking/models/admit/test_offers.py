from statistics import NormalDist

import numpy as np
import pytest

from ranking.models.admit.offers import STRENGTH_WEIGHTS, chance_of_any, chances_by_strength


def test_without_correlation_decisions_are_independent():
    assert chance_of_any([0.2, 0.3], 0) == pytest.approx(0.44)
    assert chance_of_any([], 0.3) == pytest.approx(0)


def test_each_school_keeps_its_own_chance():
    chances = [0, 0.01, 0.5, 0.97, 1]
    assert chances_by_strength(chances, 0.4) @ STRENGTH_WEIGHTS == pytest.approx(chances, abs=1e-4)


def test_it_agrees_with_a_simulation():
    chances, random = [0.05, 0.2, 0.2, 0.45], np.random.default_rng(0)
    draws = 0.3**0.5 * random.normal(size=(200_000, 1)) + 0.7**0.5 * random.normal(size=(200_000, 4))
    offers = draws < [NormalDist().inv_cdf(chance) for chance in chances]
    assert chance_of_any(chances, 0.3) == pytest.approx(offers.any(axis=1).mean(), abs=0.004)
