"""Prints each spider's description as JSON, for `gradrank`, which does not import Scrapy."""

import json
from dataclasses import asdict

from scrapy.spiderloader import get_spider_loader
from scrapy.utils.project import get_project_settings

if __name__ == "__main__":
    loader = get_spider_loader(get_project_settings())
    print(json.dumps({name: asdict(vars(loader.load(name))["about"]) for name in sorted(loader.list())}))
