"""Remembers which file gave which records, so that a table that is read again replaces what it said."""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from sqlalchemy import Connection, func, select

from gradcrawl.files.origins import SourceFile
from gradcrawl.items import Batch
from gradcrawl.records.specs import RECORD_SPECS
from gradcrawl.records.validate import filled_cells
from gradcrawl.store.changes import Changes
from gradcrawl.store.equal_rows import held_by_others, is_copy
from gradcrawl.store.locks import advisory_lock
from gradcrawl.store.schema import files, metadata

Entry = dict[str, Any]  # a row of `files`
UNCLAIMED = 0  # the id of an entry that says that rows of format 0001 may be left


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


class Ledger:
    """One reading's entries in `files`, as its batches are written."""

    def __init__(self, reading: Reading, connection: Connection, spider: str, secret: bytes, changes: Changes) -> None:
        self.reading, self.connection, self.spider, self.changes = reading, connection, spider, changes
        self._secret = secret
        lock_files(connection, spider)
        query = select(*(column for column in files.c if column.name != "keys")).filter_by(spider=spider)
        rows = connection.execute(query).mappings() if reading.tables else ()
        # Both by file and table.
        self.known: dict[tuple[int, str], Entry] = {(row["id"], row["table"]): dict(row) for row in rows}
        self.entries: dict[tuple[int, str], Entry] = {}
        self._namesakes = {(each["name"], each["rows"]): each for each in self.known.values()}
        self._file: Entry | None = None  # the one being read, with its earlier keys and whether it copies another
        self._earlier: set[int] | None = None
        self._copies = False

    def enter(self, batch: Batch) -> None:
        """Gives the batch its file's scope, and notes its keys."""
        file = self.reading.locate(batch.origin)
        at = self._id(file.address), batch.table
        entry = self.entries[at] = self.entries.get(at) or self._entry(file, batch)
        if entry is not self._file:
            if self._file:
                self._namesakes[self._file["name"], self._file["rows"]] = self._file
            self._file, self._earlier, self._copies = entry, None, False
        if self.reading.scoped and batch.by_content and len(self.entries) + len(self.known) - (at in self.known) > 1:
            self._keep_apart(batch, entry)
        if self.reading.scoped and (person := RECORD_SPECS[batch.table].person) in batch.columns:
            batch.convert(str(person), lambda each: each and each ^ entry["scope"])
        if self.reading.tables:
            batch.fill("file_id", entry["id"])
            entry["filled"].update(filled_cells(batch))
        entry["rows"] += batch.size
        entry["keys"] += struct.pack(f"<{batch.size}q", *batch.columns["key"])

    def _keep_apart(self, batch: Batch, entry: Entry) -> None:
        """A row that equals another table's gets a key of its own, unless this table is a copy of that one."""
        own, is_new = entry["id"], (entry["id"], batch.table) not in self.known
        if self._earlier is None:
            stored = self.connection.scalar(select(files.c["keys"]).where(*self._where(own, batch.table)))
            self._earlier = {key for (key,) in struct.iter_unpack("<q", stored or b"")}
        holders, earlier = held_by_others(self.connection, batch, own), self._earlier
        namesake = self._namesakes.get((entry["name"], batch.size))
        if holders and not self._copies and is_copy(batch, holders, has_namesake=bool(namesake) and is_new):
            self._copies = True
            [(holder, _)] = Counter(holders.values()).most_common(1)
            original = (self.known | self.entries).get((holder or own, batch.table)) or namesake
            if is_new and original and not entry["rows"]:
                entry["scope"] = original["scope"]
        fresh = {key: holder for key, holder in holders.items() if key not in earlier and key ^ own not in earlier}
        if self._copies:
            self.changes.copied += sum(holder is not None for holder in fresh.values())
        else:
            self.changes.kept_apart += len(fresh)
        apart = () if self._copies else fresh
        batch.columns["key"] = [
            key ^ own if key in apart or key ^ own in earlier else key for key in batch.columns["key"]
        ]

    def replacements(self) -> Iterator[tuple[SourceFile, list[Entry], list[Entry]]]:
        """Each table, and each zip of them, with its entries now and those that they replace."""
        groups: dict[tuple[str, Any], tuple[list[Entry], list[Entry]]] = defaultdict(lambda: ([], []))
        for side, entries in enumerate((self.entries.values(), self._replaced().values())):
            for entry in (each for each in entries if each["name"] is not None):
                for level in ("id", "container", "series"):
                    groups[level, entry[level]][side].append(entry)
        for file in self.reading.tables:
            own = {"id": self._id(file.address), "container": self._id(file.container + file.sheet)}
            for group in (own | {"series": file.release.series} if file.release else own).items():
                if group in groups:
                    now, before = groups.pop(group)
                    yield file, now, before

    def settle(self) -> None:
        """Writes the entries, and removes the records that no file gives any more."""
        retired, current = [], list(self.entries.values())
        for at in {*self.entries, *self._replaced()}:
            old = self.connection.execute(files.delete().where(*self._where(*at)).returning(files)).mappings().first()
            new = self.entries.get(at)
            if old and new and not self.reading.tables:
                new["keys"] = _union(old["keys"], new["keys"])
            elif old and not (new and old["keys"] == new["keys"]):
                retired.append(old)
            if new:
                self.connection.execute(files.insert(), new)
        unclaimed = [table for table in {each["table"] for each in current} if (UNCLAIMED, table) in self.known]
        if not (retired or unclaimed):
            return
        from gradcrawl.store.removal import adopt, remove_unclaimed  # numpy is slow to import

        remove_unclaimed(self.connection, self.spider, retired, current, self.changes)
        self.changes.unclaimed = 0
        for entry in current if unclaimed else ():
            adopt(self.connection, entry)
        for table in unclaimed:
            query = select(func.count()).select_from(metadata.tables[table]).filter_by(source=self.spider, file_id=None)
            if left := self.connection.scalar(query):
                self.changes.unclaimed += left
            else:
                self.connection.execute(files.delete().where(*self._where(UNCLAIMED, table)))

    def _replaced(self) -> dict[tuple[int, str], Entry]:
        containers = {self._id(file.container + file.sheet) for file in self.reading.tables}
        releases = dict(file.release for file in self.reading.tables if file.release)
        # Format 0001 knew only whole sources, by their path and the names in them.
        source = self._id(self.reading.source), None, self.reading.digest
        return {
            at: each
            for at, each in self.known.items()
            if each["container"] in containers
            or (each["id"], each["name"], each["digest"]) == source
            or (each["series"] in releases and each["release"] < releases[each["series"]])
        }

    def _entry(self, file: SourceFile, batch: Batch) -> Entry:
        identity, spec = self._id(file.address), RECORD_SPECS[batch.table]
        series, release = file.release or (None, None)
        return {
            "spider": self.spider,
            "id": identity,
            "table": batch.table,
            "container": self._id(file.container + file.sheet),
            "within": [self._id(each) for each in {*file.within, self.reading.source}],
            "name": self._id(file.name),
            "scope": self.known.get((identity, batch.table), {}).get("scope") or identity,
            "exact": batch.by_content or (spec.unique and spec.cleaners.keys() <= {*spec.key, "dataset"}),
            "series": series,
            "release": release,
            "digest": self.reading.digest,
            "rows": 0,
            "filled": Counter(),
            "keys": bytearray(),
        }

    def _where(self, identity: int, table: str) -> tuple[Any, ...]:
        return files.c.spider == self.spider, files.c.id == identity, files.c.table == table

    def _id(self, address: str) -> int:
        return file_id(self._secret, address)


def latest_releases(connection: Connection, spider: str) -> dict[str, str]:
    query = select(files.c.series, func.max(files.c.release)).filter_by(spider=spider).group_by(files.c.series)
    return {series: order for series, order in connection.execute(query) if series}


def _union(first: bytes, second: bytes) -> bytes:
    if first == second:
        return first
    import numpy as np

    return np.union1d(np.frombuffer(first, "<i8"), np.frombuffer(second, "<i8")).tobytes()
