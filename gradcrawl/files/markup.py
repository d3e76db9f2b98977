"""Parses HTML and JSON, saved or live, and picks values out of them."""

import json
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gradcrawl.errors import LayoutError, UserError

# The largest real pages have under 10,000 tags. Parsing takes time in the square of the nesting.
MOST_TAGS = 100_000
MOST_UNCLOSED_TAGS = 10_000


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
