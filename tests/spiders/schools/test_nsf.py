import pytest

from gradcrawl.errors import UserError
from tests.stand_ins.table_sites import serve_workbooks
from tests.support import CORPUS, FIXTURES, stored
from tests.tables import crawled, measures, read, workbook


def test_names_are_written_out_and_the_rank_and_total_are_left():
    result = read("nsf", FIXTURES / "nsf")
    assert result.column("school") == ["Alder State University", "University of Birch, Lakeside", "Cedar College"]
    assert measures(result, school="Alder State University", year=2024) == {"all": 1000, "computing": 200, "life": 800}


def test_a_table_of_federal_funds_alone_is_refused(tmp_path):
    rows = [["Federally financed R&D: FY 2024"], ["Institution", "All R&D expenditures", "Life sciences"], ["A", 1, 1]]
    (tmp_path / "table.xlsx").write_bytes(workbook({"Table": rows}))
    with pytest.raises(UserError, match="one source of funds"):
        read("nsf", tmp_path)


def test_live(home, site):
    serve_workbooks(site)
    crawled("nsf")
    assert len(stored(home, "school_statistics")) == 3


@pytest.mark.corpus
def test_real_file():
    real = read("nsf", CORPUS / "sources/nsf")
    assert len(real.records) == 681
    assert measures(real, school="Carnegie Mellon University", year=2024)["computing"] == 226521
    assert len(measures(real, school="Johns Hopkins University")) == 11
