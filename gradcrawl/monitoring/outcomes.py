"""The lines in which a crawl says how it is going and how it ended."""

from gradcrawl.store.writer import Counts


def progress(spider: str, records: int, received: int) -> str:
    return f"{spider}: {records:,} records so far" + (f", {received / 1e6:,.1f} MB fetched" if received else "")


def summary(spider: str, counts: Counts, unchanged_files: int, removed: int = 0, overwritten: int = 0) -> str:
    line = f"{spider}: read {counts.read:,}, stored {counts.stored:,}, unchanged {counts.unchanged:,}"
    line += f", dropped {counts.dropped.total():,}"
    if +counts.dropped:
        line += f" ({drop_reasons(counts)})"
    if unchanged_files:
        line += f". Skipped {unchanged_files:,} unchanged file{'s' * (unchanged_files > 1)}"
    if removed:
        line += f". Removed {removed:,} that the source no longer gives"
    if overwritten:
        line += f". {overwritten:,} of those had replaced another file's: crawl that again to restore them"
    return f"{line}."


def drop_reasons(counts: Counts) -> str:
    return ", ".join(f"{reason}: {count:,}" for reason, count in (+counts.dropped).most_common())


def failure(spider: str, cause: str) -> str:
    return f"{spider} failed. {cause}"


def files_of(title: str, some: int, files: int) -> str:
    return f'"{title}"' if some == files else f'{some:,} of the {files:,} files of "{title}"'
