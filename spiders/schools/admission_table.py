from gradcrawl.base.table import ANY_TABLE, Layout, TableSpider
from gradcrawl.items import Batch
from gradcrawl.records.values import number
from gradcrawl.sources.about import any_table
from gradcrawl.tables.aliases import DEGREE, FIELD, SCHOOL, header_aliases


class AdmissionTable(TableSpider):
    name = "admission_table"
    about = any_table(
        publisher="Any table of programmes' official admission figures",
        adds="True admission rates, which correct the hopeful ones that applicants report.",
    )
    suffixes = ANY_TABLE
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

    def reshape(self, batch: Batch) -> None:
        written = batch.columns.get("percent") or batch.column("rate")
        rates = [number(cell, small=True) for cell in written]
        # In a column of percentages 0.8 is under one in a hundred, so the column decides and not the cell.
        bare = [rate for rate, cell in zip(rates, written, strict=True) if rate is not None and "%" not in cell]
        in_percent = "percent" in batch.columns or sum(rate > 1 for rate in bare) > len(bare) / 4
        stated = [
            rate and round(rate / 100, 10) if in_percent or "%" in (cell or "") else rate
            for rate, cell in zip(rates, written, strict=True)
        ]
        batch.columns["rate"] = list(map(_rate, stated, batch.column("applied"), batch.column("admitted")))


def _rate(stated: float | None, applied: str | None, admitted: str | None) -> float | None:
    """The stated rate, unless the counts give another."""
    applicants, admits = number(applied), number(admitted)
    if not applicants or admits is None or not 0 <= admits <= applicants:
        return stated
    return stated if stated is not None and abs(stated - admits / applicants) < 0.01 else admits / applicants
