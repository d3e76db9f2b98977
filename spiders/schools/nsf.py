import re
from collections.abc import AsyncIterator, Iterator

from gradcrawl.base.table import Layout, TableSpider
from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.items import Batch
from gradcrawl.records.measures import pack_measures
from gradcrawl.sources.about import About
from gradcrawl.tables.reader import titles

TABLE = "pubs/nsf26304/assets/data-tables/tables/nsf26304-tab015.xlsx"  # fiscal 2024
FIELDS = {
    "all": ["All R&D expenditures"],
    "computing": ["Computer and information sciences"],
    "geosciences": ["Geosciences, atmospheric sciences, and ocean sciences"],
    "life": ["Life sciences"],
    "mathematics": ["Mathematics and statistics"],
    "physical": ["Physical sciences"],
    "psychology": [],
    "social": ["Social sciences"],
    "other_sciences": ["Sciences nec", "Sciences, nec"],
    "engineering": [],
    "non_science": ["All non-S&E fields"],
}


class Nsf(TableSpider):
    """Research spending by field, in thousands of dollars. The table's `Rank` column is not read."""

    name = "nsf"
    about = About(
        publisher="National Science Foundation, Higher Education Research and Development Survey",
        url="https://ncses.nsf.gov/surveys/higher-education-research-development",
        terms="US government work.",
        adds="Each school's research spending in ten fields.",
        checked_on="the real table for fiscal 2024",
        flaws="Schools are given by short names. Each year's table has a new address, which `-a source=` takes.",
    )
    site = "https://ncses.nsf.gov/"
    layout = Layout("school_statistics", {"school": ["Institution"], **FIELDS}, ("school", "all", "life"))

    def live(self) -> AsyncIterator[Batch]:
        return self.download(self.url(TABLE))

    def read(self, document: Document) -> Iterator[Batch]:
        title = titles(document, self.layout.headers, self.layout.required, self.options)
        if re.search("feder|financed|funded", title, re.IGNORECASE):
            raise LayoutError(f"{document.name} covers one source of funds. Use the table of all R&D expenditures.")
        year = re.search(r"FY\s*(\d{4})", title)
        for batch in self.batches(document, self.layout):
            batch.drop("school", lambda name: name.strip() == "All institutions", reason="total")
            batch.convert("school", _full_name)
            pack_measures(batch, "herd", int(year[1]) if year else None, FIELDS)
            yield batch


def _full_name(short: str) -> str:
    """`U. Michigan, Ann Arbor` and `Johns Hopkins U.a`, whose last letter marks a footnote."""
    name = re.sub(r"(?<=\.)[a-z]$", "", short.strip())
    name = re.sub(r"^U\. (?!of |at )", "University of ", name)
    return re.sub(r"(?<![\w.])C\.(?!\w)", "College", re.sub(r"(?<![\w.])U\.(?!\w)", "University", name))
