"""The web server, over loopback."""

import re
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPException
from itertools import cycle
from statistics import median
from urllib.parse import urlencode

from benchmarks.bench import Bench
from benchmarks.measure import PROGRAMMES, median_seconds, report, seconds_of
from benchmarks.profiles import LARGE_FIELDS, profiles
from gradcrawl.home import Home
from ranking.api import GradRanking

CLIENTS = 50
LOAD_SECONDS = 60


def measure(bench: Bench) -> None:
    home = bench.whole_run[0]
    queries = [urlencode(each) for each in profiles(1000, LARGE_FIELDS)]
    school = GradRanking.open(home).browse(LARGE_FIELDS[0]).schools[0].unitid
    with _serving(home) as port, closing(HTTPConnection("127.0.0.1", port)) as connection:
        get = partial(_get, connection)
        # In turn, so that a busy moment slows both alike.
        pairs = [[seconds_of(partial(get, path)) for path in ("/health", f"/api/recommend?{each}")] for each in queries]
        health, recommend = map(median, zip(*pairs, strict=True))
        report("GET /api/recommend", recommend, ("GET /health", health), 4)
        for path in "/api/shortlist", "/", "/results", "/shortlist", f"/school/{school}":
            seconds = median_seconds(partial(get, f"{path}?{each}") for each in queries[:100])
            report(f"GET {path}", seconds, ("GET /health", health))
        with ThreadPoolExecutor(CLIENTS) as pool:
            loads = pool.map(partial(_load, port), (queries[start::CLIENTS] for start in range(CLIENTS)))
            outcomes = sum(loads, Counter[str]())
    print(f"{CLIENTS} clients for {LOAD_SECONDS} s: {outcomes['answers']:,} answers and {outcomes['errors']} errors")


@contextmanager
def _serving(home: Home) -> Iterator[int]:
    command = [str(PROGRAMMES / "gradrank"), "serve", "--port", "0"]
    with subprocess.Popen(command, env=home.environment(), stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(int(found[1]) for line in server.stderr or () if (found := re.search(r"127.0.0.1:(\d+)", line)))
        finally:
            server.terminate()


def _get(connection: HTTPConnection, path: str) -> None:
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    if response.status != 200:
        raise HTTPException(f"{path} answered {response.status}")


def _load(port: int, queries: list[str]) -> Counter[str]:
    outcomes, end = Counter[str](), time.monotonic() + LOAD_SECONDS
    with closing(HTTPConnection("127.0.0.1", port, timeout=10)) as connection:
        for query in cycle(queries):
            if time.monotonic() > end:
                break
            try:
                _get(connection, f"/api/recommend?{query}")
                outcomes["answers"] += 1
            except (OSError, HTTPException):
                outcomes["errors"] += 1
                connection.close()
    return outcomes
