"""Puts visitors' records in the store the way that a crawl would, and takes them out again."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, func, select

from gradcrawl.home import Home
from gradcrawl.items import Batch
from gradcrawl.records.anonymize import PERSON_COLUMN, Anonymizer
from gradcrawl.records.validate import validate
from gradcrawl.store.database import open_store
from gradcrawl.store.schema import metadata
from gradcrawl.store.secret_check import store_secret
from gradcrawl.store.upsert import upsert
from ranking.domain.reports import SURVEY

LOCK_WAIT_SECONDS = 2  # a crawl can hold the store for minutes, and a visitor is waiting


def keep(home: Home, **tables: list[dict[str, Any]]) -> None:
    """Store all of the records or, with a `UserError`, none."""
    with _writing(home) as (connection, anonymize):
        for name, records in tables.items():
            if records:
                batch = anonymize(validate(Batch.from_records(name, records, SURVEY)))
                batch.fill("source", SURVEY)
                # An upsert would merge the two, so a corrected answer could never take a score back.
                table = metadata.tables[name]
                connection.execute(table.delete().where(table.c.key.in_(batch.columns["key"])))
                upsert(connection, batch)


def forget(home: Home, visitor: str) -> None:
    with _writing(home) as (connection, anonymize):
        [person] = anonymize.keys.of_ids([visitor], "person")
        for name, column in PERSON_COLUMN.items():
            connection.execute(metadata.tables[name].delete().filter_by(source=SURVEY, **{column: person}))


@contextmanager
def _writing(home: Home) -> Iterator[tuple[Connection, Anonymizer]]:
    engine = open_store(home, lock_wait=LOCK_WAIT_SECONDS)
    try:
        anonymize = Anonymizer(store_secret(home, engine), SURVEY)
        with engine.begin() as connection:
            if engine.name == "postgresql":
                connection.execute(select(func.set_config("lock_timeout", f"{LOCK_WAIT_SECONDS}s", True)))
            yield connection, anonymize
    finally:
        engine.dispose()
