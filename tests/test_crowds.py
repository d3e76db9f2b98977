"""Crawls, a build and the server can run at once."""

import json
import subprocess
import sys
import time
from random import Random
from urllib.request import urlopen

import pytest

from tests.support import ROOT, copy_of, gradrank


def start(home, *arguments):
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.Popen(command, env=home.environment(), cwd=ROOT, stderr=subprocess.PIPE, text=True)


def finish(process):
    messages = process.communicate(timeout=600)[1]
    assert process.returncode == 0, messages


@pytest.fixture
def many_salaries(tmp_path):
    random = Random(0)
    rows = (f"Firm {random.randrange(900)},Analyst,{random.randrange(50_000, 90_000)}\n" for _ in range(60_000))
    (tmp_path / "pay.csv").write_text("employer,title,salary\n" + "".join(rows) + "Firm 1,Analyst,500000\n")
    return "scrapy", "crawl", "salary_table", "-a", f"source={tmp_path / 'pay.csv'}"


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
