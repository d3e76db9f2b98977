"""Placements with their employer and track."""

import pandas as pd

from gradcrawl.records.people import UNDISCLOSED
from ranking.data.employers.identity import NO_EMPLOYER, Employer, Identities
from ranking.data.employers.titles import academic_role

PLACEMENT_LISTS = "placement_table"  # the source whose sets can hold the same people, and whose cells are free text
EMPLOYER = ["employer", "name", "kind", "employer_unitid"]


def identify_hires(placements: pd.DataFrame, identities: Identities) -> pd.DataFrame:
    real = placements["status"].fillna("certified").str.startswith("certified")
    real &= ~placements["employer"].str.match(NO_EMPLOYER) & (placements["employer"] != UNDISCLOSED)
    # Hiring networks write one short name for a school, whether it trains or hires.
    trainers = set(placements["school"].unique())
    hires = placements[real].dropna(subset="unitid").fillna({"count": 1})

    def job(cell: str, title: str, from_list: bool) -> tuple[object, ...]:
        employer: Employer
        spelling, own_title = cell, None
        if from_list and cell in trainers:
            employer = identities.university(cell)
        elif from_list:
            employer, spelling, own_title = identities.of_job(cell)
        else:
            employer = identities.of_name(cell)
        role = academic_role(title or own_title, employer.kind in ("university", "institute"))
        sector = (
            role if role in ("faculty", "postdoc") else "government" if employer.kind == "government" else "industry"
        )
        return *employer, spelling, title or own_title, "academic" if role else "professional", sector

    cells = pd.MultiIndex.from_arrays(
        [hires["employer"], hires["title"].fillna(""), hires["source"] == PLACEMENT_LISTS]
    )
    codes, distinct = cells.factorize()
    jobs = pd.DataFrame([job(*each) for each in distinct], columns=[*EMPLOYER, "spelling", "title", "track", "sector"])
    jobs = jobs.astype({"employer_unitid": float}).iloc[codes].set_axis(hires.index)
    return hires.assign(**jobs).astype({"unitid": int}).reset_index(drop=True)


def without_overlap(hires: pd.DataFrame) -> pd.DataFrame:
    """Two published sets that cover one programme in one year, or both with no year, list the same people."""
    lists = hires[hires["source"] == PLACEMENT_LISTS].fillna({"field": "", "degree": "", "year": 0, "dataset": ""})
    cohort = ["unitid", "field", "degree", "year"]
    sizes = lists.groupby([*cohort, "dataset"], as_index=False)["count"].sum()
    largest = (
        sizes.sort_values("count", kind="stable").drop_duplicates(cohort, keep="last").set_index(cohort)["dataset"]
    )
    return hires.drop(lists.index[lists.join(largest.rename("largest"), on=cohort).eval("dataset != largest")])
