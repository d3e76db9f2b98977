from contextlib import suppress

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.items import Batch
from gradcrawl.monitoring.failures import explain
from gradcrawl.store.writer import CrawlWriter
from pipelines.stage import Stage


class Store(Stage):
    """Upserts each batch and records the crawl.

    A crawl of files is stored whole or not at all. A live crawl keeps each page, so that the next one can resume.
    """

    def open_spider(self) -> None:
        self.writer = self.spider.writer = CrawlWriter(
            Home.from_environment(), self.spider.name, self.spider.source or "", all_or_nothing=self.spider.reads_files
        )

    def process_item(self, item: Batch) -> Batch:
        self.writer.write(item)
        return item

    def close_spider(self) -> None:
        try:
            if not self.spider.failure:
                self.spider.finish()
                self.writer.finish()
        except Exception as error:
            self.spider.fail(explain(error))
        if self.spider.failure:
            with suppress(UserError):  # then the store is what failed, and the spider already says so
                self.writer.abandon(self.spider.failure)
        self.writer.close()
