import json

import pytest

from spiders.schools.usnews.spider import UsNews
from tests.spiders.saved import crawl_live, read_path
from tests.stand_ins.usnews import SEARCH, serve
from tests.support import CORPUS, FIXTURES, stored
from tests.tables import crawled


def figures(path):
    return {(row["school"], row["state"], row["field"]): json.loads(row["measures"]) for row in read_path(UsNews, path)}


def test_statistics_are_read_and_ranks_peer_scores_and_locked_rows_are_not():
    assert figures(FIXTURES / "usnews") == {
        ("Alder University-Riverton", "OR", "engineering"): {
            "avg_quant_gre": 166, "tuition": 29_000, "tuition_in_state": 14_000,
        },
        ("Birch College", "VT", "engineering"): {"avg_quant_gre": 158},
        ("Cedar Institute", "CT", "law"): {"v_ft_enrolled": 625, "tuition": 62_000},
    }  # fmt: skip


def test_each_list_is_read_to_its_last_page(home, site):
    serve(site)
    crawl_live(home, "usnews")
    assert sorted(row["field"] for row in stored(home, "school_statistics")) == ["business"] * 2 + ["engineering"] * 2
    assert len(site.fetched) == 4


def test_access_denied_with_status_200_is_a_refusal(home, site):
    site[SEARCH] = "<html><head><title>Access Denied</title></head></html>"
    result = crawl_live(home, "usnews", check=False)
    assert result.code and "The site refused" in result.told


def test_a_web_page_in_place_of_a_reply_is_named_with_its_address(home, site):
    site[SEARCH] = "\ufeff<!DOCTYPE html><html><title>Best Graduate Schools</title></html>"
    told = crawled("usnews", succeeds=False)
    assert SEARCH in told and "It is a web page" in told and "damaged" not in told


@pytest.mark.corpus
def test_real_values():
    replies = figures(CORPUS / "sources/usnews")
    assert len(replies) == 171
    assert replies["Massachusetts Institute of Technology", "MA", "engineering"] == {"avg_quant_gre": 166}
    assert ("Auburn University", "AL", "engineering") in replies
    assert figures(CORPUS / "markup/usnews/mechanical-engineering-2021-flattened.csv") == replies


@pytest.mark.corpus
def test_the_real_page_of_2018():
    law = figures(CORPUS / "markup/usnews/law-rankings-2018-04.html")
    assert len(law) == 25
    assert law["Yale University", "CT", "law"] == {"v_ft_enrolled": 625, "tuition": 62_170}
    assert {name for each in law.values() for name in each} == {"v_ft_enrolled", "tuition", "tuition_in_state"}
