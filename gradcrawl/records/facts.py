"""What can be known about a programme. A fact is added by one entry in `FACTS`."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Any, Literal

from gradcrawl.items import Batch
from gradcrawl.records.values import Cleaner, between, day, flag, one_of, whole

Unit = Literal["dollars", "share", "count", "number", "flag", "text", "date"]


@dataclass(frozen=True)
class FactSpec:
    title: str
    unit: Unit
    clean: Cleaner
    people: str | None = None  # the column that counts those whom it describes


def link(value: Any) -> str | None:
    """A web address, without any part that could name a visitor."""
    found = re.fullmatch(r"(https?://[\w.-]+(?::\d+)?(?:/[^\s<>\"#@]*)?)(?:#.*)?", str(value).strip(), re.IGNORECASE)
    return found[1] if found and len(found[1]) <= 400 else None


def deadline(value: Any) -> str | None:
    """The month and day, as in `12-15`, since a deadline comes round each year."""
    written = str(value).strip()
    found = day(f"2000-{written}") or day(written) or day(f"{written} 2000")
    return found and found[5:]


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
        name: f"{title}, typical",
        f"{name}_75": f"{title}, upper quartile",
    }
    return {each: FactSpec(f"Class {words}", "number", between(low, high)) for each, words in titles.items()}


_policy = one_of(
    not_accepted="^not (accepted|considered|used)|^(test.)?blind",
    optional="^(test.)?optional|^not required|^recommended|^waived|^no$",
    required="^required|^yes$",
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
    "stipend": _dollars("Stipend a year", 1_000),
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
    """From a row for each programme, with a column for each fact, to a record for each fact. A bad value gives none."""
    records, dropped = [], Counter(rows.dropped)
    specs = {name: spec for name, spec in FACTS.items() if name in rows.columns}
    for row in rows.records():
        context = {name: row[name] for name in CONTEXT if name in row}
        values = {name: spec.clean(row[name]) for name, spec in specs.items() if row[name] is not None}
        known = {name: value for name, value in values.items() if value is not None}
        dropped["no valid fact"] += not known
        for name, value in known.items():
            held = {"text": value} if isinstance(value, str) else {"value": float(value)}
            records.append(context | held | {"name": name, "people": row.get(specs[name].people or "")})
    return Batch.from_records("programme_facts", records, rows.origin, +dropped)
