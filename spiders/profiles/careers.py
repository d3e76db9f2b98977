"""Finds the first job after each graduate degree in one person's career."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import islice
from typing import Any, NamedTuple

from gradcrawl.items import Batch
from gradcrawl.records import applications
from gradcrawl.records.people import employer_alone
from gradcrawl.records.supervisors import without_supervisor

CAREERS_A_BATCH = 500
NO_DEGREE = "no graduate degree stated"
MOST_ENTRIES = 500  # of each kind in one career; the rest are not read
EARLY_MONTHS = 3  # a job can start a little before the degree is conferred
LATEST_YEARS = 3  # after a longer gap, the first job is taken to be missing from the profile
NOT_A_FIRST_JOB = re.compile(
    r"\b(intern(ship)?|co-?op|student|candidate|volunteer|summer|part[- ]time|grader|tutor|mentor|board member"
    r"|(graduate|teaching|grad|course) (research |teaching )?(assistant|fellow|researcher|instructor)"
    r"|(?<!post)(?<!post-)(?<!post )(pre-?)?doctoral|g?[tr]a)\b",
    re.IGNORECASE,
)
_NOT_A_DEGREE = re.compile(r"post-?\s?doc|certificat|visiting|^other$", re.IGNORECASE)
_ASSISTANTSHIP = re.compile(r"research assistant(?! prof)", re.IGNORECASE)  # elsewhere than at the school, a real job


class Month(NamedTuple):
    year: int
    month: int | None = None

    def number(self, unstated: int) -> int:
        return self.year * 12 + (self.month or unstated)


class Study(NamedTuple):
    school: str
    degree: str
    field: str
    start: Month | None
    end: Month | None
    abroad: bool = False


class Job(NamedTuple):
    employer: str
    title: str
    start: Month | None
    end: Month | None


@dataclass
class Career:
    person: str = field(default="", repr=False)  # the source's id for them, if it has one
    name: str = field(default="", repr=False)  # only to notice an employer that is named after them
    studies: list[Study] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)


def placement_batches(careers: Iterator[Career | str], dataset: str) -> Iterator[Batch]:
    while chunk := list(islice(careers, CAREERS_A_BATCH)):
        yield placements(chunk, dataset)


def placements(careers: Iterable[Career | str], dataset: str) -> Batch:
    """A record for each graduate degree that a job follows. Every other degree or person is counted as dropped.

    In place of a career there can be the reason why it was not read.
    """
    records: list[dict[str, Any]] = []
    dropped: Counter[str] = Counter()
    for career in careers:
        if isinstance(career, str):
            dropped[career] += 1
            continue
        del career.studies[MOST_ENTRIES:], career.jobs[MOST_ENTRIES:]
        degrees = [study for study in career.studies if _level(study)]
        if not degrees:
            dropped[NO_DEGREE] += 1
        for degree in degrees:
            outcome = _placement(career, degree)
            if isinstance(outcome, str):
                dropped[outcome] += 1
            else:
                records.append(outcome | {"dataset": dataset})
    return Batch.from_records("placements", records, dataset, dropped)


def _placement(career: Career, degree: Study) -> dict[str, Any] | str:
    """The record, or why there is none."""
    if degree.abroad:
        return "school outside the US"
    if not degree.end or degree.end.year > date.today().year:
        return "degree undated or unfinished"
    job = min(
        (job for job in career.jobs if _follows(job, degree)),
        key=lambda job: job.start.number(unstated=7) if job.start else 0,
        default=None,
    )
    if not job or not job.start:
        return "no dated job after the degree"
    if any(_comes_between(study, degree.end, job.start) for study in career.studies if study is not degree):
        return "further study came first"
    if career.name and re.search(rf"\b{re.escape(career.name)}\b", f"{job.employer} {job.title}", re.IGNORECASE):
        return "employer named after the person"
    # With no id, a person is known by what a later copy of their career will still hold.
    person = career.person or sorted(
        f"{each.employer} {each.start}" for each in career.jobs if each.start and each.start.year <= job.start.year
    )
    return {
        "id": f"{person} {degree.school.casefold()} {_level(degree)} {degree.end.year}",
        "school": without_supervisor(degree.school),
        "degree": _level(degree),
        "field": without_supervisor(degree.field, housed=True),
        "year": degree.end.year,
        "employer": employer_alone(job.employer),
        "title": without_supervisor(job.title, housed=True),
        "job_year": job.start.year,
    }


def _level(study: Study) -> str | None:
    if applications.undergraduate(study.degree) or _NOT_A_DEGREE.search(study.degree):
        return None
    return applications.degree(study.degree)


def _follows(job: Job, degree: Study) -> bool:
    if not (job.start and job.employer and degree.end) or NOT_A_FIRST_JOB.search(job.title):
        return False
    if _ASSISTANTSHIP.search(job.title) and job.employer.casefold() in degree.school.casefold():
        return False
    # Where the month is unknown, a job that is over by the end of the degree's year belongs to the studies.
    if job.end and job.end.number(unstated=12) <= degree.end.number(unstated=12):
        return False
    soon_enough = job.start.year <= degree.end.year + LATEST_YEARS
    if degree.end.month and job.start.month:
        return soon_enough and job.start.number(0) >= degree.end.number(0) - EARLY_MONTHS
    return soon_enough and job.start.year >= degree.end.year


def _comes_between(study: Study, graduated: Month, hired: Month) -> bool:
    """Whether the job came during or after a later degree, and so is not the outcome of this one."""
    if not _level(study) or (study.end and study.end.year <= graduated.year):
        return False
    if study.start:
        return study.start.number(unstated=8) <= hired.number(unstated=12)
    return bool(study.end and study.end.year <= hired.year)
