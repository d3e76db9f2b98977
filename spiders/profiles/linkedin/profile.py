"""A public profile page. Its JSON-LD has no degrees and no past titles, so it only adds jobs that the page masks."""

import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gradcrawl.errors import LayoutError
from gradcrawl.files.markup import dig, dig_list, dig_text, json_ld_nodes, text_of, words_in
from gradcrawl.files.saved_pages import NoRecords
from spiders.profiles.careers import Career, Job, Month, Study
from spiders.profiles.linkedin.dates import month_of

HANDLE = re.compile(r"/in/([^/?#\s]+)")


def read_profile(tree: LexborHTMLParser) -> Career:
    if tree.css_first(".page-not-found__headline"):
        raise NoRecords("'Profile Not Found' page")
    schools = tree.css("li.education__list-item")
    jobs = tree.css("li.experience-item, li.experience-group-position")
    career = read_person(json_ld_nodes(tree))
    if not (career or schools or jobs):
        raise LayoutError("It is not a public LinkedIn profile. Save the page as it shows when signed out.")
    career = career or Career()
    if address := tree.css_first("link[rel=canonical]"):
        career.person = _handle(address.attributes.get("href") or "") or career.person
    career.name = career.name or text_of(tree, "h1")
    career.studies = list(map(_study, schools)) or career.studies
    shown = [job for job in map(_job, jobs) if job.employer]
    starts = {job.start for job in shown}
    career.jobs = shown + [job for job in career.jobs if job.start not in starts]
    return career


def read_person(nodes: Iterable[Any]) -> Career | None:
    """`alumniOf` mixes past jobs and schools, and a university can be both."""
    person = next((node for node in nodes if dig(node, "@type") == "Person"), None)
    if not person:
        return None
    career = Career(_handle(dig_text(person, "url") or dig_text(person, "sameAs")), dig_text(person, "name"))
    for entry in [*dig_list(person, "worksFor"), *dig_list(person, "alumniOf")]:
        name = _unmasked(dig_text(entry, "name"))
        start, end = (month_of(dig_text(entry, "member", key)) for key in ("startDate", "endDate"))
        if dig(entry, "@type") == "EducationalOrganization":
            career.studies.append(Study(name, "", "", start, end))
        else:
            career.jobs.append(Job(name, "", start, end))
    return career


def _study(item: LexborNode) -> Study:
    # The degree's span is the one with no `data-section`. The field follows, and then perhaps a grade.
    degree, subject = text_of(item, "h4 span:not([data-section])"), text_of(item, "h4 span[data-section]")
    subject = "" if re.search(r"\d|\bgpa\b", subject, re.IGNORECASE) else subject
    start, end = _dates(item)
    if not end and not text_of(item, ".date-range").endswith(("Present", "-")):
        start, end = None, start  # a lone year is that of the degree
    return Study(_unmasked(text_of(item, "h3")), _unmasked(degree), _unmasked(subject), start, end)


def _job(item: LexborNode) -> Job:
    employer = text_of(item, ".experience-item__subtitle")
    group = item.parent and item.parent.parent
    if not employer and group and "experience-group-position" in (item.attributes.get("class") or ""):
        employer = text_of(group, ".experience-group-header__company")
    return Job(_unmasked(employer), _unmasked(text_of(item, ".experience-item__title")), *_dates(item))


def _dates(item: LexborNode) -> tuple[Month | None, Month | None]:
    start, end, *_ = *(month_of(words_in(time)) for time in item.css(".date-range time")), None, None
    return start, end


def _handle(address: str) -> str:
    found = HANDLE.search(address)
    return unquote(found[1]).lower() if found else ""


def _unmasked(text: str) -> str:
    return "" if "**" in text else text
