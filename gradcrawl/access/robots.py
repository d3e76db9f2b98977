"""Obeys robots.txt as RFC 9309 says, with its crawl delay and content signals.

Scrapy's own middleware ignores both of those, and reads a server error as leave to fetch everything.
"""

import asyncio
import re
import time
from collections import defaultdict
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response

from gradcrawl.access.answers import WAIT_AN_HOUR, answer_to, safe_url
from gradcrawl.access.permissions import CLOSED_SITES, require_permission
from gradcrawl.component import Component
from gradcrawl.errors import Disallowed, RateLimited, Refused, SiteError, Unreachable

AGENT = "gradranking"
PARSED_BYTES = 512 * 1024  # the least that the RFC asks a crawler to read
KEPT_SECONDS = 24 * 3600  # the longest that the RFC lets a copy be used
_NO_TRAINING = re.compile(r"\bai-train\s*=\s*no\b", re.IGNORECASE)


@dataclass
class Rules:
    parser: Protego
    no_training: bool
    read_at: float
    last_request_at: float = float("-inf")

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(Protego.parse(text), forbids_training(text), time.monotonic())

    def allows(self, url: str) -> bool:
        return self.parser.can_fetch(url, AGENT)

    async def wait_out_delay(self) -> None:
        now = time.monotonic()
        self.last_request_at = max(now, self.last_request_at + (self.parser.crawl_delay(AGENT) or 0))
        await asyncio.sleep(self.last_request_at - now)


def forbids_training(robots_txt: str) -> bool:
    """Whether a `Content-Signal: ai-train=no` stands outside any group, or in one that covers this crawler."""
    agents: set[str] = set()
    in_rules = False
    for line in robots_txt.splitlines():
        name, colon, value = (part.strip().lower() for part in line.partition("#")[0].partition(":"))
        if name == "user-agent":
            agents, in_rules = {value} if in_rules else agents | {value}, False
        elif colon:
            in_rules = True
            if name == "content-signal" and _NO_TRAINING.search(value) and (not agents or agents & {"*", AGENT}):
                return True
    return False


class Robots(Component):
    """Every request passes here, each step of a redirect and each of a browser's requests included."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.rules: dict[str, Rules] = {}
        self.locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def process_request(self, request: Request) -> None:
        parts = urlsplit(request.url)
        for site in set(CLOSED_SITES).intersection((parts.hostname or "").split(".")):
            require_permission(site)
        if request.meta.get("is_robotstxt_request"):
            return
        rules = await self._rules_of(f"{parts.scheme}://{parts.netloc}")
        if not rules.allows(request.url):
            raise Disallowed(f"The site refused: its robots.txt forbids {safe_url(request)}.")
        request.meta["no_training"] = rules.no_training
        await rules.wait_out_delay()

    def process_response(self, request: Request, response: Response) -> Response:
        if _NO_TRAINING.search((response.headers.get("Content-Signal") or b"").decode("latin-1")):
            request.meta["no_training"] = True
        return response

    async def _rules_of(self, origin: str) -> Rules:
        async with self.locks[origin]:
            if origin not in self.rules or time.monotonic() - self.rules[origin].read_at > KEPT_SECONDS:
                self.rules[origin] = Rules.parse(await self._read(origin))
        return self.rules[origin]

    async def _read(self, origin: str) -> str:
        request = Request(f"{origin}/robots.txt", meta={"is_robotstxt_request": True})
        try:
            response = await answer_to(self.crawler, request)
        except Refused:
            raise
        except SiteError as error:
            raise Unreachable(str(error)) from None
        verdict = f"{safe_url(request)} answered with status {response.status}, which forbids fetching anything there."
        if response.status == 429:
            raise RateLimited(f"The site refused: {verdict} {WAIT_AN_HOUR}")
        if response.status == 999:
            raise Refused(f"The site refused: {verdict}")
        if response.status >= 500:
            raise Unreachable(f"The site is failing: {verdict}")
        return response.body[:PARSED_BYTES].decode("utf-8-sig", "replace") if response.status < 300 else ""
