import shutil

import pytest

from tests.stand_ins.table_sites import serve_published
from tests.support import CANARY, CORPUS, FIXTURES, stored
from tests.tables import crawled, read


def test_reports():
    result = read("applicant_table", FIXTURES / "applicant_table/decisions.csv")
    assert result.records[0] == {
        "school": "Alder State University", "program": "Computer Science", "degree": "masters", "season": "fall",
        "year": 2023, "decision": "accepted", "decided_on": "2023-03-26", "gpa": 3.75, "gre_verbal": 159,
        "gre_quant": 167, "gre_writing": 4.5, "toefl": 108, "residency": "international", "funded": True,
    }  # fmt: skip
    assert result.column("year") == [2023, 2022, 2021, 2020, 2023]
    assert result.column("gre_quant") == [167, 170, 325, 780, 160]
    assert result.column("us_degree") == [None, None, True, False, None]
    assert not CANARY.search(repr(result.records).encode())


def test_status_is_the_decision_where_there_is_no_other(tmp_path):
    (tmp_path / "mine.csv").write_text(
        "School,Status,CGPA,Name\nAlder,Admitted,8.5/10,Zqname\nBirch,Denied,n/a,Zqname\n"
    )
    assert read("applicant_table", tmp_path).records == [
        {"school": "Alder", "decision": "accepted", "gpa": 8.5, "gpa_scale": 10},
        {"school": "Birch", "decision": "rejected"},
    ]


def test_an_impossible_date_and_zero_scores_leave_the_decision(tmp_path):
    (tmp_path / "odd.csv").write_text("school,decision,decision date,gre q,ugpa\nAlder,Accepted,1 Jan 1900,0,0.00\n")
    assert read("applicant_table", tmp_path).records == [{"school": "Alder", "decision": "accepted"}]


def test_published_crawls_in_their_own_formats():
    result = read("applicant_table", FIXTURES / "applicant_table/published")
    names = ("school", "program", "degree", "season", "year", "gre_quant", "gre_subject", "reported_on")
    assert [tuple(map(each.get, names)) for each in result.records] == [
        ("Alder State University", "Physics, Applied", "phd", "fall", 2019, 163, 850, "2019-03-27"),
        ("Birch University–Lakeside", "History", "phd", "fall", 2022, 166, None, None),
    ]
    assert result.dropped == {"in the crawl of 2015": 1}


def test_live(home, site):
    serve_published(site)
    crawled("applicant_table")
    assert len(stored(home, "applications")) == 2


def test_a_report_under_several_subjects_is_stored_once(home, tmp_path):
    (subjects := tmp_path / "subjects").mkdir()
    for name in ("Physics.csv", "Geology.csv"):
        shutil.copy(FIXTURES / "applicant_table/published/Physics.csv", subjects / name)
    crawled("applicant_table", "-a", f"source={subjects}")
    assert len(stored(home, "applications")) == 1


def test_live_fails_when_every_file_is_gone(home, site):
    told = crawled("applicant_table", succeeds=False)
    assert "Found nothing at" in told


@pytest.mark.corpus
def test_real_files():
    real = read("applicant_table", CORPUS / "sources/applicant_table")
    assert (real.read, real.dropped) == (49_543 + 39_880, {"no valid decision": 6})
    assert len(real.records) == real.read - 6  # equal rows can be different people
    assert len(real.where(degree="phd")) == 34_874 + 3_449 + 25_831 - 4  # four have no decision
    assert sum(260 <= each.get("gre_quant", 0) <= 340 for each in real.records if each.get("year", 0) > 2020) == 126
    assert not any("â€" in school for school in real.column("school"))
    assert not CANARY.search(repr(real.records).encode())


def test_headers_and_cells_as_scrapers_and_forms_write_them(tmp_path):
    (tmp_path / "a.csv").write_text(
        "univName,Major,Program,Admission Decision,GPA (out of 4),GRE,GRE AW,International\n"
        "Alder,Physics,PhD,No offer,GPA 3.5,GRE 165,GRE AW 4.50,Yes\n"
    )
    assert read("applicant_table", tmp_path).records == [
        {
            "school": "Alder", "program": "Physics", "degree": "phd", "decision": "rejected", "gpa": 3.5,
            "gre_quant": 165, "gre_writing": 4.5, "residency": "international",
        }
    ]  # fmt: skip
