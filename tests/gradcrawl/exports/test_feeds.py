import csv
import json
from xml.etree import ElementTree

import pytest

from gradcrawl.store.schema import applications
from tests.gradcrawl.toy_site import table, toy
from tests.support import crawl


@pytest.fixture
def folder(tmp_path):
    (path := tmp_path / "files").mkdir()
    (path / "a.csv").write_text("school,decision\n=Évry(),Accepted\n", encoding="utf-8")
    (path / "b.csv").write_text(table(2))
    return path


def test_each_format_gets_one_row_a_record_with_every_column(folder, tmp_path):
    feeds = {kind: tmp_path / f"out.{kind}" for kind in ("csv", "json", "jsonl", "xml")}
    feeds["csv"].write_text("earlier")
    done = toy("-a", f"source={folder}", *(part for path in feeds.values() for part in ("-O", path)))
    assert done.told == "toy: read 3, stored 3, unchanged 0, dropped 0.\n"
    text = {kind: path.read_text(encoding="utf-8") for kind, path in feeds.items()}

    rows = list(csv.DictReader(text["csv"].splitlines()))
    assert [(row["school"], row["gpa"]) for row in rows] == [("'=Évry()", ""), ("School 0", "3.5"), ("School 1", "3.5")]
    assert set(rows[0]) == {"table", *applications.c.keys()} - {"key", "crawl_id", "file_id"}
    records = json.loads(text["json"])
    assert [(row["school"], row["gpa"]) for row in records] == [("=Évry()", None), ("School 0", 3.5), ("School 1", 3.5)]
    assert list(map(json.loads, text["jsonl"].splitlines())) == records
    assert [item.findtext("gpa") for item in ElementTree.fromstring(text["xml"])] == ["", "3.5", "3.5"]
    assert not list(tmp_path.glob(".*"))


def test_appending_to_a_csv_repeats_no_header(folder, tmp_path):
    for _ in range(2):
        toy("-a", f"source={folder}", "-o", tmp_path / "out.csv")
    assert [line.split(",")[0] for line in (tmp_path / "out.csv").open()] == ["table", *["applications"] * 6]


def test_a_failed_crawl_leaves_the_earlier_feed(folder, tmp_path):
    (feed := tmp_path / "out.csv").write_text("earlier")
    (folder / "c.csv").write_bytes(b"\xff")
    assert toy("-a", f"source={folder}", "-O", feed).fails_with("UnicodeDecodeError")
    assert feed.read_text() == "earlier"


def test_a_feed_that_is_overwritten_gets_the_whole_source_again(site, tmp_path):
    site["/a.csv"] = table(3)
    for _ in range(2):
        toy("-a", f"source={site.url}/a.csv", "-O", tmp_path / "out.jsonl")
    assert len((tmp_path / "out.jsonl").read_text().splitlines()) == 3


def test_a_feed_that_cannot_be_written_fails_the_crawl(folder):
    assert toy("-a", f"source={folder}", "-O", folder / "a.csv" / "out.csv").fails_with("feed could not be written")


def test_a_record_read_twice_is_one_row_with_its_outlier_flag(any_home, tmp_path):
    (files := tmp_path / "salaries").mkdir()
    rows = "".join(f"Quillon,Analyst,{pay}\n" for pay in [*range(90_000, 90_009), 900_000])
    for name in ("a.csv", "copy of a.csv"):
        (files / name).write_text(f"employer,title,salary\n{rows}")
    crawl(any_home, "salary_table", files, "-O", tmp_path / "out.json")
    assert [row["outlier"] for row in json.loads((tmp_path / "out.json").read_text())] == [False] * 9 + [True]
