import pytest
from sqlalchemy import event

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.store.database import StoreError, open_store
from gradcrawl.store.status import store_status
from gradcrawl.store.writer import CrawlWriter
from tests.support import prepared, record, stored

REPORT = {"id": 1, "school": "Larkhollow University", "decision": "Accepted"}
FILING = {"id": "I-1", "employer": "Hexwell", "title": "Analyst", "annual_salary": 90_000}


def test_a_second_crawl_changes_nothing(any_home):
    reports = [REPORT, REPORT | {"id": 2}, {"id": 3, "decision": "Accepted"}]
    first, second = (record(any_home, "applications", reports) for _ in range(2))
    assert (first.read, first.stored, first.unchanged, first.dropped.total()) == (3, 2, 0, 1)
    assert (second.read, second.stored, second.unchanged) == (3, 0, 2)
    assert {row["crawl_id"] for row in stored(any_home, "applications")} == {1}


def test_a_poorer_copy_of_a_report_wipes_nothing(any_home):
    record(any_home, "applications", [REPORT | {"gpa": "3.7"}])
    assert record(any_home, "applications", [REPORT | {"gpa": None, "gre_quant": "165"}]).stored == 1
    [row] = stored(any_home, "applications")
    assert (row["gpa"], row["gre_quant"]) == (3.7, 165)


@pytest.mark.parametrize("order", [1, -1])
def test_a_copy_that_may_be_trained_on_wins_in_either_order(any_home, order):
    for copy in [REPORT | {"gpa": 3.1}, REPORT | {"gpa": 3.9, "no_training": True}][::order]:
        record(any_home, "applications", [copy])
    [row] = stored(any_home, "applications")
    assert (row["gpa"], row["no_training"]) == (3.1, False)


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_filing_wins_in_either_order(any_home, order):
    versions = [{"status": "Certified", "as_of": "2014-03-01"}, {"status": "Withdrawn", "as_of": "2015-03-01"}]
    for version in versions[::order]:
        record(any_home, "salaries", [FILING | version])
    assert [row["status"] for row in stored(any_home, "salaries")] == ["withdrawn"]


@pytest.mark.parametrize(("all_or_nothing", "kept"), [(True, 0), (False, 1)])
def test_a_failed_crawl_of_files_keeps_nothing_and_a_live_one_keeps_its_pages(any_home, all_or_nothing, kept):
    writer = CrawlWriter(any_home, "test", "", all_or_nothing=all_or_nothing)
    writer.write(prepared(writer, "applications", [REPORT]))
    writer.set_checkpoint("page", 1)
    writer.abandon("The site refused.")
    assert writer.checkpoint("page") == (kept or None)
    writer.close()
    status = store_status(any_home)
    assert status["tables"]["applications"] == status["sources"]["test"]["stored"] == kept
    assert status["sources"]["test"]["error"] == "The site refused."


def test_a_crawl_that_fails_at_once_creates_no_store(home):
    CrawlWriter(home, "test", "", all_or_nothing=False).abandon("The site is down.")
    assert not home.path.exists()


@pytest.mark.parametrize("problem", ["is missing", "is not the key"])
def test_a_lost_or_changed_key_is_refused_before_any_write(any_home, problem):
    record(any_home, "applications", [REPORT])
    assert any_home.key_file.stat().st_mode & 0o777 == 0o600
    any_home.key_file.unlink()
    if problem == "is not the key":
        any_home.key_file.write_text("0" * 64)
    with pytest.raises(UserError, match=problem):
        record(any_home, "applications", [REPORT])
    assert len(stored(any_home, "applications")) == len(stored(any_home, "crawls")) == 1
    assert any_home.key_file.exists() == (problem == "is not the key")


def test_a_full_disk_is_named_and_loses_nothing(home):
    record(home, "applications", [REPORT])
    writer = CrawlWriter(home, "test", "", all_or_nothing=True)
    event.listen(writer.engine, "checkout", lambda connection, *_: connection.execute("PRAGMA max_page_count = 1"))
    with pytest.raises(StoreError, match=r"disk is full\. Check that the disk has free space"):
        writer.write(prepared(writer, "applications", [REPORT | {"id": n} for n in range(2, 2000)]))
    writer.close()
    assert len(stored(home, "applications")) == 1


def test_a_damaged_store_gets_a_message(home):
    home.path.mkdir()
    home.sqlite_file.write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match=r"not a database\.$"):
        open_store(home)


@pytest.mark.parametrize(
    "url", ["postgresql://me:hunter2@127.0.0.1:port/x", "hunter2", "nothing://me:hunter2@127.0.0.1"]
)
def test_a_bad_url_is_refused_without_its_password(home, url):
    with pytest.raises(UserError, match="GRADCRAWL_DATABASE_URL") as refusal:
        open_store(Home(home.path, url))
    assert "hunter2" not in str(refusal.value)
