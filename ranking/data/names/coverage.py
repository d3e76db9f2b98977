"""How much of each table was matched, and which names an operator should look at."""

from typing import Any

import pandas as pd

from ranking.data.names.corrections import FIELDS_FILE, SCHOOLS_FILE
from ranking.wording import Gap

FEWEST_REPORTERS = 10  # a name that fewer share may be one person's free text
FEWEST_DAYS = 5  # where reports are dated, since one person can post many in a sitting
LONGEST_SHOWN = 80  # characters
MOST_LISTED = 50
WORRYING_SHARE = 0.1
_TABLES = {
    "applications": "applicant reports",
    "placements": "placements",
    "admission_rates": "official rates",
    "programme_facts": "programme facts",
    "stipends": "stipends",
}


def coverage(tables: dict[str, pd.DataFrame]) -> dict[str, Any]:
    """`tables` are matched ones, by the names in `_TABLES`."""
    matched = {name: _shares(rows) for name, rows in tables.items() if len(rows)}
    reports = pd.concat([_reports(rows) for rows in tables.values()], ignore_index=True)
    gaps = [
        Gap.UNMATCHED(share=shares[share], table=_TABLES[name], kind=kind, file=file)
        for name, shares in matched.items()
        for share, kind, file in [("unknown_school", "school", SCHOOLS_FILE), ("unknown_field", "field", FIELDS_FILE)]
        if shares[share] >= WORRYING_SHARE
    ]
    unmatched = {
        "schools": _shared_names(reports[reports["unitid"].isna() & ~reports["foreign"]], "school"),
        "fields": _shared_names(reports[reports["series"].isna()], "field_text"),
    }
    return {"matched": matched, "unmatched": unmatched, "gaps": gaps}


def _shares(rows: pd.DataFrame) -> dict[str, float]:
    parts = {
        "school": rows["unitid"].notna(),
        "foreign": rows["foreign"],
        "unknown_school": rows["unitid"].isna() & ~rows["foreign"],
        "field": rows["series"].notna(),
        "unknown_field": rows["series"].isna() & rows["field_text"].notna(),
    }
    return {"rows": len(rows)} | {name: round(float(part.mean()), 4) for name, part in parts.items()}


def _reports(rows: pd.DataFrame) -> pd.DataFrame:
    columns = ["school", "field_text", "unitid", "series", "foreign", "applicant", "reported_on"]
    unmatched = rows[rows["unitid"].isna() | rows["series"].isna()]
    return unmatched.reindex(columns=columns).astype({"foreign": bool, "reported_on": "datetime64[s]"})


def _shared_names(reports: pd.DataFrame, column: str) -> list[dict[str, Any]]:
    names = reports[reports[column].str.len() <= LONGEST_SHOWN].groupby(column)
    sizes = names.size()

    def distinct(name: str) -> pd.Series:
        return names[name].nunique() + sizes - names[name].count()

    shared = sizes[(distinct("applicant") >= FEWEST_REPORTERS) & (distinct("reported_on") >= FEWEST_DAYS)]
    commonest = shared.sort_values(ascending=False, kind="stable").head(MOST_LISTED)
    return [{"text": text, "reports": count} for text, count in commonest.items()]
