"""Sums placements into the destinations that school pages show. No line describes one person."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd

from gradcrawl.records.dollars import DOLLAR_YEAR, inflation_since
from ranking.domain.reports import FEWEST_PEOPLE

FEWEST_AT_EMPLOYER = 2
EMPLOYERS_SHOWN = 8
NOTES = {
    "first_jobs": "First jobs of graduates{years}, from departments' lists and profiles, which favour successes.",
    "faculty": "Professors who trained here, from surveys of faculty. Other careers are not counted.",
    "sponsored": "Foreign graduates {whose} whose employers sponsored a green card{years} (PERM filings), often some "
    "years after the degree. Wages are base pay in {dollars} dollars.",
}


def summarize(hires: pd.DataFrame) -> dict[str, Any]:
    """`hires` has each employer's `name`."""
    sponsored = hires["source"] == "perm"
    undated = hires.groupby(["source", "dataset"], dropna=False)["year"].transform("count") == 0
    kind = np.select([sponsored, undated & (hires["sector"] == "faculty")], ["sponsored", "faculty"], "first_jobs")
    hires = hires.assign(
        school=pd.Series(kind, hires.index, dtype="str") + " " + hires["unitid"].astype("str"),
        year=hires["year"].mask(sponsored, hires["job_year"]),
        wage=hires["annual_salary"] * hires["job_year"].map(inflation_since).astype(float),
    )
    programmes = hires["school"] + " " + hires["field"] + " " + hires["degree"]
    return _groups(hires.assign(group=programmes), "of this programme") | _groups(
        hires[sponsored].assign(group=hires["school"]), "of the whole school"
    )


def _groups(hires: pd.DataFrame, whose: str) -> dict[str, Any]:
    totals = hires.groupby("group").agg(
        people=("count", "sum"),
        wages=("wage", "count"),
        wage=("wage", "median"),
        first=("year", "min"),
        last=("year", "max"),
    )
    sectors, employers = _tallies(hires, "sector", 1), _tallies(hires, "name", FEWEST_AT_EMPLOYER)
    return {
        group.Index: {
            "people": int(group.people),
            "sectors": sectors[group.Index],
            "employers": employers[group.Index],
            "median_wage": int(round(group.wage, -3)) if group.wages >= FEWEST_PEOPLE else None,
            "note": NOTES[group.Index.split()[0]].format(whose=whose, years=_years(group), dollars=DOLLAR_YEAR),
        }
        for group in totals[totals["people"] >= FEWEST_PEOPLE].itertuples()
    }


def _tallies(hires: pd.DataFrame, column: str, fewest: int) -> dict[str, list[tuple[str, int]]]:
    counts = hires.groupby(["group", column])["count"].sum()
    largest = (
        counts[counts >= fewest].sort_values(ascending=False, kind="stable").groupby("group").head(EMPLOYERS_SHOWN)
    )
    tallies = defaultdict(list)
    for (group, name), people in largest.items():
        tallies[group].append((name, int(people)))
    return tallies


def _years(group: Any) -> str:
    if pd.isna(group.first):
        return ""
    return f" in {group.first:.0f}" if group.first == group.last else f" from {group.first:.0f} to {group.last:.0f}"
