from dataclasses import asdict
from typing import Any

import click
from rich.table import Table

from gradcrawl.home import Home
from gradcrawl.scheduling.processes import list_sources
from gradcrawl.sources.catalogue import Copy, copies_of
from ranking.cli.output import console, format_option, write_json


@click.command()
@format_option()
def command(output_format: str) -> None:
    """List each source, its terms and what it adds, and each published copy of it with its own terms.

    Example: gradrank sources
    """
    sources = list_sources(Home.from_environment())
    if output_format == "json":
        write_json(
            {
                name: asdict(about) | {"copies": list(map(_described, copies_of(name)))}
                for name, about in sources.items()
            }
        )
        return
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True, style="bold")
    table.add_column(overflow="fold")
    for name, about in sources.items():
        table.add_row(name, f"{about.publisher}  {about.url}")
        table.add_row("  Adds", about.adds)
        table.add_row("  Terms", about.terms)
        table.add_row(
            "  Read", "by `gradrank run --live`" if about.live else f"by `gradrank crawl {name} -a source=FILE`"
        )
        for copy in copies_of(name):
            table.add_row("  Copy", f"{copy.title} (priority {copy.priority}). {copy.terms}\n{copy.folder}")
        table.add_row()
    console().print(table)


def _described(copy: Copy) -> dict[str, Any]:
    return {name: getattr(copy, name) for name in ("title", "terms", "priority", "folder")} | {
        "files": len(copy.addresses)
    }
