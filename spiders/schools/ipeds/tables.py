"""How each kind of IPEDS file becomes rows of the store."""

import re
from collections.abc import Callable
from functools import partial

from gradcrawl.base.table import Layout
from gradcrawl.items import Batch
from gradcrawl.records.measures import pack_measures
from gradcrawl.records.values import cip, number
from gradcrawl.tables.aliases import header_aliases
from spiders.schools.ipeds.surveys import Survey

NO_VALUE = (-1, -2, -3)  # not reported, not applicable, not available
LEVELS = (5, 7, 17, 18, 19)  # bachelor's, master's and the three doctor's

DIRECTORY = Layout(
    "institutions",
    header_aliases(
        unitid="",
        name="INSTNM",
        aliases="IALIAS",
        system="F1SYSNAM",
        city="",
        state="STABBR",
        cbsa="",
        website="WEBADDR",
        control="",
        opeid="",
        offers_graduate="GROFFER",
        active="CYACTIVE",
        successor="NEWID",
    ),
    required=("unitid", "name"),
)
COMPLETIONS = Layout(
    "completions",
    header_aliases(unitid="", cip="CIPCODE", level="AWLEVEL", degrees="CTOTALT", major="MAJORNUM"),
    required=("unitid", "cip", "level", "degrees"),
)
CIP_CODES = Layout(
    "cip_codes", header_aliases(cip="CIPCode", title="CIPTitle", examples="", action=""), ("cip", "title")
)


def readings(survey: Survey, year: int) -> list[tuple[Layout, Callable[[Batch], None]]]:
    if survey.name == "C_A":
        return [(COMPLETIONS, partial(_completions, year))]
    headers = {"unitid": [], **dict.fromkeys(survey.columns, ()), **({"field": [survey.by]} if survey.by else {})}
    if survey.name == "HD":
        measures = Layout("school_statistics", headers, ["unitid"])
        return [(DIRECTORY, partial(_directory, year)), (measures, partial(_statistics, survey, year))]
    required = [("unitid",), tuple(survey.columns), *([("field",)] if survey.by else [])]
    return [(Layout("school_statistics", headers, required), partial(_statistics, survey, year))]


def current_codes(batch: Batch) -> None:
    retired = ("deleted", "moved from")
    batch.keep([(action or "").strip().lower() not in retired for action in batch.column("action")], reason="retired")
    batch.columns["title"] = [title.rstrip(". ") for title in batch.column("title")]
    batch.columns["examples"] = [
        re.sub(r"^Examples: ?(- )?|(?<=, )- ", "", each or "") for each in batch.column("examples")
    ]


def _directory(year: int, batch: Batch) -> None:
    for name in batch.columns.keys() & {"offers_graduate", "active"}:
        batch.columns[name] = [code == 1 if code and code > 0 else None for code in _numbers(batch, name)]
    for name in batch.columns.keys() & {"system", "opeid", "aliases"}:
        batch.columns[name] = [None if cell.strip() in ("-1", "-2", "-3") else cell for cell in batch.columns[name]]
    batch.fill("year", year)


def _completions(year: int, batch: Batch) -> None:
    batch.keep([level in LEVELS for level in _numbers(batch, "level")], reason="certificate or associate's degree")
    batch.keep([major != 2 for major in _numbers(batch, "major")], reason="second major")
    batch.keep([degrees != 0 for degrees in _numbers(batch, "degrees")], reason="no degrees awarded")
    # A spreadsheet saves 11.0700 as 11.07.
    codes = {cell: f"{float(code):07.4f}" for cell in set(batch.column("cip")) if (code := cip(cell))}
    batch.columns["cip"] = list(map(codes.get, batch.column("cip")))
    batch.keep([code != "99.0000" for code in batch.column("cip")], reason="total of all fields")
    batch.fill("year", year)


def _statistics(survey: Survey, year: int, batch: Batch) -> None:
    pack_measures(batch, survey.name, year, survey.columns, () if survey.money else NO_VALUE)
    if survey.by == "CIPCODE":
        batch.columns["field"] = list(map(cip, batch.column("field")))
        batch.keep([code != "99" for code in batch.column("field")], reason="total of all fields")


def _numbers(batch: Batch, name: str) -> list[float | None]:
    cells = batch.column(name)
    return list(map({cell: number(cell) for cell in set(cells)}.__getitem__, cells))
