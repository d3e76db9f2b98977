import re
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import func, select

from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import LayoutError, NotFound, UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import dig_list, dig_text, parse_html, parse_json
from gradcrawl.files.origins import SourceFile
from gradcrawl.files.saved_pages import HTML_SUFFIXES, NoRecords, SavedFiles, page_bytes
from gradcrawl.items import Batch
from gradcrawl.sources.about import About
from gradcrawl.store.files import Reading
from gradcrawl.store.schema import placements
from spiders.salaries.glassdoor.cache import read_cache
from spiders.salaries.glassdoor.figures import Figures, employer_key, title_key
from spiders.salaries.glassdoor.pages import SALARIES, UNKNOWN_LAYOUT, employer_in, read_page

MOST_EMPLOYERS = 2_000  # those that hired the most graduates
MOST_SALARY_PAGES = 5  # titles come in order of their number of reports


class Glassdoor(PagingSpider):
    """With permission, it fetches `-a max_employers=N` of the graduates' employers, or one `-a employer=NAME`."""

    name = "glassdoor"
    about = About(
        publisher="Glassdoor",
        url="https://www.glassdoor.com/",
        terms="The terms forbid crawling. Saved pages are read.",
        adds="Employers' ratings, and base pay for each title.",
        checked_on="real saved pages",
        flaws="A salary summarises a title's reports, so no outlier can be removed. Pages since late 2025 show only "
        "total pay, which is not stored.",
        live=False,
        instead="`lca` and `perm` are open sources of wages, `rating_table` reads any table of ratings, and "
        "`-a source=FOLDER` reads saved pages.",
    )
    site = "https://www.glassdoor.com/"
    suffixes = (*HTML_SUFFIXES, ".json")
    replaces = True
    employer: str = ""
    max_employers = 50

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        files = SavedFiles("salaries")
        yield from files.read(documents, lambda document: self._saved(document).batches(document.name))
        yield from files.losses()

    def _saved(self, document: Document) -> Figures:
        page, employer = page_bytes(document), self.employer or employer_in(document.name)
        if document.suffix != ".json":
            return read_page(parse_html(page), employer)
        data, figures = parse_json(page), Figures()
        read_cache(data, figures, employer)
        if figures:
            return figures
        if _suggestions(data):
            raise NoRecords("search for employers, which has no ratings or salaries")
        raise LayoutError(UNKNOWN_LAYOUT)

    async def live(self) -> AsyncIterator[Batch]:
        held = self._titles_held()
        names = [self.employer] if self.employer else self._employers()
        self.partial = True
        # A small employer can bear a person's name.
        for name in self.pending_steps("employers", names, most=self.max_employers, personal=True):
            # An employer's pages are one table, which replaces what they said before.
            pages = SourceFile(self.url(employer_key(name)))
            with self.writer.transaction():
                self.writer.start(Reading(pages.address, "", {name: pages}.__getitem__, [pages]))
                async for figures in self._figures_of(name):
                    wanted = [row for row in figures.salaries if not held or title_key(row["title"]) in held]
                    if unwanted := len(figures.salaries) - len(wanted):
                        figures.salaries = wanted
                        figures.dropped["title that no graduate holds"] += unwanted
                    for batch in figures.batches(name):
                        yield batch

    async def _figures_of(self, name: str) -> AsyncIterator[Figures]:
        reply = await self.fetch(self.url(f"autocomplete/employers?{urlencode({'term': name})}"), personal=True)
        # The search suggests unrelated names too, so only the same name will do.
        same = [each for each in _suggestions(parse_json(reply.body)) if employer_key(each[0]) == employer_key(name)]
        if not same:
            self.may_be_empty = True
            yield Figures(dropped=Counter({"employer not on Glassdoor": 1}))
            return
        employer, number = same[0]
        slug = "-".join(re.findall("[A-Za-z0-9]+", employer))
        with suppress(NotFound):
            yield await self._page(f"Overview/Working-at-{slug}-EI_IE{number}.11,{11 + len(slug)}.htm", employer)
        seen: set[str] = set()
        for page in range(1, MOST_SALARY_PAGES + 1):
            try:
                figures = await self._page(
                    f"Salary/{slug}-Salaries-E{number}{f'_P{page}' * (page > 1)}.htm", employer, SALARIES
                )
            except NotFound:
                return
            ids = {row["id"] for row in figures.salaries}
            if ids and ids <= seen:
                raise LayoutError("A page of salaries repeats an earlier one, so the site's paging has changed.")
            seen |= ids
            figures.ratings.clear()  # the overview gave it
            yield figures
            if page >= figures.pages:
                return

    async def _page(self, address: str, employer: str, render: str | None = None) -> Figures:
        """A browser is started only if the page as sent holds nothing, since its data is usually in a script."""
        try:
            return read_page(parse_html((await self.fetch(self.url(address), personal=True)).text), employer)
        except LayoutError:
            if not render:
                raise
        return read_page(parse_html((await self.fetch(self.url(address), personal=True, render=render)).text), employer)

    def _employers(self) -> list[str]:
        hires = func.sum(func.coalesce(placements.c["count"], 1))
        query = (
            select(placements.c.employer).group_by(placements.c.employer).order_by(hires.desc(), placements.c.employer)
        )
        names: dict[str, str] = {}
        for name in self.writer.connection.scalars(query.limit(MOST_EMPLOYERS)):
            names.setdefault(employer_key(name), name)
        if not names:
            raise UserError("The store has no graduates' employers. Crawl `perm` first, or add `-a employer=NAME`.")
        return list(names.values())

    def _titles_held(self) -> set[str]:
        titles = self.writer.connection.scalars(select(placements.c.title).distinct())
        return {title_key(title) for title in titles if title}


def _suggestions(reply: Any) -> list[tuple[str, int]]:
    found = [(dig_text(each, "label") or dig_text(each, "name"), dig_text(each, "id")) for each in dig_list(reply)]
    return [(name, int(number)) for name, number in found if name and number.isdecimal()]
