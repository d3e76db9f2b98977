"""Downloads files whose content never changes, and reads as many of them as arrive.

Raw files hold personal data and cannot wait on disk for the next crawl, so what is not read now is fetched again.
"""

from collections.abc import AsyncIterator
from contextlib import ExitStack
from typing import TYPE_CHECKING

from gradcrawl.base.downloads import Download, download_file
from gradcrawl.errors import Refused, SiteError, Unreadable, UserError
from gradcrawl.files.saved_pages import HTML_SUFFIXES
from gradcrawl.items import Batch
from gradcrawl.store.database import StoreError
from gradcrawl.store.shortfalls import download_checkpoint, lacking

if TYPE_CHECKING:
    from gradcrawl.base.source import SourceSpider


async def download_pinned(spider: "SourceSpider", names: dict[str, str]) -> AsyncIterator[Batch]:
    """`names` has each file's name by its address. Raises at the end if one of them is still not stored."""
    urls = list(names)
    if not (wanted := lacking(urls, spider.checkpoint)):
        spider.writer.unchanged_files += len(urls)
        return
    with ExitStack() as cleanup:
        files, error = await _fetch(spider, names, wanted, cleanup)
        try:
            if files:
                for batch in spider.read_downloads(urls, files, [url for url in wanted if url not in files]):
                    yield batch
        except StoreError:
            raise
        except UserError as cause:
            files, error = {}, error or Unreadable(str(cause))
    if error and not files and not error.cause.closes_host and not spider.writer.checkpoint(download_checkpoint(urls)):
        spider.writer.set_checkpoint(download_checkpoint(urls), {"lacking": wanted})
    if error:
        raise error


async def _fetch(
    spider: "SourceSpider", names: dict[str, str], wanted: list[str], cleanup: ExitStack
) -> tuple[dict[str, Download], SiteError | None]:
    """The wanted files that can be had, with those that they need; and what kept the others."""

    async def fetch(url: str) -> Download:
        try:
            file = await download_file(spider, url, names[url], {}, cleanup, alone=len(names) == 1)
        except Refused as error:
            if error.status == 200 and url.endswith(HTML_SUFFIXES):  # the refusal that the copy's maker saved
                raise Unreadable(f"{names[url]} is a saved refusal.") from None
            raise
        assert file
        return file

    key = [url for url, name in names.items() if name == spider.key_file]
    needed = key or [url for url in names if url not in wanted]
    files: dict[str, Download] = {}
    error = None
    for url in (each for each in wanted if each not in key):
        try:
            file = await fetch(url)
        except SiteError as missed:
            error = missed
            if missed.cause.lasts:
                continue
            break
        files = files or {each: await fetch(each) for each in needed}
        files[url] = file
    return {url: files[url] for url in names if url in files}, error
