"""How a source describes itself."""

from dataclasses import dataclass
from functools import partial

from gradcrawl.hosts import host_of

GITHUB_FILES = "raw.githubusercontent.com"
GITHUB_URL = f"https://{GITHUB_FILES}"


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
    files_at: str = ""  # the host of its published files, if that is not its own

    @property
    def hosts(self) -> set[str]:
        """No two crawls that share one of these may run at once."""
        return {host_of(self.url), self.files_at} - {""}


any_table = partial(About, url="", terms="Those of the table's publisher.", checked_on="real files", live=False)
