"""A table that is read again replaces what it said, and only that."""

from random import Random

import pytest

from gradcrawl.home import Home
from tests.support import FIXTURES, crawl, stored
from tests.tables import zipped

RATES = "school,field,applied,admitted,rate\n"
PEOPLE = "person,school,decision,decided_on,funded\n"
FILINGS = "CASE_NUMBER,DECISION_DATE,EMPLOYER_NAME,JOB_TITLE,WAGE_RATE_OF_PAY_FROM,WAGE_UNIT_OF_PAY"
TABLES = {
    "admission_table": "admission_rates",
    "applicant_table": "applications",
    "rating_table": "ratings",
    "salary_table": "salaries",
    "lca": "salaries",
}


def contents(home, table):
    unseen = ("key", "crawl_id", "file_id", "applicant")
    return sorted(repr([value for name, value in row.items() if name not in unseen]) for row in stored(home, table))


def salaries(*pays):
    return "employer,title,salary\n" + "".join(f"Quillon,Analyst,{pay}\n" for pay in pays)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


USUAL = range(90_000, 90_009)
EDITS = {
    "a rate": (
        "admission_table",
        f"{RATES}Alder,Law,,,0.85\nBirch,Law,,,0.3",
        f"{RATES}Alder,Law,,,0.085\nBirch,Law,,,0.3",
    ),
    "a count": ("admission_table", f"{RATES}Alder,Law,100,85,", f"{RATES}Alder,Law,1000,85,"),
    "a rating": ("rating_table", "employer,rating\nQuillon,1.4", "employer,rating\nQuillon,4.1"),
    "an added column": (
        "applicant_table",
        "school,decision\nAlder,Accepted",
        "school,decision,gpa\nAlder,Accepted,3.5",
    ),
    "an emptied cell": ("applicant_table", f"{PEOPLE}1,Alder,Accepted,,yes", f"{PEOPLE}1,Alder,Accepted,,"),
    "a deleted twin": (
        "applicant_table",
        "school,decision" + "\nAlder,Accepted" * 3,
        "school,decision" + "\nAlder,Accepted" * 2,
    ),
    "a deleted outlier": ("salary_table", salaries(*USUAL, 99_000, 900_000), salaries(*USUAL, 99_000)),
    "an earlier date and a lost column": (
        "lca",
        f"{FILINGS},WORKSITE_STATE\nI-1,2024-09-01,Quillon,Analyst,90000,Year,TX",
        f"{FILINGS}\nI-1,2024-01-09,Quillon,Analyst,90000,Year",
    ),
}


@pytest.mark.parametrize(("spider", "before", "after"), EDITS.values(), ids=EDITS)
def test_an_edited_table_leaves_what_a_clean_store_has(home, tmp_path, spider, before, after):
    crawl(home, spider, file := write(tmp_path / "table.csv", before))
    crawl(home, spider, write(file, after))
    crawl(clean := Home(tmp_path / "clean"), spider, file)
    assert contents(home, TABLES[spider]) == contents(clean, TABLES[spider]) != []


def test_another_order_of_dates_replaces_the_first_reading(any_home, tmp_path):
    file = write(tmp_path / "table.csv", f"{PEOPLE}1,Alder,Accepted,01/02/2024,")
    crawl(any_home, "applicant_table", file, "-a", "dates=day-first")
    told = crawl(any_home, "applicant_table", file, "-a", "dates=month-first").told
    assert [str(row["decided_on"]) for row in stored(any_home, "applications")] == ["2024-01-02"]
    assert "Removed 1 that the source no longer gives" in told


def test_a_refreshed_glassdoor_page_replaces_its_rating(home, tmp_path):
    [page] = FIXTURES.glob("glassdoor/Working-at-*")
    crawl(home, "glassdoor", file := write(tmp_path / page.name, page.read_text()))
    [before] = stored(home, "ratings")
    crawl(home, "glassdoor", write(file, page.read_text().replace(str(before["rating"]), "2.2")))
    assert [row["rating"] for row in stored(home, "ratings")] == [2.2]


def test_a_file_is_the_same_alone_and_in_its_folder_and_its_neighbours_stay(any_home, tmp_path):
    first, second = (write(tmp_path / "in" / name, f"{RATES}{name},Law,,,0.85") for name in ("a.csv", "b.csv"))
    crawl(any_home, "admission_table", first.parent)
    crawl(any_home, "admission_table", write(first, f"{RATES}a.csv,Law,,,0.085"))
    second.unlink()
    crawl(any_home, "admission_table", first.parent)
    assert {row["school"]: row["rate"] for row in stored(any_home, "admission_rates")} == {
        "a.csv": 0.085,
        "b.csv": 0.85,
    }


