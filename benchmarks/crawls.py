"""Each spider, through `scrapy crawl`."""

import gzip
import json
import sqlite3
import warnings
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd

from benchmarks.bench import Bench
from benchmarks.measure import median_seconds, report, run
from gradcrawl.files.documents import Document, find_documents

PAGE_SPIDERS = ("gradcafe", "glassdoor", "payscale", "usnews")
REPEATS = 3


def crawl(bench: Bench, spider: str, source: Path) -> float:
    """Into an empty store."""
    runs = (run(bench.new_home(), "scrapy", "crawl", spider, "-a", f"source={source}") for _ in range(REPEATS))
    return median(each.seconds for each in runs)


def measure(bench: Bench) -> None:
    report("scrapy crawl gradcafe, 2015 pages", crawl(bench, "gradcafe", bench.pages), bench.yardstick, 0.15)
    one_row = bench.new_folder() / "ratings.csv"
    one_row.write_text("employer,rating\nHexwell,4\n", encoding="utf-8")
    start_up = crawl(bench, "rating_table", one_row)
    report("Start-up: scrapy crawl of one row", start_up)
    for folder in sorted(bench.sources.iterdir()):
        seconds = crawl(bench, folder.name, folder)
        if folder.name in PAGE_SPIDERS:
            report(f"scrapy crawl {folder.name}", seconds)
        else:
            bare = median_seconds([partial(load_with_pandas, bench, folder)] * REPEATS)
            report(f"scrapy crawl {folder.name}, less start-up", seconds - start_up, ("pandas", bare), 3)


def load_with_pandas(bench: Bench, source: Path) -> None:
    with closing(sqlite3.connect(bench.new_folder() / "bare.sqlite")) as connection, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for number, document in enumerate(find_documents(source, (".csv", ".json", ".gz", ".xlsx"))):
            frame = _read(document)
            frame.iloc[:, :2000].to_sql(f"t{number}", connection, index=False)  # SQLite's most columns


def _read(document: Document) -> pd.DataFrame:
    with document.open() as stream:
        header = stream.readline()
    with document.open() as stream:
        if document.suffix == ".xlsx":
            workbook = pd.ExcelFile(stream, engine="calamine")
            return workbook.parse("data" if "data" in workbook.sheet_names else 0)
        if document.suffix == ".gz":
            schools = json.loads(gzip.decompress(stream.read()))
            return pd.DataFrame([row | {"school": school} for school, rows in schools.items() for row in rows])
        if document.suffix == ".json" and header.rstrip().endswith(b"}") and b"[" not in header:
            return pd.read_json(stream, lines=True)
        if document.suffix == ".json":
            content = json.load(stream)
            return pd.json_normalize(content["programs"] if isinstance(content, dict) else content).astype(str)
        return pd.read_csv(stream, sep=";" if header.count(b";") > header.count(b",") else ",")
