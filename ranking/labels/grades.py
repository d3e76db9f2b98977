"""Joins placements and earnings into one outcome for each example, and cuts it into grades."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ranking.data.scorecard import HORIZONS
from ranking.labels.earnings import earnings_evidence
from ranking.labels.evidence import align, average
from ranking.labels.placements import placement_evidence

GRADE_CUTS = [0.4, 0.65, 0.85, 0.95]  # percentiles within a query
MIN_LABELS = 10


@dataclass(frozen=True)
class Outcomes:
    """All that is known of where graduates went."""

    placements: pd.DataFrame
    earnings: pd.DataFrame  # adjusted, with a row for each of Scorecard's figures
    facts: pd.DataFrame  # which say whom each of those describes

    def of(self, examples: pd.DataFrame, horizons: list[str] = HORIZONS) -> pd.DataFrame:
        """The precision-weighted `value` of both kinds of evidence, with each kind's own value and `precision`."""
        pay = earnings_evidence(examples, self.earnings, self.facts, horizons)
        hires = align(placement_evidence(examples, self.placements), pay, examples["query"])
        return pd.concat([average(pay, hires), pay.add_prefix("earnings_"), hires.add_prefix("placements_")], axis=1)

    def grades_by_cohort(self, examples: pd.DataFrame) -> list[pd.DataFrame]:
        """The labels of earlier graduates, and of later ones. Placements without a year are in neither."""
        dated = self.placements.dropna(subset="year")
        earlier = dated["year"] <= dated.groupby(["field", "track"], dropna=False)["year"].transform("median")
        return [
            grade(examples, replace(self, placements=placements).of(examples, [horizon]))
            for placements, horizon in zip([dated[earlier], dated[~earlier]], HORIZONS, strict=True)
        ]


def grade(examples: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """`outcome`, shrunk towards its query's mean where evidence is thin, and `grade`. Both are NaN without a label."""
    # One set of outcomes makes one query: an MBA is also a master's, and academic hires are of people with PhDs.
    repeated = examples["degree"].isin(["mba", "mfa"]) | (
        (examples["degree"] == "doctorate") & (examples["family"] == "13")
    )
    own = np.where(examples["track"] == "academic", examples["degree"] == "phd", ~repeated)
    value = outcomes["value"].where(own & (outcomes["precision"] > 0))
    queries = value.groupby(examples["query"])
    trust = 1 / (1 + 1 / (outcomes["precision"] * queries.transform("var")))
    outcome = (trust * (value - queries.transform("mean"))).where(queries.transform("count") >= MIN_LABELS)
    percentile = outcome.groupby(examples["query"]).rank(pct=True)
    grades = pd.Series(np.searchsorted(GRADE_CUTS, percentile), examples.index, dtype=float)
    return pd.DataFrame({"outcome": outcome, "grade": grades.where(outcome.notna())})
