"""Streams a download into a temporary file that is gone even if the process is killed: raw files hold personal data.

Scrapy writes only to a path, and such a file has none. So Scrapy is given the null device, and the bytes are copied as
they pass.
"""

import io
import os
import tempfile
from typing import Any

from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.exceptions import DownloadCancelledError, StopDownload
from scrapy.http import Response

from gradcrawl.access.refusals import HEAD_BYTES
from gradcrawl.component import Component
from gradcrawl.errors import UserError


class Spool:
    def __init__(self, most_bytes: int) -> None:
        self.file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.most_bytes = most_bytes
        self.error: Exception | None = None

    @property
    def meta(self) -> dict[str, Any]:
        """For the request. Scrapy's own size limit is off, since it would truncate the null device, which fails."""
        return {"spool": self, "body_file": os.devnull, "download_maxsize": 0}

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Reader(self.file), 1 << 16)

    def close(self) -> None:
        self.file.close()

    def begin(self, length: Any) -> None:
        """Each redirect and retry has a body of its own."""
        self.file.seek(0)
        self.file.truncate()
        self.error = None
        self._check_size(length if isinstance(length, int) else 0)

    def write(self, data: bytes) -> None:
        self._check_size(self.file.tell() + len(data))
        try:
            while data:
                data = data[self.file.write(data) :]
        except OSError:
            folder = tempfile.gettempdir()
            self._stop(UserError(f"{folder} has no room for the download. Free some, or set TMPDIR to another folder."))

    def _check_size(self, size: int) -> None:
        if size > self.most_bytes:
            self._stop(DownloadCancelledError())

    def _stop(self, error: Exception) -> None:
        self.error = error
        raise StopDownload(fail=False)


class _Reader(io.RawIOBase):
    """Reads a shared file from a position of its own."""

    def __init__(self, file: io.FileIO) -> None:
        self.file, self.position = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self.file.seek(self.position)
        self.position = self.file.seek(offset, whence)
        return self.position

    def readinto(self, buffer: Any) -> int:
        self.file.seek(self.position)
        count = self.file.readinto(buffer)
        self.position += count
        return count


class Spooling(Component):
    """Fills a request's spool, and gives its response the start of the file as a body, to be judged like any page."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        crawler.signals.connect(self.begin, signals.headers_received)
        crawler.signals.connect(self.write, signals.bytes_received)

    def begin(self, request: Request, body_length: Any) -> None:
        if spool := request.meta.get("spool"):
            spool.begin(body_length)

    def write(self, request: Request, data: bytes) -> None:
        if spool := request.meta.get("spool"):
            spool.write(data)

    def process_response(self, request: Request, response: Response) -> Response:
        if not (spool := request.meta.get("spool")):
            return response
        if spool.error:
            raise spool.error
        return Response(response.url, response.status, response.headers, spool.open().read(HEAD_BYTES))
