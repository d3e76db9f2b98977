"""Downloads a file to disk, in a way that leaves nothing behind."""

import hashlib
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from gradcrawl.access.answers import safe_url
from gradcrawl.access.refusals import is_web_page
from gradcrawl.access.spool import Spool
from gradcrawl.base.fetching import FetchingSpider
from gradcrawl.errors import NotFound
from gradcrawl.files.documents import Document

# Each header that names a file's version, and the one that asks whether that version is still current.
VALIDATORS = {"ETag": "If-None-Match", "Last-Modified": "If-Modified-Since"}
PAGE_SUFFIXES = ("", ".html", ".htm", ".php", ".xls")  # some sites' .xls files are HTML tables


@dataclass(frozen=True)
class Download:
    document: Document
    digest: str
    conditions: dict[str, str]  # request headers that get status 304 while the file stays the same


def file_name(url: str) -> str:
    return PurePosixPath(unquote(urlsplit(url).path)).name


async def download_file(
    spider: FetchingSpider, url: str, name: str, conditions: dict[str, str], cleanup: ExitStack, *, alone: bool
) -> Download | None:
    """The file, readable until `cleanup` closes; or None if the site says that `conditions` still hold."""
    limits = spider.settings.getdict("FILE_DOWNLOAD_LIMITS")
    spool = cleanup.enter_context(closing(Spool(limits["download_maxsize"])))
    headers = {"Accept": "*/*", **conditions}
    response = await spider.send(url, headers, personal=spider.personal_files, **limits | spool.meta)
    if response.status == 304:
        return None
    document = Document(name, spool.open, spider.file_alias)
    assert response.request
    if alone and not response.body.strip():  # one file of a set may have nothing to add
        raise NotFound(f"Found an empty answer in place of the file at {safe_url(response.request)}.")
    if is_web_page(response.body) and document.suffix not in PAGE_SUFFIXES:
        raise NotFound(f"Found a web page in place of the file at {safe_url(response.request)}.")
    digest = hashlib.file_digest(spool.open(), "sha256").hexdigest()
    versions = {
        ask: value.decode("latin-1") for header, ask in VALIDATORS.items() if (value := response.headers.get(header))
    }
    return Download(document, digest, versions)
