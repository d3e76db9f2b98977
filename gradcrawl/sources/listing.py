"""Prints each spider's description as JSON, for `gradrank`, which does not import Scrapy."""

import json
from dataclasses import asdict, replace
from typing import Any

from scrapy.spiderloader import get_spider_loader
from scrapy.utils.project import get_project_settings

from gradcrawl.base.source import SourceSpider
from gradcrawl.base.walking import WalkingSpider
from gradcrawl.hosts import host_of
from gradcrawl.sources.about import About, Reads
from gradcrawl.sources.catalogue import copies_of


def described(spider: Any) -> About:
    if not (copies := copies_of(spider.name)):
        return spider.about
    reads = Reads.COPIES if spider.live is SourceSpider.live else Reads.SITE
    hosts = " ".join(sorted({host_of(copy.folder) for copy in copies}))
    return replace(
        spider.about, live=True, files_at=hosts, reads=Reads.BOTH if issubclass(spider, WalkingSpider) else reads
    )


if __name__ == "__main__":
    loader = get_spider_loader(get_project_settings())
    print(json.dumps({name: asdict(described(loader.load(name))) for name in sorted(loader.list())}))
