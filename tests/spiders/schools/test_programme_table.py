"""Tables as advisers make them."""

import json
from datetime import date

import pytest

from gradcrawl.errors import UserError
from gradcrawl.records.facts import FACTS
from tests.support import CANARY, FIXTURES, stored
from tests.tables import crawled, read, workbook

SAMPLE = FIXTURES / "programme_table/programmes.csv"


def both(price):
    return {"tuition_in_state": price, "tuition_out_of_state": price}


def facts(records):
    return {each["name"]: each.get("value", each.get("text")) for each in records}


@pytest.fixture
def table(tmp_path):
    """Reads rows of cells, under a header. Each row is a school of its own, from School 0 on."""

    def read_rows(header, *rows, start="MS Physics", **arguments):
        lines = [f"School\tProgram\t{header}", *(f"School {n}\t{start}\t{row}" for n, row in enumerate(rows))]
        (tmp_path / "mine.tsv").write_text("\n".join(lines), encoding="utf-8")
        return read("programme_table", tmp_path / "mine.tsv", **arguments)

    return read_rows


def test_a_row_gives_a_record_for_each_fact():
    result = read("programme_table", SAMPLE)
    assert facts(result.where(school="Alder State University")) == both(52000) | {
        "official_rate": 0.125, "applications": 2400, "offers": 300, "gpa": 3.65, "credits": 30, "deadline": "12-15",
        "application_fee": 90, "test_policy": "optional", "online": 1, "url": "https://cs.alder.example.edu/ms",
    }  # fmt: skip
    assert result.records[0] == {
        "school": "Alder State University", "field": "MS Computer Science", "degree": "masters", "year": 2026,
        "name": "official_rate", "value": 0.125, "people": 2400, "link": "https://cs.alder.example.edu/ms",
    }  # fmt: skip
    assert not +result.dropped
    assert not CANARY.search(repr(result.records).encode())


@pytest.mark.parametrize("spelling", [str, lambda name: FACTS[name].title])
def test_every_fact_is_read_under_its_name_and_its_title(table, spelling):
    cells = {}
    for name, fact in FACTS.items():
        tries = ("Dec 15", "optional", "https://a.example.edu/", "yes", "0.5", "16000", "3", "160", "500")
        cells[name] = next(cell for cell in tries if fact.clean(cell) and (fact.unit, cell) != ("count", "0.5"))
    cells |= {"deadline": "Dec 15", "application_fee": "90", "test_policy": "optional"}
    result = table("\t".join(map(spelling, cells)), "\t".join(cells.values()))
    assert facts(result.records).keys() == FACTS.keys()


