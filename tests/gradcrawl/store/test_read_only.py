"""`status` and `export` on a home that cannot be written."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.gradcrawl.store.test_versions import restore
from tests.support import FIXTURES, ROOT, record

# Permissions bind root only once it gives up its right to override them.
BOUND = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
SALARY = {"employer": "Hexwell", "title": "Analyst", "annual_salary": "80000"}


@pytest.fixture
def read_only(home):
    """Runs `gradrank` with no right to write in the home, and checks that it has not."""

    def contents():
        return {path: path.read_bytes() for path in home.path.iterdir() if not path.name.endswith("-shm")}

    def run(*arguments):
        for path in (*home.path.iterdir(), home.path):
            path.chmod(path.stat().st_mode & ~0o222)
        assert subprocess.run([*BOUND, "touch", home.path / "probe"], capture_output=True).returncode
        before = contents()
        command = [*BOUND, sys.executable, "-m", "ranking", *arguments]
        result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
        assert contents() == before
        return result

    yield run
    home.path.chmod(0o700)


def test_status_and_export_work_and_a_crawl_says_why_not(home, read_only):
    record(home, "salaries", [SALARY])
    assert json.loads(read_only("status", "--format", "json").stdout)["tables"]["salaries"] == 1
    assert "Hexwell,Analyst" in read_only("export", "salaries").stdout
    crawl = read_only("crawl", "rating_table", "-a", "source=fixtures/rating_table")
    assert crawl.returncode == 1 and "readonly" in crawl.stderr and len(crawl.stderr.splitlines()) == 1


def test_what_is_still_in_the_log_is_read_too(home, read_only):
    record(home, "salaries", [SALARY])
    with closing(sqlite3.connect(home.sqlite_file)) as connection:
        with connection:
            connection.execute("UPDATE salaries SET employer = 'Quillon'")
        assert "Quillon,Analyst" in read_only("export", "salaries").stdout


def test_a_released_store_is_read_without_being_migrated(home, read_only):
    home.path.mkdir()
    restore(FIXTURES / "stores/0001.sql", home.sqlite_file)
    with closing(sqlite3.connect(home.sqlite_file)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        [(applications,)] = connection.execute("SELECT count(*) FROM applications")
    assert json.loads(read_only("status", "--format", "json").stdout)["tables"]["applications"] == applications
    assert len(read_only("export", "applications").stdout.splitlines()) == 1 + applications > 1


def test_a_store_that_cannot_be_read_gets_one_message(home, read_only):
    home.path.mkdir()
    home.sqlite_file.write_bytes(b"damaged" * 100)
    assert read_only("status").stderr == "Error: The store cannot be used: file is not a database.\n"
