"""Keeps floods of survey answers out of a build, whether from one visitor or under a new cookie each time."""

import pandas as pd

from ranking.domain.reports import SURVEY

SCHOOLS_PER_VISITOR = 20
ANSWERS_PER_SCHOOL_AND_DAY = 4  # fewer than the five people who make a published score band


def without_floods(applications: pd.DataFrame) -> pd.DataFrame:
    surveyed = applications["source"] == SURVEY
    answers = (
        applications[surveyed]
        .dropna(subset=["applicant", "unitid", "reported_on"])
        .sort_values("reported_on", kind="stable")
        .drop_duplicates(["applicant", "unitid"], keep="last")
        .groupby("applicant")
        .tail(SCHOOLS_PER_VISITOR)
        .groupby(["unitid", "reported_on"])
        .head(ANSWERS_PER_SCHOOL_AND_DAY)
    )
    return applications[~surveyed | applications.index.isin(answers.index)].reset_index(drop=True)
