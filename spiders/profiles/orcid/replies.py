"""Saved replies of ORCID's public API, version 3.0."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from gradcrawl.errors import LayoutError, UserError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import dig, dig_list, dig_text, parse_json
from gradcrawl.files.saved_pages import NoRecords, SavedFiles, page_bytes
from spiders.profiles.careers import Career
from spiders.profiles.orcid.affiliations import SECTIONS, add_affiliation


def saved_careers(documents: list[Document], files: SavedFiles) -> Iterator[Career]:
    """A person's sections are saved apart, and name them in `path`."""
    waiting: dict[str, tuple[Career, set[str]]] = {}
    for person, section, reply in files.read(documents, _saved_sections):
        career, sections = waiting.setdefault(person, (Career(person), set()))
        if section not in sections:
            _add_section(career, section, reply)
            sections.add(section)
        if len(sections) == len(SECTIONS):
            yield waiting.pop(person)[0]
    yield from (career for career, _ in waiting.values())


def _saved_sections(document: Document) -> Iterator[tuple[str, str, Any]]:
    reply = parse_json(page_bytes(document))
    if isinstance(status := dig(reply, "response-code"), int):
        raise NoRecords(f"error reply from ORCID (status {status})")
    if dig(reply, "num-found") is not None:
        if dig_list(reply, "result"):
            raise NoRecords("search, which has iDs and no careers")
        return
    whole_record = dig(reply, "activities-summary") or reply
    parts = [part for section in SECTIONS if (part := dig(whole_record, section))] or [reply]
    for part in parts:
        person, _, section = dig_text(part, "path").strip("/").partition("/")
        if section not in SECTIONS:
            raise UserError("It is not an ORCID record, nor its /educations or /employments.")
        yield person, section, part


def _add_section(career: Career, section: str, reply: Any) -> None:
    if not isinstance(dig(reply, "affiliation-group"), list):
        raise LayoutError(f"ORCID's reply for {section} has no `affiliation-group`.")
    for group in reply["affiliation-group"]:
        add_affiliation(career, section, partial(_text, dig(group, "summaries", 0, SECTIONS[section])))


def _text(entry: Any, *path: str) -> str:
    return dig_text(entry, *path) or dig_text(entry, *path, "value")
