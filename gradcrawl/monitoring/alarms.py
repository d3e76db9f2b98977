"""Notices a source that still parses but has lost most of its rows, or the values of a field."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import blake2b
from itertools import starmap
from pathlib import PurePosixPath
from typing import Any

from gradcrawl.errors import LayoutError
from gradcrawl.files.origins import SourceFile
from gradcrawl.items import Batch
from gradcrawl.records.specs import RECORD_SPECS
from gradcrawl.records.validate import filled_cells
from gradcrawl.store.files import Entry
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
        self.filled.update(filled_cells(batch))

    def counts(self) -> dict[str, Any]:
        return {"rows": dict(self.rows), "filled": dict(self.filled)}

    def check_rows(self) -> None:
        for table, before in self.before["rows"].items() if self.before else ():
            if before >= FEWEST_ROWS and self.rows[table] < before * ROWS_LEFT:
                raise LayoutError(
                    f"Rows collapsed: {self.label} gave {self.rows[table]:,} {table}, "
                    f"against {before:,} in the previous crawl. {ADVICE}"
                )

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
        # One table among many must not lose its records unnoticed either.
        replacements = self.writer.ledger.replacements() if self.writer.ledger and self.enabled else ()
        for each in (monitor, *starmap(_monitor_of, replacements)):
            each.check_rows()
            each.check_fields()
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


def _monitor_of(file: SourceFile, now: list[Entry], before: list[Entry]) -> Monitor:
    def summed(entries: list[Entry], earlier: dict[str, Any] | None = None) -> Monitor:
        monitor = Monitor(PurePosixPath(file.container + file.member).name, earlier)
        for entry in entries:
            monitor.rows[entry["table"]] += entry["rows"]
            monitor.filled.update(entry["filled"])
        return monitor

    return summed(now, summed(before).counts())


def digest_of(names: Iterable[str]) -> str:
    """Stands for files in the store, because a file can be named after a person."""
    return blake2b(repr(list(names)).encode(), digest_size=12).hexdigest()
