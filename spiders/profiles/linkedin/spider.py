from collections import Counter
from collections.abc import AsyncIterator, Iterator
from itertools import chain
from pathlib import Path
from urllib.parse import quote, unquote

from gradcrawl.base.paging import PagingSpider
from gradcrawl.errors import LayoutError, NotFound, UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import graph_nodes, parse_html, parse_json
from gradcrawl.files.saved_pages import HTML_SUFFIXES, NoRecords, SavedFiles, page_bytes
from gradcrawl.items import Batch
from gradcrawl.sources.about import About
from gradcrawl.tables.reader import read_file
from spiders.profiles.careers import Career, placement_batches, placements
from spiders.profiles.linkedin.export import group_exports, read_export
from spiders.profiles.linkedin.profile import HANDLE, read_person, read_profile


class LinkedIn(PagingSpider):
    """With permission, it fetches the profiles in `-a profiles=FILE`, a table with a column `url`."""

    name = "linkedin"
    about = About(
        publisher="LinkedIn",
        url="https://www.linkedin.com/",
        terms="The terms and robots.txt forbid crawling. Saved pages and members' own exports are read.",
        adds="The first job after a graduate degree.",
        checked_on="real markup with made-up careers",
        flaws="Public pages often hide education or mask jobs.",
        live=False,
        instead="`orcid` and `perm` are open sources of the same facts, and `-a source=FOLDER` reads saved "
        "profiles and members' own exports.",
    )
    site = "https://www.linkedin.com/"
    suffixes = (*HTML_SUFFIXES, ".json", ".csv")
    personal_files = True
    may_be_empty = partial = True  # many profiles show no graduate degree, or no job after it
    profiles: str | None = None

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        files = SavedFiles("placements", personal=True)
        exports = group_exports([document for document in documents if document.suffix == ".csv"])
        # An export holds its member's articles as pages.
        pages = [each for each in documents if each.suffix != ".csv" and "articles/" not in each.name.lower()]
        yield from placement_batches(chain(_exported(exports), files.read(pages, _saved)), self.name)
        yield from files.losses()

    async def live(self) -> AsyncIterator[Batch]:
        for address in self.pending_steps("profiles", self._addresses(), personal=True):
            try:
                career = read_profile(parse_html((await self.fetch(address, personal=True)).text))
            except (NotFound, NoRecords):
                yield Batch("placements", {}, self.name, dropped=Counter({"profile not found": 1}))
            else:
                yield placements([career], self.name)

    def _addresses(self) -> list[str]:
        if self.source and HANDLE.search(self.source):
            return [self.source]
        if not self.profiles:
            raise UserError("LinkedIn lists no profiles. Add `-a profiles=FILE`, a table with a column `url`.")
        rows = read_file(Path(self.profiles).expanduser(), {"url": ("profile", "profile url", "link")}, ["url"])
        handles = [HANDLE.search(address) for address in rows.columns["url"]]
        if None in handles:
            raise UserError(f"Row {handles.index(None) + 1} of the profiles is not an address with /in/.")
        return [self.url(f"in/{quote(unquote(found[1]), safe='')}") for found in handles if found]


def _exported(exports: list[dict[str, Document]]) -> Iterator[Career]:
    for number, files in enumerate(exports, 1):
        try:
            yield read_export(files)
        except UserError as error:
            raise UserError(f"Export {number} of {len(exports)}: {error}" if len(exports) > 1 else str(error)) from None


def _saved(document: Document) -> Iterator[Career]:
    page = page_bytes(document)
    career = (
        read_person(graph_nodes(parse_json(page))) if document.suffix == ".json" else read_profile(parse_html(page))
    )
    if not career:
        raise LayoutError("Its JSON-LD has no Person.")
    yield career
