import pytest

from gradcrawl.access.permissions import AI_TRAIN, VARIABLE, permitted
from gradcrawl.errors import UserError
from tests.gradcrawl.toy_site import LIST, Listing, toy
from tests.loopback import Reply


def test_nothing_is_permitted_until_it_is_listed(monkeypatch):
    assert not permitted(AI_TRAIN)
    monkeypatch.setenv(VARIABLE, " LinkedIn, ai-train ")
    assert [permitted(what) for what in ("linkedin", "glassdoor", AI_TRAIN)] == [True, False, True]


def test_a_misspelt_permission_is_named(monkeypatch):
    monkeypatch.setenv(VARIABLE, "ai_train")
    with pytest.raises(UserError, match="'ai_train'"):
        permitted(AI_TRAIN)


def test_no_spider_reaches_a_closed_site_without_permission(site, monkeypatch):
    site[LIST] = Reply(status=302, headers={"Location": "https://uk.linkedin.com/list"})
    site["https://uk.linkedin.com/list"] = Listing(2).page(1)
    assert toy().fails_with(f"{VARIABLE}=linkedin")
    assert not [visit for visit in site.visits if "linkedin" in visit.url]
    monkeypatch.setenv(VARIABLE, "linkedin")
    assert toy().code == 0
