"""Spiders that walk through many pages, and go on where an earlier crawl stopped."""

import re
from collections import Counter
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Sequence
from typing import Any

from scrapy.http import TextResponse

from gradcrawl.base.fetching import naming_page
from gradcrawl.base.source import SourceSpider
from gradcrawl.errors import LayoutError, NotFound
from gradcrawl.items import Batch
from gradcrawl.monitoring.progress import tell
from gradcrawl.records.keys import Keys

PageParser = Callable[[TextResponse], tuple[Batch, str | None]]  # a page's records, and the link to the next page
TRY_AGAIN = "The site's paging may have changed. The next crawl tries again for the later pages."
UNSEEN_EVERY = 4  # every fourth school is one with no data, or else such schools would never gain any


class PagingSpider(SourceSpider):
    @property
    def keys(self) -> Keys:
        return Keys(self.writer.secret, self.name)

    async def pages(
        self, first_url: str, parse: PageParser, *, newest_first: bool = False, most: int | None = None, **fetch: Any
    ) -> AsyncIterator[Batch]:
        """Each page of a listing, at `most` so many in one crawl.

        The store keeps the page ranges still to read. With `newest_first`, a crawl adds one range, from the top down
        to the records that led the listing last time; a record that merely is in the store may have a gap below it.
        """
        name = f"pages {first_url}"
        state = self.checkpoint(name) or {"top": [], "stretches": []}
        top, ranges = state["top"], state["stretches"]
        saved_links = {page_range["url"] for page_range in ranges}
        self.partial |= bool(ranges)
        self.may_be_empty |= bool(ranges)
        if newest_first or not ranges:
            ranges = [{"url": first_url, "until": top}, *ranges]
        seen: set[int] = set()
        first_page, count = None, 0
        while ranges and count != most:
            url, until = ranges[0]["url"], ranges[0]["until"]
            try:
                response = await self.fetch(url, **fetch)
                with naming_page(url):
                    batch, link = parse(response)
                content = hash(repr(batch.columns.get("id") or batch.columns)) if batch.size else hash(url)
                repeats = content in seen or (content == first_page and url != first_url)
            except NotFound:
                if url not in saved_links:
                    raise
                repeats = True
            if repeats and url in saved_links:
                saved_links.remove(url)  # it has expired, so the way to its records is from the top again
                ranges, seen = [{"url": first_url, "until": until}, *ranges[1:]], set()
                continue
            if repeats:
                tell(self.settings, f"{self.name}: {url} repeats an earlier page, so the crawl stops here. {TRY_AGAIN}")
                yield Batch(batch.table, {}, url, Counter({"on a repeated page": batch.size}))
                break
            if url == first_url:
                first_page = content
                if newest_first and not batch.size:
                    raise LayoutError(f"{url} lists no records. Its layout may have changed.")
            seen.add(content)
            count += 1
            yield batch
            keys = self.writer.last_keys
            if newest_first and count == 1 and keys:
                top = keys
            ranges = ranges[1:]
            if link and set(until).isdisjoint(keys):
                ranges = [{"url": response.urljoin(link), "until": until}, *ranges]
            else:
                self.partial |= bool(link)
                seen.clear()  # the next range may overlap this one
            self._save_progress(name, {"top": top, "stretches": ranges})
        self.partial |= bool(ranges)

    def pending_steps(
        self, name: str, steps: Collection[str], *, most: int | None = None, personal: bool = False
    ) -> Iterator[str]:
        """The steps that this round has not yet done, at `most` so many. A new round starts when all are done.

        A step is done once the loop asks for the next. What is done is stored, as keyed hashes if it is `personal`.
        """
        by_id = dict(zip(self.keys.of_ids(steps) if personal else steps, steps, strict=True))
        done = set(self.checkpoint(f"round {name}") or ())
        left = [each for each in by_id if each not in done]
        if not left:
            done, left = set(), list(by_id)
        if len(left[:most]) < len(by_id):
            self.partial = True
            self.may_be_empty |= bool(done)
        for each in left[:most]:
            yield by_id[each]
            done.add(each)
            self._save_progress(f"round {name}", sorted(done))

    def schools(self, offered: Sequence[str] | None = None) -> list[str]:
        """The names of the schools in the order to crawl them, which the last build chose. Empty before any build.

        Given the names that a site `offered`, it puts those in that order, with the ones unknown to the build last.
        """
        rows = self.writer.priorities()
        with_data, unseen = ([row.name for row in rows if row.has_data == wanted] for wanted in (True, False))
        positions = {name: position + position // (UNSEEN_EVERY - 1) for position, name in enumerate(with_data)}
        positions |= {name: (position + 1) * UNSEEN_EVERY - 1 for position, name in enumerate(unseen)}
        folded = {_folded(name): position for name, position in positions.items()}
        names = positions if offered is None else offered
        return sorted(names, key=lambda name: folded.get(_folded(name), float("inf")))

    def _save_progress(self, name: str, progress: Any) -> None:
        if not self.full:  # reading the first pages again must not undo hours of earlier progress
            self.writer.set_checkpoint(name, progress)


def _folded(name: str) -> str:
    return re.sub(r"\W", "", name.casefold().replace("&", "and").removesuffix("main campus"))
