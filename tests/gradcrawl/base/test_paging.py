from types import SimpleNamespace

from tests.gradcrawl.toy_site import LIST, Listing, toy
from tests.gradcrawl.toy_spiders import Toy
from tests.loopback import DROP, Reply
from tests.support import stored


def reports(home):
    return sorted(int(row["school"].split()[1]) for row in stored(home, "applications"))


def pages_asked(site):
    asked = [int(visit.query["page"]) for visit in site.visits if visit.query]
    site.visits.clear()
    return asked


def test_a_server_that_ignores_the_page_number_stops_the_crawl(home, site):
    site[LIST] = lambda visit: f"<p id=1>School 1|Accepted|</p><a class=next href='?page={len(site.visits)}'>Next</a>"
    crawl = toy()
    assert crawl.code == 0 and "page=2 repeats an earlier page" in crawl.told
    assert pages_asked(site) == [1, 2]
    assert reports(home) == [1]
    assert stored(home, "crawls")[0]["dropped"] == {"on a repeated page": 1}


def test_pages_that_a_server_once_repeated_are_read_when_it_serves_them(home, site):
    listing = Listing(10)
    site[LIST] = lambda visit: listing.page(1).replace("page=2", f"page={int(visit.query['page']) + 1}")
    for _ in range(2):
        assert toy().code == 0
    site[LIST] = listing
    toy()
    assert reports(home) == list(range(1, 11))


def test_a_dropped_connection_keeps_page_one_and_the_next_run_finishes(any_home, site):
    site[LIST] = listing = Listing(10)
    listing.broken[2] = DROP
    assert toy().fails_with("page=2: the connection dropped")
    assert reports(any_home) == [9, 10]
    listing.broken.clear()
    assert toy().code == 0
    assert reports(any_home) == list(range(1, 11))


def test_a_later_crawl_stops_at_what_it_has(home, site):
    site[LIST] = listing = Listing(30)
    toy()
    site.visits.clear()
    listing.reports += 3
    assert toy().told == "toy: read 4, stored 3, unchanged 1, dropped 0.\n"
    assert pages_asked(site) == [1, 2]
    assert toy("-a", "full=yes").told == "toy: read 33, stored 0, unchanged 33, dropped 0.\n"


def test_crawls_interrupted_twice_leave_no_gap_as_new_reports_shift_the_pages(home, site):
    site[LIST] = listing = Listing(12)
    listing.broken = {4: DROP}
    toy()
    listing.reports, listing.broken = 19, {3: DROP}
    toy()
    listing.reports, listing.broken = 20, {}
    assert toy().code == 0
    assert reports(home) == list(range(1, 21))
    site.visits.clear()
    toy()
    assert pages_asked(site) == [1]


def test_a_bounded_crawl_goes_deeper_each_time(home, site):
    site[LIST] = Listing(10)
    toy("-a", "most=3")
    assert pages_asked(site) == [1, 2, 3]
    toy("-a", "most=3")
    assert pages_asked(site) == [1, 4, 5]
    assert reports(home) == list(range(1, 11))


def test_a_resume_link_that_has_expired_is_reached_again_from_the_top(home, site):
    site[LIST] = listing = Listing(10)
    site[f"{LIST}?page=2"] = listing.page(2).replace("page=3", "page=3&cursor=old")
    toy("-a", "most=2")
    site[f"{LIST}?page=2"] = listing.page(2)
    site[f"{LIST}?page=3&cursor=old"] = Reply(status=404)
    assert toy().code == 0
    assert reports(home) == list(range(1, 11))


def test_a_round_resumes_and_then_starts_again(site):
    site[f"{LIST}*"] = Listing(1).page(1)
    for _ in range(3):
        assert toy("-a", "most=2", spider="people").code == 0
    assert [url.split("/")[2] for url in site.fetched] == ["a", "b", "c", "a", "b"]


def test_schools_follow_the_priorities_with_a_share_for_those_with_no_data():
    spider = Toy()
    rows = [SimpleNamespace(name=name, has_data=name.isupper()) for name in "ABCDEFGxyz"]
    spider.writer = SimpleNamespace(priorities=lambda: rows)
    assert "".join(spider.schools()) == "ABCxDEFyGz"
    assert spider.schools(["?", "x", "D", "b."]) == ["b.", "x", "D", "?"]
