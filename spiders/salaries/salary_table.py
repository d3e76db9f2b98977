from functools import reduce
from itertools import repeat

from gradcrawl.base.table import ANY_TABLE, Layout, TableSpider
from gradcrawl.items import Batch
from gradcrawl.records.dates import year_of_day
from gradcrawl.records.places import ABROAD, is_foreign, locate
from gradcrawl.records.wages import annual_salary
from gradcrawl.sources.about import About
from gradcrawl.tables.aliases import EMPLOYER, SALARY, TITLE, header_aliases

# What a pay column means where no period is given. A `wage` is hourly or yearly by its size.
PERIODS = {"annual_salary": "year", "monthly_salary": "month", "hourly_wage": "hour", "wage": None}


class SalaryTable(TableSpider):
    name = "salary_table"
    about = About(
        publisher="Any table of salaries, and two published ones: reports to levels.fyi, and H-1B wages of 2026",
        url="https://github.com/danielyinanc/harvardx-kaggle-stem-salaries",
        terms="Those of each table's publisher. levels.fyi keeps its rights in the reports, whatever the copy's "
        "licence says. The wages are US government records.",
        adds="Base pay by employer and job title.",
        checked_on="real files",
        flaws="Only base pay, in US dollars and in the US, is kept.",
    )
    suffixes = ANY_TABLE
    layout = Layout(
        "salaries",
        EMPLOYER
        | TITLE
        | SALARY
        | header_aliases(
            wage="pay, wage rate, pay rate, wage rate of pay from",
            hourly_wage="hourly rate, hourly pay, wage per hour",
            monthly_salary="monthly pay, salary per month",
            period="pay period, unit, wage unit, unit of pay, wage unit of pay, per, pay frequency, "
            "pay unit, pay basis, pay type, salary type, salary period, salary unit, wage period, rate type",
            currency="salary currency",
            year="date, timestamp, work year, date posted, date reported, decision date, fiscal year, "
            "salary year, submit date",
            state="work state, worksite state",
            location="work location, place",
            country="",
            status="case status",
            full_time="full time position",
            occupation="soc code, soc",
            industry="naics code, naics",
            reports="salaries reported, number of reports",
        ),
        required=("employer", "title", tuple(PERIODS)),
        amounts=(*PERIODS, "reports"),
    )

    def reshape(self, batch: Batch) -> None:
        if "location" in batch.columns:
            batch.convert("location", locate)
            batch.drop("location", lambda place: place == ABROAD, reason="outside the US")
            batch.columns.setdefault("state", batch.columns["location"])
        batch.drop("country", is_foreign, reason="outside the US")
        batch.drop(
            "currency", lambda each: each.strip().lower() not in ("", "usd", "us$", "$"), reason="not in dollars"
        )
        salaries = [
            list(map(annual_salary, batch.columns[name], batch.column("period"), repeat(period)))
            for name, period in PERIODS.items()
            if name in batch.columns
        ]
        batch.columns["annual_salary"] = reduce(_either, salaries)
        batch.keep(batch.column("annual_salary"), reason="impossible or missing wage")
        batch.convert("year", year_of_day)


def _either(first: list[float | None], second: list[float | None]) -> list[float | None]:
    return [one or other for one, other in zip(first, second, strict=True)]
