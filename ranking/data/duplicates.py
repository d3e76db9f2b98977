"""Counts a report once when it arrives both from its site and in someone's table of that site."""

import pandas as pd

from ranking.domain.reports import SURVEY

TABLES = "applicant_table"  # its rows have no ids to be recognised by
_REPORT = ["degree", "decision", "residency", "gpa", "gre_verbal", "gre_quant"]


def without_copies(applications: pd.DataFrame) -> pd.DataFrame:
    """Each original cancels one table row that says the same, since two people can send equal reports."""
    tabled = applications["source"] == TABLES
    originals, candidates = applications[~tabled & (applications["source"] != SURVEY)], applications[tabled]
    dated = candidates["reported_on"].notna()
    copies = [_copies(candidates[dated], originals, "reported_on"), _copies(candidates[~dated], originals, "year")]
    return applications.drop(index=copies[0].union(copies[1]))


def _copies(candidates: pd.DataFrame, originals: pd.DataFrame, when: str) -> pd.Index:
    originals = originals[originals[when].isin(candidates[when].dropna())]
    if originals.empty:
        return originals.index
    reports = pd.concat([originals, candidates])
    names = [reports[name].str.casefold() for name in ("school", "program")]
    alike = reports.groupby([*names, when, *_REPORT], dropna=False, sort=False).ngroup()
    available = alike[originals.index].value_counts()
    claimed = alike[candidates.index]
    return claimed.index[claimed.groupby(claimed).cumcount() < claimed.map(available)]
