import csv
from collections import Counter

import pytest

from tests.loopback import Reply
from tests.spiders.salaries.spots import spot
from tests.stand_ins.table_sites import LABOR, serve_labor
from tests.support import CANARY, CORPUS, FIXTURES, stored
from tests.tables import crawled, read, workbook

SAMPLE = FIXTURES / "lca/fy2024.csv"


def test_wages_become_yearly_and_a_wrong_unit_is_dropped():
    result = read("lca", SAMPLE)
    assert result.column("annual_salary") == [152000.5, 104000, 108000, 91000]
    assert result.dropped == {"impossible or missing wage": 1}
    assert result.records[1] == {
        "dataset": "fy2024", "employer": "Harbor Analytics LLC", "title": "Data Analyst", "annual_salary": 104000,
        "status": "certified", "state": "NY", "occupation": "15-2051", "industry": "541511", "year": 2023,
        "as_of": "2023-10-23", "full_time": False,
    }  # fmt: skip


def test_the_published_samples_of_each_year():
    result = read("lca", FIXTURES / "lca/published")
    assert sorted(zip(result.column("year"), result.column("annual_salary"), strict=True)) == [
        (2014, 98000), (2015, 101000), (2017, 109000), (2019, 84000), (2023, 93600), (2025, 255000)
    ]  # fmt: skip


def test_a_workbook_with_a_misspelt_name_is_read_by_its_header(tmp_path):
    file = tmp_path / "LCA_Dislclosure.dat"
    file.write_bytes(workbook({"Sheet1": csv.reader(SAMPLE.read_text().splitlines())}))
    assert read("lca", file).column("annual_salary") == read("lca", SAMPLE).column("annual_salary")


@pytest.mark.parametrize("names", ["ab", "ba"])
def test_a_case_in_two_files_is_one_row_with_its_later_status(home, tmp_path, names):
    (tmp_path / "in").mkdir()
    (tmp_path / f"in/{names[0]}.csv").write_text(
        "LCA_CASE_NUMBER;STATUS;DECISION_DATE;LCA_CASE_EMPLOYER_NAME;LCA_CASE_JOB_TITLE;LCA_CASE_WAGE_RATE_FROM;"
        "LCA_CASE_WAGE_RATE_UNIT\nI-1;CERTIFIED;2014-08-20 22:01:03;QUILL;CHEMIST;72218.0;Year\n"
    )
    (tmp_path / f"in/{names[1]}.csv").write_text(
        "CASE_NUMBER,CASE_STATUS,DECISION_DATE,EMPLOYER_NAME,JOB_TITLE,WAGE_RATE_OF_PAY,WAGE_UNIT_OF_PAY\n"
        "I-1,CERTIFIED-WITHDRAWN,42135.0,QUILL,CHEMIST,72218 - 92000,Year\n"
    )
    crawled("lca", "-a", f"source={tmp_path / 'in'}")
    assert [(row["status"], row["annual_salary"]) for row in stored(home, "salaries")] == [
        ("certified-withdrawn", 72218)
    ]


def test_live_takes_the_newest_disclosure_file(home, site):
    serve_labor(site)
    crawled("lca")
    assert len(stored(home, "salaries")) == 4


def test_a_refusal_names_the_file_and_the_command(home, site):
    site[f"{LABOR}/agencies/*"] = Reply("<title>Access Denied</title>", 403)
    told = crawled("lca", succeeds=False)
    assert all(part in told for part in ("refused", "LCA_Disclosure_Data", "gradrank crawl lca -a source=FILE"))


@pytest.mark.corpus
def test_real_files(home):
    crawled("lca", "-a", f"source={CORPUS / 'sources/lca'}")
    rows = stored(home, "salaries")
    assert len(rows) == 44_165 - 259 - 29  # repeats, and rows with an impossible wage or no employer or title
    assert Counter(row["status"] for row in rows).keys() == {
        "certified",
        "certified-withdrawn",
        "withdrawn",
        "denied",
        None,
    }
    assert all(row["year"] for row in rows)
    assert not CANARY.search(repr(rows).encode())
    assert "stored 0," in crawled("lca", "-a", f"source={CORPUS / 'sources/lca'}")


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("file", "employer", "title", "expected"),
    [
        ("H-1B_FY2015.zip", "GOOGLE INC.", "SOFTWARE ENGINEER", (30, 139306.47, 2, 135041.50)),
        ("H-1B_FY2015.zip", "INFOSYS LIMITED", "TECHNOLOGY LEAD - US", (122, 79607.61, 5, 78827.12)),
        ("H-1B_FY2017.zip", "AMAZON CORPORATE LLC", "SOFTWARE DEVELOPMENT ENGINEER II", (19, 135261.84, 1, 133054.17)),
        ("LCA_FY2020_Q1.csv", "FACEBOOK, INC.", "SOFTWARE ENGINEER", (37, 164500.10, 1, 165712.28)),
    ],
)
def test_real_outliers(home, file, employer, title, expected):
    crawled("lca", "-a", f"source={CORPUS / 'sources/lca' / file}")
    assert spot(stored(home, "salaries"), employer, title) == expected
