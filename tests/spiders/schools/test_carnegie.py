import json
from collections import Counter

import pytest

from tests.stand_ins.table_sites import serve_workbooks
from tests.support import CORPUS, FIXTURES, stored
from tests.tables import crawled, measures, read


def test_the_data_sheet_is_found_and_zero_spending_is_unknown():
    result = read("carnegie", FIXTURES / "carnegie")
    assert measures(result, unitid=900001) == {"herd_2023": 250000, "research2025": 1, "masters_avg": 1239.5}
    assert measures(result, unitid=900002) == {"masters_avg": 40, "NPT4_PRIV": 21000}


def test_live_makes_one_request(home, site):
    serve_workbooks(site)
    crawled("carnegie")
    assert (len(stored(home, "school_statistics")), len(site.fetched)) == (2, 1)


@pytest.mark.corpus
def test_real_file():
    real = read("carnegie", CORPUS / "sources/carnegie")
    assert measures(real, unitid=166683)["herd_2023"] == 1000081
    classes = Counter(json.loads(each).get("research2025") for each in real.column("measures"))
    assert classes == {1: 187, 2: 139, 3: 216, None: 3927 - 542}
