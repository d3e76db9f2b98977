"""What the store holds, and how crawls ended."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, func, select

from gradcrawl.home import Home
from gradcrawl.store.database import open_to_read, store_exists
from gradcrawl.store.schema import INTERNAL_COLUMNS, RECORD_TABLES, crawl_marks, crawls, metadata
from gradcrawl.store.shortfalls import SITE, Shortfall, shortfalls_of
from gradcrawl.store.writer import Counts


class CrawlState(StrEnum):
    FINISHED = "finished"
    INCOMPLETE = "incomplete"  # it finished, and the source lacks files or tables
    FAILED = "failed"
    UNFINISHED = "unfinished"  # still running, or killed


class Outcome(NamedTuple):
    error: str | None
    counts: Counts
    unchanged_files: int


def home_in_use(home: Home) -> Home:
    """The sample stands in until there is a real store."""
    return home.sample if not store_exists(home) and store_exists(home.sample) else home


def store_status(home: Home) -> dict[str, Any]:
    if not store_exists(home):
        return {"tables": {table.name: 0 for table in RECORD_TABLES}, "sources": {}}
    with _connected(home) as connection:
        tables = {table.name: connection.scalar(select(func.count()).select_from(table)) for table in RECORD_TABLES}
        return {"tables": tables, "sources": _last_crawls(connection)}


def _last_crawls(connection: Connection) -> dict[str, dict[str, Any]]:
    newest = select(func.max(crawls.c.id)).group_by(crawls.c.spider)
    stored, sources = _records_stored(connection), {}
    for crawl in connection.execute(select(crawls).where(crawls.c.id.in_(newest)).order_by(crawls.c.spider)).all():
        shortfalls = shortfalls_of(connection, crawl.spider)
        sources[crawl.spider] = {
            "read": crawl.read or 0,
            "stored": crawl.stored or 0,
            "unchanged": crawl.unchanged or 0,
            "dropped": crawl.dropped or {},
            "state": _state(crawl, shortfalls),
            "error": crawl.error,
            "started_at": f"{crawl.started_at:%Y-%m-%dT%H:%M:%SZ}",
            "has_records": crawl.spider in stored or bool(crawl.unchanged),
            "shortfalls": list(map(asdict, shortfalls)),
        }
    return sources


def _state(crawl: Row[Any], shortfalls: list[Shortfall]) -> CrawlState:
    if crawl.error or not crawl.finished_at:
        return CrawlState.FAILED if crawl.error else CrawlState.UNFINISHED
    return CrawlState.INCOMPLETE if any(each.part != SITE for each in shortfalls) else CrawlState.FINISHED


def job_outcome(home: Home, job: str) -> Outcome | None:
    """How a scrapyd job's crawl ended. None if it has not ended, or could not say so."""
    if not store_exists(home):
        return None
    with _connected(home) as connection:
        if not (ended := connection.scalar(select(crawl_marks.c.value).filter_by(name=f"job {job}"))):
            return None
        crawl = connection.execute(select(crawls).filter_by(id=ended["crawl"])).one()
    return Outcome(crawl.error, Counts(crawl.stored, crawl.unchanged, Counter(crawl.dropped)), ended["unchanged_files"])


def records_stored(home: Home) -> dict[str, int]:
    """For each spider that has stored any, over all its crawls, those that failed part-way included."""
    if not store_exists(home):
        return {}
    with _connected(home) as connection:
        return _records_stored(connection)


def _records_stored(connection: Connection) -> dict[str, int]:
    query = select(crawls.c.spider, func.sum(crawls.c.stored)).where(crawls.c.stored > 0).group_by(crawls.c.spider)
    return dict(connection.execute(query).all())


def stored_rows(home: Home, table: str) -> Iterator[Sequence[Any]]:
    """The table's header, then its rows, with flags as 0 or 1."""
    columns = [column for column in metadata.tables[table].c if column.name not in INTERNAL_COLUMNS]
    with _connected(home) as connection:
        yield [column.name for column in columns]
        for row in connection.execution_options(yield_per=5000).execute(select(*columns)):
            yield [int(value) if isinstance(value, bool) else value for value in row]


@contextmanager
def _connected(home: Home) -> Iterator[Connection]:
    engine = open_to_read(home)
    try:
        with engine.connect() as connection:
            yield connection
    finally:
        engine.dispose()
