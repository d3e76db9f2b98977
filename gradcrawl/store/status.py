"""What the store holds."""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, func, select

from gradcrawl.home import Home
from gradcrawl.store.database import open_store, store_exists
from gradcrawl.store.schema import RECORD_TABLES, crawls, metadata

INTERNAL_COLUMNS = ("key", "crawl_id")


def home_in_use(home: Home) -> Home:
    """The sample stands in until there is a real store."""
    return home.sample if not store_exists(home) and store_exists(home.sample) else home


def store_status(home: Home) -> dict[str, Any]:
    if not store_exists(home):
        return {"tables": {table.name: 0 for table in RECORD_TABLES}, "sources": {}}
    with open_store(home).connect() as connection:
        tables = {table.name: connection.scalar(select(func.count()).select_from(table)) for table in RECORD_TABLES}
        return {"tables": tables, "sources": _last_crawls(connection)}


def _last_crawls(connection: Connection) -> dict[str, dict[str, Any]]:
    newest = select(func.max(crawls.c.id)).group_by(crawls.c.spider)
    return {
        crawl.spider: {
            "read": crawl.read or 0,
            "stored": crawl.stored or 0,
            "unchanged": crawl.unchanged or 0,
            "dropped": crawl.dropped or {},
            "state": "failed" if crawl.error else "finished" if crawl.finished_at else "unfinished",
            "error": crawl.error,
            "started_at": f"{crawl.started_at:%Y-%m-%dT%H:%M:%SZ}",
        }
        for crawl in connection.execute(select(crawls).where(crawls.c.id.in_(newest)).order_by(crawls.c.spider))
    }


def stored_rows(home: Home, table: str) -> Iterator[Sequence[Any]]:
    """The table's header, then its rows, with flags as 0 or 1."""
    columns = [column for column in metadata.tables[table].c if column.name not in INTERNAL_COLUMNS]
    with open_store(home).connect() as connection:
        yield [column.name for column in columns]
        for row in connection.execution_options(yield_per=5000).execute(select(*columns)):
            yield [int(value) if isinstance(value, bool) else value for value in row]
