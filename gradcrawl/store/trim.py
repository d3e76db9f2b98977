"""Flags salaries beyond two sample standard deviations of their employer and title."""

from sqlalchemy import Connection, Double, case, cast, func, select

from gradcrawl.records.dollars import CPI, inflation_since
from gradcrawl.store.schema import salaries

SIGMAS = 2


def flag_outliers(connection: Connection) -> None:
    row = salaries.c
    inflation = case(
        {year: inflation_since(year) for year in CPI},
        value=row.year,
        else_=case((row.year < min(CPI), inflation_since(min(CPI))), else_=1.0),
    )
    # A summary of many reports is no single salary, and a refused or withdrawn filing sets no one's pay.
    counted = row.reports.is_(None) & (row.status.is_(None) | (row.status == "certified"))
    # Whole dollars add up exactly in any order.
    pay = cast(func.round(row.annual_salary * inflation), Double)
    rows = select(
        row.key, func.lower(row.employer).label("employer"), func.lower(row.title).label("title"), pay.label("pay")
    ).where(counted)
    each = rows.cte("each").prefix_with("MATERIALIZED")
    peers = (
        select(
            each.c.employer,
            each.c.title,
            func.count().label("n"),
            func.sum(each.c.pay).label("total"),
            func.sum(each.c.pay * each.c.pay).label("squares"),
        )
        .group_by(each.c.employer, each.c.title)
        .having(func.count() > 5)  # no value among five or fewer can lie that far out
        .subquery()
    )
    n, gap = peers.c.n, peers.c.n * each.c.pay - peers.c.total
    # (pay - mean)² > σ² × variance, multiplied out so that nothing is divided.
    beyond = gap * gap * (n - 1) > SIGMAS**2 * n * (n * peers.c.squares - peers.c.total * peers.c.total)
    same = (each.c.employer == peers.c.employer) & (each.c.title == peers.c.title)
    outlier = row.key.in_(select(each.c.key).join(peers, same).where(gap != 0, beyond).add_cte(each, nest_here=True))
    connection.execute(salaries.update().where(row.outlier != outlier).values(outlier=~row.outlier))
