"""Features from the graph of who hires whose graduates."""

import numpy as np
import pandas as pd

from ranking.data.frames import look_up, with_family
from ranking.domain.programmes import DEPARTMENT, FAMILY
from ranking.features.popularity import relative_volume
from ranking.features.schools import log

PRIOR_LINKS = 5
FEWEST_LINKS = 30


def link_features(programmes: pd.DataFrame, graph: pd.DataFrame) -> pd.DataFrame:
    """`graph` must hold no placement that a label counts."""
    programmes = with_family(programmes)
    graph = with_family(graph).assign(weighted=graph["count"] * graph["weight"])
    faculty, companies = graph[graph["track"] == "academic"], graph[graph["track"] == "professional"]

    def total(edges: pd.DataFrame, keys: list[str], column: str = "weighted") -> pd.Series:
        return look_up(edges.groupby(keys)[column].sum(), programmes).fillna(0)

    def share(edges: pd.DataFrame, *levels: list[str]) -> pd.Series:
        """At the narrowest level at which the programme's query has enough hires. Having none is then bad news."""
        query = [programmes["field"], programmes["degree"]]
        amounts = total(edges, ["unitid"])
        for keys in reversed(levels):
            covered = total(edges, keys, "count").groupby(query).transform("sum") >= FEWEST_LINKS
            amounts = total(edges, keys).where(covered, amounts)
        return relative_volume(amounts, query, PRIOR_LINKS)

    def quality(edges: pd.DataFrame) -> pd.Series:
        # Having no known hires counts as low, since the schools that place nobody are not the typical ones.
        return total(edges, ["unitid"]) / (total(edges, ["unitid"], "count") + PRIOR_LINKS)

    trained = total(faculty, ["unitid"], "count")
    hired = total(faculty.assign(unitid=faculty["employer_unitid"]), ["unitid"], "count")
    return pd.DataFrame(
        {
            "field_faculty_links": share(faculty, DEPARTMENT, FAMILY),
            "family_faculty_links": share(faculty, FAMILY),
            "school_faculty_links": log(total(faculty, ["unitid"])),
            "faculty_link_quality": quality(faculty),
            "faculty_link_balance": np.log1p(trained / (hired + 4 * PRIOR_LINKS)),
            "field_company_links": share(companies, DEPARTMENT, FAMILY),
            "school_company_links": log(total(companies, ["unitid"])),
            "company_link_quality": quality(companies),
            "distinct_employers": log(look_up(graph.groupby("unitid")["employer"].nunique(), programmes).fillna(0)),
        }
    )
