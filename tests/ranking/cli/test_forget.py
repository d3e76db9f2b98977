import shutil

import pytest
from click.testing import CliRunner

from gradcrawl.store.status import store_status
from ranking.cli import main
from tests.support import FIXTURES, crawl, stored
from tests.tables import zipped

FILINGS = "CASE_NUMBER,DECISION_DATE,EMPLOYER_NAME,JOB_TITLE,WAGE_RATE_OF_PAY_FROM,WAGE_UNIT_OF_PAY\n"


def forget(*arguments, answer=None):
    return CliRunner().invoke(main, ["forget", *map(str, arguments)], input=answer)


def salaries(*pays):
    return "employer,title,salary\n" + "".join(f"Quillon,Analyst,{pay}\n" for pay in pays)


def test_a_spider_is_forgotten_only_after_a_yes(any_home):
    for spider in ("lca", "salary_table"):
        crawl(any_home, spider, FIXTURES / spider)
    before = stored(any_home, "salaries")
    kept = [row for row in before if row["source"] != "lca"]
    for answer in ("n\n", ""):
        refused = forget("lca", answer=answer)
        assert (refused.exit_code, stored(any_home, "salaries")) == (1, before)
    assert f"Remove {len(before) - len(kept)} salaries?" in refused.stderr
    assert forget("lca", answer="y\n").exit_code == 0
    assert stored(any_home, "salaries") == kept != []
    assert list(store_status(any_home)["sources"]) == ["salary_table"]


@pytest.mark.parametrize(
    ("source", "left"),
    [("in/a.csv", [2, 3, 4]), ("./in/../in/b.zip", [1, 4]), ("in/b.zip/c.csv", [1, 2, 4]), ("in/", [4])],
)
def test_a_file_a_zip_a_member_or_a_folder_is_forgotten_though_it_is_gone(
    any_home, tmp_path, monkeypatch, source, left
):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.csv").write_text(salaries(100_000))
    (folder / "b.zip").write_bytes(zipped({"b.csv": salaries(200_000).encode(), "c.csv": salaries(300_000).encode()}))
    (tmp_path / "inner.csv").write_text(salaries(400_000))
    for each in (folder, tmp_path / "inner.csv"):
        crawl(any_home, "salary_table", each)
    shutil.rmtree(folder)
    monkeypatch.chdir(tmp_path)
    assert forget("salary_table", "--source", source, "--yes").exit_code == 0
    assert sorted(row["annual_salary"] / 100_000 for row in stored(any_home, "salaries")) == left


def test_salaries_are_trimmed_again(home, tmp_path):
    for name, pays in {"usual.csv": [*range(90_000, 90_009), 99_000], "typo.csv": [900_000]}.items():
        (tmp_path / name).write_text(salaries(*pays))
        crawl(home, "salary_table", tmp_path / name)
    forget("salary_table", "--source", tmp_path / "typo.csv", "--yes")
    assert [row["annual_salary"] for row in stored(home, "salaries") if row["outlier"]] == [99_000]


@pytest.mark.parametrize("names", [("a.csv", "b.csv"), ("b.csv", "a.csv")])
def test_no_value_of_a_forgotten_file_is_left_under_anothers_key(any_home, tmp_path, names):
    (folder := tmp_path / "in").mkdir()
    good, bad = (folder / name for name in names)
    good.write_text(f"{FILINGS}I-1,2024-01-01,Quillon,Analyst,90000,Year\nI-2,2024-01-01,Tansy,Cook,50000,Year")
    bad.write_text(f"{FILINGS}I-1,2024-06-01,Quillon,Analyst,900000,Year")
    crawl(any_home, "lca", folder)
    assert "1 of those are in another file too" in forget("lca", "--source", bad, "--yes").stderr
    assert [row["employer"] for row in stored(any_home, "salaries")] == ["Tansy"]
    crawl(any_home, "lca", good)
    assert sorted(row["annual_salary"] for row in stored(any_home, "salaries")) == [50_000, 90_000]


def test_what_a_copy_gives_too_stays(home, tmp_path):
    for name in ("pay.csv", "pay (1).csv"):
        (tmp_path / name).write_text(salaries(90_000))
        crawl(home, "salary_table", tmp_path / name)
    assert "1 stay, because" in forget("salary_table", "--source", tmp_path / "pay.csv", "--yes").stderr
    assert len(stored(home, "salaries")) == 1


def test_the_release_before_a_forgotten_one_is_fetched_again(home, site, tmp_path):
    site[url := "https://example.org/Institution_01012026.csv"] = b"UNITID,UGDS\n900001,60"
    (later := tmp_path / "Institution_09012026.csv").write_text("UNITID,UGDS\n900001,70")
    for source in (url, later):
        crawl(home, "scorecard", source)
    forget("scorecard", "--source", later, "--yes")
    crawl(home, "scorecard", url)
    assert [row["measures"] for row in stored(home, "school_statistics")] == ['{"UGDS":60}']


def test_one_saved_page_of_reports_is_forgotten(home, tmp_path):
    first = min(shutil.copytree(FIXTURES / "gradcafe", tmp_path / "in").glob("*.html"))
    crawl(home, "gradcafe", first.parent)
    before = len(stored(home, "applications"))
    forget("gradcafe", "--source", first, "--yes")
    assert 0 < len(stored(home, "applications")) < before


def test_a_forgotten_download_is_fetched_again(home, site):
    site[url := "https://example.org/pay.csv"] = salaries(90_000).encode()
    crawl(home, "salary_table", url)
    assert forget("salary_table", "--source", url, "--yes").exit_code == 0
    assert not stored(home, "salaries")
    assert "stored 1" in crawl(home, "salary_table", url).told


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lcaa"], "nothing from lcaa. It has lca."),
        (["lca", "--source", "elsewhere.csv"], "nothing that lca read from elsewhere.csv"),
        (["lca", "--source", ""], "It is empty"),
    ],
)
def test_a_mistake_removes_nothing(home, arguments, message):
    crawl(home, "lca", FIXTURES / "lca")
    before = stored(home, "salaries")
    result = forget(*arguments, "--yes")
    assert result.exit_code != 0
    assert message in result.stderr
    assert stored(home, "salaries") == before
