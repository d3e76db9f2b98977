import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradcrawl.records import applications as a
from gradcrawl.records import values as v
from gradcrawl.records.people import may_name_a_person, without_name
from gradcrawl.records.places import ABROAD, locate
from gradcrawl.records.specs import RECORD_SPECS
from gradcrawl.records.wages import annual_salary

CASES = {
    v.number: {
        "1,234.5": 1234.5, "1.234,5": 1234.5, "1\u00a0234,5": 1234.5, "1,20,000": 120000, "3,5": 3.5, "0,125": 0.125,
        "1.234.567": 1234567, "$120k": 120000, "25 %": 25, "１２": 12, "1.5E+05": 150000,
        "PS": None, "": None, "inf": None, "€5": None, "12 34": None, "1,2,3": None,
    },
    v.text: {
        " Alder\u00a0State\n": "Alder State", "à¸µUniversity Of Alder": "University Of Alder",
        "Alderâ€“North": "Alder–North",
        "ALDER&NDASH;NORTH": "ALDER–NORTH", "AT&T": "AT&T", "Alder\0": "Alder", "Cafe\u0301": "Café",
        "PS": "PS", "Nan": "Nan", "None": "None", "NA": None, "#N/A": None,
    },
    v.day: {
        "5 Nov 2015": "2015-11-05", "June 01, 2025": "2025-06-01", "26-Mar-19": "2019-03-26", "42922.0": "2017-07-06",
        "2014-08-20 22:01:03": "2014-08-20", "20190326": "2019-03-26", "2019/03/04": "2019-03-04",
        "1 Jan 1900": None, "1 Jan 0201": None, "1 Jun": None, "Mar 2019": None, "2019": None, "30 Feb 2019": None,
    },
    v.year: {
        "F15": 2015, "Fall - 13": 2013, "Fall 2024": 2024, "2015-16": 2015, "2015.0": 2015, "2.015": 2015,
        "Fall - 2012101": None, "Fall": None, "20001": None, "4": None,
    },
    v.cip: {"01.0000": "01.0000", '="01.0000"': "01.0000", "1.01": "01.01", "11": "11", "1107": None},
    v.filing_status: {"CERTIFIED": "certified", "Certified - Withdrawn": "certified-withdrawn", "": None},
    a.season: {"F15": "fall", "S16": "spring", "Fall - 13": "fall", "Summer 2020": "summer", "Feb": None, "?": None},
    a.decision: {
        "Accepted ": "accepted", "1": "accepted", "0": "rejected", "Not admitted": "rejected", "Wait": "waitlisted",
        "Interview": "interview", "Pending": "other", "Unknown": None, "": None,
    },
    a.degree: {
        " PhD": "phd", "Ph.D.": "phd", "Doctor of Philosophy": "phd", "Masters": "masters", "M.S.E.E.": "masters",
        "MEng": "masters", "Master of Business Administration": "mba", "MFA": "mfa", "JD": "doctorate",
        "PsyD": "doctorate", "MS/PhD": "other", "Both MS and PhD": "other", "IND": "other", "BSE": None,
    },
    a.residency: {"A": "domestic", "U": "international", "International": "international", "O": None, "Other": None},
    a.gpa: {"3,750": 3.75, "72%": 72, "8.89": 8.89, "0.00": None, "9.99": None, " n/a": None},
    a.gre_section: {"166.0": 166, "780": 780, "325": 325, "0": None, "185": None, "765": None},
    locate: {
        "Austin, TX 78701": "TX", "Austin, Texas, USA": "TX", "Washington, D.C.": "DC", "Seattle, WA (Remote)": "WA",
        "Tel Aviv, Israel": ABROAD, "Toronto, ON, CA": ABROAD, "Seoul, KG, Korea, South": ABROAD, "Remote": None,
        "Plano, TX 75024, TX": "TX",
    },
    without_name: {
        "Ada ByronAssistant Professor, Alder": "Assistant Professor, Alder", "Ada Byron\nHarbor Bank": "Harbor Bank",
        "Law Office of Ada Byron": "Undisclosed", "WorldQuant": "WorldQuant", "Quill\nAustin": "Quill\nAustin",
        "Alder UniversityLecturer": "Alder UniversityLecturer",
        "Sciences Po\nPost-doc Alder University": "Sciences Po\nPost-doc Alder University",
    },
}  # fmt: skip


@pytest.mark.parametrize("clean", CASES, ids=[repr(next(iter(cases))) for cases in CASES.values()])
def test_known_values(clean):
    assert {written: clean(written) for written in CASES[clean]} == CASES[clean]


@pytest.mark.parametrize(
    ("wage", "period", "salary"),
    [
        ("50", "Hour", 104000),
        (50, "HOURLY", 104000),
        ("3,500.00", "Bi-Weekly", 91000),
        ("1000", "wk", 52000),
        ("72218 - 92000", "Year", 72218),
        ("20000 -", "Year", 20000),
        ("$50 per hour", "Year", 104000),
        ("1200000", "Year", 1200000),
        ("209996.8", "Hour", None),
        ("24.59", "Year", None),
        ("50", "piece", None),
    ],
)
def test_annual_salary(wage, period, salary):
    assert annual_salary(wage, period) == salary


def test_only_small_employers_may_be_a_person():
    assert may_name_a_person("ADA BYRON", "3", "5411")
    assert may_name_a_person("ADA BYRON M.D., INC.", "12", "6211")
    assert may_name_a_person("BYRON", None, "814110")
    assert not may_name_a_person("QUILL SYSTEMS, INC.", "3", "5415")
    assert not may_name_a_person("MORGAN BYRON", "50000", "5231")


CLEANERS = {clean for spec in RECORD_SPECS.values() for clean in spec.cleaners.values()} - {str}


@given(st.text(st.characters(), max_size=30) | st.text("0123456789.,-/ :ekF$%\0\ud800", max_size=20) | st.floats())
def test_no_value_breaks_a_cleaner_or_gives_what_a_database_refuses(value):
    for cleaned in (clean(value) for clean in CLEANERS):
        assert b"\0" not in cleaned.encode() if isinstance(cleaned, str) else abs(cleaned or 0) < 2**31


@given(st.integers(0, 10**11), st.sampled_from([",.", ".,", " ,", "’."]))
def test_amounts_with_cents_are_read_in_every_convention(cents, marks):
    assert v.number(f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))) == cents / 100
