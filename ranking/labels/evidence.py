"""Puts kinds of evidence on one scale. Evidence is a frame with each example's `value` and `precision`."""

import pandas as pd

PRIOR_PAIRS = 5


def align(evidence: pd.DataFrame, anchor: pd.DataFrame, queries: pd.Series) -> pd.DataFrame:
    """Gives `evidence` the anchor's mean and spread over the schools that have both: each covers others too."""
    both = (evidence["precision"] > 0) & (anchor["precision"] > 0)
    pairs = pd.DataFrame({"own": evidence["value"], "anchor": anchor["value"]}).where(both).groupby(queries)
    count = pairs["own"].transform("count")
    trust = count / (count + PRIOR_PAIRS)
    means, spreads = pairs.transform("mean").fillna(0), pairs.transform("std")
    scale = (spreads["anchor"] / spreads["own"]).clip(0.25, 4).fillna(1) ** trust
    value = (evidence["value"] - means["own"]) * scale + means["own"] + trust * (means["anchor"] - means["own"])
    return evidence.assign(value=value, precision=evidence["precision"] / scale**2)


def average(first: pd.DataFrame, second: pd.DataFrame) -> pd.DataFrame:
    precision = first["precision"] + second["precision"]
    value = (first["value"] * first["precision"] + second["value"] * second["precision"]) / precision
    return pd.DataFrame({"value": value.fillna(0), "precision": precision})
