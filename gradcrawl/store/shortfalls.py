"""What live crawls could not get, and why. Both are kept among their checkpoints."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from sqlalchemy import Connection, select

from gradcrawl.errors import Cause, UserError
from gradcrawl.monitoring.alarms import digest_of
from gradcrawl.sources.catalogue import Copy, catalogue
from gradcrawl.store.schema import crawl_marks
from gradcrawl.store.writer import CrawlWriter

SITE = "site"  # the part of a source that is not in its copies

Checkpoints = Callable[[str], Any]  # one spider's, by name


@dataclass(frozen=True)
class Shortfall:
    part: str  # a copy's title, one of a site's tables, or `SITE`
    cause: Cause
    message: str = ""
    host: str = ""
    advice: str = ""  # what it costs or what to do, where the spider knows
    lacking: int = 0  # of a copy's files, counted when it is read from the store
    files: int = 0

    @classmethod
    def of(cls, part: str, error: UserError, host: str, advice: str = "") -> Self:
        return cls(part, error.cause, str(error), host, advice)


def note(writer: CrawlWriter, shortfall: Shortfall) -> None:
    writer.set_checkpoint(f"shortfall {shortfall.part}", asdict(shortfall))


def clear(writer: CrawlWriter, part: str) -> None:
    writer.set_checkpoint(f"shortfall {part}", None)


def download_checkpoint(urls: Sequence[str]) -> str:
    return f"download {digest_of(urls)}"


def lacking(urls: Sequence[str], checkpoints: Checkpoints) -> list[str]:
    """Those of a download's files that are not stored."""
    known = checkpoints(download_checkpoint(urls))
    return known.get("lacking", []) if known else list(urls)


def files_lacking(copy: Copy, checkpoints: Checkpoints) -> int:
    return sum(len(lacking(urls, checkpoints)) for urls in copy.downloads)


def checkpoints_of(connection: Connection, spider: str) -> dict[str, Any]:
    query = select(crawl_marks.c.name, crawl_marks.c.value).filter_by(spider=spider)
    return dict(connection.execute(query).all())


def shortfalls_of(connection: Connection, spider: str) -> list[Shortfall]:
    checkpoints, found = checkpoints_of(connection, spider), []
    copies = {copy.title: copy for copy in catalogue() if copy.spider == spider}
    for name, value in sorted(checkpoints.items()):
        if name.startswith("shortfall ") and value:
            shortfall = Shortfall(**value | {"cause": Cause(value["cause"])})
            if not (copy := copies.get(shortfall.part)):
                found.append(shortfall)
            elif count := files_lacking(copy, checkpoints.get):
                found.append(replace(shortfall, lacking=count, files=len(copy.addresses)))
    return found
