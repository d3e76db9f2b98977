"""Each table of records: its columns, how they are cleaned, what a record is known by, and how it is written.

Besides its table's columns, a spider may send `id` (the source's own id for the record), `person` (its id for the
person) and `notes` (free text). None of the three survives anonymizing.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

from gradcrawl.records.applications import decision, degree, gpa, gre_section, residency, season, us_degree
from gradcrawl.records.facts import fact_name, link
from gradcrawl.records.places import state
from gradcrawl.records.values import Cleaner, between, cip, day, filing_status, flag, leading, prose, text, whole, year
from gradcrawl.records.wages import HIGHEST_SALARY, LOWEST_SALARY


@dataclass(frozen=True)
class Column:
    type: Literal["Text", "Integer", "BigInteger", "Double", "Boolean", "Date"]  # by name, as SQLAlchemy loads slowly
    clean: Cleaner | None = None  # without one, no source can set the column
    required: bool = False
    key: bool = False  # a change duplicates every stored row at its next crawl, so a new column is never in the key
    typed_name: bool = False  # people type it, sometimes with their contact details
    person: bool = False  # holds the keyed hash of `person`


class Write(Enum):
    """What a record does to the stored one with its key.

    Where the table has `as_of`, an earlier one does nothing, unless it corrects what its own file said before.
    """

    REPLACE = auto()
    MERGE = auto()  # an empty cell wipes nothing, since some of a site's pages show less of a report than others
    RELEASE = auto()  # an undated copy replaces any, since the date is in a file's name, which unpacking loses


class RecordSpec:
    """With `unique`, the key columns identify a record. Otherwise its `id` does or, without one, they do together
    with which copy it is in its file.
    """

    def __init__(self, *, unique: bool = False, write: Write = Write.REPLACE, **columns: Column) -> None:
        self.unique, self.write, self.columns = unique, write, columns
        self.cleaners = {name: column.clean for name, column in columns.items() if column.clean}
        self.key = [name for name, column in columns.items() if column.key]
        self.person = next((name for name, column in columns.items() if column.person), None)
        self.retired = [name for name, each in columns.items() if not (each.clean or each.required or each.person)]


_salary = between(LOWEST_SALARY, HIGHEST_SALARY)
_soc_code = leading("[0-9]{2}-[0-9]{4}")
_naics_code = leading("[0-9]{2,6}")

RECORD_SPECS = {
    "applications": RecordSpec(
        write=Write.MERGE,
        applicant=Column("BigInteger", key=True, person=True),  # where the source ties decisions to one person
        school=Column("Text", text, required=True, key=True, typed_name=True),
        program=Column("Text", text, key=True, typed_name=True),
        degree=Column("Text", degree, key=True),  # masters, phd, mba, mfa, doctorate, other
        season=Column("Text", season, key=True),  # fall, spring, summer, winter: when study starts
        year=Column("Integer", year, key=True),
        decision=Column("Text", decision, required=True, key=True),  # accepted, rejected, waitlisted, interview, other
        decided_on=Column("Date", day, key=True),
        reported_on=Column("Date", day, key=True),
        residency=Column("Text", residency, key=True),  # domestic, international
        us_degree=Column("Boolean", us_degree, key=True),
        # Scores stay on the scale that they were reported in: old or new GRE, or a total typed as a section.
        gpa=Column("Double", gpa, key=True),
        gpa_scale=Column("Double", between(4, 100), key=True),
        top_gpa=Column("Double", gpa, key=True),  # the best grade in the applicant's class
        gre_verbal=Column("Integer", gre_section, key=True),
        gre_quant=Column("Integer", gre_section, key=True),
        gre_writing=Column("Double", between(0.5, 6), key=True),
        gre_subject=Column("Integer", whole(200, 990), key=True),
        gmat=Column("Integer", whole(200, 805), key=True),
        toefl=Column("Double", between(1, 677), key=True),
        ielts=Column("Double", between(1, 9), key=True),
        undergraduate_school=Column("Text", text, key=True, typed_name=True),
        research_months=Column("Integer", whole(0, 480), key=True),
        industry_months=Column("Integer", whole(0, 480), key=True),
        internship_months=Column("Integer", whole(0, 480), key=True),
        papers=Column("Integer", whole(0, 100), key=True),
        # All that is kept of a note; null where it does not say. They are not in the key, since its reading improves.
        funded=Column("Boolean", flag),
        honors=Column("Boolean", flag),
        published=Column("Boolean"),  # not collected; older stores hold it
        lsat=Column("Integer", whole(120, 180)),
    ),
    "placements": RecordSpec(
        dataset=Column("Text", text),  # the published set; sets can overlap, so the build must tell them apart
        school=Column("Text", text, required=True, key=True, typed_name=True),
        field=Column("Text", text, key=True, typed_name=True),
        degree=Column("Text", degree, key=True),
        year=Column("Integer", year, key=True),  # of the degree
        employer=Column("Text", text, required=True, key=True, typed_name=True),
        title=Column("Text", text, key=True, typed_name=True),
        count=Column("Integer", whole(1), key=True),
        job_year=Column("Integer", year, key=True),
        annual_salary=Column("Double", _salary, key=True),
        state=Column("Text", state, key=True),
        occupation=Column("Text", _soc_code, key=True),
        industry=Column("Text", _naics_code, key=True),
        status=Column("Text", filing_status, key=True),
        as_of=Column("Date", day, key=True),
    ),
    "salaries": RecordSpec(
        dataset=Column("Text", text),
        employer=Column("Text", text, required=True, key=True, typed_name=True),
        title=Column("Text", text, required=True, key=True, typed_name=True),
        annual_salary=Column("Double", _salary, required=True, key=True),  # base pay, in the dollars of `year`
        year=Column("Integer", year, key=True),
        state=Column("Text", state, key=True),
        occupation=Column("Text", _soc_code, key=True),
        industry=Column("Text", _naics_code, key=True),
        status=Column("Text", filing_status, key=True),
        full_time=Column("Boolean", flag, key=True),
        reports=Column("Integer", whole(1), key=True),  # set only where the row summarises that many reports
        as_of=Column("Date", day, key=True),
        outlier=Column("Boolean", required=True),
    ),
    "ratings": RecordSpec(
        unique=True,
        dataset=Column("Text", text),
        employer=Column("Text", text, required=True, key=True, typed_name=True),
        rating=Column("Double", between(1, 5), required=True, key=True),
        reviews=Column("Integer", whole(), key=True),
    ),
    "institutions": RecordSpec(
        unique=True,
        unitid=Column("Integer", whole(1), required=True, key=True),
        year=Column("Integer", year, key=True),
        name=Column("Text", text, required=True),
        aliases=Column("Text", prose),
        system=Column("Text", text),
        city=Column("Text", text),
        state=Column("Text", text),
        cbsa=Column("Integer", whole(1)),
        website=Column("Text", text),
        latitude=Column("Double"),  # this and the next two are not collected; older stores hold them
        longitude=Column("Double"),
        locale=Column("Integer"),
        control=Column("Integer", whole(1)),  # 1 public, 2 nonprofit, 3 for-profit
        opeid=Column("Text", text),
        offers_graduate=Column("Boolean", flag),
        active=Column("Boolean", flag),
        successor=Column("Integer", whole(1)),
    ),
    "school_statistics": RecordSpec(
        unique=True,
        survey=Column("Text", text, required=True, key=True),  # the publisher's table without its year: IC_AY, herd
        unitid=Column("Integer", whole(1), key=True),
        school=Column("Text", text, key=True),  # where the source has no UNITID
        state=Column("Text", text, key=True),
        field=Column("Text", text, key=True),  # where the figures are for one field or group
        year=Column("Integer", year, key=True),
        measures=Column("Text", str, required=True),  # a JSON object of numbers, under the publisher's column names
    ),
    "completions": RecordSpec(
        unique=True,
        unitid=Column("Integer", whole(1), required=True, key=True),
        cip=Column("Text", cip, required=True, key=True),  # 11.0701
        level=Column("Integer", whole(1), required=True, key=True),  # AWLEVEL: 5 bachelor's, 7 master's, 17–19 doctor's
        year=Column("Integer", year, key=True),
        degrees=Column("Integer", whole(1), required=True),
        women=Column("Integer"),  # not collected; older stores hold it
    ),
    "program_outcomes": RecordSpec(
        unique=True,
        write=Write.RELEASE,
        unitid=Column("Integer", whole(), required=True, key=True),
        opeid6=Column("Text", text),
        cip=Column("Text", cip, required=True, key=True),  # 11.07
        level=Column("Integer", whole(), required=True, key=True),  # CREDLEV: 5 master's, 6 doctoral, 7 professional
        awards=Column("Integer", whole()),
        earnings_1yr=Column("Double", between(1, 2_000_000)),
        earnings_4yr=Column("Double", between(1, 2_000_000)),
        debt=Column("Double", between(1, 2_000_000)),
        as_of=Column("Date", day),
    ),
    "cip_codes": RecordSpec(
        unique=True,
        cip=Column("Text", cip, required=True, key=True),  # 11, 11.07 or 11.0701
        title=Column("Text", text, required=True),
        examples=Column("Text", prose),
    ),
    "admission_rates": RecordSpec(
        school=Column("Text", text, required=True, key=True),
        field=Column("Text", text, required=True, key=True),
        degree=Column("Text", degree, key=True),
        year=Column("Integer", year, key=True),
        applied=Column("Integer", whole(), key=True),
        admitted=Column("Integer", whole(), key=True),
        rate=Column("Double", between(0, 1), required=True, key=True),
        publisher=Column("Text", text, key=True),
    ),
    "programme_facts": RecordSpec(
        unique=True,
        school=Column("Text", text, required=True, key=True, typed_name=True),
        unitid=Column("Integer", whole(1), key=True),  # this and the next two help to match the school
        opeid=Column("Text", text, key=True),
        state=Column("Text", state, key=True),
        field=Column("Text", text, required=True, key=True, typed_name=True),
        degree=Column("Text", degree, key=True),
        name=Column("Text", fact_name, required=True, key=True),
        value=Column("Double", between(0, 1_000_000), key=True),  # a number, or 1 or 0 for a flag
        text=Column("Text", text, key=True),  # one of a few words, a month and day, or an address
        people=Column("Integer", whole(1), key=True),  # how many it describes
        year=Column("Integer", year, key=True),  # in which the class enrolled or graduated, or the price began
        publisher=Column("Text", text, key=True, typed_name=True),
        link=Column("Text", link, key=True),
        unconfirmed=Column("Boolean", flag, key=True),  # a language model read it from a page
    ),
    "stipends": RecordSpec(
        school=Column("Text", text, required=True, key=True, typed_name=True),
        field=Column("Text", text, key=True, typed_name=True),
        year=Column("Integer", year, key=True),  # in which the academic year began
        pay=Column("Double", between(10_000, 80_000), required=True, key=True),  # for that year, less fees
        months=Column("Integer", whole(9, 12), key=True),
        fees=Column("Double", between(0, 30_000), key=True),
    ),
    "events": RecordSpec(
        unique=True,
        visitor=Column("BigInteger", required=True, key=True, person=True),
        day=Column("Date", day, required=True, key=True),
        kind=Column("Text", text, required=True, key=True),  # opened, saved, applied, admitted, enrolled
        unitid=Column("Integer", whole(1), required=True, key=True),
        field=Column("Text", text),
        degree=Column("Text", degree),
        shown=Column("Text", str),  # a JSON object of the numbers that the visitor saw
    ),
}
