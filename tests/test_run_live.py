from contextlib import closing
from dataclasses import replace
from itertools import pairwise

import pytest

from gradcrawl.home import Home
from gradcrawl.hosts import host_of
from gradcrawl.monitoring.account import account
from gradcrawl.scheduling.live_run import LiveRun, plan
from gradcrawl.scheduling.processes import list_sources
from gradcrawl.sources.catalogue import catalogue
from gradcrawl.store.shortfalls import download_checkpoint
from gradcrawl.store.status import store_status
from gradcrawl.store.writer import CrawlWriter
from ranking.artifacts.folder import latest_build
from tests.loopback import DROP, Reply
from tests.stand_ins import edulix, every_site, gradcafe
from tests.stand_ins.gradcafe import ALL_PAGES, CS_PAGES, RESULTS_2024, SURVEY
from tests.support import gradrank, stored

GITHUB = "raw.githubusercontent.com"
PRIORITIES = {url.removeprefix("https://"): copy.priority for copy in catalogue() for url in copy.addresses}


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return list_sources(Home(tmp_path_factory.getbasetemp()))


def copies_asked(site):
    return [url for url in site.fetched if url.startswith(GITHUB)]


def test_a_new_user_gets_a_build_past_a_rate_limit_a_refusal_and_a_site_that_is_down(home, site, sources):
    every_site.serve(site)
    site["https://ncses.nsf.gov/robots.txt"] = DROP
    site[SURVEY] = Reply(status=403)
    for url in (url for url, priority in PRIORITIES.items() if priority > 1):
        site[url] = Reply(status=429)
    told = gradrank(home, "run", "--live").stderr

    assert latest_build(home) and "Traceback" not in told
    assert {row["source"] for row in stored(home, "placements")} >= {"perm", "placement_table"}
    assert 2025 in {row["year"] for row in stored(home, "applications")}
    *first, limited = dict.fromkeys(copies_asked(site))
    assert {PRIORITIES[url] for url in first} == {1} and PRIORITIES[limited] == 2
    assert copies_asked(site)[len(first) :] == [limited] * 4
    assert not [visit for visit in site.visits if "linkedin" in visit.url or "glassdoor" in visit.url]
    crawls = stored(home, "crawls")
    assert {row["spider"] for row in crawls} == {name for name, about in sources.items() if about.live}
    for one_host in (["lca", "perm"], ["admission_table", "applicant_table", "placement_table", "perm"]):
        turns = sorted(
            (row["started_at"], row["finished_at"]) for row in crawls if row["spider"] in one_host and row["read"]
        )
        assert all(earlier[1] <= later[0] for earlier, later in pairwise(turns))

    ending = told.partition("\nThe store has ")[2]
    assert f"Missing, because nsf failed. The build goes without: {sources['nsf'].adds}" in ending
    assert "Could not fetch https://ncses.nsf.gov/robots.txt" in ending
    assert f"Missing: salary_table. The build goes without: {sources['salary_table'].adds}" in ending
    assert "Incomplete: gradcafe" in ending and "carnegie" in ending.partition("Complete: ")[2].splitlines()[0]
    assert ending.endswith("again in an hour: it fetches only the rest.\n")


def test_a_second_run_fetches_only_the_rest_and_starts_no_pass_that_is_done(home, site, sources):
    chosen = {"edulix": sources["edulix"], "ipeds": replace(sources["ipeds"], live=False)}
    edulix.serve_published(site)
    site[edulix.COPY.addresses[-1]] = Reply(status=429)

    def run():
        site.visits.clear()
        before = len(stored(home, "crawls")) if home.sqlite_file.exists() else 0
        failed = LiveRun(home, chosen).run()
        return "\n".join(account(store_status(home), chosen, failed)), len(stored(home, "crawls")) - before

    told, passes = run()
    assert "Incomplete: edulix" in told and "1 of the 55 files" in told and passes == 2
    site[edulix.COPY.addresses[-1]] = ""
    told, passes = run()
    assert len(copies_asked(site)) == 2
    assert "Incomplete" not in told and "hour" not in told
    assert run()[1] == 1 and copies_asked(site) == []


def test_a_source_that_is_out_of_reach_is_not_called_incomplete_while_it_is_stored(home, site, sources):
    every_site.serve(site)
    chosen = {"carnegie": sources["carnegie"]}
    LiveRun(home, chosen).run()
    site["https://carnegieclassifications.acenet.edu/robots.txt"] = Reply(status=503)
    failed = LiveRun(home, chosen).run()
    assert "Not refreshed: carnegie. The build uses what was stored before." in account(
        store_status(home), chosen, failed
    )


def test_a_refusal_where_the_copies_are_stored_is_no_loss_of_training_data(home, site, sources):
    gradcafe.serve(site)
    site[SURVEY] = Reply(status=403)
    with closing(CrawlWriter(home, "gradcafe", "", all_or_nothing=False)) as writer:
        for url in (*CS_PAGES, *ALL_PAGES):
            writer.set_checkpoint(download_checkpoint([url]), {"digests": []})
        writer.finish()
    chosen = {"gradcafe": sources["gradcafe"]}
    failed = LiveRun(home, chosen).run()
    told = "\n".join(account(store_status(home), chosen, failed))
    assert copies_asked(site) == [RESULTS_2024.removeprefix("https://")]
    assert "thegradcafe.com refused. That costs no training data" in told
    assert "Incomplete" not in told and "Missing" not in told


def test_every_copy_of_a_spider_has_its_turn_by_priority(sources):
    passes = plan(sources)
    assert [each.priority for each in passes] == sorted(each.priority for each in passes)
    for copy in (copy for copy in catalogue() if copy.spider in sources):
        [turn] = [
            each for each in passes if each.spider == copy.spider and not each.walks and each.priority == copy.priority
        ]
        assert host_of(copy.folder) in turn.hosts
    walks = [each for each in passes if each.walks]
    assert {each.spider for each in walks} == {"edulix", "gradcafe"}
    assert not any(GITHUB in each.hosts for each in walks)
