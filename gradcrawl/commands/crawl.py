"""`scrapy crawl`, with a closing summary, and with one message and a non-zero exit for any failure."""

import argparse
import gc
import logging
import os
from contextlib import closing, suppress
from threading import Thread
from typing import Any

from scrapy.commands import crawl
from scrapy.exceptions import UsageError
from twisted.logger import globalLogBeginner

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.monitoring.failures import explain
from gradcrawl.monitoring.outcomes import failure, remarks, summary
from gradcrawl.monitoring.progress import tell
from gradcrawl.store.writer import CrawlWriter

logger = logging.getLogger(__name__)


class Command(crawl.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) != 1:
            raise UsageError
        assert self.settings is not None
        globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)  # or Twisted prints tracebacks itself
        if self.settings.getbool("END_WITH_PARENT"):
            Thread(target=_end_with_parent, daemon=True).start()
        name, crawler = args[0], None
        try:
            crawler = self._crawler_named(name)
            writer = self._crawl(crawler, opts.spargs)
            tell(self.settings, summary(name, writer.counts, writer.unchanged_files))
            if removed := writer.changes.removed.total():
                tell(self.settings, f"{name}: Removed {removed:,} that the source no longer gives.")
            for remark in remarks(name, writer.changes, stored=writer.counts.stored > 0):
                tell(self.settings, f"{name}: {remark}")
        except Exception as error:
            if not isinstance(error, UserError):
                logger.debug("The crawl could not start", exc_info=True)
            tell(self.settings, failure(name, explain(error)))
            self.exitcode = 1
            if job := opts.spargs.get("_job"):
                _record_failure(name, crawler and crawler.spider, job, explain(error))

    def _crawler_named(self, name: str) -> Any:
        assert self.crawler_process
        if name not in (names := self.crawler_process.spider_loader.list()):
            raise UserError(f"There is no spider named {name!r}. Choose from {', '.join(sorted(names))}.")
        return self.crawler_process.create_crawler(name)

    def _crawl(self, crawler: Any, arguments: dict[str, str]) -> CrawlWriter:
        process: Any = self.crawler_process
        crawling = process.crawl(crawler, **arguments)
        # Modules and rows hold no garbage cycles, yet searching them costs a quarter of a crawl.
        gc.freeze()
        gc.set_threshold(100_000)
        process.start()
        if not crawling.done() or crawling.cancelled():
            raise UserError("The crawl was interrupted.")
        crawling.result()
        if crawler.spider.failure:
            raise UserError(crawler.spider.failure)
        return crawler.spider.writer


def _end_with_parent() -> None:
    """Standard input is a pipe, which closes however the parent ends. The store undoes what is not yet committed."""
    os.read(0, 1)
    os._exit(1)


def _record_failure(name: str, spider: Any, job: str, cause: str) -> None:
    """A job can fail before the store stage opens, as with a bad argument, or after it closes, as with a feed."""
    writer = spider.writer if spider else CrawlWriter(Home.from_environment(), name, "", all_or_nothing=True, job=job)
    with suppress(UserError, OSError), closing(writer):  # then the store is what failed
        writer.abandon(cause)
