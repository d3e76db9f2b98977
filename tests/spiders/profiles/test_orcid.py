import json

import pytest

from gradcrawl.errors import UserError
from spiders.profiles.orcid.spider import Orcid
from tests.loopback import Reply
from tests.spiders.saved import crawl_live, read_path, read_texts, set_priorities
from tests.stand_ins.orcid import API, serve
from tests.support import CORPUS, FIXTURES, stored

FILES, MARKUP = FIXTURES / "orcid", CORPUS / "markup/orcid"
COLUMNS = "school", "degree", "field", "year", "employer", "title", "job_year"
GRADUATE = ("Birch College", "phd", "Biology", 2015, "Cedar Institute", "Postdoctoral Fellow", 2015)


def searches(site):
    return [(visit.query["q"], visit.query["start"]) for visit in site.visits if "q" in visit.query]


def test_an_undated_job_is_not_the_first():
    assert read_path(Orcid, FILES).values(*COLUMNS) == [GRADUATE]


def test_a_whole_record_reads_as_its_sections_do():
    record = {"activities-summary": {path.stem: json.loads(path.read_text()) for path in FILES.iterdir()}}
    assert read_texts(Orcid, {"record.json": json.dumps(record)}) == read_path(Orcid, FILES)


def test_a_message_names_no_file():
    with pytest.raises(UserError, match=r"^\.json file 1 of 1: It is not an ORCID record"):
        read_texts(Orcid, {"zq0000b001.json": '{"path": "/zq0000b001/works"}'})


def test_follows_priorities_skips_locked_records_and_goes_on_next_time(home, site):
    set_priorities(home, ("Birch College", 0.2, True), ('Alder "A" University-Main Campus', 0.9, True))
    serve(site)
    for _ in range(2):
        crawl_live(home, "orcid", "max_people=2")
    alder, birch = 'affiliation-org-name:"Alder A University"', 'affiliation-org-name:"Birch College"'
    assert searches(site) == [(alder, "0"), (birch, "0"), (alder, "2"), (birch, "2")]
    assert [tuple(row[name] for name in COLUMNS) for row in stored(home, "placements")] == [GRADUATE]
    assert not [url for url in site.fetched if "b003/employments" in url]


def test_a_search_with_no_result_is_no_error(home, site):
    site[f"{API}search"] = '{"result": null, "num-found": 0}'
    assert "read 0" in crawl_live(home, "orcid", "school=Birch College").told


def test_a_spent_quota_ends_the_crawl(home, site):
    serve(site)
    site[f"{API}zq0000b001/employments"] = Reply(status=429, headers={"Retry-After": "86400"})
    result = crawl_live(home, "orcid", check=False)
    assert result.code and "The site refused" in result.told


@pytest.mark.corpus
def test_real_markup():
    read = read_path(Orcid, MARKUP)
    assert read.values("school", "degree", "year", "employer", "title", "job_year") == [
        ("University of Texas at Austin", "masters", 2009, "Intel Corporation", "Hardware Engineer", 2010)
    ]
    assert read.dropped["no graduate degree stated"] == 1
    assert read_path(Orcid, MARKUP / "search-empty.json") == []
    for name, cause in {"search.json": "iDs and no careers", "search-error.json": "status 400"}.items():
        with pytest.raises(UserError, match=cause):
            read_path(Orcid, MARKUP / name)
