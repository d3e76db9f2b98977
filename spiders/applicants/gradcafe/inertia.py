"""The pages from spring 2026 on, which carry their reports as JSON."""

from functools import partial
from typing import Any
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser

from gradcrawl.errors import LayoutError
from gradcrawl.files.markup import dig, dig_text, parse_json
from gradcrawl.records.dates import day
from spiders.applicants.gradcafe.report import Page, Report

DATE_KEYS = {
    "Accepted": "acceptedDate",
    "Rejected": "rejectedDate",
    "Wait listed": "waitlistedDate",
    "Interview": "interviewDate",
}


def read_inertia(tree: LexborHTMLParser) -> Page | None:
    app = tree.css_first("div#app[data-page]")
    return inertia_page(parse_json(app.attributes["data-page"] or "")) if app else None


def inertia_page(page: Any) -> Page:
    results = dig(page, "props", "results")
    records = dig(results, "data")
    if not isinstance(records, list):
        raise LayoutError("Its JSON has no list of reports at props.results.data.")
    return Page(list(map(_report, records)), _next_link(results), no_training=True)


def _report(record: Any) -> Report:
    text = partial(dig_text, record)
    decided = text("date_of_notification") or text(DATE_KEYS.get(text("decision"), ""))
    about = map(text, ("id", "school", "program", "level", "season", "decision"))
    scores = map(text, ("ugpa", "grev", "greq", "grew", "gres"))
    return Report._make([*about, day(decided), day(text("created_at")), text("status"), *scores, text("notes")])


def _next_link(results: Any) -> str | None:
    """A cursor wins: since September 2026 the site ignores `page=`."""
    link, cursor = dig_text(results, "links", "next"), dig_text(results, "meta", "next_cursor")
    if cursor and "cursor=" not in link:
        return "?" + urlencode({"cursor": cursor})
    current, last = dig(results, "meta", "current_page"), dig(results, "meta", "last_page")
    if not link and isinstance(current, int) and isinstance(last, int) and current < last:
        return f"?page={current + 1}"
    return link or None
