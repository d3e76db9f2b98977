"""The base of every spider: the same parser reads a live site, another base URL, or files."""

import asyncio
import os
from collections.abc import AsyncGenerator, AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, aclosing
from functools import cache, cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Any, ClassVar, Self
from urllib.parse import urlsplit

from scrapy import signals
from scrapy.crawler import Crawler

from gradcrawl.access.permissions import CLOSED_SITES, require_permission
from gradcrawl.base.addresses import base_urls, listed_files
from gradcrawl.base.arguments import checked_arguments
from gradcrawl.base.copies import read_copies
from gradcrawl.base.downloads import Download, download_file, file_name
from gradcrawl.base.fetching import WEB_SCHEMES, FetchingSpider
from gradcrawl.base.pinned import download_pinned
from gradcrawl.errors import LayoutError, NotFound, SiteError, UserError
from gradcrawl.files.documents import Document, find_documents, unpack
from gradcrawl.files.origins import Release, SourceFile, locate, on_disk, real_path
from gradcrawl.home import Home
from gradcrawl.items import Batch
from gradcrawl.monitoring.alarms import CrawlMonitor, digest_of
from gradcrawl.monitoring.failures import explain
from gradcrawl.monitoring.outcomes import drop_reasons
from gradcrawl.monitoring.progress import tell
from gradcrawl.sources.about import About
from gradcrawl.sources.catalogue import Copy, copies_of
from gradcrawl.store.files import Reading
from gradcrawl.store.shortfalls import clear, download_checkpoint
from gradcrawl.store.writer import CrawlWriter


