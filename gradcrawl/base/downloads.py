"""Downloads a file to disk, in a way that leaves nothing behind."""

import hashlib
import os
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import IO
from urllib.parse import unquote, urlsplit

from gradcrawl.access.answers import head_of, safe_url
from gradcrawl.base.fetching import FetchingSpider
from gradcrawl.errors import NotFound, SiteError, UserError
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
    spider: FetchingSpider, url: str, name: str, conditions: dict[str, str], cleanup: ExitStack
) -> Download | None:
    """The file, readable until `cleanup` closes; or None if the site says that `conditions` still hold."""
    # Raw files hold personal data. This one has no name on disk, so it is gone even if the process is killed.
    spool = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    path = f"/dev/fd/{spool.fileno()}"
    limits = spider.settings.getdict("FILE_DOWNLOAD_LIMITS")
    headers = {"Accept": "*/*", **conditions}
    try:
        response = await spider.send(url, headers, body_file=path, personal=spider.personal_files, **limits)
    except SiteError:
        _check_room(spool)
        raise
    if response.status == 304:
        return None

    def reopen() -> IO[bytes]:
        spool.seek(0)  # where /dev/fd shares one position between its readers
        return open(path, "rb")  # noqa: PTH123

    document = Document(name, reopen, spider.file_alias)
    is_page = head_of(response).lstrip().lower().startswith((b"<!doctype html", b"<html"))
    if is_page and document.suffix not in PAGE_SUFFIXES:
        assert response.request
        raise NotFound(f"Found a web page in place of the file at {safe_url(response.request)}.")
    spool.seek(0)
    digest = hashlib.file_digest(spool, "sha256").hexdigest()
    versions = {
        ask: value.decode("latin-1") for header, ask in VALIDATORS.items() if (value := response.headers.get(header))
    }
    return Download(document, digest, versions)


def _check_room(spool: IO[bytes]) -> None:
    """Scrapy reports a full disk as a dropped connection."""
    try:
        os.pwrite(spool.fileno(), b"\0", os.fstat(spool.fileno()).st_size + 2**16)
    except OSError:
        folder = tempfile.gettempdir()
        raise UserError(f"{folder} has no room for the download. Free some, or set TMPDIR to another folder.") from None
