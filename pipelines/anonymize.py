from functools import cached_property

from gradcrawl.component import Component
from gradcrawl.items import Batch
from gradcrawl.records.anonymize import Anonymizer


class Anonymize(Component):
    """After this stage a record has no field for a name, an id or free text."""

    @cached_property
    def anonymize(self) -> Anonymizer:
        """Made at the first batch, so that a crawl that fails at once creates no store and no key."""
        return Anonymizer(self.spider.writer.secret, self.spider.name)

    def process_item(self, item: Batch) -> Batch:
        return self.anonymize(item)
