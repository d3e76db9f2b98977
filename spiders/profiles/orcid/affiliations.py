"""A degree or a job in ORCID's message format 3.0, which has the same names in JSON and in XML."""

from collections.abc import Callable

from gradcrawl.records.values import whole, year
from spiders.profiles.careers import Career, Job, Month, Study

# Of a group's summaries only the first is read: the others are the same one from other sources.
SECTIONS = {"educations": "education-summary", "employments": "employment-summary"}
US_COUNTRIES = ("US", "PR", "GU", "VI")

_month = whole(1, 12)


def add_affiliation(career: Career, section: str, text: Callable[..., str]) -> None:
    """`text` gives what is at a path below the summary, or an empty string."""
    name, role = text("organization", "name"), text("role-title")
    start, end = (_date(text(each, "year"), text(each, "month")) for each in ("start-date", "end-date"))
    if section == "employments":
        career.jobs.append(Job(name, role, start, end))
    else:
        abroad = text("organization", "address", "country") not in (*US_COUNTRIES, "")
        career.studies.append(
            Study(name, role, text("department-name") or role.partition(" in ")[2], start, end, abroad)
        )
    if text("source", "source-orcid", "path") or text("source", "source-orcid", "uri"):  # they entered it themselves
        career.name = text("source", "source-name")


def _date(written_year: str, month: str) -> Month | None:
    found = year(written_year)
    return Month(found, _month(month)) if found else None
