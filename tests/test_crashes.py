"""Kills and crowds lose nothing."""

import json
import subprocess
import sys
import time
from random import Random
from urllib.request import urlopen

import pytest

from gradcrawl.store.status import stored_rows
from tests.support import ROOT, copy_of, gradrank

KILLS = 20


def start(home, *arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.Popen(command, env=home.environment(), cwd=ROOT, stderr=subprocess.PIPE, text=True)


def finish(process):
    messages = process.communicate(timeout=600)[1]
    assert process.returncode == 0, messages


def killed_at_random(home, duration, *arguments):
    """Yields after each kill. Moments are spread over the whole run, so that the last steps are hit too."""
    random = Random(0)
    for kill in range(KILLS):
        with start(home, *arguments) as process:
            time.sleep(duration * (kill + random.random()) / KILLS)
            process.kill()
        yield


def timed(home, *arguments):
    began = time.monotonic()
    finish(start(home, *arguments))
    return time.monotonic() - began


def salaries(home):
    return sorted(map(repr, stored_rows(home, "salaries")))


@pytest.fixture
def many_salaries(tmp_path):
    random = Random(0)
    rows = (f"Firm {random.randrange(900)},Analyst,{random.randrange(50_000, 90_000)}\n" for _ in range(60_000))
    (tmp_path / "pay.csv").write_text("employer,title,salary\n" + "".join(rows) + "Firm 1,Analyst,500000\n")
    return "scrapy", "crawl", "salary_table", "-a", f"source={tmp_path / 'pay.csv'}"


def test_a_killed_crawl_stores_all_or_nothing(sample_home, tmp_path, many_salaries):
    calm, shaken = (copy_of(sample_home.sample, tmp_path / name) for name in ("calm", "shaken"))
    before, duration = salaries(calm), timed(calm, *many_salaries)
    after = salaries(calm)
    assert len(after) == len(before) + 60_001
    for _ in killed_at_random(shaken, duration, *many_salaries):
        assert salaries(shaken) in (before, after)
    finish(start(shaken, *many_salaries))
    assert salaries(shaken) == after


def test_two_crawls_a_build_and_the_server_share_one_sqlite_store(sample_home, tmp_path, many_salaries):
    home = copy_of(sample_home.sample, tmp_path / "copy")
    reports = "scrapy", "crawl", "gradcafe", "-a", "source=fixtures/gradcafe"
    with start(home, "ranking", "serve", "--port", "0") as server:
        try:
            address = next(line for line in server.stderr if "http://" in line).split()[2]
            jobs = [start(home, *job) for job in (many_salaries, reports, ["ranking.build"])]
            while any(job.poll() is None for job in jobs):
                with urlopen(f"{address}/api/recommend?field=physics") as response:
                    assert len(json.load(response)["schools"]) == 10
                time.sleep(0.05)
        finally:
            server.terminate()
    for job in jobs:
        finish(job)
    status = json.loads(gradrank(home, "status", "--format", "json").stdout)
    assert status["sources"]["salary_table"]["stored"] == 60_001
    assert status["sources"]["gradcafe"]["stored"] > 0
