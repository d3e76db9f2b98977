"""Finds the next page in the markups that have links to it."""

import re

from selectolax.lexbor import LexborHTMLParser

from gradcrawl.files.markup import words_in

_NUMBER = re.compile(r"[?&](?:p|page)=(\d{1,9})\b")
_NEXT = re.compile(r"next( page)?\W*", re.IGNORECASE)


def next_link(tree: LexborHTMLParser, url: str) -> str | None:
    """The Next link or, since the 2015 markup has only numbers, the link to the number after this page's."""
    links = [(link.attributes["href"] or "", link) for link in tree.css("a[href]")]
    named = (href for href, link in links if link.attributes.get("rel") == "next" or _NEXT.fullmatch(words_in(link)))
    numbered = (href for href, _ in links if _page_number(href) == _page_number(url) + 1)
    return next(named, None) or next(numbered, None)


def _page_number(url: str) -> int:
    return int(found[1]) if (found := _NUMBER.search(url)) else 1
