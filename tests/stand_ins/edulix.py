"""Edulix's pages, and the crawl of it that is published."""

from gradcrawl.sources.catalogue import copies_of
from tests.support import FIXTURES

SITE = "http://www.edulix.com/unisearch/"
[COPY] = copies_of("edulix")
FOLDER = COPY.folder
SCHOOLS = {"11": "Alder A&amp;M University", "12": "Birch College", "13": "Cedar Institute"}


def serve(site):
    serve_pages(site)
    serve_published(site)


def serve_pages(site, base=SITE):
    """Each school has decided on the same two applicants, and one of them has deleted their profile."""

    def review(visit):
        if school := visit.query.get("univid"):
            return (FIXTURES / "edulix/pages/school.html").read_text().replace(SCHOOLS["11"], SCHOOLS[school])
        if state := visit.query.get("stid"):
            ids = {"1": ["11", "12"], "2": ["13"]}[state]
            links = (f'<a class="hov_line" href="univreview.php?stid={state}&univid={n}">{SCHOOLS[n]}</a>' for n in ids)
            return "".join(links)
        return '<select name="state"><option value="">Choose<option value="1">Oregon<option value="2">Vermont</select>'

    site[f"{base}univreview.php"] = review
    site[f"{base}user.php?uid=7700004"] = FIXTURES / "edulix/pages/profile.html"


def serve_published(site):
    folder = FIXTURES / "edulix/published"
    site[f"{FOLDER}/allUsers.csv"] = folder / "allUsers.csv"
    site[f"{FOLDER}/individualCollegeJSON/*"] = ""
    decisions = folder / "individualCollegeJSON/Birch College.json"
    site[f"{FOLDER}/individualCollegeJSON/Purdue University.json"] = decisions
