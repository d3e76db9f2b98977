"""Checks of what is built on the reported chance: its correction, and the chance of at least one offer."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ranking.models.admit.chances import ChanceModel
from ranking.models.admit.default import sigmoid
from ranking.models.admit.offers import chance_of_any
from ranking.models.admit.official import fit_shift, usual_applicants
from ranking.models.admit.training import frame_columns

WELL_REPORTED = 20
FEWEST_DECISIONS = 3
MOST_FIELDS = 40  # beyond this, several fields are left out together


def check_correction(model: ChanceModel, official: pd.DataFrame) -> dict[str, Any]:
    """A usual applicant's chance against each programme's official rate, with its whole field left out of the fit."""
    usual = usual_applicants(official, model.default)
    unaided = model.evidence | {"official_spread": 0 * model.evidence["official_spread"]}
    chance, low, high, reports = answers = np.zeros((4, len(official)))
    folds = pd.factorize(official["field"])[0] % MOST_FIELDS
    for fold in np.unique(folds):
        out = folds == fold
        blind = replace(model, shift=fit_shift(official[~out], model.default), evidence=unaided)
        estimates = blind.predict(frame_columns(official[out]))
        answers[:, out] = estimates.chance, estimates.low, estimates.high, estimates.reports
    rate = official["official_rate"].to_numpy(float)
    table = pd.DataFrame(
        {
            "official": rate,
            "reported": sigmoid(usual["reported"]),
            "chance": chance,
            "error_uncorrected": np.abs(sigmoid(usual["reported"]) - rate),
            "error": np.abs(chance - rate),
            "in_range": (low <= rate) & (rate <= high),
        }
    )
    doctoral, reported = usual["doctoral"] > 0, reports >= WELL_REPORTED
    groups = {
        f"doctoral, {WELL_REPORTED} or more reports": doctoral & reported,
        "doctoral, fewer reports": doctoral & ~reported & (reports > 0),
        "doctoral, no reports": doctoral & (reports == 0),
        "other degrees": ~doctoral,
    }
    return {
        name: {"programs": int(rows.sum())} | table[rows].mean().round(4).to_dict()
        for name, rows in groups.items()
        if rows.any()
    }


def check_any_offer(held_out: pd.DataFrame, chance: np.ndarray, correlation: float) -> dict[str, Any]:
    """For held-out applicants with several decisions: the share with an offer, and the share foretold."""
    people = [rows for rows in held_out.groupby("applicant").indices.values() if len(rows) >= FEWEST_DECISIONS]
    admitted = held_out["admitted"].to_numpy()
    shares = {
        "observed": [admitted[rows].max() for rows in people],
        "predicted": [chance_of_any(chance[rows], correlation) for rows in people],
        "independent": [chance_of_any(chance[rows], 0) for rows in people],
    }
    means = {name: round(float(np.mean(values)), 4) if people else None for name, values in shares.items()}
    return {"applicants": len(people)} | means
