"""Notices a source that still parses but has lost most of its rows, or the values of a field."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from pathlib import PurePosixPath
from typing import Any

from gradcrawl.errors import LayoutError
from gradcrawl.items import Batch
from gradcrawl.records.specs import RECORD_SPECS
from gradcrawl.store.writer import CrawlWriter

FEWEST_ROWS = 10  # an earlier crawl with fewer says too little
ROWS_LEFT = 0.5
VALUES_LEFT = 0.1
BY_CHANCE = 0.001
ALIKE_ROWS = 3  # neighbouring rows, such as one applicant's, are filled alike, so they count as one draw
SITE_CHECKPOINT = "site counts"
ADVICE = "The source's layout may have changed. If the change is real, crawl once with `-a alarms=off`."


@dataclass
class Monitor:
    """Counts the rows and values in one part of a source, to compare with the last good crawl of the same part."""

    label: str
    before: dict[str, Any] | None
    rows: Counter[str] = field(default_factory=Counter)  # by table
    filled: Counter[str] = field(default_factory=Counter)  # by "table.column"

    def add(self, batch: Batch) -> None:
        self.rows[batch.table] += batch.size
        for name in batch.columns.keys() & RECORD_SPECS[batch.table].cleaners.keys():
            self.filled[f"{batch.table}.{name}"] += batch.size - batch.columns[name].count(None)

    def counts(self) -> dict[str, Any]:
        return {"rows": dict(self.rows), "filled": dict(self.filled)}

    def check_rows(self) -> None:
        for table, before in self.before["rows"].items() if self.before else ():
            _check_size(self.label, table, self.rows[table], before)

    def check_fields(self) -> None:
        if not self.before:
            return
        for name, filled_before in sorted(self.before["filled"].items()):
            table, _, column = name.partition(".")
            rows, rows_before = self.rows[table], self.before["rows"][table]
            # An earlier release may have counted a column that this one does not collect.
            if min(rows, rows_before) < FEWEST_ROWS or column not in RECORD_SPECS[table].cleaners:
                continue
            share, share_before = self.filled[name] / rows, filled_before / rows_before
            unlikely = (1 - share_before) ** (min(rows, rows_before) / ALIKE_ROWS) < BY_CHANCE
            if share_before >= VALUES_LEFT and share < share_before * VALUES_LEFT and unlikely:
                raise LayoutError(
                    f"A field collapsed: `{column}` is filled in {share:.0%} of the {table} from {self.label}, "
                    f"against {share_before:.0%} in the previous crawl. {ADVICE}"
                )


class CrawlMonitor:
    """One monitor for each set of files, and one for the site's pages, so that only like is compared with like."""

    def __init__(self, writer: CrawlWriter, *, enabled: bool) -> None:
        self.writer = writer
        self.enabled = enabled
        self._files: Monitor | None = None

    def check_files(self, label: str, digest: str, read: Callable[[], Iterable[Batch]]) -> Iterator[Batch]:
        checkpoint = f"counts {digest}"
        monitor = self._files = self._monitor(label, checkpoint)
        try:
            yield from read()
        finally:
            self._files = None
        monitor.check_rows()
        monitor.check_fields()
        # One table among many must not lose its records unnoticed either.
        for file, table, rows, before in self.writer.ledger.sizes() if self.writer.ledger and self.enabled else ():
            _check_size(PurePosixPath(file.container + file.member).name, table, rows, before)
        self.writer.set_checkpoint(checkpoint, monitor.counts())

    def inspect(self, batch: Batch) -> None:
        """Sees each cleaned batch before it is stored. Pages are all alike, so they are judged as they come."""
        (self._files or self._site).add(batch)
        if not self._files:
            self._site.check_fields()

    def finish(self, *, whole: bool) -> None:
        """A crawl that is not `whole` read only some pages, so its few rows are no alarm."""
        if not self._site.rows:
            return
        if whole:
            self._site.check_rows()
        if whole or not self._site.before:
            self.writer.set_checkpoint(SITE_CHECKPOINT, self._site.counts())

    @cached_property
    def _site(self) -> Monitor:
        return self._monitor("the site", SITE_CHECKPOINT)

    def _monitor(self, label: str, checkpoint: str) -> Monitor:
        return Monitor(label, self.writer.checkpoint(checkpoint) if self.enabled else None)


def _check_size(label: str, table: str, rows: int, before: int) -> None:
    if before >= FEWEST_ROWS and rows < before * ROWS_LEFT:
        raise LayoutError(
            f"Rows collapsed: {label} gave {rows:,} {table}, against {before:,} in the previous crawl. {ADVICE}"
        )


def digest_of(names: Iterable[str]) -> str:
    """Stands for files in the store, because a file can be named after a person."""
    return blake2b(repr(list(names)).encode(), digest_size=12).hexdigest()
