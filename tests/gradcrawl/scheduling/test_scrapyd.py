"""`gradrank deploy` and `gradrank schedule`, against real scrapyd servers."""

import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from gradcrawl.home import Home
from gradcrawl.scheduling.egg import PACKAGES
from ranking.artifacts.folder import latest_build
from tests.loopback import Reply
from tests.stand_ins import every_site
from tests.support import CANARY, ROOT, gradrank, stored

pytest.importorskip("scrapyd", reason="scrapyd is not installed")

TABLE = "school,employer\nNorthfield University,Acme\n"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture
def start_node(tmp_path):
    """Starts scrapyd on a free loopback port, in a folder of its own, and returns its URL."""

    def start(home, name="node"):
        (folder := tmp_path / name).mkdir()
        (folder / "scrapyd.conf").write_text("[scrapyd]\npoll_interval = 0.1\nitems_dir = items\njobs_dir = jobs\n")
        # An installed copy that must lose to the egg.
        (folder / "spiders").mkdir()
        (folder / "spiders/__init__.py").write_text("raise ImportError('not from the egg')")
        environment = home.environment() | {"SCRAPYD_HTTP_PORT": str(port := free_port())}
        command = [sys.executable, "-m", "scrapyd", "--pidfile="]
        with (folder / "scrapyd.log").open("w") as log:
            server = subprocess.Popen(command, cwd=folder, env=environment, stdout=log)
        servers.callback(server.wait)
        servers.callback(server.terminate)
        while "Scrapyd 1" not in (folder / "scrapyd.log").read_text():
            assert server.poll() is None
            time.sleep(0.1)
        return f"http://127.0.0.1:{port}"

    with ExitStack() as servers:
        yield start


def write_plan(home, nodes, *jobs):
    home.path.mkdir(exist_ok=True)
    tables = [f'[[jobs]]\nspider = "{spider}"\nwhen = "0 3 * * *"\n{more}\n' for spider, more in jobs]
    (home.path / "schedule.toml").write_text(f"nodes = {nodes}\n" + "".join(tables))


def test_deploy_schedule_and_rebuild(home, site, start_node, tmp_path, proxy):
    every_site.serve(site)
    write_plan(home, [start_node(home)], ("edulix", ""), ("ipeds", ""))
    assert re.search(r"Deployed \d\d spiders", gradrank(home, "deploy").stderr)
    told = gradrank(home, "schedule", "--once").stderr

    assert f"edulix: read {len(stored(home, 'applications'))}, stored" in told
    assert {row["source"] for row in stored(home, "applications")} == {"edulix"}
    assert latest_build(home)
    assert proxy.visits == []
    assert list((tmp_path / "node/items").rglob("*.jl"))
    written = [path for path in (tmp_path / "node").rglob("*") if path.is_file() and path.suffix != ".egg"]
    assert [path for path in written if CANARY.search(path.read_bytes())] == []


def test_two_nodes_share_postgresql_and_take_turns_on_a_site(home, site, start_node, postgres_url):
    home = Home(home.path, postgres_url)
    site["https://one.example/a.csv"] = TABLE
    site["https://two.example/b.csv"] = "employer,rating\nAcme,4.5\n"
    site["https://one.example/c.csv"] = Reply(status=403)
    nodes = [start_node(home, name) for name in ("first", "second")]
    jobs = {"placement_table": "one.example/a", "salary_table": "one.example/c", "rating_table": "two.example/b"}
    write_plan(home, nodes, *((name, f'arguments.source = "https://{file}.csv"') for name, file in jobs.items()))
    gradrank(home, "deploy")
    result = gradrank(home, "schedule", "--once", "--no-build", check=False)

    assert result.returncode == 1
    assert "salary_table failed. The site refused" in result.stderr
    assert result.stderr.endswith("1 of 3 jobs failed: salary_table.\n")
    assert set(re.findall(r"started on (\S+)\.", result.stderr)) == {url.removeprefix("http://") for url in nodes}
    crawls = {row["spider"]: row for row in stored(home, "crawls")}
    assert crawls["placement_table"]["finished_at"] < crawls["salary_table"]["started_at"]
    assert (len(stored(home, "placements")), len(stored(home, "ratings"))) == (1, 1)


@pytest.mark.parametrize("command", [["deploy"], ["schedule", "--once"]])
def test_a_server_that_is_not_scrapyd_is_named_without_its_password(home, site, command):
    result = gradrank(home, *command, "--node", site.url.replace("//", "//me:zqname@"), check=False)
    assert result.returncode == 1
    assert f"{site.url.removeprefix('http://')} does not answer as scrapyd does" in result.stderr
    assert "zqname" not in result.stderr


def test_scrapyds_own_client_deploys_a_checkout(home, start_node, tmp_path):
    node, checkout = start_node(home), tmp_path / "checkout"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, checkout / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, checkout)
    (checkout / "scrapy.cfg").write_text((ROOT / "scrapy.cfg").read_text().replace("http://127.0.0.1:6800", node))
    shutil.rmtree(tmp_path / "node/spiders")  # only the egg of `gradrank deploy` wins over an installed copy
    deploy = [sys.executable, "-m", "scrapyd_client.deploy"]
    assert '"status": "ok"' in subprocess.run(deploy, cwd=checkout, capture_output=True, text=True).stdout
