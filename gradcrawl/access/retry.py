"""Retries with growing pauses, and never sooner than the site asks."""

import logging
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime

from scrapy import Request
from scrapy.downloadermiddlewares.retry import RetryMiddleware
from scrapy.http import Response

from gradcrawl.access.answers import refusal_of, safe_url
from gradcrawl.errors import RateLimited

LONGEST_WAIT_SECONDS = 600

logger = logging.getLogger(__name__)


def seconds_asked(retry_after: str) -> float:
    """`Retry-After` is a number of seconds or a date."""
    with suppress(ValueError):
        return max(0, int(retry_after))
    with suppress(ValueError, OverflowError):
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return 0


class BackOff(RetryMiddleware):
    def process_response(self, request: Request, response: Response) -> Request | Response:  # type: ignore[override]
        if response.status not in self.retry_http_codes or refusal_of(response):
            return response
        asked = seconds_asked((response.headers.get("Retry-After") or b"").decode("latin-1"))
        if asked > LONGEST_WAIT_SECONDS:
            raise RateLimited(f"The site refused: {safe_url(request)} asks for a wait of {asked // 60:,} minutes.")
        retry = self._retry(request, f"status {response.status}")
        if retry and asked > retry.meta["delay"]:
            logger.warning("Waiting %d s, as %s asks.", asked, safe_url(request))
            retry.meta["delay"] = asked
        return retry or response

    def _retry(self, request: Request, reason: str | Exception | type[Exception]) -> Request | None:
        if retry := super()._retry(request, reason):
            first_pause = self.crawler.settings.getfloat("RETRY_FIRST_PAUSE")
            retry.meta["delay"] = first_pause * 2 ** (retry.meta["retry_times"] - 1)
        return retry
