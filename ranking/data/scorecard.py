"""Ties College Scorecard's figures to the degrees that they describe."""

import numpy as np
import pandas as pd

from ranking.domain.facts import SCORECARD
from ranking.domain.programmes import DEPARTMENT, PROGRAMME

BACHELORS, MASTERS, DOCTORAL, FIRST_PROFESSIONAL = 3, 5, 6, 7  # Scorecard CREDLEV
HORIZONS = ["earnings_4yr", "earnings_1yr"]  # the earlier cohort first
FACT_NAMES = {"earnings_1yr": "salary_1yr", "earnings_4yr": "salary_4yr", "debt": "debt", "pooled": "pooled"}
MANAGEMENT_SCIENCE = "52.13"
LEAST_BACHELORS_PROGRAMMES = 3
SUBJECT = ["unitid", "series"]
EDUCATION = "13"  # its first-professional figures are of specialist degrees, which follow a master's
PRACTICE_FAMILIES = ["01", "22", "39", "42", "51"]  # veterinary medicine, law, ministry, psychology and health


def with_professional_masters(outcomes: pd.DataFrame, completions: pd.DataFrame) -> pd.DataFrame:
    """Moves to the master's level the figures of an MBA, MPH or MSW that its school reports as first professional.

    Such a figure is known by its subject, where the school grants mainly master's and no professional doctorate. It
    displaces a master's figure, which is then of a side course, except where a doctorate may have closed or moved.
    """
    subjects = pd.MultiIndex.from_frame(outcomes[SUBJECT])

    def granted(degree: str) -> pd.Series:
        degrees = completions[completions["degree"] == degree].groupby(SUBJECT)["degrees"].sum()
        return degrees.reindex(subjects, fill_value=0).set_axis(outcomes.index)

    def over_subject(values: pd.Series) -> pd.Series:
        return values.groupby([outcomes[key] for key in SUBJECT], dropna=False).transform("max")

    family, masters = outcomes["series"].str[:2], outcomes["level"] == MASTERS
    reported = outcomes[HORIZONS].notna().any(axis=1)
    moved = reported & (outcomes["level"] == FIRST_PROFESSIONAL) & (family != EDUCATION)
    moved &= (granted("doctorate") == 0) & (granted("masters") > granted("phd"))
    moved &= ~(family.isin(PRACTICE_FAMILIES) & over_subject(masters & reported))
    return outcomes.assign(
        level=outcomes["level"].mask(moved, MASTERS),
        awards=outcomes["awards"].mask(moved, over_subject(outcomes["awards"].where(masters))),
    )[~(masters & over_subject(moved))]


def scorecard_facts(programmes: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """The one join: every row's figures for each programme that it describes, the largest cohort's first."""
    branches = outcomes.groupby(["opeid6", "cip", "level"])["unitid"].transform("nunique")
    rows = outcomes.assign(
        record=outcomes.index,
        pooled=branches > 1,
        analytics=is_analytics(outcomes),
        year=pd.to_datetime(outcomes["as_of"]).dt.year,
        people=outcomes["awards"],
    )
    rows = rows.dropna(subset=[*HORIZONS, "debt"], how="all").astype({"unitid": int})
    levels = _levels(programmes, rows)
    rows = rows.sort_values("awards", ascending=False, kind="stable").merge(levels, on=[*DEPARTMENT, "level"])
    rows = rows[~(rows["analytics"] & (rows["degree"] == "mba"))].sort_values("precedence", kind="stable")
    rows = rows[[*PROGRAMME, "record", "year", "people", *FACT_NAMES]].rename(columns=FACT_NAMES)
    return rows.melt([*PROGRAMME, "record", "year", "people"], var_name="name").assign(source=SCORECARD)


def is_analytics(outcomes: pd.DataFrame) -> pd.Series:
    """Management science is mostly analytics, which pays far less than an MBA, unless the school files no other pay."""
    listed = outcomes["series"] == MANAGEMENT_SCIENCE
    others = ~listed & outcomes[HORIZONS].notna().any(axis=1)
    return listed & others.groupby(
        [outcomes["unitid"], outcomes["field"], outcomes["level"].clip(upper=DOCTORAL)]
    ).transform("any")


def level_of(degrees: pd.Series) -> np.ndarray:
    return np.where(degrees.isin(["phd", "doctorate"]), DOCTORAL, MASTERS)


def _levels(programmes: pd.DataFrame, outcomes: pd.DataFrame) -> pd.DataFrame:
    """The Scorecard levels that describe each programme.

    The doctoral row describes the doctorate that a school grants most. Where no figure is filed as first professional
    it covers both, unless one is much the smaller. A first-professional row never describes a PhD.
    """
    first_professional = outcomes[outcomes["level"] == FIRST_PROFESSIONAL].set_index(DEPARTMENT).index
    filed_apart = pd.MultiIndex.from_frame(programmes[DEPARTMENT]).isin(first_professional)
    professional, research = programmes["degree"] == "doctorate", programmes["degree"] == "phd"

    def share_of_largest(among: pd.Series) -> pd.Series:
        degrees = programmes["degrees"].where(among)
        return degrees / degrees.groupby([programmes[key] for key in DEPARTMENT]).transform("max")

    largest = share_of_largest(professional | research) == 1
    covered = share_of_largest((professional & ~filed_apart) | research) >= 0.5
    levels = [
        programmes[~professional & ~research].assign(level=MASTERS, precedence=0),
        programmes[covered | largest].assign(level=DOCTORAL, precedence=1),
        programmes[professional].assign(level=FIRST_PROFESSIONAL, precedence=0),
    ]
    return pd.concat(levels)[[*PROGRAMME, "level", "precedence"]]


def bachelors_pay(outcomes: pd.DataFrame) -> pd.DataFrame:
    """By field, the median over schools of what a bachelor's graduate earns: the default present pay."""
    fields = outcomes[outcomes["level"] == BACHELORS].groupby("field")[HORIZONS]
    return fields.median().where(fields.count() >= LEAST_BACHELORS_PROGRAMMES).round().rename(columns=FACT_NAMES)
