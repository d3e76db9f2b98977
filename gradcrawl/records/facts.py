"""What can be known about a programme. A fact is added by one entry in `FACTS`."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import chain, compress, count
from operator import floordiv, getitem, mod
from typing import Any, Literal

from gradcrawl.items import Batch
from gradcrawl.records.values import Cleaner, between, day, flag, one_of, whole

Unit = Literal["dollars", "share", "count", "number", "flag", "text", "date"]

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?"
    r"|(?:nov|dec)(?:ember)?)(?![a-z])"
)
_ROUND = re.compile(r"\b(?:round|r|cycle|stage|phase) ?\d\b")
_MONTH_AND_DAY = re.compile(
    rf"(?<!\d)\d{{4}}[-/.](?P<m1>\d\d?)[-/.](?P<d1>\d\d?)(?!\d)|^(?P<m2>\d\d)-(?P<d2>\d\d)$"
    rf"|(?<![\d:])(?P<d3>\d\d?)(?:st|nd|rd|th)?(?: of)?[ ./-]{{0,2}}(?P<m3>{MONTH})"
    rf"|\b(?P<m4>{MONTH})[ ./-]{{0,2}}(?P<d4>\d\d?)(?!\d)"
)
_NOT_THE_DEADLINE = re.compile(
    rf"\b(?:open|spring|summer)\w*\W[^;\d]*?(?:{MONTH}\W*\d\d?|\d\d?\w*\W*{MONTH})(?: 20\d\d)?"
)
_LINK = re.compile(r"(https?://[\w.-]+(?::\d+)?(?:[/?][^\s<>\"#@]*)?)(?:#.*)?", re.IGNORECASE)
_PERSONAL_LINK = re.compile(r"%40|[/.](linkedin|facebook|twitter|x|instagram)\.com/", re.IGNORECASE)
# In a programme's name, the words for a degree that is offered beside the main one.
OTHER_VERSION = re.compile(
    r"(?i)\b(?:part.?time|online|executive|emba|evening|weekend|certificate|(?:dual|joint).degree"
    r"|(?:md|jd) ?/ ?(?:phd|mba))\b"
)


@dataclass(frozen=True)
class FactSpec:
    title: str
    unit: Unit
    clean: Cleaner
    people: str | None = None  # the column that counts those whom it describes


def link(value: Any) -> str | None:
    """A web address, unless it holds an e-mail address or is a profile's."""
    found = _LINK.fullmatch(str(value).strip())
    usable = found and len(found[1]) <= 400 and found[1].isprintable() and not _PERSONAL_LINK.search(found[1])
    return found[1] if found and usable else None


def deadline(value: Any) -> str | None:
    """The month and day, as in `12-15`, since a deadline comes round each year. Of several, autumn's first."""
    written = _ROUND.sub("round", " ".join(str(value)[:200].lower().split()))
    written = _NOT_THE_DEADLINE.sub("", written)
    if found := _MONTH_AND_DAY.search(written):
        parts = {name[0]: part for name, part in found.groupdict().items() if part}
        written = f"2000-{parts['m']:0>2}-{parts['d']:0>2}" if parts["m"].isdigit() else "{d} {m} 2000".format(**parts)
    date = day(written)
    return date and date[5:]


def _dollars(title: str, low: float = 0, high: float = 200_000, people: str | None = None) -> FactSpec:
    return FactSpec(title, "dollars", between(low, high, round), people)


def _share(title: str, people: str | None = None) -> FactSpec:
    return FactSpec(title, "share", between(0, 1), people)


def _count(title: str, people: str | None = None) -> FactSpec:
    return FactSpec(title, "count", whole(0, 1_000_000), people)


def _scores(name: str, title: str, low: float, high: float) -> dict[str, FactSpec]:
    """Of the class that enrolled. Publishers give a median or a mean, and seldom say which."""
    titles = {
        f"{name}_25": f"{title}, lower quartile",
        name: title,
        f"{name}_75": f"{title}, upper quartile",
    }
    return {each: FactSpec(f"Class {words}", "number", between(low, high)) for each, words in titles.items()}


_policy = one_of(
    not_accepted=r"\bnot.(accepted|considered|used|reviewed)|\bblind",
    optional=r"optional|\bnot (required|needed)|^recommended|^waive|^(no|n|false|0)$|^no (gre|gmat|test)",
    required=r"^((gre|gmat|test|or|/) ?)*(required|mandatory)|^(yes|y|true|1)\b",
)

