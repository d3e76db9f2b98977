"""The lines in which a crawl says how it is going and how it ended. The scheduler and `gradrank run` read them."""

from gradcrawl.store.writer import Counts

_SO_FAR = " records so far"


def progress(spider: str, records: int, received: int) -> str:
    return f"{spider}: {records:,}{_SO_FAR}" + (f", {received / 1e6:,.1f} MB fetched" if received else "")


def is_progress(line: str) -> bool:
    return _SO_FAR in line


def summary(spider: str, counts: Counts, unchanged_files: int) -> str:
    line = f"{spider}: read {counts.read:,}, stored {counts.stored:,}, unchanged {counts.unchanged:,}"
    line += f", dropped {counts.dropped.total():,}"
    if +counts.dropped:
        line += f" ({drop_reasons(counts)})"
    if unchanged_files:
        line += f". Skipped {unchanged_files:,} unchanged file{'s' * (unchanged_files > 1)}"
    return f"{line}."


def drop_reasons(counts: Counts) -> str:
    return ", ".join(f"{reason}: {count:,}" for reason, count in (+counts.dropped).most_common())


def failure(spider: str, cause: str) -> str:
    return f"{spider} failed. {cause}"


def read_outcome(spider: str, log: str) -> tuple[bool, str]:
    """Whether the crawl succeeded, and its closing line."""
    for line in reversed(log.splitlines()):
        if line.startswith((f"{spider}: read ", failure(spider, ""))):
            return not line.startswith(failure(spider, "")), line
    return False, failure(spider, "Its log has no closing line: it was killed, or its node keeps no logs.")
