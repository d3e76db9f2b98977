"""Regional price levels, with the United States at 1."""

from functools import cache
from importlib.resources import files

import pandas as pd

PUBLISHER = "US Bureau of Economic Analysis, regional price parities for all items"
YEARS = {"metro": 2024, "state": 2023}


@cache
def _levels(area: str) -> pd.Series:
    with files(__package__).joinpath(f"price_levels_{area}.csv").open("rb") as table:
        return pd.read_csv(table, index_col=0)["level"] / 100


def price_levels(schools: pd.DataFrame) -> pd.Series:
    """The level of each row's metropolitan area (`cbsa`), or else of its `state`. The territories have none."""
    return schools["cbsa"].map(_levels("metro")).fillna(schools["state"].map(_levels("state"))).astype(float)
