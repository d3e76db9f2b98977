from collections.abc import AsyncIterator, Iterator
from urllib.parse import urlsplit

from scrapy.http import TextResponse

from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import LayoutError, NotFound, SiteError
from gradcrawl.files.documents import Document
from gradcrawl.files.read_ahead import read_ahead
from gradcrawl.files.saved_pages import HTML_SUFFIXES
from gradcrawl.items import Batch
from gradcrawl.monitoring.progress import tell
from gradcrawl.sources.about import GITHUB_FILES, About
from spiders.applicants.gradcafe.files import read_files, read_page
from spiders.applicants.gradcafe.published import MEMBERS_2024, PAGE_COUNTS_2015, PAGES_2015, RESULTS_2024
from spiders.applicants.gradcafe.tailwind import PAST_THE_END

REPORTS = 'a[href*="/result/"], tr.row0, div#app[data-page]'  # in any markup
SHELL_WORDS = 30  # a page with fewer is waiting for its scripts
MOST_MISSING = 10  # published pages in a row, before the rest of their folder is taken to be gone too


class GradCafe(PagingSpider):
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
        files_at=GITHUB_FILES,
    )
    site = "https://www.thegradcafe.com/survey"
    other_paths = ("/survey/", "/survey/index.php")
    suffixes = (*HTML_SUFFIXES, ".json")
    max_pages = 200

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        return read_ahead(read_files(_crawl_in_project(documents) or documents))

    async def live(self) -> AsyncIterator[Batch]:
        """The published crawls come first, so they are stored whatever the site answers."""
        missed = ""
        for published in (self._pages_2015(), self.download(RESULTS_2024, pinned=True)) if self.source is None else ():
            try:
                async for batch in published:
                    yield batch
            except SiteError as error:
                missed = f"The published crawls, which train the models, are incomplete. {error}"
        try:
            async for batch in self.pages(self.base, _parse, newest_first=True, most=self.max_pages, render=REPORTS):
                yield batch
        except (SiteError, LayoutError) as error:
            if self.source is not None:
                raise
            kept = missed or "The published crawls, which train the models, are stored."
            raise SiteError(f"{error} {kept}") from None
        if missed:
            raise SiteError(missed)

    def scripts_may_fill(self, page: TextResponse) -> bool:
        text = " ".join(page.xpath("//body//text()[not(parent::script or parent::style)]").getall())
        return super().scripts_may_fill(page) and len(text.split()) < SHELL_WORDS and PAST_THE_END not in text

    async def _pages_2015(self) -> AsyncIterator[Batch]:
        for folder, count in PAGE_COUNTS_2015.items():
            missing = in_a_row = 0
            for number in range(1, count + 1):
                try:
                    async for batch in self.download(f"{PAGES_2015}/{folder}/data/{number}.html", pinned=True):
                        yield batch
                    in_a_row = 0
                except (NotFound, LayoutError):  # that crawl saved the site's own error pages too
                    missing, in_a_row = missing + 1, in_a_row + 1
                    if in_a_row == MOST_MISSING:
                        missing += count - number
                        break
            if missing:
                tell(self.settings, f"gradcafe: {missing} of the {count} published pages in {folder}/ cannot be had.")


def _crawl_in_project(documents: list[Document]) -> list[Document]:
    return [document for document in documents if document.name.endswith(MEMBERS_2024)]


def _parse(response: TextResponse) -> tuple[Batch, str | None]:
    page = read_page(response.text, response.url)
    # Links name the site's own host, also where another server stands in for it.
    link = urlsplit(page.next_link or "")._replace(scheme="", netloc="", fragment="").geturl()
    return page.batch(response.url), link or None
