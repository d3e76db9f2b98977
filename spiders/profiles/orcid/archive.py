"""ORCID's yearly public archive of summaries: a tar with an XML record for each person."""

import re
from collections.abc import Iterator
from functools import partial

from lxml import etree

from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import MEGABYTE, Document
from gradcrawl.files.saved_pages import NoRecords
from gradcrawl.files.tars import tar_members
from spiders.profiles.careers import NO_DEGREE, Career
from spiders.profiles.orcid.affiliations import SECTIONS, US_COUNTRIES, add_affiliation

LARGEST_RECORD = 8 * MEGABYTE  # a summary of some thousands of works
RECORD_WITHIN = 100  # members; ORCID's archives of activities are as large, and have none


_ROOT = re.compile(rb"<(?:[\w.-]{1,40}:)?(record|error)[\s>]")
_COUNTRY = re.compile(rb"country>([A-Z]{2})<")
_EDUCATION = SECTIONS["educations"].encode()
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)


def archived_careers(document: Document) -> Iterator[Career | str]:
    """Each member's career, or the reason why it has none."""
    has_records = False
    for number, xml in enumerate(tar_members(document, LARGEST_RECORD), 1):
        root = _ROOT.search(xml or b"", 0, 2000)
        if xml is None:
            yield f"over the limit of {LARGEST_RECORD // MEGABYTE} MB"
        elif not root:
            yield "not a record"
        elif root[1] == b"error":
            yield "locked or deactivated record"
        else:
            has_records = True
            yield _ruled_out(xml) or _career(xml)
        if number >= RECORD_WITHIN and not has_records:
            break
    if not has_records:
        raise NoRecords("archive of something other than ORCID's summaries")


def _ruled_out(xml: bytes) -> str | None:
    """Spares most records their parsing."""
    if (start := xml.find(_EDUCATION)) < 0:
        return NO_DEGREE
    educations = xml[start : xml.rfind(_EDUCATION) + len(_EDUCATION)]
    countries = list(map(bytes.decode, _COUNTRY.findall(educations)))
    each_has_one = 2 * len(countries) == educations.count(_EDUCATION)  # a summary's name opens and closes it
    return "studied only outside the US" if each_has_one and set(countries).isdisjoint(US_COUNTRIES) else None


def _career(xml: bytes) -> Career | str:
    try:
        record = etree.fromstring(xml, _PARSER)
    except etree.XMLSyntaxError:
        return "damaged record"
    person = _text(record, "orcid-identifier", "path") or record.get("path", "").strip("/")
    if not person or record.getroottree().docinfo.doctype:
        return "damaged record"
    career = Career(person)
    for section, summary in SECTIONS.items():
        for group in record.iterfind(_path("activities-summary", section, "*")):
            if etree.QName(group).localname == summary:
                raise LayoutError("Its records are in a format older than ORCID's 3.0. Download a newer archive.")
            if (entry := group.find(_path(summary))) is not None:
                add_affiliation(career, section, partial(_text, entry))
    return career


def _text(element: etree._Element, *path: str) -> str:
    return element.findtext(_path(*path), "")


def _path(*names: str) -> str:
    return "/".join(f"{{*}}{name}" for name in names)
