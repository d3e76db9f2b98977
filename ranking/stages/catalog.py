"""Writes the catalog: a table each of schools, programmes and specialities, and the sources of their figures."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from gradcrawl.home import Home
from ranking.artifacts.catalog import FOLDER
from ranking.data.catalog.closed import closed_programmes
from ranking.data.catalog.earnings import bachelors_pay, graduate_outcomes
from ranking.data.catalog.modes import study_modes
from ranking.data.catalog.specialities import speciality_mix, stem_shares
from ranking.data.catalog.tuition import programme_prices
from ranking.data.dataset import Dataset
from ranking.data.statistics import Statistics
from ranking.domain.facts import IPEDS, SCHOOL_FIGURES, SCORECARD
from ranking.domain.programmes import PROGRAMME

CONTROLS = {1: "public", 2: "nonprofit", 3: "for-profit"}
SERVICE_SCHOOLS = 0  # IPEDS gives them a region of their own
GAPS = {
    "tuition_out_of_state": "With no IPEDS tuition table, no tuition or cost is shown, and no school meets a budget.",
    "salary_1yr": "With no College Scorecard earnings, no salary, debt or payback is shown.",
    "online": "With no IPEDS enrolment table, campus and online programmes cannot be told apart.",
}


def build_catalog(dataset: Dataset, home: Home, folder: Path) -> dict[str, Any]:
    statistics = Statistics(dataset.school_statistics)
    schools = _schools(dataset, statistics)
    specialities = speciality_mix(dataset.completions, dataset.programmes)
    programmes = dataset.programmes.astype({"unitid": int}).set_index(PROGRAMME)[["degrees"]].sort_index()
    programmes = programmes.join(
        [
            programme_prices(programmes, specialities, schools, statistics),
            graduate_outcomes(programmes, dataset.program_outcomes),
            study_modes(programmes, specialities, schools, statistics),
            stem_shares(specialities),
        ]
    )
    regions = statistics.values("OBEREG").reindex(programmes.index.get_level_values("unitid"))
    programmes["service_school"] = regions.to_numpy() == SERVICE_SCHOOLS
    programmes["closed"] = closed_programmes(programmes, dataset.applications, home, folder)
    titles = dataset.cip_codes[dataset.cip_codes["cip"].isin(specialities["cip"])].set_index("cip")["title"]
    index = {
        "titles": titles.str.rstrip(".").to_dict(),
        "bachelors_pay": bachelors_pay(dataset.program_outcomes),
        "degrees_year": _newest(dataset.completions["year"]),
        "earnings_year": _newest(pd.to_datetime(dataset.program_outcomes["as_of"]).dt.year),
    }

    target = folder / FOLDER
    target.mkdir()
    schools.reset_index().to_parquet(target / "schools.parquet", index=False, store_schema=False)
    write_columns(schools.reset_index(), target / "schools.npz")
    for name, table in {"programmes": programmes.reset_index(), "specialities": specialities}.items():
        write_columns(table.sort_values(["field", "degree"], kind="stable"), target / f"{name}.npz")
    (target / "index.json").write_text(json.dumps(index, sort_keys=True), encoding="utf-8")
    return {
        "schools": len(schools),
        "programmes": len(programmes),
        "closed_programmes": int(programmes["closed"].sum()),
        "sources": _sources(schools, programmes, index),
        "gaps": [gap for column, gap in GAPS.items() if programmes[column].isna().all()],
    }


def write_columns(table: pd.DataFrame, path: Path) -> None:
    """Not Parquet, because reading that imports pandas, which would double a command's start-up time."""

    def array(column: pd.Series) -> Any:
        if not pd.api.types.is_numeric_dtype(column):
            return column.fillna("").to_numpy(dtype=str)
        return column.to_numpy(dtype=float if column.hasnans else None)

    np.savez_compressed(path, **{name: array(table[name]) for name in table.columns})


def _schools(dataset: Dataset, statistics: Statistics) -> pd.DataFrame:
    directory = dataset.schools.set_axis(dataset.schools.index.astype(int).rename("unitid")).sort_index()
    columns = {name: directory[name] for name in ("name", "city", "state", "website")}
    columns["control"] = directory["control"].map(CONTROLS).astype("str")
    for name, figure in SCHOOL_FIGURES.items():
        newest = statistics.newest(*figure.measures.split(), field=figure.group).reindex(directory.index)
        columns[name] = (newest["value"] * figure.scale).round(2)
        columns[f"{name}_year"] = newest["year"].astype("Int64")
    for rate in ("in_state", "out_of_state"):
        # Some schools file the price of one credit or one course as a year's tuition.
        misfiled = columns[f"tuition_{rate}"] + columns[f"fees_{rate}"].fillna(0) < 4 * columns[f"credit_{rate}"]
        columns[f"tuition_{rate}"] = columns[f"tuition_{rate}"].mask(misfiled)
    return pd.DataFrame(columns)


def _sources(schools: pd.DataFrame, programmes: pd.DataFrame, index: dict[str, Any]) -> list[dict[str, Any]]:
    """Each figure's source, year and coverage, for the methods page."""
    rows = [
        (figure.label, figure.source, _newest(schools[f"{name}_year"]), schools[name], "schools")
        for name, figure in SCHOOL_FIGURES.items()
    ] + [
        ("Degrees granted", IPEDS, index["degrees_year"], programmes["degrees"], "programmes"),
        ("Salary after one year", SCORECARD, index["earnings_year"], programmes["salary_1yr"], "programmes"),
        ("Salary after four years", SCORECARD, index["earnings_year"], programmes["salary_4yr"], "programmes"),
        ("Federal debt", SCORECARD, index["earnings_year"], programmes["debt"], "programmes"),
    ]
    return [
        {"label": label, "source": source, "year": year, "known": int(values.count()), "of": len(values), "unit": unit}
        for label, source, year, values, unit in rows
    ]


def _newest(years: pd.Series) -> int | None:
    return int(years.max()) if years.notna().any() else None
