from random import Random
from statistics import mean, stdev

import pytest

from gradcrawl.records.dollars import inflation_since
from gradcrawl.store.trim import flag_outliers
from tests.support import crawl, record, stored


def salaries(*amounts, **shared):
    return [{"employer": "Hexwell", "title": "Analyst", "annual_salary": amount} | shared for amount in amounts]


def trimmed(home, *crawls):
    for records in crawls:
        record(home, "salaries", records, before_commit=flag_outliers)
    return sorted(row["annual_salary"] for row in stored(home, "salaries") if row["outlier"])


@pytest.mark.parametrize("seed", range(3))
def test_flags_match_the_definition_whatever_the_order_and_batching(any_home, seed):
    random = Random(seed)
    groups = {f"Firm {n}": [round(random.lognormvariate(11.5, 0.3)) for _ in range(n)] for n in range(2, 40)}
    records = [each for name, pay in groups.items() for each in salaries(*pay, employer=name)]
    random.shuffle(records)
    expected = [each for pay in groups.values() for each in pay if abs(each - mean(pay)) > 2 * stdev(pay)]
    assert expected
    assert trimmed(any_home, records[:100], records[100:350], records[350:]) == sorted(expected)


def test_five_values_or_equal_values_are_never_flagged(any_home):
    assert (
        trimmed(any_home, salaries(50_000, 50_000, 50_000, 50_000, 900_000), salaries(*[77_777.7] * 50, title="X"))
        == []
    )


def test_years_are_compared_in_constant_dollars(any_home):
    recent = salaries(*range(98_000, 103_000, 500), year=2024)
    same_real_pay = round(100_000 * inflation_since(2024) / inflation_since(2010))
    assert trimmed(any_home, recent + salaries(same_real_pay, 100_001, year=2010)) == [100_001]


def test_summaries_and_refused_filings_are_neither_flagged_nor_counted(any_home):
    others = salaries(900_000, status="Denied") + salaries(950_000, reports=40)
    assert trimmed(any_home, salaries(*[80_000] * 7, 120_000) + others) == [120_000]


def test_a_flag_is_lifted_when_later_crawls_show_the_pay_to_be_usual(any_home, tmp_path):
    for name, pay, flags in ("first", [80_000] * 7 + [120_000], 1), ("second", [121_000] * 6, 0):
        table = tmp_path / f"{name}.csv"
        table.write_text("employer,title,salary\n" + "".join(f"Hexwell,Analyst,{each}\n" for each in pay))
        crawl(any_home, "salary_table", table)
        assert sum(row["outlier"] for row in stored(any_home, "salaries")) == flags
