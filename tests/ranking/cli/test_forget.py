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


def test_nothing_that_a_forgotten_file_wrote_over_another_is_left(any_home, tmp_path):
    same = "I-2,2024-01-01,Tansy,Cook,50000,Year\n"
    for name, day in {"first": "2024-01-01", "later": "2024-06-01"}.items():
        (tmp_path / f"{name}.csv").write_text(f"{FILINGS}{same}I-1,{day},{name},Analyst,90000,Year")
        crawl(any_home, "lca", tmp_path / f"{name}.csv")
    told = forget("lca", "--source", tmp_path / "later.csv", "--yes").stderr
    assert "1 had replaced those of another file" in told
    assert "1 stay, because another file gives them too" in told
    assert [row["employer"] for row in stored(any_home, "salaries")] == ["Tansy"]
    crawl(any_home, "lca", tmp_path / "first.csv")
    assert sorted(row["employer"] for row in stored(any_home, "salaries")) == ["Tansy", "first"]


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
