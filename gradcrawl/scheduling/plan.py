"""The schedule file: which spiders run when, and on which nodes."""

import re
import tomllib
from collections.abc import Collection
from datetime import datetime, timedelta
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Self

from apscheduler.triggers.cron import CronTrigger
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.hosts import host_of
from gradcrawl.sources.catalogue import copies_of

FILE_NAME = "schedule.toml"


def _cron(when: str) -> str:
    if len(fields := when.split()) != 5:
        raise ValueError('give minute, hour, day, month and weekday, as in "30 2 * * mon"')
    # APScheduler reads these two differently from cron.
    if re.search(r"\d", fields[4]):
        raise ValueError("write weekdays as mon, tue and so on")
    if "*" not in (fields[2], fields[4]):
        raise ValueError("give a day of the month or a weekday, not both")
    if CronTrigger.from_crontab(when).get_next_fire_time(None, datetime.now().astimezone()) is None:
        raise ValueError("that day never comes")
    return when


class Job(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    spider: str
    when: Annotated[str, AfterValidator(_cron)]
    arguments: dict[str, str] = {}

    def next_time(self, after: datetime) -> datetime:
        return CronTrigger.from_crontab(self.when).get_next_fire_time(None, after + timedelta(seconds=1))

    def hosts(self, live_hosts: Collection[str]) -> set[str]:
        """No two jobs that share one of these may run at once."""
        asked = [host_of(self.arguments["source"])] if "source" in self.arguments else live_hosts
        return {self.spider, *asked} - {""}


class Plan(BaseModel):
    model_config = ConfigDict(extra="forbid")

    nodes: list[str] = Field(["http://127.0.0.1:6800"], min_length=1)
    others: Annotated[str, AfterValidator(_cron)] | None = None  # when to run each live source that has no job
    jobs: list[Job] = []

    def with_others(self, live: Collection[str]) -> Self:
        """Jobs that are due together start in their order, so those with the least valuable copies come last."""
        if not self.others:
            return self
        planned = {job.spider for job in self.jobs}
        jobs = self.jobs + [Job(spider=name, when=self.others) for name in live if name not in planned]
        jobs.sort(key=lambda job: max((copy.priority for copy in copies_of(job.spider)), default=0))
        return self.model_copy(update={"jobs": jobs})

    def jobs_of(self, wanted: Collection[str], spiders: Collection[str]) -> list[Job]:
        """The jobs of the `wanted` spiders, or all of them."""
        planned = {job.spider for job in self.jobs}
        if unknown := sorted(planned.difference(spiders)):
            raise UserError(f"The schedule names {unknown[0]!r}, which is no spider. Choose from {', '.join(spiders)}.")
        if missing := sorted(set(wanted) - planned):
            raise UserError(f"The schedule has no job for {missing[0]!r}.")
        if not planned:
            raise UserError("The schedule has no jobs. `gradrank schedule --template` prints an example.")
        return [job for job in self.jobs if not wanted or job.spider in wanted]


def default_plan_text() -> str:
    return files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8")


def load_plan(home: Home, path: Path | None) -> Plan:
    """The given file, or else the one in the home folder, or else the one that ships."""
    if path is None and (home.path / FILE_NAME).exists():
        path = home.path / FILE_NAME
    try:
        return Plan.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig") if path else default_plan_text()))
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        raise UserError(f"{path}: {_first_problem(error.errors()[0])}.") from None
    except ValueError as error:
        raise UserError(f"{path} is not a TOML file: {error}.") from None


def _first_problem(problem: Any) -> str:
    where = " ".join(str(part + 1 if isinstance(part, int) else part) for part in problem["loc"])
    ours = {"extra_forbidden": "there is no such key", "value_error": problem.get("ctx", {}).get("error")}
    return f"{where.replace('jobs ', 'job ')}: {ours.get(problem['type']) or problem['msg']}"
