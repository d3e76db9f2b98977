"""The base of spiders for the Department of Labor's disclosure files, in which a row is one filing."""

import re
from collections.abc import AsyncIterator
from typing import ClassVar

from gradcrawl.base.copies import site_or_copies
from gradcrawl.base.downloads import file_name
from gradcrawl.base.table import TableSpider
from gradcrawl.errors import NotFound
from gradcrawl.items import Batch
from gradcrawl.records.dates import day
from gradcrawl.records.wages import annual_salary

DISCLOSURES_PAGE = "https://www.dol.gov/agencies/eta/foreign-labor/performance"


class LaborSpider(TableSpider):
    site = "https://www.dol.gov/"
    wanted: ClassVar[str]  # the file to download, in the page's words
    link: ClassVar[str]  # how the names of usable files start
    last_year: ClassVar[int] = 9999

    def live(self) -> AsyncIterator[Batch]:
        by_hand = (
            f"In a browser, open {DISCLOSURES_PAGE} and download the {self.wanted}. "
            f"Then run `gradrank crawl {self.name} -a source=FILE`."
        )
        return site_or_copies(self, self._newest(), by_hand)

    async def _newest(self) -> AsyncIterator[Batch]:
        page = await self.fetch(self.url(DISCLOSURES_PAGE.removeprefix(self.site)))
        links = {
            page.urljoin(link): period
            for link in page.css("a::attr(href)").getall()
            if (period := self._period(file_name(link))) and period[0] <= self.last_year
        }
        if not links:
            raise NotFound(f"{DISCLOSURES_PAGE} links to no known file.")
        async for batch in self.download(max(links, key=links.__getitem__)):
            yield batch

    def reshape(self, batch: Batch) -> None:
        batch.columns["annual_salary"] = list(map(annual_salary, batch.column("wage"), batch.column("period")))
        batch.convert("as_of", day)

    def _period(self, name: str) -> tuple[int, int] | None:
        found = re.fullmatch(rf"{self.link}_?(?:20)?(\d\d)(?:_Q(\d))?\w*\.xlsx", name, re.IGNORECASE)
        return (2000 + int(found[1]), int(found[2] or 4)) if found else None
