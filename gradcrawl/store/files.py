"""Remembers which file gave which records, so that a table that is read again replaces what it said."""

import struct
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, func, select

from gradcrawl.files.origins import SourceFile
from gradcrawl.items import Batch
from gradcrawl.records.specs import RECORD_SPECS
from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.schema import files, metadata

if TYPE_CHECKING:
    from gradcrawl.store.removal import Removed

KEY_BYTES = 8
SAMPLE = 100  # of a new file's records, looked up to tell whether it copies a known one
# A copy shares this much of the sample: with a file of the same name, and with any other.
SHARED_BY_NAMESAKE, SHARED_BY_ANY = 0.5, 0.95


def file_id(secret: bytes, address: str) -> int:
    return int.from_bytes(blake2b(address.encode(errors="replace"), key=secret, digest_size=8).digest(), signed=True)


def lock_files(connection: Connection, spider: str) -> None:
    advisory_lock(connection, f"files of {spider}")


@dataclass
class Reading:
    """Files that are read together, and stored whole or not at all."""

    source: str  # the path or address that was given
    digest: str
    locate: Callable[[str], SourceFile]  # from a batch's origin
    tables: Sequence[SourceFile] = ()  # those that replace what they said before. Reports only accumulate
    scoped: bool = False  # whether people and equal records belong to their own file


@dataclass
class Ledger:
    """One reading's entries in `files`, as its batches are written."""

    reading: Reading
    connection: Connection
    spider: str
    secret: bytes
    crawl_id: int
    entries: dict[tuple[int, str], dict[str, Any]] = field(default_factory=dict)  # by file and table

    def __post_init__(self) -> None:
        lock_files(self.connection, self.spider)
        columns = [*(column for column in files.c if column.name != "keys"), func.length(files.c["keys"]).label("size")]
        query = select(*columns).filter_by(spider=self.spider)
        self.known = self.connection.execute(query).all() if self.reading.tables else []

    def enter(self, batch: Batch) -> None:
        """Gives the batch its file's scope, and notes its keys."""
        file = self.reading.locate(batch.origin)
        identity = self._id(file.address)
        if not (entry := self.entries.get((identity, batch.table))):
            entry = self.entries[identity, batch.table] = self._entry(file, batch)
        if self.reading.tables:
            batch.fill("file_id", identity)
        if self.reading.scoped:
            scope, person = entry["scope"], RECORD_SPECS[batch.table].person
            if person in batch.columns:
                batch.convert(str(person), lambda each: each and each ^ scope)
            if entry["salted"] and batch.by_content:
                batch.columns["key"] = [key ^ scope for key in batch.columns["key"]]
        entry["keys"] += struct.pack(f"<{batch.size}q", *batch.columns["key"])

    def sizes(self) -> Iterator[tuple[SourceFile, str, int, int]]:
        """Each table's file, with its number of records now and in what it replaces."""
        for file in self.reading.tables:
            before = [each for each in self.known if each.name is not None and self._replaces(file, each)]
            for table in {each.table for each in before}:
                now = len(self.entries.get((self._id(file.address), table), {}).get("keys", ()))
                yield (
                    file,
                    table,
                    now // KEY_BYTES,
                    max(each.size for each in before if each.table == table) // KEY_BYTES,
                )

    def settle(self) -> "Removed | None":
        """Writes the entries, and removes the records that no file gives any more."""
        retired = []
        for identity, table in {*self.entries, *self._replaced()}:
            same = files.c.spider == self.spider, files.c.id == identity, files.c.table == table
            old = self.connection.execute(files.delete().where(*same).returning(files)).mappings().first()
            new = self.entries.get((identity, table))
            if old and new and old["keys"] == new["keys"]:
                new["crawl_id"] = old["crawl_id"]
            elif old and new and not self.reading.tables:
                new["keys"] = _union(old["keys"], new["keys"])
            elif old:
                retired.append(old)
            if new:
                self.connection.execute(files.insert(), new)
        if not retired:
            return None
        from gradcrawl.store.removal import remove_unclaimed  # numpy is slow to import

        return remove_unclaimed(self.connection, self.spider, retired)

    def _replaced(self) -> Iterator[tuple[int, str]]:
        containers = {self._id(file.container + file.sheet) for file in self.reading.tables}
        released = [file for file in self.reading.tables if file.release]
        # Format 0001 knew only whole sources, by their path and the names in them.
        source = self._id(self.reading.source), None, self.reading.digest
        for each in self.known:
            read_again = each.container in containers or (each.id, each.name, each.digest) == source
            if read_again or any(self._replaces(file, each) for file in released):
                yield each.id, each.table

    def _replaces(self, file: SourceFile, known: Any) -> bool:
        later = file.release and file.release.series == known.series and file.release.order > known.release
        return bool(later) or self._id(file.address) == known.id

    def _entry(self, file: SourceFile, batch: Batch) -> dict[str, Any]:
        identity, name = self._id(file.address), self._id(file.name)
        scope, salted = self._scope(identity, name, batch) if self.reading.scoped else (None, False)
        series, release = file.release or (None, None)
        return {
            "spider": self.spider,
            "id": identity,
            "table": batch.table,
            "container": self._id(file.container + file.sheet),
            "within": [self._id(each) for each in {*file.within, self.reading.source}],
            "name": name,
            "scope": scope,
            "salted": salted,
            "series": series,
            "release": release,
            "digest": self.reading.digest,
            "crawl_id": self.crawl_id,
            "keys": bytearray(),
        }

    def _scope(self, identity: int, name: int, batch: Batch) -> tuple[int, bool]:
        """A file that was moved, copied or saved anew keeps its scope, so that its records are not stored twice."""
        others = [each._mapping for each in self.known if each.name is not None] + list(self.entries.values())
        others = [each for each in others if each["table"] == batch.table]
        if own := next((each for each in others if each["id"] == identity), None):
            return own["scope"], own["salted"]
        if not batch.by_content:
            return identity, True
        keys, table = batch.columns["key"][:: -(-batch.size // SAMPLE)], metadata.tables[batch.table]
        values = (column for title, column in batch.columns.items() if title != "key")
        varied = bool(others) and len(set(zip(*values, strict=True))) >= SAMPLE  # small tables can be equal by chance
        candidates = [(each["scope"], each["salted"], SHARED_BY_NAMESAKE) for each in others if each["name"] == name]
        candidates += [(each["scope"], each["salted"], SHARED_BY_ANY) for each in others if varied]
        candidates += [(identity, False, SHARED_BY_NAMESAKE)]  # format 0001 salted no key
        for scope, salted, needed in dict.fromkeys(candidates):
            stored = table.c.key.in_([key ^ scope if salted else key for key in keys])
            if (self.connection.scalar(select(func.count()).where(stored)) or 0) > needed * len(keys):
                return scope, salted
        return identity, True

    def _id(self, address: str) -> int:
        return file_id(self.secret, address)


def latest_releases(connection: Connection, spider: str) -> dict[str, str]:
    query = select(files.c.series, func.max(files.c.release)).filter_by(spider=spider).group_by(files.c.series)
    return {series: order for series, order in connection.execute(query) if series}


def _union(first: bytes, second: bytes) -> bytes:
    import numpy as np

    return np.union1d(np.frombuffer(first, "<i8"), np.frombuffer(second, "<i8")).tobytes()
