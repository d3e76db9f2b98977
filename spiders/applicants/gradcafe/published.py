"""The JSON of the crawl that was published in 2025, before the site said ai-train=no."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import IO, Any

from gradcrawl.errors import LayoutError
from gradcrawl.files.markup import dig_text
from gradcrawl.records.dates import day
from spiders.applicants.gradcafe.report import RESULT_LINK, Page, Report, decision_day

MEMBERS_2024 = (  # the zip is a whole project, with other JSON and HTML
    "/website/static/gradcafe_applicant_data/applicant_data.json",
    "/website/static/gradcafe_applicant_data/applicant_data_2.json",
)
RECORDS_A_PAGE = 1_000
DEEPEST_JSON = 20

_day = lru_cache(maxsize=1 << 12)(day)


def read_results(stream: IO[bytes]) -> Iterator[Page]:
    """A JSON array in the form of the 2024 crawl, read a piece at a time."""
    records = _flat_records(stream)
    no_training = False
    while reports := list(map(_report, islice(records, RECORDS_A_PAGE))):
        page = Page.dated(reports)
        page.no_training = no_training = no_training or page.no_training  # the newest come first, and date the crawl
        yield page


def _flat_records(stream: IO[bytes]) -> Iterator[dict[str, Any]]:
    """`ijson.items` would do this, but its memory grows with the square of the nesting."""
    import ijson

    depth, key = 0, ""
    record: dict[str, Any] = {}
    try:
        # Without `use_float`, ijson 3.6 crashes the process on a number of thousands of digits.
        for event, value in ijson.basic_parse(stream, use_float=True):
            if event == "map_key":
                key = value
            elif event in ("start_map", "start_array"):
                depth += 1
                if depth > DEEPEST_JSON:
                    raise LayoutError(f"Its JSON is nested past the limit of {DEEPEST_JSON} levels.")
            elif event in ("end_map", "end_array"):
                depth -= 1
                if depth == 1:
                    yield record
                    record = {}
            elif depth == 2:
                record[key] = value
    except (ijson.JSONError, ValueError):
        raise LayoutError("Its JSON is damaged or cut short.") from None


def _report(record: dict[str, Any]) -> Report:
    if not {"university", "status"} <= record.keys():
        raise LayoutError("Its records have no `university` and `status`. For other tables use `applicant_table`.")
    text = partial(dig_text, record)
    link = RESULT_LINK.search(text("url"))
    added = _day(text("date_added"))
    return Report(
        link[1] if link else None,
        text("university"),
        text("program_name"),
        text("degree"),
        text("term"),
        text("status"),
        decision_day(text("decision_date"), added),
        added,
        text("us_international"),
        text("gpa"),
        text("gre_v_score"),
        text("gre_q_score") or text("gre_score"),
        text("gre_aw_score"),
        "",
        text("comments"),
    )
