"""Turns a wage and its period into dollars a year. Every source of wages goes through here."""

import re
from functools import lru_cache
from typing import Any

from gradcrawl.records.values import number, one_of

PERIODS_A_YEAR = {"year": 1, "month": 12, "semimonth": 24, "biweek": 26, "week": 52, "day": 260, "hour": 2080}
LOWEST_SALARY = 15_000  # full time at the federal minimum wage
HIGHEST_SALARY = 2_000_000
HIGHEST_CONVERTED = 1_000_000  # past this, a yearly wage was filed under a shorter period
HIGHEST_HOURLY = 500

_period = one_of(
    biweek=r"bi\W?week|fortnight|^bi$",
    semimonth=r"semi\W?month",
    hour=r"hour|\b(hr|h)\b",
    week=r"week|\bwk\b",
    month=r"month|\b(mo|mth)\b",
    year=r"year|annu|\b(yr|y|pa)\b",
    day=r"day|daily",
)
_WAGE_TEXT = re.compile(
    r"(?P<amount>.*?\d\s?k?(?:\s?(?:usd|\$))?)"
    r"(?:\s*(?:[-–]|to)(?:[\s$\d.,]*k?))?"  # of a range, the lower end is what was promised
    r"\s*(?P<period>(?:/|per |an? )\s*[a-z.]+|[a-z-]+ly)?",
    re.IGNORECASE,
)


@lru_cache(maxsize=1 << 15)
def annual_salary(wage: Any, period: str | None = "year", unstated: str | None = None) -> float | None:
    """Dollars a year, or None where the wage is missing or impossible.

    A period beside the amount (`$50/hr`) comes first, then `period`, then `unstated`. With none of them, the size
    decides between an hour and a year, and what lies between the two is unknown.
    """
    amount = number(wage)
    if amount is None and (written := _WAGE_TEXT.fullmatch(str(wage).strip()[:60])):
        amount, period = number(written["amount"]), written["period"] or period
    if amount is None:
        return None
    stated = (period or "").strip() or unstated or ("hour" if amount < HIGHEST_HOURLY else "year")
    periods = _periods_a_year(stated)
    salary = round(amount * periods, 2)
    return salary if LOWEST_SALARY <= salary <= (HIGHEST_SALARY if periods == 1 else HIGHEST_CONVERTED) else None


@lru_cache(maxsize=256)
def _periods_a_year(period: str) -> int:
    return PERIODS_A_YEAR.get(_period(period), 0)
