"""Words for what the store has of the live sources, what it lacks, and what that costs."""

from collections.abc import Collection, Iterator, Mapping
from itertools import groupby
from typing import Any

from gradcrawl.errors import Cause
from gradcrawl.monitoring.outcomes import files_of
from gradcrawl.sources.about import About
from gradcrawl.store.shortfalls import SITE

Status = Mapping[str, Any]  # of the store, or of one source or shortfall in it

WHY = {
    Cause.RATE_LIMIT: "{host} limits requests",
    Cause.REFUSED: "{host} refused",
    Cause.UNREACHABLE: "{host} is out of reach",
    Cause.FAILED: "{message}",
    Cause.NOT_FOUND: "not found at {host}",
    Cause.UNREADABLE: "not laid out as expected",
    Cause.UNFINISHED: "the crawl ended early",
}
MOST_NAMED = 2  # copies that are lacking for one cause; more are counted


def holdings(tables: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name.replace('_', ' ')}" for name, count in tables.items() if count)


def account(status: Status, sources: Mapping[str, About], failed: Collection[str]) -> Iterator[str]:
    """`failed` has the spiders of which a crawl in this run failed."""
    yield f"The store has {holdings(status['tables']) or 'no records'}."
    crawls = {name: status["sources"].get(name, {}) for name, about in sources.items() if about.live}
    entries = {name: list(_entry(name, crawl, sources[name], name in failed)) for name, crawl in crawls.items()}
    if whole := [name for name, lines in entries.items() if not lines]:
        yield f"Complete: {', '.join(whole)}."
    for lines in sorted(entries.values()):
        yield from lines
    by_hand = ", ".join(name for name in sources if name not in crawls)
    yield f"Not fetched: {by_hand}. They read files that you bring; see `gradrank sources`."
    yield from what_next(crawls.values())


def what_next(crawls: Collection[Status]) -> Iterator[str]:
    lacking = [each for crawl in crawls for each in crawl.get("shortfalls", ())]
    if limited := sorted({each["host"] for each in lacking if each["cause"] == Cause.RATE_LIMIT}):
        yield (
            f"A rate limit at {' and '.join(limited)} cut the fetching short. "
            "Run `gradrank run --live` again in an hour: it fetches only the rest."
        )


def shortfall_lines(shortfalls: Collection[Status], most_named: float = MOST_NAMED) -> Iterator[str]:
    for (why, is_copy), group in groupby(sorted(shortfalls, key=_kind), _kind):
        alike = list(group)
        if is_copy and len(alike) > most_named:
            yield f"{sum(each['lacking'] for each in alike):,} files of {len(alike)} published copies: {why}."
        elif is_copy:
            yield from (f"{files_of(each['part'], each['lacking'], each['files'])}: {why}." for each in alike)
        else:
            parts = ", ".join("Its site" if each["part"] == SITE else each["part"] for each in alike)
            yield " ".join(filter(None, [f"{parts}: {why}.", *dict.fromkeys(each["advice"] for each in alike)]))


def _entry(name: str, crawl: Status, about: About, failed: bool) -> Iterator[str]:
    shortfalls = crawl.get("shortfalls", ())
    lines = list(shortfall_lines(shortfalls))
    if shortfalls and crawl["has_records"] and all(each["part"] == SITE for each in shortfalls):
        yield from (f"From its published copies: {name}.", f"  {lines[0]}")
        return
    if failed and not any(each["files"] or each["message"] == crawl["error"] for each in shortfalls):
        because = f", because {name} failed"
        lines += filter(None, [crawl.get("error")])
    elif shortfalls:
        because = f": {name}"
    else:
        return
    if crawl.get("has_records") and failed and not crawl["read"] and not any(each["files"] for each in shortfalls):
        yield f"Not refreshed: {name}. The build uses what was stored before."
    elif crawl.get("has_records"):
        yield f"Incomplete{because}. The build has only part of what it adds: {about.adds}"
    else:
        yield f"Missing{because}. The build goes without: {about.adds}"
    yield from (f"  {line}" for line in lines)


def _kind(shortfall: Status) -> tuple[str, bool]:
    return WHY[shortfall["cause"]].format(**shortfall).rstrip("."), bool(shortfall["files"])