def test_a_zip_that_is_read_again_loses_what_its_old_members_said(home, tmp_path):
    for name in ("Alder", "Birch"):
        (tmp_path / "rates.zip").write_bytes(zipped({f"{name}.csv": f"{RATES}{name},Law,,,0.5".encode()}))
        crawl(home, "admission_table", tmp_path / "rates.zip")
    assert [row["school"] for row in stored(home, "admission_rates")] == ["Birch"]


def test_each_sheet_that_is_read_by_name_is_a_table_of_its_own(home, tmp_path):
    from openpyxl import Workbook

    book = Workbook()
    for name in ("Alder", "Birch"):
        sheet = book.create_sheet(name)
        sheet.append(["school", "field", "rate"])
        for size in range(20 if name == "Alder" else 1):
            sheet.append([name, f"Field {size}", 0.5])
    book.save(tmp_path / "rates.xlsx")
    for name in ("Alder", "Birch", "Alder"):
        crawl(home, "admission_table", tmp_path / "rates.xlsx", "-a", f"sheet={name}")
    assert sorted(row["school"] for row in stored(home, "admission_rates")) == ["Alder"] * 20 + ["Birch"]


def test_a_record_stays_while_another_file_gives_it(any_home, tmp_path):
    files = [write(tmp_path / "in" / name, "employer,rating\nQuillon,4.1") for name in ("a.csv", "b.csv")]
    crawl(any_home, "rating_table", files[0].parent)
    for file, left in zip(files, (["Quillon", "Tansy"], ["Tansy"]), strict=True):
        crawl(any_home, "rating_table", write(file, "employer,rating\nTansy,3"))
        assert sorted(row["employer"] for row in stored(any_home, "ratings")) == left


@pytest.mark.parametrize("names", [("in/a.csv", "in/b.csv"), ("one/results.csv", "two/results.csv")])
def test_two_tables_that_number_people_from_one_are_kept_apart(home, tmp_path, names):
    for name, school in zip(names, ("Birch", "Cedar"), strict=True):
        rows = f"1,Alder,Accepted,,\n1,{school},Rejected,,\n2,Alder,Accepted,,"
        crawl(home, "applicant_table", write(tmp_path / name, PEOPLE + rows))
    reports = stored(home, "applications")
    assert (len(reports), len({row["applicant"] for row in reports})) == (6, 4)


@pytest.mark.parametrize("schools", [5, 100])
def test_large_tables_that_are_alike_by_chance_are_kept_apart_and_stay_so(any_home, tmp_path, schools):
    random = Random(0)
    for adviser in ("ann", "bob"):
        rows = (f"\nSchool {random.randrange(schools)},{random.choice(['Accepted', 'Rejected'])}" for _ in range(300))
        file = write(tmp_path / adviser / "results.csv", "school,decision" + "".join(rows))
        told = crawl(any_home, "applicant_table", file).told
    assert "are kept as different people" in told
    assert crawl(any_home, "applicant_table", file).told.endswith("stored 0, unchanged 300, dropped 0.\n")
    assert len(stored(any_home, "applications")) == 600


@pytest.mark.parametrize("order", [1, -1])
def test_a_table_and_its_parts_are_stored_once(home, tmp_path, order):
    parts = {"2023.csv": range(60_000, 60_150), "2024.csv": range(60_150, 60_300), "all.csv": range(60_000, 61_000)}
    for name, pays in list(parts.items())[::order]:
        told = crawl(home, "salary_table", write(tmp_path / name, salaries(*pays))).told
    assert "repeat another table" in told
    assert len(stored(home, "salaries")) == 1000


def test_small_equal_tables_under_other_names_are_different_people(home, tmp_path):
    for name in ("a.csv", "b.csv"):
        write(tmp_path / "in" / name, "school,decision\nAlder,Accepted")
    crawl(home, "applicant_table", tmp_path / "in")
    assert len(stored(home, "applications")) == 2


@pytest.mark.parametrize(("name", "people"), [("moved/results.csv", 3), ("results (1).tsv", 3), ("renamed.csv", 150)])
def test_a_copy_of_a_table_adds_nothing(any_home, tmp_path, name, people):
    text = PEOPLE + "".join(f"{person},School {person},Accepted,,\n" for person in range(people))
    crawl(any_home, "applicant_table", write(tmp_path / "results.csv", text))
    told = crawl(any_home, "applicant_table", write(tmp_path / name, text.replace(",", "\t"))).told
    assert f"stored 0, unchanged {people}" in told


