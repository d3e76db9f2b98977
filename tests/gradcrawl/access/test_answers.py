import gzip
import os
import shutil
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from email.utils import formatdate
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gradcrawl import settings
from gradcrawl.access.refusals import refusal_in
from gradcrawl.access.retry import seconds_asked
from tests.gradcrawl.toy_site import LIST, Listing, start_toy, toy
from tests.loopback import Reply, Site
from tests.support import CORPUS, run_module, stored

CHALLENGE = "<!DOCTYPE html><html><head><title>Just a moment...</title></head></html>"


@pytest.mark.parametrize(
    "answer",
    [
        Reply(CHALLENGE, 403),
        Reply(CHALLENGE, 503),
        Reply(status=999),
        Reply("<HTML><HEAD>\n<TITLE>Access Denied</TITLE></HEAD></HTML>"),
        Reply('<html><meta name="pageKey" content="auth_wall_desktop_profile"></html>'),
        Reply(status=302, headers={"Location": "/users/sign_in"}),
        Reply(status=429, headers={"Retry-After": "86400"}),
    ],
)
def test_a_refusal_ends_the_crawl_with_no_second_try(site, answer):
    site[LIST], site["https://toy.example/users/sign_in"] = answer, "<form></form>"
    assert toy().fails_with("The site refused")
    assert site.fetched.count("toy.example/list/?page=1") == 1


@pytest.mark.corpus
def test_of_the_real_pages_only_the_wall_is_a_refusal():
    pages = list((CORPUS / "markup").rglob("*.html"))
    assert len(pages) > 10
    assert [page.name for page in pages if refusal_in(page.read_bytes())] == ["authwall.html"]


@pytest.mark.parametrize(
    "page",
    [
        b"<html><title>Results</title><a href=/login>Sign in</a><p>Access Denied by MIT</p>",
        b"<html><title>Signify Salaries | Glassdoor</title>",
        b"<html><title>Login Consultants Salaries | Glassdoor</title>",
        b'{"notes": "<title>Access Denied</title>"}',
    ],
)
def test_a_page_that_only_mentions_a_block_is_none(page):
    assert refusal_in(page) is None


def answering_in_turn(site, *answers):
    """Returns the times of the requests. Tests check only that pauses are long enough, which load cannot upset."""
    times = []
    site["/list/"] = lambda _: times.append(time.monotonic()) or answers[len(times) - 1]
    return times


def test_by_default_requests_are_spaced_and_a_retry_waits():
    with Site() as site:
        times = []
        site["/robots.txt"] = lambda _: times.append(time.monotonic()) or ""
        site["/list/"] = lambda _: times.append(time.monotonic()) or Listing(2).page(1)
        assert toy("-a", f"source={site.url}").code == 0
    assert times[1] - times[0] > 0.5
    assert settings.RETRY_FIRST_PAUSE >= 1


def test_retries_back_off_and_retry_after_is_honoured():
    with Site() as site:
        busy, failing = Reply(status=429, headers={"Retry-After": "1"}), Reply(status=500)
        times = answering_in_turn(site, busy, failing, Listing(2).page(1))
        assert toy("-a", f"source={site.url}", "-s", "DOWNLOAD_DELAY=0", "-s", "RETRY_FIRST_PAUSE=0.2").code == 0
    asked, doubled = (later - earlier for earlier, later in pairwise(times))
    assert asked >= 1 and doubled >= 0.4


def test_a_site_that_keeps_failing_is_given_up(site):
    site[LIST] = Reply(status=502)
    assert toy().fails_with("status 502")
    assert len(site.fetched) == 4


@given(st.text())
def test_any_retry_after_is_a_wait(text):
    assert seconds_asked(text) >= 0


