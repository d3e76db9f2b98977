"""How a spider asks a site for one page or file.

Spiders await each answer in turn. That keeps one request at a time on a site, and leaves no queue of addresses,
some of which name people, for Scrapy to write to a job folder.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any, ClassVar
from urllib.parse import urljoin, urlsplit

from scrapy import Request, Spider
from scrapy.http import Response, TextResponse

from gradcrawl.access.answers import answer_to, check_answer, safe_url
from gradcrawl.errors import Cause, LayoutError, SiteError, UserError, not_asked
from gradcrawl.hosts import host_of

WEB_SCHEMES = ("http://", "https://")


class FetchingSpider(Spider):
    site: ClassVar[str] = ""  # the live base URL
    other_paths: ClassVar[tuple[str, ...]] = ()  # where the site has been on its host
    personal_files: ClassVar[bool] = False  # whether a file can be named after a person, so no message may name one
    source: str | None = None  # set by `-a source=`
    no_training = False  # whether the latest answer came under `ai-train=no`
    _browser: Any = None

    @property
    def reads_files(self) -> bool:
        return self.source is not None and not self.source.lower().startswith(WEB_SCHEMES)

    @property
    def file_alias(self) -> str | None:
        return "The source or a file in it" if self.personal_files else None

    @cached_property
    def base(self) -> str:
        """`site`, or the copy of it that `-a source=` points to."""
        return self.source or self.site

    @cached_property
    def closed_hosts(self) -> dict[str, Cause]:
        return {host: Cause(cause) for host, cause in self.settings.getdict("CLOSED_HOSTS").items()}

    def url(self, relative: str = "") -> str:
        """An address below `base`."""
        base = urlsplit(self.base)
        names_page = base.path.endswith(("/", ".php", ".html", ".htm"))
        return urljoin(self.base if names_page else base._replace(path=f"{base.path}/").geturl(), relative)

    async def fetch(
        self, url: str, *, personal: bool = False, headers: Mapping[str, str] | None = None, render: str | None = None
    ) -> TextResponse:
        """The page at `url`, or a `SiteError` that says why not.

        No message names a `personal` address. `render` is a CSS selector: if the page as sent has no such element,
        a browser runs its scripts until it has.
        """
        response = await self.send(url, headers, personal=personal)
        page = response if isinstance(response, TextResponse) else response.replace(cls=TextResponse)
        if render and not page.css(render) and self.scripts_may_fill(page):
            page = await self._started_browser().render(page, render)
            self.no_training = page.meta["no_training"]
        return page

    def scripts_may_fill(self, page: TextResponse) -> bool:
        return bool(page.css("script"))

    async def send(self, url: str, headers: Mapping[str, str] | None, **meta: Any) -> Response:
        if not url.lower().startswith(WEB_SCHEMES):
            raise SiteError("The site links to an address that is not on the web.")
        if cause := self.closed_hosts.get(host_of(url)):
            raise not_asked(host_of(url), cause)
        request = Request(url, headers=headers, meta=meta)
        response = await answer_to(self.crawler, request)
        self.logger.debug("Fetched %s (status %d)", safe_url(request), response.status)
        check_answer(request, response)
        self.no_training = response.meta["no_training"]
        return response

    def _started_browser(self) -> Any:
        try:
            from gradcrawl.access.browser import Browser
        except ImportError:
            raise UserError("This page needs a browser. Install GradRanking's `browser` extra, and Chromium.") from None
        self._browser = self._browser or Browser(self.crawler)
        return self._browser


@contextmanager
def naming_page(url: str) -> Iterator[None]:
    """Adds the address to what a parser says of a page."""
    try:
        yield
    except LayoutError as error:
        raise LayoutError(f"The layout of {safe_url(Request(url))} has changed. {error}") from None
