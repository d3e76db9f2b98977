"""Writes a batch so that writing it again changes nothing."""

from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, bindparam, func, or_
from sqlalchemy.dialects import sqlite

from gradcrawl.items import Batch
from gradcrawl.records.specs import RECORD_SPECS, Write
from gradcrawl.store.schema import metadata

PROVENANCE = {"source", "crawl_id", "file_id", "dataset"}  # a change in these alone is no change


def insert_into(connection: Connection, table: Table) -> Any:
    """An INSERT that has the database's ON CONFLICT clauses."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # slow to import

    return postgresql.insert(table)


def upsert(connection: Connection, batch: Batch) -> int:
    """Insert or update the batch's records, and return how many were new or different."""
    if not batch.size:
        return 0
    table = metadata.tables[batch.table]
    names = tuple(column.name for column in table.columns if column.name in batch.columns)
    rows: list[Any]
    if connection.dialect.positional:
        rows = list(zip(*(batch.columns[name] for name in names), strict=True))
    else:
        rows = list(batch.records())
    # Rows go straight to the driver: SQLAlchemy's work on each would cost more than the write.
    return connection.exec_driver_sql(_statement(connection, table, names), rows).rowcount


@lru_cache(maxsize=32)
def _statement(connection: Connection, table: Table, names: tuple[str, ...]) -> str:
    insert = insert_into(connection, table).values({name: bindparam(name) for name in names})
    old, new = table.c, insert.excluded
    spec = RECORD_SPECS[table.name]
    merges = spec.write is Write.MERGE and "file_id" not in names
    # A column that a table has lost is emptied too.
    written = dict.fromkeys(names[1:] if merges else [*names[1:], *spec.cleaners, *filter(None, [spec.person])])
    values: dict[str, ColumnElement[Any]] = {
        name: func.coalesce(new[name], old[name]) if merges else new[name] for name in written
    }
    values["no_training"] = new.no_training
    wanted = or_(*(old[name].is_distinct_from(value) for name, value in values.items() if name not in PROVENANCE))
    # A copy that may not be trained on never replaces one that may, and an older filing never replaces a later.
    wanted &= old.no_training | ~new.no_training
    if "as_of" in old:
        undated = old.as_of.is_(None) | new.as_of.is_(None) if spec.write is Write.RELEASE else old.as_of.is_(None)
        corrects = (old.file_id == new.file_id) & (old.crawl_id != new.crawl_id)
        wanted &= undated | (new.as_of >= old.as_of) | corrects
    return str(insert.on_conflict_do_update(index_elements=["key"], set_=values, where=wanted).compile(connection))
