"""Edulix's own pages: the states, a state's schools, a school's applicants, and one profile."""

import re
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser

from gradcrawl.files.markup import cells_of, text_of, words_in
from spiders.applicants.edulix.records import UID, Decision, Profile, profile_from

LABELS = {
    "Major": "program", "Program": "degree", "Term and Year": "season", "University/College": "undergraduate_school",
    "Grade": "gpa", "Grade Scale": "gpa_scale", "Topper's Grade": "top_gpa", "Journal Publications": "journal_papers",
    "Conference Publications": "conference_papers", "GRE Quantitative:": "gre_quant", "GRE Verbal:": "gre_verbal",
    "GRE AWA:": "gre_writing", "TOEFL Score:": "toefl", "IELTS Score:": "ielts",
}  # fmt: skip
EXPERIENCE = {
    "Research Experience": "research_months",
    "Industrial Experience": "industry_months",
    "Internship Experience": "internship_months",
}
# Older pages share one row. A GMAT section is at most 60, so it is never taken for a GRE score.
TESTS = {"GRE": "GRE", "GRE/GMAT": "GRE", "TOEFL": "TOEFL", "IELTS": "IELTS"}
APPLIED = "Universities Applied"

_SCHOOL_ID = re.compile(r"\bunivid=(\d+)")
_SPAN = re.compile(r"(\d{1,3}) Years?, (\d{1,3}) Months?")
_RESULT = re.compile(r"admit|accept|reject", re.IGNORECASE)


@dataclass
class SchoolPage:
    decisions: list[Decision]
    uids: dict[str, str]  # by nickname, which is all that a saved profile may have to go by


@dataclass
class ProfilePage:
    nickname: str
    profile: Profile
    results: dict[str, str] = field(default_factory=dict)  # by school


def read_states(tree: LexborHTMLParser) -> list[str]:
    values = (option.attributes.get("value") or "" for option in tree.css("select[name=state] option"))
    return [value for value in values if value.isdecimal() and value.strip("0")]


def read_state(tree: LexborHTMLParser) -> dict[str, str]:
    """Each school's name, by its id."""
    links = ((_SCHOOL_ID.search(link.attributes.get("href") or ""), link) for link in tree.css("a.hov_line"))
    return {found[1]: words_in(link) for found, link in links if found}


def read_school(tree: LexborHTMLParser) -> SchoolPage | None:
    # Later tables hold reviews, whose authors are linked in the same way.
    school, applicants = text_of(tree, "#page td > b"), tree.css_first(".tdtable")
    if not school or not applicants:
        return None
    page = SchoolPage([], {})
    for link in applicants.css("a[href]"):
        if uid := UID.search(link.attributes["href"] or ""):
            page.uids[words_in(link)] = uid[1]
            for result in {"admit", "reject"}.intersection((link.attributes.get("class") or "").split()):
                page.decisions.append(Decision(uid[1], school, result))
    return page


def read_profile(tree: LexborHTMLParser) -> ProfilePage | None:
    values: dict[str, str] = {}
    results: dict[str, str] = {}
    heading = ""
    for row in tree.css("table.tdborder tr"):
        if row.css_first("table"):
            continue
        first, *rest = [words_in(cell) for cell in cells_of(row)] or [""]
        if row.css_first("td.orange_title"):
            heading = first
        elif heading == APPLIED:
            if rest and (result := _RESULT.match(rest[0])):
                results[first] = result[0]
        elif first in TESTS:
            values |= {f"{TESTS[first]} {label}": value for label, value in zip(rest[::2], rest[1::2], strict=False)}
        elif rest:
            values.setdefault(first, rest[0])
    if "Major" not in values:
        return None
    cells = {name: values.get(label, "") for label, name in LABELS.items()}
    for label, name in EXPERIENCE.items():
        if span := _SPAN.fullmatch(values.get(label, "")):
            cells[name] = str(int(span[1]) * 12 + int(span[2]))
    nickname = values.get("Edulix Nickname") or text_of(tree, "td.orange_title a")
    return ProfilePage(nickname, profile_from(cells), results)
