"""TheGradCafe as it is in 2026, and the crawls of it that are published."""

import html
import io
import json
import zipfile

from gradcrawl.sources.catalogue import copies_of
from spiders.applicants.gradcafe.published import MEMBERS_2024
from tests.support import FIXTURES

SURVEY = "https://www.thegradcafe.com/survey"
[RESULTS_2024], CS_PAGES, ALL_PAGES = (copy.addresses for copy in copies_of("gradcafe"))
ROBOTS = "User-agent: *\nContent-Signal: search=yes,ai-train=no\nAllow: /\n\nUser-agent: *\nDisallow: /profile\n"


def inertia_page(ids, **paging):
    report = {"program": "Physics", "level": "PhD", "decision": "Accepted", "notes": "Funded! Find me as zqnick"}
    data = [report | {"id": each, "school": f"School {each}", "created_at": "2026-05-29"} for each in ids]
    page = json.dumps({"props": {"results": {"data": data, **paging}}})
    return f'<html><body><div id="app" data-page="{html.escape(page)}"></div></body></html>'


def by_cursor(ids):
    """Two reports a page, newest first. `ids` may grow between crawls."""

    def answer(visit):
        left = sorted((each for each in ids if each < int(visit.query.get("cursor", 10**9))), reverse=True)
        return inertia_page(left[:2], links={"next": f"{SURVEY}?cursor={left[1]}" if left[2:] else None})

    return answer


def serve(site):
    site["https://www.thegradcafe.com/robots.txt"] = ROBOTS
    site[SURVEY] = by_cursor(range(501, 504))
    for pages in (CS_PAGES, ALL_PAGES):
        site[pages[0]] = FIXTURES / "gradcafe/2015.html"
    project = io.BytesIO()
    with zipfile.ZipFile(project, "w") as archive:
        archive.writestr("module_3/src/website/templates/index.html", "<html>Another page of the project</html>")
        archive.write(FIXTURES / "gradcafe/results-2024.json", f"module_3/src{MEMBERS_2024[0]}")
        archive.writestr(f"module_3/src{MEMBERS_2024[1]}", "[]")
    site[RESULTS_2024] = project.getvalue()
