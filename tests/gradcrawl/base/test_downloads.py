import io
import resource
import threading
import zipfile
from contextlib import closing

import pytest

from gradcrawl.access.spool import Spool
from tests.gradcrawl.toy_site import LIST, start_toy, table, toy
from tests.gradcrawl.toy_spiders import Toy
from tests.loopback import Reply
from tests.support import stored


def zipped(text):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(zipfile.ZipInfo("data/hd.csv"), text)
    return packed.getvalue()


PAGE = "<!DOCTYPE html><title>Page not found</title>"


@pytest.mark.parametrize(
    "answer",
    [
        Reply(PAGE, 404),
        PAGE,
        "",
        "\r\n",
        PAGE.encode("utf-8-sig"),
        PAGE.encode("utf-16"),
        '<?xml version="1.0"?>\n<!-- from\nnode 2 -->\n<HEAD><title>Moved</title></HEAD>',
    ],
    ids=["404", "page", "empty", "blank", "byte order mark", "utf-16", "preamble"],
)
def test_anything_but_the_file_steps_back_a_year(home, site, answer):
    site[f"{LIST}HD2026.zip"] = answer
    site[f"{LIST}HD2025.zip"] = zipped(table(3))
    assert toy(spider="yearly").code == 0
    assert len(stored(home, "applications")) == 3


def test_an_unchanged_file_is_not_sent_again(site):
    def versioned(visit):
        return Reply(status=304) if visit.headers.get("If-None-Match") == '"1"' else Reply(table(3), headers=etag)

    etag = {"ETag": '"1"'}
    site["/a.csv"] = versioned
    toy("-a", f"source={site.url}/a.csv")
    again = toy("-a", f"source={site.url}/a.csv")
    assert (again.code, site.visits[-1].headers["If-None-Match"]) == (0, '"1"')
    assert "Skipped 1 unchanged file." in again.told


def test_a_file_with_no_version_is_read_again_only_when_its_bytes_change(site):
    site[f"{LIST}HD2026.zip"] = zipped(table(3))
    toy(spider="yearly")
    assert "read 0" in toy(spider="yearly").told
    site[f"{LIST}HD2026.zip"] = zipped(table(4))
    assert "read 4, stored 1" in toy(spider="yearly").told


def test_a_redirect_to_another_host_is_followed_and_leaves_none_of_its_body_in_the_file(home, site):
    site[f"{LIST}HD2026.zip"] = Reply("Moved " * 999, 302, {"Location": "https://files.example/2026-06/HD.zip"})
    site["https://files.example/2026-06/HD.zip"] = zipped(table(3))
    assert toy(spider="yearly").code == 0
    assert "files.example/robots.txt" in [visit.url for visit in site.visits]
    assert len(stored(home, "applications")) == 3


def test_a_file_cut_short_is_not_read(home, site):
    site["/a.csv"] = Reply(table(3), headers={"Content-Length": "9999"})
    assert toy("-a", f"source={site.url}/a.csv").fails_with("the connection dropped")
    assert not home.sqlite_file.exists()


@pytest.mark.parametrize("headers", [{}, {"Content-Length": None}], ids=["declared", "streamed"])
def test_a_file_over_the_limit_is_refused(site, headers):
    site["/a.csv"] = Reply(table(100), headers=headers)
    limit = 'FILE_DOWNLOAD_LIMITS={"download_maxsize": 1000}'
    assert toy("-a", f"source={site.url}/a.csv", "-s", limit).fails_with("over the size limit")
    assert len(site.fetched) == 1


def test_a_download_is_read_with_no_path_and_each_reader_keeps_its_place(monkeypatch):
    with closing(Spool(10**6)) as spool:
        spool.write(content := bytes(range(256)) * 1000)
        monkeypatch.setattr(io, "open", None)
        monkeypatch.setattr("builtins.open", None)
        first, second = spool.open(), spool.open()
        parts = first.read(70_000), second.read(), first.read()
        monkeypatch.undo()
    assert parts == (content[:70_000], content, content[70_000:])


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
def test_a_download_with_no_room_says_so(site):
    site["/a.csv"] = lambda _: started.wait(60) and table(100_000)
    started = threading.Event()
    crawling = start_toy("-a", f"source={site.url}/a.csv")
    resource.prlimit(crawling.process.pid, resource.RLIMIT_FSIZE, (2**20, 2**20))
    started.set()
    assert crawling.wait().fails_with("has no room for the download")


def test_a_killed_download_leaves_no_file(site, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    retried, killed = threading.Event(), threading.Event()

    def cut_short_then_stalled(visit):
        if len(site.fetched) > 1:
            retried.set()
            killed.wait(60)
        return Reply("zqname", headers={"Content-Length": "9999"})

    site["/a.csv"] = cut_short_then_stalled
    crawling = start_toy("-a", f"source={site.url}/a.csv")
    assert retried.wait(60)
    crawling.process.kill()
    killed.set()
    assert crawling.wait().code == -9
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (None, "https://toy.example/list/a?b=1"),
        ("http://127.0.0.1:81/copy", "http://127.0.0.1:81/copy/a?b=1"),
        ("http://127.0.0.1:81/copy/index.php?x=2", "http://127.0.0.1:81/copy/a?b=1"),
    ],
)
def test_a_source_url_takes_the_place_of_the_site(source, expected):
    assert Toy(source=source).url("a?b=1") == expected
