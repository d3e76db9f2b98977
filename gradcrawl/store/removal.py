"""Removes what files said, apart from the records that other files give too."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from sqlalchemy import Connection, RowMapping, select

from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.schema import crawl_marks, files, metadata
from gradcrawl.store.trim import flag_outliers

KEYS_AT_ONCE = 10_000  # SQLite takes 32,766 parameters


@dataclass
class Removed:
    records: Counter[str] = field(default_factory=Counter)  # by table
    overwritten: int = 0  # of those, the ones that had replaced another file's
    shared: int = 0  # left, since another file gives them


def remove_unclaimed(connection: Connection, spider: str, entries: Iterable[RowMapping]) -> Removed:
    """`entries` are rows that have just left `files`. What no row that is still there gives is deleted."""
    removed = Removed()
    for entry in entries:
        table, gone = metadata.tables[entry["table"]], _keys(entry)
        if table.name == "salaries":
            advisory_lock(connection, table.name)
        # A source of format 0001 stands for its files only until they are known one by one.
        apart = files.c.name.is_not(None) | files.c.id.not_in(entry["within"])
        others = select(files.c.id).filter_by(spider=spider, table=table.name).where(apart)
        # The file's own new reading comes first, since that leaves the least to look for.
        for other_id in connection.scalars(others.order_by(files.c.id != entry["id"], files.c.crawl_id.desc())).all():
            if not len(gone):
                break
            query = select(files).filter_by(spider=spider, id=other_id, table=table.name)
            other = connection.execute(query).mappings().one()
            shared = np.isin(gone, _keys(other))
            if other_id != entry["id"]:
                # The other's values are not kept anywhere, so it must be read again.
                replaced = (table.c.file_id == entry["id"]) & (table.c.crawl_id > (other["crawl_id"] or 0))
                count = _delete(connection, table, gone[shared], replaced)
                removed.shared += int(shared.sum()) - count
                if count:
                    removed.records[table.name] += count
                    removed.overwritten += count
                    drop_checkpoints(connection, spider, other["digest"])
            gone = gone[~shared]
        removed.records[table.name] += _delete(connection, table, gone)
    if removed.records["salaries"]:
        flag_outliers(connection)
    return removed


def drop_checkpoints(connection: Connection, spider: str, digest: str | None) -> None:
    """So that the files are fetched again, and their size is compared with nothing."""
    names = crawl_marks.c.name.in_([f"download {digest}", f"counts {digest}"])
    connection.execute(crawl_marks.delete().filter_by(spider=spider).where(names))


def _keys(entry: RowMapping) -> np.ndarray:
    return np.frombuffer(entry["keys"], "<i8")


def _delete(connection: Connection, table: Any, keys: np.ndarray, *conditions: Any) -> int:
    chunks = (keys[start : start + KEYS_AT_ONCE].tolist() for start in range(0, len(keys), KEYS_AT_ONCE))
    return sum(connection.execute(table.delete().where(table.c.key.in_(each), *conditions)).rowcount for each in chunks)
