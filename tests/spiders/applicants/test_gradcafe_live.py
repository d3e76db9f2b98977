import json

import pytest

from gradcrawl.access.browser import chromium_path
from tests.loopback import DROP, Reply
from tests.spiders.saved import crawl_live
from tests.stand_ins.gradcafe import ALL_PAGES, SURVEY, by_cursor, inertia_page, serve
from tests.support import FIXTURES, stored


def schools(home):
    return sorted(int(row["school"].split()[1]) for row in stored(home, "applications"))


def test_published_crawls_train_and_live_reports_do_not(home, site):
    serve(site)
    crawl_live(home, "gradcafe")
    rows = stored(home, "applications")
    assert sorted(row["year"] or 0 for row in rows if not row["no_training"]) == [0, 2015, 2016, 2025, 2025]
    assert sorted(row["school"] for row in rows if row["no_training"]) == ["School 501", "School 502", "School 503"]


def test_a_refusal_fails_the_crawl_and_keeps_the_published_crawls(home, site):
    serve(site)
    site[SURVEY] = Reply("<html><title>Just a moment...</title></html>", 403)
    result = crawl_live(home, "gradcafe", check=False)
    assert result.code and "The site refused" in result.told and "costs no training data" in result.told
    assert len(stored(home, "applications")) == 5


def test_later_crawls_take_what_is_new_and_what_was_left_with_no_gap(home, site):
    ids = list(range(1, 11))
    site["/survey"] = by_cursor(ids)  # its links name the real site
    crawl_live(home, "gradcafe", f"source={site.url}", "max_pages=2")
    assert schools(home) == [7, 8, 9, 10]
    ids += [11, 12, 13]
    crawl_live(home, "gradcafe", f"source={site.url}")
    assert schools(home) == ids
    site.visits.clear()
    crawl_live(home, "gradcafe", f"source={site.url}")
    assert site.fetched == ["/survey"]


def test_a_dropped_connection_keeps_page_one_and_the_next_crawl_finishes(home, site):
    site["/survey"] = by_cursor(range(1, 11))
    site["/survey?cursor=9"] = DROP
    assert crawl_live(home, "gradcafe", f"source={site.url}", check=False).code
    assert schools(home) == [9, 10]
    del site.answers["/survey?cursor=9"]
    crawl_live(home, "gradcafe", f"source={site.url}")
    assert schools(home) == list(range(1, 11))


def test_a_server_that_ignores_the_page_number_is_noticed(home, site):
    site["/survey/"] = FIXTURES / "gradcafe/2025-tailwind.html"
    result = crawl_live(home, "gradcafe", f"source={site.url}/survey/", check=False)
    assert not result.code and "repeats an earlier page" in result.told
    assert site.fetched == ["/survey/", "/survey/?page=2"]


def test_numbered_pages_are_followed_to_the_last(home, site):
    def numbered(visit):
        page = int(visit.query.get("page", 1))
        return inertia_page([page], meta={"current_page": page, "last_page": 3})

    site["/survey"] = numbered
    crawl_live(home, "gradcafe", f"source={site.url}")
    assert schools(home) == [1, 2, 3]


def test_one_published_crawl_out_of_reach_does_not_cost_the_other(home, site):
    serve(site)
    site[ALL_PAGES[0]] = DROP
    assert "Not all published copies" in crawl_live(home, "gradcafe", check=False).told
    assert [row["year"] for row in stored(home, "applications")].count(2025) == 2


@pytest.mark.parametrize("path", ["/survey/", "/survey/index.php", "/"])
def test_a_copy_of_the_site_is_found_at_each_address_that_it_has_had(home, site, path):
    site[path] = inertia_page([1])
    crawl_live(home, "gradcafe", f"source={site.url}")
    assert schools(home) == [1]


@pytest.mark.skipif(not chromium_path(), reason="Chromium is not installed")
def test_a_page_that_its_scripts_fill_is_rendered(home, site):
    rows = json.dumps((FIXTURES / "gradcafe/2025-tailwind.html").read_text()).replace("</", "<\\/")
    site["/survey"] = f"<html><body><div id=list></div><script>list.innerHTML = {rows}</script></body></html>"
    crawl_live(home, "gradcafe", f"source={site.url}", "max_pages=1")
    assert len(stored(home, "applications")) == 2
