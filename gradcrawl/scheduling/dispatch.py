"""Hands jobs to nodes, one at a time for each site, and finds out how each ended."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from gradcrawl.monitoring.outcomes import failure, read_outcome
from gradcrawl.scheduling.node import Node, NodeError
from gradcrawl.scheduling.plan import Job

LOST_AFTER_SECONDS = 600  # a node silent for so long is taken to be dead, and its jobs' sites are freed


@dataclass
class Run:
    job: Job
    node: Node
    seen_at: float = field(default_factory=time.monotonic)


class Dispatcher:
    def __init__(
        self, nodes: Sequence[Node], jobs: Sequence[Job], live_hosts: Mapping[str, set[str]], say: Callable[[str], None]
    ) -> None:
        self.nodes, self.jobs, self.live_hosts, self.say = nodes, jobs, live_hosts, say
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
                    self._end(job_id, False, failure(run.job.spider, "Its node stopped answering."))
            elif any(job["id"] == job_id for job in active[run.node]):
                run.seen_at = time.monotonic()
            else:
                try:
                    # scrapyd calls a failed job "finished" too, so the log is what tells them apart.
                    self._end(job_id, *read_outcome(run.job.spider, run.node.log(run.job.spider, job_id)))
                except NodeError:
                    continue

    def _submit(self, job: Job, node: Node) -> None:
        self.waiting.remove(job)
        job_id = uuid4().hex
        self.runs[job_id] = Run(job, node)
        try:
            node.submit(job_id, job.spider, job.arguments)
        except NodeError as error:
            self._end(job_id, False, failure(job.spider, str(error)))
        else:
            self.say(f"{job.spider} started on {node}.")

    def _end(self, job_id: str, succeeded: bool, message: str) -> None:
        run = self.runs.pop(job_id)
        self.say(message if succeeded else f"{message} (job {job_id} on {run.node})")
        if not succeeded:
            self.failed.append(run.job.spider)

    def _hosts(self, job: Job) -> set[str]:
        return job.hosts(self.live_hosts.get(job.spider, ()))

    def _hosts_of_spider(self, spider: str) -> set[str]:
        jobs = [Job(spider=spider, when="* * * * *"), *(job for job in self.jobs if job.spider == spider)]
        return {host for job in jobs for host in self._hosts(job)}
