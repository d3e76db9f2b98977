"""Reads a spider's published copies. A file that cannot be had costs only itself, and the next crawl asks again."""

import random
from collections.abc import AsyncIterator, Iterator
from typing import TYPE_CHECKING

from gradcrawl.errors import Cause, SiteError
from gradcrawl.hosts import host_of
from gradcrawl.items import Batch
from gradcrawl.monitoring.outcomes import files_of
from gradcrawl.monitoring.progress import tell
from gradcrawl.sources.catalogue import Copy, copies_of
from gradcrawl.store.shortfalls import SITE, Shortfall, clear, download_checkpoint, files_lacking, lacking, note

if TYPE_CHECKING:
    from gradcrawl.base.source import SourceSpider

# Counted in misses in a row. After the first few, files are tried at random, so that a gap is not taken for the end.
IN_ORDER, MOST_MISSES = 10, 30
MOST_MISSES_AGAIN = 3  # among the files that an earlier crawl missed
MOST_FAILURES = 3  # of the server or the connection, since each is retried with pauses


async def read_copies(spider: "SourceSpider") -> AsyncIterator[Batch]:
    """Raises at the end if a file may yet be had, or if there is none at all."""
    errors = []
    for copy in spider.copies:  # what a crawl that is cut short leaves on record
        note(spider.writer, Shortfall(copy.title, Cause.UNFINISHED))
    for copy in spider.copies:
        reading = _Reading(spider, copy)
        async for batch in reading.batches():
            yield batch
        if not reading.errors:
            clear(spider.writer, copy.title)
            continue
        error = max(reading.errors, key=_gravity)
        note(spider.writer, Shortfall.of(copy.title, error, host_of(copy.folder)))
        errors.append((copy, error))
    if passing := [error for _, error in errors if not error.cause.lasts]:
        raise max(passing, key=_gravity)
    if errors and all(_count(spider, copy) == len(copy.addresses) for copy in copies_of(spider.name)):
        raise errors[0][1]
    spider.may_be_empty |= bool(errors)
    for copy, error in errors:
        missed = files_of(copy.title, _count(spider, copy), len(copy.addresses))
        tell(spider.settings, f"{spider.name} is incomplete: it lacks {missed}. {error}")


async def site_or_copies(spider: "SourceSpider", site: AsyncIterator[Batch], by_hand: str) -> AsyncIterator[Batch]:
    """The publisher's own files, or else the copies, with a word on how to get the newer files `by_hand`."""
    try:
        clear(spider.writer, SITE)
        async for batch in site:
            yield batch
        return
    except SiteError as error:
        if spider.source is not None:
            raise type(error)(f"{error} {by_hand}", error.status) from None
        missed = error
    advice = f"Its published copies may be older, or only samples. {by_hand}"
    note(spider.writer, Shortfall.of(SITE, missed, host_of(spider.site), advice))
    try:
        async for batch in read_copies(spider):
            yield batch
    except SiteError as error:
        raise SiteError(f"{missed} {by_hand} The published copies could not be read either. {error}") from None
    if not (missed.cause.lasts or missed.cause is Cause.REFUSED):
        raise SiteError(f"{missed} {advice}")
    tell(spider.settings, f"{spider.name}: {missed} {advice}")


def has_all_copies(spider: "SourceSpider") -> bool:
    return not any(_count(spider, copy) for copy in copies_of(spider.name))


def _gravity(error: SiteError) -> tuple[bool, bool]:
    return error.cause.closes_host, not error.cause.lasts


def _count(spider: "SourceSpider", copy: Copy) -> int:
    return files_lacking(copy, spider.writer.checkpoint)


class _Reading:
    def __init__(self, spider: "SourceSpider", copy: Copy) -> None:
        self.spider, self.copy = spider, copy
        self.errors: list[SiteError] = []
        self.misses = self.failures = 0  # in a row

    async def batches(self) -> AsyncIterator[Batch]:
        for urls in self._in_turn():
            try:
                async for batch in self.spider.download(*urls, pinned=True):
                    yield batch
                self.misses = self.failures = 0
            except SiteError as error:
                self.errors.append(error)
                if error.cause.closes_host:
                    self.spider.closed_hosts[host_of(urls[0])] = error.cause
                self.misses += 1
                self.failures += not error.cause.lasts
                if error.cause.closes_host or self.failures == MOST_FAILURES:
                    return

    def _in_turn(self) -> Iterator[list[str]]:
        new, missed = [], []
        for urls in self.copy.downloads:
            if not self.spider.checkpoint(download_checkpoint(urls)):
                new.append(urls)
            elif lacking(urls, self.spider.checkpoint):
                missed.append(urls)
            else:
                self.spider.writer.unchanged_files += len(urls)
        for waiting, in_order, most in ((new, IN_ORDER, MOST_MISSES), (missed, 0, MOST_MISSES_AGAIN)):
            self.misses = 0
            while waiting and self.misses < most:
                yield waiting.pop(0 if self.misses < in_order else random.randrange(len(waiting)))
