"""Tells the user how a crawl is going, and how it went."""

import json
import sys
import time

from scrapy import signals
from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

from gradcrawl.component import Component
from gradcrawl.monitoring.outcomes import progress

REDRAW_SECONDS = 0.5
CLEAR_LINE = "\r\x1b[K"


def tell(settings: BaseSettings, message: str) -> None:
    print(f"{CLEAR_LINE if sys.stderr.isatty() else ''}{message}", file=sys.stderr)
    if settings["LOG_FILE"]:  # as under scrapyd
        with open(settings["LOG_FILE"], "a", encoding="utf-8") as log:  # noqa: PTH123
            print(message, file=log)


class Progress(Component):
    """One line that is redrawn in a terminal, and a line now and then anywhere else; or data, for a parent process."""

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self.in_terminal = sys.stderr.isatty()
        self.interval = REDRAW_SECONDS if self.in_terminal else crawler.settings.getfloat("PROGRESS_INTERVAL")
        self.shown_at = time.monotonic()
        self.received = 0
        crawler.signals.connect(self.show, signals.item_scraped)
        crawler.signals.connect(self.count_bytes, signals.bytes_received)

    def count_bytes(self, data: bytes) -> None:
        self.received += len(data)
        self.show()

    def show(self) -> None:
        if time.monotonic() - self.shown_at < self.interval:
            return
        self.shown_at = time.monotonic()
        so_far = {"spider": self.spider.name, "records": self.spider.writer.counts.read, "received": self.received}
        if self.crawler.settings.getbool("PROGRESS_AS_JSON"):
            print(json.dumps(so_far), flush=True)
        elif self.in_terminal:
            print(CLEAR_LINE + progress(**so_far), end="", file=sys.stderr, flush=True)
        else:
            tell(self.crawler.settings, progress(**so_far))
