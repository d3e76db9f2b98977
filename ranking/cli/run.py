from pathlib import Path

import click

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.monitoring.account import account, what_next
from gradcrawl.scheduling.live_run import LiveRun
from gradcrawl.scheduling.processes import crawl_all, list_sources
from gradcrawl.store.status import store_status
from ranking.cli.output import plain, say
from ranking.sample import write_sample

EXAMPLE = "--field=computer science", "--degree=masters", "--gpa=3.6", "--gre-verbal=157", "--gre-quant=165"
FILE_CRAWLS_AT_ONCE = 2  # one starts up while another writes


@click.command()
@click.option(
    "--from",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Read every FOLDER/<spider name>/ instead of the sample.",
)
@click.option("--live", is_flag=True, help="Read every live source that allows it instead of the sample.")
def command(folder: Path | None, live: bool) -> None:
    """Crawl, build, and list ten schools for an example applicant.

    With no option it works offline, on the fictional sample. Example: gradrank run --live
    """
    home, closing_account = Home.from_environment(), ""
    if folder and live:
        raise click.UsageError("Give --from or --live, not both.")
    if live:
        closing_account = _crawl_live(home)
    elif folder:
        _crawl_folder(home, folder)
    else:
        home = home.sample
        say("Reading the sample. Its schools, people and employers are fictional.")
        write_sample(home.sample_sources)
        _crawl_folder(home, home.sample_sources)
    try:
        _build_and_recommend(home)
    finally:
        if closing_account:
            say(closing_account)


def _crawl_folder(home: Home, folder: Path) -> None:
    spiders, found = list_sources(home), {}
    for entry in sorted(folder.iterdir()):
        if entry.is_dir() and entry.name.lower() in spiders:
            found[entry.name.lower()] = ["-a", f"source={entry}"]
        elif entry.is_dir() and not entry.name.startswith("."):
            say(f"Skipping {plain(entry.name)}: no spider has that name.")
    if not found:
        raise UserError(f"{folder} has no folder named after a spider: {', '.join(spiders)}.")
    if failed := crawl_all(home, found, at_once=FILE_CRAWLS_AT_ONCE):
        raise UserError(
            f"Nothing was built, because {', '.join(failed)} failed as shown above. "
            "Fix that and run again, or run `gradrank build` to go on without it."
        )


def _crawl_live(home: Home) -> str:
    """Returns the closing account."""
    sources = list_sources(home)
    say(f"Crawling {', '.join(name for name, about in sources.items() if about.live)}.")
    failed = LiveRun(home, sources).run()
    status = store_status(home)
    if not any(status["tables"].values()):
        advice = next(what_next(status["sources"].values()), "Check the connection and run again.")
        raise UserError(f"No source could be read, so nothing was built. {advice}")
    return "\n".join(["", *map(plain, account(status, sources, failed))])


def _build_and_recommend(home: Home) -> None:
    from ranking.cli import recommend
    from ranking.cli.build import build_and_report

    build_and_report(home)
    say(f"\nFor example: gradrank recommend {' '.join(map(_quoted, EXAMPLE))}\n")
    try:
        recommend.command.main(list(EXAMPLE), standalone_mode=False, obj=home)
    except UserError as error:
        say(f"The build is ready, but has no answer for the example. {error}")


def _quoted(option: str) -> str:
    name, value = option.split("=")
    return f'{name} "{value}"' if " " in value else f"{name} {value}"
