"""Programmes whose degrees the school files under a neighbouring field."""

import pandas as pd

from ranking.data.names.text import data_rows, listed
from ranking.domain.programmes import PROGRAMME
from ranking.domain.reports import SURVEY

FEWEST_REPORTS = 15
LEAST_SHARE = 0.15  # of the reports for the field at that school: a few people mislabel their degree
FEWEST_PLACED = 25


def cross_listed(programmes: pd.DataFrame, applications: pd.DataFrame, placements: pd.DataFrame) -> pd.DataFrame:
    """Adds those that applications or placements show to exist. `degrees` is then the neighbour's.

    Clinical psychology is often filed as psychology, and a finance PhD as business.
    """
    known = pd.concat([_applied_to(applications), _training_faculty(placements)]).astype({"unitid": int})
    neighbours = pd.DataFrame(
        [(row["field"], other) for row in data_rows("filed_under.csv") for other in listed(row["neighbours"])],
        columns=["field", "filed_under"],
    )
    found = neighbours.merge(known).merge(programmes.drop(columns="field"))
    return pd.concat([programmes, found]).drop_duplicates(PROGRAMME).sort_values(PROGRAMME, ignore_index=True)


def _applied_to(applications: pd.DataFrame) -> pd.DataFrame:
    crawled = applications[applications["source"] != SURVEY]  # anyone can answer the survey
    reports = crawled.groupby(PROGRAMME).size().rename("reports").reset_index()
    share = reports["reports"] / reports.groupby(["unitid", "field"])["reports"].transform("sum")
    return reports.loc[(reports["reports"] >= FEWEST_REPORTS) & (share >= LEAST_SHARE), PROGRAMME]


def _training_faculty(placements: pd.DataFrame) -> pd.DataFrame:
    """PhDs of schools that both place many in a field and hire in it: finance professors may hold economics PhDs."""
    doctors = placements[(placements["degree"] == "phd") & (placements["source"] != SURVEY)].fillna({"count": 1})
    hiring = doctors[["dataset", "employer", "field"]].drop_duplicates().rename(columns={"employer": "school"})
    placed = doctors.merge(hiring).groupby(["dataset", *PROGRAMME], as_index=False)["count"].sum()
    return placed.loc[placed["count"] >= FEWEST_PLACED, PROGRAMME]