@pytest.mark.parametrize(
    ("header", "cell", "expected"),
    [
        *(
            ("Deadline", cell, {"deadline": "12-15"})
            for cell in (
                "15 Dec", "Dec 15", "15/12/2026", "12/15/26", "12/15", "15.12.", "December 15th, 2026", "15-Dec-26",
                "2026-12-15 23:59", "46371", "Tue 15th of December", "R1 Dec. 15; Round 2 Jan 6", "Priority: 12/15",
            )
        ),
        ("Application deadline (Fall 2027)", "Round 2 · 6 Jan 2027", {"deadline": "01-06"}),
        ("Due date", "Rolling", {"rolling": 1}),
        ("Apply by", "Rolling until May 1", {"deadline": "05-01", "rolling": 1}),
        *(("Admit rate", cell, {"official_rate": 0.085}) for cell in ("8.5%", "8.5", "0.085", "8,5 %", "~8.5% (2025)")),
        ("Admitted\t% Admitted", "85\t8.5", {"official_rate": 0.085, "offers": 85}),
        ("Acceptance Rate (%)", "8.5", {"official_rate": 0.085}),
        ("# of Applicants\tOffers", "1,000\t85", {"official_rate": 0.085, "applications": 1000, "offers": 85}),
        *(
            ("Tuition", cell, both(52000))
            for cell in ("$52,000/yr", "52k", "52.000", "USD 52 000 a year", "$26,000 / semester", "$52,000 (2026-27)")
        ),
        ("Annual Tuition 2026-27 ($)", "52000", both(52000)),
        ("Tuition", "Free", both(0)),
        ("Tuition & Fees", "52000", both(52000) | {"fees_included": 1}),
        ("Tuition", "$52,000 incl. fees", both(52000) | {"fees_included": 1}),
        ("Tuition", "$52,000 plus fees", both(52000)),
        ("Tuition", "$1,850/credit hour", {"credit_price": 1850}),
        ("Tuition", "$1,850 per credit x 30 credits", {"credit_price": 1850}),
        ("Cost per credit hour", "1850", {"credit_price": 1850}),
        ("Cost", "$96,000 total (2 years)", {"total_tuition": 96000}),
        ("Tuition", "$96,000 for 2 years", {"total_tuition": 96000}),
        ("Tuition", "$52,000/yr for 2 years", both(52000)),
        ("Tuition per semester", "26000", both(52000)),
        ("Monthly Stipend", "3000", {"stipend": 36000}),
        ("Total Program Tuition", "96000", {"total_tuition": 96000}),
        ("Price\tPer", "1850\tcredit", {"credit_price": 1850}),
        ("Price\tResidency", "52000\tnon-resident", {"tuition_out_of_state": 52000}),
        ("Tuition (in-state)", "30000", {"tuition_in_state": 30000}),
        ("In-State Tuition\tNon-resident tuition", "52000\tsame", both(52000)),
        *(
            (header, cell, {"tuition_in_state": 30000, "tuition_out_of_state": 52000})
            for header, cell in (
                ("Resident tuition\tTuition (Out of State)", "30000\t52000"),
                ("Tuition\tOut-of-state tuition", "30000\t52000"),
                ("Tuition", "$52,000 ($30,000 in-state)"),
                ("Tuition (in/out of state)", "30,000 / 52,000"),
            )
        ),
        ("Fees", "$1,200", {"fees_in_state": 1200, "fees_out_of_state": 1200}),
        ("App Fee", "$75 domestic, $90 international", {"application_fee": 90}),
        ("Fee", "None", {"application_fee": 0}),
        ("Stipend", "$3,000/mo", {"stipend": 36000}),
        ("Stipend", "$3,000 a month for 9 months", {"stipend": 27000}),
        ("Stipend (12-month)", "$38,500 for 12 months", {"stipend": 38500}),
        ("GRE required?", "Yes", {"test_policy": "required"}),
        *(("GRE", cell, {"test_policy": "optional"}) for cell in ("No", "Optional", "Not required", "GRE optional")),
        ("GMAT/GRE", "Required (waivers exist)", {"test_policy": "required"}),
        ("GMAT", "Not accepted", {"test_policy": "not-accepted"}),
        ("GRE optional?", "No", {"test_policy": "required"}),
        ("GMAT (avg.)", "712", {"gmat": 712}),
        ("Avg. GRE-Q", "167", {"gre_quant": 167}),
        ("25th percentile LSAT", "158", {"lsat_25": 158}),
        ("AvgUndergradGPA", "3.7/4.0", {"gpa": 3.7}),
        ("Mean GPA\tMedian GPA", "3.6\t3.7", {"gpa": 3.7}),
        ("Credit Hours", "30 credits", {"credits": 30}),
        *(("Program length", cell, {"years": 1.5}) for cell in ("1.5 years", "18 months", "18", "3 semesters")),
        ("LORs", "Three", {"letters": 3}),
        ("Website", "cs.alder.edu/apply", {"url": "https://cs.alder.edu/apply"}),
        ("Link", "[Apply](https://alder.edu/ms#top)", {"url": "https://alder.edu/ms"}),
        ("Deadline", "Opens Sep 1; closes Dec 1", {"deadline": "12-01"}),
        ("Deadline", "Spring: 15 Sep 2026; Fall: Dec 15", {"deadline": "12-15"}),
        ("Online?", "No", {"online": 0}),
        ("Format", "Online, part-time", {"online": 1, "part_time": 1}),
        ("Funding", "Fully funded (5 years)", {"funded": 1}),
        ("Open to outsiders", "No - own students only", {"open": 0}),
    ],
)  # fmt: skip
def test_headers_and_cells(table, header, cell, expected):
    result = table(header, cell)
    assert (facts(result.records), +result.dropped) == (expected, {})


