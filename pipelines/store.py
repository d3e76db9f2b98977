from contextlib import suppress

from gradcrawl.component import Component
from gradcrawl.errors import UserError
from gradcrawl.items import Batch
from gradcrawl.monitoring.failures import explain


class Store(Component):
    """Upserts each batch, and records the crawl in the store and in Scrapy's stats."""

    def process_item(self, item: Batch) -> Batch:
        self.spider.writer.write(item)
        return item

    def close_spider(self) -> None:
        spider, writer = self.spider, self.spider.writer
        try:
            if not spider.failure:
                spider.finish()
                writer.finish()
        except Exception as error:
            spider.fail(explain(error))
        if spider.failure:
            with suppress(UserError):  # then the store is what failed, and the spider already says so
                writer.abandon(spider.failure)
        writer.close()
        for name in ("read", "stored", "unchanged"):
            self.crawler.stats.set_value(f"records/{name}", getattr(writer.counts, name))
        for reason, count in (+writer.counts.dropped).items():
            self.crawler.stats.set_value(f"records/dropped/{reason}", count)
