import json
import os
import tarfile
import tracemalloc

import pytest

from gradcrawl.errors import UserError
from gradcrawl.files.documents import LARGEST_FILE, find_documents
from spiders.profiles.orcid.archive import LARGEST_RECORD
from spiders.profiles.orcid.spider import Orcid
from tests.crawling import Crawling
from tests.spiders.profiles.orcid_archives import DECLARATION, LOCKED, archive, record
from tests.spiders.saved import read_path, read_texts
from tests.support import CORPUS, FIXTURES, crawl, stored

FILES, MARKUP = FIXTURES / "orcid", CORPUS / "markup/orcid"
REPLIES = {path.name: path.read_text() for path in FILES.glob("*.json")}
COLUMNS = "school", "degree", "field", "year", "employer", "title", "job_year"
DOCTORATE = ("Birch College", "Ph.D.", (2010, 9), (2015, 5), "Biology")
ABROAD = ("Neem University", "M.Sc.", (), (2010,), None, "IN")
JOBS = [
    ("Tansy Foods", "Consultant"),
    ("Alder University", "Assistant Professor", (2018,)),
    ("Cedar Institute", "Postdoctoral Fellow", (2015, 7), (2018, 6)),
]
GRADUATE = record("zq0000b001", [DOCTORATE, ABROAD], JOBS)


def read_archive(*members):
    return read_texts(Orcid, {"summaries.tar.gz": archive(*members)})


def test_an_undated_job_is_not_the_first():
    assert read_texts(Orcid, REPLIES).values(*COLUMNS) == [
        ("Birch College", "phd", "Biology", 2015, "Cedar Institute", "Postdoctoral Fellow", 2015)
    ]


def test_a_whole_record_reads_as_its_sections_do():
    whole = {"activities-summary": {name.removesuffix(".json"): json.loads(text) for name, text in REPLIES.items()}}
    assert read_texts(Orcid, {"record.json": json.dumps(whole)}) == read_texts(Orcid, REPLIES)


def test_a_message_names_no_file():
    with pytest.raises(UserError, match=r"^\.json file 1 of 1: It is not an ORCID record"):
        read_texts(Orcid, {"zq0000b001.json": '{"path": "/zq0000b001/works"}'})


@pytest.mark.parametrize(("name", "packed"), [("a.tar.gz", True), ("a.tar.gz", False), ("123", True), ("123", False)])
def test_the_archive_gives_the_record_and_the_key_that_a_reply_gives(name, packed):
    assert read_texts(Orcid, {name: archive(GRADUATE, packed=packed)}) == read_texts(Orcid, REPLIES)


def test_any_prefix_may_stand_for_a_namespace():
    renamed = GRADUATE.replace(b"common:", b"c:").replace(b":common=", b":c=")
    assert read_archive(renamed) == read_texts(Orcid, REPLIES)


def test_each_member_without_a_placement_is_counted():
    large = record("4", [DOCTORATE], JOBS, works=" " * LARGEST_RECORD)
    read = read_archive(LOCKED, record("2", [], JOBS), record("3", [ABROAD], JOBS), large, GRADUATE[:-9], b"", GRADUATE)
    assert len(read) == 1
    assert read.dropped == {
        "locked or deactivated record": 1,
        "no graduate degree stated": 1,
        "studied only outside the US": 1,
        "over the limit of 8 MB": 1,
        "damaged record": 1,
        "not a record": 1,
        "school outside the US": 1,
    }


def test_a_degree_with_no_country_is_not_skipped():
    assert len(read_archive(GRADUATE.replace(b"<common:country>US</common:country>", b""))) == 1


def test_a_record_that_declares_entities_is_not_read(tmp_path):
    (tmp_path / "note").write_text("Quillon")
    doctype = f'<!DOCTYPE r [<!ENTITY a SYSTEM "{(tmp_path / "note").as_uri()}">]>'.encode()
    xml = GRADUATE.replace(DECLARATION.encode(), doctype).replace(b"Cedar", b"Cedar &a;")
    read = read_archive(xml)
    assert (read, read.dropped) == ([], {"damaged record": 1})


def test_an_older_format_is_refused():
    ungrouped = GRADUATE.replace(b"<activities:affiliation-group>", b"").replace(
        b"</activities:affiliation-group>", b""
    )
    with pytest.raises(UserError, match="format older than"):
        read_archive(ungrouped)


def test_an_archive_of_activities_is_left_unread():
    activities = archive(*[b"<work:work/>"] * 300)[:-20]  # reading on would meet the cut
    assert len(read_texts(Orcid, {"a.tar.gz": activities, "s.tar.gz": archive(GRADUATE)})) == 1
    with pytest.raises(UserError, match="something other than ORCID's summaries"):
        read_texts(Orcid, {"a.tar.gz": activities})


def test_any_cut_or_damage_is_noticed():
    plain, packed = archive(GRADUATE, LOCKED, packed=False), archive(GRADUATE, LOCKED)
    damaged = [plain[:end] for end in range(0, len(plain.rstrip(b"\0")) + 256, 256)]
    damaged += [packed[:end] for end in range(1, len(packed), 97)]
    damaged += [packed[:-1], packed[:-8] + bytes(8), plain.replace(b"zq00000001", b"zq00000002")]
    for content in damaged:
        with pytest.raises(UserError, match="is damaged or incomplete"):
            read_texts(Orcid, {"summaries.tar.gz": content})


def test_a_cut_archive_gives_one_message_and_stores_nothing(home, tmp_path):
    (cut := tmp_path / "summaries.tar.gz").write_bytes(archive(GRADUATE, *[LOCKED] * 1200)[:-200])
    assert crawl(home, "orcid", cut, check=False).fails_with("is damaged or incomplete")
    assert stored(home, "placements") == []


def test_an_archive_may_pass_the_size_limit_and_a_member_may_not(tmp_path):
    (path := tmp_path / "summaries.tar").write_bytes(archive(GRADUATE, packed=False))
    os.truncate(path, LARGEST_FILE + 1)
    assert len(read_path(Orcid, path)) == 1
    with pytest.raises(UserError, match="larger than the limit"):
        find_documents(path, (".csv",))

    member = tarfile.TarInfo("zq0000b001.xml")
    member.size = LARGEST_FILE + 1
    with pytest.raises(UserError, match="larger than the limit of 4,096 MB"):
        read_texts(Orcid, {"summaries.tar": member.tobuf()})


def test_memory_does_not_grow_with_the_members(tmp_path):
    def peak(members):
        (path := tmp_path / "summaries.tar.gz").write_bytes(archive(*[record("1")] * members))
        tracemalloc.start()
        read_path(Orcid, path)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(600) + 200_000 > peak(2400)


def test_with_no_source_it_says_what_to_download_and_asks_no_site(site):
    assert Crawling("orcid").wait().fails_with("summaries of ORCID's newest public data file")
    assert site.visits == []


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