def test_one_table_among_many_cannot_collapse_unnoticed(home, tmp_path):
    small = write(tmp_path / "in/small.csv", salaries(*range(90_000, 90_020)))
    write(tmp_path / "in/large.csv", salaries(*range(80_000, 80_200)))
    crawl(home, "salary_table", small.parent)
    write(small, salaries(90_000))
    assert crawl(home, "salary_table", small.parent, check=False).fails_with("small.csv gave 1 salaries, against 20")
    assert len(stored(home, "salaries")) == 220
    crawl(home, "salary_table", small.parent, "-a", "alarms=off")
    assert len(stored(home, "salaries")) == 201


def test_one_table_among_many_cannot_lose_a_field_unnoticed(home, tmp_path):
    for name in "ab":
        file = write(tmp_path / f"in/{name}.csv", "school,decision,gpa" + f"\n{name},Accepted,3.5" * 40)
    crawl(home, "applicant_table", file.parent)
    write(file, file.read_text().replace("3.5", ""))
    for source in (file, file.parent):
        assert crawl(home, "applicant_table", source, check=False).fails_with("`gpa` is filled in 0%")


def test_a_zip_cannot_collapse_unnoticed_under_other_names(home, tmp_path):
    for name, size in (("a.csv", 40), ("b.csv", 5)):
        (tmp_path / "pay.zip").write_bytes(zipped({name: salaries(*range(60_000, 60_000 + size)).encode()}))
        ended = crawl(home, "salary_table", tmp_path / "pay.zip", check=False)
    assert ended.fails_with("gave 5 salaries, against 40")


def test_a_table_that_fails_or_is_cut_short_by_a_limit_replaces_nothing(home, tmp_path):
    crawl(home, "salary_table", file := write(tmp_path / "in/a.csv", salaries(90_000)))
    before = stored(home, "salaries"), stored(home, "files")
    write(file, salaries(*range(50_000, 90_000)))
    assert crawl(home, "salary_table", file, "-s", "CLOSESPIDER_ITEMCOUNT=2", check=False).fails_with(
        "nothing was stored"
    )
    write(file.with_name("b.csv"), "no,table\n1,2")
    assert crawl(home, "salary_table", file.parent, check=False).fails_with("b.csv")
    assert (stored(home, "salaries"), stored(home, "files")) == before


SCHOOLS = "UNITID,UGDS,APPLFEEG\n"
RELEASES = {
    "scorecard": ("Most-Recent-Cohorts-Institution_12012025.csv", "Most-Recent-Cohorts-Institution_06102026.csv"),
    "ipeds": ("ic2023.csv", "ic2023_RV.csv"),
}


@pytest.mark.parametrize("order", [(0, 1), (1, 0), ("both",)])
@pytest.mark.parametrize("spider", RELEASES)
def test_the_later_release_wins_in_any_order(home, tmp_path, spider, order):
    texts = f"{SCHOOLS}900001,60,60\n900002,60,60", f"{SCHOOLS}900001,70,70"
    sources = dict(enumerate(map(write, (tmp_path / "in" / name for name in RELEASES[spider]), texts)))
    for each in order:
        crawl(home, spider, sources.get(each, tmp_path / "in"))
    [row] = stored(home, "school_statistics")
    assert row["measures"].endswith(":70}")


def test_a_part_of_a_later_release_does_not_replace_a_whole_one(home, tmp_path):
    for name, size in zip(RELEASES["scorecard"], (40, 4), strict=True):
        file = write(tmp_path / name, SCHOOLS + "".join(f"{900_000 + n},{size},\n" for n in range(size)))
        ended = crawl(home, "scorecard", file, check=False)
    assert ended.fails_with("Rows collapsed")
    assert [row["measures"] for row in stored(home, "school_statistics")] == ['{"UGDS":40}'] * 40


def test_after_any_edits_the_store_is_what_the_files_now_say(home, tmp_path):
    random, folder = Random(0), tmp_path / "in"
    for _ in range(8):
        rows = "".join(f"\nFirm {random.randrange(4)},{random.randint(3, 4)}" for _ in range(random.randint(1, 6)))
        file = write(folder / f"{random.randrange(3)}.csv", f"employer,rating{rows}")
        crawl(home, "rating_table", random.choice([file, folder]))
        said = {line for each in folder.iterdir() for line in each.read_text().splitlines()[1:]}
        assert {f"{row['employer']},{row['rating']:.0f}" for row in stored(home, "ratings")} == said
