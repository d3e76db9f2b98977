from datetime import date

import pytest

from gradcrawl.store.status import store_status
from tests.stand_ins.table_sites import serve_scorecard
from tests.support import CORPUS, FIXTURES, stored
from tests.tables import crawled, measures, read


def test_suppressed_pay_is_unknown_and_codes_keep_their_zeros():
    result = read("scorecard", FIXTURES / "scorecard")
    school = {"unitid": 900001, "opeid6": "009001"}
    assert result.where("program_outcomes") == [
        school
        | {"cip": "11.07", "level": 5, "awards": 80, "debt": 41000, "earnings_1yr": 98000, "earnings_4yr": 131000},
        school | {"cip": "01.00", "level": 5},
        school | {"cip": "11.07", "level": 6, "awards": 4},
        school | {"cip": "11.07", "level": 3, "awards": 300, "debt": 21000, "earnings_1yr": 70000},
    ]
    assert measures(result) == {"UGDS": 21000, "PCTPELL": 0.25}
    assert result.dropped == {"not a graduate programme": 1, "no valid unitid": 1}


def test_an_undated_file_replaces_a_release_and_earlier_ones_do_not(any_home, tmp_path):
    def pay_after(name, pay):
        (file := tmp_path / f"{name}.csv").write_text(f"UNITID,CIPCODE,CREDLEV,EARN_MDN_1YR\n900001,1107,5,{pay}\n")
        crawled("scorecard", "-a", f"source={file}")
        return stored(any_home, "program_outcomes")[0]["earnings_1yr"]

    assert pay_after("Field-of-Study_06102026", 90_000) == 90_000
    assert pay_after("Field-of-Study_06102025", 80_000) == 90_000
    assert pay_after("FieldOfStudyData1718_1819_PP", 70_000) == 90_000
    assert pay_after("Field-of-Study", 95_000) == 95_000


def test_live_follows_links_with_a_new_host_and_date(home, site):
    serve_scorecard(site, host="files.moved.example", released="01152027")
    crawled("scorecard")
    assert [row["as_of"] for row in stored(home, "program_outcomes")] == [date(2027, 1, 15)] * 4
    assert len(stored(home, "school_statistics")) == 1


def test_live_falls_back_to_a_known_release_when_the_links_are_gone(home, site):
    serve_scorecard(site)
    site["https://collegescorecard.ed.gov/data/"] = "<html><body>Redesigned</body></html>"
    assert "gradrank crawl scorecard -a source=FILE" in crawled("scorecard")
    assert [row["as_of"] for row in stored(home, "program_outcomes")] == [date(2026, 6, 10)] * 4
    serve_scorecard(site)
    assert "Skipped 2 unchanged files" in crawled("scorecard")
    assert store_status(home)["sources"]["scorecard"]["shortfalls"] == []


def test_live_says_what_to_download_when_the_links_are_gone(home, site):
    site["https://collegescorecard.ed.gov/data/"] = "<html><body>Redesigned</body></html>"
    told = crawled("scorecard", succeeds=False)
    assert "gradrank crawl scorecard -a source=FILE" in told


@pytest.mark.corpus
def test_real_files():
    real = read("scorecard", CORPUS / "sources/scorecard")
    (general,) = real.where("program_outcomes", unitid=211440, cip="11.01", level=5)
    assert (general["earnings_1yr"], general["earnings_4yr"], general["debt"]) == (138781, 193154, 61305)
    (science,) = real.where("program_outcomes", unitid=211440, cip="11.07", level=5)
    assert not science.keys() & {"earnings_1yr", "earnings_4yr", "debt"}
    assert real.read == 227_980 + 6_273
