"""What the spiders that read saved pages and replies share."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gradcrawl.access.refusals import refusal_in
from gradcrawl.errors import FileError, LayoutError, Refused, UserError
from gradcrawl.files.documents import Document
from gradcrawl.items import Batch
from gradcrawl.tables.reader import read_chunks

Read = TypeVar("Read")

HTML_SUFFIXES = (".html", ".htm")
MOST_PAGE_BYTES = 32 * 2**20  # as for a live page
# The largest real pages have under 10,000 tags. Parsing takes time in the square of the nesting.
MOST_TAGS = 100_000
MOST_UNCLOSED_TAGS = 10_000


class NoRecords(UserError):
    """A known kind of file that holds no records. The message completes "The file is ..."."""


class SavedFiles:
    """Reads files in turn. One that holds no records is counted, and fails the crawl only if all are like it.

    With `personal`, messages give a file's number in the source, since it may be named after a person.
    """

    def __init__(self, table: str, *, personal: bool = False) -> None:
        self.table = table
        self.personal = personal
        self.skipped: Counter[str] = Counter()

    def read(self, documents: Iterable[Document], read: Callable[[Document], Iterable[Read]]) -> Iterator[Read]:
        # A browser saves a page's frames and adverts in a folder beside it.
        documents = list(documents)
        wanted = [document for document in documents if "_files/" not in document.name] or documents
        first_skip = None
        for number, document in enumerate(wanted, 1):
            label = f"{document.suffix} file {number} of {len(wanted)}" if self.personal else document.label
            try:
                yield from read(replace(document, alias=label))
            except NoRecords as error:
                self.skipped[f"saved {error}"] += 1
                first_skip = first_skip or UserError(f"{label} holds no records: it is a saved {error}.")
            except Refused as error:
                self.skipped["saved refusal"] += 1
                first_skip = first_skip or Refused(f"The site refused: {label} is {error}, not the page asked for.")
            except FileError:
                raise
            except UserError as error:
                raise type(error)(f"{label}: {error}") from None
        if first_skip and self.skipped.total() == len(wanted):
            raise first_skip

    def losses(self) -> Iterator[Batch]:
        if self.skipped:
            yield Batch(self.table, {}, "saved files", dropped=self.skipped)


def page_bytes(document: Document) -> bytes:
    with document.reading() as stream:
        page = stream.read(MOST_PAGE_BYTES + 1)
    if len(page) > MOST_PAGE_BYTES:
        raise UserError(f"The page is over the limit of {MOST_PAGE_BYTES // 2**20} MB.")
    if refusal := refusal_in(page):
        raise Refused(refusal)
    return page


def table_rows(document: Document, names: Collection[str], required: Sequence[str]) -> Iterator[dict[str, str]]:
    """The rows of a table that a site or a published crawl wrote, under its own headers."""
    for chunk in read_chunks(document, dict.fromkeys(names, ()), required):
        chunk.refuse_overlong()
        yield from (dict(zip(chunk.columns, row, strict=True)) for row in zip(*chunk.columns.values(), strict=True))


def parse_html(page: bytes | str) -> LexborHTMLParser:
    raw = page if isinstance(page, bytes) else page.encode(errors="replace")
    tags = raw.count(b"<")
    if tags > MOST_TAGS or tags - 2 * raw.count(b"</") > MOST_UNCLOSED_TAGS:
        raise UserError(f"The page is over the limit of {MOST_TAGS:,} tags, or of {MOST_UNCLOSED_TAGS:,} left open.")
    return LexborHTMLParser(raw, encoding=isinstance(page, bytes))


def parse_json(text: bytes | str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise LayoutError("Its JSON is damaged, cut short or nested too deeply.") from None


def dig(value: Any, *path: str | int) -> Any:
    """What lies at `path` in parsed JSON, or None."""
    try:
        for step in path:
            value = None if isinstance(value, str) else value[step]
    except (LookupError, TypeError):
        return None
    return value


def dig_text(value: Any, *path: str | int) -> str:
    found = dig(value, *path)
    return str(found) if isinstance(found, str | int | float) else ""


def dig_list(value: Any, *path: str | int) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def json_ld_nodes(tree: LexborHTMLParser) -> Iterator[Any]:
    for script in tree.css('script[type="application/ld+json"]'):
        yield from graph_nodes(parse_json(script.text()))


def graph_nodes(data: Any) -> list[Any]:
    return data if isinstance(data, list) else dig_list(data, "@graph") or [data]


def text_of(parent: LexborNode | LexborHTMLParser, selector: str) -> str:
    node = parent.css_first(selector)
    return words_in(node) if node else ""


def words_in(node: LexborNode) -> str:
    return " ".join(node.text().split())


def cells_of(row: LexborNode) -> list[LexborNode]:
    return [cell for cell in row.iter() if cell.tag == "td"]
