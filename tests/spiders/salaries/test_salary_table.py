import pytest
from pandas import read_csv

from gradcrawl.errors import UserError
from tests.spiders.salaries.spots import spot
from tests.support import CANARY, CORPUS, FIXTURES, stored
from tests.tables import crawled, read


def test_base_pay_in_the_us_is_kept():
    result = read("salary_table", FIXTURES / "salary_table/reports.csv")
    assert [tuple(map(each.get, ("employer", "annual_salary", "state", "year"))) for each in result.records] == [
        ("Quill Systems, Inc.", 152000, "CA", 2021),
        ("Harbor Analytics", 81250, "TX", 2020),
        ("PS", 120000, None, 2019),
    ]
    assert result.dropped == {"outside the US": 1, "impossible or missing wage": 1}


@pytest.mark.parametrize(
    ("header", "cells", "salaries"),
    [
        ("salary", "$120k", [120000]),
        ("Salary (USD)", "120.000", [120000]),
        ("salary", "120", []),
        ("salary", "€120000", []),
        ("salary;currency", "120000;EUR", []),
        ("salary;country", "120000;Canada", []),
        ("salary;pay period", "50;Hour", [104000]),
        ("salary", "$50/hr", [104000]),
        ("hourly rate", "50", [104000]),
        ("wage", "50", [104000]),
        ("wage", "4000", []),
        ("wage;unit", "4000;Monthly", [48000]),
        ("salary;hourly rate", ";50", [104000]),
    ],
)
def test_ways_to_write_pay(tmp_path, header, cells, salaries):
    (tmp_path / "pay.csv").write_text(f"employer;title;{header}\nQuill;Chemist;{cells}\n", encoding="utf-8")
    assert read("salary_table", tmp_path).column("annual_salary") == salaries


@pytest.mark.parametrize("header", ["Total Compensation", "Salary (EUR)", "Salary (€)", "Salary ($k)"])
def test_pay_of_another_kind_is_not_taken_for_salary(tmp_path, header):
    (tmp_path / "pay.csv").write_text(f"employer,title,{header}\nQuill,Chemist,120000\n", encoding="utf-8")
    with pytest.raises(UserError, match=r'no column for annual_salary.*-a "columns=annual_salary=HEADER"'):
        read("salary_table", tmp_path)


def test_an_operator_maps_headers(home, tmp_path):
    (tmp_path / "pay.csv").write_text("Firma,Beruf,Gehalt\nQuill,Chemist,120000\nQuill,Chemist, Senior,130000\n")
    told = crawled(
        "salary_table", "-a", f"source={tmp_path / 'pay.csv'}", "-a", "columns=employer=Firma,title=beruf,wage=Gehalt"
    )
    assert [(row["title"], row["annual_salary"]) for row in stored(home, "salaries")] == [("Chemist", 120000)]
    assert "more cells than the header: 1" in told


@pytest.mark.parametrize("option", ["columns=employer", "columns=boss=Company", "dates=sideways", "encoding=morse"])
def test_a_bad_option_gets_one_message(home, option):
    told = crawled("salary_table", "-a", f"source={FIXTURES / 'salary_table'}", "-a", option, succeeds=False)
    assert "takes no" not in told
    assert f"`-a {option.partition('=')[0]}=" in told and "Traceback" not in told


@pytest.mark.corpus
def test_real_filings_with_no_unit(home):
    crawled("salary_table", "-a", f"source={CORPUS / 'sources/salary_table/h1b_fy2026_q1.zip'}")
    rows = stored(home, "salaries")
    assert spot(rows, "University of Michigan", "Postdoctoral Research Fellow") == (13, 67048.46, 1, 66323.83)
    assert len(rows) > 29_900


@pytest.mark.corpus
def test_real_reports_in_their_own_dollars(home, tmp_path):
    """The known figures ignore inflation, and two reports whose place ends in "United States"."""
    file = CORPUS / "sources/salary_table/Levels_Fyi_Salary_Data.zip"
    reports = read_csv(file, dtype=str, keep_default_na=False).drop(columns="timestamp")
    reports[(reports.company == "Google") & ~reports.location.str.endswith("United States")].to_csv(
        tmp_path / "google.csv"
    )
    crawled("salary_table", "-a", f"source={tmp_path / 'google.csv'}")
    assert spot(stored(home, "salaries"), "Google", "Software Engineer") == (2570, 156925.47, 105, 152957.99)
    whole = read("salary_table", file)
    assert whole.dropped["outside the US"] == 9804 - 4  # four end in "United States"
    assert not CANARY.search(repr(whole.records).encode())
