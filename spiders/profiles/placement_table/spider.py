from collections import Counter
from collections.abc import Iterator

from gradcrawl.base.table import ANY_TABLE, Layout, TableSpider
from gradcrawl.files.documents import Document
from gradcrawl.items import Batch
from gradcrawl.records.applications import degree, undergraduate
from gradcrawl.records.people import job_title, without_name
from gradcrawl.records.values import number
from gradcrawl.records.wages import annual_salary
from gradcrawl.sources.about import About
from gradcrawl.tables.aliases import DEGREE, EMPLOYER, FIELD, SALARY, SCHOOL, TITLE, header_aliases
from spiders.profiles.placement_table import published

BUCKETS = {"all others", "other", "others", "total"}
DOUBLED_FROM = 10  # so many different jobs, each there an even number of times, is no chance


class PlacementTable(TableSpider):
    name = "placement_table"
    about = About(
        publisher="Any table of graduates' employers, and four published sets of doctoral placements",
        url="https://github.com/LarremoreLab/us-faculty-hiring-networks",
        terms="Those of each table's publisher. Economics: pablogguz, and Rose and Shekhar (both MIT). Faculty: "
        "Clauset, Arbesman and Larremore (CC BY-NC 2.0, non-commercial); Wapman, Zhang, Clauset and Larremore "
        "(no licence stated).",
        adds="Where graduates went.",
        checked_on="real rows in the published sets' own formats; that of 2022 is rebuilt from its description",
        flaws="The published sets are doctoral and mostly academic, and list only successes.",
    )
    suffixes = (*ANY_TABLE, ".dta")
    layout = Layout(
        "placements",
        SCHOOL
        | FIELD
        | DEGREE
        | EMPLOYER
        | TITLE
        | SALARY
        | header_aliases(
            year="graduation year, grad year, degree year, class year, class of, class, cohort",
            count="graduates, hires, number of graduates, number of hires, people, n",
            state="",
            name="graduate, student, student name, full name",
        ),
        required=("school", "employer"),
        amounts=("count", "annual_salary"),
    )
    steps = {"econ-phd-placements-2000-2004": published.job_market, "faculty-hiring-2022": published.flows}

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        self._networks = published.networks(documents)
        return super().read_all([each for each in documents if each not in self._networks.values()])

    def published_batches(self, document: Document) -> Iterator[Batch] | None:
        if document in self._networks:
            return published.hires(document, self._networks[document])
        table = published.from_stata(document)
        return self.batches(table, self.layout) if table else None

    def reshape(self, batch: Batch) -> None:
        batch.drop("school", lambda school: school.strip().lower() in BUCKETS, reason="not a school")
        batch.drop("degree", lambda each: undergraduate(each) and not degree(each), reason="no graduate degree")
        batch.drop("count", lambda count: number(count) == 0, reason="a count of zero")
        _drop_doubled(batch)
        batch.columns["employer"] = list(map(without_name, batch.column("employer"), batch.column("name")))
        if "title" in batch.columns:
            batch.columns["title"] = list(map(job_title, batch.columns["title"], batch.column("name")))
        if "annual_salary" in batch.columns:
            batch.convert("annual_salary", annual_salary)


def _drop_doubled(batch: Batch) -> None:
    """Equal rows can be different people, but a year's list in which every row is doubled was collected twice."""
    if not any(batch.column("year")):
        return
    rows = list(zip(*map(batch.column, ("school", "field", "year", "employer", "title", "name")), strict=True))
    copies = Counter(rows)
    sizes = Counter(row[:3] for row in copies if row[2])
    doubled = {cohort for cohort, size in sizes.items() if size >= DOUBLED_FROM}
    doubled -= {row[:3] for row, count in copies.items() if count % 2}
    wanted = []
    for row in rows:
        copies[row] -= 1
        wanted.append(row[:3] not in doubled or copies[row] % 2)
    batch.keep(wanted, reason="listed twice")
