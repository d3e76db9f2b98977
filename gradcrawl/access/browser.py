"""Runs a page's scripts in Chromium, which has no network of its own.

Left alone, a browser follows redirects and makes sub-requests past every middleware. Here the crawler fetches each
one for it, so robots.txt, permissions, pauses, certificate checks and size limits hold for all of them.
"""

import asyncio
import os
import shutil
import time
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from playwright.async_api import Error, Page, Route
from playwright.async_api import TimeoutError as RenderTimeout
from scrapy import Request, signals
from scrapy.crawler import Crawler
from scrapy.http import Response, TextResponse
from scrapy_playwright.handler import ScrapyPlaywrightDownloadHandler
from scrapy_playwright.page import PageMethod

from gradcrawl.access.answers import answer_to, check_answer, safe_url
from gradcrawl.errors import LayoutError, UserError

EXECUTABLES = ("chromium", "chromium-browser", "google-chrome")
NO_NETWORK = ["--host-resolver-rules=MAP * ~NOTFOUND", "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"]
RESOURCE_TYPES = {"document", "script", "xhr", "fetch"}  # images, fonts and styles hold no records
QUIET_SECONDS = 15
MOST_REQUESTS = 100  # for one page
NOT_SENT_ON = {"host", "user-agent", "accept-encoding", "content-length", "cookie"}  # the crawler sets its own
NOT_PASSED_BACK = {"content-length", "content-encoding", "transfer-encoding"}  # the body is already decoded


class Browser(ScrapyPlaywrightDownloadHandler):
    """Started for the first page that needs it, and closed with the spider."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.config.launch_options = {"executable_path": chromium_path(), "args": NO_NETWORK}
        crawler.signals.connect(self.close, signals.spider_closed)

    async def render(self, page: TextResponse, selector: str) -> TextResponse:
        assert page.request
        settings = self._crawler.settings
        relay = Relay(self._crawler, page)
        meta = page.meta | {
            "playwright": True,
            "playwright_context_kwargs": {"user_agent": settings["USER_AGENT"], "service_workers": "block"},
            "playwright_page_init_callback": relay.attach,
            "playwright_page_goto_kwargs": {"wait_until": "commit"},
            "playwright_page_methods": [PageMethod(relay.wait_for, selector)],
        }
        try:
            if not hasattr(self, "browser_provider"):
                await self._launch()
            rendered = await self.download_request(Request(page.url, meta=meta))
        except RenderTimeout:
            raise relay.error or LayoutError(
                f"{safe_url(page.request)} never showed the element `{selector}`."
            ) from None
        except Error:
            if hasattr(self, "browser"):
                raise relay.error or UserError(f"The browser failed on {safe_url(page.request)}.") from None
            raise UserError("This page needs Chromium. Install it, or set GRADCRAWL_BROWSER to its path.") from None
        finally:
            relay.stop()
        check_answer(page.request, rendered)
        return rendered.replace(request=page.request, cls=type(page))


def chromium_path() -> str | None:
    """None leaves Playwright to use a browser that it installed itself."""
    return os.environ.get("GRADCRAWL_BROWSER") or next(filter(None, map(shutil.which, EXECUTABLES)), None)


class Relay:
    """Answers the requests of one page."""

    def __init__(self, crawler: Crawler, page: TextResponse) -> None:
        self.crawler = crawler
        self.page = page
        self.count = 0
        self.error: UserError | None = None  # the likely cause, if the page never shows its records
        self.fetching: set[asyncio.Task[Response]] = set()

    async def attach(self, tab: Page, _request: Request) -> None:
        await tab.route("**", self.handle)

    async def wait_for(self, tab: Page, selector: str) -> None:
        """Gives up at the time limit, or sooner once the page has stopped asking for anything."""
        limit = self.crawler.settings.getfloat("RENDER_TIMEOUT")
        deadline = time.monotonic() + limit
        while True:
            answered = sum(task.done() for task in self.fetching)
            try:
                await tab.wait_for_selector(selector, state="attached", timeout=min(limit, QUIET_SECONDS) * 1000)
                return
            except RenderTimeout:
                if answered == len(self.fetching) or time.monotonic() >= deadline:
                    raise

    def stop(self) -> None:
        for task in self.fetching:
            task.cancel()

    async def handle(self, route: Route) -> None:
        with suppress(Error, asyncio.CancelledError):  # the tab has closed
            if (response := await self._answer(route.request)) is None:
                await route.abort()
                return
            headers = _headers_of(response)
            await route.fulfill(status=response.status, headers=headers, body=response.body)

    async def _answer(self, asked: Any) -> Response | None:
        if asked.resource_type not in RESOURCE_TYPES:
            return None
        self.count += 1
        if self.count == 1:
            return self.page
        target, home = urlsplit(asked.url), urlsplit(self.page.url)
        # Beyond its own site a page gets verified HTTPS only, which keeps its scripts off the operator's own servers.
        if self.count > MOST_REQUESTS or (target.scheme != "https" and target[:2] != home[:2]):
            return None
        headers = {name: value for name, value in asked.headers.items() if name not in NOT_SENT_ON}
        meta = {"personal": self.page.meta.get("personal")}
        request = Request(asked.url, method=asked.method, headers=headers, body=asked.post_data_buffer, meta=meta)
        self.fetching.add(task := asyncio.create_task(answer_to(self.crawler, request)))
        try:
            response = await task
            check_answer(request, response)
        except UserError as error:
            self.error = self.error or error
            return None
        self.page.meta["no_training"] |= response.meta["no_training"]
        return response


def _headers_of(response: Response) -> dict[str, str]:
    return {name: value for name, value in response.headers.to_tuple_list() if name.lower() not in NOT_PASSED_BACK}
