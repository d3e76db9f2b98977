"""Removes what a spider, or one of its files, stored."""

import os

from sqlalchemy import Connection, RowMapping, select

from gradcrawl.errors import UserError
from gradcrawl.files.origins import real_path
from gradcrawl.store.changes import Changes
from gradcrawl.store.files import file_id, lock_files
from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.removal import drop_checkpoints, remove_unclaimed
from gradcrawl.store.schema import RECORD_TABLES, crawl_marks, crawls, files
from gradcrawl.store.trim import flag_outliers


def forget_spider(connection: Connection, spider: str) -> Changes:
    _check_known(connection, spider)
    advisory_lock(connection, "salaries")
    changes = Changes()
    for table in RECORD_TABLES:
        changes.removed[table.name] = connection.execute(table.delete().filter_by(source=spider)).rowcount
    for table in (files, crawl_marks, crawls):
        connection.execute(table.delete().filter_by(spider=spider))
    if changes.removed["salaries"]:
        flag_outliers(connection)
    return changes


def forget_source(connection: Connection, secret: bytes, spider: str, source: str) -> Changes:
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
            f"read together, and files read before an upgrade, may not be known one by one. "
            f"`gradrank forget {spider}` removes everything."
        )
    for digest in {entry["digest"] for entry in entries}:
        drop_checkpoints(connection, spider, digest)
    if any(entry["series"] for entry in entries):  # the earlier release that it replaced must be fetched again
        connection.execute(crawl_marks.delete().filter_by(spider=spider).where(crawl_marks.c.name.like("download %")))
    changes = Changes()
    remove_unclaimed(connection, spider, entries, [], changes)
    return changes


def _check_known(connection: Connection, spider: str) -> None:
    lock_files(connection, spider)
    if spider not in (known := sorted(connection.scalars(select(crawls.c.spider).distinct()))):
        raise UserError(f"The store has nothing from {spider}. It has {', '.join(known) or 'no crawl'}.")
