"""Scrapy settings."""

import os

BOT_NAME = "gradcrawl"
SPIDER_MODULES = ["spiders"]
COMMANDS_MODULE = "gradcrawl.commands"
ADDONS = {"gradcrawl.addon.FitToCrawl": 0}

ITEM_PIPELINES = {
    "pipelines.validate.Validate": 100,
    "pipelines.anonymize.Anonymize": 200,
    "pipelines.trim_salaries.TrimSalaries": 300,
    "pipelines.alarms.Alarms": 350,
    "pipelines.store.Store": 400,
}

# Politeness. A spider sends one request at a time; these are the seconds between two to the same host.
USER_AGENT = "GradRanking/0.1 (graduate school statistics; obeys robots.txt)"
ROBOTSTXT_OBEY = True
DOWNLOAD_DELAY = 1.0
DOWNLOAD_DELAY_JITTER = 0
DOWNLOAD_SLOTS = {"raw.githubusercontent.com": {"delay": 0.25}}
CONCURRENT_REQUESTS_PER_DOMAIN = 1
RETRY_TIMES = 3
RETRY_FIRST_PAUSE = 1.0  # doubled for each further try
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"
REDIRECT_MAX_TIMES = 10
CLOSED_HOSTS: dict[str, str] = {}  # those that an earlier crawl of the same run found closed, with the cause

# One server, usually on loopback, that stands in for every site. It is the operator's own, so it gets no pauses.
MIRROR = os.environ.get("GRADCRAWL_MIRROR")

# Limits for a page, and for a file that streams to disk.
DOWNLOAD_MAXSIZE = 32 * 2**20
DOWNLOAD_TIMEOUT = 60
FILE_DOWNLOAD_LIMITS = {"download_maxsize": 2 * 2**30, "download_timeout": 3600}
RENDER_TIMEOUT = 120  # for a browser to show a page's records, pauses between its requests included
DOWNLOAD_WARNSIZE = 0
RESPONSE_MAX_ACTIVE_SIZE = 0  # one page is held at a time

# Scrapy's defaults trust any certificate and listen on two ports.
DOWNLOAD_VERIFY_CERTIFICATES = True
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "gradcrawl.access.robots.Robots": 100,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "gradcrawl.access.retry.BackOff": 550,
    "gradcrawl.access.spool.Spooling": 555,
    "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": None,
    "gradcrawl.access.compression.Decompression": 590,
    "scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware": None,
    "gradcrawl.access.proxy.Proxy": 750,
    # The cache would keep raw pages, and the names on them.
    "scrapy.downloadermiddlewares.httpcache.HttpCacheMiddleware": None,
}
DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS = True
DOWNLOAD_HANDLERS = dict.fromkeys(["data", "file", "ftp", "s3"])
EXTENSIONS = {"gradcrawl.monitoring.progress.Progress": 0}

LOG_LEVEL = "WARNING"
LOG_ROOT_FORMATTER = "gradcrawl.monitoring.logs.PrivateFormatter"
LOG_FORMATTER = "gradcrawl.monitoring.logs.QuietEvents"
LOG_VERSIONS: list[str] = []
LOG_LEVELS = {
    # These warn of what the crawl's closing message says.
    "scrapy.core.downloader.handlers.http11": "ERROR",
    "scrapy.downloadermiddlewares.httpcompression": "ERROR",
    "twisted": 100,  # above CRITICAL, which it uses for a bad certificate
    "scrapy-playwright": "ERROR",
    "protego": "ERROR",  # one message for each line of robots.txt that it does not know
    "scrapy.downloadermiddlewares.cookies": "ERROR",  # a cookie can name a person
}
PROGRESS_INTERVAL = 10  # seconds between lines, outside a terminal
PROGRESS_AS_JSON = False  # on standard output, apart from the messages
END_WITH_PARENT = False  # for a parent that keeps a pipe to standard input open

FEED_EXPORT_ENCODING = "utf-8"
FEED_MODE = "append"  # as `-o` does; `-O` overwrites
FEED_EXPORTERS = {
    "csv": "gradcrawl.exports.feeds.SafeCsvExporter",
    "xml": "gradcrawl.exports.feeds.XmlExporter",
    "marshal": None,
}
FEED_STORAGES = dict.fromkeys(["", "file"], "gradcrawl.exports.feeds.WholeFileStorage")
