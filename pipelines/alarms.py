from gradcrawl.component import Component
from gradcrawl.items import Batch


class Alarms(Component):
    """Stops a crawl whose fields have emptied, before its rows replace good ones."""

    def process_item(self, item: Batch) -> Batch:
        self.spider.monitor.inspect(item)
        return item
