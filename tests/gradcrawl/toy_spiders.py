"""Small spiders that each use one part of the base classes."""

import csv
import io
import os
import signal
from itertools import count

from sqlalchemy import Engine, event

from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import NotFound
from gradcrawl.items import Batch


class Toy(PagingSpider):
    """Pages of `<p id=ID>school|decision|gpa</p>` with an `a.next`, or CSV files."""

    name = "toy"
    site = "https://toy.example/list/"
    suffixes = (".csv",)
    most = 1000
    render = None

    def read(self, document):
        rows = list(csv.DictReader(io.StringIO(document.read_bytes().decode())))
        yield Batch.from_records("applications", rows, document.name)

    def live(self):
        return self.pages(self.url("?page=1"), self.parse_page, newest_first=True, most=self.most, render=self.render)

    def parse_page(self, response):
        rows = [
            dict(
                zip(["school", "decision", "gpa"], row.css("::text").get().split("|"), strict=True), id=row.attrib["id"]
            )
            for row in response.css("p")
        ]
        return Batch.from_records("applications", rows, "page"), response.css("a.next::attr(href)").get()


class Yearly(Toy):
    name = "yearly"

    async def live(self):
        for year in (2026, 2025):
            try:
                async for batch in self.download(self.url(f"HD{year}.zip")):
                    yield batch
                return
            except NotFound:
                continue


class People(Toy):
    name = "people"

    async def live(self):
        for school in self.pending_steps("schools", ["a", "b", "c"], most=self.most):
            response = await self.fetch(self.url(f"{school}/zqnick"), personal=True)
            int(response.css("b::text").get("0"))
            yield self.parse_page(response)[0]


class Both(Toy):
    name = "both"

    async def live(self):
        for part in (self.download(self.url("a.csv")), super().live()):
            async for batch in part:
                yield batch


class Broken:
    def process_item(self, item):
        raise ValueError(item.columns)


class Killer:
    """An extension that kills its crawl in place of the store's write or commit number `KILL_AT`."""

    @classmethod
    def from_crawler(cls, crawler):
        steps = count(1)

        def step(*_):
            if next(steps) == crawler.settings.getint("KILL_AT"):
                os.kill(os.getpid(), signal.SIGKILL)

        def statement(_connection, _cursor, sql, *_):
            if not sql.startswith(("SELECT", "PRAGMA")):
                step()

        event.listen(Engine, "before_cursor_execute", statement)
        event.listen(Engine, "commit", step)
        return cls()
