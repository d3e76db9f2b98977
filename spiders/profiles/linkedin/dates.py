"""LinkedIn's dates: `2009`, `Feb 2011` and `2020-08`, and what spreadsheets make of the second."""

import re
from datetime import date

from gradcrawl.records.values import day, year
from spiders.profiles.careers import Month

_MONTH_AND_YEAR = re.compile(r"([A-Za-z]{3})-(\d\d)")  # Feb-11
_YEAR_AND_MONTH = re.compile(r"(\d{4})-(\d\d?)")


def month_of(text: str) -> Month | None:
    text = text.strip()
    if short := _MONTH_AND_YEAR.fullmatch(text):
        century = 2000 if 2000 + int(short[2]) <= date.today().year + 10 else 1900
        text = f"{short[1]} {century + int(short[2])}"
    first_day = f"{text}-01" if _YEAR_AND_MONTH.fullmatch(text) else f"1 {text}" if text[:1].isalpha() else text
    if len(text) > 4 and (whole_date := day(first_day)):
        return Month(int(whole_date[:4]), int(whole_date[5:7]))
    return Month(found) if (found := year(text)) else None
