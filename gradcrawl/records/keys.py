"""Gives each record the key that it will have in every crawl and every release."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import repeat
from typing import Any

from gradcrawl.items import Batch
from gradcrawl.records.specs import RECORD_SPECS

COUNTS_IN_MEMORY = 200_000


class Keys:
    def __init__(self, secret: bytes, source: str) -> None:
        self._hasher = blake2b(f"{source}\n".encode(), key=secret, digest_size=8)
        self._copies = _Copies("")

    def of_ids(self, ids: Iterable[Any], namespace: str = "id") -> list[Any]:
        """The keyed hash of each id, and None where there is none."""
        texts = ["" if each is None else _canonical(each).strip() for each in ids]
        return self._hashes([text and f"{namespace} {text}" for text in texts])

    def of_records(self, batch: Batch) -> list[int]:
        spec = RECORD_SPECS[batch.table]
        if spec.unique:
            return self._hashes(_rows(batch, spec.key))
        keys = self.of_ids(batch.column("id"))
        if None in keys:
            rows = _rows(batch, spec.key)
            contents = self._hashes([row for row, key in zip(rows, keys, strict=True) if key is None])
            # Equal records can be different people, so the nth copy in a file gets the nth key.
            if batch.origin != self._copies.origin:
                self._copies = _Copies(batch.origin)
            copies = self._copies.number(contents)
            later = self._hashes(
                [f"copy {n} {each}" if n > 1 else "" for each, n in zip(contents, copies, strict=True)]
            )
            numbered = (first if key is None else key for first, key in zip(contents, later, strict=True))
            keys = [next(numbered) if key is None else key for key in keys]
        return keys

    def _hashes(self, texts: Iterable[str]) -> list[Any]:
        hashes: list[int | None] = []
        add, start, as_number = hashes.append, self._hasher.copy, int.from_bytes
        for text in texts:
            if text:
                hasher = start()
                hasher.update(text.encode("utf-8", "surrogatepass"))
                add(as_number(hasher.digest(), signed=True))
            else:
                add(None)
        return hashes


def _rows(batch: Batch, names: Sequence[str]) -> Iterable[str]:
    """Each record as text. An empty cell leaves no trace, so it is the same as an absent column."""
    columns: list[Iterable[str]] = [repeat("row", batch.size)]
    for name in sorted(batch.columns.keys() & names):
        values = batch.columns[name]
        texts = {value: "" if value is None else f"\x1f{name}={_canonical(value)}" for value in set(values)}
        columns.append(map(texts.__getitem__, values))
    return map("".join, zip(*columns, strict=True))


def _canonical(value: Any) -> str:
    """3, 3.0 and "3" are one value. A change here would duplicate stored rows at their next crawl."""
    whole = isinstance(value, bool) or (isinstance(value, float) and value.is_integer())
    return str(int(value) if whole else value)


class _Copies:
    """Counts each content in one file. Counts move to a temporary database as they grow, so memory stays flat."""

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self._counts: Counter[int] = Counter()
        self._disk: sqlite3.Connection | None = None

    def number(self, contents: list[int]) -> list[int]:
        """Which copy, from 1, each content is."""
        if len(self._counts) > COUNTS_IN_MEMORY:
            self._move_to_disk()
        counts = self._counts
        if self._disk:
            query = "SELECT content, copies FROM counts WHERE content IN (SELECT value FROM json_each(?))"
            counts.update(dict(self._disk.execute(query, [str([each for each in contents if each not in counts])])))
        numbers = []
        for content in contents:
            counts[content] = number = counts.get(content, 0) + 1
            numbers.append(number)
        return numbers

    def _move_to_disk(self) -> None:
        if not self._disk:
            self._disk = sqlite3.connect("", check_same_thread=False)  # SQLite deletes a nameless database itself
            self._disk.execute("CREATE TABLE counts (content INTEGER PRIMARY KEY, copies INTEGER)")
        with self._disk:
            self._disk.executemany("REPLACE INTO counts VALUES (?, ?)", sorted(self._counts.items()))
        self._counts.clear()
