from collections.abc import AsyncIterator, Iterator
from urllib.parse import urlsplit

from scrapy.http import TextResponse

from gradcrawl.base.walking import WalkingSpider
from gradcrawl.files.documents import Document
from gradcrawl.files.read_ahead import read_ahead
from gradcrawl.files.saved_pages import HTML_SUFFIXES
from gradcrawl.items import Batch
from gradcrawl.sources.about import About
from spiders.applicants.gradcafe.files import read_files, read_page
from spiders.applicants.gradcafe.published import MEMBERS_2024
from spiders.applicants.gradcafe.tailwind import PAST_THE_END

REPORTS = 'a[href*="/result/"], tr.row0, div#app[data-page]'  # in any markup
SHELL_WORDS = 30  # a page with fewer is waiting for its scripts


class GradCafe(WalkingSpider):
    """`-a max_pages=N` bounds the pages read on the live site in one crawl. The next crawl goes on from there."""

    name = "gradcafe"
    about = About(
        publisher="TheGradCafe, and the crawls of it published by deedy (2015) and Billy-Presume (2025)",
        url="https://www.thegradcafe.com/survey",
        terms="robots.txt allows /survey and says ai-train=no, so reports fetched since 2026 train no model. "
        "The published crawls state no licence.",
        adds="Applicants' own reports of decisions in every field, with grades, scores and funding.",
        checked_on="real saved pages",
        flaws="Reporters choose themselves, and about half report an admit. Most give no scores.",
    )
    site = "https://www.thegradcafe.com/survey"
    other_paths = ("/survey/", "/survey/index.php")
    suffixes = (*HTML_SUFFIXES, ".json")
    without_site = "That costs no training data: reports on the site train no model without its permission."
    max_pages = 200

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        return read_ahead(read_files(_crawl_in_project(documents) or documents))

    def walk(self) -> AsyncIterator[Batch]:
        return self.pages(self.base, _parse, newest_first=True, most=self.max_pages, render=REPORTS)

    def scripts_may_fill(self, page: TextResponse) -> bool:
        text = " ".join(page.xpath("//body//text()[not(parent::script or parent::style)]").getall())
        return super().scripts_may_fill(page) and len(text.split()) < SHELL_WORDS and PAST_THE_END not in text


def _crawl_in_project(documents: list[Document]) -> list[Document]:
    return [document for document in documents if document.name.endswith(MEMBERS_2024)]


def _parse(response: TextResponse) -> tuple[Batch, str | None]:
    page = read_page(response.text, response.url)
    # Links name the site's own host, also where another server stands in for it.
    link = urlsplit(page.next_link or "")._replace(scheme="", netloc="", fragment="").geturl()
    return page.batch(response.url), link or None
