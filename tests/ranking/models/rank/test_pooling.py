import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ranking.models.rank.pooling import LEVELS, OUTLIER_SHARE, calibrate, discount, pool


@given(st.integers(0, 10_000))
def test_pooling_is_the_exact_posterior_of_the_nested_model(seed):
    generator = np.random.default_rng(seed)
    rows = [(school, field[:2], field) for school in (1, 2) for field in ("11.07", "11.04", "14.19", "14.10", "45.06")]
    examples = pd.DataFrame(rows, columns=list(LEVELS)).assign(track="academic", degree="phd")
    residuals = generator.normal(size=len(rows))
    precision = generator.exponential(2, len(rows)) * (generator.random(len(rows)) < 0.6)
    prior = sum(
        variance * np.array([[a[: depth + 1] == b[: depth + 1] for a in rows] for b in rows])
        for depth, variance in enumerate(LEVELS.values())
    )
    posterior = np.linalg.inv(np.linalg.inv(prior) + np.diag(precision))
    mean, variance = pool(examples, pd.Series(residuals), pd.Series(precision))
    assert mean.tolist() == pytest.approx(posterior @ (precision * residuals), abs=1e-9)
    assert variance.tolist() == pytest.approx(np.diag(posterior))


def test_calibration_finds_the_line_and_lends_it_to_a_query_without_outcomes():
    generator = np.random.default_rng(0)
    examples = pd.DataFrame({"query": [0] * 2000 + [1] * 10, "track": "academic"})
    scores = generator.normal(size=len(examples))
    values = 3 + 0.7 * scores + generator.normal(0, np.sqrt(0.5 + 0.25), len(scores))
    outcomes = pd.DataFrame({"value": values, "precision": 4.0}).mul(examples["query"] == 0, axis=0)
    line = calibrate(examples, scores, outcomes)
    assert line.iloc[0].tolist() == pytest.approx([0.7, 3, 0.5], abs=0.06)
    assert line.iloc[-1].tolist() == pytest.approx([0.7, 0, 0.5], abs=0.06)


def test_a_wild_figure_counts_for_nothing_and_an_ordinary_one_in_full():
    line = pd.DataFrame({"slope": [1.0, 1.0], "variance": 0.25})
    ordinary, wild = discount(line, pd.Series([0.5, -4.0]), pd.Series([10.0, 10.0]), OUTLIER_SHARE)
    assert ordinary == pytest.approx(10, rel=0.05) and wild < 0.01


def test_pay_counts_for_less_in_a_field_where_it_follows_nothing():
    line = pd.DataFrame({"slope": [0.6, 0.15], "variance": 0.3})
    informative, idle = discount(line, pd.Series([0.0, 0.0]), pd.Series([10.0, 10.0]), 0)
    assert informative == pytest.approx(10) and idle < 3
