from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import brier_score_loss, ndcg_score, roc_auc_score

from ranking.evaluate.metrics import by_query, calibration_curve, mean_with_interval, measure, ndcg, pairwise_accuracy

LISTS = st.lists(st.tuples(st.integers(0, 4), st.integers(-3, 3)), min_size=2, max_size=30).filter(
    lambda rows: len({grade for grade, _ in rows}) > 1
)


@given(LISTS)
def test_ndcg_agrees_with_scikit_learn_ties_included(rows):
    grades, scores = np.array(rows, float).T
    assert ndcg(grades, scores) == pytest.approx(ndcg_score([2**grades - 1], [scores], k=10))


@given(LISTS)
def test_pairwise_accuracy_agrees_with_counting_every_pair(rows):
    signs = [np.sign((a[0] - b[0]) * (a[1] - b[1])) for a, b in combinations(rows, 2) if a[0] != b[0]]
    assert pairwise_accuracy(*np.array(rows, float).T) == pytest.approx((np.mean(signs) + 1) / 2)


def test_equal_scores_are_worth_the_mean_of_all_orders():
    grades = np.array([0.0, 1, 4, 2])
    every = [ndcg(grades, np.array(order, float)) for order in permutations(range(4))]
    assert ndcg(grades, np.zeros(4)) == pytest.approx(np.mean(every))


def test_each_query_is_scored_alone():
    assert by_query("pairwise_accuracy", [7, 7, 2, 2], [0, 1, 0, 1], [5, 6, 2, 1]).tolist() == [1, 0]


def test_the_interval_is_about_two_standard_errors_each_way():
    values = np.random.default_rng(1).normal(0.5, 1, 400)
    interval = mean_with_interval(values)
    assert interval["high"] - interval["low"] == pytest.approx(2 * 1.96 / 20, rel=0.15)
    assert interval["low"] < values.mean() < interval["high"]


def test_auc_and_brier_agree_with_scikit_learn_despite_ties():
    random = np.random.default_rng(0)
    chance = random.random(500).round(1)
    admitted = (random.random(500) < chance).astype(float)
    figures = measure(chance, admitted)
    assert figures["auc"] == pytest.approx(roc_auc_score(admitted, chance), abs=1e-4)
    assert figures["brier"] == pytest.approx(brier_score_loss(admitted, chance), abs=1e-4)


def test_calibration_weighs_each_bin_by_its_decisions():
    chance, admitted = np.array([0.25, 0.25, 0.25, 1.0]), np.array([0.0, 0.0, 0.0, 0.0])
    figures = measure(chance, admitted)
    assert (figures["calibration_error"], figures["error"], figures["auc"]) == (0.4375, 0.25, None)
    assert [point["decisions"] for point in calibration_curve(chance, admitted)] == [3, 1]
