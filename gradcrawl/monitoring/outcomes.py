"""The lines in which a crawl says how it is going and how it ended."""

from collections.abc import Iterator

from gradcrawl.store.changes import Changes
from gradcrawl.store.writer import Counts


def progress(spider: str, records: int, received: int) -> str:
    return f"{spider}: {records:,} records so far" + (f", {received / 1e6:,.1f} MB fetched" if received else "")


def summary(spider: str, counts: Counts, unchanged_files: int) -> str:
    line = f"{spider}: read {counts.read:,}, stored {counts.stored:,}, unchanged {counts.unchanged:,}"
    line += f", dropped {counts.dropped.total():,}"
    if +counts.dropped:
        line += f" ({drop_reasons(counts)})"
    if unchanged_files:
        line += f". Skipped {unchanged_files:,} unchanged file{'s' * (unchanged_files > 1)}"
    return f"{line}."


def remarks(spider: str, changes: Changes, *, stored: bool = False) -> Iterator[str]:
    """What the user may want to act on."""
    forget = f"`gradrank forget {spider} --source PATH`"
    if changes.overwritten:
        yield f"{changes.overwritten:,} of those are in another file too. Crawl that again to restore its values."
    if changes.shared:
        yield f"{changes.shared:,} stay, because another file gives them too."
    if changes.copied:
        yield f"{changes.copied:,} repeat another table, and are stored once. If it moved, drop the old one: {forget}."
    if changes.kept_apart:
        yield (
            f"{changes.kept_apart:,} equal another table's rows, and are kept as different people. "
            f"If they are the same, remove one table with {forget}."
        )
    if changes.unclaimed and stored:
        yield (
            f"{changes.unclaimed:,} records from before the upgrade are in no file that has been read since. "
            f"If you have corrected their table, run `gradrank forget {spider}` and crawl its files again."
        )


def drop_reasons(counts: Counts) -> str:
    return ", ".join(f"{reason}: {count:,}" for reason, count in (+counts.dropped).most_common())


def failure(spider: str, cause: str) -> str:
    return f"{spider} failed. {cause}"


def files_of(title: str, some: int, files: int) -> str:
    return f'"{title}"' if some == files else f'{some:,} of the {files:,} files of "{title}"'
