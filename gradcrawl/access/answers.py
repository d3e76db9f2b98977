"""Turns what a site answered, or how a connection failed, into one plain error."""

from urllib.parse import urlsplit

from scrapy import Request
from scrapy import exceptions as failures
from scrapy.crawler import Crawler
from scrapy.http import Response

from gradcrawl.access.refusals import LOGIN_WALL, REFUSING_STATUSES, is_login_path, refusal_in
from gradcrawl.errors import NotFound, RateLimited, Refused, SiteError, UserError

WAIT_AN_HOUR = "That is a rate limit: try again in an hour."
CAUSES = {
    failures.CannotResolveHostError: "its name does not resolve",
    failures.DownloadConnectionRefusedError: "it accepts no connection",
    failures.DownloadTimeoutError: "it took longer than the time limit",
    failures.DownloadCancelledError: "its answer is over the size limit",
    failures.ResponseDataLossError: "the connection dropped",
    failures.DownloadFailedError: "the connection dropped",
    failures.DecompressionError: "its answer is damaged",
}


def safe_url(request: Request) -> str:
    """The request's address as a message may give it."""
    parts = urlsplit(request.url)
    host = parts.netloc.rpartition("@")[2]
    return f"a page of {host}" if request.meta.get("personal") else parts._replace(netloc=host).geturl()


def refusal_of(response: Response) -> str | None:
    if response.headers.get("cf-mitigated") == b"challenge":
        return "a human-verification challenge"
    return refusal_in(response.body)


def check_answer(request: Request, response: Response) -> None:
    status, refusal = response.status, refusal_of(response)
    if response.url != request.url and is_login_path(urlsplit(response.url).path):
        refusal = LOGIN_WALL
    if status in (404, 410):
        raise NotFound(f"Found nothing at {safe_url(request)} (status {status}).", status)
    if status == 429 and not refusal:
        raise RateLimited(f"The site refused: {safe_url(request)} answered with status 429. {WAIT_AN_HOUR}", status)
    if refusal or status in REFUSING_STATUSES:
        raise Refused(f"The site refused: {safe_url(request)} answered with {refusal or f'status {status}'}.", status)
    if status not in (200, 203, 304):
        raise SiteError(f"Could not fetch {safe_url(request)}: the site answered with status {status}.", status)


async def answer_to(crawler: Crawler, request: Request) -> Response:
    """Whatever the site answers in the end, after redirects and retries."""
    try:
        return await crawler.engine.download_async(request)
    except UserError:
        raise
    except Exception as error:
        raise _unreachable(request, error) from None


def _unreachable(request: Request, error: Exception) -> SiteError:
    # The error's own text is left out, since it can hold a person's address. Only that text tells of the first three
    # causes: OpenSSL's errors have no codes, and Scrapy raises IgnoreRequest for both of the others.
    text = f"{error} {error.__cause__}".lower()
    if "certificate" in text or "verificationerror" in text:
        cause = "its TLS certificate could not be verified"
    elif "max redirections" in text:
        cause = "it redirects without end"
    elif "download_maxsize" in text:
        cause = CAUSES[failures.DownloadCancelledError]
    elif isinstance(error, OSError) and error.strerror:
        cause = error.strerror.lower()
    else:
        cause = CAUSES.get(type(error), f"the connection failed ({type(error).__name__})")
    return SiteError(f"Could not fetch {safe_url(request)}: {cause}.")
