import csv
import shutil
from urllib.parse import unquote

import pytest

from gradcrawl.sources.catalogue import catalogue, copies_of
from tests.stand_ins.copies import serve_copies
from tests.support import CORPUS, FIXTURES, stored
from tests.tables import crawled, read


@pytest.mark.corpus
def test_the_catalogue_has_every_published_address():
    with (CORPUS / "addresses.csv").open(encoding="utf-8") as table:
        known = {(row["spider"], unquote(row["address"])) for row in csv.DictReader(table)}
    listed = {(copy.spider, unquote(address)) for copy in catalogue() for address in copy.addresses}
    on_github = {each for each in known if each[1].startswith("https://raw.githubusercontent.com/")}
    assert on_github
    assert on_github - listed == set()


@pytest.mark.parametrize(
    ("spider", "table", "records"),
    [
        ("admission_table", "admission_rates", 6),
        ("programme_table", "programme_facts", 54),
        ("salary_table", "salaries", 2),
        ("rating_table", "ratings", 3),
    ],
)
def test_a_live_crawl_reads_every_copy(home, site, spider, table, records):
    serve_copies(site, spider)
    told = crawled(spider)
    assert len(site.fetched) == sum(len(copy.addresses) for copy in copies_of(spider))
    assert len(stored(home, table)) == records == len(read(spider, FIXTURES / spider / "published").records)
    assert told.startswith(f"{spider}: read")


def test_copies_with_one_file_name_are_separate_sets(home, site):
    serve_copies(site, "lca")
    for copy in copies_of("lca")[:3]:
        crawled("lca", "-a", f"source={copy.addresses[0]}")
    assert sorted((row["dataset"], row["annual_salary"]) for row in stored(home, "salaries")) == [
        ("H-1B_FY2014", 98000),
        ("H-1B_FY2015", 101000),
        ("H-1B_FY2017", 109000),
    ]


@pytest.mark.parametrize("spider", ["admission_table", "applicant_table", "placement_table", "programme_table"])
def test_a_format_is_known_by_its_content(tmp_path, spider):
    published = FIXTURES / spider / "published"
    for number, file in enumerate(sorted(published.iterdir())):
        shutil.copy(file, tmp_path / f"{number}.csv")
    assert read(spider, tmp_path).tables == read(spider, published).tables != {}
