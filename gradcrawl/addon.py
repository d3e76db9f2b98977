"""Loads only the parts of Scrapy that one crawl needs, which keeps start-up short."""

import os
import ssl

import certifi
from scrapy.settings import BaseSettings

from gradcrawl.component import Component
from gradcrawl.hosts import is_loopback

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
            return
        # OpenSSL as Python's wheels bundle it finds no roots on Windows, or on macOS without Homebrew's.
        os.environ.setdefault("SSL_CERT_FILE", certifi.where())
        os.environ.setdefault("SSL_CERT_DIR", ssl.get_default_verify_paths().openssl_capath)  # an operator's own
        if settings["MIRROR"]:
            settings["DOWNLOAD_HANDLERS"].update(
                dict.fromkeys(["http", "https"], "gradcrawl.access.mirror.MirrorHandler")
            )
            settings["DOWNLOAD_SLOTS"].clear()
            settings.update({"DOWNLOAD_DELAY": 0, "RETRY_FIRST_PAUSE": 0}, priority="project")
            settings.set("HTTPPROXY_ENABLED", not is_loopback(settings["MIRROR"]), priority="project")
