import json

import pytest

from gradcrawl.errors import LayoutError, UserError
from spiders.applicants.gradcafe.files import read_page
from spiders.applicants.gradcafe.report import decision_day
from spiders.applicants.gradcafe.spider import GradCafe
from tests.spiders.saved import read_path, read_texts, stated
from tests.stand_ins.gradcafe import inertia_page
from tests.support import FIXTURES, crawl, stored

PAGES = FIXTURES / "gradcafe"


def test_2015_page():
    read = read_path(GradCafe, PAGES / "2015.html")
    full, bad_values, waiting = map(stated, read)
    assert full == {
        "school": "Alder A&M University", "program": "Language, Logic (And Mind)", "degree": "phd", "season": "fall",
        "year": 2015, "decision": "accepted", "decided_on": "2015-02-05", "reported_on": "2015-02-06",
        "residency": "international", "us_degree": True, "gpa": 3.8, "gre_verbal": 166, "gre_quant": 163,
        "gre_writing": 4.5, "gre_subject": 750, "funded": True, "no_training": False,
    }  # fmt: skip
    assert bad_values == {
        "school": "Birch College", "program": "Physics", "degree": "masters", "season": "spring", "year": 2016,
        "decision": "rejected", "reported_on": "2015-02-05", "residency": "domestic", "gre_quant": 780,
        "no_training": False,
    }  # fmt: skip
    assert waiting == {
        "school": "Cedar Institute", "program": "History", "degree": "mfa", "decision": "waitlisted", "honors": True,
        "reported_on": "2015-02-04", "residency": "international", "us_degree": False, "no_training": False,
    }  # fmt: skip
    assert read.dropped == {"no valid decision": 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_page_saved_again_by_a_browser_reads_the_same(encoding):
    served = (PAGES / "2015.html").read_text().replace("Birch", "Bïrch")
    saved = served.replace("onMouseOver", "onmouseover").replace("<br/>", "<br>").replace("utf-8", encoding)
    files = {"page.htm": saved.encode(encoding), "page_files/advert.html": "<html>Buy</html>"}
    assert read_texts(GradCafe, files) == read_texts(GradCafe, {"page.html": served})


def test_2021_page():
    read = read_path(GradCafe, PAGES / "2021.html")
    assert read.values("decision", "decided_on", "gre_quant", "funded", "us_degree") == [
        ("accepted", "2021-04-15", 168, False, False),
        ("interview", "2021-03-02", None, None, None),
    ]


def test_tailwind_page():
    full, bare = map(stated, read_path(GradCafe, PAGES / "2025-tailwind.html"))
    assert full == {
        "school": "Birch College", "program": "Computer Science", "degree": "masters", "season": "fall", "year": 2025,
        "decision": "accepted", "decided_on": "2024-12-20", "reported_on": "2025-01-03", "residency": "international",
        "gpa": 3.34, "gre_verbal": 160, "gre_quant": 165, "gre_writing": 4.5, "funded": True, "no_training": False,
    }  # fmt: skip
    assert not {"degree", "gpa", "season"} & bare.keys()  # its note looks like a badge, and is not one


def test_zero_scores_are_unknown_and_the_decision_stays():
    read = read_path(GradCafe, PAGES / "2026-inertia.html")
    assert read.values("decision", "gpa", "gre_quant", "gre_writing", "gre_subject") == [
        ("accepted", 3.84, None, None, 720),
        ("rejected", None, None, None, None),
    ]


def test_pages_saved_since_2026_are_marked():
    tailwind = (PAGES / "2025-tailwind.html").read_text()
    files = {"a.html": tailwind, "b.html": tailwind.replace("January 03, 2025", "January 03, 2026")}
    files["c.html"] = (PAGES / "2026-rendered.html").read_text().replace("May 29, 2026", "May 29, 2019")
    files["d.html"] = inertia_page([1])
    assert [record["no_training"] for record in read_texts(GradCafe, files)] == [False, False, True, True, True, True]


@pytest.mark.parametrize(
    ("shown", "added", "meant"),
    [
        ("20 Dec", "2025-01-03", "2024-12-20"),
        ("Apr 17", "2026-05-29", "2026-04-17"),
        ("1 Jan", "2024-12-31", "2025-01-01"),
        ("29 Feb", "2025-03-01", "2024-02-29"),
        ("29 Feb", "2027-03-01", None),
        ("5 Nov 0201", "2015-11-06", None),
        ("3 Jun", None, None),
    ],
)
def test_decision_day(shown, added, meant):
    assert decision_day(shown, added) == meant


@pytest.mark.parametrize(
    ("page", "link"),
    [
        ((PAGES / "2015.html").read_text(), "/survey/index.php?q=u%2A&p=3"),
        ((PAGES / "2015.html").read_text().replace("p=3", "p=1"), None),
        ((PAGES / "2025-tailwind.html").read_text().replace("nav", "div"), "/survey/?page=2"),
        ((PAGES / "2021.html").read_text(), "/survey/index.php?p=2"),
        ((PAGES / "2025-tailwind.html").read_text(), "/survey/?page=2"),
        ("<html><body><p>No admissions found!</p></body></html>", None),
        (inertia_page([1], meta={"current_page": 4, "last_page": 5}), "?page=5"),
        (inertia_page([1], meta={"current_page": 5, "last_page": 5}), None),
        (inertia_page([1], meta={"next_cursor": "a="}, links={"next": "/survey?page=2"}), "?cursor=a%3D"),
    ],
    ids=range(9),
)
def test_next_link(page, link):
    assert read_page(page, "/survey/index.php?p=2").next_link == link


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.html", "<html><table><tr><td>1</td><td>2</td></tr></table></html>", "a.html: It is not a page of"),
        ("a.html", '<table class="results"><tr class="row0"><td>1</td></tr></table>', "1 cells"),
        ("a.html", '<div id="app" data-page="{}"></div>', "no list of reports"),
        ("a.json", json.dumps([{"name": "Zqname"}]), "use `applicant_table`"),
        ("a.json", '[{"university": "A", "status"', "cut short"),
        pytest.param("a.json", f'[{{"gpa": {"9" * 5_000}}}]', "damaged", id="huge number"),
    ],
)
def test_an_unknown_layout_is_named(name, text, cause):
    with pytest.raises(LayoutError, match=cause):
        read_texts(GradCafe, {"0.html": inertia_page([1]), name: text})


def test_a_saved_challenge_is_counted_among_good_pages_and_refused_alone():
    challenge = {"b.html": "<html><title>Just a moment...</title></html>"}
    assert read_texts(GradCafe, challenge | {"a.html": inertia_page([1])}).dropped == {"saved refusal": 1}
    with pytest.raises(UserError, match="The site refused"):
        read_texts(GradCafe, challenge)


def test_a_report_in_two_markups_is_one_row_with_all_that_either_said(home):
    crawl(home, "gradcafe", PAGES)
    rows = stored(home, "applications")
    assert len(rows) == 10
    assert [row["funded"] for row in rows if row["gpa"] == 3.34] == [True]  # the JSON copy, read last, has neither
    crawl(home, "gradcafe", PAGES / "2026-rendered.html")
    assert stored(home, "applications") == rows
    assert [row["gre_subject"] for row in rows if row["gpa"] == 3.84] == [720]


def test_a_copy_of_a_file_whose_reports_have_no_ids_adds_none():
    twins = '[{"university": "Alder", "status": "Accepted"}, {"university": "Alder", "status": "Accepted"}]'
    assert len(read_texts(GradCafe, {"a.json": twins, "copy of a.json": twins}).distinct()) == 2
