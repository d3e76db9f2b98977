"""An employer's overview and salary pages."""

import json
import re
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from gradcrawl.errors import LayoutError
from gradcrawl.files.markup import dig, dig_text, json_ld_nodes, parse_json, text_of
from spiders.salaries.glassdoor.cache import read_cache
from spiders.salaries.glassdoor.figures import Figures

CHART_YEAR = "2013"  # the chart is undated, and this is the one year from which a copy is known
SALARIES = '#SalaryChart, [data-test="salary-item"]'  # what a browser waits for
UNKNOWN_LAYOUT = "It holds no Glassdoor rating or salaries in any known layout."

_CACHE_START = re.compile(r'"apolloState"\s*:\s*')
_EMPLOYER_IN_ADDRESS = re.compile(r"(?:^|/)([^/]+?)-salaries(?!-E\d+_D)[^/]*$", re.IGNORECASE)


def read_page(tree: LexborHTMLParser, employer: str) -> Figures:
    figures = Figures()
    for node in json_ld_nodes(tree):
        if dig(node, "@type") == "EmployerAggregateRating":
            rated = dig_text(node, "itemReviewed", "name")
            figures.add_rating(rated, dig_text(node, "ratingValue"), dig_text(node, "ratingCount"))
    address = tree.css_first("link[rel=canonical]")
    named = next(iter(figures.ratings), "") or employer_in(address.attributes.get("href") or "" if address else "")
    read_cache(_caches(tree), figures, named or employer)
    _read_chart(tree, figures, named or employer)
    if not figures.salaries and (ranges := tree.css('[data-test="salary-item"]')):
        # These ranges are the quartiles of total pay. Beside base pay they would favour employers that give stock.
        figures.dropped["range of total pay, with no base pay"] += len(ranges)
    if not figures:
        raise LayoutError(UNKNOWN_LAYOUT)
    return figures


def employer_in(address: str) -> str:
    """The employer in an address or file name such as `eBay-Salaries-E7853.htm`."""
    found = _EMPLOYER_IN_ADDRESS.search(address[-255:])
    return found[1].replace("-", " ") if found else ""


def _caches(tree: LexborHTMLParser) -> list[Any]:
    caches = []
    for script in tree.css("script"):
        code = script.text()
        if script.id == "__NEXT_DATA__":
            caches.append(parse_json(code))
        elif start := _CACHE_START.search(code):  # the rest of the script is JavaScript, not JSON
            try:
                caches.append(json.JSONDecoder().raw_decode(code, start.end())[0])
            except (ValueError, RecursionError):
                raise LayoutError("Its cache of data is damaged or cut short.") from None
    return caches


def _read_chart(tree: LexborHTMLParser, figures: Figures, employer: str) -> None:
    currency = text_of(tree, "#SalaryChart .i-cur") or "USD"
    for row in tree.css("#SalaryChart tr.dataRow"):
        figures.add_salary(
            text_of(row, ".i-emp") or employer,
            text_of(row, ".i-occ"),
            text_of(row, "td.mean"),
            period="",
            currency=currency,
            count=text_of(row, ".rowCounts").partition(" ")[0],
            when=CHART_YEAR,
        )
