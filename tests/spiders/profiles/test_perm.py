from statistics import median

import pytest

from gradcrawl.errors import UserError
from tests.stand_ins.table_sites import serve_labor
from tests.support import CANARY, CORPUS, FIXTURES, stored
from tests.tables import crawled, read


def test_graduates_of_us_schools_are_kept():
    result = read("perm", FIXTURES / "perm/fy2022.csv")
    assert result.column("degree") == ["masters", "mba", "doctorate", "phd"]
    assert result.column("year") == [2018, 2019, 2017, None]
    assert result.dropped == {"no graduate degree": 1, "school abroad": 1}
    assert result.records[1] == {
        "dataset": "fy2022", "school": "BIRCH UNIVERSITY–LAKESIDE", "field": "BUSINESS ADMINISTRATION", "degree": "mba",
        "year": 2019, "employer": "HARBOR ANALYTICS LLC", "title": "Consultant", "annual_salary": 104000, "state": "NY",
        "occupation": "13-1111", "industry": "541611", "status": "certified-expired", "as_of": "2022-01-05",
        "job_year": 2022,
    }  # fmt: skip


def test_an_employer_that_may_be_a_person_is_not_named():
    result = read("perm", FIXTURES / "perm/fy2022.csv")
    assert result.where(title="Dentist")[0]["employer"] == "Undisclosed"
    assert not CANARY.search(repr(result.records).encode())


def test_the_published_sample_in_lower_case():
    (record,) = read("perm", FIXTURES / "perm/published").records
    assert (record["school"], record["year"], record["annual_salary"]) == ("ALDER STATE UNIVERSITY", 2012, 118000)


def test_the_new_form_is_refused_with_the_reason(tmp_path):
    (tmp_path / "new.csv").write_text(
        "CASE_NUMBER,CASE_STATUS,EMP_BUSINESS_NAME,JOB_TITLE\nG-1,Certified,Quill,Chemist\n"
    )
    with pytest.raises(UserError, match=r"does not name the worker's school.*2024 or earlier"):
        read("perm", tmp_path)


def test_live_takes_the_newest_file_that_names_schools(home, site):
    serve_labor(site)
    crawled("perm")
    assert len(stored(home, "placements")) == 4


@pytest.mark.corpus
def test_real_file():
    real = read("perm", CORPUS / "sources/perm")
    certified = [each for each in real.where(status="certified") if each["degree"] != "doctorate"]
    assert len(certified) == 4453 + 10  # and master's degrees written in under Other
    google = [each for each in certified if each["employer"] == "GOOGLE INC."]
    assert (len(google), median(each["annual_salary"] for each in google)) == (178, 113000)
    assert sum(each["school"] == "CARNEGIE MELLON UNIVERSITY" for each in google) == 15
    assert not any("&NDASH" in school for school in real.column("school"))
    assert not CANARY.search(repr(real.records).encode())
