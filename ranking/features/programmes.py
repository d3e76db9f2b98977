"""Features of a programme and of the department around it."""

import numpy as np
import pandas as pd

from ranking.data.dataset import Dataset
from ranking.data.frames import look_up, with_family
from ranking.data.price_levels import price_levels
from ranking.data.scorecard import BACHELORS
from ranking.domain.programmes import DEPARTMENT, FAMILY, PROGRAMME
from ranking.features.schools import AREAS, STAYING, Measures, area_of, log

IPEDS_BACHELORS, IPEDS_MASTERS, IPEDS_RESEARCH_DOCTORATE = 5, 7, 17


def newest_completions(dataset: Dataset) -> pd.DataFrame:
    completions = dataset.completions
    return completions[~(completions["year"] < completions["year"].max())]


def programme_features(programmes: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    completions = with_family(newest_completions(dataset))

    # A programme whose degrees the school files under a neighbouring field is described by that field's.
    filed = programmes.assign(field=programmes["filed_under"])
    counted = programmes["degrees"].where(programmes["filed_under"] == programmes["field"], 0)

    def granted(level: int, keys: list[str]) -> pd.Series:
        degrees = completions[completions["level"] == level].groupby(keys)["degrees"].sum()
        return log(look_up(degrees, with_family(filed)).fillna(0))

    total = counted.groupby(programmes["unitid"]).transform("sum")
    of = Measures(dataset)
    areas = pd.DataFrame({area: of(area) for area in AREAS}).fillna(0).rename_axis(index="unitid", columns="area")
    research = look_up(areas.stack(), programmes.assign(area=area_of(programmes["field"]))).fillna(0)
    college_pay = _college_pay(dataset)
    # Beside the field's own series, one that was merged into it holds other majors.
    own_series = college_pay.dropna(subset="pay").sort_values(["merged", "series"]).groupby(DEPARTMENT)["pay"].first()
    family = programmes["family"]
    return pd.DataFrame(
        {
            "degrees": log(programmes["degrees"]),
            "degree_share": programmes["degrees"] / total,
            "specialities": log(look_up(completions.groupby(PROGRAMME)["cip"].nunique(), filed)),
            "field_doctorates": granted(IPEDS_RESEARCH_DOCTORATE, DEPARTMENT),
            "field_masters": granted(IPEDS_MASTERS, DEPARTMENT),
            "field_bachelors": granted(IPEDS_BACHELORS, DEPARTMENT),
            "family_doctorates": granted(IPEDS_RESEARCH_DOCTORATE, FAMILY),
            "family_share": counted.groupby([programmes[key] for key in FAMILY]).transform("sum") / total,
            "field_research": log(research / 100),
            "field_research_share": (research / programmes["unitid"].map(areas.sum(axis=1))).fillna(0),
            "field_college_pay": look_up(own_series, programmes),
            "family_college_pay": look_up(college_pay.groupby(FAMILY)["pay"].mean(), programmes),
            "doctoral_degree": programmes["degree"].isin(["phd", "doctorate"]),
            "technical_field": family.isin(["11", "14", "15", "26", "27", "40"]),
            "market_field": family.isin(["22", "52"]) | (programmes["field"] == "45.06"),
            "licensed_field": family.isin(["13", "44", "51"]),
        }
    ).astype(float)


def _college_pay(dataset: Dataset) -> pd.DataFrame:
    """Bachelors' log pay at local prices, against the median of the same series and horizon."""
    rows = with_family(dataset.program_outcomes[dataset.program_outcomes["level"] == BACHELORS])
    prices = rows["unitid"].map(price_levels(dataset.schools)).fillna(1) ** STAYING
    pay = np.log(rows[["earnings_1yr", "earnings_4yr"]].div(prices, axis=0))
    return rows.assign(
        merged=rows["series"] != rows["field"], pay=(pay - pay.groupby(rows["series"]).transform("median")).mean(axis=1)
    )