class SourceSpider(FetchingSpider):
    about: ClassVar[About]
    suffixes: ClassVar[tuple[str, ...]]  # of the files that `read` understands

    replaces: ClassVar[bool] = False  # whether a file that is read again replaces what it said. Reports accumulate
    scoped: ClassVar[bool] = False  # whether ids and equal records mean nothing outside their own file
    key_file: ClassVar[str] = ""  # in a copy: the one file that each other needs, so that they can be read in parts

    full = False  # `-a full=yes` reads again what earlier crawls have read
    alarms = True  # `-a alarms=off` accepts a source that has really shrunk
    priority = 0  # `-a priority=N` reads only the copies of that priority

    failure: str | None = None
    may_be_empty = False  # set where no records is a true answer, not a sign of a changed layout
    partial = False  # set where the crawl reads only some of the site's pages, so that few rows are no alarm
    completed = False
    _documents: list[Document]
    _job: str | None = None  # scrapyd's id for this crawl

    def read(self, document: Document) -> Iterator[Batch]:
        """The records in one file."""
        raise NotImplementedError

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        """Override where files must be read together."""
        for document in documents:
            yield from self.read(document)

    def release(self, document: Document) -> Release | None:
        """Override where a publisher issues a table again under another name. Only the latest is kept."""
        return None

    @property
    def copies(self) -> list[Copy]:
        """Those that this crawl may read."""
        return [copy for copy in copies_of(self.name) if self.priority in (0, copy.priority)]

    async def live(self) -> AsyncIterator[Batch]:
        """The records on the live site, through `fetch` and `download`. Each batch is stored before `yield` returns."""
        if self.source is None and not copies_of(self.name):
            raise UserError(f"{self.name} reads files that you bring: add `-a source=FILE`.")
        async for batch in self.download(self.source) if self.source else read_copies(self):
            yield batch

    async def download(self, *urls: str, names: Sequence[str] = (), pinned: bool = False) -> AsyncIterator[Batch]:
        """The records in files that are read together, unless an earlier crawl read the very same files.

        A `pinned` address never changes its content, so it is not asked for twice.
        """
        named = dict(zip(urls, names or map(file_name, urls), strict=True))
        async for batch in download_pinned(self, named) if pinned else self._download_changed(named):
            yield batch

    async def _download_changed(self, names: dict[str, str]) -> AsyncIterator[Batch]:
        urls, alone = list(names), len(names) == 1
        known = self.checkpoint(download_checkpoint(urls)) or {}
        conditions = known.get("conditions", {}) if alone else {}
        with ExitStack() as cleanup:
            fetched = {
                url: await download_file(self, url, names[url], conditions, cleanup, alone=alone) for url in urls
            }
            files = {url: file for url, file in fetched.items() if file}
            if not files or known.get("digests") == [file.digest for file in files.values()]:
                self.writer.unchanged_files += len(urls)
                return
            for batch in self.read_downloads(urls, files):
                yield batch

    def read_downloads(
        self, urls: list[str], files: dict[str, Download], lacking: Sequence[str] = ()
    ) -> Iterator[Batch]:
        """Stores `files`, which came from some of `urls`, whole or not at all."""
        documents = [each for file in files.values() for each in unpack(file.document, self.suffixes)]
        containers = {file.document.name: url for url, file in files.items()}
        label = "the download" if self.personal_files else file_name(urls[0])
        with self.writer.transaction():
            if len(files) < len(urls):
                self.writer.set_checkpoint(f"counts {digest_of(urls)}", None)  # an earlier part is no measure of this
            yield from self._read_together(label, documents, urls[0], containers, digest_of(urls))
            digests, first = [file.digest for file in files.values()], next(iter(files.values()))
            known = {"digests": digests, "conditions": first.conditions, "lacking": list(lacking)}
            self.writer.set_checkpoint(download_checkpoint(urls), known)

    def checkpoint(self, name: str) -> Any:
        """How far earlier crawls got."""
        return None if self.full else self.writer.checkpoint(name)

    def fail(self, message: str) -> None:
        """End the crawl. The first cause is the one that the user is told."""
        self.failure = self.failure or message

    def finish(self) -> None:
        """Called before the last commit. Raises if the crawl, though free of errors, cannot be trusted."""
        counts = self.writer.counts
        if not self.completed:
            if not self.crawler.crawling:
                kept = "Nothing was stored." if self.reads_files else "The next crawl goes on from here."
                raise UserError(f"The crawl was interrupted. {kept}")
            if self.reads_files:
                raise UserError("A CLOSESPIDER limit ended the crawl. Files are stored whole, so nothing was stored.")
            return
        if not (counts.stored or counts.unchanged or self.writer.unchanged_files or self.may_be_empty):
            raise UserError(
                f"Every record was dropped ({drop_reasons(counts)})."
                if counts.read
                else "The source gave no records. It may be empty, or its layout may have changed."
            )
        self.monitor.finish(whole=not self.partial)

    @cached_property
    def writer(self) -> CrawlWriter:
        """A crawl of files is stored whole or not at all. A live crawl keeps each page, so that the next can resume."""
        home, target = Home.from_environment(), self.source or ""
        return CrawlWriter(home, self.name, target, all_or_nothing=self.reads_files, job=self._job)

    @cached_property
    def monitor(self) -> CrawlMonitor:
        return CrawlMonitor(self.writer, enabled=self.alarms)

    @classmethod
    def from_crawler(cls, crawler: Crawler, *args: Any, **kwargs: Any) -> Self:
        spider = super().from_crawler(crawler, *args, **checked_arguments(cls, kwargs, crawler.settings))
        if spider.reads_files:
            spider.source = os.path.abspath(os.path.expanduser(str(spider.source)))  # noqa: PTH100, PTH111
            spider._documents = find_documents(Path(spider.source), spider.suffixes, spider.file_alias)
        elif spider.source is None and spider.name in CLOSED_SITES:
            require_permission(spider.name, spider.about.instead)
        if spider.priority and (spider.source or not spider.copies):
            raise UserError(f"It has no copy of priority {spider.priority} to read. `gradrank sources` lists them.")
        crawler.signals.connect(spider._pipeline_failed, signals.item_error)
        return spider

    async def start(self) -> AsyncIterator[Any]:
        try:
            async with aclosing(self._batches()) as batches:
                async for batch in batches:
                    if self.no_training:
                        batch.fill("no_training", True)
                    yield batch
                    await self._pipelines_done()
                    if self.failure:
                        return
            self.completed = True
        except Exception as error:
            self.logger.debug("The spider failed", exc_info=True)
            self.fail(explain(error))

    async def _pipelines_done(self) -> None:
        """Waiting keeps memory flat, and keeps checkpoints behind the rows that they stand for."""
        while (pipelines := self.crawler.engine.scraper.slot) and not pipelines.is_idle():
            await asyncio.sleep(0)

    def _pipeline_failed(self, failure: Any) -> None:
        self.fail(explain(failure.value))

    async def _batches(self) -> AsyncGenerator[Batch]:
        if self.reads_files:
            source, digest = str(self.source), digest_of(document.name for document in self._documents)
            for batch in self._read_together("the source", self._documents, source, on_disk(Path(source)), digest):
                yield batch
            return
        for copy in self.copies if self.source is None else ():
            clear(self.writer, copy.title)  # one that only stands in for the site may not be needed this time
        async for batch in self._from_url(self.source) if self.source else self.live():
            yield batch

    def _read_together(
        self, label: str, documents: list[Document], source: str, containers: dict[str, str], digest: str
    ) -> Iterator[Batch]:
        """`containers` has the path or address of each file, by the name that its documents start with."""
        releases = {each.name: release for each in documents if (release := self.release(each))}
        sheet = f"#{name.casefold()}" if (name := getattr(self, "sheet", None)) else ""
        digest += sheet
        whole = source if source.lower().startswith(WEB_SCHEMES) else real_path(source)

        @cache
        def file_of(name: str) -> SourceFile:
            return SourceFile(*(locate(name, containers) or (whole, "")), sheet, releases.get(name))

        if not (documents := self._latest(documents, releases)):
            return
        tables = [file_of(each.name) for each in documents if self.replaces]
        self.writer.start(Reading(source, digest, file_of, tables, self.scoped))
        yield from self.monitor.check_files(label, digest, partial(self.read_all, documents))

    def _latest(self, documents: list[Document], releases: dict[str, Release]) -> list[Document]:
        latest = dict(sorted([*self.writer.latest_releases().items(), *releases.values()])) if releases else {}
        outdated = {name: series for name, (series, order) in releases.items() if order < latest[series]}
        for name, series in outdated.items():
            if (series, latest[series]) not in releases.values():
                tell(self.settings, f"Skipped {name}: a later release of it is stored.")
                self.may_be_empty = True
        return [each for each in documents if each.name not in outdated]

    async def _from_url(self, source: str) -> AsyncIterator[Batch]:
        """Tries each thing that the address can be, until one gives records."""
        errors: list[UserError] = []
        for attempt in self._attempts(source):
            try:
                async for batch in attempt:
                    yield batch
                return
            except (SiteError, LayoutError) as error:
                if self.writer.counts.read or self.writer.unchanged_files:
                    raise
                errors.append(error)
                if not isinstance(error, NotFound | LayoutError):
                    break
        raise next((error for error in errors if not isinstance(error, NotFound)), errors[0])

    def _attempts(self, source: str) -> Iterator[AsyncIterator[Batch]]:
        suffix = PurePosixPath(file_name(source)).suffix.lower()
        if suffix in (*self.suffixes, ".zip") and suffix != ".php":  # that is a saved page on disk, but the site here
            yield self.download(source)
            return
        for base in base_urls(source, [urlsplit(self.site).path, *self.other_paths]):
            self.base = base
            yield self.live()
        yield self._from_listing(source)

    async def _from_listing(self, url: str) -> AsyncIterator[Batch]:
        files = await listed_files(self, url, self.suffixes)
        async for batch in self.download(*files.values(), names=list(files)):
            yield batch
