"""`scrapy crawl`, with a closing summary, and with one message and a non-zero exit for any failure."""

import argparse
import gc
import logging
from typing import Any

from scrapy.commands import crawl
from scrapy.exceptions import UsageError
from twisted.logger import globalLogBeginner

from gradcrawl.errors import UserError
from gradcrawl.monitoring.failures import explain
from gradcrawl.monitoring.outcomes import failure, summary
from gradcrawl.monitoring.progress import tell

logger = logging.getLogger(__name__)


class Command(crawl.Command):
    def run(self, args: list[str], opts: argparse.Namespace) -> None:
        if len(args) != 1:
            raise UsageError
        assert self.settings is not None
        globalLogBeginner.beginLoggingTo([], redirectStandardIO=False)  # or Twisted prints tracebacks itself
        try:
            spider = self._crawl(args[0], opts.spargs)
            tell(self.settings, summary(spider.name, spider.writer.counts, spider.unchanged_files))
        except Exception as error:
            if not isinstance(error, UserError):
                logger.debug("The crawl could not start", exc_info=True)
            tell(self.settings, failure(args[0], explain(error)))
            self.exitcode = 1

    def _crawl(self, name: str, arguments: dict[str, str]) -> Any:
        process: Any = self.crawler_process
        if name not in (names := process.spider_loader.list()):
            raise UserError(f"There is no spider named {name!r}. Choose from {', '.join(sorted(names))}.")
        crawler = process.create_crawler(name)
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
        return crawler.spider
