import subprocess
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

LIVE_HOSTS = {"perm": {"dol.gov"}, "lca": {"dol.gov"}, "ipeds": {"nces.ed.gov"}}
PERM, LCA, IPEDS = (Job(spider=name, when="0 0 1 1 *") for name in LIVE_HOSTS)


class FakeNode:
    def __init__(self):
        self.running, self.logs, self.up = {}, {}, True

    def jobs(self):
        if not self.up:
            raise NodeError("down")
        return {"pending": [], "running": [{"id": job_id, "spider": name} for name, job_id in self.running.items()]}

    def submit(self, job_id, spider, _arguments):
        self.running[spider] = job_id

    def end(self, spider, log):
        self.logs[self.running.pop(spider)] = log

    def log(self, _spider, job_id):
        return self.logs[job_id]


def dispatching(nodes, *jobs):
    told = []
    dispatcher = Dispatcher(nodes, jobs, LIVE_HOSTS, told.append)
    for job in jobs:
        dispatcher.add(job)
    dispatcher.step()
    return dispatcher, told


def test_a_job_started_by_hand_holds_its_site():
    first, second = FakeNode(), FakeNode()
    first.running["perm"] = "by hand"
    dispatcher, _ = dispatching([first, second], LCA, IPEDS)
    assert (list(first.running), list(second.running)) == (["perm"], ["ipeds"])
    first.end("perm", "")
    dispatcher.step()
    assert list(first.running) == ["lca"]


def test_a_killed_job_counts_as_failed():
    dispatcher, told = dispatching([node := FakeNode()], PERM)
    node.end("perm", "perm: 10 records so far\n")
    dispatcher.step()
    assert dispatcher.failed == ["perm"]
    assert "it was killed" in told[-1]


def test_a_silent_node_holds_its_site_until_it_is_given_up(monkeypatch):
    first, second = FakeNode(), FakeNode()
    dispatcher, told = dispatching([first, second], PERM, LCA)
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
        return Scheduler(home, Dispatcher([node], [IPEDS], LIVE_HOSTS, print), print, rebuilds=True)

    def run(scheduler, stored):
        scheduler.tick([IPEDS])
        with open_store(home, create=True).begin() as connection:
            connection.execute(crawls.insert().values(spider="", started_at=datetime.now(), stored=stored))
        node.end("ipeds", "ipeds: read 5")
        scheduler.tick([IPEDS])

    home.path.mkdir()
    run(restarted(), stored=5)
    assert [command[1:] for command in builds] == [["-m", "ranking.build"]]
    restarted().tick([IPEDS])
    assert not node.running

    late = restarted()
    late.state["queued_at"] = dict.fromkeys(late.state["queued_at"], "2001-06-01T00:00:00+00:00")
    run(late, stored=0)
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
        ('node = "x"', "node: there is no such key"),
    ],
)
def test_a_faulty_schedule_file_is_explained(home, tmp_path, text, message):
    (file := tmp_path / "schedule.toml").write_text(text)
    with pytest.raises(UserError, match=message):
        load_plan(home, file).jobs_of([], LIVE_HOSTS)


def test_the_schedule_that_ships_has_every_live_source(home):
    live = {name for name, about in list_sources(home).items() if about.live}
    assert {job.spider for job in load_plan(home, None).jobs} == live
