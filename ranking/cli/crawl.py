import click

from gradcrawl.scheduling.processes import crawl


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("scrapy_options", nargs=-1, type=click.UNPROCESSED)
def command(name: str, scrapy_options: tuple[str, ...]) -> None:
    """Run one spider, from any folder. It takes the options of `scrapy crawl`.

    Example: gradrank crawl lca -a source=LCA_Disclosure_Data_FY2025_Q4.xlsx
    """
    crawl(name, scrapy_options)
