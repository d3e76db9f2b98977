"""Reads a spider's published copies."""

from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

from gradcrawl.errors import NotFound
from gradcrawl.items import Batch
from gradcrawl.monitoring.progress import tell
from gradcrawl.sources.catalogue import copies_of

if TYPE_CHECKING:
    from gradcrawl.base.source import SourceSpider


async def read_copies(spider: "SourceSpider") -> AsyncIterator[Batch]:
    gone: list[NotFound] = []
    downloads = [urls for copy in copies_of(spider.name) for urls in copy.downloads]
    for urls in downloads:
        try:
            async for batch in spider.download(*urls, pinned=True):
                yield batch
        except NotFound as error:
            gone.append(error)
    if len(gone) == len(downloads):
        raise gone[0]
    for each in gone:  # one withdrawn set must not cost the others
        tell(spider.settings, f"{each} That published file is left out.")
