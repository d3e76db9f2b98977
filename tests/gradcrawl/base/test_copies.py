"""Published copies, with GradCafe's many pages and Edulix's set of files that are read together."""

import json
from contextlib import closing
from itertools import count

import pytest

from gradcrawl.store.status import store_status
from gradcrawl.store.writer import CrawlWriter
from spiders.applicants.gradcafe.published import MEMBERS_2024
from tests.loopback import Reply
from tests.stand_ins import edulix, gradcafe
from tests.stand_ins.gradcafe import ALL_PAGES, CS_PAGES, RESULTS_2024, inertia_page
from tests.support import gradrank, stored
from tests.tables import crawled, zipped

PROFILES, *SCHOOLS = edulix.COPY.addresses
DECISION = json.dumps({"userProfileLink": "user.php?uid=7700001", "admit": 1})


def old_pages(*arguments, succeeds=True):
    return crawled("gradcafe", "-a", "priority=5", *arguments, succeeds=succeeds)


def edulix_copy(succeeds=True):
    return crawled("edulix", "-a", "priority=4", succeeds=succeeds)


def serve_pages(site, numbers):
    for number in numbers:
        site[CS_PAGES[number]] = inertia_page([number + 1])


def serve_schools(site):
    edulix.serve_published(site)
    for address in SCHOOLS:
        site[address] = DECISION


def lacking(home, spider):
    shortfalls = store_status(home)["sources"][spider]["shortfalls"]
    return [(each["cause"], each["lacking"], each["files"]) for each in shortfalls]


def test_scattered_and_long_gaps_cost_only_themselves_and_are_hardly_asked_for_again(home, site):
    there = [number for number in range(len(CS_PAGES)) if number % 8 and not 2 <= number < 33]
    serve_pages(site, there)
    old_pages()
    assert len(stored(home, "applications")) == len(there)
    site.visits.clear()
    old_pages()
    assert len([url for url in site.fetched if "/cs/" in url]) == 3


def test_a_copy_that_is_nearly_gone_is_given_up_and_named_and_can_come_back(home, site):
    serve_pages(site, [0, 1])
    told = old_pages()
    assert len(site.fetched) == 2 + 30 + 30
    assert "gradcafe is incomplete: it lacks 110 of the 112 files" in told
    assert store_status(home)["sources"]["gradcafe"]["state"] == "incomplete"
    assert "110 of the 112 files of" in gradrank(home, "status").stdout

    serve_pages(site, range(len(CS_PAGES)))
    old_pages()
    assert len(stored(home, "applications")) == len(CS_PAGES)
    assert lacking(home, "gradcafe") == [("not found", len(ALL_PAGES), len(ALL_PAGES))]


@pytest.mark.parametrize(
    ("answer", "succeeds"),
    [("<html>Database error</html>", True), ("<title>403 Forbidden</title>", True), (Reply(status=500), False)],
    ids=["saved error", "saved refusal", "failing"],
)
def test_a_bad_file_costs_only_itself(home, site, answer, succeeds):
    serve_pages(site, range(3))
    site[CS_PAGES[1]] = answer
    old_pages(succeeds=succeeds)
    assert len(stored(home, "applications")) == 2


@pytest.mark.parametrize(("status", "cause", "tries"), [(429, "rate limit", 4), (403, "refused", 1)])
def test_a_host_that_closes_is_asked_nothing_more(home, site, status, cause, tries):
    serve_pages(site, range(9))
    site[CS_PAGES[2]] = Reply(status=status)
    assert ("again in an hour" in old_pages(succeeds=False)) == (status == 429)
    assert len(site.fetched) == 2 + tries
    assert lacking(home, "gradcafe") == [(cause, 110, 112), (cause, 859, 859)]


def test_a_host_that_keeps_failing_is_given_up(site):
    site["https://raw.githubusercontent.com/deedy/*"] = Reply(status=502)
    assert "status 502" in old_pages("-s", "RETRY_TIMES=0", succeeds=False)
    assert len(site.fetched) == 3 + 3


def test_a_rate_limit_in_the_midst_of_a_set_keeps_what_arrived(home, site):
    serve_schools(site)
    answers, asked = dict(site.answers), count()
    site.answers = {
        address: lambda _, answer=answer: answer if next(asked) < 41 else Reply(status=429)
        for address, answer in answers.items()
    }
    edulix_copy(succeeds=False)
    assert len(stored(home, "applications")) == 40
    assert lacking(home, "edulix") == [("rate limit", 14, 55)]

    site.answers, site.visits = answers, []
    edulix_copy()
    assert len(site.fetched) == 1 + 14
    rows = stored(home, "applications")
    assert len(rows) == len(SCHOOLS) and len({row["gre_quant"] for row in rows} - {None}) == 1
    assert lacking(home, "edulix") == []


def test_a_set_is_read_without_a_withdrawn_file_but_not_without_its_key(home, site):
    serve_schools(site)
    profiles, site[PROFILES] = site.answers.pop(PROFILES.removeprefix("https://")), None
    edulix_copy(succeeds=False)
    assert len(site.fetched) == 2

    site[PROFILES], site[SCHOOLS[3]] = profiles, None
    assert "lacks 1 of the 55 files" in edulix_copy()
    assert len(stored(home, "applications")) == len(SCHOOLS) - 1
    site.visits.clear()
    edulix_copy()
    assert len(site.fetched) == 1


def test_copies_that_the_first_release_stored_are_not_fetched_again(home, site):
    released = {
        "edulix": ["603f18da7acda1153a61cbe1"],
        "gradcafe": ["51f6969c7fbd2281ca3b9f5a", "4244a1000bf149bb61510423"],
    }
    for spider, digests in released.items():
        with closing(CrawlWriter(home, spider, "", all_or_nothing=False)) as writer:
            for digest in digests:
                writer.set_checkpoint(f"download {digest}", {"digests": ["0"], "conditions": {}})
            writer.finish()
        crawled(spider, succeeds=spider == "edulix")
    asked = {f"https://{url}" for url in site.fetched}
    assert CS_PAGES[0] in asked and asked.isdisjoint([RESULTS_2024, ALL_PAGES[0], *edulix.COPY.addresses])


def test_a_limit_that_ends_the_crawl_leaves_no_part_of_a_file_and_names_the_rest(home, site):
    gradcafe.serve(site)
    reports = [{"university": f"School {n}", "status": "Accepted", "url": f"/result/{n}"} for n in range(30_000)]
    site[RESULTS_2024] = zipped({f"project{MEMBERS_2024[0]}": json.dumps(reports)})
    crawled("gradcafe", "-s", "CLOSESPIDER_ITEMCOUNT=1")
    assert stored(home, "applications") == []
    assert {cause for cause, *_ in lacking(home, "gradcafe")} == {"unfinished"}


def test_a_priority_that_no_copy_has_is_refused(site):
    assert "no copy of priority 9" in crawled("gradcafe", "-a", "priority=9", succeeds=False)
    assert site.visits == []
