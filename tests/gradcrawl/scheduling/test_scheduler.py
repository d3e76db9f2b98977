import subprocess
import threading
from datetime import datetime
from types import SimpleNamespace

import pytest

pytest.importorskip("apscheduler", reason="the schedule extra is not installed")

from gradcrawl.errors import UserError
from gradcrawl.scheduling import dispatch
from gradcrawl.scheduling.dispatch import Dispatcher
from gradcrawl.scheduling.node import NodeError
from gradcrawl.scheduling.plan import Job, load_plan
from gradcrawl.scheduling.processes import list_sources
from gradcrawl.scheduling.scheduler import Scheduler
from gradcrawl.store.database import open_store
from gradcrawl.store.schema import crawls
from tests.gradcrawl.toy_site import LIST, Listing, start_toy, table, toy
from tests.support import stored

LIVE_HOSTS = {"perm": {"dol.gov"}, "lca": {"dol.gov"}, "ipeds": {"nces.ed.gov"}}
PERM, LCA, IPEDS = (Job(spider=name, when="0 0 1 1 *") for name in LIVE_HOSTS)
TOY = Job(spider="toy", when="0 0 1 1 *")


class FakeNode:
    def __init__(self):
        self.running, self.up = {}, True

    def jobs(self):
        if not self.up:
            raise NodeError("down")
        return {"pending": [], "running": [{"id": job_id, "spider": name} for name, job_id in self.running.items()]}

    def submit(self, job_id, spider, _arguments):
        self.running[spider] = job_id


def dispatching(home, nodes, *jobs):
    told = []
    dispatcher = Dispatcher(home, nodes, jobs, LIVE_HOSTS, told.append)
    for job in jobs:
        dispatcher.add(job)
    dispatcher.step()
    return dispatcher, told


def test_a_job_started_by_hand_holds_its_site(home):
    first, second = FakeNode(), FakeNode()
    first.running["perm"] = "by hand"
    dispatcher, _ = dispatching(home, [first, second], LCA, IPEDS)
    assert (list(first.running), list(second.running)) == (["perm"], ["ipeds"])
    del first.running["perm"]
    dispatcher.step()
    assert list(first.running) == ["lca"]


@pytest.fixture
def job(any_home):
    """A toy job that a node has started: the arguments that scrapyd gives its crawl, and a way to end it."""
    dispatcher, told = dispatching(any_home, [node := FakeNode()], TOY)

    def end():
        del node.running["toy"]
        dispatcher.step()
        assert dispatcher.idle
        return told[-1], dispatcher.failed

    return SimpleNamespace(arguments=["-a", f"_job={node.running['toy']}"], end=end)


def test_a_job_is_told_apart_from_crawls_of_its_spider_before_and_after(job, site):
    site["/a.csv"] = table(3)
    toy("-a", f"source={site.url}/a.csv")
    toy("-a", f"source={site.url}/a.csv", *job.arguments)
    toy("-a", f"source={site.url}/gone.csv", "-a", "_job=by-hand")
    assert job.end() == ("toy: read 0, stored 0, unchanged 0, dropped 0. Skipped 1 unchanged file.", [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-a", "sorce=a.csv"], "It takes no `-a sorce=`"),
        (["-a", "source=https://toy.example/gone.csv"], "Found nothing at"),
        (["-O", f"{__file__}/out.csv"], "The records are stored, but the feed"),
    ],
    ids=["before the crawl", "in it", "after it"],
)
def test_a_failed_job_is_one_crawl_in_the_store_with_its_cause(any_home, job, site, arguments, cause):
    site[LIST] = Listing(2)
    toy(*arguments, *job.arguments)
    told, failed = job.end()
    assert told.startswith(f"toy failed. {cause}") and failed == ["toy"]
    assert len(stored(any_home, "crawls")) == 1


def test_a_killed_job_counts_as_failed_though_a_crawl_by_hand_finishes(job, site):
    site[LIST] = listing = Listing(4)
    reached, killed = threading.Event(), threading.Event()
    site[f"{LIST}?page=2"] = lambda _: reached.set() or (killed.wait(60) and listing.page(2))
    crawling = start_toy(*job.arguments)
    assert reached.wait(60)
    crawling.process.kill()
    crawling.wait()
    killed.set()
    assert toy().code == 0
    told, failed = job.end()
    assert "it was killed" in told and failed == ["toy"]


