import pytest

from tests.support import CORPUS, FIXTURES
from tests.tables import read


def test_rates_are_read_or_worked_out():
    result = read("admission_table", FIXTURES / "admission_table/programs.csv")
    assert result.column("rate") == [0.125, 0.008, 0.25, 0.45]
    assert result.records[0] == {
        "school": "Alder State University", "field": "Computer Science", "degree": "masters", "year": 2023,
        "applied": 2400, "admitted": 300, "rate": 0.125, "publisher": "graduate school",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("header", "cells", "rates"),
    [
        ("rate", ["12.5%", "0.8%"], [0.125, 0.008]),
        ("rate", ["12.5", "0.8"], [0.125, 0.008]),
        ("Admit rate (%)", ["12,5", "0,8"], [0.125, 0.008]),
        ("percent admitted", ["0.9", "0.8"], [0.009, 0.008]),
        ("rate", ["1", "0.8"], [1, 0.8]),
    ],
)
def test_the_column_decides_between_shares_and_percentages(tmp_path, header, cells, rates):
    (tmp_path / "rates.csv").write_text(f"school;field;{header}\n" + "".join(f"A;Law;{cell}\n" for cell in cells))
    assert read("admission_table", tmp_path).column("rate") == rates


def test_counts_beat_a_rate_that_contradicts_them(tmp_path):
    (tmp_path / "rates.csv").write_text("school,field,applied,admitted,rate\nA,Law,1000,8,0.8\nB,Law,5,9,\n")
    result = read("admission_table", tmp_path)
    assert (result.column("rate"), result.dropped) == ([0.008], {"no valid rate": 1})


def test_published_tables_in_their_own_formats():
    result = read("admission_table", FIXTURES / "admission_table/published")
    assert [tuple(map(each.get, ("school", "field", "degree", "year", "rate"))) for each in result.records] == [
        ("Alder State University (OH)", "Education", "doctorate", 2018, 0.425),
        ("Alder State University (Fern)", "Education", "doctorate", 2024, 0.009),
        ("University of Pennsylvania", "Computer and Information Technology", "masters", 2012, 0.125),
        ("Alder State University", "Physics and Astronomy", "phd", 2020, 0.375),
        ("Birch University, Lakeside", "Physics", "phd", 2020, 0.0917),
        ("Alder State University", "Physics & Astronomy", "phd", 2024, 0.31),
    ]
    assert result.dropped == {"no year": 1, "no valid rate": 1}


def test_a_table_with_the_same_plain_headers_is_not_taken_for_a_published_one(tmp_path):
    header = "School name,Department,Acceptance rate,Number applied,Number admitted,Number enrolled"
    (tmp_path / "mine.csv").write_text(f"{header}\nAlder,History,25%,80,20,9\n")
    assert read("admission_table", tmp_path).records == [
        {"school": "Alder", "field": "History", "rate": 0.25, "admitted": 20}
    ]


@pytest.mark.corpus
@pytest.mark.parametrize(
    ("file", "tidy", "rows", "others"),
    [
        # The tidy files leave six degrees open and call one master's a PhD. They mend a name, and drop Fudan.
        ("acceptance_rate.csv", "physics-2020.csv", 170, 6 + 1 + 2),
        ("gss_display_v2.json", "physics-2024.csv", 101, 1),
        ("usnwr-2024.csv", "education.csv", 111, 0),
        ("ed-schools-2018.csv", "education.csv", 129, 0),
        ("upenn_publicly_av_masters_admissions.csv", "penn-masters.csv", 27, 0),
    ],
)
def test_real_published_tables_give_the_tidy_files_records(file, tidy, rows, others):
    published = read("admission_table", CORPUS / "published" / file).tables["admission_rates"]
    tidied = read("admission_table", CORPUS / "sources/admission_table" / tidy).tables["admission_rates"]
    assert (len(published), len(published.keys() - tidied.keys())) == (rows, others)


@pytest.mark.corpus
def test_real_files():
    real = read("admission_table", CORPUS / "sources/admission_table")
    assert len(real.records) == 3646
    assert real.where(school="Duke University", field="Biochemistry", year=2015)[0]["rate"] == 0.169
