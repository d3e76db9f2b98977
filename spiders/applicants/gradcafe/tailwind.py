"""The table of 2024 to early 2026, which a browser still builds from the later pages. A report is up to three rows."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gradcrawl.errors import LayoutError
from gradcrawl.files.markup import cells_of, words_in
from gradcrawl.records.dates import day
from spiders.applicants.gradcafe.report import RESULT_LINK, Page, Report, decision_day

PAST_THE_END = "No admissions found"
_BADGE = re.compile(
    r"(?P<season>(?:Fall|Spring|Summer|Winter) \d+|[FS]\d\d)|(?P<residency>American|International|Other)"
    r"|GPA (?P<gpa>\S+)|GRE V (?P<gre_verbal>\S+)|GRE AW (?P<gre_writing>\S+)|GRE (?:Q )?(?P<gre_quant>\S+)"
    r"|GRE S(?:ubject)? (?P<gre_subject>\S+)"
)


def read_tailwind(tree: LexborHTMLParser) -> Page | None:
    reports: list[Report] = []
    for row in tree.css("table tr"):
        cells = cells_of(row)
        if "tw-border-none" in (row.attributes.get("class") or "").split():
            if reports:
                reports[-1] = _with_details(reports[-1], row)
        elif len(cells) > 1 and (link := RESULT_LINK.search(cells[-1].html or "")):  # an advert has one cell
            reports.append(_report(link[1], cells))
    if not reports:
        return Page([]) if tree.body and PAST_THE_END in tree.body.text() else None
    page = Page.dated(reports)
    page.no_training |= bool(tree.css_first("div#app"))
    return page


def _report(report_id: str, cells: list[LexborNode]) -> Report:
    if len(cells) != 5 or not (spans := cells[1].css("span")):
        raise LayoutError("A result does not have the cells for school, program, date added, decision and links.")
    programme, degree, *_ = *map(words_in, spans), ""
    added = day(words_in(cells[2]))
    decision, _, decided = f" {words_in(cells[3])} ".partition(" on ")
    school = words_in(cells[0])
    return Report(
        report_id, school, programme, degree, "", decision.strip(), decision_day(decided, added), added, *[""] * 7
    )


def _with_details(report: Report, row: LexborNode) -> Report:
    if notes := row.css("p"):
        return report._replace(notes="\n".join(note.text().strip() for note in notes))
    badges = filter(None, (_BADGE.fullmatch(words_in(badge)) for badge in row.css("div > div")))
    return report._replace(**{name: value for badge in badges for name, value in badge.groupdict().items() if value})