@pytest.mark.parametrize(("store", "cause"), [(None, "left no outcome"), (b"damaged" * 100, "store cannot be used")])
def test_a_job_fails_where_the_store_is_missing_or_damaged(home, store, cause):
    if store:
        home.path.mkdir()
        home.sqlite_file.write_bytes(store)
    dispatcher, told = dispatching(home, [node := FakeNode()], PERM)
    node.running.clear()
    dispatcher.step()
    assert cause in told[-1] and dispatcher.failed == ["perm"]


def test_a_silent_node_holds_its_site_until_it_is_given_up(home, monkeypatch):
    first, second = FakeNode(), FakeNode()
    dispatcher, told = dispatching(home, [first, second], PERM, LCA)
    first.up = False
    dispatcher.step()
    assert not second.running
    monkeypatch.setattr(dispatch, "LOST_AFTER_SECONDS", -1)
    dispatcher.step()
    assert (dispatcher.failed, list(second.running), told.count("down")) == (["perm"], ["lca"], 1)


def test_a_job_runs_when_due_and_only_new_records_bring_a_build(home, monkeypatch):
    builds, node = [], FakeNode()
    monkeypatch.setattr(subprocess, "run", lambda command, **_: builds.append(command) or SimpleNamespace(returncode=0))

    def restarted():
        return Scheduler(home, Dispatcher(home, [node], [IPEDS], LIVE_HOSTS, print), print, rebuilds=True)

    def run(scheduler, records):
        scheduler.tick([IPEDS])
        with open_store(home, create=True).begin() as connection:
            connection.execute(crawls.insert().values(spider="", started_at=datetime.now(), stored=records))
        del node.running["ipeds"]
        scheduler.tick([IPEDS])

    home.path.mkdir()
    run(restarted(), records=5)
    assert [command[1:] for command in builds] == [["-m", "ranking.build"]]
    restarted().tick([IPEDS])
    assert not node.running

    late = restarted()
    late.state["queued_at"] = dict.fromkeys(late.state["queued_at"], "2001-06-01T00:00:00+00:00")
    run(late, records=0)
    assert len(builds) == 1


def test_weekdays_mean_what_they_do_in_cron():
    due = Job(spider="ipeds", when="30 4 * * sun").next_time(datetime(2025, 1, 1).astimezone())
    assert f"{due:%a %d %H:%M}" == "Sun 05 04:30"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[jobs", "is not a TOML file"),
        ('[[jobs]]\nspider = "ipeds"', "job 1 when: Field required"),
        ('[[jobs]]\nspider = "ipeds"\nwhen = "daily"', "give minute, hour"),
        ('[[jobs]]\nspider = "ipeds"\nwhen = "0 25 * * *"', "job 1 when: .*25"),
        ('[[jobs]]\nspider = "ipeds"\nwhen = "0 0 * * 0"', "write weekdays as mon"),
        ('[[jobs]]\nspider = "ipeds"\nwhen = "0 0 31 2 *"', "never comes"),
        ('[[jobs]]\nspider = "ipds"\nwhen = "0 0 * * *"', "'ipds', which is no spider"),
        ('others = "monthly"', "others: give minute, hour"),
        ('node = "x"', "node: there is no such key"),
    ],
)
def test_a_faulty_schedule_file_is_explained(home, tmp_path, text, message):
    (file := tmp_path / "schedule.toml").write_text(text)
    with pytest.raises(UserError, match=message):
        load_plan(home, file).jobs_of([], LIVE_HOSTS)


def test_the_schedule_that_ships_has_every_live_source(home):
    live = {name for name, about in list_sources(home).items() if about.live}
    jobs = [job.spider for job in load_plan(home, None).with_others([*live, "newcomer"]).jobs]
    assert sorted(jobs) == sorted([*live, "newcomer"])
    assert jobs.index("admission_table") < jobs.index("edulix") < jobs.index("gradcafe")


def test_a_schedule_of_ones_own_runs_only_what_it_lists(home, tmp_path):
    (file := tmp_path / "schedule.toml").write_text('[[jobs]]\nspider = "ipeds"\nwhen = "0 0 * * *"')
    assert [job.spider for job in load_plan(home, file).with_others(LIVE_HOSTS).jobs] == ["ipeds"]
