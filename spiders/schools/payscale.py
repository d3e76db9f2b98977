from collections import Counter
from collections.abc import AsyncIterator, Iterator
from typing import Any

from gradcrawl.base.fetching import naming_page
from gradcrawl.base.source import SourceSpider
from gradcrawl.errors import LayoutError
from gradcrawl.files.documents import Document
from gradcrawl.files.markup import dig, dig_list, dig_text, parse_html, parse_json
from gradcrawl.files.saved_pages import HTML_SUFFIXES, SavedFiles, page_bytes
from gradcrawl.items import Batch
from gradcrawl.records.measures import pack_measures
from gradcrawl.records.values import year
from gradcrawl.sources.about import About

SURVEY = "payscale_bachelors"
BY_TUITION = ("net20YearRoiOnCampus", "annualizedRoiOnCampus", "totalCostOnCampus")
BY_SCHOOL = ("graduationRate", "averageLoanAmount4Years")  # `overallRank` is an outside rank, and is never read
MEASURES = (*BY_TUITION, *BY_SCHOOL, *(f"{name}OutOfState" for name in BY_TUITION))


class PayScale(SourceSpider):
    """A page's table shows ten schools, but the data behind any one page holds them all."""

    name = "payscale"
    about = About(
        publisher="PayScale",
        url="https://www.payscale.com/college-roi",
        terms="The figures are PayScale's. They feed the ranker, and are never shown.",
        adds="Return on investment, graduation and loans for bachelor's degrees.",
        checked_on="a real saved page of 2021",
        flaws="Every figure is for bachelor's degrees, and a school has a name but no id or state.",
    )
    site = "https://www.payscale.com/college-roi"
    suffixes = HTML_SUFFIXES

    def read_all(self, documents: list[Document]) -> Iterator[Batch]:
        files = SavedFiles("school_statistics")
        yield from files.read(documents, lambda document: [read_page(page_bytes(document))])
        yield from files.losses()

    async def live(self) -> AsyncIterator[Batch]:
        page = await self.fetch(self.base)
        with naming_page(self.base):
            batch = read_page(page.text)
        yield batch


def read_page(page: bytes | str) -> Batch:
    script = parse_html(page).css_first("script#__NEXT_DATA__")
    content = dig(parse_json(script.text()), "props", "pageProps", "content") if script else None
    entries = dig_list(content, "collegeEntries")
    if not entries:
        raise LayoutError("The page has no `collegeEntries`, so it is not PayScale's college ROI in the known layout.")
    schools = _by_school(entries)
    names = [name for name, _ in schools]
    measures = {name: [school.get(name, "") for school in schools.values()] for name in MEASURES}
    batch = Batch("school_statistics", {"school": names, **measures}, "college-roi")
    pack_measures(batch, SURVEY, year(dig_text(content, "year")), MEASURES)
    uses = Counter(names)
    batch.keep([uses[name] == 1 for name in names], reason="name shared by two schools")
    return batch


def _by_school(entries: list[Any]) -> dict[tuple[str, str], dict[str, str]]:
    """A public school is listed twice. Its in-state figures take the plain names."""
    schools: dict[tuple[str, str], dict[str, str]] = {}
    for entry in entries:
        school = schools.setdefault((dig_text(entry, "schoolName"), dig_text(entry, "url")), {})
        ending = "OutOfState" if dig_text(entry, "tuitionType") == "Out-of-State" else ""
        school |= {name + ending: dig_text(entry, name) for name in BY_TUITION}
        school |= {name: school.get(name) or dig_text(entry, name) for name in BY_SCHOOL}
    return schools
