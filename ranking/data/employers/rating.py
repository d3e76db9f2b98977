"""Rates every employer, and weighs each placement by it."""

import json
from dataclasses import dataclass
from typing import Any

import pandas as pd

from ranking.data.dataset import Dataset
from ranking.data.employers.destinations import summarize_destinations
from ranking.data.employers.display import display_name
from ranking.data.employers.hires import EMPLOYER, identify_hires, without_overlap
from ranking.data.employers.identity import Identities
from ranking.data.employers.pay import usable_salaries, with_employers
from ranking.data.employers.percentiles import rate_track
from ranking.data.statistics import Statistics
from ranking.domain.programmes import TRACKS
from ranking.wording import Gap

PLACEMENT = [
    "unitid",
    "field",
    "degree",
    "year",
    "source",
    "dataset",
    "track",
    "sector",
    "title",
    "employer",
    "employer_unitid",
    "count",
]
FEWEST_TO_PUBLISH = 3  # salaries and hires; a name seen once or twice can be a person's
FEWEST_TO_LEAD = 5  # hires
TOP_EMPLOYERS = 15
WELL_KNOWN_DOCTORATES = 40  # a year
FEW_UNDERGRADUATES = 1000


@dataclass(frozen=True)
class Employers:
    # `PLACEMENT`, and `weight`: the employer's percentile. Datasets can list the same people: never add them.
    placements: pd.DataFrame
    files: dict[str, pd.DataFrame]  # the tables that a build publishes


def rate_employers(dataset: Dataset) -> tuple[Employers, dict[str, Any]]:
    doctorates = dataset.programmes[dataset.programmes["degree"] == "phd"].groupby("unitid")["degrees"].sum()
    doctoral = set(doctorates.index[doctorates >= WELL_KNOWN_DOCTORATES])
    identities = Identities(dataset.school_matcher, dataset.institutions["name"].to_dict(), doctoral)
    hires = identify_hires(dataset.placements, identities)
    salaries = usable_salaries(dataset.salaries, hires["title"], identities)
    ratings = with_employers(dataset.ratings, identities)
    pay = _faculty_pay(dataset.statistics)
    pay = pay[pay.index.isin(dataset.schools.index) | pay.index.isin(hires["employer_unitid"])]
    universities = pd.DataFrame([identities.of_unitid(int(unitid)) for unitid in pay.index], columns=EMPLOYER)
    faculty_pay = pay.set_axis(universities["employer"])

    distinct = without_overlap(hires).index
    tracks = {
        track: rate_track(
            hires.loc[distinct].query("track == @track", local_dict={"track": track}),
            salaries[salaries["track"] == track],
            ratings,
            faculty_pay if track == "academic" else faculty_pay[:0],
        )
        for track in TRACKS
    }
    directory = _directory(pd.concat([universities, hires, salaries])[[*EMPLOYER, "spelling"]])
    rated = pd.concat(tracks, names=["track", "employer"]).join(directory, on="employer")
    hires = hires.join(rated["percentile"], on=["track", "employer"]).assign(
        name=hires["employer"].map(directory["name"])
    )
    # An employer of which nothing is known counts as the field's typical one.
    typical = hires.groupby(["track", "field"], dropna=False)["percentile"].transform("median")
    hires["weight"] = hires["percentile"].fillna(typical).fillna(0.5)

    published = _published(rated)
    files = {"employers.parquet": published} | summarize_destinations(hires.loc[distinct])
    return Employers(hires[[*PLACEMENT, "weight"]], files), _figures(hires.loc[distinct], salaries, ratings, published)


def _faculty_pay(statistics: Statistics) -> pd.Series:
    """Left out at medical schools with no college around them, where it is clinicians' pay."""
    pay = statistics.values("SALTOTL")
    medical, undergraduates = (statistics.values(name).reindex(pay.index).fillna(0) for name in ("MEDICAL", "EFUG"))
    return pay[(medical != 1) | (undergraduates >= FEW_UNDERGRADUATES)]


def _directory(mentions: pd.DataFrame) -> pd.DataFrame:
    """Each employer under its listed name or, failing that, its commonest spelling."""
    written = mentions["spelling"].map({each: display_name(each) for each in mentions["spelling"].dropna().unique()})
    counted = mentions.assign(name=mentions["name"].fillna(written))[EMPLOYER].value_counts(dropna=False)
    directory = (
        counted.sort_index().sort_values(ascending=False, kind="stable").reset_index().drop_duplicates("employer")
    )
    return directory.set_index("employer")[EMPLOYER[1:]]


def _published(rated: pd.DataFrame) -> pd.DataFrame:
    seen = (rated["hires"] + rated["salaries"] >= FEWEST_TO_PUBLISH) | rated["employer_unitid"].notna()
    rows = rated[seen & rated["percentile"].notna()].reset_index().drop(columns="employer")
    rows = rows.rename(columns={"name": "employer", "employer_unitid": "unitid", "premium": "pay_premium"})
    first = ["employer", "track", "percentile", "salary_percentile", "rating_percentile"]
    return (
        rows[[*first, *rows.columns.drop(first)]]
        .sort_values(["track", "percentile", "employer"], ascending=False)
        .round(4)
    )


def _figures(
    hires: pd.DataFrame, salaries: pd.DataFrame, ratings: pd.DataFrame, published: pd.DataFrame
) -> dict[str, Any]:
    leading = published[published["hires"] >= FEWEST_TO_LEAD].groupby("track").head(TOP_EMPLOYERS)
    gaps = {
        Gap.PLACEMENTS: hires.empty,
        Gap.SALARIES_AND_RATINGS: salaries.empty and ratings.empty,
        Gap.SALARIES: salaries.empty and not ratings.empty,
        Gap.RATINGS: ratings.empty and not salaries.empty,
    }
    return {
        "hires": int(hires["count"].sum()),
        "hires_at_rated_employers": int(hires.loc[hires["percentile"].notna(), "count"].sum()),
        "salaries_used": len(salaries),
        "rated": published["track"].value_counts().to_dict(),
        "top": json.loads(
            leading[["employer", "track", "percentile", "hires", "salaries", "rating"]].to_json(orient="records")
        ),
        "gaps": [gap() for gap, holds in gaps.items() if holds],
    }
