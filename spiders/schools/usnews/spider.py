from collections.abc import AsyncIterator, Iterable, Iterator
from urllib.parse import urlencode

from scrapy.http import TextResponse
from w3lib.url import add_or_replace_parameter, url_query_parameter

from gradcrawl.access.refusals import is_web_page
from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import dig_text, parse_html, parse_json
from gradcrawl.files.saved_pages import HTML_SUFFIXES, SavedFiles, page_bytes
from gradcrawl.items import Batch
from gradcrawl.records.values import number
from gradcrawl.sources.about import About
from spiders.schools.usnews.lists import Listing, from_page, from_reply, from_table, statistics

# One list for each kind of school, since a second would give other columns for the same row.
LISTS = {
    "engineering": {"program": "top-engineering-schools", "specialty": "mechanical-engineering"},
    "business": {"program": "top-business-schools", "specialty": "mba"},
}
MOST_PAGES = 100  # of ten schools; the longest list has about 20


class UsNews(PagingSpider):
    name = "usnews"
    about = About(
        publisher="U.S. News & World Report",
        url="https://www.usnews.com/best-graduate-schools",
        terms="The figures are the publisher's, and its search is undocumented. A refusal is final.",
        adds="Test scores, enrolment and tuition of engineering and business schools. Never a rank or a peer score.",
        checked_on="a real page of 2018, and real values in made-up replies",
        flaws="The site refuses some crawlers, so no result depends on it.",
    )
    site = "https://www.usnews.com/best-graduate-schools/api/"
    suffixes = (*HTML_SUFFIXES, ".json", ".csv")

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        files = SavedFiles("school_statistics")
        yield statistics(list(files.read(documents, _saved)), self.name)
        yield from files.losses()

    async def live(self) -> AsyncIterator[Batch]:
        for subject in self.pending_steps("lists", LISTS):
            first = self.url("search?" + urlencode({"format": "json", **LISTS[subject], "_page": 1}))
            async for batch in self.pages(first, _parse, most=MOST_PAGES, headers={"Accept": "application/json"}):
                yield batch


def _saved(document: Document) -> Iterable[Listing]:
    if document.suffix == ".csv":
        return from_table(document)
    page = page_bytes(document)
    return from_reply(parse_json(page)) if document.suffix == ".json" else from_page(parse_html(page))


def _parse(response: TextResponse) -> tuple[Batch, str | None]:
    if is_web_page(response.body):
        raise LayoutError("It is a web page, where the search's JSON was expected.")
    reply = parse_json(response.body)
    listings = from_reply(reply)
    page = int(url_query_parameter(response.url, "_page") or 1)
    more = listings and page < (number(dig_text(reply, "data", "totalPages")) or MOST_PAGES)
    link = add_or_replace_parameter(response.url, "_page", str(page + 1)) if more else None
    return statistics(listings, response.url), link
