"""Starts crawls as processes."""

import json
import os
import runpy
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from subprocess import PIPE
from threading import Thread
from typing import Any

from rich.console import Console
from rich.progress import Progress, TaskID, TextColumn, TimeElapsedColumn

from gradcrawl.home import Home
from gradcrawl.monitoring.outcomes import progress
from gradcrawl.sources.about import About

PROJECT = {"SCRAPY_SETTINGS_MODULE": "gradcrawl.settings"}


def list_sources(home: Home) -> dict[str, About]:
    listing = subprocess.check_output(**_command(home, "gradcrawl.sources.listing"))
    return {name: About(**about) for name, about in json.loads(listing).items()}


def crawl(spider: str, arguments: Sequence[str]) -> None:
    """Become one spider's crawl, and exit with it. There is no child that could outlive a `kill`."""
    os.environ.update(PROJECT)
    sys.argv = ["scrapy", "crawl", spider, *arguments]
    runpy.run_module("scrapy", run_name="__main__")


def crawl_all(
    home: Home, arguments: Mapping[str, Sequence[str]], *, at_once: int, hosts: Mapping[str, set[str]] | None = None
) -> list[str]:
    """Run each spider with its arguments, never two that share one of their `hosts`, and return those that failed."""
    asks = hosts or {spider: {spider} for spider in arguments}
    waiting, failed = list(arguments), set()
    running: dict[Future[int], str] = {}
    with _board() as board, ThreadPoolExecutor(at_once) as pool:
        rows = {spider: board.add_task(f"{spider}: waiting", start=False) for spider in waiting}
        while waiting or running:
            for spider in list(waiting):
                if len(running) < at_once and all(asks[spider].isdisjoint(asks[other]) for other in running.values()):
                    waiting.remove(spider)
                    running[pool.submit(_crawl_on, board, rows[spider], home, spider, arguments[spider])] = spider
            for ended in wait(running, return_when=FIRST_COMPLETED).done:
                spider = running.pop(ended)
                if ended.result():
                    failed.add(spider)
    return [spider for spider in arguments if spider in failed]


def _board() -> Progress:
    """In a terminal, a row for each crawl that has not ended, below the messages."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    return Progress(*columns, console=console, refresh_per_second=2, transient=True, disable=not console.is_interactive)


def _crawl_on(board: Progress, row: TaskID, home: Home, spider: str, arguments: Sequence[str]) -> int:
    board.start_task(row)
    board.update(row, description=f"{spider}: starting")
    as_data = [] if board.disable else ["-s", "PROGRESS_AS_JSON=1", "-s", "PROGRESS_INTERVAL=0.5"]
    command = _command(home, "scrapy", "crawl", spider, "-s", "END_WITH_PARENT=1", *as_data, *arguments)
    with subprocess.Popen(**command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, errors="replace") as process:
        messages = Thread(target=_print_each, args=[board.console, process.stderr])
        messages.start()
        for line in process.stdout or ():
            board.update(row, description=progress(**json.loads(line)))
        messages.join()
        process.wait()  # before its input is closed
    board.remove_task(row)
    return process.returncode


def _print_each(console: Console, lines: Iterable[str]) -> None:
    for line in lines:
        console.print(line.rstrip())


def _command(home: Home, *module: str) -> dict[str, Any]:
    # -P: a folder named `spiders` or `pipelines` in the working directory must not shadow ours.
    return {"args": [sys.executable, "-P", "-m", *module], "env": home.environment() | PROJECT}
