"""Tells the markups apart, and gathers saved pages into batches."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain, groupby, islice
from operator import itemgetter

from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import parse_html, parse_json
from gradcrawl.files.saved_pages import SavedFiles, page_bytes
from gradcrawl.items import Batch
from gradcrawl.records.notes import reduce_notes
from gradcrawl.records.validate import validate
from spiders.applicants.gradcafe.classic import read_as_served, read_classic
from spiders.applicants.gradcafe.inertia import inertia_page, read_inertia
from spiders.applicants.gradcafe.pager import next_link
from spiders.applicants.gradcafe.published import read_results
from spiders.applicants.gradcafe.report import Page
from spiders.applicants.gradcafe.tailwind import read_tailwind

BATCH_REPORTS = 4_000


def read_page(html: bytes | str, url: str | None = None) -> Page:
    """Given the page's `url`, it also finds the link to the next."""
    tree = parse_html(html)
    if page := read_inertia(tree):
        return page
    if page := read_classic(tree) or read_tailwind(tree):
        page.next_link = next_link(tree, url) if url is not None and page.reports else None
        return page
    raise LayoutError("It is not a page of GradCafe results in any known layout.")


def read_files(documents: list[Document]) -> Iterator[Batch]:
    files = SavedFiles("applications")
    for origin, page in _joined(files.read(documents, _with_origins)):
        # Done here, these are off the core that stores, and no note goes further.
        batch = validate(page.batch(origin))
        reduce_notes(batch)
        yield batch
    yield from files.losses()


def _with_origins(document: Document) -> Iterator[tuple[str, Page]]:
    """Reports with no id are numbered among their equals in one file, so no other file may share their batch."""
    container = "".join(document.name.partition(".zip")[:2]) if ".zip/" in document.name else document.name
    for page in _pages(document):
        yield container if all(map(itemgetter(0), page.reports)) else document.name, page


def _pages(document: Document) -> Iterator[Page]:
    if document.suffix == ".json":
        with document.reading() as stream:
            head = stream.read(1024)
        if head.removeprefix(BOM_UTF8).lstrip().startswith(b"["):
            with document.reading() as stream:
                stream.read(len(BOM_UTF8) * head.startswith(BOM_UTF8))
                yield from read_results(stream)
        else:
            yield inertia_page(parse_json(page_bytes(document)))
    else:
        html = page_bytes(document)
        yield read_as_served(html) or read_page(html)


def _joined(pages: Iterator[tuple[str, Page]]) -> Iterator[tuple[str, Page]]:
    for (origin, no_training), alike in groupby(pages, lambda each: (each[0], each[1].no_training)):
        reports = chain.from_iterable(page.reports for _, page in alike)
        while chunk := list(islice(reports, BATCH_REPORTS)):
            yield origin, Page(chunk, no_training=no_training)
