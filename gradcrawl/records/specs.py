"""What a record of each table holds, needs and is known by.

Besides its table's columns, a spider may send `id` (the source's own id for the record), `person` (its id for the
person) and `notes` (free text). None of the three survives anonymizing.
"""

from dataclasses import dataclass

from gradcrawl.records import applications as a
from gradcrawl.records import values as v
from gradcrawl.records.places import state
from gradcrawl.records.values import Cleaner
from gradcrawl.records.wages import HIGHEST_SALARY, LOWEST_SALARY


@dataclass(frozen=True)
class RecordSpec:
    cleaners: dict[str, Cleaner]
    required: tuple[str, ...]
    # Empty where the source's `id` identifies a record or, without one, its content and its place among its equals.
    identity: tuple[str, ...] = ()


_JOB = dict.fromkeys(["dataset", "employer", "title"], v.text) | {
    "occupation": v.leading("[0-9]{2}-[0-9]{4}"),
    "industry": v.leading("[0-9]{2,6}"),
    "status": v.filing_status,
    "state": state,
    "annual_salary": v.between(LOWEST_SALARY, HIGHEST_SALARY),
    "year": v.year,
    "as_of": v.day,
}

RECORD_SPECS = {
    "applications": RecordSpec(
        dict.fromkeys(["school", "program", "undergraduate_school"], v.text)
        | dict.fromkeys(["research_months", "industry_months", "internship_months"], v.whole(0, 480))
        | dict.fromkeys(["gpa", "top_gpa"], a.gpa)
        | dict.fromkeys(["gre_verbal", "gre_quant"], a.gre_section)
        | dict.fromkeys(["decided_on", "reported_on"], v.day)
        | dict.fromkeys(["funded", "honors", "published"], v.flag)
        | {
            "degree": a.degree,
            "season": a.season,
            "year": v.year,
            "decision": a.decision,
            "residency": a.residency,
            "us_degree": a.us_degree,
            "gpa_scale": v.between(4, 100),
            "gre_writing": v.between(0.5, 6),
            "gre_subject": v.whole(200, 990),
            "gmat": v.whole(200, 805),
            "toefl": v.between(1, 677),
            "ielts": v.between(1, 9),
            "papers": v.whole(0, 100),
        },
        required=("school", "decision"),
    ),
    "placements": RecordSpec(
        _JOB | {"school": v.text, "field": v.text, "degree": a.degree, "count": v.whole(1), "job_year": v.year},
        required=("school", "employer"),
    ),
    "salaries": RecordSpec(
        _JOB | {"full_time": v.flag, "reports": v.whole(1)}, required=("employer", "title", "annual_salary")
    ),
    "ratings": RecordSpec(
        {"dataset": v.text, "employer": v.text, "rating": v.between(1, 5), "reviews": v.whole()},
        required=("employer", "rating"),
        identity=("employer", "rating", "reviews"),
    ),
    "institutions": RecordSpec(
        dict.fromkeys(["name", "system", "city", "state", "website", "opeid"], v.text)
        | dict.fromkeys(["unitid", "cbsa", "locale", "control", "successor"], v.whole(1))
        | dict.fromkeys(["latitude", "longitude"], v.between(-180, 180))
        | {"aliases": v.prose, "year": v.year, "offers_graduate": v.flag, "active": v.flag},
        required=("unitid", "name"),
        identity=("unitid", "year"),
    ),
    "school_statistics": RecordSpec(
        dict.fromkeys(["survey", "school", "state", "field"], v.text)
        | {"unitid": v.whole(1), "year": v.year, "measures": str},
        required=("survey", "measures"),
        identity=("survey", "unitid", "school", "state", "field", "year"),
    ),
    "completions": RecordSpec(
        dict.fromkeys(["unitid", "level", "degrees"], v.whole(1)) | {"cip": v.cip, "year": v.year, "women": v.whole()},
        required=("unitid", "cip", "level", "degrees"),
        identity=("unitid", "cip", "level", "year"),
    ),
    "program_outcomes": RecordSpec(
        dict.fromkeys(["earnings_1yr", "earnings_4yr", "debt"], v.between(1, 2_000_000))
        | dict.fromkeys(["unitid", "level", "awards"], v.whole())
        | {"opeid6": v.text, "cip": v.cip, "as_of": v.day},
        required=("unitid", "cip", "level"),
        identity=("unitid", "cip", "level"),
    ),
    "cip_codes": RecordSpec({"cip": v.cip, "title": v.text, "examples": v.prose}, ("cip", "title"), identity=("cip",)),
    "admission_rates": RecordSpec(
        dict.fromkeys(["school", "field", "publisher"], v.text)
        | dict.fromkeys(["applied", "admitted"], v.whole())
        | {"degree": a.degree, "year": v.year, "rate": v.between(0, 1)},
        required=("school", "field", "rate"),
    ),
    "events": RecordSpec(
        dict.fromkeys(["kind", "field"], v.text)
        | {"day": v.day, "unitid": v.whole(1), "degree": a.degree, "shown": str},
        required=("day", "kind", "unitid"),
        identity=("visitor", "day", "kind", "unitid"),
    ),
}
