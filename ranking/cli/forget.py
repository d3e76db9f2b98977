from contextlib import ExitStack

import click

from gradcrawl.home import Home
from gradcrawl.monitoring.outcomes import remarks
from gradcrawl.store.changes import Changes
from gradcrawl.store.database import open_store
from gradcrawl.store.forget import forget_source, forget_spider
from gradcrawl.store.secret_check import store_secret
from ranking.cli.output import say


@click.command()
@click.argument("spider")
@click.option("--source", metavar="PATH", help="Only what came from this file, folder or address.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def command(spider: str, source: str | None, yes: bool) -> None:
    """Remove what a spider, or one of its files, stored. Records that another file gives too stay.

    Example: gradrank forget admission_table --source rates.csv
    """
    if source is not None and not source.strip():
        raise click.BadParameter("It is empty.", param_hint="--source")
    home, spider = Home.from_environment(), spider.lower()
    if not yes:
        # Counted in a transaction that is undone, so that no crawl waits for the answer.
        click.confirm(f"Remove {_records(_forget(home, spider, source, commit=False))}?", abort=True, err=True)
    changes = _forget(home, spider, source, commit=True)
    say(f"Removed {_records(changes)}. Run `gradrank build` to rank without them.")
    for remark in remarks(spider, changes):
        say(remark)


def _forget(home: Home, spider: str, source: str | None, *, commit: bool) -> Changes:
    engine = open_store(home)
    with ExitStack() as cleanup:
        cleanup.callback(engine.dispose)
        secret = store_secret(home, engine) if source else b""
        connection = cleanup.enter_context(engine.connect())
        changes = forget_source(connection, secret, spider, source) if source else forget_spider(connection, spider)
        if commit:
            connection.commit()
    return changes


def _records(changes: Changes) -> str:
    counts = (f"{count:,} {table.replace('_', ' ')}" for table, count in (+changes.removed).items())
    return ", ".join(counts) or "no records"
