from gradcrawl.items import Batch
from gradcrawl.store.trim import flag_outliers


class TrimSalaries:
    """Has salaries beyond two standard deviations flagged.

    Everything stored is judged, just before the crawl commits, so neither order nor batch size can change a flag.
    """

    def process_item(self, item: Batch) -> Batch:
        if item.table == "salaries" and None in item.column("reports"):
            item.before_commit = flag_outliers
        return item
