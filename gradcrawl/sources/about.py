"""How a source describes itself."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from gradcrawl.hosts import host_of


class Reads(StrEnum):
    """What a live crawl reads."""

    SITE = "site"  # and its copies, if it has any, only in place of that
    COPIES = "copies"
    BOTH = "both"


@dataclass(frozen=True)
class About:
    publisher: str
    url: str
    terms: str
    adds: str  # what the product gains from it
    checked_on: str  # "real files", "real saved pages", "made-up pages", ...
    flaws: str = ""
    live: bool = True  # whether `gradrank run --live` may fetch it with default settings
    instead: str = ""  # what to use where the site forbids crawling
    # `listing.py` fills these in, from the catalogue and the spider's class. A spider with copies is live, too.
    files_at: str = ""  # the hosts of its copies
    reads: Reads = Reads.SITE

    @property
    def hosts(self) -> set[str]:
        """No two crawls that share one of these may run at once."""
        return {host_of(self.url), *self.files_at.split()} - {""}


any_table = partial(About, url="", terms="Those of the table's publisher.", checked_on="real files", live=False)