@pytest.mark.parametrize(
    ("header", "cell"),
    [
        *(
            ("tuition", cell)
            for cell in ("$96,000 (2 years)", "€20,000", "$50-60k", "30,000 / 52,000", "$6,000 per course")
        ),
        *(("tuition", cell) for cell in ("$900,000", "$600/credit in state", "$30k a year, $60k total", "50%")),
        *(("deadline", cell) for cell in ("December", "Dec 2026", "31 Feb", "2026", "early winter")),
        *(("url", cell) for cell in ("zqperson@example.org", "https://www.linkedin.com/in/zqnick", "Click here")),
        ("tuition", "$26,000 x 2 semesters"),
        ("application_fee", "Waived until Dec 1"),
        *(("stipend", cell) for cell in ("2500", "$1,100 biweekly")),
        ("official_rate", "<5%"),
        ("official_rate", "150"),
        ("offers", "8.5%"),
        ("gpa", "3.5-3.9"),
        ("gre", "320"),
        ("gmat", "0"),
        ("funded", "Funded for some"),
        ("online", "Hybrid"),
        ("open", "No data"),
    ],
)
def test_a_cell_that_cannot_be_read_is_counted_and_leaves_its_row(table, header, cell):
    result = table(f"{header}\tletters", f"{cell}\t3")
    assert (facts(result.records), +result.dropped) == ({"letters": 3}, {f"unreadable {header}": 1})


@pytest.mark.parametrize(("header", "cell"), [("tuition", "$1,465"), ("cost", "52000"), ("Program tuition", "99000")])
def test_a_price_whose_period_is_in_doubt(table, header, cell):
    result = table(f"{header}\tletters", f"{cell}\t3")
    [reason] = +result.dropped
    assert reason.endswith("that does not say if it is for a credit, a year or the degree")


@pytest.mark.parametrize("cell", ["", "N/A", "TBD", "#DIV/0!", "?", "Unknown/Verify", "See website", "not published"])
def test_unknown_is_neither_no_nor_a_fault(table, cell):
    result = table("tuition\tdeadline\tGRE\tfunded\trate\tletters", f"{cell}\t" * 5 + "3")
    assert (facts(result.records), +result.dropped) == ({"letters": 3}, {})


@pytest.mark.parametrize(
    ("cells", "rates"),
    [
        (["12.5", "0.8"], [0.125, 0.008]),
        (["8.5%", "8.5", "0.085"], [0.085] * 3),
        (["0.5"] * 4 + ["8"], [0.5] * 4 + [0.08]),
    ],
)
def test_a_column_of_rates(table, cells, rates):
    assert table("Acceptance rate", *cells).column("value") == rates


def test_more_offers_than_applications(table):
    result = table("applied\tadmitted\tletters", "85\t1000\t3")
    assert (facts(result.records), +result.dropped) == ({"letters": 3}, {"more offers than applications": 1})


@pytest.mark.parametrize(
    "header", ["Rank", "Minimum GPA", "GPA requirements", "Matriculation rate", "Yield", "Tuition (€)", "Name"]
)
def test_other_columns_are_not_taken_for_facts(table, capsys, header):
    assert facts(table(f"letters\t{header}", "3\t3.5").records) == {"letters": 3}
    assert "mine.tsv: did not read column 4." in capsys.readouterr().err


def test_the_order_of_day_and_month(table):
    assert table("Deadline", "1/12", "15/1").column("text") == ["12-01", "01-15"]
    assert table("Deadline", "1/12/2026", dates="month-first").column("text") == ["01-12"]
    with pytest.raises(UserError, match=r"line 3: 1/12 can be day-first or month-first.*-a dates="):
        table("Deadline", "Dec 1", "Zqname says 1/12")


