"""US News's lists of schools: the replies of its search, a table flattened from them, and the pages of 2018."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from selectolax.lexbor import LexborHTMLParser

from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import cells_of, dig, dig_list, dig_text, text_of, words_in
from gradcrawl.files.saved_pages import table_rows
from gradcrawl.items import Batch
from gradcrawl.records.measures import pack_measures

# Only what is listed is read, so a rank or a peer score cannot get in under a new name.
STATISTICS = ("avg_quant_gre", "b_test_score", "v_ft_enrolled", "v_overall_accept_rate")
TUITION = ("v_ft_tuition", "complete_tuition", "search_tuition")
MEASURES = (*STATISTICS, "tuition", "tuition_in_state")

_PROGRAMME = re.compile(r"top-([a-z-]{1,40}?)-(?:schools|programs)")
_COLLEGE = re.compile(r" ?\([^()]*\)$")
_PRICE = re.compile(r"\$([\d,]+)([^$]*)")
_NOT_A_YEAR = re.compile(r"credit|unit|total|part-time|executive")


class Listing(NamedTuple):
    name: str
    state: str
    address: str  # names the kind of school, as in /top-law-schools/
    cells: dict[str, str]


def from_reply(reply: Any) -> list[Listing]:
    """`itemsLocked` is for subscribers, and is left alone."""
    if not isinstance(dig(reply, "data", "items"), list):
        raise LayoutError("The reply has no `data.items`, so it is not US News's search in the known layout.")
    return [
        Listing(
            dig_text(item, "name"),
            dig_text(item, "state"),
            dig_text(item, "url"),
            {name: _cell(dig(item, "schoolData", name)) for name in (*STATISTICS, *TUITION)},
        )
        for item in reply["data"]["items"]
    ]


def from_table(document: Document) -> Iterator[Listing]:
    for row in table_rows(document, ["name", "state", "url", *STATISTICS, *TUITION], ["name"]):
        yield Listing(row["name"], row.get("state", ""), row.get("url", ""), row)


def from_page(tree: LexborHTMLParser) -> list[Listing]:
    listings = []
    for row in tree.css("table.ranking-data tr"):
        if link := row.css_first("a.school-name"):
            row.strip_tags(["sup"])  # footnote marks
            cells = {
                name: words_in(cell) for cell in cells_of(row) for name in (cell.attributes.get("class") or "").split()
            }
            state = text_of(row, ".location").rpartition(", ")[2]
            listings.append(Listing(words_in(link), state, link.attributes.get("href") or "", cells))
    if not listings:
        raise LayoutError("The page has no US News table of schools in the known layout.")
    return listings


def statistics(listings: list[Listing], origin: str) -> Batch:
    rows = [listing.cells | _tuition(listing.cells) for listing in listings]
    columns = {
        "school": [_COLLEGE.sub("", listing.name).replace("--", "-") for listing in listings],
        "state": [listing.state for listing in listings],
        "field": [found[1] if (found := _PROGRAMME.search(listing.address)) else "graduate" for listing in listings],
    } | {name: [row.get(name, "") for row in rows] for name in MEASURES}
    batch = Batch("school_statistics", columns, origin)
    pack_measures(batch, "usnews", None, MEASURES)
    return batch


def _cell(value: Any) -> str:
    """Tuition comes as lists of words, one list for each rate."""
    rates = [" ".join(map(str, rate)) for rate in dig_list(value) if isinstance(rate, list)]
    return "; ".join(rates) or dig_text(value)


def _tuition(cells: dict[str, str]) -> dict[str, str]:
    """A year's full-time tuition, from `$41,000 (in-state, full-time); $52,000 (out-of-state, full-time)`."""
    written = next(filter(None, map(cells.get, TUITION)), "").lower()
    return {
        "tuition_in_state" if "in-state" in terms else "tuition": amount
        for amount, terms in _PRICE.findall(written)
        if not _NOT_A_YEAR.search(terms)
    }
