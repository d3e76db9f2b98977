"""Starts crawls as processes."""

import json
import os
import runpy
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from subprocess import PIPE
from threading import Thread
from typing import Any, TypeVar

from rich.console import Console
from rich.progress import Progress, TaskID, TextColumn, TimeElapsedColumn

from gradcrawl.home import Home
from gradcrawl.monitoring.outcomes import progress
from gradcrawl.sources.about import About

PROJECT = {"SCRAPY_SETTINGS_MODULE": "gradcrawl.settings"}


@dataclass(frozen=True)
class Pass:
    """One crawl. Those that share a host run in turn."""

    spider: str
    arguments: Sequence[str]
    hosts: set[str]


AnyPass = TypeVar("AnyPass", bound=Pass)


def list_sources(home: Home) -> dict[str, About]:
    listing = subprocess.check_output(**_command(home, "gradcrawl.sources.listing"))
    return {name: About(**about) for name, about in json.loads(listing).items()}


def crawl(spider: str, arguments: Sequence[str]) -> None:
    """Become one spider's crawl, and exit with it. There is no child that could outlive a `kill`."""
    os.environ.update(PROJECT)
    sys.argv = ["scrapy", "crawl", spider, *arguments]
    runpy.run_module("scrapy", run_name="__main__")


def crawl_all(home: Home, arguments: Mapping[str, Sequence[str]], *, at_once: int) -> list[str]:
    """Run each spider with its arguments, and return those that failed."""
    failed = run_passes(home, [Pass(spider, words, set()) for spider, words in arguments.items()], at_once)
    return [spider for spider in arguments if spider in failed]


def run_passes(
    home: Home,
    passes: Sequence[AnyPass],
    at_once: int,
    prepare: Callable[[AnyPass], AnyPass | None] = lambda each: each,
    ended: Callable[[AnyPass], None] = lambda _: None,
) -> set[str]:
    """Returns the spiders of which a pass failed. When a pass's turn comes, `prepare` may change it or call it off."""
    failed: set[str] = set()
    running: dict[Future[int], AnyPass] = {}
    with _board() as board, ThreadPoolExecutor(at_once) as pool, _stopping() as processes:
        waiting = {board.add_task(f"{each.spider}: waiting", start=False): each for each in passes}
        while waiting or running:
            taken = {host for each in running.values() for host in each.hosts}
            for row, each in list(waiting.items()):
                if len(running) < at_once and taken.isdisjoint(each.hosts):
                    del waiting[row]
                    if not (ready := prepare(each)):
                        board.remove_task(row)
                        continue
                    running[pool.submit(_crawl_on, processes, board, row, home, ready.spider, ready.arguments)] = ready
                taken |= each.hosts  # also while it waits, so that no later pass gets ahead of it
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                ended(each := running.pop(future))
                if future.result():
                    failed.add(each.spider)
    return failed


@contextmanager
def _stopping() -> Iterator[list[subprocess.Popen[str]]]:
    """Passes Ctrl-C on as TERM, which Scrapy takes alike, and which ends a crawl that is still starting in silence."""
    processes: list[subprocess.Popen[str]] = []
    try:
        yield processes
    finally:
        for process in processes:
            process.terminate()


def _board() -> Progress:
    """In a terminal, a row for each crawl that has not ended, below the messages."""
    console = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)
    columns = TimeElapsedColumn(), TextColumn("{task.description}", markup=False)
    return Progress(*columns, console=console, refresh_per_second=2, transient=True, disable=not console.is_interactive)


def _crawl_on(
    processes: list[subprocess.Popen[str]],
    board: Progress,
    row: TaskID,
    home: Home,
    spider: str,
    arguments: Sequence[str],
) -> int:
    board.start_task(row)
    board.update(row, description=f"{spider}: starting")
    as_data = [] if board.disable else ["-s", "PROGRESS_AS_JSON=1", "-s", "PROGRESS_INTERVAL=0.5"]
    command = _command(home, "scrapy", "crawl", spider, "-s", "END_WITH_PARENT=1", *as_data, *arguments)
    with subprocess.Popen(
        **command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True, errors="replace", start_new_session=True
    ) as process:
        processes.append(process)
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
