import pandas as pd
import pytest

from ranking.data.scorecard import with_professional_masters

NAN = float("nan")


def levels_and_pay(series, granted, masters_pay):
    outcomes = pd.DataFrame({"level": [5, 7], "earnings_1yr": [masters_pay, 200.0], "awards": [90, NAN]})
    outcomes = outcomes.assign(unitid=1, series=series, earnings_4yr=NAN)
    completions = pd.DataFrame(granted.items(), columns=["degree", "degrees"]).assign(unitid=1, series=series)
    rows = with_professional_masters(outcomes, completions)
    return rows[["level", "earnings_1yr", "awards"]].fillna(0).to_numpy().tolist()


@pytest.mark.parametrize(("series", "masters_pay"), [("52.02", NAN), ("52.02", 100.0), ("51.22", NAN)])
def test_a_masters_reported_as_first_professional_gets_its_figure(series, masters_pay):
    assert levels_and_pay(series, {"masters": 90, "phd": 7}, masters_pay) == [[5, 200, 90]]


@pytest.mark.parametrize(
    ("series", "granted", "masters_pay"),
    [
        ("22.01", {"masters": 90, "doctorate": 40}, NAN),
        ("52.02", {"masters": 5, "phd": 30}, NAN),
        ("51.02", {"masters": 90}, 100.0),
        ("13.04", {"masters": 90}, NAN),
    ],
)
def test_a_figure_that_may_be_of_a_higher_degree_stays(series, granted, masters_pay):
    assert levels_and_pay(series, granted, masters_pay)[1] == [7, 200, 0]
