from collections.abc import Iterator, Sequence
from typing import Any

import click

from gradcrawl.home import Home
from gradcrawl.store.status import home_in_use, stored_rows
from ranking.artifacts.folder import Build, serving_build
from ranking.cli.output import say
from ranking.reports.spreadsheet import write_csv
from ranking.wording import SAMPLE_NOTICE

STORE_TABLES = ("applications", "placements", "salaries")
BUILD_TABLES = ("schools", "employers")


@click.command()
@click.argument("table", type=click.Choice([*STORE_TABLES, *BUILD_TABLES], case_sensitive=False))
def command(table: str) -> None:
    """Write a table of the store or the build as CSV.

    Example: gradrank export salaries > salaries.csv
    """
    home = Home.from_environment()
    if table in BUILD_TABLES:
        build = serving_build(home)
        sample, rows = build.sample, _built_rows(build, table)
    else:
        home = home_in_use(home)
        sample, rows = home.is_sample, stored_rows(home, table)
    header = next(rows)
    if sample:
        say(SAMPLE_NOTICE)
        header, rows = [*header, "data"], ([*row, "sample"] for row in rows)
    write_csv(header, rows)


def _built_rows(build: Build, table: str) -> Iterator[Sequence[Any]]:
    import pandas as pd

    frame = pd.read_parquet(build.path / f"{table}.parquet").convert_dtypes().astype(object)
    yield [name.replace("percentile", "place") for name in frame]  # the manual's word, which programs rely on
    yield from frame.where(frame.notna(), None).itertuples(index=False)
