"""Each programme's published prices."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ranking.data.statistics import Statistics
from ranking.domain.facts import IPEDS, RATES
from ranking.domain.programmes import PROGRAMME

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
FAR_HIGHER = 1.5
QUARTER_CALENDAR = 2
QUARTER_CREDITS = 1.5  # in one semester credit
YEARLY_LOAD = (12, 36)  # semester credits


def tuition_facts(specialities: pd.DataFrame, statistics: Statistics) -> Iterator[pd.DataFrame]:
    priced = _priced_apart(specialities)
    for number, programmes in priced.reset_index().groupby("number"):
        for rate, prefix in zip(RATES, ("IS", "OS"), strict=True):
            for price, column in {"tuition": "PROF", "fees": "PFEE"}.items():
                newest = statistics.newest(f"{prefix}{column}{number:.0f}")[["value", "year"]]
                yield programmes.join(newest, on="unitid").assign(name=f"{price}_{rate}", source=IPEDS)


def without_false_rates(published: pd.DataFrame, official: pd.DataFrame) -> pd.DataFrame:
    """Where IPEDS has one price for everyone, a far higher one for non-residents is a slip, such as a doubled year."""

    def prices(facts: pd.DataFrame, key: list[str], rate: str) -> pd.Series:
        rows = facts[facts["name"] == f"tuition_{rate}"].drop_duplicates(key).set_index(key)
        return rows["value"].reindex(published.set_index(key).index).set_axis(published.index)

    resident, other = (prices(official, PROGRAMME, rate) for rate in RATES)
    stated = prices(published, [*PROGRAMME, "year", "source"], "in_state")
    slip = (
        (published["name"] == "tuition_out_of_state") & (resident == other) & (published["value"] > FAR_HIGHER * stated)
    )
    return published.assign(value=published["value"].mask(slip, stated))


def programme_prices(
    facts: pd.DataFrame, years: pd.DataFrame, specialities: pd.DataFrame, schools: pd.DataFrame, statistics: Statistics
) -> pd.DataFrame:
    """`tuition_`, `fees_` and `credit_` at both rates, with `tuition_year`, `own_tuition` and `living`.

    A doctorate that IPEDS prices apart, or an MBA with a published price, has its own `facts`, of those `years`, and
    never the school's average. Other degrees keep the average: their loads differ, so a year's price gives no total.
    """
    credit_size = statistics.values("CALSYS").reindex(schools.index).eq(QUARTER_CALENDAR)
    prices = pd.DataFrame({"tuition_year": schools["tuition_out_of_state_year"].astype(float)})
    for rate in RATES:
        tuition = schools[f"tuition_{rate}"]
        credit = schools[f"credit_{rate}"] * np.where(credit_size, QUARTER_CREDITS, 1)
        # A charge that does not add up to the year's tuition is for another unit, such as a whole course.
        usable = (credit > 0) & ((tuition / credit).round().between(*YEARLY_LOAD) | tuition.isna())
        prices[f"tuition_{rate}"] = tuition
        prices[f"fees_{rate}"] = schools[f"fees_{rate}"]
        prices[f"credit_{rate}"] = credit.where(usable)
    unitids, apart = facts.index.get_level_values("unitid"), facts.index.isin(_priced_apart(specialities).index)
    prices = prices.reindex(unitids).set_axis(facts.index)
    published = facts[[f"tuition_{rate}" for rate in RATES]].notna().any(axis=1).to_numpy()
    own = apart | (published & (facts.index.get_level_values("degree") == "mba"))
    facts = facts.assign(tuition_year=years["tuition_out_of_state"])
    for fees in (f"fees_{rate}" for rate in RATES):
        facts[fees] = facts[fees].fillna(prices[fees].mask(apart)).mask(facts["fees_included"] == 1, 0)
    prices[own] = facts.reindex(columns=prices.columns)[own]
    living = schools["living_off_campus"].fillna(schools["living_on_campus"])
    return prices.assign(own_tuition=own, living=living.reindex(unitids).to_numpy())


def _priced_apart(specialities: pd.DataFrame) -> pd.Series:
    doctorates = specialities[specialities["degree"] == "doctorate"].drop_duplicates(PROGRAMME).set_index(PROGRAMME)
    return doctorates["cip"].map(OWN_TUITION).dropna().rename("number")
