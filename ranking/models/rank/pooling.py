"""Combines a prediction with the outcomes of a programme and of its school's others, by weight of evidence."""

import numpy as np
import pandas as pd

PRIOR_PROGRAMMES = 10  # a query with few outcomes takes its slope and spread from the whole track
MIN_SLOPE, MIN_VARIANCE = 0.15, 0.02
# The share of master's earnings that describe another course filed under the same code, and how widely they scatter.
OUTLIER_SHARE, OUTLIER_SPREAD = 0.005, 4
# How the variance that the prediction leaves unexplained is shared among nested groups, widest first.
LEVELS = {"unitid": 0.2, "family": 0.2, "field": 0.6}


def calibrate(examples: pd.DataFrame, held_out: np.ndarray, outcomes: pd.DataFrame) -> pd.DataFrame:
    """For each query, the line from standardized scores to outcomes, and the variance of true outcomes around it."""
    seen = outcomes["precision"] > 0
    noise = 1 / outcomes["precision"].where(seen)
    weight = (1 / (1 + noise)).fillna(0)
    score = pd.Series(held_out, examples.index)

    def total(values: pd.Series, level: str = "query") -> pd.Series:
        return (weight * values).groupby(examples[level]).transform("sum")

    def pooled(top: pd.Series, bottom: pd.Series) -> pd.Series:
        prior = PRIOR_PROGRAMMES / count_of_track
        return (total(top) + prior * total(top, "track")) / (total(bottom) + prior * total(bottom, "track"))

    ones = pd.Series(1.0, examples.index)
    count_of_track = total(ones, "track")
    mean_score, mean_value = ((total(values) / total(ones)).fillna(0) for values in (score, outcomes["value"]))
    x, y = score - mean_score, outcomes["value"] - mean_value
    slope = pooled(x * y, x * x).fillna(1).clip(lower=MIN_SLOPE)
    squares = (y - slope * x) ** 2
    # Noise is only estimated, so it may account for most of the scatter and never for all.
    variance = np.maximum(pooled(squares - noise, ones), pooled(squares, ones) / 4).fillna(1).clip(lower=MIN_VARIANCE)
    return pd.DataFrame({"slope": slope, "intercept": mean_value - slope * mean_score, "variance": variance})


def own_variance(line: pd.DataFrame) -> pd.Series:
    """How much of the scatter around the line is the schools' own doing.

    Where outcomes follow nothing else that is known of schools, as pay does in nursing and the arts, they mostly
    reflect who enrolled. So what schools do unseen is taken to vary no more than what they are seen to do.
    """
    return np.minimum(line["variance"], line["slope"] ** 2)


def discount(
    line: pd.DataFrame, residuals: pd.Series, precision: pd.Series, outlier_share: np.ndarray | float
) -> pd.Series:
    """The precision left once the rest of the scatter counts as noise, and a wild figure as probably a stray."""
    expected = line["variance"] + 1 / precision.where(precision > 0)
    surprise = (residuals**2 / expected * (1 - OUTLIER_SPREAD**-2) / 2).clip(upper=50)
    odds = outlier_share / (1 - outlier_share) / OUTLIER_SPREAD * np.exp(surprise)
    return (1 / (expected * (1 + odds) - own_variance(line))).fillna(0)


def pool(examples: pd.DataFrame, residuals: pd.Series, precision: pd.Series) -> tuple[pd.Series, pd.Series]:
    """The posterior mean and variance of each residual, in a nested normal model whose prior variance is 1."""
    # Each degree is pooled apart, since one outcome can stand for several: an MBA is also a master's.
    keys = ["track", "degree", *LEVELS]
    groups = [examples.groupby(keys[: depth + 3]).ngroup().to_numpy() for depth in range(len(LEVELS))]

    upward = []
    means, precisions = residuals.to_numpy(), precision.to_numpy()
    for group, variance in zip(reversed(groups), reversed(LEVELS.values()), strict=True):
        total = np.bincount(group, precisions)[group]
        means = np.bincount(group, precisions * means)[group] / np.maximum(total, 1e-12)
        upward.append((means, variance * total / (1 + variance * total)))
        precisions = total / (1 + variance * total) / np.bincount(group)[group]

    mean, uncertainty = np.zeros(len(examples)), np.zeros(len(examples))
    for (means, trust), variance in zip(reversed(upward), LEVELS.values(), strict=True):
        mean = (1 - trust) * mean + trust * means
        uncertainty = (1 - trust) * variance + (1 - trust) ** 2 * uncertainty
    return pd.Series(mean, examples.index), pd.Series(uncertainty, examples.index)
