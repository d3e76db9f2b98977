"""Each programme's published prices."""

import numpy as np
import pandas as pd

from ranking.data.statistics import Statistics
from ranking.domain.programmes import PROGRAMME

RATES = {"in_state": "IS", "out_of_state": "OS"}
# The professional doctorates that IPEDS prices apart, by CIP code, with the number in their columns' names.
OWN_TUITION = {
    "51.0101": 1,  # chiropractic
    "51.0401": 2,  # dentistry
    "51.1201": 3,  # medicine
    "51.1701": 4,  # optometry
    "51.1202": 5,  # osteopathic medicine
    "51.2001": 6,  # pharmacy
    "51.1203": 7,  # podiatry
    "01.8001": 8,  # veterinary medicine
    "22.0101": 9,  # law
}
QUARTER_CALENDAR = 2
QUARTER_CREDITS = 1.5  # in one semester credit
YEARLY_LOAD = (12, 36)  # semester credits


def programme_prices(
    programmes: pd.DataFrame, specialities: pd.DataFrame, schools: pd.DataFrame, statistics: Statistics
) -> pd.DataFrame:
    """`tuition_`, `fees_` and `credit_` at both rates, with `tuition_year`, `own_tuition` and `living`."""
    unitids = programmes.index.get_level_values("unitid")
    credit_size = statistics.values("CALSYS").reindex(schools.index).eq(QUARTER_CALENDAR)
    prices = pd.DataFrame({"tuition_year": schools["tuition_out_of_state_year"].astype(float)})
    prices["living"] = schools["living_off_campus"].fillna(schools["living_on_campus"])
    for rate in RATES:
        tuition = schools[f"tuition_{rate}"]
        credit = schools[f"credit_{rate}"] * np.where(credit_size, QUARTER_CREDITS, 1)
        # A charge that does not add up to the year's tuition is for another unit, such as a whole course.
        usable = (credit > 0) & ((tuition / credit).round().between(*YEARLY_LOAD) | tuition.isna())
        prices[f"tuition_{rate}"] = tuition
        prices[f"fees_{rate}"] = schools[f"fees_{rate}"]
        prices[f"credit_{rate}"] = credit.where(usable)
    prices = prices.reindex(unitids).set_axis(programmes.index)

    doctorates = specialities[specialities["degree"] == "doctorate"].drop_duplicates(PROGRAMME).set_index(PROGRAMME)
    numbers = doctorates["cip"].map(OWN_TUITION).reindex(programmes.index)
    prices["own_tuition"] = numbers.notna()
    for number in OWN_TUITION.values():
        rows = (numbers == number).to_numpy()
        for rate, prefix in RATES.items():
            tuition = statistics.newest(f"{prefix}PROF{number}").reindex(unitids[rows])
            fees = statistics.values(f"{prefix}PFEE{number}").reindex(unitids[rows])
            prices.loc[rows, f"tuition_{rate}"] = tuition["value"].to_numpy()
            prices.loc[rows, f"fees_{rate}"] = fees.to_numpy()
            prices.loc[rows, f"credit_{rate}"] = np.nan
            prices.loc[rows, "tuition_year"] = tuition["year"].to_numpy(dtype=float)
    return prices
