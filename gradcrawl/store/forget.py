"""Removes what a spider, or one of its files, stored."""

import os

from sqlalchemy import Connection, RowMapping, select

from gradcrawl.errors import UserError
from gradcrawl.files.origins import real_path
from gradcrawl.store.files import file_id, lock_files
from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.removal import Removed, drop_checkpoints, remove_unclaimed
from gradcrawl.store.schema import RECORD_TABLES, crawl_marks, crawls, files
from gradcrawl.store.trim import flag_outliers


def forget_spider(connection: Connection, spider: str) -> Removed:
    _check_known(connection, spider)
    advisory_lock(connection, "salaries")
    removed = Removed()
    for table in RECORD_TABLES:
        removed.records[table.name] = connection.execute(table.delete().filter_by(source=spider)).rowcount
    for table in (files, crawl_marks, crawls):
        connection.execute(table.delete().filter_by(spider=spider))
    if removed.records["salaries"]:
        flag_outliers(connection)
    return removed


def forget_source(connection: Connection, secret: bytes, spider: str, source: str) -> Removed:
    """`source` is a file, a folder, a member of a zip or an address. It need not exist any more."""
    _check_known(connection, spider)
    spellings = source.rstrip("/"), real_path(source), os.path.abspath(os.path.expanduser(source))  # noqa: PTH100, PTH111
    wanted = {file_id(secret, each) for each in spellings}
    listed = connection.execute(select(files.c.id, files.c.within).filter_by(spider=spider))
    entries: list[RowMapping] = []
    for identity in {each.id for each in listed if wanted.intersection(each.within)}:
        entries += connection.execute(files.delete().filter_by(spider=spider, id=identity).returning(files)).mappings()
    if not entries:
        raise UserError(
            f"The store has nothing that {spider} read from {source}. Give the path that was crawled. Pages that were "
            f"read together are known only by their folder, and `gradrank forget {spider}` removes everything."
        )
    for digest in {entry["digest"] for entry in entries}:
        drop_checkpoints(connection, spider, digest)
    return remove_unclaimed(connection, spider, entries)


def _check_known(connection: Connection, spider: str) -> None:
    lock_files(connection, spider)
    if spider not in (known := sorted(connection.scalars(select(crawls.c.spider).distinct()))):
        raise UserError(f"The store has nothing from {spider}. It has {', '.join(known) or 'no crawl'}.")
