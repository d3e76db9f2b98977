"""Joins placements and earnings into one outcome for each document, and cuts it into grades."""

import numpy as np
import pandas as pd

from ranking.data.frames import look_up
from ranking.data.scorecard import HORIZONS, MASTERS
from ranking.labels.earnings import MID_CAREER, SCHOOL_FIELD_LEVEL, level_of
from ranking.labels.evidence import PRIOR_PAIRS, align, average
from ranking.labels.placements import placement_evidence

PAY_UNIT = 0.15  # the gap in log pay that counts as much as one standard deviation of placements
COHORT = (15, 300)  # a figure is published only for a cohort of some size, and a huge one is still one median
PERSON_VARIANCE, COHORT_VARIANCE = 0.25, 0.03**2  # of log pay
MID_CAREER_VARIANCE = 0.3**2  # at a school where every student is online, part-time and over 40
GRADE_CUTS = [0.4, 0.65, 0.85, 0.95]  # percentiles within a query
MIN_LABELS = 10


def earnings_evidence(examples: pd.DataFrame, earnings: pd.DataFrame, horizons: list[str]) -> pd.DataFrame:
    """Each document's adjusted pay as a `value`, with a `precision` that is 0 where there is none."""
    # Scorecard follows only students with federal aid, so none from abroad.
    cohort = (earnings["cohort"] * (1 - earnings["abroad"])).clip(*COHORT)
    sampling = COHORT_VARIANCE + PERSON_VARIANCE / cohort
    # The horizons are different cohorts, so their disagreement shows how noisy a field's medians are.
    ratios = ((earnings[HORIZONS[0]] - earnings[HORIZONS[1]]) ** 2 / (2 * sampling)).groupby(earnings["peers"])
    sampling *= (ratios.transform("sum") + PRIOR_PAIRS) / (ratios.transform("count") + PRIOR_PAIRS)
    doubt = MID_CAREER_VARIANCE * earnings[MID_CAREER].mean(axis=1) ** 2
    precision = (PAY_UNIT**2 / (sampling / earnings[horizons].count(axis=1) + doubt)).fillna(0)
    weighted = precision * earnings[horizons].mean(axis=1) / PAY_UNIT
    totals = (
        earnings[SCHOOL_FIELD_LEVEL].assign(weighted=weighted, precision=precision).groupby(SCHOOL_FIELD_LEVEL).sum()
    )

    programmes = examples[["unitid", "field", "track", "granted"]].assign(level=level_of(examples["degree"]))
    # One figure covers a school's research and practice doctorates, and speaks for whichever it grants more of.
    largest = programmes.groupby([*SCHOOL_FIELD_LEVEL, "track"])["granted"].transform("max")
    applies = (examples["track"] == "professional") & (
        (programmes["level"] == MASTERS) | (examples["granted"] == largest)
    )
    precision = look_up(totals["precision"], programmes).where(applies).fillna(0)
    value = (look_up(totals["weighted"], programmes) / precision).where(precision > 0, 0)
    return pd.DataFrame({"value": value, "precision": precision})


def join_outcomes(
    examples: pd.DataFrame, placements: pd.DataFrame, earnings: pd.DataFrame, horizons: list[str] = HORIZONS
) -> pd.DataFrame:
    """The precision-weighted `value` of both kinds of evidence, with each kind's own value and `precision`."""
    pay = earnings_evidence(examples, earnings, horizons)
    hires = align(placement_evidence(examples, placements), pay, examples["query"])
    return pd.concat([average(pay, hires), pay.add_prefix("earnings_"), hires.add_prefix("placements_")], axis=1)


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
