"""Ties College Scorecard's figures to the degrees that they describe."""

import pandas as pd

MASTERS, DOCTORAL, FIRST_PROFESSIONAL = 5, 6, 7  # Scorecard CREDLEV
HORIZONS = ["earnings_4yr", "earnings_1yr"]  # the earlier cohort first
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
