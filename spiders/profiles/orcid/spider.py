from collections.abc import AsyncIterator, Iterator
from dataclasses import replace

from gradcrawl.base.source import SourceSpider
from gradcrawl.errors import UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.saved_pages import SavedFiles
from gradcrawl.files.tars import TAR_SUFFIXES, is_tar
from gradcrawl.items import Batch
from gradcrawl.sources.about import About
from spiders.profiles.careers import placement_batches
from spiders.profiles.orcid.archive import archived_careers
from spiders.profiles.orcid.replies import saved_careers


class Orcid(SourceSpider):
    name = "orcid"
    about = About(
        publisher="ORCID's yearly public data file, and saved replies of its API",
        url="https://info.orcid.org/documentation/integration-guide/working-with-bulk-data/",
        terms="The public data file is CC0. The API is for non-commercial use, and its robots.txt forbids crawling.",
        adds="The first job after a graduate degree, from researchers' own public records.",
        checked_on="real replies with made-up careers; made-up archives in ORCID's published format",
        flaws="Mostly researchers, so academic jobs are over-represented.",
        live=False,
    )
    suffixes = (".json", *TAR_SUFFIXES)
    personal_files = True
    may_be_empty = partial = True  # most records show no graduate degree, or no job after it

    def live(self) -> AsyncIterator[Batch]:
        if self.source is None:
            raise UserError(
                "orcid reads only files. Download the summaries of ORCID's newest public data file (tens of GB), "
                f"linked from {self.about.url}, and add `-a source=ORCID_YEAR_10_summaries.tar.gz`."
            )
        return self.download(self.source)

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        files = SavedFiles("placements", personal=True)
        archives = dict.fromkeys(filter(is_tar, documents))
        if replies := [document for document in documents if document not in archives]:
            yield from placement_batches(saved_careers(replies, files), self.name)
            yield from files.losses()
        files = SavedFiles("placements", personal=True)
        yield from files.read(archives, self.read)
        yield from files.losses()

    def read(self, document: Document) -> Iterator[Batch]:
        for batch in placement_batches(archived_careers(document), self.name):
            yield replace(batch, origin=document.name)
