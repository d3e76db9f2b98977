"""Keeps people out of the log, and tracebacks out of the default one."""

import logging
import re
import traceback
from typing import Any

from scrapy import LogRootFormatter
from scrapy.logformatter import LogFormatter, LogFormatterResult

from gradcrawl.monitoring.failures import safe_text

_URL = re.compile(r"(?P<scheme>[a-z][a-z+]{1,30}://)(?:[^/\s]*@)?(?P<host>[^/?#\s>'\"]*)[^\s>\"]*")


class PrivateFormatter(LogRootFormatter):
    """Libraries log addresses and quote values in errors, and either can name a person."""

    def format(self, record: logging.LogRecord) -> str:
        message = record.getMessage()
        if not (record.name.startswith("gradcrawl") or record.name == getattr(getattr(record, "spider", 0), "name", 0)):
            message = _URL.sub(r"\g<scheme>\g<host>/…", message.partition("\nTraceback (most recent")[0])
        if record.exc_info and (error := record.exc_info[1]):
            frames = traceback.format_tb(error.__traceback__) if record.levelno <= logging.DEBUG else []
            message = "".join([message, "\n", *frames, safe_text(error)])
        plain = {"msg": message, "args": None, "exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(vars(record) | plain))


class QuietEvents(LogFormatter):
    """A failed crawl ends with one message, so Scrapy's own report of the error is only for debugging."""

    def item_error(self, item: Any, *_: Any) -> LogFormatterResult:
        return {"level": logging.DEBUG, "msg": "A pipeline failed on %(item)r", "args": {"item": item}}
