"""Hands jobs to nodes, one at a time for each site, and finds out how each ended."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.monitoring.outcomes import failure, summary
from gradcrawl.scheduling.node import Node, NodeError
from gradcrawl.scheduling.plan import Job
from gradcrawl.store.status import job_outcome

LOST_AFTER_SECONDS = 600  # a node silent for so long is taken to be dead, and its jobs' sites are freed
NO_OUTCOME = "It left no outcome in the store: it was killed, or its node cannot use this store. See its log."


@dataclass
class Run:
    job: Job
    node: Node
    seen_at: float = field(default_factory=time.monotonic)


class Dispatcher:
    def __init__(
        self,
        home: Home,
        nodes: Sequence[Node],
        jobs: Sequence[Job],
        live_hosts: Mapping[str, set[str]],
        say: Callable[[str], None],
    ) -> None:
        self.home, self.nodes, self.jobs, self.live_hosts, self.say = home, nodes, jobs, live_hosts, say
        self.waiting: list[Job] = []
        self.runs: dict[str, Run] = {}
        self.failed: list[str] = []  # spiders
        self.down: dict[Node, str] = {}

    @property
    def idle(self) -> bool:
        return not (self.waiting or self.runs)

    @property
    def all_down(self) -> bool:
        return len(self.down) == len(self.nodes)

    def add(self, job: Job) -> None:
        if job not in self.waiting and all(run.job != job for run in self.runs.values()):
            self.waiting.append(job)

    def step(self) -> None:
        active = {node: jobs for node in self.nodes if (jobs := self._active_jobs(node)) is not None}
        self._collect(active)
        taken = {host for run in self.runs.values() for host in self._hosts(run.job)}
        for other in (job for jobs in active.values() for job in jobs if job["id"] not in self.runs):
            taken |= self._hosts_of_spider(other["spider"])  # started by hand, or before a restart
        load = {node: len(jobs) for node, jobs in active.items()}
        for job in list(self.waiting):
            if load and taken.isdisjoint(self._hosts(job)):
                node = min(load, key=load.__getitem__)
                self._submit(job, node)
                load[node] += 1
                taken |= self._hosts(job)

    def _active_jobs(self, node: Node) -> list[dict[str, Any]] | None:
        try:
            jobs = node.jobs()
        except NodeError as error:
            if self.down.get(node) != str(error):
                self.say(str(error))
            self.down[node] = str(error)
            return None
        if self.down.pop(node, None):
            self.say(f"scrapyd at {node} is back.")
        return jobs["pending"] + jobs["running"]

    def _collect(self, active: Mapping[Node, list[dict[str, Any]]]) -> None:
        for job_id, run in list(self.runs.items()):
            if run.node not in active:
                if time.monotonic() - run.seen_at > LOST_AFTER_SECONDS:
                    self._fail(job_id, "Its node stopped answering.")
            elif any(job["id"] == job_id for job in active[run.node]):
                run.seen_at = time.monotonic()
            else:
                self._report(job_id)

    def _report(self, job_id: str) -> None:
        """scrapyd calls a failed job "finished" too, so the store is what tells them apart."""
        try:
            outcome = job_outcome(self.home, job_id)
        except UserError as error:
            self._fail(job_id, str(error))
            return
        if outcome and not outcome.error:
            self.say(summary(self.runs.pop(job_id).job.spider, outcome.counts, outcome.unchanged_files))
        else:
            self._fail(job_id, (outcome and outcome.error) or NO_OUTCOME)

    def _submit(self, job: Job, node: Node) -> None:
        self.waiting.remove(job)
        job_id = uuid4().hex
        self.runs[job_id] = Run(job, node)
        try:
            node.submit(job_id, job.spider, job.arguments)
        except NodeError as error:
            self._fail(job_id, str(error))
        else:
            self.say(f"{job.spider} started on {node}.")

    def _fail(self, job_id: str, cause: str) -> None:
        run = self.runs.pop(job_id)
        self.say(f"{failure(run.job.spider, cause)} (job {job_id} on {run.node})")
        self.failed.append(run.job.spider)

    def _hosts(self, job: Job) -> set[str]:
        return job.hosts(self.live_hosts.get(job.spider, ()))

    def _hosts_of_spider(self, spider: str) -> set[str]:
        jobs = [Job(spider=spider, when="* * * * *"), *(job for job in self.jobs if job.spider == spider)]
        return {host for job in jobs for host in self._hosts(job)}
