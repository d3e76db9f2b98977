"""Serves a made-up file, in the right format, at each address of the catalogue.

To add a spider, list it in `SPIDERS`, and put its files in `fixtures/<spider>/published/`. Each is named after its
copy or its address, with any suffix. Files of one format can share a fixture through `SAME_FORMAT`.
"""

import csv
from fnmatch import fnmatch
from pathlib import PurePosixPath

from gradcrawl.base.downloads import file_name
from gradcrawl.sources.catalogue import copies_of
from tests.support import FIXTURES
from tests.tables import workbook, zipped

SPIDERS = (
    "admission_table", "applicant_table", "lca", "perm", "placement_table", "programme_table", "rating_table",
    "salary_table",
)  # fmt: skip
SAME_FORMAT = {
    "applicant_table/*": "Physics",
    "placement_table/*_edgelist": "CS_edgelist",
    "placement_table/*_vertexlist": "CS_vertexlist",
    "rating_table/*": "jobs_data_analyst",
}


def serve_copies(site, *spiders):
    for spider in spiders or SPIDERS:
        for copy in copies_of(spider):
            for address in copy.addresses:
                site[address] = _content(copy, PurePosixPath(file_name(address)))


def _content(copy, file):
    fixtures = {each.stem: each for each in (FIXTURES / copy.spider / "published").iterdir()}
    shared = [stem for pattern, stem in SAME_FORMAT.items() if fnmatch(f"{copy.spider}/{file.stem}", pattern)]
    fixture = next(fixtures[stem] for stem in (copy.name, file.stem, *shared) if stem in fixtures)
    if file.suffix == fixture.suffix:
        return fixture
    if file.suffix == ".zip":
        return zipped({fixture.name: fixture.read_bytes()})
    return workbook({"Sheet1": csv.reader(fixture.read_text().splitlines())})
