import pandas as pd
import pytest

from ranking.data.facts import gather_facts, shown_facts
from ranking.data.scorecard import scorecard_facts, with_professional_masters
from tests.ranking.frames import table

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


def salaries(granted, rows, field):
    """Each degree's salary, given the degrees granted and Scorecard's (series, level, awards, earnings)."""
    programmes = pd.DataFrame(granted.items(), columns=["degree", "degrees"]).assign(unitid=1, field=field)
    outcomes = table("program_outcomes", rows, ["series", "level", "awards", "earnings_1yr"])
    facts = gather_facts(scorecard_facts(programmes, outcomes.assign(unitid=1, field=field, cip=outcomes["series"])))
    return shown_facts(facts).query("name == 'salary_1yr'").set_index("degree")["value"].to_dict()


def test_an_mbas_salary_is_not_that_of_an_analytics_degree_unless_there_is_no_other():
    analytics, business = ("52.13", 5, 900, 117_000), ("52.02", 5, 500, 252_000)
    assert salaries({"mba": 100}, [analytics, business], "52.02") == {"mba": 252_000}
    assert salaries({"mba": 100}, [analytics], "52.02") == {"mba": 117_000}


def test_an_empty_first_professional_row_hides_no_salary():
    rows = [("22.01", 7, 200, NAN), ("22.01", 6, 200, 210_000)]
    assert salaries({"doctorate": 200, "phd": 4}, rows, "22.01") == {"doctorate": 210_000}


def test_each_doctorate_shows_the_figure_of_its_own_level():
    rows = [("42.28", 7, 30, 80_000), ("42.28", 6, 10, 95_000)]
    assert salaries({"doctorate": 30, "phd": 10}, rows, "42.28") == {"doctorate": 80_000, "phd": 95_000}


def test_a_first_professional_figure_is_never_a_phds():
    assert salaries({"masters": 500, "phd": 3}, [("22.02", 7, 200, 150_000)], "22.02") == {}
