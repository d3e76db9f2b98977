from gradcrawl.items import Batch
from pipelines.stage import Stage


class Alarms(Stage):
    """Stops a crawl whose fields have emptied, before its rows replace good ones."""

    def process_item(self, item: Batch) -> Batch:
        self.spider.monitor.inspect(item)
        return item
