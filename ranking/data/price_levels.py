"""Regional price levels, with the United States at 1.

They are the US Bureau of Economic Analysis's price parities for all items: 2024's by city, 2023's by state.
"""

from functools import cache
from importlib.resources import files

import pandas as pd


@cache
def _levels(area: str) -> pd.Series:
    with files(__package__).joinpath(f"price_levels_{area}.csv").open("rb") as table:
        return pd.read_csv(table, index_col=0)["level"] / 100


def price_levels(schools: pd.DataFrame) -> pd.Series:
    """The level of each row's metropolitan area (`cbsa`), or else of its `state`. The territories have none."""
    return schools["cbsa"].map(_levels("metro")).fillna(schools["state"].map(_levels("state"))).astype(float)
