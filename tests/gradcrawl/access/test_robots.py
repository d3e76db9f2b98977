import asyncio

import pytest

from gradcrawl.access import robots
from gradcrawl.access.robots import Rules, forbids_training
from tests.gradcrawl.toy_site import LIST, ROBOTS, Listing, toy
from tests.loopback import DROP, Reply
from tests.support import CORPUS, stored

TWO_GROUPS = """User-agent: *
Content-Signal: search=yes,ai-train=no
Allow: /

User-agent: OtherBot
Disallow: /

User-agent: *
Disallow: /profile
Unheard-Of: line
"""


@pytest.mark.corpus
def test_gradcafes_real_file(site):
    text = (CORPUS / "markup/gradcafe/robots-2026-05.txt").read_text()
    rules = Rules.parse(text)
    assert rules.allows("https://www.thegradcafe.com/survey?page=2")
    assert not rules.allows("https://www.thegradcafe.com/profile")
    assert rules.no_training
    site[ROBOTS], site[LIST] = text, Listing(2)
    assert toy().told == "toy: read 2, stored 2, unchanged 0, dropped 0.\n"


def test_groups_are_merged_and_a_redirect_is_judged_too(home, site):
    site[ROBOTS], site[LIST] = "\ufeff" + TWO_GROUPS, (listing := Listing(4))
    listing.broken[2] = Reply(status=302, headers={"Location": "/profile"})
    assert toy().fails_with("The site refused: its robots.txt forbids https://toy.example/profile")
    assert "toy.example/profile" not in site.fetched
    assert [row["no_training"] for row in stored(home, "applications")] == [True, True]


@pytest.mark.parametrize("answer", [Reply(status=503), Reply(status=429), DROP])
def test_nothing_is_fetched_while_robots_txt_cannot_be_read(site, answer):
    site[ROBOTS], site[LIST] = answer, Listing(2)
    assert toy().fails_with("robots.txt")
    assert site.fetched == []


def test_an_error_that_is_mislabelled_as_packed_counts_by_its_status(site):
    site[ROBOTS] = mislabelled = Reply("Forbidden", 403, {"Content-Encoding": "gzip"})
    site[LIST] = Listing(2)
    assert toy().code == 0
    site[LIST] = mislabelled
    assert toy().fails_with("The site refused")
    site[ROBOTS] = Reply("Disallow: /", 200, mislabelled.headers)
    assert toy().fails_with("robots.txt: its answer is damaged")


def test_no_setting_turns_the_rules_off(site):
    site[ROBOTS], site[LIST] = "User-agent: GradRanking\nDisallow: /list", Listing(2)
    assert toy("-s", "ROBOTSTXT_OBEY=0").fails_with("robots.txt forbids")
    assert site.visits[0].headers["User-Agent"].startswith("GradRanking/")


def test_a_signal_in_a_header_marks_that_pages_rows_alone(home, site):
    site[LIST] = listing = Listing(2, per_page=1)
    listing.broken[1] = Reply(listing.page(1), headers={"Content-Signal": "ai-train=no, search=yes"})
    toy()
    marked = {row["school"]: row["no_training"] for row in stored(home, "applications")}
    assert marked == {"School 2": True, "School 1": False}


@pytest.mark.parametrize(
    ("text", "forbids"),
    [
        (TWO_GROUPS, True),
        ("content-signal: AI-Train = no", True),
        ("User-agent: OtherBot\nUser-agent: GradRanking\nContent-Signal: ai-train=no", True),
        ("User-agent: *\nAllow: /\nUser-agent: OtherBot\nContent-Signal: ai-train=no", False),
        ("User-agent: *\nContent-Signal: ai-train=yes, ai-input=no", False),
        ("# Content-Signal: ai-train=no", False),
    ],
)
def test_content_signals(text, forbids):
    assert forbids_training(text) == forbids


def test_the_crawl_delay_falls_between_requests_and_not_before_the_first(monkeypatch):
    pauses = []

    async def pause(seconds):
        pauses.append(round(seconds, -2))

    monkeypatch.setattr(robots.asyncio, "sleep", pause)
    rules = Rules.parse("User-agent: *\nCrawl-delay: 600")
    for _ in range(3):
        asyncio.run(rules.wait_out_delay())
    assert pauses == [0, 600, 1200]
