"""Loads only the parts of Scrapy that one crawl needs, which keeps start-up short."""

from scrapy.settings import BaseSettings

from gradcrawl.component import Component

# Taken out of the defaults, since Scrapy imports even an extension that is set to None.
UNUSED_EXTENSIONS = (
    "telnet.TelnetConsole",
    "remote_control.RemoteControl",
    "feedexport.FeedExporter",
    "event_loop_lag.EventLoopLagMonitor",  # reading a large file holds up the loop, and nothing else waits for it
)


class FitToCrawl(Component):
    def update_settings(self, settings: BaseSettings) -> None:
        for name in UNUSED_EXTENSIONS:
            settings["EXTENSIONS_BASE"].pop(f"scrapy.extensions.{name}", None)
        if settings.getdict("FEEDS"):
            settings["EXTENSIONS"]["gradcrawl.exports.feeds.RecordFeeds"] = 0
        if getattr(self.spider, "reads_files", False):
            for name in ("DOWNLOADER_MIDDLEWARES", "DOWNLOADER_MIDDLEWARES_BASE", "DOWNLOAD_HANDLERS_BASE"):
                settings[name].clear()
        elif settings["MIRROR"]:
            settings["DOWNLOAD_HANDLERS"].update(
                dict.fromkeys(["http", "https"], "gradcrawl.access.mirror.MirrorHandler")
            )
            settings["DOWNLOAD_SLOTS"].clear()
            settings.update({"DOWNLOAD_DELAY": 0, "RETRY_FIRST_PAUSE": 0}, priority="project")
