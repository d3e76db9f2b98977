from gradcrawl.base.table import ANY_TABLE, Layout, TableSpider
from gradcrawl.items import Batch
from gradcrawl.records.shares import admit_rate, shares
from gradcrawl.records.values import year
from gradcrawl.sources.about import About
from gradcrawl.tables.aliases import DEGREE, FIELD, SCHOOL, header_aliases


def _dated(batch: Batch) -> None:
    """The rows of a "recent cycle" come from a directory, and most are of whole schools."""
    batch.keep(map(year, batch.column("year")), reason="no year")


class AdmissionTable(TableSpider):
    name = "admission_table"
    about = About(
        publisher="Any table of programmes' official admission figures, and five published ones",
        url="https://github.com/sam-dixon/gradschoolshopper_data",
        terms="Those of each table's publisher. The published figures are the AIP's, US News's and Penn's, from "
        "repositories that state no licence.",
        adds="True admission rates, which correct the hopeful ones that applicants report.",
        checked_on="real files",
        flaws="The published tables cover physics, education and three master's degrees at Penn. Physics rates are of "
        "all a department's applicants, and count as the PhD's where it has one.",
    )
    suffixes = ANY_TABLE
    scoped = False  # equal figures in two tables are one fact
    layout = Layout(
        "admission_rates",
        SCHOOL
        | FIELD
        | DEGREE
        | header_aliases(
            year="academic year, admission year, cycle, term",
            applied="applicants, applications, number of applicants, total applicants, applications received",
            admitted="admits, accepted, offers, acceptances, number admitted, offers made",
            rate="admit rate, admission rate, acceptance rate, admissions rate, offer rate",
            percent="percent admitted, percent accepted, acceptance percent, admit percent",
            publisher="source",
        ),
        required=("school", "field", ("rate", "percent", "admitted")),
        amounts=("applied", "admitted"),
    )
    steps = {"penn-masters": _dated}

    def reshape(self, batch: Batch) -> None:
        stated = shares(batch.columns.get("percent") or batch.column("rate"), in_percent="percent" in batch.columns)
        batch.columns["rate"] = list(map(admit_rate, stated, batch.column("applied"), batch.column("admitted")))
