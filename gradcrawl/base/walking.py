"""The base of spiders whose published copies hold far more than a polite walk of their site gathers in a day."""

from collections.abc import AsyncIterator
from typing import ClassVar

from gradcrawl.base.copies import has_all_copies, read_copies
from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import LayoutError, SiteError, UserError
from gradcrawl.hosts import host_of
from gradcrawl.items import Batch
from gradcrawl.monitoring.progress import tell
from gradcrawl.sources.catalogue import Copy
from gradcrawl.store.shortfalls import SITE, Shortfall, clear, note


class SiteGone(SiteError):
    """The site is not expected to be there, so the crawl has not failed."""

    def __init__(self, error: UserError) -> None:
        super().__init__(f"The site may be gone. {error}")
        self.cause = error.cause


class WalkingSpider(PagingSpider):
    without_site: ClassVar[str]  # what it costs if the site cannot be read
    with_copies = True  # `-a with_copies=no` reads the site alone

    def walk(self) -> AsyncIterator[Batch]:
        """The records on the site."""
        raise NotImplementedError

    @property
    def copies(self) -> list[Copy]:
        return super().copies if self.with_copies else []

    async def live(self) -> AsyncIterator[Batch]:
        """The copies come first, so they are stored whatever the site answers."""
        if self.source is not None:
            async for batch in self.walk():
                yield batch
            return
        missed = ""
        try:
            async for batch in read_copies(self):
                yield batch
        except SiteError as error:
            missed = f"Not all published copies could be read. {error}"
        try:
            if not self.priority:
                clear(self.writer, SITE)
                async for batch in self.walk():
                    yield batch
        except (SiteError, LayoutError) as error:
            note(self.writer, Shortfall.of(SITE, error, host_of(self.site), self.without_site))
            stored = "The published copies are stored." if has_all_copies(self) else ""
            message = " ".join(filter(None, [str(error), self.without_site, missed or stored]))
            if missed or not isinstance(error, SiteGone):
                raise UserError(message) from None
            self.may_be_empty = True
            tell(self.settings, f"{self.name}: {message}")
        if missed:
            raise UserError(missed)
