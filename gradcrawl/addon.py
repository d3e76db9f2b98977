"""Loads only the parts of Scrapy that one crawl needs, which keeps start-up short."""

from typing import Any, Self

from scrapy.crawler import Crawler
from scrapy.settings import BaseSettings

# Taken out of the defaults, since Scrapy imports even an extension that is set to None.
UNUSED_EXTENSIONS = (
    "telnet.TelnetConsole",
    "remote_control.RemoteControl",
    "feedexport.FeedExporter",
    "event_loop_lag.EventLoopLagMonitor",  # reading a large file holds up the loop, and nothing else waits for it
)


class FitToCrawl:
    def __init__(self, spider: Any) -> None:
        self.reads_files = getattr(spider, "reads_files", False)

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler.spider)

    def update_settings(self, settings: BaseSettings) -> None:
        for name in UNUSED_EXTENSIONS:
            settings["EXTENSIONS_BASE"].pop(f"scrapy.extensions.{name}", None)
        if settings.getdict("FEEDS"):
            settings["EXTENSIONS"]["gradcrawl.exports.feeds.RecordFeeds"] = 0
        if self.reads_files:
            for name in ("DOWNLOADER_MIDDLEWARES", "DOWNLOADER_MIDDLEWARES_BASE", "DOWNLOAD_HANDLERS_BASE"):
                settings[name].clear()
        elif settings["MIRROR"]:
            settings["DOWNLOAD_HANDLERS"].update(
                dict.fromkeys(["http", "https"], "gradcrawl.access.mirror.MirrorHandler")
            )
            settings["DOWNLOAD_SLOTS"].clear()
            settings.update({"DOWNLOAD_DELAY": 0, "RETRY_FIRST_PAUSE": 0}, priority="project")
