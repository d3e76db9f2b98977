"""Runs the toy spiders, and serves them a listing."""

import multiprocessing
import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from pkgutil import walk_packages

from tests.support import ROOT

LIST = "https://toy.example/list/"
ROBOTS = "https://toy.example/robots.txt"

# Importing is most of a small crawl's time, so each crawl is forked from a process that has done it.
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(
    [
        __name__,
        "pytest",
        "scrapy.cmdline",
        "scrapy.commands.shell",
        "gradcrawl.access.mirror",
        "gradcrawl.exports.feeds",
        "tests.gradcrawl.toy_spiders",
        "alembic.command",
        "sqlalchemy.dialects.sqlite",
        *(module.name for module in walk_packages([str(ROOT / "spiders")], "spiders.")),
    ]
)


@dataclass
class Crawl:
    code: int
    told: str  # all that it wrote to standard error

    def fails_with(self, text):
        """True for one line that holds the text, and a non-zero exit."""
        assert self.code != 0, self.told
        assert len(self.told.splitlines()) == 1, self.told
        return text in self.told


class Crawling:
    def __init__(self, *arguments):
        self._told = tempfile.NamedTemporaryFile()  # noqa: SIM115
        self.process = _FORKS.Process(target=_crawl, args=[[*map(str, arguments)], dict(os.environ), self._told.name])
        self.process.start()

    def wait(self):
        self.process.join(300)
        with self._told:
            return Crawl(self.process.exitcode, Path(self._told.name).read_text())


def start_toy(*arguments, spider="toy"):
    return Crawling(spider, "-s", "SPIDER_MODULES=tests.gradcrawl.toy_spiders", *arguments)


def toy(*arguments, spider="toy"):
    return start_toy(*arguments, spider=spider).wait()


def _crawl(arguments, environment, told):
    from scrapy.cmdline import execute

    os.environ.clear()
    os.environ.update(environment)
    tempfile.tempdir = None
    os.chdir(ROOT)
    os.dup2(os.open(told, os.O_WRONLY), sys.stderr.fileno())
    execute(["scrapy", "crawl", *arguments])


class Listing:
    """Reports, newest first, a few to a page. `broken` maps a page's number to what is sent in its place."""

    def __init__(self, reports, per_page=2):
        self.reports, self.per_page = reports, per_page
        self.gpa = "3.5"
        self.broken = {}

    def __call__(self, visit):
        page = int(visit.query["page"])
        return self.broken.get(page) or self.page(page)

    def page(self, page):
        ids = range(self.reports, 0, -1)[(page - 1) * self.per_page : page * self.per_page]
        rows = "".join(f"<p id={number}>School {number}|Accepted|{self.gpa}</p>" for number in ids)
        return rows + (f"<a class=next href='?page={page + 1}'>Next</a>" if ids and ids[-1] > 1 else "")


def table(rows, gpa="3.5"):
    return "school,decision,gpa\n" + "".join(f"School {number},Accepted,{gpa}\n" for number in range(rows))
