"""No spider leaves a person's details anywhere, with every record-keeping option of Scrapy's on and errors provoked."""

import re

import pytest
from scrapy.settings import Settings
from scrapy.spiderloader import SpiderLoader

from tests.crawling import Crawling
from tests.loopback import Reply
from tests.stand_ins import every_site, linkedin
from tests.support import CANARY, CORPUS, FIXTURES
from tests.tables import zipped

SPIDERS = SpiderLoader(Settings({"SPIDER_MODULES": ["spiders"]}))
LIVE_ARGUMENTS = {"linkedin": ["-a", f"source={linkedin.PROFILE}"], "glassdoor": ["-a", "employer=Quillon Systems"]}
LIVE = [name for name in SPIDERS.list() if SPIDERS.load(name).about.live or name in LIVE_ARGUMENTS]
PERSON = "Zqname zqperson@example.org 202-555-0147"


@pytest.fixture
def crawl(tmp_path, monkeypatch):
    """Runs a spider, and then searches all that it can have written."""
    (out := tmp_path / "out").mkdir()
    monkeypatch.setenv("TMPDIR", str(out))
    monkeypatch.setenv("GRADCRAWL_HOME", str(out / "home"))
    options = ["-L", "DEBUG", "-O", out / "feed.csv", "-O", out / "feed.jsonl", "-s", f"JOBDIR={out}/job"]
    options += ["-s", "HTTPCACHE_ENABLED=1", "-s", f"HTTPCACHE_DIR={out}/cache", "-s", "COOKIES_DEBUG=1"]

    def run(spider, *arguments, fails_with=None):
        result = Crawling(spider, *arguments, *options).wait()
        assert "DEBUG" in result.told
        # A crawl that ends early or for another cause has had no chance to leak.
        ending = f"{spider} failed. .*{fails_with}" if fails_with else f"{spider}: read [1-9]"
        assert re.search(f"^{ending}", result.told, re.MULTILINE), result.told
        assert result.code == (1 if fails_with else 0)
        assert [line for line in result.told.splitlines() if CANARY.search(line.encode())] == []
        assert [path for path in out.rglob("*") if path.is_file() and CANARY.search(path.read_bytes())] == []
        return result

    return run


@pytest.mark.parametrize("spider", LIVE)
def test_live_crawls(crawl, site, spider, monkeypatch):
    monkeypatch.setenv("GRADCRAWL_PERMISSIONS", "linkedin,glassdoor")
    every_site.serve(site)
    arguments = LIVE_ARGUMENTS.get(spider, [])
    crawl(spider, *arguments)

    for address in site.fetched[:2] if spider == "ipeds" else site.fetched[-2:]:  # its last tables are optional
        site[address] = Reply(PERSON, 302, {"Location": "/people/zqnick?name=zqname", "Set-Cookie": "user=zqnick"})
        site[f"{address.partition('/')[0]}/people/zqnick"] = Reply(PERSON, 500)
    crawl(spider, *arguments, fails_with="status 500")


@pytest.mark.parametrize("spider", SPIDERS.list())
def test_files(crawl, tmp_path, spider):
    source = next(path for path in (FIXTURES / spider / "pages", FIXTURES / spider) if path.is_dir())
    crawl(spider, "-a", f"source={source}")

    (damaged := tmp_path / "damaged").mkdir()
    for suffix in SPIDERS.load(spider).suffixes:
        name = "zqname" if SPIDERS.load(spider).personal_files else "file"
        (damaged / f"{name}{suffix}").write_text(f'{{"{PERSON}": [\n<td>{PERSON},"{PERSON}\n')
    crawl(spider, "-a", f"source={damaged}", fails_with=r"\bfile\b|export")


@pytest.mark.parametrize("spider", [name for name in SPIDERS.list() if SPIDERS.load(name).personal_files])
@pytest.mark.parametrize("online", [False, True])
def test_a_damaged_zip_inside_a_persons_zip(crawl, site, tmp_path, spider, online):
    (file := tmp_path / "export.zip").write_bytes(zipped({"zqname is zqnick.zip": "damaged"}))
    site["/export.zip"] = file
    source = f"{site.url}/export.zip" if online else file
    crawl(spider, "-a", f"source={source}", fails_with="The source or a file in it is damaged")


@pytest.mark.corpus
@pytest.mark.parametrize("spider", ["edulix", "gradcafe", "glassdoor", "linkedin", "orcid"])
def test_real_pages(crawl, spider):
    cause = "profiles and no decision" if spider == "edulix" else None  # its one real page is a profile
    crawl(spider, "-a", f"source={CORPUS / 'markup' / spider}", fails_with=cause)


def test_an_error_that_quotes_a_persons_page(crawl, site):
    site["https://toy.example/list/*"] = f"<b>{PERSON}</b>"
    result = crawl("people", "-s", "SPIDER_MODULES=tests.gradcrawl.toy_spiders", fails_with="unexpected ValueError")
    assert 'toy_spiders.py", line' in result.told
