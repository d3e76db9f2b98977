from itertools import pairwise

from gradcrawl.scheduling.processes import list_sources
from ranking.artifacts.folder import latest_build
from tests.loopback import DROP, Reply
from tests.stand_ins import every_site
from tests.stand_ins.gradcafe import SURVEY
from tests.support import gradrank, stored


def test_a_new_user_gets_a_build_though_one_site_is_down(home, site):
    every_site.serve(site)
    site["https://ncses.nsf.gov/robots.txt"] = DROP
    site[SURVEY] = Reply(status=403)
    told = gradrank(home, "run", "--live").stderr

    live = {name for name, about in list_sources(home).items() if about.live}
    crawls = {row["spider"]: row for row in stored(home, "crawls")}
    assert {name for name, row in crawls.items() if row["stored"]} == live - {"nsf"}
    assert {name for name, row in crawls.items() if row["error"]} == {"nsf", "gradcafe"}
    for one_host in (["lca", "perm"], ["applicant_table", "edulix", "gradcafe", "placement_table"]):
        turns = sorted((crawls[name]["started_at"], crawls[name]["finished_at"]) for name in one_host)
        assert all(first[1] <= second[0] for first, second in pairwise(turns))
    assert "Incomplete, because gradcafe failed" in told
    assert "nsf failed. Could not fetch https://ncses.nsf.gov/robots.txt" in told
    assert "Missing, because nsf failed" in told
    assert "Traceback" not in told
    assert latest_build(home)
    assert not [visit for visit in site.visits if "linkedin" in visit.url or "glassdoor" in visit.url]