def test_two_columns_for_one_fact_are_refused_until_one_is_named(table):
    header = "Tuition 2025\tTuition 2026"
    with pytest.raises(UserError, match="two columns are headed tuition"):
        table(header, "50000\t52000")
    assert facts(table(header, "50000\t52000", columns="tuition=Tuition 2026").records) == both(52000)


@pytest.mark.parametrize(
    ("cell", "arguments", "expected"),
    [
        ("Ph.D. in Physics", {"field": "Law", "degree": "mba"}, ("Ph.D. in Physics", "phd")),
        ("Physics", {"degree": "MS"}, ("Physics", "masters")),
        ("MS", {"field": "Physics"}, ("Physics", "masters")),
        ("", {"field": "Physics", "degree": "phd"}, ("Physics", "phd")),
        ("", {"degree": "mba"}, ("Business Administration", "mba")),
        ("Executive MBA", {}, ("Business Administration (executive)", "mba")),
        ("J.D.", {}, ("Law", "doctorate")),
        ("DO", {}, ("Osteopathic Medicine", "doctorate")),
        ("Physics", {}, ("Physics", None)),
    ],
)
def test_the_programme(table, capsys, cell, arguments, expected):
    (record,) = table("letters", "3", start=cell, **arguments).records
    assert (record["field"], record.get("degree")) == expected
    assert ("-a degree=" in capsys.readouterr().err) == (expected[1] is None)


def test_rows_that_are_left_out(table):
    assert +table("letters", "3", start="BS Physics").dropped == {"no graduate degree": 1}
    assert +table("letters\tcountry", "3\tCanada", "\tUSA").dropped == {"abroad": 1, "no valid fact": 1}


def test_a_source_is_kept_only_as_an_address(table):
    result = table("letters\tSource", "3\tA call with Zqname", "3\twww.alder.edu/facts")
    assert result.column("link") == [None, "https://www.alder.edu/facts"]
    assert not CANARY.search(repr(result.records).encode())


def test_a_workbook_and_json_with_typed_cells(tmp_path):
    rows = [["Programmes for 2027"], [], ["School", "Program", "Rate", "Deadline", "Online"]]
    (tmp_path / "a.xlsx").write_bytes(workbook({"List": [*rows, ["Alder", "MBA", 0.085, date(2026, 12, 15), True]]}))
    nested = {"Birch": {"degree": "MBA", "tuition": {"in_state": 30000}, "requirements": {"deadline": "Jan 6"}}}
    (tmp_path / "b.json").write_text(json.dumps(nested))
    result = read("programme_table", tmp_path)
    assert facts(result.where(school="Alder")) == {"official_rate": 0.085, "deadline": "12-15", "online": 1}
    assert facts(result.where(school="Birch")) == {"tuition_in_state": 30000, "deadline": "01-06"}


def test_a_crawl_says_what_it_needs_and_what_it_could_not_read(home, tmp_path):
    (file := tmp_path / "fees.csv").write_text("School,Fee,Deadline\nAlder,$90,soon\n")
    source = "-a", f"source={file}"
    assert 'no column for field. If its rows share one, add `-a "field=NAME"`' in crawled(
        "programme_table", *source, succeeds=False
    )
    told = crawled("programme_table", *source, "-a", "field=Physics", "-a", "degree=PhD", "-a", "year=2026-27")
    assert "unreadable deadline: 1" in told
    assert [(row["field"], row["degree"], row["year"], row["value"]) for row in stored(home, "programme_facts")] == [
        ("Physics", "phd", 2026, 90)
    ]


@pytest.mark.parametrize("option", ["degree", "year"])
def test_a_bad_option(option):
    with pytest.raises(UserError, match=f"`-a {option}=` takes"):
        read("programme_table", SAMPLE, **{option: "soon"})
