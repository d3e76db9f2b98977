import os
import re
import signal
import threading

import pytest

from tests.gradcrawl.toy_site import LIST, Listing, start_toy, table, toy
from tests.support import stored


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "a.csv").write_text(table(3))
    return path


def test_the_summary_counts_each_record_and_says_why_some_were_dropped(file):
    file.write_text(table(3) + ",Accepted,3\n")
    assert toy("-a", f"source={file}").told == "toy: read 4, stored 3, unchanged 0, dropped 1 (no valid school: 1).\n"


def test_scrapys_stats_have_the_same_counts(file):
    file.write_text(table(3) + ",Accepted,3\n")
    stats = re.findall(r"'records/(.*)': (\d+)", toy("-a", f"source={file}", "-L", "INFO").told)
    assert dict(stats) == {"read": "4", "stored": "3", "unchanged": "0", "dropped/no valid school": "1"}


def test_a_long_crawl_shows_progress(file):
    assert "toy: 3 records so far\n" in toy("-a", f"source={file}", "-s", "PROGRESS_INTERVAL=0").told


@pytest.mark.parametrize(
    ("spider", "argument", "message"),
    [
        ("toy", "source=missing.csv", "missing.csv does not exist"),
        ("toy", "source=", "is empty"),
        ("toy", "full=perhaps", "takes yes or no"),
        ("toy", "most=0", "takes a whole number from 1 up"),
        ("toy", "sorce=a.csv", "takes no `-a sorce=`"),
        ("tyo", "source=a.csv", "no spider named"),
    ],
)
def test_a_crawl_that_cannot_start_creates_nothing(home, site, spider, argument, message):
    assert toy("-a", argument, spider=spider).fails_with(message)
    assert not home.path.exists()
    assert not site.visits


@pytest.mark.parametrize(
    ("text", "message"),
    [(table(0), "gave no records"), ("school,decision\n,Accepted\n", "Every record was dropped (no valid school: 1)")],
)
def test_an_empty_crawl_fails(file, text, message):
    file.write_text(text)
    assert toy("-a", f"source={file}").fails_with(message)


def test_an_error_in_a_later_file_undoes_the_crawl_and_is_recorded(home, file):
    file.with_name("b.csv").write_bytes(b"\xff zqname")
    assert toy("-a", f"source={file.parent}").fails_with("unexpected UnicodeDecodeError (toy_spiders.py, line")
    assert stored(home, "applications") == []
    assert "UnicodeDecodeError" in stored(home, "crawls")[0]["error"]


@pytest.mark.parametrize("live", [False, True])
def test_an_error_in_a_pipeline_fails_the_crawl(file, site, live):
    site["/a.csv"] = file
    stages = 'ITEM_PIPELINES={"tests.gradcrawl.toy_spiders.Broken": 1, "pipelines.store.Store": 2}'
    crawl = toy("-a", f"source={site.url}/a.csv" if live else f"source={file}", "-s", stages)
    assert crawl.fails_with("unexpected ValueError")
    assert "School" not in crawl.told


def test_a_database_out_of_reach_gives_one_message_with_no_password(file, monkeypatch, tmp_path):
    monkeypatch.setenv("GRADCRAWL_DATABASE_URL", f"postgresql://me:zqname@/db?host={tmp_path}")
    assert toy("-a", f"source={file}").fails_with("The store cannot be used")
    assert "zqname" not in toy("-a", f"source={file}", "-L", "DEBUG").told


def test_an_interrupted_live_crawl_fails_and_keeps_its_pages(home, site):
    site[LIST] = listing = Listing(10)
    reached, ended = threading.Event(), threading.Event()
    site[f"{LIST}?page=3"] = lambda _: reached.set() or (ended.wait(60) and listing.page(3))
    crawling = start_toy()
    assert reached.wait(60)
    os.kill(crawling.process.pid, signal.SIGINT)
    crawl = crawling.wait()
    ended.set()
    assert crawl.fails_with("interrupted")
    assert len(stored(home, "applications")) == 4


def test_scrapys_own_limits_end_a_crawl_well(home, site):
    site[LIST] = Listing(100)
    assert toy("-s", "CLOSESPIDER_ITEMCOUNT=2").code == 0
    assert 4 <= len(stored(home, "applications")) < 100
