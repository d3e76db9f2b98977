"""The replies of ORCID's public API, version 3.0."""

import re
from collections.abc import Iterator
from typing import Any

from gradcrawl.errors import LayoutError, UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import dig, dig_list, dig_text, parse_json
from gradcrawl.files.saved_pages import NoRecords, SavedFiles, page_bytes
from gradcrawl.records.values import whole, year
from spiders.profiles.careers import Career, Job, Month, Study

SECTIONS = {"educations": "education-summary", "employments": "employment-summary"}
_ORCID_ID = re.compile(r"[0-9A-Za-z-]{1,19}")
_month = whole(1, 12)


def read_search(reply: Any) -> tuple[list[str], int]:
    """The iDs on one page of a search, and how many the whole search found."""
    found = dig(reply, "num-found")
    ids = [dig_text(hit, "orcid-identifier", "path").strip("/") for hit in dig_list(reply, "result")]
    if not isinstance(found, int) or not all(map(_ORCID_ID.fullmatch, ids)):
        raise LayoutError("ORCID's reply to a search has no `num-found`, or results with no iD.")
    return ids, found


def add_section(career: Career, section: str, reply: Any) -> None:
    if not isinstance(dig(reply, "affiliation-group"), list):
        raise LayoutError(f"ORCID's reply for {section} has no `affiliation-group`.")
    for group in reply["affiliation-group"]:
        entry = dig(group, "summaries", 0, SECTIONS[section])  # the others are the same one from other sources
        name, role = dig_text(entry, "organization", "name"), dig_text(entry, "role-title")
        start, end = _date(dig(entry, "start-date")), _date(dig(entry, "end-date"))
        if section == "employments":
            career.jobs.append(Job(name, role, start, end))
        else:
            abroad = dig_text(entry, "organization", "address", "country") not in ("US", "PR", "GU", "VI", "")
            subject = dig_text(entry, "department-name") or role.partition(" in ")[2]
            career.studies.append(Study(name, role, subject, start, end, abroad))
        if dig(entry, "source", "source-orcid"):  # the person entered it themselves
            career.name = dig_text(entry, "source", "source-name", "value")


def saved_careers(documents: list[Document], files: SavedFiles) -> Iterator[Career]:
    """A person's sections are saved apart, and name them in `path`."""
    waiting: dict[str, tuple[Career, set[str]]] = {}
    for person, section, reply in files.read(documents, _saved_sections):
        career, sections = waiting.setdefault(person, (Career(person), set()))
        if section not in sections:
            add_section(career, section, reply)
            sections.add(section)
        if len(sections) == len(SECTIONS):
            yield waiting.pop(person)[0]
    yield from (career for career, _ in waiting.values())


def _saved_sections(document: Document) -> Iterator[tuple[str, str, Any]]:
    reply = parse_json(page_bytes(document))
    if isinstance(status := dig(reply, "response-code"), int):
        raise NoRecords(f"error reply from ORCID (status {status})")
    if dig(reply, "num-found") is not None:
        if read_search(reply)[0]:
            raise NoRecords("search, which has iDs and no careers")
        return
    whole_record = dig(reply, "activities-summary") or reply
    parts = [part for section in SECTIONS if (part := dig(whole_record, section))] or [reply]
    for part in parts:
        person, _, section = dig_text(part, "path").strip("/").partition("/")
        if section not in SECTIONS:
            raise UserError("It is not an ORCID record, nor its /educations or /employments.")
        yield person, section, part


def _date(written: Any) -> Month | None:
    found = year(dig_text(written, "year", "value"))
    month = _month(dig_text(written, "month", "value"))
    return Month(found, month) if found else None
