"""The build's admit stage."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ranking.artifacts import reports
from ranking.data.catalog.reports import summarize
from ranking.data.dataset import Dataset
from ranking.domain.columns import take
from ranking.domain.reports import RECENT_YEARS
from ranking.evaluate.admit import evaluate_models, paper_protocol
from ranking.evaluate.admit_checks import check_any_offer, check_correction
from ranking.evaluate.backtest import Split, as_asked, calibrated, correlation, forecast
from ranking.features.tables import Features
from ranking.models.admit import chances
from ranking.models.admit.covariates import Covariates
from ranking.models.admit.official import (
    evidence_table,
    fit_shift,
    official_rates,
    usual_applicants,
    with_national_rates,
)
from ranking.models.admit.paper import PaperModel
from ranking.models.admit.posterior import ITERATIONS_TO_SERVE
from ranking.models.admit.training import decisions, frame_columns

FEW_DECISIONS = 5_000


def build_admit(dataset: Dataset, features: Features, folder: Path) -> dict[str, Any]:
    """Three fits, each on more reports than the last: one to calibrate, one to measure, and one to serve."""
    decided = decisions(dataset.applications)
    columns = frame_columns(decided)
    asked = as_asked(columns, decided)
    background = Covariates.of(features.schools, dataset.programmes)
    validation, test = Split.validation_and_test(decided)

    first = background.fit(take(columns, validation.train))
    second = background.fit(take(columns, test.train), first)
    forecasts = [forecast(first, asked, validation), forecast(second, asked, test)]
    tested = calibrated(second, forecasts[:1])
    model = calibrated(background.fit(columns, second, ITERATIONS_TO_SERVE), forecasts)

    others = take(asked, validation.applicants)
    together = correlation(
        first.logit(others), others["admitted"], decided["applicant"].to_numpy(float)[validation.applicants]
    )
    penalty, protocol = paper_protocol(decided, columns)
    official = official_rates(dataset.admission_rates, dataset.programmes)
    usual = usual_applicants(official, model)
    recent_since = model.seasons.newest - RECENT_YEARS + 1
    evidence = evidence_table(decided, official, model.seasons.newest, recent_since)

    _save(
        folder / chances.FILE,
        model.arrays()
        | PaperModel.fit(columns, penalty).arrays()
        | with_national_rates(fit_shift(usual), model, dataset.programmes, official).arrays("shift")
        | evidence.arrays("evidence")
        | {"correlation": np.array(together), "informed": np.array(len(decided) + len(official) > 0)},
    )
    _save(folder / reports.FILE, summarize(dataset.applications, decided, columns, recent_since))

    evaluation = evaluate_models(decided, asked, test, tested, PaperModel.fit(take(columns, test.train), penalty))
    evaluation["paper"]["protocol"] = protocol
    return {
        "decisions": len(decided),
        "recent_decisions": int((decided["year"] >= recent_since).sum()),
        "recent_since": recent_since,
        "newest_season": model.seasons.newest if len(decided) else None,
        "official_programmes": len(official),
        "calibration_intercept": round(model.calibration_intercept, 3),
        "calibration_slope": round(model.calibration_slope, 3),
        "correlation": together,
        "evaluation": evaluation,
        "correction": check_correction(official, usual, evidence),
        "any_offer": check_any_offer(decided[test.applicants], tested.logit(take(asked, test.applicants)), together),
        "gaps": _gaps(decided, official),
    }


def _save(path: Path, arrays: dict[str, Any]) -> None:
    path.parent.mkdir(exist_ok=True)
    np.savez(path, allow_pickle=False, **arrays)


def _gaps(decided: pd.DataFrame, official: pd.DataFrame) -> list[str]:
    if decided.empty and official.empty:
        return ["There are no applicant reports and no official admission rates, so no school has a chance."]
    gaps = {
        f"Only {len(decided):,} decisions are reported, so chances are rough and scores count by assumption.": len(
            decided
        )
        < FEW_DECISIONS,
        "There are no official admission rates, so chances are corrected by national figures alone.": official.empty,
        "No applicant reports several decisions, so the correlation between them is assumed.": not decided["applicant"]
        .dropna()
        .duplicated()
        .any(),
    }
    return [gap for gap, holds in gaps.items() if holds]
