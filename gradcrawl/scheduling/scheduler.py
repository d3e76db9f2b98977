"""Starts each job when it is due, and rebuilds once new records are in."""

import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from hashlib import blake2b
from typing import Any

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.scheduling.dispatch import Dispatcher
from gradcrawl.scheduling.plan import Job
from gradcrawl.store.status import records_stored

POLL_SECONDS = 1


class Scheduler:
    """Its state file lets a restart catch up on the runs and the rebuild that it missed."""

    def __init__(self, home: Home, dispatcher: Dispatcher, say: Callable[[str], None], *, rebuilds: bool) -> None:
        self.home, self.dispatcher, self.say, self.rebuilds = home, dispatcher, say, rebuilds
        self.state_file = home.path / "schedule-state.json"
        self.state: dict[str, Any] = {"queued_at": {}, "records_built": 0}
        with suppress(FileNotFoundError, ValueError):
            self.state |= json.loads(self.state_file.read_text())

    def next_time(self, job: Job) -> datetime | None:
        """None for a job that has never run."""
        last = self.state["queued_at"].get(_identity(job))
        return job.next_time(datetime.fromisoformat(last)) if last else None

    def run_once(self, jobs: Sequence[Job]) -> None:
        for job in jobs:
            self.dispatcher.add(job)
        self.dispatcher.step()
        while not self.dispatcher.idle:
            if self.dispatcher.all_down and not self.dispatcher.runs:
                raise UserError("No node can take jobs.")
            time.sleep(POLL_SECONDS)
            self.dispatcher.step()
        self._note_runs(jobs)
        built = self._rebuild()
        if failed := self.dispatcher.failed:
            raise UserError(f"{len(failed)} of {len(jobs)} jobs failed: {', '.join(failed)}.")
        if not built:
            raise UserError("The crawls succeeded, but the build failed.")

    def run_forever(self, jobs: Sequence[Job]) -> None:
        self.tick(jobs)
        self._rebuild_when_idle()
        while True:
            time.sleep(POLL_SECONDS * (15 if self.dispatcher.idle else 5))
            self.tick(jobs)

    def tick(self, jobs: Sequence[Job]) -> None:
        now = datetime.now().astimezone()
        for job in jobs:
            if (self.next_time(job) or now) <= now:
                self.dispatcher.add(job)
        if self.dispatcher.idle:
            return
        waiting = list(self.dispatcher.waiting)
        self.dispatcher.step()
        self._note_runs([job for job in waiting if job not in self.dispatcher.waiting])
        self._rebuild_when_idle()

    def _rebuild_when_idle(self) -> None:
        try:
            if self.dispatcher.idle:
                self._rebuild()
        except UserError as error:  # a database that is down for a while must not end the schedule
            self.say(str(error))

    def _rebuild(self) -> bool:
        """False if a build was needed and failed."""
        if not self.rebuilds:
            return True
        records = sum(records_stored(self.home).values())
        if records == self.state["records_built"]:
            self.say("This store has no new records, so the build stays as it is.")
            return True
        self.say("Rebuilding.")
        build = subprocess.run([sys.executable, "-m", "ranking.build"], env=self.home.environment(), check=False)
        if build.returncode:
            self.say("The build failed, so the last one stays in use.")
            return False
        self.state["records_built"] = records
        self._save()
        return True

    def _note_runs(self, jobs: Sequence[Job]) -> None:
        if jobs:
            self.state["queued_at"] |= dict.fromkeys(map(_identity, jobs), datetime.now().astimezone().isoformat())
            self._save()

    def _save(self) -> None:
        draft = self.state_file.with_suffix(".part")
        draft.write_text(json.dumps(self.state))
        draft.replace(self.state_file)


def _identity(job: Job) -> str:
    return f"{job.spider} {blake2b(repr(sorted(job.arguments.items())).encode(), digest_size=6).hexdigest()}"
