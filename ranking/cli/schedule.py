from datetime import datetime
from pathlib import Path

import click
from filelock import FileLock, Timeout

from gradcrawl.errors import UserError
from gradcrawl.home import Home
from gradcrawl.hosts import is_loopback
from gradcrawl.scheduling.processes import list_sources
from ranking.cli.deploy import file_option, node_option, schedule_extra
from ranking.cli.output import plain, say


@click.command("schedule")
@click.argument("spiders", nargs=-1)
@file_option
@node_option
@click.option("--once", is_flag=True, help="Run the jobs now, wait for them, rebuild and exit.")
@click.option("--list", "listing", is_flag=True, help="Show when each job runs next, and exit.")
@click.option("--template", is_flag=True, help="Print the schedule file that ships, to start your own from.")
@click.option("--build/--no-build", default=True, help="Whether to rebuild after new records.")
def command(
    spiders: tuple[str, ...],
    file: Path | None,
    urls: tuple[str, ...],
    once: bool,
    listing: bool,
    template: bool,
    build: bool,
) -> None:
    """Submit scheduled crawls to scrapyd, report those that fail, and rebuild after new data.

    It runs until stopped. A job that has never run, or has missed its time, starts at once. Name SPIDERS to run
    only their jobs.

    Example: gradrank schedule --once ipeds scorecard
    """
    with schedule_extra():
        from gradcrawl.scheduling.dispatch import Dispatcher
        from gradcrawl.scheduling.node import nodes_at
        from gradcrawl.scheduling.plan import default_plan_text, load_plan
        from gradcrawl.scheduling.scheduler import Scheduler

    if template:
        click.echo(default_plan_text(), nl=False)
        return
    home = Home.from_environment()
    plan, sources = load_plan(home, file), list_sources(home)
    plan = plan.with_others([name for name, about in sources.items() if about.live])
    live_hosts = {name: about.hosts for name, about in sources.items()}
    jobs = plan.jobs_of(spiders, live_hosts)
    nodes = nodes_at(urls or plan.nodes)
    scheduler = Scheduler(home, Dispatcher(home, nodes, plan.jobs, live_hosts, _report), _report, rebuilds=build)
    if listing:
        for job in jobs:
            due = scheduler.next_time(job)
            click.echo(f"{job.spider:<18}{job.when:<16}{f'{due:%a %Y-%m-%d %H:%M}' if due else 'at once'}")
        return
    if not home.server_url and not all(is_loopback(node.url) for node in nodes):
        raise UserError("Nodes on other machines must share a PostgreSQL database. Set GRADCRAWL_DATABASE_URL.")
    try:
        with FileLock(home.path / "schedule.lock", blocking=False):
            (scheduler.run_once if once else scheduler.run_forever)(jobs)
    except Timeout:
        raise UserError("Another `gradrank schedule` is already running on this home folder.") from None


def _report(message: str) -> None:
    say(f"{datetime.now():%Y-%m-%d %H:%M:%S} {plain(message)}")
