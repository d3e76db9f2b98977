import pytest

from gradcrawl.errors import UserError
from gradcrawl.files.markup import parse_html
from spiders.applicants.edulix.pages import read_profile
from spiders.applicants.edulix.spider import Edulix
from tests.loopback import Reply
from tests.spiders.saved import crawl_live, read_path, read_texts, set_priorities, stated
from tests.stand_ins.edulix import COPY, SITE, serve, serve_pages, serve_published
from tests.support import CORPUS, FIXTURES, stored

FILES = FIXTURES / "edulix"
PROFILE = (FILES / "pages/profile.html").read_text()
PUBLISHED = 2  # decisions in the stand-in for the published crawl


def test_published_crawl():
    first, old_scale, again, slipped = read = read_path(Edulix, FILES / "published")
    assert stated(first) == {
        "school": "Alder A and M University", "decision": "accepted", "program": "Computer Science",
        "degree": "masters", "season": "fall", "year": 2014, "undergraduate_school": "Deodar College of Engineering",
        "gpa": 8.6, "gpa_scale": 10, "top_gpa": 9.4, "gre_verbal": 155, "gre_quant": 167, "gre_writing": 4,
        "toefl": 108, "research_months": 6, "industry_months": 24, "internship_months": 3, "papers": 3,
    }  # fmt: skip
    assert read.values("year", "gpa", "gpa_scale", "gre_quant", "internship_months")[1::2] == [
        (2013, None, None, 780, 0),
        (2015, 72, 100, 168, 5),
    ]
    assert first["applicant"] == again["applicant"] not in (old_scale["applicant"], slipped["applicant"])


def test_saved_pages_are_joined_by_nickname():
    admit, no_profile, from_profile = read_path(Edulix, FILES / "pages")
    assert stated(admit) == {
        "school": "Alder A&M University", "decision": "accepted", "program": "Mechanical Engineering",
        "degree": "masters", "season": "spring", "year": 2014, "undergraduate_school": "Neem University", "gpa": 7.8,
        "gpa_scale": 10, "top_gpa": 8.9, "gre_verbal": 151, "gre_quant": 169, "gre_writing": 3.5, "toefl": 104,
        "ielts": 7.5, "research_months": 4, "industry_months": 18, "internship_months": 0, "papers": 1,
    }  # fmt: skip
    assert stated(no_profile) == {"school": "Alder A&M University", "decision": "rejected"}
    assert stated(from_profile) == stated(admit) | {"school": "Cedar Institute", "decision": "rejected"}


def test_a_decision_on_a_page_and_in_the_published_crawl_is_one_record():
    read = read_path(Edulix, FILES)
    assert (len(read), len(read.distinct())) == (7, 6)


def test_older_profiles_have_one_row_for_gre_and_gmat():
    older = read_texts(Edulix, {"user.php@uid=5.html": PROFILE.replace("<td>GRE</td>", "<td>GRE/GMAT</td>")})
    assert older.count_of("gre_quant") == {169: 2}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"zqname.html": "<html>Parked</html>"}, r"^\.html file 1 of 1: It is not an Edulix"),
        ({"Birch.json": "{}"}, "also holds allUsers.csv"),
        ({"allUsers.csv": (FILES / "published/allUsers.csv").read_text()}, "profiles and no decision"),
        ({"a.html": PROFILE, "zqname.json": '{"admit": 1}'}, r"^\.json file 1 of 1: It is not a school's decisions"),
    ],
)
def test_what_cannot_be_read_is_explained(files, cause):
    with pytest.raises(UserError, match=cause):
        read_texts(Edulix, files)


def test_walks_from_states_to_profiles_and_asks_for_each_once(home, site):
    serve_pages(site, "/")
    crawl_live(home, "edulix", f"source={site.url}")
    rows = stored(home, "applications")
    assert (
        sorted((row["decision"], row["gre_quant"]) for row in rows)
        == [("accepted", 169)] * 3 + [("rejected", None)] * 3
    )
    assert [url[-7:] for url in site.fetched if "user.php" in url] == ["7700004", "7700002"]
    site.visits.clear()
    crawl_live(home, "edulix", f"source={site.url}")
    assert not [url for url in site.fetched if "user.php" in url]
    assert stored(home, "applications") == rows