FACTS = {
    "official_rate": _share("Official admit rate", "applications"),
    "applications": _count("Applications"),
    "offers": _count("Offers"),
    "enrolled": _count("Class size"),
    "in_state_applications": _share("Applications from the state", "applications"),
    "in_state_enrolled": _share("Class from the state", "enrolled"),
    **_scores("gpa", "GPA", 2, 4.33),
    **_scores("gre_verbal", "GRE verbal", 130, 170),
    **_scores("gre_quant", "GRE quantitative", 130, 170),
    **_scores("gmat", "GMAT", 200, 805),
    **_scores("lsat", "LSAT", 120, 180),
    **_scores("mcat", "MCAT", 472, 528),
    # A school with one price for everyone has it under both rates.
    "tuition_in_state": _dollars("Tuition a year, in state"),
    "tuition_out_of_state": _dollars("Tuition a year, out of state"),
    "fees_in_state": _dollars("Fees a year, in state"),
    "fees_out_of_state": _dollars("Fees a year, out of state"),
    "fees_included": FactSpec("Tuition includes the fees", "flag", flag),
    "total_tuition": _dollars("Tuition for the whole degree", high=1_000_000),
    "credit_price": _dollars("Charge for a credit", 1, 20_000),
    "credits": FactSpec("Credits", "number", between(6, 300)),
    "years": FactSpec("Years of study", "number", between(0.5, 8)),
    "insurance": _dollars("Health insurance a year", high=30_000),
    "living": _dollars("Living costs a year", 1_000),
    "grant_share": _share("Students with a grant"),
    "grant_25": _dollars("Grant a year, lower quartile", 1),
    "grant": _dollars("Median grant a year", 1),
    "grant_75": _dollars("Grant a year, upper quartile", 1),
    "funded": FactSpec("Funds its students", "flag", flag),
    "stipend": _dollars("Stipend a year", 6_000),
    "graduates": _count("Graduates"),
    # Jobs are full time and long term. A graduate counts under a job's status, and again under its kind of employer.
    "jobs_bar_required": _count("Jobs that need bar admission", "graduates"),
    "jobs_jd_advantage": _count("Jobs where a JD is an advantage", "graduates"),
    "jobs_school_funded": _count("Jobs that the school pays for", "graduates"),
    "jobs_firms_over_500": _count("Jobs at firms of over 500 lawyers", "graduates"),
    "jobs_firms_251_to_500": _count("Jobs at firms of 251 to 500 lawyers", "graduates"),
    "jobs_firms_101_to_250": _count("Jobs at firms of 101 to 250 lawyers", "graduates"),
    "jobs_smaller_firms": _count("Jobs at firms of up to 100 lawyers", "graduates"),
    "jobs_federal_clerk": _count("Federal clerkships", "graduates"),
    "jobs_state_clerk": _count("State and local clerkships", "graduates"),
    "jobs_government": _count("Jobs in government", "graduates"),
    "jobs_public_interest": _count("Jobs in public interest", "graduates"),
    "jobs_business": _count("Jobs in business", "graduates"),
    "employed_at_graduation": _share("Employed at graduation"),
    "employed": _share("Employed after three months"),
    "class_pay": _dollars("Mean starting pay, with bonus", 15_000, 1_000_000),
    "bar_pass_rate": _share("Passed the bar at the first try", "bar_takers"),
    "bar_state_rate": _share("First-try bar passage in the same states"),
    "bar_ultimate_rate": _share("Passed the bar within two years"),
    "deadline": FactSpec("Deadline", "date", deadline),
    "rolling": FactSpec("Admits on a rolling basis", "flag", flag),
    "application_fee": _dollars("Application fee", high=1_000),
    "letters": FactSpec("Letters of reference", "count", whole(0, 10)),
    "test_policy": FactSpec("Admission test", "text", _policy),
    "url": FactSpec("The programme's page", "text", link),
    "online": FactSpec("Offered online", "flag", flag),
    "part_time": FactSpec("Offered part time", "flag", flag),
    "open": FactSpec("Open to outside applicants", "flag", flag),
}
# What a row says of all its facts.
CONTEXT = ("school", "unitid", "opeid", "state", "field", "degree", "year", "publisher", "link", "unconfirmed")


def fact_name(value: Any) -> str | None:
    return value if value in FACTS else None


def as_facts(rows: Batch) -> Batch:
    """From a row for each programme, with a column for each fact, to a record for each fact. A bad value gives none.

    A fact that is of another year than its row has that year in a column such as `grant_year`.
    """
    names = [name for name in FACTS if name in rows.columns]
    cleaned = [_cleaned(FACTS[name], rows.columns[name]) for name in names]
    cells = list(chain.from_iterable(zip(*cleaned, strict=True)))
    known = [cell is not None for cell in cells]
    row_of, fact_of = ([each(at, len(names)) for at in compress(count(), known)] for each in (floordiv, mod))
    values = list(compress(cells, known))

    columns = {name: list(map(rows.columns[name].__getitem__, row_of)) for name in CONTEXT if name in rows.columns}
    columns["name"] = list(map(names.__getitem__, fact_of))
    columns["text"] = [value if isinstance(value, str) else None for value in values]
    columns["value"] = [None if isinstance(value, str) else float(value) for value in values]
    people = [rows.column(FACTS[name].people or "") for name in names]
    years = [rows.columns.get(f"{name}_year") or rows.column("year") for name in names]
    for name, by_fact in {"people": people, "year": years}.items():
        columns[name] = list(map(getitem, map(by_fact.__getitem__, fact_of), row_of))
    factless = Counter({"no valid fact": rows.size - len(set(row_of))})
    return Batch("programme_facts", columns, rows.origin, rows.dropped + factless)


def _cleaned(spec: FactSpec, cells: list[Any]) -> list[Any]:
    return list(map({cell: spec.clean(cell) for cell in set(cells) if cell is not None}.get, cells))