def test_retry_after_can_be_a_date():
    assert 200 < seconds_asked(formatdate(time.time() + 300, usegmt=True)) <= 300


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("x" * 5000, "over the size limit"),
        (Reply(gzip.compress(b"x" * 99999), headers={"Content-Encoding": "gzip"}), "over the size limit"),
        (Reply(status=302, headers={"Location": "?page=1"}), "redirects without end"),
        ("<p id=1>School|Accepted|</p><a class=next href='file:///toy.csv'>", "not on the web"),
    ],
    ids=["large", "large unpacked", "loop", "file"],
)
def test_limits(site, answer, message):
    site[LIST] = answer
    assert toy("-s", "DOWNLOAD_MAXSIZE=1000").fails_with(message)


def test_a_site_that_never_answers_is_given_up(site):
    ended = threading.Event()
    site[LIST] = lambda _: ended.wait(60) and ""
    assert toy("-s", "DOWNLOAD_TIMEOUT=0.3", "-s", "RETRY_TIMES=0").fails_with("the time limit")
    ended.set()


@pytest.fixture
def self_signed(tmp_path):
    """Makes a site with a certificate of its own, which is in `key.pem`."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")

    def site(names="-addext subjectAltName=IP:127.0.0.1"):
        key = tmp_path / "key.pem"
        make = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=127.0.0.1"
        subprocess.run([*make.split(), *names.split(), "-keyout", key, "-out", key], check=True, capture_output=True)
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.load_cert_chain(key)
        made = Site(tls)
        made["/list/"] = Listing(2)
        return made

    return site


@pytest.mark.parametrize("names", ["", "-addext subjectAltName=IP:127.0.0.1"])
def test_a_certificate_that_nobody_vouches_for_is_refused(self_signed, names):
    with self_signed(names) as site:
        assert toy("-a", f"source={site.url}", "-s", "RETRY_TIMES=0").fails_with("TLS certificate")
    assert site.visits == []


def test_certifis_roots_are_trusted_where_the_system_has_none(home, self_signed, tmp_path, monkeypatch):
    (tmp_path / "certifi.py").write_text(f"def where(): return {str(tmp_path / 'key.pem')!r}")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    options = "-s", "SPIDER_MODULES=tests.gradcrawl.toy_spiders", "-s", "DOWNLOAD_DELAY=0"
    with self_signed() as site:
        run_module(home, "scrapy", "crawl", "toy", "-a", f"source={site.url}", *options)
    assert len(stored(home, "applications")) == 2


def test_an_operators_own_roots_are_trusted(self_signed, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "key.pem"))
    with self_signed() as site:
        assert toy("-a", f"source={site.url}", "-s", "DOWNLOAD_DELAY=0").code == 0


def test_a_mirror_or_a_source_on_this_machine_is_reached_past_a_proxy(site, proxy, monkeypatch):
    site[LIST] = site["/list/"] = Listing(2)
    assert toy().code == 0
    monkeypatch.delenv("GRADCRAWL_MIRROR")
    assert toy("-a", f"source={site.url}", "-s", "DOWNLOAD_DELAY=0").code == 0
    assert proxy.visits == []


@pytest.mark.skipif(not Path("/proc/net/tcp").exists(), reason="needs Linux's /proc")
def test_a_crawl_listens_on_no_port(site):
    reached, looked = threading.Event(), threading.Event()
    site[LIST] = lambda _: reached.set() or (looked.wait(60) and Listing(2).page(1))
    crawling = start_toy()
    assert reached.wait(60)
    sockets = {os.readlink(link) for link in Path(f"/proc/{crawling.process.pid}/fd").iterdir()}  # noqa: PTH115
    states = []
    for name in ("tcp", "tcp6"):
        with suppress(FileNotFoundError):
            rows = map(str.split, Path("/proc/net", name).read_text().splitlines())
            states += [row[3] for row in rows if f"socket:[{row[9]}]" in sockets]
    looked.set()
    assert crawling.wait().code == 0
    assert set(states) == {"01"}  # connected; a listening socket is 0A
