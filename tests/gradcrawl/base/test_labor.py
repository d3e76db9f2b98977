import pytest

from gradcrawl.sources.catalogue import copies_of
from gradcrawl.store.status import store_status
from tests.loopback import Reply
from tests.stand_ins.table_sites import LABOR, serve_labor
from tests.support import FIXTURES, stored
from tests.tables import crawled


@pytest.mark.parametrize(
    ("spider", "table", "fixture"), [("lca", "salaries", "fy2024.csv"), ("perm", "placements", "fy2022.csv")]
)
def test_a_refusal_gives_way_to_the_copies_and_names_the_file_to_fetch_by_hand(home, site, spider, table, fixture):
    site[f"{LABOR}/agencies/*"] = Reply("<title>Access Denied</title>", 403)
    site[copies_of(spider)[0].addresses[0]] = FIXTURES / spider / fixture
    told = crawled(spider)
    assert all(part in told for part in ("refused", "_Disclosure_Data_FY", f"gradrank crawl {spider} -a source=FILE"))
    assert len(stored(home, table)) == 4
    assert sum("dol.gov" in url for url in site.fetched) == 1

    serve_labor(site)
    site.visits.clear()
    crawled(spider)
    assert all("dol.gov" in url for url in site.fetched)
    assert store_status(home)["sources"][spider]["shortfalls"] == []
