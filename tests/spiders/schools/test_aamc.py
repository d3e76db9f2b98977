import csv

import pytest
from openpyxl import load_workbook

from gradcrawl.errors import UserError
from tests.spiders.schools.facts import facts
from tests.stand_ins.professions import serve
from tests.support import CANARY, CORPUS, FIXTURES, crawl, stored
from tests.tables import crawled, read

FILES = FIXTURES / "aamc"
A1, TUITION = FILES / "2025_FACTS_Table_A-1.xlsx", FILES / "tuition.xlsx"
ALDER, BIRCH = "Alder University Quill School of Medicine", "Birch Medical College"
CEDAR = "Cedar Institute College of Medicine"


def as_csv(tmp_path, change):
    with (path := tmp_path / "table.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(change(list(load_workbook(A1).active.values)))
    return path


def test_applications_by_residence_and_no_admit_rate(capsys):
    result = read("aamc", A1)
    assert facts(result, "Birch", 2025) == (
        {"applications": 2000, "enrolled": 50, "in_state_applications": 0.008, "in_state_enrolled": 0}
    )
    assert [
        (each["school"], each["state"], each["value"], each["people"])
        for each in result.where(name="in_state_enrolled")
    ] == [
        ("Alder-Quill", "OH", 0.805, 200),
        ("Birch", "OH", 0, 50),
        ("Cedar", "WI", 1, 100),
    ]
    assert result.dropped == {"a total or a note": 2}
    assert "Put the tuition workbook beside it" in capsys.readouterr().err


def test_each_years_prices():
    result = read("aamc", TUITION)
    assert facts(result, ALDER, 2024) == {
        "tuition_in_state": 39_000,
        "tuition_out_of_state": 58_000,
        "fees_in_state": 900,
        "fees_out_of_state": 1_400,
        "insurance": 2_900,
    }
    assert facts(result, ALDER, 2025)["tuition_in_state"] == 40_000


def test_zero_tuition_is_meant_unless_only_outsiders_have_it():
    result = read("aamc", TUITION)
    assert [facts(result, BIRCH, 2025)[name] for name in ("tuition_in_state", "tuition_out_of_state")] == [0, 0]
    assert facts(result, CEDAR, 2025) == {"tuition_in_state": 25_000, "fees_in_state": 500, "insurance": 2_000}


def test_read_together_every_fact_has_the_full_name_and_the_state():
    schools = {(each["school"], each["state"], each["field"], each["degree"]) for each in read("aamc", FILES).records}
    assert schools == {(*each, "Medicine", "doctorate") for each in [(ALDER, "OH"), (BIRCH, "OH"), (CEDAR, "WI")]}


def test_saved_as_csv_with_or_without_its_title(tmp_path):
    assert read("aamc", as_csv(tmp_path, list)) == read("aamc", A1)
    with_points = as_csv(tmp_path, lambda rows: [["4.000" if cell == 4000 else cell for cell in row] for row in rows])
    assert read("aamc", with_points) == read("aamc", A1)
    untitled = as_csv(tmp_path, lambda rows: rows[4:])
    assert read("aamc", untitled, year=2025) == read("aamc", A1)
    with pytest.raises(UserError, match="Add `-a year=YEAR`"):
        read("aamc", untitled)


def test_a_table_with_other_columns_is_refused(tmp_path):
    with pytest.raises(UserError, match="is not table A-1"):
        read("aamc", as_csv(tmp_path, lambda rows: [row[:3] + row[5:] for row in rows]))


def test_a_later_table_read_alone_gets_the_full_names_of_an_earlier_crawl(home):
    crawl(home, "aamc", TUITION)
    assert "short names" not in crawl(home, "aamc", A1).told
    assert {row["school"] for row in stored(home, "programme_facts") if row["name"] == "enrolled"} >= {ALDER, BIRCH}


def test_live_gives_what_the_files_give(home, site):
    serve(site)
    crawled("aamc")
    assert len(stored(home, "programme_facts")) == len(read("aamc", FILES).records)
    assert "stored 0" in crawl(home, "aamc", FILES).told


@pytest.mark.corpus
def test_real_files():
    real = read("aamc", CORPUS / "sources/aamc")

    def spot(school, *names):
        return [facts(real, school, 2025)[name] for name in names]

    assert spot("Harvard Medical School", "applications", "enrolled", "tuition_in_state") == [8_275, 165, 73_874]
    assert spot("Stanford University School of Medicine", "applications", "enrolled") == [9_793, 90]
    assert spot("West Virginia University School of Medicine", "in_state_applications", "in_state_enrolled") == [
        0.023,
        0.478,
    ]
    assert spot("Duke University School of Medicine", "tuition_out_of_state") == [72_297]
    assert spot("University of Michigan Medical School", "tuition_in_state", "tuition_out_of_state") == [58_014, 78_852]
    totals = [sum(each["value"] for each in real.where(name=name)) for name in ("applications", "enrolled")]
    assert totals == [1_066_896, 23_440]
    assert len(real.where(name="tuition_in_state", year=2025, value=0)) == 5
    assert len({(each["school"], each["state"]) for each in real.records}) == 160
    assert not real.where(name="official_rate")
    assert not CANARY.search(str(real.records).encode())
