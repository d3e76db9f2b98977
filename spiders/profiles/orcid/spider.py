from collections.abc import AsyncIterator, Iterator
from typing import Any
from urllib.parse import urlencode

from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import SiteError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import parse_json
from gradcrawl.files.saved_pages import SavedFiles
from gradcrawl.items import Batch
from gradcrawl.sources.about import About
from spiders.profiles.careers import Career, has_graduate_degree, placement_batches, placements
from spiders.profiles.orcid.replies import add_section, read_search, saved_careers

SEARCH_ROWS = 25  # ORCID allows 200, but an interrupted crawl asks again for a whole page's people
DEEPEST_RESULT = 10_000  # ORCID pages no further
GONE = (404, 409, 410)  # an unclaimed, locked or deactivated record
# Large graduate schools, to search until a build has set the crawl's priorities.
FIRST_SCHOOLS = (
    "University of Michigan", "Purdue University", "Georgia Institute of Technology", "Columbia University",
    "University of Southern California", "University of Texas at Austin", "University of Washington",
    "Ohio State University", "University of Florida", "Arizona State University",
)  # fmt: skip


class Orcid(PagingSpider):
    """Searches `-a max_schools=N` schools, or one `-a school=NAME`, and reads `-a max_people=N` records of each.

    The defaults make at most 2,040 requests, of the 25,000 that ORCID allows in a day. Later crawls go further.
    """

    name = "orcid"
    about = About(
        publisher="ORCID",
        url="https://pub.orcid.org/v3.0/",
        terms="The public API is for non-commercial use, at 12 requests a second and 25,000 a day.",
        adds="The first job after a graduate degree, from researchers' own public records.",
        checked_on="real replies with made-up careers",
        flaws="Mostly researchers, so academic jobs are over-represented.",
    )
    site = "https://pub.orcid.org/v3.0/"
    suffixes = (".json",)
    personal_files = True
    may_be_empty = partial = True  # most records show no graduate degree, or no job after it
    school: str | None = None
    max_schools = 10
    max_people = 100

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        files = SavedFiles("placements", personal=True)
        yield from placement_batches(saved_careers(documents, files), self.name)
        yield from files.losses()

    async def live(self) -> AsyncIterator[Batch]:
        pending = self.pending_steps("schools", self.schools() or FIRST_SCHOOLS, most=self.max_schools)
        for school in [self.school] if self.school else pending:
            async for batch in self._search(school, self.max_people):
                yield batch

    async def _search(self, school: str, people: int) -> AsyncIterator[Batch]:
        name = f"search {school}"
        start = self.checkpoint(name) or 0
        while people > 0:
            rows = min(SEARCH_ROWS, people, DEEPEST_RESULT - start)
            query = urlencode({"q": f'affiliation-org-name:"{_phrase(school)}"', "start": start, "rows": rows})
            ids, found = read_search(await self._reply(f"search?{query}"))
            batch = placements([career for person in ids if (career := await self._career(person))], self.name)
            start, people = start + len(ids), people - len(ids)
            finished = not ids or start >= min(found, DEEPEST_RESULT)
            yield batch
            self.writer.set_checkpoint(name, 0 if finished else start)  # then from the top again, as records change
            if finished:
                return

    async def _career(self, person: str) -> Career | None:
        career = Career(person)
        try:
            add_section(career, "educations", await self._reply(f"{person}/educations", personal=True))
            if has_graduate_degree(career):  # a search finds the school's staff too
                add_section(career, "employments", await self._reply(f"{person}/employments", personal=True))
        except SiteError as error:
            if error.status not in GONE:
                raise
            return None
        return career

    async def _reply(self, address: str, *, personal: bool = False) -> Any:
        response = await self.fetch(self.url(address), personal=personal, headers={"Accept": "application/json"})
        return parse_json(response.body)


def _phrase(school: str) -> str:
    """The name as people write it, with nothing that can end a quoted Solr phrase."""
    return " ".join(school.removesuffix("Main Campus").translate(str.maketrans('"\\-', "   ")).split())
