import shutil

import pytest

from gradcrawl.errors import UserError
from tests.stand_ins.table_sites import serve_published
from tests.support import CANARY, CORPUS, FIXTURES, stored
from tests.tables import crawled, read

PUBLISHED = FIXTURES / "placement_table/published"


def test_a_name_in_a_title_cell_is_not_stored(tmp_path):
    titles = ["Zqname Zhu", "Ada K. Zqname", "Economist (Ann Zqname)", "Assistant Professor", "Team Lead", "Postdoc"]
    rows = "".join(f"Ann Zqname,Alder,Quill,{title}\n" for title in titles)
    (tmp_path / "a.csv").write_text(f"name,school,employer,title\n{rows}")
    assert read("placement_table", tmp_path).column("title") == [None, None, "Economist", *titles[3:]]


def test_equal_rows_stay_and_buckets_and_bachelors_go():
    result = read("placement_table", FIXTURES / "placement_table/graduates.csv")
    assert result.records[0] == {
        "dataset": "graduates", "school": "Alder State University", "field": "Computer Science", "degree": "masters",
        "year": 2021, "employer": "Quill Systems, Inc.", "title": "Software Engineer", "count": 1200,
    }  # fmt: skip
    assert len(result.where(school="Birch University, Lakeside")) == 2
    assert result.dropped == {"not a school": 1, "no graduate degree": 1}


def test_a_year_in_which_every_row_is_doubled_is_halved(tmp_path):
    rows = [f"Alder,{year},Firm {n}\n" for year in (2011, 2012) for n in range(12)] * 2
    (tmp_path / "jobs.csv").write_text("school,year,employer\nAlder,2011,Another\n" + "".join(rows))
    result = read("placement_table", tmp_path)
    assert (len(result.where(year=2011)), len(result.where(year=2012))) == (25, 12)


def test_published_sets_in_their_own_formats():
    result = read("placement_table", PUBLISHED)
    names = ("dataset", "school", "field", "year", "employer", "title", "count")
    assert {tuple(map(each.get, names)) for each in result.where(degree="phd")} == {
        (
            "faculty-hiring-2015",
            "Alder State University",
            "Computer Science",
            None,
            "Birch University, Lakeside",
            "Assistant Professor",
            1,
        ),
        ("faculty-hiring-2022", "Birch", "Physics", None, "Alder State", None, 3),
        (
            "econ-phd-placements-2000-2004",
            "Birch University, Lakeside",
            "Economics",
            2001,
            "Harbor Analytics",
            "Economist",
            1,
        ),
        (
            "econ-phd-placements",
            "Massachusetts Institute of Technology",
            "Economics",
            2019,
            "Harbor Analytics",
            None,
            1,
        ),
        ("econ-phd-placements", "Boston University", "Economics", None, "Economist, Fern Labs", None, 1),
    }


def test_an_edge_list_needs_its_vertex_list(tmp_path):
    shutil.copy(PUBLISHED / "CS_edgelist.txt", tmp_path)
    with pytest.raises(UserError, match=r"CS_vertexlist\.txt, are read together"):
        read("placement_table", tmp_path)


def test_live_goes_on_past_a_set_that_is_gone_and_asks_for_each_once(home, site):
    serve_published(site)
    told = crawled("placement_table")
    assert len(stored(home, "placements")) == 5
    assert 'incomplete: it lacks "Faculty hiring in business' in told
    crawled("placement_table")
    assert sum(address.endswith("edge-lists.csv") for address in site.fetched) == 1


@pytest.mark.corpus
def test_real_files():
    real = read("placement_table", CORPUS / "sources/placement_table")
    assert real.dropped == {"not a school": 2212, "listed twice": 132}
    assert len(real.where(dataset="econ-phd-placements", school="Harvard University")) == 522
    assert len(real.where(dataset="econ-phd-placements-2000-2004", employer="International Monetary Fund")) == 83
    trained = real.where(dataset="faculty-hiring-2015", school="MIT", field="Computer Science")
    assert (len(trained), sum(each["title"] == "Assistant Professor" for each in trained)) == (299, 55)
    flows = real.where(dataset="faculty-hiring-2022", field="Computer Science")
    assert sum(each["count"] for each in flows if each["school"] == "MIT") == 418
    assert [each["count"] for each in flows if (each["school"], each["employer"]) == ("Stanford", "Georgia Tech")] == [
        2
    ]
    assert not CANARY.search(repr(real.records).encode())


@pytest.mark.corpus
def test_real_sets_in_their_own_formats():
    real = read("placement_table", CORPUS / "published/placement-sets.zip")
    assert real.dropped == {"not a school": 2212, "listed twice": 132}
    assert len(real.where(dataset="econ-phd-placements", school="Harvard University")) == 522
    assert len(real.where(dataset="econ-phd-placements-2000-2004", employer="International Monetary Fund")) == 83
    assert len(real.where(dataset="faculty-hiring-2015", school="MIT", field="Computer Science")) == 299
    assert set(real.column("field")) == {"Economics", "Computer Science", "Business", "History"}
    assert not CANARY.search(repr(real.column("title")).encode())
