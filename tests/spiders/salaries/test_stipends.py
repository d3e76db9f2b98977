import re
from collections import Counter
from statistics import median

import pytest

from tests.loopback import Reply
from tests.stand_ins.professions import STIPENDS, serve
from tests.support import CORPUS, FIXTURES, stored
from tests.tables import crawled, read


def test_pay_with_its_months_and_fees():
    result = read("stipends", FIXTURES / "stipends")
    music = {"school": "Birch College", "field": "Music", "year": 2024, "pay": 21_000, "months": 9}
    assert result.records == [
        {
            "school": "Alder University (AU)",
            "field": "Physics",
            "year": 2025,
            "pay": 30_455,
            "months": 12,
            "fees": 1_545,
        },
        music,
        music,
        {"school": "Cedar Institute", "field": "Chemistry", "year": 2023, "pay": 27_500, "months": 12, "fees": 500},
    ]
    assert result.dropped == {"no valid pay": 1, "no valid school": 1}


def test_a_department_names_no_person(tmp_path):
    departments = {
        "Biology - Byron Lab": "Biology",
        "Physics (advisor: Ada Byron)": "Physics",
        "Chemistry with Dr. Byron": "Chemistry",
        "History zqperson@example.org": "History",
        "byron lab": None,
        "Ada Byron": None,
        "Prof. Byron": None,
        "Geology but my boss Ada pays extra": None,
        "29000": None,
        "Media Lab": "Media Lab",
        "I/O Psychology": "I/O Psychology",
        "Energy and Resources Group": "Energy and Resources Group",
    }
    rows = "".join(f"Alder University,{department},30000\n" for department in departments)
    (tmp_path / "pay.csv").write_text(f"University,Department,Overall Pay\n{rows}")
    assert read("stipends", tmp_path).column("field") == list(departments.values())


def test_live_asks_only_the_publisher(home, site):
    serve(site)
    crawled("stipends")
    assert site.fetched == [STIPENDS.removeprefix("https://")]
    assert len(stored(home, "stipends")) == 4


@pytest.mark.parametrize("answer", [Reply(status=403), "<html>Moved</html>", "Name,Age\nA,1\n"], ids=range(3))
def test_the_copy_is_read_if_the_publisher_fails(home, site, answer):
    serve(site)
    site[STIPENDS] = answer
    assert "Reading the published copy instead" in crawled("stipends")
    assert len(stored(home, "stipends")) == 4


def test_the_publishers_table_replaces_the_copy_and_is_never_replaced_by_it(home, site):
    serve(site)
    for answer in (Reply(status=403), "University,Overall Pay\nAlder University,41000\n"):
        site[STIPENDS] = answer
        crawled("stipends")
    site[STIPENDS] = Reply(status=403)
    assert "The site refused" in crawled("stipends", "-a", "full=yes", succeeds=False)
    assert [row["pay"] for row in stored(home, "stipends")] == [41_000]


@pytest.mark.corpus
def test_real_file(tmp_path):
    real = read("stipends", CORPUS / "sources/stipends")
    assert [(each["school"], each["field"], each["pay"]) for each in real.records[:3]] == [
        ("Rochester Institute of Technology (RIT)", "PhD in Business Administration", 28_455),
        ("Louisiana State University - Baton Rouge", "Music", 23_000),
        ("Duke University (DU)", "Mathematics", 43_375),
    ]
    assert real.read == 17_803 - 62  # those rows are empty
    recent = Counter(each["school"] for each in real.records if each.get("year", 0) >= 2023)
    assert (recent.total(), sum(count >= 5 for count in recent.values())) == (2_389, 129)

    text = (CORPUS / "sources/stipends/phdstipends.csv").read_text()
    (tmp_path / "named.csv").write_text(re.sub("^ *,(?!,*$)", "Unnamed,", text, flags=re.MULTILINE))
    pay = [each["pay"] for each in read("stipends", tmp_path).records if each.get("year", 0) >= 2023]
    assert (len(pay), median(pay)) == (2_444, 32_943.5)  # with the reports that name no school
