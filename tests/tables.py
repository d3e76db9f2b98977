"""Runs a table spider and its cleaning in this process, which is far quicker than a crawl."""

import io
import json
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from scrapy.settings import Settings
from scrapy.spiderloader import SpiderLoader

from gradcrawl.files.documents import find_documents
from gradcrawl.records.anonymize import Anonymizer
from gradcrawl.records.validate import validate
from tests.crawling import Crawling


@dataclass
class Result:
    tables: dict[str, dict[int, dict]] = field(default_factory=dict)
    dropped: Counter = field(default_factory=Counter)
    read: int = 0

    @property
    def records(self):
        return [record for table in self.tables.values() for record in table.values()]

    def where(self, table=None, **values):
        records = self.tables[table].values() if table else self.records
        return [each for each in records if all(each.get(name) == value for name, value in values.items())]

    def column(self, name):
        return [each.get(name) for each in self.records]


@cache
def _spiders():
    return SpiderLoader(Settings({"SPIDER_MODULES": ["spiders"]}))


def read(name, source, **arguments):
    """The records that a crawl would store, without their empty fields. The first with each key stands."""
    spider = _spiders().load(name)(**arguments)
    spider.settings = Settings()
    anonymize, result = Anonymizer(b"secret", name), Result()
    for batch in spider.read_all(find_documents(source, spider.suffixes)):
        anonymize(validate(batch))
        result.dropped += batch.dropped
        result.read += batch.size + batch.dropped.total()
        for record in batch.records():
            filled = {name: value for name, value in record.items() if value is not None and name != "key"}
            result.tables.setdefault(batch.table, {}).setdefault(record["key"], filled)
    return result


def crawled(name, *arguments, succeeds=True):
    """What a real crawl into the test's home told its user."""
    crawl = Crawling(name, *arguments).wait()
    assert (crawl.code == 0) == succeeds, crawl.told
    return crawl.told


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(zipfile.ZipInfo(name), member, zipfile.ZIP_DEFLATED)  # undated, so always the same bytes
    return content.getvalue()


def workbook(sheets, hidden=()):
    from openpyxl import Workbook

    book, content = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def measures(result, **values):
    (record,) = result.where("school_statistics", **values)
    return json.loads(record["measures"])