def test_a_crawl_that_stops_within_a_school_leaves_no_gap(home, site):
    serve(site)
    crawl_live(home, "edulix", "max_profiles=1")
    assert len(stored(home, "applications")) == PUBLISHED + 1
    crawl_live(home, "edulix")
    assert len(stored(home, "applications")) == PUBLISHED + 6


def test_schools_come_in_order_of_priority_over_several_crawls(home, site):
    set_priorities(home, ("Cedar Institute", 0.9, True), ("Birch College", 0.0, False))
    serve_pages(site, "/unisearch/")
    for _ in range(2):
        crawl_live(home, "edulix", f"source={site.url}", "max_schools=2")
    assert [url[-2:] for url in site.fetched if "univid" in url] == ["13", "12", "11"]


@pytest.mark.parametrize("answer", [None, "<html>This domain is for sale</html>", Reply(status=403)])
def test_a_site_that_is_gone_gives_way_to_the_published_crawl(home, site, answer):
    serve_published(site)
    site[f"{SITE}*"] = answer
    assert "may be gone" in crawl_live(home, "edulix").told
    assert [row["school"] for row in stored(home, "applications")] == ["Purdue University"] * 2


@pytest.mark.parametrize(("answer", "cause"), [(Reply(status=403), "The site refused"), ("<p>New</p>", "layout")])
def test_trouble_with_profiles_ends_the_crawl_and_names_nobody(home, site, answer, cause):
    serve(site)
    site[f"{SITE}user.php?uid=7700004"] = answer
    result = crawl_live(home, "edulix", check=False)
    assert result.code and cause in result.told
    assert len(stored(home, "applications")) == PUBLISHED


def test_with_neither_site_nor_published_crawl_both_causes_are_given(home, site):
    site[f"{SITE}*"] = Reply(status=403)
    result = crawl_live(home, "edulix", check=False)
    assert result.code and "The site refused" in result.told and "published copies could" in result.told


@pytest.mark.parametrize("source", ["/old/", "/old/unisearch", "/old/unisearch/univreview.php"])
def test_a_copy_of_the_site_is_found_from_any_of_its_addresses(home, site, source):
    serve_pages(site, "/old/unisearch/")
    site["/old/unisearch/univreview.php?v=1&stid=2"] = Reply(status=404)
    crawl_live(home, "edulix", f"source={site.url}{source}")
    assert len(stored(home, "applications")) == 4


@pytest.mark.corpus
def test_the_real_published_crawl():
    folder = CORPUS / "sources/edulix"
    read = read_path(Edulix, folder).distinct()
    assert read.count_of("decision") == {"accepted": 22_497, "rejected": 43_277 - 22_497}
    assert len(read.count_of("school")) == 54
    assert {url.rpartition("/")[2].replace("%20", " ") for url in COPY.addresses} == {
        p.name for p in folder.rglob("*.*")
    }
    assert None not in read.count_of("research_months")  # every decision found its profile, the two slipped ones too
    read[:] = {record["applicant"]: record for record in read}.values()
    assert len(read) == 11_852 - 3

    def count(column, low, high):
        return sum(n for value, n in read.count_of(column).items() if value is not None and low <= value <= high)

    # The counts on the file include three repeated profiles, and misread the two rows that slipped.
    for found, counted in [
        (read.count_of("degree")["masters"], 11_153),
        (read.count_of("degree")["phd"], 275),
        (read.count_of("degree")["other"], 188 + 88),
        (read.count_of("gpa_scale")[100], 5_982),
        (read.count_of("gpa_scale")[10], 4_563),
        (read.count_of("gpa_scale")[None], 924),
        (count("gre_quant", 130, 170), 6_552),
        (count("toefl", 60, 120), 10_142),
        (count("toefl", 121, 300), 232),
        (count("toefl", 1, 9), 80),
    ]:
        assert found == pytest.approx(counted, abs=3)
    assert count("year", 1990, 2017) + read.count_of("year")[None] == len(read)
    assert 0 not in read.count_of("gpa")


@pytest.mark.corpus
def test_the_real_profile_is_read_and_alone_has_no_decision():
    path = CORPUS / "markup/edulix/profile-2015-assembled.html"
    assert read_profile(parse_html(path.read_bytes())).profile == (
        "Computer Science", "MS", "Spring - 2014", "College Of Engineering, Trivandrum", "7.9", "10", "8.7", "153",
        "170", "3.5", "105", "", "0", "0", "0", 0,
    )  # fmt: skip
    with pytest.raises(UserError, match="profiles and no decision"):
        read_path(Edulix, path)
