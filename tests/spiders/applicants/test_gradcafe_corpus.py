import json
from collections import Counter
from datetime import datetime

import pytest

from gradcrawl.files.documents import find_documents
from spiders.applicants.gradcafe.classic import read_as_served
from spiders.applicants.gradcafe.files import read_page
from spiders.applicants.gradcafe.report import Report
from spiders.applicants.gradcafe.spider import GradCafe
from tests.spiders.saved import read_path
from tests.support import CANARY, CORPUS

pytestmark = pytest.mark.corpus
SOURCES, MARKUP = CORPUS / "sources/gradcafe", CORPUS / "markup/gradcafe"


def within(values, low, high):
    return sum(value is not None and low <= value <= high for value in values)


def test_2015_as_written():
    pages = [each.read_bytes() for each in find_documents(SOURCES / "pages-2015.zip", [".html"])]
    rows = [row for page in pages for row in read_as_served(page).reports]
    assert len(rows) == 212_500
    reports = [Report(*row) for row in {row[0]: row for row in rows}.values()]
    assert len(reports) == 200_208
    statuses = Counter(report.residency.replace("?", "") for report in reports)
    assert statuses == {"A": 100_875, "U": 19_043, "I": 59_724, "O": 5_666, "": 14_900}
    assert Counter(report.decision for report in reports)[""] == 122
    assert Counter(report.season for report in reports)["?"] == 5_378
    gpas = Counter(report.gpa for report in reports)
    assert (gpas["n/a"], gpas["9.99"]) == (6_148, 67)
    quant = [int(report.gre_quant) for report in reports if report.gre_quant]
    assert (within(quant, 130, 170), within(quant, 341, 800), quant.count(0)) == (40_080, 16_598, 906)
    writing = [float(report.gre_writing) for report in reports if report.gre_writing]
    assert (writing.count(0), within(writing, 6.001, 10**9)) == (3_078, 277)
    assert len(reports) - len({report[1:] for report in reports}) >= 2_218  # posted twice, and each is kept

    def squeezed(page):
        return [[" ".join((cell or "").replace("n/a", "").split()) for cell in row] for row in page.reports]

    for page in pages[::17]:
        assert squeezed(read_as_served(page)) == squeezed(read_page(page))


def test_2015_as_stored():
    read = read_path(GradCafe, SOURCES / "pages-2015.zip").distinct()
    decisions = {"accepted": 85_159, "rejected": 72_901, "other": 15_424, "interview": 13_401, "waitlisted": 13_201}
    assert read.count_of("decision") == decisions
    assert round(read.count_of("degree")["phd"] / len(read), 2) == 0.62
    gpas, writing, days = zip(*read.values("gpa", "gre_writing", "decided_on"), strict=True)
    assert (within(gpas, 4.001, 5), within(gpas, 5.001, 10)) == (104, 251 - 67)
    assert within(writing, 0.5, 6) == len(writing) - writing.count(None)
    assert min(filter(None, days)) > "1940" and days.count(None) >= 79
    schools = read.count_of("school")
    assert schools["University Of Maryland - College Park"] >= 217
    assert not [school for school in schools if "à¸" in school]
    assert not CANARY.search(repr([*schools, *read.count_of("program")]).encode())
    assert read.count_of("no_training") == {False: len(read)}


def test_2024():
    read = read_path(GradCafe, SOURCES / "results-2024.zip")
    assert len(read.distinct()) + read.dropped.total() == 35_875
    assert read.dropped.total() < 10
    waiting = [record for record in read if record["decision"] == "waitlisted"]
    assert 4_064 - read.dropped.total() <= len(waiting) <= 4_064
    assert {record["decided_on"] for record in waiting} == {None}
    assert within([record["gre_quant"] for record in read], 260, 340) == 114
    assert round(read.count_of("gpa")[None] / len(read), 2) == 0.47
    assert round(read.count_of("degree")["phd"] / len(read), 2) == 0.73
    dated = [(decided, added) for decided, added in read.values("decided_on", "reported_on") if decided]
    later = [(decided, added) for decided, added in dated if decided[5:] > added[5:]]
    assert len(later) == 503
    assert max((datetime.fromisoformat(a) - datetime.fromisoformat(b)).days for a, b in later) <= 1
    assert read.count_of("no_training") == {False: len(read)}


@pytest.mark.parametrize(
    ("name", "reports", "no_training", "link"),
    [
        ("2021-page-1", 25, False, "p=2"),
        ("2025-tailwind-page-1", 20, False, "/survey/?page=2"),
        ("2025-tailwind-rows-534", 20, False, None),
        ("2025-tailwind-rows-535", 20, False, None),
        ("2025-tailwind-rows-536", 3, False, None),
        ("2026-rendered-page-1", 20, True, "/survey?page=2"),
        ("2026-rendered-page-2", 20, True, "/survey?page=3"),
        ("2026-inertia-trimmed", 2, True, "dHJ1ZX0"),
        ("2026-inertia-assembled-1", 20, True, "dHJ1ZX0"),
        ("2026-inertia-assembled-2", 20, True, None),
    ],
)
def test_each_markup(name, reports, no_training, link):
    read = read_path(GradCafe, MARKUP / f"{name}.html")
    assert read.count_of("no_training") == {no_training: reports}
    assert all(map(all, read.values("school", "program", "decision", "year", "reported_on")))
    found = read_page((MARKUP / f"{name}.html").read_bytes(), "/survey").next_link
    assert found.endswith(link) if link else found is None


def test_tailwind_agrees_with_its_key_on_every_field():
    def as_in_key(report):
        fields = {
            "program": f"{report.program}, {report.school}",
            "date_added": f"{datetime.fromisoformat(report.reported_on):%B %d, %Y}",
            "url": f"https://www.thegradcafe.com/result/{report.id}",
            "status": f"{report.decision} on {datetime.fromisoformat(report.decided_on):%-d %b}",
            "term": report.season,
            "nationality": report.residency,
            "degree": report.degree,
            "comments": " ".join(report.notes.split()),
            "gre": report.gre_quant and f"GRE {report.gre_quant}",
            "gre_v": report.gre_verbal and f"GRE V {report.gre_verbal}",
            "gre_aw": report.gre_writing and f"GRE AW {report.gre_writing}",
            "gpa": report.gpa and f"GPA {report.gpa}",
        }
        return {name: value for name, value in fields.items() if value}

    key = json.loads((CORPUS / "reference/gradcafe-2025-tailwind-rows-535.json").read_text())
    page = read_page((MARKUP / "2025-tailwind-rows-535.html").read_bytes())
    assert list(map(as_in_key, page.reports)) == [{k: " ".join(v.split()) for k, v in each.items()} for each in key]


def test_a_browsers_copy_agrees_with_the_servers():
    def by_key(kind):
        return {each["key"]: each for n in (1, 2) for each in read_path(GradCafe, MARKUP / f"2026-{kind}-{n}.html")}

    served, rendered = by_key("inertia-assembled"), by_key("rendered-page")
    both = served.keys() & rendered.keys()
    assert len(both) == 39
    differences = [served[key].items() - rendered[key].items() for key in both]
    assert list(filter(None, differences)) == [{("decided_on", "2000-09-26")}]  # a browser shows no year
