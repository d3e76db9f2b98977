"""Recognises the pages that a site sends in place of the one asked for."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE

REFUSING_STATUSES = {401, 402, 403, 407, 429, 451, 999}
HEAD_BYTES = 200_000  # inline styles can push a title this far down
SHORT_PAGE_BYTES = 5_000

_HEADING_TAG = re.compile(rb"<h1[^>]{0,200}>\s{0,200}([^<]{0,200})", re.IGNORECASE)
_TITLE_TAG = re.compile(rb"<title[^>]{0,200}>\s{0,200}([^<]{0,200})", re.IGNORECASE)
_CHALLENGE_TITLE = re.compile(
    rb"just a moment|attention required|security \| glassdoor|security (check|verification)|human verification"
    rb"|(please )?verify(ing)? (that )?you|are you a (ro)?bot|pardon our interruption|checking your browser|captcha",
    re.IGNORECASE,
)
_BLOCK_TITLE = re.compile(
    rb"access (to this page has been )?denied|(403 )?forbidden|request (rejected|blocked)|you have been blocked",
    re.IGNORECASE,
)
_WALL_TITLE = re.compile(
    rb"(linkedin |please )?(sign[ -]?(in|up)|log[ -]?in|join linkedin)(\s*($|[^\w\s])| (to|or|for|required)\b)",
    re.IGNORECASE,
)
_PAGE_START = re.compile(
    r"\ufeff?\s*((?><\?xml.*?>|<!--.*?-->)\s*)*+<(!doctype\s+html|html|head|body|title|meta|script|div|h1|p)[\s>]",
    re.IGNORECASE | re.DOTALL,
)
_WALL_PATH = re.compile(r"/(authwall|checkpoint|log-?in|sign[-_]?(in|up)|register)\b", re.IGNORECASE)
LOGIN_WALL = "a login or sign-up wall"


def refusal_in(page: bytes) -> str | None:
    """What kind of refusal the page is, if it is one.

    Only its title, its own markers and a short page's heading count: ordinary pages link to a login, and load
    challenge scripts.
    """
    head = page[:HEAD_BYTES]
    if not head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<"):
        return None
    title = found[1] if (found := _TITLE_TAG.search(head)) else b""
    titles = [title, *(_HEADING_TAG.findall(head)[:1] if len(page) < SHORT_PAGE_BYTES else ())]
    if any(map(_CHALLENGE_TITLE.match, titles)) or b"window._cf_chl_opt" in head:
        return "a human-verification challenge"
    if any(map(_BLOCK_TITLE.match, titles)):
        return "an Access Denied page"
    if any(map(_WALL_TITLE.match, titles)) or b'content="auth_wall' in head:
        return LOGIN_WALL
    return None


def is_web_page(content: bytes) -> bool:
    encoding = "utf-16" if content.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8"
    return bool(_PAGE_START.match(content[:SHORT_PAGE_BYTES].decode(encoding, "replace")))


def is_login_path(path: str) -> bool:
    return bool(_WALL_PATH.search(path))
